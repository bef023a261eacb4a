"""Count vectors: a word's row in the table of contexts, weighted, and reduced by SVD."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from genuslab.config.models import Counts
from genuslab.corpus.words import WordView
from genuslab.vectors.cooccurrences import count_contexts, weighted
from genuslab.vectors.vocabulary import Vocabulary, check_size
from genuslab.vectors.word_vectors import Matrix, Vectors


def train(corpus: WordView, settings: Counts, seed: int, label: str) -> Vectors:
    """Count and weight each word's contexts. Every seed gives the same vectors."""
    counts = corpus.counts()
    vocabulary = Vocabulary(list(corpus.types), counts, settings.min_count)
    if len(vocabulary) < 2:
        return Vectors([], np.zeros((0, settings.dimensions)))
    check_size(len(vocabulary), settings.dimensions)
    if not settings.svd:
        kept = min(settings.dimensions, settings.max_contexts or settings.dimensions)
        settings = settings.model_copy(update={"max_contexts": kept})
    table = count_contexts(corpus, vocabulary, settings, label)
    table = weighted(table, settings.weighting, settings.smoothing)
    if not settings.svd:
        return Vectors(vocabulary.words, table.toarray())
    return Vectors(vocabulary.words, reduced(table, settings.dimensions, settings.singular_power))


def reduced(table: sparse.csr_array, dimensions: int, power: float) -> Matrix:
    """Return U * S ** power of the truncated SVD. Dimensions past the table's rank are zeros."""
    vectors = np.zeros((table.shape[0], dimensions), np.float32)
    if not table.nnz:
        return vectors
    table = table.astype(np.float64)
    if min(table.shape) <= 2 * dimensions:
        _, values, right = np.linalg.svd(table.toarray(), full_matrices=False)
    else:
        start = np.random.default_rng(0).standard_normal(min(table.shape))
        _, values, right = svds(table, dimensions, tol=1e-4, v0=start)
    largest = np.argsort(-values, kind="stable")[:dimensions]
    largest = largest[values[largest] > 1e-6 * values.max()]
    values, right = values[largest], right[largest]
    # SVD leaves each dimension's sign open.
    signs = np.sign(right[np.arange(len(right)), np.abs(right).argmax(axis=1)])
    # Unlike U itself, this is exactly zero for a word without contexts.
    vectors[:, : len(values)] = table @ (right.T * signs * values ** (power - 1))
    return vectors
