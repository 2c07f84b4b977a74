"""Read what a clause is about: "each of $A$ and $B$", "the length of the string", "their sum"."""

from contextlib import suppress
from functools import reduce

from oracle.statements.formulas import Formula, Name, NotUnderstood, call
from oracle.statements.reading.patterns import LIST, Table
from oracle.statements.reading.reader import ClauseReader
from oracle.statements.reading.tokens import Tokens

Subjects = list[Formula]

_SOME = "(each|both|these|each these|both of)? input?"
_NOUN = "(array|value|number|integer|pair|point|edge|coordinates|positions|length (?= END))"
#: The words that make a sum one over all the test cases of an input.
OVER_CASES = (
    "((over|across|for|in|among|on) each? $? (case|query|sets)"
    " ((in|of) (single|one|each)? (input|case) file?)?|in (single|one|each)? input)"
)

subject: Table[Subjects] = Table()


def subjects_of(reader: ClauseReader, tokens: Tokens) -> Subjects:
    if not reader.spend():
        raise NotUnderstood
    for action, found in subject.matches(tokens):
        with suppress(NotUnderstood):
            if subjects := action(reader, *found.groups):
                return subjects
    raise NotUnderstood


def lengths(subjects: Subjects) -> Subjects:
    return [call("len", text) for text in subjects]


@subject(f"{_SOME} ($? {_NOUN} (of|in)? array?|string)? <{LIST}> value?")
def _named(reader: ClauseReader, names: Tokens) -> Subjects:
    return reader.values(names)


@subject(f"{_SOME} string (of|in) <$>")
def _strings_of_list(reader: ClauseReader, name: Tokens) -> Subjects:
    strings = reader.value(name)
    return [strings.at(*strings.indices, Name("i"))] if isinstance(strings, Name) else []


@subject(f"{_SOME} <string|line|grid|field|table|map>")
def _the_string(reader: ClauseReader, noun: Tokens) -> Subjects:
    is_plural = noun[0].text.endswith("s")
    return reader.strings if is_plural else reader.strings[-1:]


@subject(f"{_SOME} ({_NOUN}|them|they|it) ((in|of) (array|line|permutation))?")
def _latest(reader: ClauseReader) -> Subjects:
    return reader.latest


@subject("(each|both)? length of <_+>")
def _length_of(reader: ClauseReader, texts: Tokens) -> Subjects:
    return lengths(subjects_of(reader, texts))


@subject("(its|their|each? string) length §?")
def _its_length(reader: ClauseReader) -> Subjects:
    return lengths(reader.strings)


@subject(f"{_SOME} letter ((of|in) <_+>)?")
def _each_letter(reader: ClauseReader, texts: Tokens) -> Subjects:
    strings = subjects_of(reader, texts) if texts else reader.strings[-1:]
    return [call("at", text, Name("letter")) for text in strings]


@subject("<first|second|last|$> th? letter (of|in) <_+>")
def _one_letter(reader: ClauseReader, place: Tokens, texts: Tokens) -> Subjects:
    return [
        call("at", text, call("len", text) if place[0].key == "last" else reader.value(place))
        for text in subjects_of(reader, texts)
    ]


@subject("their sum length")
def _their_total_length(reader: ClauseReader) -> Subjects:
    return [call("total", length) for length in lengths(reader.strings)]


@subject(f"both? <sum of _+?> and <sum of _+?> <{OVER_CASES}>")
def _two_totals(reader: ClauseReader, first: Tokens, second: Tokens, over: Tokens) -> Subjects:
    return subjects_of(reader, first + over) + subjects_of(reader, second + over)


@subject(f"sum of? <_+?> {OVER_CASES}")
def _total(reader: ClauseReader, summed: Tokens) -> Subjects:
    """We take "the sum of N and M" for N + M, which is stricter than each sum on its own."""
    terms = subjects_of(reader, summed)
    return [call("total", reduce(lambda left, right: call("+", left, right), terms))]


@subject("sum of? <_+>")
def _sum(reader: ClauseReader, summed: Tokens) -> Subjects:
    terms = subjects_of(reader, summed)
    return [call("sum", *terms)] if len(terms) == 1 else []
