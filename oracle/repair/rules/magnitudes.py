"""Rules for a large constant that is wrong: an infinity, a modulus, a bound or an array's size."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import product
from operator import add, mul, sub

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.declarations import scale_cost, widened_everywhere
from oracle.repair.rules.writing import quote, substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import unbracketed
from oracle.syntax.tree import Node

_INT_MAX = 2**31 - 1
#: A constant of this size or more may stand for infinity.
_LEAST_INFINITY = 99
#: The arrays of a solution hold no more than this.
_LARGEST_SIZE = 10**8
#: `INT_MAX`, `Long.MIN_VALUE` and the like. The first group is set for a type of 64 bits.
_NAMED_LIMIT = re.compile(r"(?:(LL?ONG\w*|Long)|U?INT|Integer)[_.](MAX|MIN)(?:_VALUE)?")
_IS_LONG = re.compile("^Long|L$")
USUAL_MODULI = (998244353, 1000000007)
_SCIENTIFIC = re.compile(r"(\d)e(\d+)")
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "<<": lambda value, bits: value * 2 ** min(bits, 99),
    "**": lambda value, power: min(value, 10**9) ** min(power, 30),
}


def infinities(code: Code) -> Edits:
    """Enlarge an infinity, at one place or wherever it is written."""
    places: dict[str, list[Node]] = defaultdict(list)
    for node, value in _constants(code).items():
        is_large = abs(value) >= _LEAST_INFINITY or "inf" in node.parent.first.text.lower()
        if is_large and not code.is_size(node):
            places[node.text].append(node)
    scale = scale_cost(code)
    for old, nodes in places.items():
        sign = "-" if _value(nodes[0]) < 0 else ""
        is_narrow = any(code.type_of(node.parent.first) == "int" for node in nodes)
        choices = code.dialect.infinities
        if any(_is_stored_in_long(code, node) for node in nodes):
            choices = tuple(sorted(choices, key=lambda huge: not _IS_LONG.search(huge)))
        for rank, huge in enumerate(choices):
            summary = say("Uses `{new}` in place of `{old}`.", new=sign + huge, old=quote(old))
            changes, cost = dict.fromkeys(nodes, sign + huge), scale + rank
            if huge.endswith("LL") and (wider := widened_everywhere(code)):
                both = say("{change} Uses `long long` to hold it.", change=summary)
                yield Edit(cost + COST["larger infinity in wider types"], changes | wider, both)
            if not (is_narrow and huge.endswith("LL")):
                yield Edit(cost + COST["larger infinity"], changes, summary, is_separable=True)
                cost += COST["larger infinity at one place"]
                yield from (Edit(cost, {node: sign + huge}, summary) for node in nodes)


def usual_moduli(code: Code) -> Edits:
    """Replace a large constant with one of the two moduli that nearly all problems use."""
    places: dict[float, list[Node]] = defaultdict(list)
    for node, value in _constants(code).items():
        if value > _LARGEST_SIZE // 10 and value % 10:
            places[value].append(node)
    for (value, nodes), modulus in product(places.items(), USUAL_MODULI):
        if value != modulus and "%" in code.root.text:
            summary = say("Uses `{new}` in place of `{old}`.", new=modulus, old=quote(nodes[0]))
            yield Edit(COST["usual modulus"], dict.fromkeys(nodes, str(modulus)), summary)


def starting_values(code: Code) -> Edits:
    """Start a minimum or a maximum from infinity, and not from zero."""
    for variable in (one for one in code.variables if one.first_value.text in ("0", "-1")):
        for huge in code.dialect.infinities[:2]:
            if not (huge.endswith("LL") and code.type_of(variable.binding) == "int"):
                yield substitution(
                    COST["start from minus infinity"], variable.first_value, f"-{huge}"
                )
                yield substitution(COST["start from infinity"], variable.first_value, huge)


def powers_of_ten(code: Code) -> Edits:
    """Turn `1e8` into `2e8`, `1e9` or `1e7`, as where a binary search stops short of the answer."""
    for node in code.all(types.NUMBERS):
        if (found := _SCIENTIFIC.fullmatch(node.text)) and not code.is_size(node):
            digit, power, scale = int(found[1]), int(found[2]), scale_cost(code)
            yield substitution(scale + COST["double a number"], node, f"{2 * digit}e{power}")
            yield substitution(scale + COST["add a zero"], node, f"{digit}e{power + 1}")
            yield substitution(COST["drop a digit"], node, f"{digit}e{power - 1}")


def small_arrays(code: Code) -> Edits:
    """Enlarge all the arrays of one size together, since one that is too small is seldom alone."""
    by_size: dict[int, list[Node]] = defaultdict(list)
    for node, value in _constants(code).items():
        if code.is_size(node) and 10 <= value < _LARGEST_SIZE:
            by_size[int(value)].append(node)
    for size, nodes in by_size.items():
        for rank, larger in enumerate((size + 2, size * 2, size * 10)):
            summary = say("Makes room for {new} items, not {old}.", new=larger, old=size)
            cost = COST["larger array"] + scale_cost(code) + rank
            if larger < _LARGEST_SIZE:
                yield Edit(cost, dict.fromkeys(nodes, str(larger)), summary)


def _is_stored_in_long(code: Code, value: Node) -> bool:
    variable = code.variable_at.get(value.parent.first)
    declared = variable and (code.type_of(variable.binding) or variable.binder["type"].text)
    return declared in ("long", "long long")


def _constants(code: Code) -> dict[Node, float]:
    """Return each whole constant expression, such as `1e9 + 7`, with its rough value."""
    values = {node: value for node in code.nodes if node.named and (value := _value(node))}
    return {node: value for node, value in values.items() if node.parent not in values}


def _value(node: Node) -> float:
    """Return the value of a constant expression, or 0 for any other node."""
    if node.type in types.NUMBERS:
        text = re.sub(r"[_']|[lLuUn]+$", "", node.text)
        if re.fullmatch(r"-?0[xX][\da-fA-F]{1,16}", text):
            return int(text, 16)
        return float(text) if re.fullmatch(r"-?\d{1,30}(\.\d*)?(e\d\d?)?", text) else 0
    if node.type in ("identifier", "field_access") and (limit := _NAMED_LIMIT.fullmatch(node.text)):
        return (2**63 if limit[1] else _INT_MAX) * (1 if limit[2] == "MAX" else -1)
    if node.type == "parenthesized_expression" and node.role != "condition":
        return _value(unbracketed(node))
    if node.type in types.UNARIES and node.operator.text == "-":
        return -_value(node.last)
    if node.type in types.BINARIES and node.operator.text in _OPERATIONS:
        right = _value(node.last)
        left = right and _value(node.first)
        result = _OPERATIONS[node.operator.text](left, right) if left and right > 0 else 0
        return float(max(-1e99, min(result, 1e99))) if not isinstance(result, complex) else 0
    return 0
