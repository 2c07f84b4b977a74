import json
import shutil
import stat
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest
from packages import FIRST, KATTIS, LARGEST, PYTHON_3, folder_of, kattis
from support import check, ids, needs, run_cli

from oracle.checking.catalogue import open_problem
from oracle.checking.request import Request
from oracle.errors import OracleError
from oracle.problems.comparison import Match
from oracle.problems.package import Generated, TimeRule
from oracle.problems.packages import archive, load_package
from oracle.verdicts import Limits, Verdict

NEW = "problem_format_version: 2025-09\n"
#: It accepts any number that is at least the answer.
CHECKER = (
    PYTHON_3
    + """import sys
if int(sys.stdin.read()) >= int(open(sys.argv[2]).read()):
    sys.exit(42)
with open(sys.argv[3] + "judgemessage.txt", "w") as message:
    print("too small", *sys.argv[4:], file=message)
sys.exit(43)
"""
)


def opened(path, **options):
    return closing(open_problem(str(path), Request(jobs=1, **options)))


@pytest.mark.slow
def test_a_wrong_solution_fails_on_an_input_that_only_the_validator_gave(write):
    report = check(write("a.py", FIRST), problem=str(kattis(write)))
    assert (report.verdict, report.counterexample.input) == (Verdict.WA, "2\n1 2\n")


def test_a_check_runs_the_large_secret_tests_too(write):
    files = {
        "input_validators/valid.py": None,
        "data/secret/2.in": f"2000\n{'1 ' * 1999}2\n",
        "data/secret/2.ans": "2\n",
    }
    report = check(write("a.py", FIRST), problem=str(kattis(write, files)))
    assert (report.verdict, report.counterexample.expected) == (Verdict.WA, "2\n")


@pytest.mark.parametrize(
    ("flags", "expected", "output", "is_right"),
    [
        ("", "Yes 1\n", "yES\n\n 1", True),
        ("", "1.0\n", "1\n", False),
        ("case_sensitive", "Yes\n", "yes\n", False),
        ("space_change_sensitive", "a b\n", "A B\n", True),
        ("space_change_sensitive", "a b\n", "a  b\n", False),
        ("float_absolute_tolerance 0.5", "100\n", "1.004e2\n", True),
        ("float_absolute_tolerance 0.5", "100\n", "101\n", False),
        ("float_relative_tolerance 0.02", "100\n", "101\n", True),
        ("float_relative_tolerance 0.02", "0.1\n", "0.11\n", False),
        ("float_tolerance 0.02", "0.1\n", "0.11\n", True),
        ("float_tolerance 0.02", "0.1\n", "nan\n", False),
    ],
)
def test_the_default_comparison_and_its_flags(write, flags, expected, output, is_right):
    files = {"problem.yaml": f"validator_flags: {flags}\n", "input_validators/valid.py": None}
    with opened(kattis(write, files)) as problem:
        case = problem.read("1\n1\n")._replace(expected=expected)
        assert problem.match(case, output) is (Match.RIGHT if is_right else Match.WRONG)


@pytest.mark.parametrize(
    "files",
    [
        {
            "problem.yaml": "validation: custom\nvalidator_flags: for me\n",
            "output_validators/least/check.py": CHECKER,
        },
        {
            "problem.yaml": NEW,
            "data/secret/test_group.yaml": "output_validator_args: [for, me]\n",
            "output_validator/check.py": CHECKER,
        },
    ],
)
def test_an_output_validator_gets_its_arguments_and_explains_itself(write, files):
    with opened(kattis(write, files)) as problem:
        case, checker = problem.read("1\n5\n"), problem.comparison.checker
        assert checker(case, "6\n").accepted
        assert checker(case, "4\n").reason == "check.py: too small for me"
        with pytest.raises(OracleError, match="ValueError"):
            checker(case, "junk\n")


@pytest.mark.slow
def test_the_options_understand_42_and_43(write):
    package = kattis(write)
    options = {
        "reference": write("right.py", LARGEST),
        "validator": package / "input_validators/valid.py",
        "checker": write("check.py", CHECKER),
        "tests": package / "data",
    }
    assert check(write("a.py", FIRST), **options).counterexample.input == "2\n1 2\n"
    assert check(write("b.py", "print(750)"), cases=30, **options).counterexample is None


def test_status_0_is_no_yes_from_a_packages_validator(write):
    package = kattis(write, {"input_validators/valid.py": PYTHON_3})
    result = run_cli("validate", package, stdin="1\n1\n")
    assert (result.returncode, "exited with status 0" in result.stdout) == (1, True)


def test_the_legal_inputs_are_those_of_any_group(write):
    files = {"data/secret/1.in": None, "data/secret/1.ans": None}
    for name, most in (("a", 4), ("b", 2)):
        files[f"data/secret/{name}/testdata.yaml"] = f"input_validator_flags: '{most}'\n"
        files[f"data/secret/{name}/deep/1.in"] = f"{most}\n{'1 ' * (most - 1)}1\n"
    package = kattis(write, files)
    assert run_cli("validate", package, stdin="4\n1 2 3 4\n").returncode == 0
    assert run_cli("validate", package, stdin="5\n1 2 3 4 5\n").returncode == 1
    with opened(package) as problem:
        assert next(filter(None, problem.format.extremes())).text.startswith("4\n")


def test_a_validator_that_cannot_run_leaves_only_the_packages_tests(write):
    package = kattis(write, {"input_validators/more.viva": "<n>;"})
    report = check(write("a.py", FIRST), problem=str(package))
    assert (report.verdict, report.cases) == (Verdict.UNCHECKED, 2)
    assert "programs-left-out" in ids(report.left_out)


def test_a_time_limit_is_derived_where_none_is_stored(write):
    files = {".timelimit": None, "problem.yaml": NEW + "limits: {time_resolution: 7, memory: 99}"}
    with opened(kattis(write, files)) as problem:
        assert (problem.limits, problem.trust.assumed_limits) == (Limits(7, 99, 8), set())
    write("package/submissions/accepted/slow.hs", "main = return ()")
    with opened("package") as problem:
        assert problem.trust.assumed_limits == {Verdict.TLE}
    assert [TimeRule(5).limit_for(seconds) for seconds in (0, 0.2, 0.21)] == [1, 1, 2]


def test_submissions_yaml_changes_what_is_promised(write):
    rules = """
wrong_answer: {permitted: [AC, WA, RTE]}
"other/{a,b}.py": {secret: {required: [TLE]}}
accepted/z*: {model_solution: true, use_for_time_limit: false}
"""
    names = "wrong_answer/a.py", "other/a.py", "other/c.py", "accepted/z.py"
    files = {f"submissions/{name}": FIRST for name in names}
    files |= {"problem.yaml": NEW, "submissions/submissions.yaml": rules}
    package = load_package(kattis(write, files))
    found = {one.name: one for one in package.submissions}
    assert Verdict.RE in found["wrong_answer/a.py"].promise.permitted
    assert found["other/a.py"].promise.required == {Verdict.TLE}
    assert not found["other/c.py"].promise.is_wrong
    assert package.right_solutions[0].name == "accepted/z.py"
    timed = [one.name for one in package.submissions if one.sets_time_limit]
    assert timed == ["accepted/largest.py", "wrong_answer/a.py"]


def test_a_program_may_be_a_folder_and_use_constants(write):
    needs("c")
    files = {
        "problem.yaml": NEW + "constants: {answer: {value: 17}}",
        "submissions/accepted/largest.py": None,
        "submissions/accepted/two/a.c": '#include "b.h"\nint main() { return say(); }',
        "submissions/accepted/two/b.h": "#include <stdio.h>\nint say(void);",
        "submissions/accepted/two/b.c": 'int say(void) { return !puts("{{answer}}"); }',
    }
    assert run_cli("solve", kattis(write, files), stdin="1\n1\n").stdout == "17\n"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"problem.yaml": NEW + "type: [multi-pass]"}, "is a multi-pass problem"),
        ({"problem.yaml": "problem_format_version: 2099-01"}, "and not 2099-01"),
        ({"problem.yaml": "limits: {memory: lots}"}, "memory must be a positive number"),
        ({"problem.yaml": "limits: [1]"}, "the value of limits"),
        ({"problem.yaml": "a: [b"}, "problem.yaml: "),
        ({"problem.yaml": "validation: custom"}, "exactly one output validator"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "does not take the flags"),
        ({"data/secret/1.yaml": "args: [a]"}, "gives solutions arguments or files"),
        ({"include/default/a.py": ""}, "include/"),
    ],
)
def test_what_is_wrong_or_unsupported_is_named(write, files, said):
    result = run_cli("solve", kattis(write, files), stdin="1\n1\n")
    assert (result.returncode, said in result.stderr) == (2, True), result.stderr


@pytest.mark.slow
def test_files_as_windows_saves_them_make_the_same_package(write):
    files = {
        name: ("\ufeff" + text.replace("\n", "\r\n")).encode() for name, text in KATTIS.items()
    }
    report = check(write("a.py", FIRST), problem=str(kattis(write, files)))
    assert (report.counterexample.input, report.skipped_inputs) == ("2\n1 2\n", 0)


@pytest.mark.parametrize(("root", "contents"), [("package", "."), (".", "package")])
def test_a_zip_holds_the_package_or_its_folder(write, root, contents):
    kattis(write)
    shutil.make_archive("largest", "zip", root, contents)
    assert run_cli("solve", "largest.zip", stdin="2\n3 8\n").stdout == "8\n"


def _link(name):
    info = ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def test_a_zip_may_link_to_its_own_files(write):
    with ZipFile("a.zip", "w") as file:
        file.writestr("data/secret/1.in", "7\n")
        file.writestr(_link("data/secret/2.in"), "1.in")
    assert [test.input.read_text() for test in load_package(Path("a.zip")).tests] == ["7\n"] * 2


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ([("../out.txt", "")], "leads outside"),
        ([(_link("data"), "../..")], "leads outside"),
        ([(f"{number}.in", "") for number in range(4)], "more than 3 files"),
        ([("1.in", "0" * (1 << 20)), ("2.in", "0")], "more than 1 MB"),
        ([("readme", "")], "must hold one package"),
    ],
)
def test_a_bad_zip_is_refused(write, monkeypatch, entries, said):
    monkeypatch.setattr(archive, "MAX_FILES", 3)
    monkeypatch.setattr(archive, "MAX_MEGABYTES", 1)
    with ZipFile("a.zip", "w") as file:
        for name, content in entries:
            file.writestr(name, content)
    with pytest.raises(OracleError, match=said):
        load_package(Path("a.zip"))


def test_a_damaged_zip_is_refused(write):
    assert "cannot unpack" in run_cli("solve", write("a.zip", "text")).stderr


def test_library_checkers_tests_and_parameters_come_from_its_settings(write):
    needs("cpp")
    info = """title = 'Echo'
timelimit = 3.0
tests = [{name = "example.in", number = 1}, {name = "big.cpp", number = 2}]
solutions = [
    {name = "wa.cpp", expect = "WA", allow_re = true}, {name = "slow.cpp", allow_tle = true}
]
params = {MOST = 100}
"""
    generator = """#include <cstdio>
#include <cstdlib>
#include "most.h"
int main(int, char **words) { printf("%lld\\n", MOST - atoi(words[1])); }"""
    files = {"info.toml": info, "gen/example_00.in": "1\n", "gen/big.cpp": generator}
    files["gen/most.h"] = '#include "params.h"\n'
    files |= dict.fromkeys(["sol/correct.cpp", "sol/wa.cpp", "sol/slow.cpp"], "")
    files |= dict.fromkeys(["checker.cpp", "verifier.cpp"], "int main() {}")
    with opened(folder_of(write, files)) as problem:
        package = problem.programs.parts.package
        texts = {test.name: problem.programs.input_of(test) for test in package.tests}
    assert texts == {"example_00": "1\n", "big_00": "100\n", "big_01": "99\n"}
    _, wrong, slow = (one.promise for one in package.submissions)
    assert (wrong.required, Verdict.RE in wrong.permitted) == ({Verdict.WA}, True)
    assert (slow.permitted, slow.is_wrong) == ({Verdict.AC, Verdict.TLE}, False)


POLYGON = """<?xml version="1.0" encoding="utf-8"?>
<problem><names><name value="Largest"/></names>
<judging input-file="a.in" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true"/><test cmd="gen 4 9"/><test cmd="lost 1"/></tests>
</testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><solutions>
<solution tag="wrong-answer"><source path="solutions/first.py"/></solution>
<solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>
<solution tag="main"><source path="solutions/main.py"/></solution>
</solutions></assets></problem>"""


def test_polygons_tests_come_from_their_argument_lines(write):
    files = {
        "problem.xml": POLYGON,
        "tests/01": "1\r\n5\r\n",
        "files/gen.py": "import sys\nprint(2)\nprint(*sys.argv[1:])",
        "solutions/main.py": "import sys\nsys.stdin = open('a.in')\n" + LARGEST,
        "solutions/first.py": FIRST,
        "solutions/old.py": "print 1",
    }
    folder = folder_of(write, files)
    package = load_package(folder)
    assert (package.title, package.limits) == ("Largest", Limits(1.5, 256, 256))
    assert package.tests[1].input == Generated(package.folder / "files/gen.py", ("4", "9"))
    assert ids(package.left_out) == ["programs-left-out", "test-left-out"]
    result = run_cli("check", folder / "solutions/first.py", "-p", folder, "--json", "-j", 1)
    assert json.loads(result.stdout)["counterexample"]["input"] == "2\n4 9\n"


def test_polygons_paths_stay_inside_the_package(write):
    folder = folder_of(write, {"problem.xml": POLYGON.replace("tests/%02d<", "../%02d<")})
    with pytest.raises(OracleError, match="leads outside"):
        load_package(folder)


def test_gen_takes_the_options_of_check_and_prefers_varied_answers(write):
    has_repeat = "input()\nwords = input().split()\nprint(len(set(words)) < len(words))"
    package = kattis(write)
    options = "--validator", package / "input_validators/valid.py", "--tests", package / "data"
    result = run_cli(
        "gen", "--reference", write("a.py", has_repeat), *options, "--out", "set", "--seed", 1
    )
    assert result.returncode == 0, result.stderr
    answers = [path.read_text() for path in Path("set").glob("*.out")]
    assert min(answers.count("True\n"), answers.count("False\n")) >= len(answers) / 3 > 3


@pytest.mark.slow
def test_gen_names_a_kattis_packages_answers_as_it_does(write):
    assert run_cli("gen", "-p", kattis(write), "--out", "set", "--seed", 1).returncode == 0
    assert Path("set/sample-1.ans").read_text() == "9\n"
