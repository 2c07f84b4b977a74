"""What a check says while it works."""

from collections.abc import Callable
from typing import NamedTuple


class Began(NamedTuple):
    """A new activity: "building", a stage's name, "shrinking"..."""

    activity: str


class Tried(NamedTuple):
    """The program has now run on this many distinct inputs."""

    cases: int


Event = Began | Tried
Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener of those who do not want to know."""
