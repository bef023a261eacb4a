"""Clustering one word's uses, and the tables that describe the clusters."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol

import numpy as np
import pandas as pd

from genuslab.stats.clusters import FOLDS, find_clusters
from genuslab.studies.senses import Senses
from genuslab.studies.tables import Row, Tables, declared
from genuslab.vectors.word_vectors import Matrix

# Between centres of vectors of length 1. A smaller gap can be real and still mean nothing, like
# the one that rotation leaves between two periods.
LEAST_DISTANCE = 0.25
WORDS_SHOWN = 8
# Substitutes are sought for so many of a cluster's most typical uses.
TYPICAL_USES = 30


class Model(Protocol):
    """A model turns a word's uses into vectors, and proposes words that could stand in each."""

    def vectors(self, uses: pd.DataFrame) -> Matrix:
        """Return a row of length 1 for each use, or one of zeros where it cannot be told."""

    def substitutes(self, uses: pd.DataFrame, vectors: Matrix) -> list[list[str]]: ...

    def weights(self, uses: pd.DataFrame) -> pd.Series:
        """Say how much each context word tells about the word."""


def empty_tables() -> Tables:
    return {name: declared(name) for name in ("senses", "sense_shares", "sense_lines")}


def sense_tables(
    kind: str, word: str, uses: pd.DataFrame, model: Model, settings: Senses, seed: int
) -> Tables:
    """Cluster a word's uses, each with its line, its `context` words and its document as `text`.

    Its `group`, a period or a class, is categorical. One with a vector of zeros is left out.
    """
    vectors = model.vectors(uses) if len(uses) else np.zeros((0, 0), np.float32)
    usable = vectors.any(axis=1)
    uses, vectors = uses[usable].reset_index(drop=True), vectors[usable]
    heading, texts = {"kind": kind, "word": word}, uses["text"].nunique()
    if len(uses) < settings.min_tokens or texts < FOLDS:
        note = (
            f"{len(uses)} usable tokens in {texts} documents, and clustering needs "
            f"{settings.min_tokens} (senses.min_tokens) in {FOLDS}"
        )
        row = heading | {"tokens": len(uses), "documents": texts, "note": note}
        return empty_tables() | {"senses": declared("senses", [row]).astype({"sense": "Int64"})}

    found = find_clusters(vectors, uses["text"], settings.max_clusters, seed, LEAST_DISTANCE)
    uses = uses.assign(sense=found.labels + 1, typicality=found.typicality)
    uses = _ranked(uses)
    uses["typical"] = uses["rank"] <= settings.lines
    senses, weights = [], model.weights(uses)
    for sense, own in uses.groupby("sense"):
        typical = own.head(TYPICAL_USES)
        senses.append(
            heading
            | {"sense": sense, "tokens": len(own), "share": len(own) / len(uses)}
            | {"documents": own["text"].nunique(), "gap": found.gap, "note": ""}
            | {"context_words": _context_words(own, uses, weights)}
            | {"substitutes": _commonest(model.substitutes(typical, vectors[typical.index]))}
            | _largest(own, "source")
            | _largest(own, "form")
        )
    return {
        "senses": declared("senses", senses).astype({"sense": "Int64"}),
        "sense_shares": _shares(uses).assign(**heading)[declared("sense_shares").columns],
        "sense_lines": uses.assign(**heading)[declared("sense_lines").columns].astype(
            {"group": "str"}
        ),
    }


def _ranked(uses: pd.DataFrame) -> pd.DataFrame:
    """Rank uses by how typical they are, but a document's second after every document's first."""
    uses = uses.sort_values("typicality", ascending=False, kind="stable")
    uses = uses.assign(repeat=uses.groupby(["sense", "text"]).cumcount())
    uses = uses.sort_values(["sense", "repeat"], kind="stable")
    return uses.assign(rank=uses.groupby("sense").cumcount() + 1)


def _context_words(own: pd.DataFrame, uses: pd.DataFrame, weights: pd.Series) -> str:
    """List the weighty words that are in many of this cluster's documents, and in few others."""
    here, anywhere = (
        each[["sense", "text", "context"]].explode("context").drop_duplicates()["context"]
        for each in (own, uses)
    )
    counts = here.value_counts()
    scores = weights * counts * (counts / anywhere.value_counts()) ** 2
    return ", ".join(scores.dropna().nlargest(WORDS_SHOWN).index)


def _commonest(proposals: Iterable[list[str]]) -> str:
    counts = Counter(word for each in proposals for word in each)
    return ", ".join(word for word, _ in counts.most_common(WORDS_SHOWN))


def _largest(own: pd.DataFrame, column: str) -> Row:
    shares = own[column].value_counts(normalize=True)
    return {column: shares.index[0], f"{column}_share": shares.iloc[0]}


def _shares(uses: pd.DataFrame) -> pd.DataFrame:
    counts = pd.crosstab(uses["group"], uses["sense"]).stack().reset_index(name="tokens")
    total = counts.groupby("group")["tokens"].transform("sum")
    return counts.assign(total=total, share=counts["tokens"] / total).astype({"group": "str"})
