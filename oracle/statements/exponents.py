"""Allow for the exponents that copying loses: 10⁵ arrives as `105`.

Such a bound is nearly always the power, so the draft goes up to the power. That it is the number as
it stands becomes a probable rule, so that no program is blamed for what happens in between.
"""

from dataclasses import replace
from fractions import Fraction

from oracle.statements.description import Constraint, Strength
from oracle.statements.formulas import Call, Formula, Number, applies, call, number, rewritten, walk

#: The powers that statements use as bounds, by what is left of each.
_POWERS: dict[Fraction, tuple[int, int]] = {
    Fraction(f"{base}{exponent}"): (base, exponent)
    for base, exponents in {10: range(3, 19), 2: (20, 30, 31, 32, 53, 60, 63, 64)}.items()
    for exponent in exponents
}


def with_lost_exponents(constraints: list[Constraint]) -> list[Constraint]:
    found = []
    for constraint in constraints:
        facts = constraint.facts and tuple(map(_raised, constraint.facts))
        found.append(
            replace(constraint, facts=facts, salvaged=tuple(map(_raised, constraint.salvaged)))
        )
        for fact in map(_with_multiples_raised, constraint.facts or ()):
            if _raised(fact) != fact:
                found.append(Constraint(_why(fact), (fact,), Strength.PROBABLE))
    return found


def _why(fact: Formula) -> str:
    numbers = (abs(part.value) for part in walk(fact) if isinstance(part, Number))
    flat = next(value for value in numbers if value in _POWERS)
    base, exponent = _POWERS[flat]
    return f"the bound {flat} may be just that, and not {base}^{exponent} with its exponent lost"


def _raised(fact: Formula) -> Formula:
    is_bound = any(applies(part, "<=", "<") for part in walk(fact))
    return rewritten(fact, _power) if is_bound else fact


def _with_multiples_raised(fact: Formula) -> Formula:
    """Nobody writes 2 × 105 for 210, so there the power is sure."""

    def raised(part: Formula) -> Formula:
        match part:
            case Call("*", (Number() as factor, Number() as flat)):
                return call("*", factor, _power(flat))
        return part

    return rewritten(fact, raised)


def _power(part: Formula) -> Formula:
    if not isinstance(part, Number) or abs(part.value) not in _POWERS:
        return part
    power = call("^", *map(number, _POWERS[abs(part.value)]))
    return power if part.value > 0 else call("-", number(0), power)
