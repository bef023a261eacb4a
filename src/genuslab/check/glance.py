"""Reading as much of a corpus as fits into a few seconds."""

import math
import random
import string
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from genuslab.config.corpus import Corpus, Download
from genuslab.corpus.downloads import cached_path
from genuslab.corpus.files import CorpusFile, find_files
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.paragraph import Document, Paragraph
from genuslab.corpus.reading import Contents, files_in, read_files, reason_to_skip_member


@dataclass(frozen=True)
class Inventory:
    files: list[CorpusFile]
    """Files and members of archives. Opening one may still show that it is to be skipped."""
    skipped: dict[CorpusFile, str]
    """With the reason."""
    not_downloaded: list[Download]


def inventory(corpus: Corpus, cache: Path) -> Inventory:
    """Downloads nothing, but lists what is in the cache. A tar archive is read through."""
    found = find_files((entry for entry in corpus.files if isinstance(entry, Path)), corpus)
    downloads = {e: cached_path(e, cache) for e in corpus.files if isinstance(e, Download)}
    skipped = {CorpusFile(path): reason for path, reason in found.skipped.items()}
    files = []
    for path in [*found.files, *filter(Path.is_file, downloads.values())]:
        for file in files_in(path):
            if file.member and (reason := reason_to_skip_member(file, corpus)):
                skipped[file] = reason
            else:
                files.append(file)
    return Inventory(files, skipped, [e for e, path in downloads.items() if not path.is_file()])


SECONDS = 13
# Of a larger archive every nth member is read, since its order may be that of the years.
ARCHIVE_BYTES = 100_000_000
KEPT_PARAGRAPHS = 20_000

_PUNCTUATION = string.punctuation + "„“”‚‘’«»‹›–—…"


@dataclass
class Glance:
    """Counts of what was read. Words are strings between spaces, so a run's differ a little."""

    files: int = 0
    files_read: int = 0
    scale: float = 1
    """What counts must be multiplied by to stand for the whole corpus."""
    cut_short: bool = False
    """A file was not read to its end, so even scaled counts are too low."""
    kinds: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Files by format and by what their document is."""
    skipped: list[str] = field(default_factory=list)
    unmatched_metadata: str = ""
    not_downloaded: list[str] = field(default_factory=list)
    documents: Counter[int | None] = field(default_factory=Counter)
    """By year."""
    undated: list[str] = field(default_factory=list)
    words: defaultdict[object, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By the group that `glance` was told to make of a year."""
    paragraphs: list[Paragraph] = field(default_factory=list)
    """A random sample."""

    @property
    def sampled(self) -> bool:
        return self.cut_short or self.files_read < self.files

    def estimate(self, count: int) -> int:
        return round(count * self.scale)


def glance(corpus: Corpus, cache: Path, group: Callable[[int | None], object]) -> Glance:
    deadline, found = time.monotonic() + SECONDS, inventory(corpus, cache)
    seen = Glance(
        files=len(found.files), not_downloaded=[each.url for each in found.not_downloaded]
    )
    seen.skipped = [f"{file}: {reason}" for file, reason in found.skipped.items()]
    if not found.not_downloaded:
        metadata = Metadata(corpus)
        seen.unmatched_metadata = metadata.warning(map(metadata.key_of, found.files))
    sizes: Counter[Path] = Counter()
    for file in found.files:
        sizes[file.path] += file.size
    archives = {file.path for file in found.files if file.member}
    step = max(math.ceil(sum(sizes[path] for path in archives) / ARCHIVE_BYTES), 1)
    wanted, reader, read = set(found.files), _Counting(seen, group), 0
    for path in random.Random(0).sample(list(sizes), len(sizes)):
        for contents in read_files([path], corpus, (0, step if path in archives else 1)):
            if contents.file in wanted:
                reader.count(contents, deadline + SECONDS / 3)
                read += contents.file.size
            if time.monotonic() > deadline:
                break
        if time.monotonic() > deadline:
            break
    seen.scale = sizes.total() / read if read else 1
    seen.words = defaultdict(Counter, {key: _bare(chunks) for key, chunks in seen.words.items()})
    if corpus.max_documents and seen.estimate(seen.documents.total()) > corpus.max_documents:
        seen.scale = corpus.max_documents / seen.documents.total()
    return seen


class _Counting:
    def __init__(self, seen: Glance, group: Callable[[int | None], object]) -> None:
        self._seen, self._group, self._random, self._total = seen, group, random.Random(0), 0

    def count(self, contents: Contents, deadline: float) -> None:
        seen, documents = self._seen, set[tuple[str, int | None]]()
        seen.files_read += 1
        if contents.skipped:
            seen.skipped.append(f"{contents.file}: {contents.skipped}")
            return
        seen.kinds[contents.format, contents.document] += 1
        for paragraph in contents.paragraphs:
            document = paragraph.document
            if (document.doc_id, document.year) not in documents:
                documents.add((document.doc_id, document.year))
                self._add(document)
            seen.words[self._group(document.year)].update(paragraph.text.split())
            self._keep(paragraph)
            if time.monotonic() > deadline:
                seen.cut_short = True
                return

    def _add(self, document: Document) -> None:
        self._seen.documents[document.year] += 1
        if document.year is None:
            self._seen.undated.append(document.doc_id)

    def _keep(self, paragraph: Paragraph) -> None:
        kept, self._total = self._seen.paragraphs, self._total + 1
        if len(kept) < KEPT_PARAGRAPHS:
            kept.append(paragraph)
        elif (place := self._random.randrange(self._total)) < KEPT_PARAGRAPHS:
            kept[place] = paragraph


def _bare(chunks: Counter[str]) -> Counter[str]:
    words: Counter[str] = Counter()
    for chunk, count in chunks.items():
        words[chunk.strip(_PUNCTUATION)] += count
    del words[""]
    return words
