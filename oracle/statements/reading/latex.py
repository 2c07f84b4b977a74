"""Parse a formula, written in LaTeX, in Unicode or as code.

`1 \\le A_i \\le 10^9`, `1 ≤ A_i ≤ 10^9` and `1 <= A[i] <= 10^9` give the same tree. Spelling is
first made uniform, and one grammar does the rest. The tree may hold `chain`, `list`, `set` and
`DOTS`, which `conditions` turns into plain comparisons.
"""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache, lru_cache

from lark import Lark, LarkError, Token, Transformer, v_args

from oracle.message import say
from oracle.statements.arithmetic import TooLarge, constant
from oracle.statements.description import StatementError
from oracle.statements.formulas import (
    DOTS,
    Call,
    Formula,
    Name,
    NotUnderstood,
    Number,
    Text,
    call,
    combined,
    number,
    operands_of,
)

#: Real formulas nest brackets four or five deep. Trees are walked by recursion.
MAX_NESTING = 30
#: A longer formula is not parsed, which also limits the depth of a tree such as `a+a+...+a`.
MAX_LENGTH = 300

_GRAMMAR = r"""
?start: logic
?logic: either | either "→" either -> implies
either: both ("∨" both)*
both: chain ("∧" chain)*
chain: list (RELATION list)*
list: sum ("," sum)*
?sum: product | sum PLUS product -> binary | sum MINUS product -> binary
?product: unary | product TIMES unary -> binary
?unary: adjacent | MINUS unary -> negative | PLUS unary -> positive | "∑" limits adjacent -> total
limits: ("_" script)? ("^" script)?
?adjacent: power | adjacent power -> times
?power: atom | atom "^" exponent -> raised
?exponent: script | MINUS script -> negative | script "^" exponent -> raised
?script: NUMBER -> number | WORD -> name | "{" logic "}" | "(" logic ")" -> parenthesised
?atom: NUMBER -> number
     | TEXT -> text
     | "…" -> dots
     | variable
     | variable ".length" -> length
     | "(" logic ")" -> parenthesised
     | "{" logic "}"
     | "⦃" list "⦄" -> set
     | "[" list "]" -> interval
     | "⌊" sum "⌋" -> floor
     | "⌈" sum "⌉" -> ceil
     | "\\frac" script script -> fraction
     | FUNCTION "(" list ")" -> function
?variable: WORD -> name | variable "_" script -> indexed | variable "[" list "]" -> indexed
RELATION: "≤" | "≥" | "<" | ">" | "=" | "≠" | "∈"
FUNCTION: "\\min" | "\\max" | "\\abs" | "\\len"
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/" | "%"
NUMBER: /\d+(\.\d+)?/
WORD: /[A-Za-z][A-Za-z0-9]*'?|«\w+»/
TEXT: /"[0-9a-f]*"/
%ignore " "
"""

_FONTS = r"mathrm|mathit|mathbf|mathsf|text|textrm|textit|textbf|boldsymbol|bm|operatorname"
_DECORATION = (
    (
        r"\\(?:text)?color\s*\{\w+\}|\\(?:left|right|displaystyle|limits|[bB]igg?[lr]?|rm|it|bf)\b",
        "",
    ),
    (r"(?<=\d)(?:\{,\}|\\,|\\ )(?=\d{3}\b)", ""),
    (r"\\[ ,;:!]|\\q?quad\b|\\enspace\b|\\hspace\s*\{[^{}]*\}|~|\s", " "),
    (rf"\\(?:{_FONTS})\s*\{{\s*([^{{}}]*?)\s*\}}", r"\1"),
    (r"\\[lcv]?dots[bc]?(?![a-z])|\\ddots|\.{2,}|[⋯⋮‥︙]|・+|(?:\\cdot ?){3}", "…"),
    (r"…(?: *…)+", "…"),
    (r"\{ *(min|max) *\}", r"\1"),
    (r"\\lbrack", "["),
    (r"\\rbrack", "]"),
)
#: Each symbol of the grammar, with the other ways to write it. ⦃ and ⦄ stand for the visible braces
#: of a set, since plain braces only group in LaTeX.
_SPELLINGS = {
    "≤": r"\\leq?(?:q|slant)?(?![a-z])|<=|[≦⩽]",
    "≥": r"\\geq?(?:q|slant)?(?![a-z])|>=|[≧⩾]",
    "≠": r"\\neq?(?![a-z])|!=|\\not ?=|=\u0338|\ue020 ?=",
    "<": r"\\lt(?![a-z])|＜",
    ">": r"\\gt(?![a-z])|＞",
    "=": r"==",
    "∈": r"\\in(?![a-z])",
    "*": r"\\times|\\cdot|\\ast|[×·⋅∗]",
    "-": r"[−–]",
    " ": "[\u2061-\u2064\u200b]",
    "%": r"\\bmod|\\mod|\\%",
    "→": r"\\(?:to|[rR]ightarrow|Longrightarrow|implies)(?![a-z])|[⇒⟹]",
    "∧": r"\\land|\\wedge|&&|\band\b",
    "∨": r"\\lor|\\vee|\bor\b",
    "∑": r"\\sum|\\Sigma|Σ",
    "⦃": r"\\\{|\\lbrace",
    "⦄": r"\\\}|\\rbrace",
    "⌊": r"\\lfloor",
    "⌋": r"\\rfloor",
    "⌈": r"\\lceil",
    "⌉": r"\\rceil",
    "|": r"\\[lr]?vert|\\mid|∣",
    "l": r"\\ell",
    ",": r"，",
    r"\\frac": r"\\[dt]frac",
    ".length": r"\.(?:length|size)(?:\(\))?",
}


def literal(text: str) -> str:
    """Encode a string in hex, so that no character of it is taken for syntax: `#` gives `"23"`."""
    return f'"{text.encode(errors="replace").hex()}"'


def unquoted(source: str) -> str:
    """Undo `literal` for each string in a formula."""
    return re.sub(
        r'"((?:[0-9a-f]{2})*)"', lambda m: bytes.fromhex(m[1]).decode(errors="replace"), source
    )


def undecorated(source: str) -> str:
    """Remove fonts, colours and spacing, and spell every ellipsis as one character."""
    source = re.sub(r"\\(?:texttt|mathtt)\s*\{([^{}\\]*)\}", lambda m: literal(m[1]), source)
    for pattern, replacement in _DECORATION:
        source = re.sub(pattern, replacement, source)
    return source


def uniform(source: str) -> str:
    """Spell each symbol in the one way that the grammar knows."""
    source = undecorated(source)
    for symbol, spellings in _SPELLINGS.items():
        source = re.sub(spellings, symbol, source)
    return source


@lru_cache(maxsize=1024)
def parse_formula(source: str, names: frozenset[str] = frozenset()) -> Formula:
    """Parse `source`, or raise NotUnderstood.

    `names` are the input's variables. `HW` is one name if it is among them, and otherwise H × W.
    """
    _refuse_deep_nesting(source)
    if len(source) > MAX_LENGTH * 4 or len(source := uniform(source)) > MAX_LENGTH:
        raise NotUnderstood
    source = re.sub(r"\b(min|max) *⦃([^⦃⦄]*)⦄", r"\1(\2)", source)
    source = re.sub(_GROUPED_DIGITS, _without_separators, source)
    source = re.sub(_CONGRUENCE, r"((\1)-(\2))%(\3)=0", source)
    source = re.sub(r"\|([^|]+)\|", r"\\abs(\1)", source)
    source = re.sub(r"\\?\b(min|max|abs|len) *(?=\()", r"\\\1", source)
    source = re.sub(r"\\frac *(\d)(\d)", r"\\frac{\1}{\2}", source)
    source = re.sub(r", *… *(?=[\w(])", ",…,", re.sub(r"(?<=[\w})]) *… *,", ",…,", source))
    source = re.sub(r"\+ *… *(?=\w)", "+…+", re.sub(r"([<≤]) *,? *… *,? *(?=[<≤])", r"\1…", source))
    source = _WORDS.sub(lambda found: _separated(found[0], names), source)
    try:
        formula: Formula = _parser().parse(source.strip(" ,."))  # type: ignore[assignment]
    except LarkError:
        raise NotUnderstood from None
    return formula


#: A number with separators between its thousands, such as `200,000` or `200 000`.
_GROUPED_DIGITS = r"(?<![\d{⦃,_])\d{1,3}(?:(?:,| +)\d{3})+(?!\d)|\b\d{1,3}(?:, *000)+\b"
#: `a \equiv b \pmod{m}`, which is rewritten as `(a - b) % m = 0`.
_CONGRUENCE = r"^([^\\]+)\\equiv([^\\%]+?)\(? *(?:\\pmod|%) *\{?(\w+)\}? *\)?$"
_WORDS = re.compile(r'"\w*"|\\[a-z]+|\.length|[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*\'?')


def _separated(word: str, names: Collection[str]) -> str:
    """Split `HW` into a product, and `A_iB_i` too, unless the word is a name of the input.

    A name with an underscore is put between « and », so that it is not parsed as a subscript.
    """
    if word[0] in '"\\.':
        return word
    if word in names:
        return f"«{word}»" if "_" in word else word
    pieces: list[str] = []
    for piece in word.split("_"):
        if (
            piece in names
            or not re.fullmatch(r"\d*[A-Za-z]+|\d+", piece)
            or (not pieces and len(piece) > 3 and piece.islower())
        ):
            pieces.append(piece)
        else:
            pieces.append(" ".join(re.findall(r"\d+|.", piece)))
    return "_".join(pieces)


def _without_separators(found: re.Match[str]) -> str:
    return re.sub("[, ]", "", found[0])


def _refuse_deep_nesting(source: str) -> None:
    depth = 0
    for bracket in re.findall(r"[(){}\[\]]", source):
        depth += 1 if bracket in "({[" else -1
        if depth > MAX_NESTING:
            fault = "a formula of the statement is nested over {most} deep, so it was refused"
            raise StatementError(say(fault, most=MAX_NESTING))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Formula]):
    """Each method builds the tree for the grammar's rule of that name."""

    def number(self, digits: str) -> Formula:
        return Number(Fraction(str(digits)))

    def text(self, quoted: str) -> Formula:
        try:
            return Text(bytes.fromhex(quoted[1:-1]).decode())
        except ValueError:
            raise NotUnderstood from None

    def name(self, word: str) -> Formula:
        return Name(word.strip("«»"))

    def dots(self) -> Formula:
        return DOTS

    def indexed(self, variable: Name, script: Formula) -> Formula:
        indices = operands_of(script, "list")
        match script:
            case Name("ij" | "ji" | "ii" as letters):
                indices = tuple(map(Name, letters))
            case Call("*", (Name("i" | "j"), Name("i" | "j")) as letters):
                indices = letters
        return Name(variable.name, variable.indices + indices)

    def length(self, variable: Formula) -> Formula:
        return call("len", variable)

    def binary(self, left: Formula, operator: str, right: Formula) -> Formula:
        return self.times(left, right) if operator == "*" else call(str(operator), left, right)

    def times(self, left: Formula, right: Formula) -> Formula:
        """Keep division outermost, so that it can be rounded once."""
        match left:
            case Call("/", (numerator, denominator)):
                return call("/", call("*", numerator, right), denominator)
        return call("*", left, right)

    def negative(self, sign: str, operand: Formula) -> Formula:
        if isinstance(operand, Number):
            return Number(-operand.value)
        return call("-", number(0), operand)

    def positive(self, sign: str, operand: Formula) -> Formula:
        return operand

    def raised(self, base: Formula, exponent: Formula) -> Formula:
        power = call("^", base, exponent)
        try:
            constant(power)
        except TooLarge:
            fault = "a formula of the statement has a power too large to compute, so it was refused"
            raise StatementError(say(fault)) from None
        return power

    def fraction(self, numerator: Formula, denominator: Formula) -> Formula:
        return call("/", numerator, denominator)

    def function(self, name: str, arguments: Formula) -> Formula:
        operands = operands_of(arguments, "list")
        if name in ("\\abs", "\\len") and len(operands) != 1:
            raise NotUnderstood
        return Call(name[1:], operands)

    def floor(self, inner: Formula) -> Formula:
        return call("floor", inner)

    def ceil(self, inner: Formula) -> Formula:
        return call("ceil", inner)

    def limits(self, *scripts: Formula) -> Formula:
        return call("limits", *scripts)

    def total(self, limits: Call, term: Formula) -> Formula:
        """Only a sum over a whole list is understood: from 0 or 1, or with no limits."""
        match limits.operands:
            case () | (Name(),):
                return call("sum", term, *limits.operands)
            case (Call("chain", (Name() as index, Text("="), Number(start))), _) if start <= 1:
                return call("sum", term, index)
            case (Call("chain", (Number(), Text("≤"), Name() as index, Text(), _)),):
                return call("sum", term, index)
        raise NotUnderstood

    def parenthesised(self, inner: Formula) -> Formula:
        return combined("tuple", list(operands_of(inner, "list")))

    def set(self, inner: Formula) -> Formula:
        return Call("set", operands_of(inner, "list"))

    def interval(self, inner: Formula) -> Formula:
        return Call("interval", operands_of(inner, "list"))

    def list(self, *items: Formula) -> Formula:
        return combined("list", [*items])

    def chain(self, *parts: Formula | Token) -> Formula:
        """Relations stand between the terms, as Text."""
        return combined("chain", [Text(str(one)) if isinstance(one, str) else one for one in parts])

    def both(self, *parts: Formula) -> Formula:
        return combined("and", [*parts])

    def either(self, *parts: Formula) -> Formula:
        return combined("or", [*parts])

    def implies(self, premise: Formula, conclusion: Formula) -> Formula:
        return call("implies", premise, conclusion)
