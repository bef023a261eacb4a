"""`genuslab forms` against spaCy's tokeniser alone: processor time and peak memory.

python benchmarks/forms.py CORPUS.tsv COLUMN

Both run as whole processes, on the first quarter of the table's rows and on all of them. The peer
gets the paragraphs as plain lines, and starts without torch, as the command does.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from genuslab.corpus.reading import read_files

PEER = """
import sys
sys.modules["torch"] = None
import spacy
with open(sys.argv[1], encoding="utf-8") as lines:
    print(sum(map(len, spacy.blank("de").tokenizer.pipe(line.rstrip() for line in lines))))
"""


def measured(*arguments):
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(corpus, rows, column, folder):
    table, plain, words = folder / "part.tsv", folder / "part.txt", 0
    with corpus.open("rb") as whole, table.open("wb") as part:
        part.writelines(line for _, line in zip(range(rows), whole, strict=False))
    with plain.open("w", encoding="utf-8") as file:
        for contents in read_files([table]):
            for paragraph in contents.paragraphs:
                words += len(paragraph.text.split())
                print(paragraph.text, file=file)
    ours = measured("-m", "genuslab", "forms", table, "--by", column)
    peer = measured("-c", PEER, plain)
    print(
        f"{words:,} words: genuslab {ours[0]:.1f} s and {ours[1]:.0f} MB, "
        f"spaCy {peer[0]:.1f} s and {peer[1]:.0f} MB, ratio of times {ours[0] / peer[0]:.2f}"
    )


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    with corpus.open("rb") as file:
        rows = sum(1 for _ in file)
    with tempfile.TemporaryDirectory() as folder:
        for part in (rows // 4, rows):
            compare(corpus, part, sys.argv[2], Path(folder))
