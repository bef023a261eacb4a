"""Running a spaCy pipeline over our own tokens."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from genuslab.config.section import Language
from genuslab.corpus.inclusive import INCLUSIVE_FORM
from genuslab.corpus.store import IDS, PARSE_COLUMNS, PARTS_OF_SPEECH
from genuslab.corpus.tokens import Types, is_word
from genuslab.errors import UserError

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class Parser:
    """A spaCy pipeline, without the components in `exclude`, for text that is tokenised already."""

    def __init__(self, folder: Path, exclude: Sequence[str]) -> None:
        import spacy
        from thinc.api import use_ops

        # With NumPy's matrix products in place of spaCy's own, a parse takes a third less time.
        with use_ops("numpy", use_blis=False):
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
    """Adds lemmas and noun features to a shard and, with `parse`, the costly dependencies."""

    def __init__(self, folder: Path, parse: bool = False, language: Language = "de") -> None:
        super().__init__(folder, exclude=["ner", "senter"] if parse else ["parser", "ner"])
        if parse and "parser" not in self._nlp.pipe_names:
            raise UserError(f"The spaCy pipeline in {folder} has no parser. Choose another.")
        if self._nlp.lang != language:
            raise UserError(
                f'The text is in "{language}", but the spaCy pipeline in {folder} is for '
                f'"{self._nlp.lang}". Choose a pipeline for the language of the text.'
            )
        self.columns = ["lemmas", "noun_features", *(PARSE_COLUMNS if parse else [])]

    def tag(self, tokens: Iterable[Iterable[int]], types: Types) -> dict[str, pa.Array]:
        """The columns for sentences given as ids. Lemmas and relations are added to `types`."""
        forms = list(types)
        value: dict[str, Callable[[Token], int]] = {
            "lemmas": lambda token: types[lemma(token)],
            "noun_features": noun_features,
            "parts_of_speech": lambda token: PARTS_OF_SPEECH.index(token.pos_ or "X"),
            "heads": lambda token: token.head.i - token.i,
            "relations": lambda token: types[token.dep_],
        }
        columns: dict[str, list[list[int]]] = {name: [] for name in self.columns}
        for sentence in self.parse([forms[token] for token in ids] for ids in tokens):
            words = list(sentence)
            for name, column in columns.items():
                column.append(list(map(value[name], words)))
        return {name: pa.array(column, IDS) for name, column in columns.items()}


def lemma(token: "Token") -> str:
    # spaCy gives "--" for punctuation, and invents lemmas for inclusive forms.
    if not is_word(token.text) or not is_word(token.lemma_) or INCLUSIVE_FORM.fullmatch(token.text):
        return token.text
    return token.lemma_


GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}
NUMBERS = {"Sing": "singular", "Plur": "plural"}
NOUN_FEATURES = [("", ""), *((g, n) for g in GENDERS.values() for n in NUMBERS.values())]


def gender_and_number(token: "Token") -> tuple[str, str]:
    """A token's gender and number as the tagger sees them, each empty if it gives none."""
    features = token.morph.to_dict()
    return GENDERS.get(features.get("Gender", ""), ""), NUMBERS.get(features.get("Number", ""), "")


def noun_features(token: "Token") -> int:
    """A noun's place in NOUN_FEATURES, and 0 for other words."""
    if token.pos_ != "NOUN":
        return 0
    features = gender_and_number(token)
    return NOUN_FEATURES.index(features) if all(features) else 0
