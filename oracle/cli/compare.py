"""`oracle compare`."""

import json
from argparse import Namespace

from oracle.checking.compare import compare as compare_programs
from oracle.checking.solutions import find_solutions
from oracle.cli.check import request_from
from oracle.errors import OracleError
from oracle.message import say
from oracle.report import terminal
from oracle.report.differences import print_comparison
from oracle.report.progress import Progress


def compare(arguments: Namespace) -> int:
    if not arguments.problem:
        if not (arguments.generator or arguments.validator or arguments.tests or arguments.input):
            raise OracleError(say("compare needs inputs: give -p, --generator or --tests"))
        # A problem that options describe has a reference. The programs will take its place.
        arguments.reference = find_solutions(arguments.programs)[:1]
    request = request_from(arguments)
    own_files = [*request.generators, request.validator, request.checker, request.problem]
    programs = find_solutions(arguments.programs, except_for=filter(None, own_files))
    if len(programs) < 2:
        raise OracleError(say("give at least two different programs to compare"))
    with Progress(say("compare")) as progress:
        report = compare_programs(programs, request, progress)
    if arguments.json:
        print(json.dumps(report.as_json()))
    else:
        print_comparison(terminal.make_console(), report)
    if report.difference or (arguments.strict and report.warnings):
        return 1
    return 4 if report.not_compared else 0
