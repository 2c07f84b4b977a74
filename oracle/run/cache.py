"""Finished builds, kept between checks: one checksummed file each, the least used dropped first."""

import fcntl
import hashlib
import marshal
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from oracle.config import FOLDERS

MAX_BYTES = 256 << 20
_DIGEST_BYTES = hashlib.sha256().digest_size

Files = dict[str, bytes]


def cached(key: object, make: Callable[[], Files], max_bytes: int = MAX_BYTES) -> Files:
    """What `make` returned for `key`, calling it only if no sound copy is kept.

    Checks that want the same build wait for the first. A cache that cannot be used is done without.
    """
    entry = FOLDERS.user_cache_path / "builds" / hashlib.sha256(repr(key).encode()).hexdigest()
    with _locked(entry):
        with suppress(OSError, EOFError, ValueError):
            data = entry.read_bytes()
            if hashlib.sha256(data[_DIGEST_BYTES:]).digest() == data[:_DIGEST_BYTES]:
                entry.touch()
                return dict(marshal.loads(data[_DIGEST_BYTES:]))
        files = make()
        with suppress(OSError):
            body = marshal.dumps(files)
            entry.write_bytes(hashlib.sha256(body).digest() + body)
            _evict(entry.parent, max_bytes)
        return files


@contextmanager
def _locked(entry: Path) -> Iterator[None]:
    """Entries share 256 locks, so that a lock file never has to be deleted."""
    with ExitStack() as stack:
        with suppress(OSError):
            entry.parent.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(entry.with_name(f"{entry.name[:2]}.lock").open("w"))
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _evict(folder: Path, max_bytes: int) -> None:
    entries = [entry for entry in os.scandir(folder) if not entry.name.endswith(".lock")]
    for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime):
        max_bytes -= max(entry.stat().st_size, 4096)
        if max_bytes < 0:
            os.unlink(entry)
