"""A user's table that dates and describes files."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from genuslab.config.corpus import Reading
from genuslab.corpus.files import CorpusFile
from genuslab.corpus.paragraph import Document
from genuslab.corpus.readers.fields import names_for
from genuslab.corpus.readers.table import document_of, own_columns
from genuslab.errors import UserError
from genuslab.files.limits import shown
from genuslab.files.tables import find_header, sheet_rows
from genuslab.files.text import read_sheets, without_compression

MOST_ROWS_NAMED = 5


class Metadata:
    def __init__(self, reading: Reading) -> None:
        self._rows: dict[str, Document] = {}
        self._written: dict[str, str] = {}
        self._path = reading.metadata
        if path := reading.metadata:
            self._read(path, reading)

    def _read(self, path: Path, reading: Reading) -> None:
        sheets, names = read_sheets(path), names_for("file", reading)
        present = (n for n in names if any(find_header(text, [n]) for text in sheets.values()))
        column = next(present, names[0])
        for line, row in sheet_rows(path, sheets, [column]):
            place, name = f"{path}, line {line}", row.pop(column)
            if not name:
                raise UserError(f'{place}: the cell under "{column}" is empty. Name the file.')
            described = document_of(row, own_columns(path, row, reading), place, "", strict=True)
            if self._rows.setdefault(_key(name), described) != described:
                raise UserError(f'{place}: "{shown(name)}" has another row above. Keep one.')
            self._written.setdefault(_key(name), f'"{shown(name)}" (line {line})')

    def of(self, file: CorpusFile) -> Document | None:
        return self._rows.get(self.key_of(file))

    def warning(self, keys: Iterable[str]) -> str:
        """Names the rows that are not among those of the corpus's files, if there are any."""
        used = set(keys)
        unused = [written for key, written in self._written.items() if key not in used]
        more = len(unused) - MOST_ROWS_NAMED
        names = ", ".join(unused[:MOST_ROWS_NAMED]) + (f" and {more:,} more" if more > 0 else "")
        return names and f"Rows of {self._path} that match no file of the corpus: {names}."

    def key_of(self, file: CorpusFile) -> str:
        """A row may name its file with some of its folders, and with or without its ending."""
        path = Path(file.member) if file.member else file.path.absolute()
        plain = without_compression(path)
        spellings = (path, plain, plain.parent / plain.stem) if self._rows else ()
        keys = (
            _key("/".join(spelling.parts[depth:]))
            for depth in range(len(path.parts))
            for spelling in spellings
        )
        return next((key for key in keys if key in self._rows), "")


def described_by(row: Document, document: Document) -> Document:
    """A filled cell overrides what the file itself says."""
    return replace(
        document,
        year=document.year if row.year is None else row.year,
        title=row.title or document.title,
        metadata=row.metadata | document.metadata | {k: v for k, v in row.metadata.items() if v},
    )


def _key(name: str) -> str:
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    return name.removeprefix("./").lstrip("/").lower()
