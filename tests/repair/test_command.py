"""`oracle fix`, as a user runs it."""

import shlex
from pathlib import Path

import pytest
from support import FakeClock, example, ids, needs, reports, run_cli

from oracle.checking.fix import Fix
from oracle.checking.request import Request

WRONG = """# 두 수의 차이를 구하는 프로그램 <b>
a, b = map(int, input().split())
if a < b:
    print(b + a)
else:
    print(a - b)
"""
RIGHT = WRONG.replace("b + a", "b - a")


def fix(*words):
    return run_cli("fix", *words, "--time", 280)


def test_a_patch_is_shown_in_context_and_the_file_is_left_alone(write, gap):
    path = write("sol.py", WRONG)
    result = fix(path, "-p", gap, "--html", "page.html")
    assert result.returncode == 0
    assert (
        "    3   if a < b:\n    4 -     print(b + a)\n      +     print(b - a)\n" in result.stdout
    )
    assert "Change: Uses `-` in place of `+`.\n" in result.stdout
    assert "prints `1`, not `3`" in result.stdout
    assert result.stderr.startswith("Likely patch for line 4, not yet verified.")
    assert "+     print(b - a)\n" in result.stderr
    assert "passes 49 inputs" in result.stdout
    assert (path.read_text(), list(Path().glob("*.orig"))) == (WRONG, [])
    page = Path("page.html").read_text()
    assert "    print(b - a)</ins>" in page
    assert "&lt;b&gt;" in page


def test_write_keeps_the_encoding_and_every_original(write, gap):
    def saved(text):
        return text.replace("\n", "\r\n").encode("cp949")

    path, earlier = write("sol.py", saved(WRONG)), Path("sol.py.orig")
    (report,) = reports(fix(path, "-p", gap, "--write", "--json"))
    (patch,) = report["patches"]
    assert (report["verdict"], patch["line"], patch["source"]) == ("WA", 4, RIGHT)
    assert (patch["summary"], patch["flaw"]) == ("Uses `-` in place of `+`.", None)
    assert (patch["check"]["verdict"], patch["check"]["cases"], patch["passed"]) == ("AC", 49, 49)
    assert "\n-    print(b + a)\n+    print(b - a)\n" in patch["diff"]
    assert (path.read_bytes(), earlier.read_bytes()) == (saved(RIGHT), saved(WRONG))

    write("sol.py", other := RIGHT.replace("a < b", "a > b"))
    assert "sol.py.orig.2" in fix(path, "-p", gap, "--write").stdout
    assert (earlier.read_bytes(), Path("sol.py.orig.2").read_text()) == (saved(WRONG), other)


@pytest.mark.parametrize(
    ("text", "verdict", "status"), [(RIGHT, "AC", 0), ("print(2)", "WA", 1), ("(", "CE", 1)]
)
def test_with_no_patch_nothing_is_written(write, gap, text, verdict, status):
    result = fix(path := write("sol.py", text), "-p", gap, "--write", "--json")
    (report,) = reports(result)
    assert (result.returncode, report["verdict"], report["patches"]) == (status, verdict, [])
    assert (path.read_text(), list(Path().glob("*.orig"))) == (text, [])


@pytest.mark.strength
def test_a_patch_that_is_right_but_too_slow_says_both(write):
    problem = write("echo.py", "def read(r): return r.int(1, 10**12)\ndef solve(n): return n")
    text = "n = 0\nfor _ in range(int(input())):\n    n -= 1\nprint(n)\n"
    result = fix(write("sol.py", text), "-p", problem, "--time-limit", 0.1, "--cases", 0, "--json")
    (report,) = reports(result)
    nearest = report["unverified"]
    assert (report["patches"], nearest["source"]) == ([], text.replace("-=", "+="))
    assert "its answers are right, but it was still running" in nearest["flaw"]
    assert "try-pypy" in [note["id"] for note in nearest["check"]["warnings"]]


def test_check_offers_the_command_and_spoils_nothing(write, gap):
    said = run_cli("check", write("my sol.py", WRONG), "-p", gap).stdout
    label, _, command = said.splitlines()[-1].partition(": ")
    assert (label, shlex.split(command)) == (
        "For a patch",
        ["oracle", "fix", "my sol.py", "-p", gap],
    )
    assert "line" not in said


@pytest.mark.strength
def test_a_built_in_problem_in_a_compiled_language():
    path = example("islands/wrong/land-left-over.c")
    (report,) = reports(fix(path, "--seed", 1, "--cases", 50, "--json"))
    assert "+        memset(board, 0, sizeof(board));\n" in report["patches"][0]["diff"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["sol.rs"], "not Rust"),
        (["."], "one source file"),
        (["--cmd", "cat"], "one source file"),
        (["none.py"], "cannot read none.py"),
    ],
)
def test_what_cannot_be_fixed_is_refused(write, gap, words, complaint):
    write("sol.rs", "fn main() {}")
    result = fix(*words, "-p", gap)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_other_patches_are_shown_after_the_best_and_say_how_far_they_were_checked(write, gap):
    text = "a, b = map(int, input().split())\ngap = abs(a - b) + 1\nprint(gap)\n"
    result = fix(write("sol.py", text), "-p", gap, "--html", "page.html")
    best, other = result.stdout.split("Or change line 3 instead:")
    assert "+ gap = abs(a - b)\n" in best
    assert "+ print(gap - 1)\n" in other
    assert "passes 49 inputs from the check above, but had no check of its own" in other
    assert "print(gap - 1)</ins>" in Path("page.html").read_text()


def test_having_no_patch_is_no_reason_to_advise_a_rewrite(write, gap):
    said = fix(write("sol.py", "print(2)"), "-p", gap).stdout
    assert "No patch: none of the" in said
    assert "rewrite" not in said


def test_the_reference_lends_its_constant(write):
    problem = write("p.py", "def read(r): return r.int(1, 40)")
    text = "n = int(input())\nprint(n ** 5 % 9973)\n"
    reference = write("right.py", "print(pow(int(input()), 5, 10007))\n")
    (report,) = reports(
        fix(write("sol.py", text), "-p", problem, "--reference", reference, "--json")
    )
    assert report["patches"][0]["source"] == text.replace("9973", "10007")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("header", "read", "show"),
    [
        ("iostream", "std::cin >> a >> b", "std::cout << gap"),
        ("cstdio", 'scanf("%ld %ld", &a, &b)', 'printf("%ld", gap)'),
    ],
)
def test_cpp_without_using_namespace_std(write, gap, header, read, show):
    needs("cpp")
    text = f"""#include <{header}>
int main() {{
    long a, b;
    {read};
    long gap = a > b ? a - b : b + a;
    {show};
}}
"""
    (report,) = reports(fix(write("sol.cpp", text), "-p", gap, "--json"))
    assert report["patches"][0]["source"] == text.replace("b + a", "b - a")


#: Its reference is too slow for the inputs on which an int overflows.
SLOW_REFERENCE = """
def read(r):
    return r.int(1, 10**9)

def solve(n):
    return sum(5 for _ in range(n // 2))
"""
HALVES = """#include <stdio.h>
int main() {
    int n;
    scanf("%d", &n);
    TYPE total = (n + 1) / 2 * 5;
    printf("%d\\n", total);
}
"""


@pytest.mark.slow
def test_a_patch_that_still_overflows_gets_a_second_edit(write):
    needs("c")
    path, problem = write("sol.c", HALVES.replace("TYPE", "int")), write("p.py", SLOW_REFERENCE)
    (report,) = reports(fix(path, "-p", problem, "--cases", 20, "--json"))
    best = report["patches"][0]
    assert "long long total = n / 2 * 5;" in best["source"]
    assert best["flaw"] is None
    assert "unchecked" in [note["id"] for note in best["check"]["left_out"]]


@pytest.mark.slow
def test_strict_neither_writes_nor_passes_a_patch_that_still_overflows(write):
    needs("c")
    # The grammar cannot see into a macro, so no edit widens this product.
    text = "#define FIVE_TIMES(x) ((int) (x) * 5)\n" + HALVES.replace("TYPE", "int")
    text = text.replace("(n + 1) / 2 * 5", "FIVE_TIMES(n / 2 + 1)")
    path, problem = write("sol.c", text), write("p.py", SLOW_REFERENCE)
    result = fix(path, "-p", problem, "--cases", 20, "--write", "--strict")
    assert (result.returncode, path.read_text()) == (1, text)
    assert "UNSURE" in result.stdout
    assert "is too large for int" in result.stdout
    assert "Not written: " in result.stdout


def test_a_likely_patch_that_fails_its_check_is_withdrawn_by_name(write):
    problem = "def read(r): return r.int(1, 10**6)\ndef solve(n): return n if n < 10**6 else 0"
    result = fix(write("sol.py", "print(int(input()) + 1)"), "-p", write("p.py", problem))
    shown = result.stderr.count("Likely patch for line 1,")
    assert result.stderr.count("Withdrawn: the likely patch for line 1 ") == shown > 0
    assert result.returncode == 1


@pytest.mark.slow
def test_a_likely_patch_that_the_sanitizers_refuse_is_not_shown(write, gap):
    needs("c")
    text = """#include <stdio.h>
#define PRINT(x) { volatile int most = 2147483647; most++; printf("%d", x); }
int main() {
    int a, b;
    scanf("%d %d", &a, &b);
    PRINT(a > b ? a - b : b + a);
}
"""
    result = run_cli("fix", write("sol.c", text), "-p", gap, "--time", 2)
    assert "+     PRINT(a > b ? a - b : b - a);" in result.stdout
    assert ("But: " in result.stdout, result.stderr) == (True, "")


SUM = "def read(r): return r.ints(r.int(1, 5000), 0, 10**6)\nsolve = sum"


def patch_of(write, answer, problem=SUM):
    path = write("sol.py", f"input()\na = list(map(int, input().split()))\nprint({answer})\n")
    request = Request(str(write("p.py", problem)), seed=1, jobs=1)
    return Fix(str(path), request, clock=FakeClock(1e-5)).run()._fixing.patches[0]


@pytest.mark.slow
def test_a_patch_for_an_easy_failure_has_a_short_check_that_reaches_the_bounds(write):
    patch = patch_of(write, "sum(a) + 1")
    assert patch.source.endswith("print(sum(a))\n")
    assert [(size.checked, size.bound) for size in patch.check.reach] == [(5000, 5000)]
    assert patch.check.tried["generated"] == 1500
    assert "short-check" in ids(patch.check.left_out)


@pytest.mark.slow
def test_a_patch_for_a_failure_that_was_hard_to_find_has_a_whole_check(write):
    patch = patch_of(write, "sum(a) if a[0] != 31337 else sum(a) + 1")
    assert patch.check.tried["generated"] > 5000
    assert "short-check" not in ids(patch.check.left_out)


def test_a_candidate_must_pass_the_samples_that_the_first_check_did_not_come_to(write):
    problem = """def read(r): return r.int(1, 10**9)
def solve(n): return 0 if n > 10**9 - 9 and n % 2 else n
SAMPLES = [("5\\n", "5\\n"), ("999999997\\n", "0\\n")]
"""
    path = write("sol.py", "n = int(input())\nprint(0 if n > 10**9 - 9 and n % 2 else n + 1)\n")
    searched = []
    job = Fix(str(path), Request(str(write("p.py", problem)), seed=1, jobs=1), clock=FakeClock())
    job._search_for_patches = lambda failure: searched.append(job._evidence(failure))
    job.run()
    assert "999999997\n" in [test.input for test in searched[0].passing]
