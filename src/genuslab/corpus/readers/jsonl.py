"""JSON Lines, or one JSON list. Each object is read as the row of a table."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import ijson

from genuslab.config.corpus import Reading
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.readers import table
from genuslab.corpus.readers.open_file import NotCorpusText, OpenFile
from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files.tables import column_name
from genuslab.files.text import chunks_of, lines, repaired, whole

SUFFIXES = (".jsonl", ".ndjson", ".json")

# Python writes NaN for a missing value. A long number stays text, as int() refuses some.
_DECODER = json.JSONDecoder(
    parse_int=lambda n: n if n[19:] else int(n), parse_constant=lambda _: None
)
# ijson takes neither NaN nor a number of over 64 bits.
_ODD_NUMBER = re.compile(r'":(?<!\\":)\s?(?:NaN|-?Infinity|(-?\d{19,}))(?=[\s,}])')
_CONTAINERS = {"start_map": dict, "start_array": list}


def recognises(file: OpenFile) -> bool:
    return file.start[:100].lstrip().startswith('{"')


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    # An object may leave out a key that others have, so a first pass collects the keys.
    empty: dict[str, str] = {}
    count = 0
    for number, record in _records(file):
        count += 1
        if record.keys() != empty.keys():
            empty |= dict.fromkeys(record, "")
        if len(empty) > limits.JSON_KEYS:
            what, remedy = "there are {} different keys", "Keep only those that you need."
            place = f"{file}, entry {number}"
            raise limits.past_limit(place, what, len(empty), limits.JSON_KEYS, remedy)
    column = next((name for name in table.text_columns(reading) if name in empty), None)
    if column:
        rows = (
            (number, empty | {name: _cell(value) for name, value in record.items()})
            for number, record in _records(file)
        )
        yield from table.paragraphs(file, rows, column, reading)
    elif file.suffix == ".json" and count == 1:
        raise NotCorpusText(file, 'JSON without a key "text"')
    elif count:
        raise table.no_text_column(file, reading, ", ".join(empty))


def only_value(file: OpenFile) -> Any:
    """The one value that a file holds."""
    return _parsed(whole(file.text, file), file, 1)


def storable(text: str) -> str:
    """A text cut in the middle of an emoji has half of one, which cannot be stored."""
    return text.encode(errors="replace").decode()


def _records(file: OpenFile) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, record in _values(file):
        if not isinstance(record, dict):
            raise UserError(f'{file}, entry {number}: write an object, as {{"text": "..."}}.')
        yield number, _flat(record, file)


def _values(file: OpenFile) -> Iterator[tuple[int, Any]]:
    """Each value with its line, or with its place in the list."""
    if file.start.lstrip().startswith("["):
        yield from _entries(file)
        return
    first = next(filter(None, map(str.strip, lines(file.text))), "{}")
    if not (first.startswith("{") and first.endswith("}")):
        yield 1, only_value(file)
        return
    for number, line in enumerate(lines(file.text), start=1):
        if not line.isspace():
            value = _parsed(line, file, number)
            yield from enumerate(value, start=1) if isinstance(value, list) else [(number, value)]


def _parsed(text: str, file: OpenFile, line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line += text.count("\n", 0, min(error.pos, len(text.rstrip())))
        raise _not_json(f"{file}, line {line}", error.msg) from None
    except RecursionError:
        raise _too_deep(file) from None


def _entries(file: OpenFile) -> Iterator[tuple[int, Any]]:
    """The numbered entries of a file that is one list, on however many lines."""
    source, key, number = _ListSource(file), "", 1
    # ijson.items would build the entries too, but without a bound on their depth.
    unclosed: list[Any] = []
    try:
        for event, value in ijson.basic_parse(source, use_float=True):
            if event == "map_key":
                key = value
                continue
            if event in ("end_map", "end_array"):
                value = unclosed.pop()
            else:
                value = _CONTAINERS[event]() if event in _CONTAINERS else value
                if len(unclosed) > 1 and type(unclosed[-1]) is dict:
                    unclosed[-1][key] = value
                elif len(unclosed) > 1:
                    unclosed[-1].append(value)
                if event in _CONTAINERS:
                    if len(unclosed) > limits.JSON_DEPTH:
                        raise _too_deep(file)
                    unclosed.append(value)
                    continue
            if len(unclosed) == 1:
                yield number, value
                source.held, number = 0, number + 1
    except (ijson.JSONError, UnicodeDecodeError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        raise _not_json(f"{file}, entry {number}", limits.shown(reason)) from None


class _ListSource:
    """A file's text as bytes for ijson. `held` counts the characters since the last entry."""

    def __init__(self, file: OpenFile) -> None:
        self._file, self._chunks, self.held = file, chunks_of(file.text), 0

    def read(self, size: int) -> bytes:
        limits.check_line(self._file, "an entry has {} characters", self.held)
        # ijson scans an unfinished string anew with each piece, so the pieces grow with it.
        pieces, enough = [], min(2 * self.held, limits.LINE_CHARACTERS)
        while size and self.held <= enough and (chunk := next(self._chunks, "")):
            pieces.append(chunk)
            self.held += len(chunk)
        return _ODD_NUMBER.sub(r'":"\1"', "".join(pieces)).encode()


def _flat(
    record: dict[str, Any], file: OpenFile, prefix: str = "", depth: int = 1
) -> dict[str, Any]:
    """Inner objects give columns such as `meta.year`."""
    if depth > limits.JSON_DEPTH:
        raise _too_deep(file)
    if {dict, list}.isdisjoint(map(type, record.values())) and not prefix:
        return dict(zip(map(_name, record), record.values(), strict=True))
    values: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            values |= _flat(value, file, f"{prefix}{_name(key)}.", depth + 1)
        else:
            values[prefix + _name(key)] = value
            if isinstance(value, list):
                for item in value:  # only to measure its depth
                    if isinstance(item, dict | list):
                        _flat(item if isinstance(item, dict) else {"": item}, file, "", depth + 1)
    return values


@lru_cache(limits.JSON_KEYS)
def _name(key: str) -> str:
    return column_name(storable(key))


def _cell(value: Any) -> str:
    """A list gives a paragraph an item."""
    if not isinstance(value, str):
        items = value if isinstance(value, list) else [] if value is None else [value]
        value = "\n\n".join(map(str, items))
    return value.strip() if value.isascii() else repaired(storable(value).strip())


def _too_deep(file: OpenFile) -> UserError:
    what, remedy = "JSON is nested {} levels deep", "Keep only the keys that you need."
    return limits.past_limit(file, what, limits.JSON_DEPTH + 1, limits.JSON_DEPTH, remedy)


def _not_json(place: str, reason: str) -> UserError:
    return UserError(
        f"{place}: this is not JSON ({reason}). Export it again, or write one object a line."
    )
