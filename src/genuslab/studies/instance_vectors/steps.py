"""The step of study 3."""

from pathlib import Path

import pandas as pd

from genuslab.config.mentions import Mentions
from genuslab.config.models import Words
from genuslab.studies.genericity.comparison import MentionComparison
from genuslab.studies.instance_vectors import InstanceVectors
from genuslab.studies.instance_vectors.analysis import instance_study
from genuslab.studies.tables import save_tables
from genuslab.vectors.word_vectors import Vectors


def instance_vectors(
    shards: list[Path],
    sample: Path,
    marks: Path | None,
    vectors: Path | None,
    tables: Path,
    saved: list[Path],
    words: Words,
    settings: InstanceVectors,
    limits: Mentions,
    seed: int,
) -> None:
    """Average the word vectors around each mention, save them by id, and compare the classes."""
    source = settings.pretrained or vectors
    assert source
    mentions, model = pd.read_parquet(sample), Vectors.load(source)
    found = pd.read_parquet(marks) if marks else None
    compare = MentionComparison(limits, seed, saved[0].parent)
    save_tables(instance_study(shards, mentions, found, model, words, settings, compare), tables)
