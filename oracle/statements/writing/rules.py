"""Decide where in `read` each fact is enforced: at the first point where its values are known.

`L_i ≤ R_i` is enforced inside the loop, straight after R. So is `R_i < L_{i+1}`, after L, against
the round before. `A_{i,j} = A_{j,i}` needs the whole grid, so it comes after the loops, for all i
and j. A bound on a sum, and `distinct`, are enforced round by round with a running value.
"""

from dataclasses import dataclass, replace

from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Role,
    applies,
    call,
    combined,
    difference,
    names_in,
    number,
    operands_of,
    shifted,
    split_offset,
    substituted,
    walk,
)
from oracle.statements.writing.tree import Block, Field, Tree

#: The operators whose operands, after the first, are the indices that they run over.
BINDERS = ("sum", "distinct", "connected", "acyclic", "forest", "covers", "values", "repeats")


@dataclass(eq=False)
class Rule:
    """A fact, with the place in `read` where it is enforced."""

    formula: Formula
    #: It is enforced straight after this is read.
    after: Field | Block
    #: The number of the fact that it comes from, or `plan.LAYOUT`.
    source: int
    #: Set for a running rule: `distinct`, or a bound on a sum, that is enforced one term at a time.
    #: It is the outermost loop that the rule covers, and `formula` is then about a single term.
    across: Block | None = None
    #: Whether that sum must reach its bound.
    is_exact: bool = False
    #: Whether it looks at the round before, and so says nothing of the first.
    looks_back: bool = False
    #: Whether it only helps to find bounds, because other rules imply it.
    is_implied: bool = False


def placed(tree: Tree, fact: Formula, source: int) -> Rule:
    """Return the rule for a resolved fact, with the indices of open loops in place of its own."""
    if running := _running(tree, fact, source):
        return running
    fact = _as_disjoint(tree, fact) or _for_each_round(tree, fact)
    last = last_field(tree, fact)
    if mirrored := _as_mirrored(tree, fact, last):
        return Rule(mirrored, last, source)
    bound = bound_indices(fact)
    for depth, block in enumerate(last.blocks):
        positions = _positions(tree, fact, block, depth)
        symbol, _ = split_offset(positions[0])
        offsets = {split_offset(one)[1] for one in positions}
        is_innermost = block is last.blocks[-1]
        if (
            not isinstance(symbol, Name)
            or symbol in bound
            or symbol.role is Role.FIELD
            or symbol in [outer.index for outer in block.blocks]
            or any(split_offset(one)[0] != symbol for one in positions)
            or max(offsets) - min(offsets) > is_innermost
        ):
            return Rule(fact, block, source)
        fact = substituted(fact, {symbol: shifted(block.index, -max(offsets))})
        if len(offsets) > 1:
            values = [tree[one] for one in references(fact) if one.indices]
            now = [one for one in values if one.current in names_in(fact)]
            latest = max(now, key=lambda one: one.order)
            return Rule(
                _without_ranges(fact, last.blocks, start=1), latest, source, looks_back=True
            )
    return Rule(_without_ranges(fact, last.blocks), last, source)


def references(formula: Formula) -> list[Name]:
    return [name for name in names_in(formula) if name.role is Role.FIELD]


def bound_indices(formula: Formula) -> set[Formula]:
    """Return the indices that a `sum` or the like runs over: bound variables, as in logic."""
    binders = (
        part for part in walk(formula) if isinstance(part, Call) and part.operator in BINDERS
    )
    return {index for binder in binders for index in binder.operands[1:]}


def index_range(tree: Tree, formula: Formula, symbol: Name) -> tuple[Formula, Formula]:
    """Return the first and last values of an index for which every use of it exists."""
    ranges = []
    uses: list[tuple[Formula, Formula, Formula]]
    for part in walk(formula):
        if isinstance(part, Call) and part.operator == "at":
            uses = [(part.operands[1], number(1), call("len", part.operands[0]))]
        elif isinstance(part, Name) and (value := tree.field_of(part)):
            own = dict(zip((one.index for one in value.blocks), part.indices, strict=True))
            uses = [
                (index, substituted(block.first, own), substituted(block.last, own))
                for block, index in zip(value.blocks, part.indices, strict=True)
            ]
        else:
            continue
        for index, first, last in uses:
            base, offset = split_offset(index)
            if base == symbol and symbol not in walk(last):
                ranges.append((shifted(first, -offset), shifted(last, -offset)))
    if not ranges:
        raise NotUnderstood
    firsts, lasts = zip(*ranges, strict=True)
    return _extreme("max", firsts), _extreme("min", lasts)


def _extreme(operator: str, limits: tuple[Formula, ...]) -> Formula:
    best: dict[Formula | None, Formula] = {}
    choose = max if operator == "max" else min
    for limit in limits:
        base = split_offset(limit)[0]
        best[base] = choose(best.get(base, limit), limit, key=lambda one: split_offset(one)[1])
    return combined(operator, list(best.values()))


def last_field(tree: Tree, fact: Formula) -> Field:
    values = [tree[name] for name in references(fact)]
    if not values:
        raise NotUnderstood
    return max(values, key=lambda one: one.order)


def _positions(tree: Tree, fact: Formula, block: Block, depth: int) -> list[Formula]:
    """Return the index that each reference into `block` gives it."""
    inside = [one for one in references(fact) if block in tree[one].blocks]
    return [one.indices[depth] for one in inside]


def _for_each_round(tree: Tree, fact: Formula) -> Formula:
    """Say `A_N = 0` as "if i = N then A_i = 0", and `A_{i,i} = 0` likewise, to make it a bound."""
    inside = [one for one in references(fact) if one.indices]
    if len(inside) != 1 or bound_indices(fact) or not applies(fact, "==", "<=", "<"):
        return fact
    (reference,) = inside
    value = tree[reference]
    index, block = reference.indices[-1], value.blocks[-1]
    is_fixed = all(one.role is Role.FIELD for one in names_in(index))
    if value is not last_field(tree, fact) or not (is_fixed or index in reference.indices[:-1]):
        return fact
    each = reference.at(*reference.indices[:-1], block.index)
    return call("implies", call("==", block.index, index), substituted(fact, {reference: each}))


def _as_mirrored(tree: Tree, fact: Formula, value: Field) -> Formula | None:
    """Say `A_{i,j} = A_{j,i}` of each cell below the diagonal, whose mirror is already read."""
    match operands_of(fact, "implies")[-1]:
        case Call("==", (Name(_, (i, j)) as cell, other)) if other == cell.at(j, i):
            row, column = (block.index for block in value.blocks)
            mirror = cell.at(column, row)
            return call("implies", call("<", column, row), call("==", value.current, mirror))
    return None


def _as_disjoint(tree: Tree, fact: Formula) -> Formula | None:
    """Restate `A_i ≠ B_j` as two disjoint sets, which can be checked in linear time.

    A premise on i and j is dropped. Return None for a fact of any other form.
    """
    *premises, conclusion = operands_of(fact, "implies")
    if not applies(conclusion, "!=") or any(one.indices for p in premises for one in names_in(p)):
        return None
    sides = operands_of(conclusion, "!=")
    indices = [[one for one in names_in(side) if one.is_own_index] for side in sides]
    if not all(indices) or set(indices[0]) & set(indices[1]):
        return None
    sets = [call("values", side, *own) for side, own in zip(sides, indices, strict=True)]
    return call("disjoint", *sets)


def _running(tree: Tree, fact: Formula, source: int) -> Rule | None:
    """Place `distinct(x)` or `sum(x) <= limit` inside the loops that it runs over."""
    match fact:
        case Call("distinct", (term, *indices)):
            limit = None
        case Call("<=" | "<" | "==", (Call("sum", (term, *indices)), limit)):
            limit = shifted(limit, -1) if applies(fact, "<") else limit
        case _:
            return None
    if any(
        applies(part, "at", "sum", "count", "==", "!=", "<", "<=", "in", "and", "or")
        for part in walk(term)
    ):
        return None
    inner = placed(tree, term if limit is None else call("<=", term, limit), source)
    if not isinstance(inner.after, Field) or not 0 < len(indices) <= len(inner.after.blocks):
        return None
    deepest = max((one for one in references(term)), key=lambda one: len(one.indices))
    if {split_offset(one)[0] for one in deepest.indices[-len(indices) :]} != set(indices):
        return None
    across = inner.after.blocks[-len(indices)]
    if limit is None:
        return Rule(call("distinct", inner.formula), inner.after, source, across)
    if any(across in tree[one].blocks for one in references(limit)):
        return None
    if applies(fact, "==") and (len(indices) > 1 or not isinstance(term, Name)):
        return None
    return Rule(inner.formula, inner.after, source, across, is_exact=applies(fact, "=="))


def _without_ranges(fact: Formula, blocks: tuple[Block, ...], start: int = 0) -> Formula:
    """Drop a premise such as `1 ≤ i ≤ N` that only repeats the range of a loop.

    `start` is the number of rounds at the start of the innermost loop that the fact skips anyway.
    """
    if start:
        blocks = (*blocks[:-1], replace(blocks[-1], first=shifted(blocks[-1].first, start)))
    match fact:
        case Call("implies", (premise, conclusion)):
            conclusion = _without_ranges(conclusion, blocks)
            is_exact = applies(conclusion, "==", "!=")
            left = [
                one for one in operands_of(premise, "and") if not _is_range(one, blocks, is_exact)
            ]
            return call("implies", combined("and", left), conclusion) if left else conclusion
    return fact


def _is_range(premise: Formula, blocks: tuple[Block, ...], is_exact: bool) -> bool:
    """Whether a premise only repeats the range of a loop, and so can be dropped.

    A range that cannot be compared with the loop's is taken for a misprint and dropped too, unless
    `is_exact` says that the conclusion is `==` or `!=`. Dropping a premise makes a rule stricter,
    so it can never let an illegal input through.
    """
    if not isinstance(premise, Call) or premise.operator not in ("<=", "<"):
        return False
    low, high = premise.operands
    margin = int(premise.operator == "<")
    if (gap := difference(high, low)) is not None:
        return gap >= margin
    for block in reversed(blocks):
        if split_offset(high)[0] == block.index:
            gap = difference(substituted(high, {block.index: block.first}), low)
            return gap is not None and gap >= margin
        if split_offset(low)[0] == block.index:
            gap = difference(high, substituted(low, {block.index: block.last}))
            return not is_exact if gap is None else gap >= margin
    return any(_is_spare_index(one) for one in (low, high)) and not is_exact


def _is_spare_index(formula: Formula) -> bool:
    """Whether this is an index of no open loop, such as that of a word's letters."""
    return isinstance(formula, Name) and formula.role not in (Role.FIELD, Role.LOOP)
