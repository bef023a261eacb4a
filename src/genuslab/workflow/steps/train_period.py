from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.config.models import MODELS
from genuslab.corpus.periods import Period
from genuslab.corpus.targets import read_targets
from genuslab.studies.change.sources import historical_view, sourced_documents, tokens_in
from genuslab.studies.change.training import Trainer


def run(
    shards: list[Path],
    tokens: Path,
    models: Path,
    targets: Path,
    period: str,
    seeds: list[int],
    rerun_seeds: int | None,
    source: str,
    model: str,
    settings: dict[str, Any],
    min_words: int,
    seed: int,
) -> None:
    """Training"""
    checked = MODELS[model].model_validate(settings)
    corpus = historical_view(shards, checked, read_targets(targets))
    documents, years = sourced_documents(shards, source), Period.named(period)
    trainer = Trainer(corpus, documents, model, checked, min_words, seed, models)
    trainer.train_period(
        years, tokens_in(years, pd.read_parquet(tokens), documents), seeds, rerun_seeds
    )
