"""One module a format, and the choice between them."""

from collections.abc import Callable, Iterator
from pathlib import Path

from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import plain_text, table
from genuslab.errors import UserError
from genuslab.text_files import without_compression

Reader = Callable[[Path], Iterator[Paragraph]]

READERS: dict[str, Reader] = {
    ".txt": plain_text.read,
    ".tsv": table.read,
    ".csv": table.read,
}


def reader_for(path: Path) -> Reader:
    suffix = without_compression(path).suffix.lower()
    if suffix not in READERS:
        raise UserError(
            f"{path} is not in a format that genuslab reads. It reads files that end in "
            f"{', '.join(READERS)}, plain or compressed (.gz, .bz2, .xz)."
        )
    return READERS[suffix]


def read_paragraphs(path: Path) -> Iterator[Paragraph]:
    return (paragraph for paragraph in reader_for(path)(path) if paragraph.text)
