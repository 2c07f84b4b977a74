"""The edit loop: `--watch`, and completion."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support import ORACLE, eventually, needs_tool, run_cli, running

DOUBLE = "def read(r):\n    return r.int(1, 9)\ndef solve(n):\n    return 2 * n\n"
RIGHT, WRONG = "print(2 * int(input()))", "print(int(input()) + 1)"


class Watch:
    def __init__(self, *words):
        command = [*ORACLE, "check", "--watch", "--json", "-p", "double.py", "-j1", *words]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True)
        assert "Watching" in self.process.stderr.readline()

    def report(self):
        report = json.loads(self.process.stdout.readline())
        return report["solution"], report["verdict"]


@pytest.fixture
def watch(write):
    started = []

    def watch(*words):
        write("double.py", DOUBLE)
        started.append(Watch(*words))
        return started[-1]

    yield watch
    for one in started:
        one.process.send_signal(signal.SIGINT)
        one.process.communicate()
        assert one.process.returncode == 130


def test_a_save_by_renaming_is_checked_and_the_last_counterexample_first(write, watch):
    watching = watch(write("a.py", WRONG))
    assert watching.report() == ("a.py", "WA")
    write("a.py.swp", RIGHT).replace("a.py")
    assert "The last counterexample now passes" in watching.process.stderr.readline()
    assert watching.report() == ("a.py", "AC")
    write("double.py", DOUBLE.replace("2 * n", "3 * n"))
    assert watching.report() == ("a.py", "WA")


def test_a_change_to_a_module_of_the_solutions_is_checked(write, watch):
    write("helper.py", "FACTOR = 3")
    watching = watch(write("a.py", "from helper import FACTOR\nprint(FACTOR * int(input()))"))
    assert watching.report() == ("a.py", "WA")
    write("helper.py", "FACTOR = 2")
    assert watching.report() == ("a.py", "AC")


def test_a_newer_save_drops_the_check_and_its_processes(write, watch):
    marker = f"asleep-{os.getpid()}"
    sleeper = f"import os, sys; os.execv(sys.executable, ['{marker}', '-c', 'while 1: pass'])"
    watching = watch(write("a.py", sleeper), "--time-limit", "1000")
    eventually(lambda: running(marker))
    write("a.py", WRONG)
    report = json.loads(watching.process.stdout.readline())
    assert (report["verdict"], report["counterexample"]["input"]) == ("WA", "2\n")
    eventually(lambda: not running(marker))


def test_killing_the_watcher_stops_its_check(write):
    marker = f"orphan-{os.getpid()}"
    spinner = f"import os, sys; os.execv(sys.executable, ['{marker}', '-c', 'while 1: pass'])"
    write("double.py", DOUBLE)
    watcher = Watch(write("a.py", spinner), "--time-limit", "1000").process
    eventually(lambda: running(marker))
    watcher.kill()
    # The pipes close only when every process that the watcher started has ended.
    assert watcher.communicate(timeout=60) == ("", "")
    assert not running(marker)


def test_in_a_folder_what_is_saved_is_checked_even_if_it_is_new_or_broken(write, watch):
    write("all/old.py", WRONG)
    watching = watch("all")
    write("all/notes.txt", "")
    write("all/new.py", "print(")
    assert watching.report() == ("all/new.py", "CE")


@pytest.mark.parametrize("words", [[], ["absent.py"], ["--cmd", "cat", "-p", "cheese"]])
def test_there_must_be_something_to_watch(write, words):
    result = run_cli("check", "--watch", *words)
    assert (result.returncode, "watch" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("oracle che", ["check"]),
        ("oracle check --wa", ["--watch"]),
        ("oracle check Ma", ["Main.java"]),
        ("oracle check -p isl", ["islands"]),
        ("oracle fix --lang java", ["java", "javascript"]),
    ],
)
def test_bash_completes(write, line, offered):
    write("Main.java", "")
    script = (
        f'oracle() {{ {sys.executable} -P -m oracle "$@"; }}; eval "$(oracle completion bash)";'
        f' COMP_LINE="{line}" COMP_POINT={len(line)} _python_argcomplete oracle;'
        ' echo "${COMPREPLY[@]}"'
    )
    said = subprocess.run([needs_tool("bash"), "-c", script], capture_output=True, text=True)
    assert sorted(said.stdout.split()) == offered


def test_help_imports_neither_library():
    command = [ORACLE[0], "-X", "importtime", *ORACLE[1:], "check", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True).stderr
    assert "oracle.cli.arguments" in imported
    assert "argcomplete" not in imported
    assert "watchfiles" not in imported
