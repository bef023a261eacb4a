"""The file of a latent model: an .npz of plain arrays, with no pickle in it.

`header` is JSON in UTF-8, and so are the names. Every other key starts with a part of speech.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy import sparse

from genuslab.config.context import Language
from genuslab.errors import UserError
from genuslab.files.text import unreadable
from genuslab.workbench.substitutes.space import Items, Space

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
