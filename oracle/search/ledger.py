"""The result of each input so far, so that none is run twice."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from itertools import islice

from oracle.search.finding import Trial

#: Beyond this many results the older half is dropped, so a search of any length fits in memory.
#: It leaves room for the longest list of every legal input.
_MOST_RESULTS = 1_100_000


class State(Enum):
    #: It was never run, or its result is no longer trusted.
    UNKNOWN = auto()
    RUNNING = auto()
    #: It is running, and has been run before.
    RERUNNING = auto()
    PASSED = auto()
    #: It ended well, and there was no answer to compare its output with.
    UNCHECKED = auto()
    #: Its output is not the expected one, and may be right too.
    OTHER_ANSWER = auto()


class Ledger:
    """Maps the text of an input to its failed trial, or else its State. Only a hash is kept."""

    def __init__(self) -> None:
        self._results: dict[int, Trial | State] = {}
        self._dropped = 0

    def __len__(self) -> int:
        """Return how many distinct inputs have been run, or are running."""
        return self._dropped + len(self._results)

    def __getitem__(self, text: str) -> Trial | State:
        return self._results.get(hash(text), State.UNKNOWN)

    def __setitem__(self, text: str, result: Trial | State) -> None:
        self._results[hash(text)] = result
        if len(self._results) > _MOST_RESULTS:
            self._dropped += _MOST_RESULTS // 2
            self._results = dict(islice(self._results.items(), _MOST_RESULTS // 2, None))

    def begin(self, text: str) -> None:
        self[text] = State.RERUNNING if hash(text) in self._results else State.RUNNING

    def abandon(self, text: str) -> None:
        """Note that a run was stopped. The input is counted only if an earlier run had ended."""
        if self[text] is State.RUNNING:
            del self._results[hash(text)]
        else:
            self[text] = State.UNKNOWN

    def have_passed(self, hashes: Iterable[int]) -> bool:
        return all(self._results.get(key) is State.PASSED for key in hashes)

    def count(self, state: State) -> int:
        return sum(result is state for result in self._results.values())

    def distrust(self, which: Callable[[Trial | State], bool]) -> None:
        """Forget some results, so that their inputs can be run again."""
        for key, result in self._results.items():
            if which(result):
                self._results[key] = State.UNKNOWN
