"""The corpus as a model sees it: forms or lemmas, with or without function words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from genuslab.config.models import Words
from genuslab.config.section import Language
from genuslab.corpus.function_words import ENGLISH_FUNCTION_WORDS, FUNCTION_WORDS
from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.tokens import Types

LEFT_OUT = -1


class WordView:
    """Numbers the words of many shards alike, and leaves out punctuation.

    `spell` normalises each word. A form whose normal spelling is in `replace` becomes that
    entry, whatever its predicted lemma.
    """

    def __init__(
        self,
        shards: list[Path],
        settings: Words,
        spell: Callable[[str], str] = str,
        replace: Mapping[str, str] | None = None,
        language: Language = "de",
    ) -> None:
        self.types = Types()
        self._settings, self._spell, self._replace = settings, spell, replace or {}
        self.shards = shards
        self._function_words = FUNCTION_WORDS if language == "de" else ENGLISH_FUNCTION_WORDS
        self._wanted: NDArray[np.bool_] | None = None
        self._numbering: dict[int, tuple[NDArray[np.int32], NDArray[np.bool_]]] = {}

    def only(self, documents: NDArray[np.bool_]) -> Self:
        """The same view of some documents. There is an entry for each row of `all_documents`."""
        view = copy(self)
        view._wanted = documents
        return view

    @property
    def columns(self) -> list[str]:
        return ["document", "tokens", *(["lemmas"] if self._settings.lemmas else [])]

    def aligned(self, shard: int, block: pa.Table) -> Sentences:
        """A block's words with an entry for every token: LEFT_OUT where the model sees none."""
        if shard not in self._numbering:
            self._numbering[shard] = self._number(Shard(self.shards[shard]))
        numbers, replaced = self._numbering[shard]
        tokens = Sentences.from_column(block["tokens"])
        words = numbers[tokens.ids]
        if self._settings.lemmas:
            lemmas = numbers[Sentences.from_column(block["lemmas"]).ids]
            words = np.where(replaced[tokens.ids] | (words == LEFT_OUT), words, lemmas)
        return Sentences(words, tokens.bounds)

    def hide(self, ids: NDArray[np.int32], stretches: Iterable[tuple[int, int, str]]) -> None:
        """Leave stretches of a sentence out, each but for its preposition: *von* of *vom*."""
        for start, stop, preposition in stretches:
            ids[start:stop] = LEFT_OUT
            if preposition and self._settings.function_words:
                word = preposition.lower() if self._settings.lemmas else preposition
                ids[start] = self.types[self._spell(word)]

    def places(self) -> Iterator[tuple[int, int, NDArray[np.bool_]]]:
        """The shard and number of each block that has wanted sentences, and which these are."""
        first = 0
        for number, shard in enumerate(map(Shard, self.shards)):
            size = len(shard.documents)
            wanted = np.ones(size, bool) if self._wanted is None else self._wanted[first:][:size]
            first += size
            for place, block in enumerate(shard.blocks(["document"]) if wanted.any() else []):
                rows = wanted[block["document"].to_numpy()]
                if rows.any():
                    yield number, place, rows

    def block(self, shard: int, number: int, rows: NDArray[np.bool_]) -> Sentences:
        block = Shard(self.shards[shard]).block(number, self.columns)
        words = self.aligned(shard, block.filter(rows))
        return words.where(words.ids != LEFT_OUT)

    def numbers(
        self, column: str, shard: int, number: int, rows: NDArray[np.bool_]
    ) -> NDArray[np.int32]:
        """The `document` or `paragraph` of each sentence of `block`."""
        block = Shard(self.shards[shard]).block(number, [column])
        return np.asarray(block[column].to_numpy()[rows])

    def blocks(self) -> Iterator[Sentences]:
        return (self.block(*place) for place in self.places())

    def counts(self) -> NDArray[np.int64]:
        """How often each of `types` occurs."""
        counts = np.zeros(0, np.int64)
        for block in self.blocks():
            more = np.bincount(block.ids, minlength=len(self.types))
            more[: len(counts)] += counts
            counts = more
        return np.pad(counts, (0, len(self.types) - len(counts)))

    def _number(self, shard: Shard) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        numbers = np.full(len(shard.forms), LEFT_OUT, np.int32)
        replaced = np.zeros(len(shard.forms), bool)
        for token in np.flatnonzero(shard.types["is_word"]).tolist():
            word = self._spell(shard.forms[token])
            if word in self._replace:
                numbers[token], replaced[token] = self.types[self._replace[word]], True
            elif self._settings.function_words or word.lower() not in self._function_words:
                numbers[token] = self.types[word]
        return numbers, replaced
