"""The table of target nouns and their spellings."""

import re
from dataclasses import dataclass
from pathlib import Path

from genuslab.corpus.spelling import normal_spelling
from genuslab.errors import UserError, suggestion
from genuslab.files.limits import shown
from genuslab.files.tables import read_rows


@dataclass(frozen=True)
class Targets:
    words: dict[str, str]
    """Each target as the user wrote it, and its word in the models."""
    spellings: dict[str, str]
    """Each normalised spelling, and the word in the models that it counts as."""


def read_targets(path: Path) -> Targets:
    """A row has a `target`, and `spellings` apart by spaces or commas. Rows of a target add up."""
    names: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for line, row in read_rows(path, required=["target"]):
        _check_columns(path, row)
        if len(row["target"].split()) != 1 or not row["target"][0].isalpha():
            target = shown(row["target"])
            raise UserError(f'{path}, line {line}: the target "{target}" is not one word.')
        word = normal_spelling(row["target"])
        names.setdefault(word, row["target"])
        for spelling in [word, *re.findall(r"[^\s,;]+", normal_spelling(row.get("spellings", "")))]:
            if spellings.setdefault(spelling, word) != word:
                raise UserError(
                    f'{path}, line {line}: "{spelling}" is already a spelling of '
                    f"{names[spellings[spelling]]}. Give it to one target only."
                )
    if not names:
        raise UserError(f"{path} lists no target.")
    return Targets({name: word for word, name in names.items()}, spellings)


def _check_columns(path: Path, row: dict[str, str]) -> None:
    others = [column for column in row if column != "target"]
    if others and "spellings" not in others:
        hint = suggestion(others[0], ["spellings"])
        other = shown(others[0])
        raise UserError(f'{path} has the column "{other}", but none named "spellings".{hint}')
