"""What each format allows, beyond the real samples."""

import datetime
import json
from xml.sax.saxutils import escape

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from support import read_paragraphs
from support.corpus_files import COSMAS, tei, token

from genuslab import UserError
from genuslab.config.corpus import Reading
from genuslab.corpus.sentences import segment
from genuslab.files.tables import read_rows
from genuslab.mentions.noun_list import read_nouns


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")

    def rows(name, content, encoding="utf-8", **settings):
        (folder / name).write_bytes(content.encode(encoding))
        stored = segment(read_paragraphs(folder / name, Reading(**settings)))
        return [(each.document.doc_id, each.document.year, each.text) for each, _ in stored]

    return rows


def texts(rows):
    return [text for *_, text in rows]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Mäg-<lb/>\n<fw>de</fw><lb/><pb/><fw>Kopf</fw>de", "Mägde"),
        ("<hi>Mäg¬</hi><lb/>de", "Mägde"),
        ('Mäg <lb break="no"/> de', "Mägde"),
        ("Haus-<lb/>vnd Hof-<lb/>Magd", "Haus- vnd Hof-Magd"),
        ("die<lb/>Magd<note>Anm.</note>kam -<lb/>spät", "die Magd kam - spät"),
        ("<choice>\n<orig>Fraw</orig>\n<reg>Frau</reg></choice>en", "Frawen"),
        ("Ma<subst><del>k</del>\n<add>g</add></subst>d<!-- x -->", "Magd"),
        ("<choice><expan/><abbr>Hr.</abbr></choice> Tal", "Hr. Tal"),
        ("Ich will-\n<stage>leise</stage>", "Ich will- leise"),
        ("Mäg-</p><pb/><p>de", "Mägde"),
        ("Ich <stage>leise</stage>gehe", "Ich leise gehe"),
        ("<pc>»</pc><w>Mäg-<lb/>de</w><pc>!</pc><pc>«</pc><w>rief</w>", "»Mägde!« rief"),
        ('<w next="#b">Mäg-</w><lb/><w prev="#a">de</w>', "Mägde"),
        ("M&auml;gde &amp; Ma&#x308;dchen", "Mägde & Mädchen"),
    ],
)
def test_running_text_of_tei(read, body, expected):
    assert texts(read("a.xml", tei(f"<p>{body}</p>"))) == [expected]


@pytest.mark.parametrize(
    ("source", "year"),
    [
        ("", None),
        ('<bibl><date>1960</date></bibl><bibl type="firstEdition"><date>1850</date></bibl>', 1850),
        ('<bibl type="digitalSource"><date>2011</date></bibl>', None),
        ('<bibl type="originalSource"><date>1971</date></bibl>', None),
        ("<bibl><author>A <date>1749</date></author><date>1808</date></bibl>", 1808),
        ('<date type="print" when="1790"/><date type="premiere" when="1788"/>', 1788),
        ('<date type="print" when="1879"/><date type="written" when="1836"/>', 1836),
        ('<origDate notBefore="1400" notAfter="1420"/><bibl><date>1960</date></bibl>', 1410),
        ("<url>https://example.org</url><date>2023-02-20</date>", None),
        ("<bibl>Faust, abgerufen am <date>3.4.2020</date></bibl>", None),
        ('<bibl><date subtype="scanned" when="2020"/></bibl>', None),
        ("<bibl><edition>Digitale Ausgabe</edition><date>2011</date></bibl>", None),
        ("<bibl>Faust, <date>1808</date>. Digitalisiert <date>2011</date></bibl>", 1808),
        ('<bibl><date notBefore="1549"/></bibl>', None),
        ('<bibl><date from="1549"/></bibl>', None),
        ('<bibl><date when="1500">vor 1500</date></bibl>', None),
        ("<bibl>Köln, nach <date>1549</date></bibl>", None),
        ("<bibl>Die Reise nach Köln <date>1549</date></bibl>", 1549),
        ('<date type="print" notAfter="1790"/><date type="premiere" when="1795"/>', 1795),
        ('<date type="creation" notAfter="1500"/><bibl><date>1960</date></bibl>', None),
        ("<origDate>--</origDate><bibl><date>1960</date></bibl>", None),
    ],
)
def test_the_year_is_that_of_the_work(read, source, year):
    assert read("a.xml", tei("<p>Ja.</p>", source))[0][1] == year


@pytest.mark.parametrize("date", ["1549-", "n. 1549", "1549+", "nicht vor Mitte 1549"])
def test_an_open_date_in_an_attribute_gives_no_year(read, date):
    assert read("a.vrt", f'<text year="{date}">\nJa\tja\n</text>')[0][1] is None


def test_a_tei_corpus_has_a_document_a_work(read):
    works = [tei(f"<p>{n}</p>", f"<date>180{n}</date>", 'xml:id="1a"') for n in (1, 2, 3)]
    corpus = f"<teiCorpus><teiHeader/>{''.join(works)}</teiCorpus>"
    assert read("a.xml", corpus) == [("1a", 1801, "1"), ("a:2", 1802, "2"), ("a:3", 1803, "3")]


def test_i5_in_latin_1_with_entities_and_a_dtd_that_stays_unread(read, tmp_path):
    (tmp_path / "i5.dtd").write_text("<!BROKEN")
    text = "<idsText><idsHeader><textSigle>A/B.{}</textSigle></idsHeader><text><p>{}</p></text>"
    corpus = (
        '<?xml version="1.0" encoding="ISO-8859-1"?>'
        f'<!DOCTYPE idsCorpus SYSTEM "{tmp_path}/i5.dtd">'
        "<idsCorpus><idsDoc><idsHeader><creatDate>1808</creatDate></idsHeader>"
        f"{text.format(1, 'Bäcker &ndash; B&auml;uerin')}</idsText>{text.format(2, 'Ja')}</idsText>"
        "</idsDoc></idsCorpus>"
    )
    expected = [("A/B.1", 1808, "Bäcker – Bäuerin"), ("A/B.2", 1808, "Ja")]
    assert read("a.xml", corpus, "latin-1") == expected


@pytest.mark.parametrize(
    ("date", "time", "year"),
    [
        ("um 1470", "15,2", 1470),
        ("1460-1480", "15,2", 1470),
        ("1210, Abschrift", "14,2", 1375),
        ("nach 1549", "16,1", None),
    ],
)
def test_the_year_of_a_cora_text(read, date, time, year):
    header = f"<header><date>{date}</date><time>{time}</time></header>"
    word = '<token><tok_anno ascii="vrowe"><norm tag="vrouwe"/></tok_anno></token>'
    rows = read("a.xml", f"<text>{header}{word}</text>", layer="normalised")
    assert rows == [("a", year, "vrouwe")]


def test_conllu_contractions_documents_and_paragraphs(read):
    first = token("1-2", "Zum") + token(1, "Zu", "zu") + token(2, "dem", "der")
    first += token(3, "Arzt", "Arzt", "SpaceAfter=No") + token("3.1", "geht") + token(4, ",")
    file = f"# newdoc id = a\n# date = 1999-01-02\n# newpar\n{first}\n{token(1, 'ja')}\n"
    file += f"# newdoc id = b\n{token(1, 'und')}\n{token(1, 'oder')}"
    rest = [("b", None, "und"), ("b", None, "oder")]
    assert read("a.txt", file) == [("a", 1999, "Zum Arzt, ja"), *rest]
    assert read("a.txt", file, layer="lemma") == [("a", 1999, "zu der Arzt, ja"), *rest]


def test_vertical_text(read):
    file = (
        '<doc id="a" Jahr="2001">\n<p>\n<s>\nLehrer\tLehrer\n*\t*\ninnen\t<unknown>\n</s>\n<s>\n'
        "<\t<\n<g/>\n3\t@card@\n</s>\n</p>\n</doc>\n<text>\n<text_id b>\n<text_year 1999>\n"
        "kam\tkommen\n</text>"
    )
    assert read("a.txt", file) == [("a", 2001, "Lehrer*innen <3"), ("b", 1999, "kam")]
    assert texts(read("a.vrt", file, layer="lemma", columns={"lemma": 2}))[1] == "kommen"


def test_lemmas_of_sketch_engine_lose_their_part_of_speech(read):
    file = "<s>\nLehrern\tLehrer-n\nhalf\thelfen-v\nVitamin-c\tVitamin-c\n</s>"
    rows = read("a.vert", file, layer="lemma", columns={"lemma": 2})
    assert texts(rows) == ["Lehrer helfen Vitamin-c"]


def test_the_escapes_of_webanno(read):
    text = r"\u00C4rzt\_in \u2013 \uD83D\uDE00 \\u0041 Leh-\nrer"
    file = f"#FORMAT=WebAnno TSV 3.2\n\n#Text={text}\n1-1\t0-3\tÄrzt\t\n"
    assert texts(read("a.tsv", file)) == [r"Ärzt_in – 😀 \u0041 Lehrer"]


def test_cosmas_without_sources_and_with_a_section_after_the_hits(read):
    hits = "Der <B>Bäcker</>,\nder\n\nund die <B>Bäckerin</>\n\n"
    kwic = f"KWIC (unsortiert)\n\nAnz. Treffer : 2\n{'_' * 80}\n\nA97 Der <B>Bäcker</>\n"
    rows = read("a.txt", (COSMAS + hits + kwic).replace("\n", "\r\n"), "cp1252")
    assert rows == [("a:1", None, "Der Bäcker, der"), ("a:2", None, "und die Bäckerin")]


def test_cosmas_hits_from_one_book_stay_apart(read):
    source = "(ABC/DEF.00001 Autor: Titel, (Geschr. 1820), In: Werke. - München, 1982 [S. 1200])"
    rows = read("a.txt", f"{COSMAS}die <B>Magd</>, {source}\n\nund <B>Magd</> {source}\n")
    assert rows == [("ABC/DEF.00001", 1820, "die Magd,"), ("ABC/DEF.00001", 1820, "und Magd")]


@pytest.mark.parametrize("headline", ["Die Entstehung der DDR 1949", "Geschrieben im Krieg 1944"])
def test_a_cosmas_headline_does_not_date_its_text(read, headline):
    source = f"(T05/JAN.00001 die tageszeitung, 03.01.2005, S. 5; {headline})"
    assert read("a.txt", f"{COSMAS}die <B>Magd</> {source}\n")[0][1] == 2005


def test_only_known_character_references_are_replaced(read):
    source = "(T05/JAN.00001 die tageszeitung, 03.01.2005)"
    rows = read("a.txt", f"{COSMAS}&region; &notiz; &auml;&#223; <B>Magd</> {source}\n")
    assert texts(rows) == ["&region; &notiz; äß Magd"]


def test_korap_csv_and_dwds_as_german_excel_saves_it(read):
    korap = (
        "HasMoreLeft,leftContext,Match,rightContext,HasMoreRight,isCutted,textSigle,author,pubDate,"
        'title\n...,die „,Lehrer,"*innen“, die",...,,A/B/1,,2017,T\n,und,Lehrer,.,,,A/B/1,,2017,T\n'
    )
    assert texts(read("a.csv", korap)) == ["die „Lehrer*innen“, die", "und Lehrer."]
    dwds = "No.;Date;Bibl;Hit\r\n1;30.09.1968;Heft;Der Bäcker grüßt.\r\n"
    assert read("a.csv", dwds, "cp1252") == [("a:1", 1968, "Der Bäcker grüßt.")]


def test_the_users_own_columns(read):
    columns = {"text": "Satz", "doc_id": "Quelle", "year": "meta.erschienen"}
    record = {"Quelle": 7, "meta": {"erschienen": 1808}, "Satz": "Ma\u0308gde.\n\nJa."}
    expected = [("7", 1808, "Mägde."), ("7", 1808, "Ja.")]
    assert read("a.jsonl", json.dumps(record), columns=columns) == expected
    assert read("a.json", json.dumps([record], indent=1), columns=columns) == expected
    table = "Quelle;meta.erschienen;SATZ\n7;1808;Mägde.\n7;1808;Ja.\n"
    assert read("a.csv", table, columns=columns) == expected
    assert read("a.txt", table, columns=columns) == expected


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yy"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_workbooks(tmp_path):
    rows = [["Belege"], [], ["Jahr", "Text"], [1545, '"Ja",\tsagt\nsie.']]
    rows += [[], [datetime.date(1999, 1, 2), "Nein."]]
    path = workbook(tmp_path / "a.xlsx", Hinweise=[["Bitte lesen"]], Daten=rows)
    paragraphs = [(each.document.year, each.text) for each in read_paragraphs(path)]
    assert paragraphs == [(1545, '"Ja", sagt sie.'), (1999, "Nein.")]
    assert [line for line, _ in read_rows(path, ["text"])] == [4, 6]
    nouns = read_nouns(workbook(tmp_path / "b.xlsx", Liste=[["Lehrer"], ["Arzt"]]))
    assert len(nouns) == 2
    with pytest.raises(UserError, match='sheets "A" and "B" both'):
        list(read_paragraphs(workbook(tmp_path / "c.xlsx", A=rows, B=rows)))


@pytest.mark.parametrize(
    ("name", "content", "settings", "message"),
    [
        ("a.xml", tei("<p>\n&eigen;</p>"), {}, "line 2: &eigen; is no entity"),
        ("a.xml", tei("<p>Ja</p>")[:-9], {}, "not well-formed"),
        ("a.xml", "<liste><p>Ja</p></liste>", {}, "root <liste>"),
        ("a.xml", tei("<p>Ja</p>"), {"layer": "normalised"}, "has no normalised spellings"),
        ("a.xml", tei("<p>Ja</p>"), {"format": "cora"}, "without text when read as cora"),
        ("a.conllu", token(1, "Ja") + "2 nein", {}, "line 2: 1 columns"),
        ("a.txt", "Titel\n1\tJa.\n2\tNein.", {}, "line 1: this is not a number"),
        ("a.txt", COSMAS.replace("Belege", "KWIC"), {}, 'no section "Belege"'),
        ("a.jsonl", '{"text": "Ja"}\n{"text": ', {}, "line 2: this is not JSON"),
        ("a.csv", "text,Jahrgang\nJa,1", {"columns": {"year": "Jahrgng"}}, 'mean "jahrgang"'),
        ("a.csv", "Bibl,Links,Hit\nHeft,Der,Bäcker", {}, "no columns ContextBefore"),
        ("a-sentences.txt", "1;Ja.\n2;Nein.", {}, "take the original file"),
        ("a.xlsx", "text\nJa", {}, "cannot be read as a workbook"),
    ],
)
def test_mistakes_are_named(read, name, content, settings, message):
    with pytest.raises(UserError, match=message):
        read(name, content, **settings)


WORDS = st.lists(st.text("abäßſ", min_size=2, max_size=6), min_size=1, max_size=5)
SENTENCES = st.lists(WORDS.map(lambda words: [*words, "R&D"]), min_size=1, max_size=4)


def written(sentences):
    joined = [" ".join(words) for words in sentences]
    tokens = ["".join(token(n, word) for n, word in enumerate(s, 1)) for s in sentences]
    vertical = ["".join(f"{escape(word)}\tNN\n" for word in words) for words in sentences]
    return {
        "a.xml": tei("".join(f"<p>{escape(text)}</p>\n" for text in joined)),
        "a.conllu": "\n".join(tokens),
        "a.vrt": "".join(f"<s>\n{rows}</s>\n" for rows in vertical),
        "a.txt": "".join(f"{n}\t{text}\n" for n, text in enumerate(joined)),
        "a.jsonl": "".join(json.dumps({"text": text}) + "\n" for text in joined),
    }


@given(SENTENCES, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_unrelated_sentences_come_back_apart_from_any_format(read, sentences, end, encoding):
    for name, content in written(sentences).items():
        rows = read(name, content.replace("\n", end), encoding)
        assert texts(rows) == [" ".join(words) for words in sentences], name


@given(WORDS, st.sampled_from(["-<lb/>\n", "¬<lb/><pb/><fw>1</fw><lb/>", '<lb break="no"/>']))
def test_line_breaks_within_words_change_nothing(read, words, division):
    body = "<lb/>".join(f"{word[0]}{division}{word[1:]}" for word in words)
    assert texts(read("a.xml", tei(f"<p>{body}</p>"))) == [" ".join(words)]
