"""The runs that stand out, such as the slowest and the latest, noted as they go by."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter

from oracle.problems.case import Case
from oracle.search.costs import LONG_SECONDS
from oracle.search.finding import Trial

#: This many of the latest passes, and of the latest failures, are kept as evidence.
_RECENT = 48
#: An input with more values than this is not kept as evidence, to save memory.
_LARGEST_RECENT = 100_000
#: A warm run that takes this long is timed as well as a fresh one would be.
_WELL_TIMED_SECONDS = 0.25
#: The time of a quicker run is not kept, to save memory.
_NOTABLE_SECONDS = 0.01


class _Heaviest:
    """The few passes that are greatest by one measure."""

    def __init__(self, most: int, measure: Callable[[Trial], float]) -> None:
        self._most, self._measure = most, measure
        self.trials: list[Trial] = []
        self._to_beat = -inf

    def add(self, trial: Trial) -> None:
        if self._measure(trial) > self._to_beat:
            self.trials = sorted([*self.trials, trial], key=self._measure)[-self._most :]
            if len(self.trials) == self._most:
                self._to_beat = self._measure(self.trials[0])


def _ways_to_be_heavy() -> list[_Heaviest]:
    return [
        _Heaviest(1, lambda trial: len(trial.case.text)),
        _Heaviest(1, attrgetter("outcome.memory_mb")),
        _Heaviest(2, attrgetter("outcome.seconds")),  # Two, since times are noisy.
    ]


@dataclass
class Records:
    #: The most time in any run that was fresh or long.
    max_seconds: float | None = None
    #: The most memory in any fresh run.
    max_memory_mb: float | None = None
    #: The slowest pass, run alone, that was over the limit but not far enough over to fail.
    slowest: Trial | None = None
    #: The first pass whose spaces or blank lines the judge would refuse.
    untidy: Trial | None = None
    passes: deque[Trial] = field(default_factory=lambda: deque(maxlen=_RECENT))
    failures: deque[Trial] = field(default_factory=lambda: deque(maxlen=_RECENT))
    _seconds_by_input: dict[int, float] = field(default_factory=dict)
    _heaviest: list[_Heaviest] = field(default_factory=_ways_to_be_heavy)

    def add(self, trial: Trial) -> None:
        failed = trial.failed
        if trial.case.value_count <= _LARGEST_RECENT:
            (self.failures if failed else self.passes).append(trial)
        self._add_time(trial)
        if trial.fresh:
            self.max_memory_mb = max(self.max_memory_mb or 0, trial.outcome.memory_mb)
        if not failed:
            for heaviest in self._heaviest:
                heaviest.add(trial)

    def seconds_on(self, case: Case) -> float:
        """Return the time of the run on a case, or 0 if it was too quick to note."""
        return self._seconds_by_input.get(hash(case.text), 0)

    def heaviest(self, limit_mb: int) -> list[Case]:
        """Return the heaviest cases whose true time or memory only a fresh process would show."""
        trials = {one.case.text: one for heaviest in self._heaviest for one in heaviest.trials}
        warm = [trial for trial in trials.values() if not trial.fresh]
        hungriest = max(warm, key=attrgetter("outcome.memory_mb"), default=None)
        return [
            trial.case
            for trial in warm
            if trial.outcome.seconds < (LONG_SECONDS if trial is hungriest else _WELL_TIMED_SECONDS)
            or trial.outcome.memory_mb > limit_mb / 2
        ]

    def _add_time(self, trial: Trial) -> None:
        seconds = trial.outcome.seconds
        if seconds > _NOTABLE_SECONDS:
            self._seconds_by_input[hash(trial.case.text)] = seconds
        if trial.fresh or seconds >= _WELL_TIMED_SECONDS:
            self.max_seconds = max(self.max_seconds or 0, seconds)
