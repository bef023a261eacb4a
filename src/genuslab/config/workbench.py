"""The settings of the tests of word vectors, and of the latent model of substitutes."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationError

from genuslab.config.section import Count, File, Language, Section, first_mistake
from genuslab.errors import UserError, suggestion
from genuslab.resources import CONFIGS

SMALL_PIPELINES = {"de": "de_core_news_sm", "en": "en_core_web_sm"}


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


class LatentWeighting(Section):
    max_words: Count = 20_000
    """The most frequent lemmas of each part of speech, which can be marked and proposed."""
    max_features: Count = 80_000
    """The most frequent dependency features of each part of speech."""
    max_window_words: Count = 10_000
    """The most frequent content words, which count as context in a window."""
    min_count: Count = 5
    """A rarer lemma is left out."""
    min_feature_count: Count = 20
    """A rarer dependency feature is left out."""
    min_window_count: Count = 2
    """A window word that is seen less often with a lemma or feature is not linked to it."""
    window: Count = 5
    """Tokens on each side, within the sentence."""
    factors: Count = 200
    """Latent factors of each part of speech, in each factorisation."""
    factorisations: Count = 3
    """So many are averaged, each from a random start of its own."""
    iterations: Count = 20
    """Rounds of a factorisation. Each updates all three matrices."""
