"""Lemmas and normalised spellings in place of the forms."""

from genuslab.config.corpus import Reading
from genuslab.errors import UserError

_PLACEHOLDERS = {"", "_", "*", "-", "--", "?", "[!]", "<unknown>", "<none>", "@card@", "@ord@"}
_NAMES = {"lemma": "lemmas", "normalised": "normalised spellings", "form": "forms"}


def given(value: str | None) -> str:
    """The annotation, or nothing where a tagger or an editor has left a placeholder."""
    return "" if value is None or value.strip().lower() in _PLACEHOLDERS else value


def missing_layer(place: object, reading: Reading, remedy: str = "") -> UserError:
    return UserError(
        f"{place} has no {_NAMES[reading.layer]}, but layer is {reading.layer}. "
        + (remedy or "Set layer to form, or leave this file out.")
    )


def forms_only(place: object, reading: Reading) -> None:
    if reading.layer != "form":
        raise missing_layer(place, reading)
