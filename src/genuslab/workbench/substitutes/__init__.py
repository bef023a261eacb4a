"""Words that could stand for a word in its context."""

from collections.abc import Sequence
from pathlib import Path

from genuslab.config.models import Encoding
from genuslab.corpus.paragraph import composed
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.resources import default_cache
from genuslab.workbench.substitutes.uses import Scored, SubstituteModel, marked_use

DEFAULT_MODEL = Encoding().model
CONTEXTS = ("words", "dependencies", "both")


def is_latent(model: str | Path) -> bool:
    return Path(model).is_file() or Path(model).suffix.lower() == ".npz"


def load_substitute_model(
    model: str | Path, context: str | None = None, spacy_model: str | Path | None = None
) -> SubstituteModel:
    """Load a model of substitutes once, for many sentences.

    Args:
        model: A latent model's file, or a BERT model's name or folder.
        context: What a latent model looks at: "words", "dependencies" or, by default, "both".
        spacy_model: The pipeline that parses for a latent model, or lemmatises BERT's proposals.

    Returns:
        The model, which `substitute` takes as its second argument.
    """
    if context and context not in CONTEXTS:
        raise UserError(f'The context is "{context}". Choose one of {", ".join(CONTEXTS)}.')
    if context and not is_latent(model):
        raise UserError(f"{model} is no latent model, so the context cannot be chosen.")
    pipeline = fetch_pipeline(str(spacy_model), default_cache()) if spacy_model else None
    if is_latent(model):
        from genuslab.workbench.substitutes.latent import LatentModel

        return LatentModel(Path(model), context or "both", pipeline)
    from genuslab.vectors.bert.loading import encoder_folder
    from genuslab.workbench.substitutes.masked import MaskedModel

    return MaskedModel(encoder_folder(str(model), default_cache()), pipeline)


def substitute(
    sentence: str,
    model: str | Path | SubstituteModel = DEFAULT_MODEL,
    candidates: Sequence[str] = (),
    *,
    n: int = 10,
    part_of_speech: str = "",
) -> Scored:
    """Find words that could stand for the marked word in a sentence.

    Args:
        sentence: A sentence with one word marked, as `*Bank*` or `[Bank]`.
        model: A latent model's file, a BERT model's name or folder, or what
            `load_substitute_model` returned.
        candidates: Words to rank. One that the model does not know comes last, with NaN.
        n: How many words to propose if there are no candidates.
        part_of_speech: "noun", "verb", "adjective" or "adverb", in place of the tagger's guess.

    Returns:
        Pairs (word, score), the best first. BERT gives log probabilities, a latent model cosines.
    """
    if isinstance(candidates, str):
        raise UserError("candidates is one string. Give a list of words.")
    words = list(dict.fromkeys(filter(None, map(composed, candidates))))
    use = marked_use(sentence, words, part_of_speech)
    loaded = load_substitute_model(model) if isinstance(model, str | Path) else model
    [found] = loaded.substitutes([use], 0 if words else max(n, 0))
    if not found.known:
        raise UserError(found.note)
    if found.note:
        say(found.note)
    return found.ranked if words else found.proposed
