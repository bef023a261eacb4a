"""The one step of the study `forms`."""

from pathlib import Path

from genuslab.studies.forms import Forms
from genuslab.studies.forms.analysis import form_tables
from genuslab.studies.forms.counting import Tally, count_shards
from genuslab.studies.forms.variables import require_stored_columns
from genuslab.studies.forms.words import RoleWords
from genuslab.studies.tables import save_tables


def count_forms(
    shards: list[Path],
    tables: Path,
    variables: list[str],
    columns: dict[str, list[str]],
    settings: Forms,
) -> None:
    """Count every reference by a role noun, and compare the groups."""
    require_stored_columns(columns, shards)
    tally = Tally(RoleWords(settings.other_forms, settings.nouns), variables, settings.cluster)
    save_tables(form_tables(count_shards(shards, tally), variables), tables)
