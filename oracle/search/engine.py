"""A check's search: the loop of `loop.py`, with the objective "the solution fails".

1. The loop runs the program on one turn after another (`executor.py`).
2. At a failed run, stop and investigate (`investigate.py`): confirm it, and shrink the input.
3. If fresh processes clear the program, carry on with the turn. If the failure is in doubt
   (`doubts.py`), keep it, and carry on in search of a sure one. Otherwise the search is over.
4. If every turn passes, run the heaviest inputs again in fresh processes, and a few inputs under
   the sanitizers (`sanitize.py`).
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, count, islice
from typing import NamedTuple

from oracle.inputs.generate.attacks import attack_behind
from oracle.problems.case import Case, Cases
from oracle.problems.problem import Problem
from oracle.problems.references import SolverFailure
from oracle.run.program import Program
from oracle.search.budget import Activity, Budget
from oracle.search.doubts import Doubts
from oracle.search.events import Began, Listener, ignore
from oracle.search.executor import SolutionExecutor
from oracle.search.feedback.answers import Answers
from oracle.search.feedback.coverage import Coverage
from oracle.search.finding import Cause, Finding, Flaky, Trial
from oracle.search.investigate import Investigator
from oracle.search.ledger import State
from oracle.search.loop import Loop, Turn
from oracle.search.plan import Plan
from oracle.search.producers.targeted import targeted
from oracle.search.reach import Reach
from oracle.search.records import Records
from oracle.search.sanitize import Sanitized, sanitize_passed
from oracle.search.scheduler import Scheduler
from oracle.search.trials import Trials
from oracle.verdicts import Verdict

#: The sanitizers, which are slow, get this many small random inputs,
_SANITIZED_SMALL = 40
#: and this many large ones, those on which the program was quickest.
_SANITIZED_LARGE = 24
#: The large ones are chosen from the first few of each stage, since all would take much memory.
_SANITIZER_CANDIDATES = {"large": 6, "extreme": 60}
#: A program that uses chance may fail only now and then, so it is run this often on a given input.
_REPLAYS_IF_RANDOM = 40
_CHANCE = re.compile(r"(?i)s?rand|random\w*|mt19937\w*|shuffle|thread_rng|ThreadLocalRandom")


class Ending(NamedTuple):
    """The result of a search."""

    finding: Finding | None
    #: How many distinct inputs were run: in all, and by each stage.
    cases: int
    tried: dict[str, int]
    #: How many of them got the right answer, and how many had no answer to compare with.
    right: int
    unchecked: int
    #: How many got an output that is not the expected one, and may be right too.
    other_answers: int
    #: How many fixed inputs the domain does not allow.
    skipped: int
    #: Whether it passed every input that the format can make.
    exhaustive: bool
    cut_short: tuple[Activity, ...]
    records: Records
    flaky: Flaky | None
    sanitized: Sanitized | None
    answers: Answers
    reach: Reach
    #: Which of the program's branches ran, if they were traced.
    coverage: Coverage | None
    #: A failure that only an attack shows, on a judge where nobody can submit one.
    hack: Finding | None


class Search:
    def __init__(
        self,
        problem: Problem,
        program: Program,
        plan: Plan,
        listen: Listener = ignore,
        budget: Budget | None = None,
    ) -> None:
        self.problem, self.program, self._plan, self._listen = problem, program, plan, listen
        self.trials = Trials(problem, program, budget, listen, plan.cold)
        self._reach = Reach(problem.format)
        self._scheduler = Scheduler(self.trials.streams, plan, self.trials.ledger, self._guides)
        self.trials.observers += [self._reach.add, self._add_cost, *plan.observers]
        self._executor = SolutionExecutor(self.trials, self._is_worth_a_run, self._is_wanted)
        self._loop = Loop(self._executor, self, listen)
        self._doubts = Doubts(self.trials)
        #: The first failure that was in doubt.
        self._doubtful: Finding | None = None
        #: The failure that ended the search.
        self._finding: Finding | None = None
        #: The hashes of the inputs whose failures led to a doubtful one.
        self._investigated: set[int] = set()
        self._investigator = Investigator(self.trials, self._doubts, plan.seed, listen)
        self._is_past_samples = False
        self._large_cases: list[Case] = []
        self._sanitized: Sanitized | None = None
        self._hack: Finding | None = None

    @property
    def best_so_far(self) -> Finding | None:
        """The smallest failure that has been confirmed, for a search that was interrupted."""
        return self._investigator.best_so_far or self._doubtful

    @property
    def pinned(self) -> list[Case]:
        return self._scheduler.pinned

    def run(self) -> Ending:
        with closing(self.trials.streams), closing(self._scheduler), closing(self._doubts):
            given = self._plan.given
            try:
                return self.ending(self._replay(given) if given else self._search())
            except SolverFailure as failure:
                if finding := self._hidden_by(failure):
                    return self.ending(finding)
                raise

    def ending(self, finding: Finding | None) -> Ending:
        """Sum up the search as it stands."""
        trials = self.trials
        return Ending(
            finding,
            cases=len(trials.ledger),
            tried=dict(+self._loop.tried),
            right=trials.ledger.count(State.PASSED),
            unchecked=trials.ledger.count(State.UNCHECKED),
            other_answers=trials.ledger.count(State.OTHER_ANSWER),
            skipped=self._scheduler.illegal_pinned,
            exhaustive=trials.streams.smallest.have_all_passed(trials.ledger),
            cut_short=trials.budget.cut_short,
            records=trials.records,
            flaky=self._investigator.confirmer.flaky,
            sanitized=None if finding else self._sanitized,
            answers=trials.streams.answers,
            reach=self._reach,
            coverage=self._scheduler.coverages.get(self.program),
            hack=self._hack,
        )

    def take(self, suspect: Trial) -> bool:
        """Investigate a failed run, and return whether that ends the search."""
        finding = self._investigate(suspect)
        if finding and self._may_find_surer(finding):
            self._doubtful = self._doubtful or finding
            self._investigated.add(hash(suspect.case.text))
        else:
            self._finding = finding
        return self._finding is not None

    def _replay(self, case: Case) -> Finding | None:
        self._loop.tried["given"] += 1
        with self.trials.budget.paused():
            trial = self._executor.first_run(case, self.trials.time_limit)
        if _uses_chance(self.program):
            for _ in self.trials.budget.start("repeating").limit(range(_REPLAYS_IF_RANDOM)):
                if trial.failed:
                    break
                trial = self.trials.alone(case)
        if trial.failed and (finding := self._settled(self._investigator.confirm_only, trial)):
            return finding
        self._sanitize([case], shrinks=False)
        return None

    def _search(self) -> Finding | None:
        if self._loop.run(self._turns()):
            return self._finding
        self.trials.streams.stop_forks()
        if self._plan.share.number == 0 and not self._doubtful:
            self._sanitize(self._for_sanitizers(), shrinks=True)
        self._listen(Began("endless" if self._plan.endless else "finishing"))
        if self._plan.endless:
            self._loop.run(self._endless_turns())
        return self._finding or self._doubtful

    def _turns(self) -> Iterator[Turn]:
        trials, room = self.trials, dict(_SANITIZER_CANDIDATES) if self.trials.can_sanitize else {}
        for turn in self._scheduler.turns():
            self._is_past_samples |= turn.stage == "tiny"
            yield turn._replace(cases=self._noting_large(turn.cases, room.pop(turn.stage, 0)))
        # Only a fresh process shows true time and memory.
        if heaviest := trials.records.heaviest(self.program.limits.memory_mb):
            for case in heaviest:
                trials.ledger[case.text] = State.UNKNOWN
            deadline = trials.budget.start("heaviest")
            yield Turn("heaviest", heaviest, deadline, fresh=True, may_be_slow=True)

    def _endless_turns(self) -> Iterator[Turn]:
        """Go on until the search is told to stop, or finds no new input."""
        trials = self.trials
        for number in count(1):
            before = len(trials.ledger)
            if trials.all_passed() or trials.budget.stop_search():
                return
            yield Turn("targeted", targeted(trials, self._plan.share.owns_generated))
            yield from self._scheduler.further_turns(number)
            if len(trials.ledger) == before:
                return

    def _guides(self) -> list[Program]:
        solvers = self.problem.references.solvers
        references = [program for solver in solvers if (program := solver.program())]
        return [self.program, *references[:1]]

    def _add_cost(self, trial: Trial) -> None:
        if self.trials.cold or not (trial.fresh and trial.is_small):  # That would time the start.
            self._scheduler.costs.add(trial.case.input, trial.outcome.seconds)

    def _noting_large(self, cases: Iterable[Case | None], room: int) -> Cases:
        enough = len(self._large_cases) + room
        for case in cases:
            if case and len(self._large_cases) < enough:
                self._large_cases.append(case)
            yield case

    def _for_sanitizers(self) -> Cases:
        varied = self.trials.streams.varied(self._plan.seed)
        varied = islice(self.trials.budget.during("sanitizers", varied), _SANITIZED_SMALL)
        quickest = sorted(self._large_cases, key=self.trials.records.seconds_on)
        return chain(varied, self._plan.own, self._scheduler.pinned, quickest[:_SANITIZED_LARGE])

    def _hidden_by(self, failure: SolverFailure) -> Finding | None:
        """Return the solution's own crash or timeout, which a reference's must not hide."""
        best, given = self.best_so_far, failure.crashed_on
        if best and best.confirmed.trial.verdict is not Verdict.WA:
            return best
        if not given:
            return None
        self.problem.trust.record_crash(given, failure.args[0])
        trial = self._executor.first_run(Case(given, None), self.trials.time_limit)
        return self._investigator.confirm_only(trial) if trial.failed else None

    def _may_find_surer(self, finding: Finding) -> bool:
        """Say whether the finding is in doubt, and further inputs could give one that is not."""
        causes = {doubt.cause for doubt in finding.confirmed.doubts}
        if causes == {Cause.ASSUMED_TIME_LIMIT} and not finding.confirmed.trial.is_small:
            return False  # Small inputs come first, and each large one would take as long.
        if Cause.UNREAD_RULE in causes:  # Only the inputs that come with a problem escape it.
            return bool(
                self.problem.inputs.generators or self._plan.own or not self._is_past_samples
            )
        return bool(causes)

    def _is_wanted(self, failure: Trial) -> bool:
        if hash(failure.case.text) in self._investigated:
            return False
        return not (self._doubtful and self._doubts.about(failure, failure.case.input))

    def _is_worth_a_run(self, case: Case) -> bool:
        """Once a doubtful failure is known, an input that could only show another is not run."""
        return not (self._doubtful and any(self._doubts.of_input(case.input)))

    def _investigate(self, suspect: Trial) -> Finding | None:
        judge = self.problem.judge
        if (
            judge.name
            and not judge.hacks
            and attack_behind(suspect.case.input.name, suspect.verdict)
        ):
            self._hack = self._hack or self._investigator.confirm_only(suspect)
            if self._hack:
                self.trials.ledger[suspect.case.text] = State.UNCHECKED
            return None
        if self._plan.analyses:
            return self._settled(self._investigator.investigate, suspect)
        return self._settled(self._investigator.confirm_only, suspect)

    def _settled(
        self, investigate: Callable[[Trial], Finding | None], suspect: Trial
    ) -> Finding | None:
        """Start again if the references show, on the way, that there are several right answers."""
        answers = self.problem.trust.answers
        finding = investigate(suspect)
        if self.problem.trust.answers is answers:
            return finding
        self.trials.forget(Verdict.WA)
        self._investigator.best_so_far = None
        again = self.trials.alone(suspect.case)
        return investigate(again) if again.failed else None

    def _sanitize(self, cases: Iterable[Case | None], shrinks: bool) -> None:
        if self.trials.can_sanitize and self._plan.analyses:
            self._listen(Began("sanitizers"))
            self._sanitized = sanitize_passed(self.trials, cases, shrinks)


def _uses_chance(program: Program) -> bool:
    return bool(program.source and any(map(_CHANCE.fullmatch, program.source.syntax.names)))
