"""genuslab evaluate: tests of word vectors."""

import typer

app = typer.Typer(help="Test word vectors, and measure their bias.", no_args_is_help=True)
