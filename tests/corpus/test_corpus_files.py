"""Folders, archives, metadata, duplicates and downloads."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest
from support import ROOT, genuslab
from support.corpus_files import DTA, REF, tarred, zipped

from genuslab import UserError
from genuslab.annotation.attaching import attach
from genuslab.annotation.judgement import mention_id
from genuslab.annotation.labels import read_labels
from genuslab.check.glance import glance
from genuslab.config.corpus import Corpus, Download, Reading
from genuslab.corpus.downloads import cached_path, fetch
from genuslab.corpus.files import find_files
from genuslab.corpus.reading import read_aloud, read_files
from genuslab.corpus.selection import copy_shard, copy_shards, select_documents
from genuslab.corpus.store import SENTENCES, Shard, all_documents
from genuslab.corpus.tokenising import write_shard
from genuslab.mentions.finding import index_of
from genuslab.studies.tables import load_tables
from genuslab.workflow import corpora
from genuslab.workflow.config_file import check_config, load_config

LEIPZIG = {
    f"deu_news_2015_1M/deu_news_2015_1M-{name}.txt": text
    for name, text in {
        "words": "1\tder\t9\n",
        "sentences": "1\tJa,\n2\tnein.\n",
        "co_n": "1\t2",
    }.items()
}


def test_archives_of_the_official_layouts(tmp_path):
    archives = {"ref.tar.gz": tarred(REF), "dta.zip": zipped(DTA), "news.tgz": tarred(LEIPZIG)}
    for name, content in archives.items():
        (tmp_path / name).write_bytes(content)
    read = {
        each.file.name: [(p.document.year, p.text) for p in each.paragraphs]
        for each in read_files(tmp_path / name for name in archives)
        if not each.skipped
    }
    assert read == {
        "F001.xml": [(1510, "die magt kam")],
        "F002.xml": [(1620, "das weyb ging")],
        "a_1669.TEI-P5.xml": [(1669, "Die Magd lacht.")],
        "b_1700.TEI-P5.xml": [(1700, "Die Magd lacht.")],
        "c.TEI-P5.xml": [(None, "Der Knecht schläft.")],
        "deu_news_2015_1M-sentences.txt": [(2015, "Ja,"), (2015, "nein.")],
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.zip", zipped(DTA)[:-30]), ("a.tgz", tarred(REF)[:-6]), ("a.tar", tarred(REF, "w")[:1024])],
    ids=["zip", "tgz", "tar"],
)
def test_half_an_archive_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match="cannot be read"):
        list(read_files([tmp_path / name]))


def test_the_jobs_of_a_large_archive_read_each_member_once(tmp_path, monkeypatch):
    (tmp_path / "a.zip").write_bytes(zipped(DTA))
    (tmp_path / "b.txt").write_text("Ja.")
    monkeypatch.setattr(corpora, "ARCHIVE_SHARE_BYTES", len(zipped(DTA)) // 3 + 1)
    batches = corpora.plan_corpus(Corpus(files=[tmp_path]), tmp_path).batches
    names = [c.file.member for b in batches for c in read_files(b.files, share=b.share)]
    assert len(batches) == 4
    assert sorted(names) == sorted([*DTA, ""])


def test_a_corpus_can_be_sampled_without_downloading(tmp_path):
    (tmp_path / "news.tar.gz").write_bytes(tarred(LEIPZIG))
    corpus = Corpus(files=[tmp_path / "news.tar.gz", "http://127.0.0.1:1/a.zip"])
    seen = glance(corpora.plan_corpus(corpus, tmp_path / "cache"), lambda year: None)
    assert (seen.files, seen.documents) == (1, {2015: 2})
    assert (len(seen.skipped), len(seen.not_downloaded)) == (2, 1)


def test_a_table_dates_the_files_beside_it_and_is_no_text(tmp_path, capsys):
    (tmp_path / "alt").mkdir()
    for name in ("Mägde_2020.txt", "b.txt", "alt/b.txt", "scan.pdf"):
        (tmp_path / name).write_text("Ja.")
    table = "Datei;Jahr;Autor\nmägde_2020;1545;Luther\nb.txt;;\nalt\\b.txt;1.3.1400;\nc;;\n"
    (tmp_path / "liste.csv").write_text(table, "cp1252")

    def documents(reading):
        return [each.document for each in read_aloud(find_files([tmp_path], reading), reading)]

    dated = documents(Reading(metadata=tmp_path / "liste.csv"))
    assert [each.year for each in dated] == [1545, 1400, None]
    assert dated[0].metadata["author"] == "Luther"
    assert [each.year for each in documents(Reading())] == [2020, None, None]
    said = capsys.readouterr().err
    assert "scan.pdf: not in a format" in said
    assert "Name it under metadata" in said
    assert 'liste.csv that match no file of the corpus: "c" (line 5).' in said


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def documents_in(folder, **settings):
    reading = Reading(**settings)
    return [each.document for each in read_aloud(find_files([folder], reading), reading)]


@pytest.mark.parametrize(("cell", "year"), [("NA", None), ("vor 1500", None), ("", 1523)])
def test_a_filled_cell_without_a_year_overrides_the_name(tmp_path, cell, year):
    written(tmp_path, {"brief_1523.txt": "Ja.", "m.csv": f"file,year\nbrief_1523.txt,{cell}\n"})
    assert documents_in(tmp_path, metadata=tmp_path / "m.csv")[0].year == year


@pytest.mark.parametrize("packed", [False, True])
def test_serial_numbers_are_no_years(tmp_path, packed):
    names = ["brief_0999", "brief_1523", "faust_1808", "faust_1832", "faust_2", "nr_1600"]
    files = {f"{name}.txt": "Ja." for name in names}
    written(tmp_path, {"a.tgz": tarred(files)} if packed else files)
    assert [each.year for each in documents_in(tmp_path)] == [None, None, 1808, 1832, None, None]


@pytest.mark.parametrize("files", [["a/b.txt", "c/b.txt"], ["b.txt", "b.txt.gz"]])
def test_a_row_of_metadata_that_fits_two_files_is_refused(tmp_path, files):
    written(tmp_path, {name: gzip.compress(b"Ja.") if "gz" in name else "Ja." for name in files})
    written(tmp_path, {"m.csv": "file,year\nb,1500\n"})
    with pytest.raises(UserError, match=r'the row "b" \(line 2\) fits 2 files'):
        documents_in(tmp_path, metadata=tmp_path / "m.csv")


@pytest.mark.parametrize("packed", ["", "all", "zeit"])
def test_folders_are_metadata(tmp_path, packed):
    files = {"zeit/2020/a_1999.txt": "Ja.", "zeit/2021/b.txt": "Nein.", "zeit/README.txt": "."}
    inner = {name.removeprefix("zeit/"): text for name, text in files.items()}
    archives = {"all": {"a.zip": zipped(files)}, "zeit": {"zeit.tar.gz": tarred(inner)}}
    documents = documents_in(written(tmp_path, archives.get(packed, files)), folders="Zeitung,Jahr")
    assert [(each.year, each.metadata) for each in documents] == [
        (2020, {"zeitung": "zeit"}),
        (2021, {"zeitung": "zeit"}),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"zeit/2020/a.txt": "Ja.", "2020/b.txt": "Ja."}, "equally deep"),
        ({"a.zip": zipped({"zeit/2020/a.txt": "Ja.", "2020/b.txt": "Ja."})}, "equally deep"),
        ({"2020/zeit/a.txt": "Ja."}, 'with folders paper/year: "zeit" is not one year'),
    ],
)
def test_folders_that_do_not_fit_their_levels(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        documents_in(written(tmp_path, files), folders=["paper", "year"])


def test_an_empty_table_of_metadata_is_refused(tmp_path):
    written(tmp_path, {"a.txt": "Ja.", "m.csv": "file,year\n"})
    with pytest.raises(UserError, match="describes no file"):
        documents_in(tmp_path, metadata=tmp_path / "m.csv")


def test_all_metadata_reaches_the_shard(tmp_path):
    table = (
        "doc_id,party,part,speaker,text\na,SPD,2,Anna,Eins.\na,,2,Bert,Zwei.\nb,NA,3,Cem,Drei.\n"
    )
    documents = all_documents(selected_shards(tmp_path, {"a.csv": table}))
    assert documents[["party", "own_part", "speaker"]].to_numpy().tolist() == [
        ["SPD", "2", "(mixed)"],
        ["", "3", "Cem"],
    ]


def test_a_name_in_a_zip_file_from_a_mac(tmp_path):
    content = zipped({"MaXXgde.txt": "Ja."}).replace(b"XX", "\u0308".encode())
    assert documents_in(written(tmp_path, {"a.zip": content}))[0].doc_id == "Mägde"


NAMESAKES = {
    "a.zip": zipped({"x/brief.txt": "Eins.", "x/F001.xml": REF["ReF/ref-mlu/F001.xml"]}),
    "b.zip": zipped({"x/brief.txt": "Zwei.", "y/F001.xml": REF["ReF/ref-up/F001.xml"]}),
    "texte/anna/allein.txt": "Drei.",
    "texte/anna/werke.txt": "Vier. Der Lehrer kam.",
    "texte/bert/werke.txt": "Fünf. Der Lehrer kam.",
    "werke.txt": "Sechs.",
}
DISTINCT = {
    "F001.xml": "F001",
    "a.zip/x/brief.txt": "a.zip/x/brief",
    "b.zip/x/brief.txt": "b.zip/x/brief",
    "allein.txt": "allein",
    "anna/werke.txt": "anna/werke",
    "bert/werke.txt": "bert/werke",
    "werke.txt": "werke",
}


def selected_shards(tmp_path, files):
    """A shard for each file, as the workflow hands them to the studies."""
    folder = written(tmp_path / "corpus", files)
    sources = [tmp_path / f"tokenised-{n}" for n in range(len(files))]
    shards = [tmp_path / f"shard-{n}" for n in range(len(files))]
    for name, source in zip(files, sources, strict=True):
        write_shard([folder / name], source)
    copy_shards(sources, shards, select_documents(sources, [None] * len(files), True, None, 0))
    return shards


def test_files_of_one_name_are_told_apart_across_shards(tmp_path):
    documents = all_documents(selected_shards(tmp_path, NAMESAKES))
    assert documents[["file", "doc_id"]].to_numpy().tolist() == list(map(list, DISTINCT.items()))
    assert [each.doc_id for each in documents_in(tmp_path / "corpus")] == list(DISTINCT.values())


def test_a_label_given_before_the_doc_id_gained_its_folder_still_attaches(tmp_path):
    shards = selected_shards(tmp_path, {k: v for k, v in NAMESAKES.items() if "/werke" in k})
    row = f"{mention_id('werke', 'Der Lehrer kam.', 4, 10)},specific masculine,sg"
    labels = read_labels([written(tmp_path, {"a.csv": f"id,class,number\n{row}\n"}) / "a.csv"])
    assert attach(labels, shards, index_of(["Lehrer"]), 0)[0]["status"].tolist() == ["attached"]


def test_what_the_config_names_otherwise_is_no_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lists = ["nouns.txt", "targets.tsv", "rated.csv", "adjectives.txt", "vectors.txt", "old.csv"]
    own = [
        "results/a/tables/x.tsv",
        "results/b/work/x.tsv",
        "cache/corpora/x.txt",
        "bert/vocab.txt",
    ]
    written(tmp_path, dict.fromkeys([*lists, *own, "sheets/anna.csv", "news.txt"], "Ja."))
    (tmp_path / "a.yaml").write_text(
        "name: a\ncache: cache\nmodern: {files: ., format: text}\nnouns: {file: nouns.txt}\n"
        "historical: {files: news.txt, metadata: old.csv}\nstudies: [bert]\nbert: {model: ./bert}\n"
        "change:\n  targets: targets.tsv\n"
        "  ratings: {file: rated.csv, periods: [1750-1799, 1850-1899]}\n"
        "lean: {words: adjectives.txt}\n"
        "instance_vectors: {pretrained: vectors.txt}\nlabels: {files: sheets/*.csv}\n"
    )
    planned = corpora.plan_corpora(load_config(tmp_path / "a.yaml"), tmp_path)["modern"]
    assert planned.user_files == [tmp_path / "news.txt"]
    assert ("nouns.txt", "named under nouns.file") in planned.skipped_names
    assert len(planned.skipped) == len(lists) + 2


def test_a_name_that_no_file_can_have(tmp_path):
    with pytest.raises(UserError, match="too long"):
        find_files([tmp_path / ("a" * 5000)], Reading())


@pytest.fixture
def two_shards(tmp_path):
    tables = [
        "a\t1700\tEins. Zwei.\nb\t1700\tDrei.\nb\t1700\tVier. Fünf.\n",
        "c\t1600\tEins. Zwei.\nd\t\tDrei.\n",
    ]
    for number, rows in enumerate(tables):
        (tmp_path / f"{number}.tsv").write_text(f"doc_id\tyear\ttext\n{rows}", "utf-8")
        write_shard([tmp_path / f"{number}.tsv"], tmp_path / str(number))
    write_shard([], tmp_path / "empty")
    return [tmp_path / "0", tmp_path / "1", tmp_path / "empty"]


def test_the_later_of_two_copies_is_dropped(two_shards, tmp_path):
    documents = select_documents(two_shards, [None] * 3, True, None, 0)
    assert documents["dropped"].tolist() == ["duplicate", "", "", ""]
    assert documents["original_doc_id"].fillna("").tolist() == ["c", "", "", ""]
    for number in (0, 1):
        keep = (documents[documents["shard"] == number]["dropped"] == "").to_numpy(bool)
        copy_shard(two_shards[number], tmp_path / f"final-{number}", keep)
    shard = Shard(tmp_path / "final-0")
    assert shard.block(0, ["document", "paragraph", "text"]).to_pydict() == {
        "document": [0, 0, 0],
        "paragraph": [0, 1, 1],
        "text": ["Drei.", "Vier.", "Fünf."],
    }
    assert shard.documents[["doc_id", "words"]].to_numpy().tolist() == [["b", 3]]
    assert shard.types.set_index("form")["count"][["Eins", "."]].tolist() == [0, 3]
    assert (tmp_path / "final-1" / SENTENCES).samefile(two_shards[1] / SENTENCES)


def test_a_sample_is_seeded_and_independent_of_the_order_of_files(two_shards):
    def kept(shards, seed):
        documents = select_documents(shards, [None] * 3, True, 2, seed)
        return frozenset(documents.loc[documents["dropped"] == "", "doc_id"])

    samples = [kept(two_shards, seed) for seed in range(8)]
    assert {len(sample) for sample in samples} == {2}
    assert len(set(samples)) > 1
    assert kept(two_shards[::-1], 0) == samples[0]


@pytest.fixture
def server(monkeypatch):
    """Serves `files` by name. Of one whose name starts with "half", it sends half."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.asked.append(self.path)
            content = httpd.files.get(self.path[1:])
            if content is None:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2] if "/half" in self.path else content)

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files, httpd.asked, httpd.url = {}, [], f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield httpd
        httpd.shutdown()


def test_a_download_is_cached_and_held_to_its_first_checksum(server, tmp_path):
    server.files["a.zip/content"] = content = zipped(DTA)
    download = Download(url=f"{server.url}/a.zip/content")
    expected = f"sha256:{hashlib.sha256(content).hexdigest()}"
    assert [fetch(download, tmp_path), fetch(download, tmp_path)] == [expected] * 2
    assert len(server.asked) == 1
    path = cached_path(download, tmp_path)
    assert (path.name, path.read_bytes()) == ("a.zip", content)
    path.unlink()
    server.files["a.zip/content"] = zipped(REF)
    with pytest.raises(UserError, match=r"delete .*a\.zip\.sha256"):
        fetch(download, tmp_path)


@pytest.mark.parametrize(
    ("name", "checksum", "message"),
    [
        ("gone.zip", None, "404"),
        ("half.txt", None, "could not be downloaded"),
        ("page.zip", None, "gave no archive"),
        ("page.zip", "a" * 32, "does not have the checksum md5:aaa"),
    ],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, name, checksum, message):
    server.files |= {"half.txt": b"Es war. " * 100, "page.zip": b"<html>Log in</html>"}
    with pytest.raises(UserError, match=message):
        fetch(Download(url=f"{server.url}/{name}", checksum=checksum), tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"files": [{"url": "http://127.0.0.1/a.zip", "checksum": "12"}]}, "32 hexadecimal"),
        ({"files": [{"adress": "a"}]}, "A download has a url"),
        ({"files": "a", "columns": {"Satz": "text"}}, "your own name second"),
        ({"files": "a", "layer": "Lemma"}, "cannot be labelled"),
        ({"files": "a", "format": "docx"}, "'tei'"),
    ],
)
def test_mistakes_in_a_corpus_section(tmp_path, settings, message):
    with pytest.raises(UserError, match=message):
        check_config({"name": "a", "modern": settings}, tmp_path / "a.yaml")


def test_the_papers_corpora_cover_the_periods_once():
    config = load_config(ROOT / "config" / "papers.yaml")
    assert [each.years for each in config.historical.files] == [(1350, 1599), (1600, 1899)]
    assert check_config(config.model_dump(mode="json"), ROOT / "a.yaml") == config


@pytest.mark.whole_run
def test_the_workflow_downloads_reads_and_counts(server, tmp_path):
    server.files |= {"ref.tar.gz": tarred(REF)}
    (tmp_path / "dta.zip").write_bytes(zipped(DTA))
    (tmp_path / "liste.csv").write_text("file;author\nF001;Anna\nF009;Bert\n")
    (tmp_path / "a.yaml").write_text(
        f"name: a\ncache: cache\nhistorical:\n  metadata: liste.csv\n  files:\n  - dta.zip\n"
        f"  - url: {server.url}/ref.tar.gz\n    years: 1350-1599\n"
    )
    target = "results/a/work/tables/corpus-historical"
    done = genuslab("run", "a.yaml", "--cores", 1, "--", "--until", "survey", cwd=tmp_path)
    assert 'match no file of the corpus: "F009" (line 3).' in done.stderr
    tables = load_tables(tmp_path / target)
    counts = [
        "documents",
        "words",
        "undated_documents",
        "duplicate_documents",
        "excluded_documents",
    ]
    assert tables["corpora"].set_index("file")[counts].T.to_dict("list") == {
        "a_1669.TEI-P5.xml": [1, 3, 0, 0, 0],
        "b_1700.TEI-P5.xml": [0, 0, 0, 1, 0],
        "c.TEI-P5.xml": [1, 3, 1, 0, 0],
        "F001.xml": [1, 3, 0, 0, 0],
        "F002.xml": [0, 0, 0, 0, 1],
    }
    assert tables["undated"]["doc_id"].tolist() == ["c"]
    assert tables["duplicates"]["original_doc_id"].tolist() == ["a_1669"]
    assert len(tables["skipped_files"]) == 4
    assert tables["downloads"]["checksum_from"].tolist() == ["first use"]
    shard = pd.read_parquet(tmp_path / "results/a/work/historical/shard-1" / SENTENCES)
    assert shard["text"].tolist() == ["die magt kam"]
