"""Rules for what a program sets up: its types, the sizes of its arrays and their first values."""

import re

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST, Cost
from oracle.repair.edit import Changes, Edit, Edits
from oracle.repair.rules.writing import substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import arguments, callee, defined_name
from oracle.syntax.tree import Node
from oracle.syntax.variables import Variable

_HAVE_A_TYPE = (
    types.DECLARATIONS
    | types.FUNCTIONS
    | {"parameter_declaration", "formal_parameter", "for_range_loop"}
)
_TYPE_NAMES = (
    "primitive_type",
    "integral_type",
    "floating_point_type",
    "type_identifier",
    "sized_type_specifier",
)


def scale_cost(code: Code) -> Cost:
    """Return the extra cost of an edit that can matter only where numbers or inputs are large."""
    if code.hints.fails_when_small is None:
        return Cost(0)
    return (
        COST["edit of scale where a small input fails"]
        if code.hints.fails_when_small
        else COST["edit of scale where only large inputs fail"]
    )


def narrow_types(code: Code) -> Edits:
    """Widen one declaration, or all except those of counters and indices, or every one.

    The variables that are computed from a widened one are widened with it. Otherwise the value
    would be cut down when it is stored, and no sanitizer reports that.
    """
    scale = scale_cost(code)
    for narrow, wide in code.dialect.wider_types:
        summary = say("Uses `{wide}`, since `{narrow}` is too small.", wide=wide, narrow=narrow)
        declared = [one for one in code.all(_HAVE_A_TYPE) if _type_names(one, narrow)]
        values = [one for one in declared if not _is_counter_or_index(code, one)]
        for declaration in declared:
            changes = _widened(code, _with_dependents(code, declaration, values), narrow, wide)
            cost = (
                COST["widen a value"]
                if declaration in values
                else COST["widen a counter or an index"]
            )
            yield Edit(cost + scale, changes, summary)
        yield Edit(COST["widen all values"] + scale, _widened(code, values, narrow, wide), summary)
        if narrow == "int":
            yield Edit(COST["widen every int"] + scale, widened_everywhere(code), summary)


def inferred_types(code: Code) -> Edits:
    """Widen `var total = 0;` or `auto total = 0;`, which declares an `int`."""
    wide = dict(code.dialect.wider_types).get("int")
    for declaration in code.all(types.DECLARATIONS):
        kind = declaration["type"]
        if wide and kind.text in ("var", "auto") and declaration.last["value"].text.isdecimal():
            summary = say("Uses `{wide}`, since `{narrow}` is too small.", wide=wide, narrow="int")
            yield Edit(COST["widen a value"] + scale_cost(code), {kind: wide}, summary)


def integers_for_reals(code: Code) -> Edits:
    """Declare a variable `double`, in a program that has real numbers already."""
    if not (code.dialect.wider_types and "double" in code.source.text):
        return
    for declaration in code.all(types.DECLARATIONS):
        kind = declaration["type"]
        if kind.text in ("int", "long", "long long") and not _is_counter_or_index(
            code, declaration
        ):
            yield substitution(COST["real type for a whole one"], kind, "double")


def widened_everywhere(code: Code) -> Changes:
    """Turn every `int` of C or C++ into `long long`, except those of `main`."""
    if not code.is_c_or_cpp or ("int", "long long") not in code.dialect.wider_types:
        return {}
    declared = [one for one in code.all(_HAVE_A_TYPE) if _type_names(one, "int")]
    elsewhere = code.all({"type_descriptor", "type_definition"})
    return _widened(code, [*declared, *elsewhere], "int", "long long")


def narrow_shifts(code: Code) -> Edits:
    """Write `1L << k` for `1 << k`, which overflows from k = 31 because 1 is an int."""
    if not (code.is_c_or_cpp or code.grammar == "java"):
        return
    for shift in code.all({"binary_expression"}):
        if shift.operator.text == "<<" and shift.first.text == "1":
            one = "1LL" if code.is_c_or_cpp else "1L"
            yield substitution(COST["widen a shift"] + scale_cost(code), shift.first, one)


def uninitialised_locals(code: Code) -> Edits:
    """Zero a local variable of C or C++, which otherwise starts with whatever was in its memory."""
    zeros = "{}" if code.grammar == "cpp" else "{0}"
    array = say("Fills the array with zeros. A local array does not start empty.")
    number = say("Starts the variable at 0. A local variable has no first value.")
    for local in (one for one in code.all({"declaration"}) if one.function and one["type"]):
        for declarator in local.operands:
            if declarator.type == "array_declarator":
                yield Edit(
                    COST["zero a local array"],
                    {declarator: code.binary(declarator, "=", zeros)},
                    array,
                )
            elif declarator.role == "declarator" and code.is_number(declarator):
                yield Edit(
                    COST["zero a local number"],
                    {declarator: code.binary(declarator, "=", 0)},
                    number,
                )


def _type_names(declaration: Node, name: str) -> list[Node]:
    """Return the places where a declaration names a type, those after `new` included."""
    is_parameter = declaration.parent.role == "parameters"
    if defined_name(declaration.parent.parent if is_parameter else declaration) == "main":
        return []
    names = declaration["type"].find(*_TYPE_NAMES)
    if declaration.type in types.DECLARATIONS:
        names += [node["type"] for node in declaration.find("array_creation_expression")]
    return [
        node for node in names if node.text == name and node.parent.type != "sized_type_specifier"
    ]


def _uses(code: Code, declarations: list[Node]) -> list[Node]:
    return [use for one in code.variables if one.binder in declarations for use in one.uses]


def _is_counter_or_index(code: Code, declaration: Node) -> bool:
    """A declaration of several variables counts only if all of them are."""

    def is_index(use: Node) -> bool:
        return use.role == "index" or use.parent.role == "indices" or code.is_size(use)

    variables = [one for one in code.variables if one.binder is declaration]
    are_indices = variables and all(any(map(is_index, one.uses)) for one in variables)
    return bool(are_indices) or declaration.parent.type in types.LOOPS


def _with_dependents(code: Code, declaration: Node, among: list[Node]) -> list[Node]:
    """Return a declaration, with those whose variables are given values computed from its own."""
    found, waiting = [declaration], [declaration]
    while waiting:
        for use in _uses(code, [waiting.pop()]):
            target = stored_in(code, use)
            if target and target.binder in among and target.binder not in found:
                found.append(target.binder)
                waiting.append(target.binder)
    return found


def stored_in(code: Code, operand: Node) -> Variable | None:
    """Return the variable that stores the result of the expression around `operand`.

    For the `a` of `x = a * b + c` this is `x`. It is None if the result is not stored, or if the
    last operation makes it smaller, as in `x = a * b % m`.
    """
    value = operand
    while value.parent.type in types.BINARIES | types.BRACKETS or _is_indexed(value):
        value = value.parent
    holder = value.parent
    is_stored = holder.type in types.ASSIGNMENTS | types.DECLARATORS and value is holder.last
    if not is_stored or value.operator.text in ("%", "/"):
        return None
    target = holder.first
    while target.type in types.SUBSCRIPTS:
        target = target.first
    return code.variable_at.get(target)


def _is_indexed(node: Node) -> bool:
    return node.parent.type in types.SUBSCRIPTS and node is node.parent.first


def _widened(code: Code, declarations: list[Node], narrow: str, wide: str) -> Changes:
    names = [name for one in declarations for name in _type_names(one, narrow)]
    uses = _uses(code, declarations)
    changes = dict.fromkeys(names, wide) | _wider_input_and_output(uses)
    if code.grammar == "cpp" and wide == "long long":  # `max(0, x)` needs two of one type.
        for call in code.all(types.CALLS):
            if callee(call).text.endswith(("min", "max")) and any(use in call for use in uses):
                changes |= {one: f"{one}LL" for one in arguments(call) if one.text.isdecimal()}
    return changes


def _wider_input_and_output(uses: list[Node]) -> Changes:
    """Change the calls that read or print some variables, to suit their wider type."""
    changes: Changes = {}
    for use in uses:
        holder = use.enclosing(types.DECLARATORS | types.ASSIGNMENTS)
        if use in holder.first:
            changes |= _wider_java_reads(holder)
        call = use.enclosing({"call_expression"})
        if callee(call).text in ("printf", "scanf"):
            changes[arguments(call)[0]] = _wider_format(call, uses)
    return changes


def _wider_java_reads(assignment: Node) -> Changes:
    changes = {}
    for call in assignment.find("method_invocation"):
        if callee(call).text == "nextInt":
            changes[callee(call)] = "nextLong"
        elif call.text.startswith("Integer.parseInt"):
            changes |= {call["object"]: "Long", callee(call): "parseLong"}
    return changes


def _sets_type_of(value: Node, use: Node) -> bool:
    """A name does not set the type of a value in which it is only an index, or is compared."""
    return not any(
        node.role in ("index", "indices") or node.operator.text in types.COMPARISON_OPERATORS
        for node in use.upward()
        if node in value
    )


def _wider_format(call: Node, uses: list[Node]) -> str:
    """Return the format of a `printf` or `scanf`, with `%lld` or `%lf` for those among `uses`."""
    template, *values = arguments(call)
    # A field begins at a `%` that is not half of a `%%`.
    start, *fields = re.findall(r"^(?:[^%]|%%)*|%(?:[^%]|%%)*", template.text)
    for index, value in enumerate(values[: len(fields)]):
        if any(use in value and _sets_type_of(value, use) for use in uses):
            fields[index] = re.sub(r"^%f", "%lf", re.sub(r"^%l?d", "%lld", fields[index]))
    return "".join([start, *fields])
