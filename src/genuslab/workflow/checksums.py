"""Checksums of the user's files. Snakemake goes by dates, and misses an older replacement."""

import hashlib
import time
from collections.abc import Iterable
from pathlib import Path

from genuslab.json_files import read_json, replace_json

# A file that is changed twice within one tick of the disk's clock keeps its stamp.
SETTLED_SECONDS = 2


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remembered_checksums(files: Iterable[Path], memory: Path) -> dict[str, str]:
    """Reads only the files that were touched since `memory` was written."""
    before, after, checksums = read_json(memory) if memory.exists() else {}, {}, {}
    for path in dict.fromkeys(files):
        stamp, settled = _stamp(path), time.time() - path.stat().st_ctime > SETTLED_SECONDS
        checksums[str(path)] = before.get(stamp) or file_checksum(path)
        if settled:
            after[stamp] = checksums[str(path)]
    if after != before:
        replace_json(after, memory)
    return checksums


def folder_stamp(folder: Path) -> str:
    """Changes when a file in a model's folder does, without reading gigabytes of weights."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(repr(list(map(_stamp, files))).encode()).hexdigest()


def _stamp(path: Path) -> str:
    """Unlike the date that users see, the time of the last change cannot be set back."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {path}"
