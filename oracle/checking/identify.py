"""Detect which problem a solution solves, and never by a silent guess.

A number in its path or comments settles the matter (see `clues.py`). A title is weaker, since
BOJ has several problems called 치즈. Where the clues leave a doubt, the solution is run on a few
small inputs of each candidate among the built-in problems, to see which one it solves.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import chain, islice
from pathlib import Path

from oracle.build.source import Source
from oracle.checking.clues import Clue, best_clue, other_judge
from oracle.errors import OracleError
from oracle.library import Entry, entries, find_entry
from oracle.library.loading import built_in
from oracle.message import say
from oracle.problems.case import Case
from oracle.problems.known_bugs import Model
from oracle.problems.outputs import as_output
from oracle.problems.problem import Problem
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.search.streams import Streams

#: The first run may have a runtime to start.
_FIRST_SECONDS = 1.0
#: Later ones are cut short, since a program for another problem often waits or loops.
_SECONDS = 0.3
#: Printing `2` solves one sample, so the program is also run on this many random inputs.
_RANDOM_INPUTS = 30
#: It must solve most of them, though not all, because it may well have a bug,
_FEWEST_SOLVED = 18
#: and those must have several different answers.
_FEWEST_DIFFERENT = 3
#: A program that has crashed this many more times than it has been right reads another format.
_MOST_CRASHES = 2

#: Inputs, each with what the solution printed for it.
Outputs = list[tuple[Case, str]]


class Undetected(OracleError):
    """Nothing shows which problem a solution solves."""


class OtherJudge(Undetected):
    """The solution is for a judge whose problems we do not know."""


def identify(source: Source) -> tuple[str, str]:
    """Return the problem's name or number, and how it was chosen: path, comment or sample."""
    path, comments = Path(source.label), source.comments()
    clue, judge = best_clue(path, comments), other_judge(path, comments)
    if judge:
        # The judge's name may only be that of a club, whose members solve BOJ's problems.
        suspects = [*clue.named, *filter(None, [find_entry(str(clue.number))])] if clue else []
        if entry := _only_one_solved(source, suspects):
            return entry.name, "sample"
        fault = "it is for {judge}, whose numbers are not BOJ's: give -p with its statement"
        raise OtherJudge(say(fault, judge=judge))
    if clue and clue.number:
        # The number may be a student's, if other clues name a problem that the program solves.
        if entry := _only_one_solved(source, clue.named):
            return entry.name, "sample"
        return str(clue.number), clue.where
    if clue and clue.named[0].ambiguous:
        # A common word, such as "lab", counts only if the program bears it out.
        if _solved(source, clue.named[:1]):
            return clue.named[0].name, "path"
        clue = None
    return _by_name(source, clue) if clue else _by_running(source)


def _by_running(source: Source) -> tuple[str, str]:
    solved = _solved(source, entries())
    if len(solved) == 1:
        return solved[0].name, "sample"
    raise _undetected(solved)


def _by_name(source: Source, clue: Clue) -> tuple[str, str]:
    likeliest = clue.named[0]
    if len(clue.named) == 1 and clue.where == "path":
        return likeliest.name, "path"
    solved = _solved_by_sample(source, clue.named)
    if not solved:
        solved = _solved(source, clue.named if clue.where == "path" else entries())
    is_in_path = likeliest.name in str(Path(source.label).absolute()).lower()
    if len(solved) == 1:
        return solved[0].name, "path" if is_in_path and solved[0] == likeliest else "sample"
    if len(clue.named) == 1 or is_in_path:
        return likeliest.name, clue.where
    raise _undetected(solved or clue.named)


def _undetected(candidates: Sequence[Entry]) -> Undetected:
    fault = (
        "cannot tell which problem it solves from its path, its comments or its answers: give {p}"
    )
    if not candidates:
        anything = (
            "-p with a built-in problem (see `oracle list`), a saved statement, or a problem file"
            " (`oracle new` writes one)"
        )
        return Undetected(say(fault, p=say(anything)))
    options = (f"-p {one.number}" for one in candidates)
    choices = reduce(lambda one, other: say("{one} or {other}", one=one, other=other), options)
    return Undetected(say(fault, p=choices))


def _only_one_solved(source: Source, candidates: Sequence[Entry]) -> Entry | None:
    with suppress(OracleError):  # It may not build, and then the other clues must do.
        solved = _solved(source, candidates) if candidates else []
        if len(solved) == 1:
            return solved[0]
    return None


def _solved(source: Source, candidates: Sequence[Entry]) -> list[Entry]:
    """List the problems that it solves or, if there are none, those whose known bugs it has."""
    runs = _run_on(source, candidates, _RANDOM_INPUTS)
    solved = [entry for entry, run in runs.items() if _is_convincing(_right_outputs(*run))]
    return solved or [entry for entry, run in runs.items() if _has_a_known_bug(*run)]


def _solved_by_sample(source: Source, candidates: Sequence[Entry]) -> list[Entry]:
    return [entry for entry, run in _run_on(source, candidates, 0).items() if _right_outputs(*run)]


def _run_on(
    source: Source, candidates: Sequence[Entry], random_inputs: int
) -> dict[Entry, tuple[Problem, Outputs]]:
    problems = {entry: built_in(entry) for entry in candidates}
    with Program(source, source.language.allow(problems[candidates[0]].limits)) as program:
        return {
            entry: (problem, _outputs(program, problem, random_inputs))
            for entry, problem in problems.items()
        }


def _outputs(program: Program, problem: Problem, random_inputs: int) -> Outputs:
    """Run the sample and a few random inputs, for as long as the program seems to read them."""
    streams = Streams(problem)
    sample = problem.read(problem.inputs.fixed()[0].text)
    program.detect_redirection(streams.probes(sample, 0), _FIRST_SECONDS)
    outputs: Outputs = []
    crashes = 0
    for case in chain([sample], islice(filter(None, streams.varied(0)), random_inputs)):
        ran = program.run(Job(case.text), _SECONDS if outputs else _FIRST_SECONDS, fresh=False)
        if not ran.fault:
            outputs.append((case, ran.stdout))
            continue
        crashes += 1
        if crashes >= _MOST_CRASHES + len(_right_outputs(problem, outputs)):
            break
    return outputs


def _right_outputs(problem: Problem, outputs: Outputs) -> list[str]:
    return [output for case, output in outputs if problem.agrees(case, output)]


def _is_convincing(outputs: list[str]) -> bool:
    return len(outputs) >= _FEWEST_SOLVED and len(set(outputs)) >= _FEWEST_DIFFERENT


def _has_a_known_bug(problem: Problem, outputs: Outputs) -> bool:
    mistakes = problem.known_bugs.mistakes
    return any(_predicts(model, outputs) for mistake in mistakes for model in mistake.models)


def _predicts(model: Model, outputs: Outputs) -> bool:
    """Say whether a bug's model predicts many of the outputs, and is wrong about none."""
    predicted = []
    for case, output in outputs:
        prediction = model(*case.input.arguments)
        if prediction is None:
            continue
        if as_output(prediction).split() != output.split():
            return False
        predicted.append(output)
    return _is_convincing(predicted)
