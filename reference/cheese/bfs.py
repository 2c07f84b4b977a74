"""Find every cell's melting hour in a single 0-1 breadth-first search.

Air crosses an empty cell at once and a cell of cheese in an hour. So cheese melts in the hour given
by its distance from the outside, where entering cheese costs 1 and entering an empty cell costs 0.
The search goes one distance at a time; the answer is the last distance and the cheese found at it.

The board is one flat array, with a cell of air between its rows. The free steps take a whole run
of empty cells at a time, which makes open space cheap. A run may carry on from one row into the
next, and rightly so: it passes through the outside.

Time and memory are O(cells).
"""

from collections import deque
from collections.abc import Sequence


def solve(grid: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Return the hours until no cheese is left, and the cells that melt in the last hour."""
    stride = len(grid[0]) + 1
    # Above and below the board lies a row of air, then a wall that is never entered.
    air, wall = bytes(stride), b"\1" * stride
    solid = b"\0".join([wall + air, *map(bytes, grid), air + wall])
    unseen = bytearray(b"\1") * len(solid)
    unseen[:stride] = unseen[-stride:] = bytes(stride)

    hours = last_melted = 0
    melting = _flood(stride, solid, unseen, stride)
    while melting:
        hours += 1
        last_melted = len(melting)
        melting = _uncover(melting, solid, unseen, stride)
    return hours, last_melted


def _uncover(melted: list[int], solid: bytes, unseen: bytearray, stride: int) -> list[int]:
    """Return the cheese that the air reaches once ``melted`` is gone."""
    exposed = []
    for cell in melted:
        for side in (cell - stride, cell - 1, cell + 1, cell + stride):
            if unseen[side]:
                if solid[side]:
                    unseen[side] = 0
                    exposed.append(side)
                else:
                    exposed += _flood(side, solid, unseen, stride)
    return exposed


def _flood(opening: int, solid: bytes, unseen: bytearray, stride: int) -> list[int]:
    """Fill the empty region around ``opening`` with air, and return the new cheese it touches."""
    exposed = []
    spans = deque([(opening, opening + 1)])
    while spans:
        cell, end = spans.popleft()
        while (cell := unseen.find(1, cell, end)) >= 0:
            if solid[cell]:
                unseen[cell] = 0
                exposed.append(cell)
            else:
                start, stop = solid.rfind(1, 0, cell) + 1, solid.find(1, cell)
                unseen[start:stop] = bytes(stop - start)
                spans.append((start - 1, stop + 1))
                spans.append((start - stride, stop - stride))
                spans.append((start + stride, stop + stride))
    return exposed
