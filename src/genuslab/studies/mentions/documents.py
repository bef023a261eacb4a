"""What a mention's document says of it, such as its year, its speaker or its party."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from genuslab.corpus.store import Shard
from genuslab.files.tables import column_name


def metadata_of(mentions: pd.DataFrame, shards: list[Path]) -> pd.DataFrame:
    """Return a row of text for each mention, with every column that any document has."""
    tables = {
        n: Shard(folder).documents.drop(columns=["file_number", "part", "words"]).astype("string")
        for n, folder in enumerate(shards)
    }
    places = pd.MultiIndex.from_frame(mentions[["shard", "document"]])
    return pd.concat(tables).reindex(places).fillna("").astype("str").set_axis(mentions.index)


def named_apart(metadata: pd.DataFrame, ours: Iterable[str]) -> pd.DataFrame:
    """Put `own_` before each name that a reader of the table would take for another column."""
    taken, names = {"", *ours}, []
    for name in metadata:
        while column_name(name) in taken:
            name = f"own_{name}"
        taken.add(column_name(name))
        names.append(name)
    return metadata.set_axis(names, axis=1)
