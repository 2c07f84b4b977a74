"""What all the right outputs for an input have in common, where there may be several.

They agree on whether an answer exists. They agree on the kinds and the number of their words too,
but only so far as the samples show that the input fixes those.
"""

import re
from collections.abc import Sequence

from oracle.problems.case import Case

_YES = {"yes", "possible", "true"}
_NO = {"no", "impossible", "false", "none", "unsolvable", ":("}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
#: A size that fixes the length of the output is among the first few numbers of the input.
_HEADER_WORDS = 4
#: One sample fits any rule for its length by chance.
_FEWEST_SAMPLES = 2


class UniqueParts:
    def __init__(self, samples: Sequence[tuple[str, str]] = ()) -> None:
        """`samples` are the texts of inputs, each with a right output."""
        outputs = [_words(output) for _, output in samples]
        answers = [(text, _words(out)) for text, out in samples if not _is_refusal(_words(out))]
        self._shows_refusal = any(map(_is_refusal, outputs))
        self._shows_negatives = any(_has_negative(words) for _, words in answers)
        self._is_numeric = all(_is_numeric(words) for _, words in answers) and bool(samples)
        self._lengths: set[str] = set()
        if len(answers) >= _FEWEST_SAMPLES and not any(_counts_itself(w) for _, w in answers):
            self._lengths = set.intersection(*(_length_rules(*answer) for answer in answers))

    def differ(self, case: Case, output: str) -> bool:
        """Say whether the output is wrong, however many right ones there are."""
        expected, actual = _words(case.expected or ""), _words(output)
        right, found = (self._existence(case, words) for words in (expected, actual))
        if right is False or found is False:
            return right != found
        if right and not found:
            return True
        if self._is_numeric and _is_numeric(expected) and not _is_numeric(actual):
            return True
        rules = self._lengths & _length_rules(case.text, expected)
        if rules and not _counts_itself(expected) and not _is_refusal(actual):
            return len(_values(expected)) != len(_values(actual))
        return False

    def _existence(self, case: Case, words: list[str]) -> bool | None:
        """Return whether an output says that there is an answer, or None if it does not say."""
        if words[:1] and words[0] in _YES | _NO:
            return words[0] in _YES
        # Where negative numbers are usual, -1 may be an answer like any other.
        may_be_a_value = self._shows_negatives or not (self._shows_refusal or "-" not in case.text)
        return False if _is_refusal(words) and not may_be_a_value else None


def differ_in_a_list(one: str, other: str) -> bool:
    """Say whether two outputs differ in a list or a string, and not in a lone number."""
    lines, others = ([line.split() for line in text.strip().splitlines()] for text in (one, other))
    if len(lines) != len(others) or sorted(lines) == sorted(others):
        return True
    differing = (a + b for a, b in zip(lines, others, strict=True) if a != b)
    return any(len(words) > 2 or not _is_numeric(words) for words in differing)


def _words(output: str) -> list[str]:
    """Split an output, which may be JSON, into words in lower case."""
    return re.findall(r'[^\s\[\],"]+', output.lower())


def _values(words: list[str]) -> list[str]:
    return [word for word in words if word not in _YES | _NO]


def _is_refusal(words: list[str]) -> bool:
    return bool(words) and (words[0] in _NO or set(words) == {"-1"})


def _is_numeric(words: list[str]) -> bool:
    return all(map(_NUMBER.fullmatch, _values(words)))


def _has_negative(words: list[str]) -> bool:
    return any(word.startswith("-") and word != "-1" for word in words)


def _counts_itself(words: list[str]) -> bool:
    """Say whether the output may begin with its own length, which the program then chooses."""
    first, *rest = _values(words) or [""]
    if not (rest and first.isdecimal() and len(first) < 10):
        return first == "0"
    return any(count and len(rest) % count == 0 for count in (int(first), int(first) + 1))


def _length_rules(text: str, words: list[str]) -> set[str]:
    """Name each rule that gives the output's length: a constant, or a number of the input."""
    length = str(len(_values(words)))
    header = text.split(maxsplit=_HEADER_WORDS)[:_HEADER_WORDS]
    return {length, *(f"word {place}" for place, word in enumerate(header) if word == length)}
