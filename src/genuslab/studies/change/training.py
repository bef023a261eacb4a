"""The models of a period: for each seed, on all of its text and without each dominant source."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genuslab.config.models import Model
from genuslab.corpus.periods import Period
from genuslab.corpus.store import dated_within
from genuslab.corpus.words import WordView
from genuslab.json_files import write_json
from genuslab.studies.change.sources import dominant_sources
from genuslab.vectors.models import train
from genuslab.vectors.word_vectors import Vectors

Chosen = NDArray[np.bool_]

MANIFEST = "models.json"


def nth_seed(seed: int, n: int) -> int:
    """Not seed + n, or the runs with seeds 1 and 2 would share most of their models."""
    return int(np.random.SeedSequence([seed, n]).generate_state(1)[0])


@dataclass(frozen=True)
class Trainer:
    corpus: WordView
    documents: pd.DataFrame
    name: str
    model: Model
    min_words: int
    seed: int
    folder: Path

    def train_period(
        self,
        period: Period,
        tokens: pd.DataFrame,
        seeds: Iterable[int],
        rerun_seeds: int | None = None,
    ) -> None:
        """`tokens` are the targets' in this period. Seeds are counted from 1."""
        chosen = dated_within(self.documents, period)
        dominant = dominant_sources(tokens)
        sources = sorted(set(dominant.loc[dominant["remaining"] >= self.model.min_count, "source"]))
        texts = [("", "", chosen)] + [
            (source, f"-without-{n}", chosen & (self.documents["source"] != source).to_numpy())
            for n, source in enumerate(sources, start=1)
        ]
        records = [
            {"period": str(period), "without": source, "seed": n}
            | self._train(f"seed-{n}{suffix}", documents, n)
            for n in seeds
            for source, suffix, documents in texts
            if not source or n <= (rerun_seeds or n)
        ]
        write_json(records, self.folder / MANIFEST)

    def train_shuffled(self, pair: tuple[Period, Period], shuffles: Iterable[int]) -> None:
        records = [
            {"period": str(period), "shuffle": n} | self._train(f"shuffle-{n}-{period}", side, n)
            for n in shuffles
            for period, side in zip(
                pair, shuffle_documents(self.documents, pair, nth_seed(self.seed, n)), strict=True
            )
        ]
        write_json(records, self.folder / MANIFEST)

    def _train(self, name: str, chosen: Chosen, n: int) -> dict[str, Any]:
        documents = self.documents[chosen]
        words = int(documents["words"].sum())
        vectors, counts = Vectors([], np.zeros((0, self.model.dimensions))), []
        note = f"the text has {words:,} words, and change.min_words is {self.min_words:,}"
        if words >= self.min_words:
            corpus, label = (
                self.corpus.only(chosen),
                f"{self.name} {self.folder.parent.name} {name}",
            )
            vectors = train(self.name, corpus, self.model, nth_seed(self.seed, n), label)
            counts = corpus.counts()[[corpus.types[word] for word in vectors.words]].tolist()
            note = "" if len(vectors) else f"no two words reach {self.name}.min_count"
        self.folder.mkdir(parents=True, exist_ok=True)
        vectors.save(self.folder / f"{name}.npz")
        size = {"documents": int(documents["part"].eq(0).sum()), "words": words}
        return {"file": f"{name}.npz", **size, "note": note, "counts": counts}


def shuffle_documents(
    documents: pd.DataFrame, pair: tuple[Period, Period], seed: int
) -> tuple[Chosen, Chosen]:
    """Deal the whole documents of two periods anew, so that each gets about its words back."""
    earlier, later = (dated_within(documents, period) for period in pair)
    whole = documents.groupby(["shard", "file_number", "doc_id"]).ngroup().to_numpy()
    words = np.bincount(whole, documents["words"] * (earlier | later))
    order = np.random.default_rng(seed).permutation(np.flatnonzero(words))
    misfit = np.abs(words[order].cumsum()[:-1] - documents.loc[earlier, "words"].sum())
    first = np.isin(whole, order[: misfit.argmin() + 1] if len(misfit) else order)
    return (earlier | later) & first, (earlier | later) & ~first
