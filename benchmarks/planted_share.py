"""Does the whole workflow recover a planted male share? Ten synthetic corpora for each of two.

python benchmarks/planted_share.py FOLDER [--corpora 10] [--cores 2]

Each run is the demo with another seed, cut down to the fully controlled condition of the instance
vectors' windows and of BERT's sentence. Finished runs in FOLDER are not repeated.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from genuslab.mentions.classes import CONTROLLED
from genuslab.resources import DEMO_CONFIG

PLANTED = [0.5, 0.9]
# About 20 a noun and class. A mask's vector shows the topic too faintly for the demo's 7.
BERT_MENTIONS = 1000


def shares(folder, planted, seed, cores):
    config = yaml.safe_load(DEMO_CONFIG.read_text("utf-8"))
    config |= {"name": f"planted-{planted}-{seed}", "seed": seed, "demo": {"male_share": planted}}
    config |= {"studies": ["instance_vectors", "bert"]}
    config["instance_vectors"] = {"maskings": [CONTROLLED]}
    config["bert"] |= {"windows": [], "contexts": ["sentence"], "maskings": [CONTROLLED]}
    config["bert"]["max_mentions"] = BERT_MENTIONS
    table = folder / "results" / config["name"] / "tables" / "male_share.tsv"
    if not table.exists():
        (folder / "config.yaml").write_text(yaml.safe_dump(config), "utf-8")
        command = [sys.executable, "-m", "genuslab", "run", "config.yaml", "--cores", str(cores)]
        subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr)
    rows = pd.read_csv(table, sep="\t")
    rows = rows[(rows["number"] == "singular") & (rows["masking"] == CONTROLLED)]
    return rows.assign(planted=planted, seed=seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--corpora", type=int, default=10)
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rows = pd.concat(
        shares(options.folder, planted, 100 * place + n, options.cores)
        for n in range(1, options.corpora + 1)
        for place, planted in enumerate(PLANTED, start=1)
    )
    rows["covers"] = (rows["low"] <= rows["planted"]) & (rows["planted"] <= rows["high"])
    rows["above_parity"] = rows["low"] > 0.5
    rows["width"] = rows["high"] - rows["low"]
    summary = rows.groupby(["study", "context", "planted"]).agg(
        corpora=("seed", "size"),
        shares_given=("share", "count"),
        median_share=("share", "median"),
        median_width=("width", "median"),
        covers=("covers", "sum"),
        above_parity=("above_parity", "sum"),
    )
    print(summary.round(2).to_string())


if __name__ == "__main__":
    main()
