"""Build a `Source` into the files of a runnable program."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from oracle.build import compiler, headers
from oracle.build.cache import READ, Files, cached, paths_read
from oracle.build.compiler import CompileError, compile_files
from oracle.build.diagnostics import (
    is_error_in_every_version,
    points_at_a_line,
    raise_if_tool_too_old,
    tool_version,
)
from oracle.build.fallbacks import next_guess, with_plain_spaces
from oracle.build.harnesses import with_harness
from oracle.build.javac import run_javac, start_javac
from oracle.build.judges import ZERO_LOCALS
from oracle.build.languages import Language, built_in_language
from oracle.build.libraries import raise_if_library_missing
from oracle.build.precompiled import compile_cpp, precompile_for
from oracle.build.source import Source
from oracle.build.toolchain import BackgroundBuild, toolchain_for
from oracle.build.warm import native_host
from oracle.build.windows import as_on_windows
from oracle.errors import OracleError
from oracle.message import say
from oracle.verdicts import Note

__all__ = [
    "Built",
    "CompileError",
    "Flavour",
    "build",
    "load_compiler",
    "prebuild",
    "prebuild_sanitized",
    "precompile_now",
    "trivial",
]

#: Build as the judge does, with the sanitizers, or unoptimised. Only C and C++ differ.
Flavour = Literal["judge", "sanitized", "quick"]

_SANITIZER_FLAGS = [
    *("-Og", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    *("-D_GLIBCXX_ASSERTIONS", compiler.USUAL_HEADERS),
]
_CPP23 = "gnu++23"
#: What we pass to `-std=` for C++23. Every compiler that has C++23 accepts it, whereas the older
#: ones do not know `gnu++23`.
_CPP23_FLAG = "gnu++2b"
#: An older Rust does not know edition 2024, so its refusal says nothing about the source.
_RUST_WITH_2024 = (1, 85)
#: The name, among the files of a cache entry, of the standard that the source was built to.
_STANDARD_USED = ".standard"


class Built(NamedTuple):
    #: The source that compiled. It may be a corrected copy of the one that was given.
    source: Source
    files: Files
    #: The warnings about the source, and about what it took to build it.
    notes: tuple[Note, ...]


def build(source: Source, flavour: Flavour = "judge") -> Built:
    """Build the source. If it does not compile, try the corrections in `fallbacks.py`."""
    try:
        return _build(source, flavour)
    except CompileError as error:
        log = error.log
    if not points_at_a_line(replace(source, file=Path(source.label).name), log):
        _check_toolchain(source, flavour)
    if plain := with_plain_spaces(source):
        try:
            return build(plain, flavour)
        except CompileError as error:
            raise CompileError(f"{plain.notes[0].message}\n{error.log}") from None
    if built := _build_a_guess(source, flavour, log):
        return built
    raise CompileError(log)


@contextmanager
def prebuild(builds: Sequence[tuple[Source, Flavour]]) -> Iterator[None]:
    """Make some builds in the background, in order.

    `Program` takes them from the cache, and waits if it must. What is unfinished at the end is
    cancelled.
    """
    if not builds:
        yield
        return
    background = BackgroundBuild(lambda: [_build(*one) for one in builds])
    background.start()
    try:
        yield
    finally:
        background.cancel()


def prebuild_sanitized(source: Source) -> AbstractContextManager[None]:
    """Prebuild the copies that look for undefined behaviour."""
    can_sanitize = source.language.sanitizers
    return prebuild([(source, "sanitized"), (source, "quick")] if can_sanitize else [])


def precompile_now(source: Source, flavour: Flavour) -> None:
    """Precompile the header of a source that has been built, if it is to be built many times."""
    if "bits/stdc++.h" in source.text and _is_default_cpp(source.language, source.standard):
        command = _command(source, source.standard, flavour)
        precompile_for(source, toolchain_for(source.language), command)


def load_compiler(source: Source) -> None:
    """If the source's compiler is slow to load and is kept running, start it in the background."""
    if _is_default_java(source.language):
        with suppress(OracleError):  # The build will report it.
            start_javac(_command(source, "", "judge"))


def trivial(source: Source) -> Source:
    """Return an empty program in the same language, which any working toolchain builds and runs."""
    language = source.language
    main = {"java": "Main", "kotlin": "MainKt"}.get(language.name, "")
    return Source("empty", language.trivial, language, language.file, main)


def _build_a_guess(source: Source, flavour: Flavour, log: str) -> Built | None:
    with suppress(OracleError, OSError):  # If a guess goes wrong, the source's own error stands.
        while guess := next_guess(source, log):
            try:
                return _build(guess, flavour)
            except CompileError as error:
                source, log = guess, error.log
    return None


def _build(own: Source, flavour: Flavour) -> Built:
    """Build the source through the cache, with no corrections.

    `own` is the user's text. If that is only a function, the compiler gets it with a harness.
    """
    source = with_harness(own)
    on_windows = as_on_windows(source)
    if on_windows != source:
        try:
            return _build_copy(own, on_windows, flavour)
        except CompileError as error:
            if is_error_in_every_version(source, error.log):
                raise CompileError(_with_own_lines(error.log, source, on_windows)) from None
            # Our changes may be at fault: `f(int)` and `f(long)` have become one function.
    return _build_copy(own, source, flavour)


def _with_own_lines(log: str, source: Source, copy: Source) -> str:
    """Put back the user's lines where the compiler has quoted those of our copy."""
    for theirs, ours in zip(source.text.split("\n"), copy.text.split("\n"), strict=False):
        log = log.replace(f"| {ours}\n", f"| {theirs}\n")
    return log


def _build_copy(own: Source, source: Source, flavour: Flavour) -> Built:
    language = source.language
    host = native_host(source)
    inputs = {source.file: source.text.encode(), **source.neighbours, **source.headers, **host}
    standards = language.standards if "{std}" in language.build else language.standards[:1]
    commands = {standard: [*_command(source, standard, flavour), *host] for standard in standards}

    def make() -> Files:
        try:
            files = _compile_to_some_standard(source, commands, inputs, flavour)
        except CompileError as error:
            raise CompileError(error.log.replace(own.file, Path(own.label).name)) from None
        return {name: data for name, data in files.items() if name not in inputs}

    identity = toolchain_for(language).identity
    key = (inputs, commands, identity, compiler.environment(), sorted(headers.users_headers(own)))
    files = cached(key, make)
    standard = files.pop(_STANDARD_USED).decode()
    notes = (
        *source.notes,
        *headers.notes(own, paths_read(files)),
        *_standard_notes(language, standard),
    )
    del files[READ]
    return Built(replace(own, standard=standard), inputs | files, notes)


def _compile_to_some_standard(
    source: Source, commands: dict[str, list[str]], inputs: Files, flavour: Flavour
) -> Files:
    """Try the command of each language standard in turn, and return the first build that works."""
    language, logs = source.language, {}
    for standard, command in commands.items():
        try:
            if _is_default_cpp(language, standard):
                files = compile_cpp(source, toolchain_for(language), command, inputs)
            elif _is_default_java(language):
                files = compile_files(command, inputs, run=run_javac)
            else:
                files = compile_files(command, inputs)
        except CompileError as error:
            raise_if_library_missing(language, error.log)
            logs[standard] = error.log
            if is_error_in_every_version(source, error.log):
                break
        else:
            return files | {_STANDARD_USED: standard.encode()}
    for standard, log in logs.items():
        # Without that header, or under an older standard, a name may be missing for other reasons.
        has_all_names = standard == _CPP23 and "bits/stdc++.h" in headers.includes(source)
        if language.name != "cpp" or has_all_names or "fatal error" in log:
            raise_if_tool_too_old(language, log)
    if language.name == "java":  # An old release adds errors of its own to the real ones.
        raise CompileError(min(logs.values(), key=lambda log: len(re.findall(": error: ", log))))
    raise CompileError(next(iter(logs.values())))


def _is_default_cpp(language: Language, standard: str) -> bool:
    """A precompiled header takes up to 130 MB, so only the judge's usual command gets one."""
    default = built_in_language("cpp", language.judge)
    return (language.name, language.build, standard) == ("cpp", default.build, default.standards[0])


def _is_default_java(language: Language) -> bool:
    """A command of the user's own may depend on its folder, or on a JVM that is new."""
    return language.name == "java" and language.build == built_in_language("java").build


def _command(source: Source, standard: str, flavour: Flavour) -> list[str]:
    language = source.language
    flag = _CPP23_FLAG if standard == _CPP23 else standard
    words = toolchain_for(language).command(language.build, source=source.file, std=flag)
    if language.packages and source.file in words:
        after = words.index(source.file) + 1
        words[after:after] = source.neighbours
    if language.name in compiler.LIST_READS:
        words.append(compiler.LIST_READS[language.name])
    if not language.sanitizers:
        return words
    words += headers.flags(source)
    if flavour == "sanitized":
        # Where the judge zeroes local variables, reading one that was never set does no harm.
        poison = [] if ZERO_LOCALS in words else [compiler.POISON_LOCALS]
        return [*(word for word in words if word != "-static"), *_SANITIZER_FLAGS, *poison]
    return [*words, "-O0"] if flavour == "quick" else words


def _standard_notes(language: Language, used: str) -> list[Note]:
    judge, usual = language.judge, language.standards[0]
    if used == usual or not judge.name:
        return []
    if language.name == "rust":
        if tool_version(language) < _RUST_WITH_2024:
            return []
        template = "it builds as edition {used}, but not as {judge}'s edition {usual}"
        message = say(template, used=used, usual=usual, judge=judge.title)
    elif used:
        template = (
            "it builds with -std={used} but not with {usual}: choose that version when you submit,"
            " if {judge} offers it"
        )
        message = say(template, used=used, usual=usual, judge=judge.title)
    else:
        template = "it needs a later Java than {judge}'s Java {usual}"
        message = say(template, judge=judge.title, usual=usual)
    return [Note("language-standard", message)]


def _check_toolchain(source: Source, flavour: Flavour) -> None:
    """Raise if the toolchain is broken, so that the source is not blamed for it."""
    try:
        _build(trivial(source), flavour)
    except CompileError as error:
        template = "the {language} toolchain cannot build even an empty program:\n{error}"
        raise OracleError(say(template, language=source.language.title, error=str(error))) from None
