"""Writing word vectors: as our own .npz, or for gensim and R. The name tells the format."""

import gzip
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.vectors.reading import FORMAT_VERSION, Contents, read_vectors

_SPACE = re.compile(r"\s", re.ASCII)


def write_vectors(vectors: Contents, path: Path) -> None:
    if path.suffix:
        _check_name(path)
    export = _EXPORTS.get(_suffix(path))
    if export and vectors.subwords:
        say(f"{path} gets the words' vectors without fastText's n-grams. Only .npz keeps those.")
    if export in (_text, _binary):  # before the file is opened, since the words may be refused
        vectors = vectors._replace(words=_without_spaces(vectors.words, path))
    try:
        with path.open("wb") as file:
            if not export:
                _write_npz(vectors, file)
            elif path.suffix.lower() == ".gz":
                # Without name and time, the same vectors give the same bytes.
                with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                    packed.writelines(export(vectors))
            else:
                file.writelines(export(vectors))
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from None


def _check_name(path: Path) -> None:
    if path.suffix.lower() != ".npz" and _suffix(path) not in _EXPORTS:
        raise UserError(
            f"{path}: the name's end tells the format. Choose .npz, .vec or .txt (word2vec's "
            "text), .bin (word2vec's binary) or .tsv (a table). All but .npz may add .gz."
        )


def check_target(path: Path, inputs: list[Path]) -> None:
    """Refuse a name that cannot or must not be written, before a command starts its work."""
    _check_name(path)
    if not path.parent.is_dir() or path.is_dir():
        raise UserError(f"{path} cannot be written. Name a file in a folder that exists.")
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise UserError(f"{path} is also read, and would be lost. Choose another name.")
    if path.is_file() and path.stat().st_size:
        try:
            read_vectors(path, limit=10)
        except UserError:
            raise UserError(
                f"{path} holds something other than word vectors, and would be lost. Choose "
                "another name, or delete it."
            ) from None


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _write_npz(vectors: Contents, file: IO[bytes]) -> None:
    arrays: dict[str, Any] = {
        "version": FORMAT_VERSION,
        "letters": np.frombuffer("".join(vectors.words).encode(), np.uint8),
        "word_ends": np.cumsum([len(word) for word in vectors.words], dtype=np.int64),
        "matrix": vectors.matrix,
    }
    if vectors.subwords:
        arrays["subwords"], *arrays["subword_lengths"] = vectors.subwords
    np.savez(file, **arrays)


def _without_spaces(words: list[str], path: Path) -> list[str]:
    joined = [_SPACE.sub("_", word) or "_" for word in words]
    changed = [(old, new) for old, new in zip(words, joined, strict=True) if old != new]
    if changed:
        [(commonest, times)] = Counter(joined).most_common(1)
        reason = f"{path}: word2vec's formats allow no space in a word"
        if times > 1:
            raise UserError(f'{reason}, and two would become "{commonest}". Save as .tsv or .npz.')
        say(f'{reason}, so {len(changed):,} got "_" in its place, as in "{changed[0][1]}".')
    return joined


def _lines(vectors: Contents, separator: str) -> Iterator[bytes]:
    # Nine digits bring every float32 back exactly.
    layout = "%s" + f"{separator}%.9g" * vectors.matrix.shape[1] + "\n"
    for word, row in zip(vectors.words, vectors.matrix, strict=True):
        yield (layout % (word, *row.tolist())).encode()


def _text(vectors: Contents) -> Iterator[bytes]:
    yield b"%d %d\n" % vectors.matrix.shape
    yield from _lines(vectors, " ")


def _binary(vectors: Contents) -> Iterator[bytes]:
    yield b"%d %d\n" % vectors.matrix.shape
    for word, row in zip(vectors.words, vectors.matrix, strict=True):
        yield word.encode() + b" " + row.astype("<f4").tobytes() + b"\n"


def _table(vectors: Contents) -> Iterator[bytes]:
    names = [f"d{number + 1}" for number in range(vectors.matrix.shape[1])]
    yield ("\t".join(["word", *names]) + "\n").encode()
    yield from _lines(vectors._replace(words=list(map(_quoted, vectors.words))), "\t")


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"' if re.search('["\t\r\n]', word) else word


_EXPORTS = {".vec": _text, ".txt": _text, ".bin": _binary, ".tsv": _table}
