import math
import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genuslab.config.genericity import Bert
from genuslab.config.mentions import Mentions
from genuslab.json_files import read_json
from genuslab.mentions.contexts import Context, hidden_by, text_contexts
from genuslab.mentions.sampling import thin_sample
from genuslab.studies.conditions import PLAIN, mentions_for
from genuslab.workflow.models import model_folder

MENTIONS_IN_JOB = 500


def run(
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
    """Encoding mentions with BERT"""
    thinned = thin_sample(pd.read_parquet(sample), settings.max_mentions, limits)
    # A small sample needs few of the jobs, each of which has to load the model. They come
    # in pairs, or a core would wait for the last.
    used = min(parts, 2 * math.ceil(max(len(thinned), 1) / MENTIONS_IN_JOB / 2))
    # A document's mentions stay together, so that a context that they share is encoded once.
    own = thinned.index[thinned.groupby(["shard", "document"]).ngroup() % used == part]
    if not any(mentions_for(each, thinned).index.isin(own).any() for each in settings.maskings):
        np.savez(vectors)
        return

    # oneDNN would keep 300 MB of code for shapes of batches that do not come again.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")
    from genuslab.vectors.bert.encoder import Encoder

    settings = settings.model_copy(update={"precision": read_json(encoder)["precision"]})
    model = Encoder(model_folder(encoder), settings)
    wanted: list[Context] = []
    groups = {}
    for masking in settings.maskings:
        mentions = mentions_for(masking, thinned)
        mentions = mentions[mentions.index.isin(own)]
        hidden = hidden_by(masking, pd.read_parquet(marks)) if masking != PLAIN else None
        mask = model.mask_token if hidden is not None else ""
        contexts = text_contexts(mentions, shards, settings.windows, hidden, mask)
        groups[masking] = len(wanted), mentions.index.to_numpy(np.int64)
        wanted += [context for condition in settings.conditions for context in contexts[condition]]
    # In one call, since a context without pronouns is the same in two maskings.
    matrix, cut = model.encode([each[0] for each in wanted], [each[1:] for each in wanted])

    arrays: dict[str, Any] = {}
    for masking, (first, ids) in groups.items():
        shape = len(settings.conditions), len(ids)
        rows = first + np.arange(math.prod(shape)).reshape(shape)
        arrays |= {f"{masking}.mentions": ids, f"{masking}.vectors": matrix[rows]}
        arrays[f"{masking}.cut"] = cut[rows]
    np.savez(vectors, **arrays)
