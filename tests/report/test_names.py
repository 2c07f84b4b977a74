"""A report calls a problem and its sizes by their own names, and its numbers add up."""

import pytest
from support import check

from oracle.inputs.formats.described import ReadFormat
from oracle.problems.file import ProblemFile, ProblemText
from oracle.report.reach import name_of, with_reach
from oracle.report.result import Report
from oracle.report.summary import pass_message
from oracle.report.words import circumstances
from oracle.search.reach import ValueReach
from oracle.statements import sources
from oracle.verdicts import Verdict


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("a = r.ints(r.int(1, 9), 0, 1)", ["len(a)"]),
        ("return r.ints(r.int(1, 9), 0, 1)", ["len(first)"]),
        ("return r.int(1, 9), r.rows(r.int(1, 9), range(3))", ["len(second)"]),
        ("s = [r.word('ab', 1, 9) for _ in range(r.int(1, 9))]", ["len(s)", "the length of s[i]"]),
        ("q = []\n    for _ in range(r.int(1, 9)):\n        q.append(r.int(0, 1))", ["len(q)"]),
        ("for _ in range(r.int(1, 9)):\n        r.int(0, 1)", ["the number of items"]),
    ],
)
def test_a_count_that_is_not_assigned_is_named_after_what_it_counts(body, names):
    text = f"def read(r):\n    {body}\ndef solve(first, second=0): ...\n"
    sizes = ReadFormat(ProblemFile(ProblemText(text, "p.py")).read).model.sizes
    assert sorted(name_of(size.label) for size in sizes) == names


@pytest.mark.parametrize(
    ("file", "title", "called"),
    [
        ("task.md", "C - Sort", "problem C - Sort"),
        ("abc1_c/en.md", "", "problem abc1_c"),
        ("abc1_c.md", "C - Sort", "problem abc1_c C - Sort"),
    ],
)
def test_a_problem_is_not_called_after_a_file_that_could_hold_any(file, title, called):
    report = Report("a.py", sources.name_of(file, title), title=title or None)
    assert circumstances(report) == called


def test_the_counts_in_a_headline_add_up():
    report = Report("a.py", cases=15, tried={"sample": 3, "tiny": 9, "extreme": 1})
    assert pass_message(report) == "passed 15 inputs (3 samples, 9 tiny, 1 extreme, 2 others)"


def test_values_that_reached_equally_far_share_a_phrase():
    values = [ValueReach("a", 900, 50), ValueReach("k", 7, 7), ValueReach("b", 900, 50)]
    report = with_reach(Report("a.py", verdict=Verdict.AC), [], values=values)
    assert report._reach_summary == (
        "a, b up to 900 (answers checked up to 50), k up to 7 (answers checked up to 7)"
    )


def test_the_reach_says_how_large_the_checked_values_were(write):
    problem = """import oracle
def read(r):
    n = r.int(1, 10**9)
    return n
def solve(n):
    if n > 50:
        raise oracle.TooLarge
    return n
"""
    report = check(write("a.py", "print(input())"), problem=str(write("p.py", problem)), cases=20)
    assert report._reach_summary == "n up to 1,000,000,000 (answers checked up to 50)"
