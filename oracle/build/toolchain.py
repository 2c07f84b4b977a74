"""Find a language's tools on this machine, and run them."""

import os
import re
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Event, Thread, current_thread

from oracle.build.table import Language
from oracle.errors import OracleError, reason
from oracle.message import say

HERE = Path(__file__).parent
UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
#: A compiler that takes longer than this is taken to be stuck. Kotlin's can need a minute.
TOOL_SECONDS = 180
#: How much of a compiler's output is read. Errors in C++ templates can go on without end.
_LOG_BYTES = 8 << 20

#: Runs a command in a folder, and returns its exit status and its output.
RunTool = Callable[[list[str], Path], tuple[int, str]]

#: The process id of each tool that is running, with the thread that waits for it.
_running: dict[int, Thread] = {}


@dataclass(frozen=True)
class Toolchain:
    #: The values of the placeholders that do not depend on the program, such as `tool`.
    places: dict[str, str]
    #: What the tool says of its version.
    version: str = ""
    #: A text that changes whenever a tool is replaced, for the keys of the build cache.
    identity: str = ""

    def command(self, template: str, **places: object) -> list[str]:
        """Return a command of the language table as a list of words.

        Placeholders are filled in after splitting, so a path with spaces stays one word. A word
        that holds `{std}` is left out if no standard is given.
        """
        values = self.places | places
        return [
            re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), word)
            for word in shlex.split(template)
            if "{std}" not in word or places.get("std")
        ]


def toolchain_for(language: Language) -> Toolchain:
    """Return the language's tools, or raise an error that says what to install."""
    return _find(language, os.environ.get("PATH"))


@cache
def _find(language: Language, search_path: str | None) -> Toolchain:
    places = _locate_tools(language, search_path)
    version = sys.version
    if places.get("tool", sys.executable) != sys.executable:
        version = _probe(language, places)
        real_path, _, rest = version.partition("\n")
        if os.path.isfile(real_path):  # Bypass a shim, such as pyenv's: it slows every start.
            places["tool"], version = real_path, rest
    stamps = [(path, os.stat(path).st_mtime) for path in places.values()]
    return Toolchain(places, version, f"{version}{stamps}")


def _locate_tools(language: Language, search_path: str | None) -> dict[str, str]:
    def locate(name: str) -> str:
        if found := shutil.which(os.path.expanduser(name), path=search_path):
            return os.path.abspath(found)
        template = "{language} needs {tool}, not found: install {what}"
        raise OracleError(say(template, language=language.title, tool=name, what=language.install))

    places = {"include": str(HERE / "include"), "syntax": str(HERE / "check_syntax.py")}
    for command in (language.build, language.run):
        program = shlex.split(command)[0]
        if "{" not in program:
            places[program] = locate(program)
    commands = f"{language.build} {language.run}"
    if "{tool}" in commands:
        places["tool"] = locate(language.tool)
    if "{java}" in commands:  # The compiler's own JVM, if it has one, is sure to run its classes.
        beside = Path(places.get("tool", "")).resolve().with_name("java")
        places["java"] = str(beside) if beside.is_file() else locate("java")
    return places


def _probe(language: Language, places: dict[str, str]) -> str:
    """Return what the tool prints when asked for its version. Raise if it does not work."""
    status, log = run_tool(Toolchain(places).command(language.probe), None)
    if status:
        said = log.strip().partition("\n")[0]
        template = "{tool} does not work ({said}): install {what}"
        raise OracleError(say(template, tool=language.tool, said=said, what=language.install))
    return log


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="oracle-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def run_tool(command: list[str], folder: Path | None) -> tuple[int, str]:
    """Run a compiler in the user's own environment. Return its exit status and its output."""
    with temporary_folder() as temporary, (temporary / "log").open("w+b") as log:
        process = start_tool(command, folder, output=log.fileno(), TMPDIR=str(temporary))
        try:
            with stopping_all_at_interrupt(), cancellable(process):
                _wait_for_exit(process, TOOL_SECONDS)
        finally:
            _kill_tool(process.pid)
            process.wait()
        if process.returncode < 0:
            template = "{tool} was killed, or took over {s} s"
            raise OracleError(say(template, tool=command[0], s=TOOL_SECONDS))
        log.seek(0)
        return process.returncode, log.read(_LOG_BYTES).decode(errors="replace")


def start_tool(
    command: list[str],
    folder: Path | None,
    *,
    stdin: int = subprocess.DEVNULL,
    output: int = subprocess.DEVNULL,
    pass_fds: Sequence[int] = (),
    **variables: str,
) -> subprocess.Popen[bytes]:
    """Start a tool as the leader of a process group, with `variables` added to its environment."""
    try:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | {"LC_ALL": UTF8_LOCALE} | variables,
            stdin=stdin,
            stdout=output,
            stderr=output,
            pass_fds=pass_fds,
            process_group=0,
        )
    except OSError as error:
        message = say("cannot run {tool}: {why}", tool=command[0], why=reason(error))
        raise OracleError(message) from None


@contextmanager
def cancellable(tool: subprocess.Popen[bytes]) -> Iterator[None]:
    """Let `stop_tools` kill a tool that we wait for, as may cancelling this thread's build."""
    _running[tool.pid] = current_thread()
    try:
        if is_cancelled():
            _kill_tool(tool.pid)
        yield
    finally:
        del _running[tool.pid]


@contextmanager
def stopping_all_at_interrupt() -> Iterator[None]:
    """At Ctrl-C this waits for the other builds, so hold no lock around it that they need."""
    try:
        yield
    except KeyboardInterrupt:
        stop_tools()
        raise


def is_cancelled() -> bool:
    """Tell whether this thread is a background build that is no longer wanted."""
    thread = current_thread()
    return isinstance(thread, BackgroundBuild) and thread.cancelled


def _wait_for_exit(process: subprocess.Popen[bytes], seconds: float) -> None:
    """Wait until the process ends, or for `seconds`.

    `Popen.wait` polls, and so can be 50 ms late. Linux has a descriptor that we can wait on.
    """
    try:
        descriptor = os.pidfd_open(process.pid)
    except (AttributeError, OSError):
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        return
    with open(descriptor, "rb", buffering=0) as exit_signal:
        select.select([exit_signal], [], [], seconds)


def _kill_tool(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


class BackgroundBuild(Thread):
    """A build in another thread, which can be cancelled.

    Its errors are dropped. Whoever needs the program builds it again, and gets them then.
    """

    def __init__(self, build: Callable[[], object]) -> None:
        super().__init__(daemon=True)
        self._build = build
        self.cancelled = False
        # We do not use `join`, which marks a thread as ended if Ctrl-C interrupts it.
        self.done = Event()

    def run(self) -> None:
        try:
            with suppress(OracleError, OSError):
                self._build()
        finally:
            self.done.set()

    def cancel(self) -> None:
        """Kill its compiler, and wait for the thread to end."""
        self.cancelled = True
        for pid, thread in list(_running.items()):
            if thread is self:
                _kill_tool(pid)
        self.done.wait()


def stop_tools() -> None:
    """Kill every running compiler, and cancel every background build."""
    for pid in list(_running):
        _kill_tool(pid)
    for thread in threading.enumerate():
        if isinstance(thread, BackgroundBuild):
            thread.cancel()
