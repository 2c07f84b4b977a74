"""The streams of cases that a search can draw on: tiny, varied, large, extreme and so on.

A problem says which inputs are legal and what their answers are. This module decides where they are
made (here or in a fork) and which are cached. Every stream is lazy. It yields None for work that
gave no case, so that its reader can check a deadline between any two steps.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice
from math import inf
from typing import TypeVar

from oracle.errors import OracleError
from oracle.inputs.formats.base import Stream
from oracle.inputs.generate.choices import RandomChoices
from oracle.problems.case import Case, Cases
from oracle.problems.problem import Problem
from oracle.problems.timeouts import Timeout
from oracle.search.background import Background
from oracle.search.budget import Budget
from oracle.search.case_cache import cached_cases
from oracle.search.corpus import LARGEST_PARENT
from oracle.search.feedback.answers import Answers
from oracle.search.ledger import Ledger
from oracle.search.smallest import Smallest

T = TypeVar("T")

#: The large inputs of one seed stop once they hold this many values. The extremes test size better.
_LARGE_VALUES = 250_000


class Streams:
    """It costs nothing to construct. After `large` or `extremes` it must be closed."""

    def __init__(self, problem: Problem, budget: Budget | None = None, jobs: int = 1) -> None:
        self.problem, self._format = problem, problem.format
        self.budget, self.jobs = budget or Budget(), jobs
        self._background: list[Background] = []
        #: For each stream, the hashes of the texts that every solver has answered.
        self._agreed: dict[str, set[int]] = {}
        self.answers = Answers(
            are_expected=problem.references.exist and not problem.comparison.needs_no_answers
        )
        self.smallest = Smallest(self._format)
        #: Whether the problem's generators have begun to print inputs, and have more to print.
        self.is_printing = False

    def close(self) -> None:
        self.stop_forks()

    def stop_forks(self) -> None:
        """Give up the streams that are being made in the background."""
        while self._background:
            self._background.pop().close()

    def pinned(self) -> tuple[list[Case], int]:
        """Return the samples and other fixed inputs that are legal, and how many are not."""
        with self.budget.paused():
            self.problem.build()
            self._format.find_sizes()
        cases, skipped = self.problem.pinned(self.budget.start("answering pinned").remaining)
        for case in cases:
            self.answers.note(case)
        return cases, skipped

    def tiny(self, most: int, below: float = inf, steps: float = inf) -> Cases:
        """Yield the first `most` legal inputs that are smaller than `below`."""
        with self.budget.paused():
            self.problem.build()
        cases = self.smallest.answered(self.smallest.listed(most, below, steps), self._solved)
        return self._noted(self._cross_checked(cases, "tiny"))

    def have_all_passed(self, ledger: Ledger, below: float = inf) -> bool:
        """Say whether every legal input below that size has. Only a `read` can list them all."""
        return self.problem.trust.has_read and self.smallest.have_all_passed(ledger, below)

    def answered(self, inputs: Stream) -> Cases:
        """Ask for the answers to a producer's small inputs."""
        return self._cross_checked(self._solved(inputs), "generated")

    def answered_slowly(self, inputs: Stream) -> Cases:
        """Give the solvers time for a large input."""
        time_left = self.budget.search_time_left
        for case in self.problem.solved(inputs, Timeout.LONG, time_left):
            if case and case.expected is None:  # Even a brute force is quick on some extremes.
                yield from self.problem.solved([case.input], Timeout.BRIEF, time_left)
            else:
                yield case

    def from_generators(self, seed: int) -> Stream:
        """Yield what the problem's generators print, until they only repeat themselves."""
        if generators := self.problem.inputs.generators:
            self.is_printing = True
            yield from self._after_builds(generators.random(seed))
            self.is_printing = False

    def varied(self, seed: int, heaviest: float = inf) -> Cases:
        """Yield small independent inputs, for the analysis of a failure. They begin at once."""
        with suppress(OracleError):  # A helper's fault must not hide a confirmed failure.
            if self._format.draws:
                drawn = self._format.varied(seed)
                light = (
                    one if one and one.measure.magnitude <= heaviest else None for one in drawn
                )
                yield from self._noted(self._solved(light))
            else:
                yield from self._noted(self._printed(seed + 1))

    def printed(self, seed: int) -> Cases:
        """Yield only the generators' inputs, whose legality does not rest on a validator."""
        with suppress(OracleError):  # As in `varied`.
            yield from self._printed(seed)

    def near(self, cases: Iterable[Case], seed: int) -> Cases:
        """Yield small changes to the small ones among `cases`, without end if there are any."""
        parents = [
            one.input for one in cases if one.value_count <= LARGEST_PARENT and one.input.calls
        ]
        rng, has_any = RandomChoices(seed), parents and self._format.draws
        changes = (self._format.mutate(rng, rng.pick(parents)) for _ in count())
        return self._solved(changes if has_any else iter(()))

    def large(self, seed: int) -> Cases:
        """Yield a few random inputs of up to the largest size. A spare core starts on them now."""
        inputs = _first_large(self._format.large(seed))
        made = self._in_background(self._answered_in_place(inputs))
        return self._noted(self._completed(made))

    def extremes(self) -> Cases:
        """Yield the largest inputs, the most telling first. A spare core starts on them now."""
        made = chain(
            self._cached("hardest", lambda skip: _blanked(self.problem.inputs.hardest(), skip)),
            self._cached("extremes", self._format.extremes),
        )
        generators = self.problem.inputs.generators
        printed = self._after_builds(generators.fixed()) if generators else iter(())
        derived = self._completed(self._in_background(made))
        return self._noted(chain(self.answered_slowly(printed), derived))

    def probes(self, first: Case, most: int) -> Iterator[tuple[str, Callable[[str], bool]]]:
        """Yield a few inputs, each with a test of an output for it."""
        for case in chain([first], filter(None, islice(self.varied(0), most))):
            yield case.text, partial(self.problem.accepts, case)

    def _key(self, stream: str) -> object:
        problem = self.problem
        return problem.fingerprint and (problem.fingerprint, problem.domain, stream)

    def _cached(self, name: str, inputs: Callable[[int], Stream]) -> Cases:
        """`inputs(skip)` gives a stream that never changes, with None for the first `skip`."""

        def make(skip: int) -> Cases:
            return self._answered_in_place(inputs(skip))

        key = self._key(name)
        yield from cached_cases(key, make, self._format.parse) if key else make(0)

    def _in_background(self, cases: Cases) -> Cases:
        if not self._format.draws:
            return cases
        with self.budget.paused():  # It may have to build a generator.
            self._format.prepare_to_fork()
        stream = Background(cases, self._format, ahead=self.jobs > 1)
        self._background = [one for one in self._background if not one.is_closed] + [stream]
        return iter(stream)

    def _answered_in_place(self, inputs: Stream) -> Cases:
        """Add the answers that need no child process, so that a fork or the cache can have them."""
        if self.problem.references.are_ours:
            return self.problem.solved(inputs)
        return (Case(given, None) if given else None for given in inputs)

    def _completed(self, cases: Cases) -> Cases:
        """Add the other answers. They are never cached, since we cannot know what they rest on."""
        for case in cases:
            if case and case.expected is None:
                yield from self.answered_slowly(iter([case.input]))
            else:
                yield case

    def _solved(self, inputs: Stream) -> Cases:
        return self.problem.solved(inputs, Timeout.QUICK, self.budget.time_left)

    def _printed(self, seed: int) -> Cases:
        generators = self.problem.inputs.generators
        return self._solved(self._after_builds(generators.random(seed)) if generators else iter(()))

    def _after_builds(self, items: Iterator[T]) -> Iterator[T]:
        """Leave the wait for the first item uncounted, since helpers are built at that point."""
        with self.budget.paused():
            first = list(islice(items, 1))
        yield from first
        yield from items

    def _noted(self, cases: Cases) -> Cases:
        for case in cases:
            if case:
                self.answers.note(case)
            yield case

    def _cross_checked(self, cases: Cases, stream: str) -> Cases:
        """Have every solver answer the first few cases, so that a wrong one is found early."""
        agreed = self._agreed.setdefault(stream, set())
        for case in cases:
            if case and len(agreed) < self.problem.references.cross_checked:
                agreed.add(hash(case.text))
                yield self.problem.if_agreed(case, self.budget.search_time_left)
            else:
                yield case


def _blanked(inputs: Stream, skip: int) -> Stream:
    return (given if step >= skip else None for step, given in enumerate(inputs))


def _first_large(inputs: Stream) -> Stream:
    values = 0
    for given in inputs:
        yield given
        values += given.measure.values if given else 0
        if values > _LARGE_VALUES:
            return
