"""From the files, folders and patterns that a user names to a list of files, and their names."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from genuslab.config.corpus import Reading
from genuslab.corpus.readers import SUFFIXES, UNKNOWN
from genuslab.corpus.readers.open_file import stem_of
from genuslab.errors import UserError
from genuslab.files.archives import is_archive
from genuslab.files.limits import shown
from genuslab.files.text import readable_name, suffix_of, unreadable

_DOCUMENTATION = re.compile(
    r"(?:read_?me|lies_?mich|licen[cs]e|lizenz|copying|changelog)(?:[._-].*)?|citation(?:\..*)?"
)
_BESIDE_LEIPZIG_SENTENCES = re.compile(
    r"[a-z]{3}[-_].+_\d+[km]?-(?:words|sources|inv_w|inv_so|co_n|co_s|meta|import|sentences_)\w*\..*"
)


@dataclass(frozen=True)
class CorpusFile:
    """A file on the disk, or a member of an archive."""

    path: Path
    member: str = ""
    """Its name inside the archive at `path`."""
    size: int = 0
    """Its size in bytes."""
    is_link: bool = False
    """Whether it is a member that only points at another file."""

    @property
    def name(self) -> str:
        return self.member.rpartition("/")[2] or readable_name(self.path.name)

    @property
    def location(self) -> str:
        """Its whole path, in which an archive stands as a folder."""
        path = readable_name(os.path.abspath(self.path))  # noqa: PTH100 (it also removes "..")
        return f"{path}/{self.member}" if self.member else path

    def __str__(self) -> str:
        path = readable_name(str(self.path))
        return f"{path}/{self.member}" if self.member else path


@dataclass(frozen=True)
class Found:
    """What some files, folders and patterns hold."""

    files: list[Path]
    """The files to be read, with archives among them."""
    skipped: dict[Path, str]
    """The reason for each file that is not read."""


def find_files(
    patterns: Iterable[Path], reading: Reading, others: Mapping[Path, str] | None = None
) -> Found:
    """Each file once, however often it is named, in an order that is the same everywhere.

    A file that is named itself is read. Of what a folder or a pattern brings, some is not.
    `others` are the files and folders that serve another purpose, each with that purpose.
    """
    files: dict[Path, Path] = {}
    skipped: dict[Path, str] = {}
    metadata = reading.metadata.resolve() if reading.metadata else None
    purposes = {path.resolve(): purpose for path, purpose in (others or {}).items()}
    for pattern in patterns:
        matches = _without_own_folders(pattern, purposes)
        if not matches:
            raise UserError(f"No file matches {pattern}. Check the path.")
        for path in matches:
            real = path.resolve()
            if real == metadata:
                skipped[path] = "the table of metadata"
            elif path != pattern and (why := purposes.get(real) or reason_to_skip(path, reading)):
                skipped[path] = why
            else:
                files.setdefault(real, path)
        if reading.folders:
            check_levels(CorpusFile(p) for p in matches if p not in skipped and not is_archive(p))
        if all(path in skipped for path in matches) and matches[0].resolve() != metadata:
            first = matches[0]
            raise UserError(f"{pattern} holds no corpus: {first.name} is {skipped[first]}.")
    unread = {path: reason for path, reason in skipped.items() if path.resolve() not in files}
    return Found(list(files.values()), unread)


def check_levels(files: Iterable[CorpusFile]) -> None:
    """Refuse files at different depths, whose folders cannot all mean what `folders` says."""
    unequal = list({file.location.count("/"): file for file in files}.values())
    if len(unequal) > 1:
        raise UserError(
            f"folders: {unequal[0]} and {unequal[1]} do not lie equally deep, so their folders "
            "cannot mean the same. Move one of them, or name only files of one depth."
        )


def _without_own_folders(pattern: Path, purposes: Mapping[Path, str]) -> list[Path]:
    """Results, models and the cache are left out in silence, as a run changes what they hold."""
    matches = sorted(path for path in matching_files(pattern) if path.is_file())

    @cache
    def is_own(folder: Path) -> bool:
        if pattern.is_relative_to(folder):
            return False
        is_run = folder.parent.resolve().name == "results" and (folder / "work").is_dir()
        is_published = (folder / "report.html").is_file() and (folder / "tables").is_dir()
        return is_run or is_published or folder.resolve() in purposes or is_own(folder.parent)

    return [path for path in matches if not is_own(path.parent)]


def reason_to_skip(path: Path, reading: Reading) -> str:
    """Why a file of this name is no text of the corpus, or nothing."""
    name = path.name.lower()
    if name.startswith((".", "~$")) or "__MACOSX" in path.parts or name == "thumbs.db":
        return "a hidden file"
    if _DOCUMENTATION.fullmatch(name):
        return "documentation"
    if name.endswith((".yaml", ".yml")):
        return "a config"
    if _BESIDE_LEIPZIG_SENTENCES.fullmatch(name):
        return "a Leipzig file without sentences"
    return "" if reading.format or suffix_of(path) in SUFFIXES or is_archive(path) else UNKNOWN


def reason_to_skip_member(file: CorpusFile, reading: Reading) -> str:
    """Why this member of an archive is no text of the corpus. Other files have no such reason."""
    member = Path(file.member)
    if file.is_link:
        return "a link, which is not followed"
    if any(part.startswith(".") and part != ".." for part in member.parts):
        return "a hidden file"
    reason = file.member and reason_to_skip(member, reading)
    if not reason and is_archive(member):
        return "an archive within an archive. Unpack the outer one to read it"
    return reason


def matching_files(pattern: Path) -> list[Path]:
    """The file of this name, what the folder holds, or what the pattern matches."""
    try:
        if pattern.is_file():
            return [pattern]
        # The part that exists is taken as it is: a folder's name may hold "[" or "?".
        folder = next(path for path in (pattern, *pattern.parents) if path.is_dir())
        rest = "**/*" if folder == pattern else str(pattern.relative_to(folder))
        # Unlike Path.glob, this leaves out hidden files such as .DS_Store.
        return [folder / name for name in glob.glob(rest, root_dir=folder, recursive=True)]  # noqa: PTH207
    except (OSError, ValueError) as error:  # a name that is too long, or has a null character
        raise unreadable(shown(str(pattern)), error) from None


def distinct_names(locations: Iterable[str]) -> dict[str, str]:
    """Each file's name, with as few of its folders as tell it from the others of that name."""
    namesakes = defaultdict(set)
    for location in locations:
        namesakes[location.rpartition("/")[2]].add(location)
    names: dict[str, str] = {}
    for group in namesakes.values():
        # What all have in common would only say where the project lies.
        common = os.path.commonpath([each.rpartition("/")[0] or "/" for each in group])
        paths = {each: Path(each).relative_to(common).parts for each in group}
        depth, distinct = 1, len(set(paths.values()))
        while len({parts[-depth:] for parts in paths.values()}) < distinct:
            depth += 1
        names |= {each: "/".join(parts[-depth:]) for each, parts in paths.items()}
    return names


def distinct_doc_id(doc_id: str, name: str) -> str:
    """A doc_id that was made of its file's name gets the folders of the file's distinct name."""
    folders, _, own = name.rpartition("/")
    if folders and f"{doc_id}:".startswith(f"{stem_of(own)}:"):
        return f"{folders}/{doc_id}"
    return doc_id
