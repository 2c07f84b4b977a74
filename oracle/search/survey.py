"""After a failure, run some more small inputs, to learn where else the program fails.

The results have two uses. The smallest failures are good starts for the shrinker. And a cause is
named only if it accounts for all of them: "fails only with more rows than columns" needs several
failures that share the trait, and many passes that lack it.
"""

from collections.abc import Iterable
from itertools import islice

from oracle.inputs.model.input import SMALL_WEIGHT
from oracle.problems.case import Case, Cases
from oracle.search.finding import Evidence, Trial
from oracle.search.ledger import State
from oracle.search.trials import Trials

#: This many inputs get a longer allowance, so that even a slow program gives some evidence.
_FIRST_INPUTS = 20
#: With this many inputs, a trait that all the failures share is unlikely to be chance.
_USUAL_INPUTS = 56
#: Up to this many are run if known bugs must be told apart, or if nothing can be shrunk.
_MOST_INPUTS = 400
#: This many failures are enough to show what they share.
_ENOUGH_FAILURES = 8
#: If random inputs seldom fail, this many mutations of the counterexample are run too.
_NEIGHBOURS = 150


def survey(trials: Trials, seed: int) -> list[Case]:
    """Run independent small inputs until enough have failed, and return those that count."""
    shrinks = trials.problem.format.shrinks
    most = _USUAL_INPUTS if shrinks and not trials.problem.known_bugs.own_mistakes else _MOST_INPUTS
    # With no shrinking, the smallest of many failures is all that there is to report.
    progress = _Progress(_ENOUGH_FAILURES if shrinks else _MOST_INPUTS)
    cases = progress.noting(islice(trials.streams.varied(seed, heaviest=SMALL_WEIGHT), most))
    deadline = trials.budget.start("survey start")
    last = trials.first_failure(islice(cases, _FIRST_INPUTS), progress.is_enough, deadline=deadline)
    if not last:
        deadline = trials.budget.start("survey")
        last = trials.first_failure(cases, progress.is_enough, deadline=deadline)
    # The workers run ahead by an amount that varies, so later cases must not show in the result.
    return progress.cases[: progress.place_of(last.case) + 1] if last else progress.cases


def survey_neighbours(
    trials: Trials, failure: Trial, surveyed: list[Case], seed: int
) -> list[Case]:
    """Run mutations of a failure, if the survey has too few failures to tell known bugs apart."""
    if not trials.problem.known_bugs.own_mistakes or failure.over_limit or not failure.is_small:
        return []
    if len(evidence(trials, surveyed).failing) >= _ENOUGH_FAILURES:
        return []
    cases = list(filter(None, islice(trials.streams.near([failure.case], seed), _NEIGHBOURS)))
    trials.first_failure(cases, lambda trial: False, deadline=trials.budget.start("survey"))
    return cases


def evidence(trials: Trials, cases: Iterable[Case]) -> Evidence:
    """Sort the cases into those that failed and those that passed. Others are left out."""
    failing, passing = [], []
    for text, case in {case.text: case for case in cases}.items():
        result = trials.ledger[text]
        if isinstance(result, Trial):
            failing.append(result)
        elif result is State.PASSED:
            passing.append(case)
    return Evidence(failing, passing)


class _Progress:
    """Follows a survey, to say when it has seen enough."""

    def __init__(self, wanted_failures: int) -> None:
        self._wanted_failures = wanted_failures
        self.cases: list[Case] = []
        self._places: dict[str, int] = {}
        self._failures: dict[str, Trial] = {}

    def noting(self, cases: Cases) -> Cases:
        for case in cases:
            if case and case.text not in self._places:
                self._places[case.text] = len(self.cases)
                self.cases.append(case)
            yield case

    def place_of(self, case: Case) -> int:
        return self._places[case.text]

    def is_enough(self, failure: Trial) -> bool:
        self._failures[failure.case.text] = failure
        if sum(trial.over_limit for trial in self._failures.values()) >= _ENOUGH_FAILURES:
            return True  # Each of these costs a whole timeout.
        has_seen_enough = self.place_of(failure.case) >= _USUAL_INPUTS
        return has_seen_enough and len(self._failures) >= self._wanted_failures
