"""From the files, folders and patterns that a user names to a list of files."""

import glob
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from genuslab.config.corpus import Reading
from genuslab.corpus.readers import SUFFIXES, UNKNOWN
from genuslab.errors import UserError
from genuslab.files.archives import is_archive
from genuslab.files.limits import shown
from genuslab.files.text import unreadable, without_compression

_DOCUMENTATION = re.compile(
    r"(?:read_?me|lies_?mich|licen[cs]e|lizenz|copying|changelog)(?:[._-].*)?|citation(?:\..*)?"
)
_BESIDE_LEIPZIG_SENTENCES = re.compile(
    r"[a-z]{3}[-_].+_\d+[km]?-(?:words|sources|inv_w|inv_so|co_n|co_s|meta|import|sentences_)\w*\..*"
)


@dataclass(frozen=True)
class CorpusFile:
    path: Path
    member: str = ""
    """Its name inside the archive at `path`."""
    size: int = 0
    """In bytes."""
    is_link: bool = False
    """A member that only points at another file."""

    @property
    def name(self) -> str:
        return self.member.rpartition("/")[2] or self.path.name

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)


@dataclass(frozen=True)
class Found:
    files: list[Path]
    """Archives among them."""
    skipped: dict[Path, str]
    """With the reason."""


def find_files(patterns: Iterable[Path], reading: Reading) -> Found:
    """Each file once, however often it is named, in an order that is the same everywhere.

    A file that is named itself is always read. Of what a folder or a pattern brings, some is not.
    """
    files: dict[Path, Path] = {}
    skipped: dict[Path, str] = {}
    metadata = reading.metadata.resolve() if reading.metadata else None
    for pattern in patterns:
        matches = sorted(path for path in matching_files(pattern) if path.is_file())
        if not matches:
            raise UserError(f"No file matches {pattern}. Check the path.")
        for path in matches:
            if path.resolve() == metadata:
                skipped[path] = "the table of metadata"
            elif path != pattern and (reason := reason_to_skip(path, reading)):
                skipped[path] = reason
            else:
                files.setdefault(path.resolve(), path)
        if all(path in skipped for path in matches) and matches[0].resolve() != metadata:
            first = matches[0]
            raise UserError(f"{pattern} holds no corpus: {first.name} is {skipped[first]}.")
    unread = {path: reason for path, reason in skipped.items() if path.resolve() not in files}
    return Found(list(files.values()), unread)


def reason_to_skip(path: Path, reading: Reading) -> str:
    """Why a file of this name is no text of the corpus, or nothing."""
    name = path.name.lower()
    if name.startswith((".", "~$")) or "__MACOSX" in path.parts or name == "thumbs.db":
        return "a hidden file"
    if _DOCUMENTATION.fullmatch(name):
        return "documentation"
    if _BESIDE_LEIPZIG_SENTENCES.fullmatch(name):
        return "a Leipzig file without sentences"
    suffix = without_compression(path).suffix.lower()
    return "" if reading.format or suffix in SUFFIXES or is_archive(path) else UNKNOWN


def matching_files(pattern: Path) -> list[Path]:
    try:
        return _matching(pattern)
    except (OSError, ValueError) as error:  # a name that is too long, or has a null character
        raise unreadable(shown(str(pattern)), error) from None


def _matching(pattern: Path) -> list[Path]:
    if pattern.is_file():
        return [pattern]
    # The part that exists is taken as it is: a folder's name may hold "[" or "?".
    folder = next(path for path in (pattern, *pattern.parents) if path.is_dir())
    rest = "**/*" if folder == pattern else str(pattern.relative_to(folder))
    # Unlike Path.glob, this leaves out hidden files such as .DS_Store.
    return [folder / name for name in glob.glob(rest, root_dir=folder, recursive=True)]  # noqa: PTH207
