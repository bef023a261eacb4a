from pathlib import Path

import pandas as pd

from genuslab.config.evaluation import Evaluation
from genuslab.evaluation import TESTS
from genuslab.studies.results import concatenate, save_tables, table_of
from genuslab.vectors.word_vectors import Vectors


def run(
    vectors: Path, tables: Path, model: str, tests: dict[str, list[Path]], options: Evaluation
) -> None:
    """Testing word vectors"""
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
    lacking = table_of(missing, "model test word reason")
    save_tables({"evaluation": concatenate(scores), "evaluation_missing": lacking}, tables)
