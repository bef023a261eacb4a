"""What is past a limit is refused quickly, and what is large but ordinary is read in pieces."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
import stat
import subprocess
import sys
import tarfile
import tempfile
import time
import tracemalloc
import unicodedata
import zipfile
from collections import deque

import pytest
import xlsxwriter
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, read_paragraphs
from support.corpus_files import COSMAS, tei, token, zipped

from genuslab import UserError
from genuslab.annotation.sheet import write_sheet
from genuslab.corpus.paragraph import clean
from genuslab.corpus.readers import open_file
from genuslab.corpus.reading import read_files
from genuslab.files import limits
from genuslab.files import text as decoding
from genuslab.files.tables import read_rows
from genuslab.files.text import lines, read_text
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.finding import find_candidates
from genuslab.vectors.bert.loading import fetch_encoder
from genuslab.workflow.config_file import load_config

MEMORY = 600_000_000
SECONDS = 5
MEGABYTE = b"Es war. " * 125_000

CAPPED = """
import json, resource, sys, time
from pathlib import Path
from genuslab import UserError
from genuslab.workflow.config_file import load_config
from genuslab.corpus.reading import read_files

if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, [int(sys.argv[2])] * 2)
for path in Path(sys.argv[1]).iterdir():
    start, message = time.process_time(), ""
    try:
        if path.suffix == ".yaml":
            load_config(path)
        for contents in read_files([path]):
            sum(1 for _ in contents.paragraphs)
    except UserError as error:
        message = str(error)
    print(json.dumps([path.name, message, time.process_time() - start]))
"""


def saved(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def texts(path):
    return [paragraph.text for paragraph in read_paragraphs(path)]


def sheet_with_cell(row, column):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "Ja."])
        sheet.write(row, column, "x")
        sheet.write_blank(1_000_000, 16_000, None, book.add_format({"bold": True}))
    return content.getvalue()


def open_document(rows, columns, sheets=1):
    """Each sheet has one cell so far away, and LibreOffice's empty rows to the very end."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    gap = f'<table:table-cell table:number-columns-repeated="{columns}"/>'
    body = [
        (1, cell.format("text")),
        (rows, gap),
        (1, cell.format("Ja.") + gap + cell.format("")),
        (1_000_000, '<table:table-cell table:number-columns-repeated="16000"/>'),
    ]
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    table = "".join(row.format(*each) for each in body)
    tables = "".join(f'<table:table table:name="{n}">{table}</table:table>' for n in range(sheets))
    spaces = 'xmlns:office="o" xmlns:table="t" xmlns:text="x"'
    content = f"<office:document-content {spaces}>{tables}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def old_workbook(row, sheets):
    book, content = xlwt.Workbook(), io.BytesIO()
    for number in range(sheets):
        sheet = book.add_sheet(str(number))
        sheet.write(0, 0, "text")
        sheet.write(row, 0, "Ja.")
        sheet.write(0, 255, "notes")
    book.save(content)
    return content.getvalue()


def zip_of_blanks(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * 20_000_000)
    return content.getvalue()


def endless(compress, start=b""):
    """10 GB of text. All three formats allow one stream after another."""
    return compress(start) + compress(b"a" * 1_000_000) * 10_000


def tar_header(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info.tobuf()


def laughs(letter, encoding):
    entities = "".join(f'<!ENTITY {letter}{n + 1} "{f"&{letter}{n};" * 10}">' for n in range(9))
    start = f'<!DOCTYPE TEI [<!ENTITY {letter}0 "ha">{entities}]>'
    return (start + tei(f'<p n="&{letter}9;">&{letter}9;</p>')).encode(encoding)


def aliases(template):
    steps = (f"a{n + 1}: &a{n + 1} {template.format(f'*a{n}, ' * 9)}\n" for n in range(12))
    return "a0: &a0 {x: 1}\n" + "".join(steps)


EXPANDS = "bytes unpack to .* the limit is 300 times"
PAST_A_LIMIT = {
    "line.txt": (lambda: b"Ja.\n" + MEGABYTE * 51, "line 2: it has 50,.* limit is 50,000,000"),
    "entry.json": (lambda: b'[{"text": "' + MEGABYTE * 51, "an entry has .* 50,000,000"),
    "node.xml": (lambda: b"<TEI><p>" + MEGABYTE * 51, "without a tag, .* 50,000,000"),
    "sentence.conllu": (lambda: token(1, "a" * 999) * 11_000, "sentence's lines .* 10,000,000"),
    "webanno.tsv": (
        lambda: "#FORMAT=WebAnno TSV 3.2\n\n" + f"1-1\t0-1\t{'a' * 999}\n" * 11_000,
        "sentence's lines .* 10,000,000",
    ),
    "deep.xml": (lambda: tei("<hi>" * 999 + "</hi>" * 999), "nested .* limit is 200"),
    "deeper.xml": (lambda: tei("<hi>" * 999_999), "nested .* limit is 200"),
    "laughs.xml": (lambda: laughs("a", "utf-8"), "no entity of HTML"),
    "laughs-umlaut.xml": (lambda: laughs("ä", "utf-8"), "no entity of HTML"),
    "laughs-utf-16.xml": (lambda: laughs("a", "utf-16"), "no entity of HTML"),
    "deep.jsonl": (lambda: '{"a":' * 200 + "1" + "}" * 200, "nested .* limit is 100"),
    "deeper.json": (lambda: "[" * 999_999, "nested .* limit is 100"),
    "keys.jsonl": (
        lambda: "".join(f'{{"text": "Ja", "{n}": 1}}\n' for n in range(11_000)),
        "different keys, but the limit is 10,000",
    ),
    "endless.txt.gz": (lambda: endless(gzip.compress), EXPANDS),
    "endless.tsv.bz2": (lambda: endless(bz2.compress, b"text\n"), EXPANDS),
    "endless.xml.xz": (lambda: endless(lzma.compress, b"<TEI>"), EXPANDS),
    "endless.tgz": (lambda: endless(gzip.compress, tar_header("a.txt", size=10**10)), EXPANDS),
    "blanks.zip": (lambda: zip_of_blanks("a.txt"), EXPANDS),
    "blanks.xlsx": (lambda: zip_of_blanks("xl/sharedStrings.xml"), EXPANDS),
    "far.xlsx": (lambda: sheet_with_cell(899_999, 99), "row 900,000 and column 100, .* 30,000,000"),
    "farthest.xlsx": (lambda: sheet_with_cell(2**20 - 1, 2**14 - 1), "column 16,384, .*stray cell"),
    "far.ods": (lambda: open_document(999_998, 58), "row 1,000,000 and column 60, .*stray cell"),
    "sheets.ods": (lambda: open_document(999_998, 18, sheets=9), "40,000,000 or more cells"),
    "far.xls": (lambda: old_workbook(65_535, sheets=6), "row 65,536 and column 256, .*stray"),
    "aliases.yaml": (lambda: aliases("[{}]"), "line 6: with its aliases .* limit is 100,000"),
    "merges.yaml": (lambda: aliases("{{<<: [{}]}}"), "with its aliases .* limit is 100,000"),
    "circle.yaml": (lambda: "name: &a [*a]", "within its own anchor"),
    "deep.yaml": (lambda: "name: " + "[" * 999, "nested .* limit is 30"),
    "corpus.yaml": (lambda: MEGABYTE * 3, "limit is 2,000,000"),
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """The message and the seconds for each file, from one process with little memory."""
    with tempfile.TemporaryDirectory(dir=tmp_path_factory.getbasetemp()) as folder:
        for name, (content, _) in PAST_A_LIMIT.items():
            saved(tmp_path_factory.getbasetemp() / folder / name, content())
        command = [sys.executable, "-c", CAPPED, folder, str(MEMORY)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return {name: rest for name, *rest in map(json.loads, done.stdout.splitlines())}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_refused_quickly_in_little_memory(capped, name):
    message, seconds = capped[name]
    assert name in message
    assert re.search(PAST_A_LIMIT[name][1], message)
    assert seconds < SECONDS


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("ARCHIVE_MEMBERS", "a.zip", zipped({f"{n}.txt": "" for n in range(11)})),
        ("ARCHIVE_MEMBERS", "a.tar", tar_header("a.txt") * 11 + bytes(1024)),
        ("HELD_CHARACTERS", "a.xml", tei("<p>Ja.</p>")),
        ("HELD_CHARACTERS", "a.xlsx", sheet_with_cell(2, 0)),
        ("HELD_CHARACTERS", "a.json", '{\n"text": "Ja."}'),
        ("HELD_CHARACTERS", "a.txt", COSMAS),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_limits_too_high_to_reach_in_a_test(tmp_path, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(UserError, match=r"the limit is 10\. Split it"):
        texts(saved(tmp_path / name, content))


def test_what_is_just_within_the_limits_is_read(tmp_path):
    assert texts(saved(tmp_path / "a.xml", tei("<w>" * 199 + "Ja" + "</w>" * 199))) == ["Ja"]
    deep = '{"text": "Ja", "a":' * 100 + "1" + "}" * 100
    assert texts(saved(tmp_path / "a.jsonl", deep)) == ["Ja"]
    assert texts(saved(tmp_path / "a.xlsx", sheet_with_cell(9999, 0))) == ["Ja.", "x"]
    assert texts(saved(tmp_path / "a.xls", old_workbook(99, sheets=1))) == ["Ja."]
    assert texts(saved(tmp_path / "a.ods", open_document(9999, 9))) == ["Ja."]
    config = "name: a\nmodern: &both {files: a.txt}\nhistorical: {<<: *both, layer: lemma}"
    assert load_config(saved(tmp_path / "a.yaml", config)).historical.files == [tmp_path / "a.txt"]


def test_the_manual_states_each_limit():
    manual = (ROOT / "docs" / "limits.md").read_text("utf-8")
    for name, value in vars(limits).items():
        assert not name.isupper() or name.startswith("_") or f" {value:,} " in manual, name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_entity_does_not_fetch_a_file(tmp_path, encoding):
    other = saved(tmp_path / "other.txt", "Privat")
    content = f'<!DOCTYPE TEI [<!ENTITY a SYSTEM "{other.as_uri()}">]>{tei("<p>&a;</p>")}'
    with pytest.raises(UserError, match="&a; is no entity of HTML"):
        texts(saved(tmp_path / "a.xml", content.encode(encoding)))


def test_an_archive_writes_nothing_and_follows_no_link(tmp_path, monkeypatch):
    folder, other = tmp_path / "corpus", saved(tmp_path / "other.txt", "Privat.")
    folder.mkdir()
    monkeypatch.chdir(folder)
    names = ["../other.txt", "../new.txt", str(tmp_path / "absolute.txt"), "up/new.txt"]
    with tarfile.open("a.tar", "w") as tar, zipfile.ZipFile("a.zip", "w") as zip_file:
        links = [("up", tarfile.SYMTYPE, ".."), ("soft.txt", tarfile.SYMTYPE, str(other))]
        for name, kind, target in [*links, ("hard.txt", tarfile.LNKTYPE, str(other))]:
            link, entry = tarfile.TarInfo(name), zipfile.ZipInfo(name)
            link.type, link.linkname, entry.external_attr = kind, target, stat.S_IFLNK << 16
            tar.addfile(link)
            zip_file.writestr(entry, target)
        for name in names:
            info = tarfile.TarInfo(name)
            info.size = 3
            tar.addfile(info, io.BytesIO(b"Ja."))
            zip_file.writestr(name, "Ja.")
    before = sorted(tmp_path.rglob("*"))
    for archive in folder.iterdir():
        read = {
            c.file.member: c.skipped or [p.text for p in c.paragraphs]
            for c in read_files([archive])
        }
        links = dict.fromkeys(["up", "soft.txt", "hard.txt"], "a link, which is not followed")
        assert read == links | {name: ["Ja."] for name in names}
    assert (sorted(tmp_path.rglob("*")), other.read_text()) == (before, "Privat.")


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(decoding, "CHUNK", 4096)
    monkeypatch.setattr(open_file, "HEAD_BYTES", 4096)
    monkeypatch.setattr(open_file, "SPOOLED_IN_MEMORY", 4096)
    monkeypatch.setattr(limits, "PARAGRAPH_CHARACTERS", 20_000)


WORD = "Mägde" * 500
STREAMED = {
    "a.tsv": ("text\n", f"{WORD}\n", ""),
    "a.csv.gz": ("year,text\n", f'1808,"{WORD}"\n', ""),
    "dwds.csv": ("Bibl;Hit\n", f"Heft;Die {WORD}\n", ""),
    "korap.csv": ("leftContext,Match,rightContext\n", f"Die,{WORD},.\n", ""),
    "cosmas.txt": ("", f"{COSMAS}<B>{WORD}</>\n\n", ""),
    "a-sentences.txt": ("", f"1\t{WORD}\n", ""),
    "paragraphs.txt": ("", f"{WORD}\n\n", ""),
    "lines.txt": ("", f"{WORD}\n", ""),
    "a.conllu": ("# newpar\n", f"{token(1, WORD)}\n", ""),
    "a.vrt": ("", f"{WORD}\tNN\n", ""),
    "webanno.tsv": ("#FORMAT=WebAnno TSV 3.2\n\n", f"1-1\t0-1\t{WORD}\n\n", ""),
    "a.jsonl": ("", f'{{"text": "{WORD}"}}\n', ""),
    "one-line.json": ("[", f'{{"text": "{WORD}"}}, ', '{"text": ""}]'),
    "one-line.xml": (
        "<teiCorpus>",
        tei(f"<p>{WORD.replace('ä', '&auml;', 1)}</p>"),
        "</teiCorpus>",
    ),
}


@pytest.mark.parametrize("name", STREAMED)
def test_a_file_is_never_in_memory_whole(tmp_path, small_pieces, name):
    start, unit, end = STREAMED[name]
    content = (start + unit * 400 + end).encode()
    path = saved(tmp_path / name, gzip.compress(content) if name.endswith("gz") else content)
    assert " ".join(texts(path)).count(WORD) == 400
    tracemalloc.start()
    deque(read_paragraphs(path), 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(content) / 2


PIECES = st.sampled_from(["a", " ", "\n", "\r", "\r\n", "ä.", "a\u0308", "\u2028.", "😀."])


@given(st.lists(PIECES, max_size=60), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_no_cut_between_chunks_changes_a_line(pieces, encoding):
    text = "Die Mägde kamen. " + "".join(pieces)
    content = text.encode(encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "CHUNK", 16)
        found = list(decoding.LongText(lambda at, size: content[at : at + size], "a").lines())
    assert found == list(lines(unicodedata.normalize("NFC", text)))


def test_no_cut_between_chunks_changes_json_or_xml(tmp_path, monkeypatch):
    records = [{"text": f"Mägde {n} 😀", "year": 1800 + n, "a": [None, -1.5e3]} for n in range(9)]
    body = "<p>die M&auml;gde <!-- a &own; b --> und <![CDATA[ a &own; b ]]> kamen</p>" * 9
    json_list = saved(tmp_path / "a.json", json.dumps(records, indent=1))
    broken = saved(tmp_path / "b.json", json_list.read_text().replace("1807", "18 07"))
    xml = saved(tmp_path / "a.xml", tei(body, attributes='xml:id="1"'))
    for size in range(20, 60):
        monkeypatch.setattr(decoding, "CHUNK", size)
        monkeypatch.setattr(open_file, "HEAD_BYTES", size + 50)
        assert texts(json_list) == [record["text"] for record in records]
        assert texts(xml) == ["die Mägde und a &own; b kamen"] * 9
        with pytest.raises(UserError, match="entry 8: this is not JSON"):
            texts(broken)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [4095, 8191, 50_000])
def test_the_first_umlaut_may_come_late(tmp_path, small_pieces, encoding, before):
    text = ("Es war. " * 9000)[:before] + "ä" + " Es war." * 2000 + " Grüße"
    assert read_text(saved(tmp_path / "a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize("between", [0, 9, 5000])
@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_a_byte_of_another_encoding_is_named_with_its_line(tmp_path, small_pieces, between, end):
    content = end.join(["Mägde".encode(), *[b"Es war."] * between, "Mägde".encode("cp1252")])
    message = f"line {between + 2} has the byte 0xe4, but other lines are in UTF-8"
    with pytest.raises(UserError, match=message):
        texts(saved(tmp_path / "a.txt", content))


def test_utf_8_that_follows_windows_1252_is_mended(tmp_path, small_pieces):
    content = "Mägde\n".encode("cp1252") + b"Es war.\n" * 5000 + "Mägde".encode()
    assert read_text(saved(tmp_path / "a.txt", content)).count("Mägde") == 2


def test_old_letters_are_not_taken_for_windows_1252(tmp_path):
    text = "1\tſo\tſo\t_\t_\n2\tſey\tſeyn\t_\t_\n3\tÆſ\t¶\t_\t_\n"
    assert read_text(saved(tmp_path / "a.txt", text)) == text


def test_no_room_to_unpack(tmp_path, small_pieces, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(UserError, match="Set TMPDIR"):
        texts(saved(tmp_path / "a.txt.gz", gzip.compress(MEGABYTE)))


@given(st.text(" a\t\xa0\xad\u200b\ufeff"))
def test_clean_text_by_the_short_way_and_the_long(text):
    assert clean(text).removesuffix("\xad") == " ".join(
        re.sub("[\xad\u200b\ufeff]", "", text).split()
    )


N = 200_000
ONCE_SLOW = {
    "book.txt": "Es war, und es ist; " * N,
    "gap.xml": tei(f'<p>a{" " * N}b<lb break="no"/>c <w>d{" " * N}e</w></p>'),
    "tag.vrt": f"<text {'a' * N}>\nJa\tja\n",
    "sources.txt": f"{COSMAS}<B>Ja</> {'(A/B.1 Ja ' * (N // 50)}",
    "heading.txt": f"{COSMAS}<B>Ja</>\n" + "     a: b\n" * 40 + f"Ende.\nEnde.\n{'_' * 80}\n",
    "columns.csv": ",".join(["text", *map(str, range(20_000))]) + "\nJa",
}


@pytest.mark.parametrize("name", ONCE_SLOW)
def test_long_runs_take_linear_time(tmp_path, name):
    start = time.process_time()
    assert texts(saved(tmp_path / name, ONCE_SLOW[name]))
    assert time.process_time() - start < 2


@pytest.mark.parametrize("stop", [".", ""])
def test_a_book_on_one_line_fits_the_annotation_sheet(tmp_path, shard_of, stop):
    draw = random.Random(0)
    sentences = (f"Es regnet seit {draw.randrange(999)} Tagen{stop}" for _ in range(9000))
    shards = [shard_of([" Der Arzt kam ".join([" ".join(sentences)] * 2)])]
    mentions = find_candidates(shards, ["Arzt"], 9, 1)
    start = mentions["sentence"].str.find("Arzt")
    mentions = mentions.assign(start=start, end=start + 4, form="Arzt", number="", evidence="")
    [context] = text_contexts(mentions, shards, [])["paragraph"]
    assert 10_000 < len(context[0]) < 20_000
    write_sheet(tmp_path / "a.xlsx", mentions.assign(**{"class": ""}), [context], guess=False)
    [(_, row)] = read_rows(tmp_path / "a.xlsx", ["id", "left"])
    assert row["left"].endswith(" Der") and row["right"].startswith("kam Es regnet")
    assert max(map(len, row.values())) < 500


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.conllu", token("²-²", "Ja") + token("9" * 5000, "nein"), ["Ja nein"]),
        ("a.conllu", f"# global.columns =\n{token(1, 'Ja')}", ["Ja"]),
        ("a.vrt", f"&#{'9' * 5000};\tx\n", [f"&#{'9' * 5000};"]),
        ("a.json", f'[{{"text": "Ja\\ud83d", "year": NaN, "id": {"9" * 5000}}}]', ["Ja?"]),
        ("a.jsonl", '{"text": "Ja", "year": NaN}\n{"text": NaN}', ["Ja"]),
        ("a.jsonl", f'{{"text": "Ja", "\\ud800": {"9" * 5000}}}', ["Ja"]),
        (
            "a.json",
            '{"koral": 1, "meta": 1, "matches": [{"snippet": "Ja\\ud800", "fields": 1}]}',
            ["Ja?"],
        ),
    ],
    ids=lambda value: str(value)[:10],
)
def test_odd_values_are_read(tmp_path, name, content, expected):
    assert texts(saved(tmp_path / name, content)) == expected


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("seed: !!int x", "A config is YAML"),
        ("seed: !!bool x", "A config is YAML"),
        ('seed: "\\UFFFFFFFF"', "A config is YAML"),
        ("seed: \x01", "unacceptable character"),
        ("seed: !!python/object/apply:os.getpid []", "could not determine a constructor"),
        ("cache: ~no-such-user/a", "Write ~/"),
        (f"seed: {'a' * 9999}", "^.{,400}$"),
    ],
    ids=lambda value: value[:16],
)
def test_odd_values_in_a_config(tmp_path, setting, message):
    with pytest.raises(UserError, match=message):
        load_config(saved(tmp_path / "a.yaml", f"name: a\nmodern: {{files: a}}\n{setting}"))


def test_an_encoders_pickled_weights_are_not_opened(tmp_path):
    (tmp_path / "pytorch_model.bin").write_bytes(b"")
    with pytest.raises(UserError, match="only as a pickle"):
        fetch_encoder(str(tmp_path), tmp_path)
