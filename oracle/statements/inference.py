"""Infer the layout of an input from its samples alone.

A layout is taken to be a series of steps, each of which reads one line or several lines alike:

    3 2        a line of two values, n and m
    5 1 4      a line of n values
    1 2        m lines of two values
    2 3

The search is breadth first, so the layout found has the fewest steps that fit every sample. The
first number may also count test cases, in which case the other steps are repeated.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from oracle.statements.description import Constraint, Item, Line, Loop, Strength
from oracle.statements.formulas import Formula, Name, NotUnderstood, call, number, shifted

#: Real formats have up to about six steps.
_MOST_STEPS = 10
#: They are found within a few dozen tries.
_MOST_TRIES = 150
#: Only the first so many single values are tried as counts.
_MOST_COUNTS = 6
#: More values than this on a line are a list, whose length we failed to find.
_MOST_VALUES = 10
#: Larger samples are left out of the search, which reads each sample on every try.
_LONGEST_SAMPLE = 2000

_COUNT = re.compile(r"\d{1,9}", re.ASCII)
_ROW, _COLUMN = Name("i"), Name("j")

Lines = list[list[str]]
#: A value's place: the number of its step, and its position on the line.
Place = tuple[int, int]
#: Each word that was read at a place, with the counts that were known by then.
Seen = dict[Place, list[tuple[str, dict[Place, int]]]]


class _Count(NamedTuple):
    """A number of lines or of values, which an earlier value of the input gives."""

    place: Place
    #: Added to the value at that place: 0, or -1 since a tree has one edge fewer than vertices.
    offset: int


class _Step(NamedTuple):
    """`rows` lines, each with `values` single values and then a list of `length` values.

    If `rows` is None there is one line, and if `length` is None there is no list.
    """

    rows: _Count | None
    values: int
    length: _Count | None


def infer(samples: list[str]) -> tuple[tuple[Item, ...], list[Constraint]]:
    """Return a layout, and the relations that hold in every sample. Raises NotUnderstood."""
    short = [one for one in samples if len(one) <= _LONGEST_SAMPLE]
    texts = [[line.split() for line in one.splitlines() if line.strip()] for one in short]
    if not texts or not all(texts):
        raise NotUnderstood
    waiting: deque[tuple[bool, list[_Step]]] = deque([(False, [])])
    for _ in range(_MOST_TRIES):
        if not waiting:
            break
        has_cases, steps = waiting.popleft()
        if steps and (seen := _read_whole(steps, texts, has_cases)):
            return _Naming(steps, seen, has_cases).described()
        if len(waiting) < _MOST_TRIES and len(steps) < _MOST_STEPS:
            waiting += [(has_cases, [*steps, one]) for one in _next_steps(steps, texts, has_cases)]
        if steps == [_Step(None, 1, None)] and not has_cases:
            waiting += [(True, [one]) for one in _next_steps([], texts, True)]
    raise NotUnderstood


def _next_steps(steps: list[_Step], texts: list[Lines], has_cases: bool) -> Iterator[_Step]:
    """Yield the steps that can come next in every sample, the likeliest first."""
    end, known = _read(steps, texts[0], int(has_cases), defaultdict(list))
    if end == len(texts[0]):
        return
    width = len(texts[0][end])
    counts = [_Count(place, offset) for offset in (0, -1) for place in list(known)[:_MOST_COUNTS]]
    shapes: list[tuple[int, _Count | None]] = [(0, count) for count in counts]
    if width <= _MOST_VALUES:
        shapes.append((width, None))
    shapes.append((1, _Count((len(steps), 0), 0)))  # The line starts with its own length.
    for rows in [None, *counts]:
        for step in (_Step(rows, *shape) for shape in shapes):
            try:
                for lines in texts:
                    _read([*steps, step], lines, int(has_cases), defaultdict(list))
            except NotUnderstood:
                continue
            yield step


def _read_whole(steps: list[_Step], texts: list[Lines], has_cases: bool) -> Seen | None:
    """Return what was read, if the steps account for every line of every sample."""
    seen: Seen = defaultdict(list)
    for lines in texts:
        if has_cases and not _COUNT.fullmatch(lines[0][0]):
            return None
        end = int(has_cases)
        try:
            for _ in range(min(int(lines[0][0]), len(lines)) if has_cases else 1):
                end, _ = _read(steps, lines, end, seen)
        except NotUnderstood:
            return None
        if end != len(lines):
            return None
    return seen


def _read(steps: list[_Step], lines: Lines, start: int, seen: Seen) -> tuple[int, dict[Place, int]]:
    """Return the number of the line after the steps, and the values that could be counts."""
    known: dict[Place, int] = {}
    for position, step in enumerate(steps):
        rows = _value(step.rows, known) if step.rows else 1
        if start + rows > len(lines):
            raise NotUnderstood
        for words in lines[start : start + rows]:
            single = enumerate(words[: step.values])
            own = {(position, at): int(word) for at, word in single if _COUNT.fullmatch(word)}
            if len(words) != step.values + (_value(step.length, known | own) if step.length else 0):
                raise NotUnderstood
            for at, word in enumerate(words):
                seen[position, min(at, step.values)].append((word, known))
            known = known if step.rows else known | own
        start += rows
    return start, known


def _value(count: _Count, known: dict[Place, int]) -> int:
    if known.get(count.place, -1) + count.offset < 0:
        raise NotUnderstood
    return known[count.place] + count.offset


class _Naming:
    """Gives the values their customary names: n and m for sizes, a and b for the rest."""

    def __init__(self, steps: list[_Step], seen: Seen, has_cases: bool) -> None:
        self._steps, self._seen, self._has_cases = steps, seen, has_cases
        self._lengths = {place: size for place in seen if (size := self._length_of(place))}
        counts = [count.place for step in steps for count in (step.rows, step.length) if count]
        self._limits = {place: size for place in seen if (size := self._limit_of(place))}
        self._sizes = {*counts, *self._lengths.values(), *self._limits.values()}
        self._names: dict[Place, str] = {}

    def described(self) -> tuple[tuple[Item, ...], list[Constraint]]:
        layout = tuple(self._item(position, step) for position, step in enumerate(self._steps))
        if self._has_cases:
            layout = (Line((Name("t"),)), Loop("case", number(1), Name("t"), layout, name="cases"))
        facts = [fact for place in sorted(self._seen) for fact in self._relations(place)]
        return layout, [Constraint("", (fact,), Strength.IMPLIED) for fact in facts]

    def _item(self, position: int, step: _Step) -> Item:
        items: list[Item] = [self._name((position, at)) for at in range(step.values)]
        if step.length:
            each = self._name((position, step.values))
            index = _COLUMN if step.rows else _ROW
            items.append(Loop(index.name, number(1), self._formula(step.length), (each,), " "))
        line = Line(tuple(items))
        return Loop("i", number(1), self._formula(step.rows), (line,)) if step.rows else line

    def _formula(self, count: _Count) -> Formula:
        return shifted(self._name(count.place), count.offset)

    def _name(self, place: Place) -> Name:
        if place not in self._names:
            letters = "nmkq" if place in self._sizes else "abcdefgh"
            letters = "suvw" if self._is_text(place) else letters
            spare = (f"{letter}{suffix}" for suffix in ("", *range(2, 999)) for letter in letters)
            self._names[place] = next(one for one in spare if one not in self._names.values())
        step = self._steps[place[0]]
        depth = bool(step.rows) + (place[1] == step.values)
        return Name(self._names[place], (_ROW, _COLUMN)[:depth])

    def _is_text(self, place: Place) -> bool:
        """A number with a leading zero is a string of digits."""
        words = (word for word, _ in self._seen.get(place, ()))
        return not all(re.fullmatch(r"0|-?(?:[1-9]\d{0,18}|\d+\.\d+)", word) for word in words)

    def _length_of(self, place: Place) -> Place | None:
        """Return the last value that always gives the length of the string at a place."""
        seen = self._seen[place]
        sizes = reversed(seen[0][1] if self._is_text(place) else {})
        return next((s for s in sizes if all(len(w) == known.get(s) for w, known in seen)), None)

    def _limit_of(self, place: Place) -> Place | None:
        """Return the first single value that no value of a list or table ever exceeds.

        They may be indices or vertices, and then a larger one would be illegal.
        """
        step = self._steps[place[0]]
        columns = [one for one in self._seen if one[0] == place[0]]
        if not (step.rows or step.length) or any(map(self._is_text, columns)):
            return None
        seen = [pair for one in columns for pair in self._seen[one]]
        fits = (s for s in seen[0][1] if all(1 <= float(w) <= known.get(s, 0) for w, known in seen))
        return next(fits, None)

    def _relations(self, place: Place) -> list[Formula]:
        name = self._name(place)
        if place in self._lengths:
            return [call("==", call("len", name), self._name(self._lengths[place]))]
        if place in self._limits:
            return [call("<=", number(1), name), call("<=", name, self._name(self._limits[place]))]
        return [call("string", name)] if self._is_text(place) else []
