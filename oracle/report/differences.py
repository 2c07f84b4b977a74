"""The result of `oracle compare`, as JSON and for a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from oracle.message import Message, counted, joined, say
from oracle.report import excerpts, terminal, words
from oracle.report.result import FORMAT
from oracle.text import shown
from oracle.verdicts import Note


@dataclass(frozen=True)
class Difference:
    input: str
    #: What each program printed, by its path.
    outputs: dict[str, str]
    #: How each program that did not finish well ended.
    failures: dict[str, str]
    #: The programs that differ from the majority. It is empty if there is no majority.
    minority: tuple[str, ...]
    #: For a function, the input as a call in the first program's language.
    call: str | None = None
    #: Where the input is saved.
    path: str | None = None


@dataclass(frozen=True)
class CompareReport:
    programs: tuple[str, ...]
    problem: str
    seed: int
    seconds: float
    #: How many inputs of each stage were compared.
    tried: dict[str, int]
    #: How many values the largest of them had.
    largest: int
    difference: Difference | None
    #: On how many inputs two outputs differed, where several are right.
    not_compared: int
    warnings: tuple[Note, ...]
    left_out: tuple[Note, ...]

    @property
    def verdict(self) -> Message:
        if self.difference:
            return say("DIFFERENT")
        return say("UNCHECKED") if self.not_compared else say("SAME")

    def as_json(self) -> dict[str, Any]:
        found = self.difference
        return {
            "format": FORMAT,
            "verdict": str(self.verdict),
            "programs": list(self.programs),
            "problem": self.problem,
            "seed": self.seed,
            "seconds": self.seconds,
            "cases": sum(self.tried.values()),
            "tried": self.tried,
            "largest": self.largest,
            "input": found.input if found else None,
            "path": found.path if found else None,
            "call": found.call if found else None,
            "outputs": found.outputs if found else {},
            "failures": found.failures if found else {},
            "minority": list(found.minority) if found else [],
            "warnings": [{"id": note.id, "message": note.message} for note in self.warnings],
            "left_out": [{"id": note.id, "message": note.message} for note in self.left_out],
        }


def print_comparison(console: Console, report: CompareReport) -> None:
    console.print(terminal.wrapped(console, _title(report)))
    facts = say(
        "{problem}, {inputs} in {seconds:.1f} s, seed {seed}",
        problem=report.problem,
        inputs=counted(sum(report.tried.values()), "input"),
        seconds=report.seconds,
        seed=report.seed,
    )
    console.print(Text(terminal.one_line(facts), "dim"))
    if report.difference:
        for part in _shown_difference(report.difference):
            console.print(part, soft_wrap=isinstance(part, Text))
    for label, notes in ((say("Left out"), report.left_out), (say("Warning"), report.warnings)):
        for note in notes:
            console.print(terminal.wrapped(console, _labelled(label, note.message)))


def _title(report: CompareReport) -> Text:
    found = report.difference
    if found and found.minority:
        headline = say("the others disagree with {programs}", programs=joined(found.minority))
    elif found:
        headline = say("{programs} do not agree", programs=joined(report.programs))
    elif report.not_compared:
        headline = say(
            "on {inputs} the outputs differ, and may all be right: give --checker or define accept",
            inputs=counted(report.not_compared, "input"),
        )
    else:
        stages = (
            say("{number:,} {stage}", number=count, stage=say(stage))
            for stage, count in report.tried.items()
        )
        headline = say(
            "{programs} agree on every input tried ({stages}), of up to {values}",
            programs=joined(report.programs),
            stages=joined(stages),
            values=counted(report.largest, "value"),
        )
    colour = "red" if found else "yellow" if report.not_compared else "green"
    verdict = shown(report.verdict), f"bold {colour}"
    return Text.assemble(verdict, f": {terminal.one_line(headline)}")


def _shown_difference(found: Difference) -> Iterator[RenderableType]:
    yield terminal.block(words.CALL if found.call else words.INPUT, found.call or found.input)
    table = Table(box=None, pad_edge=False, padding=(0, 2))
    cells = []
    for program, output in _around_the_difference(found.outputs).items():
        style = "red" if program in found.minority else ""
        table.add_column(Text(terminal.one_line(program), "bold"), overflow="fold")
        lines = [output.rstrip()] if output.strip() else []
        if program in found.failures:
            lines.append(f"({excerpts.clipped(shown(found.failures[program]))})")
        cells.append(Text("\n".join(lines) or shown(say("(nothing)")), style))
    table.add_row(*cells)
    yield table
    if found.path:
        yield _labelled(say("Saved"), found.path)


def _around_the_difference(outputs: dict[str, str]) -> dict[str, str]:
    """Cut each long output down to the place where it first differs from another."""
    cut = {}
    for program, output in outputs.items():
        other = next((one for one in outputs.values() if one.split() != output.split()), output)
        cut[program] = excerpts.around_first_difference(output, other)[0]
    return cut


def _labelled(label: str, text: str) -> Text:
    return Text.assemble((f"{shown(label)}: ", "bold"), terminal.one_line(text))
