"""Study 1: change in nouns for women (Sökefeld & Amaral 2025), and its controls."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from genuslab.config.models import Model, VectorModel, VectorModels
from genuslab.config.section import (
    Count,
    File,
    Section,
    as_list,
    distinct,
    first_and_last,
)
from genuslab.config.settings import Common
from genuslab.config.workbench import Lean
from genuslab.corpus.targets import read_targets
from genuslab.files import ratings
from genuslab.resources import CONFIGS
from genuslab.studies.study import BaseStudy, existing

PUBLISHED_PAIR = ("1500-1549", "1650-1699")


def _span_of_years(value: Any) -> str:
    if not (years := first_and_last(value)):
        raise ValueError(f'"{value}" is not a period. Write it like 1350-1549')
    return f"{years[0]}-{years[1]}"


def _years(period: str) -> list[int]:
    return [int(year) for year in period.split("-")]


def _earlier_first(pair: tuple[str, str]) -> tuple[str, str]:
    earlier, later = sorted(pair, key=_years)
    if _years(earlier)[1] >= _years(later)[0]:
        raise ValueError(f"{earlier} and {later} overlap, so they cannot be compared")
    return earlier, later


def _as_pairs(value: Any) -> Any:
    return [value] if value and isinstance(value, list) and isinstance(value[0], str) else value


Years = Annotated[str, BeforeValidator(_span_of_years)]
Pair = Annotated[tuple[Years, Years], AfterValidator(_earlier_first)]


class Ratings(Section):
    file: File
    """Table with columns `word` and `change` (higher is more); or DURel's `Lexeme` and `LSC`."""
    periods: Pair
    """The two periods that were rated."""


class Change(Section):
    targets: File = CONFIGS / "targets.tsv"
    """Table of the target nouns and their spellings."""
    model: VectorModel = "word2vec"
    """The model of each period: `word2vec`, `fasttext`, `glove`, `counts` or `ndl`."""
    other_models: VectorModels = []
    """Further models, to see whether they find the same neighbours and change."""
    first_year: int = Field(1350, ge=0)
    """Start of the first period."""
    last_year: int = 1899
    """End of the last period."""
    period_years: Count = 50
    """Length of a period."""
    extra_periods: Annotated[list[Years], BeforeValidator(as_list)] = []
    """Further periods, such as `1350-1549`. They may overlap the others."""
    min_words: Count = 50_000
    """A period with fewer words gets no model."""
    few_tokens: Count = 50
    """A target with fewer tokens in a period is flagged."""
    neighbours: Count = 10
    """Neighbours listed and compared for each target and period."""
    seeds: Count = 5
    """Models a period, each from another random seed."""
    source: str | None = None
    """The corpus column that says what one source is. Unset: the author, or else the work."""
    rerun_seeds: Count | None = None
    """Only so many of the seeds are trained again without a dominant source. Unset: all."""
    control_words: int = Field(200, ge=20)
    """Words of like frequency that a target's change is ranked among."""
    pairs: Annotated[list[Pair], BeforeValidator(_as_pairs)] | None = None
    """Pairs of periods to score beside shuffled documents. Unset: 1500-1549 with 1650-1699."""
    shuffles: Count = 3
    """Times that the documents of each such pair are shuffled."""
    concordance_lines: int = Field(10, ge=0)
    """Lines shown for each target and period. Each neighbour gets up to three."""
    ratings: Ratings | None = None
    """People's ratings of change, to check the scores against."""

    @property
    def models(self) -> list[str]:
        return distinct([self.model, *self.other_models])

    @property
    def years(self) -> tuple[int, int]:
        return self.first_year, self.last_year

    @property
    def regular_periods(self) -> list[str]:
        firsts = range(self.first_year, self.last_year + 1, self.period_years)
        return [f"{year}-{min(year + self.period_years - 1, self.last_year)}" for year in firsts]

    @property
    def periods(self) -> list[str]:
        return distinct([*self.regular_periods, *self.extra_periods])

    @property
    def shuffled_pairs(self) -> list[tuple[str, str]]:
        if self.pairs is not None:
            return distinct(self.pairs)
        return [PUBLISHED_PAIR] if set(PUBLISHED_PAIR) <= set(self.periods) else []

    @model_validator(mode="after")
    def _years_in_order(self) -> Self:
        if self.last_year < self.first_year:
            raise ValueError(f"last_year {self.last_year} is before first_year {self.first_year}")
        for pair in [*self.shuffled_pairs, *([self.ratings.periods] if self.ratings else [])]:
            if unknown := [period for period in pair if period not in self.periods]:
                raise ValueError(
                    f"{unknown[0]} is none of the periods ({', '.join(self.periods)}). "
                    "Add it to extra_periods"
                )
        return self


class Settings(Common):
    change: Change = Change()
    """Study 1: targets and periods."""
    lean: Lean = Lean()
    """With study 1: whether a list of words lies nearer to women or to men in each period."""

    @property
    def lean_periods(self) -> list[str]:
        periods = self.change.regular_periods
        return [each for each in periods if _years(each)[0] >= self.lean.first_year]

    @model_validator(mode="after")
    def _periods_models_see_the_same_words(self) -> Self:
        first, *others = self.change.models
        for other in others:
            if self.model(other).words != self.model(first).words:
                raise ValueError(
                    f"{other} is compared with {first}, so give both the same lemmas and "
                    "function_words"
                )
        return self


class Study(BaseStudy[Settings]):
    title = "Change"
    settings = Settings
    corpus = "historical"
    published = "Sökefeld & Amaral 2025", "Magd moves from ‘girl, virgin’ to ‘maidservant’"

    def user_files(self) -> Iterator[Path]:
        read_targets(self.config.change.targets)
        yield self.config.change.targets
        if rated := self.config.change.ratings:
            ratings.read_ratings(rated.file, ratings.CHANGE)
            yield rated.file
        if self.config.lean_periods:
            yield from existing("lean", self.config.lean.files)

    def word_models(self, corpus: str) -> list[Model]:
        return list(map(self.config.model, self.config.change.models)) * (corpus == self.corpus)


@dataclass(frozen=True)
class TrainingJobs:
    """This deals the periods' models out to jobs, and names the folders that they write."""

    config: Settings
    work: Path
    small_corpus: bool

    def settings(self, wildcards: Any) -> dict[str, Any]:
        """Return what every job is told that trains the wildcard's model."""
        own, model = self.config.change, wildcards.model
        told = {"targets": own.targets, "min_words": own.min_words, "seed": self.config.seed}
        return told | {"model": model, "settings": self.config.model(model)}

    def seeds(self, model: str) -> list[list[int]]:
        return self._dealt(self.config.change.seeds if self.config.model(model).by_chance else 1)

    def rerun_seeds(self, model: str) -> list[list[int]]:
        """Return each job's seeds that are trained again without a dominant source."""
        last = self.config.change.rerun_seeds or self.config.change.seeds
        return [[n for n in own if n <= last] for own in self.seeds(model) if own[0] <= last]

    @property
    def shuffles(self) -> list[list[int]]:
        return self._dealt(self.config.change.shuffles)

    def periods(self, model: str, periods: list[str]) -> list[Path]:
        return self._folders(model, periods, "part", len(self.seeds(model)))

    def without_sources(self, model: str) -> list[Path]:
        periods = self.config.change.periods
        return self._folders(model, periods, "without", len(self.rerun_seeds(model)))

    def shuffled(self, model: str) -> list[Path]:
        pairs = [pair_folder(*pair) for pair in self.config.change.shuffled_pairs]
        return self._folders(model, pairs, "part", len(self.shuffles))

    def _folders(self, model: str, texts: list[str], kind: str, jobs: int) -> list[Path]:
        return [self.work / model / text / f"{kind}-{n}" for text in texts for n in range(jobs)]

    def _dealt(self, models: int) -> list[list[int]]:
        """Each model gets a job, unless the corpus is so small that starting one takes longer."""
        numbers = list(range(1, models + 1))
        return [numbers] if self.small_corpus else [[n] for n in numbers]


def pair_folder(earlier: str, later: str) -> str:
    """Name the folder of the models that saw two periods' documents shuffled between them."""
    return f"{earlier}_with_{later}"
