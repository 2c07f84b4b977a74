"""Turn the shorthand of statements into plain comparisons.

1 ≤ A, B ≤ 9           1 <= A, 1 <= B, A <= 9, B <= 9
A_1 < A_2 < … < A_N    A_i < A_{i+1}
A_i ≠ A_j if i ≠ j     distinct(A_i)
"""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

from oracle.statements.arithmetic import constant
from oracle.statements.formulas import (
    DOTS,
    EVERY,
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    Text,
    applies,
    call,
    combined,
    difference,
    every,
    operands_of,
    rewritten,
    shifted,
    substituted,
    walk,
)

_OPERATORS = {"≤": "<=", "<": "<", "=": "==", "≠": "!="}
_MIRRORED = {"≥": "≤", ">": "<"}


def conditions(formula: Formula) -> list[Formula]:
    """Return the conditions that a parsed formula states, all of which hold."""
    match formula:
        case Call("and", parts):
            return [one for part in parts for one in conditions(part)]
        case Call("or", parts):
            return [either([conditions(part) for part in parts])]
        case Call("implies", (premise, conclusion)):
            return implied(conditions(premise), conditions(conclusion))
        case Call("chain", parts):
            return [one for chain in _separate_chains(list(parts)) for one in _chain(chain)]
    raise NotUnderstood


def either(alternatives: list[list[Formula]]) -> Formula:
    """Join alternatives with `or`. `x = 1 or x = 2` becomes `in(x, 1, 2)`."""
    parts = [part for one in alternatives for part in operands_of(combined("and", one), "or")]
    if len(parts) == 1:
        return parts[0]
    tests = [part.operands for part in parts if isinstance(part, Call)]
    if all(applies(part, "==", "in") for part in parts) and len({one[0] for one in tests}) == 1:
        return call("in", tests[0][0], *(value for one in tests for value in one[1:]))
    return combined("or", parts)


def implied(premises: list[Formula], facts: list[Formula]) -> list[Formula]:
    """Return the facts, each limited to where the premises hold."""
    found: list[Formula] = []
    for fact in facts:
        if distinct := _as_distinct(premises, fact):
            found.append(distinct)
        elif applies(fact, "distinct") and not applies(premises[0], "==", "in"):
            found.append(fact)
        else:
            found.append(call("implies", combined("and", premises), fact))
    return found


def standing_alone(fact: Formula) -> Formula:
    """Return a fact as it is meant with no premise: `A_i ≠ A_j` takes `i ≠ j` for granted."""
    return _as_distinct([call("!=", Name("i"), Name("j"))], fact) or fact


def terms(formula: Formula) -> list[Formula]:
    """Return the items of a list, in which `A_1, …, A_N` becomes the one item `A_*` (see EVERY)."""
    items = list(operands_of(formula, "list"))
    if DOTS not in items:
        return [term(item) for item in items]
    found: list[Formula] = []
    for before, item, after in zip([DOTS, *items], items, [*items[1:], DOTS], strict=False):
        if item == DOTS:
            found.append(_generalised(before, after))
    rest = [item for item in items if item != DOTS and not any(_fits(item, one) for one in found)]
    return [term(item) for item in dict.fromkeys([*rest, *found])]


def term(formula: Formula) -> Formula:
    """Return a single value with its ellipses removed: `A_1 + … + A_N` becomes `sum(A_*, *)`."""

    def shorten(part: Formula) -> Formula:
        match part:
            case Call("tuple" | "set" | "min" | "max", items) if DOTS in items:
                shortened = terms(call("list", *items))
                if len(shortened) == 1 and part.operator in ("tuple", "set"):
                    return shortened[0]
            case Call("+", (Call("+", (left, dots)), last)) if dots == DOTS:
                (each,) = _only(terms(call("list", *_addends(left), DOTS, last)))
                return call("sum", each, EVERY)
        return part

    shortened = rewritten(formula, shorten)
    if any(part == DOTS or applies(part, "chain", "list") for part in walk(shortened)):
        raise NotUnderstood
    return shortened


def span(formula: Formula) -> tuple[Formula, Formula] | None:
    """Return the ends of `1, 2, …, N`, in any kind of brackets."""
    match formula:
        case Call("list" | "tuple" | "set", (Number() as first, *between, last)) if DOTS in between:
            listed = between[: between.index(DOTS)]
            if all(difference(one, first) == step for step, one in enumerate(listed, 1)):
                return first, term(last)
        case Call("interval", (first, last)):
            return term(first), term(last)
    return None


def membership(subject: Formula, values: Formula) -> list[Formula]:
    """Return the facts for `subject ∈ values`: two bounds for a range, or else a choice."""
    if ends := span(values):
        return [call("<=", ends[0], subject), call("<=", subject, ends[1])]
    if not isinstance(values, Call) or values.operator not in ("set", "list"):
        raise NotUnderstood
    return [either([[call("==", subject, term(one))] for one in values.operands])]


def pairwise_different(items: list[Formula]) -> list[Formula]:
    return [call("!=", one, other) for one, other in combinations(items, 2)]


def _only(items: list[Formula]) -> list[Formula]:
    if len(items) != 1:
        raise NotUnderstood
    return items


def _addends(formula: Formula) -> list[Formula]:
    match formula:
        case Call("+", (left, right)):
            return [*_addends(left), right]
    return [formula]


def _generalised(first: Formula, last: Formula) -> Formula:
    """Return what two terms have in common, with EVERY for each index in which they differ."""
    match first, last:
        case Name(name, left), Name(other, right) if name == other and len(left) == len(right):
            marks = (EVERY, every(2), every(3))
            differing = iter(marks)
            pairs = zip(left, right, strict=True)
            if len(left) <= len(marks):
                return Name(name, tuple(a if a == b else next(differing) for a, b in pairs))
        case Call(operator, left), Call(other, right) if operator == other and left:
            if len(left) == len(right):
                return Call(operator, tuple(map(_generalised, left, right)))
        case Number(), Number() if first == last:
            return first
    raise NotUnderstood


def _fits(item: Formula, general: Formula) -> bool:
    """Whether an item is covered by a shortened term, as `A_2` is by `A_*`."""
    return {one.name for one in _indexed(item)} == {one.name for one in _indexed(general)}


def _indexed(formula: Formula) -> list[Name]:
    """Return the names that have indices, but not those within an index."""
    if isinstance(formula, Call):
        return [name for operand in formula.operands for name in _indexed(operand)]
    return [formula] if isinstance(formula, Name) and formula.indices else []


def _separate_chains(parts: list[Formula]) -> list[list[Formula]]:
    """Split `1 ≤ a ≤ N, 1 ≤ b ≤ M` at its comma, but not `1 ≤ a, b ≤ N`."""
    for place in range(2, len(parts) - 2, 2):
        items = operands_of(parts[place], "list")
        if len(items) < 2 or DOTS in items:
            continue
        around = {parts[place - 1], parts[place + 1]}
        has_constant = any(isinstance(one, Text) or constant(one) is not None for one in items[:2])
        both_are_long = place >= 4 and len(parts) - place >= 5
        if has_constant or both_are_long or around & {Text("="), Text("≠"), Text("∈")}:
            rest = [combined("list", list(items[1:])), *parts[place + 1 :]]
            return [[*parts[:place], items[0]], *_separate_chains(rest)]
    return [parts]


def _chain(parts: list[Formula]) -> list[Formula]:
    """Return the comparisons of a chain, whose terms and relations alternate: `[1, ≤, N, ≤, 9]`."""
    sides = parts[::2]
    relations = [one.value for one in parts[1::2] if isinstance(one, Text)]
    if DOTS in sides:
        return _endless_chain(sides, relations)
    if set(relations) == {"="} and len(sides) > 2:
        return [one for side in sides[:-1] for one in _chain([side, parts[1], sides[-1]])]
    found = []
    for (left, right), relation in zip(pairwise(sides), relations, strict=True):
        if relation == "∈" or (relation == "=" and applies(right, "list")):
            found += [one for subject in terms(left) for one in membership(subject, right)]
        else:
            found += [_compare(a, relation, b) for a, b in product(terms(left), terms(right))]
    if relations[1:] == ["≠", "≤"]:  # In `1 ≤ a ≠ b ≤ N` both bounds are meant for both.
        found += _chain([sides[0], parts[1], sides[2]]) + _chain([sides[1], parts[5], sides[3]])
    return found


def _compare(left: Formula, relation: str, right: Formula) -> Formula:
    if relation in _MIRRORED:
        left, relation, right = right, _MIRRORED[relation], left
    if relation not in _OPERATORS:
        raise NotUnderstood
    return call(_OPERATORS[relation], left, right)


def _endless_chain(sides: list[Formula], relations: list[str]) -> list[Formula]:
    """Read `1 ≤ L_1 ≤ R_1 < L_2 ≤ … ≤ R_N ≤ 9` as rules that hold for every index."""
    gap = sides.index(DOTS)
    if not 0 < gap < len(sides) - 1:
        raise NotUnderstood
    links = list(zip(sides, relations, sides[1:], strict=False))
    found = [_link(a, relation, b) for a, relation, b in links if DOTS not in (a, b)]
    before, after = sides[gap - 1], sides[gap + 1]
    if len({name.name for side in sides for name in _indexed(side)}) == 1:
        each = _generalised(before, after)
        following = substituted(each, {EVERY: shifted(EVERY, 1)})
        found.append(_compare(each, relations[gap - 1], following))
    elif not any(shifted(EVERY, 1) in walk(one) for one in found):
        raise NotUnderstood
    return list(dict.fromkeys(found))


def _link(left: Formula, relation: str, right: Formula) -> Formula:
    """Make one comparison of a chain hold for every index: `R_1 < L_2` gives `R_* < L_{*+1}`."""
    indexed = [side for side in (left, right) if isinstance(side, Name) and side.indices]
    if not indexed or (relation == "=" and len(indexed) == 1):
        return _compare(term(left), relation, term(right))
    origin = indexed[0].indices[-1]

    def general(side: Formula) -> Formula:
        if not (isinstance(side, Name) and side.indices):
            return term(side)
        if (distance := difference(side.indices[-1], origin)) is None:
            raise NotUnderstood
        return Name(side.name, (*side.indices[:-1], shifted(EVERY, distance)))

    return _compare(general(left), relation, general(right))


def _as_distinct(premises: list[Formula], fact: Formula) -> Formula | None:
    """Recognise "if i ≠ j then X_i ≠ X_j", where X may be several columns.

    Return `distinct(X_*)`, or None. If the pairs are unordered, as in `{u_i, v_i} ≠ {u_j, v_j}`,
    the columns that must be distinct are `min(u, v)` and `max(u, v)`.
    """
    differences = [one for one in operands_of(fact, "or") if isinstance(one, Call)]
    if not differences or not all(one.operator == "!=" for one in differences):
        return None
    left = [item for one in differences for item in operands_of(one.operands[0], "tuple")]
    right = [item for one in differences for item in operands_of(one.operands[1], "tuple")]
    for renaming in _renamings(premises):
        renamed = [substituted(item, renaming) for item in left]
        stars: dict[Name, Formula] = {one: every(n) for n, one in enumerate(renaming, 1)}
        row = [substituted(item, stars) for item in left]
        if renamed != left and renamed == right and not applies(row[0], "set"):
            return call("distinct", *row)
        if renamed != left and renamed in (right, right[::-1]):
            pair = operands_of(row[0], "set") if len(row) == 1 else row
            return (
                call("distinct", call("min", *pair), call("max", *pair)) if len(pair) == 2 else None
            )
    return None


def _renamings(premises: list[Formula]) -> Iterator[dict[Name, Formula]]:
    """Yield the ways to exchange indices that the premises say are different."""
    for premise in premises:
        match premise:
            case Call("!=" | "<", (left, right)):
                for one, other in ((left, right), (right, left)):
                    pairs = zip(
                        operands_of(one, "tuple"), operands_of(other, "tuple"), strict=False
                    )
                    yield {index: new for index, new in pairs if isinstance(index, Name)}
