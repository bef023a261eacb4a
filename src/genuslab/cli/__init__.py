"""The command line: arguments and messages only. Each command imports what it needs."""

import atexit
import gc
import json
import shlex
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from genuslab.cli import annotate, evaluate, forms, substitute, vectors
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
from genuslab.errors import ERROR_PREFIX, UserError, users_mistake
from genuslab.files.text import restart_for_umlauts
from genuslab.files.tsv import write_rows
from genuslab.lazy import import_spacy_without_torch
from genuslab.progress import say

app = typer.Typer(
    help="Four studies of gender in German word meaning, for any corpus.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

app.add_typer(annotate.app, name="annotate")
app.add_typer(vectors.app, name="vectors")
app.add_typer(evaluate.app, name="evaluate")
app.add_typer(substitute.app)
app.command()(forms.forms)


def main() -> None:
    restart_for_umlauts()
    # Searching the libraries' objects for garbage, as they load and again at the end, would take a
    # quarter of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # `genuslab corpus ... | head` should end quietly, and data is UTF-8 in any locale.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    # Typer would drop the "--" and take Snakemake's first argument for the config.
    split = sys.argv.index("--") if sys.argv[1:2] == ["run"] and "--" in sys.argv else len(sys.argv)
    try:
        app(sys.argv[1:split], prog_name="genuslab", obj=sys.argv[split + 1 :])
    except (UserError, OSError) as error:
        if not (message := users_mistake(error)):
            raise
        say(f"{ERROR_PREFIX}{message}")
        raise SystemExit(2) from None


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a short config and the word lists, for you to edit."""
    from genuslab.workflow.config_file import start_study

    config = start_study(folder)
    say(
        f"Name your corpus files in the config, then run: genuslab check {shlex.quote(str(config))}"
    )
    print(config)


@app.command()
def check(config: Annotated[Path, typer.Argument(metavar="CONFIG")]) -> None:
    """Say what the corpora hold and what a run could estimate, within a minute."""
    from genuslab.check.overview import check_run
    from genuslab.workflow.config_file import load_config

    for text in check_run(load_config(config)):
        print(text, flush=True)


@app.command()
def run(
    context: typer.Context,
    config: Annotated[
        Path | None, typer.Argument(metavar="[CONFIG]", help="Without one, the demo runs.")
    ] = None,
    cores: Annotated[int | None, typer.Option(min=1, help="Cores to use.  [default: all]")] = None,
    profile: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="slurm, or the folder of a Snakemake profile. Repeatable."
        ),
    ] = None,
) -> None:
    """Run the studies and print the report's path.

    Arguments after -- go to Snakemake, as in: genuslab run my.yaml -- --dry-run
    """
    from genuslab.resources import DEMO_CONFIG
    from genuslab.workflow.config_file import load_config
    from genuslab.workflow.launch import run_workflow
    from genuslab.workflow.plan import Plan

    path = config or DEMO_CONFIG
    if report := run_workflow(Plan(load_config(path)), path, (), cores, profile or (), context.obj):
        print(report)


@app.command()
def corpus(
    files: Files,
    tokens: Annotated[
        bool, typer.Option("--tokens", help='Add "sentences": a list of tokens for each.')
    ] = False,
    format: Format = None,
    layer: Layer = None,
    columns: Columns = None,
    metadata: Metadata = None,
    encoding: Encoding = None,
    folders: Folders = None,
) -> None:
    """Print what is read from the files: a paragraph a line, as JSON."""
    from genuslab.corpus.reading import list_paragraphs, read_aloud

    paragraphs = read_aloud(*corpus_of(files, format, layer, columns, metadata, encoding, folders))
    if tokens:
        import_spacy_without_torch()
    for paragraph in list_paragraphs(paragraphs, tokens):
        print(json.dumps(paragraph, ensure_ascii=False))


@app.command()
def mentions(
    files: Files,
    nouns: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List of role nouns.  [default: all that are known]"),
    ] = None,
    spacy_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A German spaCy pipeline, or its folder.")
    ] = None,
    format: Format = None,
    layer: Layer = None,
    columns: Columns = None,
    metadata: Metadata = None,
    encoding: Encoding = None,
    folders: Folders = None,
) -> None:
    """Print the role nouns in the files with their classes, as TSV."""
    from genuslab.config.settings import Common
    from genuslab.corpus.reading import read_aloud
    from genuslab.corpus.spacy_model import fetch_pipeline
    from genuslab.mentions.forms import FormIndex
    from genuslab.mentions.labelling import Labeller
    from genuslab.mentions.noun_list import known_nouns, read_nouns
    from genuslab.mentions.parsing import COLUMNS, list_mentions
    from genuslab.resources import default_cache

    if layer and layer.lower() == "lemma":
        raise UserError("--layer: role nouns cannot be labelled in lemmas, which have no number.")
    paragraphs = read_aloud(
        *corpus_of(files, format, layer, columns, metadata, encoding, folders, nouns=nouns)
    )
    index = FormIndex(read_nouns(nouns)) if nouns else known_nouns()
    model = spacy_model or Common.model_fields["spacy_model"].default
    labeller = Labeller(index, fetch_pipeline(model, default_cache()))
    write_rows(COLUMNS, list_mentions(paragraphs, labeller))


@app.command()
def publish(
    results: Annotated[Path, typer.Argument(metavar="RUN", help="A folder under results/.")],
    target: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the copy goes.")],
) -> None:
    """Copy a run's report, figures and tables, without the corpus's sentences."""
    from genuslab.workflow.delivery import publish_run

    publish_run(results, target)
    print(target)


@app.command(hidden=True)
def step(log: Path) -> None:
    """Run one step of the workflow, as the JSON on standard input says."""
    from genuslab.workflow.job import run_step

    run_step(log, json.load(sys.stdin))
