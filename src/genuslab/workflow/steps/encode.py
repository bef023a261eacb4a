import math
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import Bert, Mentions
from genuslab.json_files import read_json
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.sampling import thin_sample
from genuslab.workflow.models import model_folder

MENTIONS_IN_JOB = 250


def run(
    shards: list[Path],
    sample: Path,
    encoder: Path,
    vectors: Path,
    part: int,
    parts: int,
    settings: Bert,
    limits: Mentions,
) -> None:
    """Encoding mentions with BERT"""
    mentions = thin_sample(pd.read_parquet(sample), settings.max_mentions, limits)
    # A small sample needs few of the jobs, each of which has to load the model.
    used = min(parts, max(2, math.ceil(len(mentions) / MENTIONS_IN_JOB)))
    # A document's mentions stay together, so that a context that they share is encoded once.
    mentions = mentions[mentions.groupby(["shard", "document"]).ngroup() % used == part]
    contexts = text_contexts(mentions, shards, settings.windows)
    wanted = [context for condition in settings.conditions for context in contexts[condition]]

    if not wanted:
        np.savez(vectors)
        return

    from genuslab.vectors.bert import Encoder

    settings = settings.model_copy(update={"precision": read_json(encoder)["precision"]})
    model = Encoder(model_folder(encoder), settings)
    matrix, cut = model.encode([each[0] for each in wanted], [each[1:] for each in wanted])
    shape = len(settings.conditions), len(mentions)
    np.savez(
        vectors,
        mentions=mentions.index.to_numpy(np.int64),
        vectors=matrix.reshape(*shape, -1),
        cut=cut.reshape(shape),
    )
