"""Run the code of a user's problem file in our process, and leave the process as it was.

A problem file is run like a script: it can import the modules beside it, at the top or inside a
function. Python keeps imported modules in one table for the whole process, so two problems that
each have a `helper.py` would share whichever came first. Each `UserCode` therefore keeps its own
modules and its own `sys.path`, and puts them in place only while its code runs.
"""

import io
import linecache
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from oracle.errors import OracleError
from oracle.message import Message, say

#: The CPU time for one call of `read` or `accept`. Only an endless loop should reach it.
CALL_SECONDS = 60
#: A recursive `read` of a path needs a frame or two for each vertex.
_RECURSION_LIMIT = 1_000_000
#: A file beside the problem, such as a solution called `queue.py`, never replaces one of these.
_RESERVED_MODULES = sys.stdlib_module_names | {"oracle", "__main__"}
#: What is swapped belongs to the whole process, so threads must take turns.
_ONE_AT_A_TIME = threading.RLock()


class OutOfTime(BaseException):
    """Not an Exception, so that the code which it stops does not swallow it."""


class UserCode:
    """The module that a problem file's text makes. Creating it runs the text."""

    def __init__(self, text: str, label: str, path: Path | None) -> None:
        """Messages call it `label`. A draft has no `path`, and so no modules beside it."""
        self.text, self.label = text, label
        self._filename = str(path.absolute()) if path else f"<{label}>"
        self._module = ModuleType("problem")
        self._module.__file__ = self._filename
        self._imports = _Imports(path.absolute().parent if path else None, self._module)
        self._empty_input = io.TextIOWrapper(io.BytesIO())
        #: The thread that is in a call into the code, and the one that is prepared for such calls.
        self._guarded_thread: int | None = None
        self._prepared_thread: int | None = None
        # Rules and tracebacks quote lines, which must be those that were run.
        linecache.cache[self._filename] = len(text), None, text.splitlines(True), self._filename
        with _empty_descriptor_0(), self.running():
            exec(compile(text, self._filename, "exec", dont_inherit=True), self.names)

    @property
    def names(self) -> dict[str, Any]:
        return vars(self._module)

    def imported_files(self) -> list[Path]:
        """Return the user's own modules that the code has imported so far."""
        return self._imports.files()

    def running(self, seconds: float = CALL_SECONDS) -> AbstractContextManager[None]:
        """Guard a call into the code. Whatever it raises becomes an error that names its line."""
        is_guarded = self._guarded_thread == threading.get_ident()
        return nullcontext() if is_guarded else self._guard(seconds)

    def prepared(self) -> AbstractContextManager[None]:
        """Do the costly part of `running` once, for many calls. Our own errors pass through it."""
        is_prepared = self._prepared_thread == threading.get_ident()
        return nullcontext() if is_prepared else self._prepare()

    @contextmanager
    def _prepare(self) -> Iterator[None]:
        with self.environment(), _timer_handled():
            self._prepared_thread = threading.get_ident()
            try:
                yield
            finally:
                self._prepared_thread = None

    @contextmanager
    def _guard(self, seconds: float) -> Iterator[None]:
        with self.prepared():
            self._guarded_thread = threading.get_ident()
            timer = signal.setitimer(signal.ITIMER_VIRTUAL, seconds) if _has_signals() else None
            try:
                yield
            except OracleError:
                raise
            except (Exception, SystemExit, OutOfTime) as error:
                raise OracleError(self.describe(error)) from error
            finally:
                self._guarded_thread = None
                if timer:
                    signal.setitimer(signal.ITIMER_VIRTUAL, *timer)

    @contextmanager
    def environment(self) -> Iterator[None]:
        """Give the code its imports and deep recursion, and keep it off our input and output."""
        with _ONE_AT_A_TIME, self._imports.active(), any_number_of_digits():
            ours = sys.stdin, sys.stdout, sys.dont_write_bytecode
            depth = sys.getrecursionlimit()
            sys.stdin, sys.stdout, sys.dont_write_bytecode = self._empty_input, sys.stderr, True
            sys.setrecursionlimit(_RECURSION_LIMIT)
            try:
                yield
            finally:
                sys.stdin, sys.stdout, sys.dont_write_bytecode = ours
                sys.setrecursionlimit(depth)

    def describe(self, error: BaseException) -> Message:
        """Word an error, with the innermost line of the file that led to it."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._filename]
        kind = type(error).__name__
        if isinstance(error, SyntaxError) and error.lineno and not lines:
            lines = [error.lineno]
            what = say("{kind}: {error}", kind=kind, error=error.msg)
        elif isinstance(error, OutOfTime):
            what = say("still running here after {seconds} s", seconds=CALL_SECONDS)
        elif isinstance(error, AssertionError) and lines and not error.args:
            what = say("`{code}` failed", code=linecache.getline(self._filename, lines[-1]).strip())
        else:
            what = say("{kind}: {error}", kind=kind, error=str(error))
        if not lines:
            return say("{file}: {what}", file=self.label, what=what)
        return say("{file}, line {line}: {what}", file=self.label, line=lines[-1], what=what)


class _Imports:
    """The search path of one problem file, and the user's modules that it has imported."""

    def __init__(self, folder: Path | None, main: ModuleType) -> None:
        self._our_path = list(sys.path)
        self._folders = [str(folder)] if folder else []
        standard = [place for place in sys.path if _is_standard_library(place)]
        self._path = [*standard, *self._folders, *sys.path]
        self._modules = {main.__name__: main}  # Its dataclasses look for it in `sys.modules`.
        #: The top-level names that mean a module of the user's, whatever else has that name.
        self._own_names = {main.__name__, *(_module_names(folder) if folder else ())}

    def files(self) -> list[Path]:
        files = [getattr(module, "__file__", None) for module in self._modules.values()]
        return sorted(Path(file) for file in files if file and os.path.isfile(file))

    @contextmanager
    def active(self) -> Iterator[None]:
        """Put the file's own modules and `sys.path` in place, and restore ours afterwards."""
        hidden = _remove_modules(self._own_names)
        sys.modules.update(self._modules)
        known = len(sys.modules)
        ours, sys.path = sys.path, self._path
        try:
            yield
        finally:
            self._path, sys.path = sys.path, ours
            if len(sys.modules) != known:
                self._own_names |= self._imported_names()
            self._modules = _remove_modules(self._own_names)
            sys.modules.update(hidden)

    def _imported_names(self) -> set[str]:
        """Find the modules that came from the file's folder, or from one that it added."""
        added = [place for place in self._path if place not in self._our_path]
        folders = {os.path.abspath(place) for place in (*self._folders, *added)}
        names = {name for name, module in sys.modules.copy().items() if _home(module) in folders}
        return {name for name in names if "." not in name} - _RESERVED_MODULES


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits on converting between integers and text."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def _is_standard_library(place: str) -> bool:
    return str(place).startswith(os.path.dirname(os.__file__)) and "-packages" not in str(place)


def _module_names(folder: Path) -> set[str]:
    modules = {path.stem for path in folder.glob("*.py")}
    packages = {path.parent.name for path in folder.glob("*/__init__.py")}
    return {name for name in modules | packages if name.isidentifier()} - _RESERVED_MODULES


def _home(module: object) -> str | None:
    """Return the folder in which a module or a package was found."""
    spec: ModuleSpec | None = getattr(module, "__dict__", {}).get("__spec__")
    if spec is None or "." in spec.name:
        return None
    module_file = spec.origin if spec.has_location else None
    place = next(iter(spec.submodule_search_locations or ()), module_file)
    return os.path.dirname(os.path.abspath(place)) if place else None


def _remove_modules(names: set[str]) -> dict[str, ModuleType]:
    """Take these top-level modules out of `sys.modules`, with any submodules, and return them."""
    found = names & sys.modules.keys()
    if packages := tuple(f"{name}." for name in found if hasattr(sys.modules[name], "__path__")):
        found |= {name for name in list(sys.modules) if name.startswith(packages)}
    return {name: sys.modules.pop(name) for name in found}


@contextmanager
def _empty_descriptor_0() -> Iterator[None]:
    """Make standard input empty, even for code that goes round `sys.stdin`.

    Otherwise a solution that was given as the problem by mistake would wait in `open(0).read()`.
    """
    ours = os.dup(0)
    try:
        with open(os.devnull) as empty:
            os.dup2(empty.fileno(), 0)
        yield
    finally:
        os.dup2(ours, 0)
        os.close(ours)


def _has_signals() -> bool:
    """Python handles signals on the main thread only, so no other has a limit on its time."""
    return threading.current_thread() is threading.main_thread()


@contextmanager
def _timer_handled() -> Iterator[None]:
    """Raise OutOfTime in the code that is running when the timer of CPU time ends."""
    if not _has_signals():
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, _raise_out_of_time)
    try:
        yield
    finally:
        signal.signal(signal.SIGVTALRM, handler)


def _raise_out_of_time(number: int, frame: FrameType | None) -> None:
    raise OutOfTime
