"""Audit a problem file's `read`: its unread sentences, its reach, and its rules."""

import ast
import sys
from collections.abc import Iterator
from typing import Any

from oracle.audit.findings import Finding
from oracle.audit.problem_file.survey import Survey
from oracle.inputs.formats.described import ReadFormat
from oracle.inputs.generate.choices import RandomChoices
from oracle.inputs.model.input import Input, SizeValues
from oracle.inputs.model.reader import Read, Reader
from oracle.inputs.model.recording import MAX_GENERATED_VALUES, MAX_VALUES
from oracle.message import clauses, say
from oracle.report.reach import name_of

#: Small inputs are made for this many seconds, and large ones for this many.
_SMALL_SECONDS = 3
_LARGE_SECONDS = 10
#: This many inputs are made of each kind: tiny, small and medium.
_SMALL_INPUTS = 500
#: An input of this many values is as large as oracle makes them, whatever its sizes are.
_LARGE_ENOUGH = MAX_GENERATED_VALUES // 4


def findings(survey: Survey) -> Iterator[Finding]:
    trust = survey.problem.trust
    if unread := dict.fromkeys([*trust.unread, *trust.from_samples]):
        message = (
            "A `# Not read:` comment leaves every verdict in doubt. Write its rule in read, unless"
            " it restricts nothing, and then delete the comment: {quoted}"
        )
        quoted = clauses(say('"{sentence}"', sentence=sentence) for sentence in unread)
        yield survey.finding("constraints-unread", say(message, quoted=quoted))
    if not survey.file.read:
        message = say("There is no read(r), so only the samples can be run. Write it.")
        yield survey.finding("bound-not-tested", message)
        return
    probe = _Probe(survey, survey.file.read)
    yield from _out_of_reach(survey, probe)
    for line, code in probe.idle_rules.items() if probe.is_complete else ():
        message = (
            "The rule on line {line} never refused an input: `{code}`. Correct its condition. If"
            " the bounds or the other rules already imply it, make it a comment."
        )
        yield survey.finding("validator-too-lax", say(message, line=line, code=code))


class _Probe:
    """Makes inputs of all sizes, to see how far they reach and which rules refuse any."""

    def __init__(self, survey: Survey, read: Read) -> None:
        self._read = read
        self.format = ReadFormat(self._watched_read)
        self.format.prepared = survey.file.prepared
        #: By line, the calls of `require` whose condition has always been true.
        self.idle_rules = {
            call.lineno: ast.unparse(call)
            for call in ast.walk(survey.tree)
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(".require")
        }
        self.reached: SizeValues = {}
        #: What last kept an extreme from being larger.
        self.obstacle = ""
        self.is_at_our_limit = False
        for given in survey.deadline_in(_SMALL_SECONDS).limit(self._small(survey.seed)):
            self._note(given)
        deadline = survey.deadline_in(_LARGE_SECONDS)
        for given in deadline.limit(self._large(survey)):
            self._note(given)
            if given and not (self.idle_rules or self.short_sizes()):
                break
        #: Whether every extreme was made. If not, a rule may yet refuse one.
        self.is_complete = not deadline.expired()

    def short_sizes(self) -> SizeValues:
        """Return the sizes that stayed below half their bounds, with their values and bounds."""
        bounds = self.format.size_bounds(self.reached)
        sizes = {label: (self.reached.get(label, (0, 0))[0], hi) for label, hi in bounds.items()}
        return {label: (value, hi) for label, (value, hi) in sizes.items() if 2 * value < hi}

    def _small(self, seed: int) -> Iterator[Input | None]:
        choices = RandomChoices(seed)
        tiny = iter(self.format.tiny())
        for _ in range(_SMALL_INPUTS):
            yield from (
                next(tiny, None),
                self.format.draw(choices),
                self.format.draw_medium(choices),
            )
            if not self.idle_rules:
                return

    def _large(self, survey: Survey) -> Iterator[Input | None]:
        for given in survey.generators.fixed() if survey.generators else ():
            yield given and self.format.parse(given.text)
        yield from self.format.extremes()

    def _note(self, given: Input | None) -> None:
        if not given:
            return
        self.obstacle = given.obstacle or self.obstacle
        self.is_at_our_limit |= given.measure.values >= _LARGE_ENOUGH
        for label, (value, hi) in given.sizes.items():
            most, bound = self.reached.get(label, (0, 0))
            self.reached[label] = max(most, value), max(bound, hi if hi < MAX_VALUES else value)

    def _watched_read(self, r: Reader) -> Any:
        require = r.require

        def watched(condition: object, rule: str = "") -> None:
            if not condition:
                line = sys._getframe(1).f_lineno
                self.idle_rules.pop(line, None)
                require(False, rule or say("the rule on line {line}", line=line))

        r.require = watched  # type: ignore[method-assign]
        return self._read(r)


def _out_of_reach(survey: Survey, probe: _Probe) -> Iterator[Finding]:
    blame = probe.format.blame.most_common(1)
    cause = probe.obstacle
    if blame and not cause:
        cause = say("most inputs broke this rule: {rule}", rule=blame[0][0])
    advice = say(
        "Correct the rule if it is wrong. Otherwise state it as a bound, or add a"
        " generate_NAME(rng, size) that keeps it at every size."
    )
    if cause and not survey.rows:
        message = say("No legal input could be made: {cause}. {advice}", cause=cause, advice=advice)
        yield survey.finding("bound-not-tested", message)
    elif (short := probe.short_sizes()) and cause and not probe.is_at_our_limit:
        label, (value, bound) = next(iter(short.items()))
        message = say(
            "In the inputs that could be made, {name} reached only {value:,} of {bound:,}, because"
            " {cause}. {advice}",
            name=name_of(label),
            value=value,
            bound=bound,
            cause=cause,
            advice=advice,
        )
        yield survey.finding("bound-not-tested", message)
