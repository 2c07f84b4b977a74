"""Write reports to files, overwriting nothing but an empty file or an earlier report."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Literal

from oracle.errors import OracleError, reason
from oracle.message import say

Kind = Literal["html", "junit"]

#: The name of the summary in a folder of pages.
INDEX = PurePath("index.html")
#: A file name may have 255 bytes, and a character takes up to four.
_MAX_NAME_CHARACTERS = 60
#: How each kind of report names oracle as its maker.
_SIGNATURES: dict[Kind, bytes] = {
    "html": rb'.*<meta name="generator" content="oracle">',
    "junit": rb'<\?xml [^>]*>\n<testsuites>\s*<testsuite name="oracle"',
}
#: Every signature fits in this much of a file.
_SIGNATURE_BYTES = 1024


def require_writable(path: Path, kind: Kind) -> None:
    """Raise OracleError unless a report of this kind may be written to `path`."""
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise OracleError(
            say("cannot write {path}: it must be a file in a folder that exists", path=path)
        )
    if not path.is_file():
        return
    with path.open("rb") as file:
        beginning = file.read(_SIGNATURE_BYTES)
    if beginning and not re.match(_SIGNATURES[kind], beginning, re.DOTALL):
        raise OracleError(
            say(
                "--{kind} would overwrite {path}, which is not a report from oracle: choose"
                " another name",
                kind=kind,
                path=path,
            )
        )


def write(path: Path, kind: Kind, text: str) -> None:
    require_writable(path, kind)  # Another file may have appeared there during the check.
    try:
        path.write_text(text, "utf-8")
    except OSError as error:
        raise OracleError(say("cannot write {path}: {why}", path=path, why=reason(error))) from None


def page_paths(names: Mapping[str, str]) -> dict[str, PurePath]:
    """Choose where each solution's page goes in a folder of pages.

    `names` gives each solution's relative name: the page of "bo/2573.py" is "bo/2573.py.html". No
    two pages differ only in case, because some file systems would take them for one file.
    """
    paths = {}
    taken = {str(INDEX)}
    for solution, name in names.items():
        stem = _safe_stem(name)
        path = f"{stem}.html"
        copy = 1
        while path.lower() in taken:
            copy += 1
            path = f"{stem}-{copy}.html"
        taken.add(path.lower())
        paths[solution] = PurePath(path)
    return paths


def require_page_writable(path: Path) -> None:
    """Raise OracleError unless a page may be written to `path` once its folders are made."""
    existing = next(one for one in path.absolute().parents if one.is_symlink() or one.exists())
    if not existing.is_dir():
        raise OracleError(
            say("cannot write {path}: {file} is not a folder", path=path, file=existing)
        )
    if path.parent.is_dir():
        require_writable(path, "html")


def write_page(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write(path, "html", text)


def _safe_stem(name: str) -> str:
    """Make a path that stays inside the folder, and in which no folder is named like a page."""
    parts = [part[-_MAX_NAME_CHARACTERS:] for part in name.split("/") if part.strip(".")]
    return re.sub(r"(?i)(\.html)/", r"\1_/", "/".join(parts))
