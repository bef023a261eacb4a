"""Study 4: BERT vectors in more and more context (Schmitz, Ochs, Müller-Spitzer & Rüdiger)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genuslab.studies.conditions import Condition
from genuslab.studies.genericity import MentionComparison, headed
from genuslab.studies.results import Tables
from genuslab.vectors.word_vectors import Matrix

STUDY = "bert"


def bert_tables(
    compare: MentionComparison,
    condition: Condition,
    mentions: pd.DataFrame,
    vectors: Matrix,
    cut: NDArray[np.bool_],
) -> Tables:
    """`cut` says which contexts were too long."""
    counts = pd.DataFrame([{"mentions": len(mentions), "cut": cut.sum()}], dtype="Int64")
    return compare(STUDY, condition, mentions, vectors) | headed(
        {"contexts": counts}, study=STUDY, condition=str(condition)
    )
