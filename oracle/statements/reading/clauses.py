"""Read a constraint's sentence into facts.

"$N$ is an integer between $1$ and $9$" gives `integer(N)`, `1 <= N` and `N <= 9`.

The first rule that matches the whole clause, and whose action does not raise NotUnderstood, gives
the facts. Simple clauses come first, then those that count, and last those that join others.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress

from oracle.message import say
from oracle.statements.description import Constraint, StatementError
from oracle.statements.formulas import (
    Call,
    Formula,
    Name,
    NotUnderstood,
    Text,
    call,
    names_in,
    number,
    operands_of,
)
from oracle.statements.reading.conditions import either, implied, membership, span, standing_alone
from oracle.statements.reading.graphs import graph_fact, graph_facts
from oracle.statements.reading.patterns import COMPARISON, LIST, NUMBER, Table, match, search
from oracle.statements.reading.properties import distinct, properties
from oracle.statements.reading.reader import ClauseReader, Facts, compared
from oracle.statements.reading.subjects import OVER_CASES, subjects_of
from oracle.statements.reading.tokens import Tokens, tokenise

#: The longest real constraint that can be read has about 40 tokens.
_MOST_TOKENS = 80
#: A statement has a few dozen sentences that are tried as constraints.
MAX_SENTENCES = 1000

_VERB = (
    "(is|is-not|is-given|has|has-no|contains|consists-of|each|satisfies|forms|described-by"
    "|at-most|at-least)"
)
_ORDINAL = "(first|second|third|fourth|fifth|$ th)"
#: A phrase that names kinds of query: "queries of type 1 or 2", "the second kind of query".
_KINDS = (
    "each? (query (of|in|with) type $ ((,|and|or) $)*|type $ ((,|and|or) $)* query|query $"
    f"|query (of|in) {_ORDINAL} ((and|or) {_ORDINAL})? (type|forms)|{_ORDINAL} type of query)"
)
_FOR = "for each? (valid|integer|pair)?"
_EVERYWHERE = "((for|in) each (query|case|valid? $)|if provided)"

clause: Table[Facts] = Table()


class ConstraintReader(ClauseReader):
    """Reads the sentences of one statement."""

    def __init__(self, names: Collection[str]) -> None:
        super().__init__(clause, names)
        self._sentences = 0

    def tokens_of(self, sentence: str) -> Tokens:
        return tokenise(sentence, self.names)

    def read(self, sentence: str, tokens: Tokens | None = None) -> Constraint:
        """Read a sentence, or only those `tokens` of it."""
        self._sentences += 1
        if self._sentences > MAX_SENTENCES:
            fault = "the statement has over {most} constraints, so it was refused"
            raise StatementError(say(fault, most=MAX_SENTENCES))
        tokens = self.tokens_of(sentence) if tokens is None else tokens
        if len(tokens) > _MOST_TOKENS:
            return Constraint(sentence, None)
        self.begin_sentence()
        if (facts := self._facts(tokens)) is not None:
            return Constraint(sentence, facts)
        self.begin_sentence()
        salvaged = filter(None, map(self._facts, _shortenings(tokens)))
        return Constraint(sentence, None, salvaged=next(salvaged, ()))

    def _facts(self, tokens: Tokens) -> tuple[Formula, ...] | None:
        try:
            return tuple(map(standing_alone, self.clause(tokens)))
        except NotUnderstood:
            return None


def _shortenings(tokens: Tokens) -> Iterator[Tokens]:
    """Yield the sentence without one adjective, and then without ever more of its end.

    The facts of such a part usually hold too. A sentence is not cut just before "or", "if" and the
    like, since what came before would then say too much.
    """
    if found := search("<is> _ (?= string|array)", tokens):
        yield found.before + found.groups[0] + found.after
    for end in reversed(range(1, len(tokens))):
        if not match(",? (or|if|unless|for|in)", tokens[end:]):
            yield tokens[:end]


@clause("<$> holds?")
def _formula(reader: ClauseReader, formula: Tokens) -> Facts:
    return reader.conditions(formula)


@clause(
    "each? (input|numeric|numerical)* (value|number|input|coordinates) ((in|from|as) input)?"
    " (except for? $)? is each? integer",
    "each query (is|follow|conforms to) (in|of)? (one of)? either? (type|forms)"
    " ($ ((,|or) $)*|(listed|described)? in problem statement)",
    "(graph|there)? (may (contains|has|is))? (repeated-edge|greater-than one edge that?)"
    " (may? (between|connect|connects|connecting) (two|same) _ (of two? _)?)?",
)
def _nothing_to_enforce(reader: ClauseReader) -> Facts:
    """These say only what the layout and the defaults already do, or they allow something."""
    return []


@clause("(guarantee|here|that-is|where|similarly) (,|:)? <_+>")
def _after_opening(reader: ClauseReader, rest: Tokens) -> Facts:
    return reader.clause(rest)


@clause("<$> (is|denotes) length of string? <$>")
def _names_length(reader: ClauseReader, name: Tokens, subject: Tokens) -> Facts:
    length, text = reader.value(name), reader.value(subject)
    return [] if length == call("abs", text) else [call("==", length, call("len", text))]


@clause("each? $? (point|cells) is each? distinct|no two point (coincide|is (same|equal))")
def _distinct_points(reader: ClauseReader) -> Facts:
    return [graph_fact("points")]


@clause("degree of each vertex ((in|of) (graph|tree))? is at-most <$>")
def _degree(reader: ClauseReader, most: Tokens) -> Facts:
    return [call("graph", Text("degree"), reader.value(most))]


@clause("<_+>")
def _graph(reader: ClauseReader, tokens: Tokens) -> Facts:
    return graph_facts(tokens)


@clause(f"each <_? _? {LIST}> is distinct", f"<_? _? {LIST}> is each distinct")
def _all_distinct(reader: ClauseReader, named: Tokens) -> Facts:
    """The words "A_i and B_i are all different" may compare within a row or across all rows."""
    subjects = subjects_of(reader, named)
    if len(subjects) > 1 and all(Name("i") in names_in(subject) for subject in subjects):
        raise NotUnderstood
    return distinct(reader, subjects)


@clause(
    f"<sum _+?> <is? {COMPARISON} $> {OVER_CASES}",
    f"(for|in) (single|one|each)? (input|case) file? , <sum _+?> <is? {COMPARISON} $>",
)
def _total(reader: ClauseReader, summed: Tokens, bound: Tokens) -> Facts:
    if not search(OVER_CASES, summed):
        summed += tokenise("over all cases")
    return reader.clause(summed + bound)


@clause(
    "each (of? integer)? (between|from)? <$> ((and|to) <$>)? ,? occurs (at-least once)? in <$>"
    "|for each integer? <$> ,? there-is integer? $ such-that <$>"
)
def _covers(
    reader: ClauseReader, first: Tokens, last: Tokens, values: Tokens, wanted: Tokens, rest: Tokens
) -> Facts:
    """Read "each of 1, …, M occurs in C", and "for each i, there is j such that C_j = i"."""
    if first:
        ends = map(reader.value, (first, last)) if last else span(reader.parsed(first))
        if ends:
            return [call("covers", call("tuple", reader.value(values), *ends))]
    match [] if first else reader.conditions(wanted) + reader.conditions(rest):
        case [Call("<=", (least, i)), Call("<=", (_, most)), Call("==", (each, j))] if i == j:
            return [call("covers", call("tuple", each, least, most))]
    raise NotUnderstood


@clause("at-least one of? <$ is _+>|<$> for some $")
def _at_least_one(reader: ClauseReader, words: Tokens, formula: Tokens) -> Facts:
    return [call("<=", number(1), call("sum", reader.condition(words or formula)))]


@clause(f"<_+ {_VERB} _+>")
def _subject(reader: ClauseReader, tokens: Tokens) -> Facts:
    for verb in range(1, len(tokens)):
        if match(f",? {_VERB}", tokens[verb : verb + 2]):
            with suppress(NotUnderstood):
                return properties(reader, subjects_of(reader, tokens[:verb]), tokens[verb:])
    raise NotUnderstood


@clause("<$ (, $)*> or <$>")
def _equals_one_of(reader: ClauseReader, start: Tokens, last: Tokens) -> Facts:
    """Read "T = 1, 2 or 3"."""
    match reader.parsed(start + last):
        case Call("chain", (subject, Text("="), values)):
            return membership(subject, values)
    raise NotUnderstood


@clause(
    f"(there-is|(?= {COMPARISON})) <{COMPARISON} {NUMBER}>? (one or more)?"
    " (pair|integer|index|query|vertex)? (of integer)? <$?> <§?> (such-that|with|satisfies) <_+>"
)
def _exists(
    reader: ClauseReader, amount: Tokens, indices: Tokens, among: Tokens, rest: Tokens
) -> Facts:
    """Read "there is at least one i such that A_i = 0" as a bound on the number of such indices."""
    condition = reader.condition(rest)
    if among:
        condition = call("and", reader.condition(among[0].inner), condition)
    named = operands_of(reader.value(indices), "tuple") if indices else ()
    count = call("sum", condition, *named)
    return [_so_many(reader, count, amount)]


@clause(f"there-is <{COMPARISON} {NUMBER}> <$> (in|among) <$>")
def _occurs_in(reader: ClauseReader, amount: Tokens, letter: Tokens, whole: Tokens) -> Facts:
    strings = reader.value(whole)
    count = call("count", strings, reader.value(letter))
    is_many = isinstance(strings, Name) and len(strings.indices) > 1
    return [_so_many(reader, call("sum", count) if is_many else count, amount)]


@clause(f"there-is <{COMPARISON} {NUMBER}>? type? <{_KINDS}> (in each case)?")
def _has_query(reader: ClauseReader, amount: Tokens, kinds: Tokens) -> Facts:
    return [_so_many(reader, call("sum", call("in", Name("kind"), *_kinds(reader, kinds))), amount)]


def _so_many(reader: ClauseReader, count: Formula, amount: Tokens) -> Formula:
    """Bound a count by words such as "at most two". With no words, it is at least one."""
    if not amount:
        return call("<=", number(1), count)
    return compared(count, amount[0].key, reader.value(amount[1:]))


@clause(f"(for|in) <{_KINDS}> (,|:) <_+>")
def _for_queries(reader: ClauseReader, kinds: Tokens, rest: Tokens) -> Facts:
    facts = reader.clause(rest)
    return [call("when", kind, fact) for kind in _kinds(reader, kinds) for fact in facts]


def _kinds(reader: ClauseReader, tokens: Tokens) -> list[Text]:
    """Return the tag that begins the line of each kind of query named: "1" for "queries `1 x`"."""
    tags = []
    for kind in reader.values(tokens):
        while isinstance(kind, Call) and kind.operands:
            kind = kind.operands[0]
        tags += str(kind.name if isinstance(kind, Name) else getattr(kind, "value", "")).split()[:1]
    return list(map(Text, tags))


@clause(f"{_EVERYWHERE} (,|:) <_+>", f"<_+?> ,? {_EVERYWHERE}")
def _everywhere(reader: ClauseReader, rest: Tokens) -> Facts:
    """Drop words such as "for each query", since a fact holds for every index and query anyway."""
    return reader.clause(rest)


@clause(
    f"{_FOR} $ <§> (,|:)? <_+>",
    f"{_FOR} ($ (such-that|with))? <_+?> (,|:) <_+>",
    "if <_+?> (then|,) <_+>",
)
def _premise_first(reader: ClauseReader, premise: Tokens, rest: Tokens) -> Facts:
    if search("(,|;|and) (if|otherwise)", rest):
        raise NotUnderstood  # A second condition is an alternative, not one within the first.
    if indices := match("<$> from <$> to <$> END", premise):
        index, first, last = map(reader.value, indices.groups)
        return implied([call("<=", first, index), call("<=", index, last)], reader.clause(rest))
    premises = operands_of(reader.condition(premise[0].inner or premise), "and")
    return implied(list(premises), reader.clause(rest))


@clause("<_+> <§>")
def _bracketed(reader: ClauseReader, rest: Tokens, remark: Tokens) -> Facts:
    """What is in brackets is a premise if it is about indices, and otherwise a further fact."""
    inside = remark[0].inner
    if match("that-is|defined in|see", inside):
        return reader.clause(rest)  # It says the same in other words.
    if match("for|if", inside):
        return reader.clause(rest + inside)
    facts = reader.clause(inside)
    if match(f"{LIST} END", inside) and any(_has_index(reader, fact) for fact in facts):
        return _premise_first(reader, inside, rest)
    return reader.clause(rest) + facts


def _has_index(reader: ClauseReader, formula: Formula) -> bool:
    """Whether an index is compared, as in `i ≠ j`, and does not only select, as in `a_i ≠ b_i`."""
    if isinstance(formula, Name):
        return formula.name not in reader.names or formula.name in ("i", "j")
    return isinstance(formula, Call) and any(_has_index(reader, part) for part in formula.operands)


@clause("<_+> ,? if <_+>", f"<_+?> ,? {_FOR} ($ (such-that|with)|$ (?= § END))? <_+>")
def _premise_last(reader: ClauseReader, rest: Tokens, premise: Tokens) -> Facts:
    """Read "B if P". In "A, and B if P" we apply P to B alone, which is the stricter reading."""
    if parts := match("<_+> (and|,) <_+>", rest):
        with suppress(NotUnderstood):
            return reader.clause(parts.groups[0]) + _premise_first(reader, premise, parts.groups[1])
    return _premise_first(reader, premise, rest)


@clause("<_*? $> <§> ,? <_+>")
def _premise_inside(reader: ClauseReader, subject: Tokens, remark: Tokens, rest: Tokens) -> Facts:
    return _bracketed(reader, subject + rest, remark)


@clause("either? <_+?> or <_+>")
def _or(reader: ClauseReader, first: Tokens, second: Tokens) -> Facts:
    return [either([[reader.condition(first)], [reader.condition(second)]])]


@clause("<_+?> and <_+>", "<_+?> (,|;|:|that-is) <_+>")
def _and(reader: ClauseReader, first: Tokens, second: Tokens) -> Facts:
    if match("if|for", first):
        raise NotUnderstood  # The condition may cover both parts.
    return reader.clause(first) + reader.clause(second)
