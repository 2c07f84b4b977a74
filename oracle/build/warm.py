"""Decide whether a warm host can run a program just as a fresh process would, and prepare it.

`hosts/__init__.py` explains what a warm host is.
"""

import re
import shutil
from pathlib import Path

from oracle.build.cache import READ, Files, cached
from oracle.build.compiler import CompileError, compile_files, write_files
from oracle.build.javac import run_javac
from oracle.build.languages import built_in_language
from oracle.build.neighbours import required_modules
from oracle.build.source import Source
from oracle.build.toolchain import HERE, RunTool, Toolchain, run_tool, toolchain_for

HOSTS = HERE / "hosts"
NATIVE_HOST = "oracle_host.o"

_SCRIPT_HOSTS = {"fork": "fork_server.py", "node": "node_host.js"}
#: The modules of Node that keep no state which the host cannot reset.
_NODE_MODULES = {"fs", "readline", "path", "os", "util", "assert", "process", "console"}
#: With one of these, C or C++ may change or see a part of its process that is not memory, and that
#: the host does not restore. It then gets a fork for each run.
_BEYOND_MEMORY = (
    *("fork", "vfork", "system", "popen", "thread", "jthread", "pthread_create", "async", "omp"),
    *("signal", "sigaction", "alarm", "setitimer", "setrlimit", "chdir", "mmap", "mprotect"),
    *("clock", "times", "getrusage", "clock_gettime", "destructor", "asm", "__asm__"),
)
#: The JVM host needs this much heap for itself, however low the program's limit is.
_LEAST_HEAP_MB = 64
#: A small young generation keeps the memory of thousands of short runs from adding up.
_YOUNG_GENERATION_MB = 16


def host_commands(
    source: Source,
    built: Files,
    commands: list[list[str]],
    folder: Path,
    memory_mb: int,
    sanitized: bool,
) -> list[list[str]]:
    """Return the warm host to start for each of `commands`, or nothing if runs must be fresh.

    Files that a host needs are written under `folder`.
    """
    kind = source.language.warm
    if not kind or _needs_fresh_process(source):
        return []
    if kind == "native":
        may_loop = not (sanitized or any(tree.has_tokens(*_BEYOND_MEMORY) for tree in source.trees))
        option = "--oracle-loop" if may_loop else "--oracle-fork"
        return [[*command, option] for command in commands if NATIVE_HOST in built]
    if kind == "jvm":
        command = _jvm_host_command(commands[0], folder / "jvm", memory_mb)
        return [command for _ in commands] if command else []
    modules = {name.removeprefix("node:") for _, name in required_modules(source.syntax)}
    if not modules <= _NODE_MODULES:
        return []
    return [[*runtime, str(HOSTS / _SCRIPT_HOSTS[kind]), script] for *runtime, script in commands]


def native_host(source: Source) -> Files:
    """Return the object file to link into C or C++, or nothing if it cannot have a warm host.

    The host takes the program's arguments for itself, so `main` must not have parameters.
    """
    language = source.language
    if language.warm != "native" or _needs_fresh_process(source):
        return {}
    if language.build != built_in_language(language.name, language.judge).build:
        return {}
    # Find the token after each `main(` or `main(void`. It is `)` if there are no parameters.
    after_main = re.findall(r"\bmain \( (?:void )?(\S+)", " ".join(source.syntax.words))
    if set(after_main) != {")"}:
        return {}
    toolchain = toolchain_for(language)
    command = toolchain.command(f"{{tool}} -c -O1 -fPIC -o {NATIVE_HOST} -x c native_host.c")
    return _compile_host(command, toolchain.identity)


def _needs_fresh_process(source: Source) -> bool:
    return any(tree.has_tokens(*source.language.cold_only) for tree in source.trees)


def _jvm_host_command(command: list[str], folder: Path, memory_mb: int) -> list[str]:
    """Turn the `command` of a fresh run into that of the JVM host, or return [] if we cannot.

    `java FLAGS -cp CLASSES Main` becomes `java FLAGS -cp FOLDER OracleHost CLASSES Main`, with the
    host's own heap sizes.
    """
    javac = Path(command[0]).resolve().with_name("javac")
    if not shutil.which(javac):
        return []
    build = Toolchain({"tool": str(javac)}).command(
        built_in_language("java").build, source="OracleHost.java"
    )
    host = _compile_host(build, javac.stat().st_mtime, run_javac)
    if not host:
        return []
    write_files(host, folder)
    *java, _, class_path, main = (word for word in command if not word.startswith(("-Xms", "-Xmx")))
    heap_mb = max(memory_mb, _LEAST_HEAP_MB) + _YOUNG_GENERATION_MB
    java += [f"-Xmx{heap_mb}m", f"-Xmn{_YOUNG_GENERATION_MB}m", "-XX:TieredStopAtLevel=1"]
    java.append("-XX:-DontCompileHugeMethods")  # Otherwise a `main` full of mutants is interpreted.
    return [*java, "-cp", str(folder), "OracleHost", class_path, main]


def _compile_host(command: list[str], version: object, run: RunTool = run_tool) -> Files:
    """Compile the host that is the last word of `command`. Return nothing if that fails."""
    inputs = {command[-1]: (HOSTS / command[-1]).read_bytes()}
    try:
        files = cached((inputs, command, version), lambda: compile_files(command, inputs, run=run))
    except CompileError:
        return {}
    return {name: data for name, data in files.items() if name not in (READ, *inputs)}
