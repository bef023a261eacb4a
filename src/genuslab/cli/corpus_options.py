"""The arguments that say which files a command reads, and how."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genuslab.errors import UserError

if TYPE_CHECKING:
    from genuslab.config.corpus import Reading
    from genuslab.corpus.files import Found

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Files, archives, folders or patterns.")
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help="Such as tei or table.  [default: told from each file]"
    ),
]
Layer = Annotated[
    str | None,
    typer.Option("--layer", metavar="LAYER", help="form, normalised or lemma.  [default: form]"),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="NAME=YOURS",
        help="Your name for a column: text=Satz, lemma=3. Repeatable.",
    ),
]
Metadata = Annotated[
    Path | None, typer.Option("--metadata", metavar="FILE", help="Table of files and their years.")
]

Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="Such as cp850.  [default: told from each file]"
    ),
]
Folders = Annotated[
    str | None,
    typer.Option(
        "--folders", metavar="NAMES", help="What the folders above each file mean: newspaper,year."
    ),
]


def named_values(option: str, entries: list[str] | None, example: str) -> dict[str, str]:
    """The entries of an option that is given as NAME=VALUE, perhaps several times."""
    pairs: dict[str, str] = {}
    for entry in entries or []:
        key, _, value = (part.strip() for part in entry.partition("="))
        if not value:
            raise UserError(f'{option} "{entry}": write it like {option} {example}.')
        if pairs.setdefault(key, value) != value:
            raise UserError(f'{option}: "{key}" is given twice.')
    return pairs


def corpus_of(
    files: list[Path],
    format: str | None,
    layer: str | None,
    columns: list[str] | None,
    metadata: Path | None,
    encoding: str | None = None,
    folders: str | None = None,
    nouns: Path | None = None,
) -> tuple["Found", "Reading"]:
    """The files to read, and how the options say to read them. The list of `nouns` is no text."""
    from pydantic import ValidationError

    from genuslab.config.corpus import Reading
    from genuslab.config.section import first_mistake
    from genuslab.corpus.files import find_files

    names = named_values("--column", columns, "text=Satz")
    options = {"format": format, "layer": layer, "columns": names, "metadata": metadata}
    options |= {"encoding": encoding, "folders": folders}
    try:
        reading = Reading.model_validate({key: value for key, value in options.items() if value})
    except ValidationError as error:
        name, reason = first_mistake(error)
        raise UserError(f"--{name.replace('columns', 'column')}: {reason}.") from None
    others = {nouns: "the list of nouns"} if nouns else {}
    # The shell may have expanded a pattern that covers the list.
    texts = [path for path in files if not nouns or path.resolve() != nouns.resolve()]
    return find_files(texts or files, reading, others), reading
