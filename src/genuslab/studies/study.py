"""What a run must know of a study before any job starts. Nothing here loads a heavy library."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from genuslab.config.corpus import Corpus
from genuslab.config.models import Model
from genuslab.config.settings import Common
from genuslab.errors import UserError

OwnSettings = TypeVar("OwnSettings", bound=Common)


class BaseStudy(Generic[OwnSettings]):
    """A folder's `__init__.py` derives its class `Study` from this one."""

    title: ClassVar[str]
    """The report calls the study by this name."""
    settings: ClassVar[type[Common]] = Common
    """This class adds the study's sections to the config."""
    corpus: ClassVar[str] = ""
    """A study that names `historical` or `modern` here can be listed under `studies`."""
    builds_on: ClassVar[tuple[str, ...]] = ()
    """These other folders run whenever this study does."""
    published: ClassVar[tuple[str, str] | None] = None
    """A study that repeats a paper names it, and its finding."""
    report: ClassVar[str] = "genuslab.studies.reporting:BaseReport"
    """This class makes its figures and verdicts, unless its folder has a `report.py`."""

    def __init__(self, name: str, config: OwnSettings, chosen: list[str]) -> None:
        """`chosen` names the listed studies whose corpus is given, and all that they build on."""
        self.name, self.config, self.chosen = name, config, chosen

    @property
    def runs(self) -> bool:
        return self.name in self.chosen

    def corpora(self) -> dict[str, Corpus | None]:
        """Return the corpora that the study reads. Those of the demo have no settings."""
        return {self.corpus: getattr(self.config, self.corpus)} if self.corpus else {}

    def user_files(self) -> Iterable[Path]:
        """Check the user's further files that the study reads, and return them."""
        return []

    def word_models(self, corpus: str) -> list[Model]:
        """Return the models that read this corpus, since they may need it tagged or parsed."""
        return []

    def needs_tags(self, corpus: str) -> bool:
        return any(model.lemmas or model.parse for model in self.word_models(corpus))


AnyStudy = BaseStudy[Any]


def existing(setting: str, files: list[Path]) -> list[Path]:
    """Return the files that a setting names, or say which of them is not there."""
    for path in files:
        if not path.is_file():
            raise UserError(f"{setting}: there is no file {path}.")
    return files
