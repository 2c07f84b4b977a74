"""A problem whose solutions are functions. Its outputs are what they return, as JSON."""

import ast
import json
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

from oracle.build.calls.literals import canonical
from oracle.build.functions import with_caller
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.inputs.formats.base import Format
from oracle.message import say
from oracle.problems.case import Case

#: A rule may turn away many random inputs before one is legal.
_ATTEMPTS = 200


def as_result(result: object, *, reals: bool) -> str:
    """Write what a solver returned as JSON. A float is allowed only with `reals`."""

    def plain(item: object) -> object:
        if isinstance(item, list | tuple):
            return list(map(plain, item))
        if isinstance(item, str | bool):
            return item
        if isinstance(item, Integral):
            return int(item)
        if not isinstance(item, Real | Decimal):
            fault = "it returned {item!r:.40}, not numbers, strings, booleans or lists of them"
            raise TypeError(say(fault, item=item))
        if not reals:
            raise TypeError(say("it returned {item!r}: set TOLERANCE", item=item))
        return float(item)

    return canonical(json.dumps(plain(result)))


def stated_result(text: str) -> str:
    """Read a result that a person wrote: as JSON, as Python, or as a string with no quotes."""
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError):
            return canonical(json.dumps(read(text.strip())))
    return canonical(json.dumps(text.strip("\n")))


def called(source: Source, name: str, format: Format, examples: Sequence[Case] = ()) -> Source:
    """Turn the function `name` of a source into a program that takes the problem's inputs.

    The `examples` show which types the function has to take and to return.
    """

    def arguments(text: str) -> tuple[Any, ...]:
        return format.parse(text).arguments

    given = (case.input for case in examples) if examples else islice(format.varied(0), _ATTEMPTS)
    first = next(filter(None, given), None)
    if not first:
        raise OracleError(say("no input could be made to call {name} with", name=name))
    source = with_caller(source, name, arguments, first.arguments)
    for case in examples:
        if source.caller and case.expected:
            source.caller.expect(case.text, json.loads(case.expected))
    return source
