"""Spread the air once, counting how often it knocks on each cell of cheese.

Outside air stays outside air, so each cell joins it once and then knocks once on each neighbour.
An empty cell gives way at the first knock, within the hour. Cheese gives way at the second, and
joins the air for the next hour. The search is confined to the cheese's bounding box, since all
that lies beyond is air.

Time and memory are O(cells).
"""

from collections import deque
from collections.abc import Sequence

# The states of a cell. Cheese goes from _WHOLE to _KNOCKED to _DONE.
_EMPTY, _WHOLE, _KNOCKED, _DONE = range(4)


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the hours until no cheese is left."""
    box = _bounding_box(grid)
    if not box:
        return 0

    # One flat array: air between the rows and around them, then a fence at either end.
    span = len(box[0]) + 1
    fence, gap = bytes([_DONE]) * span, bytes(span)
    state = bytearray(fence + gap + b"\0".join(box) + gap + fence)
    state[span] = _DONE

    hours = 0
    fresh_air = deque([span])
    while fresh_air := _spread(fresh_air, state, span):
        hours += 1
    return hours


def _bounding_box(grid: Sequence[Sequence[int]]) -> list[bytes]:
    rows = [bytes(row) for row in grid]
    used = [index for index, row in enumerate(rows) if _WHOLE in row]
    if not used:
        return []
    left = min([rows[index].find(_WHOLE) for index in used])
    right = max([rows[index].rfind(_WHOLE) for index in used])
    return [row[left : right + 1] for row in rows[used[0] : used[-1] + 1]]


def _spread(air: deque[int], state: bytearray, span: int) -> deque[int]:
    """Take new air as far as it goes, and return the cheese that melts as a result."""
    melting: deque[int] = deque()
    while air:
        here = air.popleft()
        for there in (here - span, here - 1, here + 1, here + span):
            found = state[there]
            if found == _DONE:
                continue
            if found == _WHOLE:
                state[there] = _KNOCKED
            else:
                state[there] = _DONE
                (air if found == _EMPTY else melting).append(there)
    return melting
