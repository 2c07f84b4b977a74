"""One search for a failure.

1. Take each stage in turn (`stages.py`), and run the program on its cases (`trials.py`).
2. At a failed run, stop and investigate (`investigate.py`): confirm it, and shrink the input.
3. If fresh processes clear the program, carry on with the stage. If the failure is in doubt
   (`doubts.py`), keep it, and carry on in search of a sure one. Otherwise the search is over.
4. If every stage passes, run a few inputs again under the sanitizers (`sanitize.py`).
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from itertools import chain
from typing import NamedTuple

from oracle.inputs.generate.attacks import attack_behind
from oracle.problems.case import Case
from oracle.problems.problem import Problem
from oracle.problems.references import SolverFailure
from oracle.run.program import Program
from oracle.search.answers import Answers
from oracle.search.budget import Activity, Budget
from oracle.search.doubts import Doubts
from oracle.search.events import Began, Listener, ignore
from oracle.search.finding import Cause, Finding, Flaky, Trial
from oracle.search.guided.coverage import Coverage
from oracle.search.investigate import Investigator
from oracle.search.ledger import State
from oracle.search.plan import Plan
from oracle.search.reach import Reach
from oracle.search.records import Records
from oracle.search.sanitize import Sanitized, sanitize_passed
from oracle.search.stages import Stage, Stages
from oracle.search.trials import Trials
from oracle.verdicts import Verdict

#: A program that names a file may need it on only some inputs, so this many are tried.
_REDIRECTION_PROBES = 8
#: A shell exits with these if a command cannot be executed, or is not found.
_CANNOT_LAUNCH = (126, 127)
_JVM_CANNOT_START = "Error occurred during initialization of VM"
#: This many characters of a launcher's complaint are enough to name the cause.
_COMPLAINT_LENGTH = 300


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
    #: What the guided stage learned of the program's branches, if it could trace them.
    coverage: Coverage | None
    #: A failure that only an attack shows, on a judge where nobody can submit one.
    hack: Finding | None


class CannotLaunch(Exception):
    """The first run shows that the program never started. The argument is what was printed."""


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
        self.trials.observers += [self._reach.add, *plan.observers]
        self._stages = Stages(self.trials, plan)
        self._doubts = Doubts(self.trials)
        #: The first failure that was in doubt.
        self._doubtful: Finding | None = None
        self._investigator = Investigator(self.trials, self._doubts, plan.seed, listen)
        self._is_past_samples = False
        self._tried: Counter[str] = Counter()
        self._sanitized: Sanitized | None = None
        self._hack: Finding | None = None

    @property
    def best_so_far(self) -> Finding | None:
        """The smallest failure that has been confirmed, for a search that was interrupted."""
        return self._investigator.best_so_far or self._doubtful

    def run(self) -> Ending:
        with closing(self.trials.streams), closing(self._stages), closing(self._doubts):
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
            tried=dict(+self._tried),
            right=trials.ledger.count(State.PASSED),
            unchecked=trials.ledger.count(State.UNCHECKED),
            other_answers=trials.ledger.count(State.OTHER_ANSWER),
            skipped=self._stages.skipped,
            exhaustive=trials.has_passed_all_listed(),
            cut_short=trials.budget.cut_short,
            records=trials.records,
            flaky=self._investigator.confirmer.flaky,
            sanitized=None if finding else self._sanitized,
            answers=trials.streams.answers,
            reach=self._reach,
            coverage=self._stages.guide.coverage if self._stages.guide else None,
            hack=self._hack,
        )

    def _replay(self, case: Case) -> Finding | None:
        self._tried["given"] += 1
        with self.trials.budget.paused():
            trial = self._first_run(case, self.trials.time_limit)
        if trial.failed and (finding := self._settled(self._investigator.confirm_only, trial)):
            return finding
        self._sanitize([case], shrinks=False)
        return None

    def _search(self) -> Finding | None:
        if finding := self._run_stages(iter(self._stages)):
            return finding
        self.trials.streams.stop_forks()
        if self._plan.share.number == 0 and not self._doubtful:
            self._sanitize(self._stages.for_sanitizers(), shrinks=True)
        if not self._plan.endless:
            self._listen(Began("finishing"))
            return self._doubtful
        self._listen(Began("endless"))
        return self._run_stages(self._stages.endless()) or self._doubtful

    def _hidden_by(self, failure: SolverFailure) -> Finding | None:
        """Return the solution's own crash or timeout, which a reference's must not hide."""
        best, given = self.best_so_far, failure.crashed_on
        if best and best.confirmed.trial.verdict is not Verdict.WA:
            return best
        if not given:
            return None
        self.problem.trust.record_crash(given, failure.args[0])
        trial = self._first_run(Case(given, None), self.trials.time_limit)
        return self._investigator.confirm_only(trial) if trial.failed else None

    def _run_stages(self, stages: Iterator[Stage]) -> Finding | None:
        for stage in stages:
            self._listen(Began(stage.name))
            self._is_past_samples |= stage.name == "tiny"
            cases = iter(stage.cases)
            while suspect := self._next_suspect(stage, cases):
                cases = chain(self.trials.interrupted, cases)
                finding = self._investigate(suspect)
                if finding and not self._may_find_surer(finding):
                    return finding
                self._doubtful = self._doubtful or finding
                # The investigation may have been of another input, so this one is looked at again.
                if not finding and self.trials.ledger[suspect.case.text] is not State.UNCHECKED:
                    cases = chain([suspect.case], cases)
        return None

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
        return not (self._doubtful and self._doubts.about(failure, failure.case.input))

    def _unless_in_doubt(self, case: Case | None) -> Case | None:
        """Once a doubtful failure is known, an input that could only show another is not run."""
        return None if case and self._doubtful and any(self._doubts.of_input(case.input)) else case

    def _next_suspect(self, stage: Stage, cases: Iterator[Case | None]) -> Trial | None:
        trials = self.trials
        before = len(trials.ledger)
        with trials.budget.paused() if stage.is_extra else nullcontext():
            suspect = None if before else self._start(stage, cases)
            suspect = suspect or trials.first_failure(
                map(self._unless_in_doubt, cases),
                self._is_wanted,
                deadline=stage.deadline,
                fresh=stage.fresh,
                seconds=self.program.limits.seconds if stage.may_be_slow else 0,
                let_finish=stage.may_be_slow,
            )
        self._tried[stage.name] += len(trials.ledger) - before
        return suspect

    def _start(self, stage: Stage, cases: Iterator[Case | None]) -> Trial | None:
        """Run the very first case, if the stage has one. Return the trial if it failed."""
        first = next(filter(None, stage.deadline.limit(cases) if stage.deadline else cases), None)
        if first is None:
            return None
        began = self.trials.budget.elapsed()
        trial = self._first_run(first, self.trials.timeout / 2, more_follow=True)
        if stage.deadline:  # A slow start, as numba's, would otherwise use up the whole stage.
            stage.deadline.postpone(self.trials.budget.elapsed() - began)
        self.trials.interrupted = []
        return trial if trial.failed else None

    def _first_run(self, case: Case, seconds: float, more_follow: bool = False) -> Trial:
        """Run a case in a fresh process, to learn how the program reads and how quick it is."""
        trials = self.trials
        probes = trials.streams.probes(case, _REDIRECTION_PROBES)
        self.program.use_files(self.problem.programs.parts.stream_files)
        self.program.detect_redirection(probes, trials.timeout)
        if more_follow and not trials.cold:
            self.program.warm_up()
        trial = trials.alone(case, seconds=seconds)
        printed = trial.outcome.stdout + trial.outcome.stderr
        is_bad_command = self.program.source is None and trial.outcome.status in _CANNOT_LAUNCH
        if is_bad_command or (trial.failed and _JVM_CANNOT_START in printed):
            raise CannotLaunch(printed.strip()[:_COMPLAINT_LENGTH])
        if not trial.over_limit:
            trials.scale_timeout(trial.outcome.seconds)
        return trial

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
