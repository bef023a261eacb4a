"""From a file to sentences of tokens: genuslab against spaCy's tokeniser and sentencizer.

python benchmarks/tokenising.py CORPUS.tsv.xz
"""

import sys
import tempfile
import time
from pathlib import Path

import spacy

from genuslab.corpus.reading import read_files
from genuslab.corpus.store import Shard
from genuslab.corpus.tokenising import write_shard


def ours(path):
    """Storing the shard is part of our time; the peer stores nothing."""
    with tempfile.TemporaryDirectory() as folder:
        write_shard([path], Path(folder))
        return int(Shard(Path(folder)).types["count"].sum())


def peer(path):
    nlp = spacy.blank("de")
    nlp.add_pipe("sentencizer")
    texts = (each.text for contents in read_files([path]) for each in contents.paragraphs)
    return sum(map(len, nlp.pipe(texts)))


if __name__ == "__main__":
    spacy.blank("de")  # neither side pays for the import
    counts = []
    for name, tokenise in [("genuslab", ours), ("spaCy", peer)]:
        start = time.perf_counter()
        counts.append(tokenise(Path(sys.argv[1])))
        print(f"{name}: {counts[-1]:,} tokens in {time.perf_counter() - start:.1f} s")
    # They differ only in inclusive forms.
    assert abs(counts[0] / counts[1] - 1) < 0.001
