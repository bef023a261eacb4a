"""A run's labelled mentions, from the rules' files and the people's."""

from pathlib import Path

import pandas as pd

from genuslab.mentions.classes import RULES
from genuslab.studies.results import concatenate


def read_labelled(by_rules: list[Path], by_people: Path | None) -> pd.DataFrame:
    """People's labels win."""
    tables = [pd.read_parquet(path).assign(labelled_by=RULES) for path in by_rules]
    if by_people:
        people = pd.read_parquet(by_people).drop(columns="rule_class")
        tables = [people, *(table[~table["key"].isin(people["key"])] for table in tables)]
    return concatenate(tables)
