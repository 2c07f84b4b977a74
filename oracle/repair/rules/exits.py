"""Rules for a missing way out of a branch, a loop or the program."""

import re
from collections.abc import Iterator
from itertools import product
from math import log2

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.writing import (
    exit_statement,
    if_statement,
    insert_after,
    insert_before,
    quote,
    terminated,
)
from oracle.syntax import node_types as types
from oracle.syntax.structure import (
    body_of,
    defined_name,
    indentation,
    loop_depth,
    previous_statement,
    prints,
    reads_input,
)
from oracle.syntax.tree import Node
from oracle.syntax.variables import FLAG, NUMBER


def unfinished_branches(code: Code) -> Edits:
    """End a branch of an `if` by leaving the loop, the function or the program."""
    end = code.dialect.statement_end
    for place in code.statements:
        is_last = place is place.parent.last or not place.is_in_sequence
        is_in_branch = place.parent.statement.type == "if_statement"
        if not (is_last and is_in_branch) or place.type in types.JUMPS:
            continue
        leave = insert_after(code, place, exit_statement(code, place))
        yield Edit(
            COST["stop after a print"] if prints(place) else COST["stop after a branch"],
            leave,
            say("Stops after this branch."),
        )
        if place.enclosing(types.LOOPS):
            summary = say("Leaves the loop after this branch.")
            yield Edit(
                COST["break after a branch"], insert_after(code, place, f"break{end}"), summary
            )
            summary = say("Skips the rest of the round after this branch.")
            yield Edit(
                COST["continue after a branch"],
                insert_after(code, place, f"continue{end}"),
                summary,
            )


def missing_else_breaks(code: Code) -> Edits:
    """Leave a loop once the test in it fails."""
    summary = say("Leaves the loop when this condition is false.")
    for statement in code.all({"if_statement"}):
        if statement["alternative"] or not statement.enclosing(types.LOOPS):
            continue
        yield Edit(COST["else break"], {statement: _with_else(code, statement, "break")}, summary)


def unanswered_cases(code: Code) -> Edits:
    """Print the other usual answer where an `if` prints one, and nothing otherwise."""
    for statement in code.all({"if_statement"}):
        if statement["alternative"] or not any(map(prints, statement["consequence"].walk())):
            continue
        for answer in code.hints.usual_answers:
            text = _with_else(code, statement, _printing(code, answer))
            summary = say("Prints `{answer}` when this condition is false.", answer=answer)
            yield Edit(COST["else print an answer"], {statement: text}, summary)


def guards(code: Code) -> Edits:
    """Add an `if` for the case where there is nothing, only one thing, or no more to do."""
    for place in filter(_may_need_guard, code.statements):
        is_end_of_round = place is place.parent.last and place.parent.parent.type in types.LOOPS
        ways_out = list(_ways_out(code, place))
        for (test, test_cost), (body, cost) in product(_tests(code, place).items(), ways_out):
            guard = if_statement(code, place, test, *body)
            summary = say("Handles the case where `{test}`.", test=quote(test))
            yield Edit(cost + test_cost, insert_before(code, place, guard), summary)
            if is_end_of_round and place.type not in types.JUMPS:
                yield Edit(
                    cost + test_cost + COST["at the end of a round"],
                    insert_after(code, place, guard),
                    summary,
                )


def _with_else(code: Code, statement: Node, body: str) -> str:
    if not code.is_python:
        return f"{terminated(statement.text)} else {terminated(body)}"
    indent = indentation(statement)
    return f"{statement}\n{indent}else:\n{indent}{code.indent_step}{body}"


def _may_need_guard(place: Node) -> bool:
    """Tell whether a guard is worth trying before this statement.

    It is before a print, a `return` or a statement with a body, just after the input is read, and
    at either end of a loop's body. Inner `for` loops are left out.
    """
    loop = place.enclosing(types.LOOPS)
    is_shallow = loop_depth(place) < 2 or loop.type == "while_statement"
    if not place.is_in_sequence or not is_shallow:
        return False
    decides = prints(place) or body_of(place) or place.type == "return_statement"
    round_ends = body_of(loop)[:1] + body_of(loop)[-1:]
    return bool(decides) or place in round_ends or reads_input(previous_statement(place))


def _tests(code: Code, place: Node) -> dict[str, float]:
    """Return the conditions that a guard may have, with their costs."""
    dialect, loop = code.dialect, place.enclosing(types.LOOPS)
    calls = filter(code.is_number, loop["condition"].find(*types.CALLS))
    numbers = [*calls, *code.visible_of_kind(place, NUMBER)[:4]]
    containers = [one for one in code.visible(place) if one.is_container][:2]
    flags = code.visible_of_kind(place, FLAG)[:2]
    tests = [dialect.is_empty.format(one) for one in containers]
    tests += [dialect.logical_not.format(flag) for flag in flags]
    tests += [code.binary(number, dialect.equal, 0) for number in numbers]
    tests += map(str, flags)
    tests += [code.binary(number, dialect.equal, 1) for number in numbers]
    return {test: log2(rank) for rank, test in enumerate(tests, 1)}


def _ways_out(code: Code, place: Node) -> Iterator[tuple[list[str], float]]:
    """Yield the bodies that a guard may have, with their costs."""
    end, function, loop = code.dialect.statement_end, place.function, place.enclosing(types.LOOPS)
    returns = function.find("return_statement")
    returns_value = defined_name(function) != "main" and any(one.first for one in returns)
    for answer in dict.fromkeys(["0", *code.hints.usual_answers]):
        extra = 0 if answer == "0" else COST["guard with another answer than 0"]
        if returns_value and not answer.isalpha():
            yield [f"return {answer}{end}"], COST["guard that returns"] + extra
        elif not returns_value:
            yield (
                [_printing(code, answer), exit_statement(code, place)],
                COST["guard that prints"] + extra,
            )
    if loop:
        yield [f"break{end}"], COST["guard that breaks"]
        yield [f"continue{end}"], COST["guard that continues"]
    for step in body_of(loop):  # The loop counts rounds, and the answer is 0 if it gives up.
        counter = step.first.first
        if counter in code.variable_at and re.search(r"\+\+|\+= ?1\b", step.text):
            yield [code.assignment(counter, 0), f"break{end}"], COST["guard that gives up counting"]


def _printing(code: Code, answer: str) -> str:
    template = code.dialect.print_constant
    needs_quotes = answer.isalpha() and '"' not in template
    return template.format(f'"{answer}"' if needs_quotes else answer)
