"""genuslab evaluate lexsub: the scores of SemEval-2007."""

from pathlib import Path
from typing import Annotated

import typer

from genuslab.cli.substitute import MODEL_HELP, Context, SpacyModel

app = typer.Typer()


@app.command()
def lexsub(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="With lst_all.xml and the gold files.")
    ],
    model: Annotated[str, typer.Option(metavar="NAME", help=MODEL_HELP)],
    part: Annotated[
        str, typer.Option(metavar="test|trial|all", help="Choose settings on the trial part.")
    ] = "test",
    context: Context = None,
    spacy_model: SpacyModel = None,
    seed: Annotated[int, typer.Option(min=0, help="Of the bootstrap.")] = 0,
) -> None:
    """Score a model's substitutes on SemEval-2007, in percent and beside the baselines."""
    from genuslab.workbench.evaluation.lexsub import evaluate_lexsub

    table = evaluate_lexsub(
        folder, model, part=part, context=context, spacy_model=spacy_model, seed=seed
    )
    print(table.to_csv(sep="\t", index=False, float_format="%.2f"), end="")
