"""A map of mentions in two dimensions."""

import numpy as np
import pandas as pd
from sklearn.manifold import TSNE

from genuslab.vectors.word_vectors import Matrix, unit_rows

MOST_POINTS_A_CLASS = 200
FEWEST_POINTS = 10
PERPLEXITY = 30
# What says which mention a point is. NDL's points are sums of cues, and have none of it.
PLACE = ["doc_id", "sentence", "start", "end"]


def tsne_map(mentions: pd.DataFrame, vectors: Matrix, seed: int) -> pd.DataFrame:
    """Place a seeded sample of each class at `x` and `y`, unless there is too little to draw."""
    points = mentions.filter(["noun", "number", "class", *PLACE]).reset_index(drop=True)
    points = points.sample(frac=1, random_state=seed).groupby("class").head(MOST_POINTS_A_CLASS)
    units = unit_rows(vectors[points.index])
    if len(np.unique(units, axis=0)) < FEWEST_POINTS or units.shape[1] < 2:
        return points.iloc[:0].assign(x=0.0, y=0.0, perplexity=0)
    perplexity = min(PERPLEXITY, (len(points) - 1) // 3)
    x, y = TSNE(perplexity=perplexity, random_state=seed).fit_transform(units).T
    return points.assign(x=x, y=y, perplexity=perplexity)
