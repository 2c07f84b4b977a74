"""What one release stores, every later one must open: these names and formats are fixed."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from support import ROOT, check, example, problem_named

from oracle.build.languages import language_of
from oracle.checking import store
from oracle.checking.catalogue import open_problem
from oracle.checking.given import own_tests
from oracle.checking.request import Request
from oracle.report import files
from oracle.report.result import Report

#: Written by the first release, bar the settings and programs that it was given.
STORED = ROOT / "tests/stored"
INPUT = "1 1\n1\n0 0\n"


def test_a_counterexample_is_a_plain_pair_named_by_its_content(home):
    path = store.save(None, "islands", INPUT, {"out": "1\n"})
    assert path == home / "oracle/counterexamples/islands-f2576d50.in"
    assert (path.read_text(), path.with_suffix(".out").read_text()) == (INPUT, "1\n")


def test_a_file_that_the_user_has_changed_is_never_overwritten(tmp_path):
    first = store.save(tmp_path, "islands", INPUT, {"out": "1\n"})
    assert store.save(tmp_path, "islands", INPUT, {"out": "1\n"}) == first
    first.write_text("mine")
    assert store.save(tmp_path, "islands", INPUT, {"out": "1\n"}).read_text() == INPUT
    assert first.read_text() == "mine"


def test_a_remembered_input_is_found_under_its_name(home):
    (home / "oracle/last").mkdir(parents=True)
    (home / "oracle/last/68bcb7e9d766a2bd604e7a46.in").write_text(INPUT)
    (case,), skipped = store.recall("/boj/4963.py", problem_named("islands"))
    assert (case.text, skipped) == (INPUT, 0)


def test_what_format_1_remembered_is_recalled(home):
    shutil.copytree(STORED / "last", home / "oracle/last")
    own = Request(reference=STORED / "brute.py", generator=STORED / "gen.py")
    with closing(open_problem(None, own)) as problem:
        assert len(store.recall("/boj/a.py", problem)[0]) == 1
    (case,), _ = store.recall("/boj/4963.py", problem_named("islands"))
    assert case.text == "2 2\n0 1\n1 0\n0 0\n"


@pytest.mark.parametrize(
    ("folder", "problem", "count"), [("saved", "islands", 1), ("set", "cheese", 2)]
)
def test_the_inputs_of_format_1_serve_as_tests(folder, problem, count):
    cases, skipped = own_tests(problem_named(problem), STORED / folder)
    assert (len(cases), skipped) == (count, 0)


def test_a_report_of_format_1_reads_back_whole_and_todays_has_its_keys(write):
    old = json.loads((STORED / "report.json").read_text())
    again = Report.from_json(old).as_json()
    assert again["counterexample"].items() >= old["counterexample"].items()
    assert (again | {"counterexample": old["counterexample"]}).items() >= old.items()
    new = check(example("islands/wrong/no-diagonals.py")).as_json()
    assert {key: type(new[key]) for key in old} == {key: type(old[key]) for key in old}
    assert [note["id"] for note in new["diagnosis"]] == [note["id"] for note in old["diagnosis"]]
    assert new["counterexample"].keys() >= old["counterexample"].keys()
    files.require_writable(STORED / "report.xml", "junit")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_the_settings_of_format_1_hold(configure, home, encoding):
    configure("")
    text = f"# 내 컴퓨터의 설정\n{(STORED / 'config.toml').read_text()}"
    (home / "oracle/config.toml").write_text(text, encoding, newline="\r\n")
    assert (language_of(Path("a.py")).name, language_of(Path("a.cc")).tool) == ("pypy", "clang++")


@pytest.mark.slow
def test_a_problem_file_of_format_1_still_judges(write):
    off_by_one = """while (header := list(map(int, input().split())))[0]:
    prices = sorted(map(int, input().split()))
    while len(prices) > 1 and sum(prices) >= header[1]: prices.pop()
    print(len(prices), f"{sum(prices) / len(prices):.7f}")"""
    problem = str(STORED / "version_1_problem.py")
    found = check(write("a.py", off_by_one), problem=problem, pinned=False).counterexample
    assert (found.input[:4], found.expected) == ("2 3\n", "2 1.5\n")
    with closing(open_problem(problem, Request())) as opened:
        (sample,), _ = opened.pinned()
        assert (opened.limits.seconds, opened.limits.memory_mb) == (1, 128)
        assert opened.references.cross_check(sample, opened.accepts) == ["solve", "by_dropping"]


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("print('yes' if len(a) > 2 or sum(a) % 2 == 0 else 'no')", "AC"),
        ("print('YES')", "UNSURE"),
        ("print('NO')", "WA"),
    ],
)
def test_a_draft_of_version_2_keeps_its_rules_its_accept_and_its_comments(write, solution, verdict):
    reads = "input()\na = list(map(int, input().split()))\n"
    reference = write("ref.py", reads + "print(['YES', 'NO'][len({x % 2 for x in a}) == len(a)])")
    problem = str(STORED / "version_2_problem.py")
    report = check(write("a.py", reads + solution), problem=problem, reference=reference)
    assert report.verdict == verdict
    assert "the numbers are pleasant" in report.warnings[0].message
