"""Which inputs a search tries, and in what order.

Small and cheap inputs come first, so that "too slow" never hides a wrong answer. The stages are
generated one at a time, and so are their cases. So a stage can be chosen by the results of those
before it, and a case by the results of earlier cases (see `Trials.observers`).

To add a stage, yield it from `Stages.__iter__` and give its activity an allowance in `budget.py`.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from math import inf
from typing import NamedTuple

from oracle.inputs.formats.described import DescribedFormat
from oracle.problems.case import Case, Cases
from oracle.search.budget import Activity, Deadline
from oracle.search.guided.cost import Costs
from oracle.search.guided.guide import Guide
from oracle.search.ledger import State
from oracle.search.plan import Plan
from oracle.search.smallest import PROOF_CASES, TINY_CASES
from oracle.search.targeted import targeted
from oracle.search.trials import Trials

#: By default, inputs are generated until this many have been run in all,
DEFAULT_CASES = 2000
#: but no fewer than this many are generated, however many tests the problem has.
_FEWEST_GENERATED = 500
#: Once the extremes have passed, generation goes on up to this many, if the runs are cheap.
_MOST_CASES = 30_000
#: If there are no more legal inputs than this, all are run instead, which takes about ten seconds.
_MOST_LISTED = 60_000
#: Under `--cases`, guidance takes this many steps for each case. Most steps give no input to run.
_STEPS_PER_CASE = 2
#: A fixed input with more values than this waits until the small inputs have been run.
_LARGE_VALUES = 2500
#: An endless search runs a few large and targeted inputs after each this many generated ones.
_ENDLESS_ROUND = 5000
#: It is added to the seed for each of those rounds. Any number above the count of workers will do.
_SEED_STEP = 7919
#: If size alone makes a program slow, a few long runs tell nearly as much as many. So it is given
#: no large random input that would take long, and such extremes only for this many CPU seconds.
_LONG_RUN_SECONDS: dict[Activity, float] = {"large": 0, "extreme": 5}
#: The sanitizers, which are slow, get this many small random inputs,
_SANITIZED_SMALL = 40
#: and this many large ones, those on which the program was quickest.
_SANITIZED_LARGE = 24
#: They are chosen from the first few of each stage, since holding all would take much memory.
_SANITIZER_CANDIDATES: dict[Activity, int] = {"large": 6, "extreme": 60}


class Stage(NamedTuple):
    #: The report counts inputs by this name.
    name: str
    #: None stands for work that gave no case.
    cases: Iterable[Case | None]
    #: Without a deadline every case is run.
    deadline: Deadline | None = None
    #: Whether to run each case in a fresh process.
    fresh: bool = False
    #: Whether a run may take the whole time limit, and not just the short timeout of the search.
    #: Such a run is let finish even if the deadline passes.
    may_be_slow: bool = False
    #: Whether the user has chosen its length, so that it comes on top of the check's usual time.
    is_extra: bool = False


class Stages:
    def __init__(self, trials: Trials, plan: Plan) -> None:
        self._trials, self._plan = trials, plan
        self._streams, self._budget = trials.streams, trials.budget
        self._seed = plan.share.seed(plan.seed)
        self._pinned: list[Case] = []
        self._for_sanitizers: list[Case] = []
        #: What is left of the generated inputs.
        self._generated: Cases | None = None
        self._generation_ran_out = False
        #: How many fixed inputs the domain does not allow.
        self.skipped = 0
        self.guide: Guide | None = None
        self._costs = Costs()
        trials.observers.append(self._costs.add)

    def close(self) -> None:
        if self.guide:
            self.guide.close()

    def __iter__(self) -> Iterator[Stage]:
        yield from self._small_fixed()
        if not self._trials.all_passed():
            if self._plan.endless:
                yield self._targeted()
            quota = self._quota()
            wanted = quota if self._is_sized_by_user() and not self._plan.endless else inf
            self._generated = self._streams.generated(self._seed, wanted)
            # These two are asked for now, so that a spare core can start to make them.
            large, extremes = self._streams.large(self._seed), self._streams.extremes()
            yield from self._generated_stage(quota)
            if self._generation_ran_out:  # There may be so few legal inputs that all can be run.
                yield self._tiny(PROOF_CASES)
            yield from self._large(large, extremes)
            if self._plan.cases != 0 and not self._trials.all_passed():
                yield from self._guided(with_sizes=True)
            if not (self._is_sized_by_user() or self._trials.all_passed()):
                yield from self._more(self._generated)
        if heaviest := self._heaviest():
            deadline = self._budget.start("heaviest")
            yield Stage("heaviest", heaviest, deadline, fresh=True, may_be_slow=True)

    def for_sanitizers(self) -> Cases:
        """Return the inputs to run again under the sanitizers, once every stage has passed."""
        varied = islice(self._streams.varied(self._plan.seed), _SANITIZED_SMALL)
        quickest = sorted(self._for_sanitizers, key=self._trials.records.seconds_on)
        return chain(varied, self._plan.own, self._pinned, quickest[:_SANITIZED_LARGE])

    def endless(self) -> Iterator[Stage]:
        """Yield random stages until the search is told to stop, or finds no new input."""
        ledger = self._trials.ledger
        for turn in count(1):
            before = len(ledger)
            yield from self._generated_stage(_ENDLESS_ROUND)
            if self._generated is None or self._budget.stop_search():
                return
            large = self._streams.large(self._seed + turn * _SEED_STEP)
            yield Stage("large", large, self._budget.start("large"), may_be_slow=True)
            yield self._targeted()
            yield from self._guided(with_sizes=False)
            if self._budget.stop_search() or len(ledger) == before:
                return

    def _small_fixed(self) -> Iterator[Stage]:
        plan, budget = self._plan, self._budget
        if plan.pinned:
            with budget.paused():  # This waits for the references to be built.
                self._pinned, self.skipped = self._streams.pinned()
        small = [case for case in self._pinned if case.value_count <= _LARGE_VALUES]
        if plan.remembered:
            deadline = budget.start("pinned")
            yield Stage("remembered", plan.remembered, deadline, fresh=True, may_be_slow=True)
        if small:
            sample = self._owned(small[:1])
            yield Stage("sample", sample, fresh=True, may_be_slow=True)
        if len(small) > 1:
            yield Stage("pinned", self._owned(small[1:]), budget.start("pinned"))
        own = [case for case in plan.own if case.value_count <= _LARGE_VALUES]
        yield Stage("of yours", own, is_extra=True)
        if plan.near:
            yield Stage("nearby", plan.near, budget.start("nearby"))
        yield self._tiny(TINY_CASES)

    def _tiny(self, most: int) -> Stage:
        return Stage("tiny", self._owned(self._streams.tiny(most)), self._budget.start("tiny"))

    def _more(self, generated: Cases) -> Iterator[Stage]:
        """Spend some more time on small inputs. If runs are slow, few of these get their turn."""
        trials, affordable = self._trials, self._costs.affordable
        are_few = trials.problem.format.estimated_count() <= _MOST_LISTED
        deadline = self._budget.start("every input" if are_few else "more generated")
        tiny = self._streams.tiny(_MOST_LISTED if are_few else PROOF_CASES)
        yield Stage("tiny", affordable(tiny), deadline)
        if not trials.all_passed():
            cases = self._until_quota(affordable(generated), _MOST_CASES - len(trials.ledger))
            yield Stage("generated", cases, deadline)

    def _guided(self, with_sizes: bool) -> Iterator[Stage]:
        format = self._trials.problem.format
        if not (isinstance(format, DescribedFormat) and format.draws):
            return
        self.guide = self.guide or Guide(self._trials, format, self._seed, self._plan.exchange)
        deadline = self._budget.start("guided")
        owns = self._plan.share.owns_generated
        cases: Cases = (case if case and owns(case) else None for case in self.guide.cases())
        yield Stage("guided", islice(self._costs.affordable(cases), self._guided_steps()), deadline)
        if with_sizes:
            cases = self._affordable("large", self.guide.sized_cases())
            yield Stage("guided", cases, deadline, may_be_slow=True)
        deadline = self._budget.start("worst cases")
        yield Stage("guided", self.guide.worst_cases(), deadline, may_be_slow=True)

    def _guided_steps(self) -> int | None:
        """One who asks for few cases wants a quick check."""
        return None if self._plan.cases is None else _STEPS_PER_CASE * self._plan.cases

    def _targeted(self) -> Stage:
        return Stage("targeted", targeted(self._trials, self._plan.share.owns_generated))

    def _generated_stage(self, quota: float) -> Iterator[Stage]:
        plan, budget = self._plan, self._budget
        if self._generated is None or quota == 0:
            return
        cases = self._until_quota(self._costs.affordable(self._generated), quota)
        if not self._is_sized_by_user():
            yield Stage("generated", cases, budget.start("generated"))
        else:
            yield Stage("generated", cases, budget.deadline_in(plan.seconds or inf), is_extra=True)

    def _large(self, random: Cases, extremes: Cases) -> Iterator[Stage]:
        budget = self._budget
        own = [case for case in self._plan.own if case.value_count > _LARGE_VALUES]
        yield Stage("of yours", own, fresh=True, may_be_slow=True, is_extra=True)
        random = self._affordable("large", random)
        yield Stage("large", random, budget.start("large"), may_be_slow=True)
        if pinned := [case for case in self._pinned if case.value_count > _LARGE_VALUES]:
            deadline = budget.start("large pinned")
            yield Stage("pinned", self._owned(pinned), deadline, fresh=True, may_be_slow=True)
        extremes = self._affordable("extreme", self._owned(extremes))
        yield Stage("extreme", extremes, budget.start("extreme"), may_be_slow=True)

    def _heaviest(self) -> list[Case]:
        """Return the cases to run again, since only a fresh process shows true time and memory."""
        cases = self._trials.records.heaviest(self._trials.program.limits.memory_mb)
        for case in cases:
            self._trials.ledger[case.text] = State.UNKNOWN
        return cases

    def _is_sized_by_user(self) -> bool:
        plan = self._plan
        return plan.cases is not None or plan.seconds is not None or plan.endless

    def _quota(self) -> float:
        """Return how many generated inputs to run before the large ones."""
        plan = self._plan
        if plan.cases is not None:
            return plan.cases
        if plan.seconds is not None:
            return inf
        if plan.endless:
            return _FEWEST_GENERATED
        return max(DEFAULT_CASES - len(self._trials.ledger), _FEWEST_GENERATED)

    def _until_quota(self, cases: Cases, quota: float) -> Cases:
        ledger, share = self._trials.ledger, self._plan.share
        enough = len(ledger) + quota
        for case in cases:
            yield case if case and share.owns_generated(case) else None
            if len(ledger) >= enough:
                return
        self._generation_ran_out = True

    def _owned(self, cases: Iterable[Case | None]) -> Cases:
        """Keep this search's share of a list that every search has."""
        return (case if case and self._plan.share.owns(case) else None for case in cases)

    def _affordable(self, activity: Activity, cases: Cases) -> Cases:
        """Drop the cases that would take long, once the activity has spent its time on such."""
        records, budget = self._trials.records, self._budget
        most = records.long_seconds + (inf if budget.thorough else _LONG_RUN_SECONDS[activity])
        room = _SANITIZER_CANDIDATES[activity] if self._trials.can_sanitize else 0
        for case in cases:
            if case and records.foresees_long_run(case) and records.long_seconds >= most:
                budget.mark_cut_short(activity)
                case = None
            if case and room:
                self._for_sanitizers.append(case)
                room -= 1
            yield case
