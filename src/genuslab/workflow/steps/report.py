from pathlib import Path

from genuslab.config.settings import Config
from genuslab.json_files import read_json, write_json
from genuslab.report.change_figures import change_figures
from genuslab.report.charts import save_figure
from genuslab.report.final_tables import final_tables
from genuslab.report.genericity_figures import genericity_figures
from genuslab.report.meaning_figures import meaning_figures
from genuslab.report.page import render_page
from genuslab.report.provenance import describe_run
from genuslab.report.publishing import WITH_SENTENCES
from genuslab.studies.results import load_tables, stack


def run(
    parts: list[Path],
    models: list[Path],
    page: Path,
    public: Path,
    tables: Path,
    figures: Path,
    provenance: Path,
    config: Config,
    inputs: Path,
) -> None:
    """Writing the report"""
    results = final_tables(stack(map(load_tables, parts)))
    tables.mkdir(exist_ok=True)
    for name, table in results.items():
        table.to_csv(tables / f"{name}.tsv", sep="\t", index=False, float_format="%.6g")
    figures.mkdir(exist_ok=True)
    charts = change_figures(results) | genericity_figures(results) | meaning_figures(results)
    svgs = {name: save_figure(chart, figures / name) for name, chart in charts.items()}

    records = {path.stem: read_json(path) for path in models}
    description = describe_run(config, read_json(inputs), records)
    write_json(description, provenance)
    page.write_text(render_page(config, results, svgs, description), encoding="utf-8")
    results = {name: table for name, table in results.items() if name not in WITH_SENTENCES}
    public.write_text(render_page(config, results, svgs, description), encoding="utf-8")
