"""The hardest legal inputs. None has over 50 maps, nor over 20 of full size."""

from random import Random

from oracle.grid import Grid, box, draw
from oracle.problems.figures import chequers, comb, disc, rings, snake, spiral, tiled, tree
from oracle.problems.placing import Named, turned
from oracle.problems.shapes import SHAPES

SIDE = 50


def extremes() -> Named:
    yield from turned("thinnest", _map({(0, c) for c in range(1, SIDE, 2)}, rows=1))
    yield from turned("far-corner", _map({(SIDE - 1, SIDE - 1)}))
    yield from turned("shores", _map(box(SIDE, 1) | box(SIDE - 1, 1, (1, SIDE - 1))))
    yield from turned("most-islands", _map({(r, c) for r, c in box(SIDE, SIDE) if r & c & 1}))
    yield from turned("most-pairs", _map(tiled(SIDE, SIDE, box(1, 2), 2, 3)), (0, 1))
    yield from turned("tree", _map(tree(SIDE, SIDE)), (0, 1))
    yield "disc", (_map(disc(SIDE, SIDE)),)
    yield from turned("diagonal", _map({(i, i) for i in range(SIDE)}))
    yield from turned("nested-rings", _map(rings(SIDE, SIDE)))
    yield from turned("comb", _map(comb(SIDE, SIDE)))
    yield from turned("snake", _map(snake(SIDE, SIDE)))
    yield from turned("spiral", _map(spiral(SIDE, SIDE)), (0, 1))
    yield from turned("chequers", _map(chequers(SIDE, SIDE)))
    yield "no-land", (_map(set()),)
    yield "solid", (_map(box(SIDE, SIDE)),)
    rng = Random(0)

    def noise(rows: int, cols: int, density: float) -> Grid:
        return _map(SHAPES["noise"](rng, rows, cols, density), rows, cols)

    yield "most-maps", tuple(noise(rng.randint(1, 20), rng.randint(1, 20), 0.3) for _ in range(50))
    yield "shrinking-maps", tuple(noise(side, side, 0.4) for side in range(SIDE, 0, -3))
    yield "wide-then-tall", tuple(noise(*sides, 0.4) for sides in [(3, SIDE), (SIDE, 3)] * 4)
    yield "largest", tuple(noise(SIDE, SIDE, tenths / 10) for tenths in [*range(1, 11)] * 2)


def _map(land: set[tuple[int, int]], rows: int = SIDE, cols: int = SIDE) -> Grid:
    return draw(rows, cols, dict.fromkeys(land, 1))
