"""Keep the empty cells in disjoint sets, and melt cheese with two sides in the outside's set.

A rim of empty cells stands for the outside. A melted cell is added as a new empty cell and merged
with those beside it, which also joins any hole that it opens to the outside. Only cheese beside an
empty cell, air or not, can melt, so that surface alone is examined each hour.

Time is O(cells + hours * surface) set operations, and memory is O(cells).
"""

from collections.abc import Sequence

_Point = tuple[int, int]
_Forest = dict[_Point, _Point]  # each empty cell's link towards the root of its set

_RIM_CORNER = (-1, -1)


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the hours until no cheese is left."""
    cheese = {(y, x) for y, row in enumerate(grid) for x, value in enumerate(row) if value}
    forest: _Forest = {}
    for y in range(-1, len(grid) + 1):
        for x in range(-1, len(grid[0]) + 1):
            if (y, x) not in cheese:
                _add_empty(forest, (y, x))
    surface = {point for point in cheese if not cheese.issuperset(_around(point))}

    hours = 0
    while cheese:
        melting = {point for point in surface if _sides_in_air(forest, point) >= 2}
        cheese -= melting
        surface -= melting
        for point in melting:
            _add_empty(forest, point)
            surface.update(cheese.intersection(_around(point)))
        hours += 1
    return hours


def _around(point: _Point) -> tuple[_Point, ...]:
    y, x = point
    return (y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)


def _root(forest: _Forest, point: _Point) -> _Point:
    """Find the root, pointing each cell on the way at its grandparent."""
    while (link := forest[point]) != point:
        forest[point] = forest[link]
        point = link
    return point


def _add_empty(forest: _Forest, point: _Point) -> None:
    """Add an empty cell. A set's root is its least point, so the outside's is the rim's corner."""
    forest[point] = point
    roots = [point, *(_root(forest, side) for side in _around(point) if side in forest)]
    least = min(roots)
    for root in roots:
        forest[root] = least


def _sides_in_air(forest: _Forest, point: _Point) -> int:
    return sum(side in forest and _root(forest, side) == _RIM_CORNER for side in _around(point))
