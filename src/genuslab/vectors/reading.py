"""Reading files of word vectors. The content tells the format, and the name does not."""

import bz2
import codecs
import csv
import gzip
import io
import lzma
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from statistics import multimode
from typing import IO, Any

import numpy as np

from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.vectors.word_vectors import FORMAT_VERSION, Matrix, Subwords, Vectors

ROWS_AT_ONCE = 2000
BYTES_AT_ONCE = 2**20

_SIZE = r"\s*(\d+)[ \t]+(\d+)[ \t]*(?:\r\n?|\n|$)"
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?|nan|-?inf", re.IGNORECASE)
_LAYOUT = "Each line should hold a word and its numbers, with spaces or tabs between them."

# The line's number, the word, and the numbers with spaces between them.
Row = tuple[int, str, str]


def read_word2vec(stream: IO[bytes], limit: int | None) -> tuple[list[str], Matrix]:
    start = stream.read(BYTES_AT_ONCE)
    size = re.match(_SIZE.encode(), start)
    if size and _is_binary(start[size.end() :], int(size[2])):
        stream.seek(size.end())
        return _read_binary(stream, int(size[1]), int(size[2]), limit)
    stream.seek(0)
    wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with io.TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", "surrogateescape") as text:
        return _read_text(text, limit)


def _is_binary(body: bytes, dimensions: int) -> bool:
    """Text with a mistake in it should not pass for binary, or its message would mislead."""
    line = re.split(rb"[\r\n]", body.lstrip(), maxsplit=1)[0]
    fields = [field.decode("latin-1") for field in line.split()]
    if len(fields) > dimensions and all(map(_NUMBER.fullmatch, fields[-dimensions:])):
        return False
    return bool(re.search(rb"[\0-\x08]", body)) or not line.partition(b" ")[2].isascii()


def _read_binary(
    stream: IO[bytes], count: int, dimensions: int, limit: int | None
) -> tuple[list[str], Matrix]:
    words: list[str] = []
    numbers = bytearray()
    waiting, at = b"", 0
    while len(words) < min(count, limit or count):
        space = waiting.find(b" ", at)
        end = space + 1 + 4 * dimensions
        if space >= 0 and end <= len(waiting):
            words.append(waiting[at:space].lstrip(b"\n").decode(errors="surrogateescape"))
            numbers += waiting[space + 1 : end]
            at = end
        elif more := stream.read(max(BYTES_AT_ONCE, len(waiting) - at)):
            waiting, at = waiting[at:] + more, 0
        else:
            raise _miscounted(count, f"it ends after {len(words):,}")
    if len(words) == count and (waiting[at:] + stream.read(16)).strip():
        raise _miscounted(count, "more follows them")
    return words, np.frombuffer(numbers, "<f4").reshape(len(words), dimensions)


def _miscounted(count: int, found: str) -> ValueError:
    return ValueError(
        f"its first line announces {count:,} words, but {found}. Get the whole file again, "
        "or correct that line."
    )


def _read_text(text: IO[str], limit: int | None) -> tuple[list[str], Matrix]:
    lines = ((number, line) for number, line in enumerate(text, start=1) if line.strip(" \t\n"))
    first = list(islice(lines, 50))
    if not first:
        raise ValueError("it is empty.")
    count, header = None, first[0][1]
    separator = max("\t;,", key=header.count)
    if size := re.fullmatch(_SIZE, header):
        count, dimensions = int(size[1]), int(size[2])
        rows = _spaced_rows(chain(first[1:], lines), dimensions)
    elif _names_columns(header.split(separator)):
        dimensions = header.count(separator)
        rows = _table_rows(chain(first[1:], lines), separator)
    else:
        dimensions = min(multimode(len(_spaced(line).split(" ")) for _, line in first)) - 1
        rows = _spaced_rows(chain(first, lines), dimensions)
    rows = islice(rows, limit)
    words: list[str] = []
    numbers = bytearray()
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        words += [word for _, word, _ in batch]
        numbers += _numbers(batch, dimensions).tobytes()
    if count is not None and len(words) not in (count, limit):
        raise _miscounted(count, f"it has {len(words):,}")
    if not words:
        raise ValueError(f"it has only a heading. {_LAYOUT}")
    if all("." in word and _NUMBER.fullmatch(word) for word in words):
        raise ValueError(f"it has numbers without their words. {_LAYOUT}")
    return words, np.frombuffer(numbers, np.float32).reshape(len(words), dimensions)


def _names_columns(cells: list[str]) -> bool:
    """pandas numbers the columns, and leaves the first without a name."""
    names = [cell.strip('" \n') for cell in cells]
    numbered = not names[0] and names[-1].isdigit() and len(names) > 2
    return len(names) > 1 and (numbered or not _NUMBER.fullmatch(names[-1].rpartition(" ")[2]))


def _spaced(line: str) -> str:
    """Not str.split: a word may hold a no-break space."""
    line = line.replace("\t", " ").strip(" \n")
    return re.sub(" +", " ", line) if "  " in line else line


def _spaced_rows(lines: Iterator[tuple[int, str]], dimensions: int) -> Iterator[Row]:
    for number, line in lines:
        line = _spaced(line)
        # Some of GloVe's words hold spaces, so the numbers are counted from the end.
        *parts, numbers = line.split(" ", max(line.count(" ") - dimensions + 1, 1))
        if (
            len(parts) > 1
            and _NUMBER.fullmatch(parts[-1])
            and (not parts[-1].isdigit() or not re.search("[.,]", numbers))
        ):
            raise ValueError(f"line {number} has more than {dimensions} numbers.")
        yield (number, " ".join(parts), numbers) if parts else (number, numbers, "")


def _table_rows(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[Row]:
    for number, line in lines:
        word, *numbers = next(csv.reader([line], delimiter=separator))
        if word or any(numbers):
            yield number, word, " ".join(numbers)


def _numbers(rows: list[Row], dimensions: int) -> Matrix:
    texts = [numbers.replace(",", ".") for *_, numbers in rows]
    try:
        if all(map(str.strip, texts)):
            matrix = np.loadtxt(texts, np.float32, comments=None, ndmin=2)
            if matrix.shape[1] == dimensions:
                return matrix
    except ValueError:
        pass
    for number, word, numbers in rows:
        fields = numbers.split()
        if wrong := [field for field in fields if not _NUMBER.fullmatch(field)]:
            raise ValueError(f"in line {number}, {wrong[0][:30]!r} is not a number. {_LAYOUT}")
        if not fields or len(fields) != dimensions:
            wanted = f", but the vectors have {dimensions}" if dimensions else ""
            raise ValueError(
                f"line {number} has {len(fields)} numbers after {word[:30]!r}{wanted}. {_LAYOUT}"
            )
    raise ValueError(f"from line {rows[0][0]} on, the numbers cannot be read. {_LAYOUT}")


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
