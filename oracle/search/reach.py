"""How far the inputs reached: for each size, the largest value that was really run.

This is measured from the runs, and not from what the generator meant to make. So it also shows a
fault of the generator that nobody has thought of.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from oracle.inputs.formats.base import Format
from oracle.inputs.model.input import Input
from oracle.inputs.model.recording import MAX_VALUES
from oracle.inputs.model.spans import SizeLabel
from oracle.problems.comparison import Match
from oracle.search.finding import Trial

#: This many of the first inputs are all measured, however small.
_MEASURED_FIRST = 800
#: Of the later small inputs, one in this many is measured.
_SAMPLING_INTERVAL = 16


class SizeReach(NamedTuple):
    label: SizeLabel
    #: The most that the other bounds allow.
    bound: int
    #: The largest value that was run, and the largest whose answer was compared.
    tried: int
    checked: int
    #: What kept the generator from going higher, or "" if it was not stopped.
    obstacle: str

    @property
    def falls_short(self) -> bool:
        return 2 * self.tried < self.bound


class ValueReach(NamedTuple):
    #: What `read` calls the number or the list, or "".
    name: str
    tried: int
    checked: int


@dataclass
class _Largest:
    tried: int = 0
    checked: int = 0
    #: The highest upper bound that it had in any input.
    bound: int = 0
    #: The largest value that an obstacle held back, and that obstacle.
    held_back: tuple[int, str] = (1, "")


class Reach:
    """Observes the trials of a search."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._largest: dict[SizeLabel, _Largest] = {}
        #: By name, the largest magnitudes that were run, and that were checked.
        self._tried_values: Counter[str] = Counter()
        self._checked_values: Counter[str] = Counter()
        self._trials = 0

    def add(self, trial: Trial) -> None:
        if not self._format.draws:  # Its sizes are only guessed, and it has no bounds.
            return
        given = trial.case.input
        if not self._is_worth_measuring(given):
            return
        is_compared = trial.match in (Match.RIGHT, Match.WRONG)
        is_checked = is_compared or bool(trial.failed and trial.case.expected)
        for name, magnitude in given.magnitudes.items():
            self._tried_values[name] = max(self._tried_values[name], magnitude)
            if is_checked:
                self._checked_values[name] = max(self._checked_values[name], magnitude)
        for label, (value, bound) in given.sizes.items():
            largest = self._largest.get(label) or self._largest.setdefault(label, _Largest())
            largest.tried = max(largest.tried, value)
            # Where a statement sets no bound, a text is parsed under a far wider one than ours.
            largest.bound = max(largest.bound, bound if bound < MAX_VALUES else value)
            if is_checked:
                largest.checked = max(largest.checked, value)
            if given.obstacle and largest.held_back[0] < value < bound:
                largest.held_back = value, given.obstacle

    def _is_worth_measuring(self, given: Input) -> bool:
        """Finding the sizes of a small input takes longer than running it, so those are sampled.

        The reach can then be a little understated, but never overstated.
        """
        self._trials += 1
        is_sampled = self._trials <= _MEASURED_FIRST or self._trials % _SAMPLING_INTERVAL == 0
        return is_sampled or bool(given.name) or not given.is_small

    def sizes(self) -> list[SizeReach]:
        """List every size of the format, including any that no input had."""
        seen = {label: (one.tried, one.bound) for label, one in self._largest.items()}
        found = []
        for label, bound in self._format.size_bounds(seen).items():
            one = self._largest.get(label, _Largest())
            found.append(SizeReach(label, bound, one.tried, one.checked, one.held_back[1]))
        return merged(found)

    def values(self) -> list[ValueReach]:
        """List the whole numbers by name, since a brute force may be slow for large ones."""
        return [
            ValueReach(name, tried, self._checked_values[name])
            for name, tried in self._tried_values.items()
            if tried
        ]


def merged(sizes: list[SizeReach]) -> list[SizeReach]:
    """Join the entries that several searches have for one size, and sort them by line."""
    groups: dict[object, list[SizeReach]] = {}
    for size in sizes:
        groups.setdefault(size.label, []).append(size)
    joined = [
        SizeReach(
            group[0].label,
            bound=max(size.bound for size in group),
            tried=max(size.tried for size in group),
            checked=max(size.checked for size in group),
            obstacle=max(group, key=lambda size: (bool(size.obstacle), size.tried)).obstacle,
        )
        for group in groups.values()
    ]
    return sorted(joined, key=lambda size: size.label.line)
