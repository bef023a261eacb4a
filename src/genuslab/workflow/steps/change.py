from pathlib import Path

from genuslab.config.settings import Change
from genuslab.corpus.periods import periods_of
from genuslab.corpus.targets import read_targets
from genuslab.json_files import read_json
from genuslab.studies.change import PeriodModel, change_study
from genuslab.studies.results import save_tables
from genuslab.vectors.word_vectors import Vectors


def run(
    vectors: list[Path], counts: list[Path], tables: Path, settings: Change, min_count: int
) -> None:
    """Comparing neighbours across periods"""
    models = [
        PeriodModel(period, Vectors.load(model), **read_json(record))
        for period, model, record in zip(periods_of(settings), vectors, counts, strict=True)
    ]
    save_tables(change_study(models, read_targets(settings.targets), settings, min_count), tables)
