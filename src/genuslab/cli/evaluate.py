"""The commands of `genuslab evaluate` test word vectors and models of substitutes."""

from collections.abc import Callable
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from genuslab.cli.substitute import MODEL_HELP, ContextOption, SpacyModel
from genuslab.cli.vectors import load_vectors
from genuslab.errors import UserError
from genuslab.files.tsv import write_table
from genuslab.lazy import import_spacy_without_torch
from genuslab.progress import say

if TYPE_CHECKING:
    import pandas as pd

    from genuslab.vectors.word_vectors import Vectors

app = typer.Typer(help="Test word vectors, and measure their bias.", no_args_is_help=True)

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

# The type, placeholder and help of each setting. Importing `Evaluation` would slow down --help.
SETTINGS: dict[str, tuple[type, str | None, str]] = {
    "ignore_case": (bool, None, "Take each word in its most frequent letter case."),
    "compose": (bool, None, "Let fastText compose vectors for unknown words."),
    "most_frequent": (int, "N", "Use only the first N words of the vectors."),
    "seed": (int, "N", "For all that is random.  [default: 1]"),
    "column": (str, "NAME", "The column of the ratings (by name or number), or of the labels."),
    "top": (int, "N", "How many of the best answers to look at.  [default: 5]"),
    "thesaurus": (bool, None, "Each line is a set of synonyms, not a question."),
    "distractors": (int, "N", "Wrong choices, from a thesaurus.  [default: 3]"),
    "folds": (int, "N", "Parts of the cross-validation.  [default: 5]"),
    "language": (str, "de|en", "The language of the texts.  [default: de]"),
    "permutations": (int, "N", "Random partitions, unless all are fewer.  [default: 10000]"),
    "resamples": (int, "N", "Bootstrap samples.  [default: 2000]"),
    "map": (str, "orthogonal|linear", "A rotation, or any linear map.  [default: orthogonal]"),
}
PURPOSES = {
    "similarity": "Correlate cosines with ratings of word pairs.",
    "analogies": 'Answer "a is to b as c is to d", section by section.',
    "odd_one_out": "Find the word that does not fit, which is each line's last.",
    "synonyms": "Choose a word's synonym, in given questions or ones drawn from a thesaurus.",
    "classifier": "Classify a table's texts by their mean vectors, and by a bag of words.",
    "weat": "Run Word Embedding Association Tests: effect size and p value.",
}


def _command(
    *settings: str, name: str | None = None, help: str | None = None
) -> Callable[[Any], None]:
    """Register a command whose `**options` are these settings, and those that all tests have."""

    def register(function: Any) -> None:
        *parameters, _ = signature(function).parameters.values()
        for setting in (*settings, "ignore_case", "compose", "most_frequent"):
            kind, metavar, text = SETTINGS[setting]
            option = typer.Option(
                None, f"--{setting}".replace("_", "-"), metavar=metavar, help=text
            )
            parameters.append(
                Parameter(setting, Parameter.KEYWORD_ONLY, default=option, annotation=kind)
            )
        function.__signature__ = signature(function).replace(parameters=parameters)
        app.command(name, help=help)(function)

    return register


def _test(name: str, module: str, *settings: str) -> None:
    """Register the command of a test that scores files. Only its own module is imported."""

    @_command(*settings, name=name.replace("_", "-"), help=PURPOSES[name])
    def run(vectors: Model, files: TestFiles, missing: Missing = False, **options: Any) -> None:
        if "language" in options:  # it splits texts into words
            import_spacy_without_torch()
        test = getattr(import_module(f"genuslab.workbench.{module}"), name)
        options, loaded = _checked(options), load_vectors(vectors)
        _report([test(loaded, file, **options) for file in files], missing)


_test("similarity", "word_pairs", "column")
_test("analogies", "analogy_questions", "top")
_test("odd_one_out", "choices")
_test("synonyms", "choices", "thesaurus", "distractors", "seed")
_test("classifier", "labelled_texts", "column", "language", "folds", "seed")
_test("weat", "association", "permutations", "seed")


@_command("resamples", "seed")
def lean(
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
    missing: Missing = False,
    **options: Any,
) -> None:
    """Say whether words lie nearer to women (above 0) or to men, period by period."""
    from genuslab.workbench.gender_lean import ADJECTIVES, MEN, WOMEN, lean

    if by_word and missing:
        raise UserError("--by-word and --missing each print a table. Choose one.")
    options = _checked(options)
    result = lean(_periods(periods), words or ADJECTIVES, women or WOMEN, men or MEN, **options)
    write_table(result.missing if missing else result.words if by_word else result.periods)
    if not missing:
        _point_to_missing(result.missing["word"].nunique())


@_command("map", "top")
def translation(
    source: Source,
    target: Target,
    train: Dictionary,
    test: Annotated[Path, typer.Argument(metavar="TEST", help="A dictionary of other words.")],
    missing: Missing = False,
    **options: Any,
) -> None:
    """Learn a map between two languages, and give its precision on a test dictionary."""
    from genuslab.workbench.dictionaries import translation

    options, spaces = _checked(options), (load_vectors(source), load_vectors(target))
    _report([translation(*spaces, train, test, **options)], missing)


@_command("map", "top")
def translate(
    source: Source,
    target: Target,
    train: Dictionary,
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    **options: Any,
) -> None:
    """Learn a map between two languages, and translate words with it."""
    from genuslab.workbench.dictionaries import translate

    options, spaces = _checked(options), (load_vectors(source), load_vectors(target))
    write_table(translate(*spaces, train, words, **options))


def _checked(options: dict[str, Any]) -> dict[str, Any]:
    """Check the settings before any vectors are loaded."""
    from genuslab.config.workbench import Evaluation

    return Evaluation.of(options).model_dump()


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
    seed: Annotated[int, typer.Option(min=0, help="The seed of the bootstrap.")] = 0,
) -> None:
    """Score a model's substitutes on SemEval-2007, in percent and beside the baselines."""
    from genuslab.workbench.lexsub import evaluate_lexsub

    table = evaluate_lexsub(
        folder, model, part=part, context=context, spacy_model=spacy_model, seed=seed
    )
    write_table(table, decimals="%.2f")
