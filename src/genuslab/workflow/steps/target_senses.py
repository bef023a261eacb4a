from pathlib import Path

import pandas as pd

from genuslab.config.models import Words
from genuslab.config.senses import Senses
from genuslab.corpus.targets import read_targets
from genuslab.json_files import read_json
from genuslab.studies.change.ensembles import load_ensembles
from genuslab.studies.change.sources import historical_view, sourced_documents
from genuslab.studies.results import save_tables, stack
from genuslab.studies.senses.description import Model, sense_tables
from genuslab.studies.senses.targets import KIND, period_instances, target_uses
from genuslab.studies.senses.uses import content_words
from genuslab.workflow.models import model_folder


def run(
    shards: list[Path],
    tokens: Path,
    models: list[Path],
    encoder: Path | None,
    tables: Path,
    targets: Path,
    periods: list[str],
    source: str,
    words: Words,
    settings: Senses,
    seed: int,
) -> None:
    """Clustering the targets' uses"""
    listed, documents = read_targets(targets), sourced_documents(shards, source)
    corpus, found = historical_view(shards, content_words(words), listed), pd.read_parquet(tokens)
    uses = target_uses(
        shards, found, documents, periods, corpus, settings.max_tokens, settings.window, seed
    )
    model: Model
    if settings.vectors == "bert":
        from genuslab.studies.senses.encoded import Encoded

        assert encoder
        precision = read_json(encoder)["precision"]
        model = Encoded(model_folder(encoder), precision, shards, settings.window)
        names = {word: name for name, word in listed.words.items()}
        uses = model.placed(uses.assign(citation=uses["word"].map(names)))
    else:
        ensembles = load_ensembles(models, by=["period", "without"])
        first_seeds = {period: ensembles[period, ""].members[0] for period in periods}
        model = period_instances(first_seeds, shards, corpus, documents)
        uses = uses[uses["space"].isin(list(model.spaces))]
    results = [
        sense_tables(KIND, name, uses[uses["word"] == word], model, settings, seed)
        for name, word in listed.words.items()
    ]
    save_tables(stack(results), tables)
