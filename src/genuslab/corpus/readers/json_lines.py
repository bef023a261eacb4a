"""JSON Lines, or one JSON list. Each object is read as the row of a table."""

import json
import unicodedata
from collections.abc import Iterator
from typing import Any

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import table
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.errors import UserError
from genuslab.tables import column_name
from genuslab.text_files import lines


def recognises(file: OpenFile) -> bool:
    return file.text[:100].lstrip().startswith('{"')


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    rows = [(number, _cells(record)) for number, record in _records(file)]
    # An object may leave out a key that others have.
    empty = {name: "" for _, row in rows for name in row}
    column = next((name for name in table.text_columns(reading) if name in empty), None)
    if column:
        yield from table.paragraphs(file, ((n, empty | row) for n, row in rows), column, reading)
    elif file.suffix == ".json" and len(rows) == 1:
        raise NotCorpusText(file, 'JSON without a key "text"')
    elif rows:
        raise table.no_text_column(file, reading, ", ".join(empty))


def _records(file: OpenFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """With their line, or their place in the list."""
    numbered = [(n, line) for n, line in enumerate(lines(file.text), start=1) if line.strip()]
    first = numbered[0][1].strip() if numbered else "{}"
    if not (first.startswith("{") and first.endswith("}")):
        numbered = [(1, file.text)]
    for line, text in numbered:
        try:
            value = json.loads(text)
        except json.JSONDecodeError as error:
            place = f"{file}, line {line + error.lineno - 1 if len(numbered) == 1 else line}"
            raise UserError(
                f"{place}: this is not JSON ({error.msg}). Write one object a line."
            ) from None
        for number, record in enumerate(value, 1) if isinstance(value, list) else [(line, value)]:
            if not isinstance(record, dict):
                raise UserError(f'{file}, entry {number}: write an object, as {{"text": "..."}}.')
            yield number, record


def _cells(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Inner objects give columns such as `meta.year`, and a list gives a paragraph an item."""
    cells: dict[str, str] = {}
    for key, value in record.items():
        name = prefix + column_name(key)
        if isinstance(value, dict):
            cells |= _cells(value, f"{name}.")
            continue
        items = value if isinstance(value, list) else [] if value is None else [value]
        # A text cut in the middle of an emoji has half of one, which cannot be stored.
        text = "\n\n".join(map(str, items)).encode(errors="replace").decode()
        cells[name] = unicodedata.normalize("NFC", text.strip())
    return cells
