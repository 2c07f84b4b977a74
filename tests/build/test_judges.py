"""Each judge's row: what it lets a program do, and what it warns of."""

from pathlib import Path

import pytest
from support import check, ids, program, run_cli

import oracle
from oracle.build.judges import (
    ATCODER,
    BOJ,
    CODEFORCES,
    JUDGES,
    LEETCODE,
    NO_JUDGE,
    PROGRAMMERS,
    TESTCASE_AC,
    judge_of_folder,
)
from oracle.build.languages import language_named, languages
from oracle.build.quirks import make_source
from oracle.errors import OracleError
from oracle.run.outcome import Job
from oracle.verdicts import Limits, Verdict

ECHO = "def read(r):\n    return r.int(1, 2)\ndef solve(n):\n    return n\n"
#: It is right only where Python's limit on the digits of an integer is off.
LONG_NUMBER = "str(10**5000); print(input())"


def by_title(value):
    return getattr(value, "title", None) if not isinstance(value, str) else None


@pytest.mark.parametrize("judge", [*JUDGES.values(), TESTCASE_AC, NO_JUDGE], ids=by_title)
def test_a_row_names_only_real_languages_and_leaves_no_placeholder(judge):
    table = languages(judge)
    assert judge.languages.keys() <= table.keys()
    assert not any("{flags}" in row.build + row.run + row.second_run for row in table.values())


@pytest.mark.parametrize(
    ("judge", "allowed"),
    [
        (BOJ, Limits(5, 232)),
        (NO_JUDGE, Limits(5, 232)),
        (PROGRAMMERS, Limits(5, 232)),
        (TESTCASE_AC, Limits(1, 100)),
        (ATCODER, Limits(1, 100)),
        (CODEFORCES, Limits(1, 100)),
    ],
    ids=by_title,
)
def test_allowances(judge, allowed):
    assert language_named("python", judge).allow(Limits(1, 100)) == allowed


def test_pypy_is_recommended_only_where_it_is_offered():
    assert [language_named("python", judge).faster for judge in (ATCODER, LEETCODE)] == ["pypy", ""]


def test_the_users_settings_override_the_judges(configure):
    configure("[languages.python]\ntime_extra = 7")
    assert language_named("python", ATCODER).allow(Limits(1, 100)) == Limits(8, 100)


@pytest.mark.parametrize(
    ("folder", "judge"),
    [
        ("/clone/testcase/boj/1000", BOJ),
        ("/clone/testcase/koi/2020/1/elem/1", TESTCASE_AC),
        ("/home/testcase/1000", BOJ),
        ("/home/1000", BOJ),
    ],
)
def test_only_bojs_folders_of_a_clone_get_its_allowances(folder, judge):
    assert judge_of_folder(Path(folder)) == judge


@pytest.mark.parametrize(
    ("in_file", "option", "verdict"),
    [
        ("", None, "RE"),
        ("JUDGE = 'AtCoder'", None, "AC"),
        ("", "atcoder", "AC"),
        ("JUDGE = 'atcoder'", "boj", "RE"),
    ],
)
def test_the_option_overrides_the_problem_file(write, in_file, option, verdict):
    problem = write("p.py", ECHO + in_file)
    report = oracle.check(write("a.py", LONG_NUMBER), problem, judge=option, jobs=1)
    assert report.verdict == verdict
    if option and report.counterexample:
        assert f"--judge {option}" in report.counterexample.replay


def test_an_unknown_judge_is_an_error_that_lists_the_known_ones(write):
    write("a.py", "")
    result = run_cli("check", "a.py", "-p", "islands", "--judge", "spoj")
    assert (result.returncode, "boj, atcoder" in result.stderr) == (2, True)
    report = check("a.py", problem=str(write("p.py", ECHO + "JUDGE = 3")))
    assert (report.verdict, "unknown judge 3" in report.message) == ("ERROR", True)


def test_a_reference_is_run_by_the_judges_rules_too(write):
    problem, reference = write("p.py", ECHO + "del solve"), write("ref.py", LONG_NUMBER)
    solution = write("a.py", "print(input())")
    report = check(solution, problem=str(problem), reference=reference, judge="atcoder")
    assert report.verdict == "AC"


@pytest.mark.parametrize(
    ("judge", "warnings"),
    [(ATCODER, []), (NO_JUDGE, []), (BOJ, ["language-standard"])],
    ids=by_title,
)
def test_cpp23_builds(judge, warnings):
    source = "int main() { if consteval { return 1; } return __cplusplus > 202002L ? 3 : 0; }"
    source = f"static_assert(__cplusplus > 202002L);\n{source}"
    with program(source, "cpp", judge=judge) as built:
        assert (built.run(Job(), 5).status, ids(built.notes)) == (3, warnings)
        assert built.source.standard == "gnu++23"


def test_char_is_signed_even_where_the_compilers_default_is_not(configure, write):
    tool = write("cc", '#!/bin/sh\nexec gcc -funsigned-char "$@"').resolve()
    tool.chmod(0o755)
    configure(f'[languages.c]\ntool = "{tool}"')
    with program("int main() { return (char) 200 < 0; }", "c") as built:
        assert built.run(Job(), 5).status == 1


@pytest.mark.parametrize(("judge", "status"), [(ATCODER, 1), (BOJ, 2), (LEETCODE, 3)], ids=by_title)
def test_each_judge_defines_its_own_macros(judge, status):
    source = (
        "int main() {\n#if defined ATCODER\nreturn 1;\n#elif defined ONLINE_JUDGE\nreturn 2;\n"
        "#endif\nreturn 3; }"
    )
    with program(source, "c", judge=judge) as built:
        assert built.run(Job(), 5).status == status


@pytest.mark.slow
@pytest.mark.parametrize(("judge", "fault"), [(CODEFORCES, Verdict.RE), (BOJ, None)], ids=by_title)
@pytest.mark.parametrize("fresh", [True, False], ids=["fresh", "warm"])
def test_java_has_the_judges_stack(judge, fault, fresh):
    source = """class Main { static int dive(int n) { return n == 0 ? 0 : 1 + dive(n - 1); }
        public static void main(String[] a) { dive(5_000_000); } }"""
    with program(source, "java", memory_mb=1024, judge=judge) as built:
        assert built.run(Job(), 30, fresh=fresh).fault is fault


@pytest.mark.parametrize(("judge", "warned"), [(ATCODER, True), (CODEFORCES, False)], ids=by_title)
def test_only_some_judges_need_a_class_called_main(judge, warned):
    text = "public class A { public static void main(String[] a) {} }"
    assert bool(make_source("A.java", text, language_named("java", judge)).notes) is warned


@pytest.mark.parametrize(
    ("language", "text", "judge", "warnings"),
    [
        ("python", "import numpy", BOJ, ["python-import"]),
        ("python", "from scipy.sparse import csr_matrix", ATCODER, []),
        ("python", "import sortedcontainers", LEETCODE, []),
        ("python", "import sortedcontainers", PROGRAMMERS, ["python-import"]),
        ("python", "import anything", NO_JUDGE, []),
        ("javascript", "require('lodash/fp')", BOJ, ["library"]),
        ("javascript", "require('lodash/fp'); require('fs')", ATCODER, []),
    ],
    ids=by_title,
)
def test_only_a_library_that_the_judge_lacks_is_warned_of(language, text, judge, warnings):
    assert ids(make_source("a", text, language_named(language, judge)).notes) == warnings


@pytest.mark.parametrize(
    ("language", "text", "judge", "advice"),
    [
        ("python", "import rustworkx", ATCODER, "-m pip install rustworkx"),
        ("python", "def f(): import z3\nf()", BOJ, "z3-solver.*BOJ does not have it either"),
        ("python", "import no_such_module", NO_JUDGE, "has no module no_such_module"),
        ("python", "import pypyjit", ATCODER, "--lang pypy"),
        ("javascript", "require('mathjs')", ATCODER, "npm install mathjs"),
        ("cpp", "#include <atcoder/no_such_part>", ATCODER, "ac-library"),
        ("cpp", "#include <ankerl/no_such_part.h>", ATCODER, "not have ankerl"),
        ("rust", "use ordered_float::NotNan; fn main() {}", ATCODER, "not have ordered_float"),
        ("cpp", "#include <boost/no_such_part.hpp>", NO_JUDGE, "libboost-dev"),
        ("java", "import ac_library.DSU; class Main {}", ATCODER, "languages.java"),
        ("rust", "use proconio::input; fn main() {}", ATCODER, "not have proconio"),
        ("go", 'package main\nimport _ "gonum.org/v1/gonum/mat"', ATCODER, "not have gonum.org"),
    ],
    ids=by_title,
)
def test_a_library_that_this_machine_lacks_is_an_error_and_no_verdict(
    language, text, judge, advice
):
    with pytest.raises(OracleError, match=advice) as caught:  # noqa: SIM117
        with program(text, language, judge=judge) as built:
            built.run(Job(), 5)
    assert type(caught.value) is OracleError


def test_a_misspelt_import_is_the_programs_own_failure():
    with program("import colections", "python", judge=BOJ) as built:
        assert built.run(Job(), 5).fault is Verdict.RE


@pytest.mark.parametrize(
    ("judge", "place", "warnings"),
    [(ATCODER, ".", []), (NO_JUDGE, "download", []), (BOJ, "download", ["library"])],
    ids=by_title,
)
def test_an_installed_library_is_used_and_not_called_a_second_file(
    write, monkeypatch, judge, place, warnings
):
    write(f"{place}/atcoder/all", "const int answer = 7;")
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(Path("download").resolve()))
    source = "#include <atcoder/all>\nint main() { return answer; }"
    with program(source, "cpp", judge=judge) as built:
        assert (built.run(Job(), 5).status, ids(built.notes)) == (7, warnings)


def test_node_finds_the_modules_installed_beside_the_program(write):
    write("node_modules/lodash/index.js", "exports.answer = 7")
    with program("console.log(require('lodash').answer)", "javascript", judge=ATCODER) as built:
        assert built.run(Job(), 5).stdout == "7\n"
