"""From the files, folders and patterns that a user names to a list of files."""

import glob
from collections.abc import Iterable
from pathlib import Path

from genuslab.corpus.readers import reader_for
from genuslab.errors import UserError


def corpus_files(patterns: Iterable[Path]) -> list[Path]:
    """Each file once, however often it is named, in an order that is the same everywhere."""
    files: dict[Path, Path] = {}
    for pattern in patterns:
        matches = sorted(path for path in matching_files(pattern) if path.is_file())
        if not matches:
            raise UserError(f"No file matches {pattern}. Check the path.")
        for path in matches:
            reader_for(path)
            files.setdefault(path.resolve(), path)
    return list(files.values())


def matching_files(pattern: Path) -> list[Path]:
    if pattern.is_file():
        return [pattern]
    # The part that exists is taken as it is: a folder's name may hold "[" or "?".
    folder = next(path for path in (pattern, *pattern.parents) if path.is_dir())
    rest = "**/*" if folder == pattern else str(pattern.relative_to(folder))
    # Unlike Path.glob, this leaves out hidden files such as .DS_Store.
    return [folder / name for name in glob.glob(rest, root_dir=folder, recursive=True)]  # noqa: PTH207
