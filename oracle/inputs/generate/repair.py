"""Make a sampled input keep the rules that `read` states with `require`.

The simplest repair is to draw again the values just before a broken rule, and that is enough for
most small inputs. It fails at scale: if half of 200,000 edges break `u < v`, it takes eighteen runs
to clear them, and a rule such as "the list is sorted" is never met by chance. So there are repairs
that act on the whole table of values at once (`repairs.py`).

Which repair suits which rule is found out once, by trying them all on a few medium inputs. Those
have fixed seeds, so the inputs that a seed gives do not depend on what was generated before.
"""

from collections import defaultdict
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from oracle.errors import Illegal
from oracle.inputs.generate import distributions
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.generate.repairs import REPAIRS, Repair
from oracle.inputs.generate.sampler import Sampler, Style
from oracle.inputs.generate.sizing import capped
from oracle.inputs.generate.tables import tables_of
from oracle.inputs.model.calls import Calls
from oracle.inputs.model.input import Input
from oracle.inputs.model.recording import TooLarge, Violation
from oracle.inputs.model.replay import Replay
from oracle.inputs.model.sites import Site
from oracle.inputs.model.slots import Grid
from oracle.inputs.model.spans import SpanTree
from oracle.inputs.model.structure import InputModel

#: The sizes and distributions of the inputs on which repairs are tried out. Equal values are there
#: to break the rules that random ones break only at full size, such as "all values differ".
_TRIAL_INPUTS = ((25, distributions.uniform), (16, distributions.uniform), (9, distributions.equal))
_TRIAL_MAX_VALUES = 5000
#: An input that is tried out gets this many repairs, since one rule can hide another.
_TRIAL_STEPS = 4
#: A repair has helped if no more than this share of the violations are left.
_PROGRESS = 0.8
#: A small input is drawn again until that has failed this often, before a whole table is repaired.
_REDRAWS_FIRST = 2
#: That is so only up to this many violations. More would take several rounds of drawing again.
_REDRAWN_VIOLATIONS = 2
#: In a large input, drawing again comes first if it has fewer violations than this for each call.
_FEW_VIOLATIONS = 0.02
#: The work that one input may take, in values. A call costs about as much as ten values.
_MAX_WORK = 3_000_000
_CALL_COST = 10
#: An input is costly if one run of it takes this much work.
_COSTLY = 20_000
#: An input gets this many runs however costly it is, and no more than this many however cheap.
_MIN_RUNS = 4
_MAX_RUNS = 60
#: It is given up when drawing again has failed this often in a row,
_MAX_FAILED_REDRAWS = 7
#: or this often if it is costly,
_MAX_FAILED_COSTLY_REDRAWS = 2
#: or this often for an extreme grid. Only one random grid in twenty may have just one `S`.
_MAX_FAILED_GRID_REDRAWS = 48


class _Attempt(NamedTuple):
    calls: Calls
    violations: list[Violation]
    #: The input, if no rule was broken.
    input: Input | None = None

    @property
    def cost(self) -> int:
        return sum(len(call.values) + _CALL_COST for call in self.calls)

    def share_left_in(self, other: "_Attempt") -> float:
        """Return the other's violations, as far as this attempt got, as a share of its own."""
        if other.violations and len(other.calls) < len(self.calls):
            return 1
        left = sum(violation.end <= len(self.calls) for violation in other.violations)
        return left / len(self.violations)


def _max_failed_redraws(sampler: Sampler, attempt: _Attempt, cost: int) -> int:
    if sampler.style and attempt.calls and isinstance(attempt.calls[-1].slot, Grid):
        return _MAX_FAILED_GRID_REDRAWS
    return _MAX_FAILED_COSTLY_REDRAWS if cost > _COSTLY else _MAX_FAILED_REDRAWS


class Repairer:
    def __init__(self, model: InputModel) -> None:
        self._model = model

    def sample(
        self,
        sampler: Sampler,
        draft: Calls = (),
        holes: Set[int] = frozenset(),
        keep_probable_rules: bool | None = None,
    ) -> Input:
        """Make a legal input, from scratch or from a draft. Raises Illegal or TooLarge.

        `holes` are the indices of the draft's calls that are to be drawn anew. Chance seldom keeps
        the probable rules, so by default half of all inputs are made to, if they can be.
        """
        if keep_probable_rules is None:
            has_some = self._model.has_probable_rules
            keep_probable_rules = has_some and sampler.choices.integer(0, 1) == 0
        if keep_probable_rules:
            sampler.keeps_probable_rules = True
            with suppress(Illegal):
                return self._legal(sampler, draft, holes)
        sampler.keeps_probable_rules = False
        return self._legal(sampler, draft, holes)

    def _legal(self, sampler: Sampler, draft: Calls, holes: Set[int]) -> Input:
        attempt = self._run(sampler, draft, holes, redrawing=False)
        failed: list[Repair | None] = []
        runs, work = 1, 0
        while not attempt.input:
            cost = attempt.cost
            runs, work = runs + 1, work + max(cost, _MAX_WORK // _MAX_RUNS)
            is_hopeless = failed.count(None) >= _max_failed_redraws(sampler, attempt, cost)
            if is_hopeless or (runs > _MIN_RUNS and work > _MAX_WORK):
                raise Illegal(attempt.violations[0].rule)
            repair = self._next_repair(
                attempt, failed, is_large=cost > _COSTLY or bool(sampler.style)
            )
            if repair:
                repaired = self._repaired(sampler, attempt, repair)
            else:
                repaired = self._redrawn(sampler, attempt, failures=failed.count(None))
            if attempt.share_left_in(repaired) <= _PROGRESS:
                attempt, failed = repaired, []
            else:
                failed.append(repair)
                if not repair and cost <= _COSTLY:  # Go on from it, since it costs little.
                    attempt = repaired
        return attempt.input

    def _next_repair(
        self, attempt: _Attempt, failed: list[Repair | None], is_large: bool
    ) -> Repair | None:
        """Choose what to try next. None is to draw again."""
        is_widespread = len(attempt.violations) > _REDRAWN_VIOLATIONS
        if not (is_large or is_widespread) and failed.count(None) < _REDRAWS_FIRST:
            return None
        is_in_a_loop = attempt.violations[0].end < len(attempt.calls)
        is_rare = len(attempt.violations) < _FEW_VIOLATIONS * len(attempt.calls)
        if is_in_a_loop and is_rare and None not in failed:
            return None
        suitable = self._suitable_repairs.get(attempt.violations[0].site, [])
        return next((repair for repair in suitable if repair not in failed), None)

    def _run(self, sampler: Sampler, draft: Calls, holes: Set[int], redrawing: bool) -> _Attempt:
        sampler.begin_run(len(draft) if redrawing else 0)
        try:
            found = self._model.run(Replay(draft, sampler, holes) if draft else sampler)
        except Exception:
            if not sampler.violations:  # Past a broken rule, `read` may do anything.
                raise
        if sampler.violations:
            return _Attempt(sampler.calls, sampler.violations)
        return _Attempt(found.calls, [], found)

    def _redrawn(self, sampler: Sampler, attempt: _Attempt, failures: int) -> _Attempt:
        """Draw again the last call or few before each violation, and more after each failure."""
        holes: set[int] = set()
        for violation in attempt.violations:
            length = sampler.choices.integer(1, 2 + 2 * failures)
            holes.update(range(max(0, violation.end - length), violation.end))
        return self._run(sampler, attempt.calls, holes, redrawing=True)

    def _repaired(self, sampler: Sampler, attempt: _Attempt, repair: Repair) -> _Attempt:
        """Apply a repair wherever the attempt's first broken rule is broken."""
        rule = attempt.violations[0].site
        violations = [violation for violation in attempt.violations if violation.site is rule]
        draft, is_changed = list(attempt.calls), False
        rng, shape = sampler.choices.bulk(), sampler.style.shape if sampler.style else ""
        for table in tables_of(SpanTree(attempt.calls, self._model), violations):
            original = list(map(list, table.columns))
            repair(table, rng, shape)
            if table.columns != original:
                table.write_to(draft)
                is_changed = True
        return self._run(sampler, draft, set(), redrawing=False) if is_changed else attempt

    @cached_property
    def _suitable_repairs(self) -> dict[Site, list[Repair]]:
        """For each rule, the repairs that have helped with it, the most helpful first."""
        gains: dict[Site, dict[Repair, float]] = defaultdict(lambda: dict.fromkeys(REPAIRS, 0))
        for rule, repair, share_left in self._trials():
            if share_left <= _PROGRESS:
                gains[rule][repair] += 1 - share_left
        return {
            rule: sorted(filter(gain.get, REPAIRS), key=gain.__getitem__, reverse=True)
            for rule, gain in gains.items()
        }

    def _trials(self) -> Iterator[tuple[Site, Repair, float]]:
        for size, distribution in _TRIAL_INPUTS:
            sizing, style = capped(self._model, size), Style(distribution)
            sampler = Sampler(self._model, RandomChoices(size), sizing, _TRIAL_MAX_VALUES, style)
            sampler.keeps_probable_rules = True
            try:
                yield from self._trials_on(sampler)
            except TooLarge:
                continue

    def _trials_on(self, sampler: Sampler) -> Iterator[tuple[Site, Repair, float]]:
        attempt = self._run(sampler, (), set(), redrawing=False)
        for _ in range(_TRIAL_STEPS):
            if attempt.input:
                return
            results = [self._repaired(sampler, attempt, repair) for repair in REPAIRS]
            for repair, result in zip(REPAIRS, results, strict=True):
                yield attempt.violations[0].site, repair, attempt.share_left_in(result)
            results.append(self._redrawn(sampler, attempt, failures=1))
            attempt = min(reversed(results), key=attempt.share_left_in)
