"""The declaration of each table, which stands in the `tables.yaml` of its study's folder.

The manual's list, `columns.tsv` and what `genuslab publish` leaves out all follow from it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Declaration:
    folder: str
    row: str
    """The table has a row for each of these."""
    columns: dict[str, str | None]
    """Each column has its meaning here, unless it is one of the recurring ones."""
    quotes_corpus: bool = False
    further_columns: str = ""
    """A table that ends with columns of the user's gives here the meaning that they all have."""

    def meaning(self, column: str) -> str:
        if column not in self.columns:
            return self.further_columns
        return self.columns[column] or recurring_columns()[column]


@cache
def declarations() -> dict[str, Declaration]:
    found: dict[str, Declaration] = {}
    for path in sorted(FOLDER.glob("**/tables.yaml")):
        for name, table in _read(path).items():
            if name in found:
                raise ValueError(f"{path} declares {name}, which {found[name].folder} has already.")
            found[name] = Declaration(path.parent.name, **table)
    return found


@cache
def recurring_columns() -> dict[str, str]:
    return _read(FOLDER / "recurring_columns.yaml")


def quoting_tables() -> list[str]:
    """Only these tables quote the corpus, so a page that is made without them quotes nothing."""
    return [name for name, table in declarations().items() if table.quotes_corpus]


def _read(path: Path) -> dict[str, Any]:
    return dict(yaml.safe_load(path.read_bytes()))
