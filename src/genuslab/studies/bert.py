"""Study 4: BERT vectors in more and more context (Schmitz, Ochs, Müller-Spitzer & Rüdiger)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genuslab.studies.genericity import compare_mention_vectors, headed
from genuslab.studies.results import Tables, stack
from genuslab.vectors.word_vectors import Matrix

STUDY = "bert"


def bert_study(
    sample: pd.DataFrame, conditions: list[str], vectors: Matrix, cut: NDArray[np.bool_], seed: int
) -> Tables:
    """`vectors` is conditions by mentions by dimensions; `cut` says which contexts were cut."""
    parts = []
    for condition, matrix, was_cut in zip(conditions, vectors, cut, strict=True):
        parts.append(compare_mention_vectors(STUDY, condition, sample, matrix, seed))
        counts = pd.DataFrame([{"mentions": len(sample), "cut": was_cut.sum()}], dtype="Int64")
        parts.append(headed({"contexts": counts}, study=STUDY, condition=condition))
    return stack(parts)
