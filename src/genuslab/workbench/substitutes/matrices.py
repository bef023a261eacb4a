"""The three matrices of latent vector weighting, counted from parsed shards block by block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from genuslab.config.models import Words
from genuslab.config.section import Language
from genuslab.config.workbench import LatentWeighting
from genuslab.corpus.dependencies import COLUMNS, Features, Links, find_links, parsed_shard
from genuslab.corpus.sentences import function_words
from genuslab.corpus.store import PARTS_OF_SPEECH, Sentences
from genuslab.corpus.words import LEFT_OUT, WordView
from genuslab.progress import track
from genuslab.vectors.cooccurrences import tally
from genuslab.vectors.vocabulary import Vocabulary
from genuslab.workbench.substitutes.uses import WORD_CLASSES

TAGS = {name: PARTS_OF_SPEECH.index(tag) for name, tag in WORD_CLASSES.items()}
CONTENT_TAGS = [*TAGS.values(), PARTS_OF_SPEECH.index("PROPN")]

Ids = NDArray[np.integer]


@dataclass
class Counts:
    """Holds the counts of one part of speech, and the names of their rows and columns."""

    words: list[str]
    window_words: list[str]
    features: list[str]
    word_features: sparse.csr_array
    word_windows: sparse.csr_array
    window_features: sparse.csr_array


def count_matrices(
    shards: list[Path], language: Language, settings: LatentWeighting
) -> dict[str, Counts]:
    """Count for each of WORD_CLASSES, in three passes: lemmas, features and their pairs."""
    corpus, least = _Corpus(shards), settings.min_count
    by_tag = corpus.lemma_counts()
    lemmas, stop_words = list(corpus.view.types), function_words(language)
    content = by_tag[CONTENT_TAGS].sum(axis=0) * [word.lower() not in stop_words for word in lemmas]
    window_words, window_rows = _commonest(lemmas, content, least, settings.max_window_words)
    ends, end_rows = _commonest(lemmas, by_tag.sum(axis=0), least)
    feature_counts = corpus.feature_counts(end_rows)
    names = corpus.features.names(ends)

    counts, rows = {}, {}
    for name, tag in TAGS.items():
        words, word_rows = _commonest(lemmas, by_tag[tag], least, settings.max_words)
        features = Vocabulary(names, feature_counts[tag], settings.min_feature_count)
        kept = features.words[: settings.max_features]
        rows[name] = word_rows, np.where(features.rows < len(kept), features.rows, -1)
        shapes = (words, kept), (words, window_words), (window_words, kept)
        empty = (sparse.csr_array((len(a), len(b)), dtype=np.float32) for a, b in shapes)
        counts[name] = Counts(words, window_words, kept, *empty)

    for block, tags, links in corpus.blocks("Counting pairs"):
        tokens, ids = corpus.feature_ids(block, links, end_rows)
        as_context = np.where(np.isin(tags, CONTENT_TAGS), _rows(window_rows, block.ids), -1)
        windows = _windows(block, as_context, len(window_words), settings.window)
        for name, tag in TAGS.items():
            own, (word_rows, feature_rows) = counts[name], rows[name]
            places, size = np.flatnonzero(tags == tag), len(tags)
            # Tokens by words, by window words and by features: a product of two counts pairs.
            w = tally(places, _rows(word_rows, block.ids[places]), (size, len(own.words)))[places]
            f = tally(tokens, feature_rows[ids], (size, len(own.features)))[places]
            c = windows[places]
            own.word_features += w.T.tocsr() @ f
            own.word_windows += w.T.tocsr() @ c
            own.window_features += c.T.tocsr() @ f
    return counts


class _Corpus:
    def __init__(self, shards: list[Path]) -> None:
        self._shards = [parsed_shard(folder) for folder in shards]
        self.view = WordView(shards, Words(lemmas=True))
        self._places = [place[:2] for place in self.view.places()]
        self.features = Features()

    def blocks(self, label: str) -> Iterator[tuple[Sentences, Ids, Links]]:
        """Yield each block's lemmas, their parts of speech and their dependency links."""
        for number, place in track(self._places, label, len(self._places)):
            shard = self._shards[number]
            block = shard.block(place, ["tokens", *COLUMNS])
            tags = Sentences.from_column(block["parts_of_speech"]).ids
            links = find_links(block, shard.forms, self.features.relations)
            yield self.view.aligned(number, block), tags, links

    def feature_ids(self, block: Sentences, links: Links, end_rows: Ids) -> tuple[Ids, Ids]:
        """List the tokens and their features, for links whose other end is in `end_rows`."""
        ends = _rows(end_rows, block.ids[links.other])
        known = ends >= 0
        return links.token[known], self.features.ids(links.relation[known], ends[known])

    def lemma_counts(self) -> NDArray[np.int64]:
        """Count how often each part of speech has each lemma."""
        counts = sparse.csr_array((len(PARTS_OF_SPEECH), 0), dtype=np.int64)
        for block, tags, _ in self.blocks("Counting lemmas"):
            counts.resize(len(PARTS_OF_SPEECH), len(self.view.types))
            counts += tally(tags, block.ids, counts.shape).astype(np.int64)
        return np.asarray(counts.toarray())

    def feature_counts(self, end_rows: Ids) -> dict[int, NDArray[np.int64]]:
        """Count how often the tokens of each of TAGS have each feature."""
        counts = sparse.csr_array((len(PARTS_OF_SPEECH), 0), dtype=np.int64)
        for block, tags, links in self.blocks("Counting features"):
            tokens, ids = self.feature_ids(block, links, end_rows)
            counts.resize(len(PARTS_OF_SPEECH), len(self.features))
            counts += tally(tags[tokens], ids, counts.shape).astype(np.int64)
        return {tag: counts[[tag]].toarray()[0] for tag in TAGS.values()}


def _commonest(
    lemmas: Sequence[str], counts: Ids, min_count: int, most: int | None = None
) -> tuple[list[str], Ids]:
    """List the commonest lemmas, in whatever letter case, and give each lemma its row or -1."""
    usual: dict[str, int] = {}
    for lemma in sorted(np.flatnonzero(counts).tolist(), key=lambda n: (-counts[n], lemmas[n])):
        usual.setdefault(lemmas[lemma].lower(), lemma)
    folded = np.array([usual.get(word.lower(), n) for n, word in enumerate(lemmas)], np.int64)
    totals = np.bincount(folded, counts, len(lemmas)).astype(np.int64)
    vocabulary = Vocabulary(list(lemmas), totals, min_count)
    words, rows = vocabulary.words[:most], vocabulary.rows[folded]
    return words, np.where(rows < len(words), rows, -1)


def _rows(rows: Ids, lemmas: Ids) -> Ids:
    return np.where(lemmas == LEFT_OUT, -1, rows[lemmas])


def _windows(block: Sentences, columns: Ids, width: int, window: int) -> sparse.csr_array:
    """Count each token's window words. `columns` says which window word a token is, if any."""
    sentence, places = block.sentence_of_tokens(), np.flatnonzero(columns >= 0)
    reach = min(window, block.lengths.max())
    tokens = places[:, None] + np.r_[-reach:0, 1 : reach + 1]
    own = sentence[places, None]
    inside = (tokens >= block.bounds[own]) & (tokens < block.bounds[own + 1])
    return tally(tokens[inside], columns[places].repeat(inside.sum(axis=1)), (len(columns), width))
