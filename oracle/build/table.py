"""The language table: how each language is built and run, apart from what a judge adds."""

import sys
from dataclasses import dataclass, replace
from typing import Literal

from oracle.build.judges import NO_JUDGE, Allowance, Judge, Rules
from oracle.message import say
from oracle.verdicts import Limits


@dataclass(frozen=True)
class Language:
    """One row of the table. docs/configuration.md lists the placeholders of the commands."""

    name: str
    title: str
    suffixes: tuple[str, ...]
    #: The name of the source file in the build folder.
    file: str
    #: The compiler or interpreter, and how to install it.
    tool: str
    install: str
    build: str
    run: str
    #: An empty program. If that fails too, the toolchain is at fault and not the user's source.
    trivial: str = ""
    #: A command that prints the tool's version. Where the tool may be a shim, such as pyenv's, it
    #: first prints a line with the path of the real program.
    probe: str = "{tool} --version"
    #: The kind of warm host that can run it. See `hosts/__init__.py`.
    warm: Literal["", "fork", "jvm", "node", "native"] = ""
    #: Sequences of tokens that behave differently in a warm host. They force fresh runs.
    cold_only: tuple[str, ...] = ()
    #: Whether the files of a folder see one another's declarations without naming the files.
    packages: bool = False
    sanitizers: bool = False
    #: The name of another row that runs the same source faster.
    faster: str = ""

    # `for_judge` fills in the rest, and the user's settings may then change them.
    judge: Judge = NO_JUDGE
    #: The values to try for `{std}`, the judge's default first.
    standards: tuple[str, ...] = ("",)
    allowance: Allowance = Allowance()  # noqa: RUF009 - it is frozen
    #: The command that repeats a run which ran out of memory or stack, if there is one.
    second_run: str = ""
    #: Whether `run` comes from the user's settings.
    run_is_set: bool = False

    @property
    def grammar(self) -> str:
        """The name of its tree-sitter grammar."""
        return "python" if self.name == "pypy" else self.name

    @property
    def rules(self) -> Rules:
        return self.judge.rules(self.name)

    def allow(self, limits: Limits) -> Limits:
        """Return a problem's limits with this language's allowance added."""
        return self.allowance.added_to(limits)

    def for_judge(self, judge: Judge) -> "Language":
        """Return this row of `TABLE` with the judge's rules filled in."""
        rules = judge.rules(self.name)
        second_run = ""
        if rules.second_flags is not None:
            second_run = self.run.replace("{flags}", rules.second_flags)
        return replace(
            self,
            judge=judge,
            build=self.build.replace("{flags}", rules.flags),
            run=self.run.replace("{flags}", rules.flags),
            second_run=second_run,
            standards=rules.standards or self.standards,
            allowance=rules.allowance,
            faster="" if self.faster in judge.lacks else self.faster,
        )


_C = Language(
    "c",
    "C",
    (".c",),
    file="main.c",
    tool="gcc",
    install=say("gcc (Debian: apt install gcc; macOS: xcode-select --install)"),
    # The judges run on x86-64, where char is signed. On ARM Linux it is not, without the flag.
    build="{tool} {source} -o main -O2 -std={std} -fsigned-char {flags} -idirafter {include}"
    " -lm -static",
    run="{build}/main",
    trivial="int main(void) { return 0; }",
    warm="native",
    cold_only=("constructor", "init_priority", "syscall"),
    sanitizers=True,
)
_CPP = replace(
    _C,
    name="cpp",
    title="C++",
    suffixes=(".cpp", ".cc", ".cxx", ".c++"),
    file="main.cpp",
    tool="g++",
    install=say("g++ (Debian: apt install g++; macOS: xcode-select --install)"),
)
_PYTHON = Language(
    "python",
    "Python 3",
    (".py",),
    file="main.py",
    tool=sys.executable,
    install=say("Python 3.8 or later"),
    probe="{tool} -I -S -c 'import sys; print(sys.executable); print(sys.version)'",
    build="{tool} -I -S {syntax} {source}",
    run="{tool} -s -X utf8 {flags} {build}/{source}",
    warm="fork",
    cold_only=("__del__", "_getframe", "inspect", "multiprocessing", "weakref", "sys . modules"),
    faster="pypy",
)
_PYPY = replace(
    _PYTHON,
    name="pypy",
    title="PyPy 3",
    suffixes=(),
    tool="pypy3",
    install=say("PyPy (Debian: apt install pypy3)"),
    # PyPy flushes such files only when the process exits, and its forks share one hash seed.
    cold_only=(*_PYTHON.cold_only, "open ( 1", "open ( sys . stdout", "hash ("),
    faster="",
)
_JVM = "{java} {flags} -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.io.tmpdir=."
_JAVA = Language(
    "java",
    "Java",
    (".java",),
    file="Main.java",
    tool="javac",
    install=say("a JDK (Debian: apt install default-jdk-headless)"),
    probe="{java} -fullversion",
    build="{tool} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -proc:none -nowarn"
    " -XDstringConcat=inline -Xmaxerrs 9999 --release={std} -cp . -d . {source}",
    run=_JVM + " -cp {build}/ {main}",
    trivial="class Main { public static void main(String[] args) {} }",
    warm="jvm",
    cold_only=(
        *("Runtime", "ProcessBuilder", "ProcessHandle", "forName", "inheritedChannel"),
        # Reflection can reach the JDK's own state, and the members that the host has patched.
        *("setAccessible", "trySetAccessible", "getMethod", "getMethods", "MethodHandles"),
        *("getDeclaredField", "getDeclaredFields", "getDeclaredMethod", "getDeclaredMethods"),
        *("setProperty", "setProperties", "clearProperty", "getProperties", "setDefault"),
        "setDefaultUncaughtExceptionHandler",
        # The order of these collections is chosen at random once for each JVM.
        *("Set . of", "Set . copyOf", "Map . of", "Map . ofEntries", "Map . copyOf"),
        *("toUnmodifiableSet", "toUnmodifiableMap"),
    ),
    packages=True,
)
_KOTLIN = replace(
    _JAVA,
    name="kotlin",
    title="Kotlin",
    suffixes=(".kt",),
    file="Main.kt",
    tool="kotlinc",
    install=say("the Kotlin compiler and a JDK (conda-forge or Homebrew: kotlin)"),
    build="{tool} -J-Xmx1g -J-XX:TieredStopAtLevel=1 -nowarn {source} -include-runtime -d main.jar",
    run=_JVM + " -cp {build}/main.jar {main}",
    trivial="fun main() {}",
)
_JAVASCRIPT = Language(
    "javascript",
    "Node.js",
    (".js", ".cjs"),
    file="main.js",
    tool="node",
    install=say("Node.js (Debian: apt install nodejs)"),
    probe="{tool} -p 'process.execPath + `\\n` + process.version'",
    build="{tool} --check {source}",
    run="{tool} {flags} {build}/{source}",
    warm="node",
    cold_only=(
        *("import", "export", "eval", "openSync", "closeSync", "chdir", "memoryUsage"),
        *("process . on", "process . once", "process . uptime", "process . cpuUsage"),
        *("Buffer . prototype", "unref"),
    ),
)
_RUST = Language(
    "rust",
    "Rust",
    (".rs",),
    file="main.rs",
    tool="rustc",
    install=say("rustc (Debian: apt install rustc)"),
    build="{tool} -O --edition={std} -A warnings -C strip=debuginfo -o main {source}",
    standards=("2021",),
    run="{build}/main",
    trivial="fn main() {}",
)
_GO = Language(
    "go",
    "Go",
    (".go",),
    file="main.go",
    tool="go",
    install=say("Go (Debian: apt install golang-go)"),
    probe="{tool} version",
    build="{tool} build -o main {source}",
    run="{build}/main",
    trivial="package main\nfunc main() {}",
    packages=True,
)

TABLE = (_PYTHON, _PYPY, _C, _CPP, _JAVA, _KOTLIN, _JAVASCRIPT, _RUST, _GO)
