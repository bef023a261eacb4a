"""What a parse says about a word in its sentence, in the terms that the matrices have."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from genuslab.config.context import Language
from genuslab.corpus.dependencies import feature_name, find_links
from genuslab.corpus.paragraph import clean
from genuslab.corpus.parsing import Tagger
from genuslab.corpus.sentences import split_sentences
from genuslab.corpus.store import Sentences
from genuslab.corpus.tokens import Tokeniser, Types
from genuslab.workbench.substitutes.matrices import CONTENT_TAGS, TAGS
from genuslab.workbench.substitutes.uses import Use


@dataclass(frozen=True)
class Parsed:
    lemma: str
    part_of_speech: str
    """Empty unless it is one of TAGS."""
    window_words: list[str]
    features: list[str]


class SentenceParser:
    def __init__(self, pipeline: Path, language: Language, window: int) -> None:
        self._tagger = Tagger(pipeline, parse=True, language=language)
        self._tokeniser, self._language, self._window = Tokeniser(language), language, window

    def parse(self, uses: Sequence[Use]) -> list[Parsed]:
        if not uses:
            return []
        sentences, places = zip(*map(self._tokens, uses), strict=True)
        block = pa.table(self._tagger.tag(sentences, self._tokeniser.types))
        forms, relations = list(self._tokeniser.types), Types()
        lemmas = Sentences.from_column(block["lemmas"])
        tags = Sentences.from_column(block["parts_of_speech"]).ids
        words = [forms[lemma] for lemma in lemmas.ids]
        links = find_links(block, forms, relations)
        names, classes = list(relations), {tag: name for name, tag in TAGS.items()}

        parsed = []
        for first, end, place in zip(lemmas.bounds, lemmas.bounds[1:], places, strict=False):
            at = first + place
            near = range(max(first, at - self._window), min(end, at + self._window + 1))
            window = [words[n] for n in near if n != at and tags[n] in CONTENT_TAGS]
            features = [
                feature_name(names[links.relation[link]], words[links.other[link]])
                for link in np.flatnonzero(links.token == at)
            ]
            parsed.append(Parsed(words[at], classes.get(tags[at], ""), window, features))
        return parsed

    def _tokens(self, use: Use) -> tuple[list[int], int]:
        """The word's own sentence, with the word as one token, and the word's place."""
        start, end = use.span
        before = split_sentences(clean(use.text[:end]), self._language)[-1].removesuffix(use.form)
        after = split_sentences(clean(use.text[start:]), self._language)[0].removeprefix(use.form)
        left, right = (self._tokeniser.ids(side.strip()) for side in (before, after))
        return [*left, self._tokeniser.types[use.form], *right], len(left)
