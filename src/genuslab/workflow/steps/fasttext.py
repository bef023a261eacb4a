from pathlib import Path

from genuslab.config.models import FastText
from genuslab.corpus.words import WordView
from genuslab.vectors.embeddings import train_embedding


def run(shards: list[Path], vectors: Path, model: FastText, seed: int) -> None:
    """Training fastText"""
    train_embedding(WordView(shards, model), model, seed, "fastText").save(vectors)
