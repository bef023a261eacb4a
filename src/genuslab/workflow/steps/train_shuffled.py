from pathlib import Path
from typing import Any

from genuslab.config.models import MODELS
from genuslab.corpus.periods import Period
from genuslab.corpus.store import all_documents
from genuslab.corpus.targets import read_targets
from genuslab.studies.change.sources import historical_view
from genuslab.studies.change.training import Trainer


def run(
    shards: list[Path],
    models: Path,
    targets: Path,
    pair: tuple[str, str],
    shuffles: list[int],
    model: str,
    settings: dict[str, Any],
    min_words: int,
    seed: int,
) -> None:
    """Training on shuffled documents"""
    checked = MODELS[model].model_validate(settings)
    corpus = historical_view(shards, checked, read_targets(targets))
    trainer = Trainer(corpus, all_documents(shards), model, checked, min_words, seed, models)
    trainer.train_shuffled((Period.named(pair[0]), Period.named(pair[1])), shuffles)
