"""Word vectors straight from a corpus's files."""

import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from genuslab.config.corpus import Reading
from genuslab.config.models import MODELS, Model
from genuslab.config.section import Language, first_mistake
from genuslab.config.settings import Common
from genuslab.config.workbench import SMALL_PIPELINES
from genuslab.corpus.files import find_files
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.store import Shard
from genuslab.corpus.tokenising import FILES, write_shard
from genuslab.corpus.words import WordView
from genuslab.errors import UserError, suggestion
from genuslab.json_files import read_json
from genuslab.progress import say
from genuslab.resources import default_cache
from genuslab.vectors.models import train_or_refuse
from genuslab.vectors.word_vectors import Vectors


class Training(Reading):
    seed: int = Field(Common.model_fields["seed"].default, ge=0, lt=2**32)
    language: Language = "de"
    """The language decides the tokens, the sentences and the function words."""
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


def train_vectors(model: str, files: str | Path | Iterable[str | Path], **options: Any) -> Vectors:
    """Tokenise a corpus and train one model on all of its text.

    Args:
        model: word2vec, fasttext, glove, counts or ndl.
        files: Files, archives, folders or patterns, in any format that genuslab reads.
        options: The model's settings, such as `dimensions=50`; `seed`; `language`, de or en;
            `spacy_model`; and a corpus's `format`, `layer`, `columns` and `metadata`.

    Returns:
        The vectors of the words that reach `min_count`, the commonest first.
    """
    training, settings = check_options(model, options)
    patterns = [files] if isinstance(files, str | Path) else files
    found = find_files([Path(pattern).expanduser() for pattern in patterns], training)
    for path, reason in found.skipped.items():
        say(f"Skipped {path}: {reason}.")
    pipeline = None
    if settings.lemmas or settings.parse:
        pipeline = fetch_pipeline(training.pipeline, default_cache())
    with tempfile.TemporaryDirectory(prefix="genuslab-") as folder:
        shard, language = Path(folder), training.language
        write_shard(found.files, shard, pipeline, training, language=language, parse=settings.parse)
        records = read_json(shard / FILES)
        for record in records:
            if record["skipped"]:
                say(f"Skipped {record['file']}: {record['skipped']}.")
        if warning := Metadata(training).warning(record["metadata_key"] for record in records):
            say(warning)
        if not Shard(shard).documents["words"].sum():
            raise UserError("There is no text in these files.")
        corpus = WordView([shard], settings, language=language)
        try:
            return train_or_refuse(model, corpus, settings, training.seed, prefix="")
        except MemoryError:
            raise UserError(
                f"There is too little memory for {model}. Lower dimensions, or raise min_count."
            ) from None
