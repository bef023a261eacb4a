"""Tokens with what clustering and its tables need to know of them."""

from pathlib import Path

import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.corpus.words import WordView
from genuslab.mentions.contexts import word_contexts
from genuslab.studies.change.concordance import lines_of

PROPOSALS = 5
"""Substitutes for each use."""


def is_substitute(other: str, word: str) -> bool:
    """The word's compounds would fill every list, and say nothing new."""
    other = other.lower()
    return other.isalpha() and word.lower() not in other and other not in FUNCTION_WORDS


def content_words(words: Words) -> Words:
    """Articles and pronouns show gender, number and spelling rather than meaning."""
    return Words(lemmas=words.lemmas, function_words=False)


def uses_of(
    tokens: pd.DataFrame, shards: list[Path], corpus: WordView, window: int
) -> pd.DataFrame:
    """The tokens with their lines, their `context` words, and their document's number as `text`."""
    sides = word_contexts(tokens, shards, corpus, window, across_sentences=True)
    return tokens.assign(
        **lines_of(tokens, shards),
        context=pd.Series([before + after for before, after in sides], tokens.index, object),
        text=tokens.groupby(["shard", "document"]).ngroup(),
    )
