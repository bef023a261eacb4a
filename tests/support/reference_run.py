"""The published reference run's tables, as the report has them before it writes them."""

import json

import pandas as pd
from support import ROOT, read_tsv

from genuslab.workflow.config_file import load_config

FOLDER = ROOT / "results" / "reference"
STUDIES = ["change", "ndl", "instance_vectors", "bert"]
CONFIG = load_config(ROOT / "config" / "open-corpora.yaml").model_copy(update={"studies": STUDIES})
PROVENANCE = json.loads((FOLDER / "provenance.json").read_text("utf-8"))


def reference_tables():
    tables = {path.stem: read_tsv(path) for path in (FOLDER / "tables").glob("*.tsv")}
    for table in tables.values():
        for name, column in table.items():
            if name in ("note", "without", "evidence", "title"):
                table[name] = column.astype("str").fillna("")
            elif pd.api.types.is_float_dtype(column) and column.count():
                whole = (column.dropna() % 1 == 0).all()
                table[name] = column.astype("Int64") if whole else column
    # That run is older than these columns.
    tables["label_sources"]["sampled"] = tables["label_sources"]["rules"]
    return tables
