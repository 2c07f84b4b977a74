"""Put the lines that the sentences describe together into a layout."""

import re
from dataclasses import dataclass, field, replace

from oracle.statements.description import Item, Line, Loop, Variants
from oracle.statements.formulas import (
    DOTS,
    Formula,
    Name,
    NotUnderstood,
    Number,
    number,
    operands_of,
    rewritten,
)
from oracle.statements.reading.latex import parse_formula, undecorated
from oracle.statements.reading.lines import LineSentence, Values
from oracle.statements.reading.patterns import search
from oracle.statements.reading.tokens import Tokens

_ROW, _COLUMN = Name("i"), Name("j")
_INDICES = {_ROW, _COLUMN, Name("k")}
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*'?(?: ?_ ?(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w))?|…")
#: More values than this, with no names, are read as a list.
_MOST_UNNAMED = 4


@dataclass
class Declared:
    """A phrase's values, as constraints can refer to them."""

    phrase: Values
    #: A formula, without dollar signs, such as `u,v` or `a_i`.
    subject: str
    is_list: bool
    in_rows: bool = False

    @property
    def is_number(self) -> bool:
        return not (self.is_list or self.in_rows or self.phrase.is_text)


@dataclass
class _Part:
    """Lines that are repeated together, such as those of a test case."""

    count: Formula
    name: str
    items: list[Item] = field(default_factory=list)


class LayoutBuilder:
    """Takes the sentences about lines in order. Raises NotUnderstood if one does not fit."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        #: When a statement uses a name again for another value, the new one gets an underscore.
        #: After `{"x": "x_"}`, every later mention of x means `x_`.
        self.renamed: dict[str, str] = {}
        self._parts = [_Part(number(1), "")]
        #: The number of lines that were announced and not yet described.
        self._announced: Formula | None = None
        #: Each single value, with its explanation, since it may count what follows.
        self._counts: list[tuple[Name, Tokens]] = []
        #: The names that were in use before the first kind of query.
        self._before_kinds: set[str] = set()

    def layout(self) -> tuple[Item, ...]:
        items: list[Item] = []
        for part in reversed(self._parts[1:]):
            items = [Loop(part.name, number(1), part.count, (*part.items, *items), name=part.name)]
        return (*self._parts[0].items, *items)

    @property
    def awaits_lines(self) -> bool:
        return self._announced is not None

    @property
    def has_kinds(self) -> bool:
        return bool(self._before_kinds)

    def add(self, said: LineSentence, bounded: list[str]) -> list[Declared]:
        """Add the lines that a sentence describes, and return the values that it introduces.

        `bounded` are the formulas near it. A value with no name takes one from them, as in "a
        single integer ($1 ≤ n ≤ 9$)".
        """
        if said.kind:
            return self._add_kind(said)
        if said.joins_line:
            return self._join(said, bounded)
        count = self._formula(said.count) if said.count else None
        self._open_part(said, count)
        if not said.values:
            self._announced = count
            return []
        if count is None and said.is_continuation:
            count = self._announced or self._last_count()
        elif count is None and said.part == "query" and self._parts[-1].name != "queries":
            count = self._announced
        self._announced = None
        if count is not None and (column := self._one_per_line(said, count)):
            return column
        items: list[Item] = []
        declared = [self._place(one, bounded, count is not None, items) for one in said.values]
        line = Line(tuple(items))
        if count is None:
            self._counts += [(one, said.rest) for one in items if isinstance(one, Name)]
        self._parts[-1].items.append(Loop("i", number(1), count, (line,)) if count else line)
        return declared

    def _join(self, said: LineSentence, bounded: list[str]) -> list[Declared]:
        """Append the values to the rows just described, or start a new line if there are none."""
        lines = self._parts[-1].items
        match lines[-1:]:
            case [Loop(body=(Line(before),)) as rows]:
                items = list(before)
                declared = [self._place(one, bounded, True, items) for one in said.values]
                lines[-1] = replace(rows, body=(Line(tuple(items)),))
                return declared
        return self.add(replace(said, joins_line=False), bounded)

    def _add_kind(self, said: LineSentence) -> list[Declared]:
        """Add a kind of query to the lines that were announced. Kinds may share names."""
        items = self._parts[-1].items
        branches: tuple[tuple[str, Line], ...] = ()
        match items[-1:]:
            case [Loop(last=count, body=(Variants(branches),))] if not self._announced:
                items.pop()
            case _:
                count = self._announced or self._last_count()
                self._before_kinds = set(self.names)
        self._announced = None
        written = [_parsed_name(one) for phrase in said.values for one in phrase.names]
        names = [Name(one.name) for one in written if isinstance(one, Name)]
        for name in names:
            if name.name in self._before_kinds:
                self.renamed[name.name] = f"{name.name}_"
        self.names |= {name.name for name in names}
        line = Line(tuple(Name(self.renamed.get(one.name, one.name)) for one in names))
        variants = Variants((*branches, (said.kind, line)))
        items.append(Loop("round", number(1), count, (variants,), name="queries"))
        return []

    def _one_per_line(self, said: LineSentence, count: Formula) -> list[Declared]:
        """Read "The next $n$ lines contain $s_1,…,s_n$" and "Two lines contain $s$ and $t$"."""
        phrase, *others = said.values
        written = _names_in(",".join(phrase.names))
        if others or not written:
            return []
        items = self._parts[-1].items
        is_text = phrase.noun.key == "string"
        if "…" in written and _parsed_name(written[-1]) == Name(written[-1][0], (count,)):
            if said.is_each:
                return []
            (name,) = self._declare([Name(written[-1][0])])
            items.append(Loop("i", number(1), count, (Line((Name(name.name, (_ROW,)),)),)))
            return [Declared(phrase, f"{written[-1][0]}_i", True)]
        if count == number(len(written)) and (is_text or not said.is_each):
            names = [one for one in map(_parsed_name, written) if isinstance(one, Name)]
            items += [Line((name,)) for name in self._declare(names)]
            return [Declared(phrase, ",".join(written), False)]
        return []

    def length_given(self) -> Name | None:
        """Return the first value that was explained as a length."""
        return next(iter(self._explained_as("length|size|number-of (letter|digit)")), None)

    def _explained_as(self, pattern: str) -> list[Name]:
        return [name for name, explanation in self._counts if search(pattern, explanation)]

    def in_scope(self, formula: Formula) -> Formula:
        """Return the formula with each reused name replaced as `renamed` says."""

        def rename(part: Formula) -> Formula:
            if isinstance(part, Name) and part.name in self.renamed:
                return Name(self.renamed[part.name], part.indices)
            return part

        return rewritten(formula, rename)

    def _formula(self, text: str) -> Formula:
        return self.in_scope(parse_formula(text, frozenset(self.names)))

    def _last_count(self) -> Name:
        if not self._counts:
            raise NotUnderstood
        return self._counts[-1][0]

    def _open_part(self, said: LineSentence, count: Formula | None) -> None:
        """Start the loop over test cases, or over queries of several lines, if this line does."""
        if len(self._parts) == len(self._parts[0].items) == len(self._counts) == 1:
            first = self._last_count()
            is_one_line = count == first or (said.is_continuation and not count)
            is_one_line |= any(one.count == first.name for one in said.values)
            if (said.part or self._explained_as("case")) and not is_one_line:
                if said.values:
                    self._parts.append(_Part(first, "cases"))
                    self._announced = None
                return
        is_query = said.part == "query" and len(self._parts) == 1
        if is_query and said.values and count is None and self._counts:
            counts = self._explained_as("query")
            self._parts.append(_Part(counts[-1] if counts else self._last_count(), "queries"))
            self._announced = None

    def _place(
        self, phrase: Values, bounded: list[str], in_rows: bool, items: list[Item]
    ) -> Declared:
        """Add a phrase's values to the items of its line."""
        count = self._formula(phrase.count) if phrase.count else None
        written = self._names_of(phrase)
        is_text, is_word = phrase.is_text, phrase.are_letters and "…" not in written
        row = (_ROW,) if in_rows else ()
        if is_text and count and len(written) < 2 and (is_word or not written):
            written, count = written or self._unnamed([], None, True), None if is_word else count
        written = written or self._unnamed(bounded, count, is_text)
        names = [DOTS if one == "…" else _parsed_name(one) for one in written]
        if DOTS in names or (count and count != number(len(names))):
            base = self._add_list(names, count, row, items)
            return Declared(phrase, f"{base}_{{i,j}}" if in_rows else f"{base}_i", True)
        fresh = self._declare([one for one in names if isinstance(one, Name)])
        for name in fresh:
            has_row = in_rows and (name.indices[-1] in _INDICES if name.indices else is_text)
            items.append(Name(name.name, (*name.indices[:-1], _ROW)) if has_row else name)
        subjects = [
            f"{one}_i" if in_rows and is_text and "_" not in one else one for one in written
        ]
        return Declared(phrase, ",".join(subjects), False, in_rows)

    def _names_of(self, phrase: Values) -> list[str]:
        """A value may be named by its bounds, as in "an integer $1 ≤ k ≤ n$"."""
        source = ",".join(phrase.names)
        if "…" in source or not re.search("[≤<]", source):
            return _names_in(source)
        return [name for name in _names_in(source) if name[0] not in self.names]

    def _add_list(
        self, names: list[Formula], count: Formula | None, row: tuple[Name, ...], items: list[Item]
    ) -> str:
        first, last = names[0], names[-1]
        if DOTS in names[:-1]:  # What follows the end of the list starts its explanation.
            last = names[names.index(DOTS) + 1]
        bases = {one.name for one in names if isinstance(one, Name)}
        if not isinstance(first, Name) or len(bases) > 1:
            raise NotUnderstood
        start: Formula = number(1)
        end = count
        if DOTS in names and isinstance(last, Name) and first.indices and last.indices:
            lowest = operands_of(first.indices[-1], "*")[-1]
            if isinstance(lowest, Number) and (count is None or lowest != start):
                start, end = lowest, self.in_scope(last.indices[-1])
        if end is None:
            raise NotUnderstood
        (name,) = self._declare([Name(first.name)])
        index = _COLUMN if row else _ROW
        items.append(Loop(index.name, start, end, (Name(name.name, (*row, index)),), " "))
        return first.name

    def _unnamed(self, bounded: list[str], count: Formula | None, is_text: bool) -> list[str]:
        """Take the names that the sentence bounds and has not introduced, or else invent some."""
        formulas = re.sub(r'\\[a-z]+|"\w*"|\b(?:min|max)\b', " ", undecorated(" ".join(bounded)))
        found = {one.partition("_")[0].strip(): one for one in reversed(_NAME.findall(formulas))}
        new = [one for base, one in reversed(found.items()) if base not in {*self.names, *"ij…"}]
        amount = 1
        if isinstance(count, Number) and count.value <= _MOST_UNNAMED and len(new) != 1:
            amount = int(count.value)
        spare = [one for one in ("stuvw" if is_text else "abcdxyz") if one not in self.names]
        return new[:amount] if len(new) >= amount else spare[:amount]

    def _declare(self, names: list[Name]) -> list[Name]:
        """Note new names. `x_2` may join `x_1`, but a second `x_i` needs a name of its own."""
        if not names:
            raise NotUnderstood
        for name in names:
            is_numbered = name.indices and name.indices[-1] not in _INDICES
            if name.name in self.names and not is_numbered:
                self.renamed[name.name] = self.renamed.get(name.name, name.name) + "_"
        self.names |= {name.name for name in names}
        return [Name(self.renamed.get(one.name, one.name), one.indices) for one in names]


def _parsed_name(written: str) -> Formula:
    return parse_formula(written, frozenset([written.partition("_")[0].strip()]))


def _names_in(formula: str) -> list[str]:
    return _NAME.findall(re.sub(r"\[(\w)\]", r"_\1", undecorated(formula)))
