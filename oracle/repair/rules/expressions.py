"""Rules for an expression whose pieces are in the wrong order, or that has a piece too many."""

from itertools import combinations, pairwise

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.writing import as_operand, bracketed_for, quote, substitution, swap
from oracle.syntax import node_types as types
from oracle.syntax.node_types import COMPARISON_OPERATORS, LOGICAL_OPERATORS
from oracle.syntax.structure import arguments, callee, is_output, unbracketed
from oracle.syntax.tree import NOTHING, Node
from oracle.syntax.variables import is_read, is_used_as_object

#: Lists longer than this are data, in which a misplaced or surplus item is too rare to look for.
_LONGEST_LIST = 16


def swapped_operands(code: Code) -> Edits:
    """Swap the two sides of `a - b` or `a = b`, the indices of `a[i][j]`, and the like."""
    for node in code.nodes:
        if node.type in types.BINARIES and node.operator.text in ("-", "/", "//", "%", "**", "in"):
            yield swap(COST["swap operands"], node.first, node.last)
        elif node.type in types.ASSIGNMENTS and node.last.type in {*types.SUBSCRIPTS, "identifier"}:
            yield swap(COST["swap the sides of an assignment"], node.first, node.last)
        elif node.type in types.TERNARIES:
            yield swap(
                COST["swap the values of a choice"], node["consequence"] or node.first, node.last
            )
        elif node.type in types.SUBSCRIPTS and node.first.type in types.SUBSCRIPTS:
            yield swap(COST["swap indices"], node.last, node.first.last)
        elif node.role == "arguments" or node.type in ("tuple", "expression_list", "pattern_list"):
            yield from (swap(COST["swap arguments"], *pair) for pair in pairwise(node.operands[:6]))


def surplus_operands(code: Code) -> Edits:
    """Keep one side of a binary operation, or one half of `a < b < c`."""
    for node in code.all(types.BINARIES):
        operator = node.operator.text
        if operator in LOGICAL_OPERATORS:
            yield from (_keeping(COST["drop a clause"], node, side, side) for side in node.operands)
        elif operator not in COMPARISON_OPERATORS:
            yield _keeping(
                COST["drop an operand of 1"]
                if node.last.text == "1"
                else COST["drop the right operand"],
                node,
                node.first,
                node.first,
            )
            if not is_output(node):  # Its left operand is the stream.
                yield _keeping(COST["drop the left operand"], node, node.last, node.last)
        elif len(node.operands) == 3:
            yield from (
                _keeping(COST["drop half of a chained comparison"], node, *pair)
                for pair in pairwise(node.operands)
            )


def surplus_wrappers(code: Code) -> Edits:
    """Drop a sign, a cast, a choice or a call from around a value."""
    for node in code.all(types.UNARIES | {"cast_expression"}):
        yield substitution(COST["drop a sign or a cast"], node, node.last.text)
    for node in code.all(types.TERNARIES):
        yield from (
            substitution(COST["drop a choice"], node, operand.text) for operand in node.operands
        )
    for call in code.all(types.CALLS):
        if not is_read(call) or len(arguments(call)) > 2:
            continue
        owner = call.first.first if call.first.type in types.MEMBERS else NOTHING
        if code.is_python and owner and not arguments(call):
            yield substitution(COST["drop a method"], call, owner.text)
        for value in arguments(call):
            if value.children or not is_used_as_object(call):
                text = bracketed_for(call, value.text, value.operator.text)
                yield substitution(COST["drop a call"], call, text)
            if callee(call).text == "abs":
                negated = bracketed_for(call, f"-{as_operand(value)}", "+")
                yield substitution(COST["drop a call"], call, negated)


def surplus_items(code: Code) -> Edits:
    """Drop one of the values that are printed, or one constant of a list."""
    for node in code.nodes:
        items = node.operands
        is_printed = node.role == "arguments" and is_output(node.parent)
        if is_printed and callee(node.parent).text == "printf":  # Its format would not fit.
            continue
        is_table = node.type in types.LISTS and node.first.type in types.NUMBERS | types.STRINGS
        if not (is_printed or is_table) or not 1 < len(items) <= _LONGEST_LIST:
            continue
        for kept in combinations(items, len(items) - 1):
            (dropped,) = set(items) - set(kept)
            text = node.text[0] + ", ".join(map(str, kept)) + node.text[-1]
            summary = say("Drops `{code}`.", code=quote(dropped))
            yield Edit(
                COST["drop a printed value"] if is_printed else COST["drop an item of a list"],
                {node: text},
                summary,
            )


def precedence(code: Code) -> Edits:
    """Turn `a + b % c` into `(a + b) % c`, and the reverse."""
    for node in code.all(types.BINARIES):
        left, right = node.first, node.last
        if node.text.removeprefix("std::").startswith(("cin", "cout")):
            continue
        if _can_regroup(right, node):
            yield _bracketing(COST["bracket the left operation"], left, right.first)
        if _can_regroup(left, node):
            yield _bracketing(COST["bracket the right operation"], left.last, right)
        for side in (left, right):
            if side.type in types.BRACKETS:
                yield substitution(COST["drop brackets"], side, unbracketed(side).text)
    for cast in code.all({"cast_expression"}):
        if cast is cast.parent.first and cast.parent.type in types.BINARIES:
            yield _bracketing(COST["bracket what is cast"], cast.last, cast.parent.last)


def misplaced_brackets(code: Code) -> Edits:
    """Turn `abs(a // 2)` into `abs(a) // 2`, and the reverse."""
    summary = say("Moves a closing bracket.")
    for call in code.all(types.CALLS):
        values, outer = arguments(call), call.parent
        if not values or not code.is_number(call):
            continue
        last, opening = values[-1], call.data[call.start : values[-1].start].decode()
        if _is_arithmetic(last):
            text = code.binary(f"{opening}{last.first})", last.operator.text, last.last)
            text = bracketed_for(call, text, last.operator.text)
            yield Edit(COST["move a closing bracket"], {call: text}, summary)
        if _is_arithmetic(outer) and call is outer.first and code.is_number(last):
            inside = code.binary(as_operand(last), outer.operator.text, outer.last)
            yield Edit(COST["move a closing bracket"], {outer: f"{opening}{inside})"}, summary)


def ranges(code: Code) -> Edits:
    """Change where a Python range starts, shift it by one, or reverse it."""
    for call in code.all({"call"}):
        bounds = arguments(call)
        if callee(call).text != "range" or not bounds:
            continue
        yield substitution(COST["reverse a range"], call, f"reversed({call})")
        if len(bounds) == 1:
            yield substitution(COST["start a range at 1"], call, f"range(1, {bounds[0]})")
            yield substitution(
                COST["make a range run from 1 to n"],
                call,
                f"range(1, {code.binary(bounds[0], '+', 1)})",
            )
            continue
        if len(bounds) == 2:
            yield substitution(
                COST["start a range at 0, not 1"]
                if bounds[0].text == "1"
                else COST["drop the start of a range"],
                call,
                f"range({bounds[1]})",
            )
        for step in (1, -1):
            shifted = {bound: _shifted(code, bound, step) for bound in bounds[:2]}
            yield substitution(COST["shift a range"], call, call.rewritten(shifted))


def _is_arithmetic(node: Node) -> bool:
    return node.type in types.BINARIES and node.operator.text in types.ARITHMETIC_OPERATORS


def _shifted(code: Code, bound: Node, step: int) -> str:
    """Write `bound + step` as a person would, with the constants added up."""
    if bound.text.removeprefix("-").isdecimal():
        return str(int(bound.text) + step)
    sign, opposite = ("+", "-") if step > 0 else ("-", "+")
    if bound.operator.text == opposite and bound.last.text == "1":
        return bound.first.text
    return code.binary(bound, sign, 1)


def _keeping(cost: float, node: Node, first: Node, last: Node) -> Edit:
    """Make the edit that keeps only the text from `first` to `last` of a node."""
    data = node.data
    dropped = data[node.start : first.start] + data[last.end : node.end]
    summary = say("Drops `{code}`.", code=quote(dropped.decode()))
    is_bracketed = node.parent.type == "parenthesized_expression" and is_read(node.parent)
    if is_bracketed and first is last and not first.children:  # Write `n`, and not `(n)`.
        return Edit(cost, {node.parent: first.text}, summary)
    return Edit(cost, {node: data[first.start : last.end].decode()}, summary)


def _can_regroup(inner: Node, outer: Node) -> bool:
    """Brackets can move between two logical operators, or between two arithmetic ones."""
    pair = {inner.operator.text, outer.operator.text}
    is_arithmetic = not pair & (LOGICAL_OPERATORS | COMPARISON_OPERATORS)
    return inner.type in types.BINARIES and (pair <= LOGICAL_OPERATORS or is_arithmetic)


def _bracketing(cost: float, first: Node, last: Node) -> Edit:
    inside = first.data[first.start : last.end].decode()
    summary = say(
        "Puts brackets round `{code}`, so that it is worked out first.", code=quote(inside)
    )
    return Edit(cost, {first: f"({first}", last: f"{last})"}, summary)
