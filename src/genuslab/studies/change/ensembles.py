"""Several models of one text, each from another random seed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genuslab.json_files import read_json
from genuslab.studies.change import Change, pair_folder
from genuslab.studies.change.training import MANIFEST
from genuslab.vectors.word_vectors import Vectors, unit_rows

Neighbour = tuple[str, float, float]
"""A word, its mean cosine, and the share of members that have it among their own nearest."""


@dataclass(frozen=True)
class Saved:
    """These models are read whenever they are used, as those of all periods take gigabytes."""

    files: list[Path]

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, number: int) -> Vectors:
        return Vectors.load(self.files[number])

    def __iter__(self) -> Iterator[Vectors]:
        return map(Vectors.load, self.files)


@dataclass(frozen=True)
class Ensemble:
    members: Saved | list[Vectors]
    """The members have the same words, in the same order."""
    counts: NDArray[np.int64]
    """Each of those words has so many tokens."""
    documents: int
    words: int
    note: str
    """This says why there is no model, if there is none."""

    @cached_property
    def index(self) -> dict[str, int]:
        """This gives each word's row."""
        return self.members[0].index

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def mean(self, words: list[str] | None = None) -> Vectors:
        """Join the members, so that a cosine is the mean of theirs. `words` keeps only some."""
        rows = slice(None) if words is None else [self.index[word] for word in words]
        matrix = np.hstack([unit_rows(member.matrix[rows]) for member in self.members])
        return Vectors(list(self.index) if words is None else words, matrix)

    def neighbours(self, words: list[str], k: int) -> dict[str, list[Neighbour]]:
        """Return the k words that are nearest to each of these, by mean cosine."""
        if not words:
            return {}
        lists = [{word: dict(each.neighbours(word, k)) for word in words} for each in self.members]
        mean = self.mean()
        return {
            word: [
                (other, cosine, sum(other in each[word] for each in lists) / len(lists))
                for other, cosine in mean.neighbours(word, k)
            ]
            for word in words
        }


Ensembles = dict[tuple[Any, ...], Ensemble]
Shuffled = dict[tuple[str, str], list[tuple[Ensemble, Ensemble]]]


def load_shuffled(folders: list[Path], settings: Change) -> Shuffled:
    pairs = {}
    for pair in settings.shuffled_pairs:
        own = [folder for folder in folders if folder.parent.name == pair_folder(*pair)]
        models = load_ensembles(own, by=("period", "shuffle"))
        numbers = range(1, settings.shuffles + 1)
        pairs[pair] = [(models[pair[0], n], models[pair[1], n]) for n in numbers]
    return pairs


def load_ensembles(folders: Iterable[Path], by: Sequence[str] = ("period", "without")) -> Ensembles:
    """Group the models that `Trainer` wrote: by default, by period and by the source left out."""
    groups = defaultdict(list)
    for folder in folders:
        for record in read_json(folder / MANIFEST):
            groups[tuple(record[field] for field in by)].append((record, folder / record["file"]))
    return {
        key: Ensemble(
            Saved([path for _, path in group]),
            np.array(group[0][0]["counts"], np.int64),
            *(group[0][0][field] for field in ("documents", "words", "note")),
        )
        for key, group in groups.items()
    }
