"""Processor time and memory of each step, on generated corpora of 15M and 150M tokens.

    python benchmarks/scale.py FOLDER ../shared/data/modern/*.tsv.xz

The corpus is real text repeated. In each repeat the long words get another ending, so that the
vocabulary keeps growing as a real one does. It serves as the historical and the modern corpus.
"""

import argparse
import itertools
import lzma
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

TOKENS_PER_WORD = 1.15
FILE_WORDS = 5_000_000
LONG_WORD = re.compile(r"\w{14,}")
USAGE = re.compile(r"Used (\S+) processor seconds and (\d+) MB")

# One epoch of CBOW, which needs the memory of skip-gram in a fraction of its time. The steps that
# follow the sample and not the corpus get a small one.
SETTINGS = {
    "change": {"first_year": 1800, "seeds": 1, "pairs": []},
    "word2vec": {"epochs": 1, "architecture": "cbow"},
    "fasttext": {"epochs": 1, "architecture": "cbow", "window": 1},
    "mentions": {"parse_budget": 100},
    "ndl": {"permutations": 9},
    "bert": {"max_mentions": 200, "windows": [2], "contexts": []},
}


def stretches(path):
    with lzma.open(path, "rt", encoding="utf-8") as file:
        next(file)
        while lines := file.readlines(10**6):
            yield lines


def paragraphs(sources):
    """Document and text, from all sources in turn and without end."""
    for repeat in itertools.count():
        ending = r"\g<0>q" + chr(ord("a") + repeat)
        for turn in itertools.zip_longest(*map(stretches, sources), fillvalue=[]):
            for line in itertools.chain.from_iterable(turn):
                doc_id, *_, text = line.split("\t")
                yield f"{doc_id}-{repeat}", LONG_WORD.sub(ending, text) if repeat else text


def generate(sources, tokens, folder):
    folder.mkdir(parents=True)
    text, left = paragraphs(sources), tokens / TOKENS_PER_WORD
    for number in itertools.count():
        with (folder / f"generated-{number}.tsv").open("w", encoding="utf-8") as file:
            file.write("doc_id\tyear\ttext\n")
            words = 0
            while words < min(FILE_WORDS, left):
                doc_id, paragraph = next(text)
                file.write(f"{doc_id}\t{1825 + 50 * (number % 2)}\t{paragraph}")
                words += paragraph.count(" ") + 1
        if (left := left - words) <= 0:
            return


def measure(sources, millions, folder, cores):
    name = f"scale-{millions}"
    if not (folder / name).exists():
        generate(sources, millions * 1e6, folder / name)
    corpus = {"files": [f"{name}/*.tsv"], "drop_duplicates": False}
    config = {"name": name, "historical": corpus, "modern": corpus} | SETTINGS
    (folder / f"{name}.yaml").write_text(yaml.safe_dump(config))
    command = [sys.executable, "-m", "genuslab", "run", f"{name}.yaml", "--cores", str(cores)]
    options = {"cwd": folder, "check": True, "stdout": sys.stderr}
    results = folder / "results" / name
    # The two corpora are the same files, so they are tokenised once.
    if not (results / "work" / "historical" / "tokenised").exists():
        subprocess.run([*command, "--", "--until", "select_modern"], **options)
        shutil.copytree(
            *(results / "work" / corpus / "tokenised" for corpus in ("modern", "historical")),
            copy_function=os.link,
        )
    subprocess.run(command, **options)
    jobs = pd.DataFrame(
        (re.match(r"\w+", log.name)[0], *map(float, USAGE.search(log.read_text()).groups()))
        for log in (results / "logs").glob("*.log")
    )
    return jobs.groupby(0).agg(jobs=(1, "size"), seconds=(1, "sum"), mb=(2, "max"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--millions", type=int, nargs="+", default=[15, 150])
    parser.add_argument("--cores", type=int, default=2)
    arguments = parser.parse_args()
    tables = {
        f"{millions}M": measure(arguments.sources, millions, arguments.folder, arguments.cores)
        for millions in arguments.millions
    }
    print(pd.concat(tables, axis=1).round().to_string())
