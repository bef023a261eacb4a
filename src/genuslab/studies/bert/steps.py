"""The steps of study 4."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.mentions import Mentions
from genuslab.mentions.sampling import thin_sample
from genuslab.studies.bert import Bert
from genuslab.studies.bert.analysis import bert_tables, encoded_arrays, share_of_job
from genuslab.studies.genericity.comparison import MentionComparison
from genuslab.studies.model_records import model_folder, model_precision
from genuslab.studies.tables import save_tables


def encode(
    shards: list[Path],
    sample: Path,
    marks: Path | None,
    encoder: Path,
    vectors: Path,
    part: int,
    parts: int,
    settings: Bert,
    limits: Mentions,
) -> None:
    """Encode this job's share of the mentions, in every context and masking."""
    thinned = thin_sample(pd.read_parquet(sample), settings.max_mentions, limits)
    own = share_of_job(thinned, settings, part, parts)
    if not any(map(len, own.values())):
        np.savez(vectors)
        return
    # oneDNN would keep 300 MB of code for shapes of batches that do not come again.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")
    from genuslab.vectors.bert.encoder import Encoder

    settings = settings.model_copy(update={"precision": model_precision(encoder)})
    model, found = Encoder(model_folder(encoder), settings), marks and pd.read_parquet(marks)
    np.savez(vectors, **encoded_arrays(own, shards, found, model, settings))


def bert(
    sample: Path,
    vectors: list[Path],
    tables: Path,
    saved: list[Path],
    settings: Bert,
    limits: Mentions,
    seed: int,
) -> None:
    """Compare the classes in each context and masking, and save their vectors by id."""
    thinned = thin_sample(pd.read_parquet(sample), settings.max_mentions, limits)
    compare = MentionComparison(limits, seed, saved[0].parent)
    save_tables(bert_tables(thinned, list(map(np.load, vectors)), settings, compare), tables)
