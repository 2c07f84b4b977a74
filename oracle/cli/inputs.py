"""`oracle solve`, `validate` and `show`: the commands that take an input and no solution."""

import sys
from argparse import Namespace
from pathlib import Path

from oracle.errors import InputError, OracleError, ValueOutOfRange
from oracle.grid import Maps
from oracle.problems import layout, spec_named
from oracle.problems.builtin import Builtin
from oracle.problems.rules import violation
from oracle.problems.spec import Spec
from oracle.text import decode, printable, read_bytes

_SHOWN_ROWS, _SHOWN_BANDS = 50, 6


def solve(arguments: Namespace) -> int:
    spec = spec_named(arguments.problem)
    known = spec.implementations()
    if arguments.impl and arguments.all:
        raise OracleError("give --impl or --all, not both")
    if arguments.impl not in (None, *known):
        raise OracleError(f"{spec.name} has no {arguments.impl!r}: choose from {', '.join(known)}")
    _, maps = _read(spec, arguments.file)
    if arguments.all:
        sys.stdout.write(Builtin(spec, "extended").cross_check(maps))
        print(f"{', '.join(known)} agree", file=sys.stderr)
    else:
        sys.stdout.write(spec.output(maps, arguments.impl))
    return 0


def validate(arguments: Namespace) -> int:
    spec = spec_named(arguments.problem)
    statuses = {_validate(spec, path) for path in arguments.files or [None]}
    return 1 if 1 in statuses else max(statuses)


def show(arguments: Namespace) -> int:
    from oracle.report import picture, terminal

    spec = spec_named(arguments.problem)
    _, maps = _read(spec, arguments.file)
    stories = [spec.story(grid) for grid in maps]
    console = terminal.make_console()
    tall = max((story.rows for story in stories), default=0) > _SHOWN_ROWS // 2
    bands = max(len(stories), _SHOWN_BANDS // (1 + tall))
    for line in picture.draw(stories, console.width, _SHOWN_ROWS, bands) if stories else ():
        console.print(line)
    console.print(f"Answer: {' '.join(spec.output(maps).split()) or '(no map)'}")
    if arguments.html:
        from oracle.report.html import page

        title = f"{spec.name}: {_name(arguments.file)}"
        arguments.html.write_text(page(title, stories=stories), "utf-8")
    return 0


def _validate(spec: Spec, path: Path | None) -> int:
    try:
        data, maps = _read(spec, path)
    except ValueOutOfRange as error:
        print(printable(str(error).replace(": line", ": not legal: line", 1)))
        return 1
    except InputError as error:
        print(printable(f"oracle: {error}"), file=sys.stderr)
        return 2
    broken = violation(spec.rules, "judge", maps)
    verdict = f"not legal: {broken}" if broken else "legal"
    if differences := layout.differences(spec.rules, data, maps):
        verdict += f" (unlike the judge's files, it has {', '.join(differences)})"
    print(printable(f"{_name(path)}: {verdict}"))
    return int(bool(broken))


def _read(spec: Spec, path: Path | None) -> tuple[bytes, Maps]:
    data = read_bytes(path)
    try:
        return data, layout.parse(spec.rules, decode(data))
    except InputError as error:
        raise type(error)(f"{_name(path)}: {error}") from None


def _name(path: Path | None) -> str:
    return "standard input" if path in (None, Path("-")) else str(path)
