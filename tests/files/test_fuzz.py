"""A damaged file gives a result or a UserError, and soon.

For a longer search: FUZZ_ROUNDS=2000 FUZZ_SEED=1 pytest tests/test_fuzz.py
"""

import gzip
import io
import json
import os
import random
import re
import time
import zipfile
from contextlib import suppress
from typing import get_args

import pytest
import xlsxwriter
from support import DATA, ROOT, read_paragraphs
from support.corpus_files import (
    COSMAS,
    DTA,
    REF,
    ROWS,
    TSV,
    cora,
    saved,
    tarred,
    tei,
    token,
    zipped,
)

from genuslab import UserError
from genuslab.annotation.labels import read_labels
from genuslab.config.corpus import Format, Reading
from genuslab.corpus.files import find_files
from genuslab.corpus.metadata import Metadata
from genuslab.corpus.reading import AS_IT_COMES, read_files
from genuslab.corpus.targets import read_targets
from genuslab.files import ratings
from genuslab.mentions.noun_list import read_nouns
from genuslab.workflow.config_file import load_config

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 30))
SEED = os.environ.get("FUZZ_SEED", "0")
SECONDS = 2

PIECES = [
    *(bytes([byte]) for byte in b"\0\x01\t\n\r \"'#&(),-./:;<=>[\\]_{|}~*!?%\x81\xe4\xff"),
    *(each.encode() for each in ["²", "٣", "\u0308", "\xad", "\ufeff", "\u2028", "\x85", "İ", "ſ"]),
    *b"null true [] {} [[]] -1 0 1e999 0x_ NaN <a> </a> <!-- <![CDATA[ <?x?> &x; &#0;".split(),
    *rb'"\ud800" "\0" "\UFFFFFFFF" "" !!int !!bool !!set !!binary &a *a <<: ~nobody/'.split(),
    b"9" * 5000,
    b"\n\n",
]
_ITEM = re.compile(rb'"[^"\n]*"|[\w\x80-\xff]+|\[[^][]*]|\{[^{}]*}')


def mutated(content, draw):
    for _ in range(draw.choice([1, 1, 2, 5])):
        start = draw.randint(0, len(content))
        end = start + draw.choice([0, 1, 1, 5, 50])
        if draw.random() < 0.5 and (item := _ITEM.search(content, start)):
            start, end = item.span()
        elsewhere = draw.randint(0, len(content))
        piece = draw.choice([*draw.choices(PIECES, k=4), b"", content[elsewhere:][:40]])
        if draw.random() < 0.1:
            # Long enough for a quadratic pattern to be felt.
            piece = draw.choice([piece, content[start:end]])
            piece *= 40_000 // (len(piece) + 1)
        content = content[:start] + piece + (content[end:] if draw.random() < 0.95 else b"")
    return content


def with_a_part_mutated(content, draw):
    """Otherwise nearly every change to a zip file would stop at its checksum."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = draw.choice([name for name in parts if not re.search("theme|docProps", name)])
    return zipped(parts | {name: mutated(parts[name], draw)})


def workbook(rows):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def corpus(path, draw):
    layer = draw.choice(["form"] * 4 + ["lemma", "normalised"])
    format = draw.choice([None] * 100 + list(get_args(Format)))
    for contents in read_files(
        find_files([path], AS_IT_COMES).files, Reading(layer=layer, format=format)
    ):
        for paragraph in contents.paragraphs:
            document = paragraph.document
            assert paragraph.text.split(" ") == paragraph.text.split()
            assert " ".join(paragraph.sentences) in ("", paragraph.text)
            # What cannot be encoded cannot be stored.
            fields = [paragraph.text, document.doc_id, document.title, document.metadata]
            json.dumps(fields, ensure_ascii=False).encode()


def config(path, _):
    settings = load_config(path)
    for files in (each.files for each in (settings.modern, settings.historical) if each):
        find_files([each for each in files if isinstance(each, type(path))], AS_IT_COMES)


def quick_annotator(path, _):
    (path.parent / "docs").mkdir(exist_ok=True)
    (path.parent / "docs" / "a.txt").write_text("Der Lehrer kam\nEin Arzt und ein Arzt\n")
    read_labels([path])


RECORD = {"doc_id": 1, "meta": {"year": 1808}, "year": "1808", "text": ["Ja.", "Mägde."]}
HIT = {"textSigle": "A/B/1", "snippet": "<mark>Ja</mark>", "fields": [{"key": "title", "value": 1}]}
LABELS = [["id", "class", "number"], ["m0123456789abcd-012345", "generic masculine", "sg"]]
CORPORA = {
    "tei.xml": tei(
        '<p><s><w lemma="a">Mäg-<lb/>de</w></s> &auml;'
        '<choice><reg>x</reg></choice> a <lb break="no"/></p>',
        '<bibl><date when="1808">16,1</date></bibl>',
    ),
    "i5.xml": "<idsCorpus><idsDoc><idsText><idsHeader><creatDate>1808</creatDate></idsHeader>"
    "<text><p>Ja</p></text></idsText></idsDoc></idsCorpus>",
    "tcf.xml": '<D-Spin><TextCorpus><text>Ja</text><tokens><token ID="a">Ja</token></tokens>'
    '<lemmas><lemma tokenIDs="a">ja</lemma></lemmas></TextCorpus></D-Spin>',
    "cora.xml": cora("1510\ntime: 16,1", "die magt kam"),
    "a.conllu": "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
    f"# newdoc id = a\n# newpar\n{token('1-2', 'Zum')}{token(1, 'Zu', 'zu')}{token(2, 'dem')}",
    "a.vrt": '<!-- #vrt positional-attributes: word lemma -->\n<text id="a" year="2001">\n<p>\n'
    "<s>\nJa\tja\n<g/>\n&#228;\t!\n</s>\n</p>\n</text>\n",
    "webanno.tsv": "#FORMAT=WebAnno TSV 3.2\n#T_SP=a.Lemma|value\n\n#Text=Ja\n1-1\t0-2\tJa\tja\n",
    "cosmas.txt": f"{COSMAS}die <B>Magd</> (A/B.1 Zeitung, 01.02.1997; Titel)\n\n{COSMAS}",
    "dwds.csv": "No.;Date;Bibl;Hit\r\n1;30.09.1968;Heft;Der Bäcker grüßt.\r\n",
    "korap.csv": "leftContext,Match,rightContext,textSigle,pubDate\ndie,Magd,kam,A/B/1,2017\n",
    "korap.json": json.dumps({"meta": {"totalResults": 1}, "matches": [HIT]}),
    "a-sentences.txt": "1\tJa.\n2\tNein.\n",
    "a.txt": "Titel\n\nDie Lehrer-\nin kam.\n\nJa.\n",
    "a.jsonl": f"{json.dumps(RECORD)}\n" * 2,
    "a.json": json.dumps([RECORD] * 2, indent=1),
    "a.tsv": TSV,
    "a.csv": saved(ROWS),
    "utf-16.tsv": TSV.encode("utf-16"),
    "a.tsv.gz": gzip.compress(TSV.encode(), mtime=0),
    "a.xlsx": workbook([*ROWS, ["b", 1545, True, 0.5, "Ja"]]),
    "a.zip": zipped(DTA),
    "a.tar": tarred(REF, "w")[:5120],
}
SAMPLES = {name: (content, corpus) for name, content in CORPORA.items()} | {
    "config.yaml": ("name: a\nseed: 1\nmodern:\n  files: [config.yaml]\nndl: {rate: 0.1}", config),
    "papers.yaml": ((ROOT / "config" / "papers.yaml").read_bytes(), config),
    "nouns.txt": ("# mine\nLehrer\nSPD-Chef\nArzt\n", lambda path, _: read_nouns(path)),
    # The hyphen loads the tokeniser before any time is taken.
    "targets.tsv": (
        "target\tspellings\nMagd\tmagt, dienst-magt\n",
        lambda path, _: read_targets(path),
    ),
    "ratings.csv": (
        "word;change\nMagd;0,5\nWeib;-1e2\n",
        lambda path, _: ratings.read_ratings(path, ratings.CHANGE),
    ),
    "files.csv": (
        "file,year,title\na.txt,1808,Faust\n",
        lambda path, _: Metadata(Reading(metadata=path)),
    ),
    "sheet.csv": (saved(LABELS), lambda path, _: read_labels([path])),
    "sheet.xlsx": (workbook(LABELS), lambda path, _: read_labels([path])),
    "data.tsv": (
        "guid\tsatzid\twort\tg\tm\tf\tpl\na.txt\t0\tLehrer\t1\t0\t0\t1\na.txt\t1\tArzt\t0\t1\t0\n",
        quick_annotator,
    ),
}


def fuzz(path, content, read, rounds):
    """The file that fails stays in the test's folder."""
    is_zip = zipfile.is_zipfile(io.BytesIO(content))
    for number in range(rounds):
        draw = random.Random(f"{SEED} {path.name} {number}")
        mutate = with_a_part_mutated if is_zip and number % 2 else mutated
        path.write_bytes(mutate(content, draw))
        start = time.process_time()
        with suppress(UserError):
            read(path, draw)
        assert time.process_time() - start < SECONDS


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(tmp_path, name):
    content, read = SAMPLES[name]
    content = content.encode() if isinstance(content, str) else content
    (tmp_path / name).write_bytes(content)
    if read is corpus:
        assert list(read_paragraphs(tmp_path / name))
    else:
        read(tmp_path / name, None)
    # Reading a list of nouns builds the index of the lexicon.
    fuzz(tmp_path / name, content, read, ROUNDS // 10 if name == "nouns.txt" else ROUNDS)


@pytest.mark.real_data
def test_damaged_real_files(tmp_path):
    samples = [path for path in sorted(DATA.glob("formats/*/*")) if path.suffix != ".md"]
    assert samples
    for path in samples:
        content = path.read_bytes()
        if path.suffix not in (".xml", ".json"):
            content = content[: content.rfind(b"\n", 0, 10_000)]
        fuzz(tmp_path / path.name, content, corpus, ROUNDS // 10)
