"""What all the right outputs for an input have in common, where there may be several.

They agree on whether an answer exists. They agree on the kinds and the number of their words too,
but only so far as the samples, and then the reference's answers, show that the input fixes those.

If the samples' outputs are `Yes 2 1` and `Yes 3 1 2` for inputs that begin with 2 and 3, then `No`,
`Yes banana` and `Yes 1` are surely wrong for the first. `Yes 1 2` may be right.
"""

import re
from collections.abc import Sequence

from oracle.problems.case import Case

_YES = {"yes", "possible", "true"}
_NO = {"no", "impossible", "false", "none", "unsolvable", ":("}
#: It can split a run of digits in only one way, or refusing a long word would take quadratic time.
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
#: A size that fixes the length of the output is among the first few numbers of the input.
_HEADER_WORDS = 4
#: One sample fits any rule for its length by chance, so a rule needs this many.
_FEWEST_SAMPLES = 2
#: Those may fit by chance too, so a rule counts only once this many right outputs have kept it.
_FEWEST_ANSWERS = 10
#: A number with more digits than this cannot be the count of an output's items.
_COUNT_DIGITS = 9


class CommonParts:
    def __init__(self, samples: Sequence[tuple[str, str]] = ()) -> None:
        """`samples` are the texts of inputs, each with a right output."""
        outputs = [_words(output) for _, output in samples]
        answers = [(text, _words(out)) for text, out in samples if not _is_refusal(_words(out))]
        #: How many words each of the samples' refusals has, such as 2 for `-1 -1`.
        self._refusal_lengths = set(map(len, filter(_is_refusal, outputs)))
        self._shows_negatives = any(_has_negative(output) for _, output in samples)
        self._is_numeric = all(_is_numeric(words) for _, words in answers) and bool(samples)
        #: Where the answers are any strings, `no` is one of them.
        self._is_free_text = not self._is_numeric and all(
            _values(words[:1]) for words in outputs or [[]]
        )
        #: The rules for an output's length that no right output has broken.
        self._length_rules: set[str] = set()
        #: The hashes of the first few inputs whose right outputs have kept them.
        self._kept_by: set[int] = set()
        may_count = all(_counts_itself(words) for _, words in answers)
        if len(answers) >= _FEWEST_SAMPLES and not may_count:
            self._length_rules = set.intersection(*(_length_rules(*answer) for answer in answers))

    def learn(self, case: Case) -> None:
        """Drop the rules for an output's length that this right output breaks."""
        if self._length_rules and not _is_refusal(expected := _words(case.expected or "")):
            self._length_rules &= _length_rules(case.text, expected)
            if len(self._kept_by) < _FEWEST_ANSWERS:
                self._kept_by.add(hash(case.text))

    def is_surely_wrong(self, case: Case, output: str) -> bool:
        """Say whether the output is wrong, however many right ones there are."""
        expected, actual = _words(case.expected or ""), _words(output)
        has_same_kinds = _is_numeric(actual) and _yes_or_no(expected) == _yes_or_no(actual)
        if self._is_numeric and _is_numeric(expected) and not has_same_kinds:
            return True
        right, found = (self._says_answer_exists(case, words) for words in (expected, actual))
        if right is False or found is False:
            return right != found
        if right and not found:
            return True
        is_length_fixed = self._length_rules and len(self._kept_by) == _FEWEST_ANSWERS
        if is_length_fixed and not (_is_refusal(expected) or _is_refusal(actual)):
            return len(_values(expected)) != len(_values(actual))
        return False

    def _says_answer_exists(self, case: Case, words: list[str]) -> bool | None:
        """Return None if the output does not say either way."""
        if _yes_or_no(words[:1]):
            return None if self._is_free_text else words[0] in _YES
        # Where negative numbers are usual, -1 may be an answer like any other.
        is_shown = len(words) in self._refusal_lengths
        is_plain = len(words) == 1 and "-" not in case.text
        may_be_a_value = self._shows_negatives or not (is_shown or is_plain)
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


def _yes_or_no(words: list[str]) -> list[bool]:
    """Return whether each test case has an answer, as far as the words say."""
    return [word in _YES for word in words if word in _YES or word in _NO]


def _values(words: list[str]) -> list[str]:
    return [word for word in words if word not in _YES and word not in _NO]


def _is_refusal(words: list[str]) -> bool:
    return bool(words) and (words[0] in _NO or set(words) == {"-1"})


def _is_numeric(words: list[str]) -> bool:
    return all(map(_NUMBER.fullmatch, _values(words)))


def _has_negative(output: str) -> bool:
    """A line that has only -1 says that there is no answer, so it does not count."""
    lines = [words for words in map(_words, output.splitlines()) if set(words) != {"-1"}]
    return any(word.startswith("-") for words in lines for word in words)


def _counts_itself(words: list[str]) -> bool:
    """Say whether the output may begin with its own length, which the program then chooses."""
    first, *rest = _values(words) or [""]
    if not (rest and first.isdecimal() and len(first) <= _COUNT_DIGITS):
        return first == "0"
    return any(count and len(rest) % count == 0 for count in (int(first), int(first) + 1))


def _length_rules(text: str, words: list[str]) -> set[str]:
    """Name each rule that gives the output's length: a constant, or a number of the input."""
    length = str(len(_values(words)))
    header = text.split(maxsplit=_HEADER_WORDS)[:_HEADER_WORDS]
    return {length, *(f"word {place}" for place, word in enumerate(header) if word == length)}
