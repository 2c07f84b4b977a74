import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import each_problem, example, needs_tool, oracle, run_cli, sample

OJ_PACKAGES = ("online-judge-tools", "online-judge-api-client")


@each_problem
def test_solve_prints_the_samples_answer(entry):
    result = run_cli("solve", entry.number, "--all", stdin=sample(entry.name).read_text())
    assert (result.returncode, result.stdout) == (0, sample(entry.name, "out").read_text())


def test_solve_takes_a_title_an_implementation_and_the_extended_domain():
    assert run_cli("solve", "치즈", "--impl", "cpp_style", stdin="1 1\n1").stdout == "1\n1\n"
    assert "choose from bfs, dfs" in run_cli("solve", "빙산", "--impl", "x").stderr


def test_solve_all_shows_a_disagreement(planted):
    result = oracle("solve", "islands", "--all", stdin="5 1\n1 0 1 0 1", env=planted("dfs"))
    assert (result.returncode, result.stdout) == (3, "")
    assert "bfs: 3, dfs: 4, union_find: 3" in result.stderr


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("3 3\n0 0 0\n0 1 0\n0 0 0\n", 0, "a.in: legal\n"),
        ("3 3\r\n0 0 0\r\n0 1 0\r\n0 0 0", 0, "it has Windows line endings, no final newline"),
        (
            "3 3\n0 0 0\n1 1 0\n0 0 0\n",
            1,
            "not legal: line 3, column 1: the border must be all 0",
        ),
        ("3 3\n0 0 0\n0 2 0\n0 0 0\n", 1, "not legal: line 3, column 2: values must be 0 to 1"),
        ("3 3\n0 0 0\n", 2, "a.in: line 2: the input ends after 1 of the 3 rows"),
    ],
)
def test_validate(write, text, status, said):
    result = run_cli("validate", "cheese", sample("cheese"), write("a.in", text))
    assert result.returncode == status
    assert said in result.stdout + result.stderr


def test_list_says_what_this_machine_can_run():
    listed = json.loads(oracle("list", "--json", env=os.environ | {"PATH": "/absent"}).stdout)
    assert [row["name"] for row in listed["languages"] if row["available"]] == ["python"]
    assert next(p for p in listed["problems"] if p["name"] == "cheese")["implementations"] == [
        "bfs",
        "cpp_style",
        "dfs",
        "union_find",
    ]
    assert "4963 섬의 개수: bfs, dfs, union_find" in oracle("list").stdout


@pytest.mark.slow
def test_gen_works_with_oj_and_overwrites_nothing_unless_forced(write):
    arguments = ("gen", "islands", "--out", "set", "--seed", 1)
    write("set/sample.out", "mine")
    assert (run_cli(*arguments).returncode, os.listdir("set")) == (2, ["sample.out"])
    assert run_cli(*arguments, "--force").returncode == 0
    assert run_cli("validate", "islands", *Path("set").glob("*.in")).returncode == 0
    assert Path("set/no-diagonals.out").read_text() == "1\n"

    def oj(name):
        command = [needs_tool("oj"), "test", "-d", "set", "-c", f"{sys.executable} {example(name)}"]
        # Unless its note of the last look is fresh, oj asks the network for its latest version.
        note = {name: {"time": 2**40, "version": "0.0.0"} for name in OJ_PACKAGES}
        write("cache/online-judge-tools/pypi.json", json.dumps(note))
        environment = os.environ | {"XDG_CACHE_HOME": os.path.abspath("cache")}
        return subprocess.run(command, capture_output=True, env=environment).returncode

    assert [oj("islands/right/bfs.py"), oj("islands/wrong/index-wraps.py")] == [0, 1]


def test_native_windows_is_told_to_use_wsl():
    script = "import sys, oracle.cli; sys.platform = 'win32'; sys.exit(oracle.cli.main())"
    result = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert (result.returncode, "use WSL" in result.stderr) == (2, True)
