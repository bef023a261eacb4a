"""Study 2: naive discriminative learning (Schmitz, Schneider & Esser 2023), and its controls."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import Field

from genuslab.config.models import Model, NdlModel
from genuslab.config.section import File
from genuslab.config.settings import Common
from genuslab.files import ratings
from genuslab.studies.genericity import CLOSER, ComparingStudy


class Ndl(NdlModel):
    order: Literal["random", "corpus"] = "random"
    """Order of the events."""
    features_on: Literal["mentions", "nouns"] = "mentions"
    """With `nouns`, every noun adds genus and number cues. The whole corpus is then tagged."""
    features_as_outcomes: bool = False
    """The feature cues are outcomes too."""
    permutations: int = Field(999, ge=0)
    """Retrainings on shuffled labels."""
    lexicon_words: int = Field(5000, ge=0, le=30_000)
    """Frequent words that the comprehension map learns beside the role nouns."""
    stereotypicality: File | None = None
    """Table with the columns `noun` and `stereotypicality`, for the regression."""


class Settings(Common):
    ndl: Ndl = Ndl()
    """Study 2: naive discriminative learning."""


class Study(ComparingStudy[Settings]):
    title = "NDL"
    settings = Settings
    published = "Schmitz, Schneider & Esser 2023", f"In discriminative learning, {CLOSER}"
    published_cosines = {"singular": (0.996, 0.934, 0.939), "plural": (0.991, 0.822, 0.835)}

    def user_files(self) -> Iterator[Path]:
        if path := self.config.ndl.stereotypicality:
            ratings.read_ratings(path, ratings.STEREOTYPICALITY)
            yield path

    def word_models(self, corpus: str) -> list[Model]:
        return [self.config.model("ndl")] * (corpus == self.corpus)

    def needs_tags(self, corpus: str) -> bool:
        all_nouns = corpus == self.corpus and self.config.ndl.features_on == "nouns"
        return all_nouns or super().needs_tags(corpus)
