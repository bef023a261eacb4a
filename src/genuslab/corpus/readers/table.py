"""Tables with a paragraph a row. Rows with one `doc_id` are a document; without one, each is."""

import re
from collections.abc import Iterable, Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.corpus.readers.dates import year_in_cell
from genuslab.corpus.readers.fields import missing_layer, names_for
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.errors import UserError, suggestion
from genuslab.files import workbooks as spreadsheets
from genuslab.files.limits import shown
from genuslab.files.tables import first_line, sheet_rows

SUFFIXES = (".tsv", ".csv", ".tab", *spreadsheets.SUFFIXES)

FIELDS = ("doc_id", "year", "title", "author", "genre")

_METADATA = "a table of files without their text. Name it under metadata, or its text under columns"
_HEADER = re.compile(r"(?:\w+\t)+text\s|text\t", re.IGNORECASE)
_EMPTY_LINE = re.compile(r"\n\s*\n")


def recognises(file: OpenFile, reading: Reading) -> bool:
    """Excel saves a tab-separated table as .txt."""
    text = names_for("text", reading)[0]
    others = [*names_for("doc_id", reading), *names_for("year", reading)]
    return bool(_HEADER.match(file.start)) or any(file.has_columns(text, each) for each in others)


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    names = text_columns(reading)
    column = next((name for name in names if file.has_columns(name)), None)
    if column is None and first_line(file.text):
        if any(map(file.has_columns, names_for("file", reading))):
            raise NotCorpusText(file, _METADATA)
        raise no_text_column(file, reading, first_line(file.text))
    column = column or names[0]
    yield from paragraphs(file, sheet_rows(file, file.sheets, [column]), column, reading)


def text_columns(reading: Reading) -> list[str]:
    return names_for("text" if reading.layer == "form" else reading.layer, reading)


def no_text_column(file: OpenFile, reading: Reading, start: str) -> UserError:
    if reading.layer != "form":
        remedy = f"Name their column, as in columns: {{{reading.layer}: Spalte}}."
        return missing_layer(file, reading, remedy)
    return UserError(
        f'{file} needs a header row with "{text_columns(reading)[0]}", but it starts with '
        f"{shown(start)!r}. Name the column with the text, as in columns: {{text: Satz}}."
    )


def own_columns(place: object, columns: Iterable[str], reading: Reading) -> dict[str, str]:
    """The column that stands for each of FIELDS in this table."""
    present, found = list(columns), {}
    for field in FIELDS:
        names = names_for(field, reading)
        if column := next((name for name in names if name in present), None):
            found[field] = column
        # With a table of metadata, a column need be in only one of the two.
        elif field in reading.columns and not reading.metadata:
            hint = suggestion(names[0], present) or f" It has {', '.join(present)}."
            raise UserError(f'{place} has no column "{reading.columns[field]}" for {field}.{hint}')
    return found


def document_of(
    row: dict[str, str], own: dict[str, str], place: str, kind: str, strict: bool
) -> Document:
    """The row's other cells are the metadata."""
    cells = {name: clean(cell) for name, cell in row.items() if name not in own.values()}
    cells |= {field: clean(row.get(column, "")) for field, column in own.items()}
    date = cells.pop("year", "")
    # A column of dates that nobody asked for must not stop the run.
    year = year_in_cell(date, place, strict or own.get("year") not in ("date", "datum"))
    return Document(cells.pop("doc_id", ""), year, cells.pop("title", ""), cells, kind=kind)


def paragraphs(
    file: OpenFile, rows: Iterable[tuple[int, dict[str, str]]], column: str, reading: Reading
) -> Iterator[Paragraph]:
    document: Document | None = None
    cells: dict[str, str] = {}
    own: dict[str, str] = {}
    strict = "year" in reading.columns
    for line, row in rows:
        text = row.pop(column)
        row.pop("text", None)
        if document is None or row.keys() != cells.keys():
            own = own_columns(file, row, reading)
        doc_id = row[own["doc_id"]] if "doc_id" in own else None
        if document is None or row != cells or not doc_id:
            cells, place = row, f"{file}, line {line}"
            if document and doc_id == "":
                raise UserError(f"{place}: doc_id is empty. Fill it in on every row.")
            if doc_id:
                document = document_of(row, own, place, "the rows with one doc_id", strict)
            else:
                named = row | {"doc_id": f"{file.stem}:{line}"}
                document = document_of(named, own | {"doc_id": "doc_id"}, place, "a row", strict)
        for part in _EMPTY_LINE.split(text) if "\n" in text else (text,):
            yield Paragraph(document, clean(part), may_run_on=True)
