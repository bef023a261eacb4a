from pathlib import Path
from typing import Any

from genuslab.config.models import MODELS
from genuslab.corpus.words import WordView
from genuslab.vectors.models import train_or_refuse


def run(shards: list[Path], vectors: Path, model: str, settings: dict[str, Any], seed: int) -> None:
    """Training on the modern corpus"""
    checked = MODELS[model].model_validate(settings)
    train_or_refuse(model, WordView(shards, checked), checked, seed).save(vectors)
