"""Writes synthetic events, and the weights that pyndl learns from them, into this folder.

The stored files were made with pyndl 1.2.4:

    make .venv/installed-peers
    .venv/bin/python tests/stored/pyndl/make.py
"""

import gzip
import random
import tempfile
from pathlib import Path

from pyndl import ndl

HERE = Path(__file__).parent


def words(letter, size):
    return "_".join(f"{letter}{n}" for n in random.sample(range(size), random.randint(1, 6)))


if __name__ == "__main__":
    random.seed(1)
    # More outcomes than the 64 that genuslab learns at once.
    events = "cues\toutcomes\n" + "".join(
        f"{words('c', 12)}\t{words('o', 70)}\n" for _ in range(200)
    )
    (HERE / "events.tsv").write_text(events)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "events.tab.gz")).write_bytes(gzip.compress(events.encode()))
        weights = ndl.ndl(str(file), alpha=0.1, betas=(0.2, 0.2), method="threading", n_jobs=1)
    weights.to_pandas().sort_index().to_csv(HERE / "weights.tsv", sep="\t", float_format="%.8f")
