"""word2vec (Mikolov et al. 2013)."""

from genuslab.config.models import Embedding
from genuslab.corpus.words import WordView
from genuslab.vectors.static.embeddings import train_embedding
from genuslab.vectors.word_vectors import Vectors


def train(corpus: WordView, settings: Embedding, seed: int, label: str) -> Vectors:
    return train_embedding(corpus, settings, seed, label)
