"""Read the error that a sentence allows in real numbers."""

import re
from typing import NamedTuple

from oracle.statements.reading.latex import uniform

_OF_AN_ERROR = re.compile(
    r"error|precision|accura|toleran|\bwithin\b|\bdiffer|\||deviat|\boff by|f[au]rther|close",
    re.IGNORECASE,
)
#: A small number, as in `5 * 10^{-3}`, `1e-6`, `0.001` or `0.1%`. A paste may have lost the `^`.
_SMALL_NUMBER = re.compile(
    r"(?:(\d(?:\.\d+)?) ?\* ?)?\{?10\}? ?\^? ?[{(]? ?- ?(\d\d?)|\b(\d(?:\.\d+)?)[eE]-(\d\d?)"
    r"|\b(0\.0+\d+|0\.[15]|\d(?:\.\d+)?(?= ?\\?%))\b( ?\\?%)?"
)
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_PLACES = re.compile(r"(?:at least|up to|to) \$?(\d\d?)\$? (?:correct )?(?:decimal|digits after)")


class Errors(NamedTuple):
    absolute: float | None
    relative: float | None


def errors_in(sentence: str) -> Errors | None:
    """Where the kind of error is not named, either will do, so that no right answer is refused."""
    if not _OF_AN_ERROR.search(sentence):
        return None
    text = uniform(re.sub(r"\$|`[^`]*`", "", sentence).translate(_RAISED))
    numbers = list(_SMALL_NUMBER.finditer(text))
    if not numbers:
        places = _PLACES.search(sentence)
        return Errors(float(f"1e-{places[1]}"), float(f"1e-{places[1]}")) if places else None
    if numbers[0][6]:
        return Errors(None, _value(numbers[0]) / 100)
    kinds = list(re.finditer("absolute|relative", text.lower()))
    first = _value(numbers[0])
    if len(kinds) == len(numbers) == 2 and kinds[0].end() < numbers[0].start() < kinds[1].start():
        named = {kind[0]: _value(number) for kind, number in zip(kinds, numbers, strict=True)}
    else:
        named = {kind[0]: first for kind in kinds}
    if named:
        return Errors(named.get("absolute"), named.get("relative"))
    is_a_distance = not re.search(r"(?i)error|precision|accura|toleran|\\frac|/|max", text)
    return Errors(first, None if is_a_distance else first)


def _value(number: re.Match[str]) -> float:
    factor, exponent, mantissa, power, decimal, _ = number.groups()
    return float(decimal or f"{factor or mantissa or 1}e-{exponent or power}")
