"""Mutant schemata: many edited versions of a program, compiled as one.

A build takes seconds and a run takes a millisecond, so building each mutant would be far too slow.
Each edit is put in behind a test of `oracle_pick`, a number that is given at run time. With edit 1
as `i <= n` and edit 2 as `i < m`, the loop `while (i < n) sum += i++;` becomes, in outline,

    while (oracle_pick == 1 ? i <= n : oracle_pick == 2 ? i < m : i < n) {
        oracle_step(7);
        sum += i++;
    }

An edit goes in the smallest condition, value, statement or block that holds it. Where there is
none, as for the size of a global array, it gets a whole copy of the program.

Every statement calls `oracle_step`, which `harness.py` defines. In a traced run that calls the
block probe of `syntax/probes.py`, so each statement counts as a block. In Java and JavaScript it
also ends a mutant that runs for too long.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, groupby
from typing import Literal, NamedTuple

from oracle.repair.code import Code
from oracle.repair.edit import Changes, Edit
from oracle.syntax import node_types as types
from oracle.syntax.structure import margin
from oracle.syntax.tree import DELETED, NOTHING, Node

Side = Literal["before", "instead", "after"]
#: The numbers of some edits, in order, each with its text for one place.
_Variants = Sequence[tuple[int, str]]

_MARK = re.compile(r"/\*edit (\d*)\*/")
_CHOOSE_STATEMENT = "if ({}) {{ {}\n}} else {{ {}\n}}"
_CHOOSE_VALUE = "({} ? ({}\n) : ({}\n))"
#: It stands for the new text in what `_as_value` returns.
_VALUE = "<new value>"
_JAVA_ZEROS = dict.fromkeys(("int", "long", "short", "byte", "double", "float", "char"), "0")
_JAVA_ZEROS["boolean"] = "false"


class Placement(NamedTuple):
    """This says where an edit's text goes. With no `node`, the text is a copy of the program."""

    node: Node
    side: Side
    text: str


def placements_of(code: Code, edit: Edit) -> list[Placement]:
    """Decide where in the schemata an edit goes.

    The changes of a separable edit are placed one by one. That takes far less text than a second
    version of the smallest node that holds them all, which may be a whole function.
    """
    if edit.is_separable:
        apart = [_placement(code, {node: text}) for node, text in edit.changes.items()]
        nodes = [placement.node for placement in apart]
        if all(nodes) and not any(a in b or b in a for a, b in combinations(nodes, 2)):
            return apart
    return [_placement(code, edit.changes)]


def schemata(
    code: Code, placed: Mapping[int, list[Placement]], for_body: Callable[[str], str] = str
) -> str:
    """Return the program with its probes, and with each placed edit behind its number.

    `for_body` is given the new body of each outermost function, and returns what to put there.
    """
    variants = defaultdict[tuple[Node, Side], list[tuple[int, str]]](list)
    for number, placements in sorted(placed.items()):
        for node, side, text in placements:
            variants[node, side].append((number, text))
    probes = {statement: number for number, statement in enumerate(code.statements)}
    rewritten = code.removals(" ".join(text for some in variants.values() for _, text in some))
    for node in reversed(code.nodes):  # This order reaches children before their parents.
        inner = {child: rewritten.pop(child) for child in node.children if child in rewritten}
        text = node.rewritten(inner) if inner else node.text
        if node in probes and _can_hold_edits(code, node):
            before, after = variants[node, "before"], variants[node, "after"]
            text = _choose_statement(variants[node, "instead"], text)
            text = _with_probe(code, node, probes[node], text, before, after)
        elif (node, "instead") in variants:
            text = _choose_in_place(code, node, variants[node, "instead"], text)
        if code.grammar == "java":
            text = _without_flow_errors(node, text)
        if node is node.function["body"] and not node.function.function:
            text = for_body(text)
        if text != node.text:
            rewritten[node] = text
    return rewritten.get(code.root, code.root.text)


def marked(number: int, text: str) -> str:
    """Put an edit's text on lines of its own, so that an error's line number identifies it."""
    return f"\n/*edit {number}*/ {text}\n/*edit */"


def edits_on_lines(text: str, lines: set[int]) -> set[int]:
    """Return the numbers of the marked edits that take up any of these lines of `text`."""
    found, current = set(), ""
    for number, line in enumerate(text.split("\n"), 1):
        if mark := _MARK.match(line):
            current = mark[1]
        if current and number in lines:
            found.add(int(current))
    return found


def _placement(code: Code, changes: Changes) -> Placement:
    """Place the changes in the smallest node around them that can be switched at run time."""
    for node in next(iter(changes)).upward():
        if not all(changed in node for changed in changes) or not _can_hold_edits(code, node):
            continue
        if insertion := _as_insertion(node, changes.get(node, "")):
            return insertion
        if _is_condition(node):
            text = code.dialect.as_condition.format(node.rewritten(changes))
            return Placement(node, "instead", text)
        if typed := _as_value(code, node):
            return Placement(node, "instead", typed.replace(_VALUE, node.rewritten(changes)))
        if _is_block(node) or (node.is_statement and node.type not in types.DECLARATIONS):
            return Placement(node, "instead", node.rewritten(changes))
    return Placement(NOTHING, "instead", code.lean_text(changes))


def _as_insertion(statement: Node, new: str) -> Placement | None:
    """If `new` only adds a line beside the statement, place just that line."""
    if not (statement.is_statement and statement.is_in_sequence) or new.startswith(DELETED):
        return None
    before = new.removesuffix(statement.text)
    if before != new and before.endswith((" ", "\t")) and "\n" in before:
        return Placement(statement, "before", before)
    if new.startswith(f"{statement}\n") and statement.type not in types.JUMPS:
        return Placement(statement, "after", new.removeprefix(statement.text))
    return None


def _as_value(code: Code, node: Node) -> str:
    """If `?:` can stand in the node's place, return what to wrap each new text in. Otherwise "".

    The wrapping gives every variant one type, so that none changes the meaning of the others. It
    also makes a value of the wrong type an error on its own line, where it identifies the edit.
    """
    if not node.named or node.type in ("array_initializer", "initializer_list", "argument_list"):
        return ""
    if code.is_c_or_cpp:
        return _as_c_value(code, node)
    holder = node.parent
    if holder.type == "array_initializer":
        is_first_value = not node.enclosing({"array_creation_expression"})
    else:
        is_first_value = node.role == "value" and holder.type in types.DECLARATORS
    if not is_first_value or holder.parent["type"].text == "var":
        return ""
    if code.grammar != "java" or (node.role == "value" and not code.is_number(holder.first)):
        return _VALUE
    declared = node.enclosing(types.DECLARATIONS)["type"].text.rstrip("[] ")
    return f"new {declared}[] {{ {_VALUE}\n}}[0]"


def _as_c_value(code: Code, node: Node) -> str:
    """The values are a variable's first one, an argument of its constructor and a loop's bound."""
    holder = node.parent
    if node.role == "bound" or (holder.type == "argument_list" and holder.role == "value"):
        is_whole = code.type_of(node) in ("int", "long", "long long", "size_t")
        return f"(long long)(1 * ({_VALUE}\n))" if is_whole else ""
    if node.role != "value" or holder.type != "init_declarator":
        return ""
    name, declaration = holder["declarator"], holder.parent
    if re.search(r"\b(?:const|constexpr|static)\b", declaration.text.partition("=")[0]):
        return ""
    if declaration["type"].text == "auto":
        is_plain = name.type != "reference_declarator" and not node.find("lambda_expression")
        return f"(__typeof__({node}))({_VALUE}\n)" if is_plain and code.type_of(node) else ""
    is_number = name.type == "identifier" and code.is_number(name)
    return f"(__typeof__({name}))(1 * ({_VALUE}\n))" if is_number else ""


def _with_probe(
    code: Code, statement: Node, number: int, text: str, before: _Variants, after: _Variants
) -> str:
    """Put a probe before a statement's `text`, and the insertions `before` and `after` around it.

    The result is in braces, so that it is still one statement. A declaration gets none, since they
    would end the scope of its variables.
    """
    probe = f"oracle_step({number})"
    if code.is_python:
        shares_line = margin(statement).strip()
        return f"{probe}; {text}" if shares_line else f"{probe}\n{margin(statement)}{text}"
    declares = statement.type in types.DECLARATIONS
    if after and not declares:
        text = f"if (1 > 0) {{ {text}\n}}"  # Otherwise Java may find what follows unreachable.
    text = f"{probe}; {_choose_statement(before, '')} {text}\n{_choose_statement(after, '')}"
    return text if declares else f"{{ {text} }}"


def _choose_statement(variants: _Variants, original: str) -> str:
    return f"{{{_choice(_CHOOSE_STATEMENT, variants, original)}}}" if variants else original


def _choose_in_place(code: Code, node: Node, variants: _Variants, original: str) -> str:
    if _is_block(node):
        return _choose_statement(variants, original)
    if _is_condition(node) and code.is_c_or_cpp:  # Both sides of `?:` must have one type.
        original = f"!!({original})"
    elif code.is_c_or_cpp:
        original = _as_c_value(code, node).replace(_VALUE, original)
    return _choice(_CHOOSE_VALUE, variants, original)


def _choice(form: str, variants: _Variants, original: str) -> str:
    """Write code that runs the variant which `oracle_pick` names, or else `original`.

    `form` is the template of a two-way choice. The variant is found by binary search, so that a hot
    loop with 100 variants makes 7 tests and not 100.
    """

    def among(some: _Variants) -> str:
        if len(some) == 1:
            return marked(*some[0])
        half = len(some) // 2
        return form.format(f"oracle_pick < {some[half][0]}", among(some[:half]), among(some[half:]))

    # Most of one place's numbers are consecutive. Within such a run, number - index is constant.
    numbers = [number for number, _ in variants]
    tests = []
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        consecutive = [number for _, number in run]
        tests.append(f"(oracle_pick >= {consecutive[0]} && oracle_pick <= {consecutive[-1]})")
    return form.format(" || ".join(tests), among(variants), original)


def _without_flow_errors(node: Node, text: str) -> str:
    """Keep one edit's missing `return` or assignment from making Java refuse all the others.

    A method that returns a value is made to end in a `throw`, and `int x;` becomes `int x = 0;`.
    """
    owner = node.parent
    if node.type == "block" and owner.type == "method_declaration" and owner["type"].text != "void":
        return f"{{ if (1 > 0) {text} throw new Error(); }}"
    if owner.type != "local_variable_declaration" or node.role != "declarator" or node["value"]:
        return text
    if "final" in owner.text or "->" in owner.parent.text:  # It must be assigned only once.
        return text
    return f"{node} = {_JAVA_ZEROS.get(owner['type'].text + node['dimensions'].text, 'null')}"


def _can_hold_edits(code: Code, node: Node) -> bool:
    """Edits can go in code that the grammar has understood and that runs when the program does."""
    function = node.function
    is_constexpr = any(child.text == "constexpr" for child in function.children)
    if code.is_c_or_cpp and (not function or is_constexpr):
        return False
    if node.has_error and node.type not in types.BLOCKS:
        return False
    return node.parent.type != "labeled_statement"


def _is_condition(node: Node) -> bool:
    holder = node.parent if node.parent.type in types.BRACKETS else node
    if holder.role != "condition" or not holder.parent.is_statement:
        return False
    return node.named and node.type not in types.BRACKETS | types.DECLARATIONS


def _is_block(node: Node) -> bool:
    return node.type in types.BLOCKS and node.parent.type != "switch_statement"
