"""The one type for word vectors, whatever model made them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from genuslab.errors import UserError
from genuslab.vectors.reading import LOST_LETTER, Contents, finite_rows, read_vectors, report_words
from genuslab.vectors.writing import write_vectors

if TYPE_CHECKING:
    from genuslab.config.section import Language

Matrix = NDArray[np.float32]

MEASURES = ("cosine", "euclidean", "correlation", "dot")
SHORTLIST = 300
LEAST_LIKENESS = 0.6


def near_spellings(word: str, words: Sequence[str], n: int = 5) -> list[str]:
    """List the n words that are spelt most like this one, in whatever letter case.

    difflib is slow, so it ranks only those that share the most pairs of letters with the word.
    """
    own, pairs = _letter_pairs([word]), _letter_pairs(words)
    starts = np.flatnonzero(pairs >> 32 == 0)[: len(words)]
    shared = np.add.reduceat(np.isin(pairs, own, kind="sort"), starts, dtype=np.int64)
    overlap = np.minimum(shared, len(own)) / (np.diff(starts, append=len(pairs)) + len(own))
    matcher = SequenceMatcher(b=word.casefold())
    likeness = {}
    for row in sorted(np.argsort(-overlap, kind="stable")[:SHORTLIST].tolist()):
        matcher.set_seq1(words[row].casefold())
        likeness[words[row]] = matcher.ratio()
    nearest = sorted(likeness, key=lambda other: -likeness[other])[:n]
    return [other for other in nearest if likeness[other] >= LEAST_LIKENESS]


def _letter_pairs(words: Sequence[str]) -> NDArray[np.int64]:
    """Give each pair of letters as one number. A 0 stands before and after every word."""
    text = "\0".join(["", *(word.replace("\0", " ") for word in words), ""]).casefold()
    letters = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").astype(np.int64)
    return letters[:-1] << 32 | letters[1:]


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1. A row of zeros has no direction, and stays as it is."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1))


class Subwords(NamedTuple):
    """Holds fastText's letter n-grams, from which an unknown word gets its vector."""

    matrix: Matrix
    min_n: int
    max_n: int

    def compose(self, word: str) -> Matrix | None:
        from gensim.models.fasttext import ft_ngram_hashes

        rows = ft_ngram_hashes(word, self.min_n, self.max_n, len(self.matrix))
        return self.matrix[rows].mean(axis=0) if rows else None


@dataclass(frozen=True)
class Sentence:
    """Holds the words of a sentence and their vectors."""

    words: list[str]
    ids: list[int | None]
    """Each word's row among the vectors, or None if its vector is composed of n-grams."""
    matrix: Matrix

    @property
    def dot_products(self) -> Matrix:
        """Return a table with the dot product of each word with each word."""
        return self.matrix @ self.matrix.T


class Vectors:
    """Holds words and a vector for each, whatever model made them.

    Args:
        words: Each word once, usually the commonest first.
        matrix: A row for each word. One with NaN or infinity is left out, with a message.
        subwords: fastText's letter n-grams, if unknown words are to get vectors too.
    """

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
        if not (finite := finite_rows(self.matrix)).all():
            faulty = list(compress(self.words, ~finite))
            report_words("The matrix", "vectors with NaN or infinity, which are left out", faulty)
            self.words, self.matrix = list(compress(self.words, finite)), self.matrix[finite]
            self.index = {word: row for row, word in enumerate(self.words)}

    @cached_property
    def eligible(self) -> NDArray[np.bool_]:
        """Say which rows may be neighbours: none of zeros, and no word with a lost letter."""
        whole = np.array([LOST_LETTER not in word for word in self.words], bool)
        return np.asarray(self.matrix.any(axis=1) & whole)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return _composed(word) in self.index

    def get(self, word: str) -> Matrix | None:
        """Return the vector of `word`, from its letter n-grams if need be, or else None."""
        word = _composed(word)
        if word in self.index:
            return np.asarray(self.matrix[self.index[word]])
        return self.subwords.compose(word) if self.subwords else None

    def lookup(self, words: str | Iterable[str]) -> Matrix:
        """Return the vector of one word, or a matrix with a row for each of several `words`.

        A word without a vector raises a UserError that offers near spellings.
        """
        if not isinstance(words, str):
            rows = [self.lookup(word) for word in words]
            return np.array(rows, np.float32).reshape(len(rows), self.matrix.shape[1])
        vector = self.get(words)
        if vector is None:
            raise UserError(f'"{words}" has no vector.{self.hint(words)}')
        return vector.copy()

    def hint(self, word: str) -> str:
        """Return a sentence that offers the spellings nearest to `word`, or an empty string."""
        near = [f'"{other}"' for other in near_spellings(_composed(word), self.words)]
        offer = " or ".join(filter(None, [", ".join(near[:-1]), *near[-1:]]))
        return f" Did you mean {offer}?" if near else ""

    def similarity(self, first: str, second: str, measure: str = "cosine") -> float:
        """Return how similar the words `first` and `second` are, as one number.

        Args:
            measure: "cosine", "correlation", "dot", or "euclidean", which is a distance.
        """
        one, other = (self._query(word, measure) for word in (first, second))
        return float(np.linalg.norm(one - other) if measure == "euclidean" else one @ other)

    def similarities(self, word: str, measure: str = "cosine") -> Matrix:
        """Return an array with the similarity of `word` to each of `words`, by the `measure`."""
        query = self._query(word, measure)
        if measure == "euclidean":
            return np.asarray(np.linalg.norm(self.matrix - query, axis=1))
        if measure == "correlation":
            return unit_rows(_centred(self.matrix)) @ query
        return self.matrix @ query if measure == "dot" else self._cosines(query)

    def neighbours(
        self, word: str, n: int = 10, measure: str = "cosine"
    ) -> list[tuple[str, float]]:
        """Return the `n` words nearest to `word` as pairs (word, similarity), nearest first.

        Args:
            measure: "cosine", "correlation", "dot", or "euclidean", which is a distance.
        """
        sign = -1 if measure == "euclidean" else 1
        best = self._best(sign * self.similarities(word, measure), n, without=[word])
        return [(other, sign * value) for other, value in best]

    def analogy(self, a: str, b: str, c: str, n: int = 10) -> list[tuple[str, float]]:
        """Answer the question "`a` is to `b` as `c` is to what?".

        Returns:
            The `n` words nearest to b - a + c as pairs (word, cosine), without those three.
        """
        query = unit_rows(self._query(b) - self._query(a) + self._query(c))
        return self._best(self._cosines(query), n, without=[a, b, c])

    def sentence(self, text: str | Sequence[str], language: "Language" = "de") -> Sentence:
        """Look up the words of a sentence.

        Args:
            text: A list of words, or a text. Its punctuation is left out if it has no vector.
            language: "de" or "en", whose rules split a text into words.

        Returns:
            The sentence's `words`, their rows as `ids`, their `matrix` and its `dot_products`.
        """
        words = self._split(text, language) if isinstance(text, str) else list(map(_composed, text))
        if not words:
            raise UserError("The sentence has no words.")
        return Sentence(words, [self.index.get(word) for word in words], self.lookup(words))

    def save(self, path: str | Path) -> None:
        """Write the vectors to the file `path`, in the format that the end of its name asks for.

        That is .npz (plain arrays, no pickle), word2vec's text (.vec, .txt) or binary (.bin), or a
        table (.tsv). All but .npz may add .gz.
        """
        write_vectors(Contents(self.words, self.matrix, self.subwords), Path(path))

    @staticmethod
    def load(path: str | Path, limit: int | None = None) -> "Vectors":
        """Read a file of word vectors, and return them. Faulty rows are counted and named.

        Args:
            path: A file that `save` wrote, or one of word2vec, GloVe or fastText, also compressed.
            limit: Read only so many words from the start. In most files they are the commonest.
        """
        if limit is not None and limit < 1:
            raise UserError(f"The limit is {limit}, but must be 1 or more.")
        words, matrix, subwords = read_vectors(Path(path), limit)
        return Vectors(words, matrix, Subwords(*subwords) if subwords else None)

    @classmethod
    def from_gensim(cls, vectors: Any) -> Self:
        """Return gensim's `KeyedVectors`, such as a model's `wv`, as Vectors."""
        subwords = None
        if getattr(vectors, "bucket", 0):
            subwords = Subwords(vectors.vectors_ngrams, vectors.min_n, vectors.max_n)
        return cls(vectors.index_to_key, vectors.vectors, subwords)

    def _cosines(self, unit: Matrix) -> Matrix:
        return self.matrix @ unit / self._lengths

    @cached_property
    def _lengths(self) -> Matrix:
        """Give each row's length, or 1 for zeros. A scaled copy would cost more than a query."""
        lengths = np.sqrt(np.vecdot(self.matrix, self.matrix))
        return np.asarray(np.where(lengths > 0, lengths, 1))

    def _query(self, word: str, measure: str = "cosine") -> Matrix:
        """Bring the word's vector into the form whose dot products or distances are the measure."""
        if measure not in MEASURES:
            raise UserError(f'"{measure}" is no measure. Choose one of {", ".join(MEASURES)}.')
        vector = self.lookup(word)
        if measure in ("euclidean", "dot"):
            return vector
        if not vector.any():
            raise UserError(f'The vector of "{word}" is all zeros, so it has no {measure}.')
        if measure == "correlation" and (vector == vector[0]).all():
            raise UserError(f'All numbers of "{word}" are the same, so it has no correlation.')
        return unit_rows(_centred(vector) if measure == "correlation" else vector)

    def _best(self, scores: Matrix, n: int, without: list[str]) -> list[tuple[str, float]]:
        if n < 0:
            raise UserError(f"{n} words cannot be listed. Ask for 1 or more.")
        left_out = set(map(_composed, without))
        rows = np.argsort(-scores, kind="stable")
        rows = rows[self.eligible[rows]][: n + len(left_out)]
        best = [(self.words[row], float(scores[row])) for row in rows]
        return [pair for pair in best if pair[0] not in left_out][:n]

    def _split(self, text: str, language: "Language") -> list[str]:
        words = _composed(text).split()
        # The tokeniser takes seconds to load.
        if all(word.isalpha() or word in self for word in words):
            return words
        from genuslab.corpus.tokens import Tokeniser, is_word

        tokeniser = Tokeniser(language)
        tokens = [each for w in words for each in ([w] if w in self else tokeniser.forms(w))]
        return [token for token in tokens if is_word(token) or token in self]


def _centred(matrix: Matrix) -> Matrix:
    # The mean in float64, so that a constant row becomes exactly zero.
    means = matrix.mean(axis=-1, keepdims=True, dtype=np.float64)
    return np.asarray(matrix - means.astype(np.float32))


def _composed(word: str) -> str:
    return unicodedata.normalize("NFC", word)
