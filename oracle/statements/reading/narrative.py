"""Find what the narrative, the notes and the remarks on samples say of the input.

Most of their sentences set the task, and cannot be read. So each is sorted by its words:

    a promise       "It is guaranteed that ..."            read as a constraint, or quoted
    a restriction   "No two towers have the same height."  the same
    a graph         "You are given a simple graph."        its adjectives are facts
    anything else                                          only its hints are kept

A *hint* is a word such as "sorted". It needs no reading: see `writing/probable.py`.
"""

import re

from oracle.statements.description import Constraint, Property, Strength
from oracle.statements.formulas import applies, walk
from oracle.statements.reading.clauses import ConstraintReader
from oracle.statements.reading.explanations import restricts
from oracle.statements.reading.graphs import graph_fact
from oracle.statements.reading.patterns import COMPARISON, match, search
from oracle.statements.reading.tokens import Tokens, keys, sentences, tokenise

_PROMISE = re.compile(
    r"guarantee|\b(?:may|can|please|safely|is|always) (?:assume|suppose)|\bassured\b"
    r"|\b(?:is|are|we) (?:promise|ensure)d?\b|\bit is known that,? (?:for )?(?:any|all|every|no)\b"
    r"|\b(?:inputs?|tests?|test ?cases|data) (?:is|are|will be|ha(?:s|ve) been) (?:\w+ )?"
    r"(?:such|so|in such a way) that|\bin (?:all|every) (?:of )?(?:the )?(?:tests?|inputs?)\b(?!"
    r" ?case)"
    r"|\b(?:the|this) input (?:will )?(?:always|never)\b|\balways holds|\btests satisfy"
    r"|\b(?:hidden|secret|judge'?s?) (?:tests?|data|inputs?)|\bno such (?:test|input)"
    r"|\b(?:jury|judges|authors) (?:promise|ensure|have|has)|\btests are such|\bsystem tests"
    r"|\btest (?:set|files)\b|\byou will (?:n?ever|always) be given"
    r"|(?<!of )\b(?:all|every|no) (?:other )?(?:tests|inputs?)\b(?! ?cases?| values| lines?)"
    r"|(?:not|never|n't) (?:be given|appear|occur) (?:in|as|among) (?:the |an )?(?:test|input)"
    r"|\binputs? (?:such as|like)\b|\bneed not (?:handle|consider|worry)|\bonly given inputs",
    re.IGNORECASE,
)
#: A promise that follows from the constraints is a theorem, and no further rule. The rest are other
#: uses of the word, such as "to guarantee a win".
_NO_PROMISE = re.compile(
    r"(?:under|from|by) (?:the|these) (?:given )?constraints|constraints[\w ]{0,30} guarantee"
    r"|partial score|can be (?:proved|shown|proven)|can (?:prove|show)|not guaranteed|no guarantee"
    r"|(?:whether|if) it is guaranteed|\b(?:to|can|that|should) guarantees?\b"
    r"|guaranteed that,? (?:if .{0,200}there|.{0,200} for any (?:possible |valid )?input\.?$)",
    re.IGNORECASE,
)
#: Words by which a plain statement of fact restricts the input.
_INPUT = "(input|graph|grid|string|array|query|answer|sum|value|number|integer|they|$)"
_RESTRICTS = (
    "no (two|three) _ _? _? (is|has|intersect|overlap|touch|cross) (?! _? (same|equal))"
    "|(you-get|has) convex|(at-most|greater-than) one _? edge|(reach|get|travel) _* each other"
    "|has-no _? (loop|repeated-edge|cycle|cycles)|(answer|solution) will? always? exists"
    f"|{_INPUT} (is|will)? never|{_INPUT} is? always (even|odd|positive|non-negative|prime|contains"
    "|has"
    f"|multiple-of|{COMPARISON})|{_INPUT} (contains|has) (exactly|at-least) one"
    f"|(exactly|at-least) one of? {_INPUT} is"
    "|there-is always (at-least|at-most|exactly)"
)
#: So do these, unless the constraints say as much, or they only pick out some of the values.
_OF_NUMBERS = (
    "((?! which|that|whose|but) _)* ((is|only) (always|each)?|has (?= even|odd))"
    " (even|odd|prime|multiple-of|(power|powers) of|perfect) (?! _? (vertex|index|tree)|more)"
)
#: With one of these, such a sentence sets the task or defines a term, and is not about the input.
_OF_THE_TASK = re.compile(
    r"\b(?:should|must|ha(?:ve|s) to|find|needs?|wants?|would like|number of|how many|if|when"
    r"|called"
    r"|objective|goal|task|said to|defined?|such that|so that|print|output|return|determine|whether"
    r"|choose|operations?"
    r"|is an? (?:\w+ )?(?:sequence|array|graph|string)|for example|constraints|while|show|shown"
    r"|prove[dn]?)\b",
    re.IGNORECASE,
)
#: "You are given a simple graph". Any other adjective, such as "disconnected", breaks the match.
_GIVEN_GRAPH = (
    "(here ,?|_ _?)? (you-get|there-is|has|consider|is)"
    " <((simple|connected|undirected|directed|weighted|edge|rooted|unrooted|unweighted|labeled|$"
    "|vertex) (,|and)?)* (tree|graph)>"
)
#: Words by which a sentence explains a picture of the input.
_OF_A_PICTURE = (
    "type|forms|case|query|from input|input is-given|as follow|denotes|stands|corresponds|see"
    "|followed-by|additionally|next|$ th _ END|: END|there-is _? space"
)
#: The keys that hint at each property.
_FAMILIES = {
    Property.DISTINCT: (
        "distinct|differ|differs|permutation|duplicate|duplicates|repeats|twice|coincide"
        "|ascending|ties|no two|(no|not|never|none) _? _? _? (same|share|shares|equal)"
    ),
    Property.SORTED: (
        "sorted|increasing|decreasing|non-decreasing|ascending|descending|chronological"
        "|chronologically|ordered by|(is-given|listed|arranged) (in order|from _ to)"
    ),
    Property.CONNECTED: "connected|reachable|tree|(reach|get|travel) _* each other",
    Property.SIMPLE: "simple (?! path|cycle)|loop|repeated-edge|at-most one edge",
    Property.ACYCLIC: "acyclic|dag|forest|(no|has-no) _? (cycle|cycles)",
}
#: Words that leave a property open, so that an input may lack it for sure.
_NOT_NECESSARILY = (
    "(not|is-not) (necessarily|guaranteed to is|has to is)|may not is|may or may not is"
    "|possibly (non|not)"
)
_DENIALS = {
    Property.DISTINCT: f"({_NOT_NECESSARILY}) distinct|may (contains|has) duplicates",
    Property.SORTED: f"({_NOT_NECESSARILY}) sorted|unsorted",
    Property.CONNECTED: f"({_NOT_NECESSARILY}) connected|(possibly|may is) disconnected",
    Property.SIMPLE: f"({_NOT_NECESSARILY}) simple|may (contains|has|is) (loop|repeated-edge)",
    Property.ACYCLIC: "may (contains|has|is) (cycle|cycles)",
}
#: A longer sentence is looked at only this far. The patterns above take quadratic time.
_LONGEST_SENTENCE = 1000


def restrictions(
    narrative: str, notes: str, reader: ConstraintReader, known: list[Constraint]
) -> list[Constraint]:
    """Return the constraints in the narrative and the notes, beyond those that are `known`.

    The notes are mostly about one sample each, so only a promise counts there.
    """
    facts = [part for constraint in known for fact in constraint.facts or () for part in walk(fact)]
    # A narrative tells at length what the constraints then say in a word.
    is_repeated = any(applies(fact, "distinct", "graph", "sum") for fact in facts)
    has_divisors = any(applies(fact, "%", "prime") for fact in facts)
    found = [reader.read(sentence) for sentence in _sentences(notes) if _is_general(sentence)]
    has_graph = False
    # The items of a list are the conditions of the task, or the steps of an operation.
    items = set(_sentences("\n".join(re.findall(r"(?m)^ *[-*>] .*", narrative))))
    for sentence in _sentences(narrative):
        tokens = reader.tokens_of(sentence)
        if _is_promise(sentence):
            found.append(reader.read(sentence))
        elif not has_graph and (graph := match(_GIVEN_GRAPH, tokens)):
            has_graph = not search("if", graph.before + tokens[:3])
            found += _graph_adjectives(graph.groups[0]) if has_graph else []
        elif sentence not in items and not _OF_THE_TASK.search(sentence):
            is_new = not is_repeated and search(_RESTRICTS, tokens)
            is_of_input = not match("$", tokens) or tokens[0].text[0] in reader.names
            if is_new or (is_of_input and not has_divisors and match(_OF_NUMBERS, tokens)):
                found.append(reader.read(sentence))
    return found


def beside_picture(prose: str, reader: ConstraintReader) -> list[Constraint]:
    """Return what the prose around a picture of the input says, besides explaining the picture."""
    found = []
    for sentence in _sentences(prose):
        tokens = reader.tokens_of(sentence)
        is_plain = search("line|number-of|of (?! $)", tokens) and not restricts(tokens)
        if _is_promise(sentence) or not (is_plain or search(_OF_A_PICTURE, tokens)):
            found.append(reader.read(sentence))
    return found


def _graph_adjectives(words: Tokens) -> list[Constraint]:
    properties = [key for key in keys(words) if key in ("simple", "connected", "tree")]
    return [Constraint("", (graph_fact(key),), Strength.IMPLIED) for key in properties]


def hints(prose: str, constraints: list[Constraint]) -> dict[Property, str]:
    """Return the properties that the prose hints at and does not deny, each with its sentence.

    A sentence that was read as stating a property is no hint: it has said which values have it.
    """
    stating = {
        constraint.text
        for constraint in constraints
        if any(applies(fact, "distinct", "graph") for fact in constraint.facts or ())
    }
    found: dict[Property, str] = {}
    denied = set()
    for sentence in _sentences(prose):
        tokens = tuple(part for token in tokenise(sentence) for part in token.inner or [token])
        for property, family in _FAMILIES.items():
            if search(_DENIALS[property], tokens):
                denied.add(property)
            elif sentence not in stating and search(family, _without_counts(tokens)):
                found.setdefault(property, sentence)
    return {property: found[property] for property in found if property not in denied}


def _without_counts(tokens: Tokens) -> Tokens:
    """To ask for "the number of distinct values" is no hint that they are distinct."""
    counted = search("(number-of|how many) distinct", tokens)
    return counted.before + counted.after if counted else tokens


def is_directed(prose: str) -> bool:
    """Where both kinds of edge are mentioned, undirected is the safer reading."""
    text = prose.lower()
    return bool(re.search(r"\bdirected|one-way", text)) and not re.search("undirect|bidirect", text)


def is_interactive(prose: str) -> bool:
    words = r"\binteractive (?:task|problem)\b|\bis interactive\b|インタラクティブな問題"
    return bool(re.search(words, prose.replace("**", ""), re.IGNORECASE))


def is_english(prose: str) -> bool:
    common = r"\b(?:the|of|and|print|output|find|given|is|are|it)\b"
    return not prose.strip() or bool(re.search(common, prose, re.IGNORECASE))


def _is_general(note: str) -> bool:
    """Whether a note promises something of all inputs, and is not about one sample."""
    return _is_promise(note) and not re.search(
        r"guaranteed to (?!be|contain|have|exist)|, assume", note
    )


def _is_promise(sentence: str) -> bool:
    return bool(_PROMISE.search(sentence)) and not _NO_PROMISE.search(sentence)


def _sentences(prose: str) -> list[str]:
    return [sentence[:_LONGEST_SENTENCE] for sentence in sentences(prose)]
