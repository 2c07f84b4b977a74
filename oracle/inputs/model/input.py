"""An input, and the one order of "smaller"."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from oracle.inputs.model.binary_trees import BinaryTree
from oracle.inputs.model.calls import Call, Calls
from oracle.inputs.model.slots import Grid, Repeat, Word
from oracle.inputs.model.spans import SizeLabel, SpanTree, Structure
from oracle.inputs.model.spelling import INTEGERS

#: An input should take no time at all if it has at most this many values, as a 10x10 grid has,
_SMALL_VALUES = 110
#: and if they add up to at most this.
SMALL_WEIGHT = 10_000
#: Magnitudes are taken from the first so many calls, since later ones repeat those sites.
_CALLS_FOR_MAGNITUDES = 200
#: A call of at most this many values may give each a name, as `a, b = r.ints(2, ...)` does.
_NAMED_VALUES = 5


class Measure(NamedTuple):
    """The sort key of inputs. The first field that differs decides which input is smaller."""

    #: The cells of its grids if it has any, or else all its values. A report shows this number.
    size: int
    #: All its values, of which `letters` are the letters of words.
    values: int
    #: The sum of their absolute values.
    magnitude: int
    letters: int = 0

    def fits_within(self, other: "Measure") -> bool:
        """Say whether it has no more values than the other, and no larger a sum of them."""
        return self.values <= other.values and self.magnitude <= other.magnitude


#: Even a brute force can manage an input that fits within this.
TINY = Measure(size=6, values=6, magnitude=20)


def measure(calls: Iterable[Call]) -> Measure:
    cells = letters = depths = 0
    values: list[int] = []
    for call in calls:
        kind = type(call.slot)
        if kind is Grid:
            cells += len(call.values)
        elif kind is Word:
            letters += len(call.values)
        elif kind is BinaryTree:  # A node counts as one value, though it has a depth too.
            depths += len(call.values) // 2
        if kind is not Repeat:
            values += call.values
    count = len(values) - depths
    return Measure(cells or count, count, sum(map(abs, values)), letters)


#: For each size in an input, its largest value there and the largest upper bound that it had.
SizeValues = dict[SizeLabel, tuple[int, int]]


class Input:
    """`text` is what a program receives, and `arguments` is what `read` made of it."""

    def __init__(
        self,
        text: str,
        calls: Calls,
        structure: Structure,
        arguments: tuple[Any, ...] = (),
        broken_rules: tuple[str, ...] = (),
    ) -> None:
        self.text, self.calls, self.arguments = text, calls, arguments
        self.structure = structure
        self.measure = measure(calls)
        #: The reasons of the probable rules that it breaks.
        self.broken_rules = broken_rules
        self.name = ""
        #: For an extreme input that falls short of the bounds: what kept it from being larger.
        self.obstacle = ""

    def __lt__(self, other: "Input") -> bool:
        if self.measure != other.measure:
            return self.measure < other.measure
        return self._ranks() < other._ranks()

    @cached_property
    def tree(self) -> SpanTree:
        return SpanTree(self.calls, self.structure)

    @cached_property
    def sizes(self) -> SizeValues:
        found: SizeValues = {}
        for count in self.tree.counts:
            value, hi = found.get(count.size.label, (count.value, count.hi))
            found[count.size.label] = max(value, count.value), max(hi, count.hi)
        return found

    @cached_property
    def magnitudes(self) -> dict[str, int]:
        """The largest absolute value of each whole number or list, by its name in `read`."""
        found: dict[str, int] = {}
        for call in self.calls[:_CALLS_FOR_MAGNITUDES]:
            site, values = call.site, call.values
            if call.slot.spelling is not INTEGERS:
                continue
            if len(values) > _NAMED_VALUES:
                values = (max(max(values), -min(values)),)
            for position, value in enumerate(values):
                name = site.label(position)[1] or site.label(0)[1]
                found[name] = max(found.get(name, 0), abs(value))
        return found

    @property
    def is_small(self) -> bool:
        """Whether any program should answer it at once."""
        return self.measure.values <= _SMALL_VALUES and self.measure.magnitude <= SMALL_WEIGHT

    @property
    def grids(self) -> list[Call]:
        return [call for call in self.calls if isinstance(call.slot, Grid)]

    def named(self, name: str) -> "Input":
        self.name = name
        return self

    def _ranks(self) -> list[int]:
        """Break a tie by the values in turn, in the order 0, 1, -1, 2, -2 and so on."""
        values = (value for call in self.calls for value in call.values)
        return [2 * value - 1 if value > 0 else -2 * value for value in values]
