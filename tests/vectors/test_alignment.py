"""Maps between spaces, on synthetic languages that are rotations of each other."""

import io

import numpy as np
import pytest
from scipy.stats import ortho_group
from support import read_tsv
from typer.testing import CliRunner

from genuslab import UserError, Vectors
from genuslab.cli.evaluate import app
from genuslab.evaluation import translate, translation
from genuslab.vectors.alignment import rotate_into
from genuslab.vectors.word_vectors import unit_rows
from genuslab.workbench.dictionaries import read_dictionary

MATRIX = np.random.default_rng(0).normal(0.3, 1, (80, 8))
ROTATED = 3 * MATRIX @ ortho_group.rvs(8, random_state=1)
ENGLISH = Vectors([f"en{n}" for n in range(80)], MATRIX)
GERMAN = Vectors([f"De{n}" for n in range(80)], ROTATED)


@pytest.fixture
def train(tmp_path):
    (tmp_path / "train.txt").write_text("".join(f"en{n} de{n}\n" for n in range(60)))
    return tmp_path / "train.txt"


def test_a_rotation_puts_unshared_words_in_their_places_too():
    moved = rotate_into(ENGLISH, Vectors(ENGLISH.words[:40], ROTATED[:40]))
    assert moved.words == ENGLISH.words
    assert moved.matrix == pytest.approx(unit_rows(ROTATED), abs=1e-5)
    with pytest.raises(UserError, match="share 0 words"):
        rotate_into(ENGLISH, GERMAN)


@pytest.mark.parametrize("kind", ["orthogonal", "linear"])
def test_precision_by_hand(train, tmp_path, kind):
    # Right, right by an alternative, right by a second line, wrong, and two not covered.
    (tmp_path / "test.tsv").write_text(
        "english\tgerman\talternatives\nen60\tDe60\t\nen61\tDe1\tfehlt;De61\n"
        "en62\tDe2\nen62\tDe62\nen5\tDe79\nen64\tfehlt\nlacking\tDe65\n"
    )
    table = translation(ENGLISH, GERMAN, train, tmp_path / "test.tsv", map=kind, top=80)
    assert table[["measure", "value", "items", "coverage"]].values.tolist() == [
        ["precision_at_1", 0.75, 4, 4 / 6],
        ["precision_at_80", 1, 4, 4 / 6],
        ["training_pairs", 59, 59, 1],
    ]
    assert "1 pairs with a test word were left out" in table["note"][2]
    assert table.attrs["missing"] == {
        "fehlt": "target: not in the vocabulary",
        "lacking": "source: not in the vocabulary",
    }


def test_only_a_linear_map_joins_spaces_of_different_sizes(train):
    wider = Vectors(GERMAN.words, MATRIX @ np.random.default_rng(2).normal(size=(8, 11)))
    assert translate(ENGLISH, wider, train, "en70", map="linear")["translation"][0] == "De70"
    with pytest.raises(UserError, match="--map linear"):
        translate(ENGLISH, wider, train, "en70")


def test_mistakes_are_named(train):
    with pytest.raises(UserError, match=r"0 of 60 pairs.*first column"):
        translate(GERMAN, ENGLISH, train, "De70")
    with pytest.raises(UserError, match=r'no source vector.*Did you mean "en70"'):
        translate(ENGLISH, GERMAN, train, "enn70")
    with pytest.raises(UserError, match="Test on other words"):
        translation(ENGLISH, GERMAN, train, train)
    train.write_text("dog Hund\nice cream Eis\n")
    with pytest.raises(UserError, match="line 2"):
        read_dictionary(train)


def test_alternatives_do_not_pass_for_the_separator(train):
    train.write_text("english,german,alternatives\ndog,Hund,Köter;Rüde\n", "utf-8")
    assert read_dictionary(train) == [("dog", "Hund", ["Köter", "Rüde"])]


def test_the_command_translates_words(train, tmp_path):
    ENGLISH.save(tmp_path / "en.npz")
    GERMAN.save(tmp_path / "de.npz")
    files = [str(path) for path in (tmp_path / "en.npz", tmp_path / "de.npz", train)]
    done = CliRunner().invoke(app, ["translate", *files, "en70", "en3", "--top", "1"])
    assert read_tsv(io.StringIO(done.stdout)).values.tolist() == [
        ["en70", 1, "De70", 1, False],
        ["en3", 1, "De3", 1, True],
    ]
