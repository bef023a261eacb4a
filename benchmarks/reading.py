"""Processor time and peak memory of each reader, on synthetic files of the given sizes.

python benchmarks/reading.py MEGABYTES...
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

WORDS = "die Magd ging früh zum Bäcker und der Lehrer grüßte sie nicht Straße über Jahre".split()
READ = """
import sys
from pathlib import Path
from genuslab.corpus.reading import read_files
assert all(sum(1 for _ in each.paragraphs) for each in read_files([Path(sys.argv[1])]))
"""


def conllu(text):
    rows = (f"{n}\t{word}\t{word}" + "\t_" * 7 + "\n" for n, word in enumerate(text.split(), 1))
    return f"# text = {text}\n{''.join(rows)}\n"


def vertical(text):
    return "<s>\n" + "".join(f"{word}\tNN\t{word}\n" for word in text.split()) + "</s>\n"


# A file's start, what it makes of a sentence, and its end.
FORMATS = {
    "table.tsv": ("doc_id\ttext\n", "a\t{}\n".format, ""),
    "leipzig-sentences.txt": ("", "1\t{}\n".format, ""),
    "text.txt": ("", "{}\n".format, ""),
    "lines.jsonl": ("", lambda text: json.dumps({"text": text}) + "\n", ""),
    "one-line.json": ("[", lambda text: json.dumps({"text": text}) + ", ", '{"text": ""}]'),
    "tokens.conllu": ("", conllu, ""),
    "tokens.vrt": ("", vertical, ""),
    "one-line.xml": (
        "<teiCorpus>",
        lambda text: f"<TEI><text><body>{f'<p>{text}</p>' * 20}</body></text></TEI>",
        "</teiCorpus>",
    ),
}


def write(path, megabytes):
    start, sentence, end = FORMATS[path.name]
    draw = random.Random(0)
    block = "".join(sentence(" ".join(draw.choices(WORDS, k=30)) + ".") for _ in range(200))
    with path.open("w", encoding="utf-8") as file:
        file.write(start)
        while file.tell() < megabytes * 1e6:
            file.write(block)
        file.write(end)


if __name__ == "__main__":
    print("file\tMB\tseconds\tpeak MB")
    for name in FORMATS:
        for megabytes in map(float, sys.argv[1:]):
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder, name), megabytes)
                reader = subprocess.Popen([sys.executable, "-c", READ, Path(folder, name)])
                _, status, used = os.wait4(reader.pid, 0)
            assert status == 0
            peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
            print(
                f"{name}\t{megabytes:g}\t{used.ru_utime + used.ru_stime:.1f}\t{peak:.0f}",
                flush=True,
            )
