"""Explore each island with a recursive depth-first search.

Land that no earlier search has seen belongs to a new island. A search may wind through all the
land before it returns once, so the recursion can be as deep as there are land cells.

Time and memory are O(cells).
"""

import sys
from collections.abc import Sequence


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the number of islands."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + sum(map(sum, grid)) + 10)
    try:
        return _count_islands(grid)
    finally:
        sys.setrecursionlimit(limit)


def _count_islands(grid: Sequence[Sequence[int]]) -> int:
    height, width = len(grid), len(grid[0])
    seen = [[False] * width for _ in range(height)]

    def explore(row: int, col: int) -> None:
        seen[row][col] = True
        for r in (row - 1, row, row + 1):
            for c in (col - 1, col, col + 1):
                if 0 <= r < height and 0 <= c < width and grid[r][c] and not seen[r][c]:
                    explore(r, c)

    islands = 0
    for row in range(height):
        for col in range(width):
            if grid[row][col] and not seen[row][col]:
                islands += 1
                explore(row, col)
    return islands
