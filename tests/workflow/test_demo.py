"""The demo, with the real models, from a built wheel outside the clone."""

import compileall
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, genuslab, read_tsv

from genuslab.demo.historical import MAIDENS, SERVANTS

pytestmark = pytest.mark.whole_run


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo") / "meine Übung"
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    compileall.compile_dir(folder / "site", quiet=1)  # as pip does
    environment = os.environ | {"PYTHONPATH": str(folder / "site")}
    done = genuslab("run", "--cores", 2, cwd=folder, env=environment)
    assert done.stdout == "results/demo/report.html\n"
    assert "site/genuslab/bundled" in next(folder.glob("results/demo/work/configs/*")).read_text()
    return folder / "results" / "demo"


def table(run, name):
    return read_tsv(run / "tables" / f"{name}.tsv")


def test_magd_changes_its_company_and_the_others_keep_theirs(run):
    magd = table(run, "neighbours").query("target == 'Magd'")
    for period, planted in [("1500-1549", MAIDENS.nouns), ("1650-1699", SERVANTS.nouns)]:
        found = set(magd.loc[magd["period"] == period, "word"])
        assert len(found & {word.lower() for word in planted}) >= 8
    assert magd["stability"].mean() > 0.8
    scores = table(run, "change_scores")
    assert scores.query("finding == 'stands out'")["target"].tolist() == ["Magd", "Magd"]
    overlap = scores.query("measure == 'overlap'").set_index("target")
    assert overlap["shuffled_low"]["Magd"] > 0.3
    overlap = overlap["value"]
    assert overlap.pop("Magd") <= 0.2
    assert len(overlap) == 7
    assert overlap.min() >= 0.7


def test_the_rules_find_the_planted_classes(run):
    planted = read_tsv(run / "work" / "demo" / "planted.tsv")
    both = planted.merge(table(run, "mentions"), on=["doc_id", "sentence", "start", "end", "noun"])
    assert len(both) > 0.98 * len(planted)
    right = (both["class_x"] == both["class_y"]).groupby(both["class_x"]).mean()
    assert len(right) == 7
    assert right.min() > 0.95
    decided = both[both["class_y"] != "undecided"]
    assert (decided["class_x"] == decided["class_y"]).mean() > 0.995


def test_every_model_finds_the_generics_closer_to_the_men(run):
    singular = table(run, "contrasts").query("number == 'singular'")
    assert singular.groupby("study").size().to_dict() == {
        "ndl": 2,
        "instance_vectors": 12,
        "bert": 20,
    }
    plain = singular[~singular["condition"].str.contains("no_phrase")]
    assert set(plain["finding"]) == {"replicates"}
    assert table(run, "ndl_own_cues")["finding"].tolist() == ["leans male", "cannot be told"]
    assert len(table(run, "ndl_shuffles")) == 999


def test_the_controlled_male_share_is_the_planted_one(run):
    shares = (
        table(run, "male_share").query("number == 'singular'").set_index(["study", "condition"])
    )
    assert len(shares) == (3 + 5) * 3
    controlled = shares.loc["instance_vectors", "window_8_no_phrase_no_pronouns"]
    assert controlled["share"] == pytest.approx(0.8, abs=0.05)
    assert controlled["finding"] == "leans male"
    assert controlled["men_among_named"] == pytest.approx(0.5, abs=0.05)
    # Form alone sets BERT's men and women far further apart than the topic does.
    separation = shares.loc["bert", "separation"]
    assert separation["sentence"] > 3 * separation["sentence_no_phrase_no_pronouns"]
    assert shares.loc["bert", "sentence"]["low"] > 0.8
    assert table(run, "male_share_by_noun")["noun"].nunique() == 12


def test_the_tables_have_the_promised_columns_and_say_why_a_cell_is_empty(run):
    similarity, neighbours = table(run, "similarity"), table(run, "neighbours")
    assert (
        list(similarity)[:8] == "study condition number comparison value low high published".split()
    )
    assert list(neighbours)[:6] == "target period rank word similarity stability".split()
    shares = table(run, "male_share")
    leading = "study condition number share low high separation nouns mentions note"
    assert list(shares)[:10] == leading.split()
    assert not shares.duplicated(["study", "condition", "number"]).any()
    assert shares.query("number == 'plural'")["note"].notna().all()
    assert not similarity.duplicated(["study", "condition", "number", "comparison"]).any()
    assert similarity["published"][0] == 0.996
    # No specific masculine plural is planted, and no text between the two periods.
    plural = similarity.query("number == 'plural'")
    assert plural["value"].isna().all()
    assert plural["note"].notna().all()
    assert neighbours.query("period == '1550-1599'")["note"].str.contains("has 0 words").all()


def test_the_report_says_first_that_the_text_is_synthetic(run):
    page = (run / "report.html").read_text("utf-8")
    assert page.index("This text is synthetic") < page.index("<h1>")
    figures = {path.stem for path in (run / "figures").glob("*.png")}
    assert figures >= {"neighbours_Magd", "male_share", "similarity_ndl", "tsne_bert"}
    assert "In this synthetic text: <i>Magd</i> changed company" in page
    assert "In this synthetic text: It leans male in " in page
    assert all(f"figures/{name}.svg" in page for name in figures)
    assert table(run, "findings")["synthetic"].all()
    assert table(run, "columns")["meaning"].notna().all()


def test_a_published_run_has_no_sentence_and_no_absolute_path(run, tmp_path):
    for name in ("mentions.csv", "mentions copy.tsv"):
        shutil.copy(run / "tables" / "mentions.tsv", run / "tables" / name)
    for _ in range(2):
        genuslab("publish", run, tmp_path / "copy")
    files = [path for path in (tmp_path / "copy").rglob("*.*") if path.suffix != ".png"]
    text = "".join(path.read_text("utf-8") for path in files)
    assert (tmp_path / "copy" / "tables" / "similarity.tsv") in files
    assert not any(sentence in text for sentence in table(run, "mentions")["sentence"][:50])
    private = (run / "report.html").read_text("utf-8")
    for words in table(run, "concordance")["right"].dropna().str[-25:][:50]:
        assert words in private
        assert words not in text or len(words) < 25
    assert str(run.parents[2]) not in text
    assert os.path.expanduser("~") + "/" not in text  # noqa: PTH111


def test_publishing_replaces_nothing_of_the_users(run, tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "mine.tsv").write_text("mine")
    assert "Choose a new folder" in genuslab("publish", run, tmp_path, status=2).stderr
    assert (tmp_path / "tables" / "mine.tsv").read_text() == "mine"
