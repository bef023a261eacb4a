"""The user's own files that a run reads: checked before any job starts, and known by checksum."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from genuslab.config.settings import Config
from genuslab.corpus.targets import read_targets
from genuslab.errors import UserError
from genuslab.files import ratings
from genuslab.json_files import write_by_content
from genuslab.mentions.noun_list import read_nouns
from genuslab.workflow.checksums import remembered_checksums


@dataclass(frozen=True)
class UserFiles:
    paths: list[Path]
    work: Path
    """The folder in which their checksums are remembered."""

    def checksums(self, files: Iterable[Path | None]) -> dict[str, str]:
        """Of those files that are the user's, and not made by a rule."""
        return {str(path): self._all[str(path)] for path in files if str(path) in self._all}

    def record(self) -> Path:
        """A file of all checksums, which are too many for a command line."""
        return write_by_content(self._all, self.work / "inputs")

    @cached_property
    def _all(self) -> dict[str, str]:
        return remembered_checksums(self.paths, self.work / "checksums.json")


def checked_files(config: Config) -> Iterator[Path]:
    """All but the corpora and the labels. A mistake in one is a UserError."""
    studies = config.active_studies
    if "change" in studies:
        read_targets(config.change.targets)
        yield config.change.targets
        if rated := config.change.ratings:
            ratings.read_ratings(rated.file, ratings.CHANGE)
            yield rated.file
    if config.lean_periods:
        yield from _existing("lean", config.lean.files)
    if config.has_mentions:
        read_nouns(config.nouns.file)
        yield config.nouns.file
    if config.workbench:
        yield from _existing("workbench", config.workbench.files)
    if "ndl" in studies and (path := config.ndl.stereotypicality):
        ratings.read_ratings(path, ratings.STEREOTYPICALITY)
        yield path
    if "instance_vectors" in studies and (path := config.instance_vectors.pretrained):
        yield from _existing("instance_vectors.pretrained", [path])


def _existing(setting: str, files: list[Path]) -> list[Path]:
    for path in files:
        if not path.is_file():
            raise UserError(f"{setting}: there is no file {path}.")
    return files
