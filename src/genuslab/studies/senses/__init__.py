"""Senses: clusters of one word's uses, for the targets and for the role nouns."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from genuslab.config.models import Model
from genuslab.config.section import Count, Section, as_list
from genuslab.studies import instance_vectors
from genuslab.studies.study import BaseStudy


class Senses(Section):
    vectors: Literal["instance", "bert"] = "instance"
    """What is clustered. With `bert`, the substitutes are BERT's too."""
    window: Count = 20
    """Content words on each side that make an instance vector, within the paragraph."""
    max_tokens: Count = 300
    """Most tokens of a target drawn from one period."""
    min_tokens: int = Field(50, ge=30)
    """A word with fewer tokens is not clustered."""
    max_clusters: int = Field(5, ge=2, le=10)
    """Most clusters of a word."""
    frequent_nouns: int = Field(5, ge=0)
    """So many of the most frequent role nouns are clustered."""
    nouns: Annotated[list[str], BeforeValidator(as_list)] = []
    """Further role nouns to cluster, such as `[Lehrer]`."""
    lines: int = Field(5, ge=0)
    """Typical lines that the report shows for a cluster."""


class Settings(instance_vectors.Settings):
    senses: Senses = Senses()
    """Clusters of the uses of study 1's targets, and with study 3 of the role nouns."""


class Study(BaseStudy[Settings]):
    title = "Senses"
    settings = Settings

    @property
    def of_targets(self) -> bool:
        return "change" in self.chosen

    @property
    def of_nouns(self) -> bool:
        """Instance vectors of the role nouns are at hand only with their study."""
        by_bert = self.config.senses.vectors == "bert"
        return ("mentions" if by_bert else "instance_vectors") in self.chosen

    @property
    def runs(self) -> bool:
        return self.of_targets or self.of_nouns

    def word_models(self, corpus: str) -> list[Model]:
        model = self.config.model(self.config.instance_vectors.model)
        return [model] * (corpus == "modern" and self.of_nouns)
