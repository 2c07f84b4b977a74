"""Follow a run that talks with a judge, and pass on what each side says to the other.

    solution  <--- its usual pipes --->  supervisor  <--- two new pipes --->  judge

Because everything goes through us, the solution's streams are the same from run to run, as a warm
host needs. Neither side can block on a full pipe or meet a closed one, and we know who ended first.
"""

import os
import select
from collections import deque
from time import monotonic

from . import processes
from .judges import Judge
from .launchers import Launcher
from .watch import SAMPLE_SECONDS, Ended, Meter, Watcher

#: Whether the judge said it, and the line.
Line = tuple[bool, bytes]
#: What `run.outcome.Dialogue.of` takes.
Record = tuple[list[Line], int, int, str, bytes, int | None, bytes, bytes]

#: This many lines are kept from each end of a dialogue, and this much of each line.
_LINES_KEPT = 500
_LINE_BYTES = 1000
#: A judge may keep the solution waiting for this long in all.
_JUDGE_SECONDS = 20
#: Once it is refused, a solution has this long to end by itself, which spares its warm host.
_GRACE_SECONDS = 0.03
#: Both sides must have been blocked in a read for this long. One that waits for events, as Node
#: does, may be waiting for a timer, so it gets longer.
_STUCK_SECONDS = {"read": 0.1, "poll": 1.0}
#: After a deadlock, this is how long we wait for output that the solution was holding back.
_FLUSH_SECONDS = 0.2


class DialogueWatcher(Watcher):
    def __init__(self, request_fd: int, marks_fd: int | None, judge: Judge, accepts: int) -> None:
        """`accepts` is the exit status with which the judge accepts a solution."""
        super().__init__(request_fd, marks_fd)
        self._judge, self._accepts = judge, accepts
        os.close(_new_input())

    def converse(
        self, launcher: Launcher, args: list[str], data: bytes, limits: tuple[float, int, int]
    ) -> tuple[Ended, Record]:
        """Make one run. `data` holds the hidden data and its answer file, with a null between."""
        judge, self._transcript = self._judge, _Transcript()
        self._ending, self._unflushed = "", b""  # `Dialogue` explains these.
        self._errors_kept: int | None = None
        self._judge_seconds, self._judge_bytes_left = 0.0, limits[2]
        (its_input, to_judge), (self._from_judge, its_output) = os.pipe(), os.pipe()
        judge.start(*data.rpartition(b"\0")[::2], its_input, its_output)
        os.close(its_input)
        os.close(its_output)
        self._judge_pid, self._judge_may_speak = judge.pid, True
        self.hosts.add(judge.pid)
        self._to_judge, self._to_solution = _Outbox(to_judge), _Outbox(_reopened_input())
        os.set_blocking(self._from_judge, False)
        _, last = self.run(launcher, args, *limits)
        self._to_solution.close()
        self._hear_ruling(has_failed=bool(last[0] or last[1]))
        self._to_judge.close()
        os.close(self._from_judge)
        status = judge.status
        judge.stop()
        if not judge.pid:
            self.hosts.discard(self._judge_pid)
        # What it complains of once it has been refused or left waiting is beside the point.
        last = (*last[:4], b"", last[5][: self._errors_kept if self._ending else None], last[6])
        ruling = status, judge.message, judge.result
        return last, (*self._transcript.ended(), self._ending, self._unflushed, *ruling)

    def _wait(self, status_fd: int | None, meter: Meter, output: int) -> None:
        asleep = stuck = 0.0
        due = float("inf")
        while meter.status is None and len(self._stdout) <= output and meter.within_limits():
            began = monotonic()
            has_moved = self._relay(status_fd, meter)
            elapsed = monotonic() - began
            if has_moved:
                stuck = 0
            elif judge_waits := self._judge_waits(elapsed):
                # Only the quiet of `_relay` counts. On a busy machine, much may happen after it.
                # A line on stderr ends it early, and any excess is our own wait for a core.
                quiet = min(elapsed, SAMPLE_SECONDS)
                waits = processes.waiting_for(meter.pids())
                asleep += quiet if waits else 0
                stuck = stuck + quiet if waits in _STUCK_SECONDS else 0
                if judge_waits == "read" and stuck > _STUCK_SECONDS.get(waits, 0):
                    self._break_deadlock()
                    return
            else:
                stuck = 0
            meter.asleep = asleep  # The time for which the judge kept it waiting does not count.
            if self._judge.status not in (None, self._accepts) and not self._ending:
                self._ending, due = "judge", monotonic() + _GRACE_SECONDS
            if monotonic() > due or self._ending.startswith("judge-"):
                return

    def _relay(self, status_fd: int | None = None, meter: Meter | None = None) -> bool:
        """Wait briefly for something to happen, and deal with it. Return whether anything did."""
        judge, boxes = self._judge, (self._to_judge, self._to_solution)
        readers = [self._request_fd, *self._pipes, self._wake, status_fd]
        readers.append(self._from_judge if self._judge_may_speak else None)
        readers.append(judge.fd if judge.status is None else None)
        poller = select.poll()
        for fd in filter(None, readers):
            poller.register(fd, 0 if fd == self._request_fd else select.POLLIN)
        for box in boxes:
            if box.waiting:
                poller.register(box.fd, select.POLLOUT)
        ready = {fd for fd, _ in poller.poll(SAMPLE_SECONDS * 1000)}
        for fd in ready & {self._request_fd, *self._pipes, self._wake, status_fd}:
            self._handle(fd, status_fd, meter)
        if self._from_judge in ready:
            self._hear_judge()
        if ready & {self._wake, judge.fd}:
            judge.poll()
        for box in boxes:
            box.send()
        return bool(ready.difference(self._pipes[1:]))  # Errors and marks are not said to anyone.

    def _collect(self, fd: int) -> int:
        length = super()._collect(fd)
        if length and fd == self._out and self._ending in ("", "judge"):
            said = bytes(self._stdout[-length:])
            if not self._ending:
                self._transcript.add(False, said)
            self._to_judge.send(said)
        return length

    def _hear_judge(self) -> None:
        said = os.read(self._from_judge, 65536)
        self._judge_bytes_left -= len(said)
        if self._judge_bytes_left < 0:
            self._ending = "judge-output"
        self._transcript.add(True, said)
        if not said:
            self._judge_may_speak, self._errors_kept = False, len(self._stderr)
        self._to_solution.send(said, is_last=not said)

    def _judge_waits(self, elapsed: float) -> str:
        """Say how the judge waits for the solution. If it does not, count the time against it."""
        if self._judge.status is not None:
            return "ended"
        waits = processes.waiting_for([self._judge.pid])
        if waits not in ("", "other") and not self._to_judge.is_ending:
            return waits
        self._judge_seconds += elapsed
        if self._judge_seconds > _JUDGE_SECONDS:
            self._ending = "judge-time"
        return ""

    def _break_deadlock(self) -> None:
        """End the solution's input. It then usually exits, and so flushes what it had printed."""
        self._ending, self._errors_kept = "deadlock", len(self._stderr)
        self._to_solution.close()
        if select.select([self._out], [], [], _FLUSH_SECONDS)[0]:
            self._unflushed = os.read(self._out, _LINE_BYTES)

    def _hear_ruling(self, has_failed: bool) -> None:
        """Let the judge read the rest, now that the solution has ended.

        If the solution has failed, the judge is not told of the end. So it counts as having ended
        first exactly if what the solution printed was enough to refuse it, whoever was quicker.
        """
        judge = self._judge
        self._to_judge.send(is_last=not has_failed)
        while judge.status is None and not self._ending:
            began = monotonic()
            if not self._relay() and self._judge_waits(monotonic() - began):
                return
        while self._judge_may_speak and not self._ending.startswith("judge-") and self._relay():
            pass
        if judge.status not in (None, self._accepts):
            self._ending = self._ending or "judge"


class _Outbox:
    """The writing end of a pipe, with whatever its reader has yet to make room for."""

    def __init__(self, fd: int) -> None:
        self.fd, self.waiting, self.is_open = fd, bytearray(), True
        self.is_ending = False
        os.set_blocking(fd, False)

    def send(self, data: bytes = b"", is_last: bool = False) -> None:
        """Write as much as fits. After the data that `is_last`, the pipe is closed."""
        if not self.is_open:
            return
        self.waiting += data
        self.is_ending |= is_last
        try:
            if self.waiting:
                del self.waiting[: os.write(self.fd, self.waiting)]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self.close()
        if self.is_ending and not self.waiting:
            self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.waiting.clear()
            os.close(self.fd)


class _Transcript:
    """The two ends of a dialogue, line by line."""

    def __init__(self) -> None:
        self._first: list[Line] = []
        self._last: deque[Line] = deque(maxlen=_LINES_KEPT)
        self._lines = self._questions = 0
        #: Who spoke last, and the start of a line that they have not ended.
        self._is_judge, self._partial = True, b""

    def add(self, is_judge: bool, data: bytes) -> None:
        if data and is_judge != self._is_judge:
            self._end_line()
            self._is_judge = is_judge
            self._questions += is_judge
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest[:_LINE_BYTES]
        self._keep([(is_judge, line[:_LINE_BYTES] + b"\n") for line in lines])

    def ended(self) -> tuple[list[Line], int, int]:
        """Return the lines, how many are missing from the middle, and how many were answered."""
        self._end_line()
        kept = [*self._first, *self._last]
        return kept, self._lines - len(kept), self._questions

    def _end_line(self) -> None:
        self._keep([(self._is_judge, self._partial)] if self._partial else [])
        self._partial = b""

    def _keep(self, lines: list[Line]) -> None:
        room = _LINES_KEPT - len(self._first)
        self._first += lines[:room]
        self._last += lines[room:]
        self._lines += len(lines)


def _new_input() -> int:
    """Make standard input a new pipe, and return its writing end."""
    reader, writer = os.pipe()
    os.dup2(reader, 0)
    os.close(reader)
    return writer


def _reopened_input() -> int:
    """Empty the pipe that is standard input, and return a writing end of it.

    A run's input ends when we close that. Warm hosts keep the reading end, so the next run needs
    the same pipe, and Linux lets us open it for writing again. Elsewhere there are no such hosts.
    """
    if not processes.LINUX:
        return _new_input()
    os.set_blocking(0, True)  # Node leaves it non-blocking.
    while os.read(0, 65536):  # It has no writer, so this cannot block.
        pass
    return os.open("/proc/self/fd/0", os.O_WRONLY)
