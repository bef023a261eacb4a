"""Running a spaCy pipeline over our own tokens."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from genuslab.corpus.inclusive import INCLUSIVE
from genuslab.corpus.tokens import is_word

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class Parser:
    def __init__(self, folder: Path, exclude: Sequence[str]) -> None:
        import spacy

        self._nlp = spacy.load(folder, exclude=exclude)

    def parse(self, sentences: Iterable[Sequence[str]]) -> Iterator["Doc"]:
        """Parse each list of forms as one sentence."""
        from spacy.tokens import Doc

        docs = (
            Doc(self._nlp.vocab, list(forms), sent_starts=[n == 0 for n in range(len(forms))])
            for forms in sentences
        )
        return self._nlp.pipe(docs, batch_size=64)


class Tagger(Parser):
    """Lemmas and noun features for a whole corpus, without the cost of the dependency parse."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, exclude=["parser", "ner"])


def lemma(token: "Token") -> str:
    # spaCy gives "--" for punctuation, and invents lemmas for inclusive forms.
    if not is_word(token.text) or not is_word(token.lemma_) or INCLUSIVE.fullmatch(token.text):
        return token.text
    return token.lemma_


GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}
NUMBERS = {"Sing": "singular", "Plur": "plural"}
NOUN_FEATURES = [("", ""), *((g, n) for g in GENDERS.values() for n in NUMBERS.values())]


def gender_and_number(token: "Token") -> tuple[str, str]:
    """As the tagger sees them; empty where it gives none."""
    features = token.morph.to_dict()
    return GENDERS.get(features.get("Gender", ""), ""), NUMBERS.get(features.get("Number", ""), "")


def noun_features(token: "Token") -> int:
    """A noun's place in NOUN_FEATURES, and 0 for other words."""
    features = gender_and_number(token)
    return NOUN_FEATURES.index(features) if token.pos_ == "NOUN" and all(features) else 0
