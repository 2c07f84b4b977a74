"""A helper is a program that serves a problem: a reference, generator, validator or checker.

When a helper fails, the fault is its own and never the solution's.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock

from oracle.build.builder import CompileError
from oracle.build.source import Source
from oracle.build.toolchain import BackgroundBuild
from oracle.errors import OracleError
from oracle.message import say
from oracle.problems.case import excerpt
from oracle.run.outcome import Job, Outcome
from oracle.run.program import Batch, Program
from oracle.verdicts import Limits, Note, Verdict

#: A brute force is meant to be slow, so a helper is not held to the problem's limits.
_LIMITS = Limits(seconds=30, memory_mb=2048, output_mb=80)
#: The end of a crashed helper's standard error is enough to hold a traceback's last frames.
_QUOTED_ERROR_LETTERS = 600
#: A note quotes one line of a compiler's output, which for C++ can be very long.
_QUOTED_LINE_LETTERS = 200


class Helper:
    """One helper program, which is built when it is first needed."""

    def __init__(
        self,
        title: str,
        path: Path,
        source: Callable[[Path], Source],
        jobs: int,
        *,
        optimised: bool = False,
        stream_files: Mapping[str, str] | None = None,
    ) -> None:
        """`title` is what messages call it, and `source` reads it from `path`.

        Most helpers are not `optimised`, since optimising testlib takes longer than all their runs.
        """
        self.title = title
        self.path = path
        self._source = source
        self._jobs = jobs
        self._optimised = optimised
        self._stream_files = stream_files or {}
        self._built: Program | OracleError | None = None
        self._building = Lock()
        self._needs_fresh_runs = False

    @property
    def program(self) -> Program:
        """The built program. Raises OracleError if it does not build."""
        built = self._build_once()
        if isinstance(built, OracleError):
            raise built
        return built

    def source(self) -> Source:
        return self._source(self.path)

    def build_fault(self) -> str:
        """Build it, and return why that failed, or "" if it did not."""
        built = self._build_once()
        return str(built) if isinstance(built, OracleError) else ""

    def close(self) -> None:
        if isinstance(self._built, Program):
            self._built.close()

    def outcomes(
        self, jobs: Sequence[Job], seconds: float = _LIMITS.seconds, *, fresh: bool = False
    ) -> list[Outcome]:
        """Run it on each job."""
        outcomes = self.program.run_all(jobs, seconds, fresh=fresh or self._needs_fresh_runs)
        return [_with_thread_crashes(ran) for ran in outcomes]

    def results(
        self, jobs: Sequence[Job], seconds: float = _LIMITS.seconds, *, fresh: bool = False
    ) -> list[Outcome]:
        """Like `outcomes`, but for a program that should never crash.

        A crash in a warm host is repeated in a fresh process. If it does not happen there, the host
        was to blame, and all later runs are fresh.
        """
        outcomes = self.outcomes(jobs, seconds, fresh=fresh)
        return self._with_crashes_repeated(jobs, outcomes, seconds, fresh)

    def results_until_timeout(
        self, jobs: Sequence[Job], seconds: float, fresh: bool
    ) -> list[Outcome]:
        """Like `results`, but end with the first run that times out, since more may follow."""
        batch = Batch(self.program, jobs, lambda job: job, seconds, fresh or self._needs_fresh_runs)
        outcomes = []
        for _, ran in batch:
            outcomes.append(_with_thread_crashes(ran))
            if ran.fault is Verdict.TLE:
                break
        batch.abandon()
        return self._with_crashes_repeated(jobs, outcomes, seconds, fresh)

    def fault(self, job: Job, ran: Outcome) -> str:
        """Word a failed run, with the seed or the input that caused it."""
        said = self.program.in_users_terms(ran.stderr).strip()[-_QUOTED_ERROR_LETTERS:]
        said = self.program.missing_module(ran) or said
        facts = {"helper": self.title, "failed": ran.detail, "said": said}
        if len(job.args) == 1:
            return say("{helper} {failed} with the seed {seed}\n{said}", **facts, seed=job.args[0])
        shown = excerpt(job.stdin)
        return say("{helper} {failed} on this input\n{input}\n{said}", **facts, input=shown)

    def _with_crashes_repeated(
        self, jobs: Sequence[Job], outcomes: list[Outcome], seconds: float, fresh: bool
    ) -> list[Outcome]:
        for at, ran in enumerate(outcomes):
            if ran.fault not in (None, Verdict.TLE) and self.program.warm and not fresh:
                (outcomes[at],) = self.outcomes([jobs[at]], seconds, fresh=True)
                if not outcomes[at].fault:
                    self._needs_fresh_runs = True
        return outcomes

    def _build_once(self) -> Program | OracleError:
        with self._building:
            if self._built is None:
                self._built = self._build()
            return self._built

    def _build(self) -> Program | OracleError:
        try:
            program = Program(self.source(), _LIMITS, self._jobs, optimised=self._optimised)
        except CompileError as error:
            fault = "{helper} does not compile:\n{error}"
            return OracleError(say(fault, helper=self.title, error=error))
        except OracleError as error:
            return error
        program.use_files(self._stream_files)
        program.redirect_as_needed()
        return program


def build_ahead(helpers: Sequence[Helper], jobs: int, stack: ExitStack) -> None:
    """Build helpers in order, in the background. Closing `stack` drops what is unfinished."""
    waiting = deque(helpers)

    def work() -> None:
        with suppress(IndexError):  # Another thread may take the last one at any moment.
            while True:
                waiting.popleft().build_fault()

    for _ in range(min(jobs, len(helpers))):
        background = BackgroundBuild(work)
        background.start()
        stack.callback(background.cancel)
    stack.callback(waiting.clear)


def passed_over(role: str, file: str, fault: str) -> Note:
    """Say that the check went on without a helper, quoting the line that best explains why."""
    first, *rest = fault.splitlines()
    why = next((line for line in rest if "error" in line.lower()), first).strip()
    note = "we passed over {file}, which cannot run here ({why})"
    return Note(f"{role}-passed-over", say(note, file=file, why=why[:_QUOTED_LINE_LETTERS]))


def _with_thread_crashes(ran: Outcome) -> Outcome:
    """A solution is judged by its output, but a helper's must not be trusted after any crash."""
    if ran.thread_died and not ran.fault:
        return ran._replace(fault=Verdict.RE, detail=say("crashed in a thread"))
    return ran
