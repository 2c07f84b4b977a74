"""Work out the year in which each cell melts away, then rebuild the iceberg in reverse time.

Take a cell of height h with k sea sides, which became sea in the years y1 ... yk (0 for the
original sea). By the end of year t it has lost (t - y1) + ... + (t - yk), so it is due to go in
year ceil((h + y1 + ... + yk) / k). Call y1 + ... + yk its *grace*. File every shore cell under its
due year and go through the years in order. A cell that goes gives each neighbour a new sea side,
which can only bring the neighbour's year forward, so the first entry met for a cell is the one
that counts.

Disjoint sets cannot split, but they can merge. So put the cells back, last to melt first, counting
the pieces; the answer is the earliest year that ends with two or more.

A cell is filed at most five times. Time is O(cells + ice * log(ice)) at worst, close to linear in
practice, however many years pass. Memory is O(cells), in packed arrays.
"""

from array import array
from collections import defaultdict
from collections.abc import MutableSequence, Sequence

_Calendar = defaultdict[int, MutableSequence[int]]  # from a year to the cells filed under it

_OFF_BOARD = b"\xff"
# Tables for bytes.translate, from a cell's value to 1 or 0.
_IS_SEA = b"\1" + bytes(255)
_IS_ICE = b"\0" + b"\1" * 254 + b"\0"


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the first year with two or more pieces, or 0 if there is none."""
    stride = len(grid[0]) + 1
    edge = _OFF_BOARD * stride
    board = bytearray(_OFF_BOARD).join([edge, *map(bytes, grid), edge])
    order, gone_by = _melting_order(board, stride)
    return _earliest_split(order, gone_by, len(board), stride)


def _melting_order(board: bytearray, stride: int) -> tuple[Sequence[int], list[int]]:
    """Return the cells in the order they melt, and how many have gone by the end of each year.

    On a board with no sea nothing melts. On any other, everything does.
    """
    standing = board.translate(_IS_ICE)
    sea_sides, due = _first_shore(board, standing, stride)
    grace = array("i", [0]) * len(board)

    order = array("i")
    gone_by = [0]
    while due:
        year = len(gone_by)
        for cell in due[year]:
            if not standing[cell]:
                continue
            standing[cell] = 0
            order.append(cell)
            for near in (cell - stride, cell - 1, cell + 1, cell + stride):
                if standing[near]:
                    sea_sides[near] = sides = sea_sides[near] + 1
                    grace[near] = spared = grace[near] + year
                    # This gives the present year only for a cell that was due in it anyway.
                    due[(board[near] + spared + sides - 1) // sides].append(near)
        del due[year]
        gone_by.append(len(order))
    return order, gone_by


def _first_shore(board: bytearray, ice: bytearray, stride: int) -> tuple[bytearray, _Calendar]:
    """Count each cell's sea sides at the start, and file the cells that have any."""
    sea = board.translate(_IS_SEA)
    sea_sides = bytearray(len(board))
    due: _Calendar = defaultdict(lambda: array("i"))
    cell = 0
    while (cell := ice.find(1, cell + 1)) >= 0:
        if sides := sea[cell - stride] + sea[cell - 1] + sea[cell + 1] + sea[cell + stride]:
            sea_sides[cell] = sides
            due[(board[cell] + sides - 1) // sides].append(cell)
    return sea_sides, due


def _earliest_split(order: Sequence[int], gone_by: list[int], size: int, stride: int) -> int:
    parent = array("i", [0]) * size  # 0, which is off the board, marks a cell not yet put back
    pieces = earliest = 0
    for year in reversed(range(len(gone_by) - 1)):
        # Putting back what melts in the following year leaves the board as this year ends.
        for cell in order[gone_by[year] : gone_by[year + 1]]:
            parent[cell] = root = cell
            pieces += 1
            for near in (cell - stride, cell - 1, cell + 1, cell + stride):
                other = parent[near]
                if other and other != root:
                    while (above := parent[other]) != other:  # find, halving the path
                        parent[other] = grandparent = parent[above]
                        other = grandparent
                    if other != root:
                        parent[root] = other
                        root = other
                        pieces -= 1
        if pieces >= 2:
            earliest = year
    return earliest
