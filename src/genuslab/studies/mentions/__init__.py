"""Finding, labelling and sampling the mentions of role nouns, which studies 2 to 4 build on."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from genuslab.annotation.labels import label_files, with_documents
from genuslab.config.mentions import Labels, Mentions, Nouns
from genuslab.config.settings import Common
from genuslab.mentions.noun_list import read_nouns
from genuslab.studies.study import BaseStudy


def labelling_jobs(small_corpus: bool) -> int:
    """The split follows from the config, never from the cores, as batches change last digits."""
    return 1 if small_corpus else 4


class Settings(Common):
    nouns: Nouns = Nouns()
    """Studies 2 to 4: which role nouns."""
    mentions: Mentions = Mentions()
    """Studies 2 to 4: how many of their mentions."""
    labels: Labels | None = None
    """Studies 2 to 4: labels by people, which win over the rules'."""


class Study(BaseStudy[Settings]):
    title = "Mentions"
    settings = Settings

    @cached_property
    def sheets(self) -> list[Path]:
        """These files hold people's labels."""
        return label_files(self.config.labels.files) if self.config.labels else []

    def user_files(self) -> Iterator[Path]:
        read_nouns(self.config.nouns.file)
        yield self.config.nouns.file
        yield from with_documents(self.sheets)
