"""The options for training one model on some files, outside the workflow."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, ValidationError

from genuslab.config.context import SMALL_PIPELINES, Language
from genuslab.config.corpus import Reading
from genuslab.config.models import MODELS, Model
from genuslab.config.section import first_mistake
from genuslab.config.settings import Common
from genuslab.errors import UserError, suggestion


class Training(Reading):
    seed: int = Field(Common.model_fields["seed"].default, ge=0, lt=2**32)
    language: Language = "de"
    """For tokens, sentences and function words."""
    spacy_model: str | None = None
    """The pipeline for lemmas and dependencies. Unset, the language's usual one."""

    @property
    def pipeline(self) -> str:
        usual = {"de": Common.model_fields["spacy_model"].default, "en": SMALL_PIPELINES["en"]}
        return str(self.spacy_model or usual[self.language])


def check_options(model: str, options: Mapping[str, Any]) -> tuple[Training, Model]:
    """Deal the options out to the reading and to the model. None means the default."""
    if model not in MODELS:
        raise UserError(f'"{model}" is no model. Choose one of {", ".join(MODELS)}.')
    own = MODELS[model].model_fields
    for name in options:
        if name not in own and name not in Training.model_fields:
            hint = suggestion(name, [*own, *Training.model_fields])
            raise UserError(f'{model} has no setting "{name}".{hint} It has {", ".join(own)}.')
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return (
            Training.model_validate({k: v for k, v in given.items() if k not in own}),
            MODELS[model].model_validate({k: v for k, v in given.items() if k in own}),
        )
    except ValidationError as error:
        name, reason = first_mistake(error)
        place = f"{name} is {error.errors()[0]['input']!r}: " if name else ""
        raise UserError(f"{place}{reason}.") from None
