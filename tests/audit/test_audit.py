from math import inf
from pathlib import Path
from xml.etree.ElementTree import parse

import pytest
from packages import FIRST, LARGEST, PYTHON_3, VALIDATOR, audited, ferry, folder_of, kattis
from support import FakeClock, needs, run_cli

from oracle.audit import mutants, steps
from oracle.audit.closing import covering
from oracle.audit.findings import Gap
from oracle.checking.request import Request
from oracle.inputs.formats.inferred import infer
from oracle.problems.case import Case
from oracle.search.budget import Deadline

TABLE = ("read_tests", "validate_tests", "judge_solutions", "_prepare")
LAST = PYTHON_3 + "input()\nprint(input().split()[-1])\n"


def audit(problem, *more_steps, solutions=(), out=None, **options):
    """Judge the solutions on the tests, and take only the named steps besides."""
    chosen = [step for step in steps.STEPS if step.run.__name__ in (*TABLE, *more_steps)]
    request = Request(problem and str(problem), seed=1, jobs=1, cases=40, time=120, **options)
    return steps.audit(request, solutions, out, steps=chosen, clock=FakeClock(0.002))


def found(report):
    return [(finding.id, finding.path) for finding in report.findings]


@pytest.fixture(autouse=True)
def _quickly(configure, monkeypatch):
    """PyPy is slow to start, and a few dozen mutants are enough for these programs."""
    monkeypatch.setattr(mutants, "_MOST_EDITS", 40)
    configure('[languages.pypy]\ntool = "no-such-pypy"')


@pytest.mark.slow
def test_a_mutant_that_survives_is_stopped_by_the_test_that_is_written(write):
    needs("cpp")
    package = ferry()
    out = package / "data/secret/added"
    first = audit(package, "expose_mutants", out=out)
    slip = next(one for one in first.findings if "+    if load + weight >= capacity:" in one.diff)
    assert (slip.id, slip.path) == ("mutant-survives", "accepted/greedy.py")
    assert len(first.findings) <= 5

    source = (package / "submissions/accepted/greedy.py").read_text()
    write(package / "submissions/wrong_answer/slip.py", source.replace("> cap", ">= cap"))
    second = audit(package)
    assert second.findings == ()
    row = next(row for row in second.rows if row.solution == "wrong_answer/slip.py")
    failed = {test for test, cell in zip(second.tests, row.cells, strict=True) if cell.failed}
    assert failed
    assert all(name.startswith("secret/added/audit-") for name in failed)


@pytest.mark.slow
def test_the_mutants_of_a_compiled_solution_are_found_too(write):
    needs("c")
    solution = """#include <stdio.h>
int main(void) {
    int n, best = 0, value;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &value);
        if (value > best) best = value;
    }
    printf("%d\\n", best);
}"""
    files = {"submissions/accepted/largest.py": None, "submissions/accepted/largest.c": solution}
    report = audit(kattis(write, files), "expose_mutants")
    assert set(found(report)) == {("mutant-survives", "accepted/largest.c")}
    for finding in report.findings:
        assert int(finding.expected) == max(map(int, finding.input.split()[1:]))
        assert finding.actual != finding.expected


@pytest.mark.slow
def test_a_wrong_solution_that_passes_gets_the_smallest_input_that_stops_it(write):
    files = {"submissions/wrong_answer/first.py": FIRST, "submissions/wrong_answer/last.py": LAST}
    report = audit(kattis(write, files), "break_survivors", out=Path("new"))
    assert found(report) == [("wrong-solution-passes", "wrong_answer/first.py")]
    assert (report.findings[0].input, report.exit_status) == ("2\n1 2\n", 1)
    written = {path.name: path.read_text() for path in Path("new").iterdir()}
    assert written == {"audit-01.in": "2\n1 2\n", "audit-01.ans": "2\n"}
    assert audit("package", "break_survivors", tests=Path("new")).findings == ()


def test_a_right_solution_that_is_marked_wrong_is_reported_with_no_input(write):
    package = kattis(write, {"submissions/wrong_answer/right.py": LARGEST})
    (finding,) = audit(package, "break_survivors").findings
    assert (finding.id, finding.input) == ("wrong-solution-passes", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.py", "z.py"])
def test_the_majority_decides_which_accepted_solution_is_wrong(write, name):
    files = {f"submissions/accepted/{name}": FIRST, "submissions/accepted/m.py": LARGEST}
    report = audit(kattis(write, files), "break_survivors", out=Path("new"))
    assert found(report) == [("accepted-solution-fails", f"accepted/{name}")]
    assert (report.findings[0].expected, report.findings[0].actual) == ("2\n", "1\n")
    assert not Path("new").exists()


def test_the_only_accepted_solution_is_reported_if_it_crashes_on_a_legal_input(write):
    crashing = LARGEST.replace("input()\n", "assert int(input()) > 1\n", 1)
    package = kattis(write, {"submissions/accepted/largest.py": crashing})
    (finding,) = audit(package, "break_survivors").findings
    assert (finding.id, finding.input) == ("accepted-solution-fails", "1\n1\n")


def test_illegal_tests_and_wrong_answers_are_not_blamed_on_the_solutions(write):
    files = {"data/secret/2.in": "2\n7\n", "data/secret/2.ans": "8\n", "data/secret/1.ans": "6\n"}
    assert found(audit(kattis(write, files))) == [
        ("test-illegal", "data/secret/2.in"),
        ("answer-differs", "data/secret/1.in"),
    ]


def test_an_accepted_solution_that_fails_a_test_is_reported(write):
    report = audit(kattis(write, {"submissions/accepted/last.py": LAST}))
    assert found(report) == [("accepted-solution-fails", "accepted/last.py")]


def test_what_may_be_python_2_is_left_out_and_not_accused(write):
    old = "input()\nprint(max(map(int, input().split())) * 2 / 2)\n"
    report = audit(kattis(write, {"submissions/accepted/old.py": old}))
    assert (report.findings, [row.solution for row in report.rows]) == ((), ["accepted/largest.py"])
    assert "Python 2" in report.left_out[0].message


def test_a_row_ends_at_its_first_timeout(write):
    package = kattis(write, {"submissions/time_limit_exceeded/a.py": PYTHON_3 + "while True: pass"})
    report = audit(package, time_limit=0.3)
    assert [cell and cell.verdict for cell in report.rows[1].cells] == ["TLE", None]
    assert (report.rows[1].keeps_promise, report.exit_status) == (True, 0)


def test_untested_bounds_are_named_until_the_new_tests_reach_them(write):
    package = kattis(write, {"data/secret/2.in": "1\n1\n", "data/secret/2.ans": "1\n"})
    report = audit(package, "untested_bounds", out=package / "data/secret/added")
    assert sorted(finding.message.rpartition(" ")[2] for finding in report.findings) == [
        "30",
        "750",
    ]
    assert audit(package, "untested_bounds").findings == ()


def test_lopsided_answers(write):
    files = {f"data/secret/{n}.in": f"2\n9 {n}\n" for n in range(1, 10)}
    files |= {f"data/secret/{n}.ans": "9\n" for n in range(1, 10)}
    (finding,) = audit(kattis(write, files), "review_answers").findings
    assert finding.message == "10 of the 10 tests have the answer `9`"
    assert finding.expected != "9\n"


CHECKER = (
    PYTHON_3
    + """import sys
output, answer = sys.stdin.read(), open(sys.argv[2]).read()
sys.exit(42 if {} else 43)
"""
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "ids"),
    [
        ("output.split() == answer.split()", []),
        ("output == answer", ["checker-too-strict"]),
        ("output.split()[:1] == answer.split()", ["checker-too-lax"]),
        ("int(output) == int(answer)", ["checker-crashes"]),
    ],
)
def test_the_checker_is_shown_spoiled_outputs(write, condition, ids):
    files = {
        "problem.yaml": "validation: custom",
        "output_validators/a.py": CHECKER.format(condition),
    }
    report = audit(kattis(write, files), "spoil_outputs", "report_checker_crash")
    assert found(report) == [(id, "output_validators/a.py") for id in ids]


def test_the_validator_is_shown_spoiled_inputs(write):
    assert audit(kattis(write), "spoil_inputs").findings == ()
    lax = VALIDATOR.replace("fullmatch", "match").replace(
        "text.split()", "text.split()[:1 + int(text[0])]"
    )
    write("package/input_validators/valid.py", lax)
    (finding,) = audit("package", "spoil_inputs").findings
    assert finding.message == "the validator accepts junk after the last line"


def test_an_invalid_input_that_the_validator_accepts(write):
    files = {"data/invalid_input/zero.in": "1\n0\n", "data/invalid_input/fine.in": "1\n1\n"}
    (finding,) = audit(kattis(write, files), "spoil_inputs").findings
    assert finding.message == "the validator accepts invalid_input/fine"


@pytest.mark.slow
def test_a_new_group_gets_the_widest_arguments_and_no_points(write):
    files = {
        "problem.yaml": "type: scoring",
        "submissions/wrong_answer/first.py": FIRST,
        "data/secret/1.in": None,
        "data/secret/a/testdata.yaml": "input_validator_flags: '1'",
        "data/secret/a/1.in": "1\n5\n",
        "data/secret/b/testdata.yaml": "input_validator_flags: '9'",
        "data/secret/b/1.in": "2\n5 1\n",
    }
    package = kattis(write, files)
    narrow = audit(package, "break_survivors", out=package / "data/secret/a")
    assert (narrow.written, narrow.left_out[-1].id) == ((), "tests-not-written")
    audit(package, "break_survivors", out=package / "data/secret/added")
    settings = (package / "data/secret/added/testdata.yaml").read_text()
    assert settings == 'input_validator_flags: "9"\naccept_score: 0\nrange: "0 0"\n'
    assert audit(package).rows[1].verdict == "WA"


def test_no_file_is_overwritten(write):
    package = kattis(write, {"submissions/wrong_answer/first.py": FIRST})
    mine = write("new/audit-01.ans", "mine")
    assert audit(package, "break_survivors", out=Path("new")).written == ("new/audit-02.in",)
    assert mine.read_text() == "mine"
    assert "is not a folder" in run_cli("audit", package, "--out", mine / "below").stderr


def test_the_fewest_cases_cover_the_gaps():
    cases = [Case(infer(f"{number}\n"), "") for number in (2, 3, 6, 5)]
    gaps = [Gap(case, lambda other, n=int(case.text): int(other.text) % n == 0) for case in cases]
    assert [case.text for case in covering(gaps, Deadline(FakeClock(), inf))] == ["5\n", "6\n"]


def test_tests_and_solutions_alone_give_a_table_in_every_form(write):
    files = {"tests/<b>.in": "2\n1 5\n", "tests/<b>.out": "5\n", "tests/c.in": "1\n3\n"}
    files |= {"tests/c.ans": "3\n", "wrong/first.py": FIRST, "wrong/<i>last.py": LAST}
    folder_of(write, files, ".")
    words = "--tests", "tests", "--solutions", "wrong"
    report = audited(*words, "--html", "a.html", "--junit", "a.xml")
    assert [row["verdicts"] for row in report["solutions"]] == [["AC", "AC"], ["WA", "AC"]]
    assert [(one["id"], one["path"]) for one in report["findings"]] == [
        ("wrong-solution-passes", "wrong/<i>last.py")
    ]
    assert report["status"] == 1
    page = Path("a.html").read_text()
    assert ("&lt;i&gt;last.py" in page, "<i>" in page, "<b>" in page) == (True, False, False)
    suite = parse("a.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "wrong/first.py    wrong  WA" in run_cli("audit", *words).stdout


def test_a_problem_files_tests_are_audited_against_its_solver(write):
    problem = """def read(r):
    return (r.ints(r.int(1, 5), 1, 9),)
def solve(values):
    return max(values)
"""
    folder_of(
        write, {"p.py": problem, "t/1.in": "2\n5 1\n", "t/2.in": "1\n2\n", "t/2.out": "3\n"}, "."
    )
    report = audit("p.py", "break_survivors", tests=Path("t"), solutions=[write("a.py", FIRST)])
    assert found(report) == [("answer-differs", "t/2.in"), ("wrong-solution-passes", "a.py")]


def test_an_audit_that_has_no_time_says_so(write):
    report = audited(kattis(write), seconds=0.001)
    assert (report["status"], report["findings"], report["complete"]) == (4, [], False)


def test_accept_judges_the_tests_of_a_problem_file(write):
    problem = """def read(r):
    return (r.int(2, 50),)
def solve(n):
    return [[1, n - 1]]
def accept(output, expected, n):
    return sum(map(int, output.split())) == n
"""
    files = {"p.py": problem, "t/1.in": "9\n", "right/a.py": "print(0, input())"}
    folder_of(write, files | {"wrong/b.py": "print(1, input())"}, ".")
    report = audit("p.py", tests=Path("t"), solutions=[Path("right"), Path("wrong")])
    assert ([row.verdict for row in report.rows], report.exit_status) == (["AC", "WA"], 0)


def test_no_test_is_written_whose_answer_two_accepted_solutions_dispute(write):
    files = {"submissions/accepted/a.py": FIRST, "submissions/wrong_answer/right.py": LARGEST}
    report = audit(kattis(write, files), "break_survivors", out=Path("new"))
    assert "differ on this input" in report.findings[0].message
    assert (report.findings[1].input, report.written) == (None, ())


def test_tests_with_no_answers_pass_nothing(write):
    folder_of(write, {"t/1.in": "1\n1\n", "wrong/first.py": FIRST}, ".")
    report = audit(None, "break_survivors", tests=Path("t"), solutions=[Path("wrong")])
    assert (report.findings, report.rows[0].verdict, report.exit_status) == ((), "UNCHECKED", 4)
