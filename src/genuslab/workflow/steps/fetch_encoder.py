from pathlib import Path

from genuslab.config.models import Precision
from genuslab.json_files import write_json
from genuslab.vectors.bert.download import fetch_encoder
from genuslab.vectors.bert.loading import resolve_precision


def run(record: Path, model: str, cache: Path, precision: Precision, stamp: str) -> None:
    """Getting the encoder"""
    folder = fetch_encoder(model, cache)
    name, revision = (folder.name, "") if folder == Path(model) else (model, folder.name)
    details = {"name": name, "revision": revision, "precision": resolve_precision(precision)}
    write_json({"folder": str(folder), "stamp": stamp} | details, record)
