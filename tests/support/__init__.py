"""What tests of every package need: the project's folders, the real command, and its tables."""

import subprocess
import sys
from pathlib import Path

import pandas as pd

from genuslab.corpus.readers.open_file import NotCorpusText
from genuslab.corpus.reading import AS_IT_COMES, read_files

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data"


def genuslab(*arguments, status=0, **options):
    """Run the real command, and check that it ends as expected and without a traceback."""
    command = [sys.executable, "-m", "genuslab", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def read_paragraphs(path, reading=AS_IT_COMES):
    for contents in read_files([path], reading):
        if contents.skipped and not contents.file.member:
            raise NotCorpusText(path, contents.skipped)
        yield from contents.paragraphs


def read_tsv(source):
    return pd.read_csv(source, sep="\t", keep_default_na=False, na_values=[""])
