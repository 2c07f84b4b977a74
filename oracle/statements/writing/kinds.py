"""What each value is made of: an integer, a real, a string of some letters, or one of a few words.

A layout does not say. It shows in the samples, and in what the facts do with the value.
"""

import string
from fractions import Fraction

from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    Role,
    Text,
    applies,
    call,
    number,
    split_offset,
    walk,
)
from oracle.statements.writing.samples import NUMBER
from oracle.statements.writing.tree import Field, Tree

_ON_NUMBERS = {*"+-*/%^<", "<=", "min", "max", "floor", "ceil", "prime", "gcd"}
#: More single letters than this are clearer as an alphabet than as the words of `r.choice`.
_MOST_OPTIONS = 9
#: A float holds fewer digits, so more places than this are a misreading.
_MOST_PLACES = 99

Literal = Number | Text


class Kinds:
    def __init__(self, tree: Tree, seen: dict[Field, list[str]], facts: list[Formula]) -> None:
        """Mark the fields that are strings. `seen` has the words that each reads in the samples."""
        self._tree, self._seen = tree, seen
        self.alphabets: dict[Field, str] = {}
        self.options: dict[Field, list[Literal]] = {}
        #: For each real value, its decimal places, or None if the statement does not give them.
        self.places: dict[Field, int | None] = {}
        for part in (part for fact in facts for part in walk(fact)):
            if found := tree.field_of(_string_in(part)):
                found.is_text = True
        for value, words in seen.items():
            value.is_text = value.is_text or not all(NUMBER.fullmatch(word) for word in words)
            if not value.is_text and any("." in word for word in words):
                self.places[value] = None

    def decimal_places(self, value: Field) -> int:
        in_samples = (len(word.partition(".")[2]) for word in self._seen[value])
        return self.places[value] or max([1, *in_samples])

    def is_text(self, formula: Formula) -> bool:
        value = self._tree.field_of(formula)
        return value.is_text if value else isinstance(formula, Text) or applies(formula, "at")

    def typed(self, part: Formula) -> Formula:
        """Interpret part of a fact by the types of its values, and refuse arithmetic on strings.

        If S is a string, `|S|` is its length, and the 0 in `S = 0` is the text "0".
        """
        if not isinstance(part, Call) or not part.operands:
            return part
        is_text = self.is_text(part.operands[0])
        if part.operator == "abs" and is_text:
            return call("len", *part.operands)
        if part.operator == "no-leading-zero":
            return call("!=", call("at", *part.operands, number(1)), Text("0"))
        if part.operator == "count" and not is_text:
            return self.typed(call("==", *part.operands))
        if part.operator in ("==", "!=", "in", "count"):
            is_text = any(self.is_text(one) for one in part.operands if not isinstance(one, Text))
            return call(part.operator, *(self._converted(one, is_text) for one in part.operands))
        if part.operator in _ON_NUMBERS and any(map(self.is_text, part.operands)):
            raise NotUnderstood
        if part.operator in ("len", "at") and not is_text:
            raise NotUnderstood
        return part

    def declared(self, fact: Formula, value: Field) -> list[Formula] | None:
        """Record a fact that gives the value's alphabet, options or decimal places.

        Return the facts that are still to be enforced: "x is 1, 2 or 3" leaves `1 <= x` and `x <=
        3`, and most leave none. Return None if the fact is not of this kind.
        """
        match fact:
            case Call("alphabet", (value.current, Text(letters))):
                self._narrow_alphabet(value, letters)
            case Call("in", (Call("at", (value.current, place)), *others)) if _is_any(place):
                if not (options := _literals(others)):
                    return None
                self._narrow_alphabet(value, "".join(str(one.value) for one in options))
            case Call("in", (value.current, *others)) if options := _literals(others):
                return self._narrow_options(value, options)
            case Call("real", (value.current, Number(places))) if 0 < places <= _MOST_PLACES:
                self.places[value] = int(places)
            case Call("real", (value.current,)):
                self.places.setdefault(value, None)
            case _:
                return None
        return []

    def _converted(self, formula: Formula, to_text: bool) -> Formula:
        match formula:
            case Number(value) if to_text:
                return Text(str(value))
            case Name(letter, ()) if to_text and letter in string.ascii_letters:
                return Text(letter)
            case Text(word) if not to_text:
                if not NUMBER.fullmatch(word):
                    raise NotUnderstood
                return Number(Fraction(word))
        if to_text and not self.is_text(formula):
            raise NotUnderstood
        return formula

    def _narrow_alphabet(self, value: Field, letters: str) -> None:
        common = "".join(one for one in self.alphabets.get(value, letters) if one in letters)
        if not common or not common.isprintable():
            raise NotUnderstood
        self.alphabets[value] = common

    def _narrow_options(self, value: Field, options: list[Literal]) -> list[Formula]:
        words = [str(one.value) for one in options]
        if any(word.split() != [word] for word in words):
            raise NotUnderstood
        are_many_letters = len(words) > _MOST_OPTIONS and max(map(len, words)) == 1
        if value.letters or (value.is_text and are_many_letters):
            self._narrow_alphabet(value, "".join(words))
            return [] if value.letters else [call("==", call("len", value.current), number(1))]
        numbers = sorted(one.value for one in options if isinstance(one, Number))
        if numbers and numbers == [numbers[0] + step for step in range(len(numbers))]:
            least, most = number(numbers[0]), number(numbers[-1])
            return [call("<=", least, value.current), call("<=", value.current, most)]
        self.options[value] = [one for one in self.options.get(value, options) if one in options]
        return []


def _string_in(part: Formula) -> Formula:
    """Return the operand that the part treats as a string, or an empty Text if there is none."""
    match part:
        case Call("alphabet" | "string" | "len" | "at", (subject, *_)):
            return subject
        case Call("==" | "!=" | "in", (subject, *others)):
            if any(isinstance(one, Text) and not NUMBER.fullmatch(one.value) for one in others):
                return subject
    return Text("")


def _is_any(place: Formula) -> bool:
    """Whether a place in a string is an index of its own, and so stands for every place."""
    index = split_offset(place)[0]
    return isinstance(index, Name) and index.role not in (Role.FIELD, Role.LOOP)


def _literals(options: list[Formula]) -> list[Literal]:
    """Return the options if all are literals, and otherwise none."""
    found = [one for one in options if isinstance(one, Number | Text)]
    return found if len(found) == len(options) else []
