import json
import re
import subprocess
import sys
from hashlib import md5
from http.client import HTTPConnection
from unittest.mock import ANY

import pytest
from support import run_cli

from oracle.statements.description import Sample, StatementError
from oracle.statements.drafting import write_draft
from oracle.statements.editors import SavedProblem, add_test, from_json
from oracle.statements.sites.samples_only import describe

PROBLEM = {
    "name": "A. Lamps",
    "url": "https://codeforces.com/contest/1/problem/A",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "tests": [
        {"id": 7, "input": "3\n7 5 6\n", "output": "18\n"},
        {"id": 8, "input": "1\r\n5\r\n", "output": "5\r\n"},
    ],
}
RIGHT = "input()\nprint(sum(map(int, input().split())))\n"
WRONG = "input()\nprint(sum(set(map(int, input().split()))))\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sol.py").write_text(WRONG)
    (tmp_path / "right.py").write_text(RIGHT)
    return tmp_path


def with_cph(folder):
    (folder / ".cph").mkdir()
    saved = folder / ".cph" / f".sol.py_{'0' * 32}.prob"
    saved.write_text(json.dumps(PROBLEM))
    return saved


def with_oj(folder):
    (folder / "test").mkdir()
    for number, test in enumerate(PROBLEM["tests"], 1):
        (folder / "test" / f"sample-{number}.in").write_text(test["input"])
        (folder / "test" / f"sample-{number}.out").write_text(test["output"])


def inferred(*samples):
    saved = SavedProblem([Sample(one.replace("/", "\n") + "\n", "0\n") for one in samples])
    return write_draft(describe(saved))


@pytest.mark.parametrize(
    ("samples", "lines"),
    [
        (["3/7 5 6", "1/9"], ["n = r.int(1, 3)", "a = r.ints(n, 5, 9)"]),
        (
            ["4 2/1 2/4 1", "2 3/2 1/1 1/2 2"],
            ["rows = r.rows(m, range(1, n + 1), range(1, n + 1))"],
        ),
        (["2 3/.#./###", "1 1/."], ['s = r.grid(n, m, "#.")']),
        (["2/3/7 8 9/2/7 7"], ["for _ in range(t):", "a = r.ints(n, 7, 9)"]),
        (["2/1 7/3 7 8 9", "1/2 8 8"], ["for _ in range(n):", "a = r.ints(m, 7, 9)"]),
    ],
)
def test_the_format_is_inferred_from_the_samples(samples, lines):
    draft = inferred(*samples)
    assert set(lines) <= {line.strip() for line in draft.text.splitlines()}
    assert "inferred from the samples" in draft.unread[-1]


def test_samples_that_share_no_format_are_kept_without_one():
    draft = inferred("a b", "a/b c d")
    assert "def read" not in draft.text
    assert '("a\\nb c d\\n", ' in draft.text


def test_a_draft_takes_the_limits_that_cph_keeps(folder):
    with_cph(folder)
    assert run_cli("new", "lamps", "--from", "sol.py").returncode == 0
    text = (folder / "lamps.py").read_text()
    assert 'JUDGE = "codeforces"\nTIME_LIMIT = 1.5\nMEMORY_LIMIT = 64' in text
    assert "# Not read: No bounds of n were found" in text


def test_a_counterexample_joins_cphs_tests(folder):
    saved = with_cph(folder)
    result = run_cli(
        "check", "sol.py", "--samples", "--reference", "right.py", "--add-test", "--json"
    )
    assert result.returncode == 4
    assert "constraints-unread" in result.stdout
    added = {"id": ANY, "input": "2\n5 5\n", "output": "10\n"}
    assert json.loads(saved.read_text()) == PROBLEM | {"tests": [*PROBLEM["tests"], added]}
    assert len(from_json(saved.read_text()).samples) == len(PROBLEM["tests"])
    assert list(saved.parent.iterdir()) == [saved]
    assert add_test(folder / "sol.py", "2\n5 5\n", "10\n") is None


def test_a_test_joins_ojs_without_replacing_a_file(folder):
    with_oj(folder)
    (folder / "test" / "oracle-1.out").write_text("mine")
    assert add_test(folder / "sol.py", "2\n5 5\n", "10\n").name == "oracle-2.in"
    assert add_test(folder / "sol.py", "2\n5 5\n", "10\n") is None
    assert (folder / "test" / "oracle-1.out").read_text() == "mine"
    assert run_cli("new", "lamps", "--from", "sol.py").returncode == 0
    assert "5 5" not in (folder / "lamps.py").read_text()  # Our own test is no sample.


def test_cphs_file_is_chosen_by_the_hash_of_the_path_and_a_link_to_it_stays_one(folder):
    other = with_cph(folder)
    kept = folder / "kept.json"
    kept.write_text(json.dumps(PROBLEM))
    digest = md5(bytes(folder / "sol.py")).hexdigest()
    link = other.with_name(f".sol.py_{digest}.prob")
    link.symlink_to(kept)
    other.touch()
    assert add_test(folder / "sol.py", "2\n5 5\n", "10\n") == link
    assert link.is_symlink()
    assert (len(json.loads(kept.read_text())["tests"]), json.loads(other.read_text())) == (
        3,
        PROBLEM,
    )


def test_atcoder_clis_folder_of_tests_is_found(folder):
    with_oj(folder)
    (folder / "test").rename(folder / "tests")
    assert add_test(folder / "sol.py", "2\n5 5\n", "10\n") == folder / "tests" / "oracle-1.in"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["sol.py", "--samples"], "has no tests beside it"),
        (["sol.py", "--samples", "-p", "islands"], "takes the place of -p"),
        (["sol.py", "right.py", "--add-test", "-p", "islands"], "one SOLUTION"),
    ],
)
def test_a_wrong_use_names_its_cause(folder, words, cause):
    result = run_cli("check", *words)
    assert result.returncode == 2
    assert cause in result.stderr


def test_a_broken_file_of_cph_is_left_as_it_is(folder):
    saved = with_cph(folder)
    saved.write_text('{"tests": [1]}')
    with pytest.raises(StatementError, match="JSON of Competitive Companion"):
        add_test(folder / "sol.py", "1\n5\n", "5\n")
    assert saved.read_text() == '{"tests": [1]}'


def test_listen_writes_a_draft_once_and_only_for_the_extension(tmp_path):
    def post(problem, **headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        connection.request("POST", "/", json.dumps(problem), headers)
        with connection.getresponse() as response:
            return response.status

    words = [sys.executable, "-m", "oracle", "listen", "--port", "0", "--out", tmp_path]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            assert post(PROBLEM, Origin="https://example.com") == 403
            assert post({"tests": 3}) == 422
            assert post(PROBLEM | {"interactive": True}) == 422
            assert not list(tmp_path.glob("*.py"))
            assert post(PROBLEM | {"name": "../A. Lamps"}, Origin="moz-extension://1") == 200
            draft = tmp_path / "A_Lamps_problem.py"
            assert "a = r.ints(n, 5, 7)" in draft.read_text()
            draft.write_text("edited")
            assert post(PROBLEM) == 422
            assert draft.read_text() == "edited"
        finally:
            server.terminate()
        errors = server.stderr.read()
    assert "interactive" in errors
    assert "exists, so nothing was written" in errors
