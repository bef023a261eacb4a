"""Running the workflow as far as a sheet, or the check of filled ones, needs it."""

from pathlib import Path

import pandas as pd

from genuslab.annotation.sheet import choose_mentions, refuse_to_replace, write_sheet
from genuslab.config.mentions import Labels
from genuslab.errors import UserError, suggestion
from genuslab.mentions.contexts import text_contexts
from genuslab.studies.mentions import labelling_jobs
from genuslab.studies.mentions.steps import read_labelled
from genuslab.studies.registry import Config
from genuslab.studies.tables import Tables, load_tables
from genuslab.workflow.config_file import load_config
from genuslab.workflow.launch import run_workflow
from genuslab.workflow.plan import Plan


def new_sheet(
    config: Path, path: Path, size: int, nouns: list[str], gaps_first: bool, guess: bool
) -> int:
    """Write the sheet, and return its number of rows."""
    refuse_to_replace(path)
    plan = _plan_with_mentions(load_config(config))
    folder = plan.work / "mentions"
    run_workflow(plan, config, [folder / "sample.parquet"])
    jobs = labelling_jobs(plan.corpora["modern"].is_small)
    by_rules = [folder / f"labelled-{part}.parquet" for part in range(jobs)]
    mentions = read_labelled(by_rules, folder / "people.parquet" if plan.sheets else None)
    found = set(mentions["noun"])
    if (noun := next((each for each in nouns if each not in found), None)) is not None:
        raise UserError(f'The run has no mention of "{noun}".{suggestion(noun, sorted(found))}')
    mentions = mentions[mentions["noun"].isin(nouns or found)]
    sample = pd.read_parquet(folder / "sample.parquet")
    chosen = choose_mentions(mentions, sample, size, gaps_first, plan.config.mentions)
    if chosen.empty:
        raise UserError("The corpus has no mention of a role noun that is still to be labelled.")
    write_sheet(path, chosen, text_contexts(chosen, plan.shards("modern"), [])["paragraph"], guess)
    return len(chosen)


def label_report(config: Path, sheets: list[Path]) -> Tables:
    """Return the tables about the labels in these sheets, or else in the config's."""
    settings = load_config(config)
    if sheets:
        settings = settings.model_copy(update={"labels": Labels(files=sheets)})
    plan = _plan_with_mentions(settings)
    if not plan.sheets:
        raise UserError(
            "The config names no sheets. Add them below `labels:`, as in `files: [sheets/*.xlsx]`."
        )
    run_workflow(plan, config, [plan.work / "tables" / "labels"])
    return load_tables(plan.work / "tables" / "labels")


def _plan_with_mentions(config: Config) -> Plan:
    plan = Plan(config)
    if not config.has_mentions:
        raise UserError(
            "Only the studies of the generic masculine use labels. Give modern.files, and keep "
            "one of them in `studies`."
        )
    return plan
