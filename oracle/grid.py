"""The Grid value, its geometry, and the one definition of "smaller".

cell    a position, (row, column)
filled  a cell whose value is not 0: land, ice or cheese
piece   filled cells that are joined by steps to their SIDES, or to all AROUND them
maps    the grids of one input; most problems have exactly one
"""

from collections.abc import Iterable, Mapping, Set

Grid = tuple[bytes, ...]
Maps = tuple[Grid, ...]
Cell = tuple[int, int]
Steps = tuple[Cell, ...]

SIDES: Steps = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND: Steps = (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))


def shape(grid: Grid) -> tuple[int, int]:
    return len(grid), len(grid[0])


def area(maps: Maps) -> int:
    return sum(len(grid) * len(grid[0]) for grid in maps)


def sort_key(maps: Maps) -> tuple[object, ...]:
    """Fewer cells, then fewer maps, then wide before tall, then lower values, then by reading."""
    total = sum(sum(map(sum, grid)) for grid in maps)
    return area(maps), len(maps), [shape(grid) for grid in maps], total, maps


def filled(grid: Grid) -> dict[Cell, int]:
    """The filled cells and their values, in reading order."""
    rows = ((r, row) for r, row in enumerate(grid) if row.count(0) < len(row))
    return {(r, c): value for r, row in rows for c, value in enumerate(row) if value}


def draw(rows: int, cols: int, values: Mapping[Cell, int], at: Cell = (0, 0)) -> Grid:
    """An empty board with `values` on it, their origin moved to `at`."""
    board = [bytearray(cols) for _ in range(rows)]
    top, left = at
    for (r, c), value in values.items():
        board[top + r][left + c] = value
    return tuple(map(bytes, board))


def written(text: str) -> Grid:
    """A grid from rows such as `5 9 / 9 4`."""
    return tuple(bytes(map(int, row.split())) for row in text.split("/"))


def padded(grid: Grid, top: int = 1, bottom: int = 1, left: int = 1, right: int = 1) -> Grid:
    blank = (bytes(left + len(grid[0]) + right),)
    return blank * top + tuple(bytes(left) + row + bytes(right) for row in grid) + blank * bottom


def transposed(grid: Grid) -> Grid:
    flat, cols = b"".join(grid), len(grid[0])
    return tuple(flat[c::cols] for c in range(cols))


def recut(grid: Grid) -> Grid:
    """The same values in reading order, with the two sizes swapped."""
    flat, width = b"".join(grid), len(grid)
    return tuple(flat[at : at + width] for at in range(0, len(flat), width))


def rotated(grid: Grid, turns: int = 1) -> Grid:
    """Turned clockwise."""
    return rotated(transposed(grid[::-1]), turns - 1) if turns else grid


def orientations(grid: Grid) -> list[Grid]:
    """All eight rotations and reflections."""
    return [rotated(side, turns) for side in (grid, transposed(grid)) for turns in range(4)]


def near(cell: Cell, steps: Steps = SIDES) -> list[Cell]:
    r, c = cell
    return [(r + dr, c + dc) for dr, dc in steps]


def box(rows: int, cols: int, at: Cell = (0, 0)) -> set[Cell]:
    return {(r, c) for r in range(at[0], at[0] + rows) for c in range(at[1], at[1] + cols)}


def claim(starts: Iterable[Cell], unclaimed: set[Cell], steps: Steps = SIDES) -> list[Cell]:
    """`starts` and all that they reach through `unclaimed`, which loses those cells."""
    reached = list(starts)
    unclaimed.difference_update(reached)
    for r, c in reached:
        for dr, dc in steps:
            if (cell := (r + dr, c + dc)) in unclaimed:
                unclaimed.remove(cell)
                reached.append(cell)
    return reached


def pieces(cells: Iterable[Cell], steps: Steps = SIDES) -> list[list[Cell]]:
    """The pieces, in the order in which `cells` first touches them."""
    order = list(cells)
    unclaimed = set(order)
    return [claim([cell], unclaimed, steps) for cell in order if cell in unclaimed]


def enclosed(cells: Set[Cell], rows: int, cols: int, steps: Steps = SIDES) -> set[Cell]:
    """The empty cells of a board that cannot be reached from outside it: holes, or lakes."""
    empty = box(rows + 2, cols + 2, (-1, -1)) - cells
    claim([(-1, -1)], empty, steps)
    return empty
