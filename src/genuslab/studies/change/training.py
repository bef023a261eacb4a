"""The models of a period: for each seed, on all of its text and without each dominant source."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genuslab.config.models import Model
from genuslab.corpus.dates import Period
from genuslab.corpus.store import dated_within
from genuslab.corpus.words import WordView
from genuslab.json_files import read_json, replace_json
from genuslab.studies.change.sources import dominant_sources
from genuslab.vectors.models import train
from genuslab.vectors.word_vectors import Vectors

Chosen = NDArray[np.bool_]

MANIFEST = "models.json"


def nth_seed(seed: int, n: int) -> int:
    """Derive a model's seed. With seed + n, two runs would share most of their models."""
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

    def train_period(self, period: Period, seeds: Iterable[int]) -> None:
        """Train a model on all of the period's text for each seed. Seeds are counted from 1."""
        chosen = dated_within(self.documents, period)
        records = [
            {"period": str(period), "without": "", "seed": n}
            | self._train(self.folder / f"seed-{n}.npz", chosen, n)
            for n in seeds
        ]
        replace_json(records, self.folder / MANIFEST)

    def train_without(
        self, period: Period, tokens: pd.DataFrame, seeds: list[int], whole: Path
    ) -> None:
        """Train again without each source that supplies most of a target's `tokens`.

        The models are kept in `whole`, the folder of the period's own, under the documents that
        they lack. So they last as long as those do, whatever the sources are called.
        """
        dominant, records = dominant_sources(tokens), []
        enough = dominant["remaining"] >= self.model.min_count
        for source in sorted(set(dominant.loc[enough, "source"])):
            chosen = dated_within(self.documents, period) & (self.documents["source"] != source)
            text = hashlib.sha256(np.packbits(chosen).tobytes()).hexdigest()[:12]
            for n in seeds:
                kept = whole / f"without-{text}-seed-{n}.json"
                if not kept.exists():
                    replace_json(self._train(kept.with_suffix(".npz"), chosen.to_numpy(), n), kept)
                records.append({"period": str(period), "without": source} | read_json(kept))
        replace_json(records, self.folder / MANIFEST)

    def train_shuffled(self, pair: tuple[Period, Period], shuffles: Iterable[int]) -> None:
        records = [
            {"period": str(period), "shuffle": n}
            | self._train(self.folder / f"shuffle-{n}-{period}.npz", side, n)
            for n in shuffles
            for period, side in zip(
                pair, shuffle_documents(self.documents, pair, nth_seed(self.seed, n)), strict=True
            )
        ]
        replace_json(records, self.folder / MANIFEST)

    def _train(self, file: Path, chosen: Chosen, n: int) -> dict[str, Any]:
        documents = self.documents[chosen]
        words = int(documents["words"].sum())
        vectors, counts = Vectors([], np.zeros((0, self.model.dimensions))), []
        note = f"the text has {words:,} words, and change.min_words is {self.min_words:,}"
        if words >= self.min_words:
            corpus, label = (
                self.corpus.only(chosen),
                f"{self.name} {self.folder.parent.name} {file.stem}",
            )
            vectors = train(self.name, corpus, self.model, nth_seed(self.seed, n), label)
            counts = corpus.counts()[[corpus.types[word] for word in vectors.words]].tolist()
            note = "" if len(vectors) else f"no two words reach {self.name}.min_count"
        file.parent.mkdir(parents=True, exist_ok=True)
        vectors.save(file)
        size = {"documents": int(documents["part"].eq(0).sum()), "words": words}
        return {"file": os.path.relpath(file, self.folder), **size, "note": note, "counts": counts}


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
