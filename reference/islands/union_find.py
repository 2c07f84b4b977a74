"""Cut every row into strips of land, and merge the strips that touch.

Each strip starts as an island of its own. Strips in adjacent rows touch when they overlap or meet
at a corner, and one sweep along the two rows finds every such pair. Each merge of two different
sets leaves one island fewer.

Time is O(cells + strips * log(strips)) at worst, and memory is O(strips).
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

_Strip = tuple[int, int, int]  # first column, one past the last column, label


class _Islands:
    """Disjoint sets of strip labels, with a count of the sets."""

    def __init__(self) -> None:
        self.parent: list[int] = []
        self.count = 0

    def add(self) -> int:
        label = len(self.parent)
        self.parent.append(label)
        self.count += 1
        return label

    def find(self, label: int) -> int:
        while self.parent[label] != label:
            self.parent[label] = self.parent[self.parent[label]]
            label = self.parent[label]
        return label

    def merge(self, first: int, second: int) -> None:
        first, second = self.find(first), self.find(second)
        if first != second:
            self.parent[max(first, second)] = min(first, second)
            self.count -= 1


def solve(grid: Sequence[Sequence[int]]) -> int:
    """Return the number of islands."""
    islands = _Islands()
    above: list[_Strip] = []
    for row in grid:
        below = [(start, stop, islands.add()) for start, stop in _land_spans(row)]
        for upper, lower in _touching(above, below):
            islands.merge(upper, lower)
        above = below
    return islands.count


def _land_spans(row: Sequence[int]) -> Iterator[tuple[int, int]]:
    start = 0
    for is_land, cells in groupby(row):
        stop = start + len(list(cells))
        if is_land:
            yield start, stop
        start = stop


def _touching(above: list[_Strip], below: list[_Strip]) -> Iterator[tuple[int, int]]:
    """Yield the labels of each pair of strips that share a side or a corner."""
    i = j = 0
    while i < len(above) and j < len(below):
        upper_start, upper_stop, upper = above[i]
        lower_start, lower_stop, lower = below[j]
        if upper_start <= lower_stop and lower_start <= upper_stop:
            yield upper, lower
        # The strip that ends first cannot reach anything further right.
        if upper_stop < lower_stop:
            i += 1
        else:
            j += 1
