"""Trees and graphs, of the shapes that break real programs.

Every graph begins as a tree of some shape, a part of one or a lattice, and then gets further edges.
Vertices are numbered from 0 here, and get their real numbers last. Until then the edge from `u` to
`v` is the one number `u * n + v`, since half a million tuples take twice as long to handle.
"""

from collections.abc import Callable
from itertools import compress
from math import isqrt
from operator import gt

from oracle.inputs.generate.choices import Choices, RandomChoices
from oracle.inputs.model.edges import Edges

#: The first end of each edge, and the second.
Ends = tuple[list[int], list[int]]
#: Gives the parent of vertex `v` in a tree of `n` vertices, as an earlier vertex.
Shape = Callable[[Choices, int, int], int]

SHAPES: dict[str, Shape] = {
    "random": lambda choices, v, n: choices.integer(0, v - 1),
    "path": lambda choices, v, n: v - 1,
    "star": lambda choices, v, n: 0,
    "binary": lambda choices, v, n: (v - 1) // 2,
    "deep": lambda choices, v, n: max(0, v - choices.integer(1, 3)),
    "broom": lambda choices, v, n: min(v, n // 2) - 1,
    "caterpillar": lambda choices, v, n: max(0, v - 2 + v % 2),
    "spider": lambda choices, v, n: max(0, v - isqrt(n)),
}
#: A graph with more than one in this many of all its possible edges is dense.
_DENSE = 8
#: The share of graphs with cycles that begin as a lattice, and not as a tree.
_LATTICE_SHARE = 0.15


def parents(choices: Choices, n: int, shape: str = "", count: int | None = None) -> list[int]:
    """Return the parents of the first `count` vertices after the root, by default of them all."""
    parent = SHAPES[shape or choices.pick(("random", "random", *SHAPES))]
    return [parent(choices, v, n) for v in range(1, n if count is None else count + 1)]


def edge_ends(choices: Choices, slot: Edges, shape: str = "") -> Ends:
    """Return the two columns of ends. A tree of a named shape is numbered from its root."""
    n, m = slot.vertex_count, slot.rows
    in_tree = min(n - 1, m if slot.connected or shape else choices.pick((m, m, m // 2, 0)))
    edges = [parent * n + v for v, parent in enumerate(parents(choices, n, shape, in_tree), 1)]
    if m >= n and not shape and choices.chance(_LATTICE_SHARE):
        edges = _lattice(n, choices.pick((2, 3, isqrt(n))))[:m]
    way = choices.pick(("smaller first", "smaller first", "as they are", "either way"))
    if slot.ordered:
        way = "smaller first"
    elif slot.directed and slot.simple and m > n * (n - 1) // 2:
        way = "as they are"
    if len(edges) < m and slot.simple:
        # An edge that is to be turned must not also be there the other way round.
        both_ways = slot.directed and way == "as they are"
        edges = _with_new_edges(choices.bulk(), slot, edges, both_ways)
    elif len(edges) < m:
        edges = _with_any_edges(choices.bulk(), slot, edges)
    labels: list[int] | range = slot.vertices
    if not shape and n <= 4 * m and choices.chance(2 / 3):
        labels = choices.bulk().shuffled(labels)
    if choices.chance(0.5):
        edges = choices.bulk().shuffled(edges)
    us, vs = [labels[edge // n] for edge in edges], [labels[edge % n] for edge in edges]
    return _turned(choices, us, vs, way)


def _lattice(n: int, width: int) -> list[int]:
    """Lay the vertices out in rows, which gives many shortest paths. The first edges are a tree."""
    down = [(v - width) * n + v for v in range(width, n)]
    across = [(v - 1) * n + v for v in range(1, n) if v % width]
    return across[: width - 1] + down + across[width - 1 :]


def _turned(choices: Choices, us: list[int], vs: list[int], way: str) -> Ends:
    if way == "as they are":
        return us, vs
    flips = map(gt, us, vs) if way == "smaller first" else choices.integers(0, 1, len(us))
    for row in list(compress(range(len(us)), flips)):
        us[row], vs[row] = vs[row], us[row]
    return us, vs


def _random_edges(rng: RandomChoices, n: int, count: int, longest: int) -> list[int]:
    """Each edge leads from 1 to `longest` vertices onwards. Only a step of `n` makes a loop."""
    starts, steps = rng.integers(0, n - 1, count), rng.integers(1, longest, count)
    return [u * n + (u + step) % n for u, step in zip(starts, steps, strict=True)]


def _with_any_edges(rng: RandomChoices, slot: Edges, edges: list[int]) -> list[int]:
    """Add edges that may be loops, or copies of earlier ones."""
    n = slot.vertex_count
    longest = min(rng.pick((n, n, 2, 4)), n - 1 if slot.ordered else n)
    share_of_copies = rng.pick((0, 0.3, 0.8))
    for edge in _random_edges(rng, n, slot.rows - len(edges), longest):
        edges.append(rng.pick(edges) if edges and rng.chance(share_of_copies) else edge)
    return edges


def _with_new_edges(
    rng: RandomChoices, slot: Edges, edges: list[int], both_ways: bool
) -> list[int]:
    """Add edges that keep the graph simple. Short ones come first in half of all graphs."""
    n, m = slot.vertex_count, slot.rows
    more = edges + _random_edges(rng, n, m - len(edges), min(rng.pick((n, n, 2, 4)), n - 1))
    if n * n <= _DENSE * m:  # Chance would be slow to find the last few.
        every = [u * n + v for u in range(n) for v in range(n if both_ways else u) if u != v]
        more += rng.sample(every, m)
    # An edge and its reverse have one key, unless both are allowed.
    by_key: dict[int, int] = {}
    while len(by_key) < m:
        keys = more if both_ways else [e if e // n < e % n else e % n * n + e // n for e in more]
        by_key.update(zip(keys, more, strict=True))
        more = _random_edges(rng, n, max(0, m - len(by_key)), n - 1)
    return list(by_key.values())[:m]
