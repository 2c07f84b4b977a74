"""From a description to a draft that accepts every sample.

1. Write `read` from the constraints that were read. One that cannot be enforced is set aside.
2. Run it on the samples. If it refuses one, we misread something or the statement has a misprint.
   Find the facts to blame by bisection, and set those aside too.
3. Add the probable rules that the samples keep.
4. Quote in the draft every constraint that was not read or was set aside.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from oracle.errors import InputError
from oracle.inputs.model.parsing import parse
from oracle.message import say
from oracle.statements.description import Description, StatementError, Strength
from oracle.statements.formulas import Formula, NotUnderstood, applies
from oracle.statements.unread import unread_in
from oracle.statements.writing.body import Body
from oracle.statements.writing.file import problem_file, read_function
from oracle.statements.writing.plan import LAYOUT, Plan, Unusable
from oracle.statements.writing.probable import probable_rules

#: Counting each comparison, real statements have up to about 70.
MAX_CONSTRAINTS = 200
#: A `read` is planned at most this often for one description. That finds two or three faulty facts
#: among the most that there can be. Whatever has not been cleared by then is set aside.
_MOST_PLANS = 30


@dataclass(frozen=True)
class Draft:
    title: str
    #: The problem file.
    text: str
    #: A short name for the problem, from where its statement was found.
    name: str = "statement"

    @property
    def unread(self) -> list[str]:
        return unread_in(self.text)


def write_draft(descriptions: Iterable[Description]) -> Draft:
    """Write the draft of the first description that fits its samples. Raises StatementError."""
    for description in descriptions:
        with suppress(NotUnderstood):
            body = _Drafting(description).body() if description.layout else None
            return Draft(description.header.title, problem_file(description, body))
    fault = "the samples do not fit the input format as we read it, so there is no draft"
    raise StatementError(say(fault))


class _Fact(NamedTuple):
    formula: Formula
    #: The sentence to quote if the fact is set aside. One that is only implied has none.
    sentence: str


class _Drafting:
    """Facts are known by their numbers, which are their places in `_facts`."""

    def __init__(self, description: Description) -> None:
        self._description = description
        self._facts = [
            _Fact(fact, constraint.text if constraint.strength is Strength.STATED else "")
            for constraint in description.constraints
            if constraint.strength is not Strength.PROBABLE
            for fact in constraint.facts or ()
        ]
        unread = [constraint for constraint in description.constraints if constraint.facts is None]
        self._unread = [constraint.text for constraint in unread]
        if len(self._facts) + len(unread) > MAX_CONSTRAINTS:
            fault = "the statement has over {most} constraints, so it was refused"
            raise StatementError(say(fault, most=MAX_CONSTRAINTS))
        self._facts += [_Fact(fact, "") for constraint in unread for fact in constraint.salvaged]
        self._plans_left = _MOST_PLANS

    def body(self) -> list[str]:
        """Return the lines of `read`, or raise NotUnderstood if the layout does not fit."""
        everything = list(range(len(self._facts)))
        kept = self._accepted(everything)
        if kept is None:
            if self._accepted([]) is None:
                raise NotUnderstood
            # Facts that come earlier win a conflict: stated bounds, then other stated facts.
            everything.sort(
                key=lambda n: (
                    not self._facts[n].sentence,
                    not applies(self._facts[n].formula, "<=", "<"),
                )
            )
            kept = self._most_of([], everything)
        return self._with_probable_rules(sorted(kept))

    def _most_of(self, kept: list[int], suspects: list[int]) -> list[int]:
        """Add to the `kept` facts as many as we can of the suspects, which fail all together."""
        if len(suspects) <= 1:
            return kept
        for half in (suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]):
            accepted = self._accepted(kept + half)
            if self._plans_left > 0 and accepted is None:
                accepted = self._most_of(kept, half)
            kept = kept if accepted is None else accepted
        return kept

    def _accepted(self, numbers: list[int]) -> list[int] | None:
        """Return those of the facts that can be enforced, or None if they refuse a sample."""
        while self._plans_left > 0 or not numbers:
            self._plans_left -= 1
            try:
                lines = Body(self._plan(numbers), [], []).lines(self._description.parameters)
            except Unusable as error:
                if LAYOUT in error.args:
                    return None
                numbers = [number for number in numbers if number not in error.args]
            else:
                return None if self._broken_by_samples(lines) is None else numbers
        return None

    def _plan(self, numbers: list[int]) -> Plan:
        return Plan(self._description, {n: self._facts[n].formula for n in sorted(numbers)})

    def _with_probable_rules(self, kept: list[int]) -> list[str]:
        """Try all the probable rules at once, with their numbers for reasons, to see which hold."""
        parameters = self._description.parameters
        plan = self._plan(kept)
        rules = list(dict.fromkeys(probable_rules(plan, self._description)))
        numbered = [(rule, str(number)) for number, (rule, _) in enumerate(rules) if rule]
        trial = Body(plan, [], numbered)
        broken = self._broken_by_samples(trial.lines(parameters))
        set_aside = (fact.sentence for n, fact in enumerate(self._facts) if n not in kept)
        unread, probable = [*self._unread, *set_aside], []
        for number, (rule, why) in enumerate(rules):
            if rule is None or broken is None or str(number) in trial.unwritten:
                unread.append(why)
            elif str(number) not in broken:
                probable.append((rule, why))
        unread = list(dict.fromkeys(filter(None, unread)))
        return Body(self._plan(kept), unread, probable).lines(parameters)

    def _broken_by_samples(self, body: list[str]) -> set[str] | None:
        """Return the reasons of the probable rules that samples break, or None if one is refused.

        The body is safe to run, because `writing.expressions` never copies a statement's text as
        code.
        """
        names: dict[str, Any] = {}
        exec(compile(read_function(body), "draft", "exec"), names)
        try:
            inputs = [parse(names["read"], sample.input) for sample in self._description.samples]
        except (InputError, LookupError, ArithmeticError, TypeError, ValueError):
            return None
        return {why for parsed in inputs for why in parsed.broken_rules}
