"""Threads, memory and run time of each step, from the size of what it reads.

The figures are those of benchmarks/scale.py, with a margin: see docs/cluster.md.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from genuslab.config.models import Embedding, FastText, Model
from genuslab.workflow.plan import Plan

MEMORY_MARGIN = 1.5
# A cluster's nodes may be slow and its disks busy.
TIME_MARGIN = 4
FEWEST_MINUTES = 10

SHARD_BYTES_A_WORD = 5.4
WORDS_A_SENTENCE = 16
# What XML and compression leave of a byte is unknown before it is read, so this is generous.
WORDS_A_FILE_BYTE = 0.6
TAGGING_MINUTES = 1.7


class Needs(NamedTuple):
    megabytes: float
    minutes: float
    threads: int = 1


def resources(plan: Plan, step: str) -> dict[str, Callable[..., int]]:
    """For a rule's `resources`. Each further attempt gets twice as much."""

    def mem_mb(wildcards: Any, attempt: int) -> int:
        megabytes = needs(plan, step, wildcards).megabytes * MEMORY_MARGIN
        return 100 * math.ceil(megabytes / 100) << (attempt - 1)

    def runtime(wildcards: Any, attempt: int) -> int:
        minutes = needs(plan, step, wildcards).minutes * TIME_MARGIN
        return max(math.ceil(minutes), FEWEST_MINUTES) << (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}


def threads(plan: Plan, step: str) -> Callable[[Any], int]:
    return lambda wildcards: needs(plan, step, wildcards).threads


def needs(plan: Plan, step: str, wildcards: Any) -> Needs:
    """Sizes are in millions."""
    config = plan.config
    old, new = (_words(plan, corpus) for corpus in ("historical", "modern"))
    events = min(new / WORDS_A_SENTENCE, config.ndl.max_events / 1e6)
    match step:
        case "tokenise":
            batch = plan.batch(wildcards)
            size = sum(path.stat().st_size for path in batch.files if path.exists())
            words = size * WORDS_A_FILE_BYTE / batch.share[1] / 1e6
            tagging = plan.is_tagged(wildcards.corpus)
            return Needs(
                500 + 500 * tagging + _types(words), words * (0.1 + TAGGING_MINUTES * tagging)
            )
        case "select" | "survey" | "find_targets" | "find_mentions":
            return Needs(400 + _types(max(old, new)), 0.01 * (old + new))
        case "train_period" | "train_shuffled":
            # A job may train several seeds, and each again without a dominant source.
            models = 2 * len(plan.seed_groups(wildcards.model)[0])
            return _training(config.model(wildcards.model), old, models)
        case "train_modern":
            return _training(config.model(wildcards.model), new)
        case "target_senses" | "noun_senses" if config.senses.vectors == "bert":
            return Needs(2000 + _types(max(old, new)), 60)
        case "change" | "other_model" | "lean" | "target_senses":
            model = config.model(wildcards.get("model", config.change.model))
            periods = len(config.change.periods)
            megabytes = _matrices(model, old / periods) * periods * config.change.seeds
            return Needs(500 + _types(old) + megabytes, 1 + old / 50)
        case "label_mentions" | "attach_labels" | "mask_mentions":
            return Needs(1000, 1 + min(new / 4, config.mentions.parse_budget / 100))
        case "ndl":
            return Needs(
                800 + _types(new) + 1500 * events,
                1 + 25 * events + new / 50,
                1 + min(int(4 * events), 3),
            )
        case "ndl_shuffles":
            minutes = events * config.ndl.permutations / 25 + new / 50
            return Needs(500 + _types(new) + 1000 * events, 1 + minutes)
        case "parse":
            return Needs(1500, 3 * TAGGING_MINUTES)
        case "latent_model":
            words = _words(plan, plan.substitutes_corpus)
            return Needs(1000 + 8 * _types(words), 5 + words)
        case "evaluate":
            return Needs(1000 + _matrices(config.model(wildcards.model), new), 5)
        case "instance_vectors" | "noun_senses":
            return Needs(
                500 + _types(new) + _matrices(config.model(config.instance_vectors.model), new),
                2 + new / 50,
            )
        case "encode":
            passes = len(config.bert.conditions) * len(config.bert.maskings)
            return Needs(1600, 1 + min(new, 3) * passes / 2)
        case "bert":
            return Needs(600 + config.bert.max_mentions / 10, 1 + config.bert.max_mentions / 2000)
        case _:
            return Needs(600 + _types(max(old, new)) / 2, 2)


def _words(plan: Plan, corpus: str) -> float:
    """Snakemake asks when a job is due, and by then its corpus is tokenised."""
    files = [path for shard in plan.tokenised(corpus) for path in shard.glob("sentences.*")]
    return sum(path.stat().st_size for path in files) / SHARD_BYTES_A_WORD / 1e6


def _types(words: float) -> float:
    """Megabytes for the vocabulary, which grows by Heaps' law."""
    return float(35 * words**0.65)


def _rows(words: float) -> float:
    """Words that are frequent enough for a vector."""
    return float(0.012 * words**0.65)


def _matrices(model: Model, words: float) -> float:
    """Megabytes for a model's vectors, and two copies to work on."""
    buckets = model.buckets / 1e6 if isinstance(model, FastText) else 0
    return 4 * model.dimensions * (3 * _rows(words) + buckets)


def _training(model: Model, words: float, models: int = 1) -> Needs:
    megabytes = 400 + _types(words) + _matrices(model, words)
    if isinstance(model, Embedding):
        a_word = 0.08 * model.epochs * (3 if isinstance(model, FastText) else 1)
    else:
        # The table of pairs outweighs the vectors.
        a_word, megabytes = 0.4, megabytes + 5 * _types(words)
    return Needs(megabytes, 1 + models * words * a_word * max(model.dimensions / 100, 1))
