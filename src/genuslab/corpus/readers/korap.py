"""Hits from KorAP, as JSON or CSV. A hit with its context is a paragraph of its text."""

import re
from collections.abc import Iterator
from typing import Any

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_in_cell
from genuslab.corpus.joining import join_hit
from genuslab.corpus.paragraph import Document, Paragraph, composed
from genuslab.corpus.readers import jsonl
from genuslab.corpus.readers.fields import forms_only
from genuslab.corpus.readers.mending import unescape
from genuslab.corpus.readers.open_file import OpenFile
from genuslab.errors import UserError
from genuslab.files.tables import sheet_rows
from genuslab.progress import say

_COLUMNS = ["leftcontext", "match", "rightcontext"]
_MATCHES = re.compile(r'"matches"\s*:\s*\[\s*[{\]]')


def recognises(file: OpenFile) -> bool:
    if _is_json(file):
        return bool(_MATCHES.search(file.start) and re.search("Sigle|[kK]oral", file.start))
    return file.has_columns(*_COLUMNS)


def read(file: OpenFile, reading: Reading) -> Iterator[Paragraph]:
    forms_only(file, reading)
    for number, (place, hit, text) in enumerate(_json(file) if _is_json(file) else _csv(file), 1):
        document = Document(
            hit.get("textsigle") or f"{file.stem}:{number}",
            year_in_cell(hit.get("creationdate") or hit.get("pubdate", ""), f"{file}, {place}"),
            composed(hit.get("title", "")),
            {
                key: composed(hit[own])
                for key, own in (("author", "author"), ("genre", "texttype"))
                if hit.get(own)
            },
            kind="the hits from one text",
        )
        yield Paragraph(document, composed(text))


def _is_json(file: OpenFile) -> bool:
    return file.start[:100].lstrip().startswith("{")


def _csv(file: OpenFile) -> Iterator[tuple[str, dict[str, str], str]]:
    for line, row in sheet_rows(file, file.sheets, _COLUMNS):
        yield f"line {line}", row, join_hit(*(row[column] for column in _COLUMNS))


def _json(file: OpenFile) -> Iterator[tuple[str, dict[str, str], str]]:
    answer = jsonl.only_value(file)
    matches, meta = answer.get("matches", []), answer.get("meta")
    if not isinstance(matches, list) or not all(isinstance(match, dict) for match in matches):
        raise UserError(f'{file}: "matches" is not a list of hits. Export it again.')
    total = meta.get("totalResults") if isinstance(meta, dict) else None
    if isinstance(total, int) and total > len(matches):
        say(f"{file} holds {len(matches)} of the query's {total} hits.")
    for number, match in enumerate(matches, start=1):
        if not (snippet := match.get("snippet")) or not isinstance(snippet, str):
            raise UserError(f"{file}, match {number} has no snippet. Log in to KorAP to export it.")
        text = unescape(re.sub("<[^<>]*>", "", jsonl.storable(snippet)))
        yield f"match {number}", _fields(match), text


def _fields(match: dict[str, Any]) -> dict[str, str]:
    """A hit's metadata, which later versions of the API list under `fields`."""
    fields = match["fields"] if isinstance(match.get("fields"), list) else []
    listed = {str(each.get("key")): each.get("value") for each in fields if isinstance(each, dict)}
    cells = (listed | match).items()
    return {key.lower(): jsonl.storable(str(value)) for key, value in cells if value}
