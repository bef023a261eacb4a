"""The steps that test word vectors and train the model of substitutes."""

from pathlib import Path

import pandas as pd

from genuslab.config.section import Language
from genuslab.config.workbench import Evaluation, LatentWeighting
from genuslab.corpus.tokenising import parse_shard
from genuslab.evaluation import TESTS
from genuslab.json_files import read_json
from genuslab.studies.model_records import model_folder
from genuslab.studies.tables import concatenate, declared, save_tables
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.substitutes.space import Header, write_model
from genuslab.workbench.substitutes.training import train_spaces


def evaluate(
    vectors: Path, tables: Path, model: str, tests: dict[str, list[Path]], options: Evaluation
) -> None:
    """Score one model of word vectors on the user's tests."""
    loaded = Vectors.load(vectors)
    scores: list[pd.DataFrame] = []
    missing = []
    for kind, files in tests.items():
        # It is set for ratings in lower case, and would turn WEAT's Junge into junge.
        own = options.model_dump(exclude={"ignore_case"} if kind == "weat" else None)
        for path in files:
            table = TESTS[kind](loaded, path, **own)
            missing += [
                {"model": model, "test": path.name, "word": word, "reason": reason}
                for word, reason in table.attrs.pop("missing").items()
            ]
            table.insert(0, "model", model)
            scores.append(table)
    lacking = declared("evaluation_missing", missing)
    save_tables({"evaluation": concatenate(scores), "evaluation_missing": lacking}, tables)


def parse(
    shard: Path, pipeline: Path, parsed: Path, language: Language, part: int, parts: int
) -> None:
    """Parse a part of a shard."""
    parse_shard(shard, parsed, model_folder(pipeline), part, parts, language)


def latent_model(
    parsed: list[Path],
    pipeline: Path,
    model: Path,
    language: Language,
    weighting: LatentWeighting,
    seed: int,
) -> None:
    """Count the matrices of latent vector weighting, and factorise them."""
    spaces, record = train_spaces(parsed, language, weighting, seed), read_json(pipeline)
    header = Header(
        language=language,
        pipeline=record["name"],
        pipeline_version=record["revision"],
        window=weighting.window,
        parts_of_speech=list(spaces),
    )
    write_model(model, header, spaces)
