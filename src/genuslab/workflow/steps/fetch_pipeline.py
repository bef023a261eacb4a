from pathlib import Path

from genuslab.config.context import Language
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.errors import UserError
from genuslab.json_files import read_json, write_json


def run(record: Path, model: str, language: Language, cache: Path, stamp: str = "") -> None:
    """Getting the spaCy pipeline"""
    folder = fetch_pipeline(model, cache)
    meta = read_json(folder / "meta.json")
    if meta["lang"] != language or "parser" not in meta["pipeline"]:
        raise UserError(f'spacy_model "{model}" is not a pipeline for "{language}" with a parser.')
    name = f"{meta['lang']}_{meta['name']}"
    write_json(
        {"folder": str(folder), "stamp": stamp, "name": name, "revision": meta["version"]}, record
    )
