"""A reader's folder: small synthetic files under the names that the manual's examples use."""

import gzip
import shutil
from itertools import combinations

import numpy as np
from support.small_study import RESULTS

from genuslab import Vectors
from genuslab.config.workbench import LatentWeighting
from genuslab.corpus.tokenising import write_shard
from genuslab.resources import CONFIGS
from genuslab.studies.workbench.steps import latent_model, parse
from genuslab.workbench.item_files import read_word_list
from genuslab.workflow.steps import fetch_pipeline

SENTENCES = [
    "Die Katze sitzt auf der Bank im Park.",
    "Die Bank gab dem Mann keinen Kredit.",
    "Die Sparkasse gab der Frau einen Kredit.",
    "Die Ärztin Anna Berg lacht.",
    "Jeder Arzt kennt einen Lehrer.",
]
NEWS = "\n\n".join(SENTENCES)
PLAY = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Die Magd</title></titleStmt>
<sourceDesc><bibl><date>1510</date></bibl></sourceDesc>
</fileDesc></teiHeader><text><body><p>Die Magd dient. Der Knecht auch.</p></body></text></TEI>"""
SPEECH = """<rede id="ID1910000100"><p klasse="redner"><redner id="1"><name><vorname>Anna</vorname>
<nachname>Berg</nachname><fraktion>Blau</fraktion></name></redner>Anna Berg (Blau):</p>
<p klasse="J_1">Wir danken den Lehrerinnen und Lehrern.</p></rede>"""
WORDS = "Apfel Birne Baum Hund Katze Bank Lehrer Lehrerin Arzt Ärztin magd teacher maid".split()
FILLERS = [f"wort{n}" for n in range(70)]
RATINGS = "".join(f"{a}\t{b}\t{n}\n" for n, (a, b) in enumerate(combinations(WORDS[:4], 2)))

TEXTS = {
    "news/1.txt": "\n\n".join(SENTENCES * 10),
    "cosmas/1.txt": NEWS,
    "plays/magd.xml": PLAY,
    "bundestag/1.xml": SPEECH,
    # What `genuslab init` writes, so that the two lines need no editing.
    "my-study/path/to/modern-texts/1.txt": NEWS,
    "my-study/path/to/historical-texts/magd.xml": PLAY,
    "list.txt": "\n".join(WORDS[:5]),
    "trades.txt": "\n".join(WORDS[5:10]),
    "wordsim353-german.txt": RATINGS,
    "simlex-german.txt": RATINGS.lower(),
    "wortpaare350.gold.pos.txt": RATINGS.replace("\t", ":"),
    "syntactic.questions": "Lehrer Lehrerin Arzt Ärztin\nLehrer Lehrerin Koch Köchin\n",
    "en-de.train.tsv": "".join(f"{word}\t{word}\n" for word in FILLERS),
    "en-de.test.tsv": "teacher\tLehrer\nmaid\tmagd\n",
}
VECTORS = [
    *"vectors en de a1 a2 b1 b2 1500-1549 1650-1699 1850-1899".split(),
    "results/my-study/vectors/fasttext",
]
ENCODERS = ["google-bert/bert-base-german-cased", "google-bert/bert-base-uncased"]
RUNS = ["results/demo", "results/my-study"]
# The small run's periods, under those of the default config.
PERIODS = {"1500-1599": ["1500-1549", "1700-1749"], "1600-1699": ["1650-1699", "1850-1899"]}


def write_small_files(folder):
    for name, text in TEXTS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    people = [word for name in ("women", "men") for word in read_word_list(CONFIGS / f"{name}.tsv")]
    words, random = [*WORDS, *people, *FILLERS], np.random.default_rng(1)
    for name in VECTORS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Vectors(words, random.normal(size=(len(words), 4))).save(folder / f"{name}.npz")
    (folder / "cc.de.300.vec.gz").write_bytes(gzip.compress(b"2 2\nder 1 0\nund 0 1\n"))


def write_encoders(folder):
    """A folder of a model's name comes before the download, so a random BERT stands in."""
    import transformers
    from support.tiny_bert import save_model

    for name in ENCODERS:
        save_model(folder / name, architecture=transformers.BertForMaskedLM)


def write_latent_model(folder, pipeline, work):
    write_shard([folder / "cosmas/1.txt"], work / "shard")
    fetch_pipeline(work / "pipeline.json", str(pipeline), "de", work)
    parse(work / "shard", work / "pipeline.json", work / "parsed", "de", 0, 1)
    settings = LatentWeighting(min_count=1, min_feature_count=1, min_window_count=1, factors=4)
    model = folder / "results/my-study/substitutes.npz"
    latent_model([work / "parsed"], work / "pipeline.json", model, "de", settings, seed=1)


def copy_run(folder, undisturbed):
    for name in RUNS:
        shutil.copytree(undisturbed / RESULTS, folder / name, dirs_exist_ok=True)
        models = folder / name / "work" / "word2vec"
        for period, names in PERIODS.items():
            for other in names:
                shutil.copytree(models / period, models / other)
