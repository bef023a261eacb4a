from pathlib import Path

import pandas as pd

from genuslab.mentions.masking import find_marks
from genuslab.mentions.sampling import complete, selected
from genuslab.workflow.models import model_folder


def run(shards: list[Path], sample: Path, pipeline: Path, marks: Path) -> None:
    """Finding the words that show gender"""
    mentions = complete(selected(pd.read_parquet(sample), "matched"))
    find_marks(mentions, shards, model_folder(pipeline)).to_parquet(marks)
