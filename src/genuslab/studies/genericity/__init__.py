"""Comparing generics with men and women, which studies 2 to 4 do alike once they have vectors."""

from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from genuslab.config.section import Count, as_list, distinct
from genuslab.config.settings import Common
from genuslab.mentions.classes import PLAIN, Masking
from genuslab.studies.study import BaseStudy, OwnSettings

CLOSER = "generic masculines are closer to specific masculines than to feminines"

Maskings = Annotated[
    list[Masking], BeforeValidator(as_list), AfterValidator(distinct), Field(min_length=1)
]
Windows = Annotated[list[Count], BeforeValidator(as_list), AfterValidator(distinct)]


def condition_cell(context: str, masking: Masking) -> str:
    """Name a condition as the tables do."""
    return context if masking == PLAIN else f"{context}_{masking}"


def vector_file(folder: Path, study: str, context: str, masking: Masking) -> Path:
    """Return the file in which the user gets the mentions' vectors of one condition."""
    return folder / f"{study}-{condition_cell(context, masking)}.tsv.gz"


class Study(BaseStudy[Common]):
    title = "The male share"


class ComparingStudy(BaseStudy[OwnSettings]):
    """Such a study gives each class a vector, and its results join those of studies 2 to 4."""

    corpus = "modern"
    builds_on = "mentions", "genericity"
    report = "genuslab.studies.genericity.report:ComparingReport"
    published_cosines: ClassVar[dict[str, tuple[float, float, float]]] = {}
    """By number or by condition, the paper has these cosines: the generics' with the men, the
    generics' with the women, and the men's with the women. They are those of Dominic Schmitz's
    talk of 20 October 2025, and have not been checked against the papers' tables.
    """
    most_mentions: int | None = None
    """A study that thins the sample says here to what size."""
