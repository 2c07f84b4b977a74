"""A failure at each step, from one run to a full account."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from oracle.problems.case import Case
from oracle.problems.comparison import Match
from oracle.run.outcome import Outcome
from oracle.verdicts import Verdict


class Trial(NamedTuple):
    """One run on one input."""

    case: Case
    outcome: Outcome
    verdict: Verdict
    #: Whether it ran in a fresh process.
    fresh: bool
    #: How its output compares with the expected one. It is UNKNOWN after a fault.
    match: Match = Match.UNKNOWN

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    @property
    def may_be_other_answer(self) -> bool:
        """Whether its output differs only where more than one may be right."""
        return self.match is Match.OTHER

    @property
    def over_limit(self) -> bool:
        """Whether it ran out of time or memory. An endless loop can show as either."""
        return self.verdict in (Verdict.TLE, Verdict.MLE)

    @property
    def is_small(self) -> bool:
        """Whether the input is so small that a timeout on it suggests an endless loop."""
        return self.case.input.is_small


class Flaky(NamedTuple):
    """A failure in a fresh process that further runs could not repeat."""

    verdict: Verdict
    runs: int


class Cause(Enum):
    """Why a failure may not be the solution's fault."""

    UNREAD_RULE = auto()
    PROBABLE_RULE = auto()
    LOOSE_VALIDATOR = auto()
    OTHER_ANSWER = auto()
    REFERENCE_CRASHES = auto()
    REFERENCE_HANGS = auto()
    REFERENCE_UNSAFE = auto()
    REFERENCE_OVERFLOWS = auto()
    ASSUMED_TIME_LIMIT = auto()
    ASSUMED_MEMORY_LIMIT = auto()


class Doubt(NamedTuple):
    cause: Cause
    #: What the report quotes: sentences, a fault, or the sanitizers' words.
    evidence: tuple[str, ...] = ()
    #: The reference that it is about, and the line of that.
    reference: str = ""
    line: int | None = None


class Confirmed(NamedTuple):
    """A failure, with how often it showed in how many fresh processes."""

    trial: Trial
    failures: int
    runs: int
    #: Why the fault may not be the solution's.
    doubts: tuple[Doubt, ...] = ()

    @property
    def flaky(self) -> bool:
        return self.failures < self.runs


class Evidence(NamedTuple):
    failing: Sequence[Trial] = ()
    passing: Sequence[Case] = ()


class Finding(NamedTuple):
    confirmed: Confirmed
    #: The input on which the failure was first seen.
    original: Case
    #: Whether every smaller legal input is known to pass.
    smallest: bool = False
    #: Whether shrinking was stopped before it was done.
    unfinished: bool = False
    #: The results on independent random inputs.
    sample: Evidence = Evidence()
    #: Those, and the results on the latest other inputs.
    seen: Evidence = Evidence()
