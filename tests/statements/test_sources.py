"""The ways in which a statement arrives, from a saved page to an address, and the commands."""

import json

import pytest
from statements.tasks import PAGE, draft_of, names_of
from support import EXAMPLES, run_cli

from oracle.statements.description import StatementError
from oracle.statements.sources import MAX_BYTES, statement_text

READ = "def read(r):\n    N = r.int(2, 5)\n    A = r.ints(N, 0, 10**2 - 1)\n    return N, A\n"
RIGHT = "input()\na = list(map(int, input().split()))\nprint(max(a) - min(a))\n"
WRONG = "input()\na = list(map(int, input().split()))\nprint(a[-1] - a[0])\n"
UNREAD = "<li>The numbers are pleasant.</li>"

TYPED = """B - Widest Gap
Time Limit: 3 sec / Memory Limit: 256 MB
Problem Statement
Find the greatest difference between two of N numbers.
Constraints
{size}
{values}
All input values are integers.
Input
The input is given from Standard Input in the following format:

{picture}
Output
Print the answer.

Sample Input 1
Copy
3
1 4 9
Sample Output 1
Copy
8
Take the first and the last.
"""
_END = "\n\u200b\n "
PASTES = {
    "typed": TYPED.format(size="2 <= N <= 5", values="0 ≤ A_i < 10^2", picture="N\nA_1 ... A_N"),
    "scripts on their own lines": TYPED.format(
        size="2≤N≤5",
        values=f"0≤A \ni{_END}<10 \n2\n ",
        picture=f"N\nA \n1{_END} … A \nN{_END}",
    ),
    "each formula twice": TYPED.format(
        size="2\n≤\n𝑁\n≤\n5\n2≤N≤5",
        values=f"0\n≤\n𝐴\n𝑖\n<\n10\n2\n0≤A \ni{_END}<10 \n2\n ",
        picture=f"𝑁\nN\n𝐴\n1\nA \n1{_END} \n…\n… \n𝐴\n𝑁\nA \nN{_END}",
    ),
}
TYPESET = (PAGE % "").replace(
    r"2 \leq N \leq 5",
    '<span class="katex"><span class="katex-mathml"><math><mn>2</mn><annotation>'
    r'2 \leq N \leq 5</annotation></math></span><span class="katex-html">2≤N≤5</span></span>',
)


@pytest.mark.parametrize(
    "text", [PAGE % "", TYPESET, *PASTES.values()], ids=["page", "typeset", *PASTES]
)
def test_every_form_of_a_statement_gives_the_same_draft(text):
    draft = draft_of(text)
    names = names_of(draft)
    assert READ in draft.text
    assert (draft.title, draft.unread) == ("B - Widest Gap", [])
    assert (names["JUDGE"], names["TIME_LIMIT"], names["MEMORY_LIMIT"]) == ("atcoder", 3, 256)
    assert names["SAMPLES"] == [("3\n1 4 9\n", "8\n")]


def test_an_exponent_that_pasting_flattened_is_restored_as_a_guess():
    draft = draft_of(TYPED.format(size="2≤N≤5", values="0≤A_i≤109", picture="N\nA_1 … A_N"))
    assert "r.ints(N, 0, 10**9)" in draft.text
    assert "r.probably(all(A[i] <= 109 for i in range(N))" in draft.text


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "right.py").write_text(RIGHT)
    (tmp_path / "wrong.py").write_text(WRONG)
    return tmp_path


def check(problem, **options):
    words = "check", "wrong.py", "-p", problem, "--reference", "right.py", "-j", 1, "--json"
    report = json.loads(run_cli(*words, **options).stdout)
    return report, {note["id"]: note["message"] for note in report["warnings"]}


def test_a_statement_and_an_accepted_solution_find_the_smallest_failure(folder):
    (folder / "task.html").write_bytes((PAGE % "").replace("\n", "\r\n").encode("utf-16"))
    report, warnings = check("task.html")
    assert (report["verdict"], report["counterexample"]["input"]) == ("WA", "2\n1 0\n")
    assert "constraints-unread" not in warnings


def test_a_failure_quotes_an_unread_sentence_until_its_comment_is_deleted(folder):
    made = run_cli("new", "gap", "--from", "-", stdin=PAGE % UNREAD)
    assert "  The numbers are pleasant.\n" in made.stdout
    report, warnings = check("gap.py")
    assert report["verdict"] == "UNSURE"
    assert "The numbers are pleasant." in warnings["constraints-unread"]
    draft = folder / "gap.py"
    draft.write_text(draft.read_text().replace("    # Not read: The numbers are pleasant.\n", ""))
    report, warnings = check("gap.py")
    assert (report["verdict"], warnings) == ("WA", {})


def test_the_example_in_the_manual_fails_on_its_smallest_input(monkeypatch):
    monkeypatch.chdir(EXAMPLES / "statement")
    ran = run_cli("check", "sol.py", "-p", "task.md", "--reference", "accepted.py", "-j", 1)
    assert ran.returncode == 1
    assert "\n2 1\n0 1\n" in ran.stdout


def test_new_overwrites_nothing(folder):
    made = run_cli("new", "right", "--from", "-", stdin=PAGE % "")
    assert (made.returncode, (folder / "right.py").read_text()) == (2, RIGHT)


def test_new_writes_nothing_for_text_that_is_no_statement(folder):
    made = run_cli("new", "gap", "--from", "-", stdin="A shopping list")
    assert made.returncode == 2
    assert "not a statement that oracle can read" in made.stderr
    assert not (folder / "gap.py").exists()


def test_a_file_of_over_two_megabytes_is_refused(tmp_path):
    (tmp_path / "huge.md").write_bytes(b"x" * (MAX_BYTES + 1))
    with pytest.raises(StatementError, match="larger than 2 MB"):
        statement_text(str(tmp_path / "huge.md"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "shift_jis"])
def test_a_pasted_statement_is_read_in_any_usual_encoding(tmp_path, encoding):
    text = TYPED.format(size="2≦N≦5", values="0≦A_i<10^2", picture="N\nA_1 … A_N")
    (tmp_path / "task").write_bytes(text.encode(encoding))
    assert statement_text(str(tmp_path / "task")) == text


def test_an_mhtml_file_is_never_mistaken_for_the_tests_beside_it(write):
    write("test/1.in", "1\n")
    write("test/1.out", "1\n")
    made = run_cli("new", "gap", "--from", write("page.mhtml", "A shopping list"))
    assert made.returncode == 2
    assert "not a statement" in made.stderr
