"""What a run does beside the studies: it trains and tests word vectors, and substitutes."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from genuslab.config.corpus import Corpus
from genuslab.config.models import Model, VectorModels
from genuslab.config.section import File, Language, ModelName, Section, as_list, distinct
from genuslab.config.settings import Common
from genuslab.config.workbench import SMALL_PIPELINES, Evaluation, LatentWeighting
from genuslab.studies.study import BaseStudy, existing

Files = Annotated[list[File], BeforeValidator(as_list), AfterValidator(distinct)]


class Workbench(Section):
    models: Annotated[VectorModels, Field(min_length=1)]
    """Each is trained on the modern corpus, with the settings of its own section."""
    similarity: Files = []
    """Files of word pairs with ratings."""
    analogies: Files = []
    """Files of analogy questions."""
    odd_one_out: Files = []
    """Files of words of which the last does not fit."""
    synonyms: Files = []
    """Files of synonym questions, or a thesaurus."""
    classifier: Files = []
    """Tables of texts with labels."""
    weat: Files = []
    """Tables of word sets for the association test."""
    options: Evaluation = Evaluation()
    """For all of these tests, but WEAT never ignores letter case here."""

    @property
    def tests(self) -> dict[str, list[Path]]:
        """The files of each kind of test."""
        return {kind: files for kind, files in self if kind not in ("models", "options")}

    @property
    def files(self) -> list[Path]:
        return [path for files in self.tests.values() for path in files]


class Substitutes(LatentWeighting):
    corpus: Corpus | None = None
    """The text to train on. Unset: the modern corpus."""
    language: Language = "de"
    """Of that text."""
    spacy_model: ModelName | None = None
    """The pipeline that parses all of it. Unset: spaCy's small one for the language."""

    @property
    def pipeline(self) -> str:
        return self.spacy_model or SMALL_PIPELINES[self.language]

    @model_validator(mode="after")
    def _english_needs_its_own_text(self) -> Self:
        if self.language != "de" and not self.corpus:
            raise ValueError("the modern corpus is German. Name the text under corpus.files")
        return self


class Settings(Common):
    workbench: Workbench | None = None
    """Trains and tests models of word vectors. With `studies: []`, it runs alone."""
    substitutes: Substitutes | None = None
    """Trains the model for `genuslab substitute`. `substitutes: {}` takes the defaults."""

    @model_validator(mode="after")
    def _text_to_train_on(self) -> Self:
        if self.workbench and not (self.modern or self.demo):
            raise ValueError("the workbench trains on the modern corpus. Give modern.files")
        if self.substitutes and not (self.substitutes.corpus or self.modern or self.demo):
            raise ValueError(
                "substitutes needs text. Give modern.files or substitutes.corpus.files"
            )
        return self


class Study(BaseStudy[Settings]):
    title = "Vector tests"
    settings = Settings

    @property
    def runs(self) -> bool:
        return bool(self.config.workbench or self.config.substitutes)

    def corpora(self) -> dict[str, Corpus | None]:
        own = self.config.substitutes
        if not (own and own.corpus):
            return {"modern": self.config.modern}
        modern = {"modern": self.config.modern} if self.config.workbench else {}
        return {"substitutes": own.corpus, **modern}

    def user_files(self) -> list[Path]:
        return existing("workbench", self.config.workbench.files) if self.config.workbench else []

    def word_models(self, corpus: str) -> list[Model]:
        bench = self.config.workbench
        return list(map(self.config.model, bench.models)) if bench and corpus == "modern" else []
