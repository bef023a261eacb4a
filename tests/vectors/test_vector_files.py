import bz2
import gzip
import io
import lzma
import unicodedata
import zipfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from support import read_tsv
from typer.testing import CliRunner

from genuslab import UserError, Vectors, evaluation
from genuslab.cli import app
from genuslab.vectors import reading
from genuslab.vectors.word_vectors import MEASURES

WORDS = ["null", "Ärztin", '"', "2", "Lehrer_innen", "a\xa0b", "#", "word"]
VECTORS = Vectors(WORDS, np.random.default_rng(1).normal(size=(8, 3)) * [1, 1e-7, 1e5])
ROWS = "Tür 0.5 -1.5\nüber 2e-1 4.0\n"


def loaded(tmp_path, content, limit=None):
    (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
    return Vectors.load(tmp_path / "file", limit)


def zipped(*contents):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"part{number}.txt", content)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["a.npz", "a.vec", "a.TXT", "a.bin", "a.tsv", "a.bin.gz"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress, zipped])
def test_every_format_comes_back_exactly_whatever_its_name(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(reading, "ROWS_AT_ONCE", 3)
    VECTORS.save(tmp_path / name)
    content = (tmp_path / name).read_bytes()
    for limit in (None, 2, 99):
        back = loaded(tmp_path, content if name.endswith("gz") else pack(content), limit)
        assert back.words == WORDS[:limit]
        assert back.matrix.tolist() == VECTORS.matrix[:limit].tolist()


def test_npz_keeps_any_word(tmp_path):
    words = ["zwei\nZeilen", "maͤgd", "😀", ""]
    Vectors(words, np.eye(4)).save(tmp_path / "mine")
    assert Vectors.load(tmp_path / "mine").words == words


@pytest.mark.parametrize(("name", "binary"), [("a.vec", False), ("a.bin.gz", True)])
def test_gensim_reads_ours_and_we_read_gensims(tmp_path, name, binary):
    VECTORS.save(tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=binary)
    assert theirs.index_to_key == WORDS and theirs.vectors.tolist() == VECTORS.matrix.tolist()
    theirs.save_word2vec_format(str(tmp_path / "theirs"), binary=binary)
    ours = Vectors.load(tmp_path / "theirs")
    assert ours.words == WORDS and ours.matrix.tolist() == VECTORS.matrix.tolist()


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        "2 2\n" + ROWS.replace("\n", " \n"),
        "\ufeff2 2\r\n" + ROWS.replace("\n", "\r\n\r\n"),
        "2 2\r" + ROWS.replace("\n", "\r"),
        ROWS.replace(" ", "\t"),
        ROWS.replace(" ", "  ").strip(),
        ROWS.replace("r ", "r\t"),
        ROWS.replace(".", ","),
        unicodedata.normalize("NFD", ROWS),
        ROWS.encode("utf-16"),
        ("2 2\n" + ROWS).encode("cp1252"),
        '"","V1","V2"\n"Tür",0.5,-1.5\n"über",0.2,4\n',
        "word;x;y;\nTür;0.5;-1.5;\nüber;0.2;4;\n",
        ROWS.encode("mac_roman"),
        ROWS.encode().decode("cp1252"),
        ",0,1\nTür,0.5,-1.5\nüber,0.2,4\n",
        "Wort;x;y\nTür;0,5;-1,5\n;;\nüber;0,2;4\n",
    ],
)
def test_text_as_it_is_saved(tmp_path, content):
    vectors = loaded(tmp_path, content)
    assert vectors.words == ["Tür", "über"]
    assert vectors.matrix == pytest.approx(np.array([[0.5, -1.5], [0.2, 4]]))


def test_gloves_punctuation_spaces_and_repeats(tmp_path, capsys):
    rows = ", 0.1 0.2\n. . . 1.0 2.0\nWindows 7 3.0 4.0\n" + ROWS
    vectors = loaded(tmp_path, rows + unicodedata.normalize("NFD", "Tür 9.0 9.0\n"))
    assert vectors.words == [",", ". . .", "Windows 7", "Tür", "über"]
    assert vectors.lookup("Tür").tolist() == [0.5, -1.5]
    assert 'more than once, which are left out: 1, such as "Tür"' in capsys.readouterr().err


def test_words_with_spaces_are_saved_so_that_others_read_them(tmp_path, capsys):
    vectors = Vectors(["New York", 'a"\tb'], np.eye(2))
    vectors.save(tmp_path / "a.vec")
    assert 'as in "New_York"' in capsys.readouterr().err
    assert Vectors.load(tmp_path / "a.vec").words == ["New_York", 'a"_b']
    vectors.save(tmp_path / "a.tsv")
    assert read_tsv(tmp_path / "a.tsv")["word"].tolist() == vectors.words
    assert Vectors.load(tmp_path / "a.tsv").words == vectors.words
    with pytest.raises(UserError, match='two would become "a_b"'):
        Vectors(["a b", "a_b"], np.eye(2)).save(tmp_path / "b.bin")
    assert not (tmp_path / "b.bin").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("Das sind keine Vektoren.", "in line 1, 'sind' is not a number"),
        ("Haus\nBaum\n", "line 1 has 0 numbers"),
        ("0.1 0.2\n0.3 0.4\n", "without their words"),
        ("3 2\n" + ROWS, "announces 3 words, but it has 2"),
        ("1 2\n" + ROWS, "announces 1 words, but it has 2"),
        ("999999999999 2\n" + ROWS, "but it has 2"),
        ("2 3\n" + ROWS, "line 2 has 2 numbers after 'Tür', but the vectors have 3"),
        (ROWS + "Haus 0.1\n", "line 3 has 1 numbers"),
        (ROWS + "Haus 0.1 0.2 0.3\n", "line 3 has more than 2"),
        ("a 1 2\nb 1 2\nc 1 2 3\n", "line 3 has more than 2"),
        ("Haus nan 0.2\n", "none of its rows is whole"),
        (b"999999999999 1\nHaus \0\0\x80?", "it ends earlier"),
        (b"2 1\nHaus \0\0\x80?Baum \0\0", "it ends earlier"),
        (b"1 1\nHaus \0\0\x80?Baum \0\0\x80?", "more follows"),
        (gzip.compress(ROWS.encode())[:-9], "ended before"),
        (zipped(ROWS, ROWS), "archive of part0.txt, part1.txt"),
        (b"\x93NUMPY\1\0", "without their words"),
        ((793712314).to_bytes(4, "little") + b"\x0c\0\0\0", "fastText model is cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_damaged_file_gets_its_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=f"cannot be read as word vectors: .*{message}"):
        loaded(tmp_path, content)


def test_gensims_own_format_is_a_pickle_and_refused(tmp_path):
    KeyedVectors(3).save(str(tmp_path / "a.model.gz"))
    with pytest.raises(UserError, match=r"a pickle.*save_word2vec_format"):
        Vectors.load(tmp_path / "a.model.gz")


def test_fasttexts_models_answer_as_in_gensim(tmp_path, monkeypatch):
    random = np.random.default_rng(1)
    sentences = random.choice([f"wört{n}" for n in range(30)], (200, 8)).tolist()
    model = FastText(sentences, vector_size=8, bucket=500, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    content = (tmp_path / "model.bin").read_bytes()
    loaded(tmp_path, lzma.compress(content)).save(tmp_path / "model.npz")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "de:model.gz").write_bytes(content)

    for ours in (Vectors.load("model.npz"), Vectors.load("de:model.gz")):
        assert "wörter" not in ours
        assert ours.lookup("wörter") == pytest.approx(model.wv["wörter"], abs=1e-6)
        theirs = model.wv.most_similar(positive=["wört2", "wört3"], negative=["wört1"], topn=5)
        answers = ours.analogy("wört1", "wört2", "wört3", 5)
        assert dict(answers) == pytest.approx(dict(theirs), abs=1e-5)


def test_convert(tmp_path, monkeypatch):
    def convert(*arguments):
        return CliRunner().invoke(app, ["vectors", "convert", *arguments], catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "glove.txt").write_text(ROWS, "utf-8")
    assert convert("glove.txt", "a.tsv", "--limit", "1").stdout == "a.tsv\n"
    assert (tmp_path / "a.tsv").read_text("utf-8") == "word\td1\td2\nTür\t0.5\t-1.5\n"
    for source, target, message in [
        ("glove.txt", str(tmp_path / "glove.txt"), "would be lost"),
        ("glove.txt", "a.xlsx", "tells the format"),
        ("glove.txt", "nowhere/a.npz", "a folder that exists"),
        ("missing.vec", "a.npz", "No such file"),
    ]:
        with pytest.raises(UserError, match=message):
            convert(source, target)


def as_file(form, rows):
    """Rows are a word in bytes and its two numbers."""
    size = b"%d 2\n" % len(rows)
    if form == "binary":
        return size + b"".join(w + b" " + np.array(v, "<f4").tobytes() for w, v in rows)
    if form == "table":
        return b"word\tx\ty\n" + b"".join(b"%s\t%a\t%a\n" % (w, *v) for w, v in rows)
    return size * (form == "text") + b"".join(b"%s %a %a\n" % (w, *v) for w, v in rows)


FORMS = pytest.mark.parametrize("form", ["text", "binary", "glove", "table"])


@FORMS
def test_byte_strings_are_decoded(tmp_path, capsys, form):
    words = ["frau", "ärztin", "geht's", "a\\b"]
    rows = [(repr(word.encode()).encode(), [1, n]) for n, word in enumerate(words)]
    assert loaded(tmp_path, as_file(form, [*rows, (b"b'y", [2, 1])])).words == [*words, "b'y"]
    assert "byte strings, which are decoded: 4, such as \"b'frau'\"" in capsys.readouterr().err


@FORMS
@pytest.mark.parametrize("others", [["Frau"], ["Tür", "Größe"]])
@pytest.mark.parametrize("cut", [b"Gr\xc3", b"Gr\xe2\x80", "Gr\ufffd".encode(), rb"b'Gr\xc3'"])
def test_a_word_cut_within_a_letter_is_left_out(tmp_path, capsys, form, others, cut):
    rows = [(cut, [3, 1]), *((word.encode(), [1, 2]) for word in others)]
    vectors = loaded(tmp_path, as_file(form, rows))
    assert vectors.words == others and vectors.matrix.tolist() == [[1, 2]] * len(others)
    assert 'damaged, which are left out: 1, such as "Gr\ufffd' in capsys.readouterr().err


def test_a_fasttext_models_cut_word_is_left_out(tmp_path):
    model = FastText([["Größe", "Frau", "Mann"]], vector_size=4, bucket=50, min_count=1, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    content = (tmp_path / "model.bin").read_bytes().replace("Größe".encode(), b"Riesen\xc3")
    assert sorted(loaded(tmp_path, content).words) == ["Frau", "Mann"]


FAULTY = {"a": [1, 0], "leer": [0, 0], "kaputt": [np.nan, 1], "weit": [1, np.inf], "b": [-1, 3]}


@pytest.mark.parametrize("form", ["text", "binary", "glove", "table", "npz"])
def test_rows_without_a_direction_are_named_and_never_neighbours(tmp_path, capsys, form):
    if form == "npz":
        letters, ends = np.frombuffer("".join(FAULTY).encode(), "u1"), [1, 5, 11, 15, 16]
        arrays = {"letters": letters, "word_ends": ends, "matrix": list(FAULTY.values())}
        np.savez(buffer := io.BytesIO(), version=1, **arrays)
        vectors = loaded(tmp_path, buffer.getvalue())
    else:
        vectors = loaded(tmp_path, as_file(form, [(w.encode(), v) for w, v in FAULTY.items()]))
    messages = capsys.readouterr().err
    assert '2, such as "kaputt", "weit"' in messages and '1, such as "leer"' in messages
    for measure in MEASURES:
        assert [word for word, _ in vectors.neighbours("a", 9, measure)] == ["b"]
    assert vectors.analogy("a", "b", "a") == []


@pytest.mark.parametrize("row", ["Haus,NA,1", "Haus,,", "Haus,-Inf,1", "Haus,-nan(ind),1"])
def test_missing_numbers_as_r_pandas_and_c_write_them(tmp_path, row):
    assert loaded(tmp_path, f"word,x,y\n{row}\nTür,1,2\n").words == ["Tür"]


def test_a_row_of_zeros_is_no_answer_in_a_test(tmp_path):
    words = {"a": [1, 0], "b": [0, 1], "c": [0, 2], "f": [1, -1], "leer": [0, 0], "x": [np.nan, 1]}
    vectors = Vectors(list(words), list(words.values()))
    (tmp_path / "questions.txt").write_text("a b c f\n")
    assert evaluation.analogies(vectors, tmp_path / "questions.txt")["value"][0] == 1
    (tmp_path / "pairs.txt").write_text("a a\nb b\nf f\n")
    table = evaluation.translate(vectors, vectors, tmp_path / "pairs.txt", "a", top=9)
    assert sorted(table["translation"]) == ["a", "b", "c", "f"]


def test_a_repeated_word_of_a_binary_file_keeps_its_first_vector(tmp_path, capsys):
    rows = [(b"a", [1, 2]), (b"a", [3, 4]), (b"b", [5, 6])]
    vectors = loaded(tmp_path, as_file("binary", rows))
    assert (vectors.words, vectors.matrix.tolist()) == (["a", "b"], [[1, 2], [5, 6]])
    assert "more than once" in capsys.readouterr().err


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress])
def test_the_limit_on_expansion_holds(tmp_path, pack):
    with pytest.raises(UserError, match="the limit is 300 times"):
        loaded(tmp_path, pack(b"a" + b" " * 11_000_000))
