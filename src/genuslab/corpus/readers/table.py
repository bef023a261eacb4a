"""Tables with a paragraph a row. Rows with one `doc_id` are a document; without one, each is."""

import re
from collections.abc import Iterable, Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_in_cell
from genuslab.corpus.joining import without_running_heads
from genuslab.corpus.paragraph import Document, Paragraph, clean, of_sentences
from genuslab.corpus.readers import concordance
from genuslab.corpus.readers.fields import forms_only, missing_layer, names_for
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.errors import UserError, suggestion
from genuslab.files import workbooks as spreadsheets
from genuslab.files.limits import shown
from genuslab.files.tables import MISSING, first_line, sheet_rows
from genuslab.files.workbooks import CELL_BREAK

SUFFIXES = (".tsv", ".csv", ".tab", *spreadsheets.SUFFIXES)

FIELDS = ("doc_id", "year", "title", "author", "genre")

_METADATA = "a table of files without their text. Name it under metadata, or its text under columns"
_HEADER = re.compile(r'(?:\w+\t)+text\s|text\t|"text"\r?\n|text\r?\n"', re.IGNORECASE)
_EMPTY_LINE = re.compile(r"\n\s*\n")


def recognises(file: OpenFile, reading: Reading) -> bool:
    """Excel saves a tab-separated table as .txt."""
    text = names_for("text", reading)[0]
    others = [*names_for("doc_id", reading), *names_for("year", reading)]
    is_table = _HEADER.match(file.start) or any(file.has_columns(text, each) for each in others)
    return bool(is_table) or concordance.recognises(file)


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    names = text_columns(reading)
    column = next((name for name in names if file.has_columns(name)), None)
    # One side of a hit's context is no text of its own.
    if concordance.recognises(file) and column in (None, *concordance.sides(file)):
        yield from _hits(file, reading)
        return
    if column is None and first_line(file.text):
        if any(map(file.has_columns, names_for("file", reading))):
            raise NotCorpusText(file, _METADATA)
        raise no_text_column(file, reading, first_line(file.text))
    column = column or names[0]
    yield from paragraphs(file, sheet_rows(file, file.sheets, [column]), column, reading)


def _hits(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    """Each hit is a paragraph, which never runs on into the next."""
    forms_only(file, reading)
    for line, row, text in concordance.hits(file):
        own, kind = own_columns(file, row, reading), "the hits from one text"
        if not (source := next(filter(row.get, [own.get("doc_id", ""), *concordance.SOURCES]), "")):
            source, kind, row["doc_id"] = "doc_id", "a hit with its context", f"{file.stem}:{line}"
        place, strict = f"{file}, line {line}", "year" in reading.columns
        document = document_of(row, own | {"doc_id": source}, place, kind, strict)
        if len(sentences := concordance.sentences(text)) > 1:
            yield of_sentences(document, sentences)
        else:
            yield Paragraph(document, clean(sentences[0]))


def text_columns(reading: Reading) -> list[str]:
    """The names that the column with the text may have, the user's own first."""
    return names_for("text" if reading.layer == "form" else reading.layer, reading)


def no_text_column(file: OpenFile, reading: Reading, start: str) -> UserError:
    """The message for a table that lacks the text, and that begins with `start`."""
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
    """The document that a row describes. The cells outside the `own` columns are its metadata."""
    cells = {name: clean(cell) for name, cell in row.items() if name not in own.values()}
    cells |= {field: clean(row.get(column, "")) for field, column in own.items()}
    date = cells.pop("year", "")
    doc_id, title = cells.pop("doc_id", ""), cells.pop("title", "")
    if is_day := own.get("year") in ("date", "datum"):
        cells[own["year"]] = date
    # A column of dates that nobody asked for must not stop the run.
    year = year_in_cell(date, place, strict or not is_day)
    metadata = {name: "" if cell in MISSING else cell for name, cell in cells.items()}
    return Document(doc_id, year, title, metadata, kind=kind)


def paragraphs(
    file: OpenFile, rows: Iterable[tuple[int, dict[str, str]]], column: str, reading: Reading
) -> Iterator[Paragraph]:
    """The paragraphs of numbered rows, whose text is in `column`."""
    document: Document | None = None
    cells: dict[str, str] = {}
    own: dict[str, str] = {}
    doc_id: str | None = None
    strict = "year" in reading.columns
    for line, row in rows:
        text = row.pop(column)
        text = "" if text in MISSING else text.replace(CELL_BREAK, "\n")
        row.pop("text", None)
        if document is None or row != cells or not doc_id:
            if document is None or row.keys() != cells.keys():
                own = own_columns(file, row, reading)
            doc_id = row[own["doc_id"]] if "doc_id" in own else None
            cells, place = row, f"{file}, line {line}"
            if document and doc_id == "":
                raise UserError(f"{place}: doc_id is empty. Fill it in on every row.")
            if doc_id:
                document = document_of(row, own, place, "the rows with one doc_id", strict)
            else:
                named = row | {"doc_id": f"{file.stem}:{line}"}
                document = document_of(named, own | {"doc_id": "doc_id"}, place, "a row", strict)
        for part in _parts(text) if "\n" in text else (text,):
            yield Paragraph(document, clean(part), may_run_on=True)


def _parts(cell: str) -> list[str]:
    """The paragraphs in a cell of several lines."""
    return _EMPTY_LINE.split("\n".join(without_running_heads(cell.split("\n"))))
