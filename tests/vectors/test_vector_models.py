from collections import Counter

import numpy as np
import pytest
from scipy import sparse
from typer.testing import CliRunner

from genuslab import UserError, Vectors, ndl_weights
from genuslab.cli import app
from genuslab.config.models import MODELS, Counts, Glove, NdlModel
from genuslab.corpus import tokenising
from genuslab.corpus.words import WordView
from genuslab.vectors import cooccurrences
from genuslab.vectors.cooccurrences import weighted
from genuslab.vectors.models import glove, train, train_or_refuse
from genuslab.vectors.models.counts import reduced
from genuslab.vectors.training import train_vectors

TOPICS = ["Wissenschaftlerin Labor Probe Formel".split(), "Lehrer:innen Tafel Heft Pause".split()]
SMALL = [
    ("word2vec", {"dimensions": 16, "epochs": 20}),
    ("word2vec", {"dimensions": 16, "epochs": 40, "architecture": "cbow"}),
    ("fasttext", {"dimensions": 16, "epochs": 20, "buckets": 2000}),
    ("glove", {"dimensions": 16, "epochs": 100}),
    ("counts", {"dimensions": 3}),
    ("counts", {"svd": False}),
    ("ndl", {}),
]


def shard_from(folder, rows):
    """Rows are (doc_id, paragraph)."""
    folder.mkdir(exist_ok=True)
    lines = "".join(f"{doc_id}\t{text}\n" for doc_id, text in rows)
    (folder / "text.tsv").write_text(f"doc_id\ttext\n{lines}", "utf-8")
    tokenising.write_shard([folder / "text.tsv"], folder)
    return folder


def trained(name, shards, seed=1, **values):
    settings = MODELS[name](**values)
    return train(name, WordView(shards, settings), settings, seed, "test")


@pytest.fixture(scope="module")
def topics(tmp_path_factory):
    random = np.random.default_rng(1)
    # The topics mix a little, since GloVe learns nothing from pairs that never occur.
    shares = np.repeat([[0.23, 0.02], [0.02, 0.23]], 4, axis=1)
    texts = [
        " ".join(random.choice(np.ravel(TOPICS), 8, p=shares[n % 2])) + "." for n in range(1200)
    ]
    return [shard_from(tmp_path_factory.mktemp("topics"), enumerate([*texts, "Selten."]))]


@pytest.mark.parametrize(("name", "values"), SMALL)
def test_every_model_finds_the_words_that_share_their_company(topics, name, values):
    vectors = trained(name, topics, **values)
    assert sorted(vectors.words) == sorted(TOPICS[0] + TOPICS[1])
    for first, *others in TOPICS:
        assert {word for word, _ in vectors.neighbours(first, 3)} == set(others)
    corpus = WordView(topics, MODELS[name]())
    counts = corpus.counts()[[corpus.types[word] for word in vectors.words]]
    assert (np.diff(counts) <= 0).all()


@pytest.mark.parametrize("name", ["glove", "counts", "ndl"])
def test_a_seed_repeats_and_another_keeps_the_words(topics, name):
    values = {"dimensions": 3} | ({"max_events": 100} if name == "ndl" else {})
    first, again, other = (trained(name, topics, seed, **values) for seed in (1, 1, 2))
    assert first.matrix.tobytes() == again.matrix.tobytes()
    assert first.words == other.words
    assert np.array_equal(first.matrix, other.matrix) == (name == "counts")


@pytest.mark.parametrize("name", MODELS)
def test_too_little_text_gives_no_vectors(topics, name):
    assert len(trained(name, topics, min_count=10_000)) == 0
    settings = MODELS[name]()
    nothing = WordView(topics, settings).only(np.zeros(1201, bool))
    assert len(train(name, nothing, settings, 1, "test")) == 0


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    """Two shards of many blocks, with documents that come back, and their paragraphs' words."""
    random = np.random.default_rng(2)
    words = [f"Wort{letter}" for letter in "abcdefghijkl"]
    shares = 1 / np.arange(1, 13) ** 2

    def sentence():
        return random.choice(words, random.integers(1, 9), p=shares / shares.sum()).tolist()

    rows = [
        (f"d{n // 20}{random.integers(4)}", [sentence() for _ in range(random.integers(1, 4))])
        for n in range(40)
    ]
    texts = [(doc, " ".join(" ".join(s) + "!" for s in sentences)) for doc, sentences in rows]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokenising, "BLOCK_SENTENCES", 7)
        shards = [shard_from(tmp_path_factory.mktemp("s"), texts[n : n + 20]) for n in (0, 20)]
    return shards, rows


def plain_counts(rows, words, context, weight):
    units = {}
    for paragraph, (document, sentences) in enumerate(rows):
        for number, sentence in enumerate(sentences):
            key = {"document": document, "paragraph": paragraph}.get(context, (paragraph, number))
            units.setdefault(key, []).extend(word for word in sentence if word in words)
    reach = {"window": (-3, 3), "left": (-3, 0), "right": (0, 3)}.get(context, (-999, 999))
    counts = np.zeros((len(words), len(words)))
    for unit in units.values():
        for i, word in enumerate(unit):
            for j, other in enumerate(unit):
                if i != j and reach[0] <= j - i <= reach[1]:
                    counts[words.index(word), words.index(other)] += weight(abs(j - i))
    return counts


@pytest.mark.parametrize(
    ("context", "decay"),
    [(each, "none") for each in ("window", "left", "right", "sentence", "paragraph", "document")]
    + [("window", "linear"), ("left", "harmonic")],
)
def test_counts_equal_a_plain_count(documents, monkeypatch, context, decay):
    monkeypatch.setattr(cooccurrences, "PAIRS_AT_ONCE", 100)
    shards, rows = documents
    values = {"context": context, "decay": decay, "window": 3, "min_count": 4, "dimensions": 5}
    vectors = trained("counts", shards, weighting="raw", svd=False, **values)
    frequency = Counter(word for _, sentences in rows for each in sentences for word in each)
    words = sorted((w for w in frequency if frequency[w] >= 4), key=lambda w: (-frequency[w], w))
    assert vectors.words == words and 5 < len(words) < len(frequency)
    weight = {"none": lambda d: 1, "linear": lambda d: (4 - d) / 3, "harmonic": lambda d: 1 / d}
    expected = plain_counts(rows, words, context, weight[decay])[:, :5]
    assert vectors.matrix == pytest.approx(expected, rel=1e-5)


def test_weights_by_hand():
    counts = sparse.csr_array(np.array([[3, 1], [0, 0], [13, 0]], np.float32))

    def table(weighting, smoothing=1):
        return weighted(counts, weighting, smoothing).toarray()

    assert table("log") == pytest.approx(np.log([[4, 2], [1, 1], [14, 1]]))
    assert table("probability") == pytest.approx(np.array([[0.75, 0.25], [0, 0], [1, 0]]))
    assert table("ppmi") == pytest.approx(np.log([[1, 17 / 4], [1, 1], [17 / 16, 1]]), abs=1e-6)
    # 16 ** 0.75 is 8, so the contexts have the probabilities 8/9 and 1/9.
    assert table("ppmi", 0.75) == pytest.approx(np.log([[1, 9 / 4], [1, 1], [9 / 8, 1]]), abs=1e-6)
    assert table("raw").tolist() == [[3, 1], [0, 0], [13, 0]]


@pytest.mark.parametrize("dimensions", [5, 30, 60])
def test_svd_equals_the_dense_one(dimensions):
    random = np.random.default_rng(1)
    table = random.random((80, 50)) * (random.random((80, 50)) < 0.2)
    table[7] = 0
    left, values, _ = np.linalg.svd(table, full_matrices=False)
    expected = (left * values**0.5)[:, :dimensions]
    vectors = reduced(sparse.csr_array(table), dimensions, 0.5)
    assert vectors.shape == (80, dimensions) and not vectors[7].any()
    assert vectors @ vectors.T == pytest.approx(expected @ expected.T, abs=1e-5)


def test_tables_past_the_limits_are_refused(topics, monkeypatch):
    with pytest.raises(UserError, match="Lower dimensions to 62,500,000"):
        trained("glove", topics, dimensions=10**8)
    monkeypatch.setattr(cooccurrences, "MAX_CELLS", 20)
    for context in ("window", "document"):
        with pytest.raises(UserError, match="Lower max_contexts"):
            trained("counts", topics, context=context)


def test_defaults_that_follow_from_other_settings_are_saved():
    assert Counts(svd=False).model_dump()["dimensions"] == 2000
    assert Counts(svd=False, dimensions=100).dimensions == 100
    assert Glove(context="document").model_dump()["max_contexts"] == 2000


def test_gloves_loop_equals_plain_adagrad():
    random = np.random.default_rng(1)
    cells = [(*random.integers(4, size=2), random.normal(), random.random()) for _ in range(60)]
    words, contexts = (glove._start(4, 19, random) for _ in range(2))
    w, c = (each[:, :20].astype(float) for each in (words, contexts))
    w_squares, c_squares = np.ones((2, 4, 20))
    for i, j, log_count, weight in cells:
        error = weight * (w[i, :-1] @ c[j, :-1] + w[i, -1] + c[j, -1] - log_count)
        for row, squares, gradient in [
            (w[i], w_squares[i], error * np.r_[0.3 * c[j, :-1], 1]),
            (c[j], c_squares[j], error * np.r_[0.3 * w[i, :-1], 1]),
        ]:
            row -= gradient / np.sqrt(squares)
            squares[:-1] += np.mean(gradient[:-1] ** 2)
            squares[-1] += gradient[-1] ** 2
    glove._descend(np.array(cells, glove.CELL), words, contexts, np.float32(0.3))
    assert words[:, :20] == pytest.approx(w, abs=1e-5)
    assert contexts[:, :20] == pytest.approx(c, abs=1e-5)


def test_glove_fits_the_logs_of_the_counts(monkeypatch):
    monkeypatch.setattr(glove, "ROWS_IN_TILE", 2)
    counts = np.random.default_rng(1).integers(20, 300, (6, 5)).astype(np.float32)
    counts[2] = 0
    words, contexts = glove.fit(sparse.csr_array(counts), Glove(epochs=3000), 1, "test")
    fitted = words[:, :-1] @ contexts[:, :-1].T + words[:, -1:] + contexts[:, -1]
    assert fitted[counts > 0] == pytest.approx(np.log(counts[counts > 0]), abs=0.01)
    assert not words[2].any()
    with pytest.raises(UserError, match="Lower the rate"):
        glove.fit(sparse.csr_array(counts), Glove(rate=1e30), 1, "test")


def test_ndl_vectors_are_rescorla_wagner_weights(documents):
    shards, rows = documents
    settings = NdlModel(min_count=1, dimensions=3, rate=0.01)
    vectors = train("ndl", WordView(shards, settings), settings, 5, "test")
    sentences = [sentence for _, paragraph in rows for sentence in paragraph]
    order = np.random.default_rng(5).permutation(len(sentences))
    weights = ndl_weights([(sentences[n], sentences[n]) for n in order], rate=0.01)
    expected = weights.loc[vectors.words, vectors.words[:3]].to_numpy()
    assert vectors.matrix == pytest.approx(expected, abs=1e-6)


RAW = {"weighting": "raw", "svd": False, "min_count": 1}


@pytest.mark.whole_run
def test_dependency_contexts_by_hand(tmp_path, pipeline):
    text = ["Der Hund bellt."] * 3 + ["Der Fuchs bellt."] * 2 + ["Der Mann lacht."]
    (tmp_path / "text.txt").write_text("\n\n".join(text))
    options = RAW | {"context": "dependencies", "function_words": False, "min_count": 2}
    vectors = train_vectors("counts", tmp_path / "text.txt", spacy_model=str(pipeline), **options)
    assert vectors.words == ["bellt", "Hund", "Fuchs"]
    # The columns are sb-of:bellt, sb:Hund and sb:Fuchs.
    assert vectors.matrix.tolist() == [[0, 3, 2], [3, 0, 0], [2, 0, 0]]


def train_command(*arguments):
    arguments = ["vectors", "train", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_the_command_trains_on_english(tmp_path):
    (tmp_path / "a.csv").write_text("Satz;Jahr\nThe man didn't die.;1900\nA man and a war.;1901\n")
    settings = [f"--set={key}={value}" for key, value in (RAW | {"function_words": "no"}).items()]
    options = ["--language", "en", "--column", "text=Satz", "--out", tmp_path / "a.vec"]
    assert train_command("counts", tmp_path / "a.csv", *settings, *options).exit_code == 0
    vectors = Vectors.load(tmp_path / "a.vec")
    assert vectors.words == ["man", "die", "war"]
    assert vectors.matrix.tolist() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bert a.txt --out a.npz", "Choose one of word2vec"),
        ("glove a.txt --out a.npz --set dimension=5", 'Did you mean "dimensions"'),
        ("glove a.txt --out a.npz --set window", "write it like"),
        ("glove a.txt --out a.npz --set window=0", "window is '0'"),
        ("fasttext a.txt --out a.npz --set max_n=2", "below min_n"),
        ("glove a.txt --out a.npz --language fr", "'de' or 'en'"),
        ("glove empty.txt --out a.txt", "other than word vectors"),
        ("glove . --out a.txt", "would be lost"),
        ("glove a.txt --out a.npz", "Of the 3 words of text, no two occur 10 times"),
        ("glove empty.txt --out a.npz", "no text"),
    ],
)
def test_the_command_names_a_mistake(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("Der Hund bellt.")
    (tmp_path / "empty.txt").touch()
    with pytest.raises(UserError, match=message):
        train_command(*arguments.split())


PRONOUNS = "Er ist bei ihr. Sie ist mit ihm. " * 12


@pytest.mark.parametrize(
    ("name", "text", "values", "cause"),
    [
        *[
            (name, PRONOUNS, {"function_words": False}, f"{name}.function_words is false.* 0 of 96")
            for name in MODELS
        ],
        ("ndl", PRONOUNS + "Hund Katze", {"function_words": False}, "leaves 2 of 98.*min_count"),
        ("glove", PRONOUNS, {"min_count": 13}, "no two occur 13 times. Lower glove.min_count"),
        ("ndl", PRONOUNS, {"max_events": 3}, "raise ndl.max_events"),
        ("counts", "Ja. " * 20, {}, "fewer than two different words"),
        ("counts", "Ja! Nein! " * 20, {}, "All vectors of counts are zeros"),
    ],
    ids=lambda value: "" if len(str(value)) > 60 else None,
)
def test_a_model_that_learns_nothing_names_the_cause(tmp_path, name, text, values, cause):
    settings = MODELS[name](**values)
    corpus = WordView([shard_from(tmp_path, [("a", text)])], settings)
    with pytest.raises(UserError, match=cause):
        train_or_refuse(name, corpus, settings, 1)


def test_the_command_saves_no_empty_vectors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(PRONOUNS)
    command = "vectors train ndl a.txt -o v.npz --set function_words=false --set min_count=1"
    with pytest.raises(UserError, match=" function_words is false"):
        CliRunner().invoke(app, command, catch_exceptions=False)
    assert not (tmp_path / "v.npz").exists()
