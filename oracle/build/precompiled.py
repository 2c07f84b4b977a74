"""Precompile GCC's `bits/stdc++.h`, which is most of the time that a solution takes to build.

Precompiling takes longer than a build, and would slow a check that ran beside it. So a build that
finds no precompiled header only notes that one is wanted. When the check is over,
`precompile_wanted` starts a process that makes it for the next check, and does not wait for it.
"""

import fcntl
import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from oracle.build.cache import READ, Files, entry_for, keep, kept
from oracle.build.compiler import USUAL_HEADERS, CompileError, compile_files, environment
from oracle.build.source import Source
from oracle.build.toolchain import HERE, Toolchain
from oracle.build.warm import NATIVE_HOST
from oracle.errors import OracleError

_HEADER = "bits/stdc++.h"
_UNOPTIMISED = "-O0"
_DAMAGED_HEADER = re.compile("PCH|precompiled header|internal compiler error")
_UNKNOWN_NAME = re.compile(
    "not declared|not been declared|does not name|not a member|namespace|incomplete type|literal op"
)
#: GCC uses a precompiled header only if nothing but these comes before its `#include`.
_MAY_COME_FIRST = ("comment", "preproc_def", "preproc_function_def")
_PRECOMPILER = (
    "import sys; sys.path.append(sys.argv[1]); from oracle.build.precompiled import precompile;"
    " precompile(sys.argv[2])"
)

#: The compiler flags of each header that is wanted, by its cache key.
_wanted: dict[str, list[str]] = {}


def compile_cpp(source: Source, toolchain: Toolchain, command: list[str], inputs: Files) -> Files:
    """Compile as `compile_files` does, but with the precompiled header if it is ready."""
    if not _is_gcc(toolchain):
        return compile_files(command, inputs)
    if not _starts_with_header(source):
        return _compile_without(source, command, inputs)
    flags = _header_command(command, source.file)
    key = _key(flags, toolchain)
    header, header_entry = _header_path(key), kept(key)
    if not (header_entry and _mark_used(header)):
        files = _compile_without(source, command, inputs)
        _wanted[key] = flags
        return files
    try:
        files = _compile_with(header, command, source.file, inputs)
    except CompileError as error:
        if _DAMAGED_HEADER.search(str(error)):
            header.unlink(missing_ok=True)
        elif USUAL_HEADERS in command and _may_lack_a_header(source, error.log):
            command = [word for word in command if word != USUAL_HEADERS]
        else:
            raise
        return compile_files(command, inputs)
    return files | {READ: b"\n".join(filter(None, (files[READ], header_entry[READ])))}


def precompile_for(source: Source, toolchain: Toolchain, command: list[str]) -> None:
    """Make the header that `compile_cpp` would want for this command, and wait for it."""
    if _is_gcc(toolchain):
        flags = _header_command(command, source.file)
        precompile(json.dumps({_key(flags, toolchain): flags}))


def precompile_wanted() -> None:
    """Start to make the headers that builds have missed, in a process that may outlast this one."""
    if not _wanted:
        return
    command = [sys.executable, "-P", "-c", _PRECOMPILER, HERE.parent.parent, json.dumps(_wanted)]
    _wanted.clear()
    script = 'nice -n 19 "$@" </dev/null >/dev/null 2>&1 &'
    with suppress(OSError):
        subprocess.run(["/bin/sh", "-c", script, "sh", *map(str, command)], process_group=0)


def precompile(wanted: str) -> None:
    """Make each header in the JSON `wanted`. This is the main function of that process too."""
    for key, flags in json.loads(wanted).items():
        with suppress(OSError, OracleError):  # Most likely, another process has the lock.
            _precompile(key, flags)


def _precompile(key: str, flags: list[str]) -> None:
    header = _header_path(key)
    with header.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if header.exists() and kept(key):
            return
        began, partial = time.time_ns(), header.with_suffix(".partial")
        command = [*flags, "-MF", "all.d", "-x", "c++-header", "all.h", f"-o{partial}"]
        try:
            files = compile_files(command, {"all.h": f"#include <{_HEADER}>\n".encode()})
            partial.replace(header)
        finally:
            partial.unlink(missing_ok=True)
        keep(key, {READ: files[READ]}, began)


def _may_lack_a_header(source: Source, log: str) -> bool:
    """A build of mutants often has errors of its own, which are not worth a second, slow try."""
    return not source.has_probes or bool(_UNKNOWN_NAME.search(log))


def _is_gcc(toolchain: Toolchain) -> bool:
    return "Free Software Foundation" in toolchain.version


def _key(flags: list[str], toolchain: Toolchain) -> str:
    return repr((flags, toolchain.identity, environment()))


def _starts_with_header(source: Source) -> bool:
    syntax = source.syntax
    first = next((node for node in syntax.root.children if node.type not in _MAY_COME_FIRST), None)
    return first is not None and syntax.field(first, "path").strip('"<>') == _HEADER


def _compile_without(source: Source, command: list[str], inputs: Files) -> Files:
    """An unoptimised build is ours and not the judge's, so it first tries the usual headers."""
    may_try_fewer = _UNOPTIMISED in command and _HEADER in source.text
    return compile_files([*command, USUAL_HEADERS] if may_try_fewer else command, inputs)


def _compile_with(header: Path, command: list[str], file: str, inputs: Files) -> Files:
    place = f"precompiled/{_HEADER}"
    # If GCC finds that the precompiled header does not fit, it reads the plain file beside it.
    plain = {place: f"#include_next <{_HEADER}>\n".encode()}
    at = command.index(file)
    command = [*command[:at], "-Iprecompiled", *command[at:]]
    return compile_files(command, inputs | plain, {f"{place}.gch": header})


def _header_command(command: list[str], file: str) -> list[str]:
    """Return `command` without the parts that belong to one program: its files and libraries."""
    flags = []
    words = iter(command)
    for word in words:
        if word in ("-o", "-iquote"):
            next(words)
        elif word not in (file, NATIVE_HOST) and not word.startswith(("-l", "-idirafter/")):
            flags.append(word)
    return flags


def _header_path(key: str) -> Path:
    return entry_for(key).with_suffix(".gch")


def _mark_used(path: Path) -> bool:
    """Keep the file from being evicted soon. Return False if it has gone."""
    try:
        os.utime(path)
    except OSError:
        return False
    return True
