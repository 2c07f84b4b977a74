"""Read the user's own inputs, from `--input` and `--tests`."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from oracle.checking.request import Request
from oracle.errors import Illegal, InputError, OracleError
from oracle.inputs.model.input import Input
from oracle.message import say
from oracle.problems.case import Case, brief
from oracle.problems.parts import ANSWER_SUFFIXES
from oracle.problems.problem import Problem
from oracle.problems.references import SolverFailure
from oracle.problems.trust import Answers
from oracle.text import read_text


def given_input(problem: Problem, path: Path) -> Case:
    """Read one input. If no solver answers it, the answer file beside it is used."""
    given = _parse_legal(problem, path)
    if problem.trust.answers in (Answers.PRESUMABLY_ONE, Answers.PERHAPS_SEVERAL):
        problem.pinned()  # The reference's answers to the samples may show that there are several.
    try:
        case = _answered(problem, given)
    except SolverFailure as failure:
        if not failure.crashed_on:
            raise
        problem.trust.record_crash(given, failure.args[0])  # The solution may crash too.
        case = Case(given, None)
    return _with_stated_answer(problem, case, path) if case.expected is None else case


def own_tests(problem: Problem, *folders: Path) -> tuple[list[Case], int]:
    """Return the legal `.in` files in the folders, smallest first, and how many are not legal."""
    cases, paths = [], _in_files(folders)
    for path in paths:
        with suppress(Illegal):
            case = _answered(problem, problem.trust.record_legal(_parse(problem, path)))
            cases.append(_with_stated_answer(problem, case, path))
    return sorted(cases, key=lambda case: case.size), len(paths) - len(cases)


def own_inputs(problem: Problem, request: Request) -> list[Input]:
    """Return the legal inputs of `--input` or `--tests`, without answers."""
    if request.input:
        return [_parse_legal(problem, request.input)]
    inputs = []
    for path in _in_files(request.test_folders):
        with suppress(Illegal):
            inputs.append(problem.trust.record_legal(_parse(problem, path)))
    return sorted(inputs)


def _in_files(folders: Iterable[Path]) -> list[Path]:
    paths = []
    for folder in folders:
        found = sorted(folder.rglob("*.in"))
        if not found:
            raise OracleError(say("{folder} is not a folder with .in files", folder=folder))
        paths += found
    return paths


def _answered(problem: Problem, given: Input) -> Case:
    """Raise if there are several solvers, and they disagree."""
    case = problem.ask(given)
    if problem.references.cross_checked and case.expected is not None:
        problem.references.cross_check(case, problem.agrees)
    return case


def _with_stated_answer(problem: Problem, case: Case, path: Path) -> Case:
    """Check the answer file against the solvers' answer, or use it where they have none."""
    files = (path.with_suffix(suffix) for suffix in ANSWER_SUFFIXES) if path.name else ()
    file = next((one for one in files if one != path and one.is_file()), None)
    if file is None:
        return case
    answer = read_text(file)
    if case.expected is None:
        return Case(case.input, problem.comparison.as_expected(answer))
    if not problem.agrees(case, answer):
        problem.cross_check(case)
        fault = "{answer} disagrees with the references, which give {right}"
        raise OracleError(say(fault, answer=file, right=brief(case.expected)))
    return case


def _parse_legal(problem: Problem, path: Path) -> Input:
    try:
        return _parse(problem, path)
    except Illegal as rule:
        fault = "{path} is not a legal input, so it proves nothing: {rule}"
        raise OracleError(say(fault, path=path, rule=rule.args[0])) from None


def _parse(problem: Problem, path: Path) -> Input:
    text = read_text(path)
    try:
        return problem.parse(text, path.name)
    except Illegal:
        raise
    except InputError as error:
        raise InputError(say("{path}: {fault}", path=path, fault=error.args[0])) from None
