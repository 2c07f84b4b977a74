"""Apply a patch to the user's own file, which keeps its encoding and its line ends."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, unified_diff

from oracle.text import decode, encoding_of

#: One line with its ending, which may be LF, CR, CRLF, or LF after several CRs.
_LINE = re.compile(r"[^\r\n]*(?:\r+\n?|\n)|[^\r\n]+")
_BOM = "\ufeff"


def patched(data: bytes, before: str, after: str) -> bytes:
    """Make in the file `data` the changes that turn `before` into `after`.

    `before` is the copy of the file that was built, which may differ from it within a line.
    """
    encoding = encoding_of(data)
    text = data.decode(encoding)
    lines, new = _LINE.findall(text.removeprefix(_BOM)), _LINE.findall(after)
    first_ending = re.search(r"\r+\n?|\n", text)
    ending = first_ending[0] if first_ending else "\n"
    for start, end, first, last in reversed(list(_changes(before, after))):
        lines[start:end] = (line.replace("\n", ending) for line in new[first:last])
    mark = _BOM if text.startswith(_BOM) else ""
    return (mark + "".join(lines)).encode(encoding)


def first_changed_line(before: str, after: str) -> int:
    """Return the number of the first line of `before` that differs in `after`.

    An insertion counts as changing the line that follows it, or the last line if none does.
    """
    start, *_ = next(_changes(before, after))
    return min(start + 1, len(_LINE.findall(before)))


def diff(name: str, before: bytes, after: bytes) -> str:
    lines = unified_diff(_LINE.findall(decode(before)), _LINE.findall(decode(after)), name, name)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _changes(before: str, after: str) -> Iterator[tuple[int, int, int, int]]:
    """Yield `(i, j, k, l)` wherever lines `i:j` of `before` become lines `k:l` of `after`."""
    matcher = SequenceMatcher(None, _LINE.findall(before), _LINE.findall(after), autojunk=False)
    return (change[1:] for change in matcher.get_opcodes() if change[0] != "equal")
