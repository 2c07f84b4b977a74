"""Problem files, used as their authors use them."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT, check, example, ids, left_out, oracle, reports, run_cli

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.problems.outputs import as_output

MAXIMUM = """def read(r):
    return r.ints(r.int(1, 3000), -99, 99)
def solve(a):
    return max(a)
"""
SHORT = MAXIMUM.replace("3000", "60")
RIGHT = "input(); print(max(map(int, input().split())))"
TWO_NUMBERS = (
    "def read(r):\n    return r.int(1, 6, end=' '), r.int(1, 6)\ndef solve(a, b):\n    return %s\n"
)
SUM = "print(sum(map(int, input().split())))"


@pytest.fixture
def judge(write):
    def judge(problem, solution=RIGHT, **options):
        options = {"problem": str(write("p.py", problem)), "cases": 40, **options}
        return check(write("a.py", solution), **options)

    return judge


def programs(kind):
    found = [
        path for file in EXAMPLES.glob("*/problem.py") for path in file.parent.glob(f"{kind}/*.*")
    ]
    return pytest.mark.parametrize("name", sorted(str(p.relative_to(EXAMPLES)) for p in found))


LEAST = {
    "runs/wrong/starts-at-zero.cpp": "1\n-1\n",
    "borders/wrong/falls-back-once.py": "aaab\n",
    "paths/wrong/settles-too-early.py": "3 3\n1 2 1\n1 3 3\n2 3 1\n",
    "coins/wrong/greedy.py": "1\n2 4\n2 3\n",
    "lamps/wrong/forgets-the-far-end.py": "1\n0.00\n",
    "pairs/wrong/pairs-with-itself.py": "2 2\n1 1\n",
    "depths/wrong/last-is-deepest.py": "4\n1 2 1\n",
    "stack/wrong/prints-the-top.py": "3\n1 2\n1 1\n3\n",
    "min-stack/wrong/forgets-repeats.py": "5\npush 0\npush 1\npush 0\npop\nleast\n",
}


@pytest.mark.strength
@programs("wrong")
def test_a_wrong_example_is_caught_on_its_least_input(name, seed):
    path = example(name)
    report = check(path, problem=str(path.parent.parent / "problem.py"), seed=seed, pinned=False)
    assert report.verdict == ("TLE" if path.stem in ("quadratic", "never-flushes") else "WA")
    if name in LEAST:
        assert report.counterexample.input == LEAST[name]
    elif path.stem != "quadratic":
        assert len(report.counterexample.input) < 30


@pytest.mark.strength
@programs("right")
def test_a_right_example_passes(name, seed):
    path = example(name)
    report = check(path, problem=str(path.parent.parent), seed=seed, cases=300)
    assert (report.verdict, report.warnings) == ("AC", ())


def test_the_readme_shows_the_example_as_it_is():
    shown = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert shown == (EXAMPLES / "runs/problem.py").read_text()


def test_a_problem_with_36_inputs_is_run_on_all_and_says_so(judge):
    report = judge(TWO_NUMBERS % "a + b", SUM, cases=None)
    assert (report.message, report.left_out) == ("passed every legal input: 36 inputs in all", ())


def test_a_few_hundred_more_are_all_run_too(judge):
    report = judge("def read(r): return r.int(1, 450)\ndef solve(n): return n", SUM, cases=None)
    assert report.message == "passed every legal input: 450 inputs in all"


def test_past_the_reach_of_a_brute_force_only_crashes_show(judge):
    slow = SHORT.replace("    return max", "    while len(a) > 40: pass\n    return max")
    report = judge(slow, "n = int(input()); print(max(map(int, input().split())) + (n > 40))")
    assert (report.verdict, left_out(report)) == ("AC", ["unchecked"])
    crashes = judge(slow, "assert int(input()) < 60; print(max(map(int, input().split())))")
    assert (crashes.verdict, crashes.counterexample.input[:3]) == ("RE", "60\n")
    assert not Path(crashes.counterexample.path).with_suffix(".out").exists()


@pytest.mark.parametrize("hog", ["sum(range(10**18))", "bytearray(10**12)", "solve(a)"])
def test_a_solver_is_stopped_even_inside_c_and_a_quick_one_answers(write, hog):
    brute = SHORT.replace("    return max", f"    len(a) > 2 and {hog}\n    return max")
    path = write("p.py", brute + "solve_quickly = lambda a: sorted(a)[-1]")
    with closing(open_problem(str(path), Request())) as problem:
        assert problem.read("3\n1 7 2\n").expected == "7\n"
        pair = problem.read("2\n1 7\n")
        assert problem.references.cross_check(pair, problem.accepts) == ["solve", "quickly"]


def test_a_rare_answer_is_hunted_down(judge):
    rare = "'Yes' if len(a) > 3 and a == a[::-1] and sum(a) % 7 == 3 else 'No'"
    report = judge(MAXIMUM.replace("max(a)", rare), "print('No')", cases=600)
    assert report.counterexample.expected == "Yes\n"


def test_a_pass_owns_up_to_one_answer(judge):
    report = judge(MAXIMUM.replace("max(a)", "'No'"), "print('No')")
    assert (report.verdict, left_out(report)) == ("AC", ["one-answer"])


def test_a_sample_is_mutated_where_a_rule_is_too_hard_to_meet(judge):
    problem = """def read(r):
    key, n = r.int(1, 10**18), r.int(1, 1000)
    r.require(key == 123456789012345, "the key is right")
    return n
def solve(n): return n
SAMPLES = [("123456789012345\\n40\\n", "40\\n")]"""
    assert (
        judge(problem, "input(); print(min(500, int(input())))").counterexample.expected == "501\n"
    )


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ("def read(r:\n", "p.py, line 1: SyntaxError"),
        ("read = 1\nraise SystemExit", "p.py, line 2: SystemExit"),
        ("def solve(): pass", "defines no read(r)"),
        (MAXIMUM.replace("r.int(1, 3000)", "r.number()"), "p.py, line 2: AttributeError"),
        (MAXIMUM.replace("3000", "2.5"), "p.py, line 2: TypeError"),
        (MAXIMUM.replace("max(a)", "max(a) // (len(a) != 3)"), "p.py, line 4: ZeroDivisionError"),
        (MAXIMUM.replace("return max(a)", "print(max(a))"), "it returned None"),
        (MAXIMUM.replace("max(a)", "max(a) / 1"), "set TOLERANCE"),
        (MAXIMUM + "def solve_too(a): return a[0]", "solve_too in p.py disagrees with solve in"),
        (MAXIMUM + "SAMPLES = [('1\\n5', '6')]", "disagrees with sample 1 of p.py: it gives 5"),
        (MAXIMUM + "SAMPLES = [('1\\n500', '500')]", "sample 1 of p.py: line 2, column 1"),
        (MAXIMUM + "SAMPLES = ['1\\n5']", "SAMPLES must be pairs"),
        (MAXIMUM + "TIME_LIMIT = '1 s'", "TIME_LIMIT must be a number"),
        (
            TWO_NUMBERS.replace("    return r", "    r.require(0, 'never')\n    return r") % 1,
            "rule: never",
        ),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_a_fault_in_the_file_is_never_the_solutions(judge, problem, message):
    report = judge(problem)
    assert (report.verdict, report.counterexample) == ("ERROR", None)
    assert message in report.message


def test_output_that_makes_accept_raise_is_wrong_unless_the_answer_does_too(judge):
    accept = (
        "def accept(output, expected, a, b):\n    return int(output) %s 2 == int(expected) %% 2"
    )
    assert (
        judge(
            TWO_NUMBERS % "a + b" + accept % "%", "print(int(input()[::2]) // 10 * 3 + 0)"
        ).verdict
        == "WA"
    )
    assert judge(
        TWO_NUMBERS % "a + b" + accept % "%", "a, b = map(int, input().split()); print(a - b)"
    ).passed
    assert judge(TWO_NUMBERS % "a + b" + accept % "%", "print('odd')").verdict == "WA"
    assert "p.py, line 6" in judge(TWO_NUMBERS % "a + b" + accept % "@", "print(0)").message


def test_a_reference_stands_in_for_solve_and_a_generator_adds_inputs(judge, write):
    helpers = {
        "reference": write("r.py", RIGHT),
        "generator": write("g.py", "print(2); print(41, 59)"),
    }
    wrong = "input(); a = list(map(int, input().split())); print(max(a) + (a == [41, 59]))"
    only_read = MAXIMUM.partition("def solve")[0]
    assert judge(only_read, wrong, **helpers).counterexample.input == "2\n41 59\n"
    write("g.py", "print(1); print(100)")
    assert "values must be -99 to 99" in judge(only_read, **helpers).message


def test_blanks_are_wrong_only_where_they_are_the_answer(judge):
    stars = (
        "def read(r): return r.int(1, 9)\ndef solve(n): return [' ' * i + '*' for i in range(n)]"
    )
    report = judge(stars, "print('*\\n' * int(input()))")
    assert (report.counterexample.input, ids(report.diagnosis)) == ("2\n", ["output-layout"])
    assert "·*¶" in run_cli("check", "a.py", "-p", "p.py").stdout
    padded = judge(TWO_NUMBERS % "a + b", "print('', " + SUM[6:])
    assert (padded.verdict, ids(padded.warnings)) == ("AC", ["output-layout"])
    assert judge(TWO_NUMBERS % "a, b", "print(input() + '  \\n')").warnings == ()


def test_a_new_file_works_in_every_command(write):
    assert run_cli("new", "spread").returncode == 0
    assert "exists" in run_cli("new", "spread.py").stderr
    write("a.in", "2\r\n7 -1")
    assert run_cli("solve", "spread.py", "--all", "a.in").stdout == "8\n"
    assert run_cli("validate", "spread.py", "a.in").stdout.startswith("a.in: legal (unlike")
    assert run_cli("show", "spread.py", "a.in").stdout.endswith("Answer: 8\n")
    write("a.py", "input(); print(max(map(int, input().split())))")
    (report,) = reports(oracle("fuzz", "a.py", "-p", "spread.py", "-n", 1, "--json"))
    assert report["counterexample"]["input"] == "2\n0 -1\n"
    assert sorted(path.name for path in Path().iterdir()) == ["a.in", "a.py", "spread.py"]


def test_gen_writes_legal_tests_up_to_the_bounds(write):
    assert run_cli("gen", write("p.py", MAXIMUM), "--out", "set", "--seed", 1).returncode == 0
    assert Path("set/largest-least.out").read_text() == "-99\n"
    assert run_cli("validate", "p.py", *Path("set").glob("*.in")).returncode == 0


def test_any_grid_is_drawn_and_the_files_prints_stay_out_of_the_output(write):
    write(
        "p.py",
        "print('hi')\ndef read(r): return r.grid(2, 3, '.#S')\ndef solve(g): print(g); return 1",
    )
    assert run_cli("show", "p.py", stdin=".#S\n##.\n").stdout.splitlines()[:3] == [
        "2x3",
        ". # S",
        "# # .",
    ]


@pytest.mark.parametrize(
    ("result", "text"),
    [("a\n b", "a\n b\n"), (7, "7\n"), ((1, [2, 3]), "1\n2 3\n"), (1e-7, "0.0000001\n"), ([], "")],
)
def test_what_solve_returns_as_text(result, text):
    assert as_output(result, reals=True) == text


def test_a_fault_of_ours_between_two_calls_of_read_is_not_blamed_on_the_file(gap):
    def inputs():
        yield format.parse("1 2\n")
        raise IndexError

    with closing(open_problem(gap, Request())) as problem:
        format = problem.format
        with pytest.raises(IndexError):
            list(format.in_batches(inputs()))
