"""Tokens with what clustering and its tables need to know of them."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.dates import Period
from genuslab.corpus.store import dated_within
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.mentions.contexts import word_contexts
from genuslab.studies.change.concordance import lines_of
from genuslab.studies.change.sources import tokens_in
from genuslab.studies.senses.instances import Instances, survey_space
from genuslab.studies.tables import concatenate
from genuslab.vectors.alignment import rotate_into
from genuslab.vectors.word_vectors import Vectors, unit_rows


def content_words(words: Words) -> Words:
    """Leave function words out, which show gender, number and spelling rather than meaning."""
    return Words(lemmas=words.lemmas, function_words=False)


def uses_of(
    tokens: pd.DataFrame, shards: list[Path], corpus: WordView, window: int
) -> pd.DataFrame:
    """Give each token its line, its `context` words, and its document's number as `text`."""
    sides = word_contexts(tokens, shards, corpus, window, across_sentences=True)
    return tokens.assign(
        **lines_of(tokens, shards),
        context=pd.Series([before + after for before, after in sides], tokens.index, object),
        text=tokens.groupby(["shard", "document"]).ngroup(),
    )


def target_uses(
    shards: list[Path],
    tokens: pd.DataFrame,
    documents: pd.DataFrame,
    periods: list[str],
    corpus: WordView,
    most: int,
    window: int,
    seed: int,
) -> pd.DataFrame:
    """Draw a random sample of each target in each period. The periods must not overlap."""
    found = [
        tokens_in(Period.named(each), tokens, documents).assign(space=each) for each in periods
    ]
    drawn = concatenate(found).sample(frac=1, random_state=seed)
    uses = uses_of(drawn.groupby(["word", "space"]).head(most), shards, corpus, window)
    uses["context"] = [
        [word for word in use.context if word != use.word] for use in uses.itertuples()
    ]
    return uses.assign(group=pd.Categorical(uses["space"], periods))


def one_space(models: Mapping[str, Vectors]) -> dict[str, Vectors]:
    """Each period's vectors, rotated to fit the mean of those that are already in place.

    The period with most words comes first, then the others from the nearest in time. So an early
    spelling finds its counterpart in the next period, though the last has none. A period that
    shares too few words is left out.
    """
    largest = Period.named(max(models, key=lambda period: len(models[period])))
    placed: dict[str, Vectors] = {}
    sums = pd.DataFrame(dtype=np.float32)
    for period in sorted(models, key=lambda each: abs(Period.named(each).first - largest.first)):
        with suppress(UserError):
            own = models[period]
            own = rotate_into(own, Vectors(list(sums.index), sums.to_numpy())) if placed else own
            if len(own):
                placed[period] = own
                sums = sums.add(pd.DataFrame(unit_rows(own.matrix), own.words), fill_value=0)
    return placed


def period_instances(
    models: Mapping[str, Vectors], shards: list[Path], corpus: WordView, documents: pd.DataFrame
) -> Instances:
    spaces = {}
    for period, vectors in one_space(models).items():
        own = documents[dated_within(documents, Period.named(period))]
        spaces[period] = survey_space(vectors, shards, corpus, own)
    return Instances(spaces)
