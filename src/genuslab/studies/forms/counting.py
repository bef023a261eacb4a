"""The full count of a corpus. The command and the run both feed their sentences to one `Tally`."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.sentences import segment
from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.tokens import Tokeniser, is_word
from genuslab.errors import UserError
from genuslab.progress import track
from genuslab.studies.forms.references import Reference, find_references
from genuslab.studies.forms.variables import NOUN, cells_of, shard_cells
from genuslab.studies.forms.words import REMEMBERED_WORDS, RoleWords

_HIT = 1 << 20  # more than the words of any sentence


@dataclass(frozen=True)
class Counts:
    references: pd.DataFrame
    """It has the fields of a `Reference`, its `cluster` and `group` as numbers, and a `count`."""
    groups: pd.DataFrame
    """It has a row for each number of a group, and a column for each variable."""
    words: pd.Series
    """It has the words of each group."""

    def rows(self, address: bool = False) -> pd.DataFrame:
        """Return the references that speak of people, or else those that speak to them."""
        return self.references[self.references["address"] == address]


class Tally:
    """Counts references by cluster and group. It keeps no text."""

    def __init__(self, words: RoleWords, variables: Sequence[str], cluster: str | None) -> None:
        if cluster == NOUN:
            raise UserError("A noun is no cluster. Name a column such as speaker or author.")
        self.role_words, self._cluster = words, cluster
        self._variables = [name for name in variables if name != NOUN]
        self._groups: dict[tuple[str, ...], int] = {}
        self._kinds: dict[Reference, int] = {}
        self._words: Counter[int] = Counter()
        self._rows = array("q")

    def add(
        self, document: object, cells: Mapping[str, str], words: int, text: Iterable[list[str]]
    ) -> None:
        """Count words and tokenised sentences of a document, which has these cells of metadata."""
        values = tuple(cells.get(name, "") for name in self._variables)
        group = self._groups.setdefault(values, len(self._groups))
        self._words[group] += words
        found = [each for tokens in text for _, each in find_references(tokens, self.role_words)]
        for reference, count in Counter(found).items() if found else ():
            # A document without a value in the clusters' column is a cluster of its own.
            name = repr(cells.get(self._cluster or "") or document).encode()
            cluster = int.from_bytes(hashlib.blake2b(name, digest_size=7).digest())
            kind = self._kinds.setdefault(reference, len(self._kinds))
            self._rows.extend([cluster, group, kind, count])

    def counts(self) -> Counts:
        cluster, group, kind, count = np.frombuffer(self._rows, np.int64).reshape(-1, 4).T
        types = dict.fromkeys(("noun", "number", "form"), "category")
        kinds = pd.DataFrame(list(self._kinds), columns=Reference._fields)
        kinds = kinds.astype(types | {"feminine_first": bool, "address": bool})
        references = kinds.take(kind).reset_index(drop=True)
        return Counts(
            references.assign(cluster=cluster, group=group, count=count),
            pd.DataFrame(list(self._groups), columns=self._variables, dtype="str"),
            pd.Series([self._words[each] for each in self._groups.values()], dtype="int64"),
        )


def count_paragraphs(named: Iterable[tuple[str, Paragraph]], tally: Tally) -> Counts:
    """Count paragraphs as they are read. Each comes with the name of its file."""
    tokeniser = lru_cache(1)(lambda _: Tokeniser())

    @lru_cache(REMEMBERED_WORDS)
    def split(chunk: str) -> list[str]:
        # spaCy keeps every word that it has seen, so a new one takes over now and then.
        return tokeniser(split.cache_info().misses // REMEMBERED_WORDS).forms(chunk)

    @lru_cache(2 * REMEMBERED_WORDS)
    def glance(chunk: str) -> int:
        """Return the words in a string between spaces, plus `_HIT` if one may be a role noun."""
        bare = chunk.strip('.,;:?"„“»«')
        tokens = (
            [bare] if bare.isdecimal() or all(map(str.isalpha, bare.split("-"))) else split(chunk)
        )
        return sum(map(is_word, tokens)) + _HIT * any(map(tally.role_words.read, tokens))

    for file, own in groupby(track(named, "Paragraphs"), itemgetter(0)):
        for paragraph, sentences in segment(paragraph for _, paragraph in own):
            words, text = 0, []
            for chunks in (sentence.split(" ") for sentence in sentences):
                hits, count = divmod(sum(map(glance, chunks)), _HIT)
                words += count
                if hits:  # three sentences in four have none, and need no tokens
                    text.append(list(chain.from_iterable(map(split, chunks))))
            document = paragraph.document
            key = (file, document.doc_id, document.year, document.part)
            tally.add(key, cells_of(document, file), words, text)
    return tally.counts()


def count_shards(shards: list[Path], tally: Tally) -> Counts:
    """Count text that a run has tokenised."""
    for number, folder in enumerate(track(shards, "Counting forms", len(shards))):
        shard, cells = Shard(folder), list(shard_cells(folder))
        for document, words in enumerate(shard.documents["words"]):
            tally.add((number, document), cells[document], words, [])
        forms = np.array(shard.forms, object)
        is_role = np.array([bool(tally.role_words.read(form)) for form in forms], bool)
        for block in shard.blocks(["document", "tokens"]):
            sentences = Sentences.from_column(block["tokens"])
            hits = np.unique(sentences.sentence_of_tokens()[is_role[sentences.ids]])
            for document, rows in groupby(hits, block["document"].to_pylist().__getitem__):
                text = (forms[sentences[row]].tolist() for row in rows)
                tally.add((number, document), cells[document], 0, text)
    return tally.counts()
