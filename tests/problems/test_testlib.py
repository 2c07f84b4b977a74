"""Checks against a folder whose testlib validator is run backwards."""

from contextlib import closing
from pathlib import Path

import pytest
from support import check, left_out, needs, run_cli

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.search.streams import Streams
from oracle.verdicts import Verdict

VALIDATOR = """#include "testlib.h"
int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 5000, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) { if (i) inf.readSpace(); inf.readInt(0, 99, "a"); }
    inf.readEoln(); inf.readEof();
}"""
RIGHT = "input(); print(max(map(int, input().split())))"
WRONG = "input(); print(max(input().split()))"


@pytest.fixture
def folder(write):
    needs("cpp")
    write("p/validator.cpp", VALIDATOR)
    write("p/metadata.yaml", "title: The largest")
    write("p/correct.py", RIGHT)
    return Path("p")


@pytest.mark.slow
def test_a_validator_alone_finds_and_shrinks_a_failure_and_says_so(folder, write):
    report = check(write("a.py", WRONG), problem="p")
    assert report.counterexample.input in ("2\n2 10\n", "2\n10 2\n")
    assert (report.title, left_out(report)) == ("The largest", ["validator-alone"])


def test_a_failure_that_a_generator_leads_to_is_preferred(folder, write):
    write("p/generator.py", "print(4); print(31, 9, 47, 5)")
    report = check(write("a.py", "print(input() and 0)"), problem="p")
    assert (report.counterexample.input, report.left_out) == ("1\n1\n", ())
    assert Path(report.counterexample.unshrunk_path).read_text() == "4\n31 9 47 5\n"


@pytest.mark.strength
def test_a_short_array_fails_at_the_bound(folder, write):
    write("p/validator.cpp", VALIDATOR.replace("5000", "150"))
    short = f"import sys; assert int(sys.stdin.readline()) < 150; {RIGHT[9:]}"
    report = check(write("a.py", short), problem="p", cases=0)
    assert (report.verdict, report.counterexample.input[:4]) == (Verdict.RE, "150\n")


@pytest.mark.strength
@pytest.mark.parametrize("on_a_zero", ["1 / 0", "print(-1); exit()"])
def test_an_input_that_the_references_doubt_accuses_no_one(folder, write, on_a_zero):
    body = "input(); a = list(map(int, input().split()))\nif 0 in a: {}\nprint(max(a))"
    write("p/correct_other.py", body.format(on_a_zero))
    solution = write("a.py", body.format("print(-2); exit()").replace("0 in a", "a == [0]"))
    assert check(solution, problem="p", cases=20).verdict is Verdict.AC


@pytest.mark.strength
def test_nor_does_one_on_which_the_checker_rejects_the_reference(folder, write):
    checker = """import sys
output, answer = (float(open(name).read()) for name in sys.argv[2:])
exit(3 if answer == 0 else output != answer)"""
    write("p/checker.py", checker)
    as_float = write("a.py", RIGHT.replace("int, ", "float, "))
    assert check(as_float, problem="p", cases=0).verdict is Verdict.AC


def test_the_other_commands_take_a_folder(folder, write):
    assert run_cli("solve", "p", write("good.in", "2\n3 4")).stdout == "4\n"
    assert "Answer: 4" in run_cli("show", "p", "good.in").stdout
    (folder / "correct.py").unlink()
    refused = run_cli("validate", "p", write("bad.in", "2\n3 100\n"))
    assert refused.returncode == 1
    assert "line 2: a must be 0 to 99, and is 100" in refused.stdout


def test_a_fork_makes_the_same_extremes_and_leaves_our_own_validator_working(folder):
    with closing(open_problem("p", Request())) as problem, closing(Streams(problem)) as streams:
        here = next(filter(None, problem.format.extremes()))
        forked = next(filter(None, streams.extremes()))
        assert forked.text == here.text
        assert problem.format.parse("2\n3 4\n").measure.values == 3


@pytest.mark.strength
def test_a_pass_says_how_far_it_reached_and_names_the_rule_that_stopped_it(folder, write):
    rule = 'ensuref(n < 100, "n is secretly small"); inf.readEof();'
    write("p/validator.cpp", VALIDATOR.replace("inf.readEof();", rule))
    report = check(write("a.py", RIGHT), problem="p", cases=0)
    ((line, bound, tried),) = [(one.line, one.bound, one.tried) for one in report.reach]
    assert (line, bound) == (4, 5000)
    assert 50 < tried < 100
    (warning,) = [note for note in report.warnings if note.id == "bounds-not-reached"]
    assert "n is secretly small" in warning.message
