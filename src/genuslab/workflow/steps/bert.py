from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import Mentions
from genuslab.mentions.sampling import thin_sample
from genuslab.studies.bert import bert_study
from genuslab.studies.results import save_tables


def run(
    sample: Path, vectors: list[Path], tables: Path, max_mentions: int, limits: Mentions, seed: int
) -> None:
    """Comparing BERT vectors"""
    parts = [dict(np.load(path)) for path in vectors]
    rows = np.concatenate([part["mentions"] for part in parts])
    order = np.argsort(rows)
    mentions = thin_sample(pd.read_parquet(sample), max_mentions, limits).loc[rows[order]]
    matrices, cut = (
        np.concatenate([part[name] for part in parts], axis=1)[:, order]
        for name in ("vectors", "cut")
    )
    save_tables(bert_study(mentions, parts[0]["conditions"].tolist(), matrices, cut, seed), tables)
