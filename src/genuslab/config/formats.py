"""The names of the corpus formats."""

from typing import Literal

# Each has a module of this name in genuslab.corpus.readers. Where two would recognise a file by
# its content, the earlier one reads it.
Format = Literal[
    "tei",
    "i5",
    "tcf",
    "cora",
    "bundestag",
    "parlamint",
    "nexis",
    "leipzig",
    "webanno",
    "conllu",
    "vertical",
    "cosmas",
    "korap",
    "jsonl",
    "dwds",
    "table",
    "text",
]
