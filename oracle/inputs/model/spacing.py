"""Where a format has empty lines, as its samples show. `read` need not mention them.

A line is known by the site that reads it, and by the site of the line before. So an empty line
between two test cases is told from one before the first.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from oracle.inputs.model.calls import Call, Calls, text_of
from oracle.inputs.model.sites import Site
from oracle.inputs.model.slots import LINE_END

#: The sites of the line before and of this one. The first is None among the rows of one call.
_Place = tuple[Site | None, Site]


class Spacing:
    def __init__(self, samples: Iterable[tuple[str, Calls]]) -> None:
        """Each sample is a text, with the calls that it was parsed into."""
        seen: dict[_Place, set[int]] = defaultdict(set)
        #: The samples with their empty lines, by their text without those.
        self._samples: dict[str, str] = {}
        for text, calls in samples:
            gaps = list(_gaps(text, calls))
            for place, gap, _ in gaps[1:]:
                seen[place].add(gap)
            self._samples[text_of(calls)] = "".join("\n" * gap + line for _, gap, line in gaps)
        self._gaps = {place: min(gaps) for place, gaps in seen.items()}
        self._before = {site: gap for (before, site), gap in self._gaps.items() if before and gap}
        #: Whether some line has an empty line before it only some of the time.
        self.is_irregular = any(len(gaps) > 1 for gaps in seen.values())

    def text_of(self, calls: Calls) -> str:
        """Write an input with its empty lines."""
        plain = text_of(calls)
        if plain in self._samples or not any(self._gaps.values()):
            return self._samples.get(plain, plain)
        pieces: list[str] = []
        for (before, site), line in _lines(calls):
            gap = self._gaps.get((before, site), self._before.get(site, 0) if before else 0)
            pieces.append("\n" * gap + line if pieces else line)
        return "".join(pieces)


def _gaps(text: str, calls: Calls) -> Iterator[tuple[_Place, int, str]]:
    """Yield each line of the calls, with how many empty lines the text adds before it."""
    written = text.strip().split("\n")[::-1]
    for place, line in _lines(calls):
        gap = 0
        while line.strip() and written and not written[-1].strip():
            gap += 1
            written.pop()
        if written and (line.strip() or not written[-1].strip()):
            written.pop()
        yield place, gap, line


def _lines(calls: Calls) -> Iterator[tuple[_Place, str]]:
    previous: Site | None = None
    for group in _by_line(calls):
        for line in text_of(group).split("\n")[:-1]:
            yield (previous, group[0].site), f"{line}\n"
            previous = None
        previous = group[0].site


def _by_line(calls: Calls) -> Iterator[list[Call]]:
    """Group the calls that share a line, and leave out those that write nothing."""
    group: list[Call] = []
    for call in calls:
        piece = call.slot.write(call.values)
        if piece or (group and call.slot is LINE_END):
            group.append(call)
            if not piece or piece.endswith("\n"):
                yield group
                group = []
    if group:
        yield group
