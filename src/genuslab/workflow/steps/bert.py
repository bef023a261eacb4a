from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import Bert, Mentions
from genuslab.mentions.sampling import thin_sample
from genuslab.studies.bert import bert_study
from genuslab.studies.results import save_tables


def run(
    sample: Path, vectors: list[Path], tables: Path, settings: Bert, limits: Mentions, seed: int
) -> None:
    """Comparing BERT vectors"""
    mentions = thin_sample(pd.read_parquet(sample), settings.max_mentions, limits)
    parts = [dict(part) for part in map(np.load, vectors) if "vectors" in part]
    shape = len(settings.conditions), len(mentions)
    matrices = np.zeros((*shape, parts[0]["vectors"].shape[2] if parts else 0), np.float32)
    cut = np.zeros(shape, bool)
    for part in parts:
        rows = mentions.index.get_indexer(part["mentions"])
        matrices[:, rows], cut[:, rows] = part["vectors"], part["cut"]
    save_tables(bert_study(mentions, settings.conditions, matrices, cut, seed), tables)
