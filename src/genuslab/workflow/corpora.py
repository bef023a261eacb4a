"""How a corpus's files are dealt to the jobs that tokenise them."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path

from genuslab.config.corpus import Corpus, Download
from genuslab.corpus.archives import is_archive
from genuslab.corpus.downloads import cached_path
from genuslab.corpus.files import find_files
from genuslab.corpus.metadata import Metadata
from genuslab.text_files import without_compression

SHARD_BYTES = 8_000_000
SHARD_FILES = 200
# Past so many, shards grow, or short jobs would flood a cluster's queue.
MANY_SHARDS = 128
# Each job on a tar archive reads through all of it, so the shares are larger.
ARCHIVE_SHARE_BYTES = 25_000_000
MOST_ARCHIVE_SHARES = 32
MOST_SKIPPED_NAMES = 300
# About two million words of plain text, which take a parser some minutes.
PARSING_BYTES = 14_000_000
COMPRESSION = 4
PARSING_JOBS_A_DOWNLOAD = 4


@dataclass(frozen=True)
class Batch:
    files: list[Path]
    share: tuple[int, int] = (0, 1)
    """Of an archive's members: see `read_files`."""
    download: Download | None = None
    parsing_jobs: int = 1


@dataclass(frozen=True)
class CorpusPlan:
    settings: Corpus
    batches: list[Batch]
    user_files: list[Path] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)

    @property
    def downloads(self) -> list[Download]:
        return list(dict.fromkeys(batch.download for batch in self.batches if batch.download))

    @property
    def skipped_names(self) -> list[tuple[str, str]]:
        """With the reasons. They go on a command line, so a folder of scans is cut short."""
        names = [(path.name, reason) for path, reason in self.skipped.items()]
        if (more := len(names) - MOST_SKIPPED_NAMES) > 0:
            names[MOST_SKIPPED_NAMES:] = [(f"{more:,} more", "listed by genuslab corpus")]
        return names


def plan_corpus(corpus: Corpus, cache: Path) -> CorpusPlan:
    Metadata(corpus)  # so that a mistake in it shows before any job starts
    found = find_files((entry for entry in corpus.files if isinstance(entry, Path)), corpus)
    batches = _batches(found.files)
    # The size of a download is unknown until it is there, so its entry says how many jobs.
    for entry in dict.fromkeys(entry for entry in corpus.files if isinstance(entry, Download)):
        path = cached_path(entry, cache)
        jobs = entry.jobs if is_archive(path) else 1
        batches += [
            Batch([path], (job, jobs), entry, PARSING_JOBS_A_DOWNLOAD) for job in range(jobs)
        ]
    own = [*found.files, *filter(None, [corpus.metadata])]
    return CorpusPlan(corpus, batches or [Batch([])], own, found.skipped)


def _batches(files: list[Path]) -> list[Batch]:
    """Small files share a job, and a large archive gets several."""
    batches: list[Batch] = []
    size, full = 0, SHARD_BYTES
    total = sum(path.stat().st_size for path in files)
    while total > full * MANY_SHARDS:
        full *= 2
    for path in files:
        own = path.stat().st_size
        size += own
        if is_archive(path) and own > ARCHIVE_SHARE_BYTES:
            jobs = min(math.ceil(own / ARCHIVE_SHARE_BYTES), MOST_ARCHIVE_SHARES)
            batches += [Batch([path], (job, jobs)) for job in range(jobs)]
            size = full + 1
            continue
        if not batches or size > full or len(batches[-1].files) == SHARD_FILES:
            batches.append(Batch([]))
            size = own
        batches[-1].files.append(path)
    return [replace(batch, parsing_jobs=_parsing_jobs(batch)) for batch in batches]


def _parsing_jobs(batch: Batch) -> int:
    text = sum(
        path.stat().st_size
        * (COMPRESSION if is_archive(path) or without_compression(path) != path else 1)
        for path in batch.files
    )
    return max(1, math.ceil(text / batch.share[1] / PARSING_BYTES))
