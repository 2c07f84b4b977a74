"""The verdicts, limits and notes that every layer speaks of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

#: "judge" is the inputs that the statement allows. "extended" is every grid that has an answer.
Domain = Literal["judge", "extended"]


class Verdict(StrEnum):
    """The verdicts of an online judge, and four for a solution that was not judged in full."""

    AC = "AC"
    WA = "WA"
    RE = "RE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    CE = "CE"
    #: Something differs on an input, but the fault may not be the solution's.
    UNSURE = "UNSURE"
    #: Nothing failed, but too little was compared to call that a pass.
    UNCHECKED = "UNCHECKED"
    #: The solution is for a problem that oracle does not know.
    SKIPPED = "SKIPPED"
    #: Something other than the solution is at fault, such as a missing compiler.
    ERROR = "ERROR"


#: The verdicts that say that the solution is at fault.
FAILURES = frozenset({Verdict.WA, Verdict.RE, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.CE})


@dataclass(frozen=True)
class Limits:
    """What one run of a program may use."""

    seconds: float
    memory_mb: int
    output_mb: int = 4


@dataclass(frozen=True)
class Note:
    """A warning or a diagnosis: a stable `id` for programs, a `message` for people."""

    id: str
    message: str
    #: The line of the solution that the note is about, if one is known.
    line: int | None = None
