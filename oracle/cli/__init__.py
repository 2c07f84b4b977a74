"""The command line: parse the arguments, call the layers below, and turn errors into a status."""

import os
import sys
from importlib import import_module

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    if sys.platform == "win32":
        print("oracle does not run on native Windows: use WSL (wsl --install).", file=sys.stderr)
        return 2
    from oracle.cli.arguments import parser

    arguments = parser().parse_args(argv)
    from oracle.errors import OracleError
    from oracle.text import printable

    _prepare_process()
    try:
        # A command's module is imported only now, so that none pays for another's libraries.
        module, _, function = arguments.handler.partition(":")
        status: int = getattr(import_module(f"{__name__}.{module}"), function)(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("oracle: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return INTERRUPTED
    except (OracleError, OSError) as error:
        print(f"oracle: {printable(str(error))}", file=sys.stderr)
        return error.exit_status if isinstance(error, OracleError) else 2


def _prepare_process() -> None:
    import io
    import signal

    stopping = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for number in stopping:  # A second signal must not cut the clearing up short.
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in stopping:
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # nohup
            signal.signal(number, interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
