"""Study 4: BERT vectors in more and more context (Schmitz, Ochs, Müller-Spitzer & Rüdiger)."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from genuslab.config.models import Encoding
from genuslab.config.section import as_list, distinct
from genuslab.config.settings import Common
from genuslab.mentions.classes import Masking
from genuslab.studies.genericity import CLOSER, ComparingStudy, Maskings, Windows

MENTIONS_IN_JOB = 1000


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

    @property
    def encoding_jobs(self) -> int:
        return max(2, math.ceil(self.max_mentions / MENTIONS_IN_JOB))

    @model_validator(mode="after")
    def _some_context(self) -> Self:
        if not self.conditions:
            raise ValueError("windows and contexts are both empty")
        return self


class Settings(Common):
    bert: Bert = Bert()
    """Study 4: the encoder and its contexts."""


class Study(ComparingStudy[Settings]):
    title = "BERT"
    settings = Settings
    published = "Schmitz et al., in preparation", f"In BERT, {CLOSER}, whatever the context"

    @property
    def most_mentions(self) -> int:  # type: ignore[override]
        return self.config.bert.max_mentions
