"""Every setting, with its default and its meaning."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from genuslab.config.context import SMALL_PIPELINES, Language, LatentWeighting
from genuslab.config.corpus import Corpus, ModernCorpus
from genuslab.config.models import MODELS, Counts, Embedding, FastText, Glove, Model, NdlModel
from genuslab.config.section import (
    Count,
    File,
    Section,
    as_list,
    beside_config,
    distinct,
    first_and_last,
)
from genuslab.config.senses import Senses
from genuslab.config.workbench import Lean, VectorModel, VectorModels, Workbench
from genuslab.resources import CONFIGS

Study = Literal["change", "ndl", "instance_vectors", "bert"]
Precision = Literal["auto", "float32", "bfloat16"]

Masking = Literal["plain", "no_phrase", "no_phrase_no_pronouns"]

PUBLISHED_PAIR = ("1500-1549", "1650-1699")


def _name_or_folder(model: str, info: ValidationInfo) -> str:
    folder = beside_config(Path(model), info)
    return str(folder) if folder.is_dir() else model


def _not_reference(name: str) -> str:
    if name.lower() == "reference":
        raise ValueError("results/reference holds the published run, so choose another name")
    return name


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


def default_cache() -> Path:
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    return Path(os.environ.get("GENUSLAB_CACHE") or user_cache / "genuslab").absolute()


ModelName = Annotated[str, AfterValidator(_name_or_folder)]
Years = Annotated[str, BeforeValidator(_span_of_years)]
Pair = Annotated[tuple[Years, Years], AfterValidator(_earlier_first)]
Maskings = Annotated[
    list[Masking], BeforeValidator(as_list), AfterValidator(distinct), Field(min_length=1)
]
Windows = Annotated[list[Count], BeforeValidator(as_list), AfterValidator(distinct)]


class Demo(Section):
    male_share: float = Field(0.8, ge=0, le=1)
    """Proportion of generic masculines that stand in men's contexts, not in women's."""
    documents: Count = 1500
    """Documents in the synthetic modern corpus."""
    period_words: Count = 80_000
    """Words in each of the two synthetic historical periods."""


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
    source: str = "file"
    """The corpus column that says what one source is, such as `author` or `title`."""
    rerun_seeds: Count | None = None
    """Only so many of the seeds are trained again without a dominant source. Unset: all."""
    control_words: int = Field(200, ge=20)
    """Words of like frequency that a target's change is ranked among."""
    pairs: Annotated[list[Pair], BeforeValidator(_as_pairs)] | None = None
    """Pairs of periods to score beside shuffled documents. Unset: 1500-1549 with 1650-1699."""
    shuffles: Count = 3
    """Times that the documents of each such pair are shuffled."""
    concordance_lines: int = Field(10, ge=0)
    """Lines shown for each target and period."""
    ratings: Ratings | None = None
    """People's ratings of change, to check the scores against."""

    @property
    def models(self) -> list[str]:
        return distinct([self.model, *self.other_models])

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


class Nouns(Section):
    file: File = CONFIGS / "role_nouns.txt"
    """List of role nouns in their masculine citation form."""
    from_corpus: bool = True
    """Add the corpus's other role nouns that are frequent in both genders."""
    min_tokens: Count = 30
    """Tokens that such a noun needs in the masculine, and in the feminine singular."""


class Mentions(Section):
    parse_budget: Count = 2000
    """Most sentences parsed for a noun's masculine, and for each number of its feminine."""
    max_per_class: Count = 100
    """Most mentions sampled for a noun, number and class."""
    min_per_class: Count = 5
    """A noun with fewer mentions in a class and number stays out of that class's comparisons."""
    max_per_referent: Count = 5
    """Most mentions of one person in a noun's specific class."""
    min_referents: Count = 3
    """Different surnames that a noun's specific singulars need. Plurals go by document."""

    @model_validator(mode="after")
    def _limits_in_order(self) -> Self:
        if self.max_per_class < self.min_per_class:
            raise ValueError(
                f"max_per_class {self.max_per_class} is below min_per_class {self.min_per_class}"
            )
        return self


class Labels(Section):
    files: Annotated[list[File], BeforeValidator(as_list), Field(min_length=1)]
    """Filled sheets, or a QuickAnnotator export's `data.tsv`: files, folders or patterns."""
    only: bool = False
    """Use people's labels alone. Otherwise the rules label the other mentions."""


class Ndl(NdlModel):
    order: Literal["random", "corpus"] = "random"
    """Order of the events."""
    features_on: Literal["mentions", "nouns"] = "mentions"
    """With `nouns`, every noun adds genus and number cues. The whole corpus is then tagged."""
    features_as_outcomes: bool = False
    """The feature cues are outcomes too."""
    permutations: int = Field(999, ge=0)
    """Retrainings on shuffled labels."""
    lexicon_words: int = Field(5000, ge=0, le=30_000)
    """Frequent words that the comprehension map learns beside the role nouns."""
    stereotypicality: File | None = None
    """Table with the columns `noun` and `stereotypicality`, for the regression."""


class InstanceVectors(Section):
    windows: Annotated[Windows, Field(min_length=1)] = [2, 5, 8]
    """Words on each side of the mention."""
    maskings: Maskings = list(get_args(Masking))
    """What the windows leave out. `plain` is the study as published."""
    across_sentences: bool = False
    """Windows stop at the paragraph's edge, not at the sentence's."""
    model: VectorModel = "fasttext"
    """The word vectors. The model's `lemmas` and `function_words` hold for the windows too."""
    pretrained: File | None = None
    """A file of word vectors to use in place of training them."""


class Bert(Section):
    model: ModelName = "google-bert/bert-base-german-cased"
    """Name on Hugging Face, or a folder."""
    windows: Windows = [2, 5, 8]
    """Contexts of so many words on each side of the mention."""
    contexts: Annotated[
        list[Literal["sentence", "paragraph"]], BeforeValidator(as_list), AfterValidator(distinct)
    ] = ["sentence", "paragraph"]
    """Further contexts."""
    maskings: Maskings = list(get_args(Masking))
    """What is masked. `plain` is the study as published."""
    layers: Annotated[list[int], BeforeValidator(as_list), Field(min_length=1)] = [-1]
    """Layers to average: 0 is the embeddings, -1 the last."""
    pooling: Literal["mean", "first"] = "mean"
    """How a mention's pieces become one vector."""
    max_pieces: int = Field(512, ge=16)
    """A longer context is cut around the mention. The model's own limit holds too."""
    max_mentions: int = Field(8000, ge=200)
    """Most mentions encoded. The largest classes are thinned first."""
    precision: Precision = "auto"
    """`auto` takes bfloat16 where the hardware has it."""

    @property
    def conditions(self) -> list[str]:
        return [*(f"window_{n}" for n in self.windows), *self.contexts]

    @model_validator(mode="after")
    def _some_context(self) -> Self:
        if not self.conditions:
            raise ValueError("windows and contexts are both empty")
        return self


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


class Config(Section):
    name: Annotated[str, Field(pattern=r"^\w[\w.-]*$"), AfterValidator(_not_reference)]
    """Results go to `results/<name>/`. Letters, digits, `_`, `.` and `-`."""
    studies: Annotated[list[Study], BeforeValidator(as_list)] = [
        "change",
        "ndl",
        "instance_vectors",
        "bert",
    ]
    """A study runs when it is listed here and its corpus is given."""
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
    change: Change = Change()
    """Study 1: targets and periods."""
    lean: Lean = Lean()
    """With study 1: whether a list of words lies nearer to women or to men in each period."""
    nouns: Nouns = Nouns()
    """Studies 2 to 4: which role nouns."""
    mentions: Mentions = Mentions()
    """Studies 2 to 4: how many of their mentions."""
    labels: Labels | None = None
    """Studies 2 to 4: labels by people, which win over the rules'."""
    ndl: Ndl = Ndl()
    """Study 2: naive discriminative learning."""
    instance_vectors: InstanceVectors = InstanceVectors()
    """Study 3: the windows."""
    bert: Bert = Bert()
    """Study 4: the encoder and its contexts."""
    senses: Senses = Senses()
    """Clusters of the uses of study 1's targets, and with study 3 of the role nouns."""
    workbench: Workbench | None = None
    """Trains and tests models of word vectors. With `studies: []`, it runs alone."""
    substitutes: Substitutes | None = None
    """Trains the model for `genuslab substitute`. `substitutes: {}` takes the defaults."""
    word2vec: Embedding = Embedding()
    """The model of study 1, unless `change.model` names another."""
    fasttext: FastText = FastText()
    """The model of study 3, unless `instance_vectors.model` names another."""
    counts: Counts = Counts()
    """Count vectors, by default PPMI with SVD."""
    glove: Glove = Glove()
    """GloVe."""

    def model(self, name: str) -> Model:
        """The settings of one of MODELS, without those of a study that shares its section."""
        kind = MODELS[name]
        return kind.model_validate(getattr(self, name).model_dump(include=set(kind.model_fields)))

    @property
    def active_studies(self) -> list[Study]:
        return [
            study
            for study in dict.fromkeys(self.studies)
            if self.demo or (self.historical if study == "change" else self.modern)
        ]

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

    @model_validator(mode="after")
    def _something_to_run(self) -> Self:
        if self.demo and (self.historical or self.modern):
            raise ValueError('"demo" generates its own corpora. Remove it to use your files')
        if self.workbench and not (self.modern or self.demo):
            raise ValueError("the workbench trains on the modern corpus. Give modern.files")
        if self.substitutes and not (self.substitutes.corpus or self.modern or self.demo):
            raise ValueError(
                "substitutes needs text. Give modern.files or substitutes.corpus.files"
            )
        if not (self.active_studies or self.workbench or self.substitutes):
            raise ValueError(
                "no study has its corpus. Give historical.files for the study of change, "
                "or modern.files for the others"
            )
        return self
