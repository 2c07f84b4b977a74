"""Each hour, paint the outside afresh by recursion, then count each cheese cell's painted sides.

The board gets a frame of empty cells, so one search from a corner finds all the outside air. The
paint goes on a copy, which melting does not alter: that makes all the cheese melt at once.

Time is O(hours * cells), memory is O(cells), and the recursion is as deep as the board is large.
"""

import sys
from collections.abc import Sequence

_EMPTY = 0
_AIR = 2


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the hours until no cheese is left."""
    blank = [_EMPTY] * len(grid[0])
    board = [[_EMPTY, *line, _EMPTY] for line in (blank, *grid, blank)]

    saved_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(saved_limit + len(board) * len(board[0]) + 10)
    try:
        hours = 0
        while any(map(any, board)):
            _melt_for_an_hour(board)
            hours += 1
        return hours
    finally:
        sys.setrecursionlimit(saved_limit)


def _melt_for_an_hour(board: list[list[int]]) -> None:
    canvas = [line.copy() for line in board]
    _paint(canvas, 0, 0)
    for i, line in enumerate(board):
        for j, is_cheese in enumerate(line):
            if is_cheese:
                around = (canvas[i - 1][j], canvas[i + 1][j], canvas[i][j - 1], canvas[i][j + 1])
                if around.count(_AIR) >= 2:
                    line[j] = _EMPTY


def _paint(canvas: list[list[int]], i: int, j: int) -> None:
    line = canvas[i]
    line[j] = _AIR
    if j + 1 < len(line) and line[j + 1] == _EMPTY:
        _paint(canvas, i, j + 1)
    if j > 0 and line[j - 1] == _EMPTY:
        _paint(canvas, i, j - 1)
    if i + 1 < len(canvas) and canvas[i + 1][j] == _EMPTY:
        _paint(canvas, i + 1, j)
    if i > 0 and canvas[i - 1][j] == _EMPTY:
        _paint(canvas, i - 1, j)
