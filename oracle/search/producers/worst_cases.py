"""Find the shape of input on which a program's work grows fastest, and scale it to the bounds.

An extreme gives every list the same kind of values, but a slow case often needs a mixture. A naive
search for a pattern in a text is quick when both are `aaaa`, and quadratic on `aaaaaaaa` and
`aaab`. There are too many mixtures to try at full size, so they compete at a small one:

1. Many shapes are traced on a hundred values or so, beside a random input as the control.
2. Those that took much more work than the control are traced again on eight times as many.
3. If one still does, it is made as large as the bounds allow. Only that input is judged.

Work is the number of blocks that a run enters. Unlike time, it is the same on a busy machine.
"""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple

from oracle.errors import InputError
from oracle.inputs.formats.base import Stream
from oracle.inputs.formats.described import DescribedFormat
from oracle.inputs.generate import distributions
from oracle.inputs.generate.choices import Choices, RandomChoices
from oracle.inputs.generate.distributions import Request
from oracle.inputs.generate.graphs import SHAPES
from oracle.inputs.generate.sampler import Style
from oracle.inputs.generate.sizing import capped
from oracle.inputs.model.bounds import highest_bound
from oracle.inputs.model.input import Input
from oracle.inputs.model.recording import MAX_GENERATED_VALUES
from oracle.inputs.model.spans import Size
from oracle.search.budget import Deadline
from oracle.search.tracer import Tracer
from oracle.syntax.probes import work_done

#: Each round has inputs of at least this many values, and takes this many shapes, heaviest first.
_ROUNDS = ((150, 150), (1200, 3))
#: A shape stands out if it takes this many times the control's work. Work is known only to within
#: a factor of two.
_HEAVY_FACTOR = 3
#: The sizes start here, and double until an input has enough values.
_FIRST_CAP = 10
#: A shape has a distribution for this many lists and columns. Further ones repeat them.
_COLUMNS = 8


def _least_but_the_last(choices: Choices, request: Request) -> list[int]:
    return [request.lo] * (request.n - 1) + [request.lo + 1]


def _rising_then_falling(choices: Choices, request: Request) -> list[int]:
    values = distributions.ascending(choices, request)
    return values[::2] + values[1::2][::-1]


#: Each of these looks the same at any size.
_DISTRIBUTIONS = (
    distributions.least,
    distributions.least,
    distributions.greatest,
    distributions.ascending,
    distributions.descending,
    distributions.alternating,
    distributions.uniform,
    _least_but_the_last,
    _rising_then_falling,
)


class Recipe(NamedTuple):
    """How to make an input of one shape, at any size."""

    style: Style
    #: The sizes that are half as large as the others.
    halved: frozenset[Size] = frozenset()


_CONTROL = Recipe(Style(distributions.uniform, "random"))


def worst_case(
    format: DescribedFormat, tracer: Tracer, rng: RandomChoices, deadline: Deadline
) -> Stream:
    """Yield None after each step, and then the worst case if some shape stands out."""
    sizes = [size for size in format.model.sizes if size.sets_length]
    if not sizes:
        return
    highest = min(highest_bound(format.model, sizes), MAX_GENERATED_VALUES)
    recipes = [_random_recipe(rng, sizes) for _ in range(_ROUNDS[0][1])]
    for values, entrants in _ROUNDS:
        cap = _cap_for(format, values, highest)
        inputs = yield from _distinct_inputs(format, [_CONTROL, *recipes[:entrants]], cap)
        work = {
            inputs[given]: work_done(ran.marks) for given, ran in tracer.trace(inputs, deadline)
        }
        threshold = _HEAVY_FACTOR * work.get(_CONTROL, 0)
        recipes = sorted((one for one in work if work[one] > threshold), key=lambda one: -work[one])
        if not (threshold and recipes):
            return
    # A rule, or the limit on an input's values, may forbid the sizes to be at their bounds.
    while highest and not (worst := _made(format, recipes[0], highest)):
        highest //= 2
        yield None
    yield worst.named("worst-case") if worst else None


def _random_recipe(rng: RandomChoices, sizes: list[Size]) -> Recipe:
    by_column = tuple(rng.choices(_DISTRIBUTIONS, k=_COLUMNS))
    style = Style(distributions.uniform, rng.pick(list(SHAPES)), by_column=by_column)
    return Recipe(style, frozenset(size for size in sizes[1:] if rng.chance(0.75)))


def _cap_for(format: DescribedFormat, values: int, highest: int) -> int:
    """Return the lowest cap on sizes that gives so many values."""
    cap = _FIRST_CAP
    while (
        cap < highest and (given := _made(format, _CONTROL, cap)) and given.measure.values < values
    ):
        cap *= 2
    return cap


def _distinct_inputs(
    format: DescribedFormat, recipes: list[Recipe], cap: int
) -> Generator[None, None, dict[Input, Recipe]]:
    by_text: dict[str, tuple[Input, Recipe]] = {}
    for recipe in recipes:
        if given := _made(format, recipe, cap):
            by_text.setdefault(given.text, (given, recipe))
        yield None
    return dict(by_text.values())


def _made(format: DescribedFormat, recipe: Recipe, cap: int) -> Input | None:
    in_full = capped(format.model, cap)

    def sizing(size: Size, lo: int, hi: int) -> int | None:
        value = in_full(size, lo, hi)
        return max(lo, value // 2) if value and size in recipe.halved else value

    with suppress(InputError):
        return format.sample(RandomChoices(cap), sizing, recipe.style)
    return None
