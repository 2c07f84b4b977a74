"""What the steps of one audit share, and the one way in which they judge a run."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from oracle.audit.findings import Finding, Gap
from oracle.audit.solutions import Cell, Solution
from oracle.audit.tests import Test
from oracle.checking.check import limits_for
from oracle.checking.request import Request
from oracle.message import say
from oracle.problems.case import Case
from oracle.problems.checker import CheckerFailure, CheckerProgram
from oracle.problems.comparison import Comparison, Match
from oracle.problems.package import Group, Package
from oracle.problems.package_comparison import package_comparison
from oracle.problems.problem import Problem
from oracle.run.outcome import Job, Outcome
from oracle.run.program import Batch, Program
from oracle.search.budget import Clock, Deadline
from oracle.search.events import Listener
from oracle.search.trials import TLE_FACTOR
from oracle.verdicts import Note, Verdict

_VERDICTS = {Match.RIGHT: Verdict.AC, Match.WRONG: Verdict.WA}


@dataclass
class Audit:
    problem: Problem
    request: Request
    #: The files and folders of `--solutions`.
    solution_paths: Sequence[Path]
    listen: Listener
    #: It closes the programs that the steps build.
    resources: ExitStack
    clock: Clock
    tests: list[Test] = field(default_factory=list)
    solutions: list[Solution] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    #: How far each step got, and what was left out.
    tried: list[Note] = field(default_factory=list)
    left_out: list[Note] = field(default_factory=list)
    #: The solution that answers the inputs which we make, if the problem's references are programs.
    reference: Solution | None = None
    #: False if some test could not be read. Nothing can then be said to pass every test.
    has_all_tests: bool = True
    #: False if a solution was not judged on every test, or a step met an error.
    is_complete: bool = True
    #: The first output on which the checker said neither yes nor no.
    checker_crash: Finding | None = None
    #: What the checker has said of outputs on the tests. Most solutions print the same.
    _rulings: dict[int, Match] = field(default_factory=dict)

    @property
    def package(self) -> Package | None:
        return self.problem.programs.parts.package

    @property
    def legal_tests(self) -> list[Test]:
        """The legal tests, less those that repeat an earlier one."""
        first: dict[object, Test] = {}
        for test in self.tests:
            if test.is_sound:
                first.setdefault(test.identity, test)
        return list(first.values())

    @property
    def has_test_set(self) -> bool:
        """Whether there are tests that are meant to stop wrong solutions. Samples are not."""
        return bool(self.package or self.request.tests) and self.has_all_tests

    @property
    def jury(self) -> list[Solution]:
        """The solutions that are marked right, and that nothing has shown to be wrong."""
        return [one for one in self.solutions if one.gives_right_answers and not one.is_broken]

    @property
    def checker(self) -> CheckerProgram | None:
        checker = self.problem.comparison.checker
        return checker if isinstance(checker, CheckerProgram) else None

    def same_tests(self, test: Test) -> list[Test]:
        return [one for one in self.tests if one.is_sound and one.identity == test.identity]

    def leave_out(self, id: str, message: str) -> None:
        self.left_out.append(Note(id, message))

    def time_limit(self, program: Program) -> float:
        language = program.source.language if program.source else None
        return limits_for(self.problem, language, self.request).seconds

    def comparison(self, group: Group) -> Comparison:
        """A package's groups may differ in their checker's arguments."""
        is_its_own = not self.request.checker and self.request.tolerance is None
        if self.package and is_its_own and not self.problem.interactor:
            return package_comparison(self.checker, group.checker_arguments)
        return self.problem.comparison

    def verdict(self, case: Case, ran: Outcome, group: Group | None = None) -> Verdict:
        """Judge a run on a test of that `group`, or else on an input that we made."""
        if ran.fault:
            return ran.fault
        try:
            if group and self.package:
                match = self._match_on_test(case, ran.stdout, group)
            else:
                match = self.problem.match(case, ran.stdout)
        except CheckerFailure as failure:
            self.record_checker_crash(case, ran.stdout, failure)
            return Verdict.ERROR
        return _VERDICTS.get(match, Verdict.UNCHECKED)

    def record_checker_crash(self, case: Case, output: str, failure: CheckerFailure) -> None:
        assert self.checker
        message = say(
            "the checker fails on this output, where it should refuse it: {x}", x=failure.why
        )
        path = str(self.problem.programs.name(self.checker.helper.path))
        found = Finding("checker-crashes", message, path, case.text, case.expected, output)
        self.checker_crash = self.checker_crash or found

    def run_until(
        self,
        program: Program,
        cases: Iterable[Case],
        seconds: float,
        deadline: Deadline,
        until: Callable[[Case, Outcome], bool],
        *,
        fresh: bool = False,
    ) -> Case | None:
        """Run the cases in order, and return the first for which `until` is true.

        `until` must not run the same program, since a program has one batch at a time.
        """
        batch = Batch(program, cases, lambda case: Job(case.text), seconds, fresh, deadline.expired)
        try:
            return next((case for case, ran in deadline.limit(batch) if until(case, ran)), None)
        finally:
            batch.abandon()

    def judge_alone(
        self, program: Program, case: Case, group: Group | None = None
    ) -> tuple[Cell, Outcome]:
        """Judge one run as the judge would, in a fresh process. No failure counts until then."""
        limit = self.time_limit(program)
        ran = program.run(Job(case.text), TLE_FACTOR * limit)
        verdict = self.verdict(case, ran, group)
        if verdict is Verdict.TLE or (ran.seconds > limit and verdict is Verdict.AC):
            is_sure = verdict is Verdict.TLE and (self._is_timed_as_judged(program) or _hangs(case))
            return Cell(Verdict.TLE, ran.seconds, is_sure), ran
        is_assumed = verdict in self.problem.trust.assumed_limits
        return Cell(verdict, ran.seconds, not is_assumed), ran

    def set_time_limit(self, seconds: float) -> None:
        self.problem.limits = replace(self.problem.limits, seconds=seconds)
        for program in (solution.program for solution in self.solutions):
            program.limits = replace(program.limits, seconds=self.time_limit(program))

    def is_stopped_by_a_test_set_aside(self, program: Program) -> bool:
        """Such a test may need only a small correction, and would then stop the program."""
        tests = (test for test in self.tests if not test.is_sound and test.has_stored_answer)
        return any(self.judge_alone(program, test.case, test.group)[0].failed for test in tests)

    def is_answer_usable(self, case: Case) -> bool:
        """Say whether the checker accepts a reference's output, given that as the answer file.

        Some checkers want another kind of answer file, such as one with only the best value.
        """
        if not self.checker or case.expected is None:
            return True
        try:
            return self.checker.ruling(case, case.expected).accepted
        except CheckerFailure:
            return False

    def _match_on_test(self, case: Case, output: str, group: Group) -> Match:
        """An answer file need not be a right output, so the checker is asked even about that."""
        comparison = self.comparison(group)
        if not (self.checker and comparison.checker) or case.expected is None:
            return comparison.match(case, output)
        key = hash((case.text, case.expected, output, group.checker_arguments))
        if key not in self._rulings:
            self._rulings[key] = comparison.checker(case, output).match
        return self._rulings[key]

    def _is_timed_as_judged(self, program: Program) -> bool:
        """A package's Python is meant for PyPy, which is many times as quick."""
        is_cpython = program.source and program.source.language.name == "python"
        is_assumed = Verdict.TLE in self.problem.trust.assumed_limits
        return not (is_assumed or (self.package and is_cpython))


def _hangs(case: Case) -> bool:
    """Say whether a timeout on the case is an endless loop, whatever the limit and the machine."""
    return bool(case.input.calls) and case.input.is_small
