"""Sets of cells with the kinds of structure that bugs hide in.

A figure is fixed by its size. A shape is drawn at random, and fills about `density` of its box
where that has a meaning. Neither knows any problem's rules.
"""

from collections.abc import Callable
from random import Random

from oracle.grid import AROUND, SIDES, Cell, Steps, box, pieces

Shape = Callable[[Random, int, int, float], set[Cell]]


def snake(rows: int, cols: int, width: int = 1) -> set[Cell]:
    """One path that runs along the rows and turns at alternate ends."""
    period = width + 1
    return {
        (r, c)
        for r, c in box(rows, cols)
        if r % period < width or (c < width if r // period % 2 else c >= cols - width)
    }


def comb(rows: int, cols: int, width: int = 1) -> set[Cell]:
    """Teeth that hang from the top row."""
    return {(r, c) for r, c in box(rows, cols) if r == 0 or c % (width + 1) < width}


def rings(rows: int, cols: int, width: int = 1, gap: int = 1) -> set[Cell]:
    """Closed rings, one inside another."""
    return {
        (r, c)
        for r, c in box(rows, cols)
        if min(r, c, rows - 1 - r, cols - 1 - c) % (width + gap) < width
    }


def spiral(rows: int, cols: int) -> set[Cell]:
    """Rings, each cut open at its first corner and led on into the next."""
    cells = rings(rows, cols)
    for depth in range(0, min(rows, cols) // 2 - 1, 2):
        cells.remove((depth + 1, depth))
        cells.add((depth + 2, depth + 1))
    return cells


def chequers(rows: int, cols: int) -> set[Cell]:
    return {(r, c) for r, c in box(rows, cols) if (r + c) % 2 == 0}


def bridged(cells: set[Cell], steps: Steps) -> set[Cell]:
    """One piece: from every other, a thin neck runs toward the first until it meets it."""
    first, *others = pieces(sorted(cells), steps)
    whole = set(first)
    for piece in others:
        neck, (r, c), (to_r, to_c) = [], piece[0], first[0]
        while (r, c) not in whole:
            neck.append((r, c))
            dr, dc = (to_r > r) - (to_r < r), (to_c > c) - (to_c < c)
            r, c = r + dr, c + (0 if dr and steps == SIDES else dc)
        whole.update(piece, neck)
    return whole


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
    cut, kept = _below(rng, cols), _below(rng, rows)
    return box(rows, cols) - (box(rows, 1, (0, cut)) - box(1 + _below(rng, 3), 1, (kept, cut)))


def _shell(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    """A thin wall around something intricate."""
    inner = rng.choice((_noise, _comb, _diagonals))(
        rng, max(1, rows - 4), max(1, cols - 4), density
    )
    return rings(rows, cols, gap=rows) | ({(r + 2, c + 2) for r, c in inner} & box(rows, cols))


def _rings(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return rings(rows, cols, rng.choice((1, 1, 2)), rng.choice((1, 1, 2)))


def _snake(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return snake(rows, cols, rng.choice((1, 1, 2, 3)))


def _comb(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return comb(rows, cols, rng.choice((1, 2, 3)))


def _spiral(rng: Random, rows: int, cols: int, density: float) -> set[Cell]:
    return spiral(rows, cols)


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
    )
}
