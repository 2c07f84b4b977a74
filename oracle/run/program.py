"""A program that is ready to run: it is built, and has workers to run it."""

import os
import tempfile
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Self

from oracle.build.builder import Flavour, build, trivial
from oracle.build.compiler import WORK_FOLDER
from oracle.build.diagnostics import raise_if_tool_too_old
from oracle.build.hashing import may_show_hash_order
from oracle.build.interactor import Interactor
from oracle.build.libraries import missing_module_advice, raise_if_library_missing
from oracle.build.precompiled import precompile_wanted
from oracle.build.source import Source
from oracle.config import config_path
from oracle.errors import OracleError
from oracle.message import Message, say
from oracle.run import compile_step, dialogue, python
from oracle.run.batch import Batch
from oracle.run.launch import Launch, install, shell_launch
from oracle.run.outcome import Job, Outcome
from oracle.run.pool import WorkerPool
from oracle.run.redirection import Redirection
from oracle.run.second_run import FIRST, SecondRun
from oracle.run.supervisor import scratch
from oracle.run.worker import RunRequest
from oracle.verdicts import Limits, Note, Verdict

__all__ = ["Batch", "Program", "available_cores"]

#: The memory of a run that is not fresh includes the supervisor's, which is below this.
_SUPERVISOR_MB = 24
#: A warm JVM or Node needs this much for itself and its JIT, however low the limit is.
_JIT_HOST_MB = 256
#: This is ample for a run on an empty input, even one that compiles with numba.
_EMPTY_RUN_SECONDS = 20
#: How much of the end of a program's standard error an error message quotes.
_QUOTED_CHARACTERS = 600

_open_programs: "weakref.WeakSet[Program]" = weakref.WeakSet()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Program:
    """A source that we build, or a shell command. Closing it ends its processes and its files."""

    def __init__(
        self,
        what: Source | str,
        limits: Limits,
        jobs: int = 1,
        *,
        sanitized: bool = False,
        optimised: bool = True,
        interactor: Interactor | None = None,
    ) -> None:
        """Build `what`, which is a source, or else take it as a shell command.

        `jobs` is the most runs that may go on at once. Only C and C++ are affected by `sanitized`
        and `optimised`. A shell command is told its `interactor`, where a source holds its own.
        """
        self.label = what if isinstance(what, str) else what.label
        self.limits = limits
        self.jobs = jobs
        #: The source as it was built, or None for a shell command.
        self.source: Source | None = None
        self._notes: list[Note] = []
        self._is_helper = False
        self._interactor = interactor if isinstance(what, str) else what.interactor
        self._root = Path(tempfile.mkdtemp(prefix="oracle-")).resolve()
        self._remove_root = weakref.finalize(self, scratch.remove, str(self._root))
        flavour: Flavour = "judge" if optimised else "quick"
        try:
            launch = self._build(what, "sanitized" if sanitized else flavour)
            if self._interactor:
                launch = dialogue.with_judge(launch, self._interactor, self.source)
        except BaseException:
            self._remove_root()
            raise
        self.pool = WorkerPool(launch, self._root, jobs)
        source = self.source
        self._redirection = Redirection(source, self.pool, self._root)
        self._second_run = None
        if source and source.language.second_run:
            self._second_run = SecondRun(source, limits.memory_mb)
        self._judges_arguments = source.language.rules.arguments if source else ()
        self._varies_hash_seed = bool(source and may_show_hash_order(source))
        #: True while a `run` command from the user's settings has yet to be tried on an empty
        #: program. That is done at the first crash.
        self._command_is_unproven = bool(source and source.language.run_is_set)
        self._start_up_seconds = {
            fresh: python.start_up_seconds(source, fresh=fresh) if source else 0
            for fresh in (True, False)
        }
        #: Thousands of runs in a row are of one kind, so its limits are worked out only once.
        self._latest_kind: tuple[float, bool, int] | None = None
        self._latest_limits = limits, limits.memory_mb
        #: The part of a fresh run's time that the judge would spend before the tests.
        self._untimed_seconds = 0.0
        if source and python.is_compiled_before_tests(source):
            empty_run = self.request(Job(), _EMPTY_RUN_SECONDS, fresh=True)
            self._untimed_seconds = self.pool.run_aside(empty_run).seconds
        _open_programs.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.pool.close()
        self._remove_root()
        _open_programs.discard(self)
        if not _open_programs:  # No check is running, so precompiling cannot slow one down.
            precompile_wanted()

    @property
    def warm(self) -> bool:
        """Whether runs that are not fresh happen in a warm host, and so might behave otherwise."""
        return bool(self.pool.launch.hosts)

    @property
    def command(self) -> list[str]:
        """The command that starts a fresh run."""
        return self.pool.launch.commands[FIRST]

    @property
    def notes(self) -> tuple[Note, ...]:
        """The warnings about the program. Runs may add to them."""
        from_second_runs = self._second_run.notes.values() if self._second_run else ()
        return (*self._notes, *self._redirection.notes, *from_second_runs)

    # ---- Running ----

    def run(self, job: Job, seconds: float, *, fresh: bool = True) -> Outcome:
        """Make one run, with no other beside it."""
        return self.run_all([job], seconds, fresh=fresh)[0]

    def run_all(self, jobs: Iterable[Job], seconds: float, *, fresh: bool = False) -> list[Outcome]:
        return [outcome for _, outcome in Batch(self, list(jobs), lambda job: job, seconds, fresh)]

    def warm_up(self) -> None:
        """Start the warm hosts now, in the background, so that the first runs do not wait."""
        if self.warm:
            for worker in self.pool.fill():
                worker.start_host(self._request(Job(), 0, False, self._next_command))

    def request(self, job: Job, seconds: float, fresh: bool) -> RunRequest:
        """Return what to ask of a worker, for a `Batch`."""
        if self._is_helper and self._redirection.untried:
            self._redirection.ignore(name for name, _ in job.files)
            # We do not know a helper's right output, so every run counts as a wrong one.
            self._redirection.detect([(job, lambda _: False)], lambda job: self.run(job, seconds))
        if caller := self.source and self.source.caller:
            lines = map(caller.encode, (*job.earlier_calls, job.stdin))
            job = Job("".join(lines), job.args, job.files)
        if self._judges_arguments and not job.args:
            job = job._replace(args=self._judges_arguments)
        if self._interactor:
            job = dialogue.with_answer(job, self._interactor)
        return self._request(job, self._timeout(seconds, fresh), fresh, self._next_command)

    def finish(self, request: RunRequest, outcome: Outcome) -> Outcome:
        """Return the outcome that counts, given a worker's reply to a `Batch`.

        Raise if the run failed through a fault of this machine.
        """

        def repeat(command: int) -> Outcome:
            again = self._request(request.job, request.limits.seconds, True, command)
            return self.pool.run_aside(again)

        if outcome.fault is Verdict.RE and self.source:
            self._examine_crash(self.source, outcome)
        if self._second_run:
            outcome = self._second_run.settle(request.command, request.fresh, outcome, repeat)
        if self._untimed_seconds and request.fresh:
            outcome = outcome._replace(seconds=max(0, outcome.seconds - self._untimed_seconds))
        return self._with_result_as_output(request.job, outcome)

    # ---- Files in place of standard streams. See `redirection.py`. ----

    def detect_redirection(
        self, probes: Iterable[tuple[str, Callable[[str], bool]]], seconds: float
    ) -> None:
        """Link the files that it cannot run without. A probe is an input and a test of output."""
        jobs = ((Job(text), is_right) for text, is_right in probes)
        self._redirection.detect(jobs, lambda job: self.run(job, seconds))

    def use_files(self, streams: Mapping[str, str]) -> None:
        """Link the files that the problem itself names, each to its stream."""
        self._redirection.link_expected(streams)

    def copy_redirection(self, other: "Program") -> None:
        """Link the same files as another build of this program does."""
        self._redirection.copy(other._redirection)

    def redirect_as_needed(self) -> None:
        """Treat it as a problem's helper, such as a reference, whose right output is not known.

        It gets the data files beside it, and the links that its first run turns out to need. If it
        lacks a library, that is returned as a crash, since the problem may have other helpers.
        """
        self._is_helper = True
        self._redirection.link_data_files()

    # ---- Explaining a run ----

    def in_users_terms(self, message: str) -> str:
        """Return a message from the program, with our copy of the source under the user's name."""
        if self.source is None:
            return message
        message = message.replace(f"{self._root / WORK_FOLDER}/", "")
        return message.replace(self.source.file, Path(self.label).name)

    def missing_module(self, outcome: Outcome) -> Message | None:
        """If the run crashed on an import, say which interpreter lacks it and what to do."""
        return missing_module_advice(self.source.language, outcome.stderr) if self.source else None

    def hash_order(self, job: Job, seconds: float) -> Note | None:
        """Return a diagnosis if what it does on `job` changes with Python's hash seed."""
        if not self._varies_hash_seed:
            return None
        ours = self.request(job, seconds, fresh=False)

        def run_with_seed(seed: int) -> Outcome:
            outcome = self.pool.run_aside(ours._replace(hash_seed=seed))
            return self._with_result_as_output(ours.job, outcome)

        return python.hash_order_note(ours.hash_seed, run_with_seed)

    # ---- Private ----

    def _build(self, what: Source | str, flavour: Flavour) -> Launch:
        if isinstance(what, str):
            return shell_launch(what, self.limits.memory_mb)
        built = build(what, flavour)
        self.source, self._notes = built.source, list(built.notes)
        made = compile_step.files_made(what, self._run_compile_step)
        built.files.update(made)
        launch = install(built, self._root, self.limits.memory_mb, sanitized=flavour == "sanitized")
        return replace(launch, links={name: str(self._root / WORK_FOLDER / name) for name in made})

    def _run_compile_step(self, driver: Source, job: Job) -> Outcome:
        with Program(driver, compile_step.LIMITS) as program:
            return program.run(job, compile_step.LIMITS.seconds)

    @property
    def _next_command(self) -> int:
        return self._second_run.command if self._second_run else FIRST

    def _request(self, job: Job, seconds: float, fresh: bool, command: int) -> RunRequest:
        if (seconds, fresh, command) != self._latest_kind:
            self._latest_kind = seconds, fresh, command
            output_mb = dialogue.OUTPUT_MB if self._interactor else self.limits.output_mb
            limits = Limits(seconds, self.limits.memory_mb, output_mb)
            self._latest_limits = limits, self._stop_at_mb(fresh, command)
        seed = python.hash_seed_for(job) if self._varies_hash_seed else 0
        return RunRequest(job, *self._latest_limits, fresh, command, seed)

    def _timeout(self, seconds: float, fresh: bool) -> float:
        """Return the time after which a run is stopped, given the `seconds` that were asked for.

        A timeout below the problem's limit only guesses that the run is stuck. A slow import, such
        as numpy's, must not be taken for that, so its time is added, up to the limit.
        """
        if seconds < self.limits.seconds:
            seconds = min(seconds + self._start_up_seconds[fresh], self.limits.seconds)
        return seconds + self._untimed_seconds

    def _stop_at_mb(self, fresh: bool, command: int) -> int:
        """Return the memory at which to stop a run: the limit, plus what is not the program's."""
        limit = self.limits.memory_mb
        if fresh and command != FIRST and self.source:
            return limit + self.source.language.rules.runtime_mb
        if fresh:
            return limit
        # The figure includes a warm host, which may hold as much again as the program.
        least = _JIT_HOST_MB if self._second_run else _SUPERVISOR_MB
        return max(2 * limit if self.warm else limit, least)

    def _with_result_as_output(self, job: Job, outcome: Outcome) -> Outcome:
        """A function's output is what it returns, and that of a dialogue is the judge's ruling."""
        if self._interactor:
            return dialogue.ruled(outcome, job, self._interactor)
        if not (self.source and self.source.caller):
            return outcome
        results, printed = self.source.caller.decode(outcome.stdout)
        return outcome._replace(stdout=results, stderr=printed + outcome.stderr)

    def _examine_crash(self, source: Source, crashed: Outcome) -> None:
        if self._command_is_unproven and source.text != source.language.trivial:
            self._command_is_unproven = False
            _check_run_command(source, self.limits)
        if not self._is_helper:
            raise_if_library_missing(source.language, crashed.stderr)
            raise_if_tool_too_old(source.language, crashed.stderr)
        note = python.recursion_note(source, crashed)
        if note and note not in self._notes:
            self._notes.append(note)


def _check_run_command(source: Source, limits: Limits) -> None:
    """Raise if the user's own `run` command is broken, so that the source is not blamed for it."""
    with Program(trivial(source), limits) as empty:
        outcome = empty.run(Job(), _EMPTY_RUN_SECONDS)
        if outcome.fault:
            raise OracleError(
                say(
                    "{settings}: the run command of [languages.{language}] cannot run even an"
                    " empty program: it {detail}\n{said}",
                    settings=config_path(),
                    language=source.language.name,
                    detail=outcome.detail,
                    said=empty.in_users_terms(outcome.stderr).strip()[-_QUOTED_CHARACTERS:],
                )
            )
