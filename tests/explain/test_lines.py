"""`check` points at the line that is marked HERE."""

import pytest
from support import check, ids, needs

from oracle.build.languages import language_of

PYTHON = "import sys\na, b = map(int, input().split())\n{}\n"
C = """#include <stdio.h>
int a, b;
{}
int main() {{ scanf("%d %d", &a, &b); printf("%d", f(a)); }}"""
JAVA = """class Main {{
{}
public static void main(String[] args) {{ System.out.println(f(0)); }}
}}"""
NODE = "{}\nconsole.log(f(0));\n"
AROUND = {"py": PYTHON, "c": C, "java": JAVA, "js": NODE}
SPINS = """ f(int n) {
    for (int i = 0; i < 3; i++) n++;
    for (int i = 0; i < 3; i++)
        while (n > 0) { // HERE
            for (int j = 0; j < 2; j++) n ^= 8;
        }
    return n;
}"""


def diagnosed(write, problem, suffix, body, **options):
    path = write(f"sol.{suffix}", text := AROUND[suffix].format(body))
    needs(language_of(path).name)
    (note,) = check(path, problem=problem, input=write("one.in", "0 0\n"), **options).diagnosis
    assert "HERE" in text.splitlines()[note.line - 1]
    assert f"line {note.line}" in note.message
    return note


@pytest.mark.parametrize(
    ("suffix", "body"),
    [
        ("py", "import json\ndef f():\n    json.loads('{')  # HERE\nf()"),
        ("java", 'static int f(int n) {\nreturn Integer.parseInt("x"); // HERE\n}'),
        ("js", "function f() {\nreturn JSON.parse('{'); // HERE\n}"),
    ],
)
def test_a_crash_is_on_the_innermost_line_of_the_users_own(write, gap, suffix, body):
    assert diagnosed(write, gap, suffix, body).id == "crash"


@pytest.mark.parametrize(
    ("suffix", "body"),
    [
        ("py", "for i in range(3):\n  while a >= 0:  # HERE\n    for j in 1, 2: a ^= 8"),
        ("py", "while True:  # HERE\n  pass"),
        ("c", "int" + SPINS),
        ("java", "static int" + SPINS),
        ("js", "function" + SPINS.replace("(int n", "(n").replace("int ", "let ")),
    ],
)
@pytest.mark.strength
def test_an_endless_loop_is_neither_the_one_around_it_nor_the_one_within(write, gap, suffix, body):
    assert diagnosed(write, gap, suffix, body, time_limit=0.2).id == "endless-loop"


@pytest.mark.parametrize(
    ("suffix", "body"),
    [
        ("py", "def dive(n):\n    return dive(n + 1) + 1  # HERE\ndive(0)"),
        (
            "java",
            "static int dive(int n) {\nreturn dive(n + 1) * dive(n); // HERE\n}\n"
            "static int f(int n) { return dive(n); }",
        ),
        ("js", "const dive = (n) => dive(n + 1) + 1; // HERE\nconst f = dive;"),
        (
            "c",
            "int dive(int n) {\nreturn n < 0 ? 0 : dive(n ^ 1) ^ dive(n) / 3; // HERE\n}\n"
            "int f(int n) { return dive(n); }",
        ),
    ],
)
@pytest.mark.strength
def test_unbounded_recursion_names_its_function(write, gap, suffix, body):
    note = diagnosed(write, gap, suffix, body, memory_limit=64, time_limit=0.5)
    assert "recursion through dive" in note.message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("int t[4];\nint f(int n) {\nreturn t[n + 4] + 1; // HERE\n}", "index 4 is outside"),
        ("int f(int n) {\nreturn (n + 99999) * 99999; // HERE\n}", "99999 * 99999 is too large"),
        (
            "int t[4];\nint f(int n) { volatile int to[4];\nreturn 9 + t[to[n]]; // HERE\n}",
            "`to` is read before it is given a value",
        ),
    ],
)
def test_sanitizers_are_put_in_plain_words(write, gap, body, words):
    assert words in diagnosed(write, gap, "c", body).message


def test_debug_prints_do_not_hide_a_wrong_answer(write, gap):
    noisy = PYTHON.format("print('read', a, b)\nprint({})")
    right = check(write("right.py", noisy.format("abs(a - b)")), problem=gap)
    wrong = check(write("wrong.py", noisy.format("a - b")), problem=gap)
    assert ids(right.diagnosis) == ["debug-prints"]
    assert ids(wrong.diagnosis) == ["debug-prints-and-more"]
    assert "for the input `0 1` the answer is `1`" in wrong.diagnosis[0].message
