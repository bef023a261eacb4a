"""From `genuslab init` to `genuslab check`, as a new user goes."""

import os
from collections import Counter

import pytest
from support import genuslab

from genuslab.check import glance
from genuslab.check.spellings import likely_spellings
from genuslab.config.corpus import Corpus
from genuslab.corpus.store import all_documents
from genuslab.corpus.targets import Targets
from genuslab.workflow.config_file import load_config
from genuslab.workflow.corpora import plan_corpus


@pytest.mark.whole_run
def test_two_edited_lines_give_an_overview(tmp_path):
    study = tmp_path / "Meine Studie"
    assert genuslab("init", study).stdout == f"{study / 'config.yaml'}\n"
    (study / "alt").mkdir()
    (study / "alt" / "predigt_1510.txt").write_text("Die Magd, die Magdt vnd die Maagd. " * 9000)
    (study / "alt" / "brief.txt").write_text("Das Weib lacht.")
    (study / "neu.txt").write_text(
        "Jeder Pilot landet. Die Pilotin landet auch." + " Ein Wähler." * 30
    )
    config = study / "config.yaml"
    text = config.read_text("utf-8").replace("path/to/modern-texts", "neu.txt")
    config.write_text(text.replace("path/to/historical-texts", "alt"), "utf-8")
    assert load_config(config).name == "Meine-Studie"

    said = " ".join(genuslab("check", config).stdout.split())
    assert "1500-1549 1 63,000 18,000 0" in said
    assert "Undated, and so left out: brief." in said
    assert "Targets not found: Dirne, Weib," in said
    assert "Magd: maagd (9000)." in said
    assert "Too small for a model (change.min_words is 50,000): 1350-1399," in said
    assert "1 of the 113 listed ones occur" in said
    assert "left out (fewer than 30 feminine, paired or inclusive forms): Wähler (30)." in said
    assert "generic_masculine 1 0 specific_masculine 0 0 specific_feminine 1 0" in said
    assert "Singular: roughly 0 nouns" in said

    assert "nothing was written" in genuslab("init", study, status=2).stderr
    assert "neu.txt" in config.read_text("utf-8")


def test_likely_spellings_are_variants_and_not_other_words():
    targets = Targets({}, {form: form for form in ("weib", "frau", "dirne", "jungfrau")})
    forms = "weyp weibern fraw vrouwen iunckfraw dyrnen weit frei dir jung macht weib".split()
    found = likely_spellings(Counter(forms * 2), targets)
    assert {word: [form for form, _ in own] for word, own in found.items()} == {
        "weib": ["weyp", "weibern"],
        "frau": ["fraw", "vrouwen"],
        "jungfrau": ["iunckfraw"],
        "dirne": ["dyrnen"],
    }


def test_counts_of_a_sample_are_scaled_to_the_whole(tmp_path, monkeypatch):
    for n in range(8):
        (tmp_path / f"{n}.txt").write_text("Es regnet, es regnet.")
    monkeypatch.setattr(glance, "SECONDS", 0)
    seen = glance.glance(plan_corpus(Corpus(files=[tmp_path]), tmp_path), lambda year: None)
    assert (seen.sampled, seen.files_read) == (True, 1)
    assert seen.estimate(seen.words[None]["regnet"]) == 16


@pytest.mark.whole_run
def test_umlauts_in_the_names_of_files_in_an_ascii_locale(tmp_path):
    (folder := tmp_path / "Entwürfe").mkdir()
    (folder / "Mägde_1510.txt").write_text("Die Magd dient.")
    config = "name: a\ncache: cache\nhistorical: {files: Mägde_1510.txt}"
    (folder / "a.yaml").write_text(config, "utf-8")
    ascii_only = {"env": os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}, "cwd": folder}
    assert '"doc_id": "Mägde_1510"' in genuslab("corpus", ".", **ascii_only).stdout
    assert "Documents: 1," in genuslab("check", "a.yaml", **ascii_only).stdout
    genuslab("run", "a.yaml", "--cores", 1, "--", "--until", "survey", **ascii_only)
    documents = all_documents([folder / "results/a/work/historical/shard-0"])
    assert documents["file"].tolist() == ["Mägde_1510.txt"]
