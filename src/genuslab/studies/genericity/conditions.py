"""A condition is a context with a masking, as in `window_2` or `sentence_no_phrase`."""

from dataclasses import dataclass
from typing import Self, get_args

import pandas as pd

from genuslab.mentions.classes import PLAIN, Masking
from genuslab.mentions.sampling import complete, selected
from genuslab.studies.genericity import condition_cell

_MASKED = {
    "plain": "",
    "no_phrase": ", no phrase",
    "no_phrase_no_pronouns": ", no phrase, no pronouns",
}


@dataclass(frozen=True)
class Condition:
    context: str
    masking: Masking = PLAIN

    def __str__(self) -> str:
        return condition_cell(self.context, self.masking)

    @classmethod
    def named(cls, name: str) -> Self:
        """Read a cell of a table's column `condition`."""
        masking = next((each for each in get_args(Masking) if name.endswith(each)), PLAIN)
        return cls(name.removesuffix(f"_{masking}"), masking)

    @property
    def label(self) -> str:
        """This is how the report words the condition."""
        kind, _, words = self.context.partition("_")
        context = f"±{words} words" if kind == "window" else self.context.replace("_", " ")
        return context + _MASKED[self.masking]


def mentions_for(masking: Masking, sample: pd.DataFrame) -> pd.DataFrame:
    """Masking serves the main comparison only: matched anchors, and nouns with all classes."""
    return sample if masking == PLAIN else complete(selected(sample, "matched"))
