"""Latent vector weighting for one part of speech (Van de Cruys, Poibeau & Korhonen 2011).

A word w is a distribution over dependency features d. Its context C says which factors z are at
work, and those weight the features: p(d|w,C) ∝ p(d|w) · Σ p(z|C) p(d|z).

A model's file holds such spaces as an .npz of plain arrays, with no pickle in it. `header` is JSON
in UTF-8, and so are the names. Every other key starts with a part of speech.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy import sparse

from genuslab.config.section import Language
from genuslab.errors import UserError
from genuslab.files.text import unreadable
from genuslab.vectors.word_vectors import Matrix


@dataclass(frozen=True)
class Items:
    """Holds words, window words or features, and their joint probability with each factor."""

    names: list[str]
    joint: Matrix

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name.lower(): row for row, name in enumerate(self.names)}

    def row(self, name: str) -> int | None:
        return self._rows.get(name.lower())

    def factors_given(self, names: Iterable[str]) -> Matrix:
        """Give p(z|item) in a row for each of the names that is known."""
        joint = self.joint[[row for row in map(self.row, names) if row is not None]]
        totals = joint.sum(axis=1)
        return np.asarray(joint[totals > 0] / totals[totals > 0, None])

    def top(self, factor: int, n: int) -> list[str]:
        """List the n items with the highest p(item|z) for this factor."""
        weights = self.joint[:, factor]
        return [self.names[row] for row in np.argsort(-weights, kind="stable")[:n] if weights[row]]


@dataclass(frozen=True)
class Space:
    words: Items
    window_words: Items
    features: Items
    vectors: sparse.csr_array
    """PPMI, words by features. A row is proportional to p(d|w)."""

    def __post_init__(self) -> None:
        # Or else SciPy would do it later, in place and under the hands of `similarities`.
        self.vectors.sort_indices()

    @property
    def factors(self) -> int:
        return int(self.words.joint.shape[1])

    def factors_in(self, window_words: Iterable[str], features: Iterable[str]) -> Matrix | None:
        """Give p(z|C), or None if nothing of the context is known."""
        each = np.concatenate(
            [self.window_words.factors_given(window_words), self.features.factors_given(features)]
        )
        return each.mean(axis=0) if len(each) else None

    def similarities(self, word: int, factors: Matrix | None) -> Matrix:
        """Give every word's cosine with this one, which is weighted by p(z|C) if that is given."""
        cells = slice(*self.vectors.indptr[word : word + 2])
        features, weights = self.vectors.indices[cells], self.vectors.data[cells].astype(np.float64)
        if factors is not None:
            weights = weights * (self.features.joint[features] @ (factors / self._factor_totals))
        return np.asarray(self._units[:, features] @ (weights / np.linalg.norm(weights)))

    @cached_property
    def _factor_totals(self) -> Matrix:
        return np.asarray(self.features.joint.sum(axis=0, dtype=np.float64))

    @cached_property
    def _units(self) -> sparse.csc_array:
        lengths = np.sqrt(self.vectors.power(2).sum(axis=1))
        return (sparse.diags_array(1 / lengths) @ self.vectors).tocsc()


FORMAT_VERSION = 1
_ITEMS = ("words", "window_words", "features")
_SPARSE = ("data", "indices", "indptr")


class Header(BaseModel):
    language: Language
    pipeline: str
    """The spaCy pipeline that parsed the corpus, and so should parse the sentences."""
    pipeline_version: str
    window: int
    parts_of_speech: list[str]


def write_model(path: Path, header: Header, spaces: dict[str, Space]) -> None:
    arrays: dict[str, Any] = {"version": FORMAT_VERSION, "header": _packed(header.model_dump())}
    for name, space in spaces.items():
        for kind in _ITEMS:
            arrays[f"{name}.{kind}.names"] = _packed(getattr(space, kind).names)
            arrays[f"{name}.{kind}.joint"] = getattr(space, kind).joint
        arrays |= {f"{name}.vectors.{part}": getattr(space.vectors, part) for part in _SPARSE}
    with path.open("wb") as file:
        np.savez(file, **arrays)


def read_header(path: Path) -> Header:
    with _opened(path) as arrays:
        return Header.model_validate_json(arrays["header"].tobytes())


def read_space(path: Path, name: str) -> Space:
    with _opened(path) as arrays:
        words, window_words, features = items = [
            Items(
                json.loads(arrays[f"{name}.{kind}.names"].tobytes()), arrays[f"{name}.{kind}.joint"]
            )
            for kind in _ITEMS
        ]
        vectors = sparse.csr_array(
            tuple(arrays[f"{name}.vectors.{part}"] for part in _SPARSE),
            shape=(len(words.names), len(features.names)),
        )
        vectors.check_format()
        if any(each.joint.shape != (len(each.names), words.joint.shape[1]) for each in items):
            raise ValueError
        return Space(words, window_words, features, vectors)


def _packed(content: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(content, ensure_ascii=False).encode(), np.uint8)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["version"] > FORMAT_VERSION:
                raise UserError(f"A later version of genuslab wrote {path}. Update genuslab.")
            yield arrays
    except UserError:
        raise
    except OSError as error:
        raise unreadable(path, error) from None
    except Exception:  # NumPy fails in many ways on a file of another kind.
        raise UserError(
            f"{path} is not a model of substitutes, or it is damaged. Word vectors are none: "
            "name the file that a run with `substitutes` wrote, or a BERT model."
        ) from None
