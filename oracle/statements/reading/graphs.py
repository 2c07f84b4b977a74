"""Read what a sentence says of the graph in the input, such as "The given graph is a tree"."""

from oracle.statements.formulas import Formula, NotUnderstood, Text, call
from oracle.statements.reading.patterns import match, skipped
from oracle.statements.reading.reader import Facts
from oracle.statements.reading.tokens import FORMULA, Token, Tokens

_PLACE = "(vertex|point|island|islands)"
_BY = (
    "((by|using|via|to|along|by using) (using|traversing|moving)? along? only? (some|these)?"
    " number-of? _)?"
)
_TWO = f"each (two|pair of) {_PLACE}"
_OTHER = f"each other? ({_PLACE}|one)?"
_POSSIBLE = "(possible to|(you|one) may)"

#: Each phrase, with the property that it states.
_PHRASES = {
    "(has-no|no) (loop (or|and|,) (no|has-no)? repeated-edge"
    "|repeated-edge (or|and|,) no? loop)": "simple",
    f"(has-no|no) loop|no edge connects {_PLACE} (to|with)": "no-loops",
    "(has-no|no) repeated-edge (but may has loop)?"
    f"|there-is at-most one edge (between|connecting) ({_TWO}|pair of {_PLACE})"
    f"|{_TWO} (is|may is) joined at-most one edge"
    f"|no two edge connect same pair of {_PLACE}": "no-repeats",
    "(forms|denotes)? (valid|correct|connected|undirected)* tree structure?": "tree",
    "weakly? connected": "connected",
    "simple": "simple",
    f"{_POSSIBLE} (get|travel|follow|move|reach)"
    f" (from (each|one) {_PLACE} to {_OTHER}|between {_TWO}) {_BY}"
    f"|{_POSSIBLE} (reach|get to) each {_PLACE} from {_OTHER} {_BY}"
    f"|each {_PLACE} (may is reached|is reachable) from {_OTHER} {_BY}"
    f"|from each {_PLACE} ,? {_POSSIBLE} (reach|get to) {_OTHER} {_BY}"
    f"|there-is (path|route) between {_TWO}": "reachable",
}
_FILLER = "(,|:|is|and|that|it|in|as|these|input|undirected|directed|graph|edge|structure|you-get)*"


def graph_fact(property: str) -> Formula:
    return call("graph", Text(property))


def graph_facts(tokens: Tokens) -> Facts:
    """Return the facts of a clause made only of the phrases above, or raise NotUnderstood."""
    facts = []
    tokens = tuple(part for token in tokens for part in token.inner or [token])
    while tokens := skipped(_FILLER, _without_name(tokens)):
        if tokens != _without_name(tokens):
            continue
        matches = ((match(phrase, tokens), property) for phrase, property in _PHRASES.items())
        found, property = next((pair for pair in matches if pair[0]), (None, ""))
        if not found:
            raise NotUnderstood
        facts.append(graph_fact(property))
        tokens = found.after
    if not facts:
        raise NotUnderstood
    return facts


def _without_name(tokens: Tokens) -> Tokens:
    """Drop the graph's name, the count in "the $M$ edges", or a list of the edges."""
    is_name = tokens[:1] in [(Token(FORMULA, name),) for name in ("G", "T", "edges", "roads")]
    if listed := match("edge $ §? (?= forms)", tokens):
        return listed.after
    return tokens[1:] if is_name or match("$ edge", tokens) else tokens
