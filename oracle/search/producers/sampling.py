"""The producers that need nothing but the format."""

from contextlib import suppress
from itertools import count

from oracle.errors import InputError
from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.formats.described import DescribedFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.generate.sizing import packed

#: In one turn, this many random inputs each give their shape to some variations.
_SHAPES = 40
#: A packed input has one of these numbers of test cases, if its bounds allow so many.
_PACKED_CASES = (20, 100, 400, 2000)
#: Each of those cases has sizes of about one of these.
_PACKED_SIZES = (3, 4, 5, 7, 9)
#: A packed input is given up at this many values.
_PACKED_VALUES = 40_000


def random(format: Format, rng: RandomChoices) -> Stream:
    if format.draws:
        yield from format.in_batches(format.draw(rng) for _ in count())


def medium(format: Format, rng: RandomChoices) -> Stream:
    while format.draws:
        yield format.draw_medium(rng)


def variations(format: Format, rng: RandomChoices) -> Stream:
    for _ in range(_SHAPES):
        shape = format.draw(rng, small=True)
        yield shape
        if shape:
            yield from format.in_batches(format.variations(rng, shape))


def packed_cases(format: DescribedFormat, rng: RandomChoices) -> Stream:
    """Put many small test cases in one input, so that a program with a slow start meets them."""
    model = format.model
    while any(map(model.counts_cases, model.sizes)):
        sizing = packed(model, rng, rng.pick(_PACKED_CASES), rng.pick(_PACKED_SIZES))
        found = None
        with suppress(InputError):
            found = format.sample(rng, sizing, max_values=_PACKED_VALUES)
        yield found
