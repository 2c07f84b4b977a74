"""Read a constraint's sentence into facts.

"$N$ is an integer between $1$ and $9$" gives `integer(N)`, `1 <= N` and `N <= 9`.

Each `@clause` registers regular expressions, in which `{F}`, `{LIST}` and the like are the macros
of `wording`. The first that matches the whole clause, and whose function does not raise
NotUnderstood, gives the facts. The patterns of simple clauses are here. Those of `counts`,
`queries` and `connectives` are tried after them.
"""

import re
from collections.abc import Collection, Iterator

from oracle.message import say
from oracle.statements.description import Constraint, StatementError
from oracle.statements.formulas import (
    Formula,
    Name,
    NotUnderstood,
    Text,
    applies,
    call,
    names_in,
    number,
    operands_of,
    shifted,
)
from oracle.statements.reading import connectives, counts, queries
from oracle.statements.reading.conditions import membership, standing_alone
from oracle.statements.reading.graphs import graph_facts
from oracle.statements.reading.patterns import ClauseReader, Facts, Table
from oracle.statements.reading.properties import distinct, lengths, properties
from oracle.statements.reading.queries import KIND, QUERY
from oracle.statements.reading.wording import normal_form

#: The longest real constraint that can be read has about 250 characters.
MAX_SENTENCE = 500
#: A site's reader may try several wordings of each of a statement's few dozen sentences.
MAX_SENTENCES = 1000

_NOUN = (
    r"(?:(?:the )?(?:given )?(?:strings?|sequences?|arrays?|values?|numbers?|integers?|pairs?"
    r"|triples?|tuples?|points?|elements?|edges|coordinates)(?: of| in)? )?"
)
_SUBJECT = rf"(?:(?:each|all|both|every)(?: of)? )?(?:the {{f}} )?{_NOUN}{{LIST}}(?:'?s)?"
_VERB = r"(?:is|are|has|have|consists?|contains?|only|each|all|satisf(?:y|ies)|equals|does|do)\b"

clause = Table()


class ConstraintReader(ClauseReader):
    """Reads the sentences of one statement. A site may bring patterns of its own in `extra`."""

    def __init__(self, names: Collection[str], extra: Table | None = None) -> None:
        table = Table()
        for part in (extra or Table(), clause, counts.clause, queries.clause, connectives.clause):
            table.entries += part.entries
        super().__init__(table, names)
        self._sentences = 0

    def read(self, sentence: str) -> Constraint:
        """Read a sentence in Markdown, with `$formulas$` and `` `strings` ``."""
        self._sentences += 1
        if self._sentences > MAX_SENTENCES:
            fault = "the statement has over {most} constraints, so it was refused"
            raise StatementError(say(fault, most=MAX_SENTENCES))
        text = " ".join(sentence.split())
        if len(text) > MAX_SENTENCE:
            return Constraint(text, None)
        normal = normal_form(text)
        if (facts := self._facts(normal)) is not None:
            return Constraint(text, facts)
        salvaged = filter(None, map(self._facts, _shortenings(normal)))
        return Constraint(text, None, salvaged=next(salvaged, ()))

    def _facts(self, text: str) -> tuple[Formula, ...] | None:
        try:
            return tuple(map(standing_alone, self.clause(text)))
        except NotUnderstood:
            return None


def _shortenings(text: str) -> Iterator[str]:
    """Yield the sentence without one adjective, and then without ever more of its end.

    The facts of such a part usually hold too. A sentence is not cut just before "or", "if" and the
    like, since what came before would then say too much.
    """
    for found in re.finditer(r"(?<= a )\w+ (?=string|sequence)", text):
        yield text[: found.start()] + text[found.end() :]
    ends = [found.end() for found in re.finditer(r"\$[^$]*\$|\w+", text)]
    for end in reversed(ends[:-1]):
        if not re.match(r",? (?:or|if|when|unless|for|in)\b", text[end:]):
            yield text[:end]


@clause("{F}(?: holds)?")
def _formula(reader: ClauseReader, formula: str) -> Facts:
    return reader.conditions(formula)


@clause(
    "(?:all |the )(?:the )?(?:given |input |numeric |numerical )*(?:values|numbers|inputs?"
    "|coordinates)"
    "(?: given)?(?: (?:in|from|as) (?:the )?inputs?)?(?: except(?: for)? {f})? {is} "
    "(?:all )?integers?",
    rf"{{each}} {QUERY} (?:is|follows|conforms to) (?:in |of )?(?:one of )?(?:either )?(?:the )?"
    rf"{KIND}(?: {{f}}(?:(?:,|,? or) {{f}})*| (?:listed|described"
    rf"|given) in the problem statement)",
)
@clause(
    r"(?:multiple|there (?:may|can) be multiple) (?:edges|roads) (?:may connect|connecting|between)"
    r" the same pair of \w+",
    "(?:the (?:given )?graph|{f}) {is} not necessarily (?:connected|simple|distinct)",
    "defined in (?:the )?problem statement",
)
def _nothing_to_enforce(reader: ClauseReader) -> Facts:
    """These say only what the layout and the defaults already do, or they allow something."""
    return []


@clause(
    "(?:here,? |also,? |additionally,? )?it is guaranteed,? that {REST}",
    "(?:here|also|that is|in other words)[,:]? {REST}",
)
def _guaranteed(reader: ClauseReader, rest: str) -> Facts:
    return reader.clause(rest)


@clause("(?:where )?{F} (?:is|denotes|represents) the length of (?:the )?(?:string )?{F}")
def _names_length(reader: ClauseReader, name: str, subject: str) -> Facts:
    length, text = reader.value(name), reader.value(subject)
    return [] if length == call("abs", text) else [call("==", length, call("len", text))]


@clause("(?:here,? )?{ANY} (?:is|are) guaranteed to (be|contain) {REST}")
def _guaranteed_to(reader: ClauseReader, subject: str, verb: str, rest: str) -> Facts:
    return reader.clause(f"{subject} {'is' if verb == 'be' else 'contains'} {rest}")


@clause("(?:all |the )?(?:the )?(?:given )?(?:{f} )?points are (?:all )?{distinct}")
def _distinct_points(reader: ClauseReader) -> Facts:
    return [call("graph", Text("points"))]


@clause(
    "the degree of {each} vertex(?: (?:in|of) {given}(?:graph|tree))? {is} at most {F}",
)
def _degree(reader: ClauseReader, most: str) -> Facts:
    return [call("graph", Text("degree"), reader.value(most))]


@clause("no two (?:neighboring|adjacent) characters (?:in|of) {F} are (?:equal|the same)")
def _neighbours_differ(reader: ClauseReader, subject: str) -> Facts:
    text, place = reader.value(subject), Name("place")
    return [call("!=", call("at", text, place), call("at", text, shifted(place, 1)))]


@clause("none of the digits (?:in|of) {LIST} is {F}")
def _lacks_digit(reader: ClauseReader, subjects: str, digit: str) -> Facts:
    return [call("lacks-digit", one, reader.value(digit)) for one in reader.values(subjects)]


@clause("neither {F} nor {F} (?:begins|starts) with (?:an? )?{F}")
def _neither_begins(reader: ClauseReader, one: str, other: str, letter: str) -> Facts:
    if reader.value(letter) not in (Text("0"), number(0)):
        raise NotUnderstood
    return [call("no-leading-zero", reader.value(subject)) for subject in (one, other)]


@clause(
    "{F} is a grid with {f} rows and {f} columns (consisting of .+)",
)
def _grid(reader: ClauseReader, grid: str, letters: str) -> Facts:
    """The picture of the input has the rows and the columns already."""
    return properties(reader, reader.values(grid), letters)


@clause("{REST}")
def _graph(reader: ClauseReader, text: str) -> Facts:
    return graph_facts(text)


@clause(rf"(?:the )?lengths? of {_SUBJECT},? ({_VERB}.+)")
def _length_of(reader: ClauseReader, subjects: str, rest: str) -> Facts:
    return properties(reader, lengths(reader.values(subjects)), rest)


@clause(
    rf"(?:{{each}} |the )(?:characters?|letters?) (?:of|in) (?:the string )?{{LIST}} ({_VERB}.+)"
)
def _each_letter(reader: ClauseReader, subjects: str, rest: str) -> Facts:
    letters: list[Formula] = [call("at", one, Name("letter")) for one in reader.values(subjects)]
    return properties(reader, letters, rest)


@clause(
    r"the (first|second|third|last|{f})(?:-?(?:st|nd|rd|th))? character (?:of|in) {LIST} {REST}"
)
def _one_letter(reader: ClauseReader, place: str, subjects: str, rest: str) -> Facts:
    letters: list[Formula] = [
        call("at", one, call("len", one) if place == "last" else reader.value(place))
        for one in reader.values(subjects)
    ]
    return properties(reader, letters, rest)


@clause("the first and (?:the )?last characters of {F} are {F} and {F},? respectively")
def _both_ends(reader: ClauseReader, subject: str, first: str, last: str) -> Facts:
    facts = _one_letter(reader, "first", subject, f"is {first}")
    return facts + _one_letter(reader, "last", subject, f"is {last}")


@clause(rf"all {_NOUN}{{LIST}}(?:'?s)? are {{distinct}}", rf"{_NOUN}{{LIST}} are all {{distinct}}")
def _all_distinct(reader: ClauseReader, text: str) -> Facts:
    """The words "A_i and B_i are all different" may compare within a row or across all rows."""
    subjects = reader.values(text)
    if len(subjects) > 1 and all(Name("i") in names_in(one) for one in subjects):
        raise NotUnderstood
    return distinct(reader, subjects)


@clause(rf"{_SUBJECT},? ({_VERB}.+)")
def _subject(reader: ClauseReader, subjects: str, rest: str) -> Facts:
    return properties(reader, reader.values(subjects), rest)


@clause(r"({f}(?:,? {f})*),? or {F}")
def _equals_one_of(reader: ClauseReader, start: str, last: str) -> Facts:
    """Read "T = 1, 2 or 3"."""
    match reader.parsed(f"{start} {last}"):
        case _ as chain if applies(chain, "chain") and len(operands_of(chain, "chain")) == 3:
            subject, relation, values = operands_of(chain, "chain")
            if relation == Text("="):
                return membership(subject, values)
    raise NotUnderstood
