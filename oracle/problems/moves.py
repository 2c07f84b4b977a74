"""Ways to make grids smaller. They may break a problem's rules; the caller keeps what is legal."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from random import Random

from oracle.grid import Grid, Maps, area, draw, filled, orientations, padded, shape, transposed

GridMove = Callable[[Grid], Iterator[Grid]]
MapsMove = Callable[[Maps], Iterator[Maps]]

_ONE_BY_ONE = 1 << 30
_REROLLS, _REROLLED_CELLS = 400, 36


def spans(length: int, parts: int) -> list[tuple[int, int]]:
    """About `parts` equal stretches of a range, the last first."""
    step = max(1, length // parts)
    return [(max(0, end - step), end) for end in range(length, 0, -step)]


def _drop_maps(parts: int, maps: Maps) -> Iterator[Maps]:
    for start, end in spans(len(maps), parts) if len(maps) > 1 else ():
        yield maps[:start] + maps[end:]


def _crop(grid: Grid) -> Iterator[Grid]:
    """To the filled cells, with and without an empty ring, in both directions and in each."""

    def trimmed(grid: Grid, ring: int) -> Grid:
        used = [r for r, row in enumerate(grid) if any(row)] or [0]
        return grid[max(0, used[0] - ring) : used[-1] + ring + 1]

    for ring in (0, 1):
        yield transposed(trimmed(transposed(trimmed(grid, ring)), ring))
        yield transposed(trimmed(transposed(grid), ring))
        yield trimmed(grid, ring)


def _drop_rows(parts: int, grid: Grid) -> Iterator[Grid]:
    """Also with the edge rows spared, since a border may have to stay."""
    for start, end in spans(len(grid), parts) if len(grid) > 1 else ():
        yield grid[:start] + grid[end:]
        if end - start > 1 and (start == 0 or end == len(grid)):
            yield grid[: max(1, start)] + grid[min(end, len(grid) - 1) :]


def _drop_cols(parts: int, grid: Grid) -> Iterator[Grid]:
    return map(transposed, _drop_rows(parts, transposed(grid)))


def _drop_both(grid: Grid) -> Iterator[Grid]:
    """For failures that need the board to keep its proportions."""
    for shorter in _drop_rows(6, grid):
        yield from _drop_cols(6, shorter)


def _clear_blocks(parts: int, grid: Grid) -> Iterator[Grid]:
    rows, cols = shape(grid)
    for top, bottom in spans(rows, parts):
        for left, right in spans(cols, parts):
            band = [row[:left] + bytes(right - left) + row[right:] for row in grid[top:bottom]]
            yield (*grid[:top], *band, *grid[bottom:])


def _lower_all(grid: Grid) -> Iterator[Grid]:
    top = max(map(max, grid))
    ceilings = (bytes(min(value, most) for value in range(256)) for most in range(1, top))
    for table in (*ceilings, bytes([0, 1, *range(1, 255)])):
        yield tuple(row.translate(table) for row in grid)


def _lower_each(grid: Grid) -> Iterator[Grid]:
    for (r, c), value in filled(grid).items():
        for lower in sorted({1, value // 2, value - 2, value - 1} & set(range(1, value))):
            yield (*grid[:r], grid[r][:c] + bytes([lower]) + grid[r][c + 1 :], *grid[r + 1 :])


def _straighten(grid: Grid) -> Iterator[Grid]:
    """The filled cells in one row, which is the least room that they can take."""
    if line := bytes(filled(grid).values()):
        yield from ((line,), padded((line,)))


def _reroll(top: int, grid: Grid) -> Iterator[Grid]:
    """Heights depend on each other, so a lesser grid may fail only with quite different ones."""
    if top > 1 and area((grid,)) <= _REROLLED_CELLS:
        drops = (*_drop_rows(_ONE_BY_ONE, grid), *_drop_cols(_ONE_BY_ONE, grid))
        boards = [one for one in (*_straighten(grid), *drops, grid) if len(filled(one)) > 2]
        rng = Random(0)
        for board in islice(cycle(boards), _REROLLS):
            most = rng.randint(2, top)
            yield draw(*shape(board), {cell: rng.randint(1, most) for cell in filled(board)})


def _turn(grid: Grid) -> Iterator[Grid]:
    return iter(orientations(grid))


def _on_each_map(move: GridMove, maps: Maps) -> Iterator[Maps]:
    for i, grid in enumerate(maps):
        yield from ((*maps[:i], new, *maps[i + 1 :]) for new in move(grid) if new != grid)


def moves_for(top: int) -> Iterator[MapsMove]:
    """Coarse to fine, for grids whose values go up to `top`."""
    yield from (partial(_drop_maps, parts) for parts in (2, 4, _ONE_BY_ONE))
    on_grids: list[GridMove] = [_crop]
    for parts in (2, 4, 10, 32):
        on_grids += [partial(_drop_rows, parts), partial(_drop_cols, parts)]
    on_grids += [_lower_all, partial(_clear_blocks, 2), partial(_clear_blocks, 5), _drop_both]
    on_grids += [partial(move, _ONE_BY_ONE) for move in (_drop_rows, _drop_cols, _clear_blocks)]
    on_grids += [_straighten, _lower_each, _turn, partial(_reroll, top)]
    yield from (partial(_on_each_map, move) for move in on_grids)
