"""Study 1: the targets' nearest neighbours, period by period (Sökefeld & Amaral 2025)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import pandas as pd

from genuslab.config.settings import Change
from genuslab.corpus.periods import Period
from genuslab.corpus.targets import Targets
from genuslab.stats.intervals import FEWEST_NOUNS, mean_interval
from genuslab.studies.results import Tables
from genuslab.vectors.word_vectors import Vectors

Row = dict[str, Any]

# Magd's neighbours in the study, as shown in Dominic Schmitz's talk of 20 October 2025. Each
# list is compared with our period that holds the year in the middle of its half-century.
PUBLISHED_TARGET = "magd"
PUBLISHED_NEIGHBOURS = {
    ("early 16th century", 1525): "reyne gebärmutter latona hertsens jungfraw färber",
    ("late 17th century", 1675): "knecht gesinde dirne weib rizarize frau",
}


@dataclass(frozen=True)
class PeriodModel:
    period: Period
    vectors: Vectors
    documents: int
    words: int
    tokens: dict[str, int]
    """Of each target."""
    note: str
    """Why there is no model."""


def change_study(
    models: list[PeriodModel], targets: Targets, settings: Change, min_count: int
) -> Tables:
    periods = [
        [str(each.period), each.documents, each.words, len(each.vectors), each.note]
        for each in models
    ]
    counts = pd.DataFrame(
        [name, str(each.period), each.tokens[word], _note(each, word, settings, min_count)]
        for name, word in targets.words.items()
        for each in models
    ).set_axis(["target", "period", "tokens", "note"], axis=1)
    neighbours = _table(
        _neighbours(models, targets, settings.neighbours),
        "target period rank word similarity stability",
    )
    overlap = _table(
        _overlaps(models, targets, settings.neighbours),
        "target period next_period overlap shared_words",
    )
    return {
        "periods": pd.DataFrame(
            periods, columns=["period", "documents", "words", "vocabulary", "note"]
        ),
        "targets": counts,
        "neighbours": neighbours.merge(counts).astype({"rank": "Int64"}),
        "neighbour_overlap": overlap,
        "neighbour_overlap_by_period": _table(
            _mean_overlaps(overlap), "period next_period value low high targets note"
        ),
        "target_similarity": _table(
            _target_similarities(models, targets), "target other period similarity"
        ),
        "published_neighbours": _table(
            _published(models, targets),
            "published_period published_rank word period rank similarity vocabulary note",
        ).astype({"rank": "Int64", "vocabulary": "Int64"}),
    }


def _table(rows: Iterator[Row], columns: str) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=columns.split())


def _note(model: PeriodModel, word: str, settings: Change, min_count: int) -> str:
    tokens = model.tokens[word]
    if model.note:
        return f"no model: {model.note}"
    if tokens < min_count:
        return f"missing: {tokens} tokens, and word2vec.min_count is {min_count}"
    return f"few tokens: only {tokens}" if tokens < settings.few_tokens else ""


def _neighbours(models: list[PeriodModel], targets: Targets, k: int) -> Iterator[Row]:
    for name, word in targets.words.items():
        for model in models:
            row = {"target": name, "period": str(model.period)}
            if word not in model.vectors:
                yield row
                continue
            for rank, (neighbour, cosine) in enumerate(model.vectors.neighbours(word, k), start=1):
                yield row | {"rank": rank, "word": neighbour, "similarity": cosine}


def _overlaps(models: list[PeriodModel], targets: Targets, k: int) -> Iterator[Row]:
    """Between each period that has a target and the next one that has it.

    Only words that both models know compete. Otherwise a new spelling would count as change.
    """
    for name, word in targets.words.items():
        for pair in pairwise(model for model in models if word in model.vectors):
            known = [each for each in pair[0].vectors.words if each in pair[1].vectors.index]
            earlier, later = (
                [each for each, _ in Vectors(known, m.vectors.lookup(known)).neighbours(word, k)]
                for m in pair
            )
            shared = [each for each in earlier if each in later]
            if len(earlier) == k:
                yield {
                    "target": name,
                    "period": str(pair[0].period),
                    "next_period": str(pair[1].period),
                    "overlap": len(shared) / k,
                    "shared_words": ", ".join(shared),
                }


def _mean_overlaps(overlap: pd.DataFrame) -> Iterator[Row]:
    for (period, next_period), rows in overlap.groupby(["period", "next_period"]):
        row = {"period": period, "next_period": next_period, "targets": len(rows), "note": ""}
        if len(rows) < FEWEST_NOUNS:
            yield row | {"note": f"fewer than {FEWEST_NOUNS} targets are in both periods"}
        else:
            yield row | mean_interval(rows["overlap"])


def _target_similarities(models: list[PeriodModel], targets: Targets) -> Iterator[Row]:
    for (name, word), (other_name, other) in combinations(targets.words.items(), 2):
        for model in models:
            if word in model.vectors and other in model.vectors:
                row = {"target": name, "other": other_name, "period": str(model.period)}
                yield row | {"similarity": model.vectors.similarity(word, other)}


def _published(models: list[PeriodModel], targets: Targets) -> Iterator[Row]:
    """Where the published neighbours rank among ours."""
    if PUBLISHED_TARGET not in targets.words.values():
        return
    for (label, year), words in PUBLISHED_NEIGHBOURS.items():
        model = next((m for m in models if m.period.first <= year <= m.period.last), None)
        ours: dict[str, Row] = {}
        shared: Row = {"period": str(model.period) if model else ""}
        missing = "no model has Magd in this period"
        if model and PUBLISHED_TARGET in model.vectors:
            ranked = model.vectors.neighbours(PUBLISHED_TARGET, len(model.vectors))
            for rank, (word, cosine) in enumerate(ranked, start=1):
                ours[word] = {"rank": rank, "similarity": cosine, "note": ""}
            shared["vocabulary"], missing = len(model.vectors), "too rare in this period"
        for rank, word in enumerate(words.split(), start=1):
            found = ours.get(targets.spellings.get(word, word), {"note": missing})
            yield {"published_period": label, "published_rank": rank, "word": word} | shared | found
