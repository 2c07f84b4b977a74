"""Put a problem together from a problem file, from programs, or from both.

Every problem is made here: a built-in one, a user's file, a statement's draft, a testcase.ac
folder, and one that options alone describe.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from oracle.build.interactor import Interactor
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.inputs.formats.base import Format
from oracle.inputs.formats.described import ReadFormat
from oracle.message import clauses, say
from oracle.problems.accept import Accept
from oracle.problems.case import Pinned
from oracle.problems.checker import CheckerProgram
from oracle.problems.comparison import Checker, Comparison
from oracle.problems.file import ProblemFile
from oracle.problems.file_generators import FileGenerators
from oracle.problems.formats import format_of_validators
from oracle.problems.functions import called
from oracle.problems.generators import Generators
from oracle.problems.interactive import Accepting, RulingChecker, interactor_in, interactor_of
from oracle.problems.outputs import has_layout
from oracle.problems.package_comparison import package_comparison
from oracle.problems.parts import Parts
from oracle.problems.problem import OwnInputs, Problem
from oracle.problems.programs import Programs
from oracle.problems.references import References
from oracle.problems.solver_process import FileSolver, SolverProcess
from oracle.problems.solvers import Solver, Trusted
from oracle.problems.tolerance import Tolerance, are_all_real
from oracle.problems.trust import Answers, Rules, Trust
from oracle.problems.unique import CommonParts
from oracle.problems.user_code import any_number_of_digits
from oracle.run.dialogue import tolerating_judge_failures
from oracle.run.outcome import Job
from oracle.statements.unread import is_from_samples, leaves_out_a_rule, unread_in
from oracle.text import read_text
from oracle.verdicts import Note, Verdict


class Naming(NamedTuple):
    """What a problem is called. The fields are those of Problem."""

    name: str
    identity: str
    title: str | None = None


def assemble(
    naming: Naming,
    parts: Parts,
    file: ProblemFile | None = None,
    *,
    jobs: int = 1,
    format: Format | None = None,
) -> Problem:
    """Make the problem.

    Its format is `format` if that is given, or else comes from the file's `read`, or else from the
    validator.
    """
    if file:
        parts = _with_settings_of(file, parts)
        if file.read and not format:
            format = ReadFormat(
                file.read, [] if file.function else [one.text for one in parts.fixed]
            )
            format.prepared = file.prepared
    if parts.interactor or (file and file.is_interactive):  # No sample can state a ruling.
        parts = replace(parts, fixed=[one._replace(answer=None) for one in parts.fixed])
    function = file.function if file else None
    interactor: Interactor | None = None

    def as_reference(source: Source) -> Source:
        if interactor:
            return tolerating_judge_failures(replace(source, interactor=interactor))
        return called(source, function, format) if function and format else source

    programs = Programs(parts, jobs, as_reference)
    with ExitStack() as on_error:
        on_error.callback(programs.close)
        if not (file and file.is_built_in):
            programs.resources.enter_context(any_number_of_digits())
        format = format or format_of_validators(programs)
        interactor = _interactor(programs, file)
        trust = _trust(parts, file, format)
        comparison = _comparison(programs, file, trust)
        if interactor:
            comparison = Comparison(
                of_dialogues=True,
                checker=RulingChecker(comparison.checker if parts.checker else None),
            )
        process = _solver_process(programs, file, trust, comparison)
        references = _references(naming, programs, file, format, trust, process)
        problem = Problem(
            name=naming.name,
            identity=naming.identity,
            title=naming.title,
            limits=parts.limits,
            judge=parts.judge,
            function=function,
            interactor=interactor,
            format=format,
            inputs=OwnInputs(_fixed(programs), _generators(programs, file, format, trust, process)),
            references=references,
            comparison=comparison,
            trust=trust,
            programs=programs,
            fingerprint=file.fingerprint() if file else _fingerprint(programs, format),
            warnings=_warnings(trust, references.exist or comparison.needs_no_answers),
        )
        on_error.pop_all()
    return problem


def _with_settings_of(file: ProblemFile, parts: Parts) -> Parts:
    """Add the file's limits, judge and samples to the parts. `--judge` wins over the file's."""
    return replace(
        parts,
        limits=file.limits,
        stated_limits=parts.stated_limits | file.stated_limits,
        stream_files=file.stream_files,
        judge=parts.judge if parts.judge.name else file.judge,
        fixed=[*file.samples(), *parts.fixed],
    )


def _interactor(programs: Programs, file: ProblemFile | None) -> Interactor | None:
    """A program wins over the file's `interact`."""
    if helper := programs.interactor:
        parts = programs.parts
        package = parts.package if parts.owns(helper.path) else None
        return interactor_of(helper, package, programs.widest_group)
    return interactor_in(file) if file else None


def _trust(parts: Parts, file: ProblemFile | None, format: Format) -> Trust:
    if file and file.is_built_in:
        return Trust(Rules.WRITTEN)
    if file and file.read:
        rules = Rules.DRAFTED if file.is_draft else Rules.WRITTEN
    else:
        rules = Rules.VALIDATOR if format.shrinks else Rules.NONE
    comments = unread_in(file.source.text) if file and file.source else []
    unread = list(filter(leaves_out_a_rule, comments))
    if isinstance(format, ReadFormat) and format.has_irregular_spacing:
        unread.append(say("The samples have empty lines in no fixed pattern: use r.empty_line()."))
    answers, why_several = _answers(parts, file)
    return Trust(
        rules,
        unread=tuple(unread),
        from_samples=tuple(filter(is_from_samples, comments)),
        answers=answers,
        why_several=why_several,
        assumed_limits=frozenset({Verdict.TLE, Verdict.MLE}) - parts.stated_limits,
        references_are_accepted=bool(parts.references) and all(map(parts.owns, parts.references)),
    )


def _answers(parts: Parts, file: ProblemFile | None) -> tuple[Answers, str]:
    """Return how many right outputs an input has, and the reason if that may be several."""
    if (
        parts.exact
        or parts.checker
        or parts.interactor
        or parts.folder
        or parts.package
        or (file and file.checker())
    ):
        return Answers.ONE, ""
    if file and file.is_interactive:
        return Answers.ONE, ""
    if file and file.get("SEVERAL_ANSWERS"):
        return Answers.SEVERAL, say("the problem allows several answers")
    if file and (why := file.get("PERHAPS_SEVERAL_ANSWERS")) and parts.tolerance is None:
        return Answers.PERHAPS_SEVERAL, str(why)
    # The author of a `solve` would have said so. An accepted program is only somebody's answer.
    return Answers.PRESUMABLY_ONE if parts.references else Answers.ONE, ""


def _comparison(programs: Programs, file: ProblemFile | None, trust: Trust) -> Comparison:
    """Choose how outputs are compared.

    The first of these that is given wins: a tolerance among the parts, a checker program, the
    file's `accept`, and the file's tolerance.
    """
    parts = programs.parts
    samples = [(one.text, one.answer) for one in parts.fixed if one.answer and not one.tail]
    tolerance: Tolerance | None = None
    checker: Checker | None = None
    if parts.tolerance is not None:
        tolerance = Tolerance(parts.tolerance, parts.tolerance)
    elif programs.checker:
        protocol = programs.protocol_of(programs.checker.path)
        checker = CheckerProgram(programs.checker, trust.rests_on_validator, protocol)
        if parts.package and protocol:
            return package_comparison(checker, programs.widest_group.checker_arguments)
    elif parts.package:
        return package_comparison(None, programs.widest_group.checker_arguments)
    elif file and not (checker := file.checker(bool(parts.references))):
        tolerance = file.tolerance
    if tolerance:
        tolerance = tolerance._replace(covers_integers=are_all_real([out for _, out in samples]))
    return Comparison(
        as_json=bool(file and file.function),
        of_calls=bool(file and file.function and file.function.is_class),
        tolerance=tolerance,
        checker=checker,
        checks_unanswered=isinstance(checker, Accept),
        needs_no_answers=isinstance(checker, Accept) and checker.works_alone,
        ignores_case=bool(file and file.get("IGNORE_CASE")),
        any_order=bool(file and file.get("ANY_ORDER")) and not parts.exact,
        ignores_layout=bool(parts.references and samples)
        and not any(has_layout(output) for _, output in samples),
        common_parts=None if trust.answers is Answers.ONE else CommonParts(samples),
    )


def _solver_process(
    programs: Programs, file: ProblemFile | None, trust: Trust, comparison: Comparison
) -> SolverProcess | None:
    if not (file and file.source and (file.solvers or file.generators)):
        return None
    reals = bool(comparison.tolerance or comparison.checker or trust.why_several)
    process = SolverProcess(file.source, reals=reals)
    programs.resources.callback(process.close)
    return process


def _generators(
    programs: Programs,
    file: ProblemFile | None,
    format: Format,
    trust: Trust,
    process: SolverProcess | None,
) -> Generators | None:
    in_file = None
    if file and file.read and file.generators and process:
        in_file = FileGenerators(process, list(file.generators), format)
    parts = programs.parts
    if in_file or parts.generators or parts.singles or parts.package:
        return Generators(programs, format, trust, in_file)
    return None


def _references(
    naming: Naming,
    programs: Programs,
    file: ProblemFile | None,
    format: Format,
    trust: Trust,
    process: SolverProcess | None,
) -> References:
    if file and file.is_built_in:
        ours = [Trusted(name.removeprefix("solve_"), one) for name, one in file.solvers.items()]
        return References(format, trust, ours, ours=naming.name)
    solvers: list[Solver] = programs.solvers(trust)
    if file and process:
        solvers += [FileSolver(process, name) for name in file.solvers]
    if not solvers and (programs.interactor or (file and file.is_interactive)):
        solvers = [Accepting()]
    if file:
        if_none = say("{file} defines no solve, so it has no answers to give", file=file.label)
    else:
        fault = "{problem} has no correct_* program in a language that we can run"
        if_none = say(fault, problem=naming.name)
    sample = next((one.text for one in programs.parts.fixed if one.answer is not None), None)
    return References(format, trust, solvers, sample=sample, if_none=if_none)


def _fixed(programs: Programs) -> Callable[[], list[Pinned]]:
    """List the fixed inputs when they are first needed, since printing some may take a build."""

    @cache
    def fixed() -> list[Pinned]:
        pinned = list(programs.parts.fixed)
        for single in programs.singles:
            answer: Path | None = programs.parts.singles[single.path]
            if answer:
                (ran,) = single.results([Job()])
                if ran.fault:
                    raise OracleError(single.fault(Job(), ran))
                pinned.append(Pinned(single.path.name, ran.stdout, read_text(answer), str(answer)))
        return pinned

    return fixed


def _fingerprint(programs: Programs, format: Format) -> object:
    """The inputs that a validator makes depend on its source, and on the examples that it saw."""
    if not programs.validators or format.final_check:  # Reading the cache would have to run it.
        return None
    source = programs.validators[0].source()
    return [source.text, sorted(source.headers.items()), [one.text for one in programs.parts.fixed]]


def _warnings(trust: Trust, checks_answers: bool) -> tuple[Note, ...]:
    warnings = []
    if unread := dict.fromkeys([*trust.unread, *trust.from_samples]):
        quoted = clauses(say('"{sentence}"', sentence=sentence) for sentence in unread)
        warning = "we could not read all of the statement, so inputs may break this: {quoted}"
        warnings.append(Note("constraints-unread", say(warning, quoted=quoted)))
    if not checks_answers:
        warning = (
            "with no reference, only the samples' answers were checked, and other inputs showed"
            " only crashes, time and memory: give --reference, or define solve"
        )
        warnings.append(Note("no-reference", say(warning)))
    return tuple(warnings)
