"""Opening files and the members of archives, and handing each to its reader."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from genuslab.config.corpus import Reading
from genuslab.corpus.files import CorpusFile, Found, reason_to_skip
from genuslab.corpus.metadata import Metadata, described_by
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import READERS, format_of
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.corpus.segmenting import segment
from genuslab.corpus.tokens import Tokeniser
from genuslab.errors import UserError
from genuslab.files import archives
from genuslab.files.text import unreadable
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
    """The reason, if it holds no text of the corpus."""
    metadata_key: str = ""
    """Of the row of metadata that describes it, if one does."""


def read_files(
    paths: Iterable[Path], reading: Reading = AS_IT_COMES, share: tuple[int, int] = (0, 1)
) -> Iterator[Contents]:
    """With the share (k, n), every n-th member of an archive, from the k-th."""
    metadata = Metadata(reading)
    for path in paths:
        for file, opener in islice(_files_in(path), share[0], None, share[1]):
            with _contents(file, opener, reading, metadata) as contents:
                yield contents


def files_in(path: Path) -> list[CorpusFile]:
    """The members of an archive, or else the file itself."""
    return [file for file, _ in _files_in(path)]


def reason_to_skip_member(file: CorpusFile, reading: Reading) -> str:
    member = Path(file.member)
    if file.is_link:
        return "a link, which is not followed"
    if any(part.startswith(".") and part != ".." for part in member.parts):
        return "a hidden file"
    reason = reason_to_skip(member, reading)
    if not reason and archives.is_archive(member):
        return "an archive within an archive. Unpack the outer one to read it"
    return reason


def read_aloud(found: Found, reading: Reading) -> Iterator[Paragraph]:
    """All paragraphs, for a command: it says what is skipped, and refuses to find nothing."""
    for path, reason in found.skipped.items():
        say(f"Skipped {path}: {reason}.")
    empty, keys = True, []
    for contents in read_files(found.files, reading):
        if contents.skipped:
            say(f"Skipped {contents.file}: {contents.skipped}.")
        else:
            keys.append(contents.metadata_key)
        for paragraph in contents.paragraphs:
            empty = False
            yield paragraph
    if empty:
        raise UserError(f"There is no text in {', '.join(map(str, found.files[:3]))}.")
    if warning := Metadata(reading).warning(keys):
        say(warning)


def _files_in(path: Path) -> Iterator[tuple[CorpusFile, Callable[[], IO[bytes]]]]:
    if archives.is_archive(path):
        for member in archives.members(path):
            yield CorpusFile(path, member.name, member.size, member.is_link), member.open
    else:
        with _naming(path):
            size = path.stat().st_size
        yield CorpusFile(path, size=size), lambda: path.open("rb")


@contextmanager
def _naming(file: object) -> Iterator[None]:
    try:
        yield
    except archives.ERRORS as error:
        raise unreadable(file, error) from None


@contextmanager
def _contents(
    file: CorpusFile, opener: Callable[[], IO[bytes]], reading: Reading, metadata: Metadata
) -> Iterator[Contents]:
    if file.member and (reason := reason_to_skip_member(file, reading)):
        yield Contents(file, skipped=reason)
        return
    with _naming(file):
        stream = opener()
    with stream, closing(OpenFile(stream, file.name, str(file), on_disk=not file.member)) as opened:
        yield _start(file, opened, reading, metadata)


def _start(file: CorpusFile, opened: OpenFile, reading: Reading, metadata: Metadata) -> Contents:
    """Reads the first paragraph, which shows whether this is text and what a document is."""
    try:
        with _naming(file):
            format = format_of(opened, reading)
        paragraphs = _paragraphs(READERS[format](opened, reading), file, metadata)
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
    row = metadata.of(file)
    with _naming(file):
        for paragraph in paragraphs:
            if paragraph.text and row:
                yield replace(paragraph, document=described_by(row, paragraph.document))
            elif paragraph.text:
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
    return row | document.metadata | {"text": paragraph.text}
