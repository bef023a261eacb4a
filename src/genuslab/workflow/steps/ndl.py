from pathlib import Path

import pandas as pd

from genuslab.config.settings import Ndl
from genuslab.studies.ndl import ndl_study
from genuslab.studies.results import save_tables


def run(
    shards: list[Path], nouns: Path, sample: Path, tables: Path, settings: Ndl, seed: int
) -> None:
    """Discriminative learning"""
    names = pd.read_parquet(nouns)["noun"].tolist()
    save_tables(ndl_study(shards, names, pd.read_parquet(sample), settings, seed), tables)
