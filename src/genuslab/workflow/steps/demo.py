from pathlib import Path

from genuslab.config.settings import Demo
from genuslab.demo.generate import write_corpora


def run(historical: Path, modern: Path, planted: Path, settings: Demo, seed: int) -> None:
    """Generating the synthetic corpora"""
    write_corpora(historical, modern, planted, settings, seed)
