"""The ways to make small inputs, and the share that each has in a batch.

A producer is a function of a seed's choices and of some earlier inputs. It runs no program, so a
batch can be made on another core.
"""

from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice

from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.input import Input

Producer = Callable[[Format, RandomChoices, list[Input]], Stream]

#: Each random input gives its shape to this many variations.
_VARIATIONS = 24


def random(format: Format, choices: RandomChoices, parents: list[Input]) -> Stream:
    while True:
        yield format.draw(choices)


def mutations(format: Format, choices: RandomChoices, parents: list[Input]) -> Stream:
    return (format.mutate(choices, parent) for parent in cycle(parents))


def variations(format: Format, choices: RandomChoices, parents: list[Input]) -> Stream:
    while True:
        shape = format.draw(choices, small=True)
        yield shape
        if shape:
            yield from format.variations(choices, shape, _VARIATIONS)


def medium(format: Format, choices: RandomChoices, parents: list[Input]) -> Stream:
    while True:
        yield format.draw_medium(choices)


#: The inputs of each producer in the first batches, which find most faults,
_EARLY: dict[Producer, int] = {random: 256, mutations: 96}
#: and in the later ones, which look for a fault that one input in thousands shows.
_LATER: dict[Producer, int] = {random: 192, mutations: 96, medium: 12, variations: 2000}
_EARLY_BATCHES = 5


def batch_size(number: int) -> int:
    return sum(_shares(number).values())


def batch(number: int, format: Format, choices: RandomChoices, parents: list[Input]) -> Stream:
    """Return the inputs of a batch, which are made only when they are asked for."""
    streams: Iterator[Stream] = (
        islice(producer(format, choices, parents), count)
        for producer, count in _shares(number).items()
    )
    return chain.from_iterable(streams)


def _shares(number: int) -> dict[Producer, int]:
    return _EARLY if number < _EARLY_BATCHES else _LATER
