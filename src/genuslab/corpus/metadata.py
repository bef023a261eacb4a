"""What a user says of files: in a table, or by the folders that they lie in."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from genuslab.config.corpus import Reading
from genuslab.corpus.files import CorpusFile
from genuslab.corpus.paragraph import Document
from genuslab.corpus.readers.fields import names_for
from genuslab.corpus.readers.open_file import stem_of
from genuslab.corpus.readers.table import document_of, own_columns
from genuslab.errors import UserError
from genuslab.files.limits import shown
from genuslab.files.tables import find_header, sheet_rows
from genuslab.files.text import read_sheets, without_compression

MOST_ROWS_NAMED = 5


class Description(NamedTuple):
    """What the user says of a file. A filled cell overrides what the file itself says."""

    cells: Document
    dates: bool
    """Whether the year's cell is filled, if only with NA or an open date."""

    def applied_to(self, document: Document) -> Document:
        own = self.cells.metadata
        return replace(
            document,
            year=self.cells.year if self.dates else document.year,
            title=self.cells.title or document.title,
            metadata=own | document.metadata | {name: cell for name, cell in own.items() if cell},
        )


class Metadata:
    """What the settings `metadata` and `folders` say of each file."""

    def __init__(self, reading: Reading) -> None:
        self._rows: dict[str, Description] = {}
        self._written: dict[str, str] = {}
        self._path, self._levels = reading.metadata, reading.folders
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
            described = _description(row, own_columns(path, row, reading), place)
            if self._rows.setdefault(_key(name), described) != described:
                raise UserError(f'{place}: "{shown(name)}" has another row above. Keep one.')
            self._written.setdefault(_key(name), f'"{shown(name)}" (line {line})')
        if not self._rows:
            raise UserError(f'{path} describes no file. Write a row for each, below "{column}".')

    def of(self, file: CorpusFile) -> list[Description]:
        """All that the user says of the file. The later overrides the earlier."""
        by_folders = self._by_folders(file) if self._levels else None
        return list(filter(None, [by_folders, self._rows.get(self.key_of(file))]))

    def _by_folders(self, file: CorpusFile) -> Description:
        """The last level is the file's own folder. An archive counts as a folder."""
        folders = list(Path(CorpusFile(file.path).location).parts[1:-1])
        if file.member:
            folders += [stem_of(CorpusFile(file.path).name), *Path(file.member).parts[:-1]]
        row = dict(list(zip(self._levels[::-1], folders[::-1], strict=False))[::-1])
        place = f"{file}, with folders {'/'.join(self._levels)}"
        return _description(row, own_columns(file, row, Reading()), place)

    def warning(self, keys: Iterable[str]) -> str:
        """Names the rows that fit no file, given the keys of all. One that fits two is refused."""
        used = Counter(filter(None, keys))
        for key, count in used.most_common(1):
            if count > 1:
                raise UserError(
                    f"{self._path}: the row {self._written[key]} fits {count} files. Give each "
                    "a row of its own, with its folder and its ending, as in briefe/lotte.txt."
                )
        unused = [written for key, written in self._written.items() if key not in used]
        more = len(unused) - MOST_ROWS_NAMED
        names = ", ".join(unused[:MOST_ROWS_NAMED]) + (f" and {more:,} more" if more > 0 else "")
        return names and f"Rows of {self._path} that match no file of the corpus: {names}."

    def key_of(self, file: CorpusFile) -> str:
        """A row may name its file with some of its folders, and with or without its ending."""
        if not self._rows:
            return ""
        path = Path(file.location)
        plain = without_compression(path)
        keys = (
            _key("/".join(spelling.parts[depth:]))
            for depth in range(len(path.parts))
            for spelling in (path, plain, plain.parent / plain.stem)
        )
        return next((key for key in keys if key in self._rows), "")


def _description(row: dict[str, str], own: dict[str, str], place: str) -> Description:
    cells = document_of(row, own, place, "", strict=True)
    return Description(cells, "year" in own and bool(row[own["year"]]))


def _key(name: str) -> str:
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    return name.removeprefix("./").lstrip("/").lower()
