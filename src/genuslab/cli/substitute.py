"""genuslab substitute: a word in its context."""

import typer

app = typer.Typer()
