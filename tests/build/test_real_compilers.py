"""The judges' real compilers: their flags, their platforms and their versions."""

import platform
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from support import check, ids, needs, needs_tool, program

import oracle
from oracle.build.builder import CompileError
from oracle.build.diagnostics import tool_version
from oracle.build.judges import ATCODER, BOJ, CODEFORCES
from oracle.build.languages import language_named
from oracle.build.quirks import make_source
from oracle.build.windows import as_on_windows
from oracle.errors import OracleError
from oracle.run.outcome import Job

SUM = "def read(r):\n    return r.ints(3, 10**9 - 1, 10**9)\ndef solve(a):\n    return sum(a)\n"


def output(text, language, judge, fresh=True, memory_mb=256):
    with program(text, language, judge=judge, memory_mb=memory_mb) as built:
        outcome = built.run(Job(), 10, fresh=fresh)
    assert not outcome.fault, outcome.stderr
    return outcome.stdout.strip()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cpp", "#include <cstdio>\nint main() { int n = 1 return n; }"),
        ("a.cpp", "#include <cstdio>\nint main() { long n = 1; return m; }"),
        ("a.cpp", "#include <algorithm>\nint main() { return std::max(1, 2LL); }"),
        ("a.c", "int main() { int n = 1; return n }"),
        ("Main.java", "class Main { public static void main(String[] a) { int n = m; } }"),
    ],
)
@pytest.mark.parametrize("judge", ["boj", "codeforces"])
def test_a_compile_error_costs_one_compilation(write, configure, name, text, judge):
    language, tool = {"a.cpp": ("cpp", "g++"), "a.c": ("c", "gcc")}.get(name, ("java", "javac"))
    log = write("runs", "").resolve()
    counting = write("counting", f'#!/bin/sh\necho "$@" >>{log}\nexec {needs_tool(tool)} "$@"')
    counting.chmod(0o755)
    configure(f'[languages.{language}]\ntool = "{counting.resolve()}"')
    report = check(write(name, text), problem=str(write("p.py", SUM)), judge=judge)
    assert (report.verdict, text.splitlines()[-1] in report.message) == ("CE", True)
    runs = log.read_text().splitlines()
    assert len([run for run in runs if "--version" not in run and "native_host" not in run]) == 1


@pytest.mark.parametrize(
    ("text", "judge"),
    [
        ("#include <set>\nint main() { return std::set<int>().contains(1); }", BOJ),
        ("#include <bit>\nusing namespace std;\nint main() { return popcount(0U); }", BOJ),
        ("template <class T> concept C = true;\nint main() {}", BOJ),
        ("int main() { int requires = 0; return requires; }", CODEFORCES),
    ],
)
def test_an_error_that_another_standard_lacks_is_not_final(text, judge):
    with program(text, "cpp", judge=judge) as built:
        assert ids(built.notes) == ["language-standard"]


@pytest.mark.parametrize(
    ("text", "on_windows"),
    [
        ("long a; unsigned long b; long int c;", "signed a; unsigned  b; signed int c;"),
        ("long long a = 1LL; long double b = 1.0L; long unsigned long c;", None),
        (
            "#define int long long\nlong a = 1L<<3UL;",
            "#define int long long\nsigned a = 1<<3U;",
        ),
        ("#define ll long\nll a = LONG_MAX;", "#define ll signed\nll a = 2147483647;"),
        ("#define long long long\nlong a;", None),
        ('int n = printf("%5ld %I64d %%ld %lf");', 'int n = printf("%5d %lld %%ld %lf");'),
        ('int n = puts("long %ld"); // long', None),
    ],
)
def test_what_a_windows_build_changes(text, on_windows):
    source = make_source("a.cpp", text, language_named("cpp", CODEFORCES))
    assert as_on_windows(source).text == (on_windows or text)


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_codeforces_has_microsofts_rand(language):
    text = (
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { printf("%d %d", rand(), RAND_MAX); }'
    )
    assert output(text, language, CODEFORCES) == "41 32767"


def test_overloads_for_int_and_long_still_build_on_codeforces():
    assert output("void f(int) {}\nvoid f(long) {}\nint main() {}", "cpp", CODEFORCES) == ""


@pytest.mark.parametrize(
    ("judge", "verdict", "causes"), [("codeforces", "WA", ["windows-build"]), ("boj", "AC", [])]
)
def test_a_sum_in_a_long_overflows_only_on_codeforces(write, judge, verdict, causes):
    needs("c")
    text = """#include <stdio.h>
    int main() { long a, b, c; scanf("%ld%ld%ld", &a, &b, &c); printf("%ld\\n", a + b + c); }"""
    report = check(write("a.c", text), problem=str(write("p.py", SUM)), judge=judge)
    assert (report.verdict, ids(report.diagnosis)) == (verdict, causes)


@pytest.mark.parametrize(("start", "warnings"), [("", ["zeroed-locals"]), ("s[0] = 0;", [])])
def test_a_program_that_needs_atcoders_zeroed_locals_passes_with_a_warning(write, start, warnings):
    needs("cpp")
    text = f"""#include <cstdio>
    int main() {{ long long s[9], a; {start}
    while (scanf("%lld", &a) > 0) s[0] += a;
    printf("%lld\\n", s[0]); }}"""
    report = check(write("a.cpp", text), problem=str(write("p.py", SUM)), judge="atcoder")
    assert (report.verdict, ids(report.warnings)) == ("AC", warnings)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the macro is that of x86-64")
def test_atcoder_builds_for_the_processor_that_it_runs_on():
    text = '#include <stdio.h>\nint main() { printf("%d", __SSE4_2__); }'
    assert output(text, "cpp", ATCODER) == "1"


def test_atcoders_c_is_c23():
    with program("int main() { bool big = 1'000; return big; }", "c", judge=ATCODER) as built:
        assert (built.run(Job(), 5).status, built.notes) == (1, ())


def test_atcoders_rust_is_edition_2024():
    """`gen` is a keyword from that edition on."""
    with program("fn main() { let gen = 1; }", "rust", judge=ATCODER) as built:
        knows_edition = tool_version(built.source.language) >= (1, 85)
        assert ids(built.notes) == ["language-standard"] * knows_edition


@pytest.mark.parametrize("fresh", [True, False], ids=["fresh", "warm"])
def test_node_has_atcoders_stack_and_arguments(fresh):
    text = "const f = (n) => n && 1 + f(n - 1); console.log(f(1e6), ...process.argv.slice(2))"
    assert output(text, "javascript", ATCODER, fresh, 1024) == "1000000 ONLINE_JUDGE ATCODER"


@pytest.mark.parametrize("fresh", [True, False], ids=["fresh", "warm"])
def test_python_can_build_a_module_in_atcoders_compile_step(fresh):
    text = """import sys
if sys.argv[-1] == "ONLINE_JUDGE":
    open("ahead.py", "w").write("answer = 7")
    exit()
from ahead import answer
print(answer, sys.argv[1:])"""
    assert output(text, "python", ATCODER, fresh) == "7 []"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "since", "text", "on_boj"),
    [
        ("c", (13,), "int main() { int *p = nullptr; _Generic(p, int *: 0); }", OracleError),
        ("cpp", (14,), "#include <print>\nint main() {}", OracleError),
        ("java", (21,), "class Main { int n = java.util.List.of(1).getLast(); }", CompileError),
        ("python", (3, 12), 'print(f"{" ".join("ab")}")', OracleError),
    ],
)
def test_a_feature_that_only_our_tool_lacks_is_no_compile_error(language, since, text, on_boj):
    needs(language)
    if tool_version(language_named(language)) >= since:
        with program(text, language, judge=ATCODER) as built:
            assert "really-cpp" not in ids(built.notes)
        return
    for judge, kind in ((ATCODER, OracleError), (BOJ, on_boj)):
        with pytest.raises(OracleError) as caught:
            program(text, language, judge=judge)
        assert (type(caught.value), "too old" in str(caught.value)) == (kind, kind is OracleError)


@pytest.mark.parametrize("kind", ["array", "array.array"])
def test_leetcode_supplies_array(write, kind):
    problem = write("p.py", f"{SUM}FUNCTION = 'f'\nJUDGE = 'leetcode'")
    solution = write("a.py", f"def f(a):\n    return sum({kind}('q', a))")
    assert check(solution, problem=str(problem)).verdict == "AC"


def test_a_check_inside_a_hypothesis_test_leaves_hypothesis_alone(write):
    problem = write("p.py", "def read(r):\n    return r.int(1, 10**9)\nsolve = str")
    solution, verdicts = write("a.py", "print(input())"), []

    @settings(max_examples=1, suppress_health_check=[])
    @given(st.none())
    def users_test(_):
        verdicts.append(oracle.check(solution, problem, cases=20, jobs=1).verdict)

    set_hypothesis_home_dir(Path("mine").resolve())
    try:
        users_test()
        verdicts.append(oracle.check(solution, problem, cases=20, jobs=1).verdict)
        folder = storage_directory()  # Newer versions wrap the path.
        assert (verdicts, getattr(folder, "path", folder).name) == (["AC", "AC"], "mine")
    finally:
        set_hypothesis_home_dir(None)


@pytest.mark.parametrize(("storage", "warnings"), [("", ["zeroed-locals"]), ("static", [])])
def test_a_running_maximum_that_was_never_set_gets_that_warning_too(write, storage, warnings):
    needs("cpp")
    problem = write("p.py", "def read(r): return r.ints(3, 1, 4)\nsolve = max")
    text = f"""#include <cstdio>
    int main() {{ {storage} int best; int a;
        while (scanf("%d", &a) == 1) if (a > best) best = a;
        printf("%d\\n", best); }}"""
    report = check(write("a.cpp", text), problem=str(problem), judge="atcoder")
    assert (report.verdict, ids(report.warnings)) == ("AC", warnings)
