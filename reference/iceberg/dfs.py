"""Survey the iceberg with one recursive walk a year.

The walk does two jobs. It counts the ice it can reach: less than all of it means a split. And it
notes each time it looks from a cell into the sea: that cell loses 1 this year. The losses are taken
after the walk, so that all ice melts at once, and the same notes serve until a cell melts away.

Time is O(cells + years * ice), memory is O(cells), and the recursion is as deep as there is ice.
"""

import sys
from collections.abc import Sequence

_SEA = 0
_OFF_BOARD = -1


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the first year with two or more pieces, or 0 if there is none."""
    width = len(grid[0]) + 2
    heights = [_OFF_BOARD] * width
    for row in grid:
        heights += [_OFF_BOARD, *row, _OFF_BOARD]
    heights += [_OFF_BOARD] * width
    ice = [cell for cell, height in enumerate(heights) if height > 0]

    usual_limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(usual_limit + len(ice) + 10)
        return _year_of_split(heights, width, ice)
    finally:
        sys.setrecursionlimit(usual_limit)


def _year_of_split(heights: list[int], width: int, ice: list[int]) -> int:
    year = 0
    while ice:
        reached, losses = _survey(heights, width, ice[0])
        if reached < len(ice):
            return year
        if not losses:
            break
        year += _melt_until_a_cell_goes(heights, losses)
        ice = [cell for cell in ice if heights[cell]]
    return 0


def _survey(heights: list[int], width: int, start: int) -> tuple[int, list[int]]:
    """Return the size of the piece at ``start``, and its cells listed once per sea side."""
    visited = bytearray(len(heights))
    losses: list[int] = []

    def walk(cell: int) -> int:
        visited[cell] = True
        size = 1
        for neighbour in (cell + 1, cell - 1, cell + width, cell - width):
            if visited[neighbour]:
                continue
            if heights[neighbour] == _SEA:
                losses.append(cell)
            elif heights[neighbour] != _OFF_BOARD:
                size += walk(neighbour)
        return size

    return walk(start), losses


def _melt_until_a_cell_goes(heights: list[int], losses: list[int]) -> int:
    """Take the same losses every year until the coast changes, and return the years spent."""
    years = 0
    while all(heights[cell] for cell in losses):
        years += 1
        for cell in losses:
            if heights[cell]:
                heights[cell] -= 1
    return years
