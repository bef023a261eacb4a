"""Study 3: a mention is the mean of the words around it (Schmitz 2024)."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, get_args

from pydantic import Field

from genuslab.config.models import Model, VectorModel
from genuslab.config.section import File, Section
from genuslab.config.settings import Common
from genuslab.mentions.classes import Masking
from genuslab.studies.genericity import CLOSER, ComparingStudy, Maskings, Windows
from genuslab.studies.study import existing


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


class Settings(Common):
    instance_vectors: InstanceVectors = InstanceVectors()
    """Study 3: the windows."""


class Study(ComparingStudy[Settings]):
    title = "Instance vectors"
    settings = Settings
    published = "Schmitz 2024", f"In instance vectors, {CLOSER}"
    # The talk states no number for these, so they stand beside both of ours.
    published_cosines = {
        "window_2": (0.415, 0.377, 0.525),
        "window_5": (0.590, 0.566, 0.726),
        "window_8": (0.776, 0.632, 0.583),
    }

    def user_files(self) -> Iterator[Path]:
        if path := self.config.instance_vectors.pretrained:
            yield from existing("instance_vectors.pretrained", [path])

    def word_models(self, corpus: str) -> list[Model]:
        return [self.config.model(self.config.instance_vectors.model)] * (corpus == self.corpus)
