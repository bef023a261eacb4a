"""Which corpora a run reads, and how their files are dealt to the jobs that tokenise them."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import BaseModel

from genuslab.annotation.labels import label_files
from genuslab.config.corpus import Corpus, Download
from genuslab.corpus.downloads import cached_path
from genuslab.corpus.files import CorpusFile, distinct_names, find_files, matching_files
from genuslab.corpus.metadata import Metadata
from genuslab.errors import UserError
from genuslab.files.archives import is_archive
from genuslab.files.text import without_compression
from genuslab.studies.registry import Config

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
# So much text is trained on, or labelled, in less time than several jobs take to start.
SMALL_BYTES = 14_000_000
COMPRESSION = 4
PARSING_JOBS_A_DOWNLOAD = 4


@dataclass(frozen=True)
class Batch:
    """The files that one job tokenises into one shard."""

    files: list[Path]
    share: tuple[int, int] = (0, 1)
    """Which of an archive's members the job reads: see `read_files`."""
    download: Download | None = None
    parsing_jobs: int = 1


@dataclass(frozen=True)
class CorpusPlan:
    """One corpus's settings, and the jobs that read it."""

    settings: Corpus
    batches: list[Batch]
    user_files: list[Path] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)
    is_small: bool = True
    """Whether it is too small to split the work on it. A download, of unknown size, is not."""

    @property
    def downloads(self) -> list[Download]:
        return list(dict.fromkeys(batch.download for batch in self.batches if batch.download))

    @property
    def skipped_names(self) -> list[tuple[str, str]]:
        """The skipped files with the reasons, cut short so that they fit on a command line."""
        reasons = {CorpusFile(path).location: reason for path, reason in self.skipped.items()}
        distinct = distinct_names(reasons)
        names = [(distinct[location], reason) for location, reason in reasons.items()]
        if (more := len(names) - MOST_SKIPPED_NAMES) > 0:
            names[MOST_SKIPPED_NAMES:] = [(f"{more:,} more", "listed by genuslab corpus")]
        return names


def plan_corpora(config: Config, work: Path) -> dict[str, CorpusPlan]:
    """The corpora that the run needs, by name."""
    wanted = {
        name: own for study in config.running().values() for name, own in study.corpora().items()
    }
    others = other_files(config)
    # The demo has no settings for its corpora.
    return {
        name: plan_corpus(corpus, config.cache, others) if corpus else _synthetic(name, work)
        for name, corpus in wanted.items()
    }


def other_files(config: Config) -> dict[Path, str]:
    """The files and folders that the config names as something other than a corpus's text."""
    found = {Path("results", config.name): "the results"}
    for setting, path in _named_paths(config, ""):
        paths = [path]
        if setting == "cache":
            paths = [path / kind for kind in ("corpora", "huggingface", "spacy")]
        elif setting == "labels.files":
            # Beside the sheets, their folder may hold the texts that they are about.
            with suppress(UserError):
                paths = label_files(paths) if path.is_dir() else matching_files(path)
            paths = [each for each in paths if each.is_file()]
        found |= dict.fromkeys(paths, f"named under {setting}")
    return found


def _named_paths(value: object, setting: str) -> Iterator[tuple[str, Path]]:
    # A model's folder is a string, as it may also be a name.
    if isinstance(value, Path) or (isinstance(value, str) and value.startswith("/")):
        yield setting, Path(value)
    elif isinstance(value, list):
        for each in value:
            yield from _named_paths(each, setting)
    elif isinstance(value, BaseModel):
        for name, each in value:
            if not (isinstance(value, Corpus) and name == "files"):
                yield from _named_paths(each, f"{setting}.{name}".lstrip("."))


def _synthetic(name: str, work: Path) -> CorpusPlan:
    files = [work / "demo" / f"synthetic-{name}.tsv"]
    return CorpusPlan(Corpus.model_validate({"files": files}), [Batch(files)])


def plan_corpus(corpus: Corpus, cache: Path, others: dict[Path, str] | None = None) -> CorpusPlan:
    """The jobs that read one corpus. `others` are the files that are no part of it."""
    Metadata(corpus)  # so that a mistake in it shows before any job starts
    found = find_files((entry for entry in corpus.files if isinstance(entry, Path)), corpus, others)
    for path in found.files:
        # Snakemake's records are UTF-8.
        if re.search("[\udc80-\udcff]", str(path)):
            raise UserError(
                f"{CorpusFile(path)}: its name is not read as UTF-8. Set PYTHONUTF8=1, or else "
                "rename the file, or put it into a zip archive."
            )
    sizes = {path: path.stat().st_size for path in found.files}
    batches = _batches(sizes)
    # The size of a download is unknown until it is there, so its entry says how many jobs.
    for entry in dict.fromkeys(entry for entry in corpus.files if isinstance(entry, Download)):
        path = cached_path(entry, cache)
        jobs = entry.jobs if is_archive(path) else 1
        batches += [
            Batch([path], (job, jobs), entry, PARSING_JOBS_A_DOWNLOAD) for job in range(jobs)
        ]
    own = [*found.files, *filter(None, [corpus.metadata])]
    one_local_batch = len(batches) <= 1 and not any(batch.download for batch in batches)
    is_small = one_local_batch and _text_bytes(found.files, sizes) <= SMALL_BYTES
    return CorpusPlan(corpus, batches or [Batch([])], own, found.skipped, is_small)


def _batches(sizes: dict[Path, int]) -> list[Batch]:
    """Small files share a job, and a large archive gets several."""
    batches: list[Batch] = []
    size, full = 0, SHARD_BYTES
    while sum(sizes.values()) > full * MANY_SHARDS:
        full *= 2
    for path, own in sizes.items():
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
    return [replace(batch, parsing_jobs=_parsing_jobs(batch, sizes)) for batch in batches]


def _parsing_jobs(batch: Batch, sizes: dict[Path, int]) -> int:
    return max(1, math.ceil(_text_bytes(batch.files, sizes) / batch.share[1] / PARSING_BYTES))


def _text_bytes(files: list[Path], sizes: dict[Path, int]) -> int:
    """The rough size of the files once they are unpacked."""
    return sum(
        sizes[path] * (COMPRESSION if is_archive(path) or without_compression(path) != path else 1)
        for path in files
    )
