"""What a run does with word vectors beside the four studies."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from genuslab.config.evaluation import Evaluation
from genuslab.config.models import MODELS
from genuslab.config.section import File, Section, as_list, distinct
from genuslab.resources import CONFIGS


def _known_model(name: str) -> str:
    if name.lower() not in MODELS:
        raise ValueError(f'"{name}" is no model. Choose from {", ".join(MODELS)}')
    return name.lower()


VectorModel = Annotated[str, AfterValidator(_known_model)]
VectorModels = Annotated[list[VectorModel], BeforeValidator(as_list), AfterValidator(distinct)]
Files = Annotated[list[File], BeforeValidator(as_list), AfterValidator(distinct)]


class Lean(Section):
    words: File = CONFIGS / "adjectives.tsv"
    """The words whose lean is measured."""
    women: File = CONFIGS / "women.tsv"
    """Words for women."""
    men: File = CONFIGS / "men.tsv"
    """Words for men."""
    first_year: int = 1700
    """Earlier periods are left out, since only words that all periods have are counted."""

    @property
    def files(self) -> list[Path]:
        return [self.words, self.women, self.men]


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
