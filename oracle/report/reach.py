"""Word how far the inputs of a check reached, and warn if that was not far enough."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from oracle.inputs.model.spans import SizeLabel
from oracle.message import Message, clauses, joined, say
from oracle.report.result import Reach, Report
from oracle.search.reach import SizeReach, ValueReach
from oracle.verdicts import Note

BOUNDS_NOT_REACHED = "bounds-not-reached"
#: A sentence names no more sizes than this. The JSON has them all.
_MAX_NAMED = 6
#: A value below this is written in full. Some have thousands of digits.
_WRITTEN_OUT = 10**20


def with_reach(
    report: Report, sizes: Sequence[SizeReach], cause: str = "", values: Sequence[ValueReach] = ()
) -> Report:
    """Add the reach to a report. `cause` explains any shortfall that has no obstacle of its own."""
    entries = tuple(Reach(size.label.line, size.bound, size.tried, size.checked) for size in sizes)
    report = replace(report, reach=entries)
    if sizes:  # A value is then worth naming only if its large ones went unchecked.
        named = {size.label.name for size in sizes}
        values = [one for one in values if 2 * one.checked < one.tried and one.name not in named]
    if not ((sizes or values) and report.found_nothing):
        return report
    phrases = dict.fromkeys([*map(_how_far, sizes), *map(_how_large, _grouped(values))])
    summary = joined(list(phrases)[:_MAX_NAMED])
    warnings = [note for note in report.warnings if note.id != BOUNDS_NOT_REACHED]
    shortfalls = [_shortfall(size, cause) for size in sizes if size.falls_short]
    if shortfalls:
        message = clauses(list(dict.fromkeys(shortfalls))[:_MAX_NAMED])
        warnings.append(Note(BOUNDS_NOT_REACHED, message))
    return replace(report, warnings=tuple(warnings), _reach_summary=summary)


def _how_far(size: SizeReach) -> Message:
    facts = {"name": name_of(size.label), "tried": size.tried, "bound": size.bound}
    if size.tried and not size.checked:
        return say("{name} up to {tried:,} of {bound:,} (no answers checked)", **facts)
    template = "{name} up to {tried:,} of {bound:,} (answers checked up to {checked:,})"
    return say(template, **facts, checked=size.checked)


def _grouped(values: Sequence[ValueReach]) -> list[list[ValueReach]]:
    """Put together the values that reached equally far, so that one phrase can name them all."""
    groups: dict[tuple[int, int], list[ValueReach]] = {}
    for value in values:
        groups.setdefault((value.tried, value.checked), []).append(value)
    return list(groups.values())


def _how_large(group: list[ValueReach]) -> Message:
    value, names = group[0], joined([one.name or say("values") for one in group])
    facts = {"name": names, "tried": _number(value.tried)}
    if not value.checked:
        return say("{name} up to {tried} (no answers checked)", **facts)
    template = "{name} up to {tried} (answers checked up to {checked})"
    return say(template, **facts, checked=_number(value.checked))


def _number(value: int) -> str:
    return f"{value:,}" if value < _WRITTEN_OUT else f"{Decimal(value):.1e}"


def _shortfall(size: SizeReach, cause: str) -> Message:
    return say(
        "{name} reached only {tried:,} of {bound:,}, because {cause}",
        name=name_of(size.label),
        tried=size.tried,
        bound=size.bound,
        cause=size.obstacle or cause or say("oracle could not make a larger input"),
    )


def name_of(size: SizeLabel) -> str:
    if size.kind == "repeat":
        return say("the number of cases")
    if size.kind == "word":
        return say("the length of {name}", name=size.name or say("the string"))
    return size.name or say("the number of items")
