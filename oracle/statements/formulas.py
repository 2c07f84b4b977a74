"""Formulas as trees, and the little algebra that drafts need.

`1 \\le A_i` is `Call("<=", (Number(1), Name("A", (Name("i"),))))`. A name that the input does not
define, such as `i`, is an index, and a condition holds for every value of its indices.

Every fact that a sentence states is a formula too. These are the operators:

    + - * / % ^ abs len min max floor ceil     arithmetic; `len` is of a string or a list
    < <= == != and or not implies              conditions
    in(x, a, b, ...)                           x is one of the others
    tuple(a, b, ...)
    at(s, i)                                   the i-th letter of s, from 1
    count(s, x)                                how often x occurs in the string or list s
    sum(x, i, ...)                             over the indices, or over all of x's if none is named
    total(x)                                   the sum of x over the test cases
    repeats(x)                                 how often the commonest value of x occurs
    covers(tuple(x, first, last))              x takes every value from first to last
    balanced(s)                                the brackets of s match
    integer(x), string(x), prime(x), no-leading-zero(x)
    real(x), real(x, places)
    alphabet(s, letters)
    distinct(a, b, ...)                        no two elements, or rows of these columns, are equal
    graph(property)                            tree, connected, reachable, simple, no-loops,
                                               no-repeats; or points, for distinct rows of two
    graph("degree", most)
    when(kind, fact)                           the fact is about the queries of that kind
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction


class NotUnderstood(Exception):
    """A formula, a sentence or a fact is beyond us. Its sentence is then reported as not read."""


@dataclass(frozen=True)
class Number:
    value: Fraction


@dataclass(frozen=True)
class Text:
    value: str


class Role(Enum):
    """What a name stands for. A statement's names are WRITTEN until they are resolved."""

    WRITTEN = auto()
    #: A value of the input.
    FIELD = auto()
    #: The index of a loop of the layout.
    LOOP = auto()
    #: An index that the statement names, as `i` in `A_i`.
    INDEX = auto()
    #: The index that an ellipsis leaves unnamed, as in `A_1, ..., A_N`.
    ELLIPSIS = auto()
    #: A variable that the draft keeps for itself, such as what is left of a sum.
    VARIABLE = auto()


@dataclass(frozen=True)
class Name:
    name: str
    indices: tuple["Formula", ...] = ()
    role: Role = Role.WRITTEN

    def at(self, *indices: "Formula") -> "Name":
        """Return the same name with other indices."""
        return Name(self.name, indices, self.role)

    @property
    def is_own_index(self) -> bool:
        """Whether it is an index of the fact's own, and not that of a loop."""
        return self.role in (Role.INDEX, Role.ELLIPSIS)


@dataclass(frozen=True)
class Call:
    operator: str
    operands: tuple["Formula", ...]


Formula = Number | Text | Name | Call

#: The ellipsis of `A_1, \ldots, A_N`.
DOTS = Call("dots", ())


def every(depth: int) -> Name:
    """Return the index of an ellipsis. A grid written with dots has one for each dimension."""
    return Name(str(depth), role=Role.ELLIPSIS)


#: The index that `A_1, \ldots, A_N` is given once it is shortened to one name.
EVERY = every(1)


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def call(operator: str, *operands: Formula) -> Call:
    return Call(operator, operands)


def operands_of(formula: Formula, operator: str) -> tuple[Formula, ...]:
    """Return the operands if the formula applies `operator`, and otherwise the formula alone."""
    if isinstance(formula, Call) and formula.operator == operator:
        return formula.operands
    return (formula,)


def applies(formula: Formula, *operators: str) -> bool:
    return isinstance(formula, Call) and formula.operator in operators


def combined(operator: str, parts: list[Formula]) -> Formula:
    """Join parts with `and`, `or` or `tuple`. A single part stands for itself."""
    return parts[0] if len(parts) == 1 else call(operator, *parts)


def walk(formula: Formula) -> Iterator[Formula]:
    """Yield the formula and everything in it, indices included."""
    yield formula
    if isinstance(formula, Name):
        for index in formula.indices:
            yield from walk(index)
    elif isinstance(formula, Call):
        for operand in formula.operands:
            yield from walk(operand)


def names_in(formula: Formula) -> list[Name]:
    return list(dict.fromkeys(part for part in walk(formula) if isinstance(part, Name)))


def rewritten(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Apply `change` to every part, from the leaves up."""
    if isinstance(formula, Name):
        formula = formula.at(*(rewritten(index, change) for index in formula.indices))
    elif isinstance(formula, Call):
        formula = Call(formula.operator, tuple(rewritten(one, change) for one in formula.operands))
    return change(formula)


def substituted(formula: Formula, values: dict[Name, Formula]) -> Formula:
    def change(part: Formula) -> Formula:
        if isinstance(part, Name):
            return values.get(part, part)
        return shifted(part, 0)  # This folds `(i + 1) - 1` into `i`.

    return rewritten(formula, change)


def split_offset(formula: Formula) -> tuple[Formula | None, Fraction]:
    """Split `N - 1` into N and -1, and `5` into None and 5."""
    match formula:
        case Number(value):
            return None, value
        case Call("+" | "-" as operator, (left, Number(value))):
            base, offset = split_offset(left)
            return base, offset + (value if operator == "+" else -value)
    return formula, Fraction(0)


def shifted(formula: Formula, amount: int | Fraction) -> Formula:
    """Add a constant, so that `N - 1` shifted by 1 is `N`."""
    base, offset = split_offset(formula)
    offset += amount
    if base is None:
        return Number(offset)
    if offset == 0:
        return base
    return call("+" if offset > 0 else "-", base, Number(abs(offset)))


def difference(left: Formula, right: Formula) -> Fraction | None:
    """Return `left - right` if that is plainly a constant."""
    left_base, left_offset = split_offset(left)
    right_base, right_offset = split_offset(right)
    return left_offset - right_offset if left_base == right_base else None


def count_from(first: Formula, last: Formula) -> Formula:
    """Return how many integers there are from `first` to `last`."""
    if (gap := difference(last, first)) is not None:
        return Number(gap + 1)
    base, offset = split_offset(first)
    if base is None:
        return shifted(last, 1 - offset)
    return shifted(call("-", last, base), 1 - offset)
