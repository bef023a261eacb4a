"""Do the genericity labels carry information? Retrain with them shuffled among the masculines."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from genuslab.mentions.classes import NUMBERS, PUBLISHED_CLASSES, SPECIFIC_FEMININE
from genuslab.mentions.sampling import complete, selected
from genuslab.progress import track
from genuslab.stats.estimates import FEWEST_NOUNS, LEVEL
from genuslab.stats.similarity import too_few
from genuslab.studies.ndl import Ndl
from genuslab.studies.ndl.events import CorpusEvents, Ids
from genuslab.studies.ndl.shared_cues import cells_of, cued, feature_ids, summands
from genuslab.studies.tables import Row, Tables, declared
from genuslab.vectors.ndl import Events, shuffled_rows


def shuffle_tables(corpus: CorpusEvents, sample: pd.DataFrame, settings: Ndl, seed: int) -> Tables:
    cells = cells_of(complete(selected(sample, "matched")))
    nouns = cells.groupby("number")["noun"].nunique().reindex(NUMBERS, fill_value=0)
    numbers = list(nouns.index[nouns >= FEWEST_NOUNS])
    values = pd.DataFrame(columns=numbers)
    if numbers and settings.permutations:
        cells = cells[cells["number"].isin(numbers)]
        values = _retrain(corpus, cued(sample, "matched"), cells, settings, seed)
    rows = []
    for number in NUMBERS:
        row: Row = {"number": number, "nouns": nouns[number], "note": "ndl.permutations is 0"}
        if number not in numbers:
            row["note"] = too_few(nouns[number], "all three classes", number)
        elif len(values):
            row |= permutation_test(values[number].to_numpy()) | {"note": ""}
        rows.append(row)
    shuffled = values.iloc[1:].rename_axis("permutation").reset_index()
    return {
        "ndl_shuffle_test": declared("ndl_shuffle_test", rows).astype({"permutations": "Int64"}),
        "ndl_shuffles": shuffled.melt("permutation", var_name="number").astype({"value": float}),
    }


def permutation_test(values: np.ndarray) -> Row:
    """Test the first value among the shuffled rest, by its distance from their mean."""
    distances, shuffled = np.abs(values - values.mean()), values[1:]
    low, high = np.quantile(shuffled, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return {
        "value": values[0],
        "shuffled_mean": shuffled.mean(),
        "shuffled_low": low,
        "shuffled_high": high,
        "p": (distances >= distances[0]).mean(),
        "permutations": len(shuffled),
    }


def shuffled_order(strata: Ids, random: np.random.Generator) -> Ids:
    """Return a permutation that moves each row within its stratum."""
    order = np.empty(len(strata), np.int64)
    order[np.argsort(strata, kind="stable")] = np.lexsort((random.random(len(strata)), strata))
    return order


def shuffled_orders(strata: Ids, permutations: int, seed: int) -> Iterator[Ids]:
    """Yield the order of the labels as they are, and then so many shuffled orders."""
    random = np.random.default_rng(seed)
    for n in track(range(permutations + 1), "Shuffling", permutations + 1):
        yield shuffled_order(strata, random) if n else np.arange(len(strata))


def shuffled_contrasts(
    events: Events,
    outcomes: Ids,
    rate: float,
    sums: Ids,
    places: Ids,
    labels: Ids,
    orders: Iterable[Ids],
) -> np.ndarray:
    """Return generic~masculine minus generic~feminine, for each order of the labels and noun.

    `sums` are nouns by the three classes by the cues whose rows add up to the class's vector.
    """
    wanted, rows_of = np.unique(sums, return_inverse=True)
    rows_of, contrasts = rows_of.reshape(sums.shape), []
    for rows in shuffled_rows(events, outcomes, rate, wanted, places, labels, orders):
        # The sums' dot products are sums of the rows' dot products.
        exact = rows.astype(np.float64)
        of_rows = (exact @ exact.T)[rows_of[:, :, None, :, None], rows_of[:, None, :, None, :]]
        dots = of_rows.sum(axis=(3, 4))
        lengths = np.sqrt(dots.diagonal(axis1=1, axis2=2))
        lengths = np.where(lengths > 0, lengths, 1)
        with_generic = dots[:, 0] / (lengths[:, :1] * lengths)
        contrasts.append(with_generic[:, 1] - with_generic[:, 2])
    return np.array(contrasts)


def _retrain(
    corpus: CorpusEvents, mentions: pd.DataFrame, cells: pd.DataFrame, settings: Ndl, seed: int
) -> pd.DataFrame:
    """Return each number's contrast with the real labels, and then after each shuffle."""
    cells = cells.assign(order=cells["class"].map(PUBLISHED_CLASSES.index))
    cells = cells.sort_values(["number", "noun", "order"])
    numbers = cells["number"].to_numpy()[:: len(PUBLISHED_CLASSES)]
    sums = summands(corpus, cells).reshape(len(numbers), len(PUBLISHED_CLASSES), -1)
    places, features = corpus.events_of(mentions), feature_ids(corpus, mentions)
    feminine = mentions["class"] == SPECIFIC_FEMININE
    strata = mentions.groupby(["noun", "number", feminine]).ngroup().to_numpy()
    # Genus and number are the same within a stratum, so only genericity moves.
    events, genericity = corpus.events(places, features[:, 1:]), features[:, 0]
    orders = shuffled_orders(strata, settings.permutations, seed)
    contrasts = shuffled_contrasts(
        events, corpus.outcomes(features), settings.rate, sums, places, genericity, orders
    )
    return pd.DataFrame(contrasts.T).groupby(numbers).mean().T
