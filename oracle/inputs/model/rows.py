"""Slots whose values do not all share their bounds: a table of rows, and a list of parents."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from oracle.inputs.model.slots import (
    BadValue,
    Slot,
    Values,
    clamp,
    clamp_all,
    first_repeat,
    made_distinct,
)
from oracle.message import Message, say

Bounds = tuple[int, int]
Columns = Sequence[Sequence[int]]


def interleaved(columns: Columns) -> Values:
    """Return the values of a table row after row."""
    width, rows = len(columns), min(map(len, columns), default=0)
    values = [0] * (width * rows)
    for offset, column in enumerate(columns):
        values[offset::width] = column[:rows]
    return tuple(values)


def with_distinct_rows(columns: Columns, bounds: Sequence[Bounds]) -> Columns:
    """Move equal rows apart. Each row is read as one number, with a column for each digit."""
    if len(set(zip(*columns, strict=True))) == len(columns[0]):
        return columns
    numbers: Sequence[int] = [0] * len(columns[0])
    for column, (lo, hi) in zip(columns, bounds, strict=True):
        base = hi - lo + 1
        numbers = [high * base + value - lo for high, value in zip(numbers, column, strict=True)]
    numbers = made_distinct(numbers, 0, possible_rows(bounds) - 1)
    result = []
    for lo, hi in reversed(bounds):
        base = hi - lo + 1
        result.append([lo + number % base for number in numbers])
        numbers = [number // base for number in numbers]
    return result[::-1]


def possible_rows(bounds: Sequence[Bounds]) -> int:
    return prod(hi - lo + 1 for lo, hi in bounds)


@dataclass(slots=True, eq=False)
class Rows(Slot):
    """Lines with one value from each of `ranges`."""

    ranges: tuple[Bounds, ...] = ()
    #: Whether no line may appear twice.
    distinct: bool = False

    @classmethod
    def of(cls, rows: int, ranges: Sequence[Bounds], distinct: bool = False) -> "Rows":
        lo, hi = min(lo for lo, _ in ranges), max(hi for _, hi in ranges)
        return cls(rows, len(ranges), lo, hi, ranges=tuple(ranges), distinct=distinct)

    @property
    def upper_bounds(self) -> Values:
        return tuple(hi for _, hi in self.ranges)

    def bounds(self, offset: int) -> Bounds:
        return self.ranges[offset % self.cols]

    def columns(self, values: Values) -> list[Values]:
        return [values[column :: self.cols] for column in range(self.cols)]

    def impossibility(self) -> Message | None:
        for lo, hi in self.ranges:
            if lo > hi and self.rows:
                return say("no value is from {lo} to {hi}", lo=lo, hi=hi)
        if self.distinct and self.rows > max(0, possible_rows(self.ranges)):
            return say("{count} such lines cannot all differ", count=self.rows)
        return Slot.impossibility(self)

    def bad_value(self, values: Values) -> BadValue | None:
        for column, (lo, hi) in zip(self.columns(values), self.ranges, strict=True):
            if column and not lo <= min(column) <= max(column) <= hi:
                return self._out_of_bounds(values)
        if self.distinct and len(set(lines := self.lines(values))) < len(lines):
            row = first_repeat(lines)
            line = self.spelling.write(lines[row])
            return BadValue(row * self.cols, say("the line {line} is repeated", line=line))
        return None

    def fit(self, values: Values, width: int = 0) -> Values:
        columns: Columns = [
            column[: self.rows] + [clamp(0, lo, hi)] * (self.rows - len(column))
            for column, (lo, hi) in zip(self._clamped_columns(values), self.ranges, strict=True)
        ]
        return interleaved(with_distinct_rows(columns, self.ranges) if self.distinct else columns)

    def lines(self, values: Values) -> list[Values]:
        return list(zip(*[iter(values)] * self.cols, strict=False))

    def decode(self, values: Values) -> list[Values]:
        return self.lines(values)

    def _clamped_columns(self, values: Values) -> list[list[int]]:
        pairs = zip(self.columns(values), self.ranges, strict=True)
        return [list(clamp_all(column, lo, hi)) for column, (lo, hi) in pairs]


@dataclass(slots=True, eq=False)
class Parents(Slot):
    """The parent of each vertex but the first, which is `lo`. A parent comes before its child."""

    def bounds(self, offset: int) -> Bounds:
        return self.lo, self.lo + offset

    def bad_value(self, values: Values) -> BadValue | None:
        if all(self.lo <= parent <= latest for latest, parent in enumerate(values, self.lo)):
            return None
        return self._out_of_bounds(values)

    def fit(self, values: Values, width: int = 0) -> Values:
        latest_parents = range(self.lo, self.lo + self.cols)
        return tuple(map(min, Slot.fit(self, values), latest_parents))
