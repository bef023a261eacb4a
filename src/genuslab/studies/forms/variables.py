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
from genuslab.corpus.tokenising import MIXED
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


def require_stored_columns(wanted: Mapping[str, Sequence[str]], shards: list[Path]) -> None:
    """Also refuse a column whose value changes within a document, as a shard stores only one."""
    for cells in chain.from_iterable(map(shard_cells, shards)) if any(wanted.values()) else ():
        for setting, own in wanted.items():
            if name := next((name for name in own if cells.get(name) == MIXED), None):
                raise UserError(
                    f'{setting}: the column "{name}" has several values in the document '
                    f'"{shown(cells["doc_id"])}" of {cells["file"]}. A run needs one value for '
                    "each document. Give each speech or article a doc_id of its own."
                )
    require_columns(wanted, chain.from_iterable(map(shard_cells, shards)))


def file_cells(paths: list[Path], reading: Reading) -> Iterator[dict[str, str]]:
    """Yield the metadata of each document in the files."""
    for contents in read_files(paths, reading):
        for document, _ in groupby(each.document for each in contents.paragraphs):
            yield cells_of(document, contents.file.name)


def shard_cells(folder: Path) -> Iterator[dict[str, str]]:
    """Yield the metadata of each document in a shard."""
    table = Shard(folder).documents.drop(columns=["file_number", "part", "words"])
    yield from table.astype("string").fillna("").to_dict("records")
