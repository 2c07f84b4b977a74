"""Tell which problem a solution solves, and never by a silent guess."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from oracle.checker.clues import best_clue
from oracle.errors import OracleError
from oracle.problems import specs
from oracle.problems.base import Case
from oracle.problems.builtin import Builtin
from oracle.problems.spec import Spec
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.run.source import Source

_SECONDS = 1.0
#: Printing `2` solves one sample, so a program must also solve this share of the pinned inputs.
_CORROBORATION = 1 / 4


def identify(source: Source) -> tuple[str, str]:
    """The problem's name or number, and how it was chosen."""
    clue = best_clue(Path(source.label), source.comments())
    if clue and clue.number:
        with suppress(OracleError):  # It may be a student's number, and no problem's.
            if clue.named and len(solved := _solved(source, clue.named, corroborate=True)) == 1:
                return solved[0].name, "sample"
        return str(clue.number), clue.where
    if clue and len(clue.named) == 1 and clue.where == "path":
        return clue.named[0].name, clue.where
    solved = _solved(source, clue.named, corroborate=False) if clue else []
    solved = solved or _solved(source, specs(), corroborate=True)
    if len(solved) == 1:
        agreed = clue and clue.named[0] is solved[0] and _spelled_out(source, solved[0])
        return solved[0].name, "path" if agreed else "sample"
    if clue and (len(clue.named) == 1 or _spelled_out(source, clue.named[0])):
        return clue.named[0].name, clue.where
    choices = " or ".join(f"-p {spec.number}" for spec in (clue.named if clue else specs()))
    raise OracleError(
        "cannot tell which problem it solves from its path, its comments or the samples:"
        f" give {choices}"
    )


def _spelled_out(source: Source, spec: Spec) -> bool:
    return spec.name in str(Path(source.label).absolute()).lower()


def _solved(source: Source, candidates: Sequence[Spec], corroborate: bool) -> list[Spec]:
    limits = source.language.allow(candidates[0].limits)
    return [spec for spec in candidates if _solves(Program(source, limits), spec, corroborate)]


def _solves(program: Program, spec: Spec, corroborate: bool) -> bool:
    problem = Builtin(spec)

    def right(case: Case) -> bool:
        program.adapt([problem.probe(case)], _SECONDS)
        return problem.accepts(case, program.run(Job(case.text), _SECONDS).stdout)

    with program:
        (sample, *others), _ = problem.legal_pinned()
        if not right(sample):
            return False
        others = [case for case in others if case.expected != sample.expected]
        return not corroborate or sum(map(right, others)) >= _CORROBORATION * len(others)
