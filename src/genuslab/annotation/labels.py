"""Reading what people have labelled."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from genuslab.annotation import quick_annotator
from genuslab.annotation.identity import ID
from genuslab.annotation.judgement import NO_PERSON, Judgement
from genuslab.errors import UserError, suggestion
from genuslab.files.limits import shown
from genuslab.files.tables import read_rows
from genuslab.mentions import classes

CHOICES = [*classes.CLASSES, NO_PERSON]

_SPELLINGS = {
    "generisches_maskulinum": classes.GENERIC_MASCULINE,
    "spezifisches_maskulinum": classes.SPECIFIC_MASCULINE,
    "spezifisches_femininum": classes.SPECIFIC_FEMININE,
    "sg": "singular",
    "pl": "plural",
}


def read_labels(files: Iterable[Path]) -> pd.DataFrame:
    """A row for each `Judgement`. Rows that nobody has filled in are left out."""
    files = list(files)
    judgements: list[Judgement] = []
    for path, name in zip(files, _short_names(files), strict=True):
        read = quick_annotator.read if quick_annotator.is_export(path) else _read_sheet
        judgements += read(path, name)
    table = pd.DataFrame(judgements, columns=[field.rstrip("_") for field in Judgement._fields])
    _refuse_contradictions(table[table["id"] != ""])
    return table


def _short_names(files: list[Path]) -> list[str]:
    """With their folder where the names alone are alike, as in anna/sheet.xlsx."""
    names = [path.name for path in files]
    return [
        path.name if names.count(path.name) == 1 else f"{path.parent.name}/{path.name}"
        for path in files
    ]


def _read_sheet(path: Path, name: str) -> Iterator[Judgement]:
    for line, row in read_rows(path, required=["id", "class"]):
        if not row["class"]:
            continue
        place = f"{path}, row {line}"
        if not ID.fullmatch(row["id"].lower()):
            raise UserError(
                f'{place}: "{shown(row["id"])}" is not an id that genuslab wrote. '
                "Copy it back from the sheet as it was written."
            )
        yield Judgement(
            file=name,
            line=line,
            annotator=row.get("annotator") or name.rpartition(".")[0] or name,
            class_=_choice(row["class"], CHOICES, "class", place),
            number=(row.get("number") and _choice(row["number"], classes.NUMBERS, "number", place))
            or "",
            referent=row.get("referent", ""),
            form=row.get("form", ""),
            id=row["id"].lower(),
        )


def _choice(cell: str, choices: list[str], column: str, place: str) -> str:
    value = re.sub(r"[\s_-]+", "_", cell.lower()).rstrip(".")
    value = _SPELLINGS.get(value, value)
    if value not in choices:
        hint = suggestion(value, choices) or f" Choose one of {', '.join(choices)}."
        raise UserError(f'{place}: the column "{column}" cannot hold "{shown(cell)}".{hint}')
    return value


def _refuse_contradictions(table: pd.DataFrame) -> None:
    for (annotator, _), rows in table[table.duplicated(["annotator", "id"], keep=False)].groupby(
        ["annotator", "id"]
    ):
        if rows["class"].nunique() > 1:
            places = " and ".join(f"{row.file}, row {row.line}" for row in rows.itertuples())
            raise UserError(
                f"{places}: {annotator} gives one mention two classes. Keep one, or fill in the "
                'column "annotator" if these are different people.'
            )
