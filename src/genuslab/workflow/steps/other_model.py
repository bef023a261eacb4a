from pathlib import Path

from genuslab.config.settings import Change
from genuslab.corpus.targets import read_targets
from genuslab.studies.change.ensembles import load_periods, load_shuffled
from genuslab.studies.change.other_models import other_model_tables
from genuslab.studies.results import load_tables, save_tables


def run(
    models: list[Path], shuffled: list[Path], main: Path, tables: Path, model: str, settings: Change
) -> None:
    """Comparing the periods again"""
    whole, _ = load_periods(models, settings)
    chance, targets = load_shuffled(shuffled, settings), read_targets(settings.targets)
    neighbours = load_tables(main)["neighbours"]
    save_tables(other_model_tables(model, whole, chance, neighbours, targets, settings), tables)
