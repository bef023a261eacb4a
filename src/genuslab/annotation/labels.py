"""Reading what people have labelled."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pandas as pd

from genuslab.annotation import quick_annotator
from genuslab.annotation.copies import without_copies
from genuslab.annotation.identity import ID
from genuslab.annotation.judgement import NO_PERSON, Judgement
from genuslab.errors import UserError, suggestion
from genuslab.files.limits import shown
from genuslab.files.tables import read_rows
from genuslab.mentions import classes
from genuslab.progress import say

CHOICES = [*classes.CLASSES, NO_PERSON]

_SPELLINGS = {
    "generisches_maskulinum": classes.GENERIC_MASCULINE,
    "spezifisches_maskulinum": classes.SPECIFIC_MASCULINE,
    "spezifisches_femininum": classes.SPECIFIC_FEMININE,
    "sg": "singular",
    "pl": "plural",
}


def read_labels(files: Iterable[Path], warn: Callable[[str], object] = say) -> pd.DataFrame:
    """Return a row for each `Judgement`, without empty rows. `warn` is told of copied sheets."""
    files = list(files)
    paths = dict(zip(_short_names(files), files, strict=True))
    judgements: list[Judgement] = []
    for name, path in paths.items():
        read = quick_annotator.read if quick_annotator.is_export(path) else _read_sheet
        judgements += read(path, name)
    columns = [field.rstrip("_") for field in Judgement._fields]
    return pd.DataFrame(without_copies(judgements, paths, warn), columns=columns)


def _short_names(files: list[Path]) -> list[str]:
    """Name each file with as many of its folders as tell it apart, as in anna/sheet.xlsx."""

    def name(path: Path) -> str:
        own = path.absolute().parts
        others = [other.absolute().parts for other in files if other is not path]
        unique = (n for n in range(1, len(own)) if all(o[-n:] != own[-n:] for o in others))
        return "/".join(own[-next(unique, 1) :])

    return list(map(name, files))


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
            doc_id=row.get("doc_id", ""),
            left=row.get("left", ""),
            right=row.get("right", ""),
            signed=bool(row.get("annotator")),
        )


def _choice(cell: str, choices: list[str], column: str, place: str) -> str:
    value = re.sub(r"[\s_-]+", "_", cell.lower()).rstrip(".")
    value = _SPELLINGS.get(value, value)
    if value not in choices:
        hint = suggestion(value, choices) or f" Choose one of {', '.join(choices)}."
        raise UserError(f'{place}: the column "{column}" cannot hold "{shown(cell)}".{hint}')
    return value
