"""A refusal, an UNSURE or an UNCHECKED ends with the one command that gets past it."""

import shlex

import pytest
from support import check, run_cli

from oracle.report.words import remarks

STATEMENT = """# Double
## Problem Statement
Print twice $N$.
## Constraints
- $1 \\le N \\le 30$
{rule}
## Input
> $N$
## Sample Input 1
```
5
```
## Sample Output 1
```
10
```
"""
FILE = "def read(r):\n    return r.int(1, 30)\n"
RIGHT = "print(2 * int(input()))"
REQUEST = "oracle new problem --from task.md --prompt"


def last_line(report):
    *_, (label, command) = remarks(report)
    assert (label, command) == ("To go further", report.as_json()["next_step"])
    return report.verdict, command


@pytest.fixture
def judged(write):
    def judged(name, problem, solution=RIGHT, **options):
        write(name, problem)
        write("a.py", solution)
        return check("a.py", problem=name, **options)

    return judged


def test_a_statement_with_no_reference_leads_to_a_request_that_runs(judged):
    assert last_line(judged("task.md", STATEMENT.format(rule=""))) == ("UNCHECKED", REQUEST)
    assert "Print twice $N$." in run_cli(*shlex.split(REQUEST)[1:]).stdout


def test_an_unread_rule_leads_to_a_request(judged, write):
    statement = STATEMENT.format(rule="- $N$ is a lucky number.")
    report = judged("task.md", statement, "print(10)", reference=write("b.py", RIGHT))
    assert last_line(report) == ("UNSURE", REQUEST)


def test_a_refused_statement_leads_to_a_request(judged):
    assert last_line(judged("task.md", "Imprime el doble.")) == ("ERROR", REQUEST)
    for words in "new p --from task.md", "check a.py -p task.md":
        assert run_cli(*words.split()).stderr.endswith(f"{REQUEST}\n")


def test_a_statement_past_a_limit_does_not(judged):
    assert judged("task.md", "## Input\n" + "word " * 20_000).next_step is None


def test_the_request_is_for_a_file_that_does_not_exist_yet(judged, write):
    write("problem.py", RIGHT)
    assert "new problem2 " in judged("task.md", "Imprime el doble.").next_step


def test_a_problem_that_is_not_built_in_leads_to_a_request(write):
    report = check(write("a.py", RIGHT), problem="31999")
    assert last_line(report) == ("ERROR", "oracle new problem --from STATEMENT --prompt")


def test_an_unfinished_problem_file_leads_to_its_audit(judged):
    assert last_line(judged("p.py", FILE)) == ("UNCHECKED", "oracle audit p.py")


@pytest.mark.slow
def test_an_assumed_limit_leads_to_the_option_that_states_it(judged, write):
    solution = f"x = b'a' * (1500 << 20)\n{RIGHT}"
    report = judged("p.py", FILE + "def solve(n): return 2 * n", solution, input=write("in", "3\n"))
    verdict, command = last_line(report)
    assert (verdict, command.split()[-2:]) == ("UNSURE", ["--memory-limit", "MB"])


def test_a_pass_has_no_next_step(judged):
    report = judged("p.py", FILE + "def solve(n): return 2 * n")
    assert (report.verdict, report.next_step) == ("AC", None)


def test_a_doubt_about_every_input_ends_a_search_for_so_many_cases(judged):
    problem = "def read(r):\n    # Not read: n is lucky.\n    return r.int(1, 10**9)\n"
    problem += "def solve(n): return n\ndef generate_any(rng, size): return rng.randint(1, 10**9)\n"
    assert last_line(judged("p.py", problem, cases=20)) == ("UNSURE", "oracle audit p.py")
