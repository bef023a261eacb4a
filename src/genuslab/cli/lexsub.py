"""genuslab evaluate lexsub: the scores of SemEval-2007."""

import typer

app = typer.Typer()
