"""Write a solver's result as text, and compare the white space and numbers of two outputs."""

import re
from decimal import Decimal
from numbers import Integral, Real

from oracle.message import say


def as_output(result: object, *, reals: bool = False) -> str:
    """Turn what a solver returned into the text that a program would print.

    `[1, 2]` makes two lines, and `[[1, 2], [3, 4]]` makes the lines `1 2` and `3 4`. A float is
    allowed only with `reals`.
    """

    def written(item: object, between: str) -> str:
        if isinstance(item, list | tuple):
            nested = any(isinstance(inner, list | tuple) for inner in item)
            return ("\n" if nested else between).join([written(inner, " ") for inner in item])
        if isinstance(item, str) or (isinstance(item, Integral) and not isinstance(item, bool)):
            return str(item)
        if isinstance(item, bool) or not isinstance(item, Real | Decimal):
            raise TypeError(say("it returned {item!r:.40}, not text or numbers", item=item))
        if not reals:  # Or 8.0 would be the only right way to print 8.
            raise TypeError(say("it returned {item!r}: set TOLERANCE, or return text", item=item))
        return f"{Decimal(repr(float(item))):f}"

    text = written(result, "\n")
    return text if text.endswith("\n") or not text else f"{text}\n"


def trimmed(output: str) -> str:
    """Remove the white space that judges ignore, at the end of each line and of the output."""
    return "\n".join([line.rstrip(" \t\r") for line in output.rstrip().split("\n")])


def same_layout(expected: str, output: str) -> bool:
    """Compare two outputs as a judge does, to which a space and a line break are alike."""
    return output == expected or _flat(output) == _flat(expected)


def has_layout(expected: str) -> bool:
    """Say whether the white space is part of the answer, as in a triangle of stars."""
    return _flat(expected) != " ".join(expected.split())


def wrapped_number(output: str, right: str) -> tuple[int, int, int] | None:
    """Tell whether the first wrong number is the right one cut down to 32 or 64 bits.

    If so, return both numbers and the bits.
    """
    pairs = zip(output.split(), right.split(), strict=False)
    words = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    if not all(re.fullmatch(r"-?\d{1,40}", word) for word in words):
        return None
    actual, expected = map(int, words)
    for bits in (32, 64):
        is_too_large = abs(expected) >= 1 << (bits - 1) and abs(actual) < 1 << bits
        # A small output, such as 0, could be that far from a round answer by chance.
        is_telling = abs(actual) > 1 and actual != expected
        if is_too_large and is_telling and (actual - expected) % (1 << bits) == 0:
            return actual, expected, bits
    return None


def _flat(output: str) -> str:
    return trimmed(output).replace("\n", " ")
