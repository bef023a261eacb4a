"""Study 2: naive discriminative learning (Schmitz, Schneider & Esser 2023)."""

from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import Ndl
from genuslab.mentions.classes import GENERIC_MASCULINE
from genuslab.mentions.sampling import CELL, SELECTIONS, selected
from genuslab.stats.similarity import noun_similarities
from genuslab.stats.tsne import tsne_map
from genuslab.studies.genericity import compare_classes, headed, mapped_selection
from genuslab.studies.ndl_events import CorpusEvents, feature_cues
from genuslab.studies.results import Tables, stack
from genuslab.vectors.ndl import learn_rows
from genuslab.vectors.word_vectors import Matrix

CONDITION = "shared_cues"


def ndl_study(
    shards: list[Path], nouns: list[str], sample: pd.DataFrame, settings: Ndl, seed: int
) -> Tables:
    corpus = CorpusEvents(shards, nouns, sample, settings, seed)
    parts = []
    for selection in SELECTIONS:
        mentions = selected(sample, selection)
        # A sum of cues exists for any class, but says nothing of one that has no mentions.
        cells = mentions.groupby(CELL).size().reset_index(name="mentions")
        # Matching concerns the anchors only, so every sampled generic keeps its cues.
        cued = sample[sample[selection].notna() | (sample["class"] == GENERIC_MASCULINE)]
        vectors, cue_counts = _class_vectors(cells, cued, corpus, settings.rate)
        by_noun = noun_similarities(cells, vectors)
        counts = cells.set_index(CELL)["mentions"]
        by_noun["mentions"] = [
            sum(counts[row.noun, row.number, each] for each in row.comparison.split("~"))
            for row in by_noun.itertuples()
        ]
        tables = compare_classes(by_noun) | {"ndl_cues": cue_counts}
        if selection == mapped_selection(sample):
            tables["tsne"] = tsne_map(cells, vectors, seed)
        parts.append(headed(tables, study="ndl", condition=CONDITION, anchors=selection))
    return stack(parts)


def _class_vectors(
    cells: pd.DataFrame, mentions: pd.DataFrame, corpus: CorpusEvents, rate: float
) -> tuple[Matrix, pd.DataFrame]:
    """noun + genus + genericity + number for each cell, and how many events each cue has."""
    columns = ["cue", "events", "all_events", "outcomes"]
    if cells.empty:
        return np.zeros((0, 0), np.float32), pd.DataFrame(columns=columns)
    events = corpus.events(mentions)
    summands = [
        [noun, *feature_cues(class_, number)] for noun, number, class_ in cells[CELL].to_numpy()
    ]
    cues, places = np.unique(summands, return_inverse=True)
    ids = [corpus.types[str(cue)] for cue in cues]
    vectors = learn_rows(events, rate, ids)[places.reshape(len(cells), -1)].sum(axis=1)
    counts = [cues, np.bincount(events.cues)[ids], len(events), events.n_outcomes]
    return vectors, pd.DataFrame(dict(zip(columns, counts, strict=True)))
