"""Compare an output with the expected one."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import ne
from typing import Any, NamedTuple

from oracle.problems.case import Case
from oracle.problems.functions import stated_result
from oracle.problems.outputs import has_layout, same_layout
from oracle.problems.tolerance import Tolerance
from oracle.problems.unique import UniqueParts


class Ruling(NamedTuple):
    accepted: bool
    #: Why it was refused, if the checker said.
    reason: str = ""


#: Judges an output where an input has several right ones: a program, or a problem file's `accept`.
Checker = Callable[[Case, str], Ruling]


class Match(Enum):
    RIGHT = auto()
    WRONG = auto()
    #: It differs only where more than one output may be right.
    OTHER = auto()
    #: It was not compared in full.
    UNKNOWN = auto()


@dataclass(frozen=True)
class Comparison:
    """An output is right if it has the expected words, or is as near as the problem allows."""

    #: The outputs are what a function returns, as JSON.
    as_json: bool = False
    tolerance: Tolerance | None = None
    checker: Checker | None = None
    ignores_case: bool = False
    any_order: bool = False
    unique_parts: UniqueParts = field(default_factory=UniqueParts)

    @property
    def is_lenient(self) -> bool:
        """Whether an output with other words than the expected ones may be right."""
        return bool(self.tolerance or self.checker or self.ignores_case or self.any_order)

    def match(self, case: Case, output: str) -> Match:
        if case.expected is None:
            return Match.UNKNOWN
        if output == case.expected or output in case.also_right:
            return Match.RIGHT
        words = output.split()
        if not self.as_json and words == case.expected.split():
            is_right = self.is_tidy(case, output) or not has_layout(case.expected)
            return Match.RIGHT if is_right else Match.WRONG
        if any(words == other.split() for other in case.also_right):
            return Match.RIGHT
        if self.checker:
            return Match.RIGHT if self.checker(case, output).accepted else Match.WRONG
        return self._lenient_match(case, case.expected, output)

    def match_stated(self, case: Case, answer: str) -> Match:
        """Compare an answer that is stated in a file, where white space never matters."""
        if not self.as_json and answer.split() == (case.expected or "").split():
            return Match.RIGHT
        return self.match(case, self.as_expected(answer))

    def as_expected(self, answer: str) -> str:
        """Turn an answer that is stated in a file into the expected output of a case."""
        return stated_result(answer) if self.as_json else answer

    def is_near(self, tolerance: Tolerance, expected: str, output: str) -> bool:
        allows = tolerance.allows_result if self.as_json else tolerance.allows_words
        return allows(expected, output)

    def is_tidy(self, case: Case, output: str) -> bool:
        """Say whether a judge would accept the white space of an output whose words are right."""
        if case.expected is None or case.also_right or self.is_lenient:
            return True
        return same_layout(case.expected, output)

    def _lenient_match(self, case: Case, expected: str, output: str) -> Match:
        if self.ignores_case:
            expected, output = expected.lower(), output.lower()
            if expected.split() == output.split():
                return Match.RIGHT
        if self.tolerance and self.is_near(self.tolerance, expected, output):
            return Match.RIGHT
        if self.any_order and (match := _reordered(self._items(expected), self._items(output))):
            return match
        return Match.WRONG if self.unique_parts.differ(case, output) else Match.OTHER

    def _items(self, output: str) -> list[list[str]]:
        """Return the lines of an output and their words, or the items of a result and theirs."""
        if not self.as_json:
            return [line.split() for line in output.splitlines() if line.strip()]
        try:
            result: Any = json.loads(output)
        except ValueError:
            return [[output]]
        items = result if isinstance(result, list) else [result]
        return [list(map(repr, item if isinstance(item, list) else [item])) for item in items]


def _reordered(expected: list[list[str]], actual: list[list[str]]) -> Match | None:
    """Compare two outputs whose order is free. Return None if their contents differ.

    The order of the lines may change, or that of the words on one line. If more has changed, we
    cannot tell whether the statement allows it.
    """
    if sorted(expected) == sorted(actual):
        return Match.RIGHT
    if sorted(map(sorted, expected)) != sorted(map(sorted, actual)):
        return None
    is_one_list = sum(len(words) > 1 for words in expected) == 1
    return Match.RIGHT if is_one_list and sum(map(ne, expected, actual)) == 1 else Match.UNKNOWN
