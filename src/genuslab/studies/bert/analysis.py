"""Encoding the sampled mentions in several jobs, and comparing their vectors."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from genuslab.mentions.classes import PLAIN, Masking
from genuslab.mentions.contexts import hidden_by, text_contexts
from genuslab.studies.bert import Bert
from genuslab.studies.genericity.comparison import MentionComparison, headed
from genuslab.studies.genericity.conditions import Condition, mentions_for
from genuslab.studies.tables import Tables, stack

if TYPE_CHECKING:
    from genuslab.vectors.bert.encoder import Encoder

STUDY = "bert"
FEWEST_IN_JOB = 500


def share_of_job(
    sample: pd.DataFrame, settings: Bert, part: int, parts: int
) -> dict[Masking, pd.DataFrame]:
    """Return, for each masking, the mentions that one of the jobs encodes."""
    # A small sample needs few of the jobs, each of which has to load the model. They come
    # in pairs, or a core would wait for the last.
    used = min(parts, 2 * math.ceil(max(len(sample), 1) / FEWEST_IN_JOB / 2))
    # A document's mentions stay together, so that a context that they share is encoded once.
    own = sample.index[sample.groupby(["shard", "document"]).ngroup() % used == part]
    wanted = {masking: mentions_for(masking, sample) for masking in settings.maskings}
    return {masking: rows[rows.index.isin(own)] for masking, rows in wanted.items()}


def encoded_arrays(
    own: dict[Masking, pd.DataFrame],
    shards: list[Path],
    marks: pd.DataFrame | None,
    model: "Encoder",
    settings: Bert,
) -> dict[str, Any]:
    """Return each masking's mentions, their vectors by context, and which contexts were cut."""
    wanted: list[tuple[str, int, int]] = []
    firsts = {}
    for masking, mentions in own.items():
        hidden = hidden_by(masking, marks) if masking != PLAIN else None
        mask = model.mask_token if hidden is not None else ""
        contexts = text_contexts(mentions, shards, settings.windows, hidden, mask)
        firsts[masking] = len(wanted)
        wanted += [context for condition in settings.conditions for context in contexts[condition]]
    # In one call, since a context without pronouns is the same in two maskings.
    matrix, cut = model.encode([each[0] for each in wanted], [each[1:] for each in wanted])
    arrays: dict[str, Any] = {}
    for masking, mentions in own.items():
        shape = len(settings.conditions), len(mentions)
        rows = firsts[masking] + np.arange(math.prod(shape)).reshape(shape)
        arrays[f"{masking}.mentions"] = mentions.index.to_numpy(np.int64)
        arrays |= {f"{masking}.vectors": matrix[rows], f"{masking}.cut": cut[rows]}
    return arrays


def bert_tables(
    sample: pd.DataFrame, jobs: list[Mapping[str, Any]], settings: Bert, compare: MentionComparison
) -> Tables:
    """Compare the classes in each condition, given the `encoded_arrays` of all jobs."""
    results, parts = [], [arrays for arrays in jobs if arrays]
    for masking in settings.maskings:
        mentions = mentions_for(masking, sample)
        for place, context in enumerate(settings.conditions):
            matrix, cut = np.zeros((0, 0), np.float32), np.zeros(0, bool)
            if len(mentions):
                ids = np.concatenate([part[f"{masking}.mentions"] for part in parts])
                rows = pd.Series(range(len(ids)), ids).loc[mentions.index].to_numpy()
                matrix, cut = (
                    np.concatenate([part[f"{masking}.{name}"][place] for part in parts])[rows]
                    for name in ("vectors", "cut")
                )
            condition = Condition(context, masking)
            counts = pd.DataFrame([{"mentions": len(mentions), "cut": cut.sum()}], dtype="Int64")
            results.append(compare(STUDY, condition, mentions, matrix))
            results.append(headed({"contexts": counts}, study=STUDY, condition=str(condition)))
    return stack(results)
