"""Find the bounds to give each call, from the comparisons that its value takes part in.

A comparison is solved for the value, and any value that is read later is replaced by its own
extreme. With `1 ≤ L < R ≤ N`, the upper bound of L is R - 1, so N - 1, and the lower bound of R is
L + 1. With `H × W ≤ 100` and `1 ≤ W`, H is at most 100 and W at most 100 // H.
"""

from fractions import Fraction
from itertools import product

from oracle.statements.arithmetic import Interval, TooLarge, constant, interval
from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    Role,
    applies,
    call,
    difference,
    names_in,
    number,
    shifted,
    split_offset,
    walk,
)
from oracle.statements.writing.rules import Rule, references
from oracle.statements.writing.tree import Field, Tree

#: The two sides of a value's range. They are signs, so `-side` is the other side.
UPPER, LOWER = 1, -1
#: Real statements need a few hundred steps. Many values all compared with each other need more
#: than any time allows, and then bounds are left unfound.
_MOST_STEPS = 20_000
#: As the argument `now`, this means that no value has been read, so only constants may remain.
_NOTHING_READ = -1


def measure(value: Field) -> Formula:
    """Return what the bounds of a value apply to: a number itself, or a string's length."""
    return call("len", value.current) if value.is_text else value.current


class Bounds:
    def __init__(self, tree: Tree, rules: list[Rule], steps: dict[Field, Fraction]) -> None:
        """`steps` holds, for each real value, the distance to the next one."""
        self._tree, self._steps = tree, steps
        self._rules = [one for one in rules if applies(one.formula, "<=", "<", "==")]
        self._rules = [one for one in self._rules if isinstance(one.after, Field)]
        self._work_left = _MOST_STEPS
        self._solutions: dict[tuple[Rule, Field, int], Formula | None] = {}

    def solved(self, rule: Rule, value: Field, side: int) -> Formula | None:
        """Return the bound that a rule puts on one side of a value, if it can be solved for it."""
        if (rule, value, side) not in self._solutions:
            self._solutions[rule, value, side] = self._solve(rule, value, side)
        return self._solutions[rule, value, side]

    def _solve(self, rule: Rule, value: Field, side: int) -> Formula | None:
        if not isinstance(rule.formula, Call) or rule.formula.operator not in ("<=", "<", "=="):
            return None
        left, right = rule.formula.operands
        own = [part for part in walk(rule.formula) if self._tree.field_of(part) is value]
        if rule.looks_back:
            own = [one for one in own if one == value.current]
        if len(own) != 1:
            return None
        target = call("len", own[0]) if value.is_text else own[0]
        facing = UPPER
        if target not in walk(left):
            left, right, facing = right, left, LOWER
        found = self._isolated(left, right, target)
        if not found or (rule.formula.operator != "==" and found[1] * facing != side):
            return None
        return self._rounded(found[0], value, side, is_strict=rule.formula.operator == "<")

    def of(self, value: Field, side: int) -> list[Formula]:
        """Return the bounds on one side that are known when the value is read.

        Bounds from a running sum or from the previous iteration are added later, by `Body`.
        """
        found = self._bounds(value, side, value.order, frozenset(), is_nested=False)
        return self.tightest(found, side)

    def tightest(self, bounds: list[Formula], side: int) -> list[Formula]:
        """Drop each bound that another is known to make redundant."""
        kept: list[Formula] = []
        for bound in bounds:
            if not any(self._is_tighter(other, bound, side) for other in kept):
                kept = [other for other in kept if not self._is_tighter(bound, other, side)]
                kept.append(bound)
        return kept

    def interval(self, formula: Formula) -> Interval:
        """Return the least and the greatest that a formula can be, or raise NotUnderstood."""
        return interval(formula, self._lookup)

    def extreme(self, formula: Formula, side: int) -> Fraction | None:
        """Return a constant that the formula cannot pass on that side, if one is known."""
        try:
            found = list(map(constant, self._eliminated(formula, side, _NOTHING_READ, frozenset())))
        except TooLarge:
            return None
        return min((one for one in found if one is not None), key=lambda x: x * side, default=None)

    def given(self, facts: list[Rule]) -> "Bounds":
        """Return the bounds that hold where these further rules do."""
        return Bounds(self._tree, self._rules + facts, self._steps)

    def _bounds(
        self, value: Field, side: int, now: int, seen: frozenset[Field], is_nested: bool
    ) -> list[Formula]:
        """Return the bounds that the rules put on a value, in terms of values read before `now`.

        A rule of an inner loop counts only if nothing else does, since the loop may be empty.
        `seen` holds the values already being solved for, which stops cycles. `is_nested` says that
        the bounds are wanted only to replace this value in the bound of another.
        """
        found: dict[bool, list[Formula]] = {True: [], False: []}
        for rule in self._rules:
            if rule.looks_back or (rule.across and rule.after is value and not is_nested):
                continue
            if (bound := self.solved(rule, value, side)) is not None:
                assert isinstance(rule.after, Field)
                is_alongside = rule.is_implied or _are_alongside(rule.after, value)
                usable = self._eliminated(bound, side, now, seen | {value})
                found[is_alongside] += [one for one in usable if self._is_in_reach(one, value)]
        return [_folded(one) for one in found[True] or found[False]]

    def _is_in_reach(self, bound: Formula, value: Field) -> bool:
        """Whether the bound uses only fields, and indices of the loops around the value."""
        indices = {block.index for block in value.blocks}
        return all(one.role is Role.FIELD or one in indices for one in names_in(bound))

    def _eliminated(
        self, formula: Formula, side: int, now: int, seen: frozenset[Field]
    ) -> list[Formula]:
        """Return bounds on one side of a formula that use only values read before `now`."""
        self._work_left -= 1
        later = [self._tree[one] for one in references(formula)]
        later = [one for one in later if one.order >= now]
        if not later and (now != _NOTHING_READ or not names_in(formula)):
            return [formula]
        if self._work_left < 0:
            return []
        match formula:
            case Name() if not later:
                return self._index_extreme(formula, side, seen)
            case Name() | Call("len") if later[0] not in seen:
                return self._bounds(later[0], side, now, seen, is_nested=True)[:4]
            case Call(operator, operands) if operator in _DIRECTIONS:
                directions = _DIRECTIONS[operator] * len(operands)
                pairs = zip(operands, directions, strict=False)
                choices = [self._eliminated(one, side * way, now, seen) for one, way in pairs]
                return [_simplified(Call(operator, one)) for one in product(*choices)][:4]
        return []

    def _index_extreme(self, index: Name, side: int, seen: frozenset[Field]) -> list[Formula]:
        ends = [
            one.last if side == UPPER else one.first
            for one in self._tree.blocks
            if one.index == index
        ]
        return [one for end in ends for one in self._eliminated(end, side, _NOTHING_READ, seen)]

    def _isolated(
        self, formula: Formula, bound: Formula, target: Formula
    ) -> tuple[Formula, int] | None:
        """Solve `formula ≤ bound` for the target, or return None if we cannot.

        The result is `(b, 1)` for `target ≤ b`, and `(b, -1)` for `target ≥ b`.
        """
        if formula == target:
            return bound, 1
        if not isinstance(formula, Call) or len(formula.operands) != 2:
            return None
        left, right = formula.operands
        inner, other = (left, right) if target in walk(left) else (right, left)
        if formula.operator == "-" and inner is right:
            found = self._isolated(inner, _simplified(call("-", other, bound)), target)
            return found and (found[0], -found[1])
        inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}.get(formula.operator)
        if inverse is None or (formula.operator == "/" and inner is right):
            return None
        if inverse in "*/" and not self._is_positive(other):
            return None
        return self._isolated(inner, _simplified(call(inverse, bound, other)), target)

    def _is_positive(self, formula: Formula) -> bool:
        """Looks only at direct bounds, since those that need solving may lead back here."""
        if (value := constant(formula)) is not None:
            return value > 0
        lower = [one.formula.operands for one in self._rules if isinstance(one.formula, Call)]
        return any(high == formula and (constant(low) or 0) > 0 for low, high in lower)

    def _rounded(self, bound: Formula, value: Field, side: int, is_strict: bool) -> Formula:
        """Return the nearest value that the field can take on the allowed side of the bound."""
        if step := self._steps.get(value):
            return shifted(bound, -side * step) if is_strict else bound
        rounding = "floor" if (side == UPPER) != is_strict else "ceil"
        if any(_may_be_fractional(part) for part in walk(bound)):
            base, offset = split_offset(bound)
            if base is None or offset.denominator != 1:
                base, offset = bound, Fraction(0)
            bound = shifted(_folded(call(rounding, base)), offset)
        return shifted(bound, -side) if is_strict else bound

    def _is_tighter(self, one: Formula, other: Formula, side: int) -> bool:
        if (gap := difference(other, one)) is not None:
            return gap * side >= 0
        loosest, tightest = self.extreme(one, side), self.extreme(other, -side)
        return loosest is not None and tightest is not None and (tightest - loosest) * side >= 0

    def _lookup(self, formula: Formula) -> Interval:
        least, most = self.extreme(formula, LOWER), self.extreme(formula, UPPER)
        if least is None or most is None:
            raise NotUnderstood
        return least, most


#: Whether each operator rises or falls with its operands. Statements multiply only positives.
_DIRECTIONS = {
    "+": (1, 1),
    "-": (1, -1),
    "*": (1, 1),
    "/": (1, -1),
    "^": (1, 1),
    "min": (1,),
    "max": (1,),
    "floor": (1,),
    "ceil": (1,),
}


def _are_alongside(one: Field, other: Field) -> bool:
    """Whether two fields are equally deep in loops, and belong to the same kind of query."""
    return len(one.blocks) == len(other.blocks) and one.variant == other.variant


def _may_be_fractional(part: Formula) -> bool:
    return applies(part, "/") or (isinstance(part, Number) and part.value.denominator != 1)


def _simplified(formula: Call) -> Formula:
    match formula:
        case Call("+", (other, Number(amount))) | Call("+", (Number(amount), other)):
            return shifted(other, amount)
        case Call("-", (other, Number(amount))):
            return shifted(other, -amount)
        case Call("*" | "/", (other, Number(amount))) if amount == 1:
            return other
    return formula


def _folded(bound: Formula) -> Formula:
    """Compute a constant that has fractions in it. `2 * 10**5` is clearer as it is."""
    is_rounded = any(
        _may_be_fractional(one) or applies(one, "floor", "ceil") for one in walk(bound)
    )
    value = constant(bound) if is_rounded else None
    return bound if value is None else number(value)
