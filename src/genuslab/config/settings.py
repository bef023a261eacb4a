"""The settings that all studies share. Each study adds its own sections to them."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from genuslab.config.corpus import Corpus, ModernCorpus
from genuslab.config.models import MODELS, Model
from genuslab.config.section import Count, File, ModelName, Section
from genuslab.resources import default_cache


def _not_reference(name: str) -> str:
    if name.lower() == "reference":
        raise ValueError("results/reference holds the published run, so choose another name")
    return name


class Demo(Section):
    """These settings say what is planted in the synthetic corpora, and how large they are."""

    male_share: float = Field(0.8, ge=0, le=1)
    """Proportion of generic masculines that stand in men's contexts, not in women's."""
    documents: Count = 1500
    """Documents in the synthetic modern corpus."""
    period_words: Count = 80_000
    """Words in each of the two synthetic historical periods."""


class Report(Section):
    sentences: bool = True
    """Show the corpus's sentences. With `false`, the page, tables and figures have none."""


class Common(Section):
    """Every config has these settings, whichever studies it runs."""

    name: Annotated[str, Field(pattern=r"^\w[\w.-]*$"), AfterValidator(_not_reference)]
    """Results go to `results/<name>/`. Letters, digits, `_`, `.` and `-`."""
    studies: list[str] = []
    seed: int = Field(1, ge=0, lt=2**32)
    """Seeds every sample and model."""
    spacy_model: ModelName = "de_core_news_md"
    """A German spaCy pipeline: its name or a folder."""
    cache: File = Field(default_factory=default_cache)
    """Where downloads are kept: `$GENUSLAB_CACHE`, or else `~/.cache/genuslab`."""
    historical: Corpus | None = None
    """Dated text, for the study of change."""
    modern: ModernCorpus | None = None
    """Present-day text, for the three studies of the generic masculine."""
    demo: Demo | None = None
    """Generates both corpora as synthetic text."""
    report: Report = Report()
    """The page, its tables and its figures."""

    def model(self, name: str) -> Model:
        """Return the settings of a model of word vectors, without those of a study beside them."""
        kind = MODELS[name]
        return kind.model_validate(getattr(self, name).model_dump(include=set(kind.model_fields)))

    @model_validator(mode="after")
    def _synthetic_or_real(self) -> Self:
        if self.demo and (self.historical or self.modern):
            raise ValueError('"demo" generates its own corpora. Remove it to use your files')
        return self
