"""Read a picture of the input, as AtCoder draws one, into a layout.

    N M                 Line(N, M)
    A_1 B_1
    ⋮           gives   Loop(i from 1 to M: Line(A_i, B_i))
    A_M B_M

An ellipsis is folded into a loop by comparing the rounds (iterations) on either side of it: what
differs between them is the index. The same is done along a line and down the page.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto

from oracle.statements.description import Item, Line, Loop, variables
from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    difference,
    operands_of,
    shifted,
    split_offset,
    substituted,
)
from oracle.statements.reading.latex import parse_formula, undecorated

#: Stands for an ellipsis among the items.
_GAP = Name("…")
#: The most values, or lines, that one round of a loop has in any real statement is 4.
_LONGEST_ROUND = 6
#: A picture is a few short lines. Folding takes more than linear time.
_LONGEST_PICTURE = 5_000

#: A group in braces, nested up to three deep.
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_SUBSCRIPT = rf" *_ *({_BRACES}|\([^()]*\)|\d+|[A-Za-z])"
#: Its groups are the spaces before it, and then an ellipsis or else a name and its subscript.
_TOKEN = re.compile(rf"( *)(?:([…:.]+)|([A-Za-z]+\d*'?|\d+)(?:{_SUBSCRIPT})?)")


class Gluing(Enum):
    """When a line such as `S_1 S_2 … S_N` is taken as the letters of one word, with no spaces.

    Pictures are careless about spacing, so each policy is tried until one fits the samples.
    """

    WHERE_UNSPACED = auto()
    NEVER = auto()
    ROWS_OF_GRIDS = auto()


def read_picture(lines: list[str], gluing: Gluing) -> tuple[Item, ...]:
    """Read lines of LaTeX, or raise NotUnderstood."""
    if sum(map(len, lines)) > _LONGEST_PICTURE:
        raise NotUnderstood
    rows = [list(_tokens(line)) for line in lines]
    written = [name for row in rows for name, _ in row]
    names = {name.name for name in written}
    # `A_{11}` is row 1, column 1 of a grid, unless `A_{10}` shows that it is the eleventh item.
    unpunctuated = {name.name for name in written if name.indices == (Name("{11}"),)}
    unpunctuated -= {name.name for name in written if name.indices == (Name("{10}"),)}
    rows = [
        [(_parsed(name, names, name.name in unpunctuated), spaced) for name, spaced in row]
        for row in rows
    ]
    return tuple(_folded([_line(row, gluing) for row in rows if row], "\n"))


def _tokens(line: str) -> Iterator[tuple[Name, bool]]:
    """Yield each name, with its subscript still unparsed, and whether a space comes before it."""
    # A space that a reader would see is marked with NUL, and ends up as two spaces. A plain space
    # inside a formula is not shown by LaTeX, and ends up as one.
    pieces = line.replace("`", "$").split("$")
    pieces[::2] = [re.sub(r"\s", "\0", words) for words in pieces[::2]]
    line = re.sub(r"\\[ ,;]|\\q?quad|\\hspace *\{[^{}]*\}|~", "\0", " ".join(pieces))
    line = re.sub(" +", " ", undecorated(line.replace("\\ell", "l"))).replace("\0", "  ")
    line = re.sub(r"(?<![_ ])\{([A-Za-z ]+)\}|^ *\{([A-Za-z ]+)\}", r"\1\2", line).strip(" ,\\")
    line = re.sub(r"\[([^\[\]]+)\]", r"_{\1}", line.replace("][", ","))
    line = re.sub(r"^([A-Za-z]{4,}) +(\w)$", r"\1_\2", line)
    place = 0
    while place < len(line):
        if not (found := _TOKEN.match(line, place)):
            raise NotUnderstood
        space, dots, word, subscript = found.groups()
        name = _GAP if dots else Name(word, (Name(subscript),) if subscript else ())
        yield name, len(space) > 1
        place = found.end()


def _parsed(name: Name, names: set[str], is_unpunctuated: bool) -> Name:
    """Parse a subscript. Where a grid is written `A_{11}` to `A_{HW}`, it is two indices."""
    if not name.indices:
        return name
    (subscript,) = (index.name for index in name.indices if isinstance(index, Name))
    if is_unpunctuated:
        subscript = re.sub(r"^\{(\w) ?(?=\w)", r"{\1,", subscript)
    subscript = re.sub(r"^\((.*,.*)\)$", r"\1", subscript)
    return Name(name.name, operands_of(parse_formula(subscript, frozenset(names)), "list"))


def _line(row: list[tuple[Name, bool]], gluing: Gluing) -> Item:
    items: list[Item] = [name for name, _ in row]
    if all(item == _GAP for item in items):
        return _GAP
    if len(row) == 1 or not _is_one_word(row, gluing):
        return Line(tuple(_folded(items, " ")))
    if _GAP not in items:
        items.insert(-1, _GAP)
    match _folded(items, ""):
        case [Loop(body=(Name(),)) as word]:
            return Line((word,))
    raise NotUnderstood


def _is_one_word(row: list[tuple[Name, bool]], gluing: Gluing) -> bool:
    names = [name for name, _ in row if name != _GAP]
    if gluing == Gluing.NEVER or len({name.name for name in names}) > 1:
        return False
    if gluing == Gluing.ROWS_OF_GRIDS:
        return all(len(name.indices) > 1 for name in names)
    return not any(spaced for _, spaced in row[1:])


def _folded(items: list[Item], separator: str) -> list[Item]:
    """Replace each ellipsis with a loop, trying the shortest rounds first."""
    items = [one for place, one in enumerate(items) if one != _GAP or items[place - 1] != _GAP]
    while _GAP in items:
        gap = items.index(_GAP)
        for size in range(1, min(_LONGEST_ROUND, gap) + 1):
            try:
                items = _fold(items[:gap], items[gap + 1 :], size, separator)
                break
            except NotUnderstood:
                continue
        else:
            raise NotUnderstood
    return items


def _fold(before: list[Item], after: list[Item], size: int, separator: str) -> list[Item]:
    """Replace an ellipsis, and the rounds of `size` items on both sides of it, with a loop."""
    rounds = [before[-size:]]
    final = after[:size]
    place = _moving_index(rounds[0], final)
    before, after = before[:-size], after[size:]
    while _follows(before[-size:], rounds[0], place):
        rounds.insert(0, before[-size:])
        before = before[:-size]
    while _follows(final, after[:size], place):
        final, after = after[:size], after[size:]
    first, last = _lead(rounds[0]).indices[place], _lead(final).indices[place]
    index = Name(f"loop {_depth((*rounds[0], *final))}")
    for other in (*rounds[1:2], final):
        try:
            step = _Step(first, _lead(other).indices[place], index)
            body = step.items(tuple(rounds[0]), tuple(other))
            return [*before, Loop(index.name, first, last, body, separator), *after]
        except NotUnderstood:
            continue
    if not isinstance(last, Name) or separator != "\n":
        raise NotUnderstood
    # In a triangle, only the last round is long enough to show the shape of them all.
    body = tuple(_renamed(item, {last: index}) for item in final)
    return [*before, Loop(index.name, first, last, body, separator), *after]


def _renamed(item: Item, names: dict[Name, Formula]) -> Item:
    match item:
        case Name(name, indices):
            return Name(name, tuple(substituted(index, names) for index in indices))
        case Line(items):
            return Line(tuple(_renamed(one, names) for one in items))
        case Loop(_, first, last, body):
            body = tuple(_renamed(one, names) for one in body)
            return replace(
                item, first=substituted(first, names), last=substituted(last, names), body=body
            )
    raise NotUnderstood


def _depth(items: tuple[Item, ...]) -> int:
    """Return how deeply loops are nested among the items."""
    lines = [_depth(item.items) for item in items if isinstance(item, Line)]
    loops = [_depth(item.body) + 1 for item in items if isinstance(item, Loop)]
    return max([0, *lines, *loops])


def _lead(round: list[Item]) -> Name:
    """Return the first name of a round, with the index that it has when a loop starts."""
    match round[:1]:
        case [Name() as name]:
            return name
        case [Line(items)]:
            return _lead(list(items))
        case [Loop(index, first, _, body)]:
            name = _lead(list(body))
            indices = tuple(first if one == Name(index) else one for one in name.indices)
            return Name(name.name, indices)
    raise NotUnderstood


def _moving_index(one: list[Item], other: list[Item]) -> int:
    """Return which index of the leading name counts the rounds."""
    if _letters(one) == _letters(other):
        for place, pair in enumerate(zip(_lead(one).indices, _lead(other).indices, strict=False)):
            if pair[0] != pair[1]:
                return place
    raise NotUnderstood


def _follows(one: list[Item], other: list[Item], place: int) -> bool:
    """Whether `other` is the round straight after `one`: its index at `place` is greater by 1."""
    try:
        if _moving_index(one, other) != place:
            return False
    except NotUnderstood:
        return False
    return difference(_lead(other).indices[place], _lead(one).indices[place]) == 1


def _letters(round: list[Item]) -> list[str]:
    return list(dict.fromkeys(name.name for name in variables(tuple(round))))


class _Step:
    """Generalises two rounds of a loop, whose index is `start` in one and `end` in the other.

    With `start` 1 and `end` M, the rounds `A_1 B_2` and `A_M B_{M+1}` give `A_i B_{i+1}`.
    """

    def __init__(self, start: Formula, end: Formula, index: Name) -> None:
        self._start, self._end, self._index = start, end, index

    def items(self, one: tuple[Item, ...], other: tuple[Item, ...]) -> tuple[Item, ...]:
        if len(one) != len(other):
            raise NotUnderstood
        return tuple(map(self._item, one, other))

    def _item(self, one: Item, other: Item) -> Item:
        match one, other:
            case Name(), Name() if one.name == other.name:
                return Name(one.name, self._formulas(one.indices, other.indices))
            case Line(), Line():
                return Line(self.items(one.items, other.items))
            case Loop(), Loop():
                first, last = self._formulas((one.first, one.last), (other.first, other.last))
                return replace(one, first=first, last=last, body=self.items(one.body, other.body))
        raise NotUnderstood

    def _formulas(
        self, one: tuple[Formula, ...], other: tuple[Formula, ...]
    ) -> tuple[Formula, ...]:
        if len(one) != len(other):
            raise NotUnderstood
        return tuple(map(self._formula, one, other))

    def _formula(self, one: Formula, other: Formula) -> Formula:
        if one == other:
            return one
        offset = difference(one, self._start)
        if offset is not None and offset == difference(other, self._end):
            return shifted(self._index, offset)
        match one, other:
            case Name(), Name() if one.name == other.name:
                return Name(one.name, self._formulas(one.indices, other.indices))
            case Call(), Call() if one.operator == other.operator:
                return Call(one.operator, self._formulas(one.operands, other.operands))
            case Number(), Number() if difference(self._end, self._start) == difference(one, other):
                return Call("-", (shifted(one, split_offset(self._start)[1]), self._index))
        raise NotUnderstood
