"""Change an input so that a comparison in the program meets equal numbers, or nearly.

Say that `if total == goal` met 91,204 and 7. If 7 is a value of the input, we put 91,204 in its
place, as RedQueen does. If neither number is, we add the difference to some value, which works
whenever one side is a sum of values.

The largest operands are worth more tries, since an overflow shows only there. A run reports few of
those, so we mutate the input that had them, trace that, and aim at the largest that it meets.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.input import Input
from oracle.inputs.model.spelling import INTEGERS
from oracle.search.budget import Deadline
from oracle.search.feedback.coverage import Coverage
from oracle.syntax.probes import Operands, operands_met

#: Random inputs already make numbers equal that are both smaller than this.
_COMMON = 8
#: The largest of one of these numbers of candidates is taken, since overflows need large operands.
_CANDIDATES = (1, 1, 4, 16, 64)
#: This share of the inputs comes from mutating those that had the few largest operands.
_CLIMBING_SHARE = 0.3
#: So many of the largest operands are aimed at first, and their inputs mutated.
_LARGEST_OPERANDS = 4
#: Most changes make the two numbers equal, and the others leave them 1 apart.
_MISSES = (0, 0, 0, 0, 1, -1)


class _Aim(NamedTuple):
    """A comparison met `old` on this input, and would have met equal numbers if it were `new`."""

    parent: Input
    old: int
    new: int
    #: Whether `old` is a value of the input, whose bounds allow `new`.
    is_direct: bool = False


def from_operands(
    format: Format, coverages: Sequence[Coverage], deadline: Deadline, rng: RandomChoices
) -> Stream:
    comparisons = [
        (coverage, aims)
        for coverage in coverages
        for met in coverage.comparisons.values()
        if (aims := list(_aims(met.values())))
    ]
    direct = [(coverage, aim) for coverage, aims in comparisons for aim in aims if aim.is_direct]
    largest = nlargest(_LARGEST_OPERANDS, direct, key=lambda pair: abs(pair[1].new))
    yield from (_input_for(format, rng, aim, miss=0) for _, aim in largest)
    while comparisons:
        if largest and rng.chance(_CLIMBING_SHARE):
            coverage, start = rng.pick(largest)
            candidates = _aims_near(format, coverage, start.parent, deadline, rng)
            miss = 0
        else:
            candidates = rng.choices(rng.pick(comparisons)[1], k=rng.pick(_CANDIDATES))
            miss = rng.pick(_MISSES)
        aim = max(candidates, key=lambda aim: abs(aim.new), default=None)
        yield _input_for(format, rng, aim, miss) if aim else None


def _aims_near(
    format: Format, coverage: Coverage, parent: Input, deadline: Deadline, rng: RandomChoices
) -> list[_Aim]:
    """Trace a mutation of the parent, and return the direct aims that it gives."""
    mutations = filter(None, [format.mutate(rng, parent)])
    runs = coverage.tracer.trace(mutations, deadline)
    met = ((given, operands) for given, ran in runs for operands in operands_met(ran.marks))
    return [aim for aim in _aims(met) if aim.is_direct]


def _aims(met: Iterable[tuple[Input, Operands]]) -> Iterator[_Aim]:
    """If only one operand is a value of the input, that is the one to change."""
    for parent, (_, left, right) in met:
        if left != right and max(abs(left), abs(right)) >= _COMMON:
            both = [
                _Aim(parent, old, new, _can_replace(parent, old, new))
                for old, new in ((left, right), (right, left))
            ]
            yield from [aim for aim in both if aim.is_direct] or both


def _can_replace(given: Input, old: int, new: int) -> bool:
    return any(old in call.values and call.slot.lo <= new <= call.slot.hi for call in given.calls)


def _input_for(format: Format, rng: RandomChoices, aim: _Aim, miss: int) -> Input | None:
    draft = list(aim.parent.calls)
    places = [at for at in aim.parent.tree.free_places if draft[at[0]].slot.spelling is INTEGERS]
    if not places:
        return None
    holding_old = [(at, offset) for at, offset in places if draft[at].values[offset] == aim.old]
    index, offset = rng.pick(holding_old or places)
    change = (aim.new - aim.old) * (1 if holding_old else rng.pick((1, -1)))
    value = draft[index].values[offset] + change + miss
    lo, hi = draft[index].slot.bounds(offset)
    draft[index] = draft[index].with_value(offset, value)
    return format.rebuild(draft, aim.parent) if lo <= value <= hi else None
