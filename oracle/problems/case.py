"""An input with its answer."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from oracle.inputs.model.input import Input
from oracle.message import say

#: How much of an input an error message quotes, which is a few lines.
_EXCERPT_LETTERS = 400
#: How much of an output an error message quotes, which is less than a line.
_BRIEF_LETTERS = 60


class Case(NamedTuple):
    input: Input
    #: None if no solver could answer in time. A run then shows only time, memory and crashes.
    expected: str | None
    #: For a pasted sample whose end is in doubt, the other outputs that it may show.
    also_right: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.input.text

    @property
    def size(self) -> int:
        """The number that "smallest" goes by: its cells if it has a grid, or else its values."""
        return self.input.measure.size

    @property
    def value_count(self) -> int:
        """The number of all its values."""
        return self.input.measure.values


#: A stream of cases. A None stands for an attempt that gave no case, such as an input that was
#: dropped. It is yielded so that the caller can check its deadline.
Cases = Iterator[Case | None]


class Pinned(NamedTuple):
    """A fixed input that comes with a problem, such as a sample. It has not been parsed yet."""

    name: str
    text: str
    #: The answer that is stated for it, and where.
    answer: str | None = None
    stated_in: str = ""
    #: The lines after a pasted answer, which may be more of it, or may be a remark.
    tail: str = ""

    @property
    def longer_answers(self) -> list[str]:
        """The answer with each further line of the tail."""
        lines = self.tail.splitlines(keepends=True)
        return list(accumulate(lines, initial=self.answer or ""))[1:]


def excerpt(text: str) -> str:
    """Return as much of an input as an error message has room for."""
    return text.rstrip() if len(text) <= _EXCERPT_LETTERS else f"{text[:_EXCERPT_LETTERS]}..."


def brief(output: str) -> str:
    """Return the start of an output, on one line."""
    return " ".join(output[:_EXCERPT_LETTERS].split())[:_BRIEF_LETTERS] or say("nothing")
