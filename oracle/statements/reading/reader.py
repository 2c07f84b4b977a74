"""The state that the rules share while they read one statement."""

from collections.abc import Collection
from contextlib import suppress

from oracle.statements.formulas import Formula, NotUnderstood, call, combined
from oracle.statements.reading.conditions import conditions, term, terms
from oracle.statements.reading.latex import parse_formula
from oracle.statements.reading.lexicon import NUMERALS, ORDINALS
from oracle.statements.reading.patterns import Table
from oracle.statements.reading.tokens import FORMULA, Tokens

Facts = list[Formula]

#: A real sentence takes a few dozen steps, each of which tries the rules on a part of it. Past this
#: many it is left unread, so the time for a statement is linear in its number of sentences.
_MOST_STEPS = 300
_DIGITS = {word: str(value) for words in (NUMERALS, ORDINALS) for value, word in enumerate(words)}
_OPERATORS = {"at-most": "<=", "less-than": "<", "exactly": "=="}
_MIRRORED = {"at-least": "<=", "greater-than": "<"}


class ClauseReader:
    """Applies a table of rules to the clauses of a statement whose variables are `names`."""

    def __init__(self, rules: Table[Facts], names: Collection[str]) -> None:
        self._rules = rules
        self.names = names
        #: The strings that have been introduced, to which "the string" may refer.
        self.strings: list[Formula] = []
        #: The values that were introduced last, to which "these numbers" may refer.
        self.latest: list[Formula] = []
        #: Rules split a clause in many ways, and without this would take exponential time.
        self._known: dict[Tokens, Facts | None] = {}
        self._steps_left = _MOST_STEPS

    def begin_sentence(self) -> None:
        self._known.clear()
        self._steps_left = _MOST_STEPS

    def spend(self) -> bool:
        """Count one step, and return whether the sentence may still take it."""
        self._steps_left -= 1
        return self._steps_left >= 0

    def clause(self, tokens: Tokens) -> Facts:
        """Return the facts that a clause states, or raise NotUnderstood.

        A rule must match the whole clause, so no word can be dropped: "A and B are integers" is
        read, but "A and B are lucky integers" is not.
        """
        if tokens not in self._known and self.spend():
            self._known[tokens] = None
            for action, found in self._rules.matches(tokens):
                with suppress(NotUnderstood):
                    self._known[tokens] = action(self, *found.groups)
                    break
        if (facts := self._known.get(tokens)) is None:
            raise NotUnderstood
        return list(facts)

    def condition(self, tokens: Tokens) -> Formula:
        """Read a clause, and join its facts with `and`."""
        if not (facts := self.clause(tokens)):
            raise NotUnderstood
        return combined("and", facts)

    def parsed(self, tokens: Tokens) -> Formula:
        """Parse the formulas and numerals among the tokens. Several make a list."""
        sources = [
            token.text if token.key == FORMULA else _DIGITS.get(token.key) for token in tokens
        ]
        return parse_formula(",".join(filter(None, sources)), frozenset(self.names))

    def value(self, tokens: Tokens) -> Formula:
        return term(self.parsed(tokens))

    def values(self, tokens: Tokens) -> list[Formula]:
        return terms(self.parsed(tokens))

    def conditions(self, tokens: Tokens) -> Facts:
        """Return the comparisons in a formula, such as `1 ≤ N ≤ 9`."""
        return conditions(self.parsed(tokens))


def compared(left: Formula, comparison: str, right: Formula) -> Formula:
    """Compare by a key such as `at-most`."""
    if comparison in _MIRRORED:
        return call(_MIRRORED[comparison], right, left)
    return call(_OPERATORS[comparison], left, right)
