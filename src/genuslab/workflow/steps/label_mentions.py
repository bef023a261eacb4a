from pathlib import Path

import pandas as pd

from genuslab.mentions.finding import index_of
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.parsing import label_candidates
from genuslab.workflow.models import model_folder


def run(
    nouns: Path,
    candidates: Path,
    pipeline: Path,
    labelled: Path,
    part: int,
    parts: int,
    full: int,
    per_person: int,
) -> None:
    """Parsing and labelling mentions"""
    all_nouns = pd.read_parquet(nouns)["noun"].tolist()
    table = pd.read_parquet(candidates)
    own = table[table["noun"].isin(all_nouns[part::parts])]
    labeller = Labeller(index_of(all_nouns), model_folder(pipeline))
    label_candidates(own, labeller, full, per_person).to_parquet(labelled)
