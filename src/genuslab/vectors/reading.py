"""Reading files of word vectors. The content tells the format, and the name does not."""

import bz2
import gzip
import lzma
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.vectors.word2vec_files import read_word2vec
from genuslab.vectors.word_vectors import FORMAT_VERSION, Matrix, Subwords, Vectors

_DECOMPRESS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_ZIP = b"PK\x03\x04"
_FASTTEXT = (793712314).to_bytes(4, "little")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def read_vectors(path: Path, limit: int | None) -> Vectors:
    try:
        with _unpacked(path) as (stream, packed):
            start = _start(stream)
            if start.startswith(_ZIP):
                return _read_npz(stream, limit)
            if re.match(rb"\x80[\x02-\x05]", start):
                raise ValueError(
                    "it is a pickle, as gensim's save() writes, and opening one can run any code. "
                    'If you trust it, load it in gensim and call save_word2vec_format("name.vec").'
                )
            if start.startswith(b"\x93NUMPY"):
                raise ValueError("it is an array of numbers without their words.")
            if start.startswith(_FASTTEXT):
                model = _read_fasttext(path, stream if packed else None)
                return _tidy(path, model.words[:limit], model.matrix[:limit], model.subwords)
            return _tidy(path, *read_word2vec(stream, limit))
    except Exception as error:  # archives, numpy and gensim fail in many ways on a damaged file
        reason = str(getattr(error, "strerror", None) or error).rstrip(".") or type(error).__name__
        raise UserError(f"{path} cannot be read as word vectors: {reason}.") from None


def _start(stream: IO[bytes]) -> bytes:
    start = stream.read(16)
    stream.seek(0)
    return start


@contextmanager
def _unpacked(path: Path) -> Iterator[tuple[IO[bytes], bool]]:
    """The file's content, and whether it was compressed."""
    with path.open("rb") as file, ExitStack() as opened:
        stream: IO[bytes] = file
        start = _start(file)
        for magic, decompress in _DECOMPRESS.items():
            if re.match(magic, start):
                stream = opened.enter_context(decompress(file))
        if start.startswith(_ZIP):
            archive = opened.enter_context(zipfile.ZipFile(file))
            names = [n for n in archive.namelist() if not re.search(r"/$|^__MACOSX/", n)]
            if len(names) == 1:
                stream = opened.enter_context(archive.open(names[0]))
            elif "word_ends.npy" not in names:
                raise ValueError(
                    f"it is an archive of {', '.join(names[:5])}, and genuslab did not write it. "
                    "If one of these holds words and their vectors, unpack that one."
                )
            else:
                file.seek(0)
        yield stream, stream is not file


def _read_npz(stream: IO[bytes], limit: int | None) -> Vectors:
    with np.load(stream, allow_pickle=False) as arrays:
        if arrays["version"] > FORMAT_VERSION:
            raise ValueError("a later version of genuslab wrote it.")
        letters, ends = arrays["letters"].tobytes().decode(), arrays["word_ends"][:limit].tolist()
        words = [letters[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        subwords = None
        if "subwords" in arrays:
            subwords = Subwords(arrays["subwords"], *arrays["subword_lengths"].tolist())
        return Vectors(words, arrays["matrix"][:limit], subwords)


def _read_fasttext(path: Path, unpacked: IO[bytes] | None) -> Vectors:
    from gensim.models.fasttext import load_facebook_vectors

    # gensim takes only a name, from which it would infer a URL or a compression.
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "model.bin")
        if unpacked:
            with plain.open("wb") as file:
                shutil.copyfileobj(unpacked, file)
        else:
            plain.symlink_to(path.absolute())
        try:
            return Vectors.from_gensim(load_facebook_vectors(str(plain)))
        except Exception as error:
            raise ValueError(
                f"this fastText model is cut off, quantised or a classifier ({error})"
            ) from None


def _tidy(
    path: Path, words: list[str], matrix: Matrix, subwords: Subwords | None = None
) -> Vectors:
    """Words in NFC, as in every query, and each only once."""
    if not (finite := np.isfinite(matrix).all(axis=1)).all():
        raise ValueError(f"the vector of {words[finite.argmin()]!r} has a value that is no number.")
    foreign = [word for word in words if not word.isascii()]
    # The original word2vec cuts a long word off even within a letter, so a few prove nothing.
    if 2 * sum(map(bool, map(_NOT_UTF8.search, foreign))) > len(foreign):
        encoding = "cp1252"
    else:
        encoding = "utf-8"
    rows: dict[str, int] = {}
    repeated = []
    for row, word in enumerate(words):
        word = word.encode(errors="surrogateescape").decode(encoding, "replace")
        word = unicodedata.normalize("NFC", word)
        if rows.setdefault(word, row) != row:
            repeated.append(word)
    if repeated:
        say(
            f'{path} has words more than once, such as "{repeated[0]}". '
            f"The first vector of each is kept, and {len(repeated):,} left out."
        )
        matrix = matrix[list(rows.values())]
    return Vectors(list(rows), matrix, subwords)
