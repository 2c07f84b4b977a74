"""Check one solution, and return a Report whatever goes wrong.

1. `resolve` reads the solution and opens its problem.
2. `build` compiles it, while the problem's own programs build in the background.
3. `judge` searches for a failure, and explains any that it finds.
4. `keep` saves the counterexample.

`oracle fix` and the check of a Python callable are subclasses that change one of these steps.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from time import monotonic

from oracle.build.builder import CompileError, load_compiler, prebuild_sanitized
from oracle.build.languages import Language, language_in, language_named, language_of
from oracle.build.quirks import make_source
from oracle.build.source import Source
from oracle.checking import store
from oracle.checking.catalogue import UnknownProblem, open_problem
from oracle.checking.given import given_input, own_tests
from oracle.checking.identify import OtherJudge, Undetected, identify
from oracle.checking.next_step import next_step, request_command
from oracle.checking.request import Request
from oracle.checking.saving import command, our_bug, saved
from oracle.checking.wrong_answers import checker_notes, refuse_silent_reference
from oracle.errors import Disagreement, NoDraft, OracleError, describe_error
from oracle.explain.causes import diagnose, observe
from oracle.explain.faster import faster
from oracle.explain.judges import zeroed_locals
from oracle.message import say
from oracle.problems.case import Case
from oracle.problems.functions import called
from oracle.problems.problem import Problem
from oracle.problems.trust import Answers
from oracle.repair.dialects import can_edit
from oracle.report.result import Report
from oracle.report.summary import attack_note, summarize
from oracle.run.program import Program
from oracle.run.shared_state import state_between_calls
from oracle.search.budget import Budget, Clock
from oracle.search.engine import Ending, Search
from oracle.search.events import Began, Listener, NotComparing, ignore
from oracle.search.executor import CannotLaunch
from oracle.search.finding import Finding
from oracle.search.plan import Exchange, Plan, Share
from oracle.search.streams import Streams
from oracle.text import read_text
from oracle.verdicts import Limits, Note, Verdict

#: A function's declared types are tried against this many inputs and answers.
_EXAMPLES = 8
#: A problem file's `read` takes a Reader. A solution's function of that name seldom takes anything.
_DEFINES_READ = re.compile(r"^def read\(\w", re.MULTILINE)
#: How many small inputs a function is called on in one process, to find state that it keeps.
_CALLS_IN_ONE_PROCESS = 40
_DOUBTS_OF_THE_ANSWER = "reference-suspect", "several-answers"


class Check:
    """`report` always holds what is known so far, so an error can be reported at any step."""

    search: Search

    def __init__(
        self, solution: str, request: Request, listen: Listener = ignore, clock: Clock = monotonic
    ) -> None:
        self.solution = solution
        self.request = request
        self._listen = listen
        self.budget = Budget(thorough=request.thorough, clock=clock)
        self.report = Report(solution, domain=request.domain, seed=request.seed)
        self.disagreement: Disagreement | None = None
        #: The user's own tests.
        self.own: list[Case] = []

    def run(self) -> Report:
        began = self.budget.now()
        with self.reporting_errors(), ExitStack() as stack:
            with self.budget.paused():
                problem, program = self.build(stack)
                plan = self._plan(problem)
            try:
                ending = self.judge(problem, program, plan)
            except KeyboardInterrupt:
                self._keep_best_so_far(problem)
                self._learn(seconds=round(self.budget.now() - began, 2))
                raise
            self.keep(problem, ending)
        if self.disagreement:
            self.report = our_bug(self.report, self.disagreement, self.request.save)
        return replace(self.report, seconds=round(self.budget.now() - began, 2))

    def report_so_far(self) -> Report | None:
        """Return a report of the smallest failure that has been confirmed, if there is one yet."""
        search = getattr(self, "search", None)
        if not (search and search.best_so_far):
            return None
        ending = search.ending(search.best_so_far)
        return summarize(self.report, search.problem, search.program, ending)

    def _keep_best_so_far(self, problem: Problem) -> None:
        """After Ctrl-C, leave the failure in `report`. Nothing more is run, not even a fix."""
        if report := self.report_so_far():
            self.report = report
            Check.keep(self, problem, self.search.ending(self.search.best_so_far))

    def run_share(
        self, share: Share, exchange: Exchange, time_up: Callable[[], bool]
    ) -> Ending | None:
        """Run one worker's part of `oracle fuzz`, until its time is up. Nothing is saved."""
        self.budget = Budget(thorough=True, clock=self.budget.now, stop_search=time_up)
        with self.reporting_errors(), ExitStack() as stack:
            plan = Plan(
                self.request.seed,
                cold=self.request.cold,
                share=share,
                exchange=exchange,
                endless=True,
            )
            return self.judge(*self.build(stack), plan)
        return None

    def resolve(self, stack: ExitStack) -> tuple[Problem, Source | str, Limits]:
        """Return the problem, which `stack` will close, the source or command, and its limits."""
        request = self.request
        self._listen(Began("building"))
        language = language_named(request.lang) if request.lang else None
        source = None
        if not request.cmd:
            source = make_source(self.solution, read_text(Path(self.solution)), language)
            load_compiler(source)
        language = source.language if source else language or language_in(self.solution)
        self._learn(language=language and language.name)
        problem = stack.enter_context(closing(self._open_problem(source)))
        self._learn(problem=problem.name, title=problem.title)
        if source:
            _refuse_own_reference(Path(self.solution), problem)
            source = self._source_for(problem)
            language = source.language
        elif language:
            language = language_named(language.name, problem.judge)
        if problem.function:
            source = _as_function(source, problem)
        if source:
            source = replace(source, interactor=problem.interactor)
        return problem, source or self.solution, limits_for(problem, language, request)

    def _open_problem(self, source: Source | None) -> Problem:
        """Open the problem that the options name, or else the one that the solution solves."""
        request = self.request
        if request.problem or request.has_own_judge:
            self._learn(problem=request.problem, problem_chosen_by="option")
            try:
                return open_problem(request.problem, request)
            except OracleError as error:
                if source and _DEFINES_READ.search(source.text):
                    fault = "{error}. {solution} looks like a problem file: are the two swapped?"
                    error.args = (say(fault, error=error.args[0], solution=self.solution),)
                raise
        try:
            if source:
                name, chosen_by = identify(source)
                self._learn(problem=name, problem_chosen_by=chosen_by)
                return open_problem(name, request)
        except (UnknownProblem, Undetected):
            if request.several or not request.has_own_inputs:
                raise
        self._learn(problem_chosen_by=None)
        return open_problem(None, request)

    def _source_for(self, problem: Problem) -> Source:
        """Read the solution by the rules of the problem's judge."""
        path, parts = Path(self.solution), problem.programs.parts
        if self.request.lang:
            language: Language | None = language_named(self.request.lang, problem.judge)
        else:
            language = parts.solution_language(path) or language_of(path, problem.judge)
        source = make_source(self.solution, read_text(path), language)
        if parts.package and parts.owns(path):  # It may include a header that the format supplies.
            return replace(source, headers={**source.headers, **parts.source(path).headers})
        return source

    def build(self, stack: ExitStack) -> tuple[Problem, Program]:
        problem, solution, limits = self.resolve(stack)
        problem.prepare()
        program = Program(solution, limits, self.request.jobs, interactor=problem.interactor)
        stack.enter_context(program)
        if program.source:  # Not sooner, so that a compile error costs only one compilation.
            stack.enter_context(prebuild_sanitized(program.source))
        return problem, program

    def judge(self, problem: Problem, program: Program, plan: Plan) -> Ending:
        """Search for a failure, and put the result into the report."""
        has_several = problem.trust.answers is Answers.SEVERAL
        if has_several or not problem.compares_answers:
            self._listen(NotComparing(has_several and problem.compares_answers))
        self.search = Search(problem, program, plan, self._listen, self.budget)
        try:
            ending = self.search.run()
        except CannotLaunch as said:
            fault = say("cannot launch {program}: {said}", program=program.label, said=str(said))
            raise OracleError(fault) from None
        if not ending.cases and (plan.share.of > 1 or self.budget.stop_search()):
            self._learn(verdict=Verdict.AC)  # A worker had no input or no time. Others may have.
            return ending
        _require_a_verdict(problem, plan, ending)
        self.report = summarize(self.report, problem, program, ending)
        too_slow = ending.records.slowest
        if ending.finding:
            self._explain(problem, ending.finding)
            failure = ending.finding.confirmed.trial
            too_slow = failure if failure.verdict is Verdict.TLE and not failure.is_small else None
        elif problem.judge.calls_share_process and not (plan.given or plan.share.number):
            self._look_for_shared_state(problem, program, plan.seed)
        if ending.right and not (ending.finding or plan.given or plan.share.number):
            cases = self.budget.during("explaining", self.search.trials.streams.varied(plan.seed))
            self._warn(*zeroed_locals(self.search.trials, cases))
        if too_slow and ending.right:
            self._warn(*faster(self.search.trials, too_slow.case))
        return ending

    def _explain(self, problem: Problem, finding: Finding) -> None:
        if any(note.id in _DOUBTS_OF_THE_ANSWER for note in self.report.doubts):
            return  # A cause would be sought in a difference that may be no fault.
        self._listen(Began("explaining"))
        causes = diagnose(self.search.trials, finding)
        if attack := attack_note(finding):
            causes = (attack, *causes)
        refusals = checker_notes(problem, finding.confirmed.trial)
        self._learn(diagnosis=(*causes, *refusals), observations=observe(problem, finding))

    def _look_for_shared_state(self, problem: Problem, program: Program, seed: int) -> None:
        """Call the function many times in one process, as its judge will."""
        trials = self.search.trials
        cases = filter(None, islice(trials.streams.varied(seed), _CALLS_IN_ONE_PROCESS))
        tests = [(case.text, partial(problem.accepts, case)) for case in cases]
        if note := state_between_calls(program, tests, self.budget.timeout(trials.time_limit)):
            self._warn(note)

    def keep(self, problem: Problem, ending: Ending) -> None:
        """Save the inputs that the report mentions, and add the commands that use them."""
        request = self.request
        detected = problem.name if self.report.problem_chosen_by else None
        words = request.replay(self.solution, detected)
        if ending.sanitized and (complaint := ending.sanitized.complaint):
            self.report = saved(self.report, complaint.case, None, request.save, words)
        if ending.finding:
            case = ending.finding.confirmed.trial.case
            if not self.report.doubts:  # The next check may not find the same reason to doubt it.
                store.remember(self.solution, problem, case)
            unshrunk = None if problem.trust.has_read else ending.finding.original
            self.report = saved(self.report, case, unshrunk, request.save, words)
            source = self.search.program.source
            if source and can_edit(source) and not self.report.doubts:
                self._learn(_fix_command=command(request.fix(self.solution)))
        self._learn(next_step=next_step(self.report, problem, request))

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn an expected error into the report's verdict and message."""
        try:
            yield
        except CompileError as error:
            message = say("does not compile\n{error}", error=str(error))
            self._learn(verdict=Verdict.CE, message=message)
        except Disagreement as error:
            self.disagreement = error
        except OtherJudge as error:
            self._learn(verdict=Verdict.SKIPPED, message=error.args[0], next_step=request_command())
        except NoDraft as error:
            self._learn(message=error.args[0], next_step=request_command(error.source))
        except UnknownProblem as error:
            if (self.report.problem or "").isdigit():  # Any other name may only be misspelt.
                self._learn(next_step=request_command())
            clue = self.report.problem_chosen_by
            if clue == "option":
                self._learn(message=error.args[0])
            else:
                how = "{error}; if its {clue} misleads, give -p"
                message = say(how, error=error.args[0], clue=say(clue or ""))
                self._learn(verdict=Verdict.SKIPPED, message=message)
        except OracleError as error:
            self._learn(verdict=Verdict.ERROR, message=error.args[0])
        except OSError as error:
            self._learn(verdict=Verdict.ERROR, message=describe_error(error))

    def _plan(self, problem: Problem) -> Plan:
        request = self.request
        plan = Plan(request.seed, request.cases, request.time, request.cold, request.pinned)
        if request.input:
            return replace(plan, given=given_input(problem, request.input))
        self.own, skipped = own_tests(problem, *request.test_folders)
        # An input that was remembered from other tests may be of another problem.
        is_known = self.report.problem_chosen_by is not None
        remembered, stale = store.recall(self.solution, problem) if is_known else ([], 0)
        self._learn(skipped_inputs=skipped + stale)
        return replace(plan, own=self.own, remembered=remembered)

    def _warn(self, *notes: Note) -> None:
        self._learn(warnings=(*self.report.warnings, *notes))

    def _learn(self, **facts: object) -> None:
        """Set fields of the report."""
        update: Callable[..., Report] = replace
        self.report = update(self.report, **facts)


def _require_a_verdict(problem: Problem, plan: Plan, ending: Ending) -> None:
    """Raise if the references gave so little that neither a pass nor a failure would mean much."""
    if ending.finding:
        if not plan.given:
            refuse_silent_reference(problem, ending.finding.confirmed.trial)
    elif plan.given and (fault := problem.trust.crash_on(plan.given.input)):
        raise OracleError(fault)
    elif ending.cases == ending.unchecked > 0 and problem.compares_answers and plan.share.of == 1:
        raise OracleError(say("no solver is quick enough for any input, so none was checked"))


def _refuse_own_reference(solution: Path, problem: Problem) -> None:
    references = problem.programs.parts.references
    is_own = [path.is_file() and path.samefile(solution) for path in references]
    if any(is_own) and sum(is_own) == problem.references.count:
        fault = "{solution} is its own reference, so it would always pass: give another program"
        raise OracleError(say(fault, solution=solution))


def _as_function(source: Source | None, problem: Problem) -> Source:
    if not source:
        fault = "{problem} calls a function, so give its file and not --cmd"
        raise OracleError(say(fault, problem=problem.name))
    examples = list(filter(None, islice(Streams(problem).varied(0), _EXAMPLES)))
    return called(source, problem.function, problem.format, examples)


def limits_for(problem: Problem, language: Language | None, request: Request) -> Limits:
    """Add the language's allowance to the problem's limits, unless an option sets them."""
    limits = language.allow(problem.limits) if language else problem.limits
    return replace(
        limits,
        seconds=request.time_limit or limits.seconds,
        memory_mb=request.memory_limit or limits.memory_mb,
    )
