"""Files that commit a8abb9d wrote still open, and give the answers that it gave.

Both models learned from the twelve synthetic sentences of test_latent_substitutes.py.
"""

import pytest
from support import ROOT
from support.parser_once import load_once

import genuslab

STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize("suffix", ["npz", "vec", "bin", "tsv"])
def test_word_vectors(suffix):
    vectors = genuslab.Vectors.load(STORED / f"vectors-a8abb9d.{suffix}")
    assert (len(vectors), vectors.words[:3]) == (23, ["im", "der", "auf"])
    expected = [0.04275713, 0.02935085, -0.00585549, -0.0120388]
    assert vectors.lookup("hölzernen") == pytest.approx(expected, abs=1e-8)
    assert dict(vectors.neighbours("Bank", 2)) == pytest.approx(
        {"Garten": 0.8709696, "im": 0.8015287}
    )


def test_fasttexts_letter_ngrams():
    composed = genuslab.Vectors.load(STORED / "vectors-a8abb9d.npz").lookup("Banken")
    assert composed == pytest.approx([0.00722839, -0.00147375, -0.02132707, 0.0069925], abs=1e-8)


@pytest.mark.whole_run
def test_a_model_of_substitutes(monkeypatch):
    load_once(monkeypatch)
    found = genuslab.substitute(
        "Sie sitzt auf der *Bank* im Park.", STORED / "substitutes-a8abb9d.npz", n=3
    )
    expected = {"Treppe": 0.721555, "Mauer": 0.499534, "Firma": 0.228999}
    assert dict(found) == pytest.approx(expected, abs=1e-5)
