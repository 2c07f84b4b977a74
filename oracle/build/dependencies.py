"""List the user's other files that a program is built from."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from oracle.build.headers import users_headers
from oracle.build.languages import language_of
from oracle.build.neighbours import locate
from oracle.build.quirks import read_source
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.text import read_text


def files_used_by(program: Path) -> set[Path]:
    """Return its headers and modules, and theirs. A file that cannot be read uses none."""
    found: set[Path] = set()
    with suppress(OracleError, OSError):
        source = read_source(program, language_of(program))
        found.update(filter(None, (locate(source, name) for name in source.neighbours)))
        if source.language.packages:  # A class in the same folder needs no import.
            siblings = program.parent.glob(f"*{program.suffix}")
            found.update(path for path in siblings if path.stem in source.text)
        if source.language.sanitizers:
            _add_headers(source, found)
    return {path.resolve() for path in found} - {program.resolve()}


def _add_headers(source: Source, found: set[Path]) -> None:
    for path in set(map(Path, users_headers(source))) - found:
        found.add(path)
        _add_headers(replace(source, label=str(path), text=read_text(path)), found)
