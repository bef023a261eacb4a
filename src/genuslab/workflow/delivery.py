"""Putting a finished report where the user reads it, without touching any file of the user's.

Snakemake deletes a rule's outputs before it runs. So the report is made in `work/`, and copied
from there once it is whole. A hidden file records what genuslab wrote, with checksums.
"""

import csv
import re
import shutil
from pathlib import Path

from genuslab.errors import UserError
from genuslab.json_files import read_json, replace_json
from genuslab.studies.declarations import quoting_tables
from genuslab.workflow.user_files import file_checksum

PAGE = "report.html"
PUBLIC_PAGE = "work/report-without-sentences.html"
_RECORD = ".written-by-genuslab.json"
_COLUMNS = "tables/columns.tsv"
# Copying a whole report takes less than this, so a file that is younger still was edited.
_SECONDS_TO_COPY = 60


def deliver(files: dict[str, Path], folder: Path) -> None:
    """Copy each file to its name below the folder, and remove what an earlier call put there."""
    before = _written(folder)
    after = {name: [file_checksum(source)] for name, source in files.items()}
    # After a kill in between, each file is the old one or the new one, and both are known.
    both = {name: before.get(name, []) + after.get(name, []) for name in before | after}
    present = [name for name in files if (folder / name).exists()]
    if foreign := [name for name in present if not _is_ours(folder, name, both)]:
        raise UserError(
            f"{folder / foreign[0]} is not as genuslab wrote it, and may hold your work. Rename or "
            "delete it, and run the same command again."
            + (f" The same holds for {', '.join(foreign[1:])}." if foreign[1:] else "")
        )
    replace_json(both, folder / _RECORD)
    for name, source in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        Path(shutil.copyfile(source, target.with_name(f".{target.name}.new"))).replace(target)
    for name in before.keys() - after.keys():
        if _is_ours(folder, name, before):
            (folder / name).unlink()
    replace_json(after, folder / _RECORD)


def is_incomplete(folder: Path) -> bool:
    """Say whether the report, or one of its tables or figures, is missing."""
    return not all((folder / name).exists() for name in [PAGE, *_written(folder)])


def publish_run(run: Path, target: Path) -> None:
    """Copy a run's report, figures and tables, but nothing that quotes the corpus."""
    written = _written(run)
    if PUBLIC_PAGE not in written:
        raise UserError(f"{run} has no {PAGE}. Finish the run first, with `genuslab run`.")
    if target.resolve().is_relative_to(run.resolve()) or (target / "work").is_dir():
        raise UserError(f"{target} is a run, or inside this one. Choose another folder.")
    if target.is_file() or (not _written(target) and any(target.glob("[!.]*"))):
        raise UserError(
            f"{target} holds something other than an earlier copy. Choose a new folder."
        )
    private = {PAGE, *(f"tables/{name}.tsv" for name in quoting_tables())}
    names = [name for name in written if name not in private]
    # A table that was edited may have been given sentences.
    if changed := [name for name in names if not _is_ours(run, name, written)]:
        raise UserError(
            f"{run / changed[0]} is gone, or is not as the run wrote it. Rename or delete it, and "
            "use `genuslab run` again."
        )
    deliver({PAGE if name == PUBLIC_PAGE else name: run / name for name in names}, target)


def _is_ours(folder: Path, name: str, written: dict[str, list[str]]) -> bool:
    return (folder / name).is_file() and file_checksum(folder / name) in written.get(name, [])


def _written(folder: Path) -> dict[str, list[str]]:
    """Return the checksums of what genuslab wrote into a folder, by the files' names."""
    if (folder / _RECORD).exists():
        return dict(read_json(folder / _RECORD))
    if not all((folder / name).is_file() for name in (_COLUMNS, PAGE)):
        return {}
    # A copy may have lost the hidden file. Then the report itself says what belongs to it.
    with (folder / _COLUMNS).open(encoding="utf-8", newline="") as file:
        names = {f"tables/{row[0]}.tsv" for row in list(csv.reader(file, delimiter="\t"))[1:]}
    for figure in re.findall(r">(figures/\w+)\.svg<", (folder / PAGE).read_text("utf-8")):
        names |= {f"{figure}.svg", f"{figure}.png"}
    names |= {PAGE, PUBLIC_PAGE, "provenance.json"}
    made = (folder / PAGE).stat().st_mtime
    paths = {name: folder / name for name in names if (folder / name).is_file()}
    return {
        name: [file_checksum(path)] if path.stat().st_mtime < made + _SECONDS_TO_COPY else []
        for name, path in paths.items()
    }
