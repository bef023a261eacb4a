from pathlib import Path

import pandas as pd

from genuslab.config.settings import Mentions
from genuslab.mentions.counting import mention_tables
from genuslab.studies.results import concatenate, save_tables


def run(nouns: Path, labelled: list[Path], sample: Path, tables: Path, settings: Mentions) -> None:
    """Counting mentions"""
    mentions = concatenate([pd.read_parquet(path) for path in labelled])
    counted = mention_tables(pd.read_parquet(nouns), mentions, pd.read_parquet(sample), settings)
    save_tables(counted, tables)
