"""The settings of each model of word vectors."""

from typing import Literal, Self

from pydantic import model_validator

from genuslab.config.section import Count, Section


class Words(Section):
    """Which words a model sees."""

    lemmas: bool = False
    """Lemmas in place of forms. The whole corpus is then tagged, which is slow."""
    function_words: bool = True
    """Keep articles, pronouns, prepositions, conjunctions and auxiliaries."""

    @property
    def words(self) -> "Words":
        """These two settings alone, for a step that the others do not concern."""
        return Words(lemmas=self.lemmas, function_words=self.function_words)


class Embedding(Words):
    """What word2vec and fastText have in common."""

    architecture: Literal["skipgram", "cbow"] = "skipgram"
    """Predict the context from the word, or the word from the context."""
    dimensions: Count = 100
    """Length of a vector."""
    window: Count = 5
    """Context words on each side in training."""
    epochs: Count = 10
    """Passes over the corpus."""
    min_count: Count = 10
    """A rarer word gets no vector of its own."""


class FastText(Embedding):
    epochs: Count = 5
    """Passes over the corpus."""
    min_n: Count = 3
    """Shortest letter n-gram."""
    max_n: Count = 6
    """Longest letter n-gram."""
    buckets: Count = 1_000_000
    """Rows that the n-grams share. Each takes 4 bytes a dimension."""

    @model_validator(mode="after")
    def _lengths_in_order(self) -> Self:
        if self.max_n < self.min_n:
            raise ValueError(f"max_n {self.max_n} is below min_n {self.min_n}")
        return self
