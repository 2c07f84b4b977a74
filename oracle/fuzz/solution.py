"""A worker's share of the search for a solution's bugs. It is a check that does not stop."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from oracle.checking.check import Check
from oracle.fuzz.plugin import Link
from oracle.fuzz.tasks import SolutionTask
from oracle.message import packed
from oracle.report.result import Report
from oracle.search.events import Began, Event, Found, Tried


class _Halted(BaseException):
    """Not an Exception, so that nothing on its way takes it for a failure."""


def search_for_failure(link: Link, task: SolutionTask) -> Report:
    task = task.unpacked(Path.cwd())
    has_found = False

    def listen(event: Event) -> None:
        nonlocal has_found
        if isinstance(event, Found) and (report := check.report_so_far()):
            has_found = not report.doubts
            link.send(report=report.as_json(packed))  # This worker may be lost while it shrinks.
        elif isinstance(event, Tried):
            link.send_progress({str(check.report.problem): event.cases})
        elif event == Began("endless"):
            link.send(fixed_done=True)
        if link.is_halted() and not has_found:
            raise _Halted

    check = Check(str(task.solution), replace(task.request, jobs=1), listen)
    with suppress(_Halted):
        ending = check.run_share(link.share, link.exchange, link.time_is_up)
        if ending and ending.sanitized and (complaint := ending.sanitized.complaint):
            link.send(unsafe=complaint.case.text)
        if ending:
            sizes = ending.reach.sizes()
            link.send(reach=[[list(one.label), *map(packed, one[1:])] for one in sizes])
        if check.disagreement:
            link.send_disagreement(check.disagreement)
        else:
            cases = {str(check.report.problem): check.report.cases}
            link.send(cases=cases, report=check.report.as_json(packed), finished=True)
    return check.report
