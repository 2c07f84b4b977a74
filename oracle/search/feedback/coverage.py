"""Keep the inputs that run a new block of a program, or come closer to one of its comparisons.

This is what a coverage-guided fuzzer does. Behind `if a == 3:` and then `if b == 1:` lies code that
chance seldom reaches. But an input that passes the first test is kept, and one of its mutations
soon passes the second. Where the test is `total == 5000`, each input that comes closer is kept.

A reference is traced as the solution is, since it has a branch for the special case that the
solution forgot.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from oracle.inputs.model.input import Input
from oracle.problems.case import Case
from oracle.search.budget import Deadline
from oracle.search.corpus import Corpus
from oracle.search.tracer import Tracer
from oracle.syntax.probes import Operands, blocks_run, operands_met

#: A block with a branch inside it that has never run is this many times likelier to be chosen.
_FRONTIER_WEIGHT = 10

#: The inputs that reached one comparison, with its operands, by the binary digits of those.
Met = dict[tuple[int, int], tuple[Input, Operands]]


class Coverage:
    def __init__(self, tracer: Tracer, corpus: Corpus) -> None:
        self.tracer, self._corpus = tracer, corpus
        #: How many inputs ran each block.
        self._runs: Counter[int] = Counter()
        #: Each block with the binary digits of a count that it has had.
        self._seen: set[tuple[int, int]] = set()
        #: For each comparison, the binary digits of the least difference so far.
        self._closest: dict[int, int] = {}
        self.comparisons: dict[int, Met] = defaultdict(dict)

    def add(self, inputs: Sequence[Input], deadline: Deadline) -> None:
        for given, outcome in self.tracer.trace(inputs, deadline):
            self._add_blocks(given, blocks_run(outcome.marks))
            for operands in operands_met(outcome.marks):
                self._add_operands(given, operands)
        nearly_there = {self.tracer.blocks[index].parent for index in self._frontier()}
        weights: dict[Hashable, float] = {
            block: (_FRONTIER_WEIGHT if block in nearly_there else 1) / runs
            for block, runs in self._runs.items()
        }
        self._corpus.weigh((self, "block"), weights)

    @property
    def has_untaken_branch(self) -> bool:
        return bool(self._frontier())

    def lines_not_run(self) -> list[int]:
        """List where the branches that never ran begin. A function never called is no branch."""
        if not self.tracer.has_ended_well:
            return []
        return sorted({self.tracer.blocks[index].line for index in self._frontier()})

    def _add_blocks(self, given: Input, counts: Counter[int]) -> None:
        for block, digits in sorted(counts.items() - self._seen):
            self._seen.add((block, digits))
            self._corpus.keep((self, "block"), block, given, is_new=block not in self._runs)
        self._runs.update(counts.keys())

    def _add_operands(self, given: Input, operands: Operands) -> None:
        comparison, left, right = operands
        self.comparisons[comparison][left.bit_length(), right.bit_length()] = given, operands
        distance = (left - right).bit_length()
        if comparison not in self._closest or distance < self._closest[comparison]:
            self._closest[comparison] = distance
            self._corpus.keep((self, "comparison"), comparison, given, is_new=True)

    def _frontier(self) -> list[int]:
        return [
            index
            for index, block in enumerate(self.tracer.blocks)
            if index not in self._runs and not block.is_function
            if block.parent is None or block.parent in self._runs
        ]


class CoverageFeedback:
    """Traces only a few cases of a turn, evenly spread, since tracing is slower than judging."""

    def __init__(self, coverages: Sequence[Coverage], most: int, deadline: Deadline) -> None:
        self._coverages, self._most, self._deadline = coverages, most, deadline

    def examine(self, cases: Sequence[Case]) -> None:
        inputs = [case.input for case in cases[:: 1 + len(cases) // self._most]]
        for coverage in self._coverages:
            coverage.add(inputs, self._deadline)
