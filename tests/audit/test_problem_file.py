"""`oracle audit` of a problem file finds its author's mistakes, and none in a sound file."""

import json
import re

import pytest
from support import run_cli

from oracle.prompts.request import reference

PAIR = '''"""Print two positions whose numbers add up to 5, or -1."""
from itertools import combinations
def read(r):
    a = r.ints(r.int(2, 6), 1, 4)
    r.require(a[0] != 4, "the first is not 4")
    return a
def solve(a):
    for i, j in combinations(range(len(a)), 2):
        if a[i] + a[j] == 5:
            return [[i + 1, j + 1]]
    return -1
def accept(output, expected, a):
    if output.split() == ["-1"]:
        return expected.split() == ["-1"]
    i, j = map(int, output.split())
    return 1 <= i < j <= len(a) and a[i - 1] + a[j - 1] == 5
SAMPLES = [("3\\n1 2 3\\n", "2 3\\n"), ("2\\n1 1\\n", "-1\\n")]
'''
NO_ACCEPT = PAIR.replace("def accept", "def unused")
RARE = """def read(r):
    return r.ints(2, 1, 10**9)
def solve(a):
    return "Yes" if sum(a) % 1_000_003 == 77_777 else "No"
"""
HARD_RULE = """def read(r):
    a = r.ints(r.int(1, 300), 1, 9)
    r.require(all(pow(2, i, 9) + 1 == x for i, x in enumerate(a) if i > 3), "it follows the law")
    return a
solve = sum
"""


@pytest.fixture
def audit(write):
    def audit(text):
        result = run_cli("audit", write("p.py", text), "--json", "--seed", 1, "--jobs", 1)
        findings = json.loads(result.stdout)["findings"]
        assert result.returncode == bool(findings)
        return {finding["id"]: finding["message"] for finding in findings}

    return audit


def before(line, addition):
    return PAIR.replace(line, f"{addition}\n{line}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        f"Here it is:\n```python\n{PAIR}```\n",
        RARE + "def generate_yes(rng, size):\n    return [[size % 999 + 1, 77_776 - size % 999]]\n",
        HARD_RULE
        + "def generate_lawful(rng, size):\n"
        + "    return [size, [pow(2, i, 9) + 1 for i in range(size)]]\n",
        NO_ACCEPT + "SEVERAL_ANSWERS = False\n",
        *re.findall(r'(?s)```python\n(""".*?)```', reference()),
    ],
    ids=lambda text: f"{len(text)} letters",
)
def test_a_sound_file_passes(audit, text):
    assert audit(text) == {}


MISTAKES = {
    "always true": (before("    if output", "    return True"), "checker-too-lax", "nonsense"),
    "any -1": (PAIR.replace('expected.split() == ["-1"]', "True"), "checker-too-lax", "takes `-1`"),
    "only the form": (
        PAIR.replace(" and a[i - 1] + a[j - 1] == 5", ""),
        "checker-too-lax",
        "whether an answer exists",
    ),
    "too strict": (PAIR.replace("1 <= i <", "1 < i <"), "checker-too-strict", "`1 2`"),
    "white space": (
        PAIR.replace(
            "int, output.split()", "int, output.split(' ') if output[-1] == '\\n' else ''"
        ),
        "checker-too-strict",
        "output.split()",
    ),
    "misspelt": (PAIR.replace("len(a) and", "n and"), "checker-crashes", "line 16: NameError"),
    "no accept": (NO_ACCEPT, "checker-missing", "backwards"),
    "draft": (NO_ACCEPT + "SEVERAL_ANSWERS = True", "checker-missing", "Write accept"),
    "docstring": (
        NO_ACCEPT.replace("or -1.", "or -1. If there are several answers, print any of them."),
        "checker-missing",
        "docstring",
    ),
    "solvers": (PAIR + "def solve_quickly(a): return solve(a[:3])", "answer-differs", "quickly"),
    "sample": (PAIR.replace('"2 3\\n"', '"-1\\n"'), "answer-differs", "the sample"),
    "crash": (before("    return -1", "    a[2]"), "accepted-solution-fails", "IndexError"),
    "refused": (PAIR.replace("r.int(2, 6)", "r.int(3, 6)"), "test-illegal", "sample 2"),
    "read fails": (before("    return a", "    a[-1] < 4 or a[2]"), "file-fails", "IndexError"),
    "idle rule": (PAIR.replace("a[0] != 4", "a != 4"), "validator-too-lax", "line 5"),
    "out of reach": (HARD_RULE, "bound-not-tested", "it follows the law"),
    "rare answer": (RARE, "answers-lopsided", "`Yes`"),
    "no solver": (RARE.partition("def solve")[0], "answers-unchecked", "Write solve"),
    "slow solver": (
        "import oracle\n" + RARE.replace('return "Yes"', "raise oracle.TooLarge #"),
        "answers-unchecked",
        "solve_quickly",
    ),
    "unread": (before("    return a", "    # Not read: a is nice."), "constraints-unread", "nice"),
    "illegal": (PAIR + "def generate_a(rng, size): return '1\\n1'", "generator-fails", "refuses"),
    "never called": (PAIR + "def generate_a(rng): ...", "generator-fails", "(rng, size)"),
}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_found_with_what_to_change(audit, mistake):
    text, id, said = MISTAKES[mistake]
    assert said in audit(text)[id]
