"""Writing a shard: the files of a corpus, read once and stored as sentences and tokens."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from genuslab.config.corpus import Reading
from genuslab.config.section import Language
from genuslab.corpus.files import CorpusFile
from genuslab.corpus.paragraph import Paragraph
from genuslab.corpus.parsing import Tagger
from genuslab.corpus.reading import AS_IT_COMES, Contents, read_files
from genuslab.corpus.sentences import segment
from genuslab.corpus.store import DOCUMENTS, IDS, SENTENCES, TYPES, Shard
from genuslab.corpus.tokens import Tokeniser, Types, is_word
from genuslab.errors import UserError
from genuslab.json_files import write_json
from genuslab.progress import track

BLOCK_SENTENCES = 20_000

# Beside the files of a shard: what was read, and a checksum of each document's text.
FILES = "files.json"
CHECKSUMS = "checksums.parquet"

_COLUMNS = {"document": pa.int32(), "paragraph": pa.int32(), "text": pa.string(), "tokens": IDS}
_DOCUMENT_COLUMNS = ["file_number", "doc_id", "year", "part", "file", "title", "genre"]
# A user's column of one of these names is stored as own_file, own_part and so on.
_RESERVED = {*_DOCUMENT_COLUMNS, "words", "shard", "document"} - {"genre"}
# The value of a column that differs between the paragraphs of one document.
MIXED = "(mixed)"


@dataclass
class _Documents:
    """A row for each document, year and part: a `doc_id` may come back later in its file."""

    rows: list[dict[str, Any]] = field(default_factory=list)
    _numbers: dict[tuple[int, str, int | None, int], int] = field(default_factory=dict)
    _checksums: dict[tuple[int, str, int | None], bytes] = field(default_factory=dict)

    def add(self, file_number: int, file: str, paragraph: Paragraph) -> int:
        """Record the paragraph, and return the number of its document."""
        document = paragraph.document
        key = (file_number, document.doc_id, document.year, document.part)
        if key not in self._numbers:
            self._numbers[key] = len(self.rows)
            self.rows.append(
                dict(zip(_DOCUMENT_COLUMNS, [*key, file, document.title, ""], strict=True))
            )
        row = self.rows[self._numbers[key]]
        for name, value in document.metadata.items():
            column = f"own_{name}" if name in _RESERVED else name
            known = row.get(column)
            row[column] = MIXED if known and value and known != value else known or value
        so_far = self._checksums.get(key[:3], b"") + paragraph.text.encode()
        self._checksums[key[:3]] = hashlib.blake2b(so_far, digest_size=12).digest()
        return self._numbers[key]

    def table(self) -> pd.DataFrame:
        table = pd.DataFrame(self.rows, columns=None if self.rows else _DOCUMENT_COLUMNS)
        # Without rows the columns would have no types, and spoil those of the other shards.
        texts = dict.fromkeys(["doc_id", "file", "title", "genre"], "str")
        return table.astype({"file_number": "int64", "year": "Int64", "part": "int64"} | texts)

    def checksums(self) -> pd.DataFrame:
        """The checksum of the whole document, for each of its rows in `table`."""
        checksums = [self._checksums[key[:3]].hex() for key in self._numbers]
        return pd.DataFrame({"checksum": pd.array(checksums, "str")})


def write_shard(
    files: list[Path],
    shard: Path,
    pipeline: Path | None = None,
    reading: Reading = AS_IT_COMES,
    share: tuple[int, int] = (0, 1),
    language: Language = "de",
    parse: bool = False,
) -> None:
    """Tokenise the files into the folder `shard`. With a pipeline, tag them too, or `parse`."""
    if parse and not pipeline:
        raise UserError("Parsing needs a spaCy pipeline.")
    shard.mkdir(parents=True, exist_ok=True)
    tokeniser, documents = Tokeniser(language), _Documents()
    read: list[dict[str, str]] = []
    tagger = Tagger(pipeline, parse, language) if pipeline else None
    schema = _schema(tagger)
    with pq.ParquetWriter(shard / SENTENCES, schema, compression="zstd") as writer:
        for numbers, paragraphs, texts in _blocks(
            read_files(files, reading, share), documents, read, language
        ):
            tokens = [tokeniser.ids(text) for text in texts]
            tags = tagger.tag(tokens, tokeniser.types).values() if tagger else []
            block = pa.table([numbers, paragraphs, texts, tokens, *tags], schema=schema)
            writer.write_table(block, row_group_size=len(block))
    write_counts(shard, list(tokeniser.types), documents.table())
    documents.checksums().to_parquet(shard / CHECKSUMS)
    write_json(read, shard / FILES)


def parse_shard(
    source: Path,
    target: Path,
    pipeline: Path,
    part: int = 0,
    parts: int = 1,
    language: Language = "de",
) -> None:
    """Parse every `parts`-th block of a shard, from block `part` on, into a shard of their own."""
    target.mkdir(parents=True, exist_ok=True)
    shard, tagger = Shard(source), Tagger(pipeline, parse=True, language=language)
    types = Types((form, number) for number, form in enumerate(shard.forms))
    numbers, schema = range(part, len(shard.block_sizes), parts), _schema(tagger)
    with pq.ParquetWriter(target / SENTENCES, schema, compression="zstd") as writer:
        for number in track(numbers, "Parsing", len(numbers)):
            block = shard.block(number, list(_COLUMNS))
            tags = tagger.tag(block["tokens"].to_pylist(), types).values()
            block = pa.table([*block.columns, *tags], schema=schema)
            writer.write_table(block, row_group_size=len(block))
    write_counts(target, list(types), shard.documents)


def _schema(tagger: Tagger | None) -> pa.Schema:
    return pa.schema(_COLUMNS | dict.fromkeys(tagger.columns if tagger else [], IDS))


def _blocks(
    files: Iterable[Contents], documents: _Documents, read: list[dict[str, str]], language: Language
) -> Iterator[tuple[list[int], list[int], list[str]]]:
    """Document number, paragraph number and text of each sentence, in runs of whole paragraphs."""
    numbers: list[int] = []
    paragraphs: list[int] = []
    texts: list[str] = []
    for file_number, contents in enumerate(files):
        name = contents.file.name
        read.append(_record(contents))
        segmented = segment(contents.paragraphs, language)
        for paragraph, sentences in track(segmented, f"Paragraphs of {name}"):
            numbers += [documents.add(file_number, name, paragraph)] * len(sentences)
            paragraphs += [len(texts)] * len(sentences)
            texts += sentences
            if len(texts) >= BLOCK_SENTENCES:
                yield numbers, paragraphs, texts
                numbers, paragraphs, texts = [], [], []
    if texts:
        yield numbers, paragraphs, texts


def _record(contents: Contents) -> dict[str, str]:
    file = contents.file
    return {
        "file": file.name,
        "location": file.location,
        "archive": CorpusFile(file.path).name if file.member else "",
        "format": contents.format,
        "document": contents.document,
        "skipped": contents.skipped,
        "metadata_key": contents.metadata_key,
    }


def write_counts(shard: Path, forms: list[str], documents: pd.DataFrame) -> None:
    """Count the stored tokens, and write the shard's tables of types and documents."""
    word = np.array([is_word(form) for form in forms], dtype=bool)
    counts = np.zeros(len(forms), np.int64)
    words = np.zeros(len(documents), np.int64)
    for block in pq.ParquetFile(shard / SENTENCES).iter_batches(columns=["document", "tokens"]):
        tokens = block["tokens"].flatten().to_numpy()
        document = block["document"].to_numpy().repeat(block["tokens"].value_lengths().to_numpy())
        counts += np.bincount(tokens, minlength=len(counts))
        words += np.bincount(document[word[tokens]], minlength=len(words))
    types = pd.DataFrame({"form": forms, "count": counts, "is_word": word})
    types.astype({"form": "str"}).to_parquet(shard / TYPES)
    documents.assign(words=words).to_parquet(shard / DOCUMENTS)
