from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.corpus.periods import Period
from genuslab.corpus.store import all_documents, dated_within
from genuslab.errors import UserError
from genuslab.studies.results import save_tables


def run(shards: list[Path], tables: Path, corpus: str, years: Period | None) -> None:
    """Counting documents and words"""
    documents = all_documents(shards)
    if not documents["words"].sum():
        raise UserError(f"The {corpus} corpus is empty: {corpus}.files hold no words.")
    undated = documents["year"].isna()
    unused = np.zeros(len(documents), bool)
    if years:
        unused = ~dated_within(documents, years)
        if unused.all():
            raise UserError(_no_dates(documents, years))
    first = documents["part"] == 0
    counted = documents.assign(first=first, undated=undated & first, unused=unused & first)
    table = counted.groupby(["shard", "file_number"]).agg(
        file=("file", "first"),
        documents=("first", "sum"),
        parts=("first", "size"),
        words=("words", "sum"),
        first_year=("year", "min"),
        last_year=("year", "max"),
        undated_documents=("undated", "sum"),
        unused_documents=("unused", "sum"),
    )
    table.insert(0, "corpus", corpus)
    save_tables({"corpora": table}, tables)


def _no_dates(documents: pd.DataFrame, years: Period) -> str:
    dated = documents["year"].dropna()
    if dated.empty:
        return (
            'No document in historical.files has a year. Give a table a column "year", '
            "or put the year into a text file's name, as in faust_1808.txt."
        )
    return (
        f"The documents in historical.files date from {dated.min()} to {dated.max()}, but the "
        f"periods cover {years}. Set change.first_year and change.last_year."
    )
