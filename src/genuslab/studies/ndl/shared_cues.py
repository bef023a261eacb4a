"""As published: a class's vector is the sum of its noun, genus, genericity and number."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from genuslab.mentions.classes import GENERIC_MASCULINE
from genuslab.mentions.sampling import CELL, SELECTIONS, selected
from genuslab.stats.similarity import COMPARISONS, noun_similarities
from genuslab.stats.tsne import tsne_map
from genuslab.studies.genericity.comparison import (
    compare_classes,
    headed,
    label_sources,
    mapped_selection,
)
from genuslab.studies.ndl.events import CorpusEvents, Ids, feature_cues
from genuslab.studies.tables import Tables, stack
from genuslab.vectors.ndl import Events, learn_rows
from genuslab.vectors.word_vectors import Matrix

STUDY = "ndl"
CONDITION = "shared_cues"


class Learned(NamedTuple):
    events: Events
    cells: pd.DataFrame
    vectors: Matrix
    """A row for each of the cells."""


def learn_classes(corpus: CorpusEvents, sample: pd.DataFrame, rate: float) -> dict[str, Learned]:
    """Learn the classes' vectors, once for each selection of anchors that has mentions."""
    learned = {}
    for selection in SELECTIONS:
        if len(cells := cells_of(selected(sample, selection))):
            events, sums = labelled_events(corpus, cued(sample, selection)), summands(corpus, cells)
            distinct, places = np.unique(sums, return_inverse=True)
            rows = learn_rows(events, rate, distinct)[places.reshape(sums.shape)]
            learned[selection] = Learned(events, cells, rows.sum(axis=1))
    return learned


def shared_cue_tables(
    corpus: CorpusEvents, sample: pd.DataFrame, learned: dict[str, Learned], seed: int
) -> Tables:
    parts = []
    for selection in SELECTIONS:
        cells, vectors = cells_of(sample[:0]), np.zeros((0, 0), np.float32)
        cue_counts = pd.DataFrame(columns=["cue", "events", "all_events", "outcomes"])
        if selection in learned:
            events, cells, vectors = learned[selection]
            ids = np.unique(summands(corpus, cells))
            cue_counts = cue_counts.assign(
                cue=np.array(list(corpus.types), object)[ids],
                events=np.bincount(events.cues)[ids],
                all_events=len(events),
                outcomes=events.n_outcomes,
            ).sort_values("cue")
        by_noun = noun_similarities(cells, vectors)
        counts = cells.set_index(CELL)["mentions"]
        by_noun["mentions"] = [
            sum(counts[row.noun, row.number, each] for each in COMPARISONS[row.comparison])
            for row in by_noun.itertuples()
        ]
        tables = compare_classes(by_noun) | {"ndl_cues": cue_counts}
        tables |= label_sources(selected(sample, selection))
        if selection == mapped_selection(sample):
            tables["tsne"] = tsne_map(cells, vectors, seed)
        parts.append(headed(tables, study=STUDY, condition=CONDITION, anchors=selection))
    return stack(parts)


def cells_of(mentions: pd.DataFrame) -> pd.DataFrame:
    """List the nouns, numbers and classes that have mentions. Other sums of cues mean nothing."""
    return mentions.groupby(CELL).size().reset_index(name="mentions")


def cued(sample: pd.DataFrame, selection: str) -> pd.DataFrame:
    """Return the mentions that get feature cues. Matching drops anchors, but never a generic."""
    return sample[sample[selection].notna() | (sample["class"] == GENERIC_MASCULINE)]


def feature_ids(corpus: CorpusEvents, rows: pd.DataFrame) -> Ids:
    cues = map(feature_cues, rows["class"], rows["number"])
    return np.array([[corpus.types[cue] for cue in own] for own in cues], np.int64).reshape(-1, 3)


def labelled_events(corpus: CorpusEvents, mentions: pd.DataFrame) -> Events:
    return corpus.events(corpus.events_of(mentions), feature_ids(corpus, mentions))


def summands(corpus: CorpusEvents, cells: pd.DataFrame) -> Ids:
    """Return, for each noun, number and class, the four cues whose rows add up to its vector."""
    nouns = [corpus.types[noun] for noun in cells["noun"]]
    return np.column_stack([nouns, feature_ids(corpus, cells)])
