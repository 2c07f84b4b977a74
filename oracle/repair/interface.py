"""What the search for a patch is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from oracle.build.source import Source
from oracle.repair.mutants.runner import Test
from oracle.repair.symptoms import Symptom


class Candidate(NamedTuple):
    source: Source
    #: A sentence for each edit that made it.
    summaries: tuple[str, ...] = ()


class Failure(NamedTuple):
    test: Test
    symptom: Symptom


class Checked(NamedTuple):
    """The result of checking a candidate."""

    #: True if it gave no wrong answer, so that it can be shown as a patch.
    is_patch: bool
    #: True if the patch is still too slow, or the sanitizers still complain.
    is_flawed: bool = False
    #: A failure that a further edit might correct.
    failure: Failure | None = None


class Verifier(Protocol):
    def check(self, candidate: Candidate) -> Checked:
        """Check a candidate on new inputs that played no part in choosing it."""

    def recheck(self, candidate: Candidate) -> Checked:
        """Run a candidate on the inputs of the last check."""


class Obstacle(Enum):
    """This is why a program's edits could not be tried."""

    #: The program does not compile once the edits and probes are put in.
    CANNOT_BUILD = auto()
    #: The program does not fail once they are, so nothing would show that an edit had helped.
    CANNOT_REPEAT = auto()


@dataclass(frozen=True)
class Suspect:
    """A line that likely holds a mistake, since an edit of it corrects the known failures."""

    line: int
    #: How many of the failing tests that edit corrects, and how many there are.
    corrected: int
    failures: int


@dataclass
class Repair:
    """This is what the search found."""

    #: Best first. A flawed patch is listed only if there is no other.
    patches: list[Candidate] = field(default_factory=list)
    tried: int = 0
    #: True if every edit that could matter was tried.
    exhausted: bool = False
    obstacle: Obstacle | None = None
    suspect: Suspect | None = None


class Evidence(NamedTuple):
    """This is what the first check learned about the program."""

    #: The counterexample, other tests that the program fails, and tests that it passes.
    failure: Failure
    failing: Sequence[Test]
    passing: Sequence[Test]
    references: tuple[Source, ...] = ()
