"""`genuslab annotate`."""

from pathlib import Path
from typing import Annotated

import typer

from genuslab.files.tsv import write_table
from genuslab.progress import say

app = typer.Typer(
    help="Write a sheet for people to label, and check the filled ones.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

ConfigFile = Annotated[Path, typer.Argument(metavar="CONFIG")]
Cores = Annotated[int | None, typer.Option(min=1, help="Cores to use.  [default: all]")]

_HEADINGS = {
    "annotators": "Labels",
    "label_problems": "Labels that do not match the corpus as it is",
    "agreement": "Agreement (Krippendorff's alpha)",
    "disagreements": "Disagreements",
    "rule_scores": "The rules against the people",
    "confusion": "Confusion matrix: the first judge's classes in rows, the second's in columns",
    "reach": "Labelled mentions that reach each study",
}


@app.command()
def write(
    config: ConfigFile,
    sheet: Annotated[Path, typer.Argument(metavar="SHEET.xlsx", help="It must not exist yet.")],
    rows: Annotated[int, typer.Option(min=1, max=1_000_000, help="Mentions in the sheet.")] = 500,
    noun: Annotated[
        list[str] | None, typer.Option(help="Only this role noun. May be given several times.")
    ] = None,
    gaps_first: Annotated[
        bool, typer.Option("--gaps-first", help="Start with nouns that lack a class.")
    ] = False,
    show_guess: Annotated[
        bool, typer.Option("--show-guess", help="Add the rules' class and evidence.")
    ] = False,
    cores: Cores = None,
) -> None:
    """Write an Excel sheet with a sample of the mentions that nobody has labelled yet."""
    from genuslab.workflow.annotating import new_sheet

    written = new_sheet(config, sheet, rows, noun or [], gaps_first, show_guess, cores)
    say(f"{written:,} mentions. Fill in the column `class`, then name the file in labels.files.")
    print(sheet)


@app.command()
def read(
    config: ConfigFile,
    sheets: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[SHEET]...", help="In place of the config's labels.files."),
    ] = None,
    cores: Cores = None,
) -> None:
    """Read filled sheets: print agreement, lost labels, the rules' scores and what is used."""
    from genuslab.workflow.annotating import label_report

    tables = label_report(config, sheets or [], cores)
    for name, heading in _HEADINGS.items():
        table = tables[name].drop(columns=["mention", "start", "end"], errors="ignore")
        print(f"# {heading}")
        if len(table):
            write_table(table, decimals="%.3f")
        print("" if len(table) else "none\n")
