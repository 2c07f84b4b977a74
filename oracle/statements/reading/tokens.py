"""Split a sentence into tokens: words, punctuation, formulas and remarks in brackets.

    Each of $A_i$ won't exceed 9 ($1 \\le i \\le N$).     the sentence
    each    $     at-most      $ §                        the keys of its tokens

The sentence is Markdown, or plain text, or a mixture. A formula is whatever stands between dollar
signs, and also any number, symbol, lone letter or name of the input. Pieces that stand side by side
make one formula. A quoted string is a formula too.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from oracle.statements.reading.latex import literal, uniform
from oracle.statements.reading.lexicon import KEYS, LONGEST

#: The keys of a formula, and of a remark in brackets.
FORMULA = "$"
REMARK = "§"
#: Brackets nested more deeply than this are left as they are, since remarks are read by recursion.
_DEEPEST_BRACKETS = 10

_RELATION = re.compile("[≤≥<>=≠∈→]")
_LOGIC = ("→", "∧", "∨")
_PIECE = re.compile(
    r"""(?:["'«“‘]{0,2}(?:``\s?(?P<double>.{1,40}?)\s?``|`(?P<code>[^`]+)`)["'»”’]{0,2})
    |(?<![\w$])(?:'(?P<letter>[^\s$`]{1,20}?|\ )'(?!\w)|["«“](?P<quote>[^"»”$`]{1,30})["»”])
    |\$(?P<formula>[^$]*)\$
    |(?P<mark>[();—])
    |(?P<chunk>[^\s$`();—"«»“”]+)""",
    re.VERBOSE,
)
#: What follows a word or a formula without a space: an ending as in "i-th", and punctuation.
_ENDING = re.compile(r"(-?th|-(?:st|nd|rd)|(?<=\d)(?:st|nd|rd)|'s)?([,:]|(?<!\.)\.)?$")
_SYMBOL = re.compile(r"[^A-Za-z'/\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f]")
#: What follows "a" when it is the article ("a string") and not a variable ("a is even").
_AFTER_ARTICLE = re.compile(r"\s+(?!(?:is|are|and|or|has|consists?|contains?|to|through)\b)[\w$`*]")


class Token(NamedTuple):
    #: What patterns match: a key of the lexicon, a mark of punctuation, FORMULA or REMARK.
    key: str
    #: The words as they are written, or a formula in the uniform spelling of `latex`.
    text: str = ""
    #: The tokens inside a remark.
    inner: tuple["Token", ...] = ()

    @property
    def is_quoted(self) -> bool:
        return self.key == FORMULA and self.text.startswith('"')

    @property
    def has_relation(self) -> bool:
        return self.key == FORMULA and bool(_RELATION.search(self.text))


Tokens = tuple[Token, ...]


class _Piece(NamedTuple):
    """A token before its neighbours are looked at."""

    token: Token
    #: Whether it stood between dollar signs.
    is_marked: bool = False
    #: Whether no space came before it.
    is_glued: bool = False


def tokenise(sentence: str, names: Collection[str] = ()) -> Tokens:
    """`names` are those of the input. Without dollar signs, `nums` would pass for a word."""
    sentence = re.sub(r"\*\*|\u200b", "", sentence).replace("’", "'")
    sentence = re.sub(r"\( (and|or) \)", r"`(` \1 `)`", sentence)
    groups: list[list[_Piece]] = [[]]
    openings: list[_Piece] = []
    for piece in _pieces(sentence, names):
        if piece.token.key == "(" and len(groups) <= _DEEPEST_BRACKETS:
            groups.append([])
            openings.append(piece)
        elif piece.token.key == ")" and openings:
            inner = _joined(groups.pop())
            groups[-1].append(openings.pop()._replace(token=Token(REMARK, inner=inner)))
        else:
            groups[-1].append(piece)
    for opening, unclosed in zip(openings, groups[1:], strict=True):
        groups[0] += [opening, *unclosed]
    return _joined(groups[0])


def sentences(prose: str) -> list[str]:
    """Split prose at line ends, and at full stops outside formulas, strings and brackets."""
    parts = (part for line in prose.splitlines() for part in _split_line(line))
    found = (re.sub(r"^(?:[-*•] )+", "", " ".join(part.split())) for part in parts)
    return [sentence for sentence in found if sentence.strip(" .-")]


def _split_line(line: str) -> Iterator[str]:
    start, depth = 0, 0
    are_brackets_paired = line.count("(") == line.count(")")
    for found in re.finditer(r"\$[^$]*\$|`[^`]*`|[()]|(?<=[^.]\.)\s+(?=[A-Z$`*])", line):
        if not found[0].isspace():
            depth += found[0].count("(") - found[0].count(")")
            continue
        is_short_form = line.endswith(("i.e.", "i. e.", "e.g."), 0, found.start())
        # A range of indices may follow the full stop: "S_i is a string. (1 ≤ i ≤ N)".
        is_range = re.match(r"\$ *(?:\\ )*\(", line[found.end() : found.end() + 9])
        if not (is_short_form or is_range or (depth > 0 and are_brackets_paired)):
            yield line[start : found.start()]
            start = found.end()
    yield line[start:]


def keys(tokens: Tokens) -> list[str]:
    """Return the keys of the tokens, and of those inside their remarks."""
    return [key for token in tokens for key in (token.key, *keys(token.inner))]


def _pieces(sentence: str, names: Collection[str]) -> Iterator[_Piece]:
    for found in _PIECE.finditer(sentence):
        kind, text = found.lastgroup, found[found.lastgroup or 0]
        is_glued = bool(sentence[: found.start()][-1:].strip())
        if kind == "formula" or (kind == "code" and text.count("$") > 1):
            yield from _formula_pieces(text.replace("$", " "))
        elif kind == "mark":
            yield _Piece(Token(text), is_glued=is_glued)
        elif kind != "chunk":
            yield _Piece(_quoted(text))
        elif text in ("a", "A") and _AFTER_ARTICLE.match(sentence, found.end()):
            yield _Piece(Token("a"))
        elif (
            text == "."
            and not is_glued
            and sentence[: found.start()].endswith(("or ", "d ", ", ", "f "))
        ):
            yield _Piece(_quoted(text))
        else:
            is_call = sentence.startswith("(", found.end())
            for token in _plain_tokens(text, names, is_glued, is_call):
                yield _Piece(token, is_glued=is_glued)


def _quoted(text: str) -> Token:
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    return Token(FORMULA, literal(text))


def _formula_pieces(source: str) -> Iterator[_Piece]:
    """Split a formula at brackets and semicolons, since authors set them inside it or outside."""
    text, depth, start = uniform(source).rstrip(" ."), 0, 0
    for found in re.finditer(r"[{}();]|$", text):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if not found[0] or (found[0] in "();" and depth <= 0):
            if part := text[start : found.start()].strip():
                yield _Piece(Token(FORMULA, part), is_marked=True)
            if found[0]:
                yield _Piece(Token(found[0]), is_marked=True, is_glued=True)
            start = found.end()


def _plain_tokens(chunk: str, names: Collection[str], is_glued: bool, is_call: bool) -> list[Token]:
    """Read text with no space in it, such as `non-negative`, `i-th` or `1<=n,`."""
    if chunk in ("..", ".,") and not is_glued:
        return [_quoted("."), Token(chunk[1])]
    ending = _ENDING.search(chunk[-5:])
    assert ending
    core, suffix = chunk.removesuffix(ending[0]), ending[1] or ""
    if suffix and suffix[0] != "-" and re.search("[A-Za-z]{2}$", core):
        core, suffix = core + suffix, ""  # As in "length" or "it's".
    parts = [core]
    if any(_is_word(part, names) for part in core.split("-")):
        parts = core.split("-")
    tokens = [_plain_token(part, names, is_call) for part in parts if part]
    if is_glued and core == "s":
        tokens = []  # The plural of a formula, as in "$1$s".
    if suffix not in ("", "'s"):
        tokens.append(Token("th"))
    return [*tokens, Token(ending[2])] if ending[2] else tokens


def _is_word(text: str, names: Collection[str]) -> bool:
    is_product = text.isupper() and all(letter in names for letter in text)
    has_letters = re.search("[a-z]{2}|[A-Z][a-z]|[A-Z]{2}", text) or text == "i.e"
    if is_product or text in names or not has_letters:
        return False
    return text == "i.e" or not _SYMBOL.search(text)


def _plain_token(text: str, names: Collection[str], is_call: bool) -> Token:
    if not _is_word(text, names) or (is_call and text in ("min", "max", "abs", "len")):
        return Token(FORMULA, uniform(text))
    return _quoted(text) if text.isupper() else Token(text.lower(), text)


def _joined(pieces: list[_Piece]) -> Tokens:
    """Join the pieces of each formula, and look the words up."""
    tokens: list[Token] = []
    was_marked = False
    for place, piece in enumerate(pieces):
        following = pieces[place + 1].token if place + 1 < len(pieces) else Token("")
        token = _as_formula(piece, tokens[-1] if tokens else Token(""), following)
        if token.key == FORMULA and _continues_list(tokens, token, was_marked or piece.is_marked):
            del tokens[-1]
            token = Token(FORMULA, f",{token.text}")
        if token.key == FORMULA and tokens and tokens[-1].key == FORMULA:
            tokens[-1] = Token(FORMULA, f"{tokens[-1].text} {token.text}")
        elif token.key != "." and (token.key != REMARK or token.inner):
            tokens.append(token)
        was_marked = piece.is_marked if token.key == FORMULA else was_marked
    tokens = [token for token in tokens if token.key not in ("the", "a", "an")]
    found = _looked_up([part for token in tokens for part in _finished(token)])
    while found and found[-1].key in ",;:":
        found.pop()
    return tuple(found)


def _as_formula(piece: _Piece, before: Token, after: Token) -> Token:
    """Tell brackets that belong to a formula, as in `min(a, b)`, from a remark."""
    token = piece.token
    if token.key in ("(", ")"):
        return Token(FORMULA, token.key)
    if token.key == FORMULA and token.text == "-" and not piece.is_marked:
        is_dash = after.key not in (FORMULA, REMARK, "and", "or", ",", ".", "")
        return Token("—") if is_dash else token
    if token.key != REMARK or [inner.key for inner in token.inner] != [FORMULA]:
        return token
    (inner,) = token.inner
    if inner.has_relation:
        belongs = before.text.endswith(_LOGIC) or after.text.startswith(_LOGIC)
    else:
        ends_operand = before.key == FORMULA and (before.text[-1].isalnum() or before.is_quoted)
        belongs = piece.is_glued or not ends_operand
        belongs &= before.key == FORMULA or not inner.is_quoted
    return Token(FORMULA, f"({inner.text})") if belongs else token


def _continues_list(before: list[Token], token: Token, is_marked: bool) -> bool:
    """Whether a formula and a comma come before the token, and make one formula with it.

    They do in `N, M` and in `1 ≤ a, b ≤ N`. They do not in "if T = 1, A = 0", or if the two are
    whole comparisons that were typeset apart.
    """
    if [earlier.key for earlier in before[-2:]] != [FORMULA, ","]:
        return False
    is_first_comma = [earlier.key for earlier in before].count(",") == 1
    if is_first_comma and before[0].key in ("if", "when", "for") and len(before) < 7:
        return False
    first = before[-2].text
    relations = ["".join(_RELATION.findall(text)) for text in (first, token.text)]
    is_one_chain = relations == ["≤", "≤"] and first[0] in "-01" and token.text[0].isalpha()
    is_whole = len(relations[1]) > 1 and len(relations[0]) != 1
    return not any(relations) or is_one_chain or not (is_marked or is_whole)


def _finished(token: Token) -> list[Token]:
    """Move a comma out of either end of a formula, and take a lone symbol for a string."""
    if token.key != FORMULA:
        return [token]
    text = token.text.strip(" ,")
    symbols = text.replace(" ", "").split(",")
    if all(re.fullmatch(r"[^\w…≤≥≠\"]", symbol) for symbol in symbols):
        text = ",".join(map(literal, symbols))
    formula = [Token(FORMULA, text)] if text else []
    opening = [Token(",")] if token.text.startswith(",") else []
    return opening + formula + ([Token(",")] if text and token.text.endswith(",") else [])


def _looked_up(tokens: list[Token]) -> list[Token]:
    """Replace each phrase of the lexicon with its key.

    A name of the input may end a phrase, as `edges` does in "no repeated edges".
    """
    words = [token.text if token.key == FORMULA else token.key for token in tokens]
    found, place = [], 0
    while place < len(tokens):
        longest = 0 if tokens[place].key == FORMULA else LONGEST.get(words[place], 0)
        phrases = (tuple(words[place : place + length]) for length in range(longest, 0, -1))
        if phrase := next((phrase for phrase in phrases if phrase in KEYS), ()):
            found += [Token(KEYS[phrase], " ".join(phrase))] if KEYS[phrase] else []
        else:
            found.append(tokens[place])
        place += len(phrase) or 1
    return found
