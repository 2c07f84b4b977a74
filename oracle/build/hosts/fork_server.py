"""The warm host of Python. `__init__.py` gives the protocol.

The server compiles the script and imports the modules that it names, once. It then forks, and the
child runs the script. A fork takes longer than most runs, so the child goes on to another run if
it can see that the last one left nothing behind:

    print(input())                 one child serves many runs, each with new globals and streams
    import heapq; heapq.x = 1      the module has changed, so the child exits after the run
    import decimal                 its settings cannot be watched, so each run has its own child

Its arguments are the script and the two pipes. It runs under the solution's interpreter, so it
keeps to Python 3.8. Each page of memory that it touches makes a fork slower, so it imports little.
It never uses `sys.stdin` or `sys.stdout`, so that each child finds them unused.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

#: The server imports these if the program names them. A program cannot see that they were
#: imported early, and `random` seeds itself again after a fork.
_SAFE_TO_PRELOAD = {
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions"),
    *("functools", "heapq", "itertools", "math", "operator", "pprint", "queue", "random", "re"),
    *("string", "threading", "typing", "datetime", "json", "statistics"),
    "oracle_harness",  # It is ours, and calls a solution that is a function.
}
#: The same goes for these libraries, which take up to a second to import.
_LIBRARIES = {
    *("atcoder", "bitarray", "gmpy2", "more_itertools", "networkx", "numba", "numpy", "scipy"),
    *("sortedcontainers", "sympy"),
}
#: A program that uses one of these names may change state that `_Reuse` can neither restore nor
#: watch. They include all that is in `sys`, and all modules of the server, with some exceptions.
_STATEFUL = {
    *("exec", "eval", "__import__", "__builtins__", "decimal", "threading"),
    *("seterr", "set_printoptions"),
    *vars(sys),
    *sys.modules,
} - {
    *("sys", "stdin", "stdout", "stderr", "argv", "exit", "maxsize", "path", "version", "prefix"),
    *("getrecursionlimit", "setrecursionlimit", "time", "__name__", "__doc__"),
    *(_SAFE_TO_PRELOAD - {"decimal", "threading"}),
}
#: A child ends after this many runs, in case something that we do not watch grows with each.
_MOST_RUNS = 2000
#: These three are as in `__init__.py`.
_SERIES_BYTES = 1 << 16
_SERIES_SECONDS = 0.01
_END_OF_RUN = b"\0\1end of run\1\0"
#: A function with this name is ours, around the program, and cleans up after itself.
_HARNESS = "__oracle_harness__"
#: A recursion limit that is not below this is passed on as it is, since a C int must hold it.
_HUGE_RECURSION_LIMIT = 1 << 30


def serve(script: str, requests_path: str, statuses_path: str) -> None:
    requests = int(os.path.basename(requests_path))
    statuses = int(os.path.basename(statuses_path))
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    names = _names_in(code)
    host_folder = sys.path[0]
    sys.argv, sys.path[0] = [script], os.path.dirname(script)
    libraries = _preload(names)
    if "numba" in libraries:
        _keep_compiled_functions(host_folder)
    main = type(sys)("__main__")
    vars(main).update(__file__=script, __builtins__=builtins)
    # Our own module needs a new name, or its globals would be cleared.
    sys.modules.update(__fork_server__=sys.modules["__main__"], __main__=main)
    _hide_our_frames()
    reuse = None
    if hasattr(gc, "freeze"):  # Without it, as in PyPy, cleaning up is slower than a fork.
        # Without a `_Reuse`, each child serves one run and exits.
        reuse = None if names & _STATEFUL else _Reuse(names, libraries)
        gc.freeze()
    os.write(statuses, b"\0")
    _fork_until_child(statuses)
    status = 1
    try:
        status = _serve_in_child(code, vars(main), reuse, requests, statuses)
    finally:
        os._exit(status)


def _preload(names: set[str]) -> set[str]:
    """Import the modules that the program names, and return the libraries among them."""
    for module in _SAFE_TO_PRELOAD & names:
        __import__(module)
    libraries = set()
    for module in sorted(names):
        library = module.partition(".")[0]
        if library in _LIBRARIES and not _is_beside_script(library):
            try:
                __import__(module)
            except ImportError:  # The program will get the same error, on its own line.
                continue
            libraries.add(library)
    return libraries


def _is_beside_script(module: str) -> bool:
    path = os.path.join(sys.path[0], module)
    return os.path.exists(path) or os.path.exists(f"{path}.py")


def _keep_compiled_functions(host_folder: str) -> None:
    from runpy import run_path

    run_path(os.path.join(host_folder, "numba_cache.py"))["install"]()


def _fork_until_child(statuses: int) -> None:
    """Fork again whenever a child ends, and pass on its status. Only a child returns."""
    while os.fork():
        status = os.wait()[1]
        if os.WIFSIGNALED(status):  # A byte cannot name a signal, so we end in the same way.
            os.kill(os.getpid(), os.WTERMSIG(status))
            os._exit(1)
        os.write(statuses, bytes([os.WEXITSTATUS(status)]))


def _serve_in_child(
    code: CodeType, namespace: dict[str, Any], reuse: _Reuse | None, requests: int, statuses: int
) -> int:
    """Serve runs for as long as this process stays clean. Return the status of the last one."""
    blank = dict(namespace)
    runs = 0
    while request := os.read(requests, 4096):
        arguments = request.decode()[:-1].split("\t") if request != b"\n" else []
        if not reuse:
            os.close(requests)
            os.close(statuses)
        for _ in reuse.series() if reuse else range(1):
            runs += 1
            sys.argv[1:] = arguments
            namespace.update(blank)
            status = _run(code, namespace)
            if runs == _MOST_RUNS or not (reuse and reuse.clean_up()):
                return status
            if status:
                break
        os.write(statuses, bytes([status]))
    return 0


def _run(code: CodeType, namespace: dict[str, Any]) -> int:
    """Run the program and end it as the interpreter would. Return its exit status."""
    try:
        # Python specialises a plain call of `exec` after some runs, and it then stops counting
        # towards the recursion limit. A call with `*` always counts.
        exec(*(code, namespace))
        status = 0
    except SystemExit as stop:
        status = stop.code & 0xFF if isinstance(stop.code, int) else int(stop.code is not None)
        if status and not isinstance(stop.code, int):
            print(stop.code, file=sys.stderr)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    _flush()
    namespace.clear()  # This closes, and so flushes, the likes of `out = open(1, "w")`.
    try:
        _flush()
    except Exception:  # A stream of the program's own may need the globals that have just gone.
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        _flush()
    return status


class _Reuse:
    """Gives each run new streams, and watches every module and class that the program names."""

    def __init__(self, names: set[str], libraries: set[str]) -> None:
        self._names = names
        self._libraries = libraries
        # An output stream that the program never names is as good as new once it is flushed.
        self._streams = [
            (name, descriptor, "w" if descriptor else "r", getattr(sys, name).errors)
            for descriptor, name in enumerate(("stdin", "stdout", "stderr"))
            if name in names or name == "stdin"
        ]
        # `open(0).read()` closes standard input, so such a program needs it opened again.
        self._spare_descriptors = [os.dup(one) for one in range(3)] if "open" in names else []
        self._input = os.open(os.environ["ORACLE_STDIN"], os.O_WRONLY)
        self._series = os.open(os.environ["ORACLE_SERIES"], os.O_RDONLY)
        self._outputs = [1, 2]
        if "ORACLE_MARKS" in os.environ:
            self._outputs.append(int(os.environ["ORACLE_MARKS"]))
        self._recursion_limit = sys.getrecursionlimit()
        self._reseed: Callable[[], None] | None = None
        if "random" in names:
            self._reseed = sys.modules["random"].seed
        self._sys_values = {name: vars(sys)[name] for name in ("stdin", "stdout", "stderr", "argv")}
        self._argv = sys.argv[:]
        self._modules = list(sys.modules.values())
        self._watched = [(space, list(space.values())) for space in self._namespaces()]

    def series(self) -> Iterator[None]:
        """Prepare for the run that was requested, and then for each further one of its series."""
        due, length = monotonic() + _SERIES_SECONDS, _SERIES_BYTES
        self._begin()
        yield
        for text in os.pread(self._series, _SERIES_BYTES, 0).split(b"\0")[:-1]:
            # The supervisor sets the folder's time to 0, so that any change shows.
            if monotonic() > due or os.stat(".").st_mtime:
                return
            os.pwrite(self._input, text, 0)
            if len(text) < length:  # This is the slowest call of all.
                os.ftruncate(self._input, len(text))
            length = len(text)
            os.lseek(0, 0, os.SEEK_SET)
            for descriptor in self._outputs:
                os.write(descriptor, _END_OF_RUN)
            self._begin()
            yield

    def _begin(self) -> None:
        for name, descriptor, mode, errors in self._streams:
            stream = open(descriptor, mode, -1, "utf-8", errors, "\n", closefd=False)  # noqa: SIM115
            setattr(sys, name, stream)
        sys.argv = self._argv[:]
        if self._reseed:
            self._reseed()

    def clean_up(self) -> bool:
        """Undo what we can of the last run. Return whether nothing else has changed."""
        gc.collect()
        _flush()
        vars(sys).update(self._sys_values)
        for descriptor, spare in enumerate(self._spare_descriptors):
            os.dup2(spare, descriptor)
        sys.setrecursionlimit(self._recursion_limit)
        try:
            unchanged = all(list(space.values()) == before for space, before in self._watched)
        except ValueError:  # A value was replaced by a numpy array, whose `==` is no bool.
            return False
        return unchanged and self._same_modules()

    def _namespaces(self) -> list[Any]:
        """Return the dictionaries of the modules that the program names, and of their classes."""
        named = (name for name in self._names & set(sys.modules) if not self._is_library(name))
        modules = [builtins, sys, *(sys.modules[name] for name in named)]
        members = [vars(module).get(name) for module in modules for name in self._names]
        return [vars(one) for one in modules + members if hasattr(one, "__dict__")]

    def _same_modules(self) -> bool:
        """Libraries import more modules as they are used. The program itself must not."""
        modules = list(sys.modules.values())
        if modules == self._modules:
            return True
        known = len(self._modules)
        added = {name.partition(".")[0] for name in list(sys.modules)[known:]}
        if not self._libraries or modules[:known] != self._modules:
            return False
        if (added - self._libraries) & {name.partition(".")[0] for name in self._names}:
            return False
        self._modules = modules
        gc.freeze()  # Or each later collection would look through the new modules.
        return True

    def _is_library(self, module: str) -> bool:
        return module.partition(".")[0] in self._libraries


def _names_in(code: CodeType) -> set[str]:
    """Return the globals, attributes and imports that the code and its functions use."""
    if code.co_name == _HARNESS:
        return set()
    inner = (one for one in code.co_consts if isinstance(one, type(code)))
    return set(code.co_names).union(*map(_names_in, inner))


def _hide_our_frames() -> None:
    """Let the program recurse exactly as deep as it could in a process of its own.

    Our frames lie under the program's, and count towards the recursion limit. So we raise the limit
    by their number, and wrap the functions of `sys` that get and set it to hide that.
    """
    hidden = 2  # The frames of `_serve_in_child` and `_run` are yet to come.
    if sys.version_info < (3, 12):  # There, `exec` itself takes a level.
        hidden += 1
    frame = sys._getframe().f_back
    while frame is not None:
        hidden += 1
        frame = frame.f_back
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit + hidden if 0 < limit < _HUGE_RECURSION_LIMIT else limit)

    set_limit(get_limit() + hidden)
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - hidden, setrecursionlimit=setrecursionlimit
    )


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except ValueError:  # It has been detached from its buffer.
            continue


if __name__ == "__main__":
    serve(*sys.argv[1:])
