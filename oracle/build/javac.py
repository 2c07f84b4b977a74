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
    kill_tool,
    killed_error,
    run_tool,
    start_tool,
    stoppable,
    temporary_folder,
)

#: The JVM compiles this file itself, which loads the compiler that the first request needs.
_SERVER = HERE / "hosts/OracleJavac.java"
#: javac passes an option with this prefix to its JVM.
_FOR_THE_JVM = "-J"
#: javac exits with these after a build and after a compile error. Any other is a fault of its own.
_ORDINARY_STATUSES = (b"\0", b"\1")


def start_javac(command: list[str]) -> None:
    """Have the compiler load now, in the background, for a command that will soon be run."""
    if server := _server_for(command):
        server.start()


def run_javac(command: list[str], folder: Path) -> tuple[int, str]:
    """Do as `run_tool` does. Each path in `command` must be a word of its own."""
    arguments = [
        str(folder / word) if (folder / word).exists() else word
        for word in command[1:]
        if not word.startswith(_FOR_THE_JVM)
    ]
    server = _server_for(command)
    # A server has no answer if it ran out of memory, or if its JDK cannot run a source file.
    return (server and server.compile(arguments)) or run_tool(command, folder)


class _Server:
    """It starts at the first request, and again after it has been killed."""

    def __init__(self, java: list[str]) -> None:
        self._java, self._lock = java, Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self._stop)

    def start(self) -> None:
        with self._lock:
            self._running()

    def compile(self, arguments: list[str]) -> tuple[int, str] | None:
        with self._lock, temporary_folder() as temporary:
            log, status = temporary / "log", b""
            try:
                status = self._ask([str(log), *arguments])
            finally:
                if status not in _ORDINARY_STATUSES:
                    self._stop()
            return (status[0], log.read_text("utf-8")) if status in _ORDINARY_STATUSES else None

    def _ask(self, words: list[str]) -> bytes:
        """Return the status, or nothing if the server ended by itself."""
        process, request = self._running(), b"\0".join(map(os.fsencode, words))
        with stoppable(process):
            with suppress(BrokenPipeError):
                os.write(self._requests, len(request).to_bytes(4) + request)
            if not select.select([self._statuses], [], [], TOOL_SECONDS)[0]:
                kill_tool(process.pid)
            status = os.read(self._statuses, 1)
        if not status and process.wait() < 0:
            raise killed_error("javac")
        return status

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        self._stop()
        requests, self._requests = os.pipe()
        self._statuses, statuses = os.pipe()
        try:
            command = [*self._java, "-XX:-UsePerfData", str(_SERVER), f"/dev/fd/{statuses}"]
            self._process = start_tool(command, Path("/"), stdin=requests, pass_fds=[statuses])
        finally:
            os.close(requests)
            os.close(statuses)
        return self._process

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            os.close(self._requests)
            os.close(self._statuses)


def _server_for(command: list[str]) -> _Server | None:
    """Return None if the tool is no part of a JDK, but a script of the user's."""
    java = Path(command[0]).resolve().with_name("java")
    options = [word.removeprefix(_FOR_THE_JVM) for word in command if word.startswith(_FOR_THE_JVM)]
    return _server(str(java), *options) if java.is_file() else None


@cache
def _server(*java: str) -> _Server:
    return _Server(list(java))
