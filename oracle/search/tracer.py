"""Run a copy of a program that has probes (`syntax/probes.py`). Its output is never judged."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from itertools import islice
from typing import Self

from oracle.build.builder import Flavour, prebuild
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.inputs.model.input import Input
from oracle.run.batch import Batch
from oracle.run.outcome import Job, Outcome
from oracle.run.program import Program
from oracle.search.budget import Deadline
from oracle.syntax.probes import Block, instrument

#: A traced run gets this long, on top of the time that its imports take.
_RUN_SECONDS = 0.5
#: Tracing some inputs ends once their runs have taken this long, which quick ones never do.
_SLOW_SECONDS = 0.15
_NEED_NO_COMPILER = ("python", "javascript")


class Tracer:
    """It must be closed."""

    def __init__(self, traced: Program, blocks: list[Block]) -> None:
        self._traced, self.blocks = traced, blocks
        #: How many inputs have been traced.
        self.inputs = 0
        #: Until some run ends well, the probes may have broken the program.
        self.has_ended_well = False

    @classmethod
    def of(cls, program: Program) -> Self | None:
        """Return None if its language has no probes, or if they break the build, as macros can."""
        if not (source := program.source):
            return None
        for copy, blocks in _copies_with_probes(source):
            with suppress(OracleError):
                traced = Program(copy, program.limits, program.jobs, optimised=False)
                traced.copy_redirection(program)
                return cls(traced, blocks)
        return None

    def close(self) -> None:
        self._traced.close()

    def trace(self, inputs: Iterable[Input], deadline: Deadline) -> Iterator[tuple[Input, Outcome]]:
        """Yield the inputs with their runs, whose `marks` say what the probes saw."""
        batch = Batch(self._traced, list(inputs), _job, _RUN_SECONDS, False, deadline.expired)
        seconds = 0.0
        for given, outcome in batch:
            self.inputs += 1
            self.has_ended_well = self.has_ended_well or not outcome.fault
            yield given, outcome
            seconds += outcome.seconds
            if seconds > _SLOW_SECONDS:
                break
        batch.abandon()


def prebuild_traced(programs: Iterable[Program]) -> AbstractContextManager[None]:
    """Start to compile the copies that `Tracer.of` will need."""
    builds: list[tuple[Source, Flavour]] = []
    for source in (program.source for program in programs):
        if source and source.language.grammar not in _NEED_NO_COMPILER:
            builds += [(copy, "quick") for copy, _ in islice(_copies_with_probes(source), 1)]
    return prebuild(builds)


def _copies_with_probes(source: Source) -> Iterator[tuple[Source, list[Block]]]:
    """Yield a copy with all the probes, and then one to fall back on, which probes only blocks."""
    for comparisons in (True, False):
        if copy := instrument(source.syntax, source.language.grammar, comparisons):
            yield replace(source, text=copy.text, has_probes=True), copy.blocks


def _job(given: Input) -> Job:
    return Job(given.text)
