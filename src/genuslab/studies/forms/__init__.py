"""The study `forms`: how writers refer to people, counted over the whole corpus."""

from genuslab.config.section import File, Section
from genuslab.resources import CONFIGS


class Forms(Section):
    other_forms: File = CONFIGS / "other_forms.tsv"
