from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import Embedding
from genuslab.corpus.periods import Period
from genuslab.corpus.spelling import normal_spelling
from genuslab.corpus.store import Shard, dated_within
from genuslab.corpus.targets import read_targets
from genuslab.corpus.words import WordView
from genuslab.json_files import write_json
from genuslab.vectors.embeddings import train_embedding
from genuslab.vectors.word_vectors import Vectors


def run(
    shards: list[Path],
    vectors: Path,
    counts: Path,
    targets: Path,
    period: Period,
    model: Embedding,
    min_words: int,
    seed: int,
) -> None:
    """Training word2vec"""
    table = read_targets(targets)
    documents = pd.concat([Shard(folder).documents for folder in shards])
    documents = documents[dated_within(documents, period)]
    words = int(documents["words"].sum())
    corpus = WordView(shards, model, normal_spelling, table.spellings, years=period)
    ids = {word: corpus.types[word] for word in table.words.values()}
    frequencies = corpus.counts()

    if words < min_words:
        trained = Vectors([], np.zeros((0, model.dimensions)))
        note = f"the period has {words:,} words, and change.min_words is {min_words:,}"
    else:
        trained = train_embedding(corpus, model, seed, f"word2vec {period}")
        note = "" if len(trained) else "no two words reach word2vec.min_count"
    trained.save(vectors)
    tokens = {word: int(frequencies[number]) for word, number in ids.items()}
    write_json(
        {
            "documents": int(documents["part"].eq(0).sum()),
            "words": words,
            "tokens": tokens,
            "note": note,
        },
        counts,
    )
