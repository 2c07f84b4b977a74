"""Rules for a condition that overlooks a case, or that is missing altogether."""

from itertools import combinations, product
from math import log2

from oracle.message import say
from oracle.repair.code import Code
from oracle.repair.costs import COST
from oracle.repair.edit import Edit, Edits
from oracle.repair.rules.writing import as_operand, if_statement, quote, substitution
from oracle.syntax import node_types as types
from oracle.syntax.structure import reads_input, unbracketed
from oracle.syntax.tree import Node
from oracle.syntax.variables import FLAG, NUMBER, is_read

#: So many of the likeliest clauses are tried as the condition of a statement that has none.
_MOST_GUARDS = 16
_TESTS = types.COMPARISON_OPERATORS | types.LOGICAL_OPERATORS


def missing_clauses(code: Code) -> Edits:
    """Negate a condition, or add a clause for a case that it overlooks."""
    dialect = code.dialect
    for test in _conditions_in(code):
        if test.operator.text not in types.COMPARISON_OPERATORS:
            yield substitution(
                COST["negate a condition"], test, dialect.logical_not.format(as_operand(test))
            )
        if test.statement.type == "for_statement" and not code.is_python:
            continue
        whole = as_operand(test) if test.operator.text == dialect.logical_or else test.text
        indexes = bool(test.find(*types.SUBSCRIPTS))
        for clause, cost in _clauses(code, test).items():
            narrower = say("Makes the condition require `{clause}` too.", clause=quote(clause))
            wider = say("Makes the condition hold also when `{clause}`.", clause=quote(clause))
            yield Edit(cost, {test: f"{whole} {dialect.logical_and} {clause}"}, narrower)
            yield Edit(
                cost + COST["clause joined by or"],
                {test: f"{test} {dialect.logical_or} {clause}"},
                wider,
            )
            if indexes:  # A bound must be tested before it is crossed.
                yield Edit(
                    cost + COST["clause put first"],
                    {test: f"{clause} {dialect.logical_and} {whole}"},
                    narrower,
                )


def negated_clauses(code: Code) -> Edits:
    """Negate one side of an `and` or an `or`. `operators` does that for a comparison."""
    for node in code.all(types.BINARIES):
        if node.operator.text in types.LOGICAL_OPERATORS:
            for side in (one for one in node.operands if one.operator.text not in _TESTS):
                text = code.dialect.logical_not.format(as_operand(side))
                yield substitution(COST["negate a condition"], side, text)


def mirrored_conditions(code: Code) -> Edits:
    """Let a condition hold also with two names exchanged, as `a <= b <= c or c <= b <= a` does."""
    for test in _conditions_in(code):
        uses = [node for node in test.walk() if node in code.variable_at]
        for one, other in combinations(list(dict.fromkeys(map(str, uses)))[:4], 2):
            new = {one: other, other: one}
            mirrored = {use: new[use.text] for use in uses if use.text in new}
            if len({code.variable_at[use].kind for use in mirrored}) == 1:
                clause = test.rewritten(mirrored)
                summary = say(
                    "Makes the condition hold also when `{clause}`.", clause=quote(clause)
                )
                text = f"{test} {code.dialect.logical_or} {clause}"
                yield Edit(COST["mirrored clause"], {test: text}, summary)


def unconditional_statements(code: Code) -> Edits:
    """Run a simple statement only under some condition."""
    for statement in code.all({"expression_statement"}):
        if not statement.is_in_sequence or reads_input(statement):
            continue
        clauses = sorted(_clauses(code, statement).items(), key=lambda clause: clause[1])
        for clause, cost in clauses[:_MOST_GUARDS]:
            summary = say(
                "Runs `{code}` only if `{clause}`.", code=quote(statement), clause=quote(clause)
            )
            text = if_statement(code, statement, clause, statement.text)
            yield Edit(cost + COST["clause as a new condition"], {statement: text}, summary)


def last_branches(code: Code) -> Edits:
    """Turn a Python `elif` that ends its chain into `else`."""
    for branch in code.all({"elif_clause"}):
        if branch is branch.parent.last:
            rest = branch.data[branch["condition"].end : branch.end].decode()
            summary = say("Drops the condition `{test}`.", test=quote(branch["condition"]))
            yield Edit(COST["elif to else"], {branch: f"else{rest}"}, summary)


def _conditions_in(code: Code) -> list[Node]:
    found = [unbracketed(node) for node in code.nodes if node.role == "condition"]
    if code.is_python:  # Its grammar gives no role to the condition of `a if condition else b`.
        found += [node.operands[1] for node in code.all({"conditional_expression"})]
    return [test for test in found if is_read(test) and test.type != "true"]


def _clauses(code: Code, test: Node) -> dict[str, float]:
    """Return the clauses that a condition may lack, with their costs.

    They compare nearby variables with each other or with 0, 1 and -1, test a flag, copy a nearby
    comparison, or vary one of the condition's own. A clause listed twice gets the later cost.
    """
    equal, unequal = code.dialect.equal, code.dialect.unequal
    numbers = code.visible_of_kind(test, NUMBER)[:6]
    clauses: dict[str, float] = {}
    for pair, sign in product(combinations(numbers[:4], 2), (equal, unequal, "<", ">", "<=", ">=")):
        clauses[code.binary(pair[0], sign, pair[1])] = COST["clause on two variables"]
    edges = (equal, 0), (equal, 1), (unequal, 0), (unequal, -1), (">", 0), (">=", 0), (">", 1)
    for (rank, number), edge in product(enumerate(numbers, 1), edges):
        clauses[code.binary(number, *edge)] = COST["clause on an edge value"] + log2(rank)
    for flag in code.visible_of_kind(test, FLAG)[:2]:
        clauses |= {
            str(flag): COST["clause on a flag"],
            code.dialect.logical_not.format(flag): COST["clause on a flag"],
        }
    for other in code.closest_that_fit(_comparisons(code.all(types.BINARIES)), test, 8):
        if other not in test:
            clauses[other.text] = COST["clause from nearby"]
    for own in _comparisons(test.find(*types.BINARIES))[:4]:
        clauses |= dict.fromkeys(_variations(code, own), COST["clause like one beside it"])
    return clauses


def _variations(code: Code, comparison: Node) -> list[str]:
    """From `x == 3`, make `x == 2`, `x == 4` and `y == 3`: a list of cases often lacks one.

    From `x == y`, make `x == 0` and the like, for two values that must be equal to a certain one.
    """
    changes = []
    if comparison.operator.text in (code.dialect.equal, code.dialect.unequal):
        last = comparison.last
        near = (int(last.text) - 1, int(last.text) + 1, 0) if last.text.isdecimal() else (0, 1, 2)
        changes += [{last: str(value)} for value in near if code.is_number(last)]
    for node in [one for one in comparison.walk() if one in code.variable_at][:3]:
        others = code.visible_of_kind(node, code.variable_at[node].kind)
        changes += [{node: str(other)} for other in others[:3] if str(other) != node.text]
    return [comparison.rewritten(change) for change in changes]


def _comparisons(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.operator.text in types.COMPARISON_OPERATORS]
