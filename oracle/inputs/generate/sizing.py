"""Policies for the sizes of an input, which are chosen apart from all its other values."""

from collections.abc import Callable

from oracle.inputs.generate.choices import Choices
from oracle.inputs.model.slots import clamp
from oracle.inputs.model.spans import Size
from oracle.inputs.model.structure import InputModel

#: Chooses a value for a size between two bounds, or None to have it drawn as any other number.
Sizing = Callable[[Size, int, int], int | None]


class SmallSizes:
    """Mostly from half of `typical` up to `typical`. Some are tiny or long, and cases are few."""

    def __init__(self, model: InputModel, choices: Choices, typical: int) -> None:
        self._model, self._choices, self._typical = model, choices, typical
        self._chosen: list[int] = []
        #: In one input of eight, sizes mostly repeat earlier ones: square grids, equal cases.
        self._chance_to_repeat = 0.9 if choices.chance(1 / 8) else 0.05

    def __call__(self, size: Size, lo: int, hi: int) -> int | None:
        choices, typical = self._choices, self._typical
        if not size.sets_length and choices.chance(0.5):
            return None
        if self._model.counts_cases(size):
            cases = clamp(choices.pick((1, 1, 1, 1, 2, 2, 3, 5, typical)), lo, hi)
            self._typical = max(3, 2 * typical // (cases + 1))
            return cases
        if self._chosen and choices.chance(self._chance_to_repeat):
            return clamp(choices.pick(self._chosen[-2:]) + choices.pick((0, 0, 0, 1, -1)), lo, hi)
        usual, unusual = (typical // 2, typical), ((0, typical), (0, 2), (typical, typical**2))
        least, most = choices.pick(unusual) if choices.chance(3 / 8) else usual
        most = min(hi, max(most, lo + 2))
        self._chosen.append(choices.integer(max(least, lo) if least < most else lo, most))
        return self._chosen[-1]


def random_up_to(model: InputModel, choices: Choices, cap: int) -> Sizing:
    """Each size is at `cap`, or else from a third of that up. Cases are few."""

    def sizing(size: Size, lo: int, hi: int) -> int:
        if model.counts_cases(size):
            return clamp(choices.pick((1, 1, 1, 2, 3)), lo, hi)
        most = clamp(cap, lo, hi)
        return choices.integer(max(lo, most // 3), most) if choices.chance(1 / 3) else most

    return sizing


def packed(model: InputModel, choices: Choices, cases: int, typical: int) -> Sizing:
    """There are as many as `cases`, and each has sizes of up to `typical`."""

    def sizing(size: Size, lo: int, hi: int) -> int:
        if model.counts_cases(size):
            return clamp(cases, lo, hi)
        return choices.integer(lo, clamp(max(typical, lo + 2), lo, hi))

    return sizing


def capped(model: InputModel, cap: int, favoured: Size | None = None, at: int = 0) -> Sizing:
    """Each size is as near to `cap` as it can be, and `favoured` to `at`. There is one case."""

    def sizing(size: Size, lo: int, hi: int) -> int:
        if size is favoured:
            return clamp(at, lo, hi)
        return clamp(1 if model.counts_cases(size) else cap, lo, hi)

    return sizing


def crowded(model: InputModel, cap: int, share: float = 1) -> Sizing:
    """There is that `share` of the most cases, of which the first has sizes of up to `cap`.

    The others have the least. The first takes half of what it may, which leaves them room under a
    bound on the sum.
    """
    sized: set[Size] = set()

    def sizing(size: Size, lo: int, hi: int) -> int:
        if model.counts_cases(size):
            sized.clear()
            return clamp(min(cap, int(share * hi)), lo, hi)
        is_first = size not in sized
        sized.add(size)
        return clamp(cap, lo, max(lo, hi // 2)) if is_first else lo

    return sizing
