from pathlib import Path

import pandas as pd

from genuslab.config.settings import InstanceVectors, Words
from genuslab.studies.instance_vectors import instance_study
from genuslab.studies.results import save_tables
from genuslab.vectors.word_vectors import Vectors


def run(
    shards: list[Path],
    sample: Path,
    vectors: Path | None,
    tables: Path,
    words: Words,
    settings: InstanceVectors,
    seed: int,
) -> None:
    """Comparing instance vectors"""
    source = settings.pretrained or vectors
    assert source
    mentions, model = pd.read_parquet(sample), Vectors.load(source)
    save_tables(instance_study(shards, mentions, model, words, settings, seed), tables)
