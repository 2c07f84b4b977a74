"""The workers of one program, which start as they are needed."""

from itertools import count
from pathlib import Path

from oracle.run.launch import Launch
from oracle.run.outcome import Outcome
from oracle.run.worker import RunRequest, Worker


class WorkerPool:
    def __init__(self, launch: Launch, root: Path, size: int) -> None:
        self.launch = launch
        self._root = root
        self._size = size
        self._workers: list[Worker] = []
        #: A worker beyond `size`, for `run_aside`.
        self._spare: Worker | None = None
        self._numbers = count()
        #: How many runs the last batch found it best to send to a worker at once.
        self.group_size = 1

    def idle(self) -> Worker:
        """Return a worker that has nothing to do. Start another if all are busy."""
        if all(worker.is_busy for worker in self._workers):
            self._workers.append(self._start())
        return next(worker for worker in self._workers if not worker.is_busy)

    def fill(self) -> list[Worker]:
        """Start all the workers that have not started, and return them."""
        new = [self._start() for _ in range(self._size - len(self._workers))]
        self._workers += new
        return new

    def run_aside(self, request: RunRequest) -> Outcome:
        """Make one run now, even while a batch has runs queued on the other workers."""
        self._spare = self._spare or self._start()
        self._spare.send([request])
        (outcome,), _ = self._spare.receive()
        return outcome

    def close(self, *, only_busy: bool = False) -> None:
        """End the workers and their runs. The pool starts others if it is used again."""
        everyone = filter(None, [*self._workers, self._spare])
        ending = [worker for worker in everyone if worker.is_busy or not only_busy]
        self._workers = [worker for worker in self._workers if worker not in ending]
        if self._spare in ending:
            self._spare = None
        for worker in ending:  # All are told first, so that they end side by side.
            worker.hang_up()
        for worker in ending:
            worker.close()

    def _start(self) -> Worker:
        return Worker(self.launch, self._root / f"worker-{next(self._numbers)}")
