"""Choose the format of a problem that has no `read`: from its validator, if it has one."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial

from oracle.inputs.formats.base import Format
from oracle.inputs.formats.inferred import InferredFormat
from oracle.inputs.formats.testlib.format import ValidatorFormat
from oracle.inputs.formats.testlib.process import (
    ValidatorProcess,
    may_run_backwards,
    with_our_testlib,
)
from oracle.message import say
from oracle.problems.helper import Helper
from oracle.run.outcome import Job

#: How GCC and Clang say that an included file is missing.
_MISSING_HEADER = re.compile(r"fatal error: .*(No such file|file not found)")


def format_of_validator(
    validator: Helper | None,
    builds: Callable[[Helper], bool],
    samples: Sequence[str],
    more_examples: Callable[[], Iterable[str]],
    resources: ExitStack,
) -> Format:
    """Return the format of a problem that has no `read`.

    A testlib validator is run backwards: built with our own `testlib.h`, it can make inputs as well
    as judge them. A validator that needs more of testlib than ours has, or that does not use
    testlib, only judges inputs.

    `builds` says whether a validator compiles, and reports it if not. `more_examples` runs the
    problem's generators, which may cost a build. `resources` closes whatever is started here.
    """
    if validator is None:
        return InferredFormat(None)
    source = validator.source()
    if may_run_backwards(source):
        ours = Helper(validator.title, validator.path, lambda _: with_our_testlib(source), jobs=1)
        resources.callback(ours.close)
        fault = ours.build_fault()
        # If a header is missing, a build with the real testlib would fail too. So this error is the
        # one to report. That build's might only say that `testlib.h` itself is missing.
        if _MISSING_HEADER.search(fault) and not builds(ours):
            return InferredFormat(None)
        if not fault:
            backwards = resources.enter_context(
                closing(ValidatorProcess(ours.title, ours.program.command))
            )
            return ValidatorFormat(backwards, source.text, samples, more_examples)
    return InferredFormat(partial(_refusals, validator) if builds(validator) else None)


def _refusals(validator: Helper, texts: Sequence[str]) -> list[str]:
    """Say for each text why the validator refuses it, or "" if it does not."""
    refusals = []
    for outcome in validator.outcomes([Job(text) for text in texts]):
        why = (outcome.stderr or outcome.detail).strip()[-300:]
        refusal = say("{validator} refuses it: {why}", validator=validator.title, why=why)
        refusals.append(refusal if outcome.fault else "")
    return refusals
