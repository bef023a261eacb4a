"""A file's columns, attributes and layers of annotation, by their names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_of
from genuslab.corpus.paragraph import Document, composed
from genuslab.errors import UserError
from genuslab.files.tables import column_name

_NO_METADATA = ("id", "xml:id", "doc_id", "year", "title", "text")
_USUAL_NAMES = {
    "year": ["jahr", "date", "datum"],
    "title": ["titel"],
    "author": ["autor"],
    "genre": ["textsorte"],
    "file": ["filename", "file_name", "datei", "dateiname"],
    "form": ["word"],
    "normalised": ["normalized", "norm"],
}


def names_for(field: str, reading: Reading) -> list[str]:
    """The names under which a file may have this field, the user's own first."""
    own = [column_name(reading.columns[field])] if field in reading.columns else []
    return [*own, field, *_USUAL_NAMES.get(field, [])]


def described(
    document: Document,
    attributes: Mapping[str, str],
    reading: Reading,
    further: Iterable[str] | None = None,
) -> Document:
    """The document with the year, title, author and genre that the attributes give.

    The other attributes join its metadata, or only the `further` ones if these are named.
    """
    cells = {column_name(key): composed(value) for key, value in attributes.items()}
    found = {
        field: value
        for field in ("year", "title", "author", "genre")
        if (value := next(filter(None, map(cells.get, names_for(field, reading))), None))
    }
    used = {name for field in found for name in names_for(field, reading)} - {"date", "datum"}
    names = map(column_name, attributes if further is None else further)
    others = {name: cells[name] for name in names if name not in {*used, *_NO_METADATA}}
    return replace(
        document,
        year=year_of(found.pop("year")) if "year" in found else document.year,
        title=found.pop("title", document.title),
        metadata=document.metadata | found | others,
    )


def column_number(place: object, reading: Reading, columns: Sequence[str]) -> int | None:
    """Where the layer stands among a token's columns, from 0. `DTA:NORM` counts as `norm`."""
    names = [column_name(column) for column in columns]
    if own := reading.columns.get(reading.layer):
        if own.isdecimal() and 0 < float(own) <= len(names):
            return int(own) - 1
        if column_name(own) in names:
            return names.index(column_name(own))
        raise UserError(
            f'{place} has no column "{own}" for columns.{reading.layer}. Give a number from 1 to '
            f"{len(names)}" + (f", or one of {', '.join(columns)}." if all(columns) else ".")
        )
    usual = names_for(reading.layer, reading)
    return next((n for n, name in enumerate(names) if name.rpartition(":")[2] in usual), None)


_PLACEHOLDERS = {"", "_", "*", "-", "--", "?", "[!]", "<unknown>", "<none>", "@card@", "@ord@"}
_NAMES = {"lemma": "lemmas", "normalised": "normalised spellings", "form": "forms"}


def given(value: str | None) -> str:
    """The annotation, or nothing where a tagger or an editor has left a placeholder."""
    return "" if value is None or value.strip().lower() in _PLACEHOLDERS else value


def missing_layer(place: object, reading: Reading, remedy: str = "") -> UserError:
    """The message for a file that lacks the layer which is to be read."""
    return UserError(
        f"{place} has no {_NAMES[reading.layer]}, but layer is {reading.layer}. "
        + (remedy or "Set layer to form, or leave this file out.")
    )


def forms_only(place: object, reading: Reading) -> None:
    """Refuse any layer but the forms, for a format that has no other."""
    if reading.layer != "form":
        raise missing_layer(place, reading)
