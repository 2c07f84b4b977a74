"""The inputs between the small ones and the extremes: random ones of ever greater size.

On the way up, each style of the extremes has one input of a medium size. Many faults that an
extreme would show, such as a recursion 1,000 deep, show there too. Such an input is quick to make
and to shrink, a brute force can often answer it, and even a slow program has time for every style.
"""

from collections.abc import Iterator
from itertools import islice

from oracle.errors import InputError
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.generate.extremes import STYLES
from oracle.inputs.generate.repair import Repairer
from oracle.inputs.generate.sampler import Sampler, Style
from oracle.inputs.generate.sizing import capped, random_up_to
from oracle.inputs.model.bounds import highest_bound
from oracle.inputs.model.input import Input
from oracle.inputs.model.recording import MAX_GENERATED_VALUES, TooLarge
from oracle.inputs.model.structure import InputModel

#: Random inputs climb through these sizes, so that a brute force can answer the first few.
_RUNGS = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
#: There are at most this many random inputs.
_MOST_RANDOM = 27
#: They end once their values add up to this multiple of the largest one's.
_TOTAL_OVER_LARGEST = 5
#: They go on in any case until they have this many values in all, since so few take no time.
_CHEAP_VALUES = 25_000
#: The medium inputs come after this many random ones.
_BEFORE_MEDIUM = 6
#: Their sizes are the first of these that gives no more than `_MEDIUM_VALUES` values. The first is
#: above Python's recursion limit, and the second suits a grid.
_MEDIUM_SIZES = (1200, 60)
_MEDIUM_VALUES = 10_000


def ladder(model: InputModel, repairer: Repairer, seed: int) -> Iterator[Input | None]:
    """None is an input that could not be made."""
    random = _random_inputs(model, repairer, seed)
    yield from islice(random, _BEFORE_MEDIUM)
    # With lower bounds, the extremes themselves are no larger than these would be.
    has_room = highest_bound(model, model.sizes) > _MEDIUM_SIZES[0]
    for name, style in STYLES.items():
        found = _medium_input(model, repairer, style, seed) if has_room else None
        yield found.named(f"medium-{name}") if found and style.suits(found) else None
    yield from random


def _random_inputs(model: InputModel, repairer: Repairer, seed: int) -> Iterator[Input | None]:
    """Yield two for each rung, until a few have been as large as the bounds allow."""
    choices, highest = RandomChoices(seed), _RUNGS[0]
    largest = total = 0
    for turn in range(_MOST_RANDOM):
        if total > max(_CHEAP_VALUES, _TOTAL_OVER_LARGEST * largest):
            return
        rung = turn // 2
        is_climbing = rung < len(_RUNGS) and _RUNGS[rung] <= 10 * highest
        cap = _RUNGS[rung] if is_climbing else highest
        sampler = Sampler(model, choices, random_up_to(model, choices, cap), MAX_GENERATED_VALUES)
        try:
            found = repairer.sample(sampler)
        except InputError:
            yield None
        else:
            highest = cap
            largest, total = max(largest, found.measure.values), total + found.measure.values
            yield found.named("large-random")


def _medium_input(model: InputModel, repairer: Repairer, style: Style, seed: int) -> Input | None:
    for cap in _MEDIUM_SIZES:
        sampler = Sampler(model, RandomChoices(seed), capped(model, cap), _MEDIUM_VALUES, style)
        try:
            return repairer.sample(sampler)
        except TooLarge:
            continue
        except InputError:
            break
    return None
