from pathlib import Path

from genuslab.config.settings import Config
from genuslab.json_files import read_json, write_json
from genuslab.report.figures import draw_figures, save_figure
from genuslab.report.final_tables import final_tables
from genuslab.report.page import render_page
from genuslab.report.provenance import describe_run
from genuslab.studies.results import load_tables, stack
from genuslab.workflow.plan import Plan


def run(
    parts: list[Path],
    models: list[Path],
    page: Path,
    tables: Path,
    figures: Path,
    provenance: Path,
    config: Config,
) -> None:
    """Writing the report"""
    results = final_tables(stack(map(load_tables, parts)))
    tables.mkdir(exist_ok=True)
    for name, table in results.items():
        table.to_csv(tables / f"{name}.tsv", sep="\t", index=False, float_format="%.6g")
    figures.mkdir(exist_ok=True)
    svgs = {name: save_figure(c, figures / name) for name, c in draw_figures(results).items()}

    plan = Plan(config)
    records = {path.stem: read_json(path) for path in models}
    description = describe_run(config, plan.checksums(plan.user_files), records)
    write_json(description, provenance)
    page.write_text(render_page(config, results, svgs, description), encoding="utf-8")
