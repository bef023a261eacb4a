import io
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from scipy.spatial import distance
from support import read_tsv
from typer.testing import CliRunner

from genuslab import UserError, Vectors
from genuslab.cli import app
from genuslab.vectors.word_vectors import Subwords, near_spellings

FRUIT = Vectors(["Apfel", "Baum", "Birne"], [[2, 1, 1, 2, 1], [1, 0, 0, 1, 0], [1, 1, 0, 2, 1]])
CAT = Vectors(
    ["Die", "Katze", "sitzt", "auf", "der", "Matte"],
    [
        [0.9, 0.1, 0, 0.1],
        [0, 0.9, 0.1, 0.2],
        [0, 0.1, 0.9, 0],
        [0.5, 0, 0.3, 0.4],
        [0.9, 0.1, 0, 0.1],
        [0, 0, 0, 0.9],
    ],
)


@pytest.fixture
def ask(tmp_path):
    """A command's table and its messages."""

    def run(command, vectors, *arguments):
        vectors.save(tmp_path / "asked.npz")
        arguments = ["vectors", command, str(tmp_path / "asked.npz"), *arguments]
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert done.exit_code == 0, done.stderr
        return read_tsv(io.StringIO(done.stdout)), done.stderr

    return run


def test_apfel_baum_and_birne(ask):
    table, _ = ask("similarity", FRUIT, "Apfel", "Baum", "Birne")
    assert table["second"].tolist() == ["Baum", "Birne", "Birne"]
    assert table["cosine"][:2].round(2).tolist() == [0.85, 0.91]
    assert table["euclidean"][:2].round(2).tolist() == [2.24, 1.41]
    assert table["dot"].tolist() == [4, 8, 3]
    assert table["correlation"][0] == pytest.approx(1)  # Apfel is Baum plus 1
    table, _ = ask("neighbours", FRUIT, "Apfel", "--measure", "euclidean", "-n", "1")
    assert table.to_numpy().tolist() == [["Apfel", 1, "Birne", pytest.approx(2**0.5, abs=1e-5)]]


def test_die_katze_sitzt_auf_der_matte(ask):
    sentence = CAT.sentence("Die Katze sitzt auf der Matte.")
    assert sentence.ids == [0, 1, 2, 3, 4, 5]
    assert sentence.matrix.tolist() == CAT.matrix.tolist()
    assert sentence.dot_products[[0, 1, 1], [4, 1, 5]] == pytest.approx([0.83, 0.86, 0.18])
    table, _ = ask("sentence", CAT, "Katze auf der Matte")
    assert table[["id", "Katze"]].to_numpy().tolist() == [
        [1, 0.86],
        [3, 0.11],
        [4, 0.11],
        [5, 0.18],
    ]
    table, _ = ask("sentence", CAT, "Matte", "--matrix")
    assert table.to_numpy().tolist() == [["Matte", 5, 0, 0, 0, 0.9]]
    with pytest.raises(UserError, match="no words"):
        CAT.sentence(" ")


@pytest.mark.parametrize(
    ("measure", "plain"),
    [
        ("cosine", lambda a, b: 1 - distance.cosine(a, b)),
        ("correlation", lambda a, b: 1 - distance.correlation(a, b)),
        ("euclidean", distance.euclidean),
        ("dot", np.dot),
    ],
)
def test_measures_equal_scipys(measure, plain):
    matrix = np.random.default_rng(1).normal(0.5, 1, (26, 7))
    vectors = Vectors("abcdefghijklmnopqrstuvwxyz", matrix)
    values = {word: plain(matrix[0], matrix[vectors.index[word]]) for word in vectors.words[1:]}
    assert vectors.similarity("a", "z", measure) == pytest.approx(values["z"], abs=1e-5)
    nearest = sorted(values, key=values.get, reverse=measure != "euclidean")[:5]
    expected = [(word, pytest.approx(values[word], abs=1e-5)) for word in nearest]
    assert vectors.neighbours("a", 5, measure) == expected


def test_a_measure_without_a_value(ask):
    vectors = Vectors(["flach", "leer", "schräg"], [[0.1, 0.1, 0.1], [0, 0, 0], [1, 2, 2]])
    table, messages = ask("similarity", vectors, "schräg", "flach", "leer")
    assert table["correlation"].isna().all() and table["cosine"].isna().tolist() == [0, 1, 1]
    assert table["euclidean"][1] == 3
    assert '"leer" is all zeros' in messages and '"flach" are the same' in messages
    with pytest.raises(UserError, match="no measure"):
        vectors.neighbours("flach", measure="manhattan")


def test_an_analogy_leaves_its_own_words_out(ask):
    words = ["Mann", "Frau", "König", "Königin", "Haus"]
    vectors = Vectors(words, [[1, 0, 0], [0, 1, 0], [1, 0, 1], [0, 1, 1], [1, 0, -1]])
    table, _ = ask("analogy", vectors, "Mann", "Frau", unicodedata.normalize("NFD", "König"))
    assert table["word"].tolist() == ["Königin", "Haus"]


def test_an_unknown_word_gets_near_spellings():
    with pytest.raises(UserError, match=r'"birnen" has no vector\. Did you mean "Birne"'):
        FRUIT.neighbours("birnen")
    noise = [f"wort{number}" for number in range(2000)]
    words = [*noise, "", "Straße", "Ärzte", "Ärztinnen", "Ärztin", "ärztin"]
    assert Vectors(words, np.ones((len(words), 1))).hint("ÄRZTIN") == (
        ' Did you mean "Ärztin", "ärztin", "Ärztinnen" or "Ärzte"?'
    )
    assert near_spellings("strasse", words) == ["Straße"]
    assert near_spellings("xyz", words) == near_spellings("Haus", []) == []


def test_the_commands_say_when_a_vector_is_composed(ask):
    ngrams = Subwords(np.random.default_rng(1).random((50, 5), np.float32), 3, 6)
    vectors = Vectors(FRUIT.words, FRUIT.matrix, ngrams)
    table, messages = ask("sentence", vectors, "Apfel Birnen")
    assert table["id"].isna().tolist() == [False, True]
    assert messages == ask("neighbours", vectors, "Birnen")[1]
    assert "composed" in messages and '"Birne"' in messages and "Apfel" not in messages


def test_a_query_loads_no_heavy_library(tmp_path):
    FRUIT.save(tmp_path / "fruit.npz")
    command = [sys.executable, "-X", "importtime", "-m", "genuslab", "vectors", "neighbours"]
    done = subprocess.run(
        [*command, tmp_path / "fruit.npz", "Apfl"], capture_output=True, text=True
    )
    assert done.returncode == 2 and 'Did you mean "Apfel"?' in done.stderr
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"pandas", "scipy", "gensim", "spacy", "numba"}


def test_a_word_does_not_become_a_formula_in_excel(ask):
    table, _ = ask("neighbours", Vectors(["a", "-innen", "=1+1"], [[1, 0], [1, 1], [-1, 1]]), "a")
    assert table["word"].tolist() == ["'-innen", "'=1+1"]
    assert table["cosine"].round(2).tolist() == [0.71, -0.71]
