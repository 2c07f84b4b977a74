"""The smallest inputs of a problem, in order of size.

They are listed once and used twice. The search runs the first few hundred. Later, if a
counterexample has 5 values and the program has passed every listed input with fewer, then no
smaller counterexample exists.
"""

from collections.abc import Callable, Generator, Iterator
from math import inf

from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.model.input import Input
from oracle.problems.case import Case, Cases
from oracle.search.case_cache import cached_cases

#: This many of the smallest inputs are run before any random one. They take well under a second.
TINY_CASES = 400
#: Up to this many are run for a proof, which is worth a few seconds.
PROOF_CASES = 3000


class Smallest:
    def __init__(self, format: Format, as_cases: Callable[[Stream], Cases], key: object) -> None:
        """`as_cases` gives one item for each input. With a `key`, the list is cached."""
        self._format, self._as_cases, self._key = format, as_cases, key
        self._listed: list[Case] = []
        #: The answers that have been added since the inputs were listed, by text.
        self._answers: dict[str, str] = {}
        self._unlisted = self._list()
        #: Whether the list holds every legal input.
        self._is_complete = False
        #: Whether no input so far was left out or came out of order.
        self._is_exact = True

    def close(self) -> None:
        """Store what has been listed. The list does not grow after this."""
        self._unlisted.close()

    def listed(self, most: int, below: float = inf) -> Cases:
        """Yield the first `most` inputs that are smaller than `below`, answered or not."""
        for index in range(most):
            while index == len(self._listed):
                try:
                    next(self._unlisted)
                except StopIteration:
                    return
                yield None
            case = self._listed[index]
            if case.size >= below:
                return
            yield Case(case.input, self._answers.get(case.text, case.expected))

    def so_far(self, most: int) -> list[Input]:
        """Return the first `most` inputs that are already listed. Listing more may never end."""
        return [case.input for case in self._listed[:most]]

    def answered(self, most: int, below: float, solve: Callable[[Stream], Cases]) -> Cases:
        """As `listed`, but ask `solve` for the answers that are missing."""
        cases = self.listed(most, below)
        for case in cases:
            if case and case.expected is None:
                yield from self._noting_answers(solve(_inputs_from(case, cases)))
            else:
                yield case

    def all_below(self, size: float) -> list[Case] | None:
        """Return every legal input that is smaller than `size`, or None if some may be missing."""
        is_past_it = bool(self._listed) and self._listed[-1].size >= size
        if not (self._is_exact and (self._is_complete or is_past_it)):
            return None
        return [case for case in self._listed if case.size < size]

    def _noting_answers(self, cases: Cases) -> Cases:
        for case in cases:
            if case and case.expected is not None:
                self._answers[case.text] = case.expected
            yield case

    def _list(self) -> Generator[None, None, None]:
        """Take one step at a time, so that a caller can keep its deadline."""
        tiny = self._format.tiny()
        if tiny is None:
            self._is_exact = False
            return
        cases = self._as_cases(iter(tiny))
        if self._key:
            make, parse = cases, self._format.parse
            cases = cached_cases(self._key, lambda _: make, parse, may_store=lambda: tiny.exact)
        for case in cases:
            if case:
                self._listed.append(case)
                self._is_exact = tiny.exact
            yield
        self._is_complete, self._is_exact = True, tiny.exact


def _inputs_from(first: Case, others: Iterator[Case | None]) -> Stream:
    yield first.input
    for case in others:
        yield case.input if case else None
