"""One run of a description: each slot is filled from a source, and the call is recorded."""

from collections.abc import Callable
from typing import Any, NamedTuple

from oracle.errors import Illegal, InputError
from oracle.inputs.model.calls import Call, Calls
from oracle.inputs.model.sites import Site
from oracle.inputs.model.slots import Grid, Slot, Values
from oracle.message import say

#: No input that oracle reads may have more cells than this, or more other values.
MAX_VALUES = 4_000_000
#: The same for the inputs that it makes. A million cells and half a million queries fit.
MAX_GENERATED_VALUES = 1_600_000


class TooLarge(InputError):
    """The input has more values than its source allows."""

    @classmethod
    def over(cls, limit: int) -> "TooLarge":
        return cls(say("that is over the limit of {most:,} values", most=limit))


class Violation(NamedTuple):
    """A rule that an input breaks."""

    rule: str
    #: The place that states the rule. Unlike its wording, this is the same each time.
    site: Site
    #: How many calls had been made by then.
    end: int
    #: Which value of the last call is at fault, if that is known.
    offset: int | None = None


class Source:
    """Fills slots. This base class gives each slot its simplest values."""

    #: Whether the input exists already, or is being made.
    parses = False
    #: Whether it may choose new values by chance, and so may choose a size at its bound.
    samples = False
    #: Whether its values can be ones that their slot does not allow.
    needs_checking = False
    #: Whether a probable rule is to be treated as any other. Otherwise breaking one is only noted.
    keeps_probable_rules = False

    def __init__(self, max_values: int = MAX_VALUES) -> None:
        self.max_values = max_values

    def fill(self, site: Site, slot: Slot, before: Calls) -> Values:
        return slot.fit(())

    def reject(self, violation: Violation, calls: Calls) -> None:
        """Hear of a broken rule. If this returns, the run goes on as if the rule had held."""
        raise Illegal(violation.rule)

    def mark(self) -> Any:
        """Return its place in the values that it gives out, if it gives them out in an order."""
        return None

    def rewind(self, mark: Any) -> None:
        """Go back to a place that `mark` returned."""


class Recorder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.calls: list[Call] = []
        #: The reasons of the probable rules that were broken, each once and in order.
        self.broken_rules: dict[str, None] = {}
        self.has_probable_rules = False
        #: The slot that could not be filled, if the run has ended on one.
        self.unfilled: tuple[Site, Slot] | None = None
        #: What is left for cells and for other values. A full grid still has room for its header.
        self._room = {True: source.max_values, False: source.max_values}

    def take(self, site: Site, slot: Slot) -> Values:
        """Fill a slot and record the call. Raises Illegal or TooLarge."""
        source, is_grid = self.source, type(slot) is Grid
        if reason := slot.impossibility():
            self.unfilled = site, slot
            self.reject(reason, site)
            raise Illegal(reason)
        if (slot.lengths.start or slot.rows or 1) > self._room[is_grid]:
            self.unfilled = site, slot
            raise TooLarge.over(source.max_values)
        values = source.fill(site, slot, self.calls)
        self._room[is_grid] -= len(values) or 1
        self.calls.append(Call(site, slot, values))
        if source.needs_checking and (bad := slot.bad_value(values)):
            self.reject(bad.rule, site, bad.offset)
            raise Illegal(bad.rule)
        return values

    def take_back(self, kept: int, mark: Any) -> None:
        """Undo all but the first `kept` calls. `mark` is the source's, from just after those."""
        for call in self.calls[kept:]:
            self._room[type(call.slot) is Grid] += len(call.values) or 1
        del self.calls[kept:]
        self.source.rewind(mark)

    def probably(self, holds: bool, why: str, site: Site) -> None:
        self.has_probable_rules = True
        if not holds and self.source.keeps_probable_rules:
            self.reject(why, site)
        elif not holds:
            self.broken_rules[why] = None

    def reject(self, rule: str, site: Site, offset: int | None = None) -> None:
        self.source.reject(Violation(rule, site, len(self.calls), offset), self.calls)


class Outcome(NamedTuple):
    """What a description gives, beside the calls that it made."""

    #: The arguments of `solve`.
    arguments: tuple[Any, ...] = ()
    #: The text, if the description writes that itself. By default it follows from the calls.
    text: str | None = None


#: A Python `read` or a testlib validator: anything that asks a Recorder for values.
Description = Callable[[Recorder], Outcome]
