"""JSON Lines, or one JSON list. Each object is read as the row of a table."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import json_values, table
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files.tables import column_name
from genuslab.files.text import lines

SUFFIXES = (".jsonl", ".ndjson", ".json")


def recognises(file: OpenFile) -> bool:
    return file.start[:100].lstrip().startswith('{"')


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    # An object may leave out a key that others have, so a first pass collects the keys.
    empty: dict[str, str] = {}
    count = 0
    for number, record in _records(file):
        count += 1
        empty |= dict.fromkeys(_flat(record), "")
        if len(empty) > limits.JSON_KEYS:
            what, remedy = "there are {} different keys", "Keep only those that you need."
            place = f"{file}, entry {number}"
            raise limits.past_limit(place, what, len(empty), limits.JSON_KEYS, remedy)
    column = next((name for name in table.text_columns(reading) if name in empty), None)
    if column:
        rows = (
            (number, empty | {name: _cell(value) for name, value in _flat(record).items()})
            for number, record in _records(file)
        )
        yield from table.paragraphs(file, rows, column, reading)
    elif file.suffix == ".json" and count == 1:
        raise NotCorpusText(file, 'JSON without a key "text"')
    elif count:
        raise table.no_text_column(file, reading, ", ".join(empty))


def _records(file: OpenFile) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, record in _values(file):
        if not isinstance(record, dict):
            raise UserError(f'{file}, entry {number}: write an object, as {{"text": "..."}}.')
        yield number, record


def _values(file: OpenFile) -> Iterator[tuple[int, Any]]:
    """With their line, or their place in the list."""
    if file.start.lstrip().startswith("["):
        yield from enumerate(json_values.list_entries(file), start=1)
        return
    first = next(filter(None, map(str.strip, lines(file.text))), "{}")
    if not (first.startswith("{") and first.endswith("}")):
        yield 1, json_values.whole(file)
        return
    for number, line in enumerate(lines(file.text), start=1):
        if not line.isspace():
            value = json_values.parsed(line, file, number)
            yield from enumerate(value, start=1) if isinstance(value, list) else [(number, value)]


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Inner objects give columns such as `meta.year`."""
    values: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            values |= _flat(value, f"{prefix}{_name(key)}.")
        else:
            values[prefix + _name(key)] = value
    return values


@lru_cache(limits.JSON_KEYS)
def _name(key: str) -> str:
    return column_name(json_values.storable(key))


def _cell(value: Any) -> str:
    """A list gives a paragraph an item."""
    items = value if isinstance(value, list) else [] if value is None else [value]
    return unicodedata.normalize("NFC", json_values.storable("\n\n".join(map(str, items))).strip())
