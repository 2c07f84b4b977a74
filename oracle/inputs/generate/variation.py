"""Make many inputs of one shape quickly, by giving its values anew.

To draw an input from nothing takes hundreds of decisions. A variation keeps the sizes of a parent,
chooses one way to fill each call, and lets `read` accept or refuse the result:

    3 / 5 900 12      ->      3 / 2 0 1      3 / 17 17 4      3 / 5 900 4503

Most faults that need a particular input show among small values, or where one value is made from
others, as 4503 is 5 * 900 + 3.
"""

from collections.abc import Iterator

from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.calls import Call, Calls
from oracle.inputs.model.input import Input
from oracle.inputs.model.slots import Grid, clamp

#: New values lie within one of these distances of zero, or of the bound that is nearest to it.
_RADII = (2, 3, 4, 5, 7, 10, 10, 15, 20, 30, 50, 100, 300, 1000)
#: The share of variations that have one value made from others.
_RELATED_SHARE = 0.3
#: A parent's variations have up to this many values in all, so a small parent has more of them.
_VARIED_VALUES = 2000
#: A parent that is only a shape, as a grid or a graph is, gets this many.
_FEWEST_VARIATIONS = 2


def variations(rng: RandomChoices, parent: Input) -> Iterator[Calls]:
    """Yield drafts, of which there are none if the parent has no values besides its sizes."""
    places = parent.tree.free_places
    free: dict[int, list[int]] = {}
    for index, offset in places:
        free.setdefault(index, []).append(offset)
    for _ in range(_worthwhile_count(parent) if places else 0):
        draft = list(parent.calls)
        is_related = rng.chance(_RELATED_SHARE)
        if not is_related or rng.chance(0.5):
            radius, share = rng.pick(_RADII), rng.pick((1, 1, 0.5))
            for index, offsets in free.items():
                if rng.random() < share:
                    draft[index] = _with_small_values(rng, draft[index], offsets, radius)
        if is_related:
            index, offset = rng.pick(places)
            draft[index] = draft[index].with_value(offset, _related(rng, draft))
        yield draft


def _worthwhile_count(parent: Input) -> int:
    """Return how many variations to make: far fewer if few of the values are plain numbers.

    The other values are cells and indices. Those matter for the shape that they make, and a new
    random input varies a shape better.
    """
    indices = {place for link in parent.tree.links for place in link.indices}
    sizes = {(count.call, count.offset) for count in parent.tree.counts}
    numbers = 0
    for index, offset in set(parent.tree.free_places) - sizes:
        slot = parent.calls[index].slot
        is_index = (index, offset % len(slot.upper_bounds)) in indices
        numbers += not (is_index or isinstance(slot, Grid))
    values = parent.measure.values
    return max(_FEWEST_VARIATIONS, int(_VARIED_VALUES / values * (numbers / values) ** 2))


def _with_small_values(rng: RandomChoices, call: Call, offsets: list[int], radius: int) -> Call:
    """The columns of a table share one range here. `read` fits each to its own."""
    lo, hi = call.slot.lo, call.slot.hi
    centre = clamp(0, lo, hi)
    values = rng.integers(max(lo, centre - radius), min(hi, centre + radius), len(call.values))
    if len(offsets) < len(values):
        values = [values[at] if at in offsets else old for at, old in enumerate(call.values)]
    return call.with_values(values)


def _related(rng: RandomChoices, calls: Calls) -> int:
    a, b = (rng.pick(rng.pick(calls).values or (0,)) for _ in range(2))
    factor, step = rng.integer(1, 9), rng.pick((0, 0, 1, -1, rng.integer(-9, 9)))
    return rng.pick((a, a + b, a - b, a * b, factor * a, factor * a + b, a // factor)) + step
