"""Run mutants on tests. Their processes are confined just as a solution's are."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from oracle.build.builder import precompile_now
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.repair.code import Code
from oracle.repair.edit import Edit
from oracle.repair.mutants.building import build_mutants
from oracle.repair.mutants.harness import (
    FUEL_PER_SECOND,
    MUTANT_FILE,
    OUT_OF_FUEL,
    PICK_FILE,
    harness,
)
from oracle.repair.mutants.schemata import placements_of, schemata
from oracle.run.dialogue import tolerating_judge_failures
from oracle.run.outcome import Job, Outcome
from oracle.run.program import Program
from oracle.syntax.probes import blocks_run
from oracle.syntax.tree import Node
from oracle.verdicts import Verdict

#: Runs are sent in batches to save round trips. A larger batch would often be partly wasted.
LARGEST_BATCH = 24
#: Many mutants never end, so the first time limit is as short as a CPU timer can measure.
_LEAST_SECONDS = 0.008
#: A test that took the user's program longer than this is timed before any mutant is run on it.
#: A shorter time may be only the start of a fresh process.
_SLOW_SECONDS = 0.2
#: To time the program on a test, its fuel is raised by this factor until it has enough.
_FUEL_GROWTH = 4
#: Where the program hangs or crashes, a mutant gets time in proportion to the input.
_SECONDS_PER_BYTE = 2e-5
#: A run burns no fuel while it blocks, nor while Java is in a library such as `Scanner`. So the
#: supervisor has a timeout too, which is this multiple of the time that the run should need.
_TIMEOUT_FACTOR = 3
#: This is added to that timeout, since the warm host restarts if the run before was killed.
_RESTART_SECONDS = 0.4
#: The sanitizers' own records take up to so much memory.
_SANITIZER_MB = 512
#: A trace tells counts apart up to 16,384. Larger ones often show only when the run was stopped.
_MOST_HITS = 8

#: A mutant is given by its edit. None stands for the program as it is.
Mutant = Edit | None


@dataclass(frozen=True, eq=False)
class Test:
    __test__ = False  # Otherwise pytest would take it for a class of tests.

    input: str
    accepts: Callable[[str], bool]
    #: One right output, if any is known.
    expected: str = ""
    #: How long the user's program took on it, if that run ended by itself and was not very quick.
    seconds: float = 0

    @property
    def is_slow(self) -> bool:
        return self.seconds > _SLOW_SECONDS

    def is_passed_by(self, outcome: Outcome) -> bool:
        return not outcome.fault and self.accepts(outcome.stdout)


class Trace(NamedTuple):
    #: The statements that ran. Each has 1 if it ran up to 3 times, 2 if up to 15, and so on.
    hits: Counter[Node]
    timed_out: bool


class _Allowance(NamedTuple):
    """This is what a mutant may spend on one test."""

    fuel_seconds: float
    #: The CPU time that the program took there without edits, or 0 if that is not known.
    usual_seconds: float = 0

    @property
    def seconds(self) -> float:
        return max(self.fuel_seconds, _TIMEOUT_FACTOR * self.usual_seconds)


def _carry_on() -> None:
    """This is the checkpoint of a runner that has no deadline."""


class MutantRunner:
    """Builds a program with a set of its edits, and runs any one of those on any test."""

    code: Code

    def __init__(self, original: Program, checkpoint: Callable[[], None] = _carry_on) -> None:
        """`checkpoint` is called before each build and run, and may raise to stop the work."""
        self._original, self._checkpoint = original, checkpoint
        self._program: Program | None = None
        self._numbers: dict[Edit, int] = {}
        self._allowances: dict[Test, _Allowance] = {}
        self._least = _Allowance(_LEAST_SECONDS)
        self._probed: dict[Mutant, Code] = {}
        self.is_sanitized = False

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program = None

    def load(
        self, code: Code, edits: Sequence[Edit] = (), sanitized: bool = False
    ) -> tuple[list[Edit], list[Edit]]:
        """Get ready to run some edits. Return those that can now run, and those put off.

        An edit that is in neither list does not compile. Python can run any edit of `code`.
        """
        self.code, self._probed = code, {}
        if code.is_python:
            self._program = self._program or self._compile(harness(code, {}))
            return list(edits), []
        self.close()
        if sanitized != self.is_sanitized:
            self.is_sanitized, self._allowances = sanitized, {}
        if edits:
            precompile_now(
                self._original.source or code.source, "sanitized" if sanitized else "quick"
            )
        self._program, self._numbers, postponed = build_mutants(code, edits, self._compile)
        return [edit for edit in edits if edit in self._numbers], postponed

    def allow_startup(self, small: Test) -> None:
        """Give every run at least the time that the program needs to pass a small test.

        A program may spend a while on a table before it reads anything. We cannot measure that on a
        test where the program hangs, so we measure it on one that the program passes.
        """
        self._least = _Allowance(self._measured(small).fuel_seconds)

    def batch_size(self, test: Test) -> int:
        """Return how many runs on a test can be made within about a second."""
        return max(1, min(LARGEST_BATCH, int(1 / self._allowance(test).seconds)))

    def failures(self, mutant: Mutant, tests: Sequence[Test]) -> list[Test]:
        results = self.passes([(mutant, test) for test in tests])
        return [test for test, passed in zip(tests, results, strict=True) if not passed]

    def passes(self, runs: Sequence[tuple[Mutant, Test]]) -> list[bool]:
        outcomes = self.outcomes(runs)
        return [test.is_passed_by(one) for (_, test), one in zip(runs, outcomes, strict=True)]

    def outcomes(self, runs: Sequence[tuple[Mutant, Test]]) -> list[Outcome]:
        """Run each mutant on its test.

        A quick test starts with the least allowance. Only when a mutant runs out of time on it do
        we time the unedited program there. If that needs longer too, the mutant is run again.
        """
        already_timed = set(self._allowances)
        outcomes = self._run_all(runs)
        for index, (mutant, test) in enumerate(runs):
            is_guessed = test not in already_timed and not test.is_slow
            may_need_longer = _timed_out(outcomes[index]) and is_guessed
            if may_need_longer and self._measured(test).seconds > self._least.seconds:
                (outcomes[index],) = self._run_all([(mutant, test)])
        return outcomes

    def trace(self, mutant: Mutant, test: Test, seconds: float, skipped: float = 0) -> Trace:
        """Count the statements that run after the first `skipped` of the `seconds` allowed."""
        outcome = self._run(mutant, test, skipped, traced=seconds - skipped)
        statements = self._code_with_probes(mutant).statements
        hits = Counter[Node]()
        for number, binary_digits in blocks_run(outcome.marks).items():
            if number < len(statements):  # A program that writes out of bounds can spoil a mark.
                hits[statements[number]] = min((binary_digits + 1) // 2, _MOST_HITS)
        return Trace(hits, _timed_out(outcome))

    def traced_statements(self, mutant: Mutant) -> list[Node]:
        """Return the statements that a trace reports. An edit's own text has no probes."""
        if not mutant or self.code.is_python:
            return self._code_with_probes(mutant).statements
        placements = placements_of(self.code, mutant)
        replaced = [one.node or self.code.root for one in placements if one.side == "instead"]
        return [one for one in self.code.statements if not any(one in node for node in replaced)]

    def _code_with_probes(self, mutant: Mutant) -> Code:
        if not mutant or not self.code.is_python:
            return self.code
        if mutant not in self._probed:
            text = self.code.root.rewritten(mutant.changes)
            self._probed[mutant] = Code(replace(self.code.source, text=text))
        return self._probed[mutant]

    def _run_all(self, runs: Sequence[tuple[Mutant, Test]]) -> list[Outcome]:
        allowances = [self._allowance(test) for _, test in runs]
        jobs = [
            self._job(*run, one.fuel_seconds) for run, one in zip(runs, allowances, strict=True)
        ]
        longest = max((one.seconds for one in allowances), default=0)
        return self._run_jobs(jobs, _RESTART_SECONDS + longest)

    def _run_jobs(self, jobs: list[Job], seconds: float) -> list[Outcome]:
        """Run the jobs, and count an error in one of them as that mutant's crash.

        `Program` raises if a run imports a module that is missing, but here an edit may be to
        blame. The error loses the whole batch, so the jobs are then run one at a time.
        """
        assert self._program
        try:
            return self._program.run_all(jobs, seconds)
        except OracleError as error:
            if len(jobs) == 1:
                return [Outcome(Verdict.RE, str(error), 1, 0, 0, "", "")]
        return [outcome for job in jobs for outcome in self._run_jobs([job], seconds)]

    def _run(self, mutant: Mutant, test: Test, untraced: float, traced: float = 0) -> Outcome:
        job = self._job(mutant, test, untraced, traced)
        return self._run_jobs([job], _RESTART_SECONDS + _TIMEOUT_FACTOR * (untraced + traced))[0]

    def _allowance(self, test: Test) -> _Allowance:
        return self._measured(test) if test.is_slow else self._allowances.get(test, self._least)

    def _measured(self, test: Test) -> _Allowance:
        """Time the unedited program on a test, and allow a mutant twice as much fuel."""
        if test in self._allowances:
            return self._allowances[test]
        least = self._least.fuel_seconds
        # Our build is slower than the judge's, so it may need more than the judge's limit.
        most = max(self._original.limits.seconds, _FUEL_GROWTH * test.seconds)
        hangs_after = _RESTART_SECONDS + len(test.input) / 1e5 + _FUEL_GROWTH * test.seconds
        seconds = test.seconds if test.is_slow else least / _FUEL_GROWTH
        outcome = self._run(None, test, seconds)
        while _timed_out(outcome) and seconds < min(most, hangs_after):
            seconds *= _FUEL_GROWTH
            outcome = self._run(None, test, seconds)
        needed, usual = (least, 0) if _timed_out(outcome) else (2 * seconds, outcome.seconds)
        if outcome.fault:
            needed = max(needed, _SECONDS_PER_BYTE * len(test.input))
        self._allowances[test] = _Allowance(min(max(least, needed), most), usual)
        return self._allowances[test]

    def _job(self, mutant: Mutant, test: Test, untraced: float, traced: float = 0) -> Job:
        """The run has so many seconds with its probes off, and then so many with them on."""
        self._checkpoint()
        fuel = [str(int(time * FUEL_PER_SECOND)) for time in (untraced, traced)]
        if not self.code.is_python:
            words = (str(self._numbers[mutant] if mutant else 0), *fuel)
            if self.code.is_c_or_cpp:
                return Job(test.input, files=((PICK_FILE, " ".join(words)),))
            return Job(test.input, words)
        if traced:
            text = schemata(self._code_with_probes(mutant), {})
        else:
            text = self.code.lean_text(mutant.changes if mutant else {})
        return Job(test.input, ("0", *fuel), ((MUTANT_FILE, text),))

    def _compile(self, source: Source) -> Program:
        self._checkpoint()
        original, limits = self._original, self._original.limits
        if self.is_sanitized:
            limits = replace(limits, memory_mb=limits.memory_mb + _SANITIZER_MB)
        language = replace(source.language, standards=self._standard())
        source = tolerating_judge_failures(replace(source, language=language, has_probes=True))
        program = Program(
            source, limits, original.jobs, sanitized=self.is_sanitized, optimised=False
        )
        program.copy_redirection(original)
        return program

    def _standard(self) -> tuple[str, ...]:
        """Choose one language standard, because a failed build is repeated under each one."""
        source = self.code.source
        if self.code.grammar == "java":  # Its latest release accepts the most, and is the quickest.
            return source.language.standards[-1:]
        return ((self._original.source or source).standard,)


def _timed_out(outcome: Outcome) -> bool:
    return OUT_OF_FUEL in outcome.stderr or outcome.fault not in (None, Verdict.RE)
