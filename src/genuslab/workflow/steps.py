"""The steps that all studies share: getting models and corpora, and reading the corpora."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genuslab.annotation.judgement import among
from genuslab.config.corpus import Download, Reading
from genuslab.config.models import Precision, model_settings
from genuslab.config.section import Language
from genuslab.config.settings import Demo
from genuslab.corpus import spacy_model
from genuslab.corpus.dates import Period
from genuslab.corpus.downloads import fetch
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.selection import copy_shards, select_documents
from genuslab.corpus.store import dated_within
from genuslab.corpus.survey import file_records, survey_tables
from genuslab.corpus.tokenising import write_shard
from genuslab.corpus.words import WordView
from genuslab.errors import UserError
from genuslab.json_files import read_json, write_json
from genuslab.progress import say
from genuslab.studies.model_records import model_folder, write_record
from genuslab.studies.tables import declared, save_tables
from genuslab.vectors.models import train_or_refuse
from genuslab.vectors.word_vectors import Vectors


def fetch_pipeline(
    record: Path, model: str, language: Language, cache: Path, stamp: str = ""
) -> None:
    """Download a spaCy pipeline unless it is in the cache, and record where it is."""
    folder = spacy_model.fetch_pipeline(model, cache)
    meta = read_json(folder / "meta.json")
    if meta["lang"] != language or "parser" not in meta["pipeline"]:
        raise UserError(f'spacy_model "{model}" is not a pipeline for "{language}" with a parser.')
    name = f"{meta['lang']}_{meta['name']}"
    write_record(record, folder, stamp=stamp, name=name, revision=meta["version"])


def fetch_encoder(record: Path, model: str, cache: Path, precision: Precision, stamp: str) -> None:
    """Download the encoder unless it is in the cache, and settle the precision of the run."""
    from genuslab.vectors.bert import loading

    folder = loading.fetch_encoder(model, cache)
    name, revision = (folder.name, "") if folder == Path(model) else (model, folder.name)
    details = {
        "name": name,
        "revision": revision,
        "precision": loading.resolve_precision(precision),
    }
    write_record(record, folder, stamp=stamp, **details)


def demo(historical: Path, modern: Path, planted: Path, settings: Demo, seed: int) -> None:
    """Generate the synthetic corpora, and the list of what is planted in them."""
    from genuslab.demo import write_corpora

    write_corpora(historical, modern, planted, settings, seed)


def download(record: Path, url: str, checksum: str | None, cache: Path) -> None:
    """Download a corpus unless it is in the cache, and record its checksum."""
    say(url)
    found = fetch(Download(url=url, checksum=checksum), cache)
    origin = "config" if checksum else "first use"
    write_json({"url": url, "checksum": found, "checksum_from": origin}, record)


def tokenise(
    files: list[Path],
    shard: Path,
    reading: Reading,
    share: tuple[int, int],
    language: Language,
    parse: bool,
    pipeline: Path | None = None,
    download: Path | None = None,
) -> None:
    """Read a batch of files, or a share of an archive, into a shard."""
    if download and not files[0].is_file():
        raise UserError(f"{files[0]} is gone from the cache. Delete {download} to get it again.")
    folder = model_folder(pipeline) if pipeline else None
    write_shard(files, shard, folder, reading, share, language, parse)


def select(
    tokenised: list[Path],
    shards: list[Path],
    selection: Path,
    years: list[tuple[int, int] | None],
    drop_duplicates: bool,
    max_documents: int | None,
    seed: int,
    labelled: Path | None = None,
) -> None:
    """Write the shards without duplicates, and without documents beyond the sample."""
    kept = among(read_json(labelled) if labelled else [])
    documents = select_documents(tokenised, years, drop_duplicates, max_documents, seed, kept)
    copy_shards(tokenised, shards, documents)
    documents.to_parquet(selection)


def survey(
    tokenised: list[Path],
    selection: Path,
    downloads: list[Path],
    tables: Path,
    corpus: str,
    years: Period | None,
    skipped: list[tuple[str, str]],
    reading: Reading,
) -> None:
    """Count a corpus, and stop the run early if it is of no use."""
    rows = file_records(tokenised)
    if warning := Metadata(reading).warning(row["metadata_key"] for row in rows):
        say(warning)
    rows += [
        {"shard": -1, "file_number": -1, "file": name, "archive": "", "skipped": reason}
        for name, reason in skipped
    ]
    files = pd.DataFrame(
        rows, columns="shard file_number file archive format document skipped".split()
    )
    documents = pd.read_parquet(selection)
    _refuse_if_useless(files, documents[documents["dropped"] == ""], corpus, years)
    results = survey_tables(files, documents, years)
    results["downloads"] = declared("downloads", map(read_json, downloads)).drop(columns="corpus")
    labels = {"skipped_files": "Skipped files", "duplicates": "Duplicate documents"}
    for name, label in (labels | ({"undated": "Undated documents"} if years else {})).items():
        if count := len(results[name]):
            say(f"{label} in the {corpus} corpus: {count:,}. tables/{name}.tsv names them.")
    for table in results.values():
        table.insert(0, "corpus", corpus)
    save_tables(results, tables)


def _refuse_if_useless(
    files: pd.DataFrame, documents: pd.DataFrame, corpus: str, years: Period | None
) -> None:
    if not documents["words"].sum():
        skipped = files[files["skipped"] != ""].head(3).itertuples()
        reasons = "".join(f" {row.file} is {row.skipped}." for row in skipped)
        raise UserError(f"The {corpus} corpus is empty: {corpus}.files hold no words.{reasons}")
    if not years or dated_within(documents, years).any():
        return
    dated = documents["year"].dropna()
    if dated.empty:
        raise UserError(
            'No document in historical.files has a year. Give a table a column "year", put the '
            "year into a text file's name, as in faust_1808.txt, or name a table of files and "
            "years under historical.metadata."
        )
    raise UserError(
        f"The documents in historical.files date from {dated.min()} to {dated.max()}, but the "
        f"periods cover {years}. Set change.first_year and change.last_year."
    )


def train_modern(
    shards: list[Path],
    vectors: Path,
    model: str,
    settings: dict[str, Any],
    seed: int,
    asked_for: list[str],
) -> None:
    """Train one model on the modern corpus. One that is `asked_for` must learn something."""
    checked = model_settings(model, settings)
    try:
        trained = train_or_refuse(model, WordView(shards, checked), checked, seed)
    except UserError as error:
        if model in asked_for:
            raise
        # The report can still say what this text lacks. Study 3 stops if it has mentions.
        say(f"Warning: {vectors} is empty. {error}")
        trained = Vectors([], np.zeros((0, checked.dimensions)))
    trained.save(vectors)
