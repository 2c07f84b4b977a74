"""The way of a check: cheap and small first, so that "too slow" hides no wrong answer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

from oracle.errors import OracleError
from oracle.problems.base import Case, Problem
from oracle.run.program import Program
from oracle.search.events import Began, Listener, ignore
from oracle.search.finding import Finding, Trial
from oracle.search.investigate import Investigator
from oracle.search.sanitize import Sanitized, sanitize
from oracle.search.trials import Trials, within

DEFAULT_CASES, DEFAULT_SECONDS = 2000, 10
_LEAST_GENERATED = 500
#: Fixed inputs above this size wait for the last stage.
_LARGE = 2500
_LARGE_SECONDS = 3
_SANITIZED_SMALL, _SANITIZED_LARGE = 60, 8
_PROBES = 8
_CANNOT_LAUNCH = (126, 127)


@dataclass(frozen=True)
class Plan:
    seed: int
    cases: int | None = None
    seconds: float | None = None
    cold: bool = False
    pinned: bool = True
    remembered: Sequence[Case] = ()
    #: The user's own tests.
    own: Sequence[Case] = ()


class Stage(NamedTuple):
    name: str
    cases: Iterable[Case]
    fresh: bool = False
    #: Its runs may take as long as the judge allows, as those in fresh processes always may.
    patient: bool = False


class Search:
    def __init__(
        self, problem: Problem, program: Program, plan: Plan, listen: Listener = ignore
    ) -> None:
        self.problem, self.program, self.plan, self._listen = problem, program, plan, listen
        self.trials = Trials(problem, program, listen, plan.cold)
        self.investigator = Investigator(self.trials, plan.seed, listen)
        #: New inputs run by each stage.
        self.tried: Counter[str] = Counter()
        #: Fixed inputs that the active domain does not allow.
        self.skipped = 0
        self._fixed: list[Case] = []

    def run(self) -> Finding | None:
        for stage in self.stages(self.plan.seed):
            if finding := self.hunt(stage):
                return finding
        return None

    def replay(self, case: Case) -> Finding | None:
        """One input alone."""
        self.tried["given"] += 1
        self._fixed.append(case)
        trial = self._first_run(case, self.trials.time_limit)
        return self.investigator.as_it_is(trial) if trial.failed else None

    def stages(self, large_seed: int) -> Iterator[Stage]:
        plan = self.plan
        pinned, self.skipped = self.problem.legal_pinned() if plan.pinned else ([], 0)
        self._fixed += pinned
        yield Stage("remembered", plan.remembered, fresh=True)
        small = [case for case in pinned if case.size <= _LARGE]
        yield Stage("sample", small[:1], fresh=True)
        yield Stage("pinned", small)
        yield Stage("of yours", [case for case in plan.own if case.size <= _LARGE])
        yield Stage("tiny", self.investigator.tiny())
        yield Stage("generated", self._generated())
        yield Stage("of yours", [case for case in plan.own if case.size > _LARGE], fresh=True)
        yield Stage("pinned", [case for case in pinned if case.size > _LARGE], fresh=True)
        large = within(_LARGE_SECONDS, self.problem.large(large_seed))
        yield Stage("large", self._kept(large, most=_SANITIZED_LARGE), patient=True)
        yield Stage("extreme", self._kept(self.problem.extremes()), fresh=True)
        if (longest := self.trials.longest) and not longest.fresh:  # It may have no extremes.
            self.trials.forget(longest.case)
            yield Stage("longest", [longest.case], fresh=True)

    def hunt(self, stage: Stage) -> Finding | None:
        self._listen(Began(stage.name))
        trials, cases = self.trials, iter(stage.cases)
        seconds = self.program.limits.seconds if stage.fresh or stage.patient else 0
        while True:
            before = trials.count
            suspect = None
            if not before and (first := next(cases, None)):
                trial = self._first_run(first, trials.patience, more_follow=True)
                suspect = trial if trial.failed else None
            suspect = suspect or trials.first_failure(cases, fresh=stage.fresh, seconds=seconds)
            self.tried[stage.name] += trials.count - before
            if suspect is None:
                return None
            cases = chain([suspect.case], trials.interrupted, cases)
            if finding := self.investigator.investigate(suspect):
                return finding

    def sanitize(self, time_up: Callable[[], bool] = lambda: False) -> Sanitized | None:
        """A second opinion on a program that has passed, if its language has one."""
        if time_up() or not (self.program.source and self.program.source.language.sanitizers):
            return None
        self._listen(Began("sanitizers"))
        alone = "given" in self.tried
        small = () if alone else islice(self.problem.varied(self.plan.seed), _SANITIZED_SMALL)
        cases = takewhile(
            lambda _: not time_up(), chain(within(1, small), self.plan.own, self._fixed)
        )
        return sanitize(self.problem, self.program, cases, passed=True, shrinks=not alone)

    def _first_run(self, case: Case, seconds: float, more_follow: bool = False) -> Trial:
        """In a fresh process, to learn how the program takes its input and how quick it is."""
        trials = self.trials
        probes = chain([case], islice(self.problem.varied(0), _PROBES))
        self.program.adapt(map(self.problem.probe, probes), trials.patience)
        if more_follow and not trials.cold:
            self.program.warm_up()
        trial = trials.alone(case, seconds=seconds)
        said = trial.outcome.stdout + trial.outcome.stderr
        if (self.program.source is None and trial.outcome.status in _CANNOT_LAUNCH) or (
            trial.failed and "Error occurred during initialization of VM" in said
        ):
            raise OracleError(f"cannot launch {self.program.label}: {said.strip():.300}")
        if not trial.strained:
            trials.be_patient(trial.outcome.seconds)
        return trial

    def _generated(self) -> Iterator[Case]:
        cases, seconds = self.plan.cases, self.plan.seconds
        if cases is None and seconds is None:
            cases = max(DEFAULT_CASES - self.trials.count, _LEAST_GENERATED)
            seconds = DEFAULT_SECONDS
        enough = float("inf") if cases is None else self.trials.count + cases
        for case in within(seconds, self.problem.generated(self.plan.seed)) if cases != 0 else ():
            yield case
            if self.trials.count >= enough:
                return

    def _kept(self, cases: Iterable[Case], most: float = float("inf")) -> Iterator[Case]:
        for number, case in enumerate(cases):
            self._fixed += [case] if number < most else []
            yield case
