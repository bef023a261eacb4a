"""genuslab vectors map, tree, heatmap and path: pictures of word vectors."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from genuslab.cli.vectors import Source, load_vectors
from genuslab.errors import UserError

app = typer.Typer()

LONE_WORDS_NEIGHBOURS = 20

Words = Annotated[list[str] | None, typer.Argument(metavar="WORD...")]
WordFile = Annotated[
    Path | None, typer.Option("--words", metavar="FILE", help="A list of further words.")
]
Out = Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="Ends in .svg or .png.")]
Neighbours = Annotated[
    int | None,
    typer.Option(
        "--neighbours",
        "-n",
        metavar="N",
        min=0,
        help=f"Add so many of each word's.  [default: 0, or {LONE_WORDS_NEIGHBOURS} for one word]",
    ),
]


@app.command("map")
def map_(
    source: Source,
    out: Out,
    words: Words = None,
    file: WordFile = None,
    neighbours: Neighbours = None,
    method: Annotated[Literal["pca", "tsne"], typer.Option(case_sensitive=False)] = "pca",
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="For t-SNE.")] = 1,
) -> None:
    """Draw up to 150 words in two dimensions."""
    from genuslab.report.pictures import word_map

    _save(word_map(*_chosen(source, words, file, neighbours, out), method, seed), out)


@app.command()
def tree(
    source: Source,
    out: Out,
    words: Words = None,
    file: WordFile = None,
    neighbours: Neighbours = None,
) -> None:
    """Draw a dendrogram of up to 150 words."""
    from genuslab.report.pictures import word_tree

    _save(word_tree(*_chosen(source, words, file, neighbours, out)), out)


@app.command()
def heatmap(
    source: Source,
    out: Out,
    words: Words = None,
    file: WordFile = None,
    neighbours: Neighbours = None,
) -> None:
    """Draw the cosines between up to 40 words."""
    from genuslab.report.pictures import word_heatmap

    _save(word_heatmap(*_chosen(source, words, file, neighbours, out)), out)


@app.command()
def path(
    word: Annotated[str, typer.Argument(metavar="WORD")],
    sources: Annotated[
        list[Path], typer.Argument(metavar="VECTORS...", help="A file a period, earliest first.")
    ],
    out: Out,
    neighbours: Annotated[
        int, typer.Option("--neighbours", "-n", metavar="N", min=0, help="Of each period.")
    ] = 5,
    labels: Annotated[
        list[str] | None,
        typer.Option("--label", metavar="NAME", help="One for each file.  [default: its name]"),
    ] = None,
) -> None:
    """Draw a word's path through the periods, among its neighbours."""
    from genuslab.report.pictures import word_path

    _check_out(out, sources)
    names = labels or _names(sources)
    if not len(sources) == len(names) == len(set(names)):
        raise UserError("Name each file once, and give each a --label of its own, or none.")
    periods = dict(zip(names, map(load_vectors, sources), strict=True))
    _save(word_path(periods, word, neighbours), out)


def _names(sources: list[Path]) -> list[str]:
    """The parts in which the paths differ: of 1500-1549/part-0/seed-1.npz, the period."""
    parts = [each.absolute().with_suffix("").parts for each in sources if each.name]
    shared = set.intersection(*map(set, parts)) if parts else set()
    return ["/".join(part for part in own if part not in shared) for own in parts]


def _chosen(
    source: Path, words: list[str] | None, file: Path | None, neighbours: int | None, out: Path
) -> tuple[Any, list[str], int]:
    from genuslab.workbench.evaluation.word_lists import read_word_list

    _check_out(out, [source, *filter(None, [file])])
    words = [*(words or []), *(read_word_list(file) if file else [])]
    if not words:
        raise UserError("Name the words to draw, or a list of them with --words.")
    if neighbours is None:
        neighbours = LONE_WORDS_NEIGHBOURS if len(set(words)) == 1 else 0
    return load_vectors(source, words), words, neighbours


def _check_out(out: Path, inputs: list[Path]) -> None:
    if out.suffix.lower() not in (".svg", ".png"):
        raise UserError(f"{out}: the name's end tells the format. Choose .svg or .png.")
    if out.exists() and any(each.exists() and out.samefile(each) for each in inputs):
        raise UserError(f"{out} is also read, and would be lost. Choose another name.")


def _save(chart: Any, out: Path) -> None:
    from genuslab.report.charts import as_png, as_svg

    svg = as_svg(chart)
    try:
        out.write_bytes(as_png(svg) if out.suffix.lower() == ".png" else svg.encode())
    except OSError as error:
        raise UserError(f"{out} cannot be written: {error.strerror}.") from None
    print(out)
