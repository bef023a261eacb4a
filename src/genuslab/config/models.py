"""The settings of each model of word vectors."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from genuslab.config.section import Count, ModelName, Section, as_list, distinct

Precision = Literal["auto", "float32", "bfloat16"]


class Words(Section):
    """These settings say which words a model sees."""

    lemmas: bool = False
    """Lemmas in place of forms. The whole corpus is then tagged, which is slow."""
    function_words: bool = True
    """Keep articles, pronouns, prepositions, conjunctions and auxiliaries."""

    @property
    def words(self) -> "Words":
        """These two settings alone, for a step that the others do not concern."""
        return Words(lemmas=self.lemmas, function_words=self.function_words)


class Model(Words):
    """All models of word vectors have these settings."""

    dimensions: Count = 100
    """Length of a vector."""
    min_count: Count = 10
    """A rarer word gets no vector of its own."""

    @property
    def parse(self) -> bool:
        """This is true if the corpus must have been parsed."""
        return False

    @property
    def by_chance(self) -> bool:
        """This is true if another seed gives other vectors."""
        return True


class Embedding(Model):
    """The model of study 1, unless `change.model` names another.

    fastText has these settings of word2vec too.
    """

    architecture: Literal["skipgram", "cbow"] = "skipgram"
    """Predict the context from the word, or the word from the context."""
    window: Count = 5
    """Context words on each side in training."""
    epochs: Count = 10
    """Passes over the corpus."""


class FastText(Embedding):
    """The model of study 3, unless `instance_vectors.model` names another."""

    epochs: Count = 5
    """Passes over the corpus."""
    min_n: Count = 3
    """Shortest letter n-gram."""
    max_n: Count = 6
    """Longest letter n-gram."""
    buckets: Count = 1_000_000
    """Rows that the n-grams share. Each takes 4 bytes a dimension."""

    @model_validator(mode="after")
    def _lengths_in_order(self) -> Self:
        if self.max_n < self.min_n:
            raise ValueError(f"max_n {self.max_n} is below min_n {self.min_n}")
        return self


class Cooccurrences(Model):
    """These settings say what count vectors and GloVe count."""

    context: Literal[
        "window", "left", "right", "sentence", "paragraph", "document", "dependencies"
    ] = "window"
    """A word's company. `left` and `right` are one side of the window."""
    window: Count = 5
    """Context words on each side, within the sentence."""
    decay: Literal["none", "linear", "harmonic"] = "none"
    """A word at distance d in the window counts 1, (window + 1 - d) / window, or 1 / d."""
    max_contexts: Count | None = None
    """Count only the most frequent contexts. Unset, all; for paragraphs and documents 2,000."""

    @property
    def parse(self) -> bool:
        return self.context == "dependencies"

    @model_validator(mode="after")
    def _fewer_where_most_words_meet(self) -> Self:
        if self.context in ("paragraph", "document") and not self.max_contexts:
            object.__setattr__(self, "max_contexts", 2000)  # the model is frozen
        return self


class Counts(Cooccurrences):
    """Count vectors, by default PPMI with SVD.

    The defaults of both follow Levy, Goldberg & Dagan (2015).
    """

    dimensions: Count = 100
    """Length of a vector. Without SVD, so many of the most frequent contexts: unset, 2,000."""
    weighting: Literal["raw", "log", "probability", "ppmi"] = "ppmi"
    """The count x, log(1 + x), the context's probability given the word, or positive PMI."""
    smoothing: float = Field(0.75, gt=0, le=1)
    """PPMI raises the contexts' counts to this power, so that rare ones weigh less."""
    svd: bool = True
    """Reduce the table to `dimensions` by truncated SVD."""
    singular_power: float = Field(0.5, ge=0, le=1)
    """SVD scales each dimension by its singular value to this power."""

    @property
    def by_chance(self) -> bool:
        return False

    @model_validator(mode="after")
    def _longer_without_svd(self) -> Self:
        if not self.svd and "dimensions" not in self.model_fields_set:
            object.__setattr__(self, "dimensions", 2000)
        return self


class Glove(Cooccurrences):
    """GloVe.

    The defaults are those of Pennington, Socher & Manning (2014). `epochs` and `x_max` are those
    of their program's example, which is for a small corpus.
    """

    window: Count = 10
    """Context words on each side, within the sentence."""
    decay: Literal["none", "linear", "harmonic"] = "harmonic"
    """A word at distance d in the window counts 1, (window + 1 - d) / window, or 1 / d."""
    epochs: Count = 15
    """Passes over the counts."""
    rate: float = Field(0.05, gt=0, allow_inf_nan=False)
    """AdaGrad's first learning rate."""
    x_max: float = Field(10, gt=0, allow_inf_nan=False)
    """A pair with the count x has the weight (x / x_max) ** alpha, but at most 1."""
    alpha: float = Field(0.75, ge=0, le=1)
    """See `x_max`."""


class NdlModel(Model):
    """Naive discriminative learning, with a sentence's words as its cues and outcomes."""

    dimensions: Count = 1000
    """A word vector has the weights to so many of the outcomes. Study 2 uses them all."""
    min_count: Count = 10
    """A word that is rarer in the learned sentences gets no word vector. Study 2 keeps it."""
    rate: float = Field(0.001, gt=0, allow_inf_nan=False)
    """Learning rate (alpha times beta)."""
    max_events: Count = 830_000
    """Sentences learned: every labelled one, and a sample of the rest up to this number."""
    max_outcomes: Count = 10_000
    """The most frequent words are the outcomes, and so the dimensions. Every word is a cue."""


class Encoding(Section):
    """These settings say how an encoder such as BERT turns a word in context into a vector."""

    model: ModelName = "google-bert/bert-base-german-cased"
    """Name on Hugging Face, or a folder."""
    layers: Annotated[list[int], BeforeValidator(as_list), Field(min_length=1)] = [-1]
    """Layers to average: 0 is the embeddings, -1 the last."""
    pooling: Literal["mean", "first"] = "mean"
    """How a mention's pieces become one vector."""
    max_pieces: int = Field(512, ge=16)
    """A longer context is cut around the mention. The model's own limit holds too."""
    precision: Precision = "auto"
    """`auto` takes bfloat16 where the hardware has it."""


# Each has a module of this name in genuslab.vectors.models. A line here gives it a section of the
# config, which the first line of its class's docstring describes, and a place in every command.
MODELS: dict[str, type[Model]] = {
    "word2vec": Embedding,
    "fasttext": FastText,
    "glove": Glove,
    "counts": Counts,
    "ndl": NdlModel,
}


def model_settings(name: str, values: dict[str, Any]) -> Model:
    """Return the settings of the model with this name."""
    return MODELS[name].model_validate(values)


def _known_model(name: str) -> str:
    if name.lower() not in MODELS:
        raise ValueError(f'"{name}" is no model. Choose from {", ".join(MODELS)}')
    return name.lower()


VectorModel = Annotated[str, AfterValidator(_known_model)]
VectorModels = Annotated[list[VectorModel], BeforeValidator(as_list), AfterValidator(distinct)]
