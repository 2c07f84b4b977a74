"""Read what a sentence says of its subjects, one phrase after another.

In "S is a string of length N consisting of digits" the phrases are "a string", "of length N" and
"consisting of digits". Only commas and words such as "and" may lie between them.
"""

from contextlib import suppress

from oracle.statements.formulas import (
    EVERY,
    Call,
    Formula,
    Name,
    NotUnderstood,
    Text,
    applies,
    call,
    count_from,
    every,
    names_in,
    number,
    operands_of,
    shifted,
    substituted,
    walk,
)
from oracle.statements.reading.alphabets import alphabet
from oracle.statements.reading.conditions import either, pairwise_different, span
from oracle.statements.reading.patterns import COMPARISON, LIST, NUMBER, Table, match, skipped
from oracle.statements.reading.reader import ClauseReader, Facts, compared
from oracle.statements.reading.subjects import Subjects, lengths
from oracle.statements.reading.tokens import Token, Tokens

_FILLER = "(,|and|each (which|them)?|both|is|that|which|it|always|only END)*"
_LENGTH = "(of|with|has|whose)? (length|size) (of|is)?"
_OPTIONS = "$ ((,|or|and) $)*"
#: A list of letters ends with the clause, or where a phrase such as "of length N" begins.
_LETTERS = "<_+?> (?= ,? and? ((of|with|has|whose|its) length|contains|has-no)|END)"
#: A sentence has a few phrases. They are read by recursion, which tries several ways at each.
_MOST_PHRASES = 8

phrase: Table[Facts] = Table()


def properties(reader: ClauseReader, subjects: Subjects, tokens: Tokens, depth: int = 0) -> Facts:
    """Return the facts that the tokens state of the subjects. All must be understood."""
    if not (tokens := skipped(_FILLER, tokens)):
        return []
    if depth < _MOST_PHRASES and reader.spend():
        for action, found in phrase.matches(tokens, match):
            with suppress(NotUnderstood):
                facts = action(reader, subjects, *found.groups)
                return facts + properties(reader, subjects, found.after, depth + 1)
    raise NotUnderstood


def _each(subjects: Subjects, operator: str, *operands: Formula) -> Facts:
    return [call(operator, subject, *operands) for subject in subjects]


def _between(subjects: Subjects, least: Formula, most: Formula) -> Facts:
    return [call("<=", least, subject) for subject in subjects] + _each(subjects, "<=", most)


@phrase("array of integer|integer array?")
def _integer(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "integer")


@phrase("number|array|value|grid with $ line and $ columns")
def _anything(reader: ClauseReader, subjects: Subjects) -> Facts:
    return []


@phrase("real|decimal")
def _real(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "real")


@phrase(
    f"(described-by|is-given? (with|has|to)) (at-most|exactly)? <{NUMBER}|first|second|third"
    "|fourth>"
    " (decimal (place|places)|digit after decimal point|digit END)"
)
def _places(reader: ClauseReader, subjects: Subjects, places: Tokens) -> Facts:
    return _each(subjects, "real", reader.value(places))


@phrase("<positive|non-negative>")
def _sign(reader: ClauseReader, subjects: Subjects, sign: Tokens) -> Facts:
    operator = "<" if sign[0].key == "positive" else "<="
    return [call(operator, number(0), subject) for subject in subjects]


@phrase("(of|has)? <even|odd> <length?>")
def _parity(reader: ClauseReader, subjects: Subjects, parity: Tokens, length: Tokens) -> Facts:
    remainders = _each(lengths(subjects) if length else subjects, "%", number(2))
    return _each(remainders, "==", number(int(parity[0].key == "odd")))


@phrase("<is-not|not>? multiple-of <$>")
def _multiple(reader: ClauseReader, subjects: Subjects, negation: Tokens, divisor: Tokens) -> Facts:
    remainders = _each(subjects, "%", reader.value(divisor))
    return _each(remainders, "!=" if negation else "==", number(0))


@phrase("prime")
def _prime(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "prime")


@phrase("coprime")
def _coprime(reader: ClauseReader, subjects: Subjects) -> Facts:
    if len(subjects) != 2:
        raise NotUnderstood
    return [call("==", call("gcd", *subjects), number(1))]


@phrase(
    "distinct",
    "(consists-of|contains) distinct (string|integer|value|number)|has-no (duplicate|duplicates)"
    " value?",
)
def distinct(reader: ClauseReader, subjects: Subjects) -> Facts:
    """One subject is a list or a row. Several are values, or lists, to compare with each other."""
    if len(subjects) == 1:
        return [Call("distinct", operands_of(subjects[0], "tuple"))]
    lists = [subject for subject in subjects if EVERY in walk(subject)]
    apart = [substituted(subject, {EVERY: every(-n)}) for n, subject in enumerate(subjects)]
    return _each(lists, "distinct") + pairwise_different(apart)


@phrase("forms? permutation of (integer|number)? from? <$> to <$>")
def _permutation_from(reader: ClauseReader, subjects: Subjects, *ends: Tokens) -> Facts:
    return _permutation(subjects, *map(reader.value, ends))


@phrase("forms? permutation of (set|integer|number|array)? <$>")
def _permutation_of(reader: ClauseReader, subjects: Subjects, values: Tokens) -> Facts:
    if not (ends := span(reader.parsed(values))):
        raise NotUnderstood
    return _permutation(subjects, *ends)


@phrase("forms? permutation of length <$>")
def _permutation_of_length(reader: ClauseReader, subjects: Subjects, length: Tokens) -> Facts:
    return _permutation(subjects, number(1), reader.value(length))


@phrase(f"permutation of <{_OPTIONS}> END")
def _permutation_of_letters(reader: ClauseReader, subjects: Subjects, listed: Tokens) -> Facts:
    match reader.values(listed):
        case [Text(letters)] if len(set(letters)) == len(letters):
            facts = _each(subjects, "alphabet", Text(letters))
            facts += _each(_each(subjects, "at", EVERY), "distinct")
            return facts + _each(lengths(subjects), "==", number(len(letters)))
        case options if len(options) == len(subjects):
            return _each(subjects, "in", *options) + pairwise_different(subjects)
    raise NotUnderstood


@phrase("forms? permutation END")
def _any_permutation(reader: ClauseReader, subjects: Subjects) -> Facts:
    """Its bounds are given beside the list."""
    return distinct(reader, subjects)


def _permutation(subjects: Subjects, first: Formula, last: Formula) -> Facts:
    whole: Subjects = [name for name in subjects if isinstance(name, Name) and not name.indices]
    sizes = _each(lengths(whole), "==", count_from(first, last))
    return _between(subjects, first, last) + _each(subjects, "distinct") + sizes


@phrase("(sorted|is-given|follow|listed)? in? <increasing|ascending|non-decreasing> order?")
def _sorted(reader: ClauseReader, subjects: Subjects, order: Tokens) -> Facts:
    """The word "ascending" may allow equal values or not, so it is also a hint of "distinct"."""
    is_strict = order[0].key == "increasing"
    return [ascending(names_in(subject)[0], is_strict) for subject in subjects if names_in(subject)]


def ascending(values: Name, is_strict: bool) -> Formula:
    return call("<" if is_strict else "<=", values.at(EVERY), values.at(shifted(EVERY, 1)))


@phrase("<binary|lowercase|uppercase> english? (string|array)")
def _kind_of_string(reader: ClauseReader, subjects: Subjects, kind: Tokens) -> Facts:
    letters = "01" if kind[0].key == "binary" else alphabet(reader, (*kind, Token("letter")))
    return _each(subjects, "alphabet", Text(letters))


@phrase(
    f"(consists-of|contains|of|with|has) <{COMPARISON}?> <{NUMBER}>"
    " <(lowercase|uppercase|english|and|or)* (letter|digit) _*>",
)
def _so_many_letters(
    reader: ClauseReader, subjects: Subjects, comparison: Tokens, count: Tokens, letters: Tokens
) -> Facts:
    facts = _compared(reader, lengths(subjects), comparison, count)
    if bare := match("letter long? (?! :? (from|between)? $)", letters):
        return facts + properties(reader, subjects, bare.after)
    return facts + _alphabet(reader, subjects, letters)


@phrase(
    f"(consists-of|string of|array of|contains (?= digit|lowercase|uppercase)) {_LETTERS}",
    "(where|with)? each (of? these)? letter (of which)? is <_+>",
)
def _alphabet(reader: ClauseReader, subjects: Subjects, letters: Tokens) -> Facts:
    return _each(subjects, "alphabet", Text(alphabet(reader, letters)))


@phrase("balanced (array|string)")
def _balanced(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "alphabet", Text("()")) + _each(subjects, "balanced")


@phrase(f"<{NUMBER}> digit positive? integer")
def _digits(reader: ClauseReader, subjects: Subjects, amount: Tokens) -> Facts:
    digits = reader.value(amount)
    least, beyond = (call("^", number(10), power) for power in (shifted(digits, -1), digits))
    return _between(subjects, least, shifted(beyond, -1))


@phrase("string")
def _string(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "string")


@phrase("non-empty|is-not empty")
def _non_empty(reader: ClauseReader, subjects: Subjects) -> Facts:
    return [call("<=", number(1), length) for length in lengths(subjects)]


@phrase(
    f"{_LENGTH} (between|from|at-least) <$> (and at-most?|to) <$> letter?",
    "(contains|consists-of)? (between|from) <$> (and|to) <$> letter long?",
)
def _length_between(reader: ClauseReader, subjects: Subjects, *ends: Tokens) -> Facts:
    return _between(lengths(subjects), *map(reader.value, ends))


@phrase(f"{_LENGTH} <{COMPARISON}?> <{NUMBER}> letter?", f"<{COMPARISON}?> <{NUMBER}> letter long?")
def _length(reader: ClauseReader, subjects: Subjects, comparison: Tokens, bound: Tokens) -> Facts:
    return _compared(reader, lengths(subjects), comparison, bound)


@phrase("(of|has)? (same|equal) <length?>")
def _equal(reader: ClauseReader, subjects: Subjects, length: Tokens) -> Facts:
    first, *others = lengths(subjects) if length else subjects
    if not others:
        raise NotUnderstood
    return _each(others, "==", first)


@phrase("(in-range (between|from|of)?|between|from) <$> (and|to) <$>")
def _within(reader: ClauseReader, subjects: Subjects, *ends: Tokens) -> Facts:
    return _between(subjects, *map(reader.value, ends))


@phrase("(in-range|in) <$>")
def _in_range(reader: ClauseReader, subjects: Subjects, values: Tokens) -> Facts:
    if not (ends := span(reader.parsed(values))):
        raise NotUnderstood
    return _between(subjects, *ends)


@phrase(f"<{COMPARISON}> <$>")
def _compared(reader: ClauseReader, subjects: Subjects, comparison: Tokens, bound: Tokens) -> Facts:
    key = comparison[0].key if comparison else "exactly"
    return [compared(subject, key, reader.value(bound)) for subject in subjects]


@phrase(f"(such-that|satisfies|with|where) <{LIST}>")
def _satisfying(reader: ClauseReader, subjects: Subjects, condition: Tokens) -> Facts:
    return reader.clause(condition)


@phrase("(is-not|not) <$>")
def _not(reader: ClauseReader, subjects: Subjects, value: Tokens) -> Facts:
    return _each(subjects, "!=", reader.value(value))


@phrase(
    f"(contains|has) <{COMPARISON}?> <{NUMBER}> ((occurrence|occurrences) of|letter)? <$>"
    " (letter|in it)?"
)
def _occurrences(
    reader: ClauseReader, subjects: Subjects, comparison: Tokens, amount: Tokens, letter: Tokens
) -> Facts:
    return _compared(reader, _each(subjects, "count", reader.value(letter)), comparison, amount)


@phrase("has-no leading (zero|$)")
def _no_leading_zero(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "no-leading-zero")


@phrase(f"(either|one of next? _? :?)? <{_OPTIONS}> END")
def _one_of(reader: ClauseReader, subjects: Subjects, options: Tokens) -> Facts:
    if any(token.has_relation for token in options):
        raise NotUnderstood
    values = reader.values(options)
    return [either([[call("==", subject, value)] for value in values]) for subject in subjects]


@phrase("either? <$> or <_+>")
def _one_value_or(reader: ClauseReader, subjects: Subjects, value: Tokens, rest: Tokens) -> Facts:
    """Read "-1 or an integer between 1 and N"."""
    found = []
    for subject in subjects:
        others = properties(reader, [subject], rest)
        others = [fact for fact in others if not applies(fact, "integer")]
        if not others:
            raise NotUnderstood
        found.append(either([[call("==", subject, reader.value(value))], others]))
    return found


@phrase("<_+> or <$> END")
def _or_one_value(reader: ClauseReader, subjects: Subjects, rest: Tokens, value: Tokens) -> Facts:
    return _one_value_or(reader, subjects, value, rest)


@phrase("<_+?> (?= that is|that is-not|END)")
def _one_letter(reader: ClauseReader, subjects: Subjects, letters: Tokens) -> Facts:
    return _each(subjects, "in", *map(Text, alphabet(reader, letters)))
