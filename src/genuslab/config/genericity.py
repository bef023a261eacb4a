"""The settings of studies 2 to 4."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from genuslab.config.models import Encoding, NdlModel
from genuslab.config.section import (
    Count,
    File,
    Section,
    as_list,
    distinct,
)
from genuslab.config.workbench import VectorModel

Masking = Literal["plain", "no_phrase", "no_phrase_no_pronouns"]
Maskings = Annotated[
    list[Masking], BeforeValidator(as_list), AfterValidator(distinct), Field(min_length=1)
]
Windows = Annotated[list[Count], BeforeValidator(as_list), AfterValidator(distinct)]


class Ndl(NdlModel):
    order: Literal["random", "corpus"] = "random"
    """Order of the events."""
    features_on: Literal["mentions", "nouns"] = "mentions"
    """With `nouns`, every noun adds genus and number cues. The whole corpus is then tagged."""
    features_as_outcomes: bool = False
    """The feature cues are outcomes too."""
    permutations: int = Field(999, ge=0)
    """Retrainings on shuffled labels."""
    lexicon_words: int = Field(5000, ge=0, le=30_000)
    """Frequent words that the comprehension map learns beside the role nouns."""
    stereotypicality: File | None = None
    """Table with the columns `noun` and `stereotypicality`, for the regression."""


class InstanceVectors(Section):
    windows: Annotated[Windows, Field(min_length=1)] = [2, 5, 8]
    """Words on each side of the mention."""
    maskings: Maskings = list(get_args(Masking))
    """What the windows leave out. `plain` is the study as published."""
    across_sentences: bool = False
    """Windows stop at the paragraph's edge, not at the sentence's."""
    model: VectorModel = "fasttext"
    """The word vectors. The model's `lemmas` and `function_words` hold for the windows too."""
    pretrained: File | None = None
    """A file of word vectors to use in place of training them."""


class Bert(Encoding):
    windows: Windows = [2, 5, 8]
    """Contexts of so many words on each side of the mention."""
    contexts: Annotated[
        list[Literal["sentence", "paragraph"]], BeforeValidator(as_list), AfterValidator(distinct)
    ] = ["sentence", "paragraph"]
    """Further contexts."""
    maskings: Maskings = list(get_args(Masking))
    """What is masked. `plain` is the study as published."""
    max_mentions: int = Field(8000, ge=200)
    """Most mentions encoded. The largest classes are thinned first."""

    @property
    def conditions(self) -> list[str]:
        return [*(f"window_{n}" for n in self.windows), *self.contexts]

    @model_validator(mode="after")
    def _some_context(self) -> Self:
        if not self.conditions:
            raise ValueError("windows and contexts are both empty")
        return self
