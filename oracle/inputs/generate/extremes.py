"""The largest inputs: sizes pushed as far as the bounds, the rules and the limit on size allow.

The first has every size as high as they can all go together. Some cannot all be at their bounds at
once, as with `h * w <= 200000`, so next each size that fell short gets a turn of its own. The order
is chosen so that a search which runs out of time has still reached the bounds. The other styles of
values, the attacks, and inputs with one size high and the rest low, come after.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import isqrt, log
from typing import NamedTuple

from oracle.errors import InputError
from oracle.inputs.generate import distributions
from oracle.inputs.generate.attacks import ATTACKS
from oracle.inputs.generate.choices import Choices, RandomChoices
from oracle.inputs.generate.distributions import Distribution, Request
from oracle.inputs.generate.grids.boards import corridor
from oracle.inputs.generate.repair import Repairer
from oracle.inputs.generate.sampler import Sampler, Style
from oracle.inputs.generate.sizing import Sizing, capped, crowded
from oracle.inputs.model.bounds import highest_bound, stated_bound
from oracle.inputs.model.input import Input
from oracle.inputs.model.recording import MAX_GENERATED_VALUES, MAX_VALUES, TooLarge
from oracle.inputs.model.slots import clamp
from oracle.inputs.model.spans import Size
from oracle.inputs.model.structure import InputModel
from oracle.message import say

#: A call with no more values than this, at its first use, is taken for a part of the header.
_HEADER_VALUES = 4
#: A style is tried at this size first, since at full size a failure takes seconds.
_TRIAL_SIZE = 30
#: The highest cap is found exactly for an input of up to this many values, and else to an eighth.
_EXACT_VALUES = 5000
#: Inputs of these sizes show how quickly an input grows with its sizes.
_GAUGES = (32, 128)
#: An input that cannot reach its bounds is aimed at this many values, and this many are enough.
_AIMED_VALUES = 0.95 * MAX_GENERATED_VALUES
_ENOUGH_VALUES = 0.6 * MAX_GENERATED_VALUES
#: No size is asked to go higher. This leaves room for a header.
_TOP = MAX_GENERATED_VALUES - 100


def _under_a_high_header(distribution: Distribution) -> Distribution:
    """A header often bounds the values after it, or is what they are compared with."""

    def values(choices: Choices, request: Request) -> list[int]:
        is_first_call = not request.last
        is_header = request.n <= _HEADER_VALUES and is_first_call
        return (distributions.greatest if is_header else distribution)(choices, request)

    return values


STYLES = {
    "random": Style(distributions.uniform, "random"),
    "greatest": Style(distributions.greatest, "path"),
    "different": Style(_under_a_high_header(distributions.all_different), "spider"),
    "least": Style(distributions.least, "star"),
    "corridor": Style(distributions.uniform, cells=partial(corridor, swapped=False)),
    "swapped-corridor": Style(distributions.uniform, cells=partial(corridor, swapped=True)),
    "alternating": Style(distributions.alternating, "deep"),
    "ascending": Style(distributions.ascending, "caterpillar"),
    "descending": Style(distributions.descending, "binary"),
    "equal": Style(distributions.equal, "broom"),
    "blank": Style(_under_a_high_header(distributions.least), "star"),
}


class _Plan(NamedTuple):
    """Which sizes go up: all of them, or one at the expense of the others."""

    favoured: Size | None = None
    #: What the others do: go as "high" as they can, stay "low", or be "balanced". With
    #: "crowded" there are the most cases, of which one is large.
    others: str = "high"


class _Fit(NamedTuple):
    """The highest sizes that were found to work for a plan."""

    sizing: Sizing
    input: Input
    #: The name of the style that `input` has.
    style: str


class Extremes:
    """The steps are the same each time. None is a step that is needless, or that has failed."""

    def __init__(
        self,
        model: InputModel,
        repairer: Repairer,
        keep_probable_rules: bool,
        styles: Sequence[str],
    ) -> None:
        self._model, self._repairer = model, repairer
        self._keep_probable_rules = keep_probable_rules
        self._sizes = model.sizes
        self._max_values = MAX_GENERATED_VALUES
        self._styles = list(filter(self._passes_trial, styles)) or list(styles[:2])
        self._sizings: dict[_Plan, Sizing | None] = {}
        self._made: set[tuple[_Plan, str]] = set()
        self._texts: set[int] = set()
        self._at_bounds: set[Size] = set()
        self._all_fit_together = False
        self._first_cap = self._cap_that_fits()

    def inputs(self, skip: int = 0) -> Iterator[Input | None]:
        """The first `skip` items are None, and cost nothing."""
        for step, (plan, style, only_if_short) in enumerate(self._steps()):
            is_needed = not (only_if_short and plan.favoured in self._at_bounds)
            yield self._new_input(plan, style) if step >= skip and is_needed else None

    def _steps(self) -> Iterator[tuple[_Plan, str, bool]]:
        """Yield a plan, a style, and whether to skip it once its size has reached its bound."""
        first, *others = self._styles
        lopsided = [_Plan(size, rest) for size in self._sizes for rest in ("low", "high")]
        if len(self._sizes) < 2:
            lopsided = []
        yield _Plan(), first, False
        if any(map(self._model.counts_cases, self._sizes)):
            yield _Plan(others="crowded"), first, False
        yield from ((plan, first, True) for plan in lopsided)
        yield from ((_Plan(), style, False) for style in (*others[:2], *self._attacks()))
        # These need no search for sizes that fit together, which can take long.
        low = [plan for plan in lopsided if plan.others == "low"]
        yield from ((plan, style, False) for style in self._styles[:2] for plan in low)
        if lopsided:
            lopsided.insert(0, _Plan(others="balanced"))
        yield from ((plan, first, False) for plan in lopsided)
        yield from ((_Plan(), style, False) for style in others[2:])
        yield from ((plan, style, False) for style in others[:1] for plan in lopsided)

    def _attacks(self) -> list[str]:
        trial = self._make(capped(self._model, _TRIAL_SIZE), "equal")
        if not isinstance(trial, Input):
            return []
        bound = highest_bound(self._model, self._sizes)
        return [name for name, attack in ATTACKS.items() if attack.applies_to(trial, bound)]

    def _new_input(self, plan: _Plan, style: str) -> Input | None:
        if (plan, style) in self._made or self._is_redundant(plan):
            return None
        found = None
        if plan not in self._sizings:
            fit = self._fit(plan)
            self._sizings[plan] = fit.sizing if fit else None
            if fit and (fit.style == style or style == self._styles[0]):
                found, style = fit.input, fit.style
        self._made.add((plan, style))
        if not found and (sizing := self._sizings[plan]):
            result = self._make(sizing, style)
            found = result if isinstance(result, Input) else None
        if not found or hash(found.text) in self._texts:
            return None
        self._texts.add(hash(found.text))
        kind = "lopsided" if plan.favoured or plan.others == "crowded" else "largest"
        return found.named(style if style in ATTACKS else f"{kind}-{style}")

    def _is_redundant(self, plan: _Plan) -> bool:
        """If all sizes reach their bounds together, only the plans with low sizes add anything."""
        return self._all_fit_together and plan != _Plan() and plan.others not in ("low", "crowded")

    def _fit(self, plan: _Plan) -> _Fit | None:
        model, favoured = self._model, plan.favoured
        if plan.others == "balanced":
            top = isqrt(highest_bound(model, self._sizes))
            fit = self._highest(lambda cap: capped(model, cap), min(top, _TOP))
        elif plan.others == "crowded":
            fit = self._crowded()
        elif plan.others == "low":
            fit = self._highest(lambda value: capped(model, 1, favoured, value), _TOP)
        elif favoured:
            fit = self._highest(lambda cap: capped(model, cap, favoured, _TOP), _TOP)
        else:
            first = self._first_cap
            fit = self._highest(lambda cap: capped(model, cap), max(first, _TOP), first)
        reached = fit.input.sizes if fit else {}
        at_bounds = set()
        for size in self._sizes:
            value, bound = reached.get(size.label, (0, 1))
            if value >= max(bound, stated_bound(model, size)):
                at_bounds.add(size)
        self._at_bounds |= at_bounds
        if plan == _Plan():
            self._all_fit_together = len(at_bounds) == len(self._sizes)
        return fit

    def _crowded(self) -> _Fit | None:
        """Under a bound on the sum, the most cases may leave no room for a large one. Half do."""
        style = self._styles[0]
        for share in (1, 0.5):
            sizing = crowded(self._model, _TOP, share)
            if isinstance(result := self._make(sizing, style), Input):
                return _Fit(sizing, result, style)
        return self._highest(lambda cap: crowded(self._model, cap), _TOP)

    def _cap_that_fits(self) -> int:
        """Foresee how high all sizes can go within the limit, from how two small inputs grow.

        An input of a few long calls is quick to make. If it can reach its bounds within the limit
        on inputs that are read, it gets that higher limit.
        """
        small, large = (self._make(capped(self._model, cap), self._styles[0]) for cap in _GAUGES)
        if not (isinstance(small, Input) and isinstance(large, Input) and small.measure.values):
            return _TOP
        power = log(large.measure.values / small.measure.values, _GAUGES[1] / _GAUGES[0])
        bound = highest_bound(self._model, self._sizes)
        at_bounds = (large.measure.values - _HEADER_VALUES) * (bound / _GAUGES[1]) ** round(power)
        if len(small.calls) == len(large.calls) and _AIMED_VALUES < at_bounds <= MAX_VALUES:
            self._max_values = MAX_VALUES
            return bound
        room = _AIMED_VALUES / large.measure.values
        return clamp(int(_GAUGES[1] * room ** (1 / max(1, power))), _GAUGES[1], _TOP)

    def _highest(
        self, sizing_for: Callable[[int], Sizing], top: int, first: int = 0
    ) -> _Fit | None:
        """Find nearly the highest cap that works. After a failure it climbs, as that is cheaper."""
        best, works, fails = None, 0, top + 1
        cap, obstacle, slack = first or top, _obstacle(TooLarge()), 0
        while fails > works + 1 + slack:
            result = self._in_any_style(sizing_for(cap))
            if isinstance(result, _Fit) and best and _has_lower_size(result.input, best.input):
                fails = cap  # It keeps a rule only because a repair lowered some size.
            elif isinstance(result, _Fit):
                best, works, values = result, cap, result.input.measure.values
                slack = cap // 8 if values > _EXACT_VALUES else 0
                if values > _ENOUGH_VALUES or not _is_held_at(cap, result.input):
                    break
            else:
                fails, obstacle = cap, _obstacle(result)
            climb = clamp(isqrt(works * fails), works + 1, max(1, 8 * works))
            cap = climb if fails <= top else top
        if best and (fails <= top or best.input.measure.values > _ENOUGH_VALUES):
            best.input.obstacle = obstacle
        return best

    def _in_any_style(self, sizing: Sizing) -> _Fit | InputError:
        """Try the first few styles, since a rule may be within the reach of only one of them."""
        errors = []
        for style in self._styles[:3]:
            result = self._make(sizing, style)
            if isinstance(result, Input):
                return _Fit(sizing, result, style)
            errors.append(result)
            if isinstance(result, TooLarge):
                break
        return errors[0]

    def _passes_trial(self, style: str) -> bool:
        """Whether the style can keep the rules. Sizes are lowered if they are the trouble."""
        trials = (self._make(capped(self._model, cap), style) for cap in (_TRIAL_SIZE, 3))
        return any(isinstance(one, Input) and STYLES[style].suits(one) for one in trials)

    def _make(self, sizing: Sizing, style: str) -> Input | InputError:
        chosen = ATTACKS[style].style if style in ATTACKS else STYLES[style]
        sampler = Sampler(self._model, RandomChoices(style), sizing, self._max_values, chosen)
        try:
            return self._repairer.sample(sampler, keep_probable_rules=self._keep_probable_rules)
        except InputError as error:
            return error.with_traceback(None)  # The frames hold a million calls.


def _has_lower_size(given: Input, other: Input) -> bool:
    """Whether some size that is at its bound in the other input has left it in this one."""
    at_bounds = {label: value for label, (value, bound) in other.sizes.items() if value == bound}
    return any(
        value < min(bound, at_bounds.get(label, 0)) for label, (value, bound) in given.sizes.items()
    )


def _is_held_at(cap: int, given: Input) -> bool:
    """Whether a higher cap could make some size of the input larger."""
    return any(cap <= value < bound for value, bound in given.sizes.values())


def _obstacle(error: InputError) -> str:
    if isinstance(error, TooLarge):
        return say("oracle makes no input of over {most:,} values", most=MAX_GENERATED_VALUES)
    return say("larger inputs broke this rule: {rule}", rule=error.args[0])
