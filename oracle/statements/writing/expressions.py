"""Write a formula as a Python expression.

Only numbers, escaped strings, identifiers that we chose and the operators below are ever written,
so nothing in a statement can become code.
"""

import json
import string
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    Role,
    Text,
    call,
    difference,
    names_in,
    operands_of,
    shifted,
    split_offset,
    substituted,
)
from oracle.statements.writing.rules import bound_indices, index_range
from oracle.statements.writing.tree import Block, Branches, Field, Node, Tree, descendants

#: Python's levels of precedence, from the loosest. _CHOICE is `a if condition else b`.
_CHOICE, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(10)
#: Each operator's spelling and precedence.
_INFIX = {
    "or": (" or ", _OR),
    "and": (" and ", _AND),
    "<": (" < ", _COMPARISON),
    "<=": (" <= ", _COMPARISON),
    "==": (" == ", _COMPARISON),
    "!=": (" != ", _COMPARISON),
    "+": (" + ", _SUM),
    "-": (" - ", _SUM),
    "*": (" * ", _PRODUCT),
    "/": (" / ", _PRODUCT),
    "//": (" // ", _PRODUCT),
    "%": (" % ", _PRODUCT),
}
_FUNCTIONS = {
    "abs": "abs",
    "len": "len",
    "prime": "is_prime",
    "balanced": "is_balanced",
    "gcd": "math.gcd",
    "floor": "math.floor",
    "ceil": "math.ceil",
}
_ALPHABETS = {
    "ascii_letters": string.ascii_letters,
    "ascii_lowercase": string.ascii_lowercase,
    "ascii_uppercase": string.ascii_uppercase,
    "digits": string.digits,
}
#: Python refuses to write an integer of more than 4,300 digits.
_MOST_BITS = 12_000

#: The code of an expression, and the precedence of its outermost operator.
Written = tuple[str, int]


def quoted(text: str) -> str:
    return (
        json.dumps(text, ensure_ascii=False)
        if text.replace("\n", "").isprintable()
        else ascii(text)
    )


def alphabet_code(letters: str) -> str:
    """Write `string.digits + "+"` for a long alphabet, and a plain string for a short one."""
    parts = []
    for name, known in _ALPHABETS.items():
        if set(known) <= set(letters):
            parts.append(f"string.{name}")
            letters = "".join(one for one in letters if one not in known)
    return " + ".join([*parts, quoted(letters)] if letters else parts)


class Expressions:
    """Writes formulas as they must be spelled at one point of `read`.

    That point is inside the loops `blocks`, and `known` is the `order` of the last field read.
    """

    def __init__(self, tree: Tree, blocks: Sequence[Block], known: int) -> None:
        self._tree, self._blocks, self._known = tree, blocks, known
        self._symbols = {block.index: block.counter for block in blocks}

    def code(self, formula: Formula, at_least: int = _OR) -> str:
        """Write a formula, in brackets if its precedence is lower than `at_least`."""
        text, precedence = self._written(formula)
        return text if precedence >= at_least else f"({text})"

    def argument(self, formula: Formula) -> str:
        return self.code(formula, _CHOICE)

    def range(self, first: Formula, last: Formula) -> str:
        start = "" if first == Number(Fraction(0)) else f"{self.code(first)}, "
        return f"range({start}{self.code(shifted(last, 1))})"

    def condition(self, formula: Formula) -> str:
        """Write a condition that holds for all values of the indices that no open loop has."""
        free = self.free_indices(formula)
        return f"all({self._comprehension(formula, free)})" if free else self.code(formula)

    def free_indices(self, formula: Formula) -> list[Name]:
        known = {*self._symbols, *bound_indices(formula)}
        values = Role.FIELD, Role.VARIABLE
        return [name for name in names_in(formula) if name.role not in values and name not in known]

    def _comprehension(self, formula: Formula, indices: Sequence[Formula]) -> str:
        """Indices count from 0 where that is shorter: `A[i]` rather than `A[i - 1]`."""
        from_zero = {one: shifted(one, 1) for one in indices if isinstance(one, Name)}
        choices = (substituted(formula, from_zero), formula)
        if bound_indices(formula) & set(indices):
            raise NotUnderstood
        return min((self._loops(one, indices) for one in choices), key=len)

    def _loops(self, formula: Formula, indices: Sequence[Formula]) -> str:
        outer, loops = dict(self._symbols), []
        for index in indices:
            if not isinstance(index, Name) or index.role is Role.FIELD:
                raise NotUnderstood
            limits = self.range(*index_range(self._tree, formula, index))
            self._symbols[index] = self._tree.spare_index(set(self._symbols.values()))
            loops.append(f"for {self._symbols[index]} in {limits}")
        text = " ".join([self.code(formula), *loops])
        self._symbols = outer
        return text

    def _written(self, formula: Formula) -> Written:
        match formula:
            case Number(value):
                return _number(value), _SIGN if value < 0 else _ATOM
            case Text(value):
                return quoted(value), _ATOM
            case Name(name, role=Role.VARIABLE):
                return name, _ATOM
            case Name() if formula in self._symbols:
                return self._symbols[formula], _ATOM
            case Name(_, indices, Role.FIELD):
                return self._reference(self._tree[formula], indices), _ATOM
            case Call():
                written = (
                    self._arithmetic(formula) or self._logic(formula) or self._membership(formula)
                )
                return written or self._over_indices(formula) or self._function(formula)
        raise NotUnderstood

    def _arithmetic(self, formula: Call) -> Written | None:
        match formula:
            case Call("-", (Number(zero), operand)) if zero == 0:
                return f"-{self.code(operand, _ATOM)}", _SIGN
            case Call("^", (base, exponent)):
                return f"{self.code(base, _ATOM)}**{self.code(exponent, _ATOM)}", _POWER
            case Call("floor", (Call("/", operands),)):
                return self._written(Call("//", operands))
            case Call("ceil", (Call("/", (top, bottom)),)):
                raised = shifted(call("+", top, shifted(bottom, -1)), 0)
                return self._written(call("//", raised, bottom))
            case Call(
                "and", (Call("<" | "<=") as low, Call("<" | "<=", (middle, last)) as high)
            ) if low.operands[1] == middle:
                return f"{self.code(low)} {high.operator} {self.code(last, _SUM)}", _COMPARISON
            case Call(operator, (first, *others)) if operator in _INFIX:
                spelling, precedence = _INFIX[operator]
                parts = [self.code(first, precedence + (precedence == _COMPARISON))]
                parts += [self.code(one, precedence + 1) for one in others]
                return spelling.join(parts), precedence
        return None

    def _logic(self, formula: Call) -> Written | None:
        match formula:
            case Call("not", (Call("==", operands),)):
                return self._written(Call("!=", operands))
            case Call("not", (Call("!=", operands),)):
                return self._written(Call("==", operands))
            case Call("not", (operand,)):
                return f"not {self.code(operand, _ATOM)}", _NOT
            case Call("implies", (premise, conclusion)):
                return self._written(call("or", call("not", premise), conclusion))
            case Call("if", (premise, then, otherwise)):
                choice = f"{self.code(then)} if {self.code(premise)} else"
                return f"{choice} {self.code(otherwise, _CHOICE)}", _CHOICE
        return None

    def _membership(self, formula: Call) -> Written | None:
        match formula:
            case Call("in", (subject, only)):
                return self._written(call("==", subject, only))
            case Call("in", (subject, *options)):
                letters = [one.value for one in options if isinstance(one, Text)]
                listed = self.code(call("tuple", *options))
                if len(letters) == len(options) > 9 and max(map(len, letters)) == 1:
                    listed = f"set({alphabet_code(''.join(letters))})"
                return f"{self.code(subject, _SUM)} in {listed}", _COMPARISON
            case Call("alphabet", (subject, Text(letters))):
                return f"set({self.code(subject)}) <= set({alphabet_code(letters)})", _COMPARISON
        return None

    def _over_indices(self, formula: Call) -> Written | None:
        match formula:
            case Call("sum", (term, *indices)):
                return f"sum({self._comprehension(term, indices)})", _ATOM
            case Call("distinct", (term, *indices)):
                return f"are_distinct([{self._comprehension(term, indices)}])", _ATOM
            case Call("values", (term, *indices)):
                return f"{{{self._comprehension(term, indices)}}}", _ATOM
            case Call("disjoint", (one, other)):
                return f"{self.code(one)}.isdisjoint({self.code(other)})", _ATOM
            case Call("covers", (Call("tuple", (term, first, last)), *indices)):
                values = self.code(call("values", term, *indices))
                return f"covers({values}, {self.range(first, last)})", _ATOM
            case Call("repeats", (term, *indices)):
                ends = operands_of(term, "tuple")
                lists = " + ".join(f"[{self._comprehension(one, indices)}]" for one in ends)
                return f"most_repeats({lists})", _ATOM
            case Call("connected", (Call("tuple", (size, *ends)), *indices)):
                edges = self._comprehension(call("tuple", *ends), indices)
                return f"is_connected({self.code(size)}, [{edges}])", _ATOM
            case Call("acyclic" | "forest" as kind, (ends, *indices)):
                return f"is_{kind}([{self._comprehension(ends, indices)}])", _ATOM
        return None

    def _function(self, formula: Call) -> Written:
        match formula:
            case Call("tuple", items):
                return f"({', '.join(map(self.code, items))})", _ATOM
            case Call("at", (_, Number(place))) if place < 1:
                raise NotUnderstood  # This statement counts its letters from 0.
            case Call("at", (text, Number(place))) if place > 1:  # The string may be shorter.
                return f"{self.code(text)}[{place - 1}:{place}]", _ATOM
            case Call("at", (text, place)):
                index = "-1" if place == call("len", text) else self.code(shifted(place, -1))
                return f"{self.code(text)}[{index}]", _ATOM
            case Call("count", (text, letter)):
                return f"{self.code(text)}.count({self.code(letter)})", _ATOM
            case Call("min" | "max" as name, (_, _, *_) as items):
                return f"{name}({', '.join(map(self.argument, items))})", _ATOM
            case Call(name, items) if name in _FUNCTIONS:
                return f"{_FUNCTIONS[name]}({', '.join(map(self.code, items))})", _ATOM
        raise NotUnderstood

    def _reference(self, value: Field, indices: tuple[Formula, ...]) -> str:
        """Write a value of this round by its name, and any other as an item of its list."""
        steps = list(zip(value.blocks, indices, strict=True))
        own: dict[Name, Formula] = {block.index: index for block, index in steps}
        while steps and steps[0][0] in self._blocks and steps[0][1] == steps[0][0].index:
            del steps[0]
        is_earlier_round = bool(steps) and steps[0][0] in self._blocks
        if value.order > self._known and not is_earlier_round:
            raise NotUnderstood
        if not steps:
            return value.identifier
        if value.variant is not None and not steps[0][0].is_horizontal:
            raise NotUnderstood
        items = (f"[{self._position(*step, own)}]{_column(step[0], value)}" for step in steps)
        return steps[0][0].identifier + "".join(items)

    def _position(self, block: Block, index: Formula, own: dict[Name, Formula]) -> str:
        """Write the list index of an iteration. The one before the current iteration is `-1`."""
        if block in self._blocks and difference(index, block.index) == -1:
            return "-1"
        base, offset = split_offset(substituted(block.first, own))
        return self.code(shifted(index if base is None else call("-", index, base), -offset))


def _column(block: Block, value: Field) -> str:
    """Return how to take the value, or the list that holds it, out of one round of the block."""
    children: list[Node] = block.children
    if len(children) == 1 and not isinstance(children[0], Branches):
        return ""
    return f"[{next(at for at, child in enumerate(children) if value in descendants(child))}]"


def _number(value: Fraction) -> str:
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
        raise NotUnderstood
    if value.denominator != 1:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return f"{value.numerator:_}" if abs(value) >= 10_000 else str(value)
