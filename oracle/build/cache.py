"""The cache of builds, which lasts between checks.

An entry is a set of named files, stored as one file with a checksum. It also lists the files
outside the build that the compiler read, such as headers, and is valid only while they are
unchanged. When the cache is full, the entries that were used least recently are deleted.
"""

import fcntl
import hashlib
import marshal
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from oracle.config import FOLDERS

#: There is room for the precompiled headers of two judges, three each, and for dozens of programs.
MAX_BYTES = 1 << 30
#: The name, among an entry's files, of the list of paths that were read. It has one on each line.
READ = ".read"
#: Raise this when entries change their layout, so that old ones are never found.
_FORMAT = 2
_DIGEST_BYTES = hashlib.sha256().digest_size
#: Even a tiny entry takes a block of the disk.
_BLOCK_BYTES = 4096

#: File contents by relative path.
Files = dict[str, bytes]

_holds_a_lock = ContextVar("holds_a_lock", default=False)


def cached(key: object, make: Callable[[], Files], max_bytes: int = MAX_BYTES) -> Files:
    """Return the files stored for `key`, calling `make` only if there is no valid entry.

    Checks that want the same entry at once wait for the first to make it. If the cache folder
    cannot be written, every call makes the files.
    """
    entry = entry_for(key)
    # Entries share at most 256 lock files, which therefore never have to be deleted.
    with _locked(entry.with_name(f"{entry.name[:2]}.lock")):
        files = kept(key)
        if files is None:
            began = time.time_ns()
            files = make()
            keep(key, files, began, max_bytes)
        return files


def kept(key: object) -> Files | None:
    """Return the files stored for `key`, or None if the entry is missing, damaged or stale."""
    entry = entry_for(key)
    with suppress(OSError, EOFError, ValueError):
        data = memoryview(entry.read_bytes())
        digest, body = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
        if hashlib.sha256(body).digest() == digest:
            files, stamps = marshal.loads(body)
            if stamps == _stamps(paths_read(files)):
                entry.touch()
                return dict(files)
    return None


def keep(key: object, files: Files, began: int = 0, max_bytes: int = MAX_BYTES) -> None:
    """Store `files`, unless a file that was read for them has changed since the time `began`."""
    with suppress(OSError):
        stamps = _stamps(paths_read(files))
        if any(began < changed <= time.time_ns() for _, changed, _ in stamps):
            return
        entry, body = entry_for(key), marshal.dumps((files, stamps))
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(hashlib.sha256(body).digest() + body)
        _evict(entry.parent, max_bytes)


def entry_for(key: object) -> Path:
    digest = hashlib.sha256(repr((_FORMAT, key)).encode()).hexdigest()
    return FOLDERS.user_cache_path / "builds" / digest


def paths_read(files: Files) -> list[str]:
    return [os.fsdecode(line) for line in files.get(READ, b"").splitlines()]


def _stamps(paths: Iterable[str]) -> list[tuple[int, int, int]]:
    """Identify each file's version. We use ctime because, unlike mtime, it cannot be set back."""
    return [(stat.st_ino, stat.st_ctime_ns, stat.st_size) for stat in map(os.stat, paths)]


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """A thread holds one lock at most. A second could be the same file, and never be free."""
    if _holds_a_lock.get():
        yield
        return
    with ExitStack() as stack:
        stack.callback(_holds_a_lock.reset, _holds_a_lock.set(True))
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(path.open("w"))
            fcntl.flock(lock, fcntl.LOCK_EX)
            # Closing would not release the lock if a forked child still had the file open.
            stack.callback(fcntl.flock, lock, fcntl.LOCK_UN)
        yield


def _evict(folder: Path, max_bytes: int) -> None:
    entries = [entry for entry in os.scandir(folder) if not entry.name.endswith(".lock")]
    total = 0
    for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime):
        total += max(entry.stat().st_size, _BLOCK_BYTES)
        if total > max_bytes:
            os.unlink(entry)
