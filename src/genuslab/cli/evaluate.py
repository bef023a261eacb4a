"""The commands of `genuslab evaluate` test word vectors and models of substitutes."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from genuslab.cli.substitute import MODEL_HELP, ContextOption, SpacyModel
from genuslab.cli.vectors import load_vectors
from genuslab.errors import UserError
from genuslab.files.tsv import write_table
from genuslab.lazy import import_spacy_without_torch
from genuslab.progress import say

Model = Annotated[Path, typer.Argument(metavar="VECTORS", help="A file of word vectors.")]
Source = Annotated[Path, typer.Argument(metavar="SOURCE", help="The first language's vectors.")]
Target = Annotated[Path, typer.Argument(metavar="TARGET", help="The second language's vectors.")]
Dictionary = Annotated[Path, typer.Argument(metavar="TRAIN", help="The dictionary to learn from.")]
TestFiles = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files of test items.")]
WordFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A word list.  [default: the one in config/]")
]
Missing = Annotated[
    bool, typer.Option("--missing", help="Print the words without a vector, and why, instead.")
]
IgnoreCase = Annotated[
    bool, typer.Option("--ignore-case", help="Take each word in its most frequent letter case.")
]
Compose = Annotated[
    bool, typer.Option("--compose", help="Let fastText compose vectors for unknown words.")
]
MostFrequent = Annotated[
    int | None, typer.Option(metavar="N", help="Use only the first N words of the vectors.")
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="For all that is random.  [default: 1]")
]
Top = Annotated[
    int | None,
    typer.Option(metavar="N", help="How many of the best answers to look at.  [default: 5]"),
]
Map = Annotated[
    str | None,
    typer.Option(
        metavar="orthogonal|linear", help="A rotation, or any linear map.  [default: orthogonal]"
    ),
]


if TYPE_CHECKING:
    import pandas as pd

    from genuslab.vectors.word_vectors import Vectors

app = typer.Typer(help="Test word vectors, and measure their bias.", no_args_is_help=True)


@app.command()
def similarity(
    context: typer.Context,
    vectors: Model,
    files: TestFiles,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The ratings' column, by name or number.")
    ] = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Correlate cosines with ratings of word pairs."""
    from genuslab.workbench.evaluation.word_pairs import similarity

    _run(similarity, context, vectors, files, missing)


@app.command()
def analogies(
    context: typer.Context,
    vectors: Model,
    files: TestFiles,
    top: Top = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Answer "a is to b as c is to d", section by section."""
    from genuslab.workbench.evaluation.analogy_questions import analogies

    _run(analogies, context, vectors, files, missing)


@app.command()
def odd_one_out(
    context: typer.Context,
    vectors: Model,
    files: TestFiles,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Find the word that does not fit, which is each line's last."""
    from genuslab.workbench.evaluation.choices import odd_one_out

    _run(odd_one_out, context, vectors, files, missing)


@app.command()
def synonyms(
    context: typer.Context,
    vectors: Model,
    files: TestFiles,
    thesaurus: Annotated[
        bool, typer.Option("--thesaurus", help="Each line is a set of synonyms, not a question.")
    ] = False,
    distractors: Annotated[
        int | None, typer.Option(metavar="N", help="Wrong choices, from a thesaurus.  [default: 3]")
    ] = None,
    seed: Seed = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Choose a word's synonym, in given questions or ones drawn from a thesaurus."""
    from genuslab.workbench.evaluation.choices import synonyms

    _run(synonyms, context, vectors, files, missing)


@app.command()
def classifier(
    context: typer.Context,
    vectors: Model,
    files: TestFiles,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The labels' column.  [default: label]")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="de|en", help="That of the texts.  [default: de]")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", help="Parts of the cross-validation.  [default: 5]")
    ] = None,
    seed: Seed = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Classify a table's texts by their mean vectors, and by a bag of words."""
    import_spacy_without_torch()
    from genuslab.workbench.evaluation.labelled_texts import classifier

    _run(classifier, context, vectors, files, missing)


@app.command()
def weat(
    context: typer.Context,
    vectors: Model,
    files: TestFiles,
    permutations: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Random partitions, unless all are fewer.  [default: 10000]"
        ),
    ] = None,
    seed: Seed = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Run Word Embedding Association Tests: effect size and p value."""
    from genuslab.workbench.evaluation.association import weat

    _run(weat, context, vectors, files, missing)


@app.command()
def lean(
    context: typer.Context,
    periods: Annotated[
        list[str],
        typer.Argument(
            metavar="PERIOD...",
            help="Earliest first: a file of vectors, a period's folder of a run, or NAME=FILE "
            "once for each of a period's seeds.",
        ),
    ],
    words: WordFile = None,
    women: WordFile = None,
    men: WordFile = None,
    by_word: Annotated[bool, typer.Option("--by-word", help="Print each word's lean.")] = False,
    resamples: Annotated[
        int | None, typer.Option(metavar="N", help="Bootstrap samples.  [default: 2000]")
    ] = None,
    seed: Seed = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Say whether words lie nearer to women (above 0) or to men, period by period."""
    from genuslab.workbench.evaluation.gender_lean import lean

    if by_word and missing:
        raise UserError("--by-word and --missing each print a table. Choose one.")
    options = _options(context)
    given = {"words": words, "women": women, "men": men}
    lists = {name: path for name, path in given.items() if path}
    result = lean(_periods(periods), **lists, **options)
    write_table(result.missing if missing else result.words if by_word else result.periods)
    if not missing:
        _point_to_missing(result.missing["word"].nunique())


@app.command()
def translation(
    context: typer.Context,
    source: Source,
    target: Target,
    train: Dictionary,
    test: Annotated[Path, typer.Argument(metavar="TEST", help="A dictionary of other words.")],
    map: Map = None,
    top: Top = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
    missing: Missing = False,
) -> None:
    """Learn a map between two languages, and give its precision on a test dictionary."""
    from genuslab.workbench.evaluation.dictionaries import translation

    options, spaces = _options(context), (load_vectors(source), load_vectors(target))
    _report([translation(*spaces, train, test, **options)], missing)


@app.command()
def translate(
    context: typer.Context,
    source: Source,
    target: Target,
    train: Dictionary,
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    map: Map = None,
    top: Top = None,
    ignore_case: IgnoreCase = False,
    compose: Compose = False,
    most_frequent: MostFrequent = None,
) -> None:
    """Learn a map between two languages, and translate words with it."""
    from genuslab.workbench.evaluation.dictionaries import translate

    options, spaces = _options(context), (load_vectors(source), load_vectors(target))
    write_table(translate(*spaces, train, words, **options))


def _options(context: typer.Context) -> dict[str, Any]:
    """Check those of the command's options that are settings, before any vectors are loaded."""
    from genuslab.config.workbench import Evaluation

    given = {key: value for key, value in context.params.items() if key in Evaluation.model_fields}
    return Evaluation.of(given).model_dump()


def _periods(arguments: list[str]) -> dict[str, list["Vectors"]]:
    from genuslab.studies.change.ensembles import load_ensembles
    from genuslab.studies.change.training import MANIFEST

    periods: dict[str, list[Vectors]] = {}
    for argument in arguments:
        name, _, file = ("", "", argument) if Path(argument).exists() else argument.partition("=")
        path = Path(file or argument).expanduser()
        if not path.is_dir():
            periods.setdefault(name if file and name else argument, []).append(load_vectors(path))
            continue
        parts = sorted(manifest.parent for manifest in path.glob(f"part-*/{MANIFEST}"))
        # The folders of the shuffled controls have a manifest too.
        if not parts or not any(path.glob("part-*/seed-*")):
            raise UserError(f"{path} is no folder like results/NAME/work/word2vec/1700-1749.")
        for (period, without), ensemble in load_ensembles(parts, ["period", "without"]).items():
            if not without:
                periods.setdefault(name or period, []).extend(ensemble.members)
    return periods


def _run(
    test: Callable[..., "pd.DataFrame"],
    context: typer.Context,
    path: Path,
    files: list[Path],
    missing: bool,
) -> None:
    options, vectors = _options(context), load_vectors(path)
    _report([test(vectors, file, **options) for file in files], missing)


def _report(tables: list["pd.DataFrame"], missing: bool) -> None:
    import pandas as pd

    lacking = [
        (test, word, reason)
        for table in tables
        for test in table["test"][:1]
        for word, reason in table.attrs.pop("missing").items()
    ]
    if missing:
        write_table(pd.DataFrame(lacking, columns=["test", "word", "reason"]))
    else:
        write_table(pd.concat(tables))
        _point_to_missing(len({word for _, word, _ in lacking}))


def _point_to_missing(words: int) -> None:
    if words:
        say(f"Words without a vector: {words:,}. --missing lists them.")


@app.command()
def lexsub(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="With lst_all.xml and the gold files.")
    ],
    model: Annotated[str, typer.Option(metavar="NAME", help=MODEL_HELP)],
    part: Annotated[
        str, typer.Option(metavar="test|trial|all", help="Choose settings on the trial part.")
    ] = "test",
    context: ContextOption = None,
    spacy_model: SpacyModel = None,
    seed: Annotated[int, typer.Option(min=0, help="Of the bootstrap.")] = 0,
) -> None:
    """Score a model's substitutes on SemEval-2007, in percent and beside the baselines."""
    from genuslab.workbench.evaluation.lexsub import evaluate_lexsub

    table = evaluate_lexsub(
        folder, model, part=part, context=context, spacy_model=spacy_model, seed=seed
    )
    write_table(table, decimals="%.2f")
