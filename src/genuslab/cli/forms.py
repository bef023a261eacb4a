"""`genuslab forms` counts the forms of role nouns, without a config or a run."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genuslab.cli.corpus_options import (
    Columns,
    Encoding,
    Files,
    Folders,
    Format,
    Layer,
    Metadata,
    corpus_of,
)
from genuslab.errors import UserError
from genuslab.lazy import import_spacy_without_torch
from genuslab.progress import say

if TYPE_CHECKING:
    import pandas as pd

PRINTED = ["number", "form", "count", "share", "low", "high"]


def _option(metavar: str, help: str) -> object:
    return typer.Option(metavar=metavar, help=help)


def forms(
    files: Files,
    by: Annotated[
        list[str] | None, _option("COLUMN", "A column of metadata, or noun. Repeatable.")
    ] = None,
    nouns: Annotated[
        Path | None, _option("FILE", "List of role nouns.  [default: all that are known]")
    ] = None,
    cluster: Annotated[
        str | None, _option("COLUMN", "What intervals allow for.  [default: documents]")
    ] = None,
    other_forms: Annotated[
        Path | None, _option("FILE", "Your table of participles and neutral nouns.")
    ] = None,
    address: Annotated[
        bool, typer.Option("--address", help="Print the forms of address instead.")
    ] = False,
    out: Annotated[Path | None, _option("FOLDER", "Also write all tables and figures.")] = None,
    format: Format = None,
    layer: Layer = None,
    columns: Columns = None,
    metadata: Metadata = None,
    encoding: Encoding = None,
    folders: Folders = None,
) -> None:
    """Count how the files refer to people: masculines, pairs, stars and so on, as TSV."""
    import_spacy_without_torch()
    from genuslab.corpus.reading import named_paragraphs
    from genuslab.files.tables import column_name
    from genuslab.files.tsv import write_table
    from genuslab.studies.forms import Forms, analysis, counting
    from genuslab.studies.forms.shares import shares
    from genuslab.studies.forms.variables import file_cells, require_columns, stored_name
    from genuslab.studies.forms.words import RoleWords

    found, reading = corpus_of(files, format, layer, columns, metadata, encoding, folders, nouns)
    if reading.layer == "lemma":
        raise UserError("--layer: lemmas show neither form nor number. Leave the option out.")
    if out and out.exists() and not out.is_dir():
        raise UserError(f"--out: {out} is a file. Name a folder.")
    first = next(file_cells(found.files, reading), {})
    headings = {stored_name(column_name(name), first, reading): name for name in by or []}
    variables = list(headings)
    cluster = cluster and stored_name(column_name(cluster), first, reading)
    tally = counting.Tally(RoleWords(other_forms or Forms().other_forms, nouns), variables, cluster)
    options = {"--by": variables, "--cluster": [cluster] if cluster else []}
    require_columns(options, file_cells(found.files, reading))
    counts = counting.count_paragraphs(named_paragraphs(found, reading), tally)

    if out:
        tables = analysis.form_tables(counts, variables)
        _save(tables, out)
    else:
        tables = analysis.comparisons(counts, variables, [analysis.MAIN_OUTCOME])
    table = shares(counts, counts.rows(address), variables)[[*range(len(variables)), *PRINTED]]
    # Of two columns of one name, R would silently take the first.
    own = [f"own_{name}" if name in PRINTED else name for name in headings.values()]
    write_table(table.set_axis([*own, *PRINTED], axis=1))
    references, addresses = (counts.rows(each)["count"].sum() for each in (False, True))
    say(
        f"{references:,} references in {counts.words.sum():,} words. "
        f"{addresses:,} forms of address are counted apart (--address)."
    )
    if not address and (verdict := analysis.verdicts(tables)):
        say(verdict)


def _save(tables: Mapping[str, "pd.DataFrame"], folder: Path) -> None:
    from genuslab.files.tsv import write_table
    from genuslab.report.charts import save_figures
    from genuslab.studies.forms.report import form_figures

    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        with (folder / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            write_table(table, file)
    save_figures(form_figures(tables), folder, synthetic=False)
    say(f"The tables and figures are in {folder}.")
