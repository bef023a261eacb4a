import bz2
import csv
import gzip
import json
import lzma
import unicodedata

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, genuslab, read_paragraphs
from support.corpus_files import ROWS, TSV, saved, tei, token

from genuslab import UserError
from genuslab.config.corpus import Reading
from genuslab.corpus.dates import year_of
from genuslab.corpus.files import find_files
from genuslab.corpus.reading import AS_IT_COMES, read_files
from genuslab.files.text import read_text

EXPECTED = [
    ("a", 1545, "Über Mägde", "Die Magd ging früh, und der Knecht schlief."),
    ("a", 1545, "Über Mägde", 'Sie sagte: "Schön; so still."'),
    ("null", None, "NA", "Der Bäcker grüßt."),
]


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [
        (each.document.doc_id, each.document.year, each.document.title, each.text)
        for each in read_paragraphs(tmp_path / name)
    ]


def texts(tmp_path, name, content):
    return [row[-1] for row in read(tmp_path, name, content)]


def written_by_r(separator):
    """As write.table does: row names without a header's cell, and a backslash before a quote."""
    rows = [ROWS[0], *([str(n), *row] for n, row in enumerate(ROWS[1:], start=1))]
    quoted = [['"' + c.replace('"', '\\"') + '"' if c else "NA" for c in row] for row in rows]
    return "".join(separator.join(row) + "\n" for row in quoted)


VARIANTS = {
    "plain.tsv": TSV,
    "packed.tsv.gz": gzip.compress(TSV.encode()),
    "packed.tsv.bz2": bz2.compress(TSV.encode()),
    "PACKED.TSV.XZ": lzma.compress(TSV.encode()),
    "unpacked-by-the-browser.tsv.gz": TSV,
    "packed-without-saying.tsv": gzip.compress(TSV.encode()),
    "bom.tsv": TSV.encode("utf-8-sig"),
    "decomposed.tsv": unicodedata.normalize("NFD", TSV),
    "old-mac.tsv": TSV.replace("\n", "\r"),
    "titled.tsv": "My corpus\n\n" + TSV.replace("\n", "\n\t\t\t\t\n"),
    "capitals.tsv": TSV.replace("doc_id\tyear", "Doc ID\tYEAR ").replace("text", "Text"),
    "joined.tsv": TSV + "\t".join(ROWS[0]),
    "r.tsv": saved(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "comma.csv": saved(ROWS),
    "german-excel.csv": ("sep=;\r\n" + saved(ROWS, delimiter=";")).encode("cp1252"),
    "excel-unicode.txt": saved(ROWS, delimiter="\t").encode("utf-16"),
    "mac-excel.csv": saved(ROWS, delimiter=";", lineterminator="\r").encode("mac_roman"),
    "twice.tsv": TSV.encode().decode("cp1252"),
    "twice-on-a-mac.tsv": TSV.encode().decode("mac_roman"),
    "pandas.tsv": pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_csv(sep="\t"),
    "readr.tsv": TSV.replace('"', '""'),
    "joined-with-marks.csv": "\ufeff" + saved(ROWS[:2]) + "\ufeff" + saved([ROWS[0], *ROWS[2:]]),
    "reordered.csv": saved([*ROWS[:2], *(row[::-1] for row in [ROWS[0], *ROWS[2:]])]),
    "write-table.txt": written_by_r(" "),
    "write-table.tsv": written_by_r("\t"),
    "write-table.csv": written_by_r(";"),
    "write-table-unquoted.tsv": "".join(
        "\t".join([str(n)] * bool(n) + row) + "\n" for n, row in enumerate(ROWS)
    ),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, name):
    assert read(tmp_path, name, VARIANTS[name]) == EXPECTED


@pytest.mark.parametrize("cell", ["1545", "1545.0", "1.545", "1545-03-01", "1.3.1545", "um 1545"])
def test_spellings_of_a_year(tmp_path, cell):
    assert read(tmp_path, "a.tsv", f"year\ttext\n{cell}\tEs war.")[0][1] == 1545


OPEN_DATES = (
    "vor 1500|nach 1549|Nach dem 3. Mai 1549|ante 1500|post 1549|1500 (terminus ante quem)|<1500"
    "|ab 1600|bis 1650|1549ff.|1549-|1520er|um 1500|ca. 1550|17. Jh.|1500 oder später|NaT"
).split("|")


@pytest.mark.parametrize("column", ["year", "date"])
def test_open_dates_are_undated(tmp_path, column):
    table = "".join(f"{cell}\tEs war.\n" for cell in OPEN_DATES)
    years = [row[1] for row in read(tmp_path, "a.tsv", f"{column}\ttext\n{table}")]
    assert years == [None] * len(OPEN_DATES)


@pytest.mark.parametrize(
    ("date", "year"),
    [
        ("[nach 1549]", None),
        ("vor Ostern 1500", None),
        ("nach 1540, vor 1550", 1545),
        ("von 1500 bis 1520", 1510),
        ("1500-99", None),
        ("1808/09", 1808),
        ("43831.1523", None),
        ("Die Reise nach Italien. 1816", 1816),
    ],
)
def test_the_dates_of_editors(date, year):
    assert year_of(date) == year


@pytest.mark.parametrize("old_mac", [False, True])
@pytest.mark.parametrize("column", ["Jahr", "Datum"])
def test_a_year_that_is_formatted_as_a_date_is_refused(tmp_path, column, old_mac):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"date_1904": old_mac}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [column, "text"])
        sheet.write_row(1, 0, [1780, "Ja."], book.add_format({"num_format": "dd.mm.yyyy"}))
    with pytest.raises(UserError, match=r"line 2: .*1780 formatted as a date"):
        list(read_paragraphs(tmp_path / "a.xlsx"))


def test_an_opening_quotation_mark_swallows_no_rows(tmp_path):
    table = 'doc_id\ttext\na\t"Komm her.\na\tBleib.\nb\tGeh."\n'
    assert texts(tmp_path, "a.tsv", table) == ['"Komm her.', "Bleib.", 'Geh."']


def test_a_spreadsheet_cell_with_a_line_break(tmp_path):
    table = saved([["doc_id", "text"], ["a", "Eins\nzwei."], ["b", "Drei."]], delimiter="\t")
    assert texts(tmp_path, "a.tsv", table) == ["Eins zwei.", "Drei."]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.csv",
            'text\n"Ja, so."\nNein, nie.\n"Er kam\nher."',
            ["Ja, so.", "Nein, nie.", "Er kam her."],
        ),
        ("a.txt", 'year\ttext\r\n1700\t"Ja, so."\r\n', ["Ja, so."]),
        ("a.txt", '"text"\n"1" "Ja, \\"so\\"."\n"2" "a\\b"\n', ['Ja, "so".', "a\\b"]),
        ("a.tsv", 'text\tyear\n"Er kam\nher."\t1520\nNA\t1520\n', ["Er kam her."]),
        ("a.tsv", 'year\ttext\n1700\t"Ja."\n1700\tEr rief "nein".\n', ['"Ja."', 'Er rief "nein".']),
        ("a.txt", 'text\n"Ja, so."\nNein.\n', ["Ja, so.", "Nein."]),
        ("a.tsv", "year\ttext\n1520\tEr kam\nher.\n1521\tJa.", ["Er kam her.", "Ja."]),
        (
            "a.tsv",
            "text\tyear\nEr kam\nher.\t1520\nJa.\nNein.\t1521",
            ["Er kam her.", "Ja.", "Nein."],
        ),
        (
            "a.tsv",
            "id\ttext\tyear\na\tJa.\nNein.\t1520\nb\tSo.\nc\tGut.",
            ["Ja. Nein.", "So.", "Gut."],
        ),
        ("a.csv", '"text"\n"C:\\"\n', ["C:\\"]),
    ],
)
def test_quoting_is_undone_where_a_program_has_quoted(tmp_path, name, content, expected):
    assert texts(tmp_path, name, content) == expected


def test_a_workbook_keeps_the_lines_of_a_cell_and_the_numbers_of_its_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", "Eins.\n\nZwei.", "MÃ¤g-\nde"])
    rows = [(each.document.doc_id, each.text) for each in read_paragraphs(tmp_path / "a.xlsx")]
    assert rows == [("a:2", "Eins."), ("a:2", "Zwei."), ("a:3", "Mägde")]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-8"])
@pytest.mark.parametrize(
    "text",
    [
        "Bäcker",
        "Lehrer\nSchüler\nKöchin\n",
        "Ärztin\nArzt",
        "name: Mägde",
        "ÄRZTE ÜBEN",
        "„Ja“ – so.",
        "groß",
    ],
)
def test_even_a_short_list_is_decoded(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_text(text, encoding)
    assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize("wrong", ["utf-8", "cp1252", "latin-1", "mac_roman"])
def test_text_that_was_encoded_twice_keeps_its_old_spelling(tmp_path, wrong):
    text = "„Die Ma\u0364gde ſind ſo groß“ – »Ä« daß… Mägde"
    twice = "".join(bytes([byte]).decode(wrong, "ignore") or chr(byte) for byte in text.encode())
    (tmp_path / "a.txt").write_text(f"Süß: {text if wrong == 'utf-8' else twice}", "utf-8")
    assert read_text(tmp_path / "a.txt") == f"Süß: {text}"


def test_xml_and_json_that_were_encoded_twice(tmp_path):
    assert texts(tmp_path, "a.xml", tei("<p>MÃ¤gde</p>")) == ["Mägde"]
    assert texts(tmp_path, "a.jsonl", json.dumps({"text": "MÃ¤gde"})) == ["Mägde"]


def test_another_encoding_is_refused_until_it_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("Die Mägde grüßen.", "cp850")
    with pytest.raises(UserError, match="setting encoding"):
        list(read_paragraphs(tmp_path / "a.txt"))
    [paragraph] = read_paragraphs(tmp_path / "a.txt", Reading(encoding="cp850"))
    assert paragraph.text == "Die Mägde grüßen."
    with pytest.raises(ValueError, match="is no encoding"):
        Reading(encoding="rot13")


CONCORDANCES = {
    "sketch.csv": '"corpus","a"\n"query","[word=""Arzt""]"\n"Reference","Left","Kwic","Right"\n'
    '"doc.id=a,doc.year=2020","Neues </s><s> Jeder","Arzt",", der kommt </s>"\n'
    '"b","<s> Die","Arzt",": innen auch ."\n',
    "nosketch.txt": "# Corpus: a\n# Hits: 2\n# Query: Arzt\n\n"
    "a\tNeues </s><s> Jeder < Arzt > , der kommt\n2\tb\tDie < Arzt > : innen auch .\n",
    "antconc-4.txt": "File\tLeft Context\tHit\tRight Context\n"
    "a\tNeues Jeder\tArzt\t, der kommt\nb\tDie\tArzt\t:innen auch.\n",
    "antconc-3.txt": "1\tNeues Jeder Arzt, der kommt\ta.txt\t0\t1\n"
    "2\tDie Arzt:innen auch.\tb.txt\n",
    "cqpweb.txt": "Number of hit\tText ID\tContext before\tQuery item\tContext after\tJahr\n"
    "1\ta\tNeues Jeder\t<<< Arzt >>>\t, der kommt\t2020\n2\tb\tDie\tArzt\t: innen auch .\t\n",
    "cqpweb-listed.txt": "Your query\n\n1. Number of hit\n2. Text ID\n3. Concordance line\n\n"
    "1\ta\tNeues Jeder <<< Arzt >>> , der kommt\n2\tb\tDie <<< Arzt >>> : innen auch .\n",
    "cqpweb-lines.txt": "Number of hit\tText ID\tConcordance line\n"
    "1\ta\tNeues Jeder <<< Arzt >>> , der kommt\n2\tb\tDie Arzt : innen auch .\n",
    "cqpweb-bare.txt": "1\ta\tNeues Jeder\t<<< Arzt >>>\t, der kommt\tx\n"
    "2\tb\tDie <<< Arzt >>> : innen auch .\n",
}


@pytest.mark.parametrize("name", CONCORDANCES)
def test_a_hit_is_a_paragraph_of_its_source(tmp_path, name):
    rows = read(tmp_path, name, CONCORDANCES[name])
    assert [row[-1] for row in rows] == ["Neues Jeder Arzt, der kommt", "Die Arzt:innen auch."]
    assert [row[0].removesuffix(".txt") for row in rows] == ["a", "b"]
    assert [row[1] for row in rows] == [2020 if "2020" in CONCORDANCES[name] else None, None]
    assert not any(each.may_run_on for each in read_paragraphs(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Partei,text\nSPD,Ja."),
        ("a.csv", "Partei,left,node,right\nSPD,Der,Arzt,kam."),
        ("a.csv", "Partei,Bibl,Hit\nSPD,Heft,Der Arzt kam."),
        ("a.vrt", '<text id="a" partei="SPD">\nJa\tja\n</text>\n'),
        ("a.conllu", "# newdoc id = a\n# meta::partei = SPD\n# sent_id = 1\n" + token(1, "Ja")),
    ],
)
def test_further_columns_are_metadata(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    [paragraph] = read_paragraphs(tmp_path / name)
    assert paragraph.document.metadata == {"partei": "SPD"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "id\tsentence\n1\tEs war.", 'header row with "text"'),
        ("a.tsv", "year\ttext\n1500-1549\tEs war.", 'line 2: "1500-1549" is not one year'),
        ("a.tsv", "year\ttext\n43831\tEs war.", "is not one year"),
        ("a.tsv", "year\ttext\n1.3.45\tEs war.", "is not one year"),
        ("a.csv", "year,text\n1545,Es war, wie es war.", "line 2: 3 cells"),
        ("a.csv", 'year,text\n1545,"Es war.\n1546,Es ist.', "line 2: a cell opens with a quot"),
        ("a.tsv", "text\ttext\na\tb", "two columns"),
        ("a.tsv", "doc_id\ttext\na\tEins.\n\tZwei.", "line 3: doc_id is empty"),
        ("a.tsv.xz", lzma.compress(TSV.encode())[:60], "cannot be read"),
        ("a.txt", bytes(range(256)), "is not text"),
        ("a.txt", "Ja.\nNein.\0", "line 2 has a null character"),
        ("a.docx", "", "not in a format"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, name, content)


WORD = st.text('abcÄöß";,.', min_size=1, max_size=6).map(lambda letters: f"w{letters}")
CELLS = st.lists(st.lists(WORD, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=6)


@given(CELLS, st.sampled_from("\t;,"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_what_a_spreadsheet_writes_comes_back(tmp_path_factory, cells, separator, encoding):
    table = saved([["doc_id", "text"], *(["d", cell] for cell in cells)], delimiter=separator)
    assert texts(tmp_path_factory.mktemp("table"), "a.csv", table.encode(encoding)) == cells


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Eins.\nZwei.\n\n\nDrei.\n", ["Eins. Zwei.", "Drei."]),
        ("Eins.\nZwei.\nDrei.", ["Eins.", "Zwei.", "Drei."]),
        ("Da kam der Lehrer\nHans Berg und\nlachte.", ["Da kam der Lehrer Hans Berg und lachte."]),
        (
            "Die Lehrer-\nin im Lehrer-\nund SPD-\nZimmer.",
            ["Die Lehrerin im Lehrer- und SPD-Zimmer."],
        ),
        (
            "Beim Minister\nAnna Berg sprach gestern lange mit ihm über die Lage und\nging.",
            ["Beim Minister", "Anna Berg sprach gestern lange mit ihm über die Lage und ging."],
        ),
        ("id\ttext\n7\tEs war.", ["Es war."]),
        ("1\tEs war\n2\tund ist.\n", ["Es war", "und ist."]),
        ("Die Lehrer\xadin\u200b kam\xa0 her.", ["Die Lehrerin kam her."]),
        ("Titel\n\n" + ("Ja. " * 60 + "\n") * 2, ["Titel", *[" ".join(["Ja."] * 60)] * 2]),
    ],
)
def test_paragraphs_of_plain_text(tmp_path, content, expected):
    assert texts(tmp_path, "a.txt", content) == expected


@pytest.mark.parametrize(("name", "year"), [("faust_1808", 1808), ("1500-1549", None), ("a", None)])
def test_a_text_file_is_dated_by_the_one_year_in_its_name(tmp_path, name, year):
    assert read(tmp_path, f"{name}.txt", "Es war.") == [(name, year, "", "Es war.")]


def test_blocks_of_a_long_text_file_stand_in_for_documents(tmp_path):
    (tmp_path / "a.txt").write_text("Es war.\n\n" * 120)
    parts = [each.document.part for each in read_paragraphs(tmp_path / "a.txt")]
    assert parts == [0] * 50 + [1] * 50 + [2] * 20


def test_files_come_once_and_in_order_whatever_the_folder_is_called(tmp_path):
    folder = tmp_path / "texts [2020]"
    folder.mkdir()
    for name in ("b.txt", "a.txt", ".DS_Store"):
        (folder / name).write_text("Es war.")
    found = find_files([folder / "*.txt", folder, folder / "a.txt"], AS_IT_COMES).files
    assert [path.name for path in found] == ["a.txt", "b.txt"]


@pytest.mark.whole_run
def test_a_config_is_no_text_whatever_its_name(tmp_path):
    (tmp_path / "config.txt").write_text("name: a\nmodern:\n  # Mine\n  files: [a.txt]\n")
    assert [each.skipped for each in read_files([tmp_path / "config.txt"])] == ["a config"]


def test_the_command_prints_a_paragraph_a_line(tmp_path):
    (tmp_path / "a.tsv").write_text(TSV, "utf-8")
    rows = [json.loads(line) for line in genuslab("corpus", tmp_path).stdout.splitlines()]
    assert [(r["doc_id"], r["year"], r["title"], r["text"]) for r in rows] == EXPECTED
    assert rows[0]["genre"] == "prose"
    last = json.loads(genuslab("corpus", tmp_path, "--tokens").stdout.splitlines()[-1])
    assert last["sentences"] == [["Der", "Bäcker", "grüßt", "."]]
    assert "No file matches" in genuslab("corpus", tmp_path / "b.tsv", status=2).stderr


@pytest.mark.real_data
@pytest.mark.parametrize(
    ("name", "rows", "documents"), [("10kgnad", 1028, 1028), ("klexikon", 20_502, 2898)]
)
def test_real_tables_have_the_sizes_that_their_notes_give(name, rows, documents):
    paragraphs = list(read_paragraphs(DATA / "modern" / f"{name}.tsv.xz"))
    assert len(paragraphs) == rows
    assert len({each.document.doc_id for each in paragraphs}) == documents
