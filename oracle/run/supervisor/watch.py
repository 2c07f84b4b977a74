"""Follow one run to its end: collect what it prints, and stop it at a limit."""

import os
import select
import signal
from itertools import repeat
from time import monotonic

from . import processes
from .launchers import Launcher

#: How often a run's time and memory are measured. Most runs end before the first measurement.
SAMPLE_SECONDS = 0.02
#: How long we wait for a warm run to end before we start to read its output. It is short, because a
#: run that fills its output pipe is blocked until then. See `_ends_at_once`.
_QUICK_RUN_SECONDS = 0.002
#: That wait is this much longer for each further run of a series, up to the length of a series.
_FURTHER_RUN_SECONDS = 0.0002
_SERIES_SECONDS = 0.01
#: This much is kept from each end of standard error. Java names the error first, and Python last.
_STDERR_KEPT = 14_000
#: This much is kept from each end of the marks. Probes write far less, a few bytes for each block.
_MARKS_KEPT = 1 << 20
#: A warm host writes this to each stream between the runs of a series.
_END_OF_RUN = b"\0\1end of run\1\0"
#: After a run, this many reads empty any pipe. The bound stops a writer that we failed to kill.
_MOST_READS_LEFT = 64
#: The unit of `ru_maxrss` is kilobytes on Linux, and bytes on macOS.
_MAXRSS_BYTES = 1024 if processes.LINUX else 1

#: A run's standard output, its standard error and the marks of its probes.
Printed = tuple[bytes, bytes, bytes]
#: A run's exit status, the limit that stopped it or "", its CPU seconds, its peak memory, and then
#: what it printed.
Ended = tuple[int, str, float, int, bytes, bytes, bytes]


class Watcher:
    """Owns the pipes that are every run's standard output and standard error.

    A program with probes gets a third pipe for their marks, as its descriptor `marks_fd`.
    """

    def __init__(self, request_fd: int, marks_fd: int | None) -> None:
        self._request_fd = request_fd
        self._out, self._err = _capture(1), _capture(2)
        self._pipes = [self._out, self._err]
        if marks_fd:
            self._pipes.append(_capture(marks_fd))
        self._printed = select.poll()
        for fd in self._pipes:
            self._printed.register(fd, select.POLLIN)
        # When a child ends, SIGCHLD writes a byte to this pipe, which wakes the `poll` in
        # `_wait`. Python writes that byte only for a signal that has a handler.
        self._wake, waker = os.pipe()
        os.set_blocking(waker, False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
        #: The process ids of the warm hosts, which are meant to outlive a run.
        self.hosts: set[int] = set()

    def run(
        self,
        launcher: Launcher,
        args: list[str],
        seconds: float,
        memory: int,
        output: int,
        further_runs: int = 0,
    ) -> tuple[list[Printed], Ended]:
        """Make one run under these limits, which are in seconds and bytes.

        A warm host may go on to some `further_runs`, and only the last run can be slow or fail.
        So return what each earlier run printed, and how the last one ended.
        """
        self._stdout, self._stderr, self._marks = bytearray(), bytearray(), bytearray()
        self._earlier: dict[int, list[bytes]] = {fd: [] for fd in self._pipes}
        self._quick_seconds = _QUICK_RUN_SECONDS + min(
            further_runs * _FURTHER_RUN_SECONDS, _SERIES_SECONDS
        )
        os.set_blocking(1, True)  # Node leaves the pipes non-blocking for the next run.
        os.set_blocking(2, True)
        pid = launcher.start(args)
        if launcher.status_fd is not None:
            self.hosts.add(pid)
        meter = Meter(pid, self.hosts, seconds, memory)
        try:
            self._wait(launcher.status_fd, meter, output)
        finally:
            if meter.status is None:
                os.kill(pid, signal.SIGKILL)
                meter.reap(0)
            if meter.reaped:
                processes.kill_group(pid)
                launcher.ended()
                self.hosts.discard(pid)
            processes.kill_children(spare=self.hosts)
        for _ in range(_MOST_READS_LEFT):
            if not sum(self._collect(fd) for fd, _ in self._printed.poll(0)):
                break
        stopped = "memory" if meter.peak > memory else meter.exceeded
        stopped = "output" if len(self._stdout) > output else stopped
        stdout = bytes(self._stdout[: _STDERR_KEPT if stopped else output])
        outputs, logs, *marked = self._earlier.values()
        earlier = list(zip(outputs, logs, marked[0] if marked else repeat(b""), strict=False))
        for place, (printed, errors, marks) in enumerate(earlier):
            if len(printed) > output:  # The host went on to the next run before we had seen that.
                return earlier[:place], (0, "output", 0.0, 0, printed[:_STDERR_KEPT], errors, marks)
        streams = stdout, bytes(self._stderr), bytes(self._marks)
        return earlier, (meter.status or 0, stopped, meter.cpu, meter.peak, *streams)

    def _wait(self, status_fd: int | None, meter: "Meter", output: int) -> None:
        """Return when the run has an exit status, or as soon as it has to be stopped."""
        if _ends_at_once(status_fd, meter, self._quick_seconds):
            return
        poller = select.poll()
        poller.register(self._request_fd, 0)  # Reports only that the checker has hung up.
        for fd in (*self._pipes, self._wake, status_fd):
            if fd is not None:
                poller.register(fd, select.POLLIN)
        while meter.status is None and len(self._stdout) <= output and meter.within_limits():
            for fd, _ in poller.poll(SAMPLE_SECONDS * 1000):
                self._handle(fd, status_fd, meter)

    def _handle(self, fd: int, status_fd: int | None, meter: "Meter | None") -> None:
        """Deal with a descriptor that is ready. There is no `meter` once the run has ended."""
        if fd == self._request_fd:
            raise EOFError
        if fd == self._wake:
            os.read(fd, 512)
            if meter:
                meter.reap(os.WNOHANG)
        elif fd != status_fd or not meter:
            self._collect(fd)
        elif status := os.read(fd, 1):
            meter.status = status[0]
        else:
            meter.reap(0)  # The host has closed its pipe, which it does only by ending.

    def _collect(self, fd: int) -> int:
        try:
            chunk = os.read(fd, 65536)
        except BlockingIOError:
            return 0
        printed = (self._stdout, self._stderr, self._marks)[self._pipes.index(fd)]
        printed += chunk
        if (end := printed.rfind(_END_OF_RUN, -len(chunk) - len(_END_OF_RUN))) >= 0:
            self._earlier[fd] += bytes(printed[:end]).split(_END_OF_RUN)
            del printed[: end + len(_END_OF_RUN)]
        del self._stderr[_STDERR_KEPT:-_STDERR_KEPT]
        del self._marks[_MARKS_KEPT:-_MARKS_KEPT]
        return len(chunk)


class Meter:
    """Measures one run. Time spent waiting for a core is not counted, so load causes no timeout."""

    def __init__(self, pid: int, hosts: set[int], seconds: float, memory: int) -> None:
        self._pid, self._hosts = pid, hosts
        self._seconds, self._memory = seconds, memory
        self._sampled = monotonic()
        self.asleep = 0.0
        # A warm host has already spent CPU time on earlier runs. How much is estimated at the first
        # measurement, so that quick runs never pay for reading /proc.
        self._cpu_before = None if pid in hosts else 0.0
        self.status: int | None = None  # Negative for a signal.
        self.cpu = 0.0
        self.peak = 0
        self.exceeded = ""
        self.reaped = False

    def pids(self) -> list[int]:
        """Return the run's process, and then the orphans that it has left."""
        return [self._pid, *(pid for pid in processes.children(self._hosts) if pid != self._pid)]

    def within_limits(self) -> bool:
        elapsed = monotonic() - self._sampled
        if elapsed < SAMPLE_SECONDS:
            return True
        self._sampled += elapsed
        cpu, resident_bytes, busy = processes.usage(self.pids())
        if self._cpu_before is None:
            self._cpu_before = cpu - elapsed
        self.cpu = cpu - self._cpu_before
        self.peak = max(self.peak, resident_bytes)
        if not busy:
            self.asleep += elapsed
        if self.peak > self._memory:
            self.exceeded = "memory"
        elif self.cpu > self._seconds:
            self.exceeded = "time"
        elif self.asleep > self._seconds:
            self.exceeded = "sleep"
        return not self.exceeded

    def reap(self, options: int) -> None:
        """Collect the process's exit status and usage. With `os.WNOHANG`, only if it has ended."""
        if self.reaped:
            return
        pid, status, used = os.wait4(self._pid, options)
        if not pid:
            return
        self.reaped = True
        if pid not in self._hosts:
            self.cpu = max(self.cpu, used.ru_utime + used.ru_stime)
            self.peak = max(self.peak, used.ru_maxrss * _MAXRSS_BYTES)
        self.status = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def _ends_at_once(status_fd: int | None, meter: Meter, seconds: float) -> bool:
    """Wait briefly for a warm run's status alone. Its output can lie in the pipes until then.

    Most runs end within this wait, and we are then woken once and not for each thing they print.
    """
    if status_fd is None or not select.select([status_fd], [], [], seconds)[0]:
        return False
    if status := os.read(status_fd, 1):
        meter.status = status[0]
    return bool(status)


def _capture(fd: int) -> int:
    """Make `fd` the writing end of a new pipe, and return the reading end."""
    reader, writer = os.pipe()
    os.dup2(writer, fd)
    os.close(writer)
    os.set_blocking(reader, False)
    return reader
