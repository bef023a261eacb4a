"""The steps of study 2."""

from pathlib import Path

import pandas as pd

from genuslab.config.mentions import Mentions
from genuslab.files.ratings import STEREOTYPICALITY, read_ratings
from genuslab.mentions.classes import PUBLISHED_CLASSES
from genuslab.mentions.finding import SUBCORPUS
from genuslab.studies.genericity.groups import groupings
from genuslab.studies.ndl import Ndl
from genuslab.studies.ndl.comprehension import comprehension_tables
from genuslab.studies.ndl.events import CorpusEvents, ndl_words
from genuslab.studies.ndl.own_cues import own_cue_tables, own_cues_by_group
from genuslab.studies.ndl.shared_cues import learn_classes, shared_cue_tables
from genuslab.studies.ndl.shuffling import shuffle_tables
from genuslab.studies.tables import save_tables


def ndl(
    shards: list[Path],
    nouns: Path,
    sample: Path,
    marks: Path,
    tables: Path,
    settings: Ndl,
    limits: Mentions,
    seed: int,
) -> None:
    """Learn the cues' weights, and compare the classes."""
    names, mentions = pd.read_parquet(nouns)["noun"].tolist(), pd.read_parquet(sample)
    path = settings.stereotypicality
    ratings = read_ratings(path, STEREOTYPICALITY) if path else {}
    mentions = mentions[mentions["class"].isin(PUBLISHED_CLASSES)]  # no other class has cues
    words = ndl_words(shards, [*names, *mentions["noun"]], settings)
    # First, so that the words are numbered just as for the shuffles.
    corpus = CorpusEvents(words, mentions, settings, seed)
    results = own_cue_tables(words, mentions, found := pd.read_parquet(marks), settings, seed)
    learned = learn_classes(corpus, mentions, settings.rate)
    results |= shared_cue_tables(corpus, mentions, learned, seed)
    results |= comprehension_tables(corpus, learned.get("matched"), settings, ratings)
    if SUBCORPUS in mentions:
        results |= own_cues_by_group(words, groupings(mentions, limits), found, settings, seed)
    save_tables(results, tables)


def ndl_shuffles(
    shards: list[Path], nouns: Path, sample: Path, tables: Path, settings: Ndl, seed: int
) -> None:
    """Learn again and again, each time with the masculines' labels shuffled."""
    names, mentions = pd.read_parquet(nouns)["noun"].tolist(), pd.read_parquet(sample)
    mentions = mentions[mentions["class"].isin(PUBLISHED_CLASSES)]  # no other class has cues
    words = ndl_words(shards, [*names, *mentions["noun"]], settings)
    corpus = CorpusEvents(words, mentions, settings, seed)
    save_tables(shuffle_tables(corpus, mentions, settings, seed), tables)
