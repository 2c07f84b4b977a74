"""How far a problem can be trusted.

A `Trust` is made when the problem is loaded. It says why an input that we make may be illegal, why
legal inputs may be missing, and whether an output that differs from the expected one is wrong. It
also keeps what the references have shown about those since.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from oracle.inputs.model.input import Input
from oracle.message import counted, say
from oracle.verdicts import Note, Verdict


class Rules(Enum):
    """Where the rules of the input come from."""

    #: A `read` that a person wrote. A reference that fails on one of its inputs is at fault.
    WRITTEN = auto()
    #: A `read` that we drafted from a statement. It may lack a rule without our knowing.
    DRAFTED = auto()
    #: A validator, which may allow more than the statement does.
    VALIDATOR = auto()
    #: Nowhere. Only the given inputs are run.
    NONE = auto()


class Answers(Enum):
    """How many right outputs an input has."""

    ONE = auto()
    #: Nothing suggests a second, though the references may yet show one.
    PRESUMABLY_ONE = auto()
    PERHAPS_SEVERAL = auto()
    SEVERAL = auto()


@dataclass
class Trust:
    rules: Rules
    #: The sentences that may restrict inputs, and were not read.
    unread: tuple[str, ...] = ()
    #: The bounds and alphabets that were taken from the samples, as sentences.
    from_samples: tuple[str, ...] = ()
    answers: Answers = Answers.ONE
    #: What suggests that there are several right outputs.
    why_several: str = ""
    #: TLE and MLE, if neither the problem nor the user has stated that limit.
    assumed_limits: frozenset[Verdict] = frozenset()
    #: Whether a judge has accepted the references, which so finish on every legal input.
    references_are_accepted: bool = False
    #: What first showed that the validator allows too much, or "" if nothing has.
    why_loose: str = ""
    #: Why the last text that was refused was not legal.
    last_refusal: str = ""
    # The inputs that are known to be legal, that were dropped, and on which a reference crashed.
    # Each is kept as the hash of its text, and the last two with the reference's fault.
    _known_legal: set[int] = field(default_factory=set)
    _dropped: dict[int, str] = field(default_factory=dict)
    _crashes: dict[int, str] = field(default_factory=dict)
    _crashed_on_small: bool = False

    @property
    def has_read(self) -> bool:
        """Whether the problem has a function `read`, which describes its inputs."""
        return self.rules in (Rules.WRITTEN, Rules.DRAFTED)

    @property
    def omits_nothing(self) -> bool:
        """Whether the format allows exactly the legal inputs. "The smallest" needs that."""
        return self.has_read and not (self.unread or self.from_samples)

    def record_legal(self, given: Input) -> Input:
        """Record an input that a sample, a test or a generator supplied."""
        self._known_legal.add(hash(given.text))
        return given

    def is_known_legal(self, given: Input) -> bool:
        return self.rules is Rules.NONE or hash(given.text) in self._known_legal

    def rests_on_validator(self, given: Input) -> bool:
        """Say whether only a validator, and no sample or generator, says that it is legal."""
        return self.rules is Rules.VALIDATOR and not self.is_known_legal(given)

    def may_be_illegal(self, given: Input) -> bool:
        """Say whether we know of a reason why the statement may forbid the input."""
        is_doubtful = self.unread or given.broken_rules or self.rules is Rules.VALIDATOR
        return bool(is_doubtful) and not self.is_known_legal(given)

    def excuses_crash(self, given: Input) -> bool:
        """Say whether a reference may crash on the input and yet be right.

        The input may be illegal, or too large for the reference's stack or arrays.
        """
        if self.is_known_legal(given):
            return False
        return self.may_be_illegal(given) or self.rules is Rules.DRAFTED or not given.is_small

    def record_crash(self, given: Input, fault: str) -> None:
        """Record that a reference crashed on an input, which is run all the same."""
        self._crashes[hash(given.text)] = fault
        if given.is_small:
            self._crashed_on_small = True
            self._record_loose(fault)

    def crash_on(self, given: Input) -> str:
        """Return how a reference crashed on the input, or "" if none did."""
        return self._crashes.get(hash(given.text), "")

    @property
    def crash_count(self) -> int:
        return len(self._crashes)

    @property
    def no_small_input_crashed(self) -> bool:
        return not self._crashed_on_small

    def drop(self, given: Input, fault: str) -> None:
        """Record that an input is not to be used, since the references show it to be illegal."""
        self._dropped[hash(given.text)] = fault
        self._record_loose(fault)

    def was_dropped(self, given: Input) -> bool:
        return hash(given.text) in self._dropped

    def notes(self) -> list[Note]:
        """Tell of the inputs that the references failed on. Under a validator, some always are."""
        notes = []
        if self._dropped and self.has_read:
            note = (
                "we dropped {inputs} that may break a rule of the statement."
                " The first time, {fault}"
            )
            inputs, fault = _count_and_first(self._dropped)
            notes.append(Note("inputs-dropped", say(note, inputs=inputs, fault=fault)))
        if self._crashes:
            note = (
                "the reference crashed on {inputs}, so no answer was compared there."
                " The first time, {fault}"
            )
            inputs, fault = _count_and_first(self._crashes)
            notes.append(Note("reference-crashed", say(note, inputs=inputs, fault=fault)))
        return notes

    def _record_loose(self, fault: str) -> None:
        if self.rules is Rules.VALIDATOR:
            self.why_loose = self.why_loose or fault


def _count_and_first(faults: dict[int, str]) -> tuple[str, str]:
    return counted(len(faults), "input"), next(iter(faults.values()))
