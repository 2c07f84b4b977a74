import os
import signal
import subprocess
from importlib.metadata import entry_points
from pathlib import Path

import pytest
from support import ORACLE, eventually, islands, oracle, reports, running

from oracle.library import entries


@pytest.mark.slow
def test_the_references_agree_whatever_is_in_the_users_folder(write):
    write("conftest.py", "raise SystemExit(9)")
    write("pytest.ini", "[pytest]\naddopts = --no-such-flag")
    environment = os.environ | {"PYTEST_ADDOPTS": "--no-such-flag"}
    result = oracle("fuzz", "-n", 2, "--time", 2, "--json", env=environment)
    assert result.returncode == 0
    assert [report["problem"] for report in reports(result)] == [one.name for one in entries()]
    for report in reports(result):
        assert report["cases"] == sum(report["workers"].values())
        assert [bool(cases) for cases in report["workers"].values()] == [True, True]
    assert sorted(os.listdir()) == ["conftest.py", "pytest.ini"]


def test_a_planted_fault_is_found_shrunk_and_saved_with_every_answer(write, planted):
    options = "-p", "islands", "--time", 250, "-n", 1, "--seed", 1, "--save", "saved"
    result = oracle("fuzz", *options, env=planted("dfs"))
    saved = {path.name.partition(".")[2]: path.read_text() for path in Path("saved").iterdir()}
    assert result.returncode == 3
    # Hypothesis has no seed here, so the shape varies. But one map and three cells always suffice.
    width, height, *cells = map(int, saved.pop("in").split()[:-2])
    assert (len(cells), sum(cells)) == (width * height, 3)
    assert max(width, height) <= 5
    assert saved == {"bfs.answer": "3\n", "dfs.answer": "4\n", "union_find.answer": "3\n"}


def test_a_slip_that_all_references_share_breaks_a_law(write, planted):
    result = oracle("fuzz", "-p", "islands", "--time", 250, env=planted("bfs", "dfs", "union_find"))
    assert result.returncode == 3
    assert "break the law that maps set apart add up" in result.stderr


@pytest.mark.slow
def test_a_failure_is_shrunk_saved_and_stops_the_others(write):
    write("p.py", "def read(r): return r.ints(r.int(1, 50), 0, 99)\nsolve = len")
    words = ["fuzz", write("a.py", "print(min(8, int(input())))"), "-p", "p.py", "-n", 2]
    result = oracle(*words, "--time", 9999, "--save", "saved", "--json")
    (report,) = reports(result)
    assert result.returncode == 1
    assert report["counterexample"]["input"] == "9\n0 0 0 0 0 0 0 0 0\n"
    assert sorted(path.suffix for path in Path("saved").iterdir()) == [".in", ".out"]


@pytest.mark.slow
def test_the_inputs_are_shared_out_and_none_is_lost(write):
    write("p.py", "def read(r): return r.ints(2, 1, 9)\ndef solve(a): return sum(a)")
    write("a.py", "print(sum(map(int, input().split())))")
    (report,) = reports(oracle("fuzz", "a.py", "-p", "p.py", "-n", 2, "--time", 250, "--json"))
    assert (report["verdict"], report["cases"], report["left_out"]) == ("AC", 81, [])
    assert min(report["workers"].values()) > 20


def test_a_pass_says_what_its_time_left_out(write):
    (report,) = reports(oracle("fuzz", write("4963.py", islands()), "--time", 0.01, "--json"))
    assert (report["verdict"], report["left_out"][0]["id"]) == ("UNCHECKED", "out-of-time")


def test_a_compile_error_comes_back_from_the_workers(write):
    result = oracle("fuzz", write("4963.py", "(("), "-n", 1)
    assert (result.returncode, result.stdout[:2]) == (1, "CE")


@pytest.mark.slow
@pytest.mark.parametrize("stop", [os.kill, os.killpg], ids=["SIGTERM", "Ctrl-C"])
def test_an_interrupted_run_is_no_pass_and_leaves_nothing(write, tmp_path, stop):
    command = [*ORACLE, "fuzz", write("4963.py", islands()), "-n", "2", "--time", "999"]
    options = {"env": os.environ | {"TMPDIR": str(tmp_path)}, "start_new_session": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as fuzz:
        eventually(lambda: len(list(tmp_path.glob("*/worker-*"))) >= 2)
        stop(fuzz.pid, signal.SIGTERM if stop is os.kill else signal.SIGINT)
        assert "AC" not in fuzz.stdout.read()
    assert fuzz.returncode == 130
    assert (list(tmp_path.iterdir()), running(str(tmp_path))) == ([], [])


def test_installing_adds_no_pytest_plugin():
    assert "xdist" in entry_points(group="pytest11").names
    assert not [one for one in entry_points(group="pytest11") if one.module.startswith("oracle")]
