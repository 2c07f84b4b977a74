"""The limits that a host takes on as it starts, and so hands down to every run."""

import ctypes
import os
import resource
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

MAX_FILE_BYTES = 128 << 20

_libc = ctypes.CDLL(None)
_PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 36, 38

# From <linux/landlock.h>. The system call numbers are the same on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _REMOVE_AND_MAKE, _REFER, _TRUNCATE = 1 << 1, 0x1FF << 4, 1 << 13, 1 << 14
_BIND_AND_CONNECT_TCP, _SCOPE_SIGNAL = 0b11, 0b10


@cache
def landlock_version() -> int:
    """0 without Landlock. Version 1 confines writing, 4 adds TCP, and 6 adds signals."""
    return max(0, int(_libc.syscall(_CREATE_RULESET, None, 0, 1))) if sys.platform == "linux" else 0


@contextmanager
def confinement(stack_mb: int, writable: Path | None) -> Iterator[Callable[[], None]]:
    """A function to call between fork and exec. With `writable`, only that can be written."""
    ruleset = _ruleset(writable) if writable and landlock_version() else None

    def enter() -> None:
        _set_limit(resource.RLIMIT_CORE, 0)
        _set_limit(resource.RLIMIT_FSIZE, MAX_FILE_BYTES)
        _set_limit(resource.RLIMIT_STACK, stack_mb << 20)
        if sys.platform == "linux":
            _libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if ruleset is not None:
            _libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
            _libc.syscall(_RESTRICT_SELF, ruleset, 0)

    try:
        yield enter
    finally:
        if ruleset is not None:
            os.close(ruleset)


def _set_limit(kind: int, wanted: int) -> None:
    _, hard = resource.getrlimit(kind)
    with suppress(ValueError, OSError):  # macOS may refuse a stack of any size.
        resource.setrlimit(kind, (wanted if hard < 0 else min(wanted, hard), hard))


def _ruleset(writable: Path) -> int:
    version = landlock_version()
    on_files = _WRITE_FILE | _TRUNCATE * (version >= 3)
    on_folders = on_files | _REMOVE_AND_MAKE | _REFER * (version >= 2)
    network, scope = _BIND_AND_CONNECT_TCP * (version >= 4), _SCOPE_SIGNAL * (version >= 6)
    handled = struct.pack("=QQQ", on_folders, network, scope)
    ruleset = int(_libc.syscall(_CREATE_RULESET, handled, len(handled), 0))
    for path, access in ((writable, on_folders), (Path(os.devnull), on_files)):
        fd = os.open(path, os.O_RDONLY)
        _libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", access, fd), 0)
        os.close(fd)
    return ruleset
