"""Which documents of a corpus are kept, and the shards without the others."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from genuslab.corpus.files import distinct_doc_id
from genuslab.corpus.store import DOCUMENTS, SENTENCES, TYPES, Shard, dated_within
from genuslab.corpus.survey import file_records
from genuslab.corpus.tokenising import CHECKSUMS, write_counts

_WHOLE = ["shard", "file_number", "doc_id", "year"]


def select_documents(
    shards: list[Path],
    years: list[tuple[int, int] | None],
    drop_duplicates: bool,
    max_documents: int | None,
    seed: int,
    is_labelled: Callable[[str], bool] = lambda _: False,
) -> pd.DataFrame:
    """A row for each row of the shards' documents. Parts share the fate of their document.

    `years` limit each shard. `dropped` is empty or the reason, and a duplicate has the
    `original_file` and `original_doc_id`. A document whose `doc_id` `is_labelled` is kept
    beside the sample of `max_documents`.
    """
    rows = pd.concat(map(_documents, range(len(shards)), shards, years), ignore_index=True)
    rows = _with_distinct_names(rows, shards)
    number = rows.groupby(_WHOLE, dropna=False, sort=False).ngroup().to_numpy()
    whole = rows.drop_duplicates(_WHOLE).reset_index(drop=True)

    earliest_first = whole[whole["dropped"] == ""].sort_values("year", kind="stable")
    repeats = earliest_first["checksum"].duplicated()
    originals = earliest_first[~repeats].set_index("checksum")
    for column in ("file", "doc_id"):
        found = originals[column].reindex(earliest_first.loc[repeats, "checksum"]).to_numpy()
        whole[f"original_{column}"] = pd.Series(found, repeats.index[repeats], dtype="str")
    if drop_duplicates:
        whole.loc[repeats.index[repeats], "dropped"] = "duplicate"

    left = whole.loc[whole["dropped"] == "", "checksum"]
    whole["beyond_sample"] = False
    if max_documents and len(left) > max_documents:
        # By the text, so that the sample does not depend on the order or the names of files.
        lots = left.map(lambda checksum: hashlib.sha256(f"{seed} {checksum}".encode()).hexdigest())
        whole.loc[lots.sort_values(kind="stable").index[max_documents:], "beyond_sample"] = True
        beyond = whole.loc[whole["beyond_sample"], "doc_id"]
        whole.loc[beyond.index[~beyond.map(is_labelled).astype(bool)], "dropped"] = "sample"

    fates = whole[["dropped", "beyond_sample", "original_file", "original_doc_id"]].iloc[number]
    return rows.drop(columns=["dropped", "checksum"]).join(fates.reset_index(drop=True))


def keeps_as_labelled(selection: Path, is_labelled: Callable[[str], bool]) -> bool:
    """Say whether a saved selection is the one that these labelled documents would give."""
    try:
        beyond = pd.read_parquet(selection).query("beyond_sample")
    except (OSError, ValueError, NameError):  # there is none yet, or it is not whole
        return False
    return bool((beyond["doc_id"].map(is_labelled).astype(bool) == (beyond["dropped"] == "")).all())


def _documents(number: int, shard: Path, years: tuple[int, int] | None) -> pd.DataFrame:
    columns = ["file_number", "doc_id", "year", "part", "file", "title", "words"]
    rows = Shard(shard).documents[columns].assign(shard=number)
    outside = rows["year"].notna() & ~dated_within(rows, years) if years else [False] * len(rows)
    rows["dropped"] = pd.array(np.where(outside, "years", ""), "str")
    return rows.join(pd.read_parquet(shard / CHECKSUMS))


def _with_distinct_names(rows: pd.DataFrame, shards: list[Path]) -> pd.DataFrame:
    """Only now that all shards are there is it known which files share a name."""
    names = {(each["shard"], each["file_number"]): each["file"] for each in file_records(shards)}
    files = [names[key] for key in zip(rows["shard"], rows["file_number"], strict=True)]
    doc_ids = list(map(distinct_doc_id, rows["doc_id"], files))
    return rows.assign(file=pd.array(files, "str"), doc_id=pd.array(doc_ids, "str"))


def copy_shards(sources: list[Path], targets: list[Path], selection: pd.DataFrame) -> None:
    """The shards with the documents that `select_documents` keeps, under the names it gives."""
    for number, (source, target) in enumerate(zip(sources, targets, strict=True)):
        rows = selection[selection["shard"] == number]
        keep = (rows["dropped"] == "").to_numpy(bool)
        copy_shard(source, target, keep)
        names = {column: rows[column].array[keep] for column in ("file", "doc_id")}
        documents = pd.read_parquet(target / DOCUMENTS).assign(**names)
        (target / DOCUMENTS).unlink()  # it may be a link to the source
        documents.to_parquet(target / DOCUMENTS)


def copy_shard(source: Path, target: Path, keep: NDArray[np.bool_]) -> None:
    """The shard with only these documents, numbered anew."""
    target.mkdir(parents=True, exist_ok=True)
    for name in (SENTENCES, TYPES, DOCUMENTS):
        # Writing through an earlier link would change the source.
        (target / name).unlink(missing_ok=True)
        if keep.all():
            _link(source / name, target / name)
    if keep.all():
        return
    shard, schema = Shard(source), pq.read_schema(source / SENTENCES)
    numbers = (np.cumsum(keep) - 1).astype(np.int32)
    with pq.ParquetWriter(target / SENTENCES, schema, compression="zstd") as writer:
        for whole in shard.blocks(schema.names):
            block = whole.filter(keep[whole["document"].to_numpy()])
            if not len(block):
                continue
            # A paragraph's number is the row of its first sentence.
            old = block["paragraph"].to_numpy()
            renumbered = {
                "document": numbers[block["document"].to_numpy()],
                "paragraph": np.searchsorted(old, old),
            }
            columns = [renumbered.get(name, block[name]) for name in schema.names]
            writer.write_table(pa.table(columns, schema=schema), row_group_size=len(block))
    write_counts(target, shard.forms, shard.documents[keep].reset_index(drop=True))


def _link(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:  # not every file system has links
        shutil.copyfile(source, target)
