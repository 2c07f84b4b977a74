"""The host's main loop: a request in, one run of the program, a result out."""

import os
import sys

from . import processes, wire
from .launchers import Direct, Fresh, Resident
from .scratch import Scratch
from .watch import Watcher


def main(request_fd: int) -> None:
    """Serve until the checker closes the pipe, which it also does by dying."""
    os.set_inheritable(request_fd, False)
    reply_fd, complaint_fd = os.dup(1), os.dup(2)
    try:
        _serve(request_fd, reply_fd)
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        os.dup2(complaint_fd, 2)
        sys.excepthook(*sys.exc_info())
    finally:
        processes.kill_children()
        os._exit(0)


def _serve(request_fd: int, reply_fd: int) -> None:
    with open(request_fd, "rb") as requests, open(reply_fd, "wb") as replies:
        command, resident_command, eager, folder, links = wire.receive(requests)
        scratch = Scratch(folder, links)
        watcher = Watcher(request_fd)
        fresh = Fresh(command)
        warm = Resident(resident_command) if resident_command else Direct(command)
        if eager and isinstance(warm, Resident):
            watcher.resident = warm.boot()
        while True:
            wants_fresh, stdin, args, files, limits = wire.receive(requests)
            scratch.prepare(stdin, files)
            result = watcher.run(fresh if wants_fresh else warm, args, *limits)
            scratch.tidy()
            replies.write(wire.pack(result))
            replies.flush()
