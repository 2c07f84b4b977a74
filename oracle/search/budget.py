"""The time of one check: how long each activity may take, and which ones were cut short.

A check has one Budget, and everything that can take long asks it.

    0 s ...... search for a failure ...... 31 s ... shrink it ... 39 s .. explain it .. 43 s

A stage of the search may take a share of the time that the search has left. So a slow stage cannot
starve the later ones, and a quick one leaves them more. A step of the analysis has some seconds,
and a moment by which it must end, so that a failure found at the last moment is still shrunk.

Builds are not counted, nor is the wait that confirms a TLE. The clock is passed in, so that a
test can use a fake one and a benchmark can count CPU time.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")

#: A clock returns seconds since any fixed moment.
Clock = Callable[[], float]

#: A check is promised to end within 45 s. The rest is for starting up and writing the report.
CHECK_SECONDS = 43
#: No new input is tried after this, which leaves time to confirm and shrink a late failure.
SEARCH_SECONDS = 31
#: Shrinking stops here, which leaves time to confirm its result and to explain it.
_SHRINKING_ENDS = 39
#: When a short check has overrun, its later stages act as if this share of its time were left.
_LEAST_LEFT = 0.25
#: Even when time is up, a wait that cannot be skipped gets long enough for a quick program.
_SHORTEST_TIMEOUT = 0.25

Activity = Literal[
    "answering pinned",
    "pinned",
    "nearby",
    "tiny",
    "generated",
    "large",
    "large pinned",
    "extreme",
    "worst cases",
    "every input",
    "guided",
    "heaviest",
    "sanitizers",
    "repeating",
    "earlier failure",
    "generators",
    "survey start",
    "survey",
    "shrinking",
    "shrinking again",
    "proof",
    "debug output",
    "explaining",
]

#: The stages of the search in their order, each with its share of the time that is left.
_SHARES: dict[Activity, float] = {
    "answering pinned": 0.5,
    "pinned": 0.15,
    "nearby": 0.15,
    "tiny": 0.1,
    "generated": 0.3,
    "large": 0.12,
    "large pinned": 0.25,
    "extreme": 0.5,
    "worst cases": 0.2,
    "every input": 0.8,
    "guided": 0.9,
    "heaviest": 1,
}


class Allowance(NamedTuple):
    """How long a step of the analysis may take."""

    seconds: float
    #: It ends this many seconds into the check at the latest, however late it began.
    ends_by: float
    #: Its seconds under `--thorough`, where `ends_by` does not apply.
    thorough_seconds: float = inf


_ANALYSIS: dict[Activity, Allowance] = {
    "sanitizers": Allowance(3, ends_by=SEARCH_SECONDS + 5),
    "repeating": Allowance(4, ends_by=_SHRINKING_ENDS, thorough_seconds=4),
    "earlier failure": Allowance(3, ends_by=SEARCH_SECONDS + 2, thorough_seconds=3),
    "generators": Allowance(2, ends_by=SEARCH_SECONDS + 3, thorough_seconds=2),
    # A diagnosis needs a few results even if each run is slow, so the first inputs get longer.
    "survey start": Allowance(4, ends_by=SEARCH_SECONDS + 3, thorough_seconds=6),
    "survey": Allowance(1.5, ends_by=SEARCH_SECONDS + 4, thorough_seconds=1.5),
    "shrinking": Allowance(6, ends_by=_SHRINKING_ENDS, thorough_seconds=60),
    "shrinking again": Allowance(2, ends_by=_SHRINKING_ENDS, thorough_seconds=2),
    "proof": Allowance(4, ends_by=_SHRINKING_ENDS, thorough_seconds=60),
    "debug output": Allowance(0.5, ends_by=CHECK_SECONDS, thorough_seconds=0.5),
    "explaining": Allowance(4, ends_by=CHECK_SECONDS, thorough_seconds=30),
}
#: These look for a smaller counterexample. A short check gives them less time in proportion.
_MINIMISING = ("survey start", "survey", "shrinking", "shrinking again", "proof")


def _never() -> bool:
    return False


class Deadline:
    """A moment by which some work must end."""

    def __init__(self, clock: Clock, at: float, stop_early: Callable[[], bool] = _never) -> None:
        self._clock, self._at, self._stop_early = clock, at, stop_early
        #: Whether `expired` has ever said so, which means that some work was left undone.
        self.was_missed = False

    def expired(self) -> bool:
        """Say whether the time is up. Ask only while there is work left to do."""
        self.was_missed = self.was_missed or self.remaining() == 0
        return self.was_missed

    def remaining(self) -> float:
        return 0 if self._stop_early() else max(0, self._at - self._clock())

    def postpone(self, seconds: float) -> None:
        self._at += seconds

    def within(self, seconds: float) -> "Deadline":
        """Return a deadline that is so many seconds from now, or this one if that is sooner."""
        return Deadline(self._clock, min(self._at, self._clock() + seconds), self._stop_early)

    def share(self, fraction: float) -> "Deadline":
        """Return a deadline for that fraction of the time that is left."""
        return self.within(fraction * self.remaining())

    def limit(self, items: Iterable[T]) -> Iterator[T]:
        """Yield `items` until the time is up."""
        if self.expired():
            return
        for item in items:
            yield item
            if self.expired():
                return


class Budget:
    def __init__(
        self,
        *,
        thorough: bool = False,
        clock: Clock = monotonic,
        stop_search: Callable[[], bool] = _never,
        search_seconds: float = SEARCH_SECONDS,
    ) -> None:
        """`stop_search` ends the search for a failure early, but not the analysis of one.

        A lower `search_seconds` makes a short check, whose stages share that much time. It stops no
        run that has begun, since a slow run may turn out to be a TLE.
        """
        self.thorough, self.now, self.stop_search = thorough, clock, stop_search
        self._search_seconds = min(search_seconds, SEARCH_SECONDS)
        self._began = clock()
        self._paused_at: float | None = None
        self._started: list[tuple[Activity, Deadline]] = []
        self._skimped: set[Activity] = set()

    def renewed(self, search_seconds: float = SEARCH_SECONDS) -> "Budget":
        """Return a new budget on the same clock, for a further check."""
        return Budget(
            thorough=self.thorough,
            clock=self.now,
            stop_search=self.stop_search,
            search_seconds=search_seconds,
        )

    def elapsed(self) -> float:
        """Return the seconds that count against the check so far."""
        return (self.now() if self._paused_at is None else self._paused_at) - self._began

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave some time uncounted: a build, or work whose length the user has chosen."""
        if self._paused_at is not None:
            yield
            return
        self._paused_at = self.now()
        try:
            yield
        finally:
            self._began += self.now() - self._paused_at
            self._paused_at = None

    def excuse(self, seconds: float) -> None:
        """Leave uncounted a wait that is already over."""
        if self._paused_at is None:
            self._began += seconds

    def start(self, activity: Activity, reserve: float = 0) -> Deadline:
        """Begin an activity. If its deadline is missed, the activity is listed as cut short.

        `reserve` is the time that some slow work will need afterwards.
        """
        now = self.elapsed()
        if activity in _SHARES:
            seconds = inf if self.thorough else _SHARES[activity] * self._left_to_share(now)
        elif self.thorough:
            seconds = _ANALYSIS[activity].thorough_seconds
        else:
            seconds = min(_ANALYSIS[activity].seconds, _ANALYSIS[activity].ends_by - reserve - now)
        if activity in _MINIMISING:
            seconds *= self._search_seconds / SEARCH_SECONDS
        is_search = activity in _SHARES or activity == "sanitizers"
        deadline = Deadline(self.elapsed, now + seconds, self.stop_search if is_search else _never)
        self._started.append((activity, deadline))
        return deadline

    def _left_to_share(self, now: float) -> float:
        """One long run can use up a short check, and must not starve the later stages."""
        left = max(self._search_seconds - now, _LEAST_LEFT * self._search_seconds)
        return min(left, SEARCH_SECONDS - now)

    def mark_cut_short(self, activity: Activity) -> None:
        """List an activity that has left out some work to save time."""
        self._skimped.add(activity)

    def cutoff(self, *, searching: bool) -> Deadline:
        """Return the moment at which a run must be stopped, whatever activity it belongs to."""
        end: float = SEARCH_SECONDS if searching else CHECK_SECONDS
        if self.thorough or self._paused_at is not None:
            end = inf
        return Deadline(self.elapsed, end)

    def during(self, activity: Activity, items: Iterable[T | None]) -> Iterator[T]:
        """Yield the items that are not None, for as long as the activity may take."""
        for item in self.start(activity).limit(items):
            if item is not None:
                yield item

    def deadline_in(self, seconds: float) -> Deadline:
        """Return a deadline that the check's own limit does not bind, as one of the user's."""
        return Deadline(self.now, self.now() + seconds, self.stop_search)

    def time_left(self) -> float:
        """Return the longest that any one wait may take from now."""
        return max(_SHORTEST_TIMEOUT, self.cutoff(searching=False).remaining())

    def search_time_left(self) -> float:
        """Return the longest that a wait may take while no failure is known."""
        return max(_SHORTEST_TIMEOUT, self.cutoff(searching=True).remaining())

    def timeout(self, seconds: float) -> float:
        """Return `seconds`, or less if a wait that long would overrun the check."""
        return min(seconds, self.time_left())

    @property
    def cut_short(self) -> tuple[Activity, ...]:
        """The activities that ran out of time, in the order in which they began."""
        missed = {activity for activity, deadline in self._started if deadline.was_missed}
        begun = dict.fromkeys(activity for activity, _ in self._started)
        return tuple(activity for activity in begun if activity in missed | self._skimped)
