"""The generator, with Hypothesis making its choices.

Hypothesis draws each size and each value within its real bounds, so it can aim at those bounds,
steer by `target`, and shrink a failure. An example holds only a few thousand choices, so the
figure of a grid and the tail of a long list grow from a seed that Hypothesis draws.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import compress, islice
from typing import TypeVar

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.database import ExampleDatabase

from oracle.config import FOLDERS
from oracle.errors import InputError
from oracle.inputs.formats.described import DescribedFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.generate.distributions import uniform
from oracle.inputs.generate.sampler import Style
from oracle.inputs.model.edits import with_grid
from oracle.inputs.model.input import Input
from oracle.inputs.model.slots import Grid, clamp
from oracle.inputs.model.spans import Size

T = TypeVar("T")

#: Hypothesis has its own ideas of interesting values, so it is given nothing but the bounds.
_STYLE = Style(uniform, figures=True)
#: After this many choices an example is near its limit, and the rest come from a seed.
_MAX_CHOICES = 500
#: Hypothesis soon gives up shrinking a seed, which is as well: a figure shrinks by being cropped.
_SEEDS = st.integers(0, 4095)
#: Nearly always above 0 when it is drawn, and 0 once Hypothesis has shrunk it.
_NEARLY_ALWAYS = st.integers(0, 127)
#: This many filled cells of a grid get a choice through which Hypothesis can lower them.
_LOWERED_CELLS = 6
#: Such a choice leaves its cell alone unless it is below this.
_LOWERED_BELOW = 10

#: Is shown each input, and returns scores by name for Hypothesis to raise.
Visitor = Callable[[Input], Mapping[str, float]]


class HypothesisChoices:
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw, self._left = draw, _MAX_CHOICES
        self._rest: RandomChoices | None = None

    def integer(self, lo: int, hi: int) -> int:
        return self.integers(lo, hi, 1)[0]

    def integers(self, lo: int, hi: int, n: int) -> list[int]:
        strategy, drawn = st.integers(lo, hi), min(n, self._left)
        self._left -= drawn
        values = [self._draw(strategy) for _ in range(drawn)]
        return values + self.bulk().integers(lo, hi, n - drawn) if n > drawn else values

    def pick(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def chance(self, probability: float) -> bool:
        return self.integer(0, 15) >= 16 * (1 - probability)

    def bulk(self) -> RandomChoices:
        if self._left or not self._rest:
            self._rest = RandomChoices(self._draw(_SEEDS))
        return self._rest


@st.composite
def inputs(draw: st.DrawFn, format: DescribedFormat, max_size: int, max_cases: int = 4) -> Input:
    """A strategy for legal inputs whose sizes are at most `max_size`, where the bounds allow."""
    choices, model = HypothesisChoices(draw), format.model

    def sizing(size: Size, lo: int, hi: int) -> int | None:
        if not size.sets_length:
            return None
        most = max_cases if model.counts_cases(size) else max_size
        return choices.integer(lo, clamp(most, lo, hi))

    try:
        found = format.sample(choices, sizing, _STYLE)
    except InputError:
        hypothesis.reject()
    for index, call in enumerate(found.calls):
        if isinstance(call.slot, Grid) and call.values:
            found = _cropped(draw, format, found, index)
    return found


def explore(
    format: DescribedFormat,
    visit: Visitor,
    count: int,
    *,
    database: ExampleDatabase | None = None,
    max_size: int = 12,
) -> None:
    """Show `visit` about `count` inputs, steered by its scores, whatever profile is loaded.

    If `visit` raises, so does this. With a `database`, that input is tried first next time, as are
    those with the best scores.
    """
    phases = [hypothesis.Phase.reuse, hypothesis.Phase.generate, hypothesis.Phase.target]

    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=database,
        deadline=None,
        phases=phases,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(inputs(format, max_size))
    def visit_all(given: Input) -> None:
        for label, score in visit(given).items():
            hypothesis.target(score, label=label)

    set_hypothesis_home_dir(FOLDERS.user_cache_path / "hypothesis")  # Not the user's folder.
    try:
        with suppress(hypothesis.errors.Unsatisfiable):
            visit_all()
    finally:
        set_hypothesis_home_dir(None)


def _cropped(draw: st.DrawFn, format: DescribedFormat, given: Input, index: int) -> Input:
    """Give each row and column, and a few cells, a choice that Hypothesis can shrink alone."""
    call = given.calls[index]
    slot, cells = call.slot, list(call.values)
    assert isinstance(slot, Grid)

    # Cells are lowered first, so that deleting a row moves no choice to another cell. Most rules
    # want some filled cell, so the simplest choices keep one: Hypothesis tries those first.
    anchor, *others = list(islice(compress(range(len(cells)), cells), _LOWERED_CELLS)) or [0]
    for offset in (anchor, *others):
        most = draw(_NEARLY_ALWAYS) + (1 if offset == anchor else 0)
        if most < _LOWERED_BELOW:
            cells[offset] = clamp(cells[offset], -most, most)

    def kept(length: int, fallback: int) -> list[int]:
        border = {0, length - 1} if slot.bordered else set()
        inner = [at for at in range(length) if at not in border and draw(_NEARLY_ALWAYS)]
        return sorted({*border, *(inner or [fallback])})

    rows, columns = kept(slot.rows, anchor // slot.cols), kept(slot.cols, anchor % slot.cols)
    grid = [tuple(cells[row * slot.cols + column] for column in columns) for row in rows]
    drafts = [] if grid == call.lines else list(with_grid(given.tree, index, grid))
    for draft in drafts:
        found = format.rebuild(draft, given)
        if found and len(found.calls) == len(given.calls):
            return found
    return hypothesis.reject() if drafts else given
