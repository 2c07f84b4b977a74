"""Rules for an expression that lacks something."""

from itertools import islice, product
from math import log2

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST, Cost
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.declarations import scale_cost, stored_in
from oracle.repair.rules.writing import as_operand, bracketed_for, extended, quote, substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import callee, defined_name, is_output, parameters, unbracketed
from oracle.syntax.tree import Node
from oracle.syntax.variables import NUMBER, Variable, is_read

_INDEXING = types.SUBSCRIPTS | {"subscript_argument_list"}
#: A value is looked up in this many of the nearest lists.
_MOST_LOOKUPS = 4
_REALS = ("float", "double", "long double")


def off_by_one(code: Code) -> Edits:
    """Add 1 to a value or take 1 from it. The bound of a `range` or a slice is the likeliest."""
    for node in _computed_numbers(code):
        parent = node.parent
        has_constant = _is_sum(node) and node.last.type in types.NUMBERS
        if _is_sum(parent) or has_constant:  # Then `constants` changes the whole sum.
            continue
        if callee(parent.parent).text == "range" or parent.type in ("slice", "macro_loop"):
            cost = COST["bound off by one"]
            more, less = say("Raises a bound by 1."), say("Lowers a bound by 1.")
        else:
            cost = (
                COST["operand off by one"]
                if parent.operator.text in types.ARITHMETIC_OPERATORS
                else COST["value off by one"]
            )
            more = say("Adds 1 to `{value}`.", value=quote(node))
            less = say("Takes 1 from `{value}`.", value=quote(node))
        yield Edit(cost, {node: extended(code, node, "+", 1)}, more)
        yield Edit(
            cost + COST["one less, not one more"], {node: extended(code, node, "-", 1)}, less
        )


def signs_and_extremes(code: Code) -> Edits:
    """Negate a value, keep it from going below zero, or keep the best value so far."""
    maths = code.dialect.maths_prefix
    for node in _computed_numbers(code):
        place = 0 if _is_result(node) else COST["sign of an operand"]
        is_term = _is_sum(node.parent) and node is node.parent.last  # See `operators`.
        if node.type not in types.UNARIES and not is_term:
            yield substitution(
                COST["negate a value"] + place,
                node,
                bracketed_for(node, f"-{as_operand(node)}", "*"),
            )
        if maths is None:
            continue
        cost = (
            Cost(0)
            + place
            + (0 if node.operator.text == "-" else COST["sign of what is no difference"])
        )
        yield substitution(cost + COST["abs"], node, f"{maths}abs({node})")
        yield substitution(
            cost + COST["at least zero"], node, f"{maths}max({code.zero_like(node)}, {node})"
        )
        parent = node.parent
        is_stored = parent.type in types.ASSIGNMENTS and parent.operator.text == "="
        is_alike = code.type_of(parent.first) == code.type_of(node)  # C++'s `max` needs that.
        if is_stored and is_alike and node.enclosing(types.LOOPS | types.FUNCTIONS):
            name = quote(parent.first)
            summary = say("Keeps the best `{name}` so far, not the latest.", name=name)
            for best in ("max", "min"):
                yield Edit(
                    COST["keep the best so far"],
                    {node: f"{maths}{best}({parent.first}, {node})"},
                    summary,
                )


def remainders(code: Code) -> Edits:
    """Apply a modulus that the program uses elsewhere, or make a division round up."""
    for node, modulus in product(_computed_numbers(code), moduli(code)):
        if code.type_of(node) in _REALS or not code.is_in_scope(modulus, node):
            continue
        summary = say("Takes the remainder modulo `{modulus}`.", modulus=quote(modulus))
        cost = (
            COST["remainder of a result"] if _is_result(node) else COST["remainder of an operand"]
        )
        yield Edit(cost, {node: extended(code, node, "%", modulus)}, summary)
        if not code.is_python and _is_result(node):  # Outside Python, -1 % 5 is -1.
            text = code.binary(f"({code.binary(node, '+', modulus)})", "%", modulus)
            yield Edit(
                COST["remainder that is not negative"],
                {node: text},
                say("Keeps the remainder from being negative."),
            )
    for node in code.all(types.BINARIES):
        if node.operator.text in ("/", "//"):
            raised = code.binary(code.binary(unbracketed(node.first), "+", node.last), "-", 1)
            yield Edit(
                COST["round a division up"],
                {node.first: f"({raised})"},
                say("Makes the division round up."),
            )


def counts_from_one(code: Code) -> Edits:
    """Write `(k - 1) % d + 1` for `k % d`, or the like for a division, where `k` starts at 1."""
    for node in code.all(types.BINARIES):
        if node.operator.text in ("%", "/", "//") and code.is_number(node):
            lowered = f"({code.binary(node.first, '-', 1)})"
            text = code.binary(code.binary(lowered, node.operator.text, node.last), "+", 1)
            yield substitution(COST["count from one"], node, bracketed_for(node, text, "+"))


def modular_divisions(code: Code) -> Edits:
    """A number that has been reduced cannot be divided. Python can multiply by the inverse."""
    divisions = [node for node in code.all(types.BINARIES) if node.operator.text == "//"]
    large = [modulus for modulus in moduli(code) if len(modulus) > 1]
    for node, modulus in product(divisions, large):
        inverse = f"pow({unbracketed(node.last)}, -1, {modulus})"
        text = code.binary(code.binary(node.first, "*", inverse), "%", modulus)
        yield substitution(COST["divide by a modular inverse"], node, text)


def moduli(code: Code) -> list[str]:
    """Return a few of the values that the program takes remainders by."""
    operations = code.all(types.BINARIES | types.ASSIGNMENTS)
    named = [str(one) for one in code.variables if str(one).lower() == "mod"]
    used = [node.last.text for node in operations if node.operator.text in ("%", "%=")]
    return list(dict.fromkeys(named + used))[:3]


def casts(code: Code) -> Edits:
    """Convert a result, or convert the first operand so that the whole operation is wider."""
    for node in _computed_numbers(code):
        operator = node.parent.operator.text
        is_first_operand = node.role == "left" and node.type not in types.BINARIES
        for rank, cast in enumerate(code.dialect.casts):
            is_prefix = cast.startswith("(")
            is_needless = cast.startswith(f"({code.type_of(node)})")
            if is_needless or ("long" in cast and _is_stored_in_int(code, node)):
                continue
            if is_prefix and is_first_operand and operator in ("*", "/", "+"):
                yield substitution(_cost_of_cast(code, cast, operator), node, cast.format(node))
            elif _is_result(node) or callee(node).text == "pow":
                cost = COST["cast a power"] if callee(node).text == "pow" else COST["cast a result"]
                value = as_operand(node) if is_prefix else node.text
                yield substitution(cost + rank, node, cast.format(value))


def conversions(code: Code) -> Edits:
    """Sort, copy, reverse or join a collection."""
    for node in code.nodes:
        is_whole = node.type in types.CALLS or node in code.variable_at
        if not is_whole or not is_read(node) or code.is_number(node):
            continue
        forms, cost = code.dialect.conversions, COST["convert a collection"]
        if is_output(node.parent.parent):
            forms, cost = (
                forms + code.dialect.print_conversions,
                COST["convert a printed collection"],
            )
        yield from (substitution(cost, node, form.format(node)) for form in forms)
        if (
            code.is_python
            and callee(node).text in ("map", "zip", "filter")
            and node.role == "right"
        ):
            yield substitution(
                COST["list of an iterator"], node, f"list({node})"
            )  # An iterator can be read only once.


def missing_subscripts(code: Code) -> Edits:
    """Write `a[i]` for `i`, where the position of an item was taken for the item."""
    for node, variable in code.variable_at.items():
        is_index = any(
            use.parent.type in _INDEXING and use is use.parent.last for use in variable.uses
        )
        if (
            variable.kind != NUMBER
            or not is_read(node)
            or not (is_index or "counter" in variable.usage)
        ):
            continue
        lists = (one for one in code.visible(node) if _holds_numbers(code, one))
        for rank, other in enumerate(islice(lists, _MOST_LOOKUPS), 1):
            yield substitution(COST["item for its index"] + log2(rank), node, f"{other}[{node}]")


def missing_lookups(code: Code) -> Edits:
    """Write `p[find(i)]` for `p[i]`, or `s[p[i]]` for `p[i]`, as the program does elsewhere."""
    functions = {
        defined_name(one) for one in code.all(types.FUNCTIONS) if len(parameters(one)) == 1
    }
    calls = (callee(call).text for call in code.all(types.CALLS) if is_read(call))
    called = [f"{name}({{}})" for name in dict.fromkeys(calls) if name in functions]
    for node in code.numbers:
        forms = called if node.parent.type in _INDEXING and node is node.parent.last else []
        if node.type in types.SUBSCRIPTS:
            lists = (one for one in code.visible(node) if _holds_numbers(code, one))
            forms = [*(f"{one}[{{}}]" for one in islice(lists, _MOST_LOOKUPS)), *called]
        for rank, form in enumerate(forms[: 2 * _MOST_LOOKUPS], 1):
            yield substitution(COST["look a value up"] + log2(rank), node, form.format(node))


def _holds_numbers(code: Code, variable: Variable) -> bool:
    items = (use.parent for use in variable.uses if use is use.parent.first)
    return any(item.type in types.SUBSCRIPTS and code.is_number(item) for item in items)


def missing_terms(code: Code) -> Edits:
    """Add or subtract a variable, or double or halve a value. These edits are seldom right."""
    for node in _computed_numbers(code):
        if _is_sum(node.parent):
            continue
        yield substitution(COST["double a value"], node, extended(code, node, "*", 2))
        if _is_result(node):
            half = extended(code, node, "//" if code.is_python else "/", 2)
            yield substitution(COST["halve a result"], node, half)
        for rank, other in enumerate(code.visible_of_kind(node, NUMBER)[:6], 1):
            for sign in ("+", "-"):
                yield substitution(
                    COST["add or subtract a variable"] + log2(rank),
                    node,
                    extended(code, node, sign, other),
                )


def wrong_terms(code: Code) -> Edits:
    """Replace a whole expression with a variable, a length, or another nearby expression."""
    phrases = [node for node in _computed_numbers(code) if node.children and len(node.text) < 30]
    for node in (one for one in code.numbers if one.type not in types.BRACKETS):
        if node.children:
            for rank, other in enumerate(code.visible_of_kind(node, NUMBER)[:6], 1):
                yield substitution(
                    COST["variable for an expression"] + log2(rank), node, str(other)
                )
        for container in [one for one in code.visible(node) if one.is_container][:3]:
            length = code.dialect.length.format(container)
            yield substitution(
                COST["length for an expression"]
                if node.children
                else COST["length for a name or number"],
                node,
                length,
            )
        for phrase in code.closest_that_fit(phrases, node, 6):
            yield substitution(
                COST["nearby expression"],
                node,
                bracketed_for(node, phrase.text, phrase.operator.text),
            )


def _is_stored_in_int(code: Code, operand: Node) -> bool:
    """Tell whether the result of the operation around `operand` is stored in an `int`.

    A cast to `long` would then only hide the overflow, since the result is cut down again.
    `narrow_types` has the right edit, which widens the variable.
    """
    target = stored_in(code, operand)
    if target and code.is_c_or_cpp:
        return code.type_of(target.binding) == "int"
    return target is not None and target.binder["type"].text == "int"


def _cost_of_cast(code: Code, cast: str, operator: str) -> float:
    if "long" in cast:
        cost = COST["widen an operand"] + scale_cost(code)
    elif "double" in cast:
        cost = COST["real division"] if operator == "/" else COST["real sum or product"]
    else:
        cost = COST["cast an operand to int"]
    return cost + COST["cast in a sum"] if operator == "+" else cost


def _computed_numbers(code: Code) -> list[Node]:
    """Return the numeric expressions that are neither literals nor in brackets of their own."""
    literal_or_bracketed = types.NUMBERS | types.BRACKETS
    return [node for node in code.numbers if node.type not in literal_or_bracketed]


def _is_sum(node: Node) -> bool:
    return node.type in types.BINARIES and node.operator.text in ("+", "-")


def _is_result(node: Node) -> bool:
    """Tell whether a value is stored, returned or printed."""
    parent = node.parent
    is_stored = node.role in ("right", "value") and parent.type not in types.BINARIES
    is_printed = is_output(parent.parent if parent.role == "arguments" else parent)
    return is_stored or is_printed or parent.type == "return_statement"
