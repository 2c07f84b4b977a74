"""An audit claims only what it has seen: of every test, and with the package's own checker."""

import pytest
from packages import FIRST, LARGEST, PYTHON_3, VALIDATOR, audited, folder_of, kattis

#: It wants the place of a largest value, and its answer files hold that value instead.
CHECKS_A_PLACE = (
    PYTHON_3
    + """import sys
_, *values = open(sys.argv[1]).read().split()
largest = open(sys.argv[2]).read().strip()
places = [str(place) for place, value in enumerate(values) if value == largest]
sys.exit(42 if sys.stdin.read().strip() in places else 43)
"""
)
PLACE = PYTHON_3 + "input()\na = [*map(int, input().split())]\nprint(a.index(max(a)))\n"
SPINS_ON_THE_LONGEST = """import time
until = time.process_time() + 0.7 * (input() == "30")
while time.process_time() < until: pass
"""
WITH_CHECKER = {
    "problem.yaml": "validation: custom\n",
    "output_validators/check.py": CHECKS_A_PLACE,
    "submissions/accepted/largest.py": PLACE,
}
POLYGON = """<problem><judging><testset name="tests">
<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>{tests}</tests></testset></judging><assets>{assets}<solutions>
<solution tag="main"><source path="right.py" type="python.3"/></solution>
<solution tag="wrong-answer"><source path="first.py" type="python.3"/></solution>
</solutions></assets></problem>"""


@pytest.fixture(autouse=True)
def _without_pypy(configure):
    configure('[languages.pypy]\ntool = "no-such-pypy"')


def polygon(write, tests, assets="", **files):
    files |= {"right.py": LARGEST, "first.py": FIRST, "tests/01": "2\n5 1\n"}
    return folder_of(write, files | {"problem.xml": POLYGON.format(tests=tests, assets=assets)})


def ids(items):
    return [item["id"] for item in items]


def verdicts(report):
    return {row["path"]: row["verdict"] for row in report["solutions"]}


def test_no_test_is_written_if_an_output_cannot_serve_as_an_answer_file(write):
    package = kattis(write, WITH_CHECKER)
    report = audited(package, "--out", "new")
    assert (report["findings"], report["written"]) == ([], [])
    assert "cannot take a right output as its answer file" in str(report["left_out"])


def test_the_checker_judges_even_an_output_that_equals_the_answer_file(write):
    package = kattis(write, WITH_CHECKER | {"submissions/wrong_answer/value.py": LARGEST})
    assert verdicts(audited(package))["wrong_answer/value.py"] == "WA"


def test_a_checker_is_not_called_strict_for_refusing_an_answer_file(write):
    unrunnable = {"submissions/accepted/largest.py": None, "submissions/accepted/a.hs": "main = 0"}
    report = audited(kattis(write, WITH_CHECKER | unrunnable))
    assert (report["findings"], report["status"]) == ([], 4)


def test_nothing_passes_every_test_if_one_could_not_be_made(write):
    report = audited(polygon(write, '<test/><test cmd="gen 4" from-file="2"/>'))
    assert (report["findings"], report["status"]) == ([], 4)


@pytest.mark.slow
def test_an_illegal_test_still_counts_against_a_wrong_solution(write):
    files = {"data/secret/2.in": "2\n1 5 \n", "data/secret/2.ans": "5\n"}
    report = audited(kattis(write, files | {"submissions/wrong_answer/first.py": FIRST}), seconds=9)
    assert "test-illegal" in ids(report["findings"])
    assert "wrong-solution-passes" not in ids(report["findings"])


@pytest.mark.parametrize("only_solution", [PYTHON_3 + "print(", "print(0)"])
def test_an_audit_that_judged_nothing_is_no_pass(write, only_solution):
    report = audited(kattis(write, {"submissions/accepted/largest.py": only_solution}))
    assert (report["status"], "nothing-judged" in ids(report["left_out"])) == (4, True)


@pytest.mark.slow
def test_new_inputs_are_compared_with_the_flags_of_the_group_that_allows_them(write):
    flags = "input_validator_flags: 30\noutput_validator_flags: float_tolerance 1e-3\n"
    nearly = "n = int(input())\nm = max(map(int, input().split()))\nprint(m + 1e-6 if n > 2 else m)"
    files = {
        "data/secret/1.in": None,
        "data/secret/1.ans": None,
        "data/sample/testdata.yaml": flags,
        "data/secret/all/testdata.yaml": flags,
        "data/secret/all/1.in": "3\n5 1 1\n",
        "data/secret/all/1.ans": "5\n",
        "data/secret/small/testdata.yaml": "input_validator_flags: 2\n",
        "data/secret/small/1.in": "2\n5 1\n",
        "data/secret/small/1.ans": "5\n",
        "submissions/accepted/nearly.py": PYTHON_3 + nearly,
    }
    report = audited(kattis(write, files), seconds=9)
    assert "solutions-searched" in ids(report["tried"])
    assert "accepted-solution-fails" not in ids(report["findings"])


def test_a_polygon_validator_is_told_the_group(write):
    validator = VALIDATOR.replace("int(sys.argv[1])", "int(sys.argv[4])").replace("42", "0")
    assets = '<validator><source path="valid.py" type="python.3"/></validator>'
    report = audited(polygon(write, '<test group="1"/>', assets, **{"valid.py": validator}))
    assert "test-illegal" in ids(report["findings"])


def test_a_checker_that_gives_points_has_not_crashed(write):
    assets = '<checker><source path="check.py" type="python.3"/></checker>'
    files = {"check.py": "raise SystemExit(7)", "tests/01.a": "x\n"}
    report = audited(polygon(write, "<test/>", assets, **files))
    assert (report["findings"], verdicts(report)["right.py"]) == ([], "UNCHECKED")


@pytest.mark.slow
def test_constants_reach_every_file_of_a_program_and_a_readme_is_no_validator(write):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nconstants: {none: 0}\n",
        "input_validators/README": "How to validate.\n",
        "input_validators/validate.ctd.template": "",
        "submissions/accepted/two/__main__.py": "from shift import BY\n"
        + "input()\nprint(BY + max(map(int, input().split())))",
        "submissions/accepted/two/shift.py": "BY = {{none}}\n",
    }
    report = audited(kattis(write, files), seconds=5)
    assert verdicts(report)["accepted/two"] == "AC"
    assert "programs-left-out" not in ids(report["left_out"])


@pytest.mark.slow
def test_a_solution_that_is_only_just_too_slow_is_shown_its_slowest_input(write):
    slow = LARGEST.replace("input()\n", SPINS_ON_THE_LONGEST, 1)
    files = {".timelimit": "0.5\n", "submissions/time_limit_exceeded/slow.py": slow}
    findings = audited(kattis(write, files), seconds=20)["findings"]
    (finding,) = [one for one in findings if one["id"] == "wrong-solution-passes"]
    assert finding["input"].startswith("30\n")
    assert "where the limit is 0.5 s. A quicker judge may let it pass" in finding["message"]
