"""genuslab vectors map, tree, heatmap and path: pictures of word vectors."""

import typer

app = typer.Typer()
