"""Writes the columns in docs/outputs.md from the studies' tables.yaml."""

from collections.abc import Iterator
from pathlib import Path

from genuslab.studies.declarations import declarations, recurring_columns
from genuslab.studies.registry import NAMES, Config

PAGE = Path(__file__).parents[1] / "docs" / "outputs.md"
HEADING = "### Recurring columns\n"


def lines() -> Iterator[str]:
    yield from ["", "| column | meaning |", "| --- | --- |"]
    yield from (f"| `{name}` | {text} |" for name, text in recurring_columns().items())
    studies = Config(name="any", demo={}).all_studies()
    for folder in ["studies", *NAMES]:
        tables = {name: table for name, table in declarations().items() if table.folder == folder}
        if tables:
            topic = studies[folder].title if folder in studies else "Overview and corpus"
            yield from ["", f"### {topic}", "", "| table | a row for each | columns |"]
            yield "| --- | --- | --- |"
        for name, table in tables.items():
            same = next(other for other in tables if tables[other].columns is table.columns)
            recurring = ", ".join(
                f"`{column}`" for column, text in table.columns.items() if not text
            )
            own = [f"`{column}`: {text}" for column, text in table.columns.items() if text]
            own += [f"each further column: {text}" for text in [table.further_columns] if text]
            cell = "<br>".join(filter(None, [recurring, *own]))
            cell = cell if same == name else f"those of `{same}`"
            yield f"| `{name}`{' †' * table.quotes_corpus} | {table.row} | {cell} |"


def reference() -> str:
    start = PAGE.read_text(encoding="utf-8").partition(HEADING)[0]
    return start + HEADING + "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
