"""The settings of the tests of word vectors."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationError

from genuslab.config.context import Language
from genuslab.config.section import Count, File, Section, first_mistake
from genuslab.errors import UserError, suggestion
from genuslab.resources import CONFIGS


class Evaluation(Section):
    """These are the options of all tests of word vectors. Each reads those that concern it."""

    ignore_case: bool = False
    """Take a word's most frequent letter case even where it is known as written."""
    compose: bool = False
    """Let fastText compose a vector for a word outside its vocabulary."""
    most_frequent: Count | None = None
    """Use only so many words from the start of the vectors. Unset: all."""
    seed: int = Field(1, ge=0, lt=2**32)
    """For distractors, folds, permutations and resamples."""
    column: str | None = None
    """The column with the ratings, or with the texts' labels. Unset: told from the file."""
    top: Count = 5
    """Beside the best answer, look at this many best ones."""
    thesaurus: bool = False
    """The file of synonyms holds sets, not questions. OpenThesaurus is known by its first line."""
    distractors: Count = 3
    """Wrong choices in a question from a thesaurus."""
    folds: int = Field(5, ge=2)
    """Parts of the classifier's cross-validation."""
    language: Language = "de"
    """Whose rules split the classifier's texts into words."""
    permutations: Count = Field(10_000, le=10_000_000)
    """Partitions of WEAT's target words. If no more exist, the p value is exact."""
    resamples: int = Field(2000, ge=100, le=20_000)
    """Bootstrap samples for the lean's intervals."""
    map: Literal["orthogonal", "linear"] = "orthogonal"
    """The map between languages: a rotation, or any linear map."""

    @classmethod
    def of(cls, options: dict[str, Any]) -> Self:
        """Check a test's keyword arguments, of which None means the default."""
        try:
            return cls.model_validate({k: v for k, v in options.items() if v is not None})
        except ValidationError as error:
            name, reason = first_mistake(error)
            if name in cls.model_fields:
                raise UserError(f"{name}: {reason}.") from None
            hint = suggestion(name, cls.model_fields)
            raise UserError(f'The tests have no option "{name}".{hint}') from None


class Lean(Section):
    """These lists say whose lean towards women or men is measured, and by which words."""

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
