"""How many words stand out when one text is split at random into two periods?

python benchmarks/random_split.py results/open-corpora

It scores a finished run's models of shuffled documents as if they were real periods: first its
targets, then random sets of as many words with 50 or more tokens on both sides.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.corpus.targets import read_targets
from genuslab.stats.estimates import ALPHA
from genuslab.studies.change.ensembles import load_ensembles
from genuslab.studies.change.scores import PeriodPair, ranked_scores
from genuslab.studies.registry import Config

SETS = 100


def splits(run, settings):
    for pair in settings.shuffled_pairs:
        folders = sorted((run / "work" / "word2vec" / "_with_".join(pair)).glob("part-*"))
        models = load_ensembles(folders, by=["period", "shuffle"])
        for n in range(1, settings.shuffles + 1):
            yield models[pair[0], n], models[pair[1], n]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    run = parser.parse_args().run
    latest = max((run / "work" / "configs").glob("*.json"), key=lambda path: path.stat().st_mtime)
    settings = Config.model_validate_json(latest.read_bytes()).change
    targets = list(read_targets(settings.targets).words.values())
    random, tables = np.random.default_rng(0), []
    for sides in splits(run, settings):
        comparison = PeriodPair(*sides, settings.neighbours)
        # Scoring every word once is faster than scoring each set's controls.
        every = comparison.scores(comparison.words)
        comparison.scores = lambda words, every=every: every.loc[words]
        frequent = [
            {w for w, n in zip(side.members[0].words, side.counts, strict=True) if n >= 50}
            for side in sides
        ]
        words = sorted(set.intersection(*frequent))
        sets = [("targets", [word for word in targets if word in comparison])]
        sets += [("random", list(random.choice(words, len(targets), False))) for _ in range(SETS)]
        for kind, chosen in sets:
            ranked = ranked_scores(comparison, chosen, settings.control_words)
            tables.append(ranked.assign(words=kind, set=len(tables)))
    rows = pd.concat(tables).eval(f"uncorrected = p <= {ALPHA}\nflagged = p_holm <= {ALPHA}")
    sets = rows.groupby(["words", "measure", "set"]).agg(
        tests=("p", "size"), uncorrected=("uncorrected", "sum"), flagged=("flagged", "sum")
    )
    sets = sets.assign(sets=1, sets_with_a_flag=sets["flagged"] > 0)
    print(sets.groupby(["words", "measure"]).sum().to_string())


if __name__ == "__main__":
    main()
