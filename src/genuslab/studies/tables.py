"""Making, joining and saving tables. A step keeps them as Parquet for the report."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from genuslab.studies.declarations import declarations

Tables = dict[str, pd.DataFrame]
Row = dict[str, Any]


def declared(name: str, rows: Iterable[Row] = ()) -> pd.DataFrame:
    """Make the table of this name, with its declared columns. One that a row lacks is empty."""
    return pd.DataFrame(list(rows), columns=list(declarations()[name].columns))


def concatenate(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Join tables, but not empty ones, whose columns have no type and would undo the others'."""
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)


def stack(parts: Iterable[Tables]) -> Tables:
    """Put the tables of one name below each other."""
    by_name = defaultdict(list)
    for part in parts:
        for name, table in part.items():
            by_name[name].append(table)
    return {name: concatenate(tables) for name, tables in by_name.items()}


def save_tables(tables: Tables, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_parquet(folder / f"{name}.parquet", index=False)


def load_tables(folder: Path) -> Tables:
    return {path.stem: pd.read_parquet(path) for path in sorted(folder.glob("*.parquet"))}


def insert_after(table: pd.DataFrame, column: str, name: str, values: Any) -> None:
    table.insert(table.columns.get_loc(column) + 1, name, values)


def column_table(tables: Tables) -> pd.DataFrame:
    """Explain each column of these tables, and of this one. All must have been declared."""
    rows = []
    for name, columns in sorted((tables | {"columns": declared("columns")}).items()):
        table = declarations().get(name)
        for column in columns:
            if not table or not table.meaning(column):
                raise LookupError(f"No tables.yaml declares the column {column} of {name}.")
            rows.append([name, table.row, column, table.meaning(column).replace("`", "")])
    return pd.DataFrame(rows, columns=declared("columns").columns)
