"""Averaging the word vectors around each mention, in each window and masking."""

from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.mentions.classes import PLAIN
from genuslab.mentions.contexts import hidden_by, word_windows
from genuslab.studies.genericity.comparison import MentionComparison, headed
from genuslab.studies.genericity.conditions import Condition, mentions_for
from genuslab.studies.instance_vectors import InstanceVectors
from genuslab.studies.tables import Tables, stack
from genuslab.vectors.instance import instance_vectors
from genuslab.vectors.word_vectors import Vectors

STUDY = "instance_vectors"


def instance_study(
    shards: list[Path],
    sample: pd.DataFrame,
    marks: pd.DataFrame | None,
    vectors: Vectors,
    words: Words,
    settings: InstanceVectors,
    compare: MentionComparison,
) -> Tables:
    if len(sample) and not len(vectors):
        raise UserError(
            f"{settings.model} learned nothing from the modern corpus. Lower "
            f"{settings.model}.min_count, keep its function_words, or add text."
        )
    corpus, widest = WordView(shards, words), max(settings.windows)
    parts = []
    for masking in settings.maskings:
        mentions = mentions_for(masking, sample)
        hidden = hidden_by(masking, marks) if masking != PLAIN else None
        windows = word_windows(mentions, shards, corpus, widest, settings.across_sentences, hidden)
        types = list(corpus.types)
        outside = np.array([word not in vectors.index for word in types], bool)[windows.ids]
        nearer = np.arange(len(windows.ids)) - windows.bounds[:-1].repeat(windows.lengths)
        for n, matrix in instance_vectors(windows, types, vectors, settings.windows).items():
            condition = Condition(f"window_{n}", masking)
            parts.append(compare(STUDY, condition, mentions, matrix))
            counts = {
                "mentions": len(mentions),
                "without_vector": np.sum(~matrix.any(axis=1)),
                "words": np.sum(nearer < n),
                "words_outside_vocabulary": np.sum(outside[nearer < n]),
            }
            table = pd.DataFrame([counts], dtype="Int64")
            parts.append(headed({"contexts": table}, study=STUDY, condition=str(condition)))
    return stack(parts)
