"""`oracle check --watch`: check a solution again each time that it is saved.

Each check runs in a process of its own (see `watch_check`). So it loads the problem's files afresh,
and it can be dropped at any point when a newer save arrives. The process for the next check is
started ahead of time, so that its imports are done before the save.
"""

import os
import pickle
import subprocess
import sys
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import watchfiles

from oracle.build.dependencies import files_used_by
from oracle.checking.catalogue import locate
from oracle.checking.request import Request
from oracle.cli.check import claim_files, request_from, solutions_in
from oracle.errors import OracleError
from oracle.library import find_entry
from oracle.message import say
from oracle.text import shown

#: One save may be several events, such as a write and a rename. It is over after this much quiet.
_QUIET_MS = 40
#: How often to see whether a check has ended, so that the next may start.
_POLL_MS = 100


def watch(arguments: Namespace) -> int:
    """Run until interrupted. A solution inside a watched folder is first checked when saved."""
    request = request_from(arguments)
    paths: list[Path] = arguments.solutions
    request = replace(request, several=len(paths) > 1 or any(map(Path.is_dir, paths)))
    if request.cmd or not paths:
        raise OracleError(say("--watch needs a SOLUTION (a file or a folder) to watch"))
    if missing := [path for path in paths if not path.exists()]:
        raise OracleError(say("there is no {path} to watch", path=missing[0]))
    claim_files(arguments)
    problem_files = _problem_files(request)
    # An editor may save by renaming, which a watch on the file itself would not survive.
    folders = {path if path.is_dir() else path.parent for path in map(Path.resolve, paths)}
    used = [file for path in paths if path.is_file() for file in files_used_by(path)]
    folders |= {path.parent for path in (*problem_files, *used)}
    batches = watchfiles.watch(
        *folders,
        watch_filter=None,
        step=_QUIET_MS,
        rust_timeout=_POLL_MS,
        yield_on_timeout=True,
        recursive=any(path.is_dir() for path in paths),
        ignore_permission_denied=True,
    )
    with closing(_Queue(arguments)) as queue:
        queue.add([str(path) for path in paths if not path.is_dir()])
        for number, changes in enumerate(batches):
            if number == 0:  # Only now is it certain that no save will be missed.
                print(shown(say("Watching for saves. Ctrl-C stops.")), file=sys.stderr, flush=True)
            saved = {Path(path) for _, path in changes if os.path.isfile(path)}
            if saved & problem_files:
                queue.add(queue.known)
            elif saved:
                queue.add([known for known in queue.known if saved & files_used_by(Path(known))])
            queue.add(_solutions_among(saved, paths, request))
            queue.advance()
    return 0


def _problem_files(request: Request) -> set[Path]:
    """Return the files other than solutions whose change makes every check out of date."""
    files = [*request.programs, request.input]
    if request.problem and not find_entry(request.problem):
        files.append(locate(request.problem))
    return {path.resolve() for path in files if path and path.is_file()}


def _solutions_among(saved: set[Path], paths: list[Path], request: Request) -> list[str]:
    if not saved:
        return []
    try:
        solutions = solutions_in(paths, request)
    except OracleError:  # The folder has no solution in it yet.
        return []
    return [solution for solution in solutions if Path(solution).resolve() in saved]


class _CheckProcess:
    """A process that waits to be given a solution, and checks it."""

    def __init__(self) -> None:
        self.solution = ""
        # In a session of its own it does not get the terminal's Ctrl-C: the watcher stops it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "oracle.cli.watch_check"],
            stdin=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        assert self._process.stdin
        self._pipe = self._process.stdin

    def begin(self, arguments: Namespace, solution: str) -> None:
        self.solution = solution
        with suppress(BrokenPipeError):  # It was killed while it waited. The next save retries.
            self._pipe.write(pickle.dumps((arguments, solution)))

    def stop(self) -> None:
        """Tell the process to clean up and exit, without waiting for it."""
        self._pipe.close()

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def wait(self) -> None:
        self._process.wait()


class _Queue:
    """The solutions that are waiting for a check. One runs at a time, the latest save first."""

    def __init__(self, arguments: Namespace) -> None:
        #: Every solution that has been queued so far.
        self.known: list[str] = []
        self._arguments = arguments
        self._waiting: list[str] = []
        self._running: _CheckProcess | None = None
        self._spare: _CheckProcess | None = _CheckProcess()
        self._stopping: list[_CheckProcess] = []

    def add(self, solutions: list[str]) -> None:
        """Put solutions at the front. A check that is under way is dropped, and queued again."""
        if not solutions:
            return
        if self._running and not self._running.has_ended():
            self._waiting.insert(0, self._running.solution)
        self._stop_running()
        self._waiting = list(dict.fromkeys([*solutions, *self._waiting]))
        self.known = list(dict.fromkeys([*solutions, *self.known]))

    def advance(self) -> None:
        """Start the next check, unless one is still running."""
        self._stopping = [process for process in self._stopping if not process.has_ended()]
        if self._running and not self._running.has_ended():
            return
        self._stop_running()
        self._spare = self._spare or _CheckProcess()
        if self._waiting:
            self._running, self._spare = self._spare, None
            self._running.begin(self._arguments, self._waiting.pop(0))

    def close(self) -> None:
        processes = [one for one in (self._running, self._spare, *self._stopping) if one]
        for process in processes:
            process.stop()
        for process in processes:
            process.wait()

    def _stop_running(self) -> None:
        if self._running:
            self._running.stop()
            self._stopping.append(self._running)
            self._running = None
