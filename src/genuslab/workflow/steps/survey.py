from pathlib import Path

import pandas as pd

from genuslab.config.corpus import Reading
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.periods import Period
from genuslab.corpus.store import dated_within
from genuslab.corpus.survey import file_records, survey
from genuslab.errors import UserError
from genuslab.json_files import read_json
from genuslab.progress import say
from genuslab.studies.results import save_tables, table_of


def run(
    tokenised: list[Path],
    selection: Path,
    downloads: list[Path],
    tables: Path,
    corpus: str,
    years: Period | None,
    skipped: list[tuple[str, str]],
    reading: Reading,
) -> None:
    """Counting documents and words"""
    rows = file_records(tokenised)
    if warning := Metadata(reading).warning(row["metadata_key"] for row in rows):
        say(warning)
    rows += [
        {"shard": -1, "file_number": -1, "file": name, "archive": "", "skipped": reason}
        for name, reason in skipped
    ]
    files = table_of(rows, "shard file_number file archive format document skipped")
    documents = pd.read_parquet(selection)
    _refuse_if_useless(files, documents[documents["dropped"] == ""], corpus, years)
    results = survey(files, documents, years)
    results["downloads"] = table_of(map(read_json, downloads), "url checksum checksum_from")
    labels = {"skipped_files": "Skipped files", "duplicates": "Duplicate documents"}
    for name, label in (labels | ({"undated": "Undated documents"} if years else {})).items():
        if count := len(results[name]):
            say(f"{label} in the {corpus} corpus: {count:,}. tables/{name}.tsv names them.")
    for table in results.values():
        table.insert(0, "corpus", corpus)
    save_tables(results, tables)


def _refuse_if_useless(
    files: pd.DataFrame, documents: pd.DataFrame, corpus: str, years: Period | None
) -> None:
    if not documents["words"].sum():
        skipped = files[files["skipped"] != ""].head(3).itertuples()
        reasons = "".join(f" {row.file} is {row.skipped}." for row in skipped)
        raise UserError(f"The {corpus} corpus is empty: {corpus}.files hold no words.{reasons}")
    if not years or dated_within(documents, years).any():
        return
    dated = documents["year"].dropna()
    if dated.empty:
        raise UserError(
            'No document in historical.files has a year. Give a table a column "year", put the '
            "year into a text file's name, as in faust_1808.txt, or name a table of files and "
            "years under historical.metadata."
        )
    raise UserError(
        f"The documents in historical.files date from {dated.min()} to {dated.max()}, but the "
        f"periods cover {years}. Set change.first_year and change.last_year."
    )
