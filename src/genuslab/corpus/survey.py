"""The tables that say what was read, and what was left out."""

from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.corpus.files import distinct_names
from genuslab.corpus.store import dated_within
from genuslab.corpus.tokenising import FILES
from genuslab.json_files import read_json

_FILE = ["shard", "file_number"]


def file_records(shards: list[Path]) -> list[dict[str, Any]]:
    """What became of each file of the tokenised shards. `file` is distinct in the whole corpus."""
    records = [
        record | {"shard": shard, "file_number": number}
        for shard, folder in enumerate(shards)
        for number, record in enumerate(read_json(folder / FILES))
    ]
    names = distinct_names(record["location"] for record in records)
    names |= distinct_names(record["location"] for record in records if not record["skipped"])
    return [record | {"file": names[record["location"]]} for record in records]


def survey_tables(
    files: pd.DataFrame, documents: pd.DataFrame, years: tuple[int, int] | None
) -> dict[str, pd.DataFrame]:
    """The tables by name. `files` come from `file_records`, `documents` from `select_documents`."""
    kept = documents["dropped"] == ""
    first = ~documents.duplicated([*_FILE, "doc_id", "year"])
    undated = first & kept & documents["year"].isna()
    duplicate = first & documents["original_file"].notna()
    counts = {
        "documents": first & kept,
        "parts": kept,
        "words": documents["words"] * kept,
        "undated_documents": undated,
        "unused_documents": first & kept & (~dated_within(documents, years) if years else False),
        "duplicate_documents": duplicate,
        "excluded_documents": first & documents["dropped"].isin(["years", "sample"]),
    }
    by_file = documents[_FILE].assign(**counts, year=documents["year"].where(kept)).groupby(_FILE)
    totals = by_file[list(counts)].sum()
    totals.insert(3, "first_year", by_file["year"].min())
    totals.insert(4, "last_year", by_file["year"].max())

    read = files[files["skipped"] == ""].join(totals, on=_FILE)
    named = ["file", "doc_id", "title"]
    duplicates = documents.loc[duplicate, [*named, "year", "original_file", "original_doc_id"]]
    skipped = files.loc[files["skipped"] != "", ["file", "archive", "skipped"]]
    return {
        "corpora": read[["file", *totals.columns, "format", "document", "archive"]],
        "undated": documents.loc[undated, named],
        "duplicates": duplicates.assign(dropped=~kept[duplicate]),
        "skipped_files": skipped.rename(columns={"skipped": "reason"}),
    }
