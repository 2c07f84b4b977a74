"""Compare the numbers of two outputs, where the statement allows an error."""

import json
import re
from math import isfinite
from typing import Any, NamedTuple

_INTEGER = re.compile(r"[-+]?\d+")


class Tolerance(NamedTuple):
    """A number is near enough if it is within either error."""

    absolute: float
    relative: float
    #: Whether every answer is a real number. Otherwise two integers must be equal, as a count must.
    covers_integers: bool = False

    def allows_words(self, expected: str, output: str) -> bool:
        right, words = expected.split(), output.split()
        return len(right) == len(words) and all(map(self._allows_word, right, words))

    def allows_result(self, expected: str, output: str) -> bool:
        """Compare what two functions return, as JSON."""
        try:
            return self._allows_value(json.loads(expected), json.loads(output))
        except (ValueError, OverflowError):
            return False

    def _allows_word(self, right: str, word: str) -> bool:
        if right == word:
            return True
        if not self.covers_integers and _INTEGER.fullmatch(right) and _INTEGER.fullmatch(word):
            return _without_zeros(right) == _without_zeros(word)
        try:
            return self._is_near(float(right), float(word))
        except ValueError:
            return False

    def _allows_value(self, right: Any, found: Any) -> bool:
        if type(right) is list and type(found) is list:
            return len(right) == len(found) and all(map(self._allows_value, right, found))
        kinds = {type(right), type(found)}
        if kinds <= {int, float} and (self.covers_integers or float in kinds):
            return right == found or self._is_near(right, found)
        return len(kinds) == 1 and bool(right == found)

    def _is_near(self, right: float, found: float) -> bool:
        allowed = max(self.absolute, self.relative * abs(right))
        return isfinite(right) and abs(found - right) <= allowed


def are_all_real(outputs: list[str]) -> bool:
    """Say whether there are outputs, and every number in them has a decimal point."""
    numbers = [number for output in outputs for number in re.findall(r"[\d.]+", output)]
    return bool(numbers) and all("." in number for number in numbers)


def _without_zeros(integer: str) -> tuple[bool, str]:
    digits = integer.lstrip("+-0")
    return integer.startswith("-") and bool(digits), digits
