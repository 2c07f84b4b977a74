"""A format that a description states in full, so that inputs can be made from it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from math import inf, prod

from oracle.errors import Illegal, InputError
from oracle.inputs.formats.base import Format, Stream
from oracle.inputs.generate import distributions
from oracle.inputs.generate.choices import Choices, RandomChoices
from oracle.inputs.generate.enumeration import Enumeration
from oracle.inputs.generate.extremes import STYLES, Extremes
from oracle.inputs.generate.ladder import ladder
from oracle.inputs.generate.mutation import mutated
from oracle.inputs.generate.repair import Repairer
from oracle.inputs.generate.sampler import Sampler, Style
from oracle.inputs.generate.sizing import Sizing, SmallSizes, capped, random_up_to
from oracle.inputs.generate.variation import variations
from oracle.inputs.model.bounds import attainable_bound, stated_bound
from oracle.inputs.model.calls import Calls
from oracle.inputs.model.input import Input, SizeValues
from oracle.inputs.model.parsing import parse_with
from oracle.inputs.model.reader import Read, ReadFunction
from oracle.inputs.model.recording import MAX_GENERATED_VALUES, Description, Source, TooLarge
from oracle.inputs.model.replay import Replay
from oracle.inputs.model.spacing import Spacing
from oracle.inputs.model.spans import SizeLabel
from oracle.inputs.model.structure import InputModel

#: The typical size of each generated input is one of these. Most bugs show by a size of 13.
_TYPICAL_SIZES = (*(3, 4, 6, 7, 8, 9, 10, 10, 11, 12, 13, 13, 13) * 3, 20, 26)
_SMALL_TYPICAL_SIZES = (3, 4, 5, 6, 7, 8, 9, 10, 12)
#: The sizes of a medium input go up to one of these.
_MEDIUM_SIZES = (17, 24, 33, 50, 70, 100, 150, 260)
#: A brute force can often still answer an input of this many values.
_MEDIUM_MAX_VALUES = 2000
#: Variations of an input are given up after this many in a row break a rule.
_MOST_REFUSALS = 3
#: With more values than this, even two choices for each give too many inputs to list.
_MOST_COUNTED_VALUES = 20
#: A draw that is too large is repeated this often. The limit on its values doubles every second
#: time after the sixth, since the smallest legal input may itself be large.
_DRAW_ATTEMPTS = 24
#: Inputs of these sizes are drawn first of all, to meet the format's sites and find its sizes.
_EXPLORING_SIZES = (9, 9, 5, 30)
_EXPLORING_MAX_VALUES = 20_000
_EMPTY_LINE = re.compile(r"\n[^\S\n]*\n")


class DescribedFormat(Format):
    draws = True

    def __init__(self, description: Description) -> None:
        super().__init__()
        self._model = InputModel(description)
        self._repairer = Repairer(self._model)
        #: The styles of value that its extremes have.
        self.extreme_styles: Sequence[str] = list(STYLES)

    @cached_property
    def model(self) -> InputModel:
        """The model, with its sizes found. They are then the same whatever is drawn later."""
        for seed, size in enumerate(_EXPLORING_SIZES):
            sizing, style = capped(self._model, size), Style(distributions.uniform)
            sampler = Sampler(
                self._model, RandomChoices(seed), sizing, _EXPLORING_MAX_VALUES, style
            )
            with suppress(InputError):
                self._repairer.sample(sampler)
        return self._model

    def parse(self, text: str) -> Input:
        return parse_with(self._model, text)

    def rebuild(self, draft: Calls, original: Input) -> Input | None:
        fallback = Source(original.measure.values + len(original.calls) + 1)
        try:
            return self.model.run(Replay(draft, fallback))
        except InputError:
            return None

    def find_sizes(self) -> None:
        _ = self.model

    def tiny(self) -> Enumeration:
        return Enumeration(self._model)

    def estimated_count(self) -> float:
        """Multiply the ranges of the values of a largest input. Rules only make the count less."""
        style = Style(distributions.greatest)
        try:
            largest = self.sample(
                RandomChoices(0), lambda size, lo, hi: hi, style, _MOST_COUNTED_VALUES
            )
        except InputError:
            return inf
        if any(map(self.model.counts_cases, self.model.sizes)):
            return inf
        bounds = (call.slot.bounds(at) for call in largest.calls for at in range(len(call.values)))
        return prod(hi - lo + 1 for lo, hi in bounds)

    def sample(
        self,
        choices: Choices,
        sizing: Sizing,
        style: Style | None = None,
        max_values: int = MAX_GENERATED_VALUES,
    ) -> Input:
        """Make an input with the given sizes and style. Raises Illegal or TooLarge."""
        return self._repairer.sample(Sampler(self.model, choices, sizing, max_values, style))

    def draw(self, choices: Choices, *, small: bool = False) -> Input | None:
        typical = choices.pick(_SMALL_TYPICAL_SIZES if small else _TYPICAL_SIZES)
        for attempt in range(_DRAW_ATTEMPTS):
            max_values = (2 * typical * typical + 30) << max(0, attempt // 2 - 2)
            try:
                sizing = SmallSizes(self.model, choices, typical)
                return self.sample(choices, sizing, max_values=max_values)
            except TooLarge:
                continue
            except Illegal as error:
                self.blame[error.args[0]] += 1
                break
        return None

    def mutate(self, choices: Choices, parent: Input) -> Input | None:
        if not parent.calls:
            return None
        sizing = SmallSizes(self.model, choices, typical=8)
        sampler = Sampler(self.model, choices, sizing, 2 * parent.measure.values + 30)
        try:
            return self._repairer.sample(sampler, *mutated(choices.bulk(), parent))
        except InputError:
            return None

    def draw_medium(self, choices: Choices) -> Input | None:
        sizing = random_up_to(self.model, choices, choices.pick(_MEDIUM_SIZES))
        with suppress(InputError):
            return self.sample(choices, sizing, max_values=_MEDIUM_MAX_VALUES)
        return None

    def variations(self, choices: RandomChoices, parent: Input) -> Stream:
        """Stop once a few in a row are refused, since a rule may want more than chance gives."""
        refusals = 0
        for draft in variations(choices, parent):
            varied = self.rebuild(draft, parent)
            yield varied
            refusals = 0 if varied else refusals + 1
            if refusals == _MOST_REFUSALS:
                return

    def large(self, seed: int) -> Stream:
        if any(size.sets_length for size in self.model.sizes):
            yield from ladder(self.model, self._repairer, seed)

    def extremes(self, skip: int = 0) -> Stream:
        """Those that keep the probable rules come first, since a failure among them is sure."""
        for keeps_rules in (True, False) if self.model.has_probable_rules else (False,):
            extremes = Extremes(self.model, self._repairer, keeps_rules, self.extreme_styles)
            for given in extremes.inputs(skip):
                skip -= 1
                yield given

    def size_bounds(self, reached: SizeValues) -> dict[SizeLabel, int]:
        bounds = {label: hi for label, (_, hi) in reached.items()}
        for size in self.model.sizes:
            value, hi = reached.get(size.label, (0, 0))
            stated = max(hi, stated_bound(self.model, size))
            bounds[size.label] = attainable_bound(self.model, size, value, stated)
        return bounds


class ReadFormat(DescribedFormat):
    """The format that a problem file's `read` states."""

    def __init__(self, read: Read, samples: Sequence[str] = ()) -> None:
        """The `samples` show where its inputs have empty lines."""
        super().__init__(ReadFunction(read))
        self.read = read
        self.has_irregular_spacing = False
        if any(_EMPTY_LINE.search(sample.strip()) for sample in samples):
            spacing = Spacing((sample, self.parse(sample).calls) for sample in samples)
            self._model.write, self.has_irregular_spacing = spacing.text_of, spacing.is_irregular
