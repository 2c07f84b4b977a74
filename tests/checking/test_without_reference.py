"""Checks with no brute force: a statement's draft, the samples alone, or the user's tests alone."""

import shlex
from contextlib import closing
from pathlib import Path

import pytest
from support import check, ids, left_out, reports, run_cli

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request

READ = 'SAMPLES = [("4\\n", "3\\n")]\ndef read(r): return r.int(0, 12)\n'
RIGHT = "print(12 // int(input()))"
GUARDED = "n = int(input())\nprint(12 // n if n else 0)"
STATEMENT = """# Sweets

Time Limit: 2 sec / Memory Limit: 256 MB

### Problem Statement

Twelve sweets are shared by $N$ children. How many does each get?

### Constraints

- $0 \\leq N \\leq 12$
- $N$ is an integer.

### Input

The input is given from Standard Input in the following format:

```
$N$
```

### Output

Print the answer.

### Sample Input 1

```
4
```

### Sample Output 1

```
3
```
"""


@pytest.fixture
def judge(write):
    def judge(solution, problem=READ, name="p.py", **references):
        paths = [write(f"{stem}.py", text) for stem, text in references.items()]
        return check(write("a.py", solution), problem=str(write(name, problem)), reference=paths)

    return judge


def test_with_no_reference_a_pass_says_so_and_claims_no_proof(judge):
    report = judge("print(3)")
    assert (report.verdict, report.cases) == ("UNCHECKED", 13)
    assert ids(report.warnings) == ["no-reference"]
    assert (report.authority, "every legal" in report.message) == (None, False)
    assert "unchecked" not in left_out(report)


def test_with_no_reference_a_crash_is_found(judge):
    report = judge(RIGHT)
    assert (report.verdict, report.counterexample.input) == ("RE", "0\n")


def test_with_no_reference_a_wrong_sample_is_found_and_replayed(judge):
    found = judge("print(4)").counterexample
    assert (found.input, found.expected) == ("4\n", "3\n")
    assert run_cli(*shlex.split(found.replay)[1:]).returncode == 1


@pytest.mark.parametrize("command", [("solve",), ("gen", "--out", "set")])
def test_a_command_that_needs_answers_says_that_there_is_no_solve(write, command):
    result = run_cli(*command, write("p.py", READ), stdin="4\n")
    assert (result.returncode, "p.py defines no solve" in result.stderr) == (2, True)


@pytest.mark.slow
def test_a_draft_excuses_a_crash_of_the_reference_and_says_so(judge):
    assert judge(RIGHT, STATEMENT, "sweets.md", accepted=RIGHT).verdict == "UNSURE"
    report = judge(GUARDED, STATEMENT, "sweets.md", accepted=RIGHT)
    assert (report.verdict, report.problem, report.warnings) == ("AC", "sweets", ())
    assert "ZeroDivisionError" in report.left_out[0].message
    wrong = judge("print(round(12 / int(input())))", STATEMENT, "sweets.md", accepted=RIGHT)
    assert wrong.counterexample.input == "7\n"


def test_a_draft_does_not_excuse_references_that_disagree(judge):
    report = judge(GUARDED, STATEMENT, "sweets.md", one=GUARDED, other="print(3)")
    assert "other.py disagrees with the reference one.py" in report.message


def test_a_file_that_a_person_wrote_excuses_no_crash(judge):
    assert "accepted.py crashed with" in judge(GUARDED, accepted=RIGHT).message


def test_a_failure_quotes_the_constraint_that_was_not_read(judge):
    report = judge("print(3)", f"{READ}# Not read: N divides 12.\n", accepted=RIGHT)
    assert (report.verdict, report.counterexample.input) == ("UNSURE", "1\n")
    assert ids(report.warnings) == ["constraints-unread"]
    assert '"N divides 12."' in report.warnings[0].message


def test_several_answers_are_not_compared_until_there_is_an_accept(judge):
    several = f"{READ}SEVERAL_ANSWERS = True\n"
    report = judge("print(0)", several, accepted=GUARDED)
    assert (report.verdict, ids(report.warnings)) == ("UNCHECKED", ["answers-not-compared"])
    assert "every legal" not in report.message
    accept = "def accept(output, expected, n): return output == expected"
    assert judge("print(0)", several + accept, accepted=GUARDED).verdict == "WA"


def test_a_statement_on_standard_input_is_read_once(write):
    words = "check", write("a.py", "print(4)"), "-p", "-", "-j", 1, "--json"
    (report,) = reports(run_cli(*words, stdin=STATEMENT))
    assert report["verdict"] == "WA"


@pytest.fixture
def tests(write):
    for name, text in {"1.in": "4\n", "1.out": "3\n", "2.in": "7\n", "2.ans": "1\n"}.items():
        write(f"tests/{name}", text)
    return Path("tests")


def test_with_only_tests_those_are_run_and_the_pass_says_so(write, tests):
    report = check(write("boj_31999.py", RIGHT), tests=tests)
    assert (report.verdict, report.cases, ids(report.warnings)) == ("UNCHECKED", 2, ["tests-only"])


def test_with_only_tests_a_failure_is_replayed(write, tests):
    found = check(write("boj_31999.py", "print(3)"), tests=tests).counterexample
    assert (found.input, found.expected) == ("7\n", "1\n")
    assert run_cli(*shlex.split(found.replay)[1:]).returncode == 1


def test_two_references_must_agree_on_the_tests(write, tests):
    references = [write("one.py", RIGHT), write("other.py", "print(3)")]
    report = check(write("a.py", RIGHT), tests=tests, reference=references)
    assert "other.py disagrees with the reference one.py" in report.message


def test_a_reference_must_agree_with_an_ans_file(write, tests):
    report = check(write("a.py", RIGHT), tests=tests, reference=write("r.py", "print(3)"))
    assert "tests/2.ans disagrees with the references" in report.message


@pytest.mark.parametrize("name", ["31999", "potato", "absent.py"])
def test_an_unknown_problem_points_to_oracle_new(write, name):
    assert "oracle new" in run_cli("check", write("a.py", RIGHT), "-p", name).stderr


def test_a_folder_with_no_reference_has_its_answer_files(tests):
    with closing(open_problem(str(tests), Request())) as problem:
        assert [case.expected for case in problem.pinned()[0]] == ["3\n", "1\n"]
        assert ids(problem.warnings) == ["no-reference"]
