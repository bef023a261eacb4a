"""word2vec (Mikolov et al. 2013), trained by gensim."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec

from genuslab.config import models
from genuslab.corpus.words import WordView
from genuslab.progress import track
from genuslab.vectors.word_vectors import Vectors


def train(corpus: WordView, model: models.Embedding, seed: int, label: str) -> Vectors:
    """Train fastText if `model` holds its settings, and otherwise word2vec."""
    counts = corpus.counts()
    words = np.array(list(corpus.types), dtype=object)
    frequent = counts >= model.min_count
    if frequent.sum() < 2:
        return Vectors([], np.zeros((0, model.dimensions)))
    trainer = _trainer(model, seed)
    # Sorted, so that the vectors do not depend on words that other documents of a shard have.
    trainer.build_vocab_from_freq(
        dict(sorted(zip(words[frequent], counts[frequent].tolist(), strict=True)))
    )
    places = list(corpus.places())
    progress = track(range(len(places) * model.epochs), label, len(places) * model.epochs)

    class Epoch:
        def __iter__(self) -> Iterator[list[str]]:
            for place in places:
                next(progress)
                block = corpus.block(*place)
                # gensim would skip the rare words too, but more slowly.
                kept = block.where(frequent[block.ids])
                forms, bounds = words[kept.ids].tolist(), kept.bounds.tolist()
                yield from map(forms.__getitem__, map(slice, bounds, bounds[1:]))

    trainer.train(Epoch(), total_words=int(counts[frequent].sum()), epochs=model.epochs)
    next(progress, None)
    return Vectors.from_gensim(trainer.wv)


def _trainer(model: models.Embedding, seed: int) -> Any:
    options = {
        "sg": model.architecture == "skipgram",
        "vector_size": model.dimensions,
        "window": model.window,
        "min_count": model.min_count,
        "seed": seed,
        # With more workers the same seed gives different vectors.
        "workers": 1,
    }
    if isinstance(model, models.FastText):
        return FastText(min_n=model.min_n, max_n=model.max_n, bucket=model.buckets, **options)
    return Word2Vec(**options)
