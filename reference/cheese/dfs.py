"""Each hour, let every cell of cheese ask whether it has a way out.

A recursive search from the edges of the board finds the empty cells that are open to the outside.
Cheese then survives the hour only if it is *sheltered*: off the edge, with no open cell beside it.
The survivors form a new set, so no cell sees another melt within the hour.

Time is O(hours * cells), memory is O(cells), and the recursion is as deep as the board is large.
"""

import sys
from collections.abc import Sequence

_Cell = tuple[int, int]


def solve(grid: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Return the hours until no cheese is left, and the cells that melt in the last hour."""
    height, width = len(grid), len(grid[0])
    cheese = {(y, x) for y in range(height) for x in range(width) if grid[y][x]}
    hours = before_last = 0

    old_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(old_limit + height * width + 10)
    try:
        while cheese:
            hours += 1
            before_last = len(cheese)
            cheese = _sheltered(cheese, _open_cells(cheese, height, width))
    finally:
        sys.setrecursionlimit(old_limit)
    return hours, before_last


def _open_cells(cheese: set[_Cell], height: int, width: int) -> list[list[bool]]:
    """Mark the empty cells that have a path to the edge of the board."""
    is_open = [[False] * width for _ in range(height)]

    def blow(y: int, x: int) -> None:
        if 0 <= y < height and 0 <= x < width and not is_open[y][x] and (y, x) not in cheese:
            is_open[y][x] = True
            blow(y, x + 1)
            blow(y, x - 1)
            blow(y + 1, x)
            blow(y - 1, x)

    for y in range(height):
        blow(y, 0)
        blow(y, width - 1)
    for x in range(width):
        blow(0, x)
        blow(height - 1, x)
    return is_open


def _sheltered(cheese: set[_Cell], is_open: list[list[bool]]) -> set[_Cell]:
    bottom, right = len(is_open) - 1, len(is_open[0]) - 1
    return {
        (y, x)
        for y, x in cheese
        if 0 < y < bottom
        and 0 < x < right
        and not (is_open[y - 1][x] or is_open[y + 1][x] or is_open[y][x - 1] or is_open[y][x + 1])
    }
