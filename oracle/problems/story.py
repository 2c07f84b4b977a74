"""An input and its solution as pictures, described apart from any way of drawing them."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from oracle.grid import Cell


class Paint(NamedTuple):
    #: One or two characters, enough to read the picture without colour.
    label: str
    #: "empty", "hole", "solid", "melting", or "piece0" to "piece5".
    tone: str


EMPTY = Paint(".", "empty")
PIECE_TONES = 6


class Step(NamedTuple):
    caption: str
    #: The cells that differ from the step before. Before the first, every cell is EMPTY.
    changes: dict[Cell, Paint]


class Story(NamedTuple):
    rows: int
    cols: int
    steps: list[Step]
    legend: str


def lettered(pieces: Iterable[Iterable[Cell]]) -> dict[Cell, Paint]:
    """Each piece in a letter and a colour of its own."""
    paints: dict[Cell, Paint] = {}
    for number, piece in enumerate(pieces):
        paint = Paint(ascii_uppercase[number % 26], f"piece{number % PIECE_TONES}")
        paints.update(dict.fromkeys(piece, paint))
    return paints
