"""The list of the studies, and the config that joins their settings."""

from importlib import import_module
from inspect import getdoc
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from genuslab.config.models import MODELS
from genuslab.config.section import as_list
from genuslab.config.settings import Common
from genuslab.studies.study import AnyStudy

# Each has a folder of this name here, and a rule file. It may use the rules of those above it.
NAMES = [
    "forms",
    "change",
    "mentions",
    "ndl",
    "instance_vectors",
    "bert",
    "genericity",
    "senses",
    "workbench",
]

_KINDS: dict[str, type[AnyStudy]] = {
    name: import_module(f"genuslab.studies.{name}").Study for name in NAMES
}


def _joined_settings() -> Any:
    sections = [kind.settings for kind in _KINDS.values() if kind.settings is not Common]
    listable = tuple(name for name, kind in _KINDS.items() if kind.corpus)
    studies: Any = Annotated[list[Literal[listable]], BeforeValidator(as_list)]  # type: ignore[valid-type]
    meaning = "A study runs when it is listed here and its corpus is given."
    fields: dict[str, Any] = {"studies": (studies, Field(list(listable), description=meaning))}
    # Each model of word vectors has a section of its name, unless a study has given it one.
    for name, model in MODELS.items():
        if not any(name in each.model_fields for each in sections):
            meaning = (getdoc(model) or name).splitlines()[0]
            fields[name] = model, Field(model(), description=meaning)
    return create_model("Joined", __base__=tuple(reversed(sections)), **fields)


if TYPE_CHECKING:  # `genuslab check` reads these sections
    from genuslab.studies import change, mentions

    class _Joined(change.Settings, mentions.Settings): ...
else:
    _Joined = _joined_settings()


class Config(_Joined):
    """A config has the common settings and the sections of every study."""

    @property
    def active_studies(self) -> list[str]:
        """These studies are listed under `studies`, and their corpus is given."""
        listed = (name for name in NAMES if name in self.studies)
        return [name for name in listed if self.demo or getattr(self, _KINDS[name].corpus)]

    def all_studies(self) -> dict[str, AnyStudy]:
        """Return every registered study by its name, also those that do not run."""
        chosen = self.active_studies
        chosen += [other for name in chosen for other in _KINDS[name].builds_on]
        return {name: kind(name, self, chosen) for name, kind in _KINDS.items()}

    def running(self) -> dict[str, AnyStudy]:
        return {name: study for name, study in self.all_studies().items() if study.runs}

    @property
    def has_mentions(self) -> bool:
        """This is true if a study uses labelled mentions of role nouns."""
        return "mentions" in self.running()

    @model_validator(mode="after")
    def _something_to_run(self) -> Self:
        if not self.running():
            raise ValueError(
                "no study has its corpus. Give historical.files for the study of change, "
                "or modern.files for the others"
            )
        return self
