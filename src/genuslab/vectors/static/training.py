"""Word vectors straight from a corpus's files."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from genuslab.config.pretrained import default_cache
from genuslab.config.training import check_options
from genuslab.corpus.files import find_files
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.store import Shard
from genuslab.corpus.tokenising import FILES, write_shard
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.json_files import read_json
from genuslab.progress import say
from genuslab.vectors.models import train_or_refuse
from genuslab.vectors.word_vectors import Vectors


def train_vectors(model: str, files: str | Path | Iterable[str | Path], **options: Any) -> Vectors:
    """Tokenise a corpus and train one model on all of its text.

    Args:
        model: word2vec, fasttext, glove, counts or ndl.
        files: Files, archives, folders or patterns, in any format that genuslab reads.
        options: The model's settings, such as `dimensions=50`; `seed`; `language`, de or en;
            `spacy_model`; and a corpus's `format`, `layer`, `columns` and `metadata`.

    Returns:
        The vectors of the words that reach `min_count`, the commonest first.
    """
    training, settings = check_options(model, options)
    patterns = [files] if isinstance(files, str | Path) else files
    found = find_files([Path(pattern).expanduser() for pattern in patterns], training)
    for path, reason in found.skipped.items():
        say(f"Skipped {path}: {reason}.")
    pipeline = None
    if settings.lemmas or settings.parse:
        pipeline = fetch_pipeline(training.pipeline, default_cache())
    with tempfile.TemporaryDirectory(prefix="genuslab-") as folder:
        shard, language = Path(folder), training.language
        write_shard(found.files, shard, pipeline, training, language=language, parse=settings.parse)
        records = read_json(shard / FILES)
        for record in records:
            if record["skipped"]:
                say(f"Skipped {record['file']}: {record['skipped']}.")
        if warning := Metadata(training).warning(record["metadata_key"] for record in records):
            say(warning)
        if not Shard(shard).documents["words"].sum():
            raise UserError("There is no text in these files.")
        corpus = WordView([shard], settings, language=language)
        try:
            return train_or_refuse(model, corpus, settings, training.seed, prefix="")
        except MemoryError:
            raise UserError(
                f"There is too little memory for {model}. Lower dimensions, or raise min_count."
            ) from None
