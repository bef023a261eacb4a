"""Study 3: a mention is the mean of the words around it (Schmitz 2024)."""

from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import InstanceVectors, Words
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.mentions.contexts import word_contexts
from genuslab.studies.genericity import compare_mention_vectors, headed
from genuslab.studies.results import Tables, stack
from genuslab.vectors.instance import instance_vectors
from genuslab.vectors.word_vectors import Vectors

STUDY = "instance_vectors"


def instance_study(
    shards: list[Path],
    sample: pd.DataFrame,
    vectors: Vectors,
    words: Words,
    settings: InstanceVectors,
    seed: int,
) -> Tables:
    if len(sample) and not len(vectors):
        raise UserError("No two words of the modern corpus reach fasttext.min_count. Lower it.")
    corpus, widest = WordView(shards, words), max(settings.windows)
    contexts = word_contexts(sample, shards, corpus, widest, settings.across_sentences)
    parts = []
    for n, matrix in instance_vectors(contexts, vectors, settings.windows).items():
        parts.append(compare_mention_vectors(STUDY, f"window_{n}", sample, matrix, seed))
        in_windows = [word for sides in contexts for side in sides for word in side[:n]]
        counts = {
            "mentions": len(sample),
            "without_vector": np.sum(~matrix.any(axis=1)),
            "words": len(in_windows),
            "words_outside_vocabulary": sum(word not in vectors.index for word in in_windows),
        }
        table = pd.DataFrame([counts], dtype="Int64")
        parts.append(headed({"contexts": table}, study=STUDY, condition=f"window_{n}"))
    return stack(parts)
