"""Rules that read the mistake off the output: the value is right, but it is written another way.

Here is what a program printed, and what was expected:

    [1, 2]     1 2         a whole list is printed
    7          07          the leading zeros are missing
    Tomsan     Tom san     a string of the program lacks a letter, or has one too many
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.magnitudes import USUAL_MODULI
from oracle.repair.rules.writing import as_operand, extended, substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import arguments, is_output
from oracle.syntax.tree import Node
from oracle.syntax.variables import NUMBER

#: Only so many letters of the first wrong line are compared, since that takes quadratic time.
_COMPARED_LETTERS = 200
#: A difference of more letters than this is no slip of the hand.
_SLIP_LETTERS = 3
_NO_PLAIN_VALUES = types.STRINGS | {"list_splat", "keyword_argument", "spread_element"}
_PLAIN = re.compile(r"[\w .,:!?-]*")


def printed_lists(code: Code) -> Edits:
    """Print the items of a list, or one of them, where the list came out in its brackets."""
    printed, expected = _first_wrong_line(code)
    if not printed.startswith(("[", "(")) or expected.startswith(("[", "(")):
        return
    for value in _printed_values(code):
        operand = as_operand(value)
        for form in code.dialect.print_conversions:
            yield substitution(COST["items of a printed list"], value, form.format(operand))
        for index in ("0", *map(str, code.visible_of_kind(value, NUMBER))):
            for form in code.dialect.item:
                yield substitution(
                    COST["one item of a printed list"], value, form.format(operand, index)
                )


def formatted_strings(code: Code) -> Edits:
    """In Python, print `n` for `f"n = {n}"`, and `y, m` for `"y m"`."""
    for string in code.all(types.STRINGS):
        if not (code.is_python and is_output(string.parent.parent)):
            continue
        values = [one.first.text for one in string.operands if one.type == "interpolation"]
        words = " ".join(one.text for one in string.find("string_content")).split()
        if not values and set(words) <= set(map(str, code.visible(string))):
            values = words
        if values:
            yield substitution(COST["values for a string"], string, ", ".join(values))


def unreduced_answers(code: Code) -> Edits:
    """Take the remainder of a printed value, if that is all that the first wrong number lacks."""
    printed, expected = _first_wrong_line(code)
    if not (printed.removeprefix("-").isdecimal() and expected.isdecimal()):
        return
    for modulus, value in product(USUAL_MODULI, _printed_values(code)):
        if int(printed) % modulus == int(expected):
            summary = say("Takes the remainder modulo `{modulus}`.", modulus=str(modulus))
            changes = {value: extended(code, value, "%", modulus)}
            yield Edit(COST["remainder that the output lacks"], changes, summary)


def printed_infinities(code: Code) -> Edits:
    """Print -1 in place of the infinity that a minimum started from."""
    printed, expected = _first_wrong_line(code)
    if expected != "-1" or not re.fullmatch(r"\d{6,19}|inf", printed):
        return
    suffix = "L" if code.grammar == "java" else ""
    infinity = 'float("inf")' if printed == "inf" else printed + suffix
    for value in _printed_values(code):
        test = code.binary(as_operand(value), ">=", infinity)
        text = f"-1 if {test} else {value}" if code.is_python else f"{test} ? -1 : {value}"
        yield substitution(COST["-1 for an infinity"], value, text)


def leading_zeros(code: Code) -> Edits:
    printed, expected = _first_wrong_line(code)
    if code.dialect.zero_filled and printed != expected == printed.zfill(len(expected)):
        for value in _printed_values(code):
            text = code.dialect.zero_filled.format(value, width=len(expected))
            yield substitution(COST["leading zeros"], value, text)


def mistyped_letters(code: Code) -> Edits:
    """Add to a string what the output lacks, or take from it what the output has too much of."""
    printed, expected = _first_wrong_line(code)
    changes = [
        one for one in SequenceMatcher(None, printed, expected).get_opcodes() if one[0] != "equal"
    ]
    if not changes:
        return
    _, start, end, right_start, right_end = changes[0]
    wrong, right = printed[start:end], expected[right_start:right_end]
    if max(len(wrong), len(right)) > _SLIP_LETTERS or not _PLAIN.fullmatch(wrong + right):
        return
    for node in code.all(types.STRINGS):
        content = node.text[1:-1]
        if node.type.startswith("char") or node.text[0] not in "\"'" or "\\" in content:
            continue
        # The string is printed at some place that touches the difference.
        for at in range(max(0, end - len(content)), start + 1):
            if printed.startswith(content, at):
                text = content[: start - at] + right + content[end - at :]
                yield substitution(
                    COST["letters of the expected output"],
                    node,
                    node.text[0] + text + node.text[-1],
                )
    if right == " " and not wrong and code.grammar in ("java", "javascript"):
        for value in _printed_values(code):
            yield substitution(
                COST["space after a value"], value, code.binary(as_operand(value), "+", '" "')
            )


def mistyped_outputs(code: Code) -> Edits:
    """Correct a constant that is printed as it stands, such as one entry of a table.

    If the program prints 3458 in place of 3858, and has 3458 in its text, that may be a typo.
    """
    pairs = zip(code.hints.symptom.output.split(), code.hints.expected.split(), strict=False)
    wrong, right = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    if len(wrong) < 2 or not re.fullmatch(r"[\w.:!?-]{1,80}", right):
        return
    for node in code.all(types.NUMBERS | types.STRINGS):
        if wrong in re.findall(r"[\w.:!?-]+", node.text.replace("\\n", " ")):
            yield substitution(
                COST["constant from the expected output"], node, node.text.replace(wrong, right)
            )


def _first_wrong_line(code: Code) -> tuple[str, str]:
    """Return the line as it was printed, and as it should be."""
    lines = zip(
        code.hints.symptom.output.splitlines(), code.hints.expected.splitlines(), strict=False
    )
    printed, expected = next(
        (pair for pair in lines if pair[0].split() != pair[1].split()), ("", "")
    )
    return printed.strip()[:_COMPARED_LETTERS], expected.strip()[:_COMPARED_LETTERS]


def _printed_values(code: Code) -> Iterator[Node]:
    for call in filter(is_output, code.all(types.CALLS)):
        yield from (value for value in arguments(call)[:1] if value.type not in _NO_PLAIN_VALUES)
