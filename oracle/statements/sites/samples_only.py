"""A problem of which only the samples and limits are known."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from oracle.message import say
from oracle.statements.description import (
    Answers,
    Constraint,
    Description,
    StatementError,
    interactive_error,
)
from oracle.statements.editors import SavedProblem
from oracle.statements.formulas import NotUnderstood
from oracle.statements.inference import infer

_NO_STATEMENT = "The statement. This format is inferred from the samples, and lacks its rules."
_NO_FORMAT = "The format. None that we tried fits the samples, so write read(r)."
_NO_OUTPUT_RULES = "The samples do not show whether another list, or another rounding, is right."
_LIST_OR_REAL = re.compile(r"\d[ .]-?\d")


def describe(saved: SavedProblem) -> Iterator[Description]:
    """Describe the tests that an editor keeps."""
    if saved.interactive:
        raise interactive_error()
    if not saved.samples:
        raise StatementError(say("no test has both an input and an output, so there is no draft"))
    has_choice = any(_LIST_OR_REAL.search(sample.output) for sample in saved.samples)
    answers = Answers(doubt=_NO_OUTPUT_RULES if has_choice else "")
    yield from inferred(Description((), [], saved.samples, saved.header, answers))


def inferred(known: Description) -> Iterator[Description]:
    """Yield a description with a format that fits the samples, and then one with no format."""
    with suppress(NotUnderstood):
        layout, relations = infer([sample.input for sample in known.samples])
        constraints = [*relations, *known.constraints, Constraint(_NO_STATEMENT, None)]
        yield replace(known, layout=layout, constraints=constraints)
    yield replace(known, constraints=[*known.constraints, Constraint(_NO_FORMAT, None)])
