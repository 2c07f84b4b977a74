"""Patterns over the keys of tokens, and tables of rules that are made of them.

A pattern is a regular expression whose units are whole tokens:

    is (between|from) <$> (and|to) <$>

A word or a mark matches a token with that key, `$` a formula, `§` a remark and `_` any token.
Round brackets only group, and angle brackets capture tokens. `END` is the end of the tokens.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

from oracle.statements.reading.lexicon import NUMERALS
from oracle.statements.reading.tokens import Tokens

Result = TypeVar("Result")

#: A number, as a formula or as a word.
NUMBER = f"($|{'|'.join(NUMERALS)})"
#: Formulas in a row: "$N$, $M$ and $K$".
LIST = "($ ((,|and) each? $)*)"
COMPARISON = "(at-most|at-least|less-than|greater-than|exactly)"

_UNIT = re.compile(r"\(\?[!=]|[A-Za-z][\w'-]*|\S")
_SYNTAX = {"(": "(?:", "<": "(", ">": ")", "_": r"(?:[^ ]+ )", "END": r"\Z"}
_AS_THEY_ARE = ("(?!", "(?=", ")", "|", "?", "*", "+")


class Match(NamedTuple):
    #: What each pair of angle brackets matched. One that took no part has no tokens.
    groups: list[Tokens]
    before: Tokens
    after: Tokens


def match(pattern: str, tokens: Tokens) -> Match | None:
    """Match at the start of the tokens."""
    return _as_match(_compiled(pattern).match(_keys(tokens), 1), tokens)


def fullmatch(pattern: str, tokens: Tokens) -> Match | None:
    return _as_match(_compiled(pattern).fullmatch(_keys(tokens), 1), tokens)


def search(pattern: str, tokens: Tokens) -> Match | None:
    return _as_match(_compiled(pattern).search(_keys(tokens), 1), tokens)


def skipped(pattern: str, tokens: Tokens) -> Tokens:
    """Return the tokens without what the pattern matches at their start."""
    found = match(pattern, tokens)
    return found.after if found else tokens


class Rule(NamedTuple, Generic[Result]):
    pattern: str
    #: It is given the pattern's groups. It may raise NotUnderstood to let the next rule try.
    action: Callable[..., Result]


class Table(Generic[Result]):
    """Rules in the order in which they are tried. As a decorator, it adds a function's rules."""

    def __init__(self) -> None:
        self.rules: list[Rule[Result]] = []

    def __call__(self, *patterns: str) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
        def add(action: Callable[..., Result]) -> Callable[..., Result]:
            self.rules += [Rule(pattern, action) for pattern in patterns]
            return action

        return add

    def matches(
        self, tokens: Tokens, how: Callable[[str, Tokens], Match | None] = fullmatch
    ) -> Iterator[tuple[Callable[..., Result], Match]]:
        """Yield each rule that matches. One with `_+?` is also tried with a greedy `_+`."""
        for pattern, action in self.rules:
            if shortest := how(pattern, tokens):
                yield action, shortest
                longest = how(pattern.replace("_+?", "_+"), tokens)
                if longest and longest != shortest:
                    yield action, longest


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Translate a pattern into one over a string of keys, in which a space follows each key."""

    def translated(unit: str) -> str:
        return unit if unit in _AS_THEY_ARE else _SYNTAX.get(unit, f"(?:{re.escape(unit)} )")

    return re.compile(f"(?<= )(?:{''.join(map(translated, _UNIT.findall(pattern)))})")


@lru_cache(maxsize=64)
def _keys(tokens: Tokens) -> str:
    return " " + "".join(f"{token.key} " for token in tokens)


def _as_match(found: re.Match[str] | None, tokens: Tokens) -> Match | None:
    if not found:
        return None

    def token_at(offset: int) -> int:
        return found.string.count(" ", 1, max(offset, 1))

    groups = [found.span(group) for group in range(1, found.re.groups + 1)]
    return Match(
        [tokens[token_at(start) : token_at(end)] for start, end in groups],
        tokens[: token_at(found.start())],
        tokens[token_at(found.end()) :],
    )
