"""Simulate year by year, wearing down only the shore; test for a split breadth first.

Only ice beside the sea changes, so keep that shore, with each cell's number of sea sides. A cell
that melts away adds a sea side to its neighbours from the next year on. The ice can split only in
a year when a cell melts away, and it has split if one search fails to reach all of it.

Time is O(cells + years * ice), and memory is O(ice).
"""

from collections import deque
from collections.abc import Sequence


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the first year with two or more pieces, or 0 if there is none."""
    # A cell is named row * pitch + column. The spare column keeps the rows from touching.
    pitch = len(grid[0]) + 1
    ice = {r * pitch + c: h for r, row in enumerate(grid) for c, h in enumerate(row) if h}
    if not ice or _is_split(ice, pitch):
        return 0

    shore = {cell: sides for cell in ice if (sides := _sea_sides(grid, *divmod(cell, pitch)))}
    year = 0
    while shore:
        year += 1
        melted = _wear_down(ice, shore)
        _let_sea_in(melted, ice, shore, pitch)
        if melted and ice and _is_split(ice, pitch):
            return year
    return 0


def _sea_sides(grid: Sequence[Sequence[int]], row: int, col: int) -> int:
    return sum(
        0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
    )


def _wear_down(ice: dict[int, int], shore: dict[int, int]) -> list[int]:
    """Take a year's loss from the shore, and return the cells with nothing left."""
    for cell, sides in shore.items():
        ice[cell] -= sides
    return [cell for cell in shore if ice[cell] <= 0]


def _let_sea_in(melted: list[int], ice: dict[int, int], shore: dict[int, int], pitch: int) -> None:
    for cell in melted:
        del ice[cell], shore[cell]
        for beside in (cell - pitch, cell + pitch, cell - 1, cell + 1):
            if beside in ice:
                shore[beside] = shore.get(beside, 0) + 1


def _is_split(ice: dict[int, int], pitch: int) -> bool:
    unreached = set(ice)
    queue = deque([unreached.pop()])
    while queue:
        cell = queue.popleft()
        for beside in (cell - pitch, cell + pitch, cell - 1, cell + 1):
            if beside in unreached:
                unreached.remove(beside)
                queue.append(beside)
    return bool(unreached)
