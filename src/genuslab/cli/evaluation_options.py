"""The arguments that the commands of genuslab evaluate share."""

from pathlib import Path
from typing import Annotated

import typer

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
