"""Does the change also appear with another kind of model?"""

import pandas as pd

from genuslab.config.settings import Change
from genuslab.corpus.targets import Targets
from genuslab.studies.change.ensembles import Ensemble, Shuffled
from genuslab.studies.change.scores import change_scores
from genuslab.studies.results import Tables, table_of


def other_model_tables(
    model: str,
    periods: dict[str, Ensemble],
    shuffled: Shuffled,
    main_neighbours: pd.DataFrame,
    targets: Targets,
    settings: Change,
) -> Tables:
    main = set(main_neighbours[["target", "period", "word"]].itertuples(index=False, name=None))
    rows = [
        {"model": model, "target": name, "period": period, "rank": rank, "word": other}
        | {"similarity": cosine, "shared": (name, period, other) in main}
        for name, word in targets.words.items()
        for period, ensemble in periods.items()
        if word in ensemble
        for rank, (other, cosine) in enumerate(
            ensemble.mean.neighbours(word, settings.neighbours), start=1
        )
    ]
    scores = change_scores(periods, shuffled, targets, settings)
    scores.insert(0, "model", model)
    return {
        "neighbours_other_models": table_of(
            rows, "model target period rank word similarity shared"
        ),
        "change_scores_other_models": scores,
    }
