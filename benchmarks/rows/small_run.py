"""A study on a part of the reference corpora, run as a user runs it."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import spacy
import yaml

from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.store import Sentences, Shard, all_documents
from genuslab.workflow.config_file import load_config
from rows.race import timed

WARM_UP = 0.03
"""The share of a row's text that each side warms up on."""
HISTORICAL = ["historical/gerdracor.tsv.xz"]
MODERN = ["modern/bundestag_wp19_1.tsv.xz", "modern/wikipedia_1.tsv.xz"]


class Study:
    def __init__(self, folder, corpora):
        self.folder, self.corpora = folder, corpora
        self.config = load_config(folder / "config.yaml")
        self.results = folder / "results" / self.config.name
        self.work = self.results / "work"

    def run(self, *last_rules):
        command = [sys.executable, "-m", "genuslab", "run", "config.yaml", "--cores", "2"]
        command += ["--", "--until", *last_rules] if last_rules else []
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stderr)

    def table(self, name):
        return pd.read_csv(self.results / "tables" / f"{name}.tsv", sep="\t")

    def shards(self, corpus):
        return sorted((self.work / corpus).glob("shard-*"), key=lambda path: int(path.name[6:]))

    def sentences(self, corpus):
        """For a peer: each sentence's `forms` and `year`, by shard, block and row."""
        years = all_documents(self.shards(corpus)).set_index(["shard", "document"])["year"]
        rows = []
        for number, shard in enumerate(map(Shard, self.shards(corpus))):
            for place, block in enumerate(shard.blocks(["document", "tokens"])):
                tokens = Sentences.from_column(block["tokens"])
                for row, year in enumerate(years[number].to_numpy(float)[block["document"]]):
                    forms = [shard.forms[token] for token in tokens[row].tolist()]
                    rows.append((number, place, row, year, forms))
        columns = ["shard", "block", "row", "year", "forms"]
        return pd.DataFrame(rows, columns=columns).set_index(columns[:3])

    def parse_a_tenth(self):
        """The tenth, its parses, and the seconds that all would take, with a process a core."""
        tenth = self.corpora["modern"].iloc[::10]
        pipeline = fetch_pipeline(self.config.spacy_model, self.config.cache)
        nlp, loading = timed(spacy.load, pipeline, exclude=["lemmatizer"])
        parsed, parsing = timed(list, nlp.pipe(tenth["text"], n_process=2, batch_size=32))
        return tenth, parsed, loading + 10 * parsing


@contextmanager
def study_of(text, words, **settings):
    """`words` gives the size of the historical and the modern corpus."""
    with tempfile.TemporaryDirectory() as name:
        folder, corpora = Path(name), {}
        for corpus, size in words.items():
            files = HISTORICAL if corpus == "historical" else MODERN
            parts = {Path(file).stem: text.paragraphs(file, size / len(files)) for file in files}
            for file, part in parts.items():
                lines = map("\t".join, [part.columns, *part.to_numpy()])
                (folder / file).write_text("\n".join(lines) + "\n", "utf-8")
            corpora[corpus] = pd.concat(parts.values(), ignore_index=True)
            settings[corpus] = {"files": list(parts)}
        (folder / "config.yaml").write_text(yaml.safe_dump({"name": "bench", **settings}))
        yield Study(folder, corpora)
