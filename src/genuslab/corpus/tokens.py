"""spaCy's tokeniser, run once for each distinct string between spaces."""

from collections.abc import Sequence
from itertools import chain

from genuslab.config.section import Language
from genuslab.corpus.inclusive import INCLUSIVE_FORM
from genuslab.corpus.sentences import DATE_AND_FULL_STOP, is_title

# spaCy's patterns take quadratic time, and nothing this long is a word.
LONGEST_WORD = 200


class Types(dict[str, int]):
    """This dict numbers each string in the order of its first use."""

    def __missing__(self, form: str) -> int:
        self[form] = len(self)
        return self[form]


class Tokeniser(dict[str, tuple[int, ...]]):
    """This turns sentences into ids of `types`. As a dict it maps a chunk of text to its ids."""

    def __init__(self, language: Language = "de") -> None:
        import spacy

        self.types = Types()
        self._german = language == "de"
        self._spacy = spacy.blank(language).tokenizer

    def ids(self, sentence: str) -> list[int]:
        return list(chain.from_iterable(map(self.__getitem__, sentence.split(" "))))

    def forms(self, sentence: str) -> list[str]:
        return [form for chunk in sentence.split(" ") for form in self._split(chunk)]

    def __missing__(self, chunk: str) -> tuple[int, ...]:
        self[chunk] = tuple(self.types[form] for form in self._split(chunk))
        return self[chunk]

    def _split(self, chunk: str) -> list[str]:
        if chunk.isalpha() or len(chunk) > LONGEST_WORD:
            return [chunk]
        # Most other chunks are a word and a comma.
        if chunk[:-1].isalpha() and chunk[-1] in ",;:!?":
            return [chunk[:-1], chunk[-1]]
        if self._german and (forms := self._split_german(chunk)):
            return forms
        return [token.text for token in self._spacy(chunk)]

    def _split_german(self, chunk: str) -> list[str]:
        """The tokens of a date, a title or an inclusive form, which spaCy would get wrong."""
        word = chunk.lstrip('(„"»')
        if word[-1:] == "." and word[0].isalpha() and is_title(word):
            return [*chunk.removesuffix(word), word]
        # Most chunks are a plain word with punctuation around it, and the patterns are slow.
        if (bare := word.rstrip('.,;:!?)“"«')).isalpha() and bare[1:].islower():
            return []
        if date := DATE_AND_FULL_STOP.fullmatch(chunk):
            return [*self._split(date[1]), ".", *self._split(date[2])]
        if "://" not in chunk and (inclusive := INCLUSIVE_FORM.search(chunk)):
            before, after = chunk[: inclusive.start()], chunk[inclusive.end() :]
            return [*self._split(before), inclusive[0], *self._split(after)]
        return []


def is_word(form: str) -> bool:
    return form.isalpha() or any(map(str.isalnum, form))


def token_spans(sentence: str, forms: Sequence[str]) -> list[tuple[int, int]]:
    """Return the characters at which each token starts and ends in its sentence."""
    spans, end = [], 0
    for form in forms:
        start = sentence.index(form, end)
        end = start + len(form)
        spans.append((start, end))
    return spans
