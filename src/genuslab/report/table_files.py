"""Writing the tables for R, with one more that explains their columns."""

from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from genuslab.files.tsv import write_table
from genuslab.resources import DATA
from genuslab.studies.results import Tables

COLUMNS = "columns"


@cache
def descriptions() -> dict[str, Any]:
    """The `recurring` columns, and by topic each table's `row` and `columns`."""
    return dict(yaml.safe_load((DATA / "tables.yaml").read_text("utf-8")))


def column_table(tables: Tables) -> pd.DataFrame:
    """A row for each column of these tables, and of this one."""
    topics = descriptions()["topics"].values()
    described = {name: table for topic in topics for name, table in topic.items()}
    own, rows = ["table", "row", "column", "meaning"], []
    for name, columns in sorted({**tables, COLUMNS: own}.items()):
        table = described.get(name, {"row": "", "columns": {}})
        for column in columns:
            meaning = table["columns"].get(column) or descriptions()["recurring"].get(column, "")
            rows.append([name, table["row"], column, meaning.replace("`", "")])
    return pd.DataFrame(rows, columns=own)


def write_tables(tables: Tables, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, table in (tables | {COLUMNS: column_table(tables)}).items():
        with (folder / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            write_table(table, file)
