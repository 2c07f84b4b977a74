"""Recognise debug prints, and find out whether they hide a wrong answer too."""

from itertools import chain, islice

from oracle.message import say
from oracle.problems.case import excerpt
from oracle.search.finding import Evidence, Trial
from oracle.search.shrink import shrink
from oracle.search.trials import OUTPUT_KEPT, Trials
from oracle.verdicts import Note, Verdict

#: So many further inputs are run in search of an answer that is wrong even without the prints.
_MORE_INPUTS = 300


def extra_lines(trials: Trials, failure: Trial, evidence: Evidence) -> Note | None:
    """Blame debug prints if some run printed the right answer and a line that is no answer."""
    failing = [failure, *evidence.failing]
    if not (_lines(failure.case.expected) and _is_longer(failure)):
        return None
    if not any(_has_the_answer(trial) and _has_debug_line(trial) for trial in failing):
        return None
    wrong = _wrong_without_prints(trials, failing) if evidence.failing else None
    if not wrong:
        words = "The right answer is there, among other output. Remove the debug prints."
        return Note("debug-prints", say(words)) if all(map(_has_the_answer, failing)) else None
    message = say(
        "It prints extra lines: remove the debug prints. That is not all: for the input `{input}`"
        " the answer is `{answer}`, and the lines that it prints do not give it.",
        input=_on_one_line(wrong.case.text),
        answer=_on_one_line(wrong.case.expected or ""),
    )
    return Note("debug-prints-and-more", message)


def _wrong_without_prints(trials: Trials, failing: list[Trial]) -> Trial | None:
    """Find a small input on which no choice of the printed lines gives the right output."""
    problem, budget = trials.problem, trials.budget
    if problem.allows_other_outputs:  # Then another answer may be right too.
        return None

    def is_wrong(trial: Trial) -> bool:
        is_whole = len(trial.outcome.stdout) < OUTPUT_KEPT
        return trial.verdict is Verdict.WA and is_whole and not _has_the_answer(trial)

    seen = (trial.case for trial in sorted(failing, key=lambda trial: trial.case.input))
    more = budget.during("debug output", islice(trials.streams.varied(0), _MORE_INPUTS))
    found = trials.first_failure(chain(seen, more), is_wrong)
    if found and problem.format.shrinks:
        found = shrink(trials, found, budget.start("debug output"), is_wrong)
    return found if found and is_wrong(trials.alone(found.case)) else None


def _on_one_line(text: str) -> str:
    return "\\n".join(excerpt(text).splitlines())


def _lines(text: str | None) -> list[list[str]]:
    return [line.split() for line in (text or "").splitlines() if line.strip()]


def _is_longer(trial: Trial) -> bool:
    return len(_lines(trial.outcome.stdout)) > len(_lines(trial.case.expected))


def _has_the_answer(trial: Trial) -> bool:
    """Tell whether the right lines are all there, in order, among the others."""
    unread = iter(_lines(trial.outcome.stdout))
    wanted = _lines(trial.case.expected)
    return trial.verdict is Verdict.WA and all(line in unread for line in wanted)


def _has_debug_line(trial: Trial) -> bool:
    """Tell whether some line has more words, or other characters, than any answer would."""
    widest = max(map(len, _lines(trial.case.expected)), default=0)
    unexpected = (
        set(trial.outcome.stdout) - set(trial.case.expected or "") - set("-0123456789 \r\n")
    )
    return bool(unexpected) or any(len(line) > widest for line in _lines(trial.outcome.stdout))
