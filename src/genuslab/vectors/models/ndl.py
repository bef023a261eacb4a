"""Word vectors by naive discriminative learning: a word's weights to the most frequent words.

An event is a sentence, and its distinct words are both cues and outcomes.
"""

import numpy as np
from scipy import sparse

from genuslab.config.models import NdlModel
from genuslab.corpus.store import Sentences
from genuslab.corpus.words import WordView
from genuslab.vectors.ndl import Events, learn_matrix
from genuslab.vectors.vocabulary import Vocabulary, check_size
from genuslab.vectors.word_vectors import Vectors


def train(corpus: WordView, settings: NdlModel, seed: int, label: str) -> Vectors:
    """Learn from a sample of the sentences, in an order that the seed gives."""
    sample = _sample(corpus, settings.max_events)
    counts = np.bincount(sample.ids, minlength=len(corpus.types))
    vocabulary = Vocabulary(list(corpus.types), counts, settings.min_count)
    if len(vocabulary) < 2:
        return Vectors([], np.zeros((0, settings.dimensions)))
    n_outcomes = min(settings.dimensions, settings.max_outcomes, len(vocabulary))
    check_size(len(vocabulary), n_outcomes)
    sample = vocabulary.select(sample)
    bags = sparse.csr_array((np.ones(len(sample.ids), bool), sample.ids, sample.bounds))
    bags.sum_duplicates()
    bags = bags[np.random.default_rng(seed).permutation(len(sample))]
    cues = Sentences(bags.indices.astype(np.int32), bags.indptr.astype(np.int64))
    outcomes = cues.where(cues.ids < n_outcomes)
    events = Events(
        cues.ids, cues.bounds, outcomes.ids, outcomes.bounds, len(vocabulary), n_outcomes
    )
    return Vectors(vocabulary.words, learn_matrix(events, settings.rate))


def _sample(corpus: WordView, size: int) -> Sentences:
    """Draw the same sentences for every seed, so that the vocabulary is the same too."""
    places = list(corpus.places())
    sizes = [int(rows.sum()) for *_, rows in places]
    random = np.random.default_rng(0)
    drawn = random.multivariate_hypergeometric(sizes or [0], min(size, sum(sizes)))
    ids, lengths = [np.zeros(0, np.int32)], [np.zeros(0, np.int64)]
    for (shard, number, rows), share in zip(places, drawn, strict=False):
        chosen = np.zeros_like(rows)
        chosen[random.choice(np.flatnonzero(rows), share, replace=False)] = True
        if share:
            block = corpus.block(shard, number, chosen)
            ids.append(block.ids)
            lengths.append(block.lengths)
    return Sentences.from_lengths(np.concatenate(ids), np.concatenate(lengths))
