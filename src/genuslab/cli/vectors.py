"""The commands of `genuslab vectors` train, convert, query and draw word vectors."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from genuslab.cli.corpus_options import (
    Columns,
    Encoding,
    Files,
    Folders,
    Format,
    Layer,
    Metadata,
    named_values,
)
from genuslab.errors import UserError
from genuslab.files.tsv import write_rows
from genuslab.lazy import import_spacy_without_torch
from genuslab.progress import say

if TYPE_CHECKING:
    from genuslab.vectors.word_vectors import Vectors

app = typer.Typer(help="Train, convert, query and draw word vectors.", no_args_is_help=True)

Source = Annotated[
    Path,
    typer.Argument(metavar="VECTORS", help="A file of genuslab, word2vec, GloVe or fastText."),
]
Top = Annotated[int, typer.Option("-n", "--top", metavar="N", min=1, help="Words to list.")]
Measure = Literal["cosine", "euclidean", "correlation", "dot"]
_TARGET = "Ends in .npz, in .vec or .bin (for gensim), or in .tsv (for R)."


@app.command()
def train(
    command: typer.Context,
    model: Annotated[
        str,
        typer.Argument(metavar="MODEL", help="Such as word2vec, fasttext, glove, counts or ndl."),
    ],
    files: Files,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help=_TARGET)],
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Such as dimensions=50. Repeatable."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="[default: 1]")] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="de or en.  [default: de]")
    ] = None,
    spacy_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The pipeline for lemmas and dependencies.")
    ] = None,
    format: Format = None,
    layer: Layer = None,
    columns: Columns = None,
    metadata: Metadata = None,
    encoding: Encoding = None,
    folders: Folders = None,
) -> None:
    """Train a model on a corpus, and save its vectors."""
    from genuslab.corpus.files import find_files
    from genuslab.vectors.training import Training, check_options, train_vectors
    from genuslab.vectors.writing import check_target

    options = {
        name: value for name, value in command.params.items() if name in Training.model_fields
    }
    options["columns"] = named_values("--column", columns, "text=Satz")
    options |= named_values("--set", settings, "dimensions=50")
    training, own = check_options(model.lower(), options)
    found = find_files(files, training)
    check_target(out, [*found.files, *filter(None, [training.metadata])])
    if not (own.lemmas or own.parse):
        import_spacy_without_torch()
    _save(train_vectors(model.lower(), files, **options), out)


@app.command()
def convert(
    source: Source,
    out: Annotated[Path, typer.Argument(metavar="TARGET", help=_TARGET)],
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Keep only the first N words.")
    ] = None,
) -> None:
    """Save vectors in another format."""
    from genuslab.vectors.word_vectors import Vectors
    from genuslab.vectors.writing import check_target

    check_target(out, [source])
    _save(Vectors.load(source, limit), out)


@app.command()
def similarity(
    source: Source,
    words: Annotated[list[str], typer.Argument(metavar="WORD WORD...")],
    measure: Annotated[
        Measure | None, typer.Option(case_sensitive=False, help="Only this.  [default: all four]")
    ] = None,
) -> None:
    """Print each pair's cosine, Euclidean distance, correlation and dot product, as TSV."""
    from genuslab.vectors.word_vectors import MEASURES

    if len(words) < 2:
        raise UserError("Name at least two words.")
    vectors = load_vectors(source, words)

    def value(first: str, second: str, name: str) -> float | None:
        try:
            return vectors.similarity(first, second, name)
        except UserError as error:
            if measure:
                raise
            say(str(error))  # the other measures still have a value
            return None

    names = [measure] if measure else MEASURES
    rows = [[*pair, *(value(*pair, name) for name in names)] for pair in combinations(words, 2)]
    _print(["first", "second", *names], rows)


@app.command()
def neighbours(
    source: Source,
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    top: Top = 10,
    measure: Annotated[Measure, typer.Option(case_sensitive=False)] = "cosine",
) -> None:
    """Print the words nearest to each word, as TSV."""
    vectors = load_vectors(source, words)
    rows = [
        [word, rank, *pair]
        for word in words
        for rank, pair in enumerate(vectors.neighbours(word, top, measure), start=1)
    ]
    _print(["target", "rank", "word", measure], rows)


@app.command()
def analogy(
    source: Source,
    words: Annotated[tuple[str, str, str], typer.Argument(metavar="A B C")],
    top: Top = 10,
) -> None:
    """A is to B as C is to what? Print the words nearest to B - A + C, as TSV."""
    answers = load_vectors(source, words).analogy(*words, top)
    _print(["rank", "word", "cosine"], ([n, *pair] for n, pair in enumerate(answers, start=1)))


@app.command()
def sentence(
    source: Source,
    text: Annotated[list[str], typer.Argument(metavar="SENTENCE")],
    matrix: Annotated[
        bool, typer.Option("--matrix", help="Print the vectors in place of their dot products.")
    ] = False,
    language: Annotated[Literal["de", "en"], typer.Option(help="For the tokeniser.")] = "de",
) -> None:
    """Print a sentence's words with their ids and their dot products, as TSV."""
    vectors = load_vectors(source)
    if not all(map(str.isalpha, " ".join(text).split())):
        import_spacy_without_torch()
    taken = vectors.sentence(" ".join(text), language)
    _say_composed(vectors, taken.words)
    table = taken.matrix if matrix else taken.dot_products
    names = [f"d{n + 1}" for n in range(table.shape[1])] if matrix else taken.words
    rows = zip(taken.words, taken.ids, table.tolist(), strict=True)
    _print(["word", "id", *names], ([word, id_, *values] for word, id_, values in rows))


def load_vectors(source: Path, words: Sequence[str] = ()) -> "Vectors":
    """Load a file of vectors, and refuse it if one of the words has no vector."""
    from genuslab.vectors.word_vectors import Vectors

    vectors = Vectors.load(source)
    vectors.lookup(words)
    _say_composed(vectors, words)
    return vectors


def _say_composed(vectors: "Vectors", words: Sequence[str]) -> None:
    for word in dict.fromkeys(words):
        if word not in vectors:
            say(
                f'"{word}" is not in the vocabulary, so its vector is composed of its letter '
                f"n-grams.{vectors.hint(word)}"
            )


def _save(vectors: "Vectors", out: Path) -> None:
    vectors.save(out)
    say(f"Saved {len(vectors):,} words with {vectors.matrix.shape[1]:,} dimensions.")
    print(out)


def _print(header: list[str], rows: Iterable[Sequence[object]]) -> None:
    write_rows(header, ([f"{c:.6g}" if isinstance(c, float) else c for c in row] for row in rows))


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

    _draw(word_map(*_chosen(source, words, file, neighbours, out), method, seed), out)


@app.command("heatmap", help="Draw the cosines between up to 40 words.")
@app.command("tree", help="Draw a dendrogram of up to 150 words.")
def tree_or_heatmap(
    command: typer.Context,
    source: Source,
    out: Out,
    words: Words = None,
    file: WordFile = None,
    neighbours: Neighbours = None,
) -> None:
    from genuslab.report.pictures import word_heatmap, word_tree

    picture = word_tree if command.info_name == "tree" else word_heatmap
    _draw(picture(*_chosen(source, words, file, neighbours, out)), out)


@app.command()
def path(
    word: Annotated[str, typer.Argument(metavar="WORD")],
    sources: Annotated[
        list[Path], typer.Argument(metavar="VECTORS...", help="A file a period, earliest first.")
    ],
    out: Out,
    neighbours: Annotated[
        int, typer.Option("--neighbours", "-n", metavar="N", min=0, help="So many in each period.")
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
    _draw(word_path(periods, word, neighbours), out)


def _names(sources: list[Path]) -> list[str]:
    """Name each path by what sets it apart: 1500-1549/part-0/seed-1.npz by its period."""
    parts = [each.absolute().with_suffix("").parts for each in sources if each.name]
    shared = set.intersection(*map(set, parts)) if parts else set()
    return ["/".join(part for part in own if part not in shared) for own in parts]


def _chosen(
    source: Path, words: list[str] | None, file: Path | None, neighbours: int | None, out: Path
) -> tuple[Any, list[str], int]:
    from genuslab.workbench.item_files import read_word_list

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


def _draw(chart: Any, out: Path) -> None:
    from genuslab.report.charts import as_png, as_svg

    svg = as_svg(chart)
    try:
        out.write_bytes(as_png(svg) if out.suffix.lower() == ".png" else svg.encode())
    except OSError as error:
        raise UserError(f"{out} cannot be written: {error.strerror}.") from None
    print(out)
