"""Trains every model on a tokenised corpus, scores it on the German tests, and prints a table.

python benchmarks/vector_models.py SHARD... --work FOLDER --tests FOLDER --texts 10kgnad.tsv.xz
    --thesaurus openthesaurus.txt [--only ROW...]

The work folder keeps each row's vectors (ROW.npz), its processor seconds (ROW.seconds) and its
scores (ROW.tsv). What is there already is not done again.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import pandas as pd

from genuslab import Vectors
from genuslab.config.models import MODELS
from genuslab.corpus.words import WordView
from genuslab.evaluation import TESTS
from genuslab.vectors.models import train

SEED = 1
# 10kGNAD has each article's section as its title, and German SimLex has no capitals.
OPTIONS = {"classifier": {"column": "title"}, "SimLex": {"ignore_case": True}}
ROWS = {
    "word2vec": ("word2vec", {"epochs": 3}),
    "fastText": ("fasttext", {"epochs": 2}),
    "GloVe": ("glove", {}),
    "PPMI-SVD": ("counts", {}),
    "PPMI": ("counts", {"svd": False}),
    "raw": ("counts", {"svd": False, "weighting": "raw"}),
    "NDL": ("ndl", {}),
}


def german_tests(options):
    ratings, questions = options.tests / "similarity", options.tests / "analogy"
    return {
        "SimLex": ("similarity", ratings / "simlex-german.txt"),
        "WordSim": ("similarity", ratings / "wordsim353-german.txt"),
        "Gur65": ("similarity", ratings / "wortpaare65.gold.pos.txt"),
        "Gur350": ("similarity", ratings / "wortpaare350.gold.pos.txt"),
        "ZG222": ("similarity", ratings / "wortpaare222.gold.pos.txt"),
        "syntactic": ("analogies", questions / "syntactic.questions"),
        "semantic": ("analogies", questions / "semantic_bm.questions"),
        "opposites": ("analogies", questions / "semantic_op.questions"),
        "odd one": ("odd_one_out", questions / "semantic_df.questions"),
        "synonyms": ("synonyms", options.thesaurus),
        "classifier": ("classifier", options.texts),
    }


def vectors_of(row, options):
    path = options.work / f"{row}.npz"
    if not path.exists():
        name, values = ROWS[row]
        settings, start = MODELS[name](**values), time.process_time()
        vectors = train(name, WordView(options.shards, settings), settings, SEED, row)
        path.with_suffix(".seconds").write_text(f"{time.process_time() - start:.0f}\n")
        vectors.save(path)
    return Vectors.load(path)


def scores_of(row, options):
    """All scores, with each test's main one first."""
    path = options.work / f"{row}.tsv"
    if not path.exists():
        vectors = vectors_of(row, options)
        tables = [
            TESTS[kind](vectors, file, **OPTIONS.get(name, {})).assign(test=name)
            for name, (kind, file) in german_tests(options).items()
        ]
        pd.concat(tables).assign(words=len(vectors)).to_csv(path, sep="\t", index=False)
    return pd.read_csv(path, sep="\t")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path, nargs="+")
    for name in ("--work", "--tests", "--texts", "--thesaurus"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)

    names = list(german_tests(options))
    lines = [["model", *names, "seconds"], ["---"] * (len(names) + 2)]
    coverages = defaultdict(list)
    for row in options.only:
        scores = scores_of(row, options).drop_duplicates("test")
        seconds = int((options.work / f"{row}.seconds").read_text())
        lines.append([row, *map("{:.2f}".format, scores["value"]), f"{seconds:,}"])
        coverages[tuple(map("{:.0%}".format, scores["coverage"]))].append(row)
    for shares, rows in coverages.items():
        lines.append([f"*coverage of {', '.join(rows)}*", *shares, ""])
    for line in lines:
        print(f"| {' | '.join(line)} |")


if __name__ == "__main__":
    main()
