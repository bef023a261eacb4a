"""Running the workflow as far as a sheet, or the check of filled ones, needs it."""

from pathlib import Path

import pandas as pd

from genuslab.annotation.judgement import mention_ids
from genuslab.annotation.labels import sheets_of
from genuslab.annotation.sheet import OUR_COLUMNS, choose_mentions, refuse_to_replace, write_sheet
from genuslab.config.mentions import Labels
from genuslab.errors import UserError, suggestion
from genuslab.mentions.classes import COMPARED, PEOPLE, RULES
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.finding import find_candidates, index_of
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.noun_list import known_nouns, read_nouns
from genuslab.mentions.parsing import label_candidates
from genuslab.mentions.sampling import SELECTIONS, selected, thin_sample
from genuslab.progress import say
from genuslab.studies.genericity import ComparingStudy
from genuslab.studies.genericity.comparison import label_sources
from genuslab.studies.mentions import labelling_jobs
from genuslab.studies.mentions.documents import metadata_of, named_apart
from genuslab.studies.mentions.steps import read_labelled
from genuslab.studies.model_records import model_folder
from genuslab.studies.registry import Config
from genuslab.studies.tables import Tables, concatenate, load_tables
from genuslab.workflow.config_file import load_config
from genuslab.workflow.launch import run_workflow
from genuslab.workflow.plan import Plan


def new_sheet(
    config: Path,
    path: Path,
    size: int,
    nouns: list[str],
    gaps_first: bool,
    guess: bool,
    cores: int | None = None,
) -> int:
    """Write the sheet, and return its number of rows."""
    refuse_to_replace(path)
    plan = _plan_with_mentions(_with_present_sheets(load_config(config)))
    folder, shards = plan.work / "mentions", plan.shards("modern")
    nouns = [_role_noun(noun, plan.config.nouns.file) for noun in nouns]
    run_workflow(plan, config, [folder / "sample.parquet"], cores)
    jobs = labelling_jobs(plan.corpora["modern"].is_small)
    by_rules = [folder / f"labelled-{part}.parquet" for part in range(jobs)]
    mentions = read_labelled(by_rules, folder / "people.parquet" if plan.sheets else None)
    if others := sorted(set(nouns) - set(pd.read_parquet(folder / "nouns.parquet")["noun"])):
        mentions = concatenate([mentions, _parsed(others, plan)]).drop_duplicates("key")
    if absent := sorted(set(nouns) - set(mentions["noun"])):
        raise UserError(f'The corpus has no mention of "{absent[0]}".')
    mentions = mentions[mentions["noun"].isin(nouns)] if nouns else mentions
    # An id takes one label. People's mentions come first, so a labelled id is not offered again.
    mentions = mentions[~pd.Index(mention_ids(mentions)).duplicated()]
    sample = pd.read_parquet(folder / "sample.parquet")
    chosen = choose_mentions(mentions, sample, size, gaps_first, plan.config.mentions)
    if chosen.empty:
        raise UserError("The corpus has no mention of a role noun that is still to be labelled.")
    metadata = metadata_of(chosen, shards).drop(columns="doc_id")
    metadata = named_apart(metadata.loc[:, (metadata != "").any()], OUR_COLUMNS)
    write_sheet(path, chosen, text_contexts(chosen, shards, [])["paragraph"], guess, metadata)
    return len(chosen)


def _with_present_sheets(config: Config) -> Config:
    """Leave out what labels.files names in advance, such as the sheet that is to be written."""
    named = config.labels.files if config.labels else []
    if absent := [pattern for pattern in named if not sheets_of(pattern)]:
        say(f"labels.files: no sheet matches {', '.join(map(str, absent))} yet.")
    files = [pattern for pattern in named if pattern not in absent]
    labels = config.labels.model_copy(update={"files": files}) if config.labels and files else None
    return config.model_copy(update={"labels": labels})


def _role_noun(word: str, listed: Path) -> str:
    """Return the citation form, if labels of this noun can be attached later."""
    if reading := (index := known_nouns(read_nouns(listed))).read(word):
        return reading.noun
    hint = suggestion(word, sorted(index.paradigms))
    raise UserError(f'--noun: "{word}" is no known role noun, and not in nouns.file.{hint}')


def _parsed(nouns: list[str], plan: Plan) -> pd.DataFrame:
    """Find and label the mentions of nouns that the run did not choose."""
    say(f"The run leaves out {', '.join(nouns)}. To study a noun, add it to nouns.file.")
    limits, shards = plan.config.mentions, plan.shards("modern")
    found = find_candidates(shards, nouns, limits.parse_budget, plan.config.seed)
    labeller = Labeller(index_of(nouns), model_folder(plan.work / "models" / "spacy.json"))
    labelled = label_candidates(found, labeller, limits.max_per_class, limits.max_per_referent)
    return labelled.assign(labelled_by=RULES)


def label_report(config: Path, sheets: list[Path], cores: int | None = None) -> Tables:
    """Return the tables about the labels in these sheets, or else in the config's."""
    settings = load_config(config)
    if sheets:
        settings = settings.model_copy(update={"labels": Labels(files=sheets)})
    plan = _plan_with_mentions(settings)
    if not plan.sheets:
        raise UserError(
            "The config names no sheets. Add them below `labels:`, as in `files: [sheets/*.xlsx]`."
        )
    tables, sample = plan.work / "tables" / "labels", plan.work / "mentions" / "sample.parquet"
    run_workflow(plan, config, [tables, sample], cores)
    people = pd.read_parquet(sample.with_name("people.parquet"))
    return load_tables(tables) | {"reach": _reach(plan, people, pd.read_parquet(sample))}


def _reach(plan: Plan, people: pd.DataFrame, sample: pd.DataFrame) -> pd.DataFrame:
    """Count the mentions that people labelled, at each stage on their way into a contrast."""
    rows, labelled = [], [len(people), people["class"].isin(COMPARED).sum()]
    for name, study in plan.studies.items():
        if isinstance(study, ComparingStudy):
            own = thin_sample(sample, study.most_mentions or len(sample), plan.config.mentions)
            for anchors in SELECTIONS:
                used = selected(own, anchors)
                compared = label_sources(used)["label_sources"][PEOPLE].item()
                rows.append(
                    [name, anchors, *labelled, sum(used["labelled_by"] == PEOPLE), compared]
                )
    columns = ["study", "anchors", "labelled", "of_compared_class", "sampled", "in_contrasts"]
    return pd.DataFrame(rows, columns=columns)


def _plan_with_mentions(config: Config) -> Plan:
    plan = Plan(config)
    if not config.has_mentions:
        raise UserError(
            "Only the studies of the generic masculine use labels. Give modern.files, and keep "
            "one of them in `studies`."
        )
    return plan
