"""The senses of study 1's targets, with all periods clustered together."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.corpus.periods import Period
from genuslab.corpus.store import dated_within
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.studies.change.sources import tokens_in
from genuslab.studies.results import concatenate
from genuslab.studies.senses.instances import Instances, survey_space
from genuslab.studies.senses.uses import uses_of
from genuslab.vectors.alignment import rotate_into
from genuslab.vectors.word_vectors import Vectors, unit_rows

KIND = "target"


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
    """A plain random sample of each target in each period. The periods must not overlap."""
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
