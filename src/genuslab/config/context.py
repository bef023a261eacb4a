"""The settings of meaning in context."""

from typing import Literal

from pydantic import Field

from genuslab.config.section import Count, Section

Language = Literal["de", "en"]
LatentContext = Literal["words", "dependencies", "both"]

SMALL_PIPELINES = {"de": "de_core_news_sm", "en": "en_core_web_sm"}


class LatentWeighting(Section):
    max_words: Count = 20_000
    """The most frequent lemmas of each part of speech, which can be marked and proposed."""
    max_features: Count = 80_000
    """The most frequent dependency features of each part of speech."""
    max_window_words: Count = 10_000
    """The most frequent content words, which count as context in a window."""
    min_count: Count = 5
    """A rarer lemma is left out."""
    min_feature_count: Count = 20
    """A rarer dependency feature is left out."""
    min_window_count: Count = 2
    """A window word that is seen less often with a lemma or feature is not linked to it."""
    window: Count = 5
    """Tokens on each side, within the sentence."""
    factors: Count = 200
    """Latent factors of each part of speech, in each factorisation."""
    factorisations: Count = 3
    """So many are averaged, each from a random start of its own."""
    iterations: Count = 20
    """Rounds of a factorisation. Each updates all three matrices."""


class BertSubstitutes(Section):
    max_pieces: Count = 48
    """A longer context is cut around the word."""
    masked_weight: float = Field(0.5, ge=0, allow_inf_nan=False)
    """Weight of the prediction with the word masked. That with the word visible has 1."""
