"""Text from outside: read however it was saved, and made safe to show."""

import codecs
import re
from pathlib import Path

from oracle.errors import InputError

MAX_FILE_BYTES = 64 << 20

# Controls (bar tab and newline), bidirectional overrides, surrogates, and what XML forbids.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def read_bytes(path: Path | None) -> bytes:
    """The content of a file, or of standard input for None or `-`."""
    path = None if path == Path("-") else path
    try:
        with open(path or 0, "rb", closefd=bool(path)) as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path or 'standard input'}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path or 'standard input'} is larger than {MAX_FILE_BYTES >> 20} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or CP949, with any line ending, as text with plain newlines."""
    text = _decode(data).replace("\ufeff", "")
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 0 in data[:2] and len(data) % 2 == 0:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    for encoding in ("utf-8", "cp949"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", "replace")


def printable(text: str) -> str:
    """`text` with every character that a terminal or XML parser would act on spelled out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    """`1 cell`, `2,000 cells`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
