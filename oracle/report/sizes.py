"""Put the size of an input into words."""

from oracle.message import Message, counted, say
from oracle.problems.case import Case

#: A grid of more cells than this cannot be taken in by eye, so its name is given as well.
_MAX_UNNAMED_CELLS = 100


def describe_input(case: Case) -> Message:
    """Describe an input by its size, as in "a grid of 300x300 (spiral)"."""
    grids = case.input.grids
    if len(grids) == 1:
        size = say("a grid of {rows}x{cols}", rows=grids[0].slot.rows, cols=grids[0].slot.cols)
    elif grids:
        cells = counted(case.size, "cell")
        size = say("{grids} grids of {cells} in all", grids=len(grids), cells=cells)
    else:
        size = say("an input of {values}", values=_values_and_letters(case))
    if case.input.name and (case.size > _MAX_UNNAMED_CELLS or not grids):
        return say("{size} ({name})", size=size, name=case.input.name)
    return size


def unit_of(case: Case) -> Message:
    """Name what the size of an input counts."""
    letters = case.input.measure.letters
    if case.input.grids:
        return say("cells")
    if not letters:
        return say("values")
    return say("letters") if letters == case.size else say("values and letters")


def _values_and_letters(case: Case) -> Message:
    letters = case.input.measure.letters
    values = counted(case.size - letters, "value")
    if not letters:
        return values
    if letters == case.size:
        return counted(letters, "letter")
    return say("{values} and {letters}", values=values, letters=counted(letters, "letter"))
