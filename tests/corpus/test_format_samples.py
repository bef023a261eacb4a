"""Real files of each format give what their notes (SOURCES.md) say."""

import re
from functools import cache

import pytest
from support import DATA, read_paragraphs

from genuslab import UserError
from genuslab.config.corpus import Reading
from genuslab.corpus.reading import read_files
from genuslab.corpus.sentences import segment

pytestmark = pytest.mark.real_data


def sample(name):
    [path] = (DATA / "formats").glob(f"*/*{name}*")
    return path


@cache
def read(name, layer="form", **columns):
    return list(read_paragraphs(sample(name), Reading(layer=layer, columns=columns)))


def text(name, layer="form", **columns):
    return " ".join(paragraph.text for paragraph in read(name, layer, **columns))


@pytest.mark.parametrize(
    ("name", "format", "year", "title", "start"),
    [
        ("simplic", "tei", 1669, "Simplicissimus", "Das Erſte Capitel. ES eroͤffnet ſich"),
        ("letter", "tei", 1796, "Marencke", "Vielgeliebte Mutter Ich kan"),
        ("tcf", "tcf", 1806, "Wunderhorn", "Des Knaben Wunderhorn. Alte deutſche"),
        ("F011", "cora", 1487, "Geometria", "AUs der geometrey ettliche"),
        ("F166", "cora", 1525, "Farbrezepte", "1 , schoen Raet garenvarwe Jt nem"),
        ("M058", "tei", None, "Namenlos IV", "al diu welt mit grínme"),
        ("level1", "tei", 1897, "Amazonenschlacht$", "1 Also das war ihr Zimmer. Sie"),
        ("level2", "tei", 1897, "Amazonenschlacht$", "1 Also das war ihr Zimmer. Sie"),
        ("leisewitz", "tei", 1774, "Pfandung", "Ein Bauer und seine Frau."),
        ("koerner", "tei", 1811, "Blumen", "Rosa und Lilla (jene"),
        ("Prosa", "conllu", 1605, "", "JOCO-SERIA Das iſt"),
        ("Mercurius", "conllu", None, "", "Gleich auff den"),
        ("wdd19", "i5", 2019, "Partnerschaft", ""),
    ],
)
def test_year_title_and_first_words(name, format, year, title, start):
    assert [contents.format for contents in read_files([sample(name)])] == [format]
    document = read(name)[0].document
    assert document.year == year
    assert re.search(title, document.title)
    assert text(name).startswith(start)


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("simplic", "wegen gebracht wuͤrde", "Erſtes Buch."),
        ("simplic", "Hofhaltung", "Hofbaltung"),
        ("letter", "Wen ihn", "Norddeutsch"),
        ("leisewitz", "Schlafkammer. Frau,", "Der Mann."),
        ("F011", "hernach", "her nach"),
        ("M058", "dar undir", "d iu"),
        ("Prosa", "ſondern", "<lb"),
        ("empirist", " & ", "&amp;"),
        ("korap", "Fragerunde", "&quot;"),
        ("wdd19", "Bundestag", "Leibniz-Institut"),
        ("source_after", "Sonnen-Tarif, in", "FOC11"),
        ("dwds", "programmiert.", "programmiert ."),
    ],
)
def test_traps(name, wanted, unwanted):
    assert wanted in text(name)
    assert unwanted not in text(name)


@pytest.mark.parametrize(
    ("name", "count"),
    [("leipzig", 2000), ("source_after", 7), ("source_before", 7), ("dwds", 88), ("korap", 25)],
)
def test_each_hit_stays_a_paragraph_of_its_own(name, count):
    assert len(list(segment(read(name)))) == count


def test_counts_of_sentences_and_documents():
    assert read("leipzig")[-1].text == "Das ist mein Ziel."
    assert read("source_after") == read("source_before")
    assert read("source_after")[0].document.doc_id == "FOC11/JUN.00108"
    assert read("wdd19")[0].document.doc_id == "WDD19/ß0000.10317"
    assert len({each.document.doc_id for each in read("empirist")}) == 13
    assert sum(len(each.sentences) for each in read("empirist")) == 392
    assert sum(len(each.sentences) for each in read("webanno")) == 200
    assert all(len(sentences) == 1 for _, sentences in segment(read("Mercurius")))
    assert len(list(read_paragraphs(DATA / "modern" / "de_pud-ud-test.conllu.xz"))) == 1000


def test_layers():
    assert text("F011", "lemma").startswith("aus der geometrie etlich nutzbar stücklein")
    assert text("level2", "lemma").startswith("1 also d sein")
    assert text("tcf", "lemma").endswith("foo")
    assert text("tcf", "normalised").endswith("bar")
    assert "--" not in text("M058", "lemma")
    assert "Das ist Schimpf" in text("Prosa", "normalised")
    assert "Kreuzspinne " in text("empirist", "lemma", lemma="7")
    assert "\\" not in text("webanno", "lemma")
    for name in ("Mercurius", "simplic", "leipzig", "empirist"):
        with pytest.raises(UserError, match="has no lemmas"):
            read(name, "lemma")
