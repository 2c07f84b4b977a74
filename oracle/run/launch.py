"""What a supervisor has to know in order to start a program."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from oracle.build.builder import Built
from oracle.build.compiler import WORK_FOLDER, write_files
from oracle.build.source import Source
from oracle.build.toolchain import toolchain_for
from oracle.build.warm import host_commands
from oracle.syntax.probe_code import MARKS_FD

#: Leaks are no fault in a contest. Memory from `malloc` is filled, to expose reading it unset.
_SANITIZER_OPTIONS = "detect_leaks=0:handle_abort=1:max_malloc_fill_size=65536"
#: numpy starts a thread for each core, and the time that they spin would count as the program's.
_THREADED_LIBRARIES = {"numba", "numpy", "scipy"}


@dataclass(frozen=True)
class Launch:
    #: The command of a fresh run, and then that of the language's second run, if it has one.
    commands: list[list[str]]
    #: The warm host for each command, or nothing if the program cannot have one.
    hosts: list[list[str]]
    stack_mb: int
    environment: dict[str, str] = field(default_factory=dict)
    #: The symbolic links to put in the working directory: each name, and where it leads.
    links: dict[str, str] = field(default_factory=dict)
    #: If False, it runs unconfined, in the caller's own folder and environment.
    contained: bool = True
    #: For an interactive problem, how to start the judge that each run talks with.
    judge: tuple[object, ...] | None = None
    #: For a program with probes, the descriptor to which they write. Others find it closed.
    marks_fd: int | None = None


def shell_launch(command: str, memory_mb: int) -> Launch:
    return Launch([["/bin/sh", "-c", command]], [], memory_mb, contained=False)


def install(built: Built, root: Path, memory_mb: int, *, sanitized: bool) -> Launch:
    """Write a built program's files under `root`, and return how to start it."""
    source, folder = built.source, root / WORK_FOLDER
    language, rules = source.language, source.language.rules
    write_files(built.files, folder)
    templates = [language.run, language.second_run] if language.second_run else [language.run]
    commands = [_command(source, template, folder, memory_mb) for template in templates]
    hosts = host_commands(source, built.files, commands, root, memory_mb, sanitized)
    stack_mb = memory_mb + rules.runtime_mb
    if rules.stack_mb and not sanitized:  # The sanitizers make each frame larger.
        stack_mb = min(stack_mb, rules.stack_mb)
    marks_fd = MARKS_FD if source.has_probes else None
    return Launch(commands, hosts, stack_mb, _environment(source, sanitized), marks_fd=marks_fd)


def _command(source: Source, template: str, folder: Path, memory_mb: int) -> list[str]:
    script = (source.caller and source.caller.harness.script) or source.file
    places = {"build": folder, "source": script, "main": source.main, "memory": memory_mb}
    program, *arguments = toolchain_for(source.language).command(template, **places)
    return [os.path.abspath(shutil.which(program) or program), *arguments]


def _environment(source: Source, sanitized: bool) -> dict[str, str]:
    grammar = source.language.grammar
    if sanitized:
        return {"ASAN_OPTIONS": _SANITIZER_OPTIONS}
    if grammar == "python" and source.syntax.names & _THREADED_LIBRARIES:
        return {"OPENBLAS_NUM_THREADS": "1"}
    if grammar == "javascript" and (folders := _node_modules(source)):
        return {"NODE_PATH": os.pathsep.join(folders)}
    return {}


def _node_modules(source: Source) -> list[str]:
    """Return where Node would look for libraries, if it ran the user's file and not our copy."""
    above = [str(folder / "node_modules") for folder in (source.folder, *source.folder.parents)]
    named = os.environ.get("NODE_PATH", "").split(os.pathsep)
    return [os.path.abspath(folder) for folder in (*above, *named) if os.path.isdir(folder)]
