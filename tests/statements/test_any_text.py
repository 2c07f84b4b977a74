"""Any text gives a draft that loads, or a refusal. A slow pattern would hang these tests."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from statements.sites import pages
from statements.tasks import draft_of, statement
from statements.test_sources import PASTES

from oracle.problems.file import ProblemFile
from oracle.statements.description import StatementError

LEETCODE = """1. Sum
Given an integer array nums, return its sum.
Example 1:
Input: nums = [[1,2],[4]], k = 2
Output: 7
Constraints:
1 <= nums.length <= 105
0 <= nums[i].length <= k <= 9
-109 <= nums[i][j] <= 109
"""
STATEMENTS = [
    *(pages.ATCODER, pages.CODEFORCES, pages.CSES, pages.KATTIS, pages.USACO),
    *PASTES.values(),
    statement(
        [r"$1 \le N \le 5$", r"$1 \le A_i < B_i \le N$"],
        r"N / A_1 B_1 / \vdots / A_N B_N",
        "2 / 1 2 / 1 2",
    ),
    LEETCODE,
]
PIECES = [*"$_^{}()[]|,.:-<>`#*\\\n \t0iN≤…", "\n\n", "$$$", "```", "and ", "each ", "line ", "<p>"]


@st.composite
def damaged_statements(draw):
    words = re.findall(r"\w+|\W", draw(st.sampled_from(STATEMENTS)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(words)))
        end = start + draw(st.integers(0, 12))
        piece = draw(st.sampled_from(["", "".join(words[start:end]), *PIECES]))
        words[start:end] = [piece * draw(st.sampled_from([1, 1, 2, 40]))]
    return "".join(words)


def loads_or_is_refused(text):
    with suppress(StatementError):
        assert ProblemFile.from_draft(draft_of(text).text, "task").samples()


@given(damaged_statements())
def test_a_damaged_statement_gives_a_draft_or_a_refusal(text):
    loads_or_is_refused(text)


@pytest.mark.slow
@pytest.mark.parametrize("piece", PIECES)
def test_a_long_run_of_one_piece_gives_a_draft_or_a_refusal(piece):
    run = piece * (5000 // len(piece))
    for text in (pages.CODEFORCES, PASTES["typed"], LEETCODE):
        loads_or_is_refused(
            re.sub("(?<=Constraints\n)|(?<=Constraints:\n)|(?<=one integer)", lambda _: run, text)
        )


def test_many_constraints_that_the_sample_breaks_are_all_quoted():
    constraints = [r"$1 \le N \le 500$", *(rf"$N \ge {least}$" for least in range(10, 190))]
    assert len(draft_of(statement(constraints, "N", "2")).unread) >= 180
