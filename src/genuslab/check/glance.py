"""Reading as much of a corpus as fits into a few seconds."""

import math
import random
import string
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from genuslab.corpus.files import CorpusFile, distinct_doc_id, distinct_names, reason_to_skip_member
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.reading import Contents, files_in, read_files
from genuslab.workflow.corpora import CorpusPlan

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
    """The number of files, by format and by what their document is."""
    skipped: list[str] = field(default_factory=list)
    unmatched_metadata: str = ""
    not_downloaded: list[str] = field(default_factory=list)
    documents: Counter[int | None] = field(default_factory=Counter)
    """The number of documents from each year."""
    undated: list[str] = field(default_factory=list)
    words: defaultdict[object, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """The words' counts, for each group of years that `glance` was told to make."""
    paragraphs: list[Paragraph] = field(default_factory=list)
    """A random sample of the paragraphs that were read."""

    @property
    def sampled(self) -> bool:
        return self.cut_short or self.files_read < self.files

    def estimate(self, count: int) -> int:
        return round(count * self.scale)


def glance(planned: CorpusPlan, group: Callable[[int | None], object]) -> Glance:
    """Count what can be read in time. Nothing is downloaded, but what is in the cache is read."""
    deadline, corpus, seen = time.monotonic() + SECONDS, planned.settings, Glance()
    files, skipped = _inventory(planned, seen)
    seen.files = len(files)
    sizes: Counter[Path] = Counter()
    for file in files:
        sizes[file.path] += file.size
    archives = {file.path for file in files if file.member}
    step = max(math.ceil(sum(sizes[path] for path in archives) / ARCHIVE_BYTES), 1)
    names = distinct_names(file.location for file in [*files, *skipped])
    wanted, reader, read = set(files), _Counting(seen, group), 0
    for contents in read_files(random.Random(0).sample(list(sizes), len(sizes)), corpus, (0, step)):
        if contents.file in wanted:
            seen.files_read += 1
            read += contents.file.size
            if contents.skipped:
                skipped[contents.file] = contents.skipped
            else:
                reader.count(contents, names[contents.file.location], deadline + SECONDS / 3)
        if time.monotonic() > deadline:
            break
    seen.skipped = [f"{names[file.location]}: {reason}" for file, reason in skipped.items()]
    metadata = Metadata(corpus)
    unmatched = metadata.warning(metadata.key_of(file) for file in files if file not in skipped)
    seen.unmatched_metadata = "" if seen.not_downloaded else unmatched
    seen.scale = sizes.total() / read if read else 1
    seen.words = defaultdict(Counter, {key: _bare(chunks) for key, chunks in seen.words.items()})
    if corpus.max_documents and seen.estimate(seen.documents.total()) > corpus.max_documents:
        seen.scale = corpus.max_documents / seen.documents.total()
    return seen


def _inventory(planned: CorpusPlan, seen: Glance) -> tuple[list[CorpusFile], dict[CorpusFile, str]]:
    """The files and members of archives to be opened, and the reasons to skip the others."""
    files, skipped = [], {CorpusFile(path): reason for path, reason in planned.skipped.items()}
    sources = {path: batch.download for batch in planned.batches for path in batch.files}
    for path, download in sources.items():
        if download and not path.is_file():
            seen.not_downloaded.append(download.url)
            continue
        for file in files_in(path):
            if reason := reason_to_skip_member(file, planned.settings):
                skipped[file] = reason
            else:
                files.append(file)
    return files, skipped


class _Counting:
    def __init__(self, seen: Glance, group: Callable[[int | None], object]) -> None:
        self._seen, self._group, self._random, self._total = seen, group, random.Random(0), 0

    def count(self, contents: Contents, name: str, deadline: float) -> None:
        seen, documents = self._seen, set[tuple[str, int | None]]()
        seen.kinds[contents.format, contents.document] += 1
        for paragraph in contents.paragraphs:
            document = paragraph.document
            if (document.doc_id, document.year) not in documents:
                documents.add((document.doc_id, document.year))
                seen.documents[document.year] += 1
                if document.year is None:
                    seen.undated.append(distinct_doc_id(document.doc_id, name))
            seen.words[self._group(document.year)].update(paragraph.text.split())
            self._keep(paragraph)
            if time.monotonic() > deadline:
                seen.cut_short = True
                return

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
