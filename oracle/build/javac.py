"""Keep one javac running for all the builds of a process.

Most of a short javac run goes on loading the compiler, so the later builds in one JVM take about a
fifth as long. A check builds four or five Java programs, and `oracle fix` a dozen.
"""

import atexit
import os
import select
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock

from oracle.build.toolchain import (
    HERE,
    TOOL_SECONDS,
    cancellable,
    is_cancelled,
    run_tool,
    start_tool,
    stopping_all_at_interrupt,
    temporary_folder,
)

#: It is run as a source file, which needs no build and loads the compiler ahead of any request.
_SERVER = HERE / "hosts/OracleJavac.java"
#: javac passes an option with this prefix to its JVM.
_FOR_THE_JVM = "-J"
#: javac exits with these after a build, a compile error or a bad option. Any other is a crash.
_ORDINARY_STATUSES = (b"\0", b"\1", b"\2")


def start_javac(command: list[str]) -> None:
    """Have the compiler load now, in the background, for a command that will soon be run."""
    if server := _server_for(command):
        server.start()


def run_javac(command: list[str], folder: Path) -> tuple[int, str]:
    """Run a javac command on the files in `folder`. Return its exit status and its output.

    The server does not run in `folder`, so each argument that names a file in it is made absolute.
    A path inside a longer argument would be missed.
    """
    arguments = [
        str(folder / word) if (folder / word).exists() else word
        for word in command[1:]
        if not word.startswith(_FOR_THE_JVM)
    ]
    server = _server_for(command)
    with stopping_all_at_interrupt():
        answer = server and server.compile(arguments)
    # It has no answer if it was killed or ran out of memory, or if its JDK is too old to run it.
    return answer or run_tool(command, folder)


class _Server:
    """A JVM that runs javac on request. It is started when needed, and again if it has died."""

    def __init__(self, java: list[str]) -> None:
        self._java, self._lock = java, Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self._stop)

    def start(self) -> None:
        with self._lock:
            self._started()

    def compile(self, arguments: list[str]) -> tuple[int, str] | None:
        with self._lock, temporary_folder() as temporary:
            if is_cancelled():
                return None
            log, status = temporary / "log", b""
            try:
                status = self._ask([str(log), *arguments])
            finally:
                if status not in _ORDINARY_STATUSES:
                    self._stop()
            return (status[0], log.read_text("utf-8")) if status in _ORDINARY_STATUSES else None

    def _ask(self, words: list[str]) -> bytes:
        """Return the status, or nothing if the server has ended or is stuck."""
        request = b"\0".join(map(os.fsencode, words))
        with cancellable(self._started()):
            with suppress(BrokenPipeError):
                self._requests.write(len(request).to_bytes(4) + request)
            has_replied = select.select([self._statuses], [], [], TOOL_SECONDS)[0]
            return self._statuses.read(1) if has_replied else b""

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        self._stop()
        (requests, our_requests), (our_statuses, statuses) = os.pipe(), os.pipe()
        command = [*self._java, "-XX:-UsePerfData", str(_SERVER), f"/dev/fd/{statuses}"]
        with open(requests), open(statuses, "w"):
            self._requests = open(our_requests, "wb", buffering=0)  # noqa: SIM115
            self._statuses = open(our_statuses, "rb", buffering=0)  # noqa: SIM115
            self._process = start_tool(command, Path("/"), stdin=requests, pass_fds=[statuses])
        return self._process

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            self._requests.close()
            self._statuses.close()


def _server_for(command: list[str]) -> _Server | None:
    """Return None if no `java` lies beside the tool, since a wrapper script must itself be run."""
    java = Path(command[0]).resolve().with_name("java")
    options = [word.removeprefix(_FOR_THE_JVM) for word in command if word.startswith(_FOR_THE_JVM)]
    return _server(str(java), *options) if java.is_file() else None


@cache
def _server(*java: str) -> _Server:
    return _Server(list(java))
