"""What a failure says about the mistake behind it.

A crash names its kind and its line. A wrong answer shows the actual and the expected output. Some
rules build edits from these facts, and `rules/__init__.py` tries first the rules that suit them.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from oracle.build.source import Source


class Fault(Enum):
    BAD_INDEX = auto()
    UNKNOWN_NAME = auto()
    BAD_TYPE = auto()
    EMPTY_OR_ZERO = auto()
    DEEP_RECURSION = auto()
    END_OF_INPUT = auto()
    OVERFLOW = auto()
    UNINITIALISED = auto()
    ENDLESS_LOOP = auto()


#: A sanitized build fills unset memory with bytes of 0xFE, or with 0xBE on the heap. This matches
#: the values that they make in a bool, an int and a long long.
UNSET_VALUE = re.compile(
    r"load of value (?:254|190),|-16843\d\d\d\b|-10947955\d\d\b|-723401728380766\d\d\b"
)
#: The words by which runtimes and sanitizers report each fault. The first that matches counts.
_MESSAGES = {
    Fault.UNINITIALISED: UNSET_VALUE.pattern,
    Fault.UNKNOWN_NAME: r"NameError|UnboundLocalError|ReferenceError|AttributeError",
    Fault.DEEP_RECURSION: r"RecursionError|StackOverflowError|Maximum call stack|stack-overflow",
    Fault.END_OF_INPUT: r"EOFError|NoSuchElementException.*\s+at \S*Scanner",
    Fault.EMPTY_OR_ZERO: r"(?:by|modulo) zero|ZeroDivision|\bempty\b|NoSuchElement|EmptyStack",
    Fault.BAD_INDEX: r"IndexError|KeyError|OutOfBounds|out of bounds|buffer-(?:over|under)flow",
    Fault.OVERFLOW: r"integer overflow|shift exponent|InputMismatch|NumberFormat.*\d{10}",
    Fault.BAD_TYPE: r"TypeError|ValueError",
}


def fault_in(message: str) -> Fault | None:
    """Recognise the fault in what a program or a sanitizer wrote to standard error."""
    return next((fault for fault, words in _MESSAGES.items() if re.search(words, message)), None)


@dataclass(frozen=True)
class Symptom:
    """This is what one failing run showed."""

    output: str = ""
    error: str = ""
    fault: Fault | None = None
    #: The line on which the run crashed, overflowed or got stuck.
    line: int | None = None
    #: True if the sanitizers reported it, so that only a sanitized build is sure to repeat it.
    needs_sanitizers: bool = False


@dataclass(frozen=True)
class Hints:
    """This is all that the rules know beyond the program's own text."""

    symptom: Symptom = Symptom()
    #: The right output for the run that showed the symptom.
    expected: str = ""
    #: The words that right outputs keep using, such as `Yes` and `-1`.
    usual_answers: tuple[str, ...] = ()
    #: True if a tiny input fails, which makes a type or an array that is too small unlikely.
    #: None if no failure is known.
    fails_when_small: bool | None = None
    #: Right solutions in the same language, to borrow from.
    references: tuple[Source, ...] = ()
    #: The text of the small inputs that it fails on.
    failing_inputs: str = ""
