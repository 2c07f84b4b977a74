"""Make a failing input smaller, for as long as it fails in the same way."""

from time import monotonic

from oracle.search.finding import Trial
from oracle.search.trials import Trials, within


def shrink(trials: Trials, best: Trial, seconds: float) -> Trial:
    """Apply each move while it helps, and all of them again while any does."""
    deadline = monotonic() + seconds
    # An endless loop is met at the short patience of the search; anything else may take its time.
    allowed = 0 if best.strained else 3 * best.outcome.seconds
    start, before = best, None

    def alike(trial: Trial) -> bool:
        return trial.verdict is start.verdict or (trial.strained and start.strained)

    while best is not before:
        before = best
        for move in trials.problem.moves():
            while (left := deadline - monotonic()) > 0:
                candidates = filter(None, within(left, move(best.case)))
                smaller = trials.first_failure(candidates, alike, seconds=allowed)
                if smaller is None:
                    break
                best = smaller
    return best
