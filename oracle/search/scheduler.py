"""Which producer has the next turn.

Small and cheap inputs come first, so that "too slow" never hides a wrong answer. The extremes come
next, with a share of the time that nothing can take from them. The rest goes to the producers of
small inputs, for as long as they find anything new (`exploration.py`).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import dropwhile, groupby
from math import inf

from oracle.inputs.formats.described import DescribedFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.input import Input
from oracle.problems.case import Case, Cases
from oracle.run.program import Program
from oracle.search.budget import Activity, Deadline
from oracle.search.costs import Costs
from oracle.search.exploration import Exploration
from oracle.search.feedback.coverage import Coverage
from oracle.search.ledger import Ledger, State
from oracle.search.loop import Turn
from oracle.search.plan import Plan
from oracle.search.producers.catalogue import (
    Producer,
    basic_producers,
    bulk_producers,
    guided_producers,
)
from oracle.search.producers.dictionary import Dictionary
from oracle.search.producers.worst_cases import worst_case
from oracle.search.smallest import PROOF_CASES, TINY_CASES
from oracle.search.streams import Streams
from oracle.search.tracer import Tracer, prebuild_traced

#: By default, this many inputs are generated before the large ones.
_FIRST_GENERATED = 1500
#: One who asks for fewer gets this share of them from the bulk producers.
_BULK_SHARE = 0.2
#: For each input that `--cases` asks for, this many guided ones may be run.
_GUIDED_PER_CASE = 2
#: If there are no more legal inputs than this, all are run. Quick runs manage that in time.
_MOST_LISTED = 200_000
_MOST_LISTED_IF_THOROUGH = 1_000_000
#: A fixed input with more values than this waits until the small inputs have been run.
_LARGE_VALUES = 2500
#: The work of a turn of the problem's generators, and of the inputs that other workers offer.
_GENERATORS_WORK = 4000
_SHARED_WORK = 100_000
#: Where few inputs keep the rules, listing the first tiny ones is given up after this many steps.
_FIRST_TINY_STEPS = 3000
#: The work of a turn in which the list of the smallest inputs goes on.
_TINY_WORK = 10_000
#: Tracing begins with this many of the inputs that have been run.
_FIRST_TRACED = 60
#: An endless search has its next large inputs after this many small ones.
_ENDLESS_ROUND = 50_000
#: It is added to the seed for each of those rounds. Any number above the count of workers will do.
_SEED_STEP = 7919
#: If size alone makes a program slow, a few long runs tell nearly as much as many. So it is given
#: no large random input that would take long, and such extremes only for this many CPU seconds.
_LONG_EXTREMES_SECONDS = 5
#: A short check overruns its time to run this many extremes, so that it still reaches the bounds.
_FEWEST_EXTREMES = 2


class Scheduler:
    """It must be closed, since it may have built traced copies of the programs."""

    def __init__(
        self,
        streams: Streams,
        plan: Plan,
        ledger: Ledger,
        programs: Callable[[], Sequence[Program]],
    ) -> None:
        """`programs` gives those whose constants and branches are to guide the search."""
        self._streams, self._plan, self._ledger, self._programs = streams, plan, ledger, programs
        self._problem, self._budget = streams.problem, streams.budget
        self._seed = plan.share.seed(plan.seed)
        self._resources = ExitStack()
        self._is_traced = plan.uses("coverage") and not plan.is_short
        #: An executor that knows how long its runs take tells this.
        self.costs = Costs()
        self.exploration = Exploration(streams, plan, ledger, self.costs)
        #: The coverage of each program that has been traced.
        self.coverages: dict[Program, Coverage] = {}
        self.pinned: list[Case] = []
        self._near_bounds: list[Input] = []
        #: How many fixed inputs the domain does not allow.
        self.illegal_pinned = 0

    def close(self) -> None:
        self._resources.close()

    def turns(self) -> Iterator[Turn]:
        """Each turn must be run before the next is asked for, since that depends on its results."""
        yield from self._small_fixed()
        if self._has_passed_all():
            return
        # These two are asked for now, so that a spare core can start to make them.
        large, extremes = self._streams.large(self._seed), self._streams.extremes()
        yield from self._generated()
        if self.exploration.has_run_dry:  # There may be so few legal inputs that all can be run.
            yield self._tiny(PROOF_CASES, self._budget.start("tiny"))
        if self._will_be_guided() and self._is_traced and self._streams.jobs > 1:
            self._resources.enter_context(prebuild_traced(self._programs()))
        yield from self._large(large, extremes)
        if self._will_be_guided():
            yield from self._guided_sizes()
            yield from self._the_rest()

    def further_turns(self, number: int) -> Iterator[Turn]:
        """Yield one more round of an endless search."""
        producers = [*self._basic, *bulk_producers(self._problem.format), *self._guided]
        yield from self.exploration.turns(producers, self._budget.deadline_in(inf), _ENDLESS_ROUND)
        large = self._streams.large(self._seed + number * _SEED_STEP)
        yield Turn("large", large, self._budget.start("large"), may_be_slow=True)

    def examine(self, cases: Sequence[Case]) -> None:
        """Note the large inputs that have few values. They show a program's largest operands."""
        self._near_bounds += (case.input for case in cases)

    def _small_fixed(self) -> Iterator[Turn]:
        plan, budget, feedbacks = self._plan, self._budget, [self.exploration.answer_feedback]
        if plan.pinned:
            self.pinned, self.illegal_pinned = self._streams.pinned()
        small = [case for case in self.pinned if not _is_large(case)]
        if plan.remembered:
            deadline = budget.start("pinned")
            yield Turn("remembered", plan.remembered, deadline, fresh=True, may_be_slow=True)
        if small:
            yield Turn(
                "sample", self._owned(small[:1]), None, feedbacks, fresh=True, may_be_slow=True
            )
        for stage, cases in groupby(small[1:], _stage_of_pinned):
            yield Turn(stage, self._owned(cases), budget.start("pinned"), feedbacks)
        own = [case for case in plan.own if not _is_large(case)]
        yield Turn("of yours", own, None, feedbacks, is_extra=True)
        if plan.near:
            yield Turn("nearby", plan.near, budget.start("nearby"))
        yield self._tiny(TINY_CASES, budget.start("tiny"), _FIRST_TINY_STEPS)

    def _tiny(self, most: int, deadline: Deadline, steps: float = inf) -> Turn:
        cases = self._streams.tiny(most if self._plan.uses("tiny") else 0, steps=steps)
        return Turn("tiny", self._owned(cases), deadline, [self.exploration.answer_feedback])

    def _generated(self) -> Iterator[Turn]:
        plan, exploration = self._plan, self.exploration
        if plan.cases is None and plan.seconds is None:
            yield from exploration.turns(
                self._basic, self._budget.start("generated"), _FIRST_GENERATED
            )
            return
        wanted, before = inf if plan.cases is None else plan.cases, len(self._ledger)
        deadline = self._budget.deadline_in(plan.seconds or inf)
        first = min(_FIRST_GENERATED, (1 - _BULK_SHARE) * wanted)
        everyone = [*bulk_producers(self._problem.format), *self._basic]
        for producers, total in (self._basic, first), (everyone, wanted):
            for turn in exploration.turns(producers, deadline, before + total - len(self._ledger)):
                yield turn._replace(is_extra=True)

    def _large(self, random: Cases, extremes: Cases) -> Iterator[Turn]:
        budget = self._budget
        own = list(filter(_is_large, self._plan.own))
        yield Turn("of yours", own, fresh=True, may_be_slow=True, is_extra=True)
        if self._plan.uses("large"):
            random = self._unless_long(random, "large")
            yield Turn("large", random, budget.start("large"), [self], may_be_slow=True)
        if pinned := list(filter(_is_large, self.pinned)):
            deadline = budget.start("large pinned")
            for stage, cases in groupby(pinned, _stage_of_pinned):
                yield Turn(stage, self._owned(cases), deadline, fresh=True, may_be_slow=True)
        if self._plan.uses("extreme"):
            extremes = self._unless_long(self._owned(extremes), "extreme", _LONG_EXTREMES_SECONDS)
            deadline = budget.start("extreme")
            if self._plan.is_short:
                first, longer = _first(extremes, _FEWEST_EXTREMES), budget.cutoff(searching=True)
                yield Turn("extreme", first, longer.share(0.5), [self], may_be_slow=True)
            yield Turn("extreme", extremes, deadline, [self], may_be_slow=True)

    def _guided_sizes(self) -> Iterator[Turn]:
        """Try the sizes that the programs name, and the shape that makes the first do most work."""
        format, rng = self._problem.format, RandomChoices(self._seed)
        if not (isinstance(format, DescribedFormat) and self._guided):
            return
        deadline = self._budget.start("worst cases")
        if self._plan.uses("constant sizes"):
            cases = self._streams.answered_slowly(self._dictionary.with_sizes(format, rng))
            yield Turn("guided", self._unless_long(cases, "large"), deadline, may_be_slow=True)
        first = self.coverages.get(self._programs()[0]) if self.coverages else None
        if first and self._plan.uses("worst case"):
            cases = self._streams.answered_slowly(worst_case(format, first.tracer, rng, deadline))
            yield Turn("guided", cases, deadline, may_be_slow=True)

    def _the_rest(self) -> Iterator[Turn]:
        plan, exploration = self._plan, self.exploration
        if plan.cases is not None:
            scale = min(1, plan.cases / _FIRST_GENERATED)  # So that each producer has a turn.
            guided = [one._replace(work=round(scale * one.work)) for one in self._guided]
            quota, deadline = _GUIDED_PER_CASE * plan.cases, self._budget.start("guided")
            yield from exploration.turns(guided, deadline, quota, until_quiet=scale == 1)
            return
        if plan.is_short:
            yield from exploration.turns(self._guided, self._budget.start("guided"), rounds=1)
            return
        most = _MOST_LISTED_IF_THOROUGH if self._budget.thorough else _MOST_LISTED
        if self._problem.format.estimated_count() <= most:
            turn = self._tiny(most, self._budget.start("every input"))
            yield turn._replace(cases=exploration.affordable(iter(turn.cases)))
        if not self._has_passed_all():
            listed = self._streams.smallest.listed(PROOF_CASES)
            unrun = dropwhile(
                lambda given: given and self._ledger[given.text] is not State.UNKNOWN, listed
            )
            tiny = Producer("tiny", "tiny", lambda _: unrun, _TINY_WORK, traced=5)
            producers = [tiny, *self._guided, *bulk_producers(self._problem.format), *self._basic]
            yield from exploration.turns(producers, self._budget.start("guided"), until_quiet=True)

    @cached_property
    def _basic(self) -> list[Producer]:
        producers = basic_producers(self._problem.format, self.exploration.corpus)
        printed = self._streams.from_generators(self._seed)
        return [
            *producers,
            Producer("generators", "generated", lambda _: printed, _GENERATORS_WORK),
        ]

    @cached_property
    def _guided(self) -> list[Producer]:
        format, exploration = self._problem.format, self.exploration
        if not (isinstance(format, DescribedFormat) and format.draws):
            return []
        if self._is_traced:
            self._begin_tracing()
        shared = Producer(
            "shared",
            "guided",
            lambda _: map(format.parse, self._plan.exchange.take()),
            _SHARED_WORK,
        )
        answers, coverages = self._streams.answers, exploration.coverages
        return [
            shared._replace(traced=_SHARED_WORK),
            *guided_producers(
                self._problem,
                exploration.corpus,
                answers,
                self._dictionary,
                coverages,
                self._budget.cutoff(searching=True),
            ),
        ]

    @cached_property
    def _dictionary(self) -> Dictionary:
        trees = [program.source.syntax for program in self._programs() if program.source]
        return Dictionary(trees, [pinned.text for pinned in self._problem.inputs.fixed()])

    def _begin_tracing(self) -> None:
        exploration = self.exploration
        for program in self._programs():
            with self._budget.paused():
                tracer = Tracer.of(program)
            if tracer:
                self._resources.enter_context(closing(tracer))
                self.coverages[program] = Coverage(tracer, exploration.corpus)
        exploration.coverages += self.coverages.values()
        known = exploration.corpus.choose(RandomChoices(self._seed), _FIRST_TRACED)
        known += self._streams.smallest.so_far(_FIRST_TRACED // 3)
        for coverage in exploration.coverages:
            for inputs in known, self._near_bounds[::-1][:_FIRST_TRACED]:
                coverage.add(inputs, self._budget.cutoff(searching=True))

    def _will_be_guided(self) -> bool:
        return self._plan.cases != 0 and not self._has_passed_all()

    def _has_passed_all(self) -> bool:
        return self._streams.have_all_passed(self._ledger)

    def _owned(self, cases: Iterable[Case | None]) -> Cases:
        """Keep this search's share of a list that every search has."""
        return (case if case and self._plan.share.owns(case.input) else None for case in cases)

    def _unless_long(self, cases: Cases, activity: Activity, seconds: float = 0) -> Cases:
        """Drop the cases that would take long, once such cases have had `seconds`."""
        most = self.costs.long_seconds + (inf if self._budget.thorough else seconds)
        for case in cases:
            if (
                case
                and self.costs.long_seconds >= most
                and self.costs.is_long_for_its_size(case.input)
            ):
                self._budget.mark_cut_short(activity)
                case = None
            yield case


def _first(cases: Cases, number: int) -> Cases:
    """Yield the steps of a stream up to that many cases, and leave the rest in it."""
    for case in cases:
        yield case
        if case and (number := number - 1) == 0:
            return


def _stage_of_pinned(case: Case) -> str:
    return "sample" if case.input.name.startswith("sample") else "pinned"


def _is_large(case: Case) -> bool:
    return case.value_count > _LARGE_VALUES
