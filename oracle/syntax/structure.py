"""Questions about calls, statements and functions, whose answers suit every language."""

import re

from oracle.syntax import node_types as types
from oracle.syntax.tree import NOTHING, Node

_READS_INPUT = re.compile(r"\b(?:input|read[lL]ine|next[A-Z]\w*|scanf|cin|stdin|System\.in)\b")


def unbracketed(node: Node) -> Node:
    while node.type in types.BRACKETS:
        node = node.last
    return node


def defined_name(node: Node) -> str:
    """Return the name that a function or a declaration defines."""
    inner = node["declarator"] or node["name"]
    if inner:
        return defined_name(inner)
    return "" if node.children else node.text


def callee(call: Node) -> Node:
    """Return the last name of what a call calls, such as the `append` of `a.append(1)`."""
    if call.type not in types.CALLS:
        return NOTHING
    called = call["function"] or call["name"]
    return called.last if called.type in types.MEMBERS else called


def arguments(call: Node) -> list[Node]:
    return call["arguments"].operands


def parameters(function: Node) -> list[Node]:
    listed = function["parameters"] or function["declarator"]["parameters"]
    return [one for one in listed.operands if one.text not in ("void", "self")]


def body_of(node: Node) -> list[Node]:
    """Return the statements in the body of a loop, a function or an `if`."""
    body = node["body"] or node["consequence"]
    return [body] if body.is_statement else body.operands


def heading(node: Node) -> Node:
    """Return the statement around a node or, if that has a body, only its condition or range.

    For the `n` of `while n > 0: ...` this is `n > 0`, and for that of `x = n` it is the whole line.
    """
    statement = node.statement
    if not body_of(statement):
        return statement
    return statement["condition"] or statement["right"]


def previous_statement(statement: Node) -> Node:
    if not statement.is_in_sequence or statement is statement.parent.first:
        return NOTHING
    siblings = statement.parent.operands
    return siblings[siblings.index(statement) - 1]


def loop_depth(node: Node) -> int:
    """Count the loops around a node."""
    return sum(outer.type in types.LOOPS for outer in node.parent.upward())


def reads_input(node: Node) -> bool:
    own_part = heading(node) if body_of(node) else node
    return bool(_READS_INPUT.search(own_part.text))


def is_output(node: Node) -> bool:
    is_call = re.fullmatch(r"print\w*|puts|write|log", callee(node).text)
    return bool(is_call or node.text.startswith(("cout", "std::cout")))


def prints(statement: Node) -> bool:
    return statement.type == "expression_statement" and is_output(statement.first)


def margin(node: Node) -> str:
    """Return the text that comes before a node on its line."""
    line_start = node.data.rfind(b"\n", 0, node.start) + 1
    return node.data[line_start : node.start].decode()


def indentation(node: Node) -> str:
    before = margin(node)
    return before.removesuffix(before.lstrip())
