"""From the patterns in `labels.files` to files."""

from collections.abc import Iterable
from pathlib import Path

from genuslab.annotation.quick_annotator import is_export
from genuslab.corpus.files import matching_files
from genuslab.errors import UserError
from genuslab.files import workbooks as spreadsheets
from genuslab.files.tables import find_header
from genuslab.files.text import read_text

_SUFFIXES = {*spreadsheets.SUFFIXES, ".csv", ".tsv"}


def label_files(patterns: Iterable[Path]) -> list[Path]:
    """Each file once. All are read, so that a mistake in one shows before any job starts."""
    # Here, since it brings pandas, which the Snakefile of a run without labels does not need.
    from genuslab.annotation.labels import read_labels

    files: dict[Path, Path] = {}
    for pattern in patterns:
        # Excel keeps a lock file beside an open sheet.
        found = [path for path in matching_files(pattern) if not path.name.startswith("~$")]
        if pattern.is_dir():
            found = [path for path in found if _may_be_sheet(path)]
        if not found:
            raise UserError(f"labels.files: no sheet matches {pattern}. Check the path.")
        files |= {path.resolve(): path for path in found}
    read_labels(files.values(), warn=lambda _: None)  # The job that attaches them warns.
    return list(files.values())


def _may_be_sheet(path: Path) -> bool:
    """Excel saves "Unicode text" as .txt, which is also the ending of notes and of texts."""
    suffix = path.suffix.lower()
    return suffix in _SUFFIXES or (
        suffix == ".txt" and bool(find_header(read_text(path), ["id", "class"]))
    )


def with_documents(files: list[Path]) -> list[Path]:
    """And the texts of the QuickAnnotator exports among them, which their rows point into."""
    folders = (path.parent / "docs" for path in files if is_export(path))
    return [*files, *(text for folder in folders for text in sorted(folder.glob("*.txt")))]
