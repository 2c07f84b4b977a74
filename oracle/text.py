"""Read users' files in whatever encoding they were saved, and make their text safe to show."""

import logging
import re
from pathlib import Path

from oracle.errors import InputError, reason
from oracle.message import say
from oracle.translation import translated

# Beautiful Soup logs a warning even for an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

#: No judge has inputs this large, and reading more could exhaust the memory.
MAX_FILE_BYTES = 64 << 20
#: What editors save on Linux, macOS, and Korean, Japanese or Western Windows. After a byte-order
#: mark, the first that fits is taken. CP949 and CP932 fit each other's text, so the stricter
#: encodings that they extend come before both. CP932 fits nearly any bytes, so it is the last.
_ENCODINGS = ["utf-8", "euc-kr", "shift_jis", "cp949", "cp1252", "cp932"]

#: Control characters other than tab and newline, bidirectional overrides, surrogates, and the
#: characters that XML forbids.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def read_bytes(path: Path | None) -> bytes:
    """Return the content of a file, or of standard input for None or `-`."""
    path = None if path == Path("-") else path
    name = path or say("standard input")
    try:
        with open(path or 0, "rb", closefd=bool(path)) as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(say("cannot read {path}: {why}", path=name, why=reason(error))) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(say("{path} is larger than {mb} MB", path=name, mb=MAX_FILE_BYTES >> 20))
    return data


def read_text(path: Path | None) -> str:
    """Return the text of a user's file, in whatever encoding it was saved."""
    return decode(read_bytes(path))


def decode(data: bytes, charset: str | None = None) -> str:
    """Decode a file's content, and make every line ending a plain newline.

    `charset` is the encoding that a web site has declared for it.
    """
    return re.sub(r"\r+\n?", "\n", _decoded(data, charset)[0])


def encoding_of(data: bytes) -> str:
    return _decoded(data)[1]


def _decoded(data: bytes, charset: str | None = None) -> tuple[str, str]:
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(data, [charset] if charset else [], user_encodings=_ENCODINGS)
    return found.unicode_markup or "", found.original_encoding or "utf-8"


def printable(text: str) -> str:
    """Spell out, as in `\\x1b`, every character that a terminal or an XML parser would act on."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def shown(text: str) -> str:
    """Prepare text for a person to read: translate it if it is a message, and make it printable."""
    return printable(translated(text))
