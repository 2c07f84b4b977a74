"""Sets of cells drawn at random. Some fill about `density` of their box."""

from collections.abc import Callable
from random import Random

from oracle.grid import AROUND, SIDES, Cell, Steps, box
from oracle.problems.figures import bridged, comb, disc, rings, snake, spiral, tiled, tree

Shape = Callable[[Random, int, int, float], set[Cell]]


def _noise(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return {(r, c) for r in range(rows) for c in range(cols) if rng.random() < density}


def _solid(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return box(rows, cols)


def _blob(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return _grown(rng, rows, cols, density, SIDES)


def _diagonals(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return _grown(rng, rows, cols, density / 2, AROUND[3:])


def _holes(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """A block with closed holes, the larger of which have something inside."""
    cells = box(rows, cols)
    for _ in range(1 + _below(rng, 2 + rows * cols // 40) if min(rows, cols) > 2 else 0):
        height, width, (r, c) = _rectangle(rng, rows - 2, cols - 2, 1 - density / 2)
        cells -= box(height, width, (r + 1, c + 1))
        cells |= box(height - 2, width - 2, (r + 2, c + 2))
    return cells


def _necks(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """Blocks that hang together by single cells."""
    blocks = (box(*_rectangle(rng, rows, cols, density * 0.7)) for _ in range(2 + _below(rng, 4)))
    return bridged(set().union(*blocks), SIDES)


def _pinched(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """A block that is cut nearly in two."""
    cut, neck = cols // 3 + _below(rng, cols / 3), 1 + _below(rng, rows / 2)
    kept = box(neck, 1, (_below(rng, rows - neck + 1), cut))
    return box(rows, cols) - (box(rows, 1, (0, cut)) - kept)


def _shell(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """A wall around a gap around another shape, which may be a shell too."""
    depth = 2 + (min(rows, cols) > 8 and rng.random() < 0.3)
    wall = rings(rows, cols, depth - 1, gap=rows)
    if min(rows, cols) <= 2 * depth:
        return wall
    inside = rng.choice((_shell, _shell, _holes, _noise, _comb, _solid, _tiles))
    return wall | {
        (r + depth, c + depth) for r, c in inside(rng, rows - 2 * depth, cols - 2 * depth, density)
    }


def _rings(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return rings(rows, cols, rng.choice((1, 1, 2)), rng.choice((1, 1, 2)))


def _snake(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return snake(rows, cols, rng.choice((1, 1, 2, 3)))


def _comb(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return comb(rows, cols, rng.choice((1, 2, 3)))


def _spiral(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return spiral(rows, cols)


def _tree(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return tree(rows, cols)


def _disc(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return disc(rows, cols, 3 * density + 0.4)


def _tiles(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """One small motif all over, so that whatever it has, the board has very many of."""
    height, width = 2 + _below(rng, 3), 2 + _below(rng, 4)
    return tiled(rows, cols, _noise(rng, height, width, density) | {(0, 0)}, height, width)


def _fenced(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """A block with thin cuts around parts of it, which may be at its edges and corners."""
    cells = box(rows, cols)
    for _ in range(1 + _below(rng, 2)):
        height, width, (r, c) = _rectangle(rng, rows, cols, density / 2)
        cells -= box(height + 2, width + 2, (r - 1, c - 1)) - box(height, width, (r, c))
    return cells


def _maze(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """One long path that winds in every direction, with dead ends."""
    trail = [(_below(rng, rows), _below(rng, cols))]
    cells = set(trail)
    while trail:
        r, c = trail[-1]
        ways = [
            ((r + dr, c + dc), end)
            for dr, dc in SIDES
            if (end := (r + 2 * dr, c + 2 * dc)) not in cells
            and 0 <= end[0] < rows
            and 0 <= end[1] < cols
        ]
        if ways:
            cells.update(way := ways[_below(rng, len(ways))])
            trail.append(way[1])
        else:
            trail.pop()
    return cells


def _slants(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """A snake that runs along the diagonals."""
    period = 3 + _below(rng, 2)

    def on_the_path(r: int, c: int) -> bool:
        at_an_end = (
            (r == 0 or c == cols - 1) if (r + c) // period % 2 else (c == 0 or r == rows - 1)
        )
        return (r + c) % period == 0 or at_an_end

    return {(r, c) for r, c in box(rows, cols) if on_the_path(r, c)}


def _grown(rng: Random, rows: int, cols: int, density: float, steps: Steps) -> set[Cell]:
    grown = [(_below(rng, rows), _below(rng, cols))]
    for _ in range(int(2 * rows * cols * density)):
        r, c = grown[-1 - _below(rng, min(len(grown), 6))]
        dr, dc = steps[_below(rng, len(steps))]
        if 0 <= r + dr < rows and 0 <= c + dc < cols:
            grown.append((r + dr, c + dc))
    return set(grown)


def _rectangle(rng: Random, rows: int, cols: int, share: float) -> tuple[int, int, Cell]:
    height, width = 1 + _below(rng, rows * share), 1 + _below(rng, cols * share)
    return height, width, (_below(rng, rows - height + 1), _below(rng, cols - width + 1))


def _below(rng: Random, bound: float) -> int:
    """As `randrange`, at a fifth of the cost."""
    return int(rng.random() * bound)


SHAPES: dict[str, Shape] = {
    shape.__name__[1:]: shape
    for shape in (
        *(_solid, _noise, _blob, _diagonals, _holes, _necks),
        *(_pinched, _shell, _rings, _snake, _comb, _spiral),
        *(_tree, _disc, _tiles, _fenced, _maze, _slants),
    )
}
