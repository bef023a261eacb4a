"""The last step of a run, which writes the tables, the figures, the page and the provenance."""

import platform
import re
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

from genuslab.files.tsv import write_table
from genuslab.json_files import read_json, write_json
from genuslab.report.charts import save_figures
from genuslab.studies.declarations import quoting_tables
from genuslab.studies.registry import Config
from genuslab.studies.reporting import charts, final_tables, render_page
from genuslab.studies.tables import Tables, column_table, load_tables, stack
from genuslab.workflow.delivery import PAGE, PUBLIC_PAGE, deliver


def write_report(
    parts: list[Path],
    page: Path,
    public: Path,
    tables: Path,
    figures: Path,
    provenance: Path,
    results: Path,
    config: Config,
    inputs: Path,
) -> None:
    """Make the report from the folders of tables and the models' records, and deliver it."""
    whole = final_tables(config, stack(load_tables(part) for part in parts if part.is_dir()))
    unquoted = {name: table for name, table in whole.items() if name not in quoting_tables()}
    write_tables(whole if config.report.sentences else unquoted, tables)
    svgs = save_figures(charts(config, unquoted), figures, synthetic=bool(config.demo))
    records = {path.stem: read_json(path) for path in parts if path.suffix == ".json"}
    description = describe_run(config, read_json(inputs), records)
    write_json(description, provenance)
    text = render_page(config, unquoted, svgs, description)
    public.write_text(text, "utf-8")
    page.write_text(
        render_page(config, whole, svgs, description) if config.report.sentences else text, "utf-8"
    )
    made = [*tables.glob("*.tsv"), *figures.glob("[!.]*")]
    files = {f"{path.parent.name}/{path.name}": path for path in made}
    deliver(files | {"provenance.json": provenance, PUBLIC_PAGE: public, PAGE: page}, results)


def write_tables(tables: Tables, folder: Path) -> None:
    """Write each table as TSV, and one more that explains their columns."""
    folder.mkdir(exist_ok=True)
    for name, table in (tables | {"columns": column_table(tables)}).items():
        with (folder / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            write_table(table, file)


def describe_run(
    config: Config, inputs: list[dict[str, str]], models: dict[str, dict[str, str]]
) -> dict[str, Any]:
    """Say what a run was made from. Files go by name and checksum, so that it can be passed on."""
    needed = [
        re.split(r"[^\w-]", line)[0] for line in requires("genuslab") or [] if ";" not in line
    ]
    return {
        "config": _without_folders(config.model_dump(mode="json", exclude={"cache"})),
        "inputs": inputs,
        "models": {
            role: {key: value for key, value in record.items() if key not in ("folder", "stamp")}
            for role, record in models.items()
        },
        "versions": {"python": platform.python_version()}
        | {package: version(package) for package in ["genuslab", *needed]},
    }


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_folders(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without_folders(inner) for inner in value]
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value
