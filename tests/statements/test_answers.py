"""What a statement's wording says of the right outputs."""

import pytest

from oracle.statements.description import Answers
from oracle.statements.reading.answers import answers_of

NUMBER, LIST, YES, REAL = ["7\n"], ["2 1 3\n"], ["Yes\n", "No\n"], ["1.500\n"]


def how_many(samples, output="Print the answer.", narrative="", notes=""):
    answers = answers_of(output, narrative, notes, samples)
    return "several" if answers.are_several else "doubt" if answers.doubt else "one"


@pytest.mark.parametrize(
    ("samples", "text", "expected"),
    [
        (NUMBER, {}, "one"),
        (LIST, {"narrative": "Reverse the list."}, "one"),
        (NUMBER, {"output": "If there are multiple solutions, print any of them."}, "several"),
        (NUMBER, {"output": "If there is such an $X$, print such an $X$."}, "several"),
        (NUMBER, {"notes": "`4` would also be accepted."}, "doubt"),
        (NUMBER, {"notes": "Any two of them differ, so we should print $7$."}, "one"),
        (NUMBER, {"narrative": "He may take any of the coins."}, "one"),
        (LIST, {"output": "Find a pair that satisfies this. If there is none, print -1."}, "doubt"),
        (LIST, {"output": "If there is no way, print -1. Otherwise print $n$ integers."}, "doubt"),
        (LIST, {"narrative": "The king is happy as long as no two guests quarrel."}, "doubt"),
        (LIST, {"notes": "The reverse of this row works too."}, "doubt"),
        (LIST, {"output": "Print one such row that is lexicographically smallest."}, "one"),
        (LIST, {"narrative": "He may walk anywhere. For each town, find the least cost."}, "one"),
        (["Bob\n"], {"narrative": "Alice may take any stone. Print `Alice` or `Bob`."}, "one"),
        (["Yes\n1 2\n"], {}, "doubt"),
        (YES, {"output": "Small letters are fine as well."}, "doubt"),
        (YES, {"output": "Note that the judge is case-sensitive."}, "one"),
        (REAL, {}, "doubt"),
    ],
)
def test_a_choice_is_either_understood_or_a_doubt(samples, text, expected):
    assert how_many(samples, **text) == expected


@pytest.mark.parametrize(
    ("sentence", "absolute", "relative"),
    [
        ("An absolute or relative error of at most $10^{-6}$ is accepted.", 1e-6, 1e-6),
        ("Its absolute error must not exceed $5 \\times 10^{-3}$.", 5e-3, None),
        ("The relative error may be up to 1e-4.", None, 1e-4),
        ("Any answer within 10⁻⁵ of the true one will do.", 1e-5, None),
        ("It may differ from ours by 0.01%.", None, 1e-4),
        ("It needs absolute error $10^{-3}$ or relative error $10^{-8}$.", 1e-3, 1e-8),
        ("It is right if $\\frac{|a - b|}{\\max(1, |b|)} \\le 10^{-9}$.", 1e-9, 1e-9),
    ],
)
def test_a_tolerance_is_read_as_stated(sentence, absolute, relative):
    assert answers_of(sentence, "", "", REAL) == Answers(absolute, relative)


@pytest.mark.parametrize(
    ("sentence", "samples", "expected"),
    [
        ("You can print each letter in any case (upper or lower).", YES, {"ignores_case": True}),
        ("The checker is case-insensitive.", YES, {"ignores_case": True}),
        ("In any case, end the line.", YES, {}),
        ("You may print the indices in any order.", LIST, {"any_order": True}),
    ],
)
def test_a_freedom_of_case_or_order_is_not_several_answers(sentence, samples, expected):
    assert answers_of(sentence, "", "", samples) == Answers(**expected)
