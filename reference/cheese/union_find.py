"""Keep the empty regions as disjoint sets, one of which is the outside.

Regions only ever grow and merge, so nothing needs flooding. Each hour, pick out the cheese with a
side in the outside's set, then join each picked cell to the empty cells around it. A hole that is
broken into becomes outside air by that one union.

Time is O(cells + hours * cheese) set operations, and memory is O(cells).
"""

from collections.abc import Sequence


class _Regions:
    """Disjoint sets of cells, by size and with path compression."""

    def __init__(self, count: int) -> None:
        self._leader = list(range(count))
        self._size = [1] * count

    def find(self, cell: int) -> int:
        root = cell
        while self._leader[root] != root:
            root = self._leader[root]
        while cell != root:
            following = self._leader[cell]
            self._leader[cell] = root
            cell = following
        return root

    def join(self, one: int, other: int) -> None:
        large, small = self.find(one), self.find(other)
        if large == small:
            return
        if self._size[large] < self._size[small]:
            large, small = small, large
        self._leader[small] = large
        self._size[large] += self._size[small]


def solve(grid: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Return the hours until no cheese is left, and the cells that melt in the last hour."""
    rows, cols = len(grid), len(grid[0])
    outside = rows * cols  # one extra cell stands for everything off the board
    regions = _Regions(outside + 1)
    cheese = {r * cols + c for r in range(rows) for c in range(cols) if grid[r][c]}

    def sides(cell: int) -> tuple[int, int, int, int]:
        r, c = divmod(cell, cols)
        return (
            cell - cols if r > 0 else outside,
            cell + cols if r < rows - 1 else outside,
            cell - 1 if c > 0 else outside,
            cell + 1 if c < cols - 1 else outside,
        )

    def join_to_empty_sides(cell: int) -> None:
        for side in sides(cell):
            if side not in cheese:
                regions.join(cell, side)

    def touches(cell: int, region: int) -> bool:
        return any(side not in cheese and regions.find(side) == region for side in sides(cell))

    for cell in range(outside):
        if cell not in cheese:
            join_to_empty_sides(cell)

    hours = 0
    melting: list[int] = []
    while cheese:
        hours += 1
        air = regions.find(outside)
        melting = [cell for cell in cheese if touches(cell, air)]
        cheese.difference_update(melting)
        for cell in melting:
            join_to_empty_sides(cell)
    return hours, len(melting)
