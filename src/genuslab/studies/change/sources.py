"""Where the targets' tokens are, and which sources supply them."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.models import Words
from genuslab.corpus.dates import Period
from genuslab.corpus.store import Shard, all_documents, dated_within
from genuslab.corpus.targets import Targets, normal_spelling
from genuslab.corpus.tokenising import MIXED
from genuslab.corpus.words import WordView
from genuslab.errors import UserError, suggestion
from genuslab.files.tables import column_name

_INTERNAL = {"shard", "document", "file_number", "part", "words"}
_NOBODY = {
    "na",
    "n. n.",
    "n.n.",
    "anonym",
    "anonymus",
    "anonymous",
    "unbekannt",
    "unknown",
    "-",
    "?",
}
_ROW = re.compile(r"(.+):\d+")


def historical_view(shards: list[Path], words: Words, targets: Targets) -> WordView:
    return WordView(shards, words, normal_spelling, targets.spellings)


def find_targets(shards: list[Path], words: Words, targets: Targets) -> pd.DataFrame:
    """Return each token of a target, with its `word` in the models and its place in a shard."""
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


def sourced_documents(shards: list[Path], column: str | None = None) -> pd.DataFrame:
    """Return all documents with their `source`: the column's value, the author, or the work."""
    documents = all_documents(shards)
    if column and column_name(column) not in documents:
        columns = [name for name in documents if name not in _INTERNAL]
        hint = suggestion(column, columns) or f" It has {', '.join(columns)}."
        raise UserError(f'change.source: the historical corpus has no column "{column}".{hint}')
    source = _works(documents)
    for name in filter(documents.__contains__, ["author", column_name(column or "")]):
        values = documents[name].astype("str").fillna("")
        values = values.mask(values.str.lower().isin([*_NOBODY, MIXED]), "")
        # What all documents have in common, such as their one file, sets none of them apart.
        if values.nunique() > 1:
            source = values.where(values != "", source)
    return documents.assign(source=source)


def _works(documents: pd.DataFrame) -> pd.Series:
    """Name each document's work. Those with one file, year and title are one work."""
    file, title, year = documents["file"], documents["title"], documents["year"].fillna(0)
    # The rows of a table without doc_id are only numbered, as in `bibel:17`.
    numbered = [
        (row := _ROW.fullmatch(own)) is not None and row[1] in name
        for own, name in zip(documents["doc_id"], file, strict=True)
    ]
    own = documents["doc_id"].mask(np.array(numbered, bool) | (title != ""), "")
    work = documents.groupby([file, year, title, own]).ngroup()
    full = (file + ", " + (title + own + " " + year.astype("str")).str.strip()).astype("str")
    # The shortest name that no other work has.
    for name in (own, file, title):
        full = name.where((name != "") & (work.groupby(name).transform("nunique") == 1), full)
    return full


def tokens_in(period: Period, tokens: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """Keep the tokens of one period, and add their documents' columns."""
    columns = ["shard", "document", "source", "genre", "doc_id", "year", "title"]
    return tokens.merge(documents.loc[dated_within(documents, period), columns])


def dominant_sources(tokens: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each `word` that has over half of its tokens from one `source`."""
    counts = tokens.groupby(["word", "source"]).size().reset_index(name="supplied")
    counts["remaining"] = counts.groupby("word")["supplied"].transform("sum") - counts["supplied"]
    return counts[counts["supplied"] > counts["remaining"]]
