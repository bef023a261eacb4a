"""A document's variables: the columns of its metadata, by which results are grouped."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from pathlib import Path

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document
from genuslab.corpus.readers.fields import names_for
from genuslab.corpus.readers.table import FIELDS
from genuslab.corpus.reading import read_files
from genuslab.corpus.store import Shard
from genuslab.errors import UserError, suggestion
from genuslab.files.limits import shown

NOUN, YEAR = "noun", "year"
_RENAMED = {name: f"own_{name}" for name in ("file", "part", "words", "shard", "document")}


def cells_of(document: Document, file: str) -> dict[str, str]:
    """Return a document's metadata by column, as a shard stores it."""
    own = {"doc_id": document.doc_id, "title": document.title, "file": file}
    cells = {_RENAMED.get(name, name): cell for name, cell in document.metadata.items()}
    return cells | own | {YEAR: "" if document.year is None else str(document.year)}


def stored_name(name: str, columns: Container[str], reading: Reading) -> str:
    """Return which of these columns a user's name stands for, such as `year` for `jahr`."""
    fields = [each for each in FIELDS if name in names_for(each, reading)]
    return next((each for each in [name, *fields, f"own_{name}"] if each in columns), name)


def require_columns(
    wanted: Mapping[str, Sequence[str]], documents: Iterable[Mapping[str, str]]
) -> None:
    """Refuse a column in which no document has a value. `wanted` has the columns by setting."""
    known, names = {NOUN}, set(chain.from_iterable(wanted.values()))
    for cells in () if names <= known else documents:
        known.update(name for name, value in cells.items() if value)
        if names <= known:
            return
    for setting, own in wanted.items():
        for name in own:
            if name not in known and len(known) > 1:  # a corpus without text has its own message
                meant = stored_name(name, known, Reading())
                raise UserError(
                    f'{setting}: no document has a value in a column "{shown(name)}".'
                    f"{suggestion(meant, known)} The corpus has: {', '.join(sorted(known)[:30])}."
                )


def file_cells(paths: list[Path], reading: Reading) -> Iterator[dict[str, str]]:
    """Yield the metadata of each document in the files."""
    for contents in read_files(paths, reading):
        for document, _ in groupby(each.document for each in contents.paragraphs):
            yield cells_of(document, contents.file.name)


def shard_cells(folder: Path) -> Iterator[dict[str, str]]:
    """Yield the metadata of each document in a shard."""
    table = Shard(folder).documents.drop(columns=["file_number", "part", "words"])
    yield from table.astype("string").fillna("").to_dict("records")
