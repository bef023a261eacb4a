"""Text from PDF, OCR, the web and Nexis gives the words that its authors wrote."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import read_paragraphs
from support.corpus_files import COSMAS, saved, tei, token

from genuslab import UserError
from genuslab.corpus.paragraph import clean
from genuslab.corpus.sentences import split_sentences


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mending")

    def paragraphs(name, content):
        (folder / name).write_bytes(content.encode())
        return list(read_paragraphs(folder / name))

    return paragraphs


def in_each_format(read, text):
    files = {
        "a.txt": text,
        "a.csv": saved([["doc_id", "text"], ["a", text]]),
        "a.jsonl": json.dumps({"text": text}),
        "a.xml": tei("<p>{}</p>".format(text.replace("\f", "<pb/>").replace("\n", "<lb/>"))),
        "a.html": "<p>{}</p>".format(text.replace("\n", "<br>")),
    }
    return {" ".join(each.text for each in read(*file)) for file in files.items()}


@pytest.mark.parametrize("hyphen", "-\xad¬=⸗")
@pytest.mark.parametrize(
    "gap", ["\n", " \r\n", "\n\n", "\n\f", "\n12\n", "\n\n- 12 -\n\n\f", "\n12\n\n", "\n\n12\n"]
)
def test_a_broken_word_is_whole_in_every_format(read, hyphen, gap):
    assert in_each_format(read, f"jede Lehre{hyphen}{gap}rin lacht") == {"jede Lehrerin lacht"}


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Kür-|bis und", "Kürbis und"),
        ("drei-|bis vierjährig", "drei- bis vierjährig"),
        ("Lehrer-|und Schülerzahl", "Lehrer- und Schülerzahl"),
        ("weder Lehrer-|noch Schülerzahl", "weder Lehrer- noch Schülerzahl"),
        ("den-|noch Zeit", "dennoch Zeit"),
        ("Früh-|zur Spätschicht", "Früh- zur Spätschicht"),
        ("gro¬ßen Lehre- rinnen, Musik- auch Sport", "großen Lehrerinnen, Musik- auch Sport"),
        ("Baden-|Württemberg 2020|und", "Baden-Württemberg 2020 und"),
        ("Baden-|Württemberg", "Baden-Württemberg"),
        ("SPD-|nahe", "SPD-nahe"),
        ("20-|jährig", "20-jährig"),
        ("Covid-|19 ist", "Covid-19 ist"),
        ("deutsch-|polnische", "deutsch-polnische"),
        ("deutsch-|sprachige", "deutschsprachige"),
        ("Lehrer-|*innen", "Lehrer*innen"),
        ("Lehrer*-|innen", "Lehrer*innen"),
        ("Lehrer:-|in", "Lehrer:in"),
        ("Lehrer*|innen", "Lehrer*innen"),
        ("Lehrer|:innen", "Lehrer:innen"),
        ("Lehrer-|Innen", "LehrerInnen"),
        ("Lehrer/-|innen", "Lehrer/-innen"),
        ("Lehrer-|(innen)", "Lehrer(innen)"),
        ("Lehrer|(in der Regel)", "Lehrer (in der Regel)"),
        ("Lehrer:|in Kiel", "Lehrer: in Kiel"),
        ("Bundes-|Innenminister", "Bundes-Innenminister"),
        ("Pﬂe-|ger, Oﬃzier, Muͤhe, Beﬅe, Waſſer", "Pfleger, Offizier, Muͤhe, Beſte, Waſſer"),
    ],
)
def test_what_a_line_break_joins(read, broken, whole):
    assert in_each_format(read, broken.replace("|", "\n")) == {whole}


@pytest.mark.parametrize("division", ["-<lb/>", '<lb break="no"/>', '-<lb break="no"/>', "-<br/>"])
def test_tags_for_line_breaks_in_formats_that_are_not_xml(read, division):
    files = {
        "a.txt": f"Lehre{division}rin",
        "a.xml": tei(f"<p>Lehre{division}rin</p>"),
        "a.conllu": token(1, f"Lehre{division}rin"),
        "a.vrt": "<s>\nLehre" + division.replace("<", "\tNN\n<") + "\nrin\tNN\n</s>",
    }
    assert [read(*file)[0].text for file in files.items()] == ["Lehrerin"] * 4


@pytest.mark.parametrize(
    "gap", ["12|Geschichte der Schule", "|12 Die Schule|", "\fDie Schule   13", "|Vorwort||xii|"]
)
def test_a_word_is_joined_across_a_running_head(read, gap):
    text = f"jede Bürger-|{gap}|meisterin lacht".replace("|", "\n")
    for file in [("a.txt", text), ("a.jsonl", json.dumps({"text": text}))]:
        assert [each.text for each in read(*file)] == ["jede Bürgermeisterin lacht"]


def test_the_first_line_of_a_page_is_no_running_head(read):
    [paragraph] = read("a.txt", "In Baden-\n\n12\n\nWürttemberg gibt es Schulen\n\ngenug.")[:1]
    assert paragraph.text == "In Baden-Württemberg gibt es Schulen"


@pytest.mark.parametrize("division", ['<lb rend="hyphen"/>', '<pc force="weak">-</pc><lb/>'])
def test_further_marks_of_tei_for_a_broken_word(read, division):
    assert read("a.xml", tei(f"<p>Ar{division}beit</p>"))[0].text == "Arbeit"


def test_no_word_runs_from_one_document_into_the_next(read):
    rows = read("a.tsv", "doc_id\ttext\na\tdie Lehre-\na\trin und Leh\xad\nb\trer")
    assert [each.text for each in rows] == ["die Lehrerin und Leh", "rer"]


@given(st.text("aB1 -\xad¬=*:/(\\\n<>&_[]#in", max_size=30))
def test_any_text_comes_out_clean(read, text):
    for paragraph in read("a.jsonl", json.dumps({"text": f"Ja {text}"})):
        assert paragraph.text == " ".join(paragraph.text.split())
        assert paragraph.text.isprintable()


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("Die [Ärztin](https://example.org/a_(b)) ![Foto](a.png)hilft.", "Die Ärztin hilft."),
        ("Die [Ärztin][1] hilft.[2][3]", "Die Ärztin hilft.[2][3]"),
        (r"Lehrer\*innen und Schüler\_innen", "Lehrer*innen und Schüler_innen"),
        ("Lehrer*innen und Schüler*innen", "Lehrer*innen und Schüler*innen"),
        ("## **Lehrer*innen** und _jeder *Arzt*_", "Lehrer*innen und jeder Arzt"),
        ("Tal (*1950) und Frauen* [sic](1990) a < b", "Tal (*1950) und Frauen* [sic](1990) a < b"),
        (
            "Das Graphem <b> steht für x<y und <der> a>b",
            "Das Graphem <b> steht für x<y und <der> a>b",
        ),
        ("Wenn <i>x</i> <y ist, <an@example.org>", "Wenn x <y ist, <an@example.org>"),
        ("Ja.</s><s>Der <coll>Arzt</coll><sup>1</sup>", "Ja. Der Arzt 1"),
        ("Der [Arzt](seite) ~~kam~~", "Der Arzt kam"),
        ('Die <a href="x">&Auml;rz-<br/>tin</a> &amp; er', "Die Ärztin & er"),
    ],
)
def test_markup_in_a_text_or_a_cell_is_not_words(read, marked, plain):
    assert read("a.txt", marked)[0].text == read("a.tsv", f"text\n{marked}")[0].text == plain


HTML = "<!DOCTYPE html><html><script>x=1</script><nav>Start</nav><p>Die &Auml;rztin.<p>Ja.</html>"
RTF = r"{\rtf1\ansi\ansicpg1252 {\fonttbl\f0 Helvetica;}\pard Die \'c4rz\-tin.\par Ja.\par}"


@pytest.mark.parametrize("content", [HTML, RTF])
@pytest.mark.parametrize("name", ["a.txt", "a.html", "a.rtf", "a.csv", "a.doc", "a.xml"])
def test_html_and_rtf_are_read_whatever_their_name(read, name, content):
    assert [each.text for each in read(name, content)] == ["Die Ärztin.", "Ja."]


@pytest.mark.parametrize(
    "content",
    [
        r"{\rtf1\mac Die \'80rztin.\par Ja.}",
        r"{\rtf1\ansi\trowd Die \'c4rztin.\cell Ja.\cell\row}",
        "Die Ärztin.\n<html><body><style>a {}\n\nb {}</style><p>Ja.",
    ],
)
def test_rarer_kinds_of_html_and_rtf(read, content):
    assert [each.text for each in read("a.txt", content)] == ["Die Ärztin.", "Ja."]


def test_cosmas_as_rtf_is_refused(read):
    with pytest.raises(UserError, match="as plain text"):
        read("a.rtf", f"{{\\rtf1 {COSMAS}}}")


NEXIS = """Anfrage: alle|  Dokument 1 von 2|  Kieler Bote|  Dienstag 3. Februar 2004|Neue Schule
|AUTOR: Anna Berg|RUBRIK: Lokales|LÄNGE: 9 Wörter|KIEL: Jede Lehre-\nrin lacht.|UPDATE: 4. Mai 2005
|SPRACHE: GERMAN|Copyright 2004|  2 of 2 DOCUMENTS|Kieler Bote|June 9, 2011 Thursday|Praxis
|LENGTH: 1 word|Ja.|Copyright 2011 Verlag""".replace("|", "\n\n")
NEXIS_UNI = """Neue Schule|Kieler Bote|3. Februar 2004 Dienstag|Copyright 2004|Section: Lokales
Length: 9 words|Byline: Anna Berg|Body|KIEL: Jede Lehrerin lacht.|Load-Date: May 4, 2005
End of Document|Praxis|Kieler Bote|9. Juni 2011|Length: 1 word|Body|Ja.|End of Document
""".replace("|", "\n")


@pytest.mark.parametrize(
    "export",
    [NEXIS, NEXIS.replace("\n", "\r\n"), NEXIS_UNI, "{\\rtf1 " + NEXIS_UNI.replace("\n", "\\par ")],
)
def test_each_article_of_nexis_is_a_document(read, export):
    first = {"newspaper": "Kieler Bote", "date": "2004-02-03"}
    first |= {"author": "Anna Berg", "section": "Lokales"}
    assert [
        (each.document.year, each.document.title, each.document.metadata, each.text)
        for each in read("a.txt", export)
    ] == [
        (2004, "Neue Schule", first, "KIEL: Jede Lehrerin lacht."),
        (2011, "Praxis", {"newspaper": "Kieler Bote", "date": "2011-06-09"}, "Ja."),
    ]


def test_only_the_name_of_a_field_of_nexis_is_dropped(read):
    export = NEXIS.replace("Ja.", "HIGHLIGHT: Das Highlight: Musik.\n\nGRAPHIK: Ein Foto")
    assert read("a.txt", export)[-1].text == "Das Highlight: Musik."


@pytest.mark.parametrize(
    "text",
    [
        "Bis 12.03.2023.|Anträge fehlen bis 12.03.23.|Ärzte bis 1. 3. 23.|Lehrer am 3.5. Geld.",
        "Der Arzt Univ.-Prof. Dr. Hans Berg lacht.|Dipl.-Psych. Eva Feld auch.",
        "Univ.- Prof. Berg, Priv. -Doz. Tal, Prof.Dr. Feld und Dr. rer. nat. See kamen.",
        "Sie rief: „ Komm ! “|Er kam.|„ Nein “, sagte er.",
        'Er kam.|" Geh . "|" Nein . "|Schluss.',
        "« Komm ! »|Er kam.|« Nein ! » rief sie.",
    ],
)
def test_sentence_ends(text):
    assert split_sentences(clean(text.replace("|", " "))) == text.split("|")
