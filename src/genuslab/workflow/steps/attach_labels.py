from pathlib import Path

import pandas as pd

from genuslab.annotation.attaching import attach
from genuslab.annotation.labels import read_labels
from genuslab.annotation.verdicts import label_tables, people_labelled
from genuslab.mentions.finding import index_of
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.noun_list import known_nouns
from genuslab.mentions.parsing import label_all
from genuslab.progress import say
from genuslab.studies.results import save_tables
from genuslab.workflow.models import model_folder


def run(
    shards: list[Path],
    nouns: Path,
    pipeline: Path,
    labelled: Path,
    tables: Path,
    files: list[Path],
    seed: int,
) -> None:
    """Attaching people's labels"""
    # A label stays in use when its noun leaves the list.
    index = known_nouns(index_of(pd.read_parquet(nouns)["noun"]).paradigms.values())
    labels, tokens = attach(read_labels(files), shards, index, seed)
    parsed = label_all(tokens, Labeller(index, model_folder(pipeline)))
    mentions = people_labelled(labels, parsed)
    mentions.to_parquet(labelled, index=False)
    results = label_tables(labels, mentions)
    save_tables(results, tables)
    if problems := len(results["label_problems"]):
        say(
            f"Warning: {problems} of {len(labels)} labels do not match the corpus as it is. "
            "`genuslab annotate read` and the report list them."
        )
