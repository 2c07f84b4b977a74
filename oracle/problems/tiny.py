"""Every legal input, in order of size."""

from collections.abc import Iterator
from itertools import count, product

from oracle.grid import Grid, Maps, box, draw, pieces
from oracle.problems.rules import Rules


def every_input(rules: Rules) -> Iterator[Maps]:
    """Without end; the supply of any one size is complete before the next begins."""
    for size in count(1):
        yield from _inputs(rules, size)


def _inputs(rules: Rules, size: int) -> Iterator[Maps]:
    yield from ((grid,) for grid in _grids(rules, size))
    for first in range(1, size) if rules.many_maps else ():
        for grid in _grids(rules, first):
            yield from ((grid, *rest) for rest in _inputs(rules, size - first))


def _grids(rules: Rules, size: int) -> Iterator[Grid]:
    margin, sides = int(rules.empty_border), range(rules.least_side, rules.most_side + 1)
    for rows in range(1, size + 1):
        cols, left_over = divmod(size, rows)
        if left_over or rows not in sides or cols not in sides:
            continue
        inside = sorted(box(rows - 2 * margin, cols - 2 * margin, (margin, margin)))
        for chosen in product((False, True), repeat=len(inside)):
            cells = [cell for cell, is_filled in zip(inside, chosen, strict=True) if is_filled]
            if not (cells or rules.may_be_empty):
                continue
            if rules.joined and len(pieces(cells, rules.joined)) > 1:
                continue
            for values in product(range(1, rules.top + 1), repeat=len(cells)):
                yield draw(rows, cols, dict(zip(cells, values, strict=True)))
