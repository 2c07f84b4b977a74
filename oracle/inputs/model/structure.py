"""A description of inputs, together with what has been learned about its sizes."""

from collections.abc import Callable

from oracle.inputs.model.calls import Calls, text_of
from oracle.inputs.model.input import Input
from oracle.inputs.model.probing import probe_size
from oracle.inputs.model.recording import Description, Recorder, Source
from oracle.inputs.model.sites import Site
from oracle.inputs.model.slots import Numbers, Repeat, Slot
from oracle.inputs.model.spans import OWN_LENGTH, Size

#: A header has at most this many numbers. In a longer list, the last position stands for the rest.
HEADER_WIDTH = 6


class InputModel:
    """Runs a description. Each number is probed once, when an input first needs to know of it."""

    def __init__(self, description: Description) -> None:
        self.description = description
        #: Writes the text of an input, unless the description does.
        self.write: Callable[[Calls], str] = text_of
        #: Whether any run so far has met one.
        self.has_probable_rules = False
        #: By site and position. None is a number that was probed and is no size.
        self._probed: dict[tuple[Site, int], Size | None] = {}
        #: The sites of the `r.repeat` loops inside which some length is read.
        self._repeats_of_cases: set[Site] = set()

    @property
    def sizes(self) -> list[Size]:
        """The sizes that are known so far, in the order in which they were first read."""
        return [size for size in self._probed.values() if size]

    def run(self, source: Source) -> Input:
        """Raises Illegal or TooLarge."""
        return self.record(Recorder(source))

    def record(self, recorder: Recorder) -> Input:
        """As `run`, for a caller that wants to see how far a failed run got."""
        arguments, text = self.description(recorder)
        self.has_probable_rules |= recorder.has_probable_rules
        if text is None:
            text = self.write(recorder.calls)
        return Input(text, recorder.calls, self, arguments, tuple(recorder.broken_rules))

    def counts_cases(self, size: Size) -> bool:
        """Whether the size repeats a part of the input that has lengths of its own."""
        if size.position == OWN_LENGTH:
            return size.site in self._repeats_of_cases
        return any(other.sets_length and other.site in size.loop_heads for other in self.sizes)

    def sizes_in(self, site: Site, slot: Slot, calls: Calls, index: int) -> dict[int, Size]:
        if not isinstance(slot, Numbers):
            return self._own_length(site, slot, calls, index)
        start = _values_just_read(site, calls, index)
        positions = [
            min(start + offset, HEADER_WIDTH) for offset in range(slot.cols)[: HEADER_WIDTH + 1]
        ]
        for offset, position in enumerate(positions):
            # Two values cannot show growth. The bounds may be wider in another input.
            if (site, position) not in self._probed and slot.hi - slot.lo >= 2:
                size = probe_size(self.description, calls[:index], site, slot, offset, position)
                if size:
                    size.is_in_a_list = self._is_list(site)
                if size and size.sets_length:
                    self._repeats_of_cases |= _open_repeats(calls[:index])
                self._probed[site, position] = size
        sizes = [self._probed.get((site, position)) for position in positions]
        if sizes and sizes[-1]:
            sizes += sizes[-1:] * (slot.cols - len(sizes))
        return {offset: size for offset, size in enumerate(sizes) if size}

    def _is_list(self, site: Site) -> bool:
        return any(site in size.columns for size in self.sizes)

    def _own_length(self, site: Site, slot: Slot, calls: Calls, index: int) -> dict[int, Size]:
        is_repeat = isinstance(slot, Repeat)
        if (isinstance(slot, Repeat) and slot.done) or (not is_repeat and len(slot.lengths) == 1):
            return {}
        size = self._probed.get((site, OWN_LENGTH))
        if not size:
            size = Size(site, OWN_LENGTH, loop_heads={site: site} if is_repeat else {})
            self._probed[site, OWN_LENGTH] = size
            self._repeats_of_cases |= _open_repeats(calls[:index]) - {site}
        return {OWN_LENGTH: size}


def _open_repeats(calls: Calls) -> set[Site]:
    """Return the sites of the `r.repeat` loops that have not ended by the last of the calls."""
    goes_on = {call.site: call.values[0] for call in calls if isinstance(call.slot, Repeat)}
    return {site for site in goes_on if goes_on[site]}


def _values_just_read(site: Site, calls: Calls, index: int) -> int:
    """Count the values that the site has given in a row, as a header read in a loop does."""
    total = 0
    while index and total < HEADER_WIDTH and calls[index - 1].site is site:
        index -= 1
        total += len(calls[index].values) or 1
    return total
