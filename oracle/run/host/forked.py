"""Warm runs of Python: compile once, then fork for each run."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import signal
import sys

from .launchers import Launcher

# Imported once, ahead of the forks, if the program names them: importing these changes nothing
# that a program could see, and `random` seeds itself anew after a fork.
_SAFE_TO_PRELOAD = {
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions"),
    *("functools", "heapq", "itertools", "math", "operator", "pprint", "queue", "random", "re"),
    *("string", "threading", "typing"),
}


class Forked(Launcher):
    """The host never touches `sys.stdin` or `sys.stdout`, so each child finds them as new."""

    def __init__(self, command: list[str]) -> None:
        super().__init__(command)
        self._script = command[-1]
        with open(self._script, "rb") as file:
            self._code = compile(file.read(), self._script, "exec", dont_inherit=True)
        for module in _SAFE_TO_PRELOAD.intersection(self._code.co_names):
            __import__(module)
        self._main = type(sys)("__main__")
        vars(self._main).update(__file__=self._script, __builtins__=builtins)
        if hasattr(gc, "freeze"):
            gc.freeze()

    def start(self, args: list[str]) -> int:
        pid = os.fork()
        if pid == 0:
            status = 1
            try:
                status = self._be_the_program(args)
            finally:
                os._exit(status)
        return pid

    def _be_the_program(self, args: list[str]) -> int:
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        os.closerange(3, 32)
        sys.argv = [self._script, *args]
        sys.modules["__main__"] = self._main
        _hide_host_frames()
        status = 0
        try:
            exec(self._code, vars(self._main))
        except SystemExit as stop:
            status = stop.code & 0xFF if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException:
            sys.excepthook(*sys.exc_info())
            status = 1
        _shut_down(vars(self._main))
        return status


def _hide_host_frames() -> None:
    """Let the program recurse exactly as deep as it could in a process of its own."""
    hidden = int(sys.version_info < (3, 12))  # Before 3.12, `exec` itself takes a level.
    frame = sys._getframe().f_back
    while frame is not None:
        hidden += 1
        frame = frame.f_back
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + hidden)
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - hidden,
        setrecursionlimit=lambda limit: set_limit(limit + hidden if 0 < limit < 1 << 30 else limit),
    )


def _shut_down(namespace: dict[str, object]) -> None:
    """The part of the interpreter's exit that a program's output can depend on."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    _flush()
    namespace.clear()  # Closes, and so flushes, the likes of `out = open(1, "w")`.
    _flush()


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except ValueError:  # Detached from its buffer.
            continue
