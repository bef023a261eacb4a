"""Lists of words, each with its other spellings."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from genuslab.errors import UserError
from genuslab.files.tables import find_header, read_rows
from genuslab.files.text import read_text
from genuslab.workbench.evaluation.item_files import bare, content_lines

WordList = str | Path | Iterable[str]


def spellings_of(words: WordList) -> dict[str, list[str]]:
    """Each word with all its spellings, from a file or from the words themselves."""
    if isinstance(words, str | Path):
        return read_word_list(Path(words))
    return {word: [word] for word in (unicodedata.normalize("NFC", each) for each in words)}


def read_word_list(path: Path) -> dict[str, list[str]]:
    """One word a line, or a table with a column `word` and perhaps one named `spellings`."""
    text = read_text(path)
    if find_header(text, ["word"]):
        rows = [(n, row["word"], row.get("spellings", "")) for n, row in read_rows(path, ["word"])]
    else:
        rows = [(number, bare(line), "") for number, line in content_lines(text)]
    words: dict[str, list[str]] = {}
    for line, word, others in rows:
        if word.startswith("#"):
            continue
        if not re.fullmatch(r"[^\s,;|]+", word):
            raise UserError(
                f'{path}, line {line}: "{word}" is not one word. Write one a line, or a table '
                'with a column "word".'
            )
        words.setdefault(word, [word]).extend(re.findall(r"[^\s,;]+", others))
    if not words:
        raise UserError(f"{path} lists no word.")
    return words
