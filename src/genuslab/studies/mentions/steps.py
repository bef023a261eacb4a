"""The steps from the modern corpus to a sample of labelled mentions."""

from pathlib import Path

import pandas as pd

from genuslab.annotation.attaching import attach
from genuslab.annotation.judgement import mention_ids
from genuslab.annotation.labels import read_labels
from genuslab.annotation.verdicts import label_tables, people_labelled
from genuslab.config.mentions import Mentions, Nouns
from genuslab.mentions.classes import RULES
from genuslab.mentions.counting import mention_tables
from genuslab.mentions.finding import SUBCORPUS, choose_nouns, find_candidates, index_of, sparing
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.masking import find_marks
from genuslab.mentions.noun_list import known_nouns
from genuslab.mentions.parsing import label_all, label_candidates
from genuslab.mentions.sampling import complete, draw_sample, selected
from genuslab.progress import say
from genuslab.studies.mentions.documents import PLACE, groups_of_documents, metadata_of, named_apart
from genuslab.studies.model_records import model_folder
from genuslab.studies.tables import concatenate, save_tables


def find_mentions(
    shards: list[Path],
    nouns: Path,
    candidates: Path,
    tables: Path,
    settings: Nouns,
    budget: int,
    seed: int,
    group_by: list[str],
) -> None:
    """Choose the role nouns, and those of their tokens that are to be parsed."""
    table, left_out = choose_nouns(shards, settings)
    save_tables({"nouns_left_out": left_out}, tables)
    table.to_parquet(nouns)
    groups = groups_of_documents(shards, group_by)[SUBCORPUS] if group_by else None
    found = find_candidates(shards, table["noun"].tolist(), budget, seed, groups)
    sparing(found, table, settings.min_tokens, budget).to_parquet(candidates)


def label_mentions(
    nouns: Path,
    candidates: Path,
    pipeline: Path,
    labelled: Path,
    part: int,
    parts: int,
    full: int,
    per_person: int,
) -> None:
    """Parse and label the candidates of some of the nouns."""
    all_nouns = pd.read_parquet(nouns)["noun"].tolist()
    table = pd.read_parquet(candidates)
    own = table[table["noun"].isin(all_nouns[part::parts])]
    labeller = Labeller(index_of(all_nouns), model_folder(pipeline))
    label_candidates(own, labeller, full, per_person).to_parquet(labelled)


def attach_labels(
    shards: list[Path],
    nouns: Path,
    pipeline: Path,
    labelled: Path,
    tables: Path,
    files: list[Path],
    seed: int,
) -> None:
    """Find the mentions that people have labelled, and compare their labels."""
    # A label stays in use when its noun leaves the list.
    index = known_nouns(index_of(pd.read_parquet(nouns)["noun"]).paradigms.values())
    labels, tokens = attach(read_labels(files), shards, index, seed)
    parsed = label_all(tokens, Labeller(index, model_folder(pipeline)))
    mentions = people_labelled(labels, parsed)
    mentions.to_parquet(labelled, index=False)
    results = label_tables(labels, mentions)
    save_tables(results, tables)
    if problems := len(results["label_problems"]):
        say(
            f"Warning: {problems} of {len(labels)} labels do not match the corpus as it is. "
            "`genuslab annotate read` and the report list them."
        )


def sample_mentions(
    shards: list[Path],
    labelled: list[Path],
    people: Path | None,
    sample: Path,
    settings: Mentions,
    people_only: bool,
    group_by: list[str],
) -> None:
    """Limit the size of each class, and match the men with the women."""
    mentions = read_labelled(labelled, people)
    if group_by:
        mentions = mentions.join(groups_of_documents(shards, group_by), on=PLACE)
    draw_sample(mentions, settings, people_only).reset_index(drop=True).to_parquet(sample)


def mask_mentions(shards: list[Path], sample: Path, pipeline: Path, marks: Path) -> None:
    """Find the words that show gender around each sampled mention."""
    mentions = complete(selected(pd.read_parquet(sample), "matched"))
    find_marks(mentions, shards, model_folder(pipeline)).to_parquet(marks)


def count_mentions(
    shards: list[Path],
    nouns: Path,
    labelled: list[Path],
    people: Path | None,
    sample: Path,
    tables: Path,
    settings: Mentions,
) -> None:
    """Count the mentions that were found, parsed and sampled, and list the parsed ones."""
    mentions = read_labelled(labelled, people)
    counted = mention_tables(pd.read_parquet(nouns), mentions, pd.read_parquet(sample), settings)
    listed, metadata = counted["mentions"], metadata_of(mentions, shards)
    listed = listed.assign(id=mention_ids(listed)).join(metadata.filter(["year", "title"]))
    further = metadata.drop(columns=["file", "doc_id", "genre", "year", "title"], errors="ignore")
    save_tables(counted | {"mentions": listed.join(named_apart(further, listed))}, tables)


def read_labelled(by_rules: list[Path], by_people: Path | None) -> pd.DataFrame:
    """Join the rules' labels with the people's, which win where both label a mention."""
    tables = [pd.read_parquet(path).assign(labelled_by=RULES) for path in by_rules]
    if by_people:
        people = pd.read_parquet(by_people).drop(columns="rule_class")
        tables = [people, *(table[~table["key"].isin(people["key"])] for table in tables)]
    return concatenate(tables)
