"""The command `forms` and the study of a run, on a synthetic corpus with known counts."""

import io
import re

import pandas as pd
import pytest
from support import genuslab, read_tsv
from support.reference_run import CONFIG, PROVENANCE, reference_tables
from support.small_study import RESULTS, configure
from typer.testing import CliRunner

from genuslab import UserError
from genuslab.check.overview import check_run
from genuslab.cli import app
from genuslab.config.corpus import Reading
from genuslab.corpus.tokenising import write_shard
from genuslab.studies.forms import Forms
from genuslab.studies.forms.analysis import verdicts
from genuslab.studies.forms.report import form_figures
from genuslab.studies.forms.steps import count_forms
from genuslab.studies.forms.variables import file_cells, shard_cells
from genuslab.studies.mentions.documents import groups_of_documents
from genuslab.studies.registry import Config
from genuslab.studies.reporting import final_tables, render_page
from genuslab.studies.tables import column_table, load_tables

MASCULINE, PAIR = "Die Lehrer streiken.", "Die Lehrerinnen und Lehrer streiken."


@pytest.fixture
def corpus(tmp_path):
    """Blau pairs 1 of 10 plurals in each year. Rot pairs 5 in 2020, and all 10 in 2021."""
    rows = [
        f"{party}{year}-{n}\t{year}\t{party}\t{party}{n}\tLiebe Kollegen! Rede {party}{year}{n}. "
        + (PAIR if n < pairs else MASCULINE)
        for party, year, pairs in [
            ("Blau", 2020, 1),
            ("Blau", 2021, 1),
            ("Rot", 2020, 5),
            ("Rot", 2021, 10),
        ]
        for n in range(10)
    ]
    rows.append("x\t\t\t\tDie Ärztin fragt Student*innen.")
    (tmp_path / "reden.tsv").write_text("doc_id\tyear\tPartei\tspeaker\ttext\n" + "\n".join(rows))
    return tmp_path / "reden.tsv"


def forms(*arguments):
    done = CliRunner().invoke(app, ["forms", *map(str, arguments)], catch_exceptions=False)
    return read_tsv(io.StringIO(done.stdout)).astype(object).fillna(""), done.stderr


def test_the_whole_corpus_is_counted_without_the_forms_of_address(corpus):
    table, said = forms(corpus)
    assert list(table) == ["number", "form", "count", "share", "low", "high"]
    assert table[["number", "form", "count"]].to_numpy().tolist() == [
        ["plural", "masculine", 23],
        ["plural", "pair", 17],
        ["plural", "star", 1],
        ["singular", "feminine", 1],
    ]
    assert table["share"].tolist() == pytest.approx([23 / 41, 17 / 41, 1 / 41, 1], abs=1e-6)
    # 40 speeches of 7 words, 2 more for each pair, and 4 in the last document.
    assert "42 references in 318 words. 40 forms of address" in said
    assert forms(corpus, "--address")[0]["count"].tolist() == [40]


def test_groups_are_crossed_and_compared(corpus):
    table, said = forms(corpus, "--by", "Partei", "--by", "year", "--cluster", "speaker")
    pairs = table.query("form == 'pair'")[["Partei", "year", "share"]].to_numpy().tolist()
    expected = [["Blau", 2020, 0.1], ["Blau", 2021, 0.1], ["Rot", 2020, 0.5], ["Rot", 2021, 1]]
    assert pairs == [*expected, ["", "", 0]]
    assert "differs by partei (Rot is above the rest; Blau is below the rest)" in said


def test_the_verdict_passes_over_no_group_that_differs():
    estimates = {"A": 0.1, "B": 0.3, "C": -0.1, "D": -0.2, "E": -0.3, "F": -0.4, "G": 0.5}
    head = {"variable": "party", "number": "plural", "form": "gender_fair", "p": 0.001}
    rows = head | {"value": list(estimates), "estimate": list(estimates.values())}
    said = verdicts({"form_differences": pd.DataFrame(rows | {"p_holm": [0.01] * 6 + [0.2]})})
    assert "(B and A are above the rest; F, E, D and 1 more are below the rest)" in said


def test_the_noun_is_a_column_and_nouns_can_be_listed(corpus, tmp_path):
    (tmp_path / "nouns.txt").write_text("Arzt\nStudent\n")
    table, _ = forms(tmp_path, "--by", "noun", "--nouns", tmp_path / "nouns.txt")
    assert table[["noun", "form"]].to_numpy().tolist() == [
        ["Arzt", "feminine"],
        ["Student", "star"],
    ]


def test_a_column_may_be_named_like_one_of_ours(tmp_path):
    (tmp_path / "a.tsv").write_text(f"form\ttext\nBrief\t{PAIR}\n")
    row = forms(tmp_path / "a.tsv", "--by", "form")[0].iloc[0]
    assert row[["own_form", "form", "count"]].tolist() == ["Brief", "pair", 1]


def test_a_column_is_found_by_the_name_that_it_has_in_the_file(tmp_path):
    rows = "".join(f"{2020 + n}\tBerg\tA\t2\t{PAIR}\n" for n in range(2))
    (path := tmp_path / "a.tsv").write_text(f"Jahr\tAutor\tpart\tBand\ttext\n{rows}")
    table, said = forms(path, "--by", "Jahr", "--by", "part", "--cluster", "Autor")
    assert table[["Jahr", "part"]].to_numpy().tolist() == [[2020, "A"], [2021, "A"]]
    assert "over time" in said
    assert forms(path, "--column", "title=Band", "--by", "Band")[0]["Band"].tolist() == [2]
    config = Config(name="a", modern={"files": path, "group_by": "Jahr"}, studies=["forms"])
    with pytest.raises(UserError, match='Did you mean "year"'):
        list(check_run(config))


def test_check_and_a_run_know_a_column_by_the_same_name(tmp_path):
    (path := tmp_path / "a.tsv").write_text(
        f"file\tpart\twords\tshard\tdocument\ttext\na\tb\tc\td\te\t{PAIR}\n"
    )
    write_shard([path], tmp_path / "shard")
    stored = next(shard_cells(tmp_path / "shard"))
    assert next(file_cells([path], Reading())) | {"genre": ""} == stored


def test_a_text_without_role_nouns_gives_empty_tables(tmp_path):
    (tmp_path / "2020.txt").write_text("Es regnet.")
    table, said = forms(
        tmp_path / "2020.txt", "--by", "file", "--by", "year", "--out", tmp_path / "out"
    )
    assert table.empty and "0 references in 2 words" in said
    assert read_tsv(tmp_path / "out" / "forms.tsv").empty


@pytest.mark.parametrize("option", ["--by", "--cluster"])
def test_a_misspelt_column_is_refused_with_the_nearest(corpus, option):
    with pytest.raises(UserError, match=f'{option}: .*"speeker". Did you mean "speaker"'):
        forms(corpus, option, "speeker")


def test_check_refuses_a_misspelt_column(corpus, monkeypatch):
    monkeypatch.chdir(corpus.parent)
    config = Config(name="a", modern={"files": corpus, "group_by": "Partie"}, studies=["forms"])
    with pytest.raises(UserError, match=r'modern.group_by: .*Did you mean "partei"'):
        list(check_run(config))


@pytest.mark.parametrize("setting", ["modern.group_by", "forms.cluster"])
def test_a_run_makes_no_group_or_cluster_of_documents_with_several_values(tmp_path, setting):
    rows = f"a\tBerg\t{PAIR}\nb\tBerg\t{PAIR}\nb\tTal\t{MASCULINE}\n"
    (path := tmp_path / "a.tsv").write_text(f"doc_id\tspeaker\ttext\n{rows}")
    assert forms(path, "--by", "speaker")[0]["count"].tolist() == [0, 2, 1, 0]
    write_shard([path], shard := tmp_path / "shard")
    with pytest.raises(UserError, match=f'{setting}: .*"speaker" has several values .* "b"'):
        count_forms([shard], tmp_path / "tables", [], {setting: ["speaker"]}, Forms())
    with pytest.raises(UserError, match="several values"):
        groups_of_documents([shard], ["speaker"])


@pytest.fixture
def tables(corpus, tmp_path):
    write_shard([corpus], tmp_path / "shard")
    variables = ["partei", "year", "noun"]
    count_forms([tmp_path / "shard"], tmp_path / "tables", variables, {}, Forms(cluster="speaker"))
    return load_tables(tmp_path / "tables")


def test_the_tables_of_a_run_are_declared_and_have_rates(tables):
    assert set(column_table(tables)["table"]) == {*tables, "columns"}
    assert " ".join(tables["forms"]).startswith(
        "variable value number form count share low high per_million"
    )
    row = tables["forms"].query("value == 'Rot' and form == 'pair'").iloc[0]
    assert row["per_million"] == pytest.approx(15 / (20 * 7 + 15 * 2) * 1e6)
    assert row[["references", "clusters", "feminine_first"]].tolist() == [20, 10, 15]
    trends = tables["form_trends"].query("variable == 'partei' and form == 'gender_fair'")
    assert trends["estimate"].tolist() == pytest.approx([0, 0.5])
    assert tables["form_nouns"][["noun", "count", "references"]].to_numpy().tolist() == [
        ["Lehrer", 17, 40]
    ]


def test_there_are_figures_by_group_and_over_time(tables):
    by = ["by_noun", "by_partei", "over_time", "over_time_by_noun", "over_time_by_partei"]
    assert sorted(form_figures(tables)) == ["forms", *(f"forms_{name}" for name in by)]


def test_a_page_of_forms_alone_speaks_of_no_published_study(tables):
    config = Config(name="a", modern={"files": "a.tsv"}, studies=["forms"])
    about = {name: reference_tables()[name] for name in ("corpora", "duplicates", "skipped_files")}
    page = render_page(config, final_tables(config, about | tables), {}, PROVENANCE)
    assert "Results from" in page and "43.9% are gender-fair" in page
    assert not re.search("[Pp]ublished|not run|four studies|verdicts", page)
    assert "Published finding" in render_page(CONFIG, reference_tables(), {}, PROVENANCE)


@pytest.mark.whole_run
def test_a_run_needs_no_model_and_gives_the_commands_tables(corpus):
    folder, modern = corpus.parent, {"files": "reden.tsv", "group_by": ["Partei", "year"]}
    settings = {"studies": ["forms"], "forms": {"cluster": "speaker"}, "spacy_model": "./none"}
    configure(folder, modern=modern, **settings)
    genuslab("run", "config.yaml", "--cores", 1, cwd=folder)
    forms(corpus, "--by", "partei", "--by", "year", "--cluster", "speaker", "--out", folder / "out")
    written = list((folder / "out").glob("*.tsv"))
    assert len(written) == 7
    for path in written:
        assert path.read_text() == (folder / RESULTS / "tables" / path.name).read_text()
    page = (folder / RESULTS / "report.html").read_text()
    assert "56.1% of 41 plural role nouns are masculine, and 43.9% are gender-fair." in page
    assert "jackknife over values of speaker" in page and "Wilson, E. B." in page
