"""What a mention's document says of it, such as its year, its speaker or its party."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from genuslab.files.tables import column_name
from genuslab.mentions.finding import SUBCORPUS
from genuslab.mentions.sampling import BY
from genuslab.studies.forms.variables import require_columns, shard_cells


def all_metadata(shards: list[Path]) -> pd.DataFrame:
    """Return a row of text for each shard and document, with every column that any of them has."""
    tables = {n: pd.DataFrame(shard_cells(folder)) for n, folder in enumerate(shards)}
    table = pd.concat(tables, names=["shard", "document"])
    columns = dict.fromkeys(["file", "doc_id", "year", "title", "genre", *table])
    return table.reindex(columns=list(columns)).astype("str").fillna("")


def metadata_of(mentions: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    """Return each mention's row of a table that is indexed by shard and document."""
    places = pd.MultiIndex.from_frame(mentions[["shard", "document"]])
    return documents.reindex(places).set_axis(mentions.index)


def groups_of_documents(shards: list[Path], variables: list[str]) -> pd.DataFrame:
    """Return each document's value of each variable, and the number of its subcorpus."""
    require_columns({"modern.group_by": variables}, (c for s in shards for c in shard_cells(s)))
    values = all_metadata(shards).reindex(columns=variables, fill_value="")
    return values.add_prefix(BY).assign(
        **{SUBCORPUS: values.groupby([values[name] for name in variables]).ngroup()}
    )


def named_apart(metadata: pd.DataFrame, ours: Iterable[str]) -> pd.DataFrame:
    """Put `own_` before each name that a reader of the table would take for another column."""
    taken, names = {"", *ours}, []
    for name in metadata:
        while column_name(name) in taken:
            name = f"own_{name}"
        taken.add(column_name(name))
        names.append(name)
    return metadata.set_axis(names, axis=1)
