"""Load a built-in problem. Its `problem.py` is a problem file, which may also define:

read_extended   the `read` of the extended domain
input_of(grid)  the text of the input that is that one grid, for `grids` and `expected`
extremes()      the names and texts of its hardest inputs, the most telling first
MISTAKES, frames, traits, LAWS   its KnownBugs
"""

from dataclasses import replace
from importlib import import_module

from oracle.build.judges import BOJ
from oracle.errors import OracleError
from oracle.inputs.formats.base import Stream
from oracle.inputs.formats.described import ReadFormat
from oracle.inputs.generate.choices import Choices
from oracle.inputs.model.input import Input, SizeValues
from oracle.inputs.model.spans import SizeLabel
from oracle.library import Entry
from oracle.message import say
from oracle.problems.assembly import Naming, assemble
from oracle.problems.case import Pinned
from oracle.problems.file import ProblemFile
from oracle.problems.known_bugs import KnownBugs
from oracle.problems.parts import Parts
from oracle.problems.problem import Problem
from oracle.verdicts import Domain

#: Every built-in answer is a few numbers, so a program that prints this much has run away.
_OUTPUT_MB = 4
#: A problem that lists its own hardest inputs has no need of guesses at them, only of these.
_PLAIN_STYLES = ("random", "greatest")


def file_of(entry: Entry) -> ProblemFile:
    return ProblemFile(import_module(f"{__package__}.{entry.name}.problem"))


def domains_of(entry: Entry) -> tuple[Domain, ...]:
    """List the problem's domains, the widest last."""
    return ("judge", "extended") if file_of(entry).get("read_extended") else ("judge",)


def built_in(entry: Entry, domain: Domain = "judge") -> Problem:
    """Assemble the problem as a user's file would be, and add what only the library has."""
    if domain not in domains_of(entry):
        raise OracleError(say("{problem} has no extended domain", problem=entry.name))
    file = file_of(entry)
    assert file.read
    format = _Extended(file, ReadFormat(file.read)) if domain == "extended" else None
    parts = Parts(fixed=_regressions(entry), judge=BOJ)
    problem = assemble(Naming(entry.name, entry.name), parts, file, format=format)

    if file.get("extremes") and isinstance(problem.format, ReadFormat):
        problem.format.extreme_styles = _PLAIN_STYLES

    def hardest() -> Stream:
        for name, text in file.get("extremes", tuple)():
            yield problem.format.parse(text).named(name)

    return replace(
        problem,
        domain=domain,
        limits=replace(problem.limits, output_mb=_OUTPUT_MB),
        inputs=replace(problem.inputs, hardest=hardest),
        known_bugs=KnownBugs(
            file.get("MISTAKES", ()), file.get("frames"), file.get("traits"), file.get("LAWS", ())
        ),
    )


def _regressions(entry: Entry) -> list[Pinned]:
    pinned = [Pinned(path.stem, path.read_text("ascii")) for path in entry.regressions.glob("*.in")]
    return sorted(pinned, key=lambda one: (one.name != "sample", len(one.text), one.name))


class _Extended(ReadFormat):
    """It has no bounds to push to, so its large inputs are the judge's, as are half the others."""

    def __init__(self, file: ProblemFile, judge: ReadFormat) -> None:
        super().__init__(file.get("read_extended"))
        self._judge = judge

    def draw(self, choices: Choices, *, small: bool = False) -> Input | None:
        if choices.chance(0.5):
            return self._again(self._judge.draw(choices, small=small))
        return super().draw(choices, small=small)

    def large(self, seed: int) -> Stream:
        return map(self._again, self._judge.large(seed))

    def extremes(self, skip: int = 0) -> Stream:
        return map(self._again, self._judge.extremes(skip))

    def size_bounds(self, reached: SizeValues) -> dict[SizeLabel, int]:
        return {}

    def _again(self, given: Input | None) -> Input | None:
        return given and self.parse(given.text).named(given.name)
