"""Which role nouns studies 2 to 4 take, how many of their mentions, and whose labels."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from genuslab.config.section import (
    Count,
    File,
    Section,
    as_list,
)
from genuslab.resources import CONFIGS


class Nouns(Section):
    file: File = CONFIGS / "role_nouns.txt"
    """List of role nouns in their masculine citation form."""
    from_corpus: bool = True
    """Add the corpus's other role nouns that are frequent, and not only in the masculine."""
    min_tokens: Count = 30
    """Masculine tokens that such a noun needs, and as many of all its other forms together."""


class Mentions(Section):
    parse_budget: Count = 2000
    """Most sentences parsed for a noun's masculine, and for each number of its feminine."""
    max_per_class: Count = 100
    """Most mentions sampled for a noun, number and class."""
    min_per_class: Count = 5
    """A noun with fewer mentions in a class and number stays out of that class's comparisons."""
    max_per_referent: Count = 5
    """Most mentions of one person in a noun's specific class."""
    min_referents: Count = 3
    """Different surnames that a noun's specific singulars need. Plurals go by document."""

    @model_validator(mode="after")
    def _limits_in_order(self) -> Self:
        if self.max_per_class < self.min_per_class:
            raise ValueError(
                f"max_per_class {self.max_per_class} is below min_per_class {self.min_per_class}"
            )
        return self


class Labels(Section):
    files: Annotated[list[File], BeforeValidator(as_list), Field(min_length=1)]
    """Filled sheets, or a QuickAnnotator export's `data.tsv`: files, folders or patterns."""
    only: bool = False
    """Use people's labels alone. Otherwise the rules label the other mentions."""
