"""Reading people's labels from sheets and from exports of the IDS QuickAnnotator."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from genuslab.annotation.judgement import ID, NO_PERSON, Judgement, document_id
from genuslab.corpus.files import matching_files
from genuslab.errors import UserError, suggestion
from genuslab.files import workbooks
from genuslab.files.limits import shown
from genuslab.files.tables import find_header, read_rows
from genuslab.files.text import lines, read_sheets, read_text
from genuslab.mentions import classes
from genuslab.progress import say

if TYPE_CHECKING:
    import pandas as pd

CHOICES = [*classes.CLASSES, NO_PERSON]
COLUMNS_OF_A_RUN = ["labelled_by", "matched", "unmatched"]

_SPELLINGS = {
    "generisches_maskulinum": classes.GENERIC_MASCULINE,
    "spezifisches_maskulinum": classes.SPECIFIC_MASCULINE,
    "spezifisches_femininum": classes.SPECIFIC_FEMININE,
    "sg": "singular",
    "pl": "plural",
}

_CLASS_CELLS = slice(3, 6)
_PLURAL_ROW_CELLS = 7
_ROW_START = re.compile(r"[^\t]*\t\d{1,9}\t")

_SUFFIXES = {*workbooks.SUFFIXES, ".csv", ".tsv"}


def read_labels(files: Iterable[Path], warn: Callable[[str], object] = say) -> "pd.DataFrame":
    """Return a row for each `Judgement`, without empty rows. `warn` is told of copied sheets."""
    # The Snakefile imports this module, and a run without labels should not wait for pandas.
    import pandas as pd

    from genuslab.annotation.copies import without_copies

    files = list(files)
    paths = dict(zip(_short_names(files), files, strict=True))
    judgements: list[Judgement] = []
    for name, path in paths.items():
        judgements += (_read_export if _is_export(path) else _read_sheet)(path, name)
    columns = [field.rstrip("_") for field in Judgement._fields]
    return pd.DataFrame(without_copies(judgements, paths, warn), columns=columns)


def _short_names(files: list[Path]) -> list[str]:
    """Name each file with as many of its folders as tell it apart, as in anna/sheet.xlsx."""

    def name(path: Path) -> str:
        own = path.absolute().parts
        others = [other.absolute().parts for other in files if other is not path]
        unique = (n for n in range(1, len(own)) if all(o[-n:] != own[-n:] for o in others))
        return "/".join(own[-next(unique, 1) :])

    return list(map(name, files))


def _read_sheet(path: Path, name: str) -> Iterator[Judgement]:
    for line, row in read_rows(path, required=["id", "class"]):
        if not row["class"]:
            continue
        place = f"{path}, row {line}"
        if not ID.fullmatch(row["id"].lower()):
            raise UserError(
                f'{place}: "{shown(row["id"])}" is not an id that genuslab wrote. '
                "Copy it back from the sheet as it was written."
            )
        yield Judgement(
            file=name,
            line=line,
            annotator=row.get("annotator") or name.rpartition(".")[0] or name,
            class_=_choice(row["class"], CHOICES, "class", place),
            number=(row.get("number") and _choice(row["number"], classes.NUMBERS, "number", place))
            or "",
            referent=row.get("referent", ""),
            form=row.get("form", ""),
            id=row["id"].lower(),
            doc_id=row.get("doc_id", ""),
            left=row.get("left", ""),
            right=row.get("right", ""),
            signed=bool(row.get("annotator")),
        )


def _choice(cell: str, choices: list[str], column: str, place: str) -> str:
    value = re.sub(r"[\s_-]+", "_", cell.lower()).rstrip(".")
    value = _SPELLINGS.get(value, value)
    if value not in choices:
        hint = suggestion(value, choices) or f" Choose one of {', '.join(choices)}."
        raise UserError(f'{place}: the column "{column}" cannot hold "{shown(cell)}".{hint}')
    return value


def _is_export(path: Path) -> bool:
    """Tell whether this is the QuickAnnotator's `data.tsv`. Its texts are in `docs` beside it."""
    return path.suffix.lower() == ".tsv" and read_text(path).lower().startswith(
        "guid\tsatzid\twort\t"
    )


def _read_export(path: Path, name: str) -> Iterator[Judgement]:
    """Read an export. It gives no token's place, so a word that recurs needs one class for all."""
    labelled: dict[tuple[str, int, str], list[tuple[int, str]]] = defaultdict(list)
    plurals = set()
    for line, text in enumerate(lines(read_text(path)), start=1):
        cells = text.rstrip("\r\n").split("\t")
        if line == 1 or not text.strip():
            continue
        if len(cells) < _CLASS_CELLS.stop or not _ROW_START.match(text):
            raise UserError(f"{path}, line {line}: this is not a row of a QuickAnnotator export.")
        word = cells[0], int(cells[1]), cells[2]
        # Number and article come as further rows for the same word.
        if len(cells) >= _PLURAL_ROW_CELLS and cells[_PLURAL_ROW_CELLS - 1] == "1":
            plurals.add(word)
        marked = zip(classes.PUBLISHED_CLASSES, cells[_CLASS_CELLS], strict=True)
        labelled[word] += [(line, class_) for class_, cell in marked if cell == "1"]

    @cache
    def sentences_of(guid: str) -> list[list[str]]:
        return [each.split() for each in lines(read_text(path.parent / "docs" / Path(guid).name))]

    for (guid, sentence, form), rows in labelled.items():
        counts = [tokens.count(form) for tokens in sentences_of(guid)] if rows else []
        here, problem = sum(counts[sentence : sentence + 1]), ""
        if not here:
            problem = "the word is not in that sentence of the export"
        elif len(rows) != here or len({class_ for _, class_ in rows}) > 1:
            problem = "the word recurs in its sentence, and the export does not say which is meant"
        for n, (line, class_) in enumerate(rows):
            yield Judgement(
                file=name,
                line=line,
                annotator=f"QuickAnnotator ({path.parent.name})",
                class_=class_,
                number="plural" if (guid, sentence, form) in plurals else "",
                form=form,
                doc_id=Path(guid).stem,
                nth=sum(counts[:sentence]) + n,
                tokens=sum(counts),
                problem=problem,
            )


def label_files(patterns: Iterable[Path]) -> list[Path]:
    """List the sheets that the patterns name, and read them to find mistakes before any job."""
    files: dict[Path, Path] = {}
    for pattern in patterns:
        if not (found := sheets_of(pattern)):
            raise UserError(f"labels.files: no sheet matches {pattern}. Check the path.")
        files |= {path.resolve(): path for path in found}
    read_labels(files.values(), warn=lambda _: None)  # The job that attaches them warns.
    return list(files.values())


def sheets_of(pattern: Path) -> list[Path]:
    """List the sheets that one file, folder or pattern names, which may be none."""
    # Excel keeps a lock file beside an open sheet.
    found = [path for path in matching_files(pattern) if not path.name.startswith("~$")]
    if pattern.is_file() and _lists_a_run(pattern):
        raise UserError(
            f"labels.files: {pattern} is a run's table of mentions, whose classes would pass for "
            "people's. Label a sheet from `genuslab annotate write`."
        )
    sheets = filter(_may_be_sheet, found) if pattern.is_dir() else found
    return [path for path in sheets if path == pattern or not _lists_a_run(path)]


def _lists_a_run(path: Path) -> bool:
    """Tell a run's mentions.tsv under any name and in any format. It has `id` and `class` too."""
    return any(find_header(text, COLUMNS_OF_A_RUN) for text in read_sheets(path).values())


def _may_be_sheet(path: Path) -> bool:
    """Excel saves "Unicode text" as .txt, which is also the ending of notes and of texts."""
    suffix = path.suffix.lower()
    return suffix in _SUFFIXES or (
        suffix == ".txt" and bool(find_header(read_text(path), ["id", "class"]))
    )


def with_documents(files: list[Path]) -> list[Path]:
    """Return the files, and the texts that any QuickAnnotator exports among them point into."""
    folders = (path.parent / "docs" for path in files if _is_export(path))
    return [*files, *(text for folder in folders for text in sorted(folder.glob("*.txt")))]


def labelled_documents(files: list[Path]) -> list[str]:
    """Return the `document_id` of each document in which these files label a mention."""
    labels = read_labels(files, warn=lambda _: None)
    own = zip(labels["id"], labels["doc_id"], strict=True)
    return sorted({id.partition("-")[2] or document_id(doc_id) for id, doc_id in own})
