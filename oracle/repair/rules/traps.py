"""Rules for the traps that one language sets."""

import re

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.writing import extended, substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import (
    arguments,
    callee,
    defined_name,
    is_output,
    reads_input,
    unbracketed,
)

#: The keyword arguments that a Python call may lack. Each is a row of the table of costs.
_KEYWORD_ARGUMENTS = {
    "sort": ["reverse=True"],
    "sorted": ["reverse=True"],
    "print": ['sep=""', 'end=""'],
    "max": ["default=0"],
    "min": ["default=0"],
}
_TAKES_A_COMPARATOR = re.compile("[sS]ort|PriorityQueue|Tree(?:Set|Map)")


def shared_rows(code: Code) -> Edits:
    """Build each row separately in `[[0] * m] * n`, which holds one and the same row n times."""
    summary = say("Gives each row a list of its own. Before, all the rows were one list.")
    for node in code.all({"binary_operator"}):
        row = node.first.first
        if node.operator.text == "*" and node.first.type == "list" and not code.is_number(row):
            yield Edit(
                COST["separate rows"],
                {node: f"[{row} for _ in range({unbracketed(node.last)})]"},
                summary,
            )


def unpacked_items(code: Code) -> Edits:
    """Store several values as one item, where Python took them for separate items.

    `deque((0, 0))` holds two numbers, while `deque([(0, 0)])` holds one pair.
    """
    summary = say("Stores the values together as one item. Before, each was an item of its own.")
    for call in code.all({"call"}):
        name, values = callee(call).text, arguments(call)
        if name in ("deque", "set", "list") and len(values) == 1:
            cost = (
                COST["wrap a tuple as an item"]
                if values[0].type in types.LISTS
                else COST["wrap a value as an item"]
            )
            yield Edit(cost, {values[0]: f"[{values[0]}]"}, summary)
        elif name in ("append", "add", "put") and len(values) > 1:
            yield Edit(
                COST["append one tuple"], {call["arguments"]: f"({call['arguments']})"}, summary
            )
        elif name == "extend":
            yield Edit(COST["extend to append"], {callee(call): "append"}, summary)
    for node in code.all({"list", "set"}):
        if node.role == "right" and 1 < len(node.operands) < 5:
            opening, items, closing = node.text[0], node.text[1:-1], node.text[-1]
            yield Edit(COST["list of one tuple"], {node: f"{opening}({items}){closing}"}, summary)


def unconverted_inputs(code: Code) -> Edits:
    """Turn into numbers what Python has read as text. As text, "10" is less than "9"."""
    summary = say("Turns what is read into numbers. Before, it was left as text.")
    for value in (node["right"] for node in code.all({"assignment"})):
        if value.type == "call" and callee(value).text == "input":
            yield Edit(COST["number for a text"], {value: f"int({value})"}, summary)
        elif callee(value).text == "split" and reads_input(value):
            is_unpacked = value.parent.first.type == "pattern_list"
            text = f"map(int, {value})" if is_unpacked else f"list(map(int, {value}))"
            yield Edit(COST["number for a text"], {value: text}, summary)


def python_arguments(code: Code) -> Edits:
    """Pop from the other end of a list, or add a keyword argument."""
    for call in code.all({"call"}):
        listed, values = call["arguments"], arguments(call)
        if callee(call).text == "pop":
            yield substitution(
                COST["pop from the other end"],
                call,
                call.rewritten({listed: "()" if values else "(0)"}),
            )
        if listed.type != "argument_list":
            continue
        for keyword in _KEYWORD_ARGUMENTS.get(callee(call).text, ()):
            cost = COST[f"argument {keyword.partition('=')[0]}"]
            text = f"({', '.join([*map(str, values), keyword])})"
            yield Edit(cost, {listed: text}, say("Adds `{code}`.", code=keyword))


def rounding_to_even(code: Code) -> Edits:
    """Round a half up in Python, whose `round(2.5)` is 2."""
    for call in code.all({"call"}):
        if callee(call).text == "round" and arguments(call):
            summary = say("Rounds a half up. Python rounds it to the even number.")
            value = arguments(call)[0]
            yield Edit(
                COST["round a half up"], {value: extended(code, value, "+", "1e-9")}, summary
            )


def recursion_limit(code: Code) -> Edits:
    """Raise a recursive Python program's limit, which is otherwise 1,000 nested calls."""
    calls = code.all({"call"})
    if not any(callee(call).text == defined_name(call.function) for call in calls):
        return
    top = next(node for node in code.root.operands if "import" not in node.type)
    lines = "sys.setrecursionlimit(10**6)\n"
    if not re.search(rb"^import sys\b", top.data[: top.start], re.MULTILINE):
        lines = f"import sys\n{lines}"
    yield Edit(
        COST["recursion limit"],
        {top: lines + top.text},
        say("Raises Python's limit on the depth of recursion."),
    )


def identity_comparisons(code: Code) -> Edits:
    """Use `equals` in place of Java's `==`, which asks whether two objects are the same one."""
    if code.grammar != "java":
        return
    summary = say("Compares the two values with `equals`. In Java, `==` compares the objects.")
    for node in code.all(types.BINARIES):
        left, operator = node.first, node.operator.text
        may_be_object = left.type in types.CALLS | types.SUBSCRIPTS or not code.is_number(left)
        if operator in ("==", "!=") and may_be_object and node.last.type not in types.NUMBERS:
            negation = "!" if operator == "!=" else ""
            yield Edit(
                COST["equals for =="], {node: f"{negation}{left}.equals({node.last})"}, summary
            )


def text_sorts(code: Code) -> Edits:
    """Sort by value in JavaScript, which otherwise sorts numbers as text and puts 10 before 9."""
    if code.grammar != "javascript":
        return
    for call in code.all(types.CALLS):
        if callee(call).text == "sort":
            summary = say("Sorts the values as numbers, not as text.")
            yield Edit(COST["numeric sort"], {call["arguments"]: "((a, b) => a - b)"}, summary)


def reversed_comparators(code: Code) -> Edits:
    """Exchange the parameters of a comparator of Java or JavaScript, such as `(a, b) -> a - b`."""
    for function in code.all({"lambda_expression", "arrow_function"}):
        pair = function["parameters"].operands
        taker = function.parent.parent
        is_comparator = _TAKES_A_COMPARATOR.search(callee(taker).text or taker["type"].text)
        if len(pair) == 2 and function.parent.role == "arguments" and is_comparator:
            changes = {pair[0]: pair[1].text, pair[1]: pair[0].text}
            yield Edit(COST["opposite sort"], changes, say("Sorts in the opposite order."))


def decimal_places(code: Code) -> Edits:
    """Print as many decimal places as the expected output has, in Python or Java."""
    decimals = re.search(r"\.(\d+)", code.hints.expected)
    if not decimals or code.grammar not in ("python", "java"):
        return
    places = len(decimals[1])
    summary = say("Prints the number with {places} decimal places.", places=places)
    for call in filter(is_output, code.all(types.CALLS)):
        for value in arguments(call):
            if code.is_python:
                text = f'format({value}, ".{places}f")'
            else:
                text = f'String.format("%.{places}f", {value})'
            yield Edit(COST["decimal places"], {value: text}, summary)
