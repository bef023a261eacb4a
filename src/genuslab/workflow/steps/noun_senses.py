from pathlib import Path

import pandas as pd

from genuslab.config.models import Words
from genuslab.config.senses import Senses
from genuslab.corpus.words import WordView
from genuslab.json_files import read_json
from genuslab.mentions.contexts import hidden_by
from genuslab.studies.conditions import CONTROLLED
from genuslab.studies.results import save_tables, stack
from genuslab.studies.senses.description import Model, empty_tables, sense_tables
from genuslab.studies.senses.role_nouns import KIND, chosen_nouns, noun_instances, noun_uses
from genuslab.studies.senses.uses import content_words
from genuslab.vectors.word_vectors import Vectors
from genuslab.workflow.models import model_folder


def run(
    shards: list[Path],
    nouns: Path,
    sample: Path,
    vectors: Path | None,
    encoder: Path | None,
    pipeline: Path | None,
    tables: Path,
    pretrained: Path | None,
    words: Words,
    settings: Senses,
    seed: int,
) -> None:
    """Clustering the role nouns' uses"""
    mentions, corpus = pd.read_parquet(sample), WordView(shards, content_words(words))
    chosen = chosen_nouns(pd.read_parquet(nouns), mentions, settings)
    uses = noun_uses(mentions[mentions["noun"].isin(chosen)], shards, corpus, settings.window)
    model: Model
    if settings.vectors == "bert":
        from genuslab.mentions.masking import find_marks
        from genuslab.studies.senses.encoded import Encoded

        assert encoder and pipeline
        precision = read_json(encoder)["precision"]
        model = Encoded(model_folder(encoder), precision, shards, settings.window)
        hidden = hidden_by(CONTROLLED, find_marks(uses, shards, model_folder(pipeline)))
        uses = model.placed(uses.assign(citation=uses["form"]), hidden)
    else:
        source = pretrained or vectors
        assert source
        model = noun_instances(Vectors.load(source), shards, corpus)
    results = [
        sense_tables(KIND, noun, uses[uses["word"] == noun], model, settings, seed)
        for noun in chosen
    ]
    save_tables(stack([empty_tables(), *results]), tables)
