from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.settings import Bert, Mentions
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.sampling import thin_sample
from genuslab.tables import read_json
from genuslab.vectors.bert import Encoder
from genuslab.workflow.models import model_folder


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
    # A document's mentions stay together, so that a context that they share is encoded once.
    mentions = mentions[mentions.groupby(["shard", "doc_id"]).ngroup() % parts == part]
    contexts = text_contexts(mentions, shards, settings.windows)
    conditions = [*(f"window_{n}" for n in settings.windows), *settings.contexts]
    wanted = [context for condition in conditions for context in contexts[condition]]

    settings = settings.model_copy(update={"precision": read_json(encoder)["precision"]})
    model = Encoder(model_folder(encoder), settings)
    matrix, cut = model.encode([each[0] for each in wanted], [each[1:] for each in wanted])
    np.savez(
        vectors,
        conditions=conditions,
        mentions=mentions.index.to_numpy(np.int64),
        vectors=matrix.reshape(len(conditions), len(mentions), model.dimensions),
        cut=cut.reshape(len(conditions), len(mentions)),
    )
