"""What a problem is. Knows nothing of processes.

Each folder here that defines `SPEC` is a built-in problem; nothing else lists them.
"""

import unicodedata
from functools import cache
from importlib import import_module
from pathlib import Path

from oracle.errors import OracleError
from oracle.problems.spec import Spec


@cache
def specs() -> tuple[Spec, ...]:
    """The built-in problems, by BOJ number."""
    folders = (path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))
    found: list[Spec] = [import_module(f"{__name__}.{name}").SPEC for name in folders]
    return tuple(sorted(found, key=lambda spec: spec.number))


def find_spec(name: str) -> Spec | None:
    """By name, number or title. A title that two problems share means the older."""
    wanted = squeeze(name)
    return next((s for s in specs() if wanted in (s.name, str(s.number), squeeze(s.title))), None)


def spec_named(name: str) -> Spec:
    if spec := find_spec(name):
        return spec
    known = ", ".join(f"{spec.name} ({spec.number})" for spec in specs())
    raise OracleError(f"unknown problem {name!r}: the built-in ones are {known}")


def squeeze(text: str) -> str:
    """Without case, spaces and underscores, and with Hangul composed (macOS stores it apart)."""
    return "".join(unicodedata.normalize("NFC", text).lower().replace("_", " ").split())
