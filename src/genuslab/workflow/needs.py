"""The memory and run time that a job asks for, from the size of what it reads.

Each rule states its own needs in these terms. The figures are those of benchmarks/scale.py and
the reference run. Words, events and bytes are counted in millions.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from genuslab.config.models import Embedding, FastText, NdlModel
from genuslab.corpus.dates import Period
from genuslab.workflow.plan import Plan

MEMORY_MARGIN = 1.5
# A cluster's nodes may be slow and its disks busy. Many partitions end after a day, though.
TIME_MARGIN, LEAST_TIME_MARGIN = 4, 1.5
FEWEST_MINUTES, DAY = 10, 24 * 60

SHARD_BYTES_A_WORD = 5.4
WORDS_A_SENTENCE = 16
# What XML and compression leave of a byte is unknown before it is read, so this is generous.
WORDS_A_FILE_BYTE = 0.6
PARSING_MINUTES = 2.2

Estimate = float | Callable[[Any], float]
"""This is a number, or a function that works it out from a job's wildcards."""


def needs(megabytes: Estimate = 600, minutes: Estimate = 2) -> dict[str, Callable[..., int]]:
    """Return a rule's `resources`, with a margin. Each further attempt gets twice as much."""

    def mem_mb(wildcards: Any, attempt: int) -> int:
        expected = megabytes(wildcards) if callable(megabytes) else megabytes
        return 100 * math.ceil(expected * MEMORY_MARGIN / 100) << (attempt - 1)

    def runtime(wildcards: Any, attempt: int) -> int:
        expected = minutes(wildcards) if callable(minutes) else minutes
        generous = max(min(expected * TIME_MARGIN, DAY), expected * LEAST_TIME_MARGIN)
        return max(math.ceil(generous), FEWEST_MINUTES) << (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}


@dataclass(frozen=True)
class Sizes:
    """Snakemake asks for a job's needs again when it is due. By then its corpus is tokenised."""

    plan: Plan

    def words(self, corpus: str, shard: int | None = None) -> float:
        shards = self.plan.tokenised(corpus)
        shards = shards if shard is None else [shards[shard]]
        return self.of_files([each / "sentences.parquet" for each in shards]) / SHARD_BYTES_A_WORD

    def period_words(self, *periods: str) -> float:
        path = self.plan.work / "historical" / "selection.parquet"
        by_year = _words_by_year(path, path.stat().st_mtime_ns) if path.exists() else {}
        spans = list(map(Period.named, periods))
        return sum(n for year, n in by_year.items() for a, b in spans if a <= year <= b) / 1e6

    def events(self, most: int) -> float:
        return min(self.words("modern") / WORDS_A_SENTENCE, most / 1e6)

    def of_files(self, files: list[Path]) -> float:
        return sum(path.stat().st_size for path in files if path.exists()) / 1e6

    def vocabulary(self, corpus: str) -> float:
        """Return the megabytes of a corpus's vocabulary."""
        return _vocabulary(self.words(corpus))

    def vectors(self, name: str, words: float) -> float:
        """Return the megabytes of a model's vectors, with three copies to work on."""
        model, rows = self.plan.config.model(name), 0.012 * words**0.65
        buckets = model.buckets / 1e6 if isinstance(model, FastText) else 0
        return float(4 * model.dimensions * (4 * rows + buckets))

    def period_vectors(self, name: str, periods: list[str]) -> list[float]:
        return [self.vectors(name, self.period_words(period)) for period in periods]

    def tokenising(self) -> dict[str, Callable[..., int]]:
        def words(wildcards: Any) -> float:
            batch = self.plan.batch(wildcards)
            return self.of_files(batch.files) * WORDS_A_FILE_BYTE / batch.share[1]

        tagged = self.plan.is_tagged
        return needs(
            lambda w: 500 + 500 * tagged(w.corpus) + _vocabulary(words(w)),
            lambda w: words(w) * (0.1 + PARSING_MINUTES * tagged(w.corpus)),
        )

    def one_pass(self, corpus: str | None = None) -> dict[str, Callable[..., int]]:
        """Return the needs of reading a corpus's shards once: by default, the wildcard's."""
        return needs(
            lambda w: 400 + self.vocabulary(corpus or w.corpus),
            lambda w: 0.02 * self.words(corpus or w.corpus),
        )

    def training(
        self, corpus: str, models: Callable[[Any], int] = lambda _: 1
    ) -> dict[str, Callable[..., int]]:
        """Return the needs of training so many of the wildcard's model, on its periods if any."""

        def estimate(wildcards: Any) -> tuple[float, float]:
            periods = filter(None, map(wildcards.get, ["period", "later"]))
            whole, model = self.words(corpus), self.plan.config.model(wildcards.model)
            words = self.period_words(*periods) if wildcards.get("period") else whole
            a_word, table = 0.1 * max(model.dimensions / 100, 1), 0.0
            if isinstance(model, Embedding):
                a_word *= model.epochs * (2.3 if isinstance(model, FastText) else 1)
            elif isinstance(model, NdlModel):
                words = min(words, model.max_events * WORDS_A_SENTENCE / 1e6)
            else:
                a_word, table = 3 * a_word, 5 * _vocabulary(words)
            megabytes = 400 + _vocabulary(whole) + self.vectors(wildcards.model, words) + table
            return megabytes, 1 + whole / 50 + models(wildcards) * words * a_word

        return needs(lambda w: estimate(w)[0], lambda w: estimate(w)[1])


def _vocabulary(words: float) -> float:
    """A vocabulary grows by Heaps' law."""
    return float(35 * words**0.65)


@cache
def _words_by_year(selection: Path, _written: int) -> dict[int, int]:
    import pandas as pd

    try:
        documents = pd.read_parquet(selection, columns=["year", "words"])
    except (OSError, ValueError):  # a killed run left half of it
        return {}
    return dict(documents.groupby("year")["words"].sum())
