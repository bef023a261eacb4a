"""The report's files. test_findings.py has its verdicts, and test_browser.py its page."""

import html
import json
import re
import runpy
import shutil
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest
from markupsafe import Markup
from support import ROOT, read_tsv
from support.reference_run import CONFIG, PROVENANCE, reference_tables
from support.small_study import RESULTS

from genuslab.config.settings import Report
from genuslab.files.tsv import write_table
from genuslab.report.charts import save_figures
from genuslab.studies.declarations import declarations, quoting_tables
from genuslab.studies.registry import Config
from genuslab.studies.reporting import charts, render_page
from genuslab.studies.tables import column_table
from genuslab.workflow.config_file import load_config
from genuslab.workflow.report_step import write_report


def methods(config, tables):
    """Return the page's methods as plain text, and its references."""
    text = render_page(config, tables, {}, PROVENANCE).partition('<div id="methods-text">')[2]
    body, _, works = text.partition("</div>")[0].partition("<h3>")
    return Markup(body).striptags(), re.findall(r'"reference">(.*?)</p>', works)


def test_every_column_is_explained_and_an_undeclared_one_is_refused():
    declared = {name: table.columns for name, table in declarations().items()}
    for tables in reference_tables(), declared:
        columns = column_table(tables)
        assert columns[(columns["meaning"] == "") | (columns["row"] == "")].empty
    for tables in {"periods": ["colour"]}, {"colours": ["period"]}:
        with pytest.raises(LookupError, match="colour"):
            column_table(tables)
    quoting = [name for name, columns in declared.items() if {"sentence", "left"} & set(columns)]
    assert quoting == quoting_tables()


def test_the_manual_has_the_same_columns():
    script = runpy.run_path(ROOT / "scripts" / "write_outputs_reference.py")
    current = script["PAGE"].read_text("utf-8")
    assert current == script["reference"](), "run: python scripts/write_outputs_reference.py"


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_reads_awkward_cells_as_they_are(tmp_path):
    words = ['"Halt', "# 1", "geht's", "a\tb\r\nc", 'so\\" ſüß', "null"]
    table = pd.DataFrame({"word": words, "used": True, "low": -float("inf"), "tokens": 12345678})
    with (tmp_path / "a.tsv").open("w", encoding="utf-8") as file:
        write_table(table.astype({"tokens": "Int64"}).reindex(range(7)), file)
    program = """a <- read.delim("a.tsv", encoding = "UTF-8")
        seen <- c(a$word, sapply(a, class), a$low[1], a$tokens[1], sum(is.na(a)))
        writeLines(seen, useBytes = TRUE)"""
    done = subprocess.run(["Rscript", "-e", program], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == [
        *[*words[:3], "a b  c", *words[4:], ""],
        *["character", "logical", "numeric", "integer", "-Inf", "12345678", "3"],
    ]


def test_the_methods_follow_the_settings_and_cite_only_what_ran():
    tables = reference_tables()
    own = {
        "studies": ["change", "bert"],
        "change": {"model": "glove", "seeds": 7, "control_words": 321},
        "glove": {"dimensions": 64, "lemmas": True},
        "bert": {"layers": [9, 10], "pooling": "first", "windows": [], "maskings": "plain"},
    }
    corpus = {"files": ["a.txt"]}
    config = Config(name="a", historical=corpus, modern=corpus, **own)
    unshuffled = {"change_scores": tables["change_scores"].assign(shuffles=0)}
    of_bert = {
        n: t.query("study == 'bert'") for n, t in tables.items() if n != "findings" and "study" in t
    }
    text, references = methods(config, tables | unshuffled | of_bert)
    for words in [
        "GloVe (Pennington et al. 2014; dimensions = 64,",
        "on lemmas, in lower case, with 7 random seeds",
        "up to 321 words",
        "given the sentence or the paragraph.",
        "the first of its pieces in the mean of the layers 9 and 10. We used the plain text.",
        "an approximation",
    ]:
        assert words in text
    assert not re.search("word2vec|fastText|discriminative|reassignment|synthetic", text)
    authors = "Devlin Fieller Garg Holm Pennington Schmitz Sökefeld van".split()
    assert [re.match(r"\w+", each)[0] for each in references] == authors

    text, references = methods(CONFIG, tables)
    cited = re.findall(r"[a-z.] \(?((?:19|20)\d\d|in preparation)[;)]", text)
    assert set(cited) and all(re.search(year, "".join(references), re.I) for year in cited)


def test_a_figure_keeps_markup_as_text_and_says_that_it_is_synthetic(tmp_path):
    tables = reference_tables()
    lean = charts(CONFIG, tables | {"lean": tables["lean"].assign(period="<b>&")})["lean"]
    svg = save_figures({"lean": lean}, tmp_path, synthetic=True)["lean"]
    assert {"<b>&", "Synthetic text"} <= set(ElementTree.fromstring(svg).itertext())
    assert (tmp_path / "lean.png").read_bytes().startswith(b"\x89PNG")


def test_each_point_on_a_map_has_its_own_sentence(undisturbed):
    points, sentences, mentions = (
        read_tsv(undisturbed / RESULTS / "tables" / f"{name}.tsv")
        for name in ("tsne", "tsne_mentions", "mentions")
    )
    points = points.query("study != 'ndl'")
    joined = points.merge(sentences, on=["study", "condition", "point"], validate="1:1")
    same = ["doc_id", "sentence", "start", "end", "noun", "number", "class"]
    assert len(joined.merge(mentions[same].drop_duplicates())) == len(points) > 100


def test_one_setting_leaves_every_sentence_out(undisturbed, tmp_path):
    run, config = undisturbed / RESULTS, load_config(undisturbed / "config.yaml")
    (tmp_path / "inputs.json").write_text("[]")
    write_report(
        [*sorted(run.glob("work/tables/*")), *run.glob("work/models/*.json")],
        *(tmp_path / name for name in ["report.html", "public", "tables", "figures", "record"]),
        tmp_path / "results",
        config.model_copy(update={"report": Report(sentences=False)}),
        tmp_path / "inputs.json",
    )
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".png"]
    shared = html.unescape("".join(path.read_text("utf-8") for path in files))
    page = html.unescape((run / "report.html").read_text("utf-8"))

    points = read_tsv(run / "tables" / "tsne_mentions.tsv")
    quoted = {"tsne_mentions": pd.Series([r.sentence[r.end :] for r in points.itertuples()])}
    for name in "concordance", "neighbour_lines", "sense_lines":
        lines = read_tsv(run / "tables" / f"{name}.tsv")
        quoted[name] = lines[lines["typical"]]["right"] if "typical" in lines else lines["right"]
    for name, texts in quoted.items():
        long = texts[texts.str.len() > 20][:30]
        assert len(long), name
        assert all(words in page and words not in shared for words in long), name
    written = [{path.stem for path in (each / "tables").glob("*.tsv")} for each in (run, tmp_path)]
    assert written[0] - written[1] == {"mentions", *quoted}
    assert read_tsv(run / "tables" / "columns.tsv")["meaning"].notna().all()
    assert json.loads((tmp_path / "record").read_text())["config"]["report"] == {"sentences": False}
