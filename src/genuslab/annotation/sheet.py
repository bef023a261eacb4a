"""Choosing mentions for people to label, and writing them to an Excel sheet."""

from pathlib import Path

import pandas as pd
import xlsxwriter

from genuslab.annotation.judgement import NO_PERSON, mention_ids
from genuslab.annotation.labels import CHOICES, COLUMNS_OF_A_RUN
from genuslab.config.mentions import Mentions
from genuslab.corpus.sentences import excerpt
from genuslab.errors import UserError
from genuslab.mentions import classes
from genuslab.mentions.contexts import Context
from genuslab.mentions.parsing import HOMOGRAPH
from genuslab.mentions.sampling import CELL, selected

CHARACTERS_A_SIDE = 400

_WIDTHS = {"id": 6, "left": 60, "form": 18, "right": 60, "class": 20, "number": 10}
_WIDTHS |= {"referent": 16, "annotator": 12, "comment": 24}
_GUESS = ["rule_class", "rule_evidence"]
OUR_COLUMNS = [*_WIDTHS, "noun", "doc_id", *_GUESS, *COLUMNS_OF_A_RUN]
"""No column of metadata may have one of these names, or it would be read back as that column."""
_GUIDE = {
    classes.GENERIC_MASCULINE: "A masculine form for people of any gender: Jeder Lehrer kennt das.",
    classes.SPECIFIC_MASCULINE: "A masculine form for men only: Der Lehrer Hans Berg lacht.",
    classes.SPECIFIC_FEMININE: "A feminine form, so women only: Die Lehrerin lacht.",
    classes.PAIR: "Half of a pair form: Lehrerinnen und Lehrer",
    classes.INCLUSIVE: "One word for all genders: Lehrer*innen",
    classes.NAME: "A surname: Frau Richter",
    classes.UNDECIDED: "The text does not tell, or a masculine form is said of one woman.",
    NO_PERSON: "A thing, an institution or another word: Der Drucker ist kaputt.",
    "": "",
    "class": "Choose one for each row. An empty cell means that you have not labelled the row.",
    "number": "Correct it where it is wrong.",
    "referent": "Optional: the surname of the person meant, so that nobody counts many times.",
    "annotator": "Optional: who labelled the row. Otherwise the file's name stands for you.",
    "id": "Leave it as it is. You may sort, filter and delete whole rows.",
}

# A feminine's class follows from its form, so a few of them are enough.
MASCULINES_A_FEMININE = 3
# Of the masculines that the rules leave open, only some will be of the class that is missing.
ROWS_A_MISSING_MENTION = 4

_STRATUM = ["noun", "number"]


def write_sheet(
    path: Path,
    mentions: pd.DataFrame,
    contexts: list[Context],
    guess: bool,
    metadata: pd.DataFrame | None = None,
) -> None:
    """Write a row for each mention. All cells are strings, so that no text becomes a formula."""
    refuse_to_replace(path)
    sides = [excerpt(*context, CHARACTERS_A_SIDE) for context in contexts]
    rows = mentions[["number", "noun", "form", "doc_id"]].assign(
        id=mention_ids(mentions),
        left=[left for left, _ in sides],
        right=[right for _, right in sides],
        rule_class=mentions["class"],
        rule_evidence=mentions["evidence"],
    )
    columns = [*_WIDTHS, "noun", "doc_id", *(_GUESS if guess else [])]
    if metadata is not None:
        rows, columns = rows.join(metadata), [*columns, *metadata]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file, xlsxwriter.Workbook(file) as book:
        sheet, bold = book.add_worksheet("mentions"), book.add_format({"bold": True})
        for column, name in enumerate(columns):
            style = {"num_format": "@", "valign": "vcenter", "bold": name == "form"}
            style |= {"text_wrap": name in ("left", "right", "comment")}
            style |= {"align": {"left": "right", "form": "center", "id": "fill"}.get(name, "left")}
            cells = book.add_format(style | ({"bg_color": "#FFF8DC"} if name == "class" else {}))
            sheet.set_column(column, column, _WIDTHS.get(name, 18), cells)
            sheet.write_string(0, column, name, bold)
            for row, value in enumerate(rows.get(name, []), start=1):
                sheet.write_string(row, column, value, cells)
        for name, choices in {"class": CHOICES, "number": classes.NUMBERS}.items():
            column = columns.index(name)
            sheet.data_validation(
                1, column, len(rows), column, {"validate": "list", "source": choices}
            )
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        guide = book.add_worksheet("guide")
        guide.set_column(0, 0, 22, bold)
        for row, entry in enumerate(_GUIDE.items()):
            guide.write_row(row, 0, entry)


def refuse_to_replace(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise UserError(f"{path}: the sheet is an Excel file, so let its name end in .xlsx.")
    if path.exists():
        raise UserError(f"{path} exists, and may hold labels. Choose another name.")


def choose_mentions(
    mentions: pd.DataFrame, sample: pd.DataFrame, size: int, gaps_first: bool, limits: Mentions
) -> pd.DataFrame:
    """Choose `size` mentions. Nouns and numbers take turns, each in the seeded hash's order."""
    open_ = mentions[
        (mentions["labelled_by"] == classes.RULES)
        & ~mentions["class"].isin([HOMOGRAPH, classes.INCLUSIVE])
    ].sort_values("key")
    gaps = _for_gaps(open_, sample, limits).head(size) if gaps_first else open_.iloc[:0]
    rest = open_.drop(index=gaps.index)
    feminine = rest["gender"] == "feminine"
    rest = rest.assign(turn=rest.groupby([*_STRATUM, feminine]).cumcount())
    # Counted over all nouns, or a short sheet would end before any noun's first feminine.
    place = rest.groupby(feminine)["turn"].rank(method="first")
    place = place.mask(feminine, place * MASCULINES_A_FEMININE + 0.5)
    drawn = rest.loc[place.sort_values(kind="stable").index[: size - len(gaps)]]
    return pd.concat([gaps, drawn.sort_values("key")])


def _for_gaps(open_: pd.DataFrame, sample: pd.DataFrame, limits: Mentions) -> pd.DataFrame:
    """Choose masculines of the nouns that lack a masculine class, the smallest gaps first."""
    feminines = open_[open_["class"] == classes.SPECIFIC_FEMININE].groupby(_STRATUM).size()
    have = selected(sample, "matched").groupby(CELL).size()
    undecided = open_[(open_["class"] == classes.UNDECIDED) & (open_["gender"] == "masculine")]
    gaps = []
    for stratum, rows in undecided.groupby(_STRATUM):
        missing = sum(
            max(limits.min_per_class - have.get((*stratum, class_), 0), 0)
            for class_ in (classes.GENERIC_MASCULINE, classes.SPECIFIC_MASCULINE)
        )
        if missing and feminines.get(stratum, 0) >= limits.min_per_class:
            gaps.append((missing, -len(rows), stratum, rows.head(ROWS_A_MISSING_MENTION * missing)))
    return pd.concat([open_.iloc[:0], *(gap[-1] for gap in sorted(gaps, key=lambda gap: gap[:3]))])
