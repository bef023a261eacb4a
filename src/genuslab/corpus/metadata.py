"""A user's table that dates and describes files."""

import unicodedata
from dataclasses import replace
from pathlib import Path

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document
from genuslab.corpus.readers.fields import names_for
from genuslab.corpus.readers.table import document_of, own_columns
from genuslab.errors import UserError
from genuslab.tables import find_header, sheet_rows
from genuslab.text_files import read_sheets, without_compression


class Metadata:
    def __init__(self, reading: Reading) -> None:
        self._rows: dict[str, Document] = {}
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
                raise UserError(f'{place}: "{name}" has another row above. Keep one.')

    def of(self, path: Path) -> Document | None:
        """A row may name its file with some of its folders, and with or without its ending."""
        plain = without_compression(path)
        for depth in range(len(path.parts)):
            for spelling in (path, plain, plain.with_suffix("")):
                if row := self._rows.get(_key("/".join(spelling.parts[depth:]))):
                    return row
        return None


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
