"""Opening files and the members of archives, and handing each to its reader."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import numbered_series
from genuslab.corpus.files import (
    CorpusFile,
    Found,
    check_levels,
    distinct_doc_id,
    distinct_names,
    reason_to_skip_member,
)
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import format_of, read
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile, stem_of
from genuslab.corpus.sentences import segment
from genuslab.corpus.tokens import Tokeniser
from genuslab.errors import UserError
from genuslab.files import archives
from genuslab.files.text import naming
from genuslab.progress import say

AS_IT_COMES = Reading()


@dataclass(frozen=True)
class Contents:
    """What one file holds. Its paragraphs can be read until the next file is opened."""

    file: CorpusFile
    format: str = ""
    document: str = ""
    """What a document is here: "a play"."""
    paragraphs: Iterator[Paragraph] = field(default_factory=lambda: iter(()))
    skipped: str = ""
    """The reason to skip it, if it holds no text of the corpus."""
    metadata_key: str = ""
    """The key of the row of metadata that describes it, if one does."""


def read_files(
    paths: Iterable[Path], reading: Reading = AS_IT_COMES, share: tuple[int, int] = (0, 1)
) -> Iterator[Contents]:
    """Each file's contents. The share (k, n) is every n-th member of an archive, from the k-th."""
    metadata, series = Metadata(reading), _Series()
    for path in paths:
        first = None
        for member in islice(archives.members(path), share[0], None, share[1]):
            file = CorpusFile(path, member.name, member.size, member.is_link)
            if reason := reason_to_skip_member(file, reading):
                yield Contents(file, skipped=reason)
                continue
            opened = OpenFile(member, str(file), reading.encoding, partial(series.has, file))
            with closing(opened):
                contents = _start(file, opened, reading, metadata)
                if reading.folders and not contents.skipped:
                    check_levels([first := first or file, file])
                yield contents


class _Series(dict[Path, set[str]]):
    """For each folder or archive, the names in it that have serial numbers."""

    def has(self, file: CorpusFile) -> bool:
        holder = file.path if file.member else file.path.parent
        if holder not in self:
            beside = files_in(holder) if file.member else map(CorpusFile, holder.glob("*"))
            self[holder] = numbered_series(stem_of(each.name) for each in beside)
        return stem_of(file.name) in self[holder]


def files_in(path: Path) -> list[CorpusFile]:
    """The members of an archive, or else the file itself."""
    return [CorpusFile(path, m.name, m.size, m.is_link) for m in archives.members(path)]


def read_aloud(found: Found, reading: Reading) -> Iterator[Paragraph]:
    """All paragraphs, for a command: it says what is skipped, and refuses to find nothing."""
    return (paragraph for _, paragraph in named_paragraphs(found, reading))


def named_paragraphs(found: Found, reading: Reading) -> Iterator[tuple[str, Paragraph]]:
    """The paragraphs of `read_aloud`, each after a name that tells its file from the others."""
    for path, reason in found.skipped.items():
        say(f"Skipped {CorpusFile(path)}: {reason}.")
    texts = _texts(found.files, reading)
    warning = (metadata := Metadata(reading)).warning(map(metadata.key_of, texts))
    names, empty = distinct_names(file.location for file in texts), True
    for contents in read_files(found.files, reading):
        if contents.skipped:
            say(f"Skipped {contents.file}: {contents.skipped}.")
        name = names.get(contents.file.location, "")
        for paragraph in contents.paragraphs:
            empty, document = False, paragraph.document
            if (doc_id := distinct_doc_id(document.doc_id, name)) != document.doc_id:
                paragraph = replace(paragraph, document=replace(document, doc_id=doc_id))
            yield name, paragraph
    if empty:
        raise UserError(f"There is no text in {', '.join(map(str, found.files[:3]))}.")
    if warning:
        say(warning)


def _texts(paths: list[Path], reading: Reading) -> list[CorpusFile]:
    """The files that hold text. Those that share a name are opened, to be sure of it."""
    files = [file for path in paths for file in files_in(path)]
    files = [file for file in files if not reason_to_skip_member(file, reading)]
    counts = Counter(stem_of(file.name) for file in files)
    doubtful = dict.fromkeys(file.path for file in files if counts[stem_of(file.name)] > 1)
    skipped = {contents.file for contents in read_files(doubtful, reading) if contents.skipped}
    return [file for file in files if file not in skipped]


def _start(file: CorpusFile, opened: OpenFile, reading: Reading, metadata: Metadata) -> Contents:
    """Reads the first paragraph, which shows whether this is text and what a document is."""
    try:
        with naming(file):
            format = format_of(opened, reading)
        paragraphs = _paragraphs(read(format, opened, reading), file, metadata)
        first = next(paragraphs, None)
    except NotCorpusText as error:
        return Contents(file, skipped=error.reason)
    if first is None:
        return Contents(file, format, skipped=f"without text when read as {format}")
    kind, key = first.document.kind, metadata.key_of(file)
    return Contents(file, format, kind, chain([first], paragraphs), metadata_key=key)


def _paragraphs(
    paragraphs: Iterator[Paragraph], file: CorpusFile, metadata: Metadata
) -> Iterator[Paragraph]:
    descriptions = metadata.of(file)
    with naming(file):
        for paragraph in paragraphs:
            for description in descriptions:
                paragraph = replace(paragraph, document=description.applied_to(paragraph.document))
            if paragraph.text:
                yield paragraph


def list_paragraphs(paragraphs: Iterable[Paragraph], tokens: bool) -> Iterator[dict[str, Any]]:
    """With `tokens`, the paragraphs as they are stored: rejoined, and split into sentences."""
    if not tokens:
        yield from map(_row, paragraphs)
        return
    tokeniser = Tokeniser()
    for paragraph, sentences in segment(paragraphs):
        yield _row(paragraph) | {"sentences": [tokeniser.forms(each) for each in sentences]}


def _row(paragraph: Paragraph) -> dict[str, Any]:
    document = paragraph.document
    row = {"doc_id": document.doc_id, "year": document.year, "title": document.title}
    return row | document.metadata | row | {"text": paragraph.text}
