"""The parts of an interactive problem. `run/dialogue.py` explains how it looks like any other."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from oracle.build.interactor import Interactor
from oracle.errors import OracleError
from oracle.inputs.model.input import Input
from oracle.message import say
from oracle.problems.case import Case
from oracle.problems.checker import REFUSALS
from oracle.problems.comparison import UNDECIDED, Checker, Ruling
from oracle.problems.file import ProblemFile
from oracle.problems.helper import Helper
from oracle.problems.package import Group, Package, Protocol
from oracle.problems.solvers import Answer, Solver
from oracle.run.dialogue import ACCEPTED, REFUSED
from oracle.text import read_text

_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from oracle.problems.interact import serve; serve()"
)


def interactor_in(file: ProblemFile) -> Interactor | None:
    if not (file.source and file.is_interactive):
        return None
    if file.is_draft:
        fault = (
            "this is an interactive problem, so its judge has to be written: `oracle new NAME"
            " --from STATEMENT` writes an outline"
        )
        raise OracleError(say(fault))
    home = str(Path(__file__).parent.parent.parent)
    command = [sys.executable, "-P", "-B", "-c", _START, *map(os.path.abspath, sys.path), home]
    setup = [str.__str__(part) for part in file.source], os.getcwd()
    return Interactor(say("interact in {file}", file=file.label), lambda: command, setup=setup)


def interactor_of(helper: Helper, package: Package | None, group: Group) -> Interactor:
    """`package` is the one that holds the program, if any does. `group` gives its arguments."""

    def command() -> list[str]:
        return helper.program.command

    answer_for = _stored_answers(package) if package else lambda _: ""
    if package and package.protocol is Protocol.KATTIS:
        arguments = ("{}/input", "{}/answer", "{}/", *group.checker_arguments)
        return Interactor(
            helper.title, command, arguments, None, 42, REFUSALS[Protocol.KATTIS], answer_for
        )
    arguments = ("{}/input", "{}/output", "{}/answer")
    return Interactor(
        helper.title, command, arguments, None, 0, REFUSALS[Protocol.TESTLIB], answer_for
    )


def _stored_answers(package: Package) -> Callable[[str], str]:
    @cache
    def files() -> dict[tuple[str, ...], Path]:
        return {
            tuple(read_text(test.input).split()): test.answer
            for test in package.tests
            if isinstance(test.input, Path) and test.input.is_file()
            if test.answer and test.answer.is_file() and test.answer.stat().st_size
        }

    def answer_for(text: str) -> str:
        path = files().get(tuple(text.split()))
        return read_text(path) if path else ""

    return answer_for


class Accepting(Solver):
    """Stands in for a reference: the judge accepts a right solution, whatever the input."""

    name = title = "the judge"

    def answers(self, inputs: Sequence[Input], seconds: float, fresh: bool) -> list[Answer]:
        return [Answer(ACCEPTED)] * len(inputs)


class RulingChecker:
    """Goes by the judge's ruling. A testlib interactor may leave the last word to a `checker`."""

    def __init__(self, checker: Checker | None) -> None:
        self._checker = checker

    def __call__(self, case: Case, output: str) -> Ruling:
        if not output.startswith(ACCEPTED):
            return Ruling(accepted=False, reason=output.removeprefix(REFUSED))
        if not self._checker or output == case.expected:
            return Ruling(accepted=True)
        if case.expected is None:
            return UNDECIDED
        expected = case.expected.removeprefix(ACCEPTED)
        return self._checker(case._replace(expected=expected), output.removeprefix(ACCEPTED))
