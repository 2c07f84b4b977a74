"""What a search is asked to do."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from oracle.inputs.model.input import Input
from oracle.problems.case import Case
from oracle.search.finding import Trial

#: Two seeds are unlikely to generate the same input if it has more values than this.
_LIKELY_TO_RECUR = 64


class Share(NamedTuple):
    """The part of the inputs that belongs to one search, when several work on one solution."""

    number: int = 0
    of: int = 1

    def owns(self, given: Input) -> bool:
        """Say whether this search is to run an input from a list that every search has."""
        return self.of == 1 or crc32(given.text.encode()) % self.of == self.number

    def owns_generated(self, given: Input) -> bool:
        """Each search has its own seed, so only the small inputs that it makes need an owner."""
        return given.measure.values > _LIKELY_TO_RECUR or self.owns(given)

    def seed(self, common: int) -> int:
        """Return this search's own seed."""
        return common if self.of == 1 else common * 1000 + self.number


class Exchange(NamedTuple):
    """How several searches pass one another the texts of inputs that are worth mutating."""

    offer: Callable[[str], None] = lambda text: None
    #: Returns what the others have offered since the last call.
    take: Callable[[], list[str]] = list


@dataclass(frozen=True)
class Plan:
    seed: int
    #: How many inputs to generate, and for how long. With neither, the defaults apply.
    cases: int | None = None
    seconds: float | None = None
    #: Whether every run must be in a fresh process.
    cold: bool = False
    #: Whether to run the samples and the other fixed inputs.
    pinned: bool = True
    #: The counterexample of the last check.
    remembered: Sequence[Case] = ()
    #: The user's own tests.
    own: Sequence[Case] = ()
    #: Inputs that are close to some that have failed before.
    near: Iterable[Case | None] = ()
    #: The one input to run, if no other is wanted.
    given: Case | None = None
    share: Share = Share()  # noqa: RUF009 - it is a tuple
    exchange: Exchange = Exchange()  # noqa: RUF009 - it is a tuple
    #: Whether to go on with random inputs after the fixed ones, until the budget says to stop.
    endless: bool = False
    #: Whether to end soon after the extremes, with one round of guided inputs and no tracing.
    is_short: bool = False
    #: If False, a failure is not shrunk and a pass is not run again under the sanitizers.
    analyses: bool = True
    #: Each is called with every trial, as soon as it has been judged.
    observers: Sequence[Callable[[Trial], None]] = ()
    #: Says whether to use the producer of that name, or "coverage". Tests and benchmarks choose.
    uses: Callable[[str], bool] = lambda name: True
