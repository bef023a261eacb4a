"""Scores of a model of substitutes on SemEval-2007, beside its baselines."""

from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.context import SMALL_PIPELINES
from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.stats.intervals import LEVEL
from genuslab.workbench.evaluation.lexsub_files import Item, read_items
from genuslab.workbench.evaluation.lexsub_measures import best, gap, out_of_ten, tau
from genuslab.workbench.substitutes.loading import is_latent, load_substitute_model
from genuslab.workbench.substitutes.uses import Model, Substitutes

PROPOSALS = 10
RESAMPLES = 10_000
# The task's own scorer leaves out a sentence with a single answer.
FEWEST_ANSWERS = 2


def evaluate_lexsub(
    folder: str | Path,
    model: str | Path,
    *,
    part: str = "test",
    context: str | None = None,
    spacy_model: str | Path | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """A table of `measure` and `value`, in percent. docs/substitutes.md explains the measures.

    Args:
        folder: With the task's files.
        model: A latent model's file, or a BERT model's name or folder.
        part: "test", "trial" or "all".
        context: For a latent model: "words", "dependencies" or "both".
        spacy_model: The pipeline that parses for a latent model, or lemmatises BERT's proposals.
        seed: Of the bootstrap.
    """
    items = read_items(Path(folder), part)
    if not any(map(is_one_word, (word for item in items for word in item.gold))):
        raise UserError(f"The {part} part in {folder} has no sentence with a one-word substitute.")
    if not is_latent(model):
        spacy_model = spacy_model or SMALL_PIPELINES["en"]
    return score_model(items, load_substitute_model(model, context, spacy_model), seed)


def score_model(items: list[Item], model: Model, seed: int) -> pd.DataFrame:
    uses = [item.use for item in items]
    found = model.substitutes(uses, PROPOSALS)
    own = sentence_scores(items, found)
    plain = sentence_scores(items, model.without_context(uses, PROPOSALS))
    # With every candidate tied, GAP is its exact mean over all orders.
    tied = [Substitutes([], [(word, 0.0) for word in use.candidates]) for use in uses]
    random = sentence_scores(items, tied)[["gap", "tau", "gap_with_multiword"]]

    gains = (own["gap"] - plain["gap"]).dropna()
    low, high = bootstrap_interval(gains, seed)
    scores = [score for each in found for word, score in each.ranked if is_one_word(word)]
    values = {
        **own.mean(),
        **plain.mean().add_suffix("_context_free"),
        **random.mean().add_suffix("_random"),
        "gap_gain": gains.mean(),
        "gap_gain_low": low,
        "gap_gain_high": high,
        "coverage_targets": np.mean([each.known for each in found]),
        "coverage_candidates": pd.Series(scores).notna().mean(),
    }
    say(
        f"{len(items):,} sentences of {own.index.nunique():,} target words. GAP and tau are means "
        f"over {len(gains):,}, best and oot over {own['best'].count():,}."
    )
    return pd.DataFrame({"measure": list(values), "value": 100 * np.array(list(values.values()))})


def is_one_word(substitute: str) -> bool:
    return " " not in substitute and "-" not in substitute


def sentence_scores(items: list[Item], found: list[Substitutes]) -> pd.DataFrame:
    """A row for each sentence under its target. A measure that it does not count for is NaN."""
    rows = []
    for item, each in zip(items, found, strict=True):
        row: dict[str, float] = {}
        if gold := {word: count for word, count in item.gold.items() if is_one_word(word)}:
            ranked = [pair for pair in each.ranked if is_one_word(pair[0])]
            row |= {"gap": gap(ranked, gold), "tau": tau(ranked, gold)}
        if sum(item.gold.values()) >= FEWEST_ANSWERS:
            proposed = [word for word, _ in each.proposed]
            row |= {"best": best(proposed, item.gold), "oot": out_of_ten(proposed, item.gold)}
        if item.gold:
            row["gap_with_multiword"] = gap(each.ranked, item.gold)
        rows.append(row)
    columns = ["gap", "tau", "best", "oot", "gap_with_multiword"]
    return pd.DataFrame(rows, [item.target for item in items], columns, float)


def bootstrap_interval(values: pd.Series, seed: int) -> tuple[float, float]:
    """Percentiles of the mean. Whole targets are drawn, since their sentences are alike."""
    sums, sizes = values.groupby(level=0).agg(["sum", "size"]).to_numpy().T
    if len(sums) < 2:
        return np.nan, np.nan
    drawn = np.random.default_rng(seed).integers(len(sums), size=(RESAMPLES, len(sums)))
    means = sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)
    low, high = np.quantile(means, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)
