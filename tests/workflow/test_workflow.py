"""The workflow on a user's files, with small models."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pandas as pd
import pytest
import yaml
from support import ROOT, genuslab, read_tsv
from support.small_study import MARKUP, RESULTS, configure, rules_in, settings_of

from genuslab.annotation.judgement import mention_id
from genuslab.demo.historical import MAIDENS, SERVANTS
from genuslab.vectors.word_vectors import Vectors
from genuslab.workbench.substitutes.space import read_header
from genuslab.workflow.config_file import load_config
from genuslab.workflow.plan import Plan

pytestmark = pytest.mark.whole_run


def table(folder, name):
    return read_tsv(folder / "results" / "mine" / "tables" / f"{name}.tsv")


def due(folder, *options, **run):
    """The rules that would run."""
    done = genuslab("run", "config.yaml", "--", "--dry-run", *options, cwd=folder, **run)
    return rules_in(done)


def test_plain_snakemake_agrees_that_all_is_done_and_labels_its_report(finished):
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        ROOT / "Snakefile",
        "--configfile",
        "config.yaml",
    ]
    options = {"cwd": finished, "capture_output": True, "text": True, "check": True}
    assert "Nothing to be done" in subprocess.run([*command, "-c1"], **options).stderr
    subprocess.run([*command, "--report", "snakemake.html"], **options)
    page = (finished / "snakemake.html").read_text("utf-8")
    for label in ('"Findings"', '"figure": "male_share"', '"table": "similarity"'):
        assert label in page
    assert table(finished, "similarity")["value"].count() == 3 * (1 + 3 + 3)


def test_snakemakes_lint_is_clean(tmp_path):
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "workflow/Snakefile", "--lint"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "good condition" in done.stderr) == (0, True)


def test_plain_snakemake_plans_the_demo(tmp_path):
    command = [sys.executable, "-m", "snakemake", "--cores", "2", "-n", "--directory", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "rule write_report:" in done.stdout


def test_markup_in_a_file_name_stays_text(finished):
    page = (finished / "results" / "mine" / "report.html").read_text("utf-8")
    assert "&lt;b&gt;&amp;amp; {x}" in page
    assert MARKUP not in page
    assert "text is synthetic" not in page


@pytest.mark.parametrize(
    ("section", "setting", "rules"),
    [
        ("bert", {"pooling": "first"}, "encode bert"),
        ("ndl", {"permutations": 19, "dimensions": 5}, "ndl_shuffles"),
        ("word2vec", {"window": 2}, "train_period train_without_source change target_senses"),
        ("change", {"source": "doc_id"}, "train_without_source change target_senses"),
        ("change", {"other_models": "counts"}, "train_period train_without_source other_model"),
        ("instance_vectors", {"model": "glove"}, "train_modern instance_vectors noun_senses"),
    ],
)
def test_a_setting_reruns_what_depends_on_it(finished, section, setting, rules):
    before = settings_of(finished)
    configure(finished, **before | {section: before[section] | setting})
    try:
        assert due(finished) == {*rules.split(), "write_report"}
    finally:
        configure(finished, **before)


def test_a_word_list_and_a_model_count_by_their_content(finished, encoder, tmp_path):
    model = Path(encoder, "config.json")
    plans = []
    for nouns in ("Lehrer", "Bäcker"):
        (tmp_path / "nouns.txt").write_text(nouns)
        os.utime(tmp_path / "nouns.txt", (0, 0))
        shutil.copytree(model.parent, tmp_path / "bert", dirs_exist_ok=True)
        (tmp_path / "bert" / "README.md").write_text(nouns)
        own = {"nouns": {"file": "nouns.txt"}, "bert": {"model": "bert"}}
        configure(tmp_path, modern={"files": str(finished / "old.tsv")}, **own)
        with chdir(tmp_path):
            plan = Plan(load_config(tmp_path / "config.yaml"))
            checksums = plan.user_files.checksums[str(tmp_path / "nouns.txt")]
            plans.append((checksums, plan.user_files.model_stamp(plan.config.bert.model)))
    assert all(first != second for first, second in zip(*plans, strict=True))


def test_a_second_config_of_the_same_name_replaces_nothing(finished):
    other = settings_of(finished) | {"seed": 2}
    (finished / "other.yaml").write_text(yaml.safe_dump(other))
    done = genuslab("run", "other.yaml", cwd=finished, status=2)
    assert 'holds the results of config.yaml, which also has "name: mine"' in done.stderr
    assert genuslab("run", "config.yaml", cwd=finished).stderr.startswith("Nothing to be done")


def test_the_provenance_says_what_the_run_was_made_from(finished):
    provenance = json.loads((finished / RESULTS / "provenance.json").read_text("utf-8"))
    checksum = hashlib.sha256((finished / "old.tsv").read_bytes()).hexdigest()
    assert {"file": "old.tsv", "sha256": checksum} in provenance["inputs"]
    assert provenance["config"]["word2vec"]["epochs"] == 2
    assert provenance["config"]["word2vec"]["window"] == 5
    assert provenance["models"]["spacy"] == {"name": "de_core_news_md", "revision": "3.8.0"}
    assert provenance["models"]["encoder"]["precision"] in ("float32", "bfloat16")
    assert provenance["versions"]["pandas"] == pd.__version__


def test_a_file_counts_by_its_content_and_not_its_date(finished):
    old = finished / "old.tsv"
    before = old.read_bytes()
    old.write_bytes(before + b"new\t1510\tprose\tNeu\tDie Magd lacht.\n")
    os.utime(old, (0, 0))
    try:
        assert due(finished) == {
            "tokenise",
            "select_historical",
            "survey",
            "find_targets",
            "train_period",
            "train_without_source",
            "change",
            "target_senses",
            "write_report",
        }
    finally:
        old.write_bytes(before)
    assert due(finished) == set()


def test_results_without_snakemakes_record_are_not_trusted(finished, tmp_path):
    shutil.copytree(finished / "results", tmp_path / "results")
    config = finished / "config.yaml"
    done = genuslab("run", config, "--", "--dry-run", cwd=tmp_path)
    assert "rule train_period:" in done.stdout + done.stderr
    assert not done.stdout.endswith("report.html\n")


def test_code_reruns_its_steps_but_a_comment_does_not(finished, tmp_path):
    source = tmp_path / "src" / "genuslab"
    shutil.copytree(ROOT / "src" / "genuslab", source)
    for name in ("workflow", "config"):
        (tmp_path / name).symlink_to(ROOT / name)
    environment = os.environ | {"PYTHONPATH": str(source.parent)}

    def edit(name, words, instead):
        text = (source / name).read_text("utf-8")
        assert words in text
        (source / name).write_text(text.replace(words, instead), "utf-8")

    edit("corpus/tokens.py", "\nclass Tokeniser", "\n# A comment.\nclass Tokeniser")
    edit("files/text.py", "cannot be read", "is unreadable")
    edit("studies/change/section.html.jinja", "<h2", "<p>More.</p><h2")
    edit("studies/change/tables.yaml", "1 is the nearest", "the nearest is 1")
    edit("studies/instance_vectors/analysis.py", "nearer < n", "nearer <= n")
    edit("vectors/models/glove.py", "def train(", "MORE = 1\n\n\ndef train(")
    assert due(finished, env=environment) == {"instance_vectors", "write_report"}


def test_a_project_that_was_moved_reruns_nothing(finished):
    moved = finished.rename(finished.with_name("moved"))
    try:
        assert due(moved) == set()
    finally:
        moved.rename(finished)


def test_plain_snakemake_does_not_start_the_solver_of_its_default_scheduler(tmp_path):
    """On Apple's processors that solver cannot start. Here a stand-in for it fails alike."""
    script = (
        "import pulp, snakemake.cli\n"
        "def solve(*_, **__): raise OSError(86, 'Bad CPU type in executable')\n"
        "pulp.LpProblem.solve = solve\n"
        "snakemake.cli.main()"
    )
    configure(tmp_path, demo={"documents": 5, "period_words": 50})
    command = [sys.executable, "-c", script, "all_corpora", "-s", ROOT / "Snakefile", "-c1"]
    options = {"cwd": tmp_path, "capture_output": True, "text": True}
    done = subprocess.run(
        [*command, "--configfile", "config.yaml", "--until", "tokenise"], **options
    )
    assert done.returncode == 0, done.stderr


def test_labelled_documents_are_kept_beside_the_sample_of_max_documents(tmp_path):
    rows = [(f"d{n}", f"Jeder Lehrer braucht {n} Stunden.") for n in range(20)]
    pd.DataFrame(rows, columns=["doc_id", "text"]).to_csv(tmp_path / "a.csv", index=False)

    def label(documents):
        ids = [mention_id(*row, 6, 12) for row in rows if row[0] in documents]
        sheet = pd.DataFrame({"id": ids, "class": "generic_masculine", "form": "Lehrer"})
        sheet.to_csv(tmp_path / "anna.csv", index=False)

    own = {"modern": {"files": "a.csv", "max_documents": 5}, "labels": {"files": "anna.csv"}}
    configure(tmp_path, studies=["ndl"], **own)
    label([f"d{n}" for n in range(10)])
    assert "anna\t10\t10\n" in genuslab("annotate", "read", "config.yaml", cwd=tmp_path).stdout
    selection = pd.read_parquet(tmp_path / RESULTS / "work" / "modern" / "selection.parquet")
    label(set(selection.query("dropped == ''")["doc_id"]))
    assert "select_modern" not in due(tmp_path)
    label([f"d{n}" for n in range(20)])
    assert "select_modern" in due(tmp_path)


def test_peoples_labels_go_from_a_sheet_into_the_report(finished, tmp_path):
    finished = shutil.copytree(finished, tmp_path / "copy")
    genuslab("annotate", "write", "config.yaml", "empty.xlsx", "--rows", 9999, cwd=finished)
    sheet = pd.read_excel(finished / "empty.xlsx", engine="calamine", dtype=str).fillna("")
    planted = read_tsv(finished / "planted")
    truth = {mention_id(*row[:4]): row[6] for row in planted.itertuples(index=False)}
    sheet["class"] = sheet["id"].map(truth)
    sheet.loc[0, "id"] = "m00000000000000-000000"
    sheet.sort_values("form").to_excel(finished / "anna.xlsx", index=False)
    settings = settings_of(finished)
    labels = {"files": "anna.xlsx", "only": True}
    configure(finished, **settings | {"labels": labels, "studies": ["instance_vectors"]})
    assert not due(finished) & {"tokenise", "label_mentions", "train_modern"}

    assert "Warning: 1 of " in genuslab("run", "config.yaml", cwd=finished).stderr
    assert table(finished, "label_problems")["status"].tolist() == [
        "its sentence is not in the corpus"
    ]
    sources = table(finished, "label_sources")
    assert (sources["rules"].max(), sources["people"].min() > 100) == (0, True)
    assert table(finished, "male_share")["low"].count() == 3
    assert table(finished, "columns")["meaning"].notna().all()
    assert "People labelled all" in (finished / "results/mine/report.html").read_text("utf-8")
    assert "# Agreement" in genuslab("annotate", "read", "config.yaml", cwd=finished).stdout
    assert (
        "may hold labels"
        in genuslab("annotate", "write", "config.yaml", "anna.xlsx", cwd=finished, status=2).stderr
    )


@pytest.mark.parametrize(
    ("corpus", "name", "content", "message"),
    [
        ("modern", "a.txt", "\n", "The modern corpus is empty"),
        ("historical", "a.txt", "Die Magd lacht.", "No document in historical.files has a year"),
        ("historical", "a_1950.txt", "Die Magd lacht.", "Set change.first_year"),
        ("historical", "a.tsv", "year\ttext\nbald\tEs war.", 'line 2: "bald" is not one year'),
    ],
)
def test_a_corpus_of_no_use_ends_with_one_message(
    tmp_path, encoder, corpus, name, content, message
):
    (tmp_path / name).write_text(content)
    configure(tmp_path, **{corpus: {"files": name}}, bert={"model": encoder})
    done = genuslab("run", "config.yaml", cwd=tmp_path, status=2)
    assert message in done.stderr.splitlines()[-1]
    assert "Error in rule" not in done.stderr


def test_a_period_may_have_any_model_and_a_second_one_and_a_lean(finished, tmp_path):
    settings = settings_of(finished)
    (tmp_path / "words.txt").write_text("\n".join(MAIDENS.nouns))
    change = {"model": "counts", "other_models": "glove", "seeds": 1}
    configure(
        tmp_path,
        historical={"files": str(finished / "old.tsv")},
        change=settings["change"] | change,
        counts={"dimensions": 16},
        glove={"dimensions": 16, "epochs": 5},
        lean={"words": "words.txt", "first_year": 1500},
    )
    genuslab("run", "config.yaml", cwd=tmp_path)
    main = table(tmp_path, "neighbours").query("target == 'Magd' and period == '1500-1599'")
    assert main["word"].isin(map(str.lower, MAIDENS.nouns)).any()
    assert not main["word"].isin(map(str.lower, SERVANTS.nouns)).any()
    other = table(tmp_path, "neighbours_other_models").query(
        "target == 'Magd' and period == '1500-1599'"
    )
    assert other["shared"].tolist() == other["word"].isin(main["word"]).tolist()
    assert set(other["model"]) == {"glove"}
    assert table(tmp_path, "lean")["period"].tolist() == ["1500-1599", "1600-1699"]
    page = (tmp_path / RESULTS / "report.html").read_text("utf-8")
    assert "one model\n(counts, 16 dimensions)" in page
    assert "also appear with another model" in page


def test_the_workbench_and_the_model_of_substitutes_run_without_a_study(
    finished, pipeline, tmp_path
):
    pairs = "Hafen\tBucht\t9\nHafen\tund\t1\nBucht\tder\t2\nHafen\tXylofon\t0\n"
    (tmp_path / "pairs.tsv").write_text(pairs)
    configure(
        tmp_path,
        studies=[],
        modern={"files": str(finished / f"{MARKUP}.tsv")},
        workbench={"models": "counts", "similarity": "pairs.tsv"},
        substitutes={"spacy_model": str(pipeline), "min_feature_count": 5, "factors": 5},
    )
    genuslab("run", "config.yaml", cwd=tmp_path)
    scores = table(tmp_path, "evaluation").query("measure == 'spearman'").iloc[0]
    assert (scores["model"], scores["items"], scores["coverage"]) == ("counts", 3, 0.75)
    assert table(tmp_path, "evaluation_missing")["word"].tolist() == ["Xylofon"]
    assert table(tmp_path, "columns")["meaning"].notna().all()
    assert "Hafen" in Vectors.load(tmp_path / RESULTS / "vectors" / "counts.npz")
    assert "noun" in read_header(tmp_path / RESULTS / "substitutes.npz").parts_of_speech


def test_a_model_of_the_workbench_that_learns_nothing_stops_the_run(tmp_path):
    (tmp_path / "a.txt").write_text("Er ist in der und auf dem. " * 20)
    own = {"workbench": {"models": "counts"}, "counts": {"function_words": False}}
    configure(tmp_path, studies=[], modern={"files": "a.txt"}, **own)
    done = genuslab("run", "config.yaml", cwd=tmp_path, status=2)
    assert "counts.function_words is false" in done.stderr.splitlines()[-1]
    assert not list(tmp_path.rglob("*.npz"))
