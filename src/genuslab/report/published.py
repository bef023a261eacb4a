"""The studies' own figures, as shown in Dominic Schmitz's talk of 20 October 2025.

They have not been checked against the papers' tables.
"""

import pandas as pd

from genuslab.stats.similarity import COMPARISONS

# In the order of COMPARISONS. NDL's are by number; those of the instance vectors by window, with
# no number stated, so they stand beside both of ours. BERT has a finding, but no figures.
_NDL = {"singular": (0.996, 0.934, 0.939), "plural": (0.991, 0.822, 0.835)}
_INSTANCE_VECTORS = {
    "window_2": (0.415, 0.377, 0.525),
    "window_5": (0.590, 0.566, 0.726),
    "window_8": (0.776, 0.632, 0.583),
}


def published_similarities(table: pd.DataFrame) -> list[float]:
    """The published value for each row of a similarity table, or NaN."""
    values = []
    for row in table.itertuples():
        by_study = {
            "ndl": _NDL.get(row.number),
            "instance_vectors": _INSTANCE_VECTORS.get(row.condition),
        }
        figures = by_study.get(row.study)
        values.append(figures[COMPARISONS.index(row.comparison)] if figures else float("nan"))
    return values
