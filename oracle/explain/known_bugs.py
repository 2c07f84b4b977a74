"""Match a failing program against the mistakes that are known for its problem.

A known mistake has a model, which predicts what a program with that mistake prints. The mistake is
named if its model predicts every result that was seen, enough of them are failures, and no other
mistake fits too.

The inputs that were seen depend on the seed, and may hold too few failures. So if no mistake fits
them, the program is run on a fixed sample as well.
"""

import re
from collections.abc import Iterator
from itertools import islice

from oracle.inputs.model.input import SMALL_WEIGHT
from oracle.message import say
from oracle.problems.case import Case
from oracle.problems.known_bugs import Mistake, Model
from oracle.problems.outputs import as_output
from oracle.search.finding import Evidence, Trial
from oracle.search.survey import evidence as evidence_on
from oracle.search.trials import Trials
from oracle.verdicts import Note, Verdict

#: A model must predict so many failures besides the counterexample, and so many results in all.
_FEWEST_FAILURES = 3
_FEWEST_RESULTS = 12
#: The fixed sample is large enough to hold ten failures of a mistake that shows on one input in 40.
_SAMPLE_SEED = 0
_SAMPLE_SIZE = 400
#: Some mistakes give answers that depend on the order in which cells are visited, so a model can
#: predict only most of them. On iceberg, a program that melts in place in another order agrees with
#: the model on over 60% of the inputs where either is wrong. Other mistakes agree on under 20%.
_LEAST_AGREEMENT = 0.5
_FEWEST_AGREEMENTS = 8
#: A queue that explodes takes this much more memory within this time than one that does not.
_GROWTH_MB = 24
_GROWTH_SECONDS = 1.0


def known_mistakes(trials: Trials, failure: Trial, seen: Evidence) -> list[Note]:
    """Return a note for each known mistake that accounts for the failure."""
    mistakes = trials.problem.known_bugs.mistakes
    if seen.failing or seen.passing:
        found = [one for one in mistakes if _explains(one, trials, failure, seen)]
        found = found or _on_fixed_sample(trials, failure, seen)
    else:  # The user chose the input, and no other may be run.
        found = [one for one in mistakes if one.stderr and _explains(one, trials, failure, seen)]
    return [Note(mistake.id, say(mistake.message)) for mistake in found]


def _on_fixed_sample(trials: Trials, failure: Trial, seen: Evidence) -> list[Mistake]:
    own = trials.problem.known_bugs.own_mistakes
    mistakes = [one for one in own if one.models and failure.verdict in one.verdicts]
    # Only a mistake that fits the counterexample, or might, is worth the further runs.
    mistakes = [one for one in mistakes if one.depends_on_order or _predicts_failure(one, failure)]
    if not mistakes or failure.over_limit:
        return []
    inputs = islice(trials.streams.varied(_SAMPLE_SEED, heaviest=SMALL_WEIGHT), _SAMPLE_SIZE)
    cases = list(trials.budget.during("explaining", inputs))
    trials.first_failure(cases, lambda _: False, deadline=trials.budget.start("explaining"))
    sample = evidence_on(trials, cases)
    both = evidence_on(trials, [*cases, *seen.passing, *(trial.case for trial in seen.failing)])
    exact = [one for one in mistakes if _explains(one, trials, failure, both)]
    return exact or [one for one in mistakes if one.depends_on_order and _mostly_fits(one, sample)]


def _explains(mistake: Mistake, trials: Trials, failure: Trial, seen: Evidence) -> bool:
    if mistake.stderr:  # The verdict is no guide, since a crash in a thread gives a wrong answer.
        return bool(re.search(mistake.stderr, failure.outcome.stderr))
    if failure.verdict not in mistake.verdicts:
        return False
    if mistake.swells_on:
        return _memory_grows(trials, *map(trials.problem.read, mistake.swells_on()))
    return any(_fits(model, failure, seen) for model in mistake.models)


def _fits(model: Model, failure: Trial, seen: Evidence) -> bool:
    """Tell whether a model predicts this failure and enough others, and is never wrong."""
    if not _predicts(model, failure.case, failure):
        return False
    failures = results = 0
    for has_failed, is_right in _predictions(model, seen, but=failure.case):
        if not is_right:
            return False
        failures += has_failed
        results += 1
    return failures >= _FEWEST_FAILURES and results >= _FEWEST_RESULTS


def _mostly_fits(mistake: Mistake, sample: Evidence) -> bool:
    """Compare the program and a model on the inputs where either of them is wrong."""
    for model in mistake.models:
        telling = [right for failed, right in _predictions(model, sample) if failed or not right]
        if sum(telling) >= max(_FEWEST_AGREEMENTS, _LEAST_AGREEMENT * len(telling)):
            return True
    return False


def _predictions(
    model: Model, seen: Evidence, but: Case | None = None
) -> Iterator[tuple[bool, bool]]:
    """For each input that the model speaks of, yield whether it failed and the model was right."""
    for trial in seen.failing:
        if but is None or trial.case.text != but.text:
            is_right = _predicts(model, trial.case, trial)
            if is_right is not None:
                yield True, is_right
    for case in seen.passing:
        is_right = _predicts(model, case, None)
        if is_right is not None:
            yield False, is_right


def _predicts_failure(mistake: Mistake, failure: Trial) -> bool:
    return any(_predicts(model, failure.case, failure) for model in mistake.models)


def _predicts(model: Model, case: Case, failure: Trial | None) -> bool | None:
    """Tell whether a model predicts a failure, or else a pass. None means that it cannot say."""
    predicted = model(*case.input.arguments)
    if predicted is None:
        return None
    fault = failure.outcome.fault if failure else None
    if isinstance(predicted, Verdict):
        return predicted is fault
    output = failure.outcome.stdout if failure else case.expected or ""
    return not fault and as_output(predicted).split() == output.split()


def _memory_grows(trials: Trials, wide: Case, narrow: Case) -> bool:
    """Tell whether memory runs away on a wide open board, but not on a narrow one as large."""
    if not trials.records.passes:
        return False
    seconds = min(_GROWTH_SECONDS, trials.time_limit)
    on_narrow = trials.alone(narrow, seconds=seconds)
    if on_narrow.failed:
        return False
    on_wide = trials.alone(wide, seconds=seconds)
    growth = on_wide.outcome.memory_mb - on_narrow.outcome.memory_mb
    return on_wide.over_limit and growth > _GROWTH_MB
