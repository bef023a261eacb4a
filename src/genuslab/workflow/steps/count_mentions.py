from pathlib import Path

import pandas as pd

from genuslab.config.settings import Mentions
from genuslab.mentions.counting import mention_tables
from genuslab.studies.results import save_tables, stack


def run(nouns: Path, labelled: list[Path], sample: Path, tables: Path, settings: Mentions) -> None:
    """Counting mentions"""
    mentions = stack({"mentions": pd.read_parquet(path)} for path in labelled)["mentions"]
    counted = mention_tables(pd.read_parquet(nouns), mentions, pd.read_parquet(sample), settings)
    save_tables(counted, tables)
