"""What a mention's document says of it, such as its year, its speaker or its party."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from genuslab.files.tables import column_name
from genuslab.mentions.finding import SUBCORPUS
from genuslab.mentions.sampling import BY
from genuslab.studies.forms.variables import require_stored_columns, shard_cells

PLACE = ["shard", "document"]


def _documents(shards: list[Path]) -> pd.DataFrame:
    table = pd.concat(dict(enumerate(pd.DataFrame(shard_cells(each)) for each in shards)))
    return table.astype("str").fillna("").rename_axis(PLACE)


def metadata_of(mentions: pd.DataFrame, shards: list[Path]) -> pd.DataFrame:
    """Return a row of text for each mention, with every column that any document has."""
    places = pd.MultiIndex.from_frame(mentions[PLACE])
    return _documents(shards).reindex(places).set_axis(mentions.index)


def groups_of_documents(shards: list[Path], variables: list[str]) -> pd.DataFrame:
    """Return each document's value of each variable, and the number of its subcorpus."""
    require_stored_columns({"modern.group_by": variables}, shards)
    values = _documents(shards).reindex(columns=variables, fill_value="").add_prefix(BY)
    return values.assign(**{SUBCORPUS: values.groupby(list(values)).ngroup()})


def named_apart(metadata: pd.DataFrame, ours: Iterable[str]) -> pd.DataFrame:
    """Put `own_` before each name that a reader of the table would take for another column."""
    taken, names = {"", *ours}, []
    for name in metadata:
        while column_name(name) in taken:
            name = f"own_{name}"
        taken.add(column_name(name))
        names.append(name)
    return metadata.set_axis(names, axis=1)
