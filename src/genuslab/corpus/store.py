"""Reading shards. A shard is a folder of three Parquet files:

- sentences: `document`, `paragraph`, `text`, and `tokens` as ids; if tagged, also `lemmas` and
  `noun_features`; if parsed, also `parts_of_speech`, `heads` (the head's place less the token's
  own) and `relations`. Each row group is a block of whole paragraphs.
- types: the `form` behind each id of a token, lemma or relation, its `count` as a token, and
  whether it `is_word`.
- documents: `file` and `file_number`, `doc_id` and `part`, `year`, `title`, `genre`, `words`,
  and the user's further columns.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

SENTENCES = "sentences.parquet"
TYPES = "types.parquet"
DOCUMENTS = "documents.parquet"

IDS = pa.list_(pa.int32())
PARSE_COLUMNS = ["parts_of_speech", "heads", "relations"]
# The parts of speech of Universal Dependencies. A shard stores their places in this list.
PARTS_OF_SPEECH = (
    "NOUN VERB ADJ ADV PROPN ADP AUX CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SPACE SYM X".split()
)


@dataclass(frozen=True)
class Sentences:
    """The ids of many sentences in one array. Sentence i is `ids[bounds[i] : bounds[i + 1]]`."""

    ids: NDArray[np.int32]
    bounds: NDArray[np.int64]

    @classmethod
    def from_lengths(cls, ids: NDArray[np.int32], lengths: NDArray[np.integer]) -> Self:
        return cls(ids, np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]))

    @classmethod
    def from_column(cls, column: pa.ChunkedArray) -> Self:
        lists = column.combine_chunks()
        return cls.from_lengths(lists.flatten().to_numpy(), lists.value_lengths().to_numpy())

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, sentence: int) -> NDArray[np.int32]:
        return self.ids[self.bounds[sentence] : self.bounds[sentence + 1]]

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.bounds)

    def sentence_of_tokens(self) -> NDArray[np.int64]:
        return np.arange(len(self)).repeat(self.lengths)

    def where(self, keep: NDArray[np.bool_]) -> "Sentences":
        """The same sentences with only some of their tokens."""
        kept_before = np.concatenate([[0], np.cumsum(keep)])
        return Sentences(self.ids[keep], kept_before[self.bounds])


def dated_within(documents: pd.DataFrame, years: tuple[int, int]) -> NDArray[np.bool_]:
    """Which documents are from these years, both included. An undated one is not."""
    return np.asarray(documents["year"].between(*years).fillna(False), bool)


class Shard:
    """Reads the tables of one shard, and its sentences block by block."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sentences = pq.ParquetFile(folder / SENTENCES)

    @cached_property
    def types(self) -> pd.DataFrame:
        return pd.read_parquet(self.folder / TYPES)

    @cached_property
    def forms(self) -> list[str]:
        return list(self.types["form"].tolist())

    @cached_property
    def documents(self) -> pd.DataFrame:
        return pd.read_parquet(self.folder / DOCUMENTS)

    @property
    def columns(self) -> list[str]:
        return list(self._sentences.schema_arrow.names)

    @property
    def block_sizes(self) -> list[int]:
        metadata = self._sentences.metadata
        return [metadata.row_group(number).num_rows for number in range(metadata.num_row_groups)]

    def block(self, number: int, columns: list[str]) -> pa.Table:
        return self._sentences.read_row_group(number, columns=columns, use_threads=False)

    def blocks(self, columns: list[str]) -> Iterator[pa.Table]:
        for number in range(self._sentences.num_row_groups):
            yield self.block(number, columns)


def all_documents(shards: list[Path]) -> pd.DataFrame:
    """The documents of all shards in order, each with its `shard` and its number as `document`."""
    tables = [
        Shard(folder).documents.assign(shard=number, document=lambda table: table.index)
        for number, folder in enumerate(shards)
    ]
    return pd.concat(tables, ignore_index=True)
