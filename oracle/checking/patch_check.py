"""Check a candidate patch with the search that checked the user's own program.

A candidate has passed the known tests, so if it is wrong, that is mostly on inputs like the known
failures. Its check therefore starts there, and then goes through the usual stages up to the
extremes. After those, an ordinary check traces the program's coverage and goes on until nothing new
turns up, which takes most of its time.

If the failure was easy to find, a wrong candidate usually is too. So the check is then *short*: it
has a few seconds, and ends with one round of guided inputs. A rare failure gives few known tests,
which a wrong edit can pass by luck, so its patch gets the whole of an ordinary check.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from oracle.build.builder import CompileError, prebuild_sanitized
from oracle.checking.check import Check
from oracle.errors import OracleError
from oracle.explain.faster import faster
from oracle.explain.sanitizers import explain_complaint
from oracle.message import say
from oracle.problems.case import Case
from oracle.repair.interface import Candidate, Checked, Failure
from oracle.repair.mutants.runner import Test
from oracle.repair.patch import diff, first_changed_line, patched
from oracle.repair.symptoms import Fault, Symptom, fault_in
from oracle.report.result import Patch, Report
from oracle.report.sizes import describe_input
from oracle.report.summary import summarize
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.search.budget import SEARCH_SECONDS
from oracle.search.engine import Search
from oracle.search.events import Began, Event, Listener, Tried
from oracle.search.finding import Trial
from oracle.search.ledger import State
from oracle.search.plan import Plan
from oracle.search.sanitize import Complaint, objection, sanitize_failed, sanitized_build
from oracle.search.trials import Trials
from oracle.text import decode
from oracle.verdicts import Note

#: A patch's check starts with this many new inputs near the known failures.
_NEIGHBOURS = 400
#: A failure is easy if it showed within this many inputs of the stages below.
_EASY_FAILURE_INPUTS = 100
_SEARCHING_STAGES = ("generated", "large", "extreme", "guided")
#: The stages of a short check share this many seconds, or the first check's time if that is more.
_SHORT_CHECK_SECONDS = 4
#: Inputs are kept for reuse until they fill so much memory. Small ones are always kept.
_RECORDED_BYTES = 20_000_000
_SMALL_BYTES = 4000
#: A likely patch is shown only once the sanitizers have let about this many inputs pass.
_SANITIZED_FIRST = 40
#: A second or third patch is worth only a short wait.
_RECHECK_SECONDS = 1
_SHORT_CHECK = Note(
    "short-check",
    say("the longer search for rare faults: run oracle check once the patch is applied"),
)
_FAULTS_BY_DIAGNOSIS = {"endless-loop": Fault.ENDLESS_LOOP, "overflow": Fault.OVERFLOW}


class Previews(NamedTuple):
    """What to do with a likely patch just before its check, and if it does not pass that."""

    show: Callable[[Patch], None] = lambda patch: None
    withdraw: Callable[[Patch], None] = lambda patch: None


class RecordedCases:
    """This keeps the inputs that a search runs, with their answers, for another program to run."""

    def __init__(self) -> None:
        self._by_text: dict[str, Case] = {}
        self._bytes = 0

    @property
    def cases(self) -> list[Case]:
        return list(self._by_text.values())

    def add(self, trial: Trial) -> None:
        text = trial.case.text
        has_room = len(text) < _SMALL_BYTES or self._bytes + len(text) < _RECORDED_BYTES
        if has_room and text not in self._by_text:
            self._by_text[text] = trial.case
            self._bytes += len(text)


class PatchChecker:
    def __init__(
        self,
        first: Check,
        file: bytes,
        failure: Trial,
        recorded: RecordedCases,
        listen: Listener,
        previews: Previews,
    ) -> None:
        """`first` is the check that found `failure` in `file`, and `recorded` has its inputs."""
        self._first, self._file, self._failure = first, file, failure
        self._problem, self._original = first.search.problem, first.search.program
        self._recorded, self._listen, self._previews = recorded, listen, previews
        self._seeds = count(first.request.seed + 1)
        searched = sum(first.report.tried.get(stage, 0) for stage in _SEARCHING_STAGES)
        self._is_short = searched <= _EASY_FAILURE_INPUTS and not first.request.thorough
        least_seconds = _SHORT_CHECK_SECONDS if self._is_short else SEARCH_SECONDS
        self._search_seconds = max(least_seconds, first.budget.elapsed())
        #: The inputs that broke the program or an earlier candidate, the latest first.
        self._failures = [failure.case]
        #: The candidates that gave no wrong answer, by their text.
        self.patches: dict[str, Patch] = {}

    def check(self, candidate: Candidate) -> Checked:
        """Give a candidate a check of its own, on a new seed."""
        self._listen(Began("checking a patch"))
        source, limits = candidate.source, self._original.limits
        try:
            with (
                prebuild_sanitized(source),
                Program(source, limits, self._original.jobs) as program,
            ):
                patch = self._unchecked_patch(candidate)
                is_shown = not self._fails_sanitizers(program)
                if is_shown:
                    self._previews.show(patch)
                checked = self._check(candidate, program)
        except CompileError:
            return Checked(is_patch=False)
        if is_shown and (checked.is_flawed or not checked.is_patch):
            self._previews.withdraw(patch)
        return checked

    def recheck(self, candidate: Candidate) -> Checked:
        """Run a candidate on the inputs that earlier checks ran, for as many as there is time."""
        try:
            program = Program(candidate.source, self._original.limits, self._original.jobs)
        except CompileError:
            return Checked(is_patch=False)
        with program:
            program.copy_redirection(self._original)
            budget, cases = self._first.budget.renewed(), self._recorded.cases
            trials = Trials(self._problem, program, budget, cold=self._first.request.cold)
            Random(0).shuffle(cases)  # If time runs out, inputs of every size have had a turn.
            if trials.alone(self._failure.case).failed or self._complaint(trials):
                return Checked(is_patch=False)
            deadline, seconds = budget.deadline_in(_RECHECK_SECONDS), program.limits.seconds
            if trials.first_failure(cases, deadline=deadline, seconds=seconds):
                return Checked(is_patch=False)
            self._keep(candidate, trials)
        return Checked(is_patch=True)

    def _check(self, candidate: Candidate, program: Program) -> Checked:
        plan, budget = self._plan(), self._first.budget.renewed(self._search_seconds)
        search = Search(self._problem, program, plan, self._count_inputs, budget)
        ending, trials = search.run(), search.trials
        trials.budget = budget.renewed()
        failed = ending.finding.confirmed.trial if ending.finding else None
        is_sure = bool(ending.finding and not ending.finding.confirmed.doubts)
        # Being too slow refutes a candidate only if that was the failure to correct.
        if failed and (is_slow(self._failure) if is_slow(failed) else is_sure):
            self._failures.insert(0, failed.case)
            return Checked(is_patch=False, failure=failure_of(trials, failed))
        report = summarize(self._blank_report(plan.seed), self._problem, program, ending)
        if plan.is_short and report.passed and not ending.exhaustive:
            report = replace(report, left_out=(*report.left_out, _SHORT_CHECK))
        if failed and not is_slow(failed):  # The failure may not be the patch's fault.
            self._keep(candidate, trials, report)
            return Checked(is_patch=True, is_flawed=True)
        if failed:
            words = "with the patch its answers are right, but it {failed} on {input}"
            flaw = say(words, failed=failed.outcome.detail, input=describe_input(failed.case))
            warnings = (*report.warnings, *faster(trials, failed.case))
            self._keep(candidate, trials, replace(report, warnings=warnings), flaw)
            return Checked(is_patch=True, is_flawed=True)
        complaint = (ending.sanitized and ending.sanitized.complaint) or self._complaint(trials)
        if not complaint:
            self._keep(candidate, trials, report)
            return Checked(is_patch=True)
        finding = explain_complaint(candidate.source, complaint).message
        words = "the patched program is still unsafe on {input}. {finding}"
        flaw = say(words, input=describe_input(complaint.case), finding=finding)
        self._keep(candidate, trials, report, flaw)
        failure = Failure(test_of(trials, complaint.case), _symptom_of(complaint))
        return Checked(is_patch=True, is_flawed=True, failure=failure)

    def _plan(self) -> Plan:
        """Inputs near the failures come first, and then the small inputs of earlier checks."""
        request, seed = self._first.request, next(self._seeds)
        neighbours = islice(
            self._first.search.trials.streams.near(self._failures, seed), _NEIGHBOURS
        )
        known = [case for case in self._recorded.cases if len(case.text) < _SMALL_BYTES]
        return Plan(
            seed,
            request.cases,
            cold=request.cold,
            pinned=request.pinned,
            remembered=list(self._failures),
            own=self._first.own,
            near=chain(neighbours, known),
            observers=[self._recorded.add],
            is_short=self._is_short,
        )

    def _fails_sanitizers(self, program: Program) -> bool:
        """Run C or C++ under the sanitizers on the known failures, and on some other inputs."""
        if not (program.source and program.source.language.sanitizers):
            return False
        small = [case for case in self._recorded.cases if len(case.text) < _SMALL_BYTES]
        cases = [*self._failures, *small[:: len(small) // _SANITIZED_FIRST + 1]]
        with suppress(OracleError), sanitized_build(program) as sanitized:
            sanitized.copy_redirection(self._original)
            runs = sanitized.run_all([Job(case.text) for case in cases], program.limits.seconds)
            return any(objection(run.stderr, program.source.file) for run in runs)
        return False

    def _complaint(self, trials: Trials) -> Complaint | None:
        """A patch may only hide a fault, so the counterexample is run under the sanitizers."""
        return sanitize_failed(trials, self._failure.case)

    def _blank_report(self, seed: int) -> Report:
        first = self._first.report
        return Report(
            first.solution,
            first.problem,
            first.language,
            problem_chosen_by=first.problem_chosen_by,
            domain=first.domain,
            seed=seed,
            title=first.title,
        )

    def _unchecked_patch(self, candidate: Candidate) -> Patch:
        assert self._original.source
        before, after = self._original.source.text, candidate.source.text
        data = patched(self._file, before, after)
        changes = diff(Path(self._first.solution).name, self._file, data)
        line = first_changed_line(before, after)
        return Patch(line, changes, decode(data), data, candidate.summaries)

    def _keep(
        self, candidate: Candidate, trials: Trials, check: Report | None = None, flaw: str = ""
    ) -> None:
        job = Job(self._failure.case.text)
        output = trials.program.run(job, trials.time_limit, fresh=trials.cold).stdout
        passed = trials.ledger.count(State.PASSED)
        patch = self._unchecked_patch(candidate)
        patch = replace(patch, passed=passed, output=output, check=check, flaw=flaw)
        self.patches[candidate.source.text] = patch

    def _count_inputs(self, event: Event) -> None:
        """The stages of a patch's check are not shown, but its count of inputs is."""
        if isinstance(event, Tried):
            self._listen(event)


def failure_of(trials: Trials, failed: Trial, diagnosis: Sequence[Note] = ()) -> Failure:
    """Gather what a failing run says about the mistake behind it."""
    test, outcome = test_of(trials, failed.case), failed.outcome
    if not failed.over_limit:
        complaint = sanitize_failed(trials, failed.case)
        if complaint:
            return Failure(test, replace(_symptom_of(complaint), output=outcome.stdout))
    faults = (_FAULTS_BY_DIAGNOSIS.get(note.id) for note in diagnosis)
    fault = next(filter(None, faults), None) or fault_in(outcome.stderr)
    if not fault and failed.over_limit and failed.is_small:
        fault = Fault.ENDLESS_LOOP
    line = next((note.line for note in diagnosis if note.line), None)
    return Failure(test, Symptom(outcome.stdout, outcome.stderr, fault, line))


def test_of(trials: Trials, case: Case) -> Test:
    result = trials.ledger[case.text]
    was_stopped = isinstance(result, Trial) and result.over_limit
    seconds = 0 if was_stopped else trials.records.seconds_on(case)
    return Test(case.text, partial(trials.problem.accepts, case), case.expected or "", seconds)


def is_slow(trial: Trial) -> bool:
    """Tell whether a run went over a limit on a large input, and so is neither wrong nor stuck."""
    return trial.over_limit and not trial.is_small


def _symptom_of(complaint: Complaint) -> Symptom:
    # With no line, all that is known is that the answer changes when unset memory is filled.
    fault = fault_in(complaint.what) if complaint.line else Fault.UNINITIALISED
    return Symptom("", complaint.what, fault, complaint.line, needs_sanitizers=True)
