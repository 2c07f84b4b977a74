"""Sink one island at a time with a breadth-first search, and count the searches.

The map is laid out as one flat array with sea all round it, so a neighbour is a fixed offset away
and needs no bounds check. ``bytearray.find`` crosses the open sea to the next island.

Time and memory are O(cells).
"""

from collections import deque
from collections.abc import Sequence

_SEA = 0
_LAND = 1


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the number of islands."""
    stride = len(grid[0]) + 1
    chart = _flatten(grid, stride)
    steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    islands = 0
    landfall = 0
    while (landfall := chart.find(_LAND, landfall)) >= 0:
        _sink(chart, landfall, steps)
        islands += 1
    return islands


def _flatten(grid: Sequence[Sequence[int]], stride: int) -> bytearray:
    """Join the rows, with a cell of sea between them and a margin of sea at both ends."""
    margin = bytes(stride)
    return bytearray(1).join([margin, *map(bytes, grid), margin])


def _sink(chart: bytearray, landfall: int, steps: tuple[int, ...]) -> None:
    """Turn the whole island that holds ``landfall`` into sea."""
    chart[landfall] = _SEA
    queue = deque((landfall,))
    while queue:
        cell = queue.popleft()
        for step in steps:
            if chart[cell + step]:
                chart[cell + step] = _SEA
                queue.append(cell + step)
