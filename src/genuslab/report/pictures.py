"""Pictures of word vectors. Each function returns an Altair chart."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import dendrogram, linkage
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from genuslab.errors import UserError
from genuslab.report.charts import COLOURS, Chart
from genuslab.stats.tsne import PERPLEXITY
from genuslab.vectors.alignment import rotate_into
from genuslab.vectors.word_vectors import Matrix, Vectors, unit_rows

Pixels = NDArray[np.float64]

LETTER, LINE, DOT = 7.0, 14.0, 8.0


def place_labels(points: Pixels, labels: list[str], size: tuple[int, int]) -> Pixels:
    """Centre each label on the nearest free place in the frame. Earlier labels choose first."""
    angles = np.radians([0, 180, 90, 270, 30, 150, 210, 330, 60, 120, 240, 300])
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    steps = np.arange(0, max(size), LINE / 2)[:, None, None]
    centres, halves = points, np.full(points.shape, DOT / 2)
    for point, label in zip(points, labels, strict=True):
        half = np.array([LETTER * len(label), LINE]) / 2
        tries = (point + ring * (half + DOT * 0.75 + steps)).reshape(-1, 2)
        covered = (np.abs(tries[:, None] - centres) < half + halves).all(axis=2).sum(axis=1)
        outside = ((tries < half) | (tries > size - half)).any(axis=1)
        best = tries[np.lexsort([covered, outside])[0]]
        centres, halves = np.vstack([centres, best]), np.vstack([halves, half])
    return centres[len(points) :]


def nearest_edges(points: Pixels, centres: Pixels, labels: list[str]) -> Pixels:
    """Find where a line from each point meets its label."""
    halves = np.array([[LETTER * len(label), LINE] for label in labels]) / 2
    return np.asarray(np.clip(points, centres - halves, centres + halves))


MOST_WORDS = 150
MOST_IN_HEATMAP = 40
FEWEST_FOR_TSNE = 10
LONGEST_LABEL = 40
MARGIN = 45


def word_map(
    vectors: Vectors,
    words: str | Iterable[str],
    neighbours: int = 0,
    method: Literal["pca", "tsne"] = "pca",
    seed: int = 1,
) -> Chart:
    """Draw up to 150 words as points in two dimensions.

    Args:
        vectors: The word vectors to draw from.
        words: One word or several.
        neighbours: How many nearest neighbours of each word to add.
        method: "pca", or "tsne", which needs ten words and takes the `seed`.

    Returns:
        An Altair chart.
    """
    given = _distinct(words)
    shown, units = _chosen(vectors, given, neighbours, MOST_WORDS)
    if method == "pca":
        points, title = _principal_plane(units)
    elif method != "tsne":
        raise UserError(f'"{method}" is no method. Choose pca or tsne.')
    elif len(np.unique(units, axis=0)) < FEWEST_FOR_TSNE or units.shape[1] < 2:
        raise UserError(f"t-SNE needs {FEWEST_FOR_TSNE} different vectors. Add words, or use pca.")
    else:
        perplexity = min(PERPLEXITY, (len(units) - 1) // 3)
        points = TSNE(perplexity=perplexity, method="exact", random_state=seed).fit_transform(units)
        title = f"t-SNE, perplexity {perplexity}: distances between groups mean nothing"
    return _scatter(points, shown, len(given) if neighbours else 0, title)


def word_path(periods: Mapping[str, Vectors], word: str, neighbours: int = 5) -> Chart:
    """Draw a word's path through the periods, all of which are rotated into the last.

    Args:
        periods: Each period's name and its vectors, in the order of time.
        word: The word to follow.
        neighbours: How many of its neighbours in each period to add. A neighbour stands at the
            mean of its places in the periods in which it is one.

    Returns:
        An Altair chart.
    """
    if len(periods) < 2:
        raise UserError("A path needs the vectors of at least two periods.")
    _check_number(len(periods) * (1 + neighbours), MOST_WORDS)
    last = list(periods.values())[-1]
    stations: list[Matrix] = []
    around: dict[str, list[Matrix]] = {}
    for name, vectors in periods.items():
        try:
            near = [other for other, _ in vectors.neighbours(word, neighbours)]
            rotated = rotate_into(vectors, last)
            stations.append(rotated.lookup(word))
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
        for other in near:
            around.setdefault(other, []).append(rotated.lookup(other))
    rows = [*stations, *(np.mean(places, axis=0) for places in around.values())]
    points, title = _principal_plane(unit_rows(np.array(rows)))
    title = f"{_short(word)} through the periods. {title}"
    return _scatter(points, [*periods, *around], len(periods), title, joined=True)


def word_tree(vectors: Vectors, words: str | Iterable[str], neighbours: int = 0) -> Chart:
    """Draw a dendrogram of up to 150 words, by cosine distance with average linkage.

    Args:
        vectors: The word vectors to draw from.
        words: One word or several.
        neighbours: How many nearest neighbours of each word to add.

    Returns:
        An Altair chart.
    """
    shown, units = _chosen(vectors, _distinct(words), neighbours, MOST_WORDS)
    tree = dendrogram(linkage(pdist(units, "cosine").clip(0), "average"), no_plot=True)
    # SciPy draws a fork through four corners, and puts the leaves at 5, 15, 25 ...
    branches = [
        (*start, *end)
        for distances, places in zip(tree["dcoord"], tree["icoord"], strict=True)
        for start, end in pairwise(zip(distances, places, strict=True))
    ]
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[10 * len(shown), 0], nice=False))
    x = alt.X("x:Q", title="cosine distance, average linkage").axis(grid=False)
    lines = alt.Chart(pd.DataFrame(branches, columns=["x", "y", "x2", "y2"])).mark_rule()
    leaves = pd.DataFrame({"word": [_short(shown[leaf]) for leaf in tree["leaves"]]})
    names = alt.Chart(leaves.assign(y=10 * leaves.index + 5)).mark_text(align="right", fontSize=12)
    return alt.layer(
        lines.encode(x=x, y=y, x2="x2:Q", y2="y2:Q"),
        names.encode(x=alt.value(-4), y=y, text="word:N"),
    ).properties(width=480, height=16 * len(shown))


def word_heatmap(vectors: Vectors, words: str | Iterable[str], neighbours: int = 0) -> Chart:
    """Draw the cosine of each pair of up to 40 words, in the given order.

    Args:
        vectors: The word vectors to draw from.
        words: One word or several.
        neighbours: How many nearest neighbours of each word to add.

    Returns:
        An Altair chart.
    """
    shown, units = _chosen(vectors, _distinct(words), neighbours, MOST_IN_HEATMAP)
    shown = list(map(_printable, shown))
    cosines = pd.DataFrame(units @ units.T, shown, shown).rename_axis(index="row", columns="column")
    cells = cosines.stack().reset_index(name="cosine")
    base = alt.Chart(cells).encode(
        x=alt.X("column:N", title=None, sort=None).axis(orient="top", labelAngle=-45),
        y=alt.Y("row:N", title=None, sort=None),
    )
    domain = [min(0, float(cells["cosine"].min())), 1]
    scale = alt.Scale(domain=domain, range=["#fff", "#3d9bd4"], interpolate="rgb")
    return alt.layer(
        base.mark_rect(stroke="white").encode(color=alt.Color("cosine:Q", scale=scale)),
        base.mark_text(fontSize=10).encode(text=alt.Text("cosine:Q", format=".2f")),
    ).properties(width=alt.Step(34), height=alt.Step(22))


def _distinct(words: str | Iterable[str]) -> list[str]:
    words = [words] if isinstance(words, str) else words
    return list(dict.fromkeys(unicodedata.normalize("NFC", word) for word in words))


def _check_number(count: int, most: int) -> None:
    if count > most:
        raise UserError(
            f"That makes up to {count:,} words, but this picture stays readable with {most}. "
            "Name fewer, or ask for fewer neighbours."
        )


def _chosen(
    vectors: Vectors, words: list[str], neighbours: int, most: int
) -> tuple[list[str], Matrix]:
    """Return the words and then their neighbours, and their vectors at length 1."""
    _check_number(len(words) * (1 + neighbours), most)
    # This also refuses a word whose vector is missing or has no direction.
    near = [other for word in words for other, _ in vectors.neighbours(word, neighbours)]
    shown = _distinct([*words, *near])
    if len(shown) < 2:
        raise UserError("A picture needs two words. Name more, or ask for neighbours.")
    return shown, unit_rows(vectors.lookup(shown))


def _principal_plane(units: Matrix) -> tuple[Pixels, str]:
    if np.allclose(units, units[0], atol=1e-6):
        raise UserError("These vectors all point the same way, so there is nothing to map.")
    # With a column of zeros, vectors of one dimension have a plane too.
    pca = PCA(2, svd_solver="full")
    points = pca.fit_transform(np.pad(units, [(0, 0), (0, 1)]))
    return points, f"PCA: the plane shows {pca.explained_variance_ratio_.sum():.0%} of the variance"


def _printable(word: str) -> str:
    """Spell out control characters, which cannot stand in an SVG."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in word)


def _short(word: str) -> str:
    word = _printable(word)
    return word if len(word) <= LONGEST_LABEL else word[: LONGEST_LABEL - 1] + "…"


def _scatter(
    points: Pixels, words: list[str], stressed: int, title: str, joined: bool = False
) -> Chart:
    """Draw labelled points, the first `stressed` in bold. Both axes have the same scale."""
    width = 600 + 3 * len(words)
    size, labels = (width, width * 3 // 4), list(map(_short, words))
    points = points - (points.max(axis=0) + points.min(axis=0)) / 2
    stretch = ((np.array(size) / 2 - MARGIN) / points.max(axis=0).clip(1e-9)).min()
    points = points * stretch + np.array(size) / 2
    centres = place_labels(points, labels, size)
    columns = np.hstack([points, centres, nearest_edges(points, centres, labels)])
    table = pd.DataFrame(columns, columns="x y label_x label_y edge_x edge_y".split())
    table = table.assign(word=labels, order=table.index)

    def at(prefix: str = "") -> dict[str, alt.X | alt.Y]:
        x, y = (alt.Scale(domain=[0, side], nice=False) for side in size)
        return {
            "x": alt.X(f"{prefix}x:Q", axis=None, scale=x),
            "y": alt.Y(f"{prefix}y:Q", axis=None, scale=y),
        }

    first, others = alt.Chart(table[:stressed]), alt.Chart(table[stressed:])
    layers = [
        alt.Chart(table).mark_rule(color="#aaa").encode(x2="edge_x:Q", y2="edge_y:Q", **at()),
        others.mark_circle(color="#555", size=22, opacity=1).encode(**at()),
        others.mark_text(fontSize=12, color="#333").encode(text="word:N", **at("label_")),
    ]
    if joined:
        layers.insert(0, first.mark_line(color="#8cc3e6").encode(order="order:Q", **at()))
    if stressed:
        layers += [
            first.mark_square(color=COLOURS[0], size=60, opacity=1).encode(**at()),
            first.mark_text(fontSize=12, fontWeight="bold").encode(text="word:N", **at("label_")),
        ]
    heading = alt.Title(title, anchor="start", fontWeight="normal")
    return alt.layer(*layers).properties(width=size[0], height=size[1], title=heading)
