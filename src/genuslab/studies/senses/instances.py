"""Instance vectors that are fit for clustering, and substitutes from static vectors.

Unlike those of study 3, they weigh the word's collocates most, and are measured from the mean
word of their source. Otherwise the clusters are genres, books and spellings.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.corpus.store import Shard
from genuslab.corpus.words import LEFT_OUT, WordView
from genuslab.vectors.word_vectors import Matrix, Vectors, unit_rows

# The weight of a context word that is no collocate.
LEAST_WEIGHT = 0.1
# A short source's mean is drawn towards its period's, as if it had so many more words of that.
PRIOR_WORDS = 2000
CANDIDATES = 200
PROPOSALS = 5
"""So many substitutes are proposed for each use."""


def is_substitute(other: str, word: str) -> bool:
    """Say whether a word may be proposed. The word's own compounds would say nothing new."""
    other = other.lower()
    return other.isalpha() and word.lower() not in other and other not in FUNCTION_WORDS


def row_in(vectors: Vectors, word: str) -> int:
    """Find a word's row, also in lower case, as other people's vectors often have it."""
    return vectors.index.get(word, vectors.index.get(word.lower(), LEFT_OUT))


@dataclass(frozen=True)
class Space:
    """A space holds the word vectors of a text, such as a period's, and what is usual there."""

    vectors: Vectors
    """Each has length 1."""
    frequencies: NDArray[np.float64]
    """Each word's share of the tokens."""
    centres: dict[str, Matrix]
    """The mean word of each source."""


def survey_space(
    vectors: Vectors, shards: list[Path], corpus: WordView, documents: pd.DataFrame
) -> Space:
    """Count the words of these documents, and find the mean word of each `source` among them."""
    units = unit_rows(vectors.matrix)
    codes, sources = pd.factorize(documents["source"])
    sums, sizes = np.zeros((len(sources), units.shape[1])), np.zeros(len(sources))
    counts, rows = np.zeros(len(vectors)), np.zeros(0, np.int64)
    for number, own in documents.assign(code=codes).groupby("shard"):
        shard = Shard(shards[number])
        source_of = np.full(len(shard.documents), LEFT_OUT)
        source_of[own["document"]] = own["code"]
        for block in shard.blocks(corpus.columns):
            block = block.filter(source_of[block["document"].to_numpy()] != LEFT_OUT)
            if not len(block):
                continue
            words = corpus.aligned(number, block)
            words = words.where(words.ids != LEFT_OUT)
            if len(corpus.types) > len(rows):
                new = islice(corpus.types, len(rows), None)
                rows = np.append(rows, [row_in(vectors, word) for word in new])
            words = words.where(rows[words.ids] != LEFT_OUT)
            source = source_of[block["document"].to_numpy()].repeat(words.lengths)
            present, source = np.unique(source, return_inverse=True)
            cells = np.ones(len(source), np.float32), (source, rows[words.ids])
            table = csr_array(cells, shape=(len(present), len(vectors)))
            sums[present] += table @ units
            sizes[present] += table.sum(axis=1)
            counts += table.sum(axis=0)
    total = max(sizes.sum(), 1)
    centres = (sums + PRIOR_WORDS * sums.sum(axis=0) / total) / (sizes[:, None] + PRIOR_WORDS)
    by_source = dict(zip(sources, centres.astype(np.float32), strict=True))
    return Space(Vectors(vectors.words, units), counts / total, by_source)


@dataclass(frozen=True)
class Instances:
    """This gives vectors to uses that have a `word`, `context`, `space`, `source` and `text`."""

    spaces: Mapping[str, Space]
    lemma: Callable[[str], str] = str
    """Tells a word's own forms."""

    def vectors(self, uses: pd.DataFrame) -> Matrix:
        """Return a row of length 1 for each use, or of zeros if no context word has a vector."""
        weights, rows = dict(self.weights(uses).items()), []
        for use in uses.itertuples():
            space = self.spaces[use.space]
            places = {word: row_in(space.vectors, word) for word in use.context}
            known = {row: weights[word] for word, row in places.items() if row != LEFT_OUT}
            around = space.vectors.matrix[list(known)] - space.centres[use.source]
            rows.append(_capped(list(known.values())) @ around)
        return unit_rows(np.array(rows, np.float32))

    def substitutes(self, uses: pd.DataFrame, vectors: Matrix) -> list[list[str]]:
        """Propose those of the word's neighbours that are nearest to both word and context."""
        proposals = {}
        for (word, name), places in uses.groupby(["word", "space"]).indices.items():
            space = self.spaces[name].vectors
            row = row_in(space, word)
            near = space.neighbours(space.words[row], CANDIDATES) if row != LEFT_OUT else []
            cosines = {w: cosine for w, cosine in near if is_substitute(self.lemma(w), word)}
            words, fit = list(cosines), vectors[places] @ space.lookup(cosines).T
            for place, scores in zip(places, fit + list(cosines.values()), strict=True):
                proposals[place] = [words[n] for n in np.argsort(-scores)[:PROPOSALS]]
        return [proposals[place] for place in range(len(uses))]

    def weights(self, uses: pd.DataFrame) -> pd.Series:
        """Weight words by positive PMI. A document counts once, so one book makes no collocate.

        The expected count starts at 1, since a rare word's PMI is high by chance.
        """
        pairs = uses[["text", "context"]].explode("context").drop_duplicates()
        observed = pairs["context"].value_counts()
        expected = np.ones(len(observed))
        for name, size in uses["context"].map(len).groupby(uses["space"]).sum().items():
            space = self.spaces[name]
            rows = np.array([row_in(space.vectors, word) for word in observed.index], np.int64)
            expected[rows != LEFT_OUT] += size * space.frequencies[rows[rows != LEFT_OUT]]
        return LEAST_WEIGHT + np.log(observed / expected).clip(lower=0)


def _capped(weights: list[float]) -> NDArray[np.float64]:
    """Lower the heaviest weight to the next, or *Winter* with *Sommer* would be its own sense."""
    return np.minimum(weights, min(sorted(weights)[-2:], default=0))
