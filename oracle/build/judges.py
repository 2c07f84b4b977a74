"""The online judges, each as one row of data.

A `Judge` holds `Rules` for each language. `languages.py` applies them to the language table, and
the rest of the program reads the result, so no code asks which judge it is. docs/judges.md says
where each fact comes from. Where a fact is not known, a row takes the more lenient value.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from oracle.errors import OracleError
from oracle.message import say
from oracle.verdicts import Limits


@dataclass(frozen=True)
class Allowance:
    """The extra time and memory that a judge gives one language.

    A limit is multiplied by its factor, and then the extra seconds or megabytes are added. So
    `Allowance(3, 2, 2, 32)` turns 1 s and 128 MB into 5 s and 288 MB.
    """

    time_factor: float = 1
    time_extra: float = 0
    memory_factor: float = 1
    memory_extra: float = 0

    def added_to(self, limits: Limits) -> Limits:
        return replace(
            limits,
            seconds=limits.seconds * self.time_factor + self.time_extra,
            memory_mb=round(limits.memory_mb * self.memory_factor + self.memory_extra),
        )


@dataclass(frozen=True)
class Rules:
    """How one judge builds and runs one language."""

    #: These replace `{flags}` in the language's commands.
    flags: str = ""
    #: The language versions to try, if they are not the usual ones of the language's row. The first
    #: is the judge's own, and "" is the compiler's.
    standards: tuple[str, ...] = ()
    #: The version of its compiler or interpreter, if that is known. For C and C++ it is GCC's.
    tool_version: tuple[int, ...] = ()
    #: Whether C or C++ is built for Windows. See `windows.py`.
    builds_on_windows: bool = False
    #: The arguments that every run gets.
    arguments: tuple[str, ...] = ()
    allowance: Allowance = Allowance()
    #: The size of the stack of a native program, if it is smaller than the memory limit.
    stack_mb: int | None = None

    #: The flags of a second run, which repeats a run that ran out of memory or stack. It differs
    #: from the first in what it counts as memory. See `run/second_run.py`.
    second_flags: str | None = None
    #: The judge that runs programs with `second_flags`, if one does.
    second_judge: str = ""
    #: How much more than the memory limit the second run may use, for the runtime's own needs.
    runtime_mb: int = 0

    #: The libraries that a program may import, by the first part of the imported name.
    libraries: tuple[str, ...] = ()
    #: The modules, packages or headers that a function may use without importing them.
    implicit_imports: tuple[str, ...] = ()
    #: The recursion limit that a Python method is called with, if it is not Python's default.
    recursion_limit: int | None = None
    #: Whether Java's `main` has to be in a class called Main.
    needs_main_class: bool = False
    #: If the judge runs the program once before the tests, so that it can compile its own parts,
    #: these are the arguments of that run.
    compile_arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judge:
    #: The value of `--judge` and `JUDGE`. It is empty for a problem that names no judge.
    name: str
    title: str
    languages: Mapping[str, Rules] = field(compare=False, repr=False)
    #: Whether contestants can attack a submission with inputs made against its code.
    hacks: bool = False
    #: Whether all the tests of a function are calls in one process.
    calls_share_process: bool = False
    #: The languages of our table that cannot be chosen there, and so are never recommended.
    lacks: tuple[str, ...] = ()

    def rules(self, language: str) -> Rules:
        return self.languages.get(language, Rules())


# ---- Parts that several judges share ----

_CPP_FROM_17 = ("gnu++17", "gnu++20", "gnu++23", "gnu++14")
_CPP_FROM_23 = ("gnu++23", "gnu++20", "gnu++17", "gnu++14")
_NO_DIGIT_LIMIT = "-X int_max_str_digits=0"
_LARGE_NODE_STACK = "--stack-size=65536"
#: Room for the JVM itself, and for a stack of 512 MB.
_JVM_MB = 640
#: Room for Node itself, and for a stack of 64 MB.
_NODE_MB = 128
_NODE = Rules(_LARGE_NODE_STACK, second_flags=_LARGE_NODE_STACK, runtime_mb=_NODE_MB)


def _jvm(flags: str, heap: str = "-Xmx1920m") -> Rules:
    """Return rules that first measure all of the JVM's memory, and then only limit its heap."""
    return Rules(f"{heap} {flags}", second_flags=f"-Xmx{{memory}}m {flags}", runtime_mb=_JVM_MB)


# ---- BOJ, and testcase.ac, which holds its problems ----

_BOJ_DEFINES = "-DONLINE_JUDGE -DBOJ"
_BOJ_PROPERTIES = "-DONLINE_JUDGE=1 -DBOJ=1"
_BOJ_JVM = replace(
    _jvm(f"-Xss512m {_BOJ_PROPERTIES}", heap="-Xms1024m -Xmx1920m"),
    allowance=Allowance(2, 1, 2, 16),
    needs_main_class=True,
)
BOJ = Judge(
    "boj",
    "BOJ",
    {
        "c": Rules(_BOJ_DEFINES, ("gnu99", "gnu11")),
        "cpp": Rules(_BOJ_DEFINES, _CPP_FROM_17),
        "java": replace(
            _BOJ_JVM,
            standards=("11", ""),
            tool_version=(15,),
            second_judge="testcase.ac",
            second_flags=f"-Xmx{{memory}}m {_BOJ_PROPERTIES}",
        ),
        "kotlin": replace(
            _BOJ_JVM,
            second_judge="testcase.ac",
            second_flags=f"-Xms1024m -Xmx1600m -Xss512m {_BOJ_PROPERTIES}",
            runtime_mb=1600 + _JVM_MB,
        ),
        "python": Rules(allowance=Allowance(3, 2, 2, 32)),
        "pypy": Rules(allowance=Allowance(3, 2, 2, 128)),
        "javascript": replace(_NODE, allowance=Allowance(3, 2, 2, 0)),
        "go": Rules(allowance=Allowance(time_extra=2, memory_extra=512)),
        "rust": Rules(allowance=Allowance(memory_extra=16)),
    },
)
#: The problems that testcase.ac holds for other contests than BOJ's get no allowances.
TESTCASE_AC = Judge(
    "testcase.ac",
    "testcase.ac",
    {name: replace(rules, allowance=Allowance()) for name, rules in BOJ.languages.items()},
)


def _with_bojs_allowances(languages: dict[str, Rules]) -> dict[str, Rules]:
    """Give each language BOJ's extra time and memory.

    This is for a judge whose own allowances are not known, so that a correct solution in a slow
    language is not reported as too slow.
    """
    return {
        name: replace(languages.get(name, Rules()), allowance=rules.allowance)
        for name, rules in BOJ.languages.items()
    }


# ---- AtCoder ----

#: This starts every local variable at zero.
ZERO_LOCALS = "-ftrivial-auto-var-init=zero"
_ATCODER_NATIVE = "-DONLINE_JUDGE -DATCODER -march=native"
_ATCODER_CONSTEXPR = (
    "-fconstexpr-depth=1024 -fconstexpr-loop-limit=524288 -fconstexpr-ops-limit=2097152"
)
#: Node takes its stack in kilobytes, and gets about as much as the memory limit.
_ATCODER_NODE_STACK = "--stack-size={memory}000"
_ATCODER_CRATES = """
    ac_library alga amplify amplify_derive amplify_num argio ascii az bitset_fixed bitvec bstr
    btreemultimap counter easy_ext either fixedbitset getrandom glidesort hashbag im_rc indexing
    indexmap itertools itertools_num lazy_static libm maplit memoise multimap multiversion nalgebra
    ndarray num num_bigint num_complex num_derive num_integer num_iter num_rational num_traits
    omniswap once_cell ordered_float pathfinding permutohedron petgraph primal proconio rand
    rand_chacha rand_core rand_distr rand_hc rand_pcg rand_xorshift rand_xoshiro recur_fn regex rpds
    rustc_hash smallvec static_assertions statrs superslice tap text_io thiserror varisat
"""
_ATCODER_JVM = replace(_jvm("-Xss1024m -DONLINE_JUDGE=true"), needs_main_class=True)
_ATCODER_PYTHON = Rules(
    _NO_DIGIT_LIMIT,
    libraries=(
        *("acl_cpp", "atcoder", "bitarray", "cppyy", "Cython", "gmpy2", "lightgbm"),
        *("more_itertools", "mpmath", "networkx", "numba", "numpy", "ortools", "pandas", "polars"),
        *("pulp", "pyrsistent", "rustworkx", "scipy", "shapely", "sklearn", "sortedcontainers"),
        *("sympy", "torch", "z3"),
        # These come with the ones above.
        *("absl", "cython", "dateutil", "filelock", "fsspec", "google", "immutabledict", "jinja2"),
        *("joblib", "llvmlite", "markupsafe", "pytz", "pyximport", "six", "threadpoolctl"),
        "typing_extensions",
    ),
    tool_version=(3, 13),
    compile_arguments=("ONLINE_JUDGE",),
)
ATCODER = Judge(
    "atcoder",
    "AtCoder",
    {
        # C23 has `bool`. The header gives it to a compiler that knows only a draft of C23.
        "c": Rules(
            f"{_ATCODER_NATIVE} -includestdbool.h",
            ("gnu2x",),
            tool_version=(14,),
            libraries=("gmp.h",),
        ),
        "cpp": Rules(
            f"{_ATCODER_NATIVE} {ZERO_LOCALS} {_ATCODER_CONSTEXPR} -pthread",
            _CPP_FROM_23,
            tool_version=(15,),
            libraries=(
                *("absl", "ankerl", "atcoder", "boost", "Eigen", "gmp.h", "gmpxx.h", "immer"),
                *("LightGBM", "ortools", "range", "torch", "z3.h", "z3++.h"),
            ),
        ),
        "java": replace(_ATCODER_JVM, tool_version=(24,), libraries=("ac_library",)),
        "kotlin": _ATCODER_JVM,
        "python": _ATCODER_PYTHON,
        "pypy": replace(_ATCODER_PYTHON, tool_version=(3, 11)),
        "javascript": replace(
            _NODE,
            flags=_ATCODER_NODE_STACK,
            second_flags=_ATCODER_NODE_STACK,
            arguments=("ONLINE_JUDGE", "ATCODER"),
            libraries=(
                *("ac-library-js", "data-structure-typed", "immutable", "lodash", "mathjs"),
                "tstl",
            ),
        ),
        "go": Rules(libraries=("github.com", "golang.org", "gonum.org")),
        "rust": Rules(standards=("2024", "2021"), libraries=tuple(_ATCODER_CRATES.split())),
    },
)

# ---- Codeforces ----

_CODEFORCES_JVM = _jvm("-Xss64m -DONLINE_JUDGE=true", heap="-Xmx{memory}m")
CODEFORCES = Judge(
    "codeforces",
    "Codeforces",
    {
        "c": Rules("-DONLINE_JUDGE", ("gnu11", "gnu2x"), stack_mb=256, builds_on_windows=True),
        "cpp": Rules("-DONLINE_JUDGE", _CPP_FROM_23, stack_mb=256, builds_on_windows=True),
        "java": _CODEFORCES_JVM,
        "kotlin": _CODEFORCES_JVM,
        "javascript": _NODE,
    },
    hacks=True,
)

# ---- LeetCode ----

_LEETCODE_CPP = ("bits/stdc++.h",)
_LEETCODE_JAVA = ("java.util", "java.util.function", "java.util.stream", "java.math", "javafx.util")
_LEETCODE_PYTHON = Rules(
    libraries=("numpy", "pandas", "sortedcontainers"),
    # Where two of these modules define the same name, the later one wins.
    implicit_imports=(
        "os",
        *("typing", "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math"),
        *("random", "statistics", "itertools", "functools", "operator", "io", "sys", "json"),
        *("array", "sortedcontainers"),
    ),
    recursion_limit=550_000,
)
_LEETCODE_MODULES = ("lodash", "@datastructures-js/priority-queue", "@datastructures-js/queue")
LEETCODE = Judge(
    "leetcode",
    "LeetCode",
    _with_bojs_allowances(
        {
            "c": Rules(standards=("gnu11", "gnu2x")),
            "cpp": Rules(standards=_CPP_FROM_23, implicit_imports=_LEETCODE_CPP),
            "java": replace(_jvm("-Xss512m"), implicit_imports=_LEETCODE_JAVA),
            "kotlin": _jvm("-Xss512m"),
            "python": _LEETCODE_PYTHON,
            "pypy": _LEETCODE_PYTHON,
            "javascript": replace(
                _NODE,
                libraries=("lodash", "@datastructures-js"),
                implicit_imports=_LEETCODE_MODULES,
            ),
        }
    ),
    calls_share_process=True,
    lacks=("pypy",),
)

# ---- Programmers ----

_PROGRAMMERS_PYTHON = Rules(_NO_DIGIT_LIMIT, tool_version=(3, 8), libraries=("numpy",))
PROGRAMMERS = Judge(
    "programmers",
    "Programmers",
    _with_bojs_allowances(
        {
            "c": Rules(standards=("gnu11", "gnu2x")),
            "cpp": Rules(standards=_CPP_FROM_17),
            "java": replace(_jvm("-Xss512m"), standards=("14", ""), tool_version=(14,)),
            "kotlin": _jvm("-Xss512m"),
            "python": _PROGRAMMERS_PYTHON,
            "pypy": _PROGRAMMERS_PYTHON,
            "javascript": replace(_NODE, flags=""),
        }
    ),
    lacks=("pypy",),
)

# ---- No judge: BOJ's limits for programs, and LeetCode's imports for functions ----

_ANY_PYTHON = replace(_LEETCODE_PYTHON, libraries=())
NO_JUDGE = Judge(
    "",
    say("the judge"),
    _with_bojs_allowances(
        {
            "c": BOJ.rules("c"),
            "cpp": replace(BOJ.rules("cpp"), implicit_imports=_LEETCODE_CPP),
            "java": replace(_BOJ_JVM, implicit_imports=_LEETCODE_JAVA),
            "kotlin": _BOJ_JVM,
            "python": _ANY_PYTHON,
            "pypy": _ANY_PYTHON,
            "javascript": _NODE,
        }
    ),
)

JUDGES = {judge.name: judge for judge in (BOJ, ATCODER, CODEFORCES, LEETCODE, PROGRAMMERS)}


def judge_named(name: object) -> Judge:
    """Return the judge that `--judge` or `JUDGE` names, in any case of letters."""
    if isinstance(name, str) and name.lower() in JUDGES:
        return JUDGES[name.lower()]
    known = ", ".join(JUDGES)
    raise OracleError(say("unknown judge {name!r}: choose from {known}", name=name, known=known))


def judge_of_folder(folder: Path) -> Judge:
    """Return the judge of a problem folder.

    A clone of testcase.ac's repository keeps each problem in `testcase/CONTEST/.../NAME`. A folder
    that is anywhere else is taken to be BOJ's.
    """
    for contest in folder.parents:
        if contest.parent.name == "testcase":
            return BOJ if contest.name == "boj" else TESTCASE_AC
    return BOJ
