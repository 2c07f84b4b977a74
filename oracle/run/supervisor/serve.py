"""The supervisor's main loop: it takes a group of runs, makes them, and sends the results."""

import os
import sys
from time import monotonic

from . import processes, wire
from .confine import confine
from .launchers import Direct, Fresh, Launcher, Warm
from .scratch import Scratch
from .watch import Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .dialogue import DialogueWatcher

#: Whether a run is fresh, the index of its command, and its hash seed.
Mode = tuple[bool, int, int]
#: Its mode, its standard input, its arguments and its files.
Run = tuple[Mode, bytes, tuple[str, ...], tuple[tuple[str, str], ...]]
#: The seconds, and the bytes of memory and of output, at which it is stopped.
Limits = tuple[float, int, int]
#: What `Outcome.of` takes.
Result = tuple[int, str, float, int, bytes, bytes, bytes, bool, object]

#: No further run of a group is begun after this long, so that its results are not held up.
_GROUP_SECONDS = 0.025


def main(request_fd: int, reply_fd: int) -> None:
    """Serve until the checker closes the pipe, which also happens if the checker dies."""
    os.set_inheritable(request_fd, False)
    os.set_inheritable(reply_fd, False)
    our_stderr = os.dup(2)  # Descriptor 2 is about to become the program's.
    try:
        _serve(request_fd, reply_fd)
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        os.dup2(our_stderr, 2)
        sys.excepthook(*sys.exc_info())
    finally:
        processes.kill_children()
        os._exit(0)


def _serve(request_fd: int, reply_fd: int) -> None:
    """`Worker` writes the messages that are read here."""
    with open(request_fd, "rb") as requests, open(reply_fd, "wb") as replies:
        launch = wire.receive(requests)
        commands, hosts, folder, work, links, stack_mb, contained, judge, marks_fd = launch
        confine(stack_mb, folder if contained else None)
        _yield_to_the_parent()
        scratch = Scratch(folder, work, links)
        dialogues = _dialogue_watcher(request_fd, marks_fd, folder, *judge) if judge else None
        watcher = dialogues or Watcher(request_fd, marks_fd)
        if marks_fd:
            os.environ["ORACLE_MARKS"] = str(marks_fd)  # This is for the warm hosts.
        launchers: dict[Mode, Launcher] = {}

        def launcher_for(mode: Mode) -> Launcher:
            if mode not in launchers:
                launchers[mode] = _launcher(commands, hosts, folder, mode)
            return launchers[mode]

        while True:
            mode_to_start, limits, runs = wire.receive(requests)
            if mode_to_start:
                if isinstance(launcher := launcher_for(mode_to_start), Warm):
                    watcher.hosts.add(launcher.start_host())
                continue
            results: list[Result] = []
            due, is_quick = monotonic() + _GROUP_SECONDS, True
            while is_quick and len(results) < len(runs):
                rest = runs[len(results) :]
                launcher = launcher_for(rest[0][0])
                if dialogues:
                    results.append(_converse(launcher, rest[0], limits, scratch, dialogues))
                else:
                    results += _run_some(launcher, rest, limits, scratch, watcher)
                is_quick = monotonic() < due
            replies.write(wire.pack((results, is_quick)))
            replies.flush()


def _yield_to_the_parent() -> None:
    """Keep this process and its runs from taking the parent's core each time that they wake.

    The parent makes the inputs, so all the workers wait for it. They still get their fair share.
    """
    if processes.LINUX and os.sched_getscheduler(0) == os.SCHED_OTHER:
        try:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        except OSError:  # A sandbox may forbid it.
            pass


def _run_some(
    launcher: Launcher, runs: list[Run], limits: Limits, scratch: Scratch, watcher: Watcher
) -> list[Result]:
    """Make the first run, and any further ones that a warm host goes on to as a series."""
    (mode, stdin, args, files), series = runs[0], []
    if launcher.longest_series and not (args or files):
        for other in runs[1 : 1 + launcher.longest_series]:
            if other[0] != mode or other[2] or other[3] or b"\0" in other[1]:
                break
            series.append(other[1])
    is_fresh = isinstance(launcher, Fresh)
    scratch.prepare(stdin, files, series, watch_input=is_fresh)
    earlier, last = watcher.run(launcher, list(args), *limits, len(series))
    results: list[Result] = [(0, "", 0.0, 0, *printed, False, None) for printed in earlier]
    results.append((*last, is_fresh and scratch.input_was_read(), None))
    if series:  # A host that makes one run at a time is soon offered only one more.
        launcher.longest_series = max(1, 4 * len(earlier))
    scratch.clean_up()
    return results


def _converse(
    launcher: Launcher, run: Run, limits: Limits, scratch: Scratch, watcher: "DialogueWatcher"
) -> Result:
    _, hidden, args, files = run
    scratch.put(files)
    ended, record = watcher.converse(launcher, list(args), hidden, limits)
    scratch.clean_up()
    return *ended, False, record


def _dialogue_watcher(
    request_fd: int,
    marks_fd: int | None,
    folder: str,
    command: list[str],
    arguments: list[str],
    setup: object,
    accepts: int,
) -> "DialogueWatcher":
    # These imports would slow the start of every other supervisor.
    from .dialogue import DialogueWatcher
    from .judges import JudgeHost, JudgeProgram

    judge = JudgeHost(command, setup) if setup else JudgeProgram(command, arguments, folder)
    return DialogueWatcher(request_fd, marks_fd, judge, accepts)


def _launcher(
    commands: list[list[str]], hosts: list[list[str]], folder: str, mode: Mode
) -> Launcher:
    fresh, command, hash_seed = mode
    if fresh:
        return Fresh(commands[command], hash_seed)
    if hosts:
        return Warm(hosts[command], hash_seed, folder)
    return Direct(commands[command], hash_seed)
