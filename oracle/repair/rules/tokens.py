"""Rules that replace one operator, word, number or string with another."""

import re
from difflib import get_close_matches
from functools import cache
from itertools import product
from math import log2

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST, Cost
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.writing import substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import is_output
from oracle.syntax.tree import Node
from oracle.syntax.variables import NUMBER

#: The operators that only some languages have.
_ONLY_IN = {"//": {"python"}, "//=": {"python"}, "**": {"python", "javascript"}}
#: Each group holds words that people take for each other.
_CONFUSED_WORDS = [
    group.split()
    for group in re.split(
        r",\s*",
        """min max, True False, true false, break continue, any all, floor ceil round,
        upper lower, isupper islower, toUpperCase toLowerCase, find rfind, indexOf lastIndexOf,
        bisect_left bisect_right, lower_bound upper_bound, pop popleft, append appendleft,
        pop shift, front back, push_back push_front, pollFirst pollLast, poll peek,
        addFirst addLast, first second, first last, floor lower, ceiling higher, add contains,
        contains startsWith endsWith, startswith endswith,
        MAX_VALUE MIN_VALUE, INT_MAX INT_MIN, permutations combinations, print println,
        greater less, next nextLine, err out, cerr cout, x y, r c, row col""",
    )
]
_NOT_IN_CPP = {
    "err",
    "last",
    "shift",
    "popleft",
    "appendleft",
    "add",
    "lower",
    "println",
    "nextLine",
    "rfind",
    "startsWith",
    "endsWith",
}
_OTHER_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
#: A decimal integer and its suffix, as in `7`, `7.0` or `7LL`.
_INTEGER = re.compile(r"(0|[1-9]\d{0,18})(\.0|[Ll]*)")


def operators(code: Code) -> Edits:
    """Replace an operator with another, or write `==` for the `=` of `if (a = b)`."""
    for node in code.all(types.BINARIES | types.ASSIGNMENTS | {"update_expression"}):
        if node.operator.text in ("=", "+", "<<", ">>") and not code.is_number(node.first):
            continue
        for operator in (child for child in node.children if not child.named):
            for other, cost in _replacements(operator.text).items():
                if code.grammar in _ONLY_IN.get(other, {code.grammar}):
                    yield substitution(cost, operator, other)
        is_whole_value = node.parent.role == "arguments" or node.role == "condition"
        if node.operator.text == "==" and node.parent.type == "expression_statement":
            yield substitution(COST["comparison for an assignment"], node.operator, "=")
        if node.operator.text == "=" and (is_whole_value or node.parent.role == "condition"):
            yield substitution(COST["assignment for a comparison"], node.operator, "==")


def commas_for_and(code: Code) -> Edits:
    """In C, `i < n, j < m` is a condition that only looks at `j`."""
    for node in code.all({"comma_expression"}):
        if node.first.operator.text in types.COMPARISON_OPERATORS and node.parent.type != node.type:
            commas = [child for one in node.find(node.type) for child in one.children]
            changes = {one: f" {code.dialect.logical_and}" for one in commas if one.type == ","}
            yield substitution(COST["comma for and"], node, node.rewritten(changes))


def wrong_comparisons(code: Code) -> Edits:
    """Change both the operator of a comparison and one of its names: `a == b[i]` to `a > c[i]`."""
    for node in code.all(types.BINARIES):
        if node.operator.text not in types.COMPARISON_OPERATORS or len(node.operands) != 2:
            continue
        signs = _replacements(node.operator.text)
        for side in node.operands:
            name = next((one for one in side.walk() if one in code.variable_at), None)
            others = code.visible_of_kind(name, code.variable_at[name].kind)[:4] if name else []
            for (rank, other), sign in product(enumerate(others, 1), signs):
                if name and str(other) != name.text:
                    text = node.rewritten({name: str(other), node.operator: sign})
                    yield substitution(
                        COST["operator and name of a comparison"] + log2(rank), node, text
                    )


def range_tests(code: Code) -> Edits:
    """Exchange `<` and `<=` at several places of one condition, such as `0 < y < n and 0 < x < m`.

    The edits change all of the signs, or every second one: the lower bounds, or the upper bounds.
    """
    summary = say("Changes whether the ends of the range count as inside it.")
    for statement in code.statements:
        tests = statement["condition"].find(*types.BINARIES)
        signs = [sign for test in tests for sign in test.children if sign.type in _OTHER_STRICTNESS]
        signs.sort(key=lambda sign: sign.start)
        for chosen in (signs, signs[::2], signs[1::2]):
            if len(chosen) > 1:
                yield Edit(
                    COST["ends of a range test"],
                    {sign: _OTHER_STRICTNESS[sign.type] for sign in chosen},
                    summary,
                )


def confused_words(code: Code) -> Edits:
    absent = _NOT_IN_CPP - code.source.syntax.names if code.is_c_or_cpp else set()
    for node in code.nodes:
        if node.children or node in code.variable_at or node.parent.type in types.STRINGS:
            continue
        for group in _CONFUSED_WORDS:
            if node.text in group:
                others = (word for word in group if word != node.text and word not in absent)
                yield from (substitution(COST["confused word"], node, word) for word in others)


def constants(code: Code) -> Edits:
    """Replace a whole number with a nearby one, with another of the program's, or with a name."""
    literals = [(node, found) for node in code.all(types.NUMBERS) if (found := integer_in(node))]
    used = {value for _, (value, _) in literals}
    for node, (value, suffix) in literals:
        if (len(node.text) > 1 or not node.function) and code.is_size(node):  # See `small_arrays`.
            continue
        for other, cost in _other_numbers(value, used).items():
            is_pointless = other <= 0 and node.parent.operator.text in types.ARITHMETIC_OPERATORS
            if other != value and not is_pointless and fits_type(code, other, suffix):
                yield substitution(cost, node, f"{other}{suffix}")
        cost = (
            COST["variable for a large number"]
            if value > 2
            else COST["variable for a small number"]
        )
        for rank, variable in enumerate(code.visible_of_kind(node, NUMBER), 1):
            yield substitution(cost + log2(rank) / 2, node, str(variable))


def strings(code: Code) -> Edits:
    """Spell a string as the right answers do, change its case, or use another one."""
    literals = [node for node in code.all(types.STRINGS) if len(node.text) < 80]
    answers = {answer.lower(): answer for answer in code.hints.usual_answers}
    for node in literals:
        mark, content = node.text[-1], node.text[1:-1]
        word = content.removesuffix("\\n")
        for answer in get_close_matches(word.lower(), answers):
            yield substitution(
                COST["string as the answers spell it"],
                node,
                node.text.replace(word, answers[answer]),
            )
        others = {one.text[1:-1] for one in literals if one.type == node.type} - {content}
        for other in sorted(others, key=lambda one: (abs(len(one) - len(content)), one))[:6]:
            yield substitution(COST["another string of the program"], node, mark + other + mark)
        variants = (word.swapcase(), word.capitalize(), word.strip(), f"{word} ", f"{word}\\n", "")
        for variant in variants[:1] if node.type.startswith("char") else variants:
            yield substitution(
                COST["case or blanks of a string"],
                node,
                mark + variant + content[len(word) :] + mark,
            )


def words_of_the_input(code: Code) -> Edits:
    """Spell a string as a failing input does, as `"AtCoder"` for `"Atcoder"`."""
    words = sorted(set(re.findall(r"[A-Za-z]{2,}", code.hints.failing_inputs)))
    lowered = [word.lower() for word in words]
    for node in code.all(types.STRINGS):
        own = node.text[1:-1]
        close = get_close_matches(own.lower(), lowered) if len(own) < 80 else []
        for word in (one for one in words if one.lower() in close and one != own):
            text = node.text[0] + word + node.text[-1]
            yield substitution(COST["string as the input spells it"], node, text)


def printed_answers(code: Code) -> Edits:
    """Print one of the usual answers, such as `No` or `-1`, in place of a constant or a value."""
    for call in filter(is_output, code.all(types.CALLS)):
        printed = call["arguments"].first
        is_constant = printed.type in types.STRINGS | types.NUMBERS | types.UNARIES
        if printed and (is_constant or call.statement.parent.statement.type == "if_statement"):
            for answer in code.hints.usual_answers:
                text = f'"{answer}"' if answer.isalpha() else answer
                yield substitution(
                    COST["usual answer for a constant"]
                    if is_constant
                    else COST["usual answer for a value"],
                    printed,
                    text,
                )


def integer_in(node: Node) -> tuple[int, str] | None:
    """Return the value of a whole number in decimal, and its suffix such as `L`."""
    found = _INTEGER.fullmatch(node.text)
    return (int(found[1]), found[2]) if found else None


def fits_type(code: Code, value: int, suffix: str) -> bool:
    """Tell whether a literal with this suffix can hold the value."""
    return not code.dialect.wider_types or value < (1 << 63 if suffix else 1 << 31)


@cache
def _replacements(operator: str) -> dict[str, Cost]:
    """Return the operators that may have been meant. The table has them in rows like "< to <="."""
    start = f"{operator} to "
    return {row.removeprefix(start): cost for row, cost in COST.items() if row.startswith(start)}


def _other_numbers(value: int, used: set[int]) -> dict[int, float]:
    """Return the numbers that may have been meant in place of `value`, with their costs.

    `used` holds the program's own numbers. A number that is listed twice gets the later cost.
    """
    nearest_used = sorted((one for one in used if one > 2), key=lambda one: (abs(one - value), one))
    others = dict.fromkeys(nearest_used[:6], COST["another number of the program"])
    others |= {
        0: COST["number to 0"],
        1: COST["number to 1"],
        2: COST["number to 2"],
        -1: COST["number to -1"],
    }
    others |= dict.fromkeys((value + 2, abs(value - 2)), COST["number off by two"])
    if value > 4:
        others |= {
            value * 2: COST["double a number"],
            value * 10: COST["add a zero"],
            value * 1000: COST["add three zeros"],
            value // 2: COST["halve a number"],
            value // 10: COST["drop a digit"],
        }
    return others | {
        value + 1: COST["number plus 1"],
        value - 1: COST["number minus 1"] if value else COST["number to -1"],
    }
