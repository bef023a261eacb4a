"""From files to a shard: the one pass over the raw text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from genuslab.corpus.paragraph import Document
from genuslab.corpus.parsing import Tagger, lemma, noun_features
from genuslab.corpus.readers import read_paragraphs
from genuslab.corpus.sentences import rejoin, split_sentences
from genuslab.corpus.store import DOCUMENTS, SENTENCES, TYPES
from genuslab.corpus.tokens import Tokeniser, is_word
from genuslab.progress import track

BLOCK_SENTENCES = 20_000

_IDS = pa.list_(pa.int32())
_COLUMNS = {"document": pa.int32(), "paragraph": pa.int32(), "text": pa.string(), "tokens": _IDS}
_DOCUMENT_COLUMNS = ["file_number", "doc_id", "year", "part", "file", "title", "genre"]
_TAGS = {"lemmas": _IDS, "noun_features": _IDS}


@dataclass
class _Documents:
    """A row for each document, year and part: a `doc_id` may come back later in its file."""

    rows: list[dict[str, Any]] = field(default_factory=list)
    _numbers: dict[tuple[int, str, int | None, int], int] = field(default_factory=dict)

    def number(self, file_number: int, path: Path, document: Document) -> int:
        key = (file_number, document.doc_id, document.year, document.part)
        if key not in self._numbers:
            self._numbers[key] = len(self.rows)
            own = [*key, path.name, document.title, document.metadata.get("genre", "")]
            self.rows.append(document.metadata | dict(zip(_DOCUMENT_COLUMNS, own, strict=True)))
        return self._numbers[key]

    def table(self) -> pd.DataFrame:
        table = pd.DataFrame(self.rows, columns=None if self.rows else _DOCUMENT_COLUMNS)
        return table.astype({"year": "Int64"})


def write_shard(files: list[Path], shard: Path, pipeline: Path | None = None) -> None:
    """Tokenise the files into the folder `shard`. With a pipeline, tag them too."""
    shard.mkdir(parents=True, exist_ok=True)
    tokeniser, documents = Tokeniser(), _Documents()
    tagger = Tagger(pipeline) if pipeline else None
    schema = pa.schema(_COLUMNS | _TAGS if tagger else _COLUMNS)
    with pq.ParquetWriter(shard / SENTENCES, schema, compression="zstd") as writer:
        for numbers, paragraphs, texts in _blocks(files, documents):
            tokens = [tokeniser.ids(text) for text in texts]
            tags = _tag(tokens, tokeniser, tagger) if tagger else []
            block = pa.table([numbers, paragraphs, texts, tokens, *tags], schema=schema)
            writer.write_table(block, row_group_size=len(block))
    _write_counts(shard, list(tokeniser.types), documents.table())


def _blocks(
    files: list[Path], documents: _Documents
) -> Iterator[tuple[list[int], list[int], list[str]]]:
    """Document number, paragraph number and text of each sentence, in runs of whole paragraphs."""
    numbers: list[int] = []
    paragraphs: list[int] = []
    texts: list[str] = []
    for file_number, path in enumerate(files):
        for paragraph in track(rejoin(read_paragraphs(path)), f"Paragraphs of {path.name}"):
            sentences = split_sentences(paragraph.text)
            numbers += [documents.number(file_number, path, paragraph.document)] * len(sentences)
            paragraphs += [len(texts)] * len(sentences)
            texts += sentences
            if len(texts) >= BLOCK_SENTENCES:
                yield numbers, paragraphs, texts
                numbers, paragraphs, texts = [], [], []
    if texts:
        yield numbers, paragraphs, texts


def _tag(tokens: list[list[int]], tokeniser: Tokeniser, tagger: Tagger) -> list[list[list[int]]]:
    forms = list(tokeniser.types)
    lemmas, features = [], []
    for sentence in tagger.parse([forms[token] for token in ids] for ids in tokens):
        lemmas.append([tokeniser.types[lemma(token)] for token in sentence])
        features.append([noun_features(token) for token in sentence])
    return [lemmas, features]


def _write_counts(shard: Path, forms: list[str], documents: pd.DataFrame) -> None:
    word = np.array([is_word(form) for form in forms], dtype=bool)
    counts = np.zeros(len(forms), np.int64)
    words = np.zeros(len(documents), np.int64)
    for block in pq.ParquetFile(shard / SENTENCES).iter_batches(columns=["document", "tokens"]):
        tokens = block["tokens"].flatten().to_numpy()
        document = block["document"].to_numpy().repeat(block["tokens"].value_lengths().to_numpy())
        counts += np.bincount(tokens, minlength=len(counts))
        words += np.bincount(document[word[tokens]], minlength=len(words))
    pd.DataFrame({"form": forms, "count": counts, "is_word": word}).to_parquet(shard / TYPES)
    documents.assign(words=words).to_parquet(shard / DOCUMENTS)
