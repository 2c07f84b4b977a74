"""Make a copy of a program that reports which blocks it runs, and which numbers it compares.

    if n == k:                if (oracle_compare_(0, n, k) and n == k):
        total += n      ->        oracle_block_(3)
                                  total += n

A block is the body of a function, a loop, an `if` or an `else`. Its probe reports the 1st, 2nd,
4th, 8th... time that it is passed. So one run shows which blocks ran and roughly how often, at
little cost even in a long loop. A comparison's probe reports its two whole numbers when they are
closer than they have been in that run, or when either is larger, counted in binary digits. Where
an `int` has 32 bits, its top half is counted more finely, since values that overflowed lie there.

`oracle fix` puts the same block probe before every statement (`repair/mutants/schemata.py`).

Probes write marks to a descriptor of their own, so nothing that the program does with its standard
streams can lose them. A run has that descriptor if its `Source` has `has_probes` set, and the marks
are then in `Outcome.marks`.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from oracle.syntax.parsing import COMMENTS, Syntax, ancestors, line_of, walk
from oracle.syntax.probe_code import PROBE_CODE

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCK_MARK = re.compile("\x01([0-9]+)\x02")
_COMPARISON_MARK = re.compile("\x01([0-9]+) (-?[0-9]+) (-?[0-9]+)\x02")

_FUNCTIONS = (
    *("function_definition", "function_declaration", "function_expression", "function_item"),
    *("method_declaration", "method_definition", "lambda_expression", "arrow_function"),
    *("func_literal", "closure_expression"),
)
_BRANCHES = (
    *("if_statement", "elif_clause", "else_clause", "while_statement", "do_statement"),
    *("for_statement", "for_range_loop", "enhanced_for_statement", "for_in_statement"),
    *("if_expression", "while_expression", "for_expression", "loop_expression"),
)
_BRACED = ("compound_statement", "block", "statement_block")
#: In these an `else if` is not a statement that could be put in braces of its own.
_ALWAYS_BRACED = ("go", "rust")
_COMPARING = ("==", "!=", "===", "!==", "<", "<=", ">", ">=")
#: A comparison within one of these is worked out by the compiler, or is no comparison at all.
_NOT_AT_RUN_TIME = (
    *("static_assert_declaration", "template_argument_list", "array_declarator", "ERROR"),
    *("preproc_if", "preproc_elif", "decltype", "sizeof_expression", "interpolation"),
)
#: A probe works out each operand once more, so operands must have no effects, and little cost.
_HAS_EFFECTS = re.compile("assignment|update|named_expression|new_|_creation|comprehension|lambda")
_CALLS = ("call", "call_expression", "method_invocation")
_PURE_FUNCTION = re.compile(r"(.*\W)?(len|abs|min|max|sum|int|gcd|size|length|count|get|at)")

#: A span of bytes in the source, from its start to its end, and the text that replaces it.
Replacement = tuple[int, int, str]


class Block(NamedTuple):
    #: The line of its first statement.
    line: int
    #: The index of the block around it, or None at the top level.
    parent: int | None
    is_function: bool


class Instrumented(NamedTuple):
    text: str
    blocks: list[Block]


class Operands(NamedTuple):
    """The numbers that one comparison of the program met."""

    comparison: int
    left: int
    right: int


def instrument(syntax: Syntax, grammar: str, comparisons: bool = True) -> Instrumented | None:
    """Return None for a language that has no probes, or a program with nothing to probe."""
    if not (code := PROBE_CODE.get(grammar)):
        return None
    bodies = _bodies(syntax, grammar)
    compared = _comparisons(syntax, grammar) if comparisons and code.comparison else []
    if not (bodies or compared):
        return None
    edits: list[Replacement] = []
    for number, body in enumerate(bodies):
        edits += _at_start(syntax, grammar, body, code.block.format(number=number))
    for number, node in enumerate(compared):
        left, right = map(syntax.text, node.named_children)
        parts = {"left": left, "right": right, "comparison": syntax.text(node)}
        edits.append(
            (node.start_byte, node.end_byte, code.comparison.format(number=number, **parts))
        )
    place = _place_for_runtime(syntax, grammar)
    edits.append((place, place, code.runtime_for(len(bodies) + 1, len(compared))))
    return Instrumented(syntax.edited(*edits), _blocks(bodies))


def blocks_run(marks: str) -> Counter[int]:
    """Count each block's marks.

    That is the number of binary digits in how often the block ran: 1 for once, 3 for 4 to 7 times.
    """
    return Counter(map(int, _BLOCK_MARK.findall(marks)))


def work_done(marks: str) -> int:
    """Return how many blocks a run entered, to within a factor of two."""
    return sum(1 << digits for digits in blocks_run(marks).values())


def operands_met(marks: str) -> list[Operands]:
    return [Operands(*map(int, mark)) for mark in _COMPARISON_MARK.findall(marks)]


def _bodies(syntax: Syntax, grammar: str) -> list[Node]:
    """List the bodies of functions, loops and branches, with or without braces."""
    found: list[Node] = []
    for node in syntax.find(*_FUNCTIONS, *_BRANCHES, under=syntax.root):
        roles = ("body", "consequence", "alternative")
        parts = [part for role in roles for part in node.children_by_field_name(role)]
        if node.type == "else_clause":
            parts = node.named_children[-1:]
        if _may_have_probes(syntax, grammar, node):
            found += (part for part in parts if _is_body(grammar, part))
    return found


def _is_body(grammar: str, node: Node) -> bool:
    is_statement = node.type.endswith(("statement", "loop")) and grammar not in _ALWAYS_BRACED
    return node.type in _BRACED or is_statement


def _may_have_probes(syntax: Syntax, grammar: str, node: Node) -> bool:
    """Code that runs at compile time cannot call a probe, and nor can code that numba compiles."""
    around = [node, *ancestors(node)]
    if grammar == "python":
        decorated = (one for one in around if one.type == "decorated_definition")
        return not any("jit" in syntax.text(one.children[0]) for one in decorated)
    if grammar != "javascript" and not any(one.type in _FUNCTIONS for one in around):
        return False
    constant = ("const",) if grammar == "rust" else ("constexpr", "consteval")
    openings = (child for one in around for child in one.children[:4] if child.child_count < 2)
    return not any(syntax.text(child) in constant for child in openings)


def _comparisons(syntax: Syntax, grammar: str) -> list[Node]:
    return [
        node
        for node in filter(_is_comparison, walk(syntax.root))
        if all(_is_pure(syntax, part) for operand in node.named_children for part in walk(operand))
        if _decides_a_branch(node) and _may_have_probes(syntax, grammar, node)
    ]


def _is_comparison(node: Node) -> bool:
    if node.type not in ("binary_expression", "comparison_operator") or node.child_count != 3:
        return False
    return node.children[1].type in _COMPARING


def _is_pure(syntax: Syntax, node: Node) -> bool:
    if node.type in _CALLS:
        name = syntax.field(node, "function") or syntax.field(node, "name")
        return bool(_PURE_FUNCTION.fullmatch(name))
    return not (_HAS_EFFECTS.search(node.type) or _is_comparison(node))


def _decides_a_branch(node: Node) -> bool:
    """The condition of a `for` only counts, and a bare `a < b;` is a template that was misread."""
    if node.parent and node.parent.type in ("for_statement", "expression_statement"):
        return False
    return not any(one.type in _NOT_AT_RUN_TIME for one in ancestors(node))


def _at_start(syntax: Syntax, grammar: str, body: Node, probe: str) -> list[Replacement]:
    start, end = body.start_byte, body.end_byte
    if grammar == "python":
        before = syntax.data[start - body.start_point[1] : start].decode()
        separator = f"\n{before}" if before.isspace() else "; "
        return [(start, start, probe + separator)]
    if body.type in _BRACED:
        # The space sorts this before any probe of a statement that starts at the same place.
        return [(start + 1, start + 1, f" {probe}")]
    return [(start, start, f"{{ {probe} "), (end, end, " }")]


def _place_for_runtime(syntax: Syntax, grammar: str) -> int:
    """Return the offset at which to put the code that the probes call.

    Python and C must meet a function before its first call, and Go's imports must come before
    its other declarations. The others may have the runtime last.
    """
    if grammar == "go":
        opening = syntax.find("package_clause", "import_declaration")
        return max((node.end_byte for node in opening), default=0)
    if grammar == "python":
        return max((node.end_byte for node in syntax.find("future_import_statement")), default=0)
    if grammar in ("c", "cpp"):
        first = next(node for node in syntax.root.children if node.type not in COMMENTS)
        return first.end_byte if first.type == "preproc_include" else 0
    return len(syntax.data)


def _blocks(bodies: list[Node]) -> list[Block]:
    indices = {body.id: index for index, body in enumerate(bodies)}
    blocks = []
    for body in bodies:
        parent = next((indices[one.id] for one in ancestors(body) if one.id in indices), None)
        statements = [child for child in body.named_children if child.type not in COMMENTS]
        first = statements[0] if statements and body.type in _BRACED else body
        is_function = bool(body.parent and body.parent.type in _FUNCTIONS)
        blocks.append(Block(line_of(first), parent, is_function))
    return blocks
