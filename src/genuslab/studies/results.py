"""A step's tables, kept as Parquet until the report writes them out."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

Tables = dict[str, pd.DataFrame]
Row = dict[str, Any]


def table_of(rows: Iterable[Row], columns: str) -> pd.DataFrame:
    """A column that a row lacks is empty there."""
    return pd.DataFrame(list(rows), columns=columns.split())


def concatenate(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Empty tables are left out, as their columns have no type and would undo the others'."""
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
