"""How often each word occurs with each context, as a sparse table, counted block by block.

Every kind of context has units: tokens, sentences, documents. With a table of the units' words
and one of their contexts, the counts are the product `words.T @ contexts`. Weighting them
leaves an empty cell empty.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from genuslab.config.models import Cooccurrences
from genuslab.corpus.dependencies import Features, dependency_pairs
from genuslab.corpus.store import Sentences
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.progress import track
from genuslab.vectors.vocabulary import Vocabulary

# A cell takes 8 bytes, and about three times that while tables are added or weighted.
MAX_CELLS = 250_000_000
# The windows of so many tokens and neighbours are held at once.
PAIRS_AT_ONCE = 8_000_000

Place = tuple[int, int, NDArray[np.bool_]]


def count_contexts(
    corpus: WordView, vocabulary: Vocabulary, settings: Cooccurrences, label: str
) -> sparse.csr_array:
    """Count words by contexts, both commonest first. Rare words go before windows are taken."""
    if settings.context == "dependencies":
        return _in_dependencies(corpus, vocabulary, settings)
    places = list(corpus.places())
    width = min(len(vocabulary), settings.max_contexts or len(vocabulary))
    blocks = (
        vocabulary.select(corpus.block(*place))
        for place in track(places, f"{label}: counting", len(places))
    )
    if settings.context in ("window", "left", "right"):
        return _sum(
            table
            for block in blocks
            for table in _in_windows(block, (len(vocabulary), width), settings)
        )
    if settings.context == "document":
        units = _documents(corpus, places, blocks, len(vocabulary))
    elif settings.context == "paragraph":
        units = (
            _bags(block, corpus.numbers("paragraph", *place), len(vocabulary))
            for block, place in zip(blocks, places, strict=True)
        )
    else:
        units = (_bags(block, np.arange(len(block)), len(vocabulary)) for block in blocks)
    return _sum(_in_units(bags, width) for bags in units)


def _in_windows(
    block: Sentences, shape: tuple[int, int], settings: Cooccurrences
) -> Iterator[sparse.csr_array]:
    distances = np.arange(1, min(settings.window, block.lengths.max()) + 1)
    offsets = {"left": -distances, "right": distances, "window": np.r_[-distances, distances]}[
        settings.context
    ]
    weights = {
        "none": np.ones(len(offsets)),
        "linear": (settings.window + 1 - np.abs(offsets)) / settings.window,
        "harmonic": 1 / np.abs(offsets),
    }[settings.decay].astype(np.float32)
    sentence = block.sentence_of_tokens()
    step = max(PAIRS_AT_ONCE // max(len(offsets), 1), 1)
    for start in range(0, len(block.ids), step):
        tokens = np.arange(start, min(start + step, len(block.ids)))[:, None]
        first, end = block.bounds[sentence[tokens]], block.bounds[sentence[tokens] + 1]
        others = block.ids.take(tokens + offsets, mode="clip")
        kept = (offsets >= first - tokens) & (offsets < end - tokens) & (others < shape[1])
        ends = np.r_[0, kept.sum(axis=1).cumsum()].astype(np.int32)
        contexts = sparse.csr_array(
            (np.broadcast_to(weights, kept.shape)[kept], others[kept], ends),
            shape=(len(tokens), shape[1]),
        )
        yield (
            tally(block.ids[tokens[:, 0]], tokens[:, 0] - start, (shape[0], len(tokens))) @ contexts
        )


def tally(
    rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]
) -> sparse.csr_array:
    """Count how often each pair of a row and a column occurs. A negative column is skipped."""
    cells = rows[columns >= 0].astype(np.int32), columns[columns >= 0].astype(np.int32)
    return sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), shape=shape)


def _bags(block: Sentences, units: NDArray[np.integer], n_words: int) -> sparse.csr_array:
    """Count the words of each unit, such as a paragraph. `units` has each sentence's unit."""
    return tally(units.repeat(block.lengths), block.ids, (units.max() + 1, n_words))


def _documents(
    corpus: WordView, places: list[Place], blocks: Iterable[Sentences], n_words: int
) -> Iterator[sparse.csr_array]:
    """Count the words of each document. One that goes on in a later block waits for it."""
    last_block = {
        (place[0], document): number
        for number, place in enumerate(places)
        for document in np.unique(corpus.numbers("document", *place)).tolist()
    }
    waiting, bags = np.zeros(0, np.int32), sparse.csr_array((0, n_words), dtype=np.float32)
    for number, (block, place) in enumerate(zip(blocks, places, strict=True)):
        documents, units = np.unique(
            np.r_[waiting, corpus.numbers("document", *place)], return_inverse=True
        )
        so_far = tally(
            units[: len(waiting)], np.arange(len(waiting)), (len(documents), len(waiting))
        )
        more = _bags(block, units[len(waiting) :], n_words)
        more.resize(len(documents), n_words)
        bags = so_far @ bags + more
        ended = np.array([last_block[place[0], each] == number for each in documents.tolist()])
        yield bags[ended]
        waiting, bags = documents[~ended], bags[~ended]


def _in_units(bags: sparse.csr_array, width: int) -> sparse.csr_array:
    """Count each token with every other token of its unit."""
    contexts = bags[:, :width]
    pairs = np.diff(bags.indptr).astype(np.int64) @ np.diff(contexts.indptr)
    _check_cells(min(pairs, len(np.unique(bags.indices)) * width))
    itself = sparse.diags_array(contexts.sum(axis=0), shape=(bags.shape[1], width), format="csr")
    return bags.T.tocsr() @ contexts - itself


def _in_dependencies(
    corpus: WordView, vocabulary: Vocabulary, settings: Cooccurrences
) -> sparse.csr_array:
    """Count each relation, with the word at its other end, that reaches min_count."""
    features, counts = Features(), np.zeros(0, np.int64)
    for words, ids in dependency_pairs(corpus.shards, corpus, features):
        more = np.bincount(ids[vocabulary.rows[words] >= 0], minlength=len(features))
        counts = more + np.pad(counts, (0, len(more) - len(counts)))
    contexts = Vocabulary(features.names(list(corpus.types)), counts, settings.min_count)
    if not len(contexts):
        raise UserError(
            f"No dependency occurs {settings.min_count} times. Lower min_count, or add text."
        )
    width = min(len(contexts), settings.max_contexts or len(contexts))

    def tables() -> Iterator[sparse.csr_array]:
        for words, ids in dependency_pairs(corpus.shards, corpus, features):
            rows, columns = vocabulary.rows[words], contexts.rows[ids]
            kept = (rows >= 0) & (columns >= 0) & (columns < width)
            yield tally(rows[kept], columns[kept], (len(vocabulary), width))

    return _sum(tables())


def _sum(tables: Iterable[sparse.csr_array]) -> sparse.csr_array:
    """Add up the tables, those of like size first, so that the total is seldom copied."""
    stack: list[sparse.csr_array] = []
    for table in tables:
        stack.append(table)
        while len(stack) > 1 and 2 * stack[-1].nnz >= stack[-2].nnz:
            stack.append(stack.pop() + stack.pop())
        _check_cells(stack[0].nnz)
    total = sum(reversed(stack[:-1]), stack[-1])
    _check_cells(total.nnz)
    total.sort_indices()
    return total


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise UserError(
            f"The table of counts would have over {MAX_CELLS:,} filled cells, which is the limit. "
            "Lower max_contexts, raise min_count, or choose a narrower context."
        )


def weighted(counts: sparse.csr_array, weighting: str, smoothing: float) -> sparse.csr_array:
    if weighting == "ppmi":
        return ppmi(counts, smoothing)
    if weighting == "probability":
        return probabilities(counts)
    return counts.log1p() if weighting == "log" else counts


def probabilities(counts: sparse.csr_array) -> sparse.csr_array:
    """Turn counts into P(context | word)."""
    table = counts.astype(np.float32)
    table.data /= (
        (counts @ np.ones(counts.shape[1])).astype(np.float32).repeat(np.diff(table.indptr))
    )
    return table


def ppmi(counts: sparse.csr_array, smoothing: float = 1) -> sparse.csr_array:
    """Give max(0, log(P(context | word) / P(context))), the latter from counts ** smoothing."""
    table = probabilities(counts)
    if not table.nnz:
        return table
    # Summed in float64: float32 stops counting at 16 million.
    contexts = (np.ones(counts.shape[0]) @ counts) ** smoothing
    table.data /= (contexts / contexts.sum()).astype(np.float32)[table.indices]
    np.log(table.data.clip(min=1, out=table.data), out=table.data)
    table.eliminate_zeros()
    return table
