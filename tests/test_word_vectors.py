import numpy as np
import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model

from genuslab import UserError, Vectors

FRUIT = Vectors(["Apfel", "Baum", "Birne"], [[2, 1, 1, 2, 1], [1, 0, 0, 1, 0], [1, 1, 0, 2, 1]])


def test_cosines_and_neighbours_by_hand():
    assert FRUIT.similarity("Apfel", "Baum") == pytest.approx(4 / 22**0.5)
    assert FRUIT.neighbours("Apfel") == [
        ("Birne", pytest.approx(8 / 77**0.5)),
        ("Baum", pytest.approx(4 / 22**0.5)),
    ]
    assert FRUIT.lookup(["Baum"]).tolist() == [[1, 0, 0, 1, 0]]


def test_an_unknown_word_gets_a_near_spelling():
    with pytest.raises(UserError, match='Did you mean "Birne"'):
        FRUIT.neighbours("birnen")


def test_saved_vectors_come_back_whole(tmp_path):
    words = ["null", "Lehrer_innen", "zwei\nZeilen", "maͤgd", "😀"]
    Vectors(words, np.eye(5)).save(tmp_path / "mine")
    loaded = Vectors.load(tmp_path / "mine")
    assert loaded.words == words
    assert loaded.matrix.tolist() == np.eye(5).tolist()


@pytest.mark.parametrize("name", ["a.npz", "a.vec", "a.bin", "missing.vec"])
def test_a_file_that_holds_no_vectors(tmp_path, name):
    if name != "missing.vec":
        (tmp_path / name).write_text("Das sind keine Vektoren.")
    with pytest.raises(UserError, match="cannot be read as word vectors"):
        Vectors.load(tmp_path / name)


def test_gensims_models_answer_alike_here(tmp_path):
    random = np.random.default_rng(1)
    sentences = random.choice([f"wört{n}" for n in range(30)], (200, 8)).tolist()
    model = FastText(sentences, vector_size=8, bucket=500, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    model.wv.save_word2vec_format(str(tmp_path / "model.vec"))
    Vectors.load(tmp_path / "model.bin").save(tmp_path / "model.npz")

    ours = Vectors.load(tmp_path / "model.npz")
    assert "wörter" not in ours
    assert ours.lookup("wörter") == pytest.approx(model.wv["wörter"], abs=1e-6)
    theirs = model.wv.most_similar(positive=["wört2", "wört3"], negative=["wört1"], topn=5)
    answers = Vectors.load(tmp_path / "model.vec").analogy("wört1", "wört2", "wört3", 5)
    assert dict(answers) == pytest.approx(dict(theirs), abs=1e-5)
