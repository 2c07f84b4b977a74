"""Restore the formulas of text that was copied from a browser.

What a browser copies of `A_i ≤ 10^9` depends on what typeset it:

    𝐴⏎𝑖⏎≤⏎10⏎9⏎A ⏎i⏎(a space of no width)⏎ ≤10 ⏎9⏎     KaTeX: its MathML, and then what is seen
    𝐴⏎𝑖⏎≤⏎10⏎9⏎                                        MathJax with CommonHTML: a symbol to a line
    Ai≤109⏎                                            MathJax with HTML-CSS: all on one level

KaTeX's two copies hold the same symbols, which shows exactly where the formula ends. The last form
loses the exponent for good: see `exponents`.
"""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

#: No formula in a statement has more symbols, and the search for its end takes quadratic time.
_MOST_SYMBOLS = 150
#: Scripts are restored from the inside out, a level at a time.
_DEEPEST_SCRIPT = 6

_PART = r"([^\n]{0,150}[^\n ])"
#: How each construct is pasted, and its LaTeX. In order: a subscript, a superscript, both at once,
#: a sum with limits, and a fraction, whose denominator is pasted first.
_SCRIPTS = (
    (rf" \n{_PART}\n\u200b\n ", r"_{\1}"),
    (rf" \n{_PART}\n ", r"^{\1}"),
    (rf"(?<=[A-Za-z∑]) \n{_PART}\n{_PART}\n\u200b\n ", r"_{\1}^{\2}"),
    (rf" ?\n{_PART}\n∑\n{_PART}\n\u200b\n ", r"∑_{\1}^{\2}"),
    (rf"(?:^| )\n{_PART}\n{_PART}\n\u200b\n ", r"\\frac{\2}{\1}"),
)
#: KaTeX draws ≠ as two characters, a slash and "=".
_NOT_EQUAL = re.compile("\n?[\ue020\u0338]\n?=|=\u0338")
#: The line breaks and spaces that close any scripts still open at the end of a formula.
_SCRIPT_ENDS = re.compile(r"(?:\n\u200b\n |\n (?![^\n]{0,150}\u200b))*")
#: Unicode's mathematical italics and the like, which only the MathML copy has.
_ITALIC = re.compile("[\U0001d400-\U0001d7ff]")
_SAME_SYMBOLS = str.maketrans({"∣": "|", "⋅": "·", "∗": "*"})
#: AtCoder's first formula, which shows the style even if there are no comparisons.
_SCORE_TWICE = re.compile(r"\bScore ?: \n(\d+)\n\1 ")
#: A line that holds one symbol of a formula, and a run of such lines.
_SYMBOL_LINES = re.compile(r"(?:^(?:\d+|[^\s\w]|[^\W\d]|min|max)\n){1,150}", re.MULTILINE)


class Paste:
    """Knows how the formulas of one text were copied."""

    def __init__(self, text: str) -> None:
        has_symbol_lines = bool(re.search(rf"(?m)^(?:[≤≦]|{_ITALIC.pattern})$", text))
        has_scripts = bool(re.search(r"\n\u200b\n|10 \n\d+\n ", text))
        is_repeated = re.search(r"\n\u200b\n|\n[^\s≤≦]{1,30}[≤≦]|\n([A-Z])\n\1[ .]", text)
        self._is_doubled = bool((has_symbol_lines and is_repeated) or _SCORE_TWICE.search(text))
        self._is_by_symbol = has_symbol_lines and not self._is_doubled
        self._is_flat = self._is_by_symbol or not (has_scripts or self._is_doubled or "$" in text)
        #: The letters that have a subscript which was flattened, as in `a1` and `ai`.
        self._lists = (
            "" if "_" in text else "".join(re.findall(r"\b([A-Za-z])\n?[1i]\b", _plain(text)))
        )

    @property
    def may_lose_exponents(self) -> bool:
        return self._is_flat and not self._is_by_symbol

    def restored(self, text: str) -> str:
        """Return a part of the text with scripts in LaTeX, and with no line break in a sentence."""
        text = _NOT_EQUAL.sub("≠", text.replace("\xa0", " "))
        if self._is_doubled:
            # A space at the end of a line hides its break, but nothing stands beside a `⋮`.
            return _with_doubled_formulas(text).replace("$⋮$ $", "$⋮$\n$")
        if not self._is_flat:
            return _with_scripts(text) if "$" not in text else text
        text = _plain(text)
        if self._is_by_symbol:
            text = _SYMBOL_LINES.sub(lambda run: _on_one_line(run[0].split()), text)
            text = re.sub(r"(?<=[ (])\n(?=\S)", "", text)
        text = re.sub(r"\n(?=[ ,;)]|[.:](?!\.)(?:.|\n\n)|-?th\b)", "", text)
        return self._with_subscripts(re.sub(r"(?<=\d) (?=000\b)", "", text))

    def begins_formula(self, text: str) -> bool:
        """Whether a sentence's formula begins the text, and not a line of a sample's output."""
        if self._is_by_symbol and (run := _SYMBOL_LINES.match(text)):
            return len(run[0].split()) > 2 and text.startswith((" ", ",", "."), run.end())
        if not self._is_doubled or not (found := _doubled_formula(text, 0)):
            return False
        seen, end = found  # Two equal lines of output would pass for a formula, but for this test.
        return not re.fullmatch(r"[\w.-]*\n?", seen + text[end : end + 1])

    def _with_subscripts(self, text: str) -> str:
        """ "an", "in" and "on" are words, unless they end a list."""
        if not self._lists:
            return text
        text = re.sub(rf"((?:…|\.\.\.),? ?[{self._lists}])([nmkq])\b", r"\1_\2", text)
        index = r"(?:\d|[ij]|[NMKQ]|(?<!\b[aioAIO])[nmkq])(?:,(?:[ij]))?"
        return re.sub(rf"(?<![A-Za-z])([{self._lists}])({index})(?![A-Za-z\d])", r"\1_{\2}", text)


def _plain(text: str) -> str:
    """Turn mathematical italics into plain letters, and raised digits into powers."""
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^{\g<0>}", text)
    return unicodedata.normalize("NFKC", text.replace("…", "\0")).replace("\0", "…")


def _on_one_line(symbols: list[str]) -> str:
    """Join the symbols of a formula, or of several that are the items of a list.

    A number after a number is an exponent, unless it begins the next comparison.
    """
    text = ""
    for symbol, following in zip(symbols, [*symbols[1:], ""], strict=True):
        is_complete = re.search(r"[≤<].*[≤<].*(?:(?<!\b10)(?<=[\w}]))$", text.rpartition("\n")[2])
        if is_complete and (symbol == "−" or (symbol.isdigit() and following in ("≤", "<"))):
            text += f"\n{symbol}"
        elif symbol.isdigit() and text[-1:].isdigit():
            text += symbol if symbol == "000" else f"^{{{symbol}}}"
        else:
            text += symbol
    return text + "\n"


def _with_doubled_formulas(text: str) -> str:
    """Put dollar signs around each formula that is seen twice, and drop its first copy."""
    pieces, start, place = [], 0, 0
    while place < len(text):
        if found := _doubled_formula(text, place):
            seen, end = found
            before = re.sub(r"(?<=[ (-])\n$", "", text[start:place])
            pieces += [before, "$" + _with_scripts(seen).replace("\n", "") + "$"]
            start = place = end
        place = text.find("\n", place) + 1 or len(text)
    return "".join([*pieces, text[start:]])


def _doubled_formula(text: str, start: int) -> tuple[str, int] | None:
    """If the MathML of a formula starts here, return the copy that is seen, and where that ends."""
    symbols: Counter[str] = Counter()
    found, place = None, start
    for _ in range(_MOST_SYMBOLS):
        end = text.find("\n", place)
        if end < 0 or " " in text[place:end].lstrip() or end - place > 20:
            break
        symbols.update(_symbols(text[place:end]))
        place = end + 1
        is_possible = any(one in symbols for one in _symbols(text[place : place + 3])[:1])
        if is_possible and (after := _end_of_copy(text, place, symbols)):
            found = text[place:after], after
    return found


def _end_of_copy(text: str, start: int, symbols: Counter[str]) -> int | None:
    """Return where the text from `start` has used exactly these symbols, in any order, or None."""
    left, place = symbols.copy(), start
    for _ in range(symbols.total()):
        while place < len(text) and not _symbols(text[place]):
            place += 1
        if _ITALIC.match(text, place):
            return None
        for symbol in _symbols(text[place : place + 1]) or "\0":
            if left[symbol] == 0:
                return None
            left[symbol] -= 1
        place += 1
        if left.total() == 0:
            closers = _SCRIPT_ENDS.match(text, place)
            return closers.end() if closers else place
    return None


@lru_cache(maxsize=4096)
def _symbols(text: str) -> str:
    """Return the visible characters, with mathematical italics as plain letters."""
    plain = unicodedata.normalize("NFKC", text).translate(_SAME_SYMBOLS)
    return "".join(one for one in plain if one.isprintable() and not one.isspace())


def _with_scripts(text: str) -> str:
    text = re.sub(r"(?<![_^}])(?<!frac)\{([^{}]*)\}", r"\\{\1\\}", text)  # These braces were seen.
    for _ in range(_DEEPEST_SCRIPT):
        for pattern, replacement in _SCRIPTS:
            text = re.sub(pattern, replacement, text)
    return text.replace("\u200b", "")
