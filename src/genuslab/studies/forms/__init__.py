"""The study `forms`: how writers refer to people, counted over the whole corpus."""

from pathlib import Path

from genuslab.config.corpus import Column
from genuslab.config.section import File, Section
from genuslab.config.settings import Common
from genuslab.resources import CONFIGS
from genuslab.studies.study import BaseStudy, existing


class Forms(Section):
    cluster: Column | None = None
    """Intervals and tests allow for this column, such as `speaker`. Unset: for documents."""
    nouns: File | None = None
    """A list of the role nouns to count. Unset, all that genuslab knows are counted."""
    other_forms: File = CONFIGS / "other_forms.tsv"
    """The table of participles and neutral nouns, each with the role noun that it stands for."""


class Settings(Common):
    forms: Forms = Forms()
    """The count of masculines, pairs, stars and other [forms](../docs/forms.md)."""


class Study(BaseStudy[Settings]):
    title = "Forms"
    settings = Settings
    corpus = "modern"

    @property
    def variables(self) -> list[str]:
        return self.config.modern.group_by if self.config.modern else []

    @property
    def columns(self) -> dict[str, list[str]]:
        """The corpus must have these columns, which stand under the settings that name them."""
        cluster = self.config.forms.cluster
        return {"modern.group_by": self.variables, "forms.cluster": [cluster] if cluster else []}

    def user_files(self) -> list[Path]:
        own = self.config.forms
        return existing("forms", [own.other_forms, *filter(None, [own.nouns])])
