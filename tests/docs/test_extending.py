"""The examples of docs/architecture.md, added to a copy of the package as it says."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, genuslab

from genuslab.vectors.word_vectors import Vectors
from genuslab.workflow.fingerprint import code_checksum

TRAINING = ["genuslab.workflow.steps.train_modern", "genuslab.vectors.models.word2vec"]
TOKENISING = "genuslab.workflow.steps.tokenise"


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The environment in which that copy is the one imported."""
    root = tmp_path_factory.mktemp("extended")
    package = shutil.copytree(ROOT / "src" / "genuslab", root / "src" / "genuslab")
    (root / "config").symlink_to(ROOT / "config")
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    examples = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL))
    settings = examples.pop("config/models.py")
    for name, code in examples.items():
        (package / name).write_text(code, "utf-8")
    for name, start, replacement in [
        ("formats.py", r"Format = Literal\[", r'\g<0>"verse",'),
        ("models.py", r"MODELS: .* = \{", settings + r'\g<0>"chance": Chance,'),
    ]:
        path = package / "config" / name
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
from genuslab.config.settings import Config
from genuslab.report import publishing
from genuslab.workflow import hooks, needs, parameters, plan
config = Config(name="a", demo={{}}, change={{"model": "chance"}}, chance={{"spread": 3}})
plan.Plan(config)
heavy = {{"gensim", "numba", "pandas", "scipy", "spacy", "torch"}} & set(sys.modules)
checksums = parameters.code_checksum(*{TRAINING}), parameters.code_checksum("{TOKENISING}")
print(json.dumps([config.model("chance").spread, sorted(heavy), *checksums]))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=extended)
    spread, heavy, training, tokenising = json.loads(output)
    assert (spread, heavy) == (3, [])
    assert training == code_checksum(*TRAINING)
    assert tokenising != code_checksum(TOKENISING)
