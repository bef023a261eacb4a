"""genuslab vectors: train, convert, query and draw word vectors."""

import typer

app = typer.Typer(help="Train, convert, query and draw word vectors.", no_args_is_help=True)
