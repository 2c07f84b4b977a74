"""Where the generator's decisions come from.

There is one generator and two sources of choices. `RandomChoices` is quick, and has no limit on
the size of an input. `HypothesisChoices`, in `formats/strategies.py`, lets Hypothesis make each
decision within its real bounds, so that it can steer and shrink them.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol, TypeVar

T = TypeVar("T")

#: A float has 53 bits, so scaling one is uniform enough for a range up to this wide.
_WIDEST_FLOAT_RANGE = 1 << 40


class Choices(Protocol):
    def integer(self, lo: int, hi: int) -> int:
        """Choose a number from `lo` to `hi`, both included."""

    def integers(self, lo: int, hi: int, n: int) -> list[int]:
        """Choose `n` such numbers."""

    def pick(self, options: Sequence[T]) -> T:
        """Choose one of the options. The first should be the simplest."""

    def chance(self, probability: float) -> bool:
        """Choose True with about that probability."""

    def bulk(self) -> "RandomChoices":
        """Return a quick source, for work that takes too many decisions to make them singly."""


class RandomChoices(Random):
    """Choices from a seed. `integer` and `pick` cost a third of `randint` and `choice`."""

    def integer(self, lo: int, hi: int) -> int:
        span = hi - lo + 1
        if span > _WIDEST_FLOAT_RANGE:
            return self.randint(lo, hi)
        return lo + int(self.random() * span)

    def integers(self, lo: int, hi: int, n: int) -> list[int]:
        span, random, getrandbits = hi - lo + 1, self.random, self.getrandbits
        if span > _WIDEST_FLOAT_RANGE:
            bits = span.bit_length() + 16  # The extra bits make the bias of `%` negligible.
            return [lo + getrandbits(bits) % span for _ in range(n)]
        return [lo + int(random() * span) for _ in range(n)]

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order, in half the time that `shuffle` takes."""
        result, random = list(items), self.random
        for last in range(len(result) - 1, 0, -1):
            other = int(random() * (last + 1))
            result[last], result[other] = result[other], result[last]
        return result

    def bulk(self) -> "RandomChoices":
        return self

    def below(self, bound: float) -> int:
        return int(self.random() * bound)
