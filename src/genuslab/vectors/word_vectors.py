"""The one type for word vectors, whatever model made them."""

import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from genuslab.errors import UserError, suggestion

FORMAT_VERSION = 1

Matrix = NDArray[np.float32]


def unit_rows(matrix: Matrix) -> Matrix:
    """Rows of length 1. A row of zeros has no direction, and stays as it is."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1))


@dataclass(frozen=True)
class Subwords:
    """fastText's letter n-grams, from which a word outside the vocabulary gets its vector."""

    matrix: Matrix
    min_n: int
    max_n: int

    def compose(self, word: str) -> Matrix | None:
        from gensim.models.fasttext import ft_ngram_hashes

        rows = ft_ngram_hashes(word, self.min_n, self.max_n, len(self.matrix))
        return self.matrix[rows].mean(axis=0) if rows else None


class Vectors:
    """Words and a row of `matrix` for each. Similarities are cosines."""

    def __init__(
        self, words: Sequence[str], matrix: NDArray[Any], subwords: Subwords | None = None
    ) -> None:
        self.words = list(words)
        self.matrix: Matrix = np.asarray(matrix, np.float32)
        self.subwords = subwords
        self.index = {word: row for row, word in enumerate(self.words)}
        if self.matrix.ndim != 2 or not len(self.matrix) == len(self.words) == len(self.index):
            raise UserError(
                f"Vectors need one row for each word, and each word once, but got {len(self.words)}"
                f" words ({len(self.index)} distinct) and a matrix of shape {self.matrix.shape}."
            )

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return unicodedata.normalize("NFC", word) in self.index

    def get(self, word: str) -> Matrix | None:
        """The word's vector, from its letter n-grams if need be, or None."""
        word = unicodedata.normalize("NFC", word)
        if word in self.index:
            return np.asarray(self.matrix[self.index[word]])
        return self.subwords.compose(word) if self.subwords else None

    def lookup(self, words: str | Iterable[str]) -> Matrix:
        """One word's vector, or a row for each of several. An unknown word is a UserError."""
        if not isinstance(words, str):
            rows = [self.lookup(word) for word in words]
            return np.array(rows, np.float32).reshape(len(rows), self.matrix.shape[1])
        vector = self.get(words)
        if vector is None:
            raise UserError(f'"{words}" has no vector.{suggestion(words, self.words)}')
        return vector.copy()

    def similarity(self, first: str, second: str) -> float:
        return float(self._direction(first) @ self._direction(second))

    def similarities(self, word: str) -> Matrix:
        """The word's cosine with each of `words`."""
        return self._units @ self._direction(word)

    def neighbours(self, word: str, n: int = 10) -> list[tuple[str, float]]:
        """The n nearest other words with their cosines, nearest first."""
        return self._best(self.similarities(word), n, without=[word])

    def analogy(self, a: str, b: str, c: str, n: int = 10) -> list[tuple[str, float]]:
        """a is to b as c is to what? The n words nearest to b - a + c, those three left out."""
        query = unit_rows(self._direction(b) - self._direction(a) + self._direction(c))
        return self._best(self._units @ query, n, without=[a, b, c])

    def save(self, path: str | Path) -> None:
        """Write an .npz file of plain arrays, with no pickle in it."""
        arrays: dict[str, Any] = {
            "version": FORMAT_VERSION,
            "letters": np.frombuffer("".join(self.words).encode(), np.uint8),
            "word_ends": np.cumsum([len(word) for word in self.words], dtype=np.int64),
            "matrix": self.matrix,
        }
        if self.subwords:
            arrays["subwords"] = self.subwords.matrix
            arrays["subword_lengths"] = [self.subwords.min_n, self.subwords.max_n]
        with Path(path).open("wb") as file:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read what `save` wrote, a fastText `.bin`, or a `.vec` in word2vec's text format."""
        path = Path(path).absolute()
        try:
            if zipfile.is_zipfile(path):
                return cls._load_npz(path)
            from gensim.models.fasttext import load_facebook_vectors
            from gensim.models.keyedvectors import KeyedVectors

            fasttext = ".bin" in path.suffixes
            load = load_facebook_vectors if fasttext else KeyedVectors.load_word2vec_format
            return cls.from_gensim(load(str(path)))
        except Exception as error:  # gensim fails in many ways on a file of another kind
            raise UserError(
                f"{path} cannot be read as word vectors (.npz, .vec or fastText's .bin): {error}"
            ) from None

    @classmethod
    def from_gensim(cls, vectors: Any) -> Self:
        subwords = None
        if getattr(vectors, "bucket", 0):
            subwords = Subwords(vectors.vectors_ngrams, vectors.min_n, vectors.max_n)
        return cls(vectors.index_to_key, vectors.vectors, subwords)

    @classmethod
    def _load_npz(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            if arrays["version"] > FORMAT_VERSION:
                raise ValueError("a later version of genuslab wrote it.")
            letters, ends = arrays["letters"].tobytes().decode(), arrays["word_ends"].tolist()
            words = [letters[start:end] for start, end in zip([0, *ends], ends, strict=False)]
            subwords = None
            if "subwords" in arrays:
                subwords = Subwords(arrays["subwords"], *arrays["subword_lengths"].tolist())
            return cls(words, arrays["matrix"], subwords)

    @cached_property
    def _units(self) -> Matrix:
        return unit_rows(self.matrix)

    def _direction(self, word: str) -> Matrix:
        vector = self.lookup(word)
        if not vector.any():
            raise UserError(f'The vector of "{word}" is all zeros, so it has no cosine.')
        return unit_rows(vector)

    def _best(self, cosines: Matrix, n: int, without: list[str]) -> list[tuple[str, float]]:
        left_out = {unicodedata.normalize("NFC", word) for word in without}
        rows = np.argsort(-cosines, kind="stable")[: n + len(left_out)]
        best = [(self.words[row], float(cosines[row])) for row in rows]
        return [pair for pair in best if pair[0] not in left_out][:n]
