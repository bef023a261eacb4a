from pathlib import Path

import pandas as pd

from genuslab.config.settings import Mentions
from genuslab.mentions.sampling import draw_sample
from genuslab.studies.results import concatenate


def run(labelled: list[Path], sample: Path, settings: Mentions) -> None:
    """Sampling mentions and matching anchors"""
    mentions = concatenate([pd.read_parquet(path) for path in labelled])
    draw_sample(mentions, settings).reset_index(drop=True).to_parquet(sample)
