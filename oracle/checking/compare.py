"""Find the smallest input on which several programs differ, when none is known to be right.

The programs together take the place of the problem's references, so they get the same streams of
inputs as a check, and the same timeouts. Their joint answer to an input is the output on which they
agree, or a mark that they differ. A marked input is run again in fresh processes, and then shrunk.

A crash differs from any output. A timeout differs from nothing, because one of the programs may
well be a brute force.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path
from time import monotonic

from oracle.build.source import Source
from oracle.checking import store
from oracle.checking.catalogue import open_problem
from oracle.checking.given import own_inputs
from oracle.checking.request import Request
from oracle.checking.rivals import DIFFERENT, Rivals
from oracle.errors import Illegal, OracleError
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
from oracle.search.budget import Activity, Budget, Clock
from oracle.search.events import Began, Listener, Tried, ignore
from oracle.search.smallest import TINY_CASES
from oracle.search.stages import DEFAULT_CASES
from oracle.search.streams import Streams
from oracle.verdicts import Note

#: A stream yields None for work that gave no input. This many steps for each input are plenty.
_STEPS_PER_CASE = 20


def compare(
    paths: Sequence[Path], request: Request, listen: Listener = ignore, clock: Clock = monotonic
) -> CompareReport:
    """Compare the programs on the request's problem. Raises OracleError if that cannot be done."""
    began = monotonic()
    with ExitStack() as stack:
        listen(Began("building"))
        problem = stack.enter_context(closing(open_problem(request.problem, request)))
        rivals = _build(paths, problem, request, stack)
        problem = replace(
            problem,
            references=References(problem.format, problem.trust, [rivals]),
            # A built-in problem's cache holds its answers too, so it must not be shared.
            fingerprint=None if problem.is_built_in else problem.fingerprint,
        )
        search = _Search(problem, rivals, request, listen, clock)
        difference = search.run()
        unread = (note for note in problem.warnings if note.id == "constraints-unread")
        report = CompareReport(
            programs=tuple(map(str, paths)),
            problem=problem.name,
            seed=request.seed,
            seconds=round(monotonic() - began, 2),
            tried=dict(search.tried),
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


class _Search:
    def __init__(
        self, problem: Problem, rivals: Rivals, request: Request, listen: Listener, clock: Clock
    ) -> None:
        self._problem = problem
        self._rivals = rivals
        self._request = request
        self._listen = listen
        self._budget = Budget(thorough=request.thorough, clock=clock)
        self._streams = Streams(problem, self._budget, request.jobs)
        self._seen: set[int] = set()
        self._unanswered = 0
        #: How many inputs of each stage were compared, and how many values the largest had.
        self.tried: Counter[str] = Counter()
        self.largest = 0

    def run(self) -> Difference | None:
        with closing(self._streams):
            for stage, cases in self._stages():
                self._listen(Began(stage))
                for given in self._marked(stage, cases):
                    if difference := self._rivals.confirm(given):
                        return self._shrunk(given) or difference
        if hang := self._rivals.first_hang():
            return hang
        if not self._rivals.have_printed:
            fault = "on no input did two of the programs finish and print something to compare"
            raise OracleError(say(fault))
        return None

    def left_out(self) -> Iterator[Note]:
        yield from self._rivals.notes()
        if self._unanswered:
            note = "nothing was compared on {inputs}, since fewer than two programs finished"
            yield Note("unchecked", say(note, inputs=counted(self._unanswered, "input")))
        if self._budget.cut_short:
            yield Note("out-of-time", say("there was no time for some inputs: --thorough runs all"))

    def _stages(self) -> Iterator[tuple[str, Iterable[Case | None]]]:
        request, streams = self._request, self._streams
        own = own_inputs(self._problem, request)
        yield "of yours", self._problem.solved(own, Timeout.LONG)
        if request.input:
            return
        yield "pinned", self._limited("pinned", self._problem.solved(self._fixed(), Timeout.LONG))
        yield "tiny", self._limited("tiny", streams.tiny(TINY_CASES))
        yield "generated", self._generated()
        yield "large", self._limited("large", streams.large(request.seed))
        yield "extreme", self._limited("extreme", streams.extremes())

    def _limited(self, activity: Activity, cases: Iterable[Case | None]) -> Iterator[Case | None]:
        return self._budget.start(activity).limit(cases)

    def _fixed(self) -> Iterator[Input]:
        for one in self._problem.inputs.fixed():
            with suppress(Illegal):
                yield self._problem.format.parse(one.text)

    def _generated(self) -> Iterator[Case | None]:
        request = self._request
        most = DEFAULT_CASES if request.cases is None else request.cases
        cases = self._streams.generated(request.seed, most)
        if request.time:
            with self._budget.paused():
                yield from self._budget.deadline_in(request.time).limit(cases)
            return
        for case in self._limited("generated", islice(cases, _STEPS_PER_CASE * most)):
            yield case
            if self.tried["generated"] >= most:
                return

    def _marked(self, stage: str, cases: Iterable[Case | None]) -> Iterator[Input]:
        """Count the new cases, and yield the inputs on which the programs seem to differ."""
        for case in takewhile(lambda _: self._rivals.can_go_on, cases):
            if not case or hash(case.text) in self._seen:
                continue
            self._seen.add(hash(case.text))
            answer = self._problem.to_judge_by(case, 0, self._budget.time_left).expected
            if answer is None:
                self._unanswered += 1
                continue
            self.tried[stage] += 1
            self.largest = max(self.largest, case.value_count)
            self._listen(Tried(self.tried.total()))
            if answer == DIFFERENT:
                yield case.input

    def _shrunk(self, given: Input) -> Difference | None:
        """Return the difference on a smaller input, unless fresh processes fail to repeat it."""
        if self._request.input or not self._problem.format.shrinks:
            return None
        self._listen(Began("shrinking"))
        tiny = self._streams.tiny(TINY_CASES, below=given.measure.size)
        start = self._first_different(self._limited("earlier failure", tiny)) or given
        deadline = self._budget.start("shrinking")

        def first_failing(candidates: Iterator[Input]) -> Input | None:
            return self._first_different(deadline.limit(self._problem.solved(candidates)))

        *_, smallest = start, *shrink(self._problem.format, start, first_failing, deadline.expired)
        return self._rivals.confirm(smallest)

    def _first_different(self, cases: Iterable[Case | None]) -> Input | None:
        for case in filter(None, cases):
            if self._problem.to_judge_by(case, 0, self._budget.time_left).expected == DIFFERENT:
                return case.input
        return None
