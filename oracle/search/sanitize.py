"""Run C and C++ again in other builds, to find undefined behaviour.

One build has the checks for bad addresses and undefined behaviour, and fills new variables with a
pattern. Another is only unoptimised. A right program gives the same answers in both as in the
judge's.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from oracle.errors import OracleError
from oracle.problems.case import Case
from oracle.problems.comparison import Match
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.search.finding import Trial
from oracle.search.shrink import shrink
from oracle.search.trials import OUTPUT_KEPT, Trials
from oracle.verdicts import Verdict

#: These builds are several times slower, and a timeout in them means nothing.
_RUN_SECONDS = 2
#: The sanitizers also need about twice the memory, and this much more.
_EXTRA_MEMORY_MB = 512
_OBJECTION = re.compile(
    r"runtime error: (.*)|AddressSanitizer: (?!ABRT)([\w-]+)|(Assertion '[^']*' failed)"
)


class Objection(NamedTuple):
    """What the sanitizers said of a run."""

    line: int
    what: str


class Complaint(NamedTuple):
    """A sign of undefined behaviour on one input."""

    case: Case
    #: The line, and the sanitizers' words. Neither is known if only the answer changed.
    line: int | None
    what: str
    #: All that the other build printed as errors, with the stack.
    report: str = ""
    #: What it printed as its answer, or what the judge's build did if the sanitizers stopped it.
    output: str = ""
    #: Whether the answer to this input was compared, and is right in every build that gives one.
    is_harmless: bool = False


class Sanitized(NamedTuple):
    #: How many inputs the sanitized build ran. It is 0 if this machine cannot make one.
    cases: int
    complaint: Complaint | None = None


def sanitized_build(program: Program) -> Program:
    """Build a C or C++ program again with the sanitizers. Raises OracleError."""
    assert program.source
    limits = replace(program.limits, memory_mb=2 * program.limits.memory_mb + _EXTRA_MEMORY_MB)
    sanitized = Program(program.source, limits, program.jobs, sanitized=True)
    sanitized.copy_redirection(program)
    return sanitized


def objection(printed: str, file: str) -> Objection | None:
    fault = _OBJECTION.search(printed)
    line = re.search(rf"\b{re.escape(file)}:(\d+)", printed)
    what = fault and fault[fault.lastindex or 0]
    return Objection(int(line[1]), what) if what and line else None


def sanitize_passed(judged: Trials, cases: Iterable[Case | None], shrinks: bool) -> Sanitized:
    """Run cases that the judge's build has passed, so that any difference is news."""
    program, budget = judged.program, judged.budget
    assert program.source
    file, count = program.source.file, 0
    complaint: Complaint | None = None
    #: The inputs for the unoptimised build, which is too slow for large ones.
    small: list[Case] = []

    def is_unsafe(trial: Trial) -> bool:
        found = objection(trial.outcome.stderr, file)
        # This build has larger frames, so its stack may overflow where the judge's did not.
        return found.what != "stack-overflow" if found else trial.verdict is Verdict.WA

    def may_do_harm(trial: Trial) -> bool:
        return is_unsafe(trial) and (trial.verdict is Verdict.WA or trial.case.expected is None)

    def differs(trial: Trial) -> bool:
        return trial.verdict in (Verdict.WA, Verdict.RE)

    with suppress(OracleError):
        with budget.paused():
            sanitized = sanitized_build(program)
        with sanitized:
            trials = Trials(judged.problem, sanitized, budget)
            trials.observers.append(lambda run: small.append(run.case) if run.is_small else None)
            cases = list(cases)
            found = _smallest(trials, cases, is_unsafe, shrinks)
            complaint = found and _complaint(judged, found, file)
            if complaint and complaint.is_harmless:
                found = _smallest(trials, cases, may_do_harm, shrinks=False)
                complaint = _complaint(judged, found, file) if found else complaint
            count = len(trials.ledger)
    if complaint and not complaint.is_harmless:
        return Sanitized(count, complaint)
    with suppress(OracleError):
        with budget.paused():
            unoptimised = Program(program.source, program.limits, program.jobs, optimised=False)
        with unoptimised:
            unoptimised.copy_redirection(program)
            trials = Trials(judged.problem, unoptimised, budget, cold=True)
            again = (
                [complaint.case, *small] if complaint and complaint.case.input.is_small else small
            )
            if found := _smallest(trials, again, differs, shrinks):
                line, what = (complaint.line, complaint.what) if complaint else (None, "")
                complaint = Complaint(found.case, line, what, output=found.outcome.stdout)
    return Sanitized(count, complaint)


def sanitize_failed(judged: Trials, case: Case) -> Complaint | None:
    """Look for undefined behaviour on one input, whatever the judge's build made of it."""
    program, budget = judged.program, judged.budget
    if not (program.source and judged.can_sanitize) or budget.start("explaining").expired():
        return None
    with suppress(OracleError):
        with budget.paused():
            sanitized = sanitized_build(program)
        with sanitized:
            ran = sanitized.run(Job(case.text), _RUN_SECONDS)
        if found := objection(ran.stderr, program.source.file):
            return Complaint(case, found.line, found.what, ran.stderr)
        failure = judged.ledger[case.text]
        if isinstance(failure, Trial) and failure.verdict is Verdict.WA and not ran.fault:
            has_changed = ran.stdout[:OUTPUT_KEPT] != failure.outcome.stdout
            return Complaint(case, None, "", output=ran.stdout) if has_changed else None
    return None


def _smallest(
    trials: Trials,
    cases: Iterable[Case | None],
    wanted: Callable[[Trial], bool],
    shrinks: bool,
) -> Trial | None:
    """Find a wanted failure on an input that keeps every probable rule, and shrink it."""
    budget, trust = trials.budget, trials.problem.trust

    def counts(trial: Trial) -> bool:
        given = trial.case.input
        is_in_doubt = given.broken_rules or trust.crash_on(given) or trial.may_be_other_answer
        return not is_in_doubt and wanted(trial)

    deadline = budget.start("sanitizers")
    found = trials.first_failure(cases, counts, deadline=deadline, seconds=_RUN_SECONDS)
    if found and shrinks and trials.problem.format.shrinks:
        return shrink(trials, found, budget.start("shrinking again"), counts)
    return found


def _complaint(judged: Trials, unsafe: Trial, file: str) -> Complaint:
    case, printed = unsafe.case, unsafe.outcome.stderr
    found = objection(printed, file)
    if not found:
        return Complaint(case, None, "", output=unsafe.outcome.stdout)
    usual = judged.alone(case, seconds=judged.budget.timeout(judged.time_limit))
    is_harmless = usual.match is Match.RIGHT
    return Complaint(case, found.line, found.what, printed, usual.outcome.stdout, is_harmless)
