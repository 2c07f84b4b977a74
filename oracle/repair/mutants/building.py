"""Compile mutant schemata, although some of the edits in them do not compile.

The rules know little about types, so a build often fails at first. The edits that the compiler's
errors point at are dropped, and the rest are built again. If the errors point at no edit, the
costlier half of the edits is put off until a later build. So no edit is lost for another's fault.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from oracle.build.builder import CompileError
from oracle.build.source import Source
from oracle.repair.code import Code
from oracle.repair.edit import Edit
from oracle.repair.mutants.harness import harness
from oracle.repair.mutants.schemata import Placement, edits_on_lines, placements_of, schemata
from oracle.run.program import Program

#: The line number of an error. The first group is for a compiler's `main.cpp:12:5: error`, and the
#: second for Node.js, whose output starts with a line such as `main.js:12`.
_ERROR_LINE = re.compile(r":(\d+)(?::\d+)?:\s+(?:error|required from)|\A.*:(\d+)$", re.MULTILINE)
#: GCC reports an unknown name only once in each function, however many edits use it.
_UNKNOWN_NAME = re.compile(
    r":(\d+):\d+: error: \W(\w+)\W (?:was not declared|undeclared|is not a member)"
)
#: The `x` of `x = 1`, `x += 1` or `x++`.
_ASSIGNED_NAME = re.compile(r"(\w+)\s*(?:[-+*/%|]?=(?!=)|\+\+|--)")
#: Each copy of the program has its own global arrays, and together they may not fit in 2 GB.
_TOO_MUCH_DATA = re.compile("relocation truncated|failed to convert GOTPCREL|out of range")
#: The inside of a function's body while the harness is put round it. The group is its number.
_SET_ASIDE = re.compile(r"oracle_body\((\d+)\);")

_Placed = dict[int, list[Placement]]


class Build(NamedTuple):
    program: Program
    #: The number that picks each edit which is in the program.
    numbers: dict[Edit, int]
    #: The edits that were left out, although nothing is known against them.
    postponed: list[Edit]


def build_mutants(
    code: Code, edits: Sequence[Edit], compile_source: Callable[[Source], Program]
) -> Build:
    """Build as many of `edits` as possible into one program. They must come cheapest first.

    Raise CompileError if the program and its harness do not compile even with no edits.
    """
    remaining = {edit: placements_of(code, edit) for edit in edits}
    postponed: list[Edit] = []
    is_harness_sound = False
    while True:
        in_order = sorted(remaining, key=lambda edit: _position(remaining[edit]))
        numbers = {edit: number for number, edit in enumerate(in_order, 1)}
        placed = {numbers[edit]: placements for edit, placements in remaining.items()}
        source = _source(code, placed)
        try:
            return Build(compile_source(source), numbers, postponed)
        except CompileError as error:
            if not remaining:
                raise
            blamed = _blamed(code, source.text, error.log, placed)
            if not blamed and _TOO_MUCH_DATA.search(error.log):
                copies = [numbers[edit] for edit, where in remaining.items() if not where[0].node]
                blamed = set(copies[len(copies) // 3 :])
        if not blamed and not is_harness_sound:
            compile_source(_source(code, {})).close()
            is_harness_sound = True
        if blamed:
            remaining = {e: where for e, where in remaining.items() if numbers[e] not in blamed}
        else:
            postponed += _halve(remaining)


def _halve(remaining: dict[Edit, list[Placement]]) -> list[Edit]:
    """Remove the costlier half of the edits and return it. An edit that fails alone is dropped."""
    edits = list(remaining)
    dearer = edits[len(edits) // 2 :]
    for edit in dearer:
        del remaining[edit]
    return dearer if len(edits) > 1 else []


def _position(placements: list[Placement]) -> tuple[bool, int, int, str, str]:
    """This order gives consecutive numbers to the edits that have one and the same place."""
    node, side, _ = placements[0]
    return len(placements) > 1, node.start, node.end, node.type, side


def _source(code: Code, placed: _Placed) -> Source:
    in_place = {number: where for number, where in placed.items() if where[0].node}
    copies = {number: where[0].text for number, where in placed.items() if not where[0].node}
    if not code.is_c_or_cpp:
        return harness(code, {0: schemata(code, in_place)} | copies)
    # The harness of C and C++ parses each copy, which would take longer than compiling thousands
    # of edits. It changes nothing inside a function, so the bodies are put back afterwards.
    bodies: list[str] = []

    def set_aside(body: str) -> str:
        if not (body.startswith("{") and body.endswith("}")):  # It is a `try` block.
            return body
        bodies.append(body[1:-1])
        return f"{{ oracle_body({len(bodies) - 1}); }}"

    outline = harness(code, {0: schemata(code, in_place, set_aside)} | copies)
    return replace(outline, text=_SET_ASIDE.sub(lambda body: bodies[int(body[1])], outline.text))


def _blamed(code: Code, text: str, log: str, placed: _Placed) -> set[int]:
    """Return the numbers of the edits that the compiler's errors point at."""
    texts = {number: " ".join(one.text for one in where) for number, where in placed.items()}
    lines = {int(compiler or node) for compiler, node in _ERROR_LINE.findall(log)}
    if blamed := edits_on_lines(text, lines):
        for line, name in _UNKNOWN_NAME.findall(log):
            word = re.compile(rf"\b{name}\b")
            places = {placed[number][0].node for number in edits_on_lines(text, {int(line)})}
            # A place that has the name already may declare it, so other edits there may be sound.
            places = {place for place in places if place and not word.search(place.text)}
            is_unknown_anywhere = name not in code.source.syntax.names
            blamed.update(
                number
                for number, own in texts.items()
                if (is_unknown_anywhere or placed[number][0].node in places) and word.search(own)
            )
        return blamed
    # If an edit assigns a variable that a Java lambda uses, the error is on the lambda's line.
    faulty = (line for number, line in enumerate(text.split("\n"), 1) if number in lines)
    names = set(re.findall(r"\w+", " ".join(faulty))) if "final" in log else set()
    return {n for n, own in texts.items() if names & set(_ASSIGNED_NAME.findall(own))}
