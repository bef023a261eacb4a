"""Checksums of the user's files. Snakemake goes by dates, and would miss an older replacement."""

import hashlib
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from genuslab.json_files import read_json, replace_json, write_by_content

# A file that is changed twice within one tick of the disk's clock keeps its stamp.
SETTLED_SECONDS = 2


@dataclass(frozen=True)
class UserFiles:
    paths: list[Path]
    work: Path
    """Their checksums are remembered in this folder."""

    @cached_property
    def checksums(self) -> dict[str, str]:
        return _remembered(self.paths, self.work / "checksums.json")

    def record(self) -> Path:
        """Write each file's name and checksum down for the provenance, and return where."""
        rows = [{"file": Path(path).name, "sha256": sha} for path, sha in self.checksums.items()]
        return write_by_content(rows, self.work / "inputs")

    def model_stamp(self, model: str) -> str:
        """Return one checksum for all files of a model's folder, or nothing for a model's name."""
        if not Path(model).is_absolute():
            return ""
        files = sorted(path for path in Path(model).rglob("*") if path.is_file())
        checksums = _remembered(files, self.work / f"checksums-{Path(model).name}.json")
        return hashlib.sha256("".join(checksums.values()).encode()).hexdigest()


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _remembered(files: Iterable[Path], memory: Path) -> dict[str, str]:
    """Return the checksums, and read only the files that were touched since the last time."""
    before, after, checksums = read_json(memory) if memory.exists() else {}, {}, {}
    for path in dict.fromkeys(files):
        status = path.stat()
        # Unlike the date that users see, the time of the last change cannot be set back.
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {path}"
        checksums[str(path)] = before.get(stamp) or file_checksum(path)
        if time.time() - status.st_ctime > SETTLED_SECONDS:
            after[stamp] = checksums[str(path)]
    if after != before:
        replace_json(after, memory)
    return checksums
