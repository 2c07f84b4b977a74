"""Read what a sentence says of its subjects, one phrase after another.

In "S is a string of length N consisting of digits" the phrases are "a string", "of length N" and
"consisting of digits". Only commas and words such as "and" may lie between them.
"""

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
from oracle.statements.reading.alphabets import LOWERCASE, UPPERCASE, alphabet
from oracle.statements.reading.conditions import either, pairwise_different, span
from oracle.statements.reading.patterns import ClauseReader, Facts, Table
from oracle.statements.reading.wording import compiled

Subjects = list[Formula]

_FILLER = r"(?:,|(?:each of which|and|an?|all|each|both|also|is|are|that|which)\b| )*"
_LENGTH = r"(?:(?:of|with|has|have|having|whose) (?:an? |the )?)?lengths?(?: of| is| are)?"

phrase = Table()


def properties(reader: ClauseReader, subjects: Subjects, text: str) -> Facts:
    """Return the facts that `text` states of the subjects. All of it must be understood."""
    filler = compiled(_FILLER).match(text)
    text = text[filler.end() :] if filler else text
    if not text:
        return []
    for pattern, handler in phrase.entries:
        if found := compiled(f"(?:{pattern})(?![\\w-])").match(text):
            try:
                facts = handler(reader, subjects, *found.groups())
                return facts + properties(reader, subjects, text[found.end() :])
            except NotUnderstood:
                continue
    raise NotUnderstood


def _each(subjects: Subjects, operator: str, *operands: Formula) -> Facts:
    return [call(operator, subject, *operands) for subject in subjects]


def _between(subjects: Subjects, least: Formula, most: Formula) -> Facts:
    return [call("<=", least, subject) for subject in subjects] + _each(subjects, "<=", most)


def lengths(subjects: Subjects) -> Subjects:
    return _each(subjects, "len")


@phrase("(?:integer|whole number)s?(?: sequences?)?", "(?:sequence|array)s? of integers")
def _integer(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "integer")


@phrase("numbers?|sequences?|arrays?")
def _anything(reader: ClauseReader, subjects: Subjects) -> Facts:
    return []


@phrase("(?:real|decimal)(?: numbers?)?")
def _real(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "real")


@phrase(
    "(?:given )?(?:with|has|have|to) (?:at most |exactly |up to )?{N} (?:decimal (?:places?"
    "|digits?)"
    "|digits? after the decimal point)",
    r"given to the (\w+) decimal place",
)
def _places(reader: ClauseReader, subjects: Subjects, places: str) -> Facts:
    return _each(subjects, "real", reader.value(places))


@phrase("(positive|non-?negative)")
def _sign(reader: ClauseReader, subjects: Subjects, sign: str) -> Facts:
    return [call("<" if sign == "positive" else "<=", number(0), one) for one in subjects]


@phrase("(?:of )?(even|odd)[- ]length")
def _length_parity(reader: ClauseReader, subjects: Subjects, parity: str) -> Facts:
    return _parity(reader, lengths(subjects), parity)


@phrase("(even|odd)")
def _parity(reader: ClauseReader, subjects: Subjects, parity: str) -> Facts:
    return _each(_each(subjects, "%", number(2)), "==", number(int(parity == "odd")))


@phrase("(not )?(?:a )?(?:multiples? of|divisible by) {F}")
def _multiple(reader: ClauseReader, subjects: Subjects, negated: str, divisor: str) -> Facts:
    return _each(_each(subjects, "%", reader.value(divisor)), "!=" if negated else "==", number(0))


@phrase("primes?")
def _prime(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "prime")


@phrase("coprime|relatively prime")
def _coprime(reader: ClauseReader, subjects: Subjects) -> Facts:
    if len(subjects) != 2:
        raise NotUnderstood
    return [call("==", call("gcd", *subjects), number(1))]


@phrase("{distinct}(?: from (?:each other|one another))?")
def distinct(reader: ClauseReader, subjects: Subjects) -> Facts:
    """One subject is a list or a row. Several are values, or lists, to compare with each other."""
    if len(subjects) == 1:
        return [Call("distinct", operands_of(subjects[0], "tuple"))]
    lists = [one for one in subjects if EVERY in walk(one)]
    apart = [substituted(one, {EVERY: every(n + 10)}) for n, one in enumerate(subjects)]
    return _each(lists, "distinct") + pairwise_different(apart)


@phrase(
    "(?:permutation|rearrangement)s? of (?:the )?(?:integers |numbers )?(?:from )?"
    "{F} (?:through|to) {F}"
)
def _permutation_from(reader: ClauseReader, subjects: Subjects, first: str, last: str) -> Facts:
    return _permutation(subjects, reader.value(first), reader.value(last))


@phrase("(?:permutation|rearrangement)s? of (?:the (?:set|integers|sequence) )?[({]?{F}[)}]?")
def _permutation_of(reader: ClauseReader, subjects: Subjects, values: str) -> Facts:
    if not (ends := span(reader.parsed(values))):
        raise NotUnderstood
    return _permutation(subjects, *ends)


@phrase("(?:permutation|rearrangement)s? of {OPTIONS}$")
def _permutation_of_letters(reader: ClauseReader, subjects: Subjects, listed: str) -> Facts:
    match reader.values(listed):
        case [Text(letters)] if len(set(letters)) == len(letters):
            each: Subjects = [call("at", one, EVERY) for one in subjects]
            facts = _each(subjects, "alphabet", Text(letters)) + _each(each, "distinct")
            return facts + _each(lengths(subjects), "==", number(len(letters)))
        case options if len(options) == len(subjects):
            return _each(subjects, "in", *options) + pairwise_different(subjects)
    raise NotUnderstood


@phrase("contains? {F} exactly once each")
def _each_once(reader: ClauseReader, subjects: Subjects, values: str) -> Facts:
    return _permutation_of(reader, subjects, values)


@phrase("contains? (?:all|each) of {LIST}(?: at least once)?")
def _contains_all(reader: ClauseReader, subjects: Subjects, listed: str) -> Facts:
    counts = [count for one in reader.values(listed) for count in _each(subjects, "count", one)]
    return [call("<=", number(1), count) for count in counts]


@phrase("permutations? of length {F}")
def _permutation_of_length(reader: ClauseReader, subjects: Subjects, length: str) -> Facts:
    return _permutation(subjects, number(1), reader.value(length))


def _permutation(subjects: Subjects, first: Formula, last: Formula) -> Facts:
    whole = [one for one in subjects if isinstance(one, Name) and not one.indices]
    sizes = _each(lengths(list(whole)), "==", count_from(first, last))
    return _between(subjects, first, last) + _each(subjects, "distinct") + sizes


@phrase(
    "sorted in (?:the )?(strictly )?(ascending|increasing|non-?decreasing) order",
    "(strictly )?(increasing|non-?decreasing)",
)
def _sorted(reader: ClauseReader, subjects: Subjects, strictly: str, order: str) -> Facts:
    operator = "<" if strictly or order == "increasing" else "<="
    following = (call("+", EVERY, number(1)),)
    names = [names_in(subject)[0].name for subject in subjects if names_in(subject)]
    return [call(operator, Name(name, (EVERY,)), Name(name, following)) for name in names]


@phrase(r"(?:binary |\$0 ?1\$-)(?:strings?|sequences?)")
def _binary(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "alphabet", Text("01"))


@phrase(rf"({LOWERCASE}|{UPPERCASE}) (?:English )?strings?")
def _cased_string(reader: ClauseReader, subjects: Subjects, case: str) -> Facts:
    return _each(subjects, "alphabet", Text(alphabet(reader, f"{case} letters")))


#: A list of letters ends with the clause, or where a phrase such as "of length N" begins.
_ALPHABET_END = r"(?=,? (?:and )?(?:(?:of|with|has|have|whose) (?:an? )?lengths?|contain)|$)"


@phrase(
    "(?:consist(?:s|ing)?|composed|made(?: up)?) (?:only |solely )?of {ANY}" + _ALPHABET_END,
    "contain(?:s|ing)? only {ANY}" + _ALPHABET_END,
    "only contains? {ANY}" + _ALPHABET_END,
    "only consists? of {ANY}" + _ALPHABET_END,
    "strings? of {ANY}" + _ALPHABET_END,
    "where each character is {REST}",
)
def _alphabet(reader: ClauseReader, subjects: Subjects, letters: str) -> Facts:
    return _each(subjects, "alphabet", Text(alphabet(reader, letters)))


@phrase("(?:valid|correct|regular|balanced) (?:parenthes[ie]s|bracket) (?:sequence|string)s?")
def _balanced(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "alphabet", Text("()")) + _each(subjects, "balanced")


@phrase("{N}-digit (?:positive )?integers?")
def _digits(reader: ClauseReader, subjects: Subjects, amount: str) -> Facts:
    digits = reader.value(amount)
    least, beyond = (call("^", number(10), power) for power in (shifted(digits, -1), digits))
    return _between(subjects, least, shifted(beyond, -1))


@phrase("strings?")
def _string(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "string")


@phrase("non-?empty|not empty")
def _non_empty(reader: ClauseReader, subjects: Subjects) -> Facts:
    return [call("<=", number(1), one) for one in lengths(subjects)]


@phrase(_LENGTH + " (?:between|from) {F} (?:and|to) {F}{inclusive}")
def _length_between(reader: ClauseReader, subjects: Subjects, least: str, most: str) -> Facts:
    return _between(lengths(subjects), reader.value(least), reader.value(most))


@phrase(_LENGTH + " at least {F} and at most {F}")
def _length_within(reader: ClauseReader, subjects: Subjects, least: str, most: str) -> Facts:
    return _length_between(reader, subjects, least, most)


@phrase(_LENGTH + " {AT_MOST} {F}")
def _length_at_most(reader: ClauseReader, subjects: Subjects, words: str, bound: str) -> Facts:
    return _at_most(reader, lengths(subjects), words, bound)


@phrase(_LENGTH + "[ -]{F}", "{N}-(?:character|letter)", "(?:with|of) {N} (?:characters|elements)")
def _length(reader: ClauseReader, subjects: Subjects, length: str) -> Facts:
    return _each(lengths(subjects), "==", reader.value(length))


@phrase("(?:of|have|has) (?:the same|equal) lengths?")
def _same_length(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _equal(reader, lengths(subjects))


@phrase("equal(?! to)|the same(?! as)")
def _equal(reader: ClauseReader, subjects: Subjects) -> Facts:
    if len(subjects) < 2:
        raise NotUnderstood
    return _each(subjects[1:], "==", subjects[0])


@phrase("(?:between|from) {F} (?:and|to|through) {F}{inclusive}")
def _within(reader: ClauseReader, subjects: Subjects, least: str, most: str) -> Facts:
    return _between(subjects, reader.value(least), reader.value(most))


@phrase("in the range {F}{inclusive}")
def _in_range(reader: ClauseReader, subjects: Subjects, values: str) -> Facts:
    if not (ends := span(reader.parsed(values))):
        raise NotUnderstood
    return _between(subjects, *ends)


@phrase("{AT_MOST} {F}")
def _at_most(reader: ClauseReader, subjects: Subjects, words: str, bound: str) -> Facts:
    return [reader.compared(subject, words, bound) for subject in subjects]


@phrase("(?:satisfying|satisf(?:y|ies)|such that|with) {LIST}")
def _satisfying(reader: ClauseReader, subjects: Subjects, condition: str) -> Facts:
    return reader.clause(condition)


@phrase("not {F}")
def _not(reader: ClauseReader, subjects: Subjects, value: str) -> Facts:
    return _each(subjects, "!=", reader.value(value))


@phrase(
    "(?:contain(?:s|ing)?|has|have) (?:{AT_MOST} )?{N} (?:occurrences? of |letters? )?{F}(?:'?s)?",
    "(?:{AT_MOST} )?{N} (?:occurrences? of|letters?) {F}",
)
def _occurrences(
    reader: ClauseReader, subjects: Subjects, words: str | None, amount: str, letter: str
) -> Facts:
    counts = _each(subjects, "count", reader.value(letter))
    return _at_most(reader, counts, words or "exactly", amount)


@phrase("(?:has|have) no leading (?:zero(?:e?s)?|{f}s)", "without leading (?:zero(?:e?s)?|{f}s)")
def _no_leading_zero(reader: ClauseReader, subjects: Subjects) -> Facts:
    return _each(subjects, "no-leading-zero")


@phrase("(?:either |one of (?:the )?(?:following )?(?:\\w+:? )?)?{OPTIONS}$")
def _one_of(reader: ClauseReader, subjects: Subjects, options: str) -> Facts:
    values = reader.values(options)
    return [either([[call("==", one, value)] for value in values]) for one in subjects]


@phrase("{F},? or {REST}")
def _one_value_or(reader: ClauseReader, subjects: Subjects, value: str, rest: str) -> Facts:
    """Read "-1 or an integer between 1 and N"."""
    found: Facts = []
    for subject in subjects:
        others = [one for one in properties(reader, [subject], rest) if not applies(one, "integer")]
        if not others:
            raise NotUnderstood
        found.append(either([[call("==", subject, reader.value(value))], others]))
    return found


@phrase("{REST},? or {F}$")
def _or_one_value(reader: ClauseReader, subjects: Subjects, rest: str, value: str) -> Facts:
    return _one_value_or(reader, subjects, value, rest)


@phrase("{ANY}(?= that is |$)")
def _one_letter(reader: ClauseReader, subjects: Subjects, letters: str) -> Facts:
    return _each(subjects, "in", *map(Text, alphabet(reader, letters)))
