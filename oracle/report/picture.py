"""A story as text in a terminal: a few of its steps, side by side, scaled down if need be."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil

from rich.text import Text

from oracle.grid import Cell
from oracle.problems.story import EMPTY, Paint, Story

_STYLES = {
    **{"empty": "blue dim", "hole": "cyan", "solid": "bold", "melting": "bold red"},
    **{f"piece{i}": f"bold {colour}" for i, colour in enumerate(("green", "yellow", "magenta"))},
    **{f"piece{i}": f"bold {colour}" for i, colour in enumerate(("cyan", "red", "blue"), 3)},
}
_GAP = "   "

Panel = list[Text]


def draw(stories: Sequence[Story], width: int, height: int, bands: int) -> Iterator[Text]:
    """Lines of at most `width`. Panels are at most `height` cells high, in at most `bands` rows."""
    notes: dict[str, None] = {}
    panels: list[Panel] = []
    for number, story in enumerate(stories, 1):
        view = _View(story, width, height, pair=len(story.steps) > 1 and bands == 1)
        across = max(1, (width + len(_GAP)) // (view.width + len(_GAP)))
        shown = _spread(len(story.steps), max(2, across * bands))
        prefix = f"map {number}: " if len(stories) > 1 else ""
        board: dict[Cell, Paint] = {}
        for index, step in enumerate(story.steps):
            board.update(step.changes)
            if index in shown:
                panels.append([Text(prefix + step.caption, "underline"), *view.lines(board)])
        notes |= dict.fromkeys([story.legend, *view.notes])
        if len(shown) < len(story.steps):
            notes[f"{len(shown)} of {len(story.steps)} steps"] = None
    rows = list(_side_by_side(panels, width))
    if len(stories) > 1 and len(rows) > bands:
        rows, notes["more maps follow"] = rows[:bands], None
    for row in rows:
        widths = [max(map(len, panel)) for panel in row]
        for lines in zip_longest(*row, fillvalue=Text()):
            padded = (
                line + " " * (wide - len(line)) for line, wide in zip(lines, widths, strict=True)
            )
            joined = Text(_GAP).join(padded)
            joined.rstrip()
            yield joined
    yield Text(f"({'; '.join(notes)})", "dim")


class _View:
    """Which part of a story's board is shown, and at what scale."""

    def __init__(self, story: Story, width: int, height: int, pair: bool) -> None:
        room = (width - len(_GAP)) // 2 if pair else width
        self._label = max((len(p.label) for p in story.steps[0].changes.values()), default=1)
        self._rows, self._cols = range(story.rows), range(story.cols)
        self.notes = []
        if (story.rows > height or story.cols * (self._label + 1) > room) and story.steps[
            0
        ].changes:
            self._rows, self._cols = (
                range(max(0, min(used) - 1), min(side, max(used) + 2))
                for used, side in zip(
                    zip(*story.steps[0].changes, strict=True), story[:2], strict=True
                )
            )
            if (len(self._rows), len(self._cols)) != story[:2]:
                self.notes.append(
                    f"rows {self._rows[0] + 1} to {self._rows[-1] + 1},"
                    f" columns {self._cols[0] + 1} to {self._cols[-1] + 1}"
                )
        self._tall, self._wide = ceil(len(self._rows) / height), ceil(len(self._cols) / room)
        if self._tall > 1 or self._wide > 1:  # Characters are about twice as tall as wide.
            self._tall = max(self._tall, min(2 * self._wide, len(self._rows) // 3 or 1))
            self._wide = max(self._wide, min(self._tall // 2, len(self._cols) // 3))
            self.notes.append(f"a character is {self._tall}x{self._wide} cells")
        spaced = self._tall == self._wide == 1 and len(self._cols) * (self._label + 1) <= room + 1
        self._space, self._label = (" ", self._label) if spaced else ("", 1)
        board_width = ceil(len(self._cols) / self._wide) * (self._label + len(self._space))
        self.width = max(board_width - len(self._space), *(len(s.caption) for s in story.steps))

    def lines(self, board: dict[Cell, Paint]) -> Iterator[Text]:
        """A character that stands for many cells shows the commonest that is not empty."""
        blocks: defaultdict[Cell, Counter[Paint]] = defaultdict(Counter)
        for (r, c), paint in board.items():
            if paint is not EMPTY:
                blocks[(r - self._rows[0]) // self._tall, (c - self._cols[0]) // self._wide][
                    paint
                ] += 1
        for r in range(ceil(len(self._rows) / self._tall)):
            paints = (
                blocks[r, c].most_common(1)[0][0] if (r, c) in blocks else EMPTY
                for c in range(ceil(len(self._cols) / self._wide))
            )
            yield Text(self._space).join(
                Text(self._fitted(p.label), _STYLES[p.tone]) for p in paints
            )

    def _fitted(self, label: str) -> str:
        return label.rjust(self._label) if len(label) <= self._label else "#"


def _spread(steps: int, most: int) -> set[int]:
    """The first, the last two if there is room, and others evenly between."""
    if steps <= most:
        return set(range(steps))
    if most == 2:
        return {0, steps - 1}
    return {round(i * (steps - 2) / (most - 2)) for i in range(most - 1)} | {steps - 1}


def _side_by_side(panels: list[Panel], width: int) -> Iterator[list[Panel]]:
    row: list[Panel] = []
    for panel in panels:
        if row and sum(max(map(len, one)) + len(_GAP) for one in [*row, panel]) > width + len(_GAP):
            yield row
            row = []
        row.append(panel)
    yield row
