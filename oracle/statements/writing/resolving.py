"""Match the names in a fact with the values of the layout.

Statements are loose about indices. `1 ≤ x_i` may be said of a query's `x`, `1 ≤ A` of each `A_i`,
and `0 ≤ y_i` of the two values `y_1` and `y_2`. So one fact can have several instances.
"""

from collections.abc import Iterator
from itertools import combinations, islice

from oracle.statements.formulas import (
    EVERY,
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    Role,
    Text,
    applies,
    call,
    combined,
    difference,
    names_in,
    rewritten,
    shifted,
    split_offset,
    substituted,
    walk,
)
from oracle.statements.writing.tree import Block, Branches, Field, Tree

#: A fact about a 9 by 9 grid that is written out in full has 81.
_MOST_INSTANCES = 200
#: As indices these are never values of the input, even where a query has an `i` of its own.
_INDEX_LETTERS = {Name("i"), Name("j")}


class Resolver:
    def __init__(self, tree: Tree) -> None:
        """Rewrite the ends of the tree's loops in terms of fields, or raise NotUnderstood."""
        self._tree = tree
        for block in tree.blocks + [one.letters for one in tree.fields if one.letters]:
            block.first, block.last = (
                self._limit(block.first, block),
                self._limit(block.last, block),
            )

    def instances(self, fact: Formula) -> list[Formula]:
        """Return the fact in terms of fields, once for each way in which it applies."""
        variant = None
        match fact:
            case Call("when", (Text(kind), inner)):
                variant, fact = kind, inner
        found = list(islice(self._expanded(self._prepared(fact), variant), _MOST_INSTANCES + 1))
        if not 0 < len(found) <= _MOST_INSTANCES:
            raise NotUnderstood
        if applies(fact, "distinct") and not any(map(self.symbols, found)):
            rows = [combined("tuple", list(one.operands)) for one in found if isinstance(one, Call)]
            if len(rows) > 1:
                return [call("!=", one, other) for one, other in combinations(rows, 2)]
        if len(found) > 1 and any(applies(part, "sum") for part in walk(fact)):
            raise NotUnderstood
        return [rewritten(one, self._with_indices_bound) for one in found]

    def symbols(self, formula: Formula) -> list[Name]:
        """Return the indices that a resolved formula uses."""
        return [name for name in names_in(formula) if name.role is not Role.FIELD]

    def _limit(self, limit: Formula, block: Block) -> Formula:
        """Resolve one end of a loop. It may use only values that were read before the loop."""
        variants = [one.variant for one in self._tree.fields if block in one.blocks]
        prepared = self._prepared(limit)
        for found in self._expanded(prepared, variants[0] if variants else None):
            if set(self.symbols(found)) <= {outer.index for outer in block.blocks}:
                return found
        raise NotUnderstood

    def _prepared(self, fact: Formula) -> Formula:
        """Take the first steps in resolving a fact.

        A name such as `s_x`, whose subscript is only a label, becomes its field. An index such as
        `i` becomes `?i`. The length of a whole list, or a count in it, is spelled out.
        """
        fields = self._tree.fields
        labelled: dict[Name, Formula] = {
            one.written: one.current
            for one in fields
            if one.written.indices and not one.blocks and names_in(one.written)[1:]
        }
        fact = substituted(fact, labelled)
        values = {one.written for one in fields} - _INDEX_LETTERS
        used = {one for name in names_in(fact) for index in name.indices for one in names_in(index)}
        indices = [one for one in used - values if not one.indices and one.role is Role.WRITTEN]
        marked = substituted(fact, {index: Name(index.name, role=Role.INDEX) for index in indices})
        return rewritten(marked, self._of_whole_list)

    def is_list(self, name: Name) -> bool:
        return any(_next_block(one, name) for one in self._candidates(name, None))

    def knows(self, name: Name) -> bool:
        return bool(self._candidates(name, None))

    def _of_whole_list(self, part: Formula) -> Formula:
        """For a list A, turn `|A|` into the count of its loop, and `count(A, x)` into a sum."""
        match part:
            case Call("len" | "abs" | "count", (Name() as name, *others)):
                for candidate in self._candidates(name, None)[:1]:
                    if block := _next_block(candidate, name):
                        if not others:
                            return _at_indices(block.count, candidate, name)
                        each = Name(name.name, (*name.indices, EVERY))
                        return call("sum", call("count", each, *others))
        return part

    def _expanded(self, formula: Formula, variant: str | None) -> Iterator[Formula]:
        """Resolve the innermost name that is left, in each possible way, and then the others."""
        names = [name for name in names_in(formula) if self._is_unresolved(name)]
        if not names:
            yield formula
            return
        name = next(one for one in names if not any(map(self._has_unresolved, one.indices)))
        for candidate in self._candidates(name, variant):
            if matched := _matched(name, candidate):
                reference, bindings = matched
                rest = substituted(substituted(formula, {name: reference}), bindings)
                yield from self._expanded(rest, variant or candidate.variant)

    def _has_unresolved(self, formula: Formula) -> bool:
        return any(map(self._is_unresolved, names_in(formula)))

    def _is_unresolved(self, name: Name) -> bool:
        return name.role is Role.WRITTEN and bool(name.indices or self._candidates(name, None))

    def _candidates(self, name: Name, variant: str | None) -> list[Field]:
        """Return the fields that a name may mean. `variant` limits them to one kind of query."""
        if name.role is not Role.WRITTEN:
            return []
        fields = [one for one in self._tree.fields if one.written.name == name.name]
        if not fields and len(name.name) > 1:
            folded = name.name.lower()
            fields = [one for one in self._tree.fields if one.written.name.lower() == folded]
        if not name.indices:
            fields = [one for one in fields if not one.written.indices] or fields
        elif any(one.written.indices for one in fields):
            fields = [one for one in fields if one.written.indices]
        return [one for one in fields if variant is None or one.variant in (None, variant)]

    def _with_indices_bound(self, part: Formula) -> Formula:
        """Give `sum` and `distinct` the indices that they run over, and make `total` a `sum`."""
        match part:
            case Call("total", (term,)):
                return call("sum", term, *self.symbols(term))
            case Call("sum" | "covers" | "repeats" as operator, (term,)):
                return call(operator, term, *self._running_indices(term))
            case Call("distinct", columns):
                row = combined("tuple", list(columns))
                return call("distinct", row, *self._running_indices(row))
        return part

    def _running_indices(self, term: Formula) -> list[Name]:
        """Return the indices that a `sum` or `distinct` runs over, when the statement names none.

        These are the indices that come from an ellipsis, if there are any. Otherwise they are those
        that the statement writes or leaves out (`A` for `A_i`), or failing that the last one.
        """
        symbols = self.symbols(term)
        starred = [one for one in symbols if one.role is Role.ELLIPSIS]
        named = [one for one in symbols if one.role is not Role.LOOP]
        written = {
            index
            for name in names_in(term)
            if (value := self._tree.field_of(name))
            for index in names_in(value.written)
        }
        left_out = [one for one in symbols if one in written]
        if not symbols:
            raise NotUnderstood
        return starred or named + [one for one in left_out if one not in named] or symbols[-1:]


def _block_of(index: Formula, value: Field) -> Block | None:
    return next((one for one in value.blocks if one.index == split_offset(index)[0]), None)


def _next_block(value: Field, name: Name) -> Block | None:
    """Return the loop that makes `name` a list, if it has fewer indices than the value."""
    missing = value.written.indices[len(name.indices) :]
    return _block_of(missing[0], value) if missing else None


def _at_indices(formula: Formula, value: Field, name: Name) -> Formula:
    pairs = zip(value.written.indices, name.indices, strict=False)
    return substituted(formula, {own: index for own, index in pairs if isinstance(own, Name)})


def _matched(name: Name, value: Field) -> tuple[Formula, dict[Name, Formula]] | None:
    """Return the reference to `value` that `name` stands for, and the indices that this fixes.

    The name `y_i` matches the field `y_2` by fixing i at 2. An index that the field lacks selects a
    row of its loop, or else a letter of the string. Return None if the two do not match.
    """
    positions: dict[Block, Formula] = {}
    bindings: dict[Name, Formula] = {}
    for own, index in zip(value.written.indices, name.indices, strict=False):
        if (block := _block_of(own, value)) and block not in positions:
            positions[block] = shifted(index, -split_offset(own)[1])
            if _is_outside(positions[block], block):
                return None
        elif isinstance(index, Name) and index.role is not Role.FIELD and index != own:
            if isinstance(own, Name) and not index.is_own_index:
                return None
            bindings[index] = own
        elif own != index and not isinstance(own, Name):
            return None
    extra = list(name.indices[len(value.written.indices) :])
    if extra and not value.letters and (block := _row_block(value)) and block not in positions:
        positions[block] = extra.pop(0)
    reference = value.current.at(*(positions.get(block, block.index) for block in value.blocks))
    if not extra:
        return reference, bindings
    start = split_offset(value.letters.first)[1] if value.letters else 1
    return (
        (call("at", reference, shifted(extra[0], 1 - start)), bindings) if not extra[1:] else None
    )


def _is_outside(position: Formula, block: Block) -> bool:
    if not isinstance(position, Number):
        return False
    return (difference(position, block.first) or 0) < 0 or (
        difference(position, block.last) or 0
    ) > 0


def _row_block(value: Field) -> Block | None:
    """Return the loop of which each round is one line, such as a query, if the value is in one."""
    if not value.blocks:
        return None
    children = value.blocks[-1].children
    lines = sum(isinstance(one, Branches) or one.ends_line for one in children)
    return value.blocks[-1] if lines <= 1 or isinstance(children[0], Branches) else None
