"""The usual contest method, as C++ write-ups give it: flood, collect, then remove.

Pad the board with a ring of empty cells, so that its corner is always outside air. Each hour, flood
from that corner with fresh ``visited`` marks. Cheese that the flood runs into gets a melt mark, so
that it is collected once. It is removed only when the flood is over; any sooner, and the air would
pass through it within the same hour.

Time is O(hours * cells), and memory is O(cells).
"""

from collections import deque
from collections.abc import Sequence

_DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def solve(grid: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Return the hours until no cheese is left, and the cells that melt in the last hour."""
    board = _padded(grid)
    remaining = sum(sum(row) for row in board)
    hours = before_last_melt = 0
    while remaining > 0:
        before_last_melt = remaining
        for r, c in _collect_melting(board):
            board[r][c] = 0
            remaining -= 1
        hours += 1
    return hours, before_last_melt


def _padded(grid: Sequence[Sequence[int]]) -> list[list[int]]:
    cols = len(grid[0]) + 2
    return [[0] * cols, *([0, *row, 0] for row in grid), [0] * cols]


def _collect_melting(board: list[list[int]]) -> list[tuple[int, int]]:
    rows, cols = len(board), len(board[0])
    visited = [[False] * cols for _ in range(rows)]
    melts = [[False] * cols for _ in range(rows)]
    to_melt = []

    visited[0][0] = True
    air = deque([(0, 0)])
    while air:
        r, c = air.popleft()
        for dr, dc in _DIRECTIONS:
            nr, nc = r + dr, c + dc
            if not (0 <= nr < rows and 0 <= nc < cols):
                continue
            if board[nr][nc]:
                if not melts[nr][nc]:
                    melts[nr][nc] = True
                    to_melt.append((nr, nc))
            elif not visited[nr][nc]:
                visited[nr][nc] = True
                air.append((nr, nc))
    return to_melt
