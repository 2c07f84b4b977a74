"""The helper programs of a problem, and how to use one as a solver or as a checker."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.inputs.model.input import Input
from oracle.message import say
from oracle.problems.case import Case
from oracle.problems.comparison import Ruling
from oracle.problems.helper import Helper, build_ahead, passed_over
from oracle.problems.outputs import trimmed
from oracle.problems.parts import Parts
from oracle.problems.solvers import Answer, Solver
from oracle.problems.trust import Trust
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.verdicts import Limits, Note, Verdict

#: With these statuses testlib means a wrong answer, bad layout, extra output, and an early end.
_TESTLIB_REFUSALS = (1, 2, 4, 8)
#: A checker's message is one short line, unless the checker crashed.
_QUOTED_LETTERS = 200


class Programs:
    """A helper for each program that the parts name. None is built until it is needed."""

    def __init__(self, parts: Parts, jobs: int, as_reference: Callable[[Source], Source]) -> None:
        """`as_reference` adapts a reference's source, which may define only a function."""
        self.parts = parts
        #: It closes the helpers, and anything else that lives as long as the problem.
        self.resources = ExitStack()
        #: The folder's programs that turned out not to build here.
        self.passed_over: list[Note] = []
        self._jobs = jobs
        self.references = [
            self._own(
                Helper(
                    say("the reference {x}", x=path),
                    path,
                    lambda path: as_reference(parts.source(path)),
                    jobs,
                    optimised=True,
                    stream_files=parts.stream_files,
                )
            )
            for path in parts.references
        ]
        self.generators = [self._helper(say("the generator {x}", x=x), x) for x in parts.generators]
        self.singles = [self._helper(say("the singlegen {x}", x=x), x) for x in parts.singles]
        self.validator: Helper | None = None
        if parts.validator:
            self.validator = self._helper(
                say("the validator {x}", x=parts.validator), parts.validator
            )
        self.checker: Helper | None = None
        if parts.checker:
            self.checker = self._helper(say("the checker {x}", x=parts.checker), parts.checker)

    def close(self) -> None:
        self.resources.close()

    def build_ahead(self) -> None:
        """Start the builds in the background, in the order in which they will be needed."""
        helpers = [*self.references, *filter(None, [self.checker]), *self.generators]
        build_ahead(helpers, self._jobs, self.resources)

    def build_checker(self) -> None:
        if self.checker and (fault := self.checker.build_fault()):
            raise OracleError(fault)

    def buildable(self, role: str, helpers: Iterable[Helper]) -> list[Helper]:
        """Return those of the helpers that build.

        One from a testcase.ac folder may need a library that this machine lacks, so it is left out
        with a note. If one that the user named does not build, this raises.
        """
        found = []
        for helper in helpers:
            fault = helper.build_fault()
            if not fault:
                found.append(helper)
            elif self.parts.owns(helper.path):
                self.passed_over.append(passed_over(role, helper.path.name, fault))
            else:
                raise OracleError(fault)
        return found

    def solvers(self, trust: Trust) -> list[Solver]:
        parts = self.parts
        return [
            ReferenceProgram(helper, trust, parts.limits if parts.owns(helper.path) else None)
            for helper in self.references
        ]

    def _helper(self, title: str, path: Path) -> Helper:
        return self._own(Helper(title, path, self.parts.source, self._jobs))

    def _own(self, helper: Helper) -> Helper:
        return self.resources.enter_context(closing(helper))


class ReferenceProgram(Solver):
    is_program = True

    def __init__(self, helper: Helper, trust: Trust, limits: Limits | None = None) -> None:
        """`limits` are given for a reference from a testcase.ac folder.

        That is an accepted solution, which keeps to the problem's limits on every legal input. So
        on an input that we made, which may be illegal, it gets no more time than those allow.
        """
        self.name = helper.path.stem
        self.title = helper.title
        self.file = helper.path.name
        self.is_optional = limits is not None
        self._helper = helper
        self._trust = trust
        self._limits = limits

    def answers(self, inputs: Sequence[Input], seconds: float, fresh: bool) -> list[Answer]:
        source = self._helper.program.source
        if self._limits and source and not any(map(self._trust.is_known_legal, inputs)):
            seconds = min(seconds, source.language.allow(self._limits).seconds)
        jobs = [Job(given.text) for given in inputs]
        answers = []
        for job, ran in zip(jobs, self._helper.results(jobs, seconds, fresh=fresh), strict=True):
            if ran.fault:
                fault = self._helper.fault(job, ran)
                answers.append(Answer(None, 0, fault, over_limit=ran.fault is not Verdict.RE))
            else:
                answers.append(Answer(ran.stdout, ran.seconds))
        return answers

    def source(self) -> Source:
        return self._helper.source()

    def program(self) -> Program:
        return self._helper.program

    def why_unusable(self, sample: str | None) -> str:
        if fault := self._helper.build_fault():
            return fault
        if sample is None or not self.is_optional:
            return ""
        job = Job(sample)
        (ran,) = self._helper.results([job])
        return self._helper.fault(job, ran) if ran.fault is Verdict.RE else ""


class CheckerProgram:
    """A checker that is run as testlib's are: `checker INPUT OUTPUT ANSWER`, with three files.

    As at testcase.ac, trailing white space is first removed from the output and the answer.
    """

    def __init__(self, helper: Helper, may_be_illegal: Callable[[Input], bool]) -> None:
        self._helper = helper
        self._may_be_illegal = may_be_illegal

    def __call__(self, case: Case, output: str) -> Ruling:
        """Judge an output, or raise if the checker itself fails.

        If it fails on the expected output too, and the input may be illegal, then the input is the
        likely cause. The output is then accepted.
        """
        try:
            return self._run(case, output)
        except OracleError:
            if self._may_be_illegal(case.input) and self._fails_on_the_answer(case):
                return Ruling(accepted=True)
            raise

    def _fails_on_the_answer(self, case: Case) -> bool:
        try:
            self._run(case, case.expected or "")
        except OracleError:
            return True
        return False

    def _run(self, case: Case, output: str) -> Ruling:
        answer = trimmed(case.expected or "")
        files = {"input": case.text, "output": trimmed(output), "answer": answer}
        job = Job(args=tuple(files), files=tuple(files.items()))
        (ran,) = self._helper.outcomes([job])
        if not ran.fault:
            return Ruling(accepted=True)
        said = ran.stderr.strip()
        # A checker that crashes may exit with the same status as one that refuses. So if it
        # complains about the expected output itself, we raise an error that quotes it.
        if ran.status not in _TESTLIB_REFUSALS or (said and output == case.expected):
            raise OracleError(self._helper.fault(job._replace(stdin=case.text), ran))
        last_line = said.rpartition("\n")[2][:_QUOTED_LETTERS]
        reason = say("{file}: {what}", file=self._helper.path.name, what=last_line)
        return Ruling(accepted=False, reason=reason if said else "")
