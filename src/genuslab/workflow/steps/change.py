from pathlib import Path

import pandas as pd

from genuslab.config.change import Change
from genuslab.config.models import Words
from genuslab.corpus.periods import Period
from genuslab.corpus.targets import read_targets
from genuslab.files import ratings
from genuslab.studies.change.concordance import concordance, neighbour_lines
from genuslab.studies.change.dominance import source_tables
from genuslab.studies.change.ensembles import load_ensembles, load_shuffled
from genuslab.studies.change.neighbours import neighbour_tables
from genuslab.studies.change.ratings import rating_tables
from genuslab.studies.change.scores import Comparison, change_scores
from genuslab.studies.change.sources import sourced_documents, tokens_in
from genuslab.studies.results import concatenate, save_tables


def run(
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
    """Comparing the periods"""
    targets, documents = read_targets(settings.targets), sourced_documents(shards, settings.source)
    places = pd.read_parquet(tokens)
    found = {each: tokens_in(Period.named(each), places, documents) for each in settings.periods}
    ensembles = load_ensembles(models, by=["period", "without"])
    whole = {period: ensembles[period, ""] for period in settings.periods}

    results = neighbour_tables(whole, found, targets, settings, min_count)
    results |= source_tables(ensembles, found, targets, settings, min_count)
    results["change_scores"] = change_scores(
        whole, load_shuffled(shuffled, settings), targets, settings
    )
    lines = settings.concordance_lines
    results["concordance"] = concordance(shards, found, targets, lines, seed)
    lists = concatenate([results["neighbours"], results["neighbours_without_source"]])
    results["neighbour_lines"] = neighbour_lines(
        shards, documents, lists, words, targets, lines, seed
    )
    if settings.ratings:
        pair = settings.ratings.periods
        comparison = Comparison(whole[pair[0]], whole[pair[1]], settings.neighbours)
        rated = ratings.read_ratings(settings.ratings.file, ratings.CHANGE)
        results |= rating_tables(rated, comparison, pair, targets)
    save_tables(results, tables)
