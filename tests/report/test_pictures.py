"""Pictures of word vectors."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import ortho_group
from typer.testing import CliRunner

from genuslab import UserError, Vectors
from genuslab.cli import app
from genuslab.report.charts import as_svg
from genuslab.report.pictures import (
    LETTER,
    LINE,
    place_labels,
    word_heatmap,
    word_map,
    word_path,
    word_tree,
)

ODD = ["<script>alert(1)</script>", 'a&b "c"', "null", "0.12345", 'x class="y"', "bell\x07"]
WORDS = [*ODD, *(f"w{n}" for n in range(24))]
RANDOM = Vectors(WORDS, np.random.default_rng(1).normal(size=(30, 4)))
PLANE = Vectors(["Apfel", "Baum", "Birne"], [[1, 0], [0, 2], [4, 3]])


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def genuslab_vectors(*arguments):
    return CliRunner().invoke(app, ["vectors", *map(str, arguments)], catch_exceptions=False)


def test_the_heatmap_holds_the_cosines_in_the_given_order():
    chart = word_heatmap(PLANE, ["Birne", "Apfel", "Baum"])
    assert chart.data["cosine"].tolist() == pytest.approx([1, 0.8, 0.6, 0.8, 1, 0, 0.6, 0, 1])
    assert [text for text in texts(as_svg(chart)) if text in PLANE] == [
        "Birne",
        "Apfel",
        "Baum",
    ] * 2


def test_the_tree_joins_the_nearest_first_and_averages():
    lines, names = (layer.data for layer in word_tree(PLANE, PLANE.words).layer)
    forks = lines[lines["x"] == lines["x2"]]
    assert forks["x"].tolist() == pytest.approx([0.2, (1 + 0.4) / 2])
    first = names.set_index("y")["word"][forks.iloc[0][["y", "y2"]]]
    assert set(first) == {"Apfel", "Birne"}


def test_the_map_of_a_plane_keeps_its_distances():
    apple, tree, pear = word_map(PLANE, PLANE.words).layer[0].data[["x", "y"]].to_numpy()
    ratio = np.linalg.norm(apple - pear) / np.linalg.norm(apple - tree)
    assert ratio == pytest.approx((0.4 / 2) ** 0.5, rel=1e-4)


def test_a_word_that_only_turns_with_its_space_stays_in_place():
    turned = Vectors(WORDS, RANDOM.matrix @ ortho_group.rvs(4, random_state=1))
    moved = Vectors(WORDS, np.vstack([RANDOM.matrix[:-1], -RANDOM.matrix[-1]]))
    chart = word_path({"then": turned, "later": RANDOM, "now": moved}, "w23", 3)
    then, later, now = chart.layer[0].data[["x", "y"]].to_numpy()
    assert np.linalg.norm(then - later) < 0.1
    assert np.linalg.norm(later - now) > 200


@pytest.mark.parametrize("draw", [word_map, word_tree, word_heatmap])
def test_markup_in_a_word_stays_text(draw):
    assert set(texts(as_svg(draw(RANDOM, ODD)))) >= {*ODD[:-1], "bell\\x07"}


def test_labels_of_one_point_do_not_cover_each_other():
    centres = place_labels(np.full((40, 2), 200.0), ["abcdef"] * 40, (600, 450))
    assert all((abs(a - b) >= [6 * LETTER, LINE]).any() for a, b in combinations(centres, 2))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: word_map(RANDOM, "w1", 150), "151 words.*readable with 150"),
        (lambda: word_heatmap(RANDOM, WORDS, 1), "readable with 40"),
        (lambda: word_tree(RANDOM, ["w1", "w1"]), "needs two words"),
        (lambda: word_map(PLANE, ["Apfel", "Birnee"]), 'Did you mean "Birne"'),
        (lambda: word_map(PLANE, PLANE.words, method="tsne"), "t-SNE needs 10"),
        (lambda: word_path({"1500": PLANE, "1600": RANDOM}, "w1"), '1500: "w1" has no vector'),
    ],
)
def test_what_cannot_be_drawn_is_named(draw, message):
    with pytest.raises(UserError, match=message):
        draw()


def test_the_commands_write_what_the_name_asks_for(tmp_path):
    files = [tmp_path / period / "seed-1.npz" for period in ("1500-1549", "1650-1699")]
    for file in files:
        file.parent.mkdir()
        RANDOM.save(file)
    svg, png, listed = tmp_path / "a.b.svg", tmp_path / "a.PNG", tmp_path / "list.txt"
    genuslab_vectors("map", files[0], "w1", "--method", "tsne", "--out", svg)
    assert len(set(texts(svg.read_text("utf-8"))) - set(ODD)) >= 15
    assert "perplexity 6" in svg.read_text("utf-8")
    genuslab_vectors("path", "w1", *files, "--out", svg)
    assert {"1500-1549", "1650-1699"} <= set(texts(svg.read_text("utf-8")))
    listed.write_text("w1\nw2\n")
    genuslab_vectors("tree", files[0], "w3", "--words", listed, "--out", svg)
    assert set(texts(svg.read_text("utf-8"))) & set(WORDS) == {"w1", "w2", "w3"}
    genuslab_vectors("heatmap", files[0], "w1", "w2", "--out", png)
    assert png.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(UserError, match=r"Choose \.svg or \.png"):
        genuslab_vectors("map", files[0], "w1", "--out", files[0])
    with pytest.raises(UserError, match="would be lost"):
        genuslab_vectors("map", svg, "w1", "--out", svg)
