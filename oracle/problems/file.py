"""A problem file: a `read`, usually a `solve`, and a few optional names.

One with no `read` has only settings and SAMPLES, as the draft of a format that was not understood.

It may be a user's file, the draft of a statement, which exists only as text, or a module of the
built-in library.
"""

import inspect
import re
import symtable
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from oracle.build.calls.caller import Entry
from oracle.build.judges import NO_JUDGE, Judge, judge_named
from oracle.build.source import STDIN, STDOUT
from oracle.errors import OracleError
from oracle.inputs.model.reader import Read, Reader
from oracle.message import say
from oracle.problems.accept import Accept
from oracle.problems.case import Pinned
from oracle.problems.parts import DEFAULT_LIMITS, limits_among
from oracle.problems.reply import code_in
from oracle.problems.samples import samples_of
from oracle.problems.tolerance import Tolerance
from oracle.problems.user_code import UserCode, any_number_of_digits
from oracle.text import read_bytes, read_text

#: No limit or tolerance is this large, and a larger one would overflow the system's timers.
_LARGEST_SETTING = 1e9


class ProblemText(NamedTuple):
    """The source of a problem file. It is all that another process needs to load it again."""

    text: str
    #: What messages call it.
    label: str
    #: Its absolute path, or "" for a draft.
    path: str = ""


class ProblemFile:
    """The settings and functions of a problem file. A fault in it is reported with its line."""

    def __init__(self, origin: ProblemText | ModuleType) -> None:
        """Run a user's text, or take a built-in module as it is."""
        self.source: ProblemText | None = None
        self.code: UserCode | None = None
        self._names: Mapping[str, Any]
        if isinstance(origin, ModuleType):
            self.label, self._names = origin.__name__, vars(origin)
        else:
            self.label, self.source = origin.label, origin
            if not _may_be_a_problem(origin.text):  # It may be a solution, so do not run it.
                raise self._not_a_problem_file()
            self.code = UserCode(
                origin.text, origin.label, Path(origin.path) if origin.path else None
            )
            self._names = self.code.names
        self.solvers = self._solvers()
        self.generators = self._generators()
        self.function = self._function()
        self.is_interactive = callable(self.get("interact"))
        if self.is_interactive and (self.solvers or self.function or self.checker()):
            fault = "{file}: interact judges by itself, so delete solve, accept and FUNCTION"
            raise OracleError(say(fault, file=self.label))
        self.read: Read | None = None
        if callable(self.get("read")):
            self.read = self._guarded_read if self.code else self._names["read"]
        elif (
            self.solvers
            or self.function
            or self.checker()
            or self.is_interactive
            or not self.get("SAMPLES")
        ):
            raise self._not_a_problem_file()
        self.judge = self._judge()
        self.tolerance = self._tolerance()
        seconds, memory_mb = self._number("TIME_LIMIT"), self._number("MEMORY_LIMIT")
        self.stated_limits = limits_among(seconds, memory_mb)
        self.limits = replace(
            DEFAULT_LIMITS,
            seconds=seconds or DEFAULT_LIMITS.seconds,
            memory_mb=round(memory_mb or DEFAULT_LIMITS.memory_mb),
        )
        streams = {self._file_name("INPUT_FILE"): STDIN, self._file_name("OUTPUT_FILE"): STDOUT}
        self.stream_files = {name: stream for name, stream in streams.items() if name}

    @classmethod
    def load(cls, path: Path) -> "ProblemFile":
        text = code_in(read_text(path), str(path))
        return cls(ProblemText(text, str(path), str(path.absolute())))

    @classmethod
    def from_draft(cls, text: str, statement: str) -> "ProblemFile":
        """Load the draft that was made from a statement, which the user named as `statement`."""
        return cls(ProblemText(text, say("the draft of {statement}", statement=statement)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle its source, because its module cannot be imported by name."""
        assert self.source, "a built-in problem's functions are pickled by themselves"
        return ProblemFile, (self.source._replace(label=str.__str__(self.label)),)

    @property
    def is_built_in(self) -> bool:
        return self.source is None

    @property
    def is_draft(self) -> bool:
        return self.source is not None and not self.source.path

    def get(self, name: str, default: Any = None) -> Any:
        return self._names.get(name, default)

    def fingerprint(self) -> object:
        """Return a value that changes with its text, or with a module that it imports."""
        if not (self.source and self.code):
            return self.label
        return [self.source.text, *map(read_bytes, self.code.imported_files())]

    def samples(self) -> list[Pinned]:
        """Return its SAMPLES as texts. Raise if `read` refuses one."""
        samples = self.get("SAMPLES", ())
        if self.is_interactive and isinstance(samples, list | tuple):  # They are the hidden data.
            samples = [(one, "") if isinstance(one, str) else one for one in samples]
        with any_number_of_digits():
            return samples_of(samples, self.read, self.label, self.function)

    def checker(self, has_references: bool = False) -> Accept | None:
        """Return its `accept` as a checker, if it has one."""
        if not (self.code and callable(self.get("accept"))):
            return None
        return Accept(self.code, self._guarded_read, has_references or bool(self.solvers))

    def _guarded_read(self, r: Reader) -> Any:
        with self.running():
            return self._names["read"](r)

    def running(self) -> AbstractContextManager[None]:
        return self.code.running() if self.code else nullcontext()

    def prepared(self) -> AbstractContextManager[None]:
        return self.code.prepared() if self.code else nullcontext()

    def _not_a_problem_file(self) -> OracleError:
        return OracleError(say("{file} is no problem file: it defines no read(r)", file=self.label))

    def _solvers(self) -> dict[str, Callable[..., object]]:
        """Return `solve` and every function named `solve_...`, by name, with `solve` first.

        After `solve = solve_bfs` the function is listed only once, as `solve_bfs`.
        """
        solvers = {
            name: one
            for name, one in self._names.items()
            if name.startswith("solve_") and callable(one)
        }
        solve = self.get("solve")
        if not callable(solve):
            return solvers
        first = next((name for name, one in solvers.items() if one is solve), "solve")
        return {first: solve} | solvers

    def _generators(self) -> dict[str, Callable[..., object]]:
        """Return every function named `generate_...`, but for a helper such as `generate_primes`.

        A helper has other parameters than `rng` and `size`, and is used somewhere in the file.
        """
        generators: dict[str, Callable[..., object]] = {}
        for name, one in self._names.items():
            if self.source and name.startswith("generate_") and inspect.isfunction(one):
                parameters = list(inspect.signature(one).parameters)
                is_used = len(re.findall(rf"\b{name}\b", self.source.text)) != 1
                if parameters == ["rng", "size"] or (len(parameters) == 2 and not is_used):
                    generators[name] = one
        return generators

    def _function(self) -> Entry | None:
        function = self._identifier("FUNCTION", "solution")
        owner = self._identifier("CLASS", "Trie")
        if function and owner:
            raise OracleError(say("{file}: set FUNCTION or CLASS, but not both", file=self.label))
        if owner:
            return Entry(owner, is_class=True)
        returns_length = bool(self.get("RETURNS_LENGTH"))
        return Entry(function, returns_length=returns_length) if function else None

    def _identifier(self, setting: str, example: str) -> str:
        name = self.get(setting, "")
        if isinstance(name, str) and (not name or name.isidentifier()):
            return name
        fault = '{file}: {setting} must be a name, such as "{example}"'
        raise OracleError(say(fault, file=self.label, setting=setting, example=example))

    def _judge(self) -> Judge:
        name = self.get("JUDGE")
        try:
            return NO_JUDGE if name is None else judge_named(name)
        except OracleError as error:
            raise OracleError(say("{file}: {what}", file=self.label, what=error.args[0])) from None

    def _tolerance(self) -> Tolerance | None:
        either = self._number("TOLERANCE")
        absolute, relative = self._number("ABSOLUTE_TOLERANCE"), self._number("RELATIVE_TOLERANCE")
        if either is None and absolute is None and relative is None:
            return None
        return Tolerance(absolute or either or 0, relative or either or 0)

    def _file_name(self, setting: str) -> str:
        name = self.get(setting, "")
        if isinstance(name, str) and re.fullmatch(r"(\w[\w.-]{0,99})?", name):
            return name
        fault = '{file}: {name} must be the name of a file, such as "input.txt"'
        raise OracleError(say(fault, file=self.label, name=setting))

    def _number(self, name: str) -> float | None:
        value: float | None = self.get(name)
        if value is None or (type(value) in (int, float) and 0 <= value < _LARGEST_SETTING):
            return value
        fault = "{file}: {name} must be a number from 0 up"
        raise OracleError(say(fault, file=self.label, name=name))


def _may_be_a_problem(text: str) -> bool:
    """Say whether running a text could bind `read` or SAMPLES, as `from other import *` could."""
    try:
        names = symtable.symtable(text, "problem", "exec").get_identifiers()
    except (SyntaxError, ValueError):
        return True  # Running it reports the error, with its line.
    return "read" in names or "SAMPLES" in names or "import *" in text
