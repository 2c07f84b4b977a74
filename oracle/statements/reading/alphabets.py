"""Read a list of letters, such as "lowercase English letters, digits and `+`"."""

import string

from oracle.statements.formulas import DOTS, Formula, Name, NotUnderstood, Number, Text, operands_of
from oracle.statements.reading.explanations import restricts
from oracle.statements.reading.patterns import match, skipped
from oracle.statements.reading.reader import ClauseReader
from oracle.statements.reading.tokens import FORMULA, REMARK, Token, Tokens

_CASE = "(lowercase|uppercase)"
_LETTER = "english? letter (of english letter)?"
#: Each phrase that names a class of letters, with those letters.
_CLASSES = {
    f"english? {_CASE} (and|or) {_CASE} {_LETTER}": string.ascii_letters,
    f"english? lowercase {_LETTER}": string.ascii_lowercase,
    f"english? uppercase {_LETTER}": string.ascii_uppercase,
    "english letter": string.ascii_letters,
    "digit": string.digits,
    "zero (and|or) ones": "01",
}
#: The words and punctuation that may stand between the items of the list, and add no letters.
_FILLER = "(,|:|and|or|only|either|one of|next|_ type of letter|letter (?= :? (from|between)? $))*"


def alphabet(reader: ClauseReader, tokens: Tokens) -> str:
    """Return the letters that a phrase such as "digits and `+`" lists."""
    letters = ""
    while tokens := skipped(_FILLER, tokens):
        more, tokens = _first_letters(reader, tokens)
        letters += more
        if more and tokens and tokens[0].key == REMARK and not restricts(tokens[0].inner):
            tokens = tokens[1:]  # It says what the letter stands for, as in "`#` (a wall)".
        tokens = skipped("letter (?! $)", tokens) if more else tokens
    if not letters:
        raise NotUnderstood
    return "".join(dict.fromkeys(letters))


def _first_letters(reader: ClauseReader, tokens: Tokens) -> tuple[str, Tokens]:
    """Return the letters that the tokens begin with, and the tokens after them."""
    for pattern, letters in _CLASSES.items():
        if found := match(pattern, tokens):
            rest = found.after
            if rest and rest[0].key == REMARK and match("(from|between)? $", rest[0].inner):
                rest = rest[0].inner + rest[1:]
            # In "lowercase letters `a` and `b`" the class only says what kind the letters are.
            return "" if match(":? (from|between|in-range)? $", rest) else letters, rest
    if found := match("from? <$> to <$>|between <$> and <$>", tokens):
        first, last = (reader.value(end) for end in found.groups if end)
        return _listed_letters([first, DOTS, last]), found.after
    if found := match("in-range? <$>", tokens):
        (listed,) = found.groups[0]
        # A hyphen between two letters, as in `a-z`, makes a range.
        listed = Token(FORMULA, listed.text.replace("-", ",…,").strip("()"))
        return _listed_letters(list(operands_of(reader.parsed((listed,)), "list"))), found.after
    raise NotUnderstood


def _listed_letters(items: list[Formula]) -> str:
    """Return the letters of a list in which an ellipsis may stand for a run: `1, 2, …, 9`."""
    letters = ""
    for before, item in zip([None, *items], items, strict=False):
        if item == DOTS:
            continue
        if before == DOTS:
            if not letters or not 0 < ord(_letter(item)) - ord(letters[-1]) < len(string.printable):
                raise NotUnderstood
            letters += "".join(map(chr, range(ord(letters[-1]) + 1, ord(_letter(item)))))
        letters += _letter(item)
    if items[-1] == DOTS:
        raise NotUnderstood
    return letters


def _letter(formula: Formula) -> str:
    match formula:
        case Text(letter) | Name(letter, ()) if len(letter) == 1:
            return letter
        case Number(value) if value in range(10):
            return str(value)
    raise NotUnderstood
