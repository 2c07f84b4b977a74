"""What a check says while it works."""

from collections.abc import Callable
from typing import NamedTuple

from oracle.search.finding import Finding


class Began(NamedTuple):
    """A new activity has begun, such as "building", a stage or "shrinking"."""

    activity: str


class Tried(NamedTuple):
    """The program has now run on this many distinct inputs."""

    cases: int


class Edited(NamedTuple):
    """The search for a patch has now tried this many edits."""

    edits: int


class Found(NamedTuple):
    """A failure is confirmed. While it is shrunk, this is sent again for each smaller one."""

    finding: Finding


class NotComparing(NamedTuple):
    """The search is about to begin, and will not compare most answers in full."""

    #: Whether the reason is that several answers are right. Otherwise there is no reference.
    has_several: bool


Event = Began | Tried | Edited | Found | NotComparing
Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    """Do nothing. This is the default listener."""
