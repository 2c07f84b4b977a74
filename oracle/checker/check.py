"""One solution in, one Report out, whatever goes wrong."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic

from oracle.checker.catalogue import UnknownProblem, open_problem
from oracle.checker.identify import identify
from oracle.checker.inputs import given_input, own_tests
from oracle.checker.request import Request
from oracle.errors import Disagreement, OracleError
from oracle.judge import Limits, Verdict
from oracle.problems.base import Problem
from oracle.run.build import CompileError
from oracle.run.languages import Language, language_in, language_named
from oracle.run.program import Program
from oracle.run.quirks import read_source
from oracle.run.source import Source
from oracle.search import store
from oracle.search.engine import Plan, Search
from oracle.search.events import Began, Listener, ignore
from oracle.search.result import Report
from oracle.search.summary import saved, summarize, with_sanitizers


class Check:
    """The steps of a check. `report` holds what is known so far, which is all an error leaves."""

    def __init__(self, solution: str, request: Request, listen: Listener = ignore) -> None:
        self.solution, self.request, self._listen = solution, request, listen
        self.report = Report(solution, domain=request.domain, seed=request.seed)

    def run(self) -> Report:
        began = monotonic()
        with self.reporting_errors(), ExitStack() as stack:
            self._search(*self.prepare(stack))
        return replace(self.report, seconds=round(monotonic() - began, 2))

    def prepare(self, stack: ExitStack) -> tuple[Problem, Program]:
        """Tell the problem and build the program. `stack` is to close both."""
        request = self.request
        self._listen(Began("building"))
        language = language_named(request.lang) if request.lang else None
        source = None if request.cmd else read_source(Path(self.solution), language)
        language = source.language if source else language or language_in(self.solution)
        self._learn(language=language and language.name)
        name, chosen_by = request.problem, "option"
        if source and not (request.problem or request.reference):
            name, chosen_by = identify(source)
        self._learn(problem=name, problem_chosen_by=chosen_by)
        problem = stack.enter_context(closing(open_problem(name, request)))
        self._learn(problem=problem.name)
        if source and not request.lang:
            source = _as_its_folder_builds_it(source, problem)
        limits = limits_for(problem, source.language if source else language, request)
        return problem, stack.enter_context(Program(source or self.solution, limits, request.jobs))

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except CompileError as error:
            self._learn(verdict=Verdict.CE, message=f"does not compile\n{error}")
        except Disagreement as error:
            self._learn(message=disagreement(error, self.request.save), _our_bug=True)
        except UnknownProblem as error:
            if self.report.problem_chosen_by == "option":
                self._learn(message=str(error))
            else:
                how = f"if its {self.report.problem_chosen_by} misleads, give -p"
                self._learn(verdict=Verdict.SKIPPED, message=f"{error}; {how}")
        except (OracleError, OSError) as error:
            self._learn(verdict=Verdict.ERROR, message=str(error))

    def _search(self, problem: Problem, program: Program) -> None:
        request, shrunk_from = self.request, None
        plan = Plan(request.seed, request.cases, request.time, request.cold, request.pinned)
        if request.input:
            search = Search(problem, program, plan, self._listen)
            finding = search.replay(given_input(problem, request.input))
        else:
            own, skipped = own_tests(problem, request.tests) if request.tests else ([], 0)
            remembered, stale = store.recall(self.solution, problem)
            self._learn(skipped_inputs=skipped + stale)
            plan = replace(plan, own=own, remembered=remembered)
            search = Search(problem, program, plan, self._listen)
            finding = search.run()
        if finding:
            store.remember(self.solution, problem, finding.confirmed.trial.case)
            shrunk_from = finding.original if problem.authority else None
        report = with_sanitizers(summarize(self.report, search, finding), search, request.save)
        words = request.replay(self.solution, problem.name)
        self.report = saved(report, shrunk_from, request.save, words)

    def _learn(self, **facts: object) -> None:
        update: Callable[..., Report] = replace
        self.report = update(self.report, **facts)


def limits_for(problem: Problem, language: Language | None, request: Request) -> Limits:
    limits = language.allow(problem.limits) if language else problem.limits
    return replace(
        limits,
        seconds=request.time_limit or limits.seconds,
        memory_mb=request.memory_limit or limits.memory_mb,
    )


def disagreement(error: Disagreement, folder: Path | None) -> str:
    """Save the input with each reference's answer, since no `.out` can be trusted."""
    with suppress(OSError):
        answers = {f"{name}.answer": answer for name, answer in error.answers.items()}
        path = store.save(folder, f"{error.problem}-disagreement", error.text, answers)
        return f"{error}. Please report it, with {path}"
    return f"{error}. Please report it, with this input:\n{error.text}"


def _as_its_folder_builds_it(source: Source, problem: Problem) -> Source:
    if problem.authority:
        from oracle.external.problem import External

        if isinstance(problem, External) and problem.parts.language(Path(source.label)):
            return problem.parts.source(Path(source.label))
    return source
