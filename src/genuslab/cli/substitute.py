"""genuslab substitute: a word in its context."""

import re
from dataclasses import asdict
from typing import Annotated

import typer

from genuslab.errors import UserError
from genuslab.files.tsv import write_table
from genuslab.progress import say

app = typer.Typer()

MODEL_HELP = "A latent model's file, or a BERT model's name or folder."
ContextOption = Annotated[
    str | None,
    typer.Option(
        metavar="words|dependencies|both", help="What a latent model looks at.  [default: both]"
    ),
]
SpacyModel = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The spaCy pipeline that parses for a latent model, or lemmatises BERT's proposals.",
    ),
]


@app.command(context_settings={"allow_extra_args": True})
def substitute(
    command: typer.Context,
    sentence: Annotated[
        str | None,
        typer.Argument(metavar="[SENTENCE]", help="With one word marked, as *Bank* or [Bank]."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{MODEL_HELP}  [default: German BERT]")
    ] = None,
    candidates: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD,WORD", help="Rank these. Without any, words are proposed."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="Words to propose, or to show a factor by.")] = 10,
    context: ContextOption = None,
    pos: Annotated[
        str,
        typer.Option(
            metavar="noun|verb|adjective|adverb",
            help="For a latent model: the part of speech of the word, or of --factor.",
        ),
    ] = "",
    factors: Annotated[
        bool,
        typer.Option("--factors", help="Show the context's strongest factors, or else all."),
    ] = False,
    factor: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Show this factor. Needs no sentence.")
    ] = None,
    spacy_model: SpacyModel = None,
) -> None:
    """Print words that could stand for a marked word, as TSV.

    For example: genuslab substitute "Sie saß auf der *Bank* im Park."
    """
    import pandas as pd

    from genuslab.workbench import substitutes
    from genuslab.workbench.substitutes.uses import marked_use

    model = model or substitutes.DEFAULT_MODEL
    if command.args and not candidates:
        raise UserError("The sentence came as several words. Put it in quotation marks.")
    if (factors or factor or pos) and not substitutes.is_latent(model):
        raise UserError(f"{model} is no latent model, which --factor, --factors and --pos need.")
    if (factor and (sentence or factors)) or (candidates and (factor or factors)):
        raise UserError("--factor takes no sentence, and factors take no --candidates.")
    if not sentence and not (factor or factors):
        raise UserError('Give a sentence with one word marked: "Sie saß auf der *Bank* im Park."')
    words = re.split("[,;]", ",".join([*(candidates or []), *command.args]))
    if candidates and not any(map(str.strip, words)):
        raise UserError("--candidates is empty. Name some words, or leave it out.")
    # Before the model, which takes long to load.
    use = marked_use(sentence, part_of_speech=pos) if sentence else None
    loaded = substitutes.load_substitute_model(model, context, spacy_model)

    if sentence and not factors:
        found = substitutes.substitute(sentence, loaded, words, n=top, part_of_speech=pos)
        table = pd.DataFrame(found, columns=["substitute", "score"])
        if unknown := ", ".join(table.loc[table["score"].isna(), "substitute"]):
            say(f"The model has no score for {unknown}.")
    else:
        from genuslab.workbench.substitutes.latent import LatentModel

        assert isinstance(loaded, LatentModel)
        pos = pos or "noun"
        if use:
            shown = loaded.factors_in(use, n=top)
        else:
            shown = [loaded.factor(pos, n, top) for n in factor or range(loaded.space(pos).factors)]
        table = pd.DataFrame(map(asdict, shown))
        table = table.map(lambda cell: ", ".join(cell) if isinstance(cell, list) else cell)
    write_table(table, decimals="%.4g")
