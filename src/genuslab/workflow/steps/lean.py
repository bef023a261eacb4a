from pathlib import Path

from genuslab.config.workbench import Lean
from genuslab.studies.change.ensembles import load_ensembles
from genuslab.studies.results import save_tables
from genuslab.workbench.evaluation.gender_lean import lean


def run(models: list[Path], tables: Path, periods: list[str], settings: Lean, seed: int) -> None:
    """Measuring the gender lean"""
    ensembles = load_ensembles(models, by=["period", "without"])
    seeds = {period: list(ensembles[period, ""].members) for period in periods}
    found = lean(seeds, settings.words, settings.women, settings.men, seed=seed)
    save_tables(dict(zip(["lean", "lean_by_word", "lean_missing"], found, strict=True)), tables)
