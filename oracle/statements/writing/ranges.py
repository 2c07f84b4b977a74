"""The range of each value: the bounds for its call, and the rules that they leave to `require`.

A bound is better than a rule, since a generator need not hit it by chance. So "if T = 2 then A = 0"
gives A the upper bound `0 if T == 2 else N`. A bound that the statement lacks is taken from the
samples, and the draft says so.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    Role,
    applies,
    call,
    combined,
    names_in,
    number,
    operands_of,
)
from oracle.statements.writing.bounds import LOWER, UPPER, Bounds, measure
from oracle.statements.writing.plan import Plan
from oracle.statements.writing.rules import Rule
from oracle.statements.writing.tree import Field


@dataclass
class Range:
    value: Field
    #: By side. The tightest of each list applies.
    bounds: dict[int, list[Formula]]
    #: The rules that those bounds do not enforce.
    rest: list[Rule] = field(default_factory=list)
    #: What had to be taken from the samples, as sentences for the draft.
    guesses: list[str] = field(default_factory=list)

    @property
    def least(self) -> Formula:
        return tightest(self.bounds[LOWER], LOWER)

    @property
    def most(self) -> Formula:
        return tightest(self.bounds[UPPER], UPPER)


def tightest(bounds: list[Formula], side: int) -> Formula:
    return combined("min" if side == UPPER else "max", bounds)


def range_of(plan: Plan, value: Field) -> Range:
    found = Range(value, {side: plan.bounds.of(value, side) for side in (LOWER, UPPER)})
    own = [one for one in plan.rules if one.after is value and not one.is_implied]
    found.rest = list({(one.formula, one.across): one for one in own}.values())
    if value.written == Name("kind") or value in plan.kinds.options:
        return found
    found.rest = [one for one in found.rest if not _is_bound(plan.bounds, one, value)]
    _add_conditional_bounds(plan, found)
    for side in (LOWER, UPPER):
        found.bounds[side] = found.bounds[side] or _loose_bound(plan, found, side)
    _fill_from_samples(plan, found)
    _add_mirror(found)
    return found


def _add_mirror(found: Range) -> None:
    """Give a cell below the diagonal of a symmetric grid the value of its mirror image."""
    for rule in list(found.rest):
        match rule.formula:
            case Call("implies", (Call("<") as below, Call("==", (cell, Name() as mirror)))) if (
                cell == found.value.current
                and mirror.at() == found.value.current.at()
                and not rule.looks_back
            ):
                found.rest.remove(rule)
                for side, bounds in found.bounds.items():
                    found.bounds[side] = [call("if", below, mirror, tightest(bounds, side))]


def _is_bound(bounds: Bounds, rule: Rule, value: Field) -> bool:
    """Whether the value's bounds enforce the rule, so that it needs no `r.require`."""
    if rule.across or rule.looks_back or not _is_local(rule.formula, value):
        return False
    return any(bounds.solved(rule, value, side) for side in (LOWER, UPPER))


def _is_local(formula: Formula, value: Field) -> bool:
    """Whether the formula uses no index but those of the loops around the value."""
    own = {block.index for block in value.blocks}
    return all(one.role is Role.FIELD or one in own for one in names_in(formula))


def _conditional_rules(plan: Plan, value: Field) -> dict[Formula, list[Rule]]:
    """Return, by premise, the conclusions of rules whose premise is known before the value."""
    found: dict[Formula, list[Rule]] = {}
    for rule in plan.rules:
        match rule.formula:
            case Call("implies", (premise, conclusion)) if not rule.looks_back:
                used = [plan.tree.field_of(name) for name in names_in(premise)]
                is_known = all(one.order < value.order for one in used if one)
                is_near = isinstance(rule.after, Field) and rule.after.variant == value.variant
                if is_known and is_near and _is_local(rule.formula, value):
                    found.setdefault(premise, []).append(replace(rule, formula=conclusion))
    return found


def _add_conditional_bounds(plan: Plan, found: Range) -> None:
    """Turn rules such as "if T = 2 then A ≤ 5" into a bound such as `5 if T == 2 else N`."""
    value = found.value
    cases = {
        premise: plan.bounds.given(rules)
        for premise, rules in _conditional_rules(plan, value).items()
        if any(plan.bounds.solved(one, value, side) for one in rules for side in (LOWER, UPPER))
    }
    for side, general in found.bounds.items():
        special = [(premise, bounds.of(value, side)) for premise, bounds in cases.items()]
        special = [(premise, bounds) for premise, bounds in special if bounds and bounds != general]
        special.sort(key=lambda pair: not applies(pair[0], "==", "<"))
        if not special:
            continue
        # Where no rule applies any value is legal, so the last case's bound will do.
        bound = tightest(general or special.pop()[1], side)
        for premise, bounds in reversed(special):
            if tightest(bounds, side) != bound:
                bound = call("if", premise, tightest(bounds, side), bound)
        found.bounds[side] = [bound]
    if _are_exclusive(list(cases)):
        found.rest = [
            one for one in found.rest if not _is_case(plan.bounds, one, value, list(cases))
        ]


def _are_exclusive(premises: list[Formula]) -> bool:
    """Whether at most one can hold, as of `T = 1` and `T = 2`."""
    tests = [one.operands for one in premises if isinstance(one, Call) and one.operator == "=="]
    are_constants = not any(names_in(right) for _, right in tests)
    on_one_value = len(tests) == len(premises) and len({left for left, _ in tests}) == 1
    return len(premises) == 1 or (on_one_value and are_constants)


def _is_case(bounds: Bounds, rule: Rule, value: Field, premises: list[Formula]) -> bool:
    """Whether the rule is "if premise then bound", which a conditional bound already enforces."""
    match rule.formula:
        case Call("implies", (premise, conclusion)) if premise in premises:
            return _is_bound(bounds, replace(rule, formula=conclusion), value)
    return False


def _loose_bound(plan: Plan, found: Range, side: int) -> list[Formula]:
    """Return a bound that the remaining rules imply, for a side that has no other."""
    value = found.value
    for rule in found.rest:
        if rule.across and (bound := plan.bounds.solved(rule, value, side)):
            return [bound]
        if applies(rule.formula, "or"):
            ends = [_end_of(plan, one, rule, side) for one in operands_of(rule.formula, "or")]
            if all(ends):
                loosest = plan.bounds.tightest([one[0] for one in ends], -side)
                return [tightest(loosest, -side)]
    extreme = plan.bounds.extreme(measure(value), side)
    return [] if extreme is None else [number(extreme)]


def _end_of(plan: Plan, alternative: Formula, rule: Rule, side: int) -> list[Formula]:
    """Return the bounds on one side that would hold if this alternative of an `or` did."""
    assert isinstance(rule.after, Field)
    parts = [replace(rule, formula=one) for one in operands_of(alternative, "and")]
    return plan.bounds.given(parts).of(rule.after, side)


def _fill_from_samples(plan: Plan, found: Range) -> None:
    value = found.value
    name, words = value.identifier, plan.seen[value]
    if value.is_text and value not in plan.kinds.alphabets:
        plan.kinds.alphabets[value] = "".join(sorted(set("".join(words)))) or "a"
        found.guesses.append(f"The letters of {name} were not found. These are from the samples.")
    if value in plan.kinds.places and plan.kinds.places[value] is None:
        found.guesses.append(
            f"The decimal places of {name} were not found. These are from the samples."
        )
    if value.is_text:
        name = f"the length of {name}"
        found.bounds[LOWER] = found.bounds[LOWER] or [number(1)]
    sizes = [Fraction(len(word) if value.is_text else word) for word in words] or [Fraction(1)]
    missing = [side for side in (LOWER, UPPER) if not found.bounds[side]]
    for side in missing:
        found.bounds[side] = [number(max(sizes) if side == UPPER else min(sizes))]
    if len(missing) == 2:
        found.guesses.append(f"No bounds of {name} were found. These are from the samples.")
    elif missing:
        which = "upper" if missing == [UPPER] else "lower"
        found.guesses.append(f"No {which} bound of {name} was found. This is from the samples.")
