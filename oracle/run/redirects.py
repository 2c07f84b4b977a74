"""Files that a program may read or write in place of its standard streams."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from oracle.run.source import Redirect, Source

_OPENER = re.compile(
    r"\b(?:f?re?open|f?open|Open|readFileSync|createReadStream|read_to_string|ReadFile"
    r"|File(?:InputStream|Reader)?|Paths?\.(?:get|of)|ifstream\s+\w+)\s*\(\s*r?$"
)
_DATA_FILE = re.compile(r"[^\n]*\.(?:txt|in|inp|input|dat)|\.?/?dev/stdin", re.IGNORECASE)
_STDOUT_AFTER = re.compile(r'\s*,\s*"w\w*"\s*,\s*stdout')
_WRITTEN_AFTER = re.compile(r"""\s*,\s*(?:mode\s*=\s*)?["'][wax]""")
_STDOUT_BEFORE = re.compile(r"sys\.stdout\s*=\s*open\s*\(\s*r?$")


def find_redirects(source: Source) -> Source:
    """Names of data files in the source. Whether it really uses them shows only when it runs."""
    redirects, text = [], source.text
    for found in source.literals():
        name, before = found[0][1:-1], source.text[max(0, found.start() - 60) : found.start()]
        if not before.endswith("r"):
            name = name.replace("\\\\", "\\")
        if found["comment"] or not 0 < len(name.encode()) < 200 or "\0" in name:
            continue
        if _STDOUT_BEFORE.search(before) or _STDOUT_AFTER.match(source.text, found.end()):
            stream = "/dev/stdout"
        elif _WRITTEN_AFTER.match(source.text, found.end()):
            continue
        elif _OPENER.search(before) or _DATA_FILE.fullmatch(name):
            stream = "/dev/stdin"
        else:
            continue
        path = PurePosixPath(name.rpartition("}")[2])  # What follows `${__dirname}`.
        if (
            name.startswith(("/dev/", "/proc/", "/sys/"))
            or path.name in ("", "..")
            or path.parts.count("..") > 2
        ):
            continue
        if name.startswith("/") and len(path.parts) > 2 and "+" not in before[-3:]:
            # A path on the author's machine: our copy looks for it in the scratch folder.
            text = text.replace(found[0], f"{found[0][0]}.{found[0][1:]}")
        redirects.append(Redirect(str(path).lstrip("/"), stream, source.line_at(found.start())))
    return replace(source, text=text, redirects=tuple(redirects))
