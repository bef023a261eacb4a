"""The examples of docs/architecture.md, added to a copy of the package as it says."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, genuslab, read_tsv
from support.small_study import RESULTS, configure

from genuslab.vectors.word_vectors import Vectors
from genuslab.workflow.fingerprint import code_checksum

TRAINING = ["genuslab.workflow.steps.train_modern", "genuslab.vectors.models.word2vec"]
TOKENISING = "genuslab.workflow.steps.tokenise"

pytestmark = pytest.mark.whole_run


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The environment in which that copy is the one imported."""
    root = tmp_path_factory.mktemp("extended")
    package = shutil.copytree(ROOT / "src" / "genuslab", root / "src" / "genuslab")
    (root / "config").symlink_to(ROOT / "config")
    shutil.copytree(ROOT / "workflow", root / "workflow")
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    examples = dict(re.findall(r"```\w+\n\{?# (\S+).*?\n(.*?)```", page, re.DOTALL))
    settings = examples.pop("config/models.py")
    for name, code in examples.items():
        path = (root if name.endswith(".smk") else package) / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(code, "utf-8")
    for name, start, replacement in [
        ("config/corpus.py", r"Format = Literal\[", r'\g<0>"verse",'),
        ("studies/registry.py", r'"mentions",', r'\g<0>"length",'),
        ("mentions/classes.py", r"COMPARED = \[\*PUBLISHED_CLASSES", r"\g<0>, PAIR"),
        ("config/models.py", r"MODELS: .* = \{", settings + r'\g<0>"chance": Chance,'),
    ]:
        path = package / name
        path.write_text(re.sub(start, replacement, path.read_text("utf-8")), "utf-8")
    return os.environ | {"PYTHONPATH": str(package.parent)}


def test_a_new_model_trains_on_a_new_format(extended, tmp_path):
    (tmp_path / "lied.verse").write_text("Die Magd singt\nDie Magd\n")
    settings = ["--set", "min_count=2", "--set", "dimensions=500", "--set", "spread=9"]
    command = ["vectors", "train", "chance", "lied.verse", "--out", "v.npz", *settings]
    genuslab(*command, cwd=tmp_path, env=extended)
    vectors = Vectors.load(tmp_path / "v.npz")
    assert vectors.words == ["Die", "Magd"]
    assert vectors.matrix.std() == pytest.approx(9, rel=0.1)


def test_a_run_is_planned_lightly_and_retrains_no_other_model(extended, tmp_path):
    script = f"""
import json, sys
from genuslab.studies.registry import Config
from genuslab.workflow import fingerprint, hooks, needs, parameters, plan
config = Config(name="a", demo={{}}, change={{"model": "chance"}}, chance={{"spread": 3}})
plan.Plan(config)
heavy = {{"gensim", "numba", "pandas", "scipy", "spacy", "torch"}} & set(sys.modules)
checksums = fingerprint.code_checksum(*{TRAINING}), fingerprint.code_checksum("{TOKENISING}")
print(json.dumps([config.model("chance").spread, sorted(heavy), *checksums]))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=extended)
    spread, heavy, training, tokenising = json.loads(output)
    assert (spread, heavy) == (3, [])
    assert training == code_checksum(*TRAINING)
    assert tokenising != code_checksum(TOKENISING)


def test_a_new_study_and_a_fourth_class_reach_the_tables_and_the_page(extended, tmp_path):
    names = "Berg Weber Lang Koch Braun Wolf".split()
    rows = [
        sentence
        for noun in ("Bäcker", "Gärtner", "Richter")
        for name in names
        for sentence in (
            f"Jeder {noun} liest {name}.",
            f"Der {noun} Hans {name} kam gestern in die Stadt.",
            f"Die {noun}in Anna {name} kam gestern.",
            f"Jede {noun}in und jeder {noun} liest {name}.",
        )
    ]
    (tmp_path / "a.tsv").write_text("\n".join(["text", *rows]))
    vectors = {"dimensions": 4, "min_count": 1, "buckets": 100}
    configure(
        tmp_path,
        modern={"files": "a.tsv"},
        studies=["length", "instance_vectors"],
        length={"longest": 7},
        fasttext=vectors,
        instance_vectors={"windows": 2, "maskings": "plain"},
    )
    genuslab("run", "config.yaml", cwd=tmp_path, env=extended)
    run = tmp_path / RESULTS
    scores = read_tsv(run / "tables" / "lengths.tsv").groupby("class")["score"].mean()
    expected = {"generic_masculine": 4, "specific_masculine": 7, "specific_feminine": 6, "pair": 7}
    assert scores.to_dict() == expected
    assert "the number of words in the sentence" in (run / "tables" / "columns.tsv").read_text()
    page = (run / "report.html").read_text("utf-8")
    for words in ['<a href="#length">Length</a>', "has 4.0 words", "counted up to 7 words"]:
        assert words in page
    similarity = read_tsv(run / "tables" / "similarity.tsv").dropna(subset="value")
    assert len(similarity) == 6
    assert "generic_masculine~pair" in set(similarity["comparison"])
    genuslab("publish", run, tmp_path / "copy", env=extended)
    assert not (tmp_path / "copy" / "tables" / "lengths.tsv").exists()
