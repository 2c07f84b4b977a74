"""Name a C or C++ variable that is read before it is set, by asking the compiler."""

import re
from dataclasses import replace

from oracle.build.builder import CompileError, build
from oracle.build.source import Source
from oracle.errors import OracleError
from oracle.message import say
from oracle.verdicts import Note

#: GCC knows the first two of these warnings, and Clang the first and the last.
_WARNINGS = "uninitialized", "maybe-uninitialized", "sometimes-uninitialized"
_ERROR = re.compile(
    r":(\d+):\d+: error: (?:variable )?\W([A-Za-z_][\w.]*)\S* (?:is|may be) (?:used )?uninitialized"
)


def uninitialised_variable(source: Source) -> Note | None:
    """The caller has seen the answer change with what memory is filled with."""
    pragmas = "".join(f'#pragma GCC diagnostic error "-W{name}"\n' for name in _WARNINGS)
    try:
        build(replace(source, text=f"{pragmas}#line 1\n{source.text}"))
    except CompileError as error:
        if found := _ERROR.search(error.log):
            words = (
                "On line {line} `{name}` is read before it is given a value, so the answer depends"
                " on what is left in memory."
            )
            message = say(words, line=int(found[1]), name=found[2])
            return Note("uninitialised", message, int(found[1]))
    except OracleError:
        pass
    return None
