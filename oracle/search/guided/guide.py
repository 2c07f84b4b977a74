"""The guided stage of a search: each mechanism in turn, with a few inputs at a time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import chain, islice, zip_longest

from oracle.build.coverage import instrument
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.inputs.formats.base import Stream
from oracle.inputs.formats.described import DescribedFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.calls import Calls
from oracle.inputs.model.input import Input
from oracle.problems.case import Cases
from oracle.problems.timeouts import Timeout
from oracle.run.program import Program
from oracle.search.guided.boundaries import boundaries
from oracle.search.guided.coverage import Coverage
from oracle.search.guided.dictionary import Dictionary
from oracle.search.guided.near_misses import near_miss
from oracle.search.guided.worst_cases import WorstCases
from oracle.search.plan import Exchange
from oracle.search.trials import Trials

#: The mechanisms start from this many earlier inputs, and as many new ones.
_PARENTS = 40
#: In one round, this many steps of bisection are taken. One boundary needs up to 60.
_BISECTION_STEPS = 800
#: In one round, this many inputs are made from constants, and this many near misses.
_FROM_CONSTANTS = 250
_NEAR_MISSES = 250

Mutation = Callable[[RandomChoices, Input], Calls | None]


class Guide:
    """It must be closed, since it may have built traced copies of the programs."""

    def __init__(
        self, trials: Trials, format: DescribedFormat, seed: int, exchange: Exchange
    ) -> None:
        self._trials, self._problem, self._format = trials, trials.problem, format
        self._rng, self._resources = RandomChoices(seed), ExitStack()
        self._exchange = exchange
        solvers = self._problem.references.solvers
        self._references = [source for solver in solvers if (source := solver.source())]
        sources = filter(None, [trials.program.source, *self._references])
        samples = [pinned.text for pinned in self._problem.inputs.fixed()]
        self._dictionary = Dictionary([one.syntax for one in sources], samples)
        #: The solution's coverage, once it has been traced.
        self.coverage: Coverage | None = None

    def close(self) -> None:
        self._resources.close()

    def cases(self) -> Cases:
        """Yield one round. The mechanisms take turns, so a deadline starves none of them."""
        problem, rng, answers = self._problem, self._rng, self._trials.streams.answers
        earlier = answers.parents(rng, _PARENTS)
        if answers.one_dominates:
            for given in answers.rarest():
                self._offer(given)
        earlier += map(self._format.parse, self._exchange.take())
        parents = [
            *earlier,
            *filter(None, islice(self._format.varied(rng.getrandbits(32)), _PARENTS)),
        ]
        if not parents:
            return
        inputs = [self._by_coverage(one, parents) for one in self._coverages]
        streams = []
        # A built-in problem has narrow ranges of values, and fixed inputs for its rare answers.
        if not problem.is_built_in:
            inputs.append(self._mutations(self._dictionary.mutated, parents, _FROM_CONSTANTS))
            if earlier and answers.one_dominates:
                inputs.append(self._mutations(near_miss, earlier, _NEAR_MISSES))
            if problem.compares_answers:
                streams.append(islice(boundaries(problem, parents, rng), _BISECTION_STEPS))
        time_left = self._trials.budget.search_time_left
        solved = [problem.solved(one, Timeout.QUICK, time_left) for one in inputs]
        yield from chain.from_iterable(zip_longest(*solved, *streams))

    def sized_cases(self) -> Cases:
        """Yield the few inputs whose sizes are constants of the programs. They may be large."""
        inputs = self._dictionary.with_sizes(self._format, self._rng)
        return self._problem.solved(inputs, Timeout.LONG, self._trials.budget.search_time_left)

    def worst_cases(self) -> Cases:
        """Yield the largest input of a shape that slows the program down, if one is found."""
        trials = self._trials
        if self._problem.is_built_in or trials.cold:  # The start of a process would hide the rest.
            return iter(())
        inputs = WorstCases(self._format, trials.program, trials.timeout).search(self._rng)
        return self._problem.solved(inputs, Timeout.LONG, trials.budget.search_time_left)

    def _offer(self, given: Input) -> None:
        self._exchange.offer(given.text)

    def _mutations(self, mutation: Mutation, parents: list[Input], count: int) -> Stream:
        return (self._mutated(mutation, self._rng.pick(parents)) for _ in range(count))

    def _mutated(self, mutation: Mutation, parent: Input) -> Input | None:
        draft = mutation(self._rng, parent)
        return self._format.rebuild(draft, parent) if draft else None

    def _by_coverage(self, coverage: Coverage, parents: list[Input]) -> Iterator[Input | None]:
        def mutate(parent: Input) -> Input | None:
            if self._rng.chance(0.3):
                return self._mutated(self._dictionary.mutated, parent)
            return self._format.mutate(self._rng, parent)

        seeds = [*parents, *self._trials.streams.smallest.so_far(_PARENTS)]
        return coverage.search(seeds, mutate, self._rng)

    @cached_property
    def _coverages(self) -> list[Coverage]:
        """Trace the solution and the first reference, so far as their languages have probes."""
        program = self._trials.program
        self.coverage = self._traced(program.source, program) if program.source else None
        others = [self._traced(source) for source in self._references[:1]]
        return [coverage for coverage in (self.coverage, *others) if coverage]

    def _traced(self, source: Source, original: Program | None = None) -> Coverage | None:
        """If the probes break the build, as some macros make them do, there is no coverage."""
        trials, program = self._trials, self._trials.program
        if not (instrumented := instrument(source)):
            return None
        with suppress(OracleError), trials.budget.paused():
            traced = Program(instrumented.source, program.limits, program.jobs, optimised=False)
            self._resources.enter_context(traced)
            if original:
                traced.copy_redirection(original)
            return Coverage(traced, instrumented.blocks, trials.timeout, self._offer)
        return None
