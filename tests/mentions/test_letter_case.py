import pytest
from support import read_paragraphs

from genuslab.check.overview import check_run
from genuslab.config.mentions import Nouns
from genuslab.mentions.finding import choose_nouns
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.noun_list import known_nouns
from genuslab.mentions.parsing import list_mentions
from genuslab.workflow.config_file import load_config

CAPITALS, LOWER = "DER KOCH GRÜßT DIE PILOTIN.", "der koch grüßt die pilotin."
NORMAL = "NEUES AUS BONN. Es regnet seit Tagen, und die Straßen am Fluss sind gesperrt."


@pytest.mark.parametrize(("text", "case"), [(CAPITALS, "capitals"), (LOWER, "lower case")])
def test_a_run_names_the_letter_case_and_the_document(shard_of, capsys, text, case):
    choose_nouns([shard_of([NORMAL, text])], Nouns())
    warning = capsys.readouterr().err
    assert f"1 of 2 documents are written in {case}" in warning
    assert '"d1"' in warning


def test_a_heading_in_capitals_gives_no_warning(shard_of, capsys):
    choose_nouns([shard_of([NORMAL])], Nouns())
    assert capsys.readouterr().err == ""


@pytest.mark.whole_run
def test_the_list_of_mentions_and_the_check_name_it_too(tmp_path, pipeline, capsys):
    (tmp_path / "a.txt").write_text(LOWER, "utf-8")
    labeller = Labeller(known_nouns(), pipeline)
    assert not list(list_mentions(read_paragraphs(tmp_path / "a.txt"), labeller))
    assert "in lower case" in capsys.readouterr().err
    (tmp_path / "config.yaml").write_text("name: a\nmodern: {files: a.txt}")
    assert "in lower case" in "".join(check_run(load_config(tmp_path / "config.yaml")))
