"""The steps of study 1."""

from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.config.models import Words, model_settings
from genuslab.config.workbench import Lean
from genuslab.corpus.dates import Period
from genuslab.corpus.store import all_documents
from genuslab.corpus.targets import read_targets
from genuslab.files import ratings
from genuslab.studies.change import Change, sources
from genuslab.studies.change.ensembles import load_ensembles, load_shuffled
from genuslab.studies.change.training import Trainer
from genuslab.studies.tables import load_tables, save_tables


def find_targets(shards: list[Path], tokens: Path, targets: Path, words: Words) -> None:
    """Find every token of the targets."""
    sources.find_targets(shards, words, read_targets(targets)).to_parquet(tokens)


def train_period(
    shards: list[Path], models: Path, period: str, seeds: list[int], training: dict[str, Any]
) -> None:
    """Train a period's models on all of its text, for some of the seeds."""
    _trainer(shards, all_documents(shards), models, **training).train_period(
        Period.named(period), seeds
    )


def train_without_source(
    shards: list[Path],
    tokens: Path,
    whole: Path,
    models: Path,
    period: str,
    seeds: list[int],
    source: str | None,
    training: dict[str, Any],
) -> None:
    """Train them again without each source that supplies over half of a target's tokens."""
    documents, years = sources.sourced_documents(shards, source), Period.named(period)
    found = sources.tokens_in(years, pd.read_parquet(tokens), documents)
    _trainer(shards, documents, models, **training).train_without(years, found, seeds, whole)


def train_shuffled(
    shards: list[Path],
    models: Path,
    pair: tuple[str, str],
    shuffles: list[int],
    training: dict[str, Any],
) -> None:
    """Train pairs of models after shuffling the documents between two periods."""
    periods = Period.named(pair[0]), Period.named(pair[1])
    _trainer(shards, all_documents(shards), models, **training).train_shuffled(periods, shuffles)


def _trainer(
    shards: list[Path],
    documents: pd.DataFrame,
    folder: Path,
    targets: str,
    model: str,
    settings: dict[str, Any],
    min_words: int,
    seed: int,
) -> Trainer:
    checked = model_settings(model, settings)
    corpus = sources.historical_view(shards, checked, read_targets(Path(targets)))
    return Trainer(corpus, documents, model, checked, min_words, seed, folder)


def change(
    shards: list[Path],
    tokens: Path,
    models: list[Path],
    shuffled: list[Path],
    tables: Path,
    settings: Change,
    words: Words,
    min_count: int,
    seed: int,
) -> None:
    """List the targets' neighbours, sources and lines, and score their change."""
    from genuslab.studies.change import concordance, neighbours, scores

    targets = read_targets(settings.targets)
    documents, places = sources.sourced_documents(shards, settings.source), pd.read_parquet(tokens)
    found = {
        period: sources.tokens_in(Period.named(period), places, documents)
        for period in settings.periods
    }
    ensembles = load_ensembles(models)
    whole = {period: ensembles[period, ""] for period in settings.periods}
    results = neighbours.neighbour_tables(whole, found, targets, settings, min_count)
    results |= neighbours.source_tables(ensembles, found, targets, settings, min_count)
    chance, shares = load_shuffled(shuffled, settings), results["target_sources"]
    results["change_scores"] = scores.change_scores(ensembles, chance, shares, targets, settings)
    lines = settings.concordance_lines
    results["concordance"] = concordance.concordance(shards, found, targets, lines, seed)
    results["neighbour_lines"] = concordance.neighbour_lines(
        shards, documents, neighbours.all_lists(results), words, targets, lines, seed
    )
    if settings.ratings:
        pair = settings.ratings.periods
        comparison = scores.PeriodPair(whole[pair[0]], whole[pair[1]], settings.neighbours)
        rated = ratings.read_ratings(settings.ratings.file, ratings.CHANGE)
        results |= scores.rating_tables(rated, comparison, pair, targets)
    save_tables(results, tables)


def other_model(
    models: list[Path], shuffled: list[Path], main: Path, tables: Path, model: str, settings: Change
) -> None:
    """List the neighbours and score the change with another kind of model."""
    from genuslab.studies.change import neighbours, scores

    ensembles, targets, first = (
        load_ensembles(models),
        read_targets(settings.targets),
        load_tables(main),
    )
    chance, shares = load_shuffled(shuffled, settings), first["target_sources"]
    scored = scores.change_scores(ensembles, chance, shares, targets, settings)
    scored.insert(0, "model", model)
    near = neighbours.other_neighbours(model, ensembles, first, targets, settings)
    save_tables({"neighbours_other_models": near, "change_scores_other_models": scored}, tables)


def lean(models: list[Path], tables: Path, periods: list[str], settings: Lean, seed: int) -> None:
    """Measure whether a list of words lies nearer to women or to men, period by period."""
    from genuslab import evaluation

    ensembles = load_ensembles(models)
    seeds = {period: list(ensembles[period, ""].members) for period in periods}
    found = evaluation.lean(seeds, settings.words, settings.women, settings.men, seed=seed)
    save_tables(dict(zip(["lean", "lean_by_word", "lean_missing"], found, strict=True)), tables)
