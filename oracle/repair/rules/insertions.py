"""Rules for a statement that is missing."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from math import log2

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Changes, Edit, Edits
from oracle.repair.rules.omissions import moduli
from oracle.repair.rules.writing import if_statement, insert_after, insert_before, quote, reindented
from oracle.syntax import node_types as types
from oracle.syntax.liveness import CALLED_IMPLICITLY
from oracle.syntax.parsing import Syntax
from oracle.syntax.structure import (
    body_of,
    callee,
    defined_name,
    loop_depth,
    parameters,
    prints,
    reads_input,
)
from oracle.syntax.tree import NOTHING, Node
from oracle.syntax.variables import NUMBER, Variable, is_read

_Insert = Callable[[Code, Node, str], Changes]

#: A pasted template has dozens of functions that are never called. Only so many are tried.
_MOST_UNCALLED = 4
#: The rest of a line, and then the first few lines of comments below it, which are the group.
_COMMENT_LINES = re.compile(rb".*\n\s*((?:[ \t]*(?:#|//).*\n){1,3})")
_RESETS = re.compile(r"reset|init|clear|clean", re.IGNORECASE)


def resets(code: Code) -> Edits:
    """Reset a variable that keeps its value from one iteration, or test case, to the next."""
    for loop in (one for one in code.statements if one.type in types.LOOPS and body_of(one)):
        first, *rest = body_of(loop)
        cost = COST["reset a variable"] + loop_depth(loop)
        for variable in (one for one in code.visible(loop) if _outlives(one, loop)):
            summary = say("Resets `{name}` in each round of the loop.", name=str(variable))
            for reset in _reset_statements(code, variable, loop):
                yield Edit(cost, insert_before(code, first, reset), summary)
                yield Edit(
                    cost + COST["at the end of a round"],
                    insert_after(code, body_of(loop)[-1], reset),
                    summary,
                )
                # A new array can be made only after its size has been read.
                for inner in (one for one in rest if one.type in types.LOOPS):
                    yield Edit(
                        cost + COST["before an inner loop"],
                        insert_before(code, inner, reset),
                        summary,
                    )


def uncalled_functions(code: Code) -> Edits:
    """Call a function that the author wrote and never called, such as `reset()` or `main()`."""
    for function in _uncalled(code):
        name, owner = defined_name(function), function.enclosing(types.CLASSES)
        names = [defined_name(one) for one in parameters(function)]
        call = f"{name}({', '.join(names)}){code.dialect.statement_end}"
        summary = say("Calls `{name}`, which nothing called before.", name=name)
        cost = (
            COST["call main or a reset"]
            if _RESETS.search(name) or name == "main"
            else COST["call an unused function"]
        )
        for place, insert, extra in _places_for_call(code):
            has_arguments = set(names) <= set(map(str, code.visible(place)))
            if has_arguments and place not in function and (not owner or place in owner):
                yield Edit(cost + extra, insert(code, place, call), summary)
        if code.is_python and not names:
            yield Edit(cost, insert_after(code, code.root.last, call), summary)


def unread_inputs(code: Code) -> Edits:
    """Read a variable of C++ that is declared and used, but never given a value."""
    if "cin" not in code.source.syntax.names:
        return
    for variable in code.variables:
        is_set = variable.first_value or any(
            not is_read(use) or reads_input(use.statement) for use in variable.uses[1:]
        )
        if variable.kind != NUMBER or is_set or len(variable.uses) < 2:
            continue
        text = f"{code.dialect.maths_prefix or ''}cin >> {variable};"
        for place in code.statements:
            is_after_it = (
                place.start >= variable.binding.statement.start
                and place.end <= variable.uses[1].start
            )
            if (
                place.is_in_sequence
                and is_after_it
                and (reads_input(place) or variable.binding in place)
            ):
                summary = say("Adds `{code}`.", code=text)
                yield Edit(COST["read a variable"], insert_after(code, place, text), summary)


def unprinted_answers(code: Code) -> Edits:
    """Print a value that a Python program works out last and then drops."""
    last = code.root.last
    if not code.is_python or code.entries or last.type != "expression_statement" or prints(last):
        return
    summary = say("Prints the answer.")
    if last.first.type in types.ASSIGNMENTS:
        yield Edit(
            COST["print the last variable"],
            insert_after(code, last, f"print({last.first.first})"),
            summary,
        )
    else:
        yield Edit(COST["print the last value"], {last: f"print({last})"}, summary)


def repeated_statements(code: Code) -> Edits:
    """Copy a nearby statement to the end of a block, or to just after a loop."""
    simple = [one for one in code.statements if one.type == "expression_statement"]
    for place in code.statements:
        is_last = place is place.parent.last or not place.is_in_sequence
        if not is_last and place.type not in types.LOOPS:
            continue
        insert = insert_before if place.type in types.JUMPS else insert_after
        for rank, model in enumerate(code.closest_that_fit(simple, place, 12), 1):
            summary = say("Runs `{code}` here too.", code=quote(model))
            yield Edit(
                COST["repeat a statement"] + log2(rank) / 2,
                insert(code, place, reindented(model, place)),
                summary,
            )


def commented_statements(code: Code) -> Edits:
    """Bring back a statement that was commented out, perhaps while debugging."""
    for place in (one for one in code.statements if one.is_in_sequence):
        comments = _COMMENT_LINES.match(place.data, place.end)
        lines = comments[1].decode().splitlines() if comments else []
        for line in lines:
            text = line.strip().lstrip("#/ ")
            if re.search(r"[(=]|\+\+|--", text) and not Syntax(text, code.grammar).root.has_error:
                summary = say("Adds `{code}`.", code=quote(text))
                yield Edit(COST["commented statement"], insert_after(code, place, text), summary)


def unbounded_updates(code: Code) -> Edits:
    """After a number is changed, stop it at zero or reduce it by the program's modulus."""
    known_moduli = moduli(code)
    for statement in code.statements:
        update, target = statement.first, statement.first.first
        is_update = update.type in types.ASSIGNMENTS or update.type == "update_expression"
        if not (statement.is_in_sequence and is_update and code.is_number(target)):
            continue
        if "-" in update.text:
            test, to_zero = code.binary(target, "<", 0), code.assignment(target, 0)
            clamp = if_statement(code, statement, test, to_zero)
            summary = say("Keeps `{name}` from going below 0.", name=quote(target))
            yield Edit(COST["stop at zero"], insert_after(code, statement, clamp), summary)
        if update.operator.text in ("+=", "-=", "*="):
            for modulus in (one for one in known_moduli if code.is_in_scope(one, statement)):
                reduction = code.assignment(target, modulus, "%=")
                summary = say("Takes the remainder modulo `{modulus}`.", modulus=quote(modulus))
                yield Edit(
                    COST["reduce after an update"],
                    insert_after(code, statement, reduction),
                    summary,
                )


def unsorted_collections(code: Code) -> Edits:
    """Sort or reverse a collection after one of the first statements that use it."""
    for statement in (one for one in code.statements if one.is_in_sequence):
        for variable in code.visible(statement):
            if any(use in statement for use in variable.uses[:3]):
                for text in _suiting(variable, code.dialect.ordering):
                    summary = say("Adds `{code}`.", code=quote(text))
                    yield Edit(
                        COST["sort or reverse"], insert_after(code, statement, text), summary
                    )


def _outlives(variable: Variable, loop: Node) -> bool:
    """Tell whether a variable is made before a loop, and used in it or in what it may call."""
    around = (loop.function, NOTHING)
    is_used = any(use in loop or use.function not in around for use in variable.uses)
    return is_used and not variable.is_constant and variable.binding not in loop


def _reset_statements(code: Code, variable: Variable, loop: Node) -> Iterator[str]:
    """Yield ways to reset a variable: assign one of its first values again, clear it or zero it."""
    assignments = [use.parent for use in variable.uses[:3] if use.role == "left"]
    values = [variable.first_value, *(a["right"] for a in assignments if a.operator.text == "=")]
    for value in values:
        if value and code.fits(value, loop) and not reads_input(value) and value.text[0] != "{":
            yield code.assignment(variable, value)
    yield from _suiting(variable, code.dialect.clearing)
    if not variable.first_value and not variable.is_collection:
        yield code.assignment(variable, 0 if variable.kind == NUMBER else code.dialect.false)


def _suiting(variable: Variable, templates: dict[str, str]) -> list[str]:
    """Write out the dialect's statements that suit the type of a collection."""
    return [
        template.format(variable)
        for template, suited_types in templates.items()
        if variable.is_collection and re.search(suited_types, variable.kind)
    ]


def _uncalled(code: Code) -> list[Node]:
    """Return the functions that are never called, the most promising first."""
    called = {callee(call).text for call in code.all(types.CALLS)} | {*code.entries, ""}
    live_classes = set(code.all(types.CLASSES))
    found = []
    for function in code.root.find(*types.FUNCTIONS):
        name = defined_name(function)
        is_implicit = CALLED_IMPLICITLY.match(name) and not (code.is_python and name == "main")
        is_for_its_effect = function["type"].text == "void" or not function["type"]
        owner = function.enclosing(types.CLASSES)
        is_out_of_reach = owner and (code.is_python or owner not in live_classes)
        if name not in called and is_for_its_effect and not (is_implicit or is_out_of_reach):
            found.append(function)
    found.sort(key=lambda one: (not _RESETS.search(defined_name(one)), len(parameters(one))))
    return found[:_MOST_UNCALLED]


def _places_for_call(code: Code) -> Iterator[tuple[Node, _Insert, float]]:
    """Yield each statement beside which a call may be missing, the side, and an extra cost.

    The likeliest place is the start of an outer loop's body, where a test case begins.
    """
    for place, insert in product(code.statements, (insert_before, insert_after)):
        depth = loop_depth(place)
        if not place.is_in_sequence or depth > 2:
            continue
        is_in_loop_body = place.parent.parent.type in types.LOOPS
        if insert is insert_before:
            starts_round = is_in_loop_body and place is place.parent.first
            yield place, insert, depth if starts_round else depth + 2
        elif place is place.parent.last and place.type not in types.JUMPS:
            yield place, insert, depth + 1
