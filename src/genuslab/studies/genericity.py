"""What studies 2 to 4 do alike, once each has its vectors."""

import numpy as np
import pandas as pd

from genuslab.mentions.sampling import SELECTIONS
from genuslab.stats.beta_regression import beta_regressions
from genuslab.stats.similarity import contrasts, mean_similarities, noun_similarities
from genuslab.stats.tsne import tsne_map
from genuslab.studies.results import Tables, stack
from genuslab.vectors.word_vectors import Matrix


def compare_classes(by_noun: pd.DataFrame) -> Tables:
    return {
        "similarity_by_noun": by_noun,
        "similarity": mean_similarities(by_noun),
        "contrasts": contrasts(by_noun),
    }


def headed(tables: Tables, **columns: str) -> Tables:
    """The tables with these constant columns in front."""
    return {name: table.assign(**columns)[[*columns, *table]] for name, table in tables.items()}


def compare_mention_vectors(
    study: str, condition: str, sample: pd.DataFrame, vectors: Matrix, seed: int
) -> Tables:
    """All tables for one vector a mention. A mention whose vector is zero is left out."""
    parts = []
    for selection in SELECTIONS:
        rows = np.flatnonzero(sample[selection].notna() & vectors.any(axis=1))
        by_noun = noun_similarities(sample.iloc[rows], vectors[rows])
        tables = compare_classes(by_noun) | {"beta_regression": beta_regressions(by_noun)}
        if selection == mapped_selection(sample):
            tables["tsne"] = tsne_map(sample.iloc[rows], vectors[rows], seed)
        parts.append(headed(tables, study=study, condition=condition, anchors=selection))
    return stack(parts)


def mapped_selection(sample: pd.DataFrame) -> str:
    """Maps show the matched sample, if there is one."""
    return "matched" if sample["matched"].notna().any() else "unmatched"
