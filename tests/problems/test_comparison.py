"""`--tolerance` and `--checker`, as a user gives them."""

import shlex

import pytest
from support import check, needs, oracle, reports, run_cli

from oracle.problems.unique import differ_in_a_list

THIRD = "def read(r):\n    return r.int(1, 30)\ndef solve(n):\n    return n / 3\n"
#: Any two numbers from 1 up whose sum is n.
SPLIT = "def read(r):\n    return r.int(2, 30)\ndef solve(n):\n    return 1, n - 1\n"
CHECKERS = {
    "checker.py": """import sys
n, output = (open(name).read().split() for name in sys.argv[1:3])
parts = list(map(int, output))
sys.exit(not (len(parts) == 2 and min(parts) > 0 and sum(parts) == int(n[0])))
""",
    "checker.c": """#include <stdio.h>
int main(int count, char **names) {
    int n, a, b;
    fscanf(fopen(names[1], "r"), "%d", &n);
    if (fscanf(fopen(names[2], "r"), "%d %d", &a, &b) != 2) return 2;
    return !(a > 0 && b > 0 && a + b == n);
}
""",
}
HALVES, ROUNDED = "n = int(input())\nprint(n // 2, n - n // 2)", "print(*[int(input()) // 2] * 2)"


def judged(*words, command="check"):
    more = ["-n", 1, "--time", 600] if command == "fuzz" else ["-j", 1]
    run = oracle if command == "fuzz" else run_cli
    result = run(command, *words, *more, "--json")
    (report,) = reports(result)
    return result.returncode, report


@pytest.mark.parametrize("command", ["check", pytest.param("fuzz", marks=pytest.mark.strength)])
def test_a_tolerance_forgives_only_so_much_and_is_replayed(write, command):
    write("a.py", "n = int(input())\nprint(f'{n / 3 + (n == 7) / 100:.5f}')")
    words = "a.py", "-p", write("third.py", THIRD), "--tolerance", "1e-4"
    status, report = judged(*words, command=command)
    assert (status, report["counterexample"]["input"]) == (1, "7\n")
    replay = shlex.split(report["counterexample"]["replay"])[2:]
    assert judged(*replay)[0] == 1
    assert judged(*replay, "--tolerance", "0.01")[0] == 0


def test_the_report_names_the_option_where_it_would_help(write):
    words = write("a.py", "print(8.0)"), "--reference", write("r.py", "print('8.000000000')")
    words += "--input", write("one.in", "1\n")
    assert "--tolerance" in judged(*words)[1]["diagnosis"][0]["message"]
    assert judged(*words, "--tolerance", 0)[0] == 0


@pytest.mark.parametrize(
    ("checker", "command"),
    [("checker.c", "check"), pytest.param("checker.py", "fuzz", marks=pytest.mark.strength)],
)
def test_a_checker_takes_any_right_answer_and_no_other(write, checker, command):
    needs("c")
    problem = "-p", write("split.py", SPLIT), "--checker", write(checker, CHECKERS[checker])
    assert judged(write("right.py", HALVES), *problem)[0] == 0
    status, report = judged(write("wrong.py", ROUNDED), *problem, command=command)
    assert (status, report["verdict"], report["counterexample"]["input"]) == (1, "WA", "3\n")
    assert "--checker" in report["counterexample"]["replay"]


@pytest.mark.parametrize(
    ("checker", "said"),
    [
        ("raise SystemExit(1)", "refuses even the expected output"),
        ("raise SystemExit(3)", "the checker checker.py exited with status 3"),
        ("print(misspelt)", "NameError"),
        ("print(", "the checker checker.py does not compile"),
    ],
)
def test_a_broken_checker_accuses_no_one(write, checker, said):
    problem = "-p", write("split.py", SPLIT), "--checker", write("checker.py", checker)
    status, report = judged(write("a.py", HALVES), *problem, "--input", write("a.in", "4\n"))
    assert (status, said in report["message"]) == (2, True)


def test_output_that_a_checker_cannot_read_is_wrong(write):
    checker = write("checker.py", CHECKERS["checker.py"])
    problem = "-p", write("split.py", SPLIT), "--checker", checker, "--input", write("a.in", "4\n")
    assert judged(write("a.py", "print('two two')"), *problem)[1]["verdict"] == "WA"


ASSERTING = """def accept(output, expected, n):
    a, b = map(int, output.split())
    assert a + b == n, f"the sum is {a + b}"
"""


@pytest.mark.parametrize(
    ("accept", "said"),
    [
        (f"{ASSERTING}    return True", "split.py, line 7: AssertionError: the sum is 2"),
        (ASSERTING.partition(', f"')[0] + "\n    return True", "`assert a + b == n` failed"),
        ("def accept(o, e, n):\n    if sum(map(int, o.split())) == n: return True", "output."),
    ],
    ids=["message", "bare", "none"],
)
def test_a_refusal_by_accept_is_explained(write, accept, said):
    report = check(write("a.py", ROUNDED), problem=str(write("split.py", SPLIT + accept)))
    message = report.diagnosis[-1].message
    assert (report.counterexample.input, said in message) == ("3\n", True)
    assert '"Expected" is one of the right answers' in message


def test_an_accept_that_forgets_to_return_is_told_so(write):
    report = check(write("a.py", HALVES), problem=str(write("split.py", SPLIT + ASSERTING)))
    assert (report.verdict, "returned None" in report.message) == ("ERROR", True)


def test_a_million_digits_and_then_a_letter_are_no_number():
    assert differ_in_a_list("1" * 10**6 + "x", "2")
    assert not differ_in_a_list("1" * 10**6, "2.5e3")
