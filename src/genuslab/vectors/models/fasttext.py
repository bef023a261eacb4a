"""fastText (Bojanowski et al. 2017): word2vec with letter n-grams."""

from genuslab.config.models import FastText
from genuslab.corpus.words import WordView
from genuslab.vectors.static.embeddings import train_embedding
from genuslab.vectors.word_vectors import Vectors


def train(corpus: WordView, settings: FastText, seed: int, label: str) -> Vectors:
    return train_embedding(corpus, settings, seed, label)
