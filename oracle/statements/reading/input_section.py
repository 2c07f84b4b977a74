"""Read an input that is told in prose, sentence by sentence, into a layout and constraints.

A sentence that describes a line goes to the LayoutBuilder. Its adjectives, its remarks in brackets
and any other sentence are read as constraints. So "The second line contains $n$ distinct integers
$a_1, …, a_n$ ($1 ≤ a_i ≤ 9$)" adds a line, and the constraints "$a_i$ is distinct" and
"$1 ≤ a_i ≤ 9$".
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from oracle.statements.description import Constraint, Strength, UnreadFormat
from oracle.statements.formulas import (
    Call,
    Formula,
    NotUnderstood,
    Text,
    applies,
    call,
    names_in,
    walk,
)
from oracle.statements.reading import explanations
from oracle.statements.reading.clauses import ConstraintReader
from oracle.statements.reading.graphs import graph_fact
from oracle.statements.reading.latex import unquoted
from oracle.statements.reading.line_layout import Declared, LayoutBuilder
from oracle.statements.reading.lines import LineSentence, clauses_of, read_line
from oracle.statements.reading.patterns import match, search, skipped
from oracle.statements.reading.tokens import FORMULA, REMARK, Token, Tokens, sentences, tokenise

#: Real sentences have up to about 100 tokens. A phrase is read by recursion.
_MOST_TOKENS = 200
#: Where the explanation of a value may begin, as at the dash in "integer $n$ — the height".
_PAUSES = ("—", ":", ",", ";", "where", "which", "denotes", "that")
#: The restrictions in the explanation of a list that are read.
_QUALITY_OF_LIST = "permutation|sorted? in (ascending|increasing|non-decreasing) order END"


class _Clause(NamedTuple):
    #: The whole sentence, as it is written.
    sentence: str
    opens_paragraph: bool
    tokens: Tokens
    #: The tokens without the remarks, each of which is kept in the token that it followed.
    bare: Tokens
    #: What it says that a line holds, or None if it describes no line.
    said: LineSentence | None

    @property
    def remarks(self) -> list[Tokens]:
        return [token.inner for token in self.tokens if token.key == REMARK]


def _clauses(text: str) -> Iterator[_Clause]:
    for paragraph in text.splitlines():
        for number, sentence in enumerate(sentences(paragraph)):
            tokens = tokenise(sentence)
            if len(tokens) > _MOST_TOKENS:
                raise UnreadFormat(sentence)
            for part in clauses_of(tokens):
                bare = _without_remarks(part)
                yield _Clause(sentence, number == 0, part, bare, read_line(bare))


def _without_remarks(tokens: Tokens) -> Tokens:
    bare: list[Token] = []
    for token in tokens:
        if token.key != REMARK:
            bare.append(token)
        elif bare:
            bare[-1] = bare[-1]._replace(inner=token.inner)
    return tuple(bare)


def _is_told_again(first: LineSentence, clause: _Clause, second: LineSentence | None) -> bool:
    """After "Then $n$ lines with two integers each follow", the next sentence may name them."""
    if not (first.count and second and second.is_continuation and second.values):
        return False
    return bool(second.values[0].names) and not clause.remarks


def _formulas(tokens: Tokens) -> list[str]:
    inside = [formula for token in tokens for formula in _formulas(token.inner)]
    return [token.text for token in tokens if token.key == FORMULA] + inside


class InputSection:
    """Reads the section when it is created. The results are in `builder` and `constraints`.

    `listed` is the section "Constraints", and the `narrative` may give bounds in brackets.
    Raises UnreadFormat if the lines that the text describes make no layout.
    """

    def __init__(self, text: str, listed: str, narrative: str) -> None:
        self.builder = LayoutBuilder()
        self.reader = ConstraintReader(self.builder.names)
        self.constraints: list[Constraint] = []
        #: The sentences that speak of lines, each with whether it gave values to the layout.
        self._about_lines: dict[str, bool] = {}
        self._declared: list[Declared] = []
        #: The sentence that is being read, and the kind of query that its paragraph is about.
        self._sentence = self._kind = ""
        clauses = list(_clauses(text))
        for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
            ahead: Tokens = ()
            if following and (not following.said or following.said.is_continuation):
                ahead = following.tokens
            if following and clause.said and _is_told_again(clause.said, clause, following.said):
                clause.said.values = []
            self._sentence = clause.sentence
            self._kind = "" if clause.opens_paragraph else self._kind
            try:
                self._read(clause, ahead)
            except NotUnderstood:
                raise UnreadFormat(clause.sentence) from None
        self._kind = ""
        self.constraints += map(self.constraint, sentences(listed))
        self._add_bounds_in(narrative)
        self._add_tree(clauses, narrative)
        self._add_stated_length()
        self._add_stated_letters(clauses)

    def suspects(self) -> list[str]:
        """The sentences to blame if the layout does not fit the samples, the likeliest first."""
        fruitless = [sentence for sentence, gave in self._about_lines.items() if not gave]
        return [*reversed(fruitless), *reversed(self._about_lines)]

    def constraint(self, sentence: str) -> Constraint:
        """Read a sentence from elsewhere in the statement."""
        self._sentence = sentence
        return self._clause(tokenise(sentence, self.builder.names))

    def _has_fact(self, *operators: str) -> bool:
        facts = (fact for constraint in self.constraints for fact in constraint.facts or ())
        return any(applies(part, *operators) for fact in facts for part in walk(fact))

    def _assume(self, sentence: str) -> None:
        found = self._clause(tokenise(sentence))
        self.constraints.append(Constraint("", found.facts or (), Strength.IMPLIED))

    def _add_bounds_in(self, narrative: str) -> None:
        """Read a remark such as "($1 ≤ N ≤ 100$)", if it bounds a value that has no bounds yet."""
        bounded = self._names_with_facts()
        for sentence in sentences(narrative):
            self._sentence = sentence
            for token in tokenise(sentence):
                if token.key == REMARK and re.match(r"-?\d.*[≤<].*[≤<]", token.inner[0].text):
                    found = self._clause(token.inner)
                    names = {name.name for fact in found.facts or () for name in names_in(fact)}
                    if names & (self.builder.names - bounded):
                        self.constraints.append(found)

    def _names_with_facts(self) -> set[str]:
        facts = [fact for constraint in self.constraints for fact in constraint.facts or ()]
        bounds = [fact for fact in facts if isinstance(fact, Call) and fact.operator in ("<=", "<")]
        return {name.name for fact in bounds for name in names_in(fact.operands[0])}

    def _add_tree(self, clauses: list[_Clause], narrative: str) -> None:
        """Where the section speaks of a tree's vertices or edges, the input is that tree.

        "n - 1 lines" nearly always means a tree too, and surely does if the narrative has one.
        """
        tree = (graph_fact("tree"),)
        for clause in clauses:
            is_named = search("tree", clause.bare) and search("vertex|edge", clause.bare)
            if is_named and not all(values.is_number for values in self._declared):
                self.constraints.append(Constraint(clause.sentence, tree))
                return
        counts = [clause.said.count.replace(" ", "") for clause in clauses if clause.said]
        if any(re.fullmatch(r"\(?\w-1\)?", count) for count in counts):
            strength = Strength.IMPLIED if re.search(r"\btree\b", narrative) else Strength.PROBABLE
            self.constraints.append(Constraint("the edges may have to form a tree", tree, strength))

    def _add_stated_length(self) -> None:
        """After "$n$ — the length of the string", the string's own sentence may not repeat it."""
        length = self.builder.length_given()
        if length and not self._has_fact("len"):
            for declared in self._declared:
                if declared.phrase.is_text:
                    self._assume(f"${declared.subject}$ has length ${length.name}$")

    def _add_stated_letters(self, clauses: list[_Clause]) -> None:
        """Take the single letters that the section quotes as the alphabet of its only string.

        A grid's letters are often given one at a time, each with its meaning.
        """
        texts = [declared for declared in self._declared if declared.phrase.is_text]
        formulas = [formula for clause in clauses for formula in _formulas(clause.bare)]
        quoted = [part for formula in formulas for part in re.findall(r'"\w+"', formula)]
        letters = [letter for letter in dict.fromkeys(quoted) if len(unquoted(letter).strip()) == 1]
        if len(texts) == 1 and len(letters) > 1 and not self._has_fact("alphabet", "in"):
            self._assume(f"${texts[0].subject}$ consists of ${','.join(letters)}$")

    def _read(self, clause: _Clause, ahead: Tokens) -> None:
        """`ahead` is the next sentence, if it may name the values that this one leaves unnamed."""
        said = clause.said
        if said and self._describes_new_line(said):
            self._kind = said.kind
            near = [*clause.remarks, said.rest, ahead]
            declared = self.builder.add(said, [name for part in near for name in _formulas(part)])
            self._about_lines[clause.sentence] = bool(declared or said.kind)
            self._introduce(declared)
            self._read_values(declared, said.rest)
        elif (whole := self._clause(clause.tokens)).facts is not None:
            self.constraints.append(whole)
            return
        elif not (explanations.says_nothing_new(clause.bare)):
            self.constraints.append(self._clause(clause.bare))
            if search("line|input|follow", clause.bare):
                self._about_lines.setdefault(clause.sentence, False)
        for remark in clause.remarks:
            self._read_remark(remark)

    def _describes_new_line(self, said: LineSentence) -> bool:
        """Whether the sentence adds a line. "Each line contains digits" may be about old ones."""
        if said.kind:
            return bool(self.builder.names) and (bool(said.values) or self.builder.has_kinds)
        if said.is_continuation and not self.builder.awaits_lines:
            named = {name[0] for phrase in said.values for name in phrase.names}
            return bool(named - self.builder.names)
        return True

    def _introduce(self, declared: list[Declared]) -> None:
        """Let later sentences refer to these values as "the string" or "these numbers"."""
        self._declared += declared
        for values in declared:
            with suppress(NotUnderstood):
                self.reader.latest = self.reader.values((Token(FORMULA, values.subject),))
                if values.phrase.is_text:
                    self.reader.strings += self.reader.latest

    def _read_values(self, declared: list[Declared], rest: Tokens) -> None:
        """Read the adjectives of each value, and the words that follow the last."""
        for values in declared:
            self.constraints += [self._about(values, quality) for quality in _qualities(values)]
            # The names may come with a rule, as in "integers $a_1 < … < a_n$".
            names = (Token(FORMULA, name) for name in values.phrase.names)
            self.constraints += [self._clause((name,)) for name in names if name.has_relation]
        rest = skipped(",? (one|each) (per|on separate|on its own) line", rest)
        if declared:
            rest = self._read_description(declared[-1], rest)
        if declared and declared[-1].is_list and (quality := search(_QUALITY_OF_LIST, rest)):
            words = rest[len(quality.before) : len(rest) - len(quality.after)]
            self.constraints.append(self._about(declared[-1], words))
            rest = quality.before + quality.after
        rest = self._read_bounds(rest)
        are_numbers = declared and all(values.is_number for values in declared)
        if (explanations.restricts_a_number if are_numbers else explanations.restricts)(rest):
            self.constraints.append(self._clause(skipped("(—|:|,|where)*", rest)))

    def _read_bounds(self, rest: Tokens) -> Tokens:
        """Read "where $1 ≤ n ≤ 9$ is the size and $1 ≤ m ≤ 9$ ...". Return the other words."""
        if search("if|for|or|not|unless", rest):
            return rest
        others = []
        for token in rest:
            is_bound = token.key == FORMULA and re.search("[≤<≥>]", token.text)
            if is_bound and (found := self._clause((token,))).facts is not None:
                self.constraints.append(found)
            else:
                others.append(token)
        return tuple(others)

    def _read_description(self, last: Declared, rest: Tokens) -> Tokens:
        """Read the longest start of `rest` that describes the values. Return the explanation."""
        letters = skipped("(,|and|where)? each (them|which|letter)? is?", rest)
        if last.phrase.is_text and match("either? $", letters) and _formulas(rest)[0][0] == '"':
            rest = (Token("consists-of"), *letters)
        if last.phrase.is_text and (
            kind := match("(contains $)? (—|:|,)? (array|string) of", rest)
        ):
            rest = (Token("consists-of"), *kind.after)
        pauses = [place for place, token in enumerate(rest) if token.key in _PAUSES]
        for end in [len(rest), *reversed(pauses[:4])]:
            if end and (found := self._about(last, rest[:end])).facts is not None:
                self.constraints.append(found)
                return rest[end:]
        if last.phrase.is_text and match("consists-of|contains|of|with", rest):
            self.constraints.append(self._about(last, rest))
            return ()
        return rest

    def _read_remark(self, remark: Tokens) -> None:
        while remark:
            semicolon = search(";", remark)
            part, remark = (semicolon.before, semicolon.after) if semicolon else (remark, ())
            found = self._clause(part)
            is_equation = any("=" in formula for formula in _formulas(part))
            is_new = explanations.restricts(part) and not explanations.says_nothing_new(part)
            if found.facts is not None or is_equation or is_new:
                self.constraints.append(found)

    def _about(self, values: Declared, words: Tokens) -> Constraint:
        return self._clause((Token(FORMULA, values.subject), Token("is"), *words))

    def _clause(self, tokens: Tokens) -> Constraint:
        found = self.reader.read(self._sentence, tokens)
        facts = found.facts and tuple(map(self._in_scope, found.facts))
        return replace(found, facts=facts, salvaged=tuple(map(self._in_scope, found.salvaged)))

    def _in_scope(self, fact: Formula) -> Formula:
        """Apply the builder's renamings, and limit the fact to the current kind of query."""
        fact = self.builder.in_scope(fact)
        return call("when", Text(self._kind), fact) if self._kind else fact


def _qualities(declared: Declared) -> list[Tokens]:
    """Return what a phrase says of its values, in tokens that can follow "is"."""
    phrase = declared.phrase
    if phrase.are_letters:
        length = "1" if declared.is_list else phrase.count or "1"
        is_open = phrase.noun.text.endswith("s") and not phrase.count
        found = [] if is_open else [tokenise(f"string of length ${length}$")]
        if phrase.adjectives or phrase.noun.key == "digit":
            found.append((Token("consists-of"), *phrase.adjectives, phrase.noun))
        return found
    if phrase.noun.key in ("string", "permutation", "real"):
        return [(*phrase.adjectives, phrase.noun)]
    return [phrase.adjectives] if phrase.adjectives else []
