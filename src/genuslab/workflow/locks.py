"""Keeping two runs out of one results folder.

Snakemake's own lock is a file that outlives a killed run. These are the system's locks, which
end with the process that holds them, so none is ever stale and none has to be broken.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

from genuslab.errors import UserError
from genuslab.progress import say


class Holder(IntEnum):
    COMMAND = 0
    SNAKEMAKE = 1
    JOBS = 2


class Lock:
    """Each holder locks a byte of its own in one file. All is released when this is closed."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("a+b")

    def take(self, holder: Holder) -> bool:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, holder)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def wait_for(self, holder: Holder) -> None:
        if not self.take(holder):
            say("Waiting for an earlier run's processes to end.")
            fcntl.lockf(self._file, fcntl.LOCK_EX, 1, holder)

    def share(self, holder: Holder) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_SH, 1, holder)

    def release(self, holder: Holder) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_UN, 1, holder)

    def close(self) -> None:
        self._file.close()


@contextmanager
def alone(path: Path, results: Path) -> Iterator[None]:
    """Refuse while another command is running, and wait for what a killed one left behind."""
    lock = Lock(path)
    try:
        if not lock.take(Holder.COMMAND):
            raise UserError(
                f"Another run is at work in {results}. Let it finish, stop it, or give this "
                "config another name."
            )
        for holder in (Holder.SNAKEMAKE, Holder.JOBS):
            lock.wait_for(holder)
            lock.release(holder)
        yield
    finally:
        lock.close()
