"""Look for legal inputs that break the solutions which pass every test."""

from collections.abc import Iterable, Iterator, Sequence

from oracle.audit.findings import Finding, Gap
from oracle.audit.search import Search, can_search, choose_reference, is_undisputed, shrunk
from oracle.audit.solutions import Cell, Solution
from oracle.audit.state import Audit
from oracle.message import counted, say
from oracle.problems.case import Case
from oracle.run.outcome import Outcome
from oracle.search.budget import Deadline
from oracle.search.trials import TLE_FACTOR
from oracle.verdicts import Note, Verdict

#: A small input gets this long at first, and the whole time limit only if that was not enough.
_QUICK_SECONDS = 0.3
#: After this many suspicions of one verdict that came to nothing, that verdict is ignored.
_MOST_FALSE_ALARMS = 4
#: After a slow run that was not slow enough, only one that takes this many times as long is news.
_SLOWER_FACTOR = 1.2
#: Each guide of the search costs a traced build.
_MOST_GUIDES = 2


def break_survivors(audit: Audit, deadline: Deadline) -> Iterator[Finding]:
    survivors = [_Survivor(audit, one) for one in audit.solutions if _has_survived(audit, one)]
    if survivors and can_search(audit.problem):
        search = Search(audit, survivors, deadline)
        suspects = sorted(survivors, key=lambda one: one.solution.gives_right_answers)
        search.pursue([one.solution.program for one in suspects[:_MOST_GUIDES]])
        note = say(
            "the search ran {solutions} on up to {inputs}, the largest with {values}",
            solutions=counted(len(survivors), "solution"),
            inputs=counted(len(search.ledger), "input"),
            values=counted(search.largest, "value"),
        )
        audit.tried.append(Note("solutions-searched", note))
    for one in survivors:
        yield from one.findings
        if one.solution.promise.is_wrong and not one.findings and audit.has_test_set:
            yield one.unstopped()


def _has_survived(audit: Audit, solution: Solution) -> bool:
    if not solution.passes or solution.is_broken:
        return False
    if solution.gives_right_answers:
        return True
    return (
        audit.has_all_tests
        and bool(solution.row or not audit.has_test_set)
        and not audit.is_stopped_by_a_test_set_aside(solution.program)
    )


class _Survivor:
    def __init__(self, audit: Audit, solution: Solution) -> None:
        self._audit, self.solution = audit, solution
        self.findings: list[Finding] = []
        self._false_alarms: list[Verdict] = []
        self._suspected = Verdict.WA
        #: The longest fresh run that did not count as a failure, with its case.
        self._slowest: tuple[float, Case | None] = 0, None

    @property
    def is_settled(self) -> bool:
        return self.solution.is_reported

    def failures(
        self, cases: Sequence[Case], are_large: bool, deadline: Deadline
    ) -> Iterator[Case]:
        if self.solution is self._audit.reference and not are_large:
            cases = [case for case in cases if case.expected is None]
        limit = self._audit.time_limit(self.solution.program)
        seconds = limit if are_large else min(limit, _QUICK_SECONDS)
        seconds = max(seconds, min(_SLOWER_FACTOR * self._slowest[0], TLE_FACTOR * limit))

        def is_suspect(case: Case, ran: Outcome) -> bool:
            self._suspected = self._audit.verdict(case, ran)
            return self._is_worth_examining() or self._suspected is Verdict.TLE

        case = self._audit.run_until(self.solution.program, cases, seconds, deadline, is_suspect)
        if case and self._is_worth_examining():
            yield case

    def examine(self, case: Case, deadline: Deadline) -> bool:
        longest, _ = self._slowest
        if failure := self._confirmed(case):
            cell, _ = failure
            smaller = self._shrunk(case, cell.verdict, deadline)
            again = self._confirmed(smaller) if smaller is not case else None
            for candidate, found in ((smaller, again), (case, failure)):
                if found and self._report(candidate, *found):
                    return True
        if self._slowest[0] <= _SLOWER_FACTOR * longest or self._suspected is not Verdict.TLE:
            self._false_alarms.append(self._suspected)
        return False

    def unstopped(self) -> Finding:
        """Report a solution that is marked wrong, and that no input is sure to stop."""
        name, (seconds, case) = self.solution.name, self._slowest
        limit = self._audit.time_limit(self.solution.program)
        if not (case and seconds > limit and is_undisputed(self._audit, case)):
            message = (
                "{solution} is marked wrong, but passes every test. We found no input that stops it"
            )
            return Finding("wrong-solution-passes", say(message, solution=name), name)
        message = (
            "{solution} passes every test, but takes {seconds:.1f} s on this input, where the limit"
            " is {limit:g} s. A quicker judge may let it pass"
        )
        message = say(message, solution=name, seconds=seconds, limit=limit)
        return Finding("wrong-solution-passes", message, name, case.text, case.expected)

    def _counts(self, verdict: Verdict) -> bool:
        """A solution that is marked right may still be allowed to be slow."""
        promise = self.solution.promise
        is_allowed = self.solution.gives_right_answers and verdict in promise.permitted
        return verdict not in (Verdict.AC, Verdict.UNCHECKED) and not is_allowed

    def _is_worth_examining(self) -> bool:
        false_alarms = self._false_alarms.count(self._suspected)
        return self._counts(self._suspected) and false_alarms < _MOST_FALSE_ALARMS

    def _confirmed(self, case: Case) -> tuple[Cell, Outcome] | None:
        cell, ran = self._audit.judge_alone(self.solution.program, case)
        is_failure = (
            self._counts(cell.verdict) and cell.is_sure and cell.verdict is not Verdict.ERROR
        )
        if not is_failure and cell.seconds > self._slowest[0]:
            self._slowest = cell.seconds, case
        is_fair = cell.verdict is not Verdict.WA or self._audit.is_answer_usable(case)
        return (cell, ran) if is_failure and is_fair else None

    def _shrunk(self, case: Case, verdict: Verdict, deadline: Deadline) -> Case:
        """An input on which it is merely slow stays as it is, since each try would take long."""
        if verdict in (Verdict.TLE, Verdict.MLE) and not case.input.is_small:
            return case
        limit = self._audit.time_limit(self.solution.program)
        seconds = min(limit, _QUICK_SECONDS) if case.input.is_small else limit

        def fails_alike(other: Case, ran: Outcome) -> bool:
            return self._audit.verdict(other, ran) is verdict

        def first_failure(cases: Iterable[Case]) -> Case | None:
            program = self.solution.program
            return self._audit.run_until(program, cases, seconds, deadline, fails_alike)

        return shrunk(self._audit, case, first_failure, deadline)

    def _report(self, case: Case, cell: Cell, ran: Outcome) -> bool:
        audit, solution = self._audit, self.solution
        if solution.gives_right_answers:
            return self._report_dispute(case, cell, ran)
        if not is_undisputed(audit, case):
            return False
        message = "{solution} passes every test, but gets {verdict} on this input"
        message = say(message, solution=solution.name, verdict=cell.verdict.value)
        self._record(message, solution, case, ran)
        solution.is_broken = True
        audit.gaps.append(Gap(case, lambda other: bool(self._confirmed(other))))
        return True

    def _report_dispute(self, case: Case, cell: Cell, ran: Outcome) -> bool:
        """Let the right solutions vote. Only one that is outvoted loses its say on later inputs."""
        audit, solution, reference = self._audit, self.solution, self._audit.reference
        runs = {
            one: audit.judge_alone(one.program, case) for one in audit.jury if one is not solution
        }
        passing = [one for one, (their, _) in runs.items() if not their.failed]
        facts = {"solution": solution.name, "verdict": cell.verdict.value}
        message = say("{solution} is marked right, but gets {verdict} on this legal input", **facts)
        if cell.verdict is Verdict.WA and reference in runs:
            rival = case._replace(expected=ran.stdout)
            failing = [run for one, (_, run) in runs.items() if one not in passing]
            votes = 1 + sum(audit.verdict(rival, run) is Verdict.AC for run in failing)
            if reference not in passing:
                return False  # The answer is that of an earlier reference, which has been outvoted.
            if votes > len(passing):
                outvoted = "{solution} is marked right, but the others agree on another answer here"
                self._record(
                    say(outvoted, solution=reference.name), reference, rival, runs[reference][1]
                )
                reference.is_broken = True
                choose_reference(audit)
                return True
            solution.is_broken = votes < len(passing)
            if not solution.is_broken:
                tie = (
                    "{solution} and {other} are both marked right, but differ on this input. One of"
                    " them is wrong, unless the validator should refuse it"
                )
                message = say(tie, solution=solution.name, other=reference.name)
        elif cell.verdict is Verdict.WA and solution is reference:
            return False  # The same holds here.
        elif runs and not passing:
            message = say(
                "{solution} gets {verdict} on this input, and no other right solution passes it"
                " either. Perhaps the validator should refuse it",
                **facts,
            )
            for one in runs:
                one.is_reported = True
        self._record(message, solution, case, ran)
        return True

    def _record(self, message: str, culprit: Solution, case: Case, ran: Outcome) -> None:
        culprit.is_reported = True
        id = "accepted-solution-fails" if culprit.gives_right_answers else "wrong-solution-passes"
        actual = ran.detail if ran.fault else ran.stdout
        self.findings.append(Finding(id, message, culprit.name, case.text, case.expected, actual))
