"""The corpus as a model sees it: forms or lemmas, with or without function words."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from genuslab.config.settings import Words
from genuslab.corpus.function_words import FUNCTION_WORDS
from genuslab.corpus.store import Sentences, Shard, dated_within
from genuslab.corpus.tokens import Types

LEFT_OUT = -1


class WordView:
    """Numbers the words of many shards alike, and leaves out punctuation.

    `spell` normalises each word. A form whose normal spelling is in `replace` becomes that
    entry, whatever its predicted lemma. With `years`, only documents of that span are read.
    """

    def __init__(
        self,
        shards: list[Path],
        settings: Words,
        spell: Callable[[str], str] = str,
        replace: Mapping[str, str] | None = None,
        years: tuple[int, int] | None = None,
    ) -> None:
        self.types = Types()
        self._settings, self._spell, self._replace = settings, spell, replace or {}
        self._folders, self._years = shards, years
        self._numbering: dict[int, tuple[NDArray[np.int32], NDArray[np.bool_]]] = {}

    @property
    def columns(self) -> list[str]:
        return ["document", "tokens", *(["lemmas"] if self._settings.lemmas else [])]

    def aligned(self, shard: int, block: pa.Table) -> Sentences:
        """A block's words with an entry for every token: LEFT_OUT where the model sees none."""
        if shard not in self._numbering:
            self._numbering[shard] = self._number(Shard(self._folders[shard]))
        numbers, replaced = self._numbering[shard]
        tokens = Sentences.from_column(block["tokens"])
        words = numbers[tokens.ids]
        if self._settings.lemmas:
            lemmas = numbers[Sentences.from_column(block["lemmas"]).ids]
            words = np.where(replaced[tokens.ids] | (words == LEFT_OUT), words, lemmas)
        return Sentences(words, tokens.bounds)

    def blocks(self) -> Iterator[Sentences]:
        for number, folder in enumerate(self._folders):
            shard = Shard(folder)
            wanted = np.ones(len(shard.documents), bool)
            if self._years:
                wanted = dated_within(shard.documents, self._years)
            if not wanted.any():
                continue
            for block in shard.blocks(self.columns):
                rows = wanted[block["document"].to_numpy()]
                if rows.any():
                    words = self.aligned(number, block.filter(rows))
                    yield words.where(words.ids != LEFT_OUT)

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
            elif self._settings.function_words or word.lower() not in FUNCTION_WORDS:
                numbers[token] = self.types[word]
        return numbers, replaced
