"""The result of a check, as plain data. The other modules of this package display it."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeVar

from oracle.message import plain_text, unpacked
from oracle.problems.visualisation import Visualisation
from oracle.repair.interface import Suspect
from oracle.translation import translated
from oracle.verdicts import FAILURES, Note, Verdict

#: The version of the JSON. Adding a key does not change it.
FORMAT = 1

T = TypeVar("T")


@dataclass(frozen=True)
class Counterexample:
    """An input on which the solution fails, and what happened when it ran."""

    input: str
    expected: str
    actual: str
    stderr: str
    #: Whether every smaller legal input was run, and passed.
    smallest: bool
    #: How many runs in fresh processes failed, and how many there were.
    reproduced: tuple[int, int]
    #: Where the input was saved.
    path: str | None = None
    #: Where the input was saved as it was first found, before shrinking.
    unshrunk_path: str | None = None
    #: The command that runs this input alone.
    replay: str | None = None
    #: If the solution is a function, the input written as a call in its language.
    call: str | None = None
    #: A picture of each small binary tree among the arguments.
    drawing: str | None = None
    #: For an interactive problem, each line of the dialogue as `{"from": ..., "text": ...}`.
    transcript: tuple[dict[str, str], ...] | None = None
    #: How many lines are missing from the middle of a long transcript.
    lines_left_out: int = 0
    #: How often the judge replied to the solution.
    questions: int | None = None


@dataclass(frozen=True)
class Reach:
    """How far the inputs went for one size of the problem's input."""

    #: The line of the problem file or validator that reads it.
    line: int
    #: The most that the other bounds allow.
    bound: int
    #: The largest value that was run, and the largest whose answer was compared.
    tried: int
    checked: int


@dataclass(frozen=True)
class Patch:
    """A change to the solution that corrects its failure."""

    #: The first line that changes.
    line: int
    diff: str
    #: The patched source.
    source: str
    #: The patched source in the file's own encoding and line endings.
    data: bytes
    #: A sentence for each edit, which says what it does.
    summaries: tuple[str, ...]
    #: How many inputs the patched program passed.
    passed: int = 0
    #: What the patched program prints for the counterexample.
    output: str = ""
    #: The report of its own check. A second or third patch may have had none.
    check: "Report | None" = None
    #: What is still wrong with the program although its answers are right, or "".
    flaw: str = ""

    @property
    def is_verified(self) -> bool:
        return bool(self.check and self.check.passed)


@dataclass(frozen=True)
class Fixing:
    """The result of searching for a patch."""

    patches: tuple[Patch, ...]
    #: How many edits were tried.
    tried: int
    seconds: float
    #: Whether there was time to try every edit.
    exhausted: bool
    #: Why the edits could not be tried, or "".
    obstacle: str = ""
    #: Where the original file was kept, if the first patch was written over it.
    backup: str | None = None
    #: Whether `--strict` kept a flawed patch from being written.
    withheld: bool = False
    #: If there is no patch, the best edit whose check ended in another verdict than AC.
    unverified: Patch | None = None
    #: If there is no such edit either, the line that most likely holds a mistake.
    suspect: Suspect | None = None


@dataclass(frozen=True)
class Report:
    """Everything that a check of one solution found.

    The public fields are the keys of `--json`, which docs/reports.md describes. The fields whose
    names start with an underscore are for the terminal and the HTML page only.
    """

    solution: str
    problem: str | None = None
    language: str | None = None
    verdict: Verdict = Verdict.ERROR
    problem_chosen_by: str | None = None
    domain: str = "judge"
    cases: int = 0
    seconds: float = 0
    seed: int = 0
    max_seconds: float | None = None
    max_memory_mb: float | None = None
    message: str = ""
    counterexample: Counterexample | None = None
    diagnosis: tuple[Note, ...] = ()
    warnings: tuple[Note, ...] = ()
    observations: tuple[str, ...] = ()
    tried: dict[str, int] = field(default_factory=dict)
    skipped_inputs: int = 0
    authority: str | None = None
    left_out: tuple[Note, ...] = ()
    title: str | None = None
    reach: tuple[Reach, ...] = ()
    doubts: tuple[Note, ...] = ()
    #: An input with undefined behaviour, on which a program that passed gave the right answer.
    unsafe: Counterexample | None = None
    #: After UNSURE, UNCHECKED or a refusal, the command that gets past it.
    next_step: str | None = None
    #: The reach as a sentence.
    _reach_summary: str = field(default="", repr=False)
    #: What the size of the counterexample is counted in, such as "cells".
    _unit: str = field(default="cells", repr=False)
    _visualisations: tuple[Visualisation, ...] = field(default=(), repr=False)
    _fix_command: str | None = field(default=None, repr=False)
    _fixing: Fixing | None = field(default=None, repr=False)
    #: Whether the verdict is ERROR because of a bug in oracle itself.
    _our_bug: bool = field(default=False, repr=False)

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def found_nothing(self) -> bool:
        """Whether the search ran to its end, and no input failed."""
        return self.verdict in (Verdict.AC, Verdict.UNCHECKED)

    def translated(self) -> "Report":
        """Return a copy in which every message is in the user's language."""
        return map_strings(self, translated)

    def as_json(self, _text: Callable[[str], Any] = plain_text) -> dict[str, Any]:
        """Return the object that `--json` prints."""
        data: dict[str, Any] = {"format": FORMAT}
        for name, value in vars(self).items():
            if not name.startswith("_"):
                data[name] = _to_json(value, _text)
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        """Rebuild a report from `as_json`. Keys that this version does not know are ignored."""
        data = unpacked(data)
        values = {one.name: data[one.name] for one in fields(cls) if one.name in data}
        values["verdict"] = Verdict(data["verdict"])
        values["observations"] = tuple(data["observations"])
        for key in ("diagnosis", "warnings", "left_out", "doubts"):
            values[key] = tuple(Note(**note) for note in data.get(key, ()))
        values["reach"] = tuple(Reach(**one) for one in data.get("reach", ()))
        for key in ("counterexample", "unsafe"):
            if example := data.get(key):
                example["reproduced"] = tuple(example["reproduced"])
                if example.get("transcript") is not None:
                    example["transcript"] = tuple(example["transcript"])
                values[key] = Counterexample(**example)
        return cls(**values)


def map_strings(value: T, change: Callable[[str], str]) -> T:
    """Copy a report, or a part of one, with `change` applied to each string in it.

    Verdicts and visualisations are left as they are.
    """
    copy: Any = value
    if isinstance(value, str) and not isinstance(value, Verdict):
        copy = change(value)
    elif is_dataclass(value) and not isinstance(value, type):
        changed = {name: map_strings(item, change) for name, item in vars(value).items()}
        copy = replace(value, **changed)
    elif isinstance(value, tuple) and not isinstance(value, Visualisation):
        copy = tuple(map_strings(item, change) for item in value)
    result: T = copy
    return result


def exit_status(reports: list[Report], strict: bool = False) -> int:
    """Return the exit status of a command that made these reports. The first rule that fits wins.

    3: oracle has a bug. 1: a solution failed, or has a warning and `strict` is set.
    2: a solution could not be judged, or all were skipped. 4: one is UNSURE or UNCHECKED.
    0: otherwise.
    """
    verdicts = {report.verdict for report in reports}
    if any(report._our_bug for report in reports):
        return 3
    if verdicts & FAILURES:
        return 1
    if strict and any(report.found_nothing and report.warnings for report in reports):
        return 1
    if Verdict.ERROR in verdicts or verdicts <= {Verdict.SKIPPED}:
        return 2
    return 4 if verdicts & {Verdict.UNSURE, Verdict.UNCHECKED} else 0


def _to_json(value: Any, convert_text: Callable[[str], Any]) -> Any:
    if isinstance(value, str):
        return convert_text(value)
    if isinstance(value, tuple):
        return [_to_json(item, convert_text) for item in value]
    if not is_dataclass(value):
        return value
    data = {name: _to_json(item, convert_text) for name, item in vars(value).items()}
    if isinstance(value, Note) and value.line is None:
        del data["line"]
    return data
