"""Ways to make any input smaller by guessing at its structure. The validator has the last word.

table  the input as lines of words
block  a run of lines of one width: a matrix, or a list with an item on each line
count  a number, earlier in the input, that equals a length and so may be what announces it
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, groupby
from typing import NamedTuple

from oracle.problems.moves import spans

Table = list[list[str]]
Place = tuple[int, int]
Span = tuple[int, int]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_NOTHING: Span = (0, 0)
_MOST_COUNTS, _MOST_BLOCKS = 4, 40


class Block(NamedTuple):
    start: int
    rows: int
    cols: int
    #: Its cells are the characters of each line's only word.
    packed: bool


def _blocks(table: Table) -> Iterator[Block]:
    """A header can be as wide as the rows beneath it, so a run may also start a little late."""
    for packed in (False, True):
        widths = [
            len(line[0]) * (len(line) == 1) if packed and line else len(line) for line in table
        ]
        start = 0
        for cols, run in groupby(widths):
            rows = len(list(run))
            for late in range(min(3, rows)) if cols > packed else ():
                yield Block(start + late, rows - late, cols, packed)
            if rows > 1 and cols > packed:
                yield Block(start, 1, cols, packed)
            start += rows


def _counts(table: Table, before: int, length: int) -> list[Place]:
    """On the few lines just above, and at the very top."""
    lines = sorted({*range(min(2, before)), *range(max(0, before - 2), before)}, reverse=True)
    found = [(r, c) for r in lines for c, word in enumerate(table[r][:8]) if word == str(length)]
    return found[:_MOST_COUNTS]


def _recounted(table: Table, before: int, changes: dict[int, int]) -> Iterator[Table]:
    """With each choice of the counts of the old lengths set to the new, and last with none."""
    options = [
        (place, str(new + slack))
        for old, new in changes.items()
        for slack in (0, 1)  # A tree's N announces N - 1 lines.
        for place in _counts(table, before, old + slack)
    ]
    for chosen in (*combinations(options, 1), *combinations(options, 2), ()):
        copy = table[:]
        for (r, c), word in chosen:
            copy[r] = [*copy[r][:c], word, *copy[r][c + 1 :]]
        yield copy


def _cut(table: Table, block: Block, rows: Span, cols: Span) -> Iterator[Table]:
    def narrowed(line: list[str]) -> list[str]:
        if block.packed:
            return [line[0][: cols[0]] + line[0][cols[1] :]]
        return line[: cols[0]] + line[cols[1] :]

    end = block.start + block.rows
    body = table[block.start : end]
    body = [narrowed(line) for line in body[: rows[0]] + body[rows[1] :]]
    lengths = ((block.rows, rows), (block.cols, cols))
    changes = {old: old - (stop - start) for old, (start, stop) in lengths if stop}
    yield from _recounted(table[: block.start] + body + table[end:], block.start, changes)


def _large_blocks(table: Table) -> list[Block]:
    return sorted(_blocks(table), key=lambda block: -block.rows * block.cols)[:_MOST_BLOCKS]


def _drop_rows(parts: int, table: Table) -> Iterator[Table]:
    for block in _large_blocks(table):
        for span in spans(block.rows, parts):
            yield from _cut(table, block, span, _NOTHING)


def _drop_cols(parts: int, table: Table) -> Iterator[Table]:
    for block in _large_blocks(table):
        for span in spans(block.cols, parts) if block.cols > 1 else ():
            yield from _cut(table, block, _NOTHING, span)


def _drop_both(parts: int, table: Table) -> Iterator[Table]:
    """From a square: the same rows and columns first, as an adjacency matrix needs."""
    for block in _large_blocks(table):
        cuts = spans(block.rows, parts) if block.rows == block.cols > 1 else []
        pairs = [(a, b) for a in cuts for b in cuts if a[1] - a[0] == b[1] - b[0]]
        for rows, cols in sorted(pairs, key=lambda pair: pair[0] != pair[1]):
            yield from _cut(table, block, rows, cols)


def _drop_sections(table: Table) -> Iterator[Table]:
    """One of several test cases: a header with the blocks under it, and one off the first count."""
    starts = sorted({block.start for block in _blocks(table) if not block.packed} | {len(table)})
    for i, start in enumerate(starts):
        for end in starts[i + 1 : i + 7]:
            rest = table[:start] + table[end:]
            if start and len(table[0]) == 1 and _INTEGER.fullmatch(table[0][0]):
                yield [[str(int(table[0][0]) - 1)], *rest[1:]]
            yield rest


def _drop_counted_items(table: Table) -> Iterator[Table]:
    """From a line that begins with its own count."""
    for r, line in enumerate(table):
        for start, stop in spans(len(line) - 1, 8) if line[:1] == [str(len(line) - 1)] else ():
            items = line[1 : start + 1] + line[stop + 1 :]
            yield [*table[:r], [str(len(items)), *items], *table[r + 1 :]]


def _lowered(word: str) -> list[str]:
    if _INTEGER.fullmatch(word):
        value = int(word)
        step = 1 if value > 0 else -1
        lower = {0, step, step * (abs(value) // 2), value - step * (abs(value) // 8), value - step}
        return [str(new) for new in sorted(lower, key=abs) if abs(new) < abs(value)]
    least = min(word)
    return [word[:i] + least + word[i + 1 :] for i in range(min(64, len(word))) if word[i] != least]


def _rank_numbers(table: Table) -> Iterator[Table]:
    """All the numbers of a block at once, keeping their order."""
    for block in _large_blocks(table):
        body = table[block.start : block.start + block.rows]
        if not block.packed and all(_INTEGER.fullmatch(word) for line in body for word in line):
            values = sorted({int(word) for line in body for word in line})
            for first in (0, 1):
                rank = {str(value): str(i) for i, value in enumerate(values, first)}
                ranked = [[rank[word] for word in line] for line in body]
                yield table[: block.start] + ranked + table[block.start + block.rows :]


def _lower_each(table: Table) -> Iterator[Table]:
    for r, line in enumerate(table):
        for c, word in enumerate(line):
            for new in _lowered(word):
                yield [*table[:r], [*line[:c], new, *line[c + 1 :]], *table[r + 1 :]]


def _on_text(move: Callable[[Table], Iterator[Table]], text: str) -> Iterator[str]:
    for table in move([line.split() for line in text.splitlines()]):
        yield "".join(" ".join(line) + "\n" for line in table)


def sort_key(text: str) -> tuple[int, int, str]:
    return len(text.split()), len(text), text


_DROPS = (_drop_both, _drop_rows, _drop_cols)
_ON_TABLES: list[Callable[[Table], Iterator[Table]]] = [
    *(partial(drop, parts) for parts in (2, 5) for drop in _DROPS),
    _drop_sections,
    *(partial(drop, 32) for drop in _DROPS),
    *(_drop_counted_items, _rank_numbers, _lower_each),
]
MOVES = [partial(_on_text, move) for move in _ON_TABLES]
