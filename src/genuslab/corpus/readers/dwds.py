"""Concordances exported from DWDS. Each hit is a document."""

from collections.abc import Iterator

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_in_cell
from genuslab.corpus.joining import join_hit
from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files.tables import sheet_rows

_NO_METADATA = {"no.", "bibl", "contextbefore", "hit", "contextafter", "year", "title"}


def recognises(file: OpenFile) -> bool:
    return any(
        file.has_columns("hit", other) for other in ("contextbefore", "context_before", "bibl")
    )


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    # Without columns of context, Hit holds the whole sentence.
    usable = (
        {"contextbefore", "contextafter"} <= row.keys() or " " in row["hit"]
        for _, row in _rows(file)
    )
    if not next(usable, True) and not any(usable):
        raise UserError(
            f"{file} has single words under Hit, and no columns ContextBefore and ContextAfter. "
            "Give the columns these names."
        )
    for number, (line, row) in enumerate(_rows(file), start=1):
        document = Document(
            f"{file.stem}:{number}",
            year_in_cell(row.get("date", ""), f"{file}, line {line}"),
            clean(row.get("bibl", "")),
            {name: clean(cell) for name, cell in row.items() if name not in _NO_METADATA},
            kind="a hit with its context",
        )
        text = join_hit(row.get("contextbefore", ""), row["hit"], row.get("contextafter", ""))
        yield Paragraph(document, clean(text))


def _rows(file: OpenFile) -> Iterator[tuple[int, dict[str, str]]]:
    for line, row in sheet_rows(file, file.sheets, ["hit"]):
        yield line, {name.replace("context_", "context"): cell for name, cell in row.items()}
