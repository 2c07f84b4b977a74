"""Read a sentence that says what a line holds.

    Each of the next $m$ lines   contains   two distinct integers $u$ and $v$   — the ends of a road
    the place                    a verb     the values                          an explanation

The sentence comes without its remarks in brackets. Each is kept in the token that it followed.
"""

import re
from dataclasses import dataclass, field

from oracle.statements.reading.latex import unquoted
from oracle.statements.reading.lexicon import NUMERALS
from oracle.statements.reading.patterns import fullmatch, match, search, skipped
from oracle.statements.reading.tokens import FORMULA, Token, Tokens, keys

_COUNT = f"($|{'|'.join(NUMERALS[2:])})"
_EACH = "(each|$ th)"
_ORDINAL = "(very? first|second|third|fourth|fifth|sixth|next|last|final|only|single|sole|one|$ th)"
#: A repeated part of the input: "each test case", "the description of a query".
_PART = (
    "(description of)? (each|one)? ($ th?)? (case|query|set|description|block|game) description?"
)
#: What a line belongs to: "of the input", "of each test case".
_OWNER = f"((of|in|for|on) (only? input|{_PART}))?"
#: Words that may come before the place, such as "Then" or "For each test case, in".
_OPENING = (
    f"(input (consists-of|contains) :)? (then ,?)? ((for|in) <{_PART}> (,|:)? (?! contains))?"
    " ((then|and|next (?= follow|there-is)|these followed-by (?= $ line)) ,?)? (in|on)?"
)
#: The ways to name a place. The first group is the number of lines, as in "the next $m$ lines".
#: The second matches words such as "each of them", which refer to lines counted earlier.
_PLACES = (
    f"({_EACH} line? (of|in|among)?)? (next|last|first|other)? (there-is|follow|you-get)? exactly?"
    f" <{_COUNT}> <> (next|more|additional)? line {_OWNER} follow?",
    f"<> <{_EACH} (one|line|such line|next line)? (of|among)? (them|which|these $? line?|next?"
    " line)"
    f"|{_EACH} such line|line $ (?! :)>",
    f"<> <> ({_ORDINAL} (and (only|last|single))?|there-is (one|single)?)? line ($ (?= :))?"
    f" {_OWNER}",
    f"<> <> {_PART}",
    "<> <> ((?= you-get)|these (?= followed-by (?! $ line))|only? input)",
    f"<> <{_EACH} _ description?|_ $|each|it>",
)
_VERB_LAST = ",? <_+?> is-given (?= —|,|END)"
_ONE_LINE = "(exactly|only|one|single|separate)* line ,? (that|which)? (contains|with|consists-of)"
_VERB = (
    "(,? (each (them|which)?|then|will|which|that))* ,?"
    " (contains|consists-of|has|holds|with|there-is|you-get|follow|described-by|followed-by"
    "|is described (in|on)|is-given (in|on)?|is|denotes|array|of|:)"
    f" ({_ONE_LINE})? :?"
)
#: Words between the verb and the values, as in "contains the description of a road: two integers".
_LEAD_IN = "_+? (:|—|,|represented as|as|by|with|in next? (type|forms) of? :?)"

_PLAIN = "(single|only|exactly|one|more|next|initial|original|input|pair of|of|letter (?= string))"
_ADJECTIVE = (
    "(positive|non-negative|distinct|even|odd|prime|binary|non-empty|lowercase|uppercase|english"
    "|decimal)"
)
_NOUN = "(integer array?|number|value|real|string|letter|digit|array|permutation)"
_NAMES = f"$ ((,|and)? $ (?! th|line|{_NOUN}|{_ADJECTIVE}))*"
#: A phrase such as "$n$ distinct integers $a_1,…,a_n$", or in the last group, names alone.
_VALUES = (
    f"{_PLAIN}* (<array|permutation> <$?> ,? (consists-of|of|from|with|contains)"
    f" (?= $? {_ADJECTIVE}* {_NOUN}))? exactly? <{_COUNT}?> <({_ADJECTIVE} ,?)*> <{_NOUN}> each?"
    f" ((:|,|—)? <{_NAMES}> (?! th|,? is))?|<{_NAMES}> (?! th|line)"
)
_ONE_TO_A_LINE = "(one|each) (per|on separate|on its own) line"
_ANOTHER_PLACE = (
    f"(,|;|and|, while) (?= then? (in|on)? ({_ORDINAL} $? line|each next $ line) (?! END))"
)


@dataclass
class Values:
    """A phrase such as "$n$ distinct integers $a_1,…,a_n$"."""

    noun: Token
    #: A formula, or nothing if the phrase has no number.
    count: str
    adjectives: Tokens
    #: The formulas that name the values.
    names: list[str]

    @property
    def are_letters(self) -> bool:
        return self.noun.key in ("letter", "digit")

    @property
    def is_text(self) -> bool:
        return self.are_letters or self.noun.key == "string"


@dataclass
class LineSentence:
    """What one sentence says of a line, or of several lines that are alike."""

    #: The number of such lines, as a formula, if it gives one.
    count: str = ""
    #: Whether it describes the lines that an earlier sentence counted.
    is_continuation: bool = False
    #: Whether it speaks of each line, rather than of all of them together.
    is_each: bool = False
    #: What the line is a part of: "case", "query", or nothing.
    part: str = ""
    #: Whether the values come after those of the last sentence, on the same line.
    joins_line: bool = False
    #: The first word of the line, if it is one of several kinds of query.
    kind: str = ""
    values: list[Values] = field(default_factory=list)
    #: The tokens that follow the values, or all that follow the place if there are none.
    rest: Tokens = ()


def clauses_of(sentence: Tokens) -> list[Tokens]:
    """Split "The first line contains $s$, and the second line contains $t$"."""
    opening = match("in? first and|(for|in) each _ ,?|(then|next) ,", sentence)
    start = len(sentence) - len(opening.after) if opening else 0
    if found := search(_ANOTHER_PLACE, sentence[start:]):
        return [sentence[:start] + found.before, *clauses_of(found.after)]
    return [sentence]


def read_line(sentence: Tokens) -> LineSentence | None:
    """Return what a sentence says of a line, or None if it is not of that kind."""
    found = _read_first_half(sentence)
    if found and (found.count or found.part) and not (found.values and found.values[0].names):
        _read_continuation(found)
    if found and not found.count and len(found.values) == 1 and search(_ONE_TO_A_LINE, found.rest):
        found.count, found.values[0].count = found.values[0].count, ""
    return found if found and (found.values or found.count or found.kind) else None


def _read_first_half(sentence: Tokens) -> LineSentence | None:
    """Read a place, its verb and its values. Any later clause is left in `rest`."""
    joining = f"(then|next) ,? (follow|there-is)? <$ {_ADJECTIVE}* (integer|number)> follow?"
    if follow := match(joining, sentence):
        values, rest = _values(follow.groups[0] + follow.after)
        return LineSentence(values=values, rest=rest, joins_line=True)
    if two := match(f"{_ORDINAL} and (second|third|fourth) (?= line)", sentence):
        sentence = (Token("next"), Token("two"), *two.after)
    opening = match(_OPENING, sentence)
    assert opening
    unfinished = None
    for pattern in _PLACES:
        if not (place := match(pattern, opening.after)):
            continue
        count, again = place.groups
        words = keys(opening.groups[0] + opening.after[: len(opening.after) - len(place.after)])
        parts = [
            word
            for word in words
            if word in ("case", "query", "set", "description", "block", "game")
        ]
        found = LineSentence(
            count=_as_formula(count),
            is_continuation=bool(again),
            is_each="each" in words or "th" in words,
            part="" if again or not parts else "query" if "query" in parts else "case",
            rest=place.after,
        )
        _read_contents(found)
        if found.values or found.count:
            return found
        unfinished = unfinished or (found if found.part else None)
    return _typed_line(sentence) or unfinished


def _as_formula(count: Tokens) -> str:
    if not count:
        return ""
    return count[0].text if count[0].key == FORMULA else str(NUMERALS.index(count[0].key))


def _typed_line(sentence: Tokens) -> LineSentence | None:
    """Read a kind of query, drawn at the start of a list's item: `1 l r` — add one to a range."""
    found = match("(_* (type|forms) _*? :?)? <$> (?= END|—|:|,)", sentence)
    if not found:
        return None
    kind, *names = unquoted(found.groups[0][0].text).replace(",", " ").split() or [""]
    is_tag = re.fullmatch(r"\d|[-+?!]|[A-Z]|[A-Za-z]{3,}", kind)
    if not is_tag or not all(name[0].isalpha() for name in names):
        return None
    values = [Values(Token("integer"), "", (), names)] if names else []
    return LineSentence(kind=kind, values=values, rest=found.after)


def _read_contents(found: LineSentence) -> None:
    """Read the verb and the values that `found.rest` begins with, and move them into `found`."""
    if found.count and (letters := match(",? each? of length <$> each?", found.rest)):
        found.values = [Values(Token("letter", "letters"), letters.groups[0][0].text, (), [])]
        found.rest = letters.after
    elif verb := match(_VERB, found.rest):
        found.values, rest = _values(verb.after)
        if not found.values and (lead_in := _lead_in(verb.after)):
            found.values, rest = _values(verb.after[lead_in:])
            rest += (Token("—"), *verb.after[:lead_in])
        if found.values:
            found.rest = rest
    # "In the first line two integers are given" has its verb last.
    elif (last := match(_VERB_LAST, found.rest)) and fullmatch(_VALUES, last.groups[0]):
        found.values, found.rest = _values(last.groups[0] + last.after)


def _lead_in(tokens: Tokens) -> int:
    """Count the tokens before the values: up to a pause, or to a name that has its bounds."""
    pause = match(_LEAD_IN, tokens)
    end = len(tokens) - len(pause.after) if pause else len(tokens)
    for place in range(1, end):
        names = match(_NAMES, tokens[place:end])
        if names and tokens[end - len(names.after) - 1].inner:
            return place
    if fullmatch("number-of _ _? $", tokens[:end]):
        return end - 1
    return end if pause else 0


def _read_continuation(found: LineSentence) -> None:
    """Read the second half of "Then $n$ lines follow, each of them contains ..."."""
    for place, token in enumerate(found.rest):
        if token.key in (",", ":", ";", "—", "where", "and"):
            later = _read_first_half(found.rest[place + 1 :])
            is_better = later and later.values and (later.values[0].names or not found.values)
            if later and is_better and not later.count:
                found.values = later.values
                found.rest = (*later.rest, Token("—"), *found.rest[:place])
                return


def _is_value(before: Values, phrase: Values, read: Tokens, after: Tokens) -> bool:
    """Whether a phrase after a comma is a further value, and not the start of an explanation.

    In "$a_1,…,a_n$, $a_i$ being a height" it is not.
    """
    if phrase.noun.key:
        return bool(phrase.names or phrase.count)
    initials = {name.strip()[:1] for name in before.names + phrase.names}
    if "…" in "".join(before.names) and len(initials) == 1:
        return False
    if any(re.search("[≤<]", name) for name in phrase.names):
        return False
    return bool(match("END|—|,|:", after)) or any(token.inner for token in read)


def _values(tokens: Tokens) -> tuple[list[Values], Tokens]:
    """Return the values that the tokens begin with, and the tokens after them."""
    if not (found := match(_VALUES, tokens)):
        return [], tokens
    whole, whole_name, count, adjectives, noun, names, bare = found.groups
    rest = found.after
    if (names or bare) and (names or bare)[0].is_quoted:
        if bare:
            return [], tokens
        names, rest = (), names + rest
    bounds = [at for at, token in enumerate(names) if at and token.has_relation]
    if bounds and not names[0].has_relation:  # As in "$n$ and $m$, $1 ≤ n ≤ 9$".
        names, rest = names[: bounds[0] - 1], names[bounds[0] - 1 :] + rest
    noun = whole if keys(whole) == ["permutation"] else noun
    formulas = [token.text for token in names or bare or whole_name if token.key == FORMULA]
    adjectives = tuple(token for token in adjectives if token.key != ",")
    values = Values(noun[0] if noun else Token(""), _as_formula(count), adjectives, formulas)
    if joint := match(",? (and then?|followed-by|then follow?)|,", rest):
        more, after = _values(joint.after)
        if more and _is_value(values, more[0], joint.after[: len(joint.after) - len(after)], after):
            return [values, *more], after
    if formulas and (late := _late_value(rest)):
        more, after = _values(rest[late:])
        return [values, *more], rest[: late - 1] + skipped("follow", after)
    return [values], rest


def _late_value(rest: Tokens) -> int:
    """Find a value that comes after the explanation of the one before, or return 0.

    One is "$k$ — the size, followed by $k$ integers". A single value is recognised there by the
    remark that gives its bounds.
    """
    for place, token in enumerate(rest, 1):
        single = match("one? (integer|number)? <$>", rest[place:])
        if token.key in (",", "and", ";") and single and single.groups[0][0].inner:
            return place
        if token.key in ("followed-by", "then") and match("$ _", rest[place:]):
            return place
    return 0
