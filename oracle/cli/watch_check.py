"""The process that runs one check for `--watch`.

It imports what a check needs, reads its arguments from the pipe that is its standard input, and
prints a report. When the pipe closes, it stops as it would on Ctrl-C. The watcher closes the pipe
to drop a check that is out of date, and the system closes it if the watcher is killed.
"""

import fcntl
import os
import pickle
import select
import signal
import sys
from argparse import Namespace
from importlib import import_module

from oracle.build.toolchain import stop_tools
from oracle.checking.check import Check
from oracle.cli import process
from oracle.cli.check import print_report, request_from, write_files
from oracle.cli.exit_status import exit_status_of
from oracle.cli.saved_tests import add_counterexample
from oracle.message import say
from oracle.report.progress import Progress
from oracle.search.events import Began, Event
from oracle.text import shown

#: A check imports these only when it needs them. Here there is time to spare before the save.
_SLOW_IMPORTS = ("bs4", "tree_sitter", "hypothesis", "oracle.report.terminal")


def main() -> int:
    process.prepare()
    for module in _SLOW_IMPORTS:
        import_module(module)
    # The pipe is moved away from standard input, where the user's problem file might read it.
    with os.fdopen(os.dup(0), "rb") as pipe, open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
        try:
            arguments, solution = pickle.load(pipe)
            _interrupt_when_closed(pipe.fileno())
            _check(arguments, solution)
        except (EOFError, KeyboardInterrupt):
            stop_tools()
    return 0


def _interrupt_when_closed(pipe: int) -> None:
    """Have the system send SIGIO when the pipe closes, and treat that as a request to stop."""

    def stop_if_closed(*_: object) -> None:
        readable = select.select([pipe], [], [], 0)[0]
        if readable:  # Nothing more is ever written, so this is the end of the pipe.
            signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGIO, stop_if_closed)
    fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(pipe, fcntl.F_SETFL, fcntl.fcntl(pipe, fcntl.F_GETFL) | os.O_ASYNC)
    stop_if_closed()  # It may have closed already.


def _check(arguments: Namespace, solution: str) -> None:
    try:
        with _WatchProgress(solution) as progress:
            report = Check(solution, request_from(arguments), progress).run()
    finally:
        signal.signal(signal.SIGIO, signal.SIG_IGN)  # A report is printed whole.
    print_report(report, arguments.json)
    if arguments.add_test:
        add_counterexample(report)
    if not arguments.json:
        print(flush=True)
    write_files(arguments, [report])


class _WatchProgress(Progress):
    """A progress line that also says when the last counterexample passes, long before the end."""

    _retrying_counterexample = False

    def __call__(self, event: Event) -> None:
        if isinstance(event, Began):
            # If it failed again, the next activity would be to confirm that.
            if self._retrying_counterexample and event.activity != "confirming":
                self.clear()
                news = say("The last counterexample now passes. Checking the rest...")
                print(shown(news), file=sys.stderr, flush=True)
            self._retrying_counterexample = event.activity == "remembered"
        super().__call__(event)


if __name__ == "__main__":
    sys.exit(exit_status_of(main))
