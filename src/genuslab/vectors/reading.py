"""Reading files of word vectors. The content tells the format, and the name does not."""

import ast
import csv
import io
import re
import shutil
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from statistics import multimode
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from genuslab.errors import UserError
from genuslab.files import limits
from genuslab.files.archives import ZIP_START, opened_alone
from genuslab.files.text import LongText, repaired
from genuslab.progress import say

FORMAT_VERSION = 1
ROWS_AT_ONCE = 2000
LOST_LETTER = "\ufffd"

_FASTTEXT = (793712314).to_bytes(4, "little")
_SIZE = r"\s*(\d+)[ \t]+(\d+)[ \t]*(?:\r\n?|\n|$)"
_NO_NUMBER = re.compile(r"na|[-+]?nan(?:\(ind\))?|[-+]?inf(?:inity)?", re.IGNORECASE)
_NUMBER = re.compile(rf"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?|{_NO_NUMBER.pattern}", re.I)
_LAYOUT = "Each line should hold a word and its numbers, with spaces or tabs between them."
_BYTE_STRING = re.compile(r"""b(['"])(?:(?!\1)[ -\[\]-~]|\\x[0-9a-f]{2}|\\[\\'tnr])+\1""")
# While a file is read, each byte that is not UTF-8 is kept as a surrogate.
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
# The start of a letter in UTF-8. The ß and é that end words in other encodings are not among these.
_CUT_LETTER = re.compile("(?:[\udcc2-\udcd1\udce2]|[\udce0-\udcf4][\udc80-\udcbf]+)$")

# The line's number, the word, and the numbers with spaces between them.
Row = tuple[int, str, str]


class Contents(NamedTuple):
    """This is what a file of word vectors holds."""

    words: list[str]
    matrix: NDArray[np.float32]
    subwords: tuple[NDArray[np.float32], int, int] | None = None
    """fastText's rows for letter n-grams, and the least and greatest length of those."""


def read_vectors(path: Path, limit: int | None) -> Contents:
    """Read the first `limit` words, or all. What is mended or left out is counted and named."""
    try:
        with opened_alone(path, own="word_ends.npy") as (stream, packed):
            start = stream.peek()
            if start.startswith(ZIP_START):
                found = _read_npz(io.BytesIO(stream.read()) if packed else stream, limit)
                return _mended(path, found, is_own=True)
            if re.match(rb"\x80[\x02-\x05]", start):
                raise ValueError(
                    "it is a pickle, as gensim's save() writes, and opening one can run any code. "
                    'If you trust it, load it in gensim and call save_word2vec_format("name.vec").'
                )
            if start.startswith(b"\x93NUMPY"):
                raise ValueError("it is an array of numbers without their words.")
            if start.startswith(_FASTTEXT):
                with _plain_file(path, stream if packed else None) as plain:
                    return _mended(path, _read_fasttext(plain, limit))
            size = re.match(_SIZE.encode(), start)
            if size and _is_binary(start[size.end() :], int(size[2])):
                with _plain_file(path, stream if packed else None) as plain:
                    return _mended(path, _read_binary(path, plain, size, limit))
            encoding = "utf-16" if start.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
            with io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
                return _mended(path, _read_text(text, limit))
    except UserError:
        raise
    except Exception as error:  # archives, numpy and gensim fail in many ways on a damaged file
        reason = str(getattr(error, "strerror", None) or error).rstrip(".") or type(error).__name__
        raise UserError(f"{path} cannot be read as word vectors: {reason}.") from None


def _read_npz(stream: IO[bytes], limit: int | None) -> Contents:
    with np.load(stream, allow_pickle=False) as arrays:
        if arrays["version"] > FORMAT_VERSION:
            raise ValueError("a later version of genuslab wrote it.")
        letters, ends = arrays["letters"].tobytes().decode(), arrays["word_ends"][:limit].tolist()
        words = [letters[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        subwords = None
        if "subwords" in arrays:
            subwords = arrays["subwords"], *arrays["subword_lengths"].tolist()
        return Contents(words, arrays["matrix"][:limit], subwords)


@contextmanager
def _plain_file(path: Path, unpacked: IO[bytes] | None) -> Iterator[Path]:
    """Give gensim a plain file. It takes only a name, and infers a URL or compression from it."""
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "model.bin")
        if unpacked:
            with plain.open("wb") as file:
                shutil.copyfileobj(unpacked, file)
        else:
            plain.symlink_to(path.absolute())
        yield plain


def _read_fasttext(plain: Path, limit: int | None) -> Contents:
    from gensim.models.fasttext import load_facebook_vectors

    try:
        model = load_facebook_vectors(str(plain))
    except Exception as error:
        reason = f"this fastText model is cut off, quantised or a classifier ({error})"
        raise ValueError(reason) from None
    # gensim spells out the bytes that are not UTF-8, as \xc3.
    words = [re.sub(r"\\x[89a-f][0-9a-f]", LOST_LETTER, w) for w in model.index_to_key[:limit]]
    subwords = (model.vectors_ngrams, model.min_n, model.max_n) if model.bucket else None
    return Contents(words, model.vectors[:limit], subwords)


def _is_binary(body: bytes, dimensions: int) -> bool:
    """Tell word2vec's binary format from its text, also from text with a mistake in it."""
    line = re.split(rb"[\r\n]", body.lstrip(), maxsplit=1)[0]
    fields = [field.decode("latin-1") for field in line.split()]
    if len(fields) > dimensions and all(map(_NUMBER.fullmatch, fields[-dimensions:])):
        return False
    return bool(re.search(rb"[\0-\x08]", body)) or not line.partition(b" ")[2].isascii()


def _read_binary(path: Path, plain: Path, size: re.Match[bytes], limit: int | None) -> Contents:
    """Read word2vec's binary format. `size` is its first line, which gensim takes on trust."""
    from gensim.models import KeyedVectors

    count, row, body = int(size[1]), 4 * int(size[2]) + 1, plain.stat().st_size - size.end()
    wanted = min(count, limit or count)
    try:
        if wanted * row > body:
            raise EOFError
        model = KeyedVectors.load_word2vec_format(
            str(plain), binary=True, limit=wanted, unicode_errors="surrogateescape"
        )
    except EOFError:
        raise _miscounted(count, "it ends earlier") from None
    words = [word for word in model.index_to_key if word is not None]
    letters = len("".join(words).encode(errors="surrogateescape"))
    if repeats := wanted - len(words):
        say(f"Warning: {path} has words more than once, whose {repeats:,} repeats are left out.")
    # Each row may be followed by a line's end, and the last by an empty line.
    elif wanted == count and body - letters > count * (row + 1) + 2:
        raise _miscounted(count, "more follows them")
    return Contents(words, model.vectors[: len(words)])


def _miscounted(count: int, found: str) -> ValueError:
    return ValueError(
        f"its first line announces {count:,} words, but {found}. Get the whole file again, "
        "or correct that line."
    )


def _read_text(text: IO[str], limit: int | None) -> Contents:
    """Read word2vec's or GloVe's text, or a table. gensim takes five times as long as NumPy."""
    lines = ((number, line) for number, line in enumerate(text, start=1) if line.strip(" \t\n"))
    first = list(islice(lines, 50))
    if not first:
        raise ValueError("it is empty.")
    count, header = None, first[0][1]
    separator = max("\t;,", key=header.count)
    if size := re.fullmatch(_SIZE, header):
        count, dimensions = int(size[1]), int(size[2])
        rows = _spaced_rows(chain(first[1:], lines), dimensions)
    elif _names_columns(names := header.rstrip(f"{separator}\n").split(separator)):
        dimensions = len(names) - 1
        rows = _table_rows(chain(first[1:], lines), separator, dimensions)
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
    return Contents(words, np.frombuffer(numbers, np.float32).reshape(len(words), dimensions))


def _names_columns(cells: list[str]) -> bool:
    """Say whether the cells are a header. pandas numbers the columns, all but the first."""
    names = [cell.strip('" \n') for cell in cells]
    numbered = not names[0] and names[-1].isdigit() and len(names) > 2
    return len(names) > 1 and (numbered or not _NUMBER.fullmatch(names[-1].rpartition(" ")[2]))


def _spaced(line: str) -> str:
    """Leave single spaces between the fields. str.split would also part at a no-break space."""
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
            and not parts[-1].isalpha()
            and (not parts[-1].isdigit() or not re.search("[.,]", numbers))
        ):
            raise ValueError(f"line {number} has more than {dimensions} numbers.")
        yield (number, " ".join(parts), numbers) if parts else (number, numbers, "")


def _table_rows(lines: Iterator[tuple[int, str]], separator: str, dimensions: int) -> Iterator[Row]:
    for number, line in lines:
        word, *numbers = next(csv.reader([line], delimiter=separator))
        if word or any(numbers):
            # pandas writes NaN as an empty cell, and Excel may add empty ones at the end.
            numbers[dimensions:] = filter(None, numbers[dimensions:])
            yield number, word, " ".join(cell or "nan" for cell in numbers)


def _numbers(rows: list[Row], dimensions: int) -> NDArray[np.float32]:
    texts = [numbers.replace(",", ".") for *_, numbers in rows]
    with suppress(ValueError):
        if all(map(str.strip, texts)):
            matrix = np.loadtxt(texts, np.float32, comments=None, ndmin=2)
            if matrix.shape[1] == dimensions:
                return matrix
    for number, word, numbers in rows:
        fields = numbers.split()
        if wrong := [field for field in fields if not _NUMBER.fullmatch(field)]:
            raise ValueError(f"in line {number}, {wrong[0][:30]!r} is not a number. {_LAYOUT}")
        if not fields or len(fields) != dimensions:
            wanted = f", but the vectors have {dimensions}" if dimensions else ""
            raise ValueError(
                f"line {number} has {len(fields)} numbers after {word[:30]!r}{wanted}. {_LAYOUT}"
            )
    # R writes NaN as NA.
    return np.loadtxt([_NO_NUMBER.sub("nan", text) for text in texts], np.float32, ndmin=2)


def _mended(path: Path, found: Contents, is_own: bool = False) -> Contents:
    """Bring the words into NFC, as in every query, and leave out the rows that are of no use.

    genuslab's own files keep their words as they are, since a run's tables refer to their rows.
    """
    words, matrix = found.words, np.asarray(found.matrix, np.float32)
    if literals := [row for row, word in enumerate(words) if _BYTE_STRING.fullmatch(word)]:
        report_words(path, "Python byte strings, which are decoded", [words[n] for n in literals])
        for row in literals:
            words[row] = ast.literal_eval(words[row]).decode(errors="surrogateescape")
    words = words if is_own and not literals else _decoded(path, words)
    rows: dict[str, int] = {}
    left_out = defaultdict(list)
    for row, (word, finite) in enumerate(zip(words, finite_rows(matrix).tolist(), strict=True)):
        if not finite:
            left_out["vectors with NaN or infinity"].append(word)
        elif LOST_LETTER in word and not is_own:
            left_out["words with a letter that is cut off or damaged"].append(word)
        elif rows.setdefault(word, row) != row:
            left_out["later vectors of words that occur more than once"].append(word)
    for fault, faulty in left_out.items():
        report_words(path, f"{fault}, which are left out", faulty)
    if left_out:
        if not rows:
            raise ValueError("none of its rows is whole.")
        words, matrix = list(rows), matrix[list(rows.values())]
    if zeros := [words[row] for row in np.flatnonzero(~matrix.any(axis=1))]:
        report_words(path, "vectors of zeros, which are never neighbours", zeros)
    return Contents(words, matrix, found.subwords)


def _decoded(path: Path, words: list[str]) -> list[str]:
    """Decode the words. word2vec cuts long ones within a letter, so a few faults prove nothing."""
    foreign = [word for word in words if not word.isascii() and not _CUT_LETTER.search(word)]
    spelt, sample = {}, foreign[:1000]
    # Most are wrong if the whole file is in another encoding, or was encoded twice.
    if 2 * sum(bool(_NOT_UTF8.search(w)) or repaired(w) != w for w in sample) > len(sample):
        content = "\n".join(foreign).encode(errors="surrogateescape")
        text = "".join(LongText(lambda start, size: content[start : start + size], path).chunks())
        spelt = dict(zip(foreign, text.split("\n"), strict=True))
    return [
        word
        if word.isascii()
        else unicodedata.normalize("NFC", _NOT_UTF8.sub(LOST_LETTER, spelt.get(word, word)))
        for word in words
    ]


def finite_rows(matrix: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Say which rows have a finite length, and so neither NaN nor infinity."""
    with np.errstate(all="ignore"):
        return np.asarray(np.isfinite(np.vecdot(matrix, matrix)))


def report_words(place: object, fault: str, words: list[str]) -> None:
    """Count the words that have a fault, and name the first few."""
    named = ", ".join(f'"{limits.shown(word)}"' for word in words[:5])
    say(f"Warning: {place} has {fault}: {len(words):,}, such as {named}.")
