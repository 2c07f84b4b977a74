import os
import pty
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import (
    ORACLE,
    eventually,
    example,
    islands,
    needs,
    oracle,
    reports,
    run_cli,
    running,
    sample,
)

from oracle.checking.saving import command

ONE_INPUT = ("--input", sample("islands"))
WRONG = islands(answer="count(land) + (w == 2)")


def test_json_has_the_contracts_keys_and_the_replay_fails_again(write):
    result = run_cli("check", write("it's $(a)\x1b 4963.py", WRONG), "--json", "--seed", 7)
    (report,) = reports(result)
    found = report.pop("counterexample")
    assert result.returncode == 1
    assert report.items() >= {
        "format": 1, "problem": "islands", "language": "python", "verdict": "WA", "seed": 7,
        "problem_chosen_by": "path", "domain": "judge", "diagnosis": [], "warnings": [],
    }.items()  # fmt: skip
    assert report.keys() >= {
        "solution",
        "cases",
        "seconds",
        "max_seconds",
        "max_memory_mb",
        "message",
    }
    assert found.items() >= {
        "input": "2 1\n0 0\n0 0\n", "expected": "0\n", "actual": "1\n", "stderr": "",
        "smallest": True, "reproduced": [2, 2],
    }.items()  # fmt: skip
    assert len(os.listdir()) == 1
    replay = found["replay"].replace("oracle", shlex.join(ORACLE), 1) + " --json"
    (again,) = reports(subprocess.run(["bash", "-c", replay], capture_output=True, text=True))
    assert (again["verdict"], again["cases"]) == ("WA", 1)


@pytest.mark.slow
def test_saved_counterexamples_serve_as_tests(write):
    run_cli("check", write("4963.py", WRONG), "--save", "saved")
    write("saved/illegal.in", "51 1\n" + "0 " * 51)
    write("saved/pasted.in", "7 1\r\n1\t0 1 1 1 0 1".encode("utf-16"))
    arguments = ("check", write("islands.py", islands()), "--tests", "saved", "--cases", 0)
    (report,) = reports(run_cli(*arguments, "--json"))
    assert (report["tried"]["of yours"], report["skipped_inputs"]) == (2, 2)
    write("saved/pasted.out", "4")
    result = run_cli(*arguments)
    assert result.returncode == 2
    assert "pasted.out disagrees with the references, which give 3" in result.stderr


def test_a_warning_is_in_the_headline_and_strict_fails_on_it(write):
    path = write("islands.py", islands("sys.stdin = open('input.txt')"))
    result = run_cli("check", path, *ONE_INPUT)
    assert result.stdout.startswith(
        "AC islands.py: no failing input found, but line 2: use standard input"
    )
    assert [result.returncode, run_cli("check", path, *ONE_INPUT, "--strict").returncode] == [0, 1]


def test_a_compile_error_is_a_failure(write):
    needs("java")
    result = run_cli("check", write("Islands.java", "public class Main {\n  Scanner in;\n}"))
    assert result.returncode == 1
    assert result.stdout.startswith("CE Islands.java: does not compile\nIslands.java:2: error")


def test_cmd_runs_in_the_callers_folder_and_environment(write, monkeypatch):
    write("a.py", islands("os.environ['NEEDED']"))
    monkeypatch.setenv("NEEDED", "1")
    assert (
        run_cli("check", "--cmd", f"{sys.executable} a.py", "-p", 4963, *ONE_INPUT).returncode == 0
    )


def test_a_folder_is_a_table_in_which_no_file_stops_the_rest(write):
    write("group/ann/4963.py", islands())
    write("group/bo/섬의 개수.py", WRONG)
    write("group/bo/9876.py", "")
    write("group/bo/notes.txt", "")
    write("group/cy/4963.py", "((")
    write("group/cy/mystery.py", "")
    write("group/.venv/4963.py", "")
    arguments = ("check", "group", *ONE_INPUT)
    result = run_cli(*arguments, "--json", "--junit", "out.xml")
    assert [report["verdict"] for report in reports(result)] == [
        "AC",
        "SKIPPED",
        "WA",
        "CE",
        "ERROR",
    ]
    assert result.returncode == 1
    counts = {"tests": "5", "failures": "2", "errors": "1", "skipped": "1"}
    assert ElementTree.parse("out.xml").find("testsuite").attrib.items() >= counts.items()
    table = run_cli(*arguments).stdout.splitlines()
    assert table[0].split() == ["file", "verdict", "problem", "language", "time", "memory"]
    assert table[1] == "group/ann/ (1 of 1 passed)"
    assert table[2].split()[:4] == ["4963.py", "AC", "islands", "python"]
    assert table[-1] == "5 files: 1 AC, 1 WA, 1 CE, 1 SKIPPED, 1 ERROR"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give a SOLUTION"),
        (["absent.py"], "cannot read absent.py"),
        (["empty"], "no source files"),
        (["9876.py"], "nothing was checked"),
        (["bad.in"], "cannot detect the language"),
        (["4963.py", "-p", "potato"], "unknown problem 'potato'"),
        (["4963.py", "--lang", "cobol"], "unknown language"),
        (["4963.py", "--cases", "-1"], "expected a whole number"),
        (["4963.py", "--time", "nan"], "expected a positive number"),
        (["4963.py", "--input", "bad.in"], "bad.in: line 2: expected a row"),
        (["4963.py", "--input", "illegal.in"], "is not a legal input"),
        (["4963.py", "--tests", "empty"], "not a folder with .in files"),
        (["4963.py", "--html", "absent/a.html"], "cannot write"),
        (["4963.py", "--generator", "4963.py"], "need --reference"),
        (["--cmd", "true"], "--cmd needs -p"),
        (["--cmd", "./absent", "-p", "4963"], "cannot launch"),
    ],
    ids=str,
)
def test_wrong_use_is_exit_2_with_the_cause(write, words, message):
    for name in ("4963.py", "9876.py", "empty/notes.txt"):
        write(name, islands())
    write("bad.in", "2 2\n1\n")
    write("illegal.in", "0 0\n")
    result = run_cli("check", *words)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert message in result.stderr


def test_a_missing_toolchain_names_what_to_install(write):
    result = oracle("check", write("4963.go", ""), env=os.environ | {"PATH": "/absent"})
    assert result.returncode == 2
    assert "Go needs go, not found: install Go" in result.stderr


def test_references_that_disagree_accuse_nobody(write, planted):
    result = oracle("check", write("4963.py", islands()), "--save", "saved", env=planted("bfs"))
    assert result.returncode == 3
    assert "which is our bug" in result.stderr
    assert list(Path("saved").glob("*.out")) == []


def test_progress_shows_on_a_terminal_only(write):
    write("4963.py", WRONG)
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(
        [*ORACLE, "check", "4963.py"], stderr=theirs, capture_output=False, env=environment
    )
    assert b"shrinking: " in os.read(ours, 65536)
    assert run_cli("check", "4963.py").stderr == ""


def test_progress_ticks_while_nothing_happens():
    script = """import time
from oracle.report.progress import Progress
from oracle.search.events import Began
with Progress("a.py") as progress:
    progress(Began("building"))
    time.sleep(60)"""
    ours, theirs = pty.openpty()
    environment, shown = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen([sys.executable, "-c", script], stderr=theirs, env=environment) as idle:
        os.close(theirs)
        while shown.count(b"building: ") < 3:
            shown += os.read(ours, 4096)
        assert idle.poll() is None
        idle.kill()


def test_a_failing_check_and_help_import_nothing_heavy():
    def imported(*words):
        said = oracle(*words, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        return {line.rpartition("|")[2].strip() for line in said.splitlines()}

    failing = imported("check", example("iceberg/wrong/melts-in-place.py"))
    assert "rich" in failing - imported("--help")
    assert not failing & {"hypothesis", "pytest", "jinja2", "yaml"}


@pytest.mark.parametrize("option", ["--html", "--junit"])
def test_a_report_overwrites_only_an_empty_file_or_its_own_kind(write, option):
    arguments = ("check", write("4963.py", islands()), *ONE_INPUT)
    other = "--junit" if option == "--html" else "--html"
    assert run_cli(*arguments, option, write("report", "")).returncode == 0
    assert run_cli(*arguments, option, "report").returncode == 0
    for taken, path in (other, Path("report")), (option, Path("4963.py")):
        before, result = path.read_text(), run_cli(*arguments, taken, path)
        assert (result.returncode, path.read_text()) == (2, before)
        assert "would overwrite" in result.stderr


def test_ctrl_c_keeps_the_files_that_were_finished(write):
    marker = f"9{os.getpid()}7"
    write("a/4963.py", islands())
    write("b/4963.py", f"import os; os.system('sleep {marker}')")
    words = ["check", "a", "b", "--junit", "out.xml", "--time-limit", "99", *map(str, ONE_INPUT)]
    with subprocess.Popen([*ORACLE, *words], stdout=subprocess.PIPE, text=True) as checking:
        eventually(lambda: running(marker))
        checking.send_signal(signal.SIGINT)
        assert "1 file: 1 AC" in checking.stdout.read()
    assert checking.returncode == 130
    assert ElementTree.parse("out.xml").find("testsuite").get("tests") == "1"


@pytest.mark.parametrize("ending", ["| true", ">&-", ">&- 2>&- <&-"])
def test_a_closed_output_changes_no_status_and_loses_no_report(write, ending):
    words = [*ORACLE, "check", write("4963.py", islands()), "--junit", "out.xml", *ONE_INPUT]
    script = f"set -o pipefail; {shlex.join(map(str, words))} {ending}"
    result = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr, Path("out.xml").exists()) == (0, "", True)


def test_an_unusual_space_leaves_the_replay_readable():
    assert (
        command(["2573.\u2005빙산.py", "a\x1b'빙산"]) == "'2573.\u2005빙산.py' $'a\\x1b\\x27빙산'"
    )


@pytest.mark.parametrize("reads", ["input()", "sys.stdin.readline()"])
def test_reading_past_the_end_is_named_in_the_languages_terms(write, reads):
    source = islands().replace("if not w:", "if w < 0:").replace("input()", reads)
    said = run_cli("check", write("4963.py", source)).stdout
    assert "asks for more input than there is" in said
    assert "Scanner" not in said
