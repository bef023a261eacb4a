"""The steps that cluster a word's uses."""

from pathlib import Path

import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.targets import read_targets
from genuslab.corpus.words import WordView
from genuslab.mentions.classes import CONTROLLED
from genuslab.mentions.contexts import hidden_by
from genuslab.studies.change.ensembles import load_ensembles
from genuslab.studies.change.sources import historical_view, sourced_documents
from genuslab.studies.model_records import model_folder, model_precision
from genuslab.studies.senses import Senses
from genuslab.studies.senses.description import Model, empty_tables, sense_tables
from genuslab.studies.senses.role_nouns import chosen_nouns, noun_instances, noun_uses
from genuslab.studies.senses.uses import content_words, period_instances, target_uses
from genuslab.studies.tables import save_tables, stack
from genuslab.vectors.word_vectors import Vectors


def target_senses(
    shards: list[Path],
    tokens: Path,
    models: list[Path],
    encoder: Path | None,
    tables: Path,
    targets: Path,
    periods: list[str],
    source: str | None,
    words: Words,
    settings: Senses,
    seed: int,
) -> None:
    """Cluster the uses of each target of study 1."""
    listed, documents = read_targets(targets), sourced_documents(shards, source)
    corpus, found = historical_view(shards, content_words(words), listed), pd.read_parquet(tokens)
    uses = target_uses(
        shards, found, documents, periods, corpus, settings.max_tokens, settings.window, seed
    )
    model: Model
    if settings.vectors == "bert":
        from genuslab.studies.senses.encoded import Encoded

        assert encoder
        model = Encoded(model_folder(encoder), model_precision(encoder), shards, settings.window)
        names = {word: name for name, word in listed.words.items()}
        uses = model.placed(uses.assign(citation=uses["word"].map(names)))
    else:
        ensembles = load_ensembles(models)
        first_seeds = {period: ensembles[period, ""].members[0] for period in periods}
        model = period_instances(first_seeds, shards, corpus, documents)
        uses = uses[uses["space"].isin(list(model.spaces))]
    results = [
        sense_tables("target", name, uses[uses["word"] == word], model, settings, seed)
        for name, word in listed.words.items()
    ]
    save_tables(stack(results), tables)


def noun_senses(
    shards: list[Path],
    nouns: Path,
    sample: Path,
    vectors: Path | None,
    encoder: Path | None,
    pipeline: Path | None,
    tables: Path,
    pretrained: Path | None,
    words: Words,
    settings: Senses,
    seed: int,
) -> None:
    """Cluster the uses of the most frequent role nouns."""
    mentions, corpus = pd.read_parquet(sample), WordView(shards, content_words(words))
    chosen = chosen_nouns(pd.read_parquet(nouns), mentions, settings)
    uses = noun_uses(mentions[mentions["noun"].isin(chosen)], shards, corpus, settings.window)
    model: Model
    if settings.vectors == "bert":
        from genuslab.mentions.masking import find_marks
        from genuslab.studies.senses.encoded import Encoded

        assert encoder and pipeline
        model = Encoded(model_folder(encoder), model_precision(encoder), shards, settings.window)
        hidden = hidden_by(CONTROLLED, find_marks(uses, shards, model_folder(pipeline)))
        uses = model.placed(uses.assign(citation=uses["form"]), hidden)
    else:
        source = pretrained or vectors
        assert source
        model = noun_instances(Vectors.load(source), shards, corpus)
    results = [
        sense_tables("role_noun", noun, uses[uses["word"] == noun], model, settings, seed)
        for noun in chosen
    ]
    save_tables(stack([empty_tables(), *results]), tables)
