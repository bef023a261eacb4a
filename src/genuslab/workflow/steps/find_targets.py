from pathlib import Path

from genuslab.config.models import Words
from genuslab.corpus.targets import read_targets
from genuslab.studies.change.sources import find_targets


def run(shards: list[Path], tokens: Path, targets: Path, words: Words) -> None:
    """Finding the targets"""
    find_targets(shards, words, read_targets(targets)).to_parquet(tokens)
