"""One call of a compiler: files go in, and files come out with a list of all else that it read."""

import os
import re
from pathlib import Path

from oracle.build.cache import READ, Files
from oracle.build.toolchain import HERE, RunTool, run_tool, temporary_folder
from oracle.errors import OracleError

#: Programs are built and run this deep inside a temporary folder, so that a path such as
#: `../../input.txt` still leads to a place inside it.
WORK_FOLDER = Path("a", "b", "work")
#: How many `..` a path may have before it leaves the temporary folder.
MOST_FOLDERS_UP = 2

#: The flag that makes each compiler write a Makefile rule, which lists the files that it read.
LIST_READS = {"c": "-MD", "cpp": "-MD", "rust": "--emit=link,dep-info"}
#: This fills uninitialised variables with a pattern, so that reading one changes the answer.
POISON_LOCALS = "-ftrivial-auto-var-init=pattern"
#: This gives a `bits/stdc++.h` with only the usual headers, which compiles in half the time.
USUAL_HEADERS = f"-I{HERE / 'include/usual'}"

#: The flags that we can do without, each with the error of a toolchain that cannot honour it.
_OPTIONAL_FLAGS = {
    "-lgmp": r"(cannot find -l|library -l|library ')gmp",
    "-static": r"cannot find -l|crt0\.o|unable to find library",
    "-ftrivial-auto-var-init=": "trivial-auto-var-init",
    "-fconstexpr-": r"(?:unknown argument|unrecognized.* option)\W+fconstexpr-",
    "-march=native": r"(?:not support|unsupported|unknown|bad value).*march",
    "--release=": r"invalid flag: --release|release version \d+ not supported",
    "-MD": r"-MD\b",
    "--emit=": "multiple output types|multiple emission",
    USUAL_HEADERS: "",  # Any error may come from a header that was left out.
}
#: How many characters of a compiler's output go into a report.
_SHOWN_CHARACTERS = 16384
#: The environment variables that change what a compiler reads.
_VARIABLES = (
    *("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "CLASSPATH"),
    *("JDK_JAVAC_OPTIONS", "JAVA_TOOL_OPTIONS", "GOFLAGS", "GOPATH", "GO111MODULE"),
)


class CompileError(OracleError):
    """The source does not compile. The message is the start of `log`, the compiler's output."""

    def __init__(self, log: str) -> None:
        super().__init__(log[:_SHOWN_CHARACTERS])
        self.log = log


def environment() -> dict[str, str]:
    """Return the variables of the user's environment that change what a compiler reads."""
    return {name: os.environ[name] for name in _VARIABLES if name in os.environ}


def include_path() -> list[str]:
    """Return the folders in which the user's environment tells compilers to search."""
    lists = (value for name, value in environment().items() if name.endswith("PATH"))
    return [folder for value in lists for folder in value.split(os.pathsep) if folder]


def compile_files(
    command: list[str],
    inputs: Files,
    links: dict[str, Path] | None = None,
    run: RunTool = run_tool,
) -> Files:
    """Run `command` in a new folder that holds `inputs` and the symbolic `links`.

    Return all the files that are in the folder afterwards. An extra one, named READ, lists the
    paths that were read from elsewhere. If the compiler refuses one of `_OPTIONAL_FLAGS`, the
    command is run again without it.
    """
    with temporary_folder() as temporary:
        folder = temporary / WORK_FOLDER
        write_files(inputs, folder)
        for link, target in (links or {}).items():
            (folder / link).symlink_to(target)
        status, log = run(command, folder)
        if status == 0:
            built = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
            files = {str(path.relative_to(folder)): path.read_bytes() for path in built}
            return files | {READ: _paths_read(command, files)}
    for flag, refusal in _OPTIONAL_FLAGS.items():
        without_flag = [word for word in command if not word.startswith(flag)]
        is_built_in = flag == USUAL_HEADERS and links  # It is part of the precompiled header.
        if without_flag != command and re.search(refusal, log) and not is_built_in:
            return compile_files(without_flag, inputs, links, run)
    raise CompileError(log.replace(f"{folder}/", "").strip())


def write_files(files: Files, folder: Path) -> None:
    for name, content in files.items():
        path = Path(os.path.normpath(folder / name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o755)


def _paths_read(command: list[str], files: Files) -> bytes:
    """List the files that the command names, and those in the Makefile rules that it wrote."""
    paths = [part for word in command[1:] for part in re.split("[:=]", word)]
    for name, rule in files.items():
        if name.endswith(".d"):
            # A Makefile writes a space as `\ `, a hash as `\#` and a dollar as `$$`.
            words = re.findall(r"(?:\\.|\S)+", os.fsdecode(rule).replace("\\\n", " "))
            paths += (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words)
    outside = {path for path in paths if os.path.isabs(path) and os.path.isfile(path)}
    return b"\n".join(map(os.fsencode, sorted(outside)))
