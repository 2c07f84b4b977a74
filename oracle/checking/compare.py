"""Find the smallest input on which several programs differ, when none is known to be right.

The programs together take the place of the problem's references, so they get the same loop
as a check, and the same timeouts. Their joint answer to an input is the output on which they
agree, or a mark that they differ. A marked input is run again in fresh processes, and then shrunk.

A crash differs from any output. A timeout differs from nothing, because one of the programs may
well be a brute force.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from time import monotonic

from oracle.build.source import Source
from oracle.checking import store
from oracle.checking.catalogue import open_problem
from oracle.checking.given import own_inputs
from oracle.checking.request import Request
from oracle.checking.rivals import DIFFERENT, Rivals
from oracle.errors import OracleError
from oracle.inputs.model.input import Input
from oracle.inputs.shrink.shrinker import shrink
from oracle.message import counted, say
from oracle.problems.case import Case
from oracle.problems.functions import called
from oracle.problems.helper import Helper, build_ahead
from oracle.problems.problem import Problem
from oracle.problems.references import References
from oracle.problems.timeouts import Timeout
from oracle.report.differences import CompareReport, Difference
from oracle.search.budget import Budget, Clock
from oracle.search.events import Began, Listener, Tried, ignore
from oracle.search.ledger import Ledger, State
from oracle.search.loop import Loop, Turn
from oracle.search.plan import Plan
from oracle.search.scheduler import Scheduler
from oracle.search.smallest import TINY_CASES
from oracle.search.streams import Streams
from oracle.verdicts import Note


def compare(
    paths: Sequence[Path], request: Request, listen: Listener = ignore, clock: Clock = monotonic
) -> CompareReport:
    """Compare the programs on the request's problem. Raises OracleError if that cannot be done."""
    began = monotonic()
    with ExitStack() as stack:
        listen(Began("building"))
        problem = stack.enter_context(closing(open_problem(request.problem, request)))
        if problem.interactor:
            fault = "{problem} is interactive, so its judge tells who is right: use `oracle check`"
            raise OracleError(say(fault, problem=problem.name))
        rivals = _build(paths, problem, request, stack)
        unanswered = [one._replace(answer=None) for one in problem.inputs.fixed()]
        problem = replace(
            problem,
            references=References(problem.format, problem.trust, [rivals]),
            inputs=replace(problem.inputs, fixed=lambda: unanswered),
            # A built-in problem's cache holds its answers too, so it must not be shared.
            fingerprint=None if problem.is_built_in else problem.fingerprint,
        )
        search = _Comparison(problem, rivals, request, listen, clock)
        difference = search.search()
        unread = (note for note in problem.warnings if note.id == "constraints-unread")
        report = CompareReport(
            programs=tuple(map(str, paths)),
            problem=problem.name,
            seed=request.seed,
            seconds=round(monotonic() - began, 2),
            tried=dict(+search.loop.tried),
            largest=search.largest,
            difference=difference,
            not_compared=len(rivals.not_compared),
            warnings=(*unread, *rivals.hang_warnings()),
            left_out=(*problem.left_out, *(() if difference else search.left_out())),
        )
    return _saved(report, request.save)


def _build(paths: Sequence[Path], problem: Problem, request: Request, stack: ExitStack) -> Rivals:
    def source(path: Path) -> Source:
        found = replace(problem.programs.parts, judge=problem.judge).source(path)
        return called(found, problem.function, problem.format) if problem.function else found

    files = problem.programs.parts.stream_files
    helpers = [
        Helper(str(path), path, source, request.jobs, optimised=True, stream_files=files)
        for path in paths
    ]
    for helper in helpers:
        stack.callback(helper.close)
    build_ahead(helpers, request.jobs, stack)
    for helper in helpers:
        if fault := helper.build_fault():
            raise OracleError(fault)
    problem.programs.build_checker()
    return Rivals(helpers, problem)


def _saved(report: CompareReport, folder: Path | None) -> CompareReport:
    if not report.difference:
        return report
    try:
        path = store.save(folder, report.problem, report.difference.input, {})
    except OSError as error:
        return replace(report, warnings=(*report.warnings, store.not_saved(error)))
    return replace(report, difference=replace(report.difference, path=str(path)))


class _Comparison:
    """The executor and the objective. The programs have run by the time that a case is answered."""

    def __init__(
        self, problem: Problem, rivals: Rivals, request: Request, listen: Listener, clock: Clock
    ) -> None:
        self._problem = problem
        self._rivals = rivals
        self._request = request
        self._listen = listen
        self._budget = Budget(thorough=request.thorough, clock=clock)
        self._streams = Streams(problem, self._budget, request.jobs)
        self.ledger = Ledger()
        self.loop = Loop(self, self, listen)
        self._difference: Difference | None = None
        self._unanswered: set[int] = set()
        #: How many values the largest compared input had.
        self.largest = 0

    def search(self) -> Difference | None:
        request = self._request
        own = list(
            filter(None, self._problem.solved(own_inputs(self._problem, request), Timeout.LONG))
        )
        plan = Plan(request.seed, request.cases, request.time, own=own)
        scheduler = Scheduler(self._streams, plan, self.ledger, self._rivals.programs)
        with closing(self._streams), closing(scheduler):
            turns = [Turn("of yours", own)] if request.input else scheduler.turns()
            self.loop.run(takewhile(lambda _: self._rivals.can_go_on, turns))
        if difference := self._difference or self._rivals.first_hang():
            return difference
        if not self._rivals.have_printed:
            fault = "on no input did two of the programs finish and print something to compare"
            raise OracleError(say(fault))
        return None

    def run(self, turn: Turn) -> Iterator[Input]:
        """Yield the inputs on which the programs seem to differ."""
        cases = turn.deadline.limit(turn.cases) if turn.deadline else turn.cases
        with self._budget.paused() if turn.is_extra else nullcontext():
            for case in takewhile(lambda _: self._rivals.can_go_on, cases):
                if case and self.ledger[case.text] is State.UNKNOWN and self._differ_on(case):
                    yield case.input

    def take(self, given: Input) -> bool:
        if difference := self._rivals.confirm(given):
            self._difference = self._shrunk(given) or difference
        return difference is not None

    def left_out(self) -> Iterator[Note]:
        yield from self._rivals.notes()
        if self._unanswered:
            note = "nothing was compared on {inputs}, since fewer than two programs finished"
            yield Note("unchecked", say(note, inputs=counted(len(self._unanswered), "input")))
        if self._budget.cut_short:
            yield Note("out-of-time", say("there was no time for some inputs: --thorough runs all"))

    def _differ_on(self, case: Case) -> bool:
        answer = self._problem.to_judge_by(case, 0, self._budget.time_left).expected
        if answer is None:
            self._unanswered.add(hash(case.text))
            return False
        self.ledger[case.text] = State.PASSED
        self.largest = max(self.largest, case.value_count)
        self._listen(Tried(len(self.ledger)))
        return answer == DIFFERENT

    def _shrunk(self, given: Input) -> Difference | None:
        """Return the difference on a smaller input, unless fresh processes fail to repeat it."""
        if self._request.input or not self._problem.format.shrinks:
            return None
        self._listen(Began("shrinking"))
        tiny = self._streams.tiny(TINY_CASES, below=given.measure.size)
        start = self._first_different(self._budget.start("earlier failure").limit(tiny)) or given
        deadline = self._budget.start("shrinking")

        def first_failing(candidates: Iterator[Input]) -> Input | None:
            return self._first_different(deadline.limit(self._problem.solved(candidates)))

        *_, smallest = start, *shrink(self._problem.format, start, first_failing, deadline.expired)
        return self._rivals.confirm(smallest)

    def _first_different(self, cases: Iterable[Case | None]) -> Input | None:
        return next((case.input for case in cases if case and self._differ_on(case)), None)
