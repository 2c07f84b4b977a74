"""Many runs of one program, spread over its workers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from math import ceil
from time import monotonic
from typing import Generic, Protocol, TypeVar

from oracle.run.outcome import Job, Outcome
from oracle.run.pool import WorkerPool
from oracle.run.worker import RunRequest, Worker, with_replies

T = TypeVar("T")

#: How long `abandon` waits for runs to end. Killing a worker means starting another later.
_GRACE_SECONDS = 0.1
#: How often a waiting batch asks whether it should stop.
_POLL_SECONDS = 0.05
#: A run waits no longer than this for others to fill its group.
_FILL_SECONDS = 0.01
#: A group has at most this many runs. More would save little, and delay their results.
_LARGEST_GROUP = 256
#: A group ends once it has this many characters of input, since part of it may be sent again.
_GROUP_CHARACTERS = 1 << 15


class Runnable(Protocol):
    """What a batch needs of a `Program`."""

    pool: WorkerPool
    jobs: int

    def request(self, job: Job, seconds: float, fresh: bool) -> RunRequest: ...
    def finish(self, request: RunRequest, outcome: Outcome) -> Outcome: ...


@dataclass(slots=True)
class _Run(Generic[T]):
    item: T
    request: RunRequest
    outcome: Outcome | None = None


class Batch(Generic[T]):
    """Runs a program on many items, and yields each item with its outcome.

    A message costs more than a small run, so a worker is sent a group of runs. It makes as many as
    it can in a few milliseconds, and the rest are sent again. The groups start with one run, and
    grow only while the workers finish them, since an early result may make the later runs needless.

    Results come in the order of the items, but a long run keeps no other worker idle. A None
    among the items means that the next is not ready, so that finished results are yielded now.
    The iteration ends early if `stop()` is true during a wait. Then call `abandon`.
    """

    def __init__(
        self,
        program: Runnable,
        items: Iterable[T | None],
        job_for: Callable[[T], Job],
        seconds: float,
        fresh: bool,
        stop: Callable[[], bool] = lambda: False,
    ) -> None:
        self._program = program
        self._items = items
        self._job_for = job_for
        self._seconds = seconds
        self._fresh = fresh
        self._stop = stop
        #: The runs whose results have not been yielded, and those of them that are yet to be sent.
        self._pending: deque[_Run[T]] = deque()
        self._unsent: deque[_Run[T]] = deque()
        self._groups: dict[Worker, list[_Run[T]]] = {}
        # The items of a list are made already, so nothing is saved by taking them slowly.
        self._group_size = program.pool.group_size if isinstance(items, Sized) else 1

    def __iter__(self) -> Iterator[tuple[T, Outcome]]:
        program, due = self._program, monotonic() + _FILL_SECONDS
        program.pool.close(only_busy=True)
        for item in self._items:
            if item is not None:
                run = _Run(item, program.request(self._job_for(item), self._seconds, self._fresh))
                self._pending.append(run)
                self._unsent.append(run)
            if len(self._unsent) < self._group_size and monotonic() < due:
                continue
            self._receive(within=0)
            self._send()
            yield from self._finished()
            while self._is_far_ahead():
                if not self._wait():
                    return
                yield from self._finished()
            due = monotonic() + _FILL_SECONDS
        self._send()
        while self._pending and self._wait():
            yield from self._finished()

    @property
    def has_queue(self) -> bool:
        """Whether some run has yet to begin."""
        return bool(self._unsent) or any(len(group) > 1 for group in self._groups.values())

    def abandon(self) -> tuple[list[tuple[T, Outcome]], list[T]]:
        """Stop early. Return the results that were nearly ready, and the items left without one."""
        deadline = monotonic() + _GRACE_SECONDS
        while self._receive(within=max(0, deadline - monotonic())):
            pass
        finished = list(self._finished())
        self._program.pool.close(only_busy=True)
        return finished, [run.item for run in self._pending]

    def _is_far_ahead(self) -> bool:
        """Say whether a whole group waits for a worker, or many results wait for a long run."""
        most = 16 * self._group_size * self._program.jobs
        return len(self._unsent) >= self._group_size or len(self._pending) > most

    def _send(self) -> None:
        """Give a group to each idle worker."""
        while self._unsent and (idle := self._program.jobs - len(self._groups)):
            size = min(self._group_size, ceil(len(self._unsent) / idle))
            group, characters = list[_Run[T]](), 0
            while len(group) < size and characters < _GROUP_CHARACTERS:
                group.append(self._unsent.popleft())
                characters += len(group[-1].request.job.stdin)
            worker = self._program.pool.idle()
            worker.send([run.request for run in group])
            self._groups[worker] = group

    def _wait(self) -> bool:
        """Wait for some worker's reply. Return False if the caller wants to stop first."""
        while not self._receive(within=_POLL_SECONDS):
            if self._stop():
                return False
        self._send()
        return True

    def _receive(self, within: float) -> bool:
        """Take the reply of each worker that has one. Return whether any had."""
        replying = with_replies(list(self._groups), within)
        for worker in replying:
            group = self._groups.pop(worker)
            outcomes, is_quick = worker.receive()
            for run, outcome in zip(group, outcomes, strict=False):
                run.outcome = outcome
            self._unsent.extendleft(reversed(group[len(outcomes) :]))
            grown = min(max(2 * len(outcomes), self._group_size), _LARGEST_GROUP)
            self._group_size = self._program.pool.group_size = grown if is_quick else len(outcomes)
        return bool(replying)

    def _finished(self) -> Iterator[tuple[T, Outcome]]:
        while self._pending and (outcome := self._pending[0].outcome):
            run = self._pending.popleft()
            yield run.item, self._program.finish(run.request, outcome)
