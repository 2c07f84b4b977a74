"""A check that goes on from a failure to a patch."""

from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate, chain, islice
from pathlib import Path
from time import monotonic

from oracle.build.source import Source
from oracle.checking.check import Check
from oracle.checking.patch_check import (
    PatchChecker,
    Previews,
    RecordedCases,
    failure_of,
    is_slow,
    test_of,
)
from oracle.checking.request import Request
from oracle.errors import OracleError
from oracle.inputs.model.slots import clamp
from oracle.message import say
from oracle.problems.problem import Problem
from oracle.repair.dialects import can_edit
from oracle.repair.interface import Evidence, Obstacle
from oracle.repair.mutants.runner import Test
from oracle.repair.search import repair
from oracle.report.result import Fixing
from oracle.search.budget import Clock
from oracle.search.engine import Ending
from oracle.search.events import Began, Edited, Listener, ignore
from oracle.search.finding import Trial
from oracle.search.ledger import State
from oracle.search.plan import Plan
from oracle.text import read_bytes
from oracle.verdicts import Limits, Note

DEFAULT_SECONDS = 30
#: An edit that only half corrects a program fails on inputs close to the known failures, so this
#: many of those are added to the tests.
_NEIGHBOURS = 150
#: A check that failed at once has run only inputs with small values, so this many random inputs
#: are added to the tests too.
_UNRELATED = 60
#: Every candidate runs on the tests, so they are limited in number and in size.
_MOST_PASSING = 150
_LARGEST_TEST_BYTES = 4000
#: Those that took longer than this come last, the quickest first,
_QUICK_SECONDS = 0.02
#: and are left to the patch's check once they add up to this, so long as a few tests remain.
_PASSING_SECONDS = 1.5
_FEWEST_PASSING = 6
#: Each test on which the program hangs takes most of a second to set up.
_MOST_STOPPED = 2

_OBSTACLES = {
    Obstacle.CANNOT_BUILD: say("oracle could not build edited versions of this program"),
    Obstacle.CANNOT_REPEAT: say("the copy that oracle edits does not fail on this input"),
}


class Fix(Check):
    def __init__(
        self,
        solution: str,
        request: Request,
        listen: Listener = ignore,
        clock: Clock = monotonic,
        previews: Previews | None = None,
    ) -> None:
        super().__init__(solution, replace(request, time=None), listen, clock)
        self._seconds = request.time or DEFAULT_SECONDS
        self._previews = previews or Previews()
        self._recorded = RecordedCases()
        #: The file as it was when it was checked.
        self.original = b""

    def resolve(self, stack: ExitStack) -> tuple[Problem, Source | str, Limits]:
        self.original = read_bytes(Path(self.solution))
        problem, source, limits = super().resolve(stack)
        if isinstance(source, Source) and not can_edit(source):
            refusal = "fix reads Python, Java, C, C++ and JavaScript, not {language}: use check"
            raise OracleError(say(refusal, language=source.language.title))
        return problem, source, limits

    def _plan(self, problem: Problem) -> Plan:
        plan = super()._plan(problem)
        return replace(plan, observers=[*plan.observers, self._recorded.add])

    def keep(self, problem: Problem, ending: Ending) -> None:
        super().keep(problem, ending)
        if ending.finding and not ending.finding.confirmed.doubts:
            self._listen(Began("editing"))
            self._search_for_patches(ending.finding.confirmed.trial)

    def _search_for_patches(self, failure: Trial) -> None:
        began = self.budget.now()
        self.search.trials.budget = self.budget.renewed()
        evidence = self._evidence(failure)
        checker = PatchChecker(
            self, self.original, failure, self._recorded, self._listen, self._previews
        )
        result = repair(
            self.search.program,
            evidence,
            checker,
            self.budget.now,
            self._seconds - (self.budget.now() - began),
            lambda tried: self._listen(Edited(tried)),
        )
        patches = tuple(checker.patches[one.source.text] for one in result.patches)
        obstacle = _OBSTACLES[result.obstacle] if result.obstacle else ""
        seconds = self.budget.now() - began
        nearest = None
        if patches and not patches[0].is_verified:
            nearest, patches = patches[0], ()
        patches = tuple(patch for patch in patches if patch.is_verified or not patch.check)
        fixing = Fixing(
            patches,
            result.tried,
            seconds,
            result.exhausted,
            obstacle,
            unverified=nearest,
            suspect=None if patches or nearest else result.suspect,
        )
        flaws = [Note("patch-flawed", one.flaw, one.line) for one in patches[:1] if one.flaw]
        self._learn(_fixing=fixing, _fix_command=None, warnings=(*self.report.warnings, *flaws))

    def _evidence(self, failure: Trial) -> Evidence:
        """Turn the inputs that the check ran into tests, with some that it had not yet come to."""
        trials = self.search.trials
        if not failure.over_limit:  # Otherwise each input might take the whole time limit.
            streams, seed = trials.streams, self.request.seed
            pinned = (case for case in self.search.pinned if len(case.text) < _LARGEST_TEST_BYTES)
            neighbours = islice(streams.near([failure.case], seed), _NEIGHBOURS)
            further = chain(pinned, neighbours, islice(streams.varied(seed), _UNRELATED))
            trials.first_failure(further, lambda _: False, deadline=trials.budget.start("survey"))
        cases = self._recorded.cases
        small = [one for one in cases if len(one.text) < _LARGEST_TEST_BYTES and one.expected]
        results = [trials.ledger[case.text] for case in small if case.text != failure.case.text]
        failures = [one for one in results if isinstance(one, Trial)]
        # No small edit makes a slow program quick, so slowness must not hide a correction.
        stopped = [one for one in failures if one.over_limit and (one.is_small or is_slow(failure))]
        failing = [one.case for one in failures if not one.over_limit]
        failing += [one.case for one in stopped[:_MOST_STOPPED]]
        passing = [case for case in small if trials.ledger[case.text] is State.PASSED]
        # The samples are the earliest cases, and those near the failure are the latest.
        mixed = dict.fromkeys(chain.from_iterable(zip(passing, reversed(passing), strict=True)))
        return Evidence(
            failure_of(trials, failure, self.report.diagnosis),
            [test_of(trials, case) for case in failing],
            _affordable([test_of(trials, case) for case in mixed]),
            self._references(),
        )

    def _references(self) -> tuple[Source, ...]:
        """Return the first of the problem's references that is in the solution's language."""
        own = self.search.program.source
        assert own
        for solver in self.search.problem.references.solvers:
            source = solver.source()
            if source and source.language.grammar == own.language.grammar:
                return (source,)
        return ()


def _affordable(passing: list[Test]) -> list[Test]:
    """Choose the passing tests that every candidate is run on. Quick ones keep their order."""
    tests = sorted(passing, key=lambda test: max(test.seconds, _QUICK_SECONDS))
    totals = accumulate(test.seconds for test in tests)
    count = sum(total <= _PASSING_SECONDS for total in totals)
    return tests[: clamp(count, _FEWEST_PASSING, _MOST_PASSING)]
