"""Where the targets' tokens are, and which sources supply them."""

from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.periods import Period
from genuslab.corpus.store import Shard, all_documents, dated_within
from genuslab.corpus.targets import Targets, normal_spelling
from genuslab.corpus.words import WordView
from genuslab.errors import UserError, suggestion
from genuslab.files.tables import column_name

_INTERNAL = {"shard", "document", "file_number", "part", "words"}


def historical_view(shards: list[Path], words: Words, targets: Targets) -> WordView:
    return WordView(shards, words, normal_spelling, targets.spellings)


def find_targets(shards: list[Path], words: Words, targets: Targets) -> pd.DataFrame:
    """Each token of a target: its `word` in the models, and its place in the store."""
    corpus = historical_view(shards, words, targets)
    wanted = {corpus.types[word]: word for word in targets.words.values()}
    found = []
    for shard, folder in enumerate(shards):
        for number, block in enumerate(Shard(folder).blocks(corpus.columns)):
            sentences = corpus.aligned(shard, block)
            places = np.flatnonzero(np.isin(sentences.ids, list(wanted)))
            rows = sentences.sentence_of_tokens()[places]
            columns = {
                "word": pd.array([wanted[each] for each in sentences.ids[places]], "str"),
                "document": block["document"].to_numpy()[rows],
                "row": rows,
                "token": places - sentences.bounds[rows],
            }
            found.append(pd.DataFrame(columns).assign(shard=shard, block=number))
    return pd.concat(found, ignore_index=True)


def sourced_documents(shards: list[Path], column: str) -> pd.DataFrame:
    """All documents with their `source`. One with an empty cell has its file as its source."""
    documents = all_documents(shards)
    if column_name(column) not in documents:
        columns = [name for name in documents if name not in _INTERNAL]
        hint = suggestion(column, columns) or f" It has {', '.join(columns)}."
        raise UserError(f'change.source: the historical corpus has no column "{column}".{hint}')
    source = documents[column_name(column)].astype("str").fillna("")
    return documents.assign(source=source.where(source != "", documents["file"]))


def tokens_in(period: Period, tokens: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """The period's tokens, with their documents' columns."""
    columns = ["shard", "document", "source", "genre", "doc_id", "year", "title"]
    return tokens.merge(documents.loc[dated_within(documents, period), columns])


def dominant_sources(tokens: pd.DataFrame) -> pd.DataFrame:
    """A row for each `word` with a `source` that supplies over half of its tokens."""
    counts = tokens.groupby(["word", "source"]).size().reset_index(name="supplied")
    counts["remaining"] = counts.groupby("word")["supplied"].transform("sum") - counts["supplied"]
    return counts[counts["supplied"] > counts["remaining"]]
