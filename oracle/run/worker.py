"""Our end of one supervisor process."""

import os
import select
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from oracle.build.compiler import WORK_FOLDER
from oracle.build.toolchain import UTF8_LOCALE
from oracle.errors import OracleError
from oracle.message import say
from oracle.run.child import Channel
from oracle.run.launch import Launch
from oracle.run.outcome import Job, Outcome
from oracle.run.supervisor import scratch
from oracle.verdicts import Limits

HERE = Path(__file__).parent

_BARE_PYTHON = (sys.executable, "-I", "-S")
_SUPERVISOR = (
    "import sys; sys.path.insert(0, sys.argv[1]); from supervisor.serve import main;"
    " del sys.path[0]; main(int(sys.argv[2]), int(sys.argv[3]))"
)


class RunRequest(NamedTuple):
    """One run, and how to make it."""

    job: Job
    limits: Limits
    #: The memory at which the run is stopped. It is above `limits.memory_mb` where the measurement
    #: includes more than the program, such as a warm host.
    stop_at_mb: int
    fresh: bool
    #: The index of its command in `Launch.commands`.
    command: int
    #: The value of PYTHONHASHSEED, or 0 to leave that unset.
    hash_seed: int

    @property
    def mode(self) -> tuple[bool, int, int]:
        """Warm runs with the same mode share a host."""
        return self.fresh, self.command, self.hash_seed


class Worker:
    """Sends groups of requests to a supervisor, one group at a time."""

    def __init__(self, launch: Launch, folder: Path) -> None:
        self._folder = folder
        self._unanswered: RunRequest | None = None
        work = folder / WORK_FOLDER
        work.mkdir(parents=True)
        its_requests, our_requests = os.pipe()
        self._replies, its_replies = os.pipe()
        its_requests, its_replies = (
            _off(fd, launch.marks_fd) for fd in (its_requests, its_replies)
        )
        self._channel = Channel(self._replies, our_requests)
        try:
            self._process = _start_supervisor(launch, folder, (its_requests, its_replies))
        finally:
            os.close(its_requests)
            os.close(its_replies)
        places = (str(folder), str(work), launch.links)
        self._channel.send(
            (
                launch.commands,
                launch.hosts,
                *places,
                launch.stack_mb,
                launch.contained,
                launch.judge,
                launch.marks_fd,
            )
        )

    def start_host(self, like: RunRequest) -> None:
        """Have the supervisor start the warm host that such a request will need."""
        self._channel.send((like.mode, None, None))

    def send(self, requests: list[RunRequest]) -> None:
        """Ask for some runs, which must have the same limits. The worker must be idle."""
        first = self._unanswered = requests[0]
        limits = first.limits.seconds, first.stop_at_mb << 20, first.limits.output_mb << 20
        runs = [
            (request.mode, request.job.stdin.encode(), request.job.args, request.job.files)
            for request in requests
        ]
        self._channel.send((None, limits, runs))

    @property
    def is_busy(self) -> bool:
        return self._unanswered is not None

    def fileno(self) -> int:
        """`select` can wait on a worker for its next reply."""
        return self._replies

    def receive(self) -> tuple[list[Outcome], bool]:
        """Wait for the outcomes of the first few runs. Say too whether it had time to spare."""
        assert self._unanswered
        try:
            replies, is_quick = self._channel.receive()
        except EOFError:
            message = say(
                "the process that runs the program stopped: {why}", why=self._last_words()
            )
            raise OracleError(message) from None
        limits, self._unanswered = self._unanswered.limits, None
        return [Outcome.of(reply, limits) for reply in replies], is_quick

    def hang_up(self) -> None:
        """Close the pipes, at which the supervisor kills whatever it started, and exits."""
        self._channel.close()
        if self._process.stderr:
            self._process.stderr.close()

    def close(self) -> None:
        self.hang_up()
        self._process.wait()
        scratch.remove(str(self._folder))

    def _last_words(self) -> str:
        """Return the last line that a supervisor wrote to standard error before it died."""
        if self._process.wait() < 0 or not self._process.stderr:
            return "killed"
        return self._process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]


def with_replies(workers: list[Worker], within: float) -> list[Worker]:
    """Wait up to `within` seconds for a reply, and return the workers that have one."""
    return select.select(workers, [], [], within)[0] if workers else []


def confined(command: Sequence[str], stack_mb: int, writable: Path) -> list[str]:
    """Return a command that runs `command` with a supervisor's confinement, but unwatched."""
    script = HERE / "supervisor/confine.py"
    return [*_BARE_PYTHON, str(script), str(stack_mb), str(writable), *command]


def _off(fd: int, taken: int | None) -> int:
    """Move a descriptor if it has the number that the supervisor needs for something else."""
    if fd != taken:
        return fd
    moved = os.dup(fd)
    os.close(fd)
    return moved


def _start_supervisor(
    launch: Launch, folder: Path, pipes: tuple[int, int]
) -> subprocess.Popen[bytes]:
    work = str(folder / WORK_FOLDER)
    minimal = {"PATH": os.defpath, "LANG": UTF8_LOCALE, "HOME": work, "TMPDIR": work}
    (folder / "stdin").touch()
    with (folder / "stdin").open("rb") as stdin:
        return subprocess.Popen(
            [*_BARE_PYTHON, "-c", _SUPERVISOR, HERE, *map(str, pipes)],
            cwd=work if launch.contained else None,
            env=minimal | launch.environment if launch.contained else None,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            pass_fds=pipes,
            start_new_session=True,
        )
