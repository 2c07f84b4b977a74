"""Find where a sample's output ends, in text that does not mark it.

A remark on the sample, or the page's footer, may follow the output directly:

    7              the first line is always output
    1 2 4          so is a line of the same kind: here, of numbers
    1+2+4=7.       this could be either, so it is kept apart, as the *tail*
    Add them up.   a sentence, or a formula, begins the remark

The reference's answer later decides how much of the tail is output.
"""

import re
from itertools import takewhile

from oracle.statements.pasted import Paste

#: A formula is copied as up to this many lines.
_LINES_OF_A_FORMULA = 150
_NUMBERS = re.compile(r"[-\d\s]*(?:\.\d[-\d\s]*)*")
_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")


def split_output(lines: list[str], paste: Paste | None) -> tuple[list[str], list[str], list[str]]:
    """Return the lines of the output, of the tail and of the remark."""
    lines = lines[len(list(takewhile(lambda line: not line.strip(), lines))) :]
    end = next((at for at in range(1, len(lines)) if _is_prose(lines[at], lines[0])), len(lines))
    sure = next((at for at in range(1, end) if not _is_alike(lines[at], lines[0])), end)
    if paste and sure < len(lines):
        # A formula's first lines may look like output, or like nothing in particular.
        for at in range(max(1, sure - _LINES_OF_A_FORMULA), min(end, sure + _LINES_OF_A_FORMULA)):
            if paste.begins_formula("\n".join(lines[at : at + 2 * _LINES_OF_A_FORMULA])):
                sure, end = min(sure, at), at
                break
    return lines[:sure], lines[sure:end], lines[end:]


def _is_prose(line: str, first: str) -> bool:
    """An output may be sentences itself, as in "Case #1: no way". Its first line shows that."""
    if _is_alike(line, first):
        return False
    leads_to_formula = line.endswith((" ", "-", "(")) and _WORD.search(line)
    is_sentence = len(line.split()) > 2 and _WORD.search(line) and _WORD.search(line, 1)
    is_marked = line[0].isupper() or line[0].isdigit() or line.rstrip().endswith((".", ":", ","))
    return bool(
        leads_to_formula or (is_sentence and is_marked) or not line.isascii() or "$" in line
    )


def _is_alike(line: str, first: str) -> bool:
    """Whether a line is of numbers, a yes or a no, or has the shape of the first."""
    if _NUMBERS.fullmatch(line) or line.strip().lower() in ("yes", "no", "impossible"):
        return True
    has_same_letters = set(line) <= set(first) or (line + first).isupper()
    is_row = " " not in first and len(line) == len(first) and has_same_letters
    return is_row or re.sub(r"\d+", "0", line) == re.sub(r"\d+", "0", first)
