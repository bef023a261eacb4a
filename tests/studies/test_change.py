"""Study 1 and its controls, on vectors and text small enough to work out by hand."""

from dataclasses import replace
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ortho_group
from support import DATA

from genuslab import UserError, Vectors
from genuslab.config.models import Embedding
from genuslab.corpus.dates import Period
from genuslab.corpus.targets import Targets, read_targets
from genuslab.corpus.tokenising import write_shard
from genuslab.demo.historical import historical_corpus
from genuslab.files import ratings
from genuslab.studies.change import Change, steps
from genuslab.studies.change.concordance import concordance, neighbour_lines
from genuslab.studies.change.ensembles import Ensemble, load_ensembles
from genuslab.studies.change.neighbours import PUBLISHED_NEIGHBOURS, neighbour_tables, source_tables
from genuslab.studies.change.scores import PeriodPair, change_scores, rating_tables
from genuslab.studies.change.sources import (
    find_targets,
    historical_view,
    sourced_documents,
    tokens_in,
)
from genuslab.studies.change.training import Trainer, shuffle_documents
from genuslab.studies.tables import load_tables, save_tables
from genuslab.workflow.config_file import check_config

MAGD = Targets({"Magd": "magd"}, {"magd": "magd", "magt": "magd"})
EARLY, LATE = "1500-1549", "1650-1699"


def on_circle(**angles):
    return Vectors(list(angles), [[np.cos(a), np.sin(a)] for a in angles.values()])


def ensemble(*members, counts=None):
    return Ensemble(list(members), np.array(counts or [60] * len(members[0])), 1, 9, "")


def scored(models, shuffled, targets, settings, dominant=(), without=None):
    """Score the periods' models. `dominant` has a target, a period and its main source a row."""
    ensembles = {(period, ""): each for period, each in models.items()} | (without or {})
    sources = pd.DataFrame(list(dominant), columns=["target", "period", "name"])
    shares = sources.assign(kind="source", share=0.6)
    return change_scores(ensembles, shuffled, shares, targets, settings)


def test_periods_end_with_the_last_year_and_extra_ones_follow():
    settings = Change(first_year=1500, last_year=1620, extra_periods="1350 – 1549")
    assert settings.periods == ["1500-1549", "1550-1599", "1600-1620", "1350-1549"]
    assert (settings.shuffled_pairs, Change().shuffled_pairs) == ([], [(EARLY, LATE)])
    assert Change(pairs=[LATE, EARLY]).shuffled_pairs == [(EARLY, LATE)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"extra_periods": ["1549-1350"]}, "is not a period"),
        ({"pairs": [["1500-1549", "1650-1700"]]}, "1650-1700 is none of the periods"),
        ({"extra_periods": ["1350-1549"], "pairs": [["1350-1549", EARLY]]}, "overlap"),
    ],
)
def test_wrong_periods_are_named(tmp_path, change, message):
    with pytest.raises(UserError, match=message):
        check_config({"name": "x", "demo": {}, "change": change}, tmp_path / "config.yaml")


def test_neighbours_go_by_the_mean_cosine_and_stability_counts_seeds():
    early = ensemble(
        on_circle(magd=0, reyne=0.1, braut=0.2, frau=0.3),
        on_circle(magd=0, reyne=0.3, braut=2.0, frau=0.4),
    )
    models = {EARLY: early, "1550-1599": ensemble(on_circle(braut=0, frau=1))}
    tokens = {
        period: pd.DataFrame({"word": ["magd"] * n})
        for period, n in zip(models, (20, 3), strict=True)
    }
    tables = neighbour_tables(models, tokens, MAGD, Change(neighbours=2), min_count=10)
    assert tables["neighbours"][["word", "similarity", "stability"]][:2].to_numpy().tolist() == [
        ["reyne", pytest.approx(np.cos([0.1, 0.3]).mean()), 1],
        ["frau", pytest.approx(np.cos([0.3, 0.4]).mean()), 0.5],
    ]
    assert [note.split(":")[0] for note in tables["targets"]["note"]] == ["few tokens", "missing"]
    ranks = tables["published_neighbours"].set_index("word")["rank"].dropna()
    assert ranks.to_dict() == {"reyne": 1}


def rotated_periods(moved):
    """300 words, rotated and a little blurred. The first ones move by these amounts."""
    random = np.random.default_rng(0)
    words, matrix = ["magd", *(f"w{n}" for n in range(1, 300))], random.normal(size=(300, 10))
    later = matrix + 0.05 * random.normal(size=matrix.shape)
    later[: len(moved)] += np.array(moved)[:, None] * np.roll(matrix[: len(moved)], 1, axis=1)
    rotation = ortho_group.rvs(10, random_state=0)
    # Another order, and a word of its own that would be the nearest to all.
    late = Vectors([*words[::-1], "neu"], np.vstack([later[::-1], later[0]]) @ rotation)
    return ensemble(Vectors(words, matrix)), ensemble(late)


def test_a_moved_word_stands_out_and_a_rotation_is_no_change():
    models = dict(zip([EARLY, LATE], rotated_periods([5]), strict=True))
    targets = Targets({"Magd": "magd", "Still": "w9", "Neu": "neu"}, {})
    settings = Change(first_year=1500, last_year=1549, extra_periods=[LATE])
    scores = scored(models, {}, targets, settings).set_index(["target", "measure"])
    assert scores.loc["Magd", "cosine"][["rank", "controls", "p_holm"]].tolist() == [
        1,
        200,
        pytest.approx(2 / 201),
    ]
    assert scores.loc["Still", "cosine"]["value"] > 0.99
    assert scores["finding"].fillna("").tolist()[::2] == ["stands out", "does not stand out", ""]
    assert scores.loc["Neu", "cosine"]["note"] == "no vector in 1500-1549"

    # Where shuffled documents move it as much, the periods are not the cause.
    scores = scored(models, {(EARLY, LATE): [rotated_periods([50])]}, targets, settings)
    assert scores[["finding", "shuffles"]].iloc[0].tolist() == ["does not stand out", 1]


@pytest.mark.parametrize(
    ("moved", "moved_without", "finding"),
    [
        (5, 5, "stands out"),
        (5, 0, "rests on one source"),
        (5, None, "rests on one source"),
        (0, 5, "does not stand out"),
        (0, None, "cannot be told"),
    ],
)
def test_a_change_must_stand_out_without_its_dominant_source_too(moved, moved_without, finding):
    """With None, too little is left for a model without the source."""
    models = dict(zip([EARLY, LATE], rotated_periods([moved]), strict=True))
    without = (
        {} if moved_without is None else {(LATE, "Thoma"): rotated_periods([moved_without])[1]}
    )
    settings = Change(first_year=1500, last_year=1549, extra_periods=[LATE])
    scores = scored(models, {}, MAGD, settings, [("Magd", LATE, "Thoma")], without)
    assert scores["finding"].iloc[0] == finding


def test_another_model_heeds_the_source_of_a_word_that_the_main_model_lacks(tmp_path, monkeypatch):
    (tmp_path / "targets.tsv").write_text("target\tspellings\nMagd\tmagd\n")
    periods = {"first_year": 1500, "last_year": 1549, "extra_periods": [LATE], "shuffles": 1}
    settings = Change(targets=tmp_path / "targets.tsv", **periods)
    found = pd.DataFrame({"word": ["magd"] * 8, "source": "Thoma", "genre": "", "doc_id": "a"})
    main, tokens = ensemble(on_circle(braut=0, frau=1)), dict.fromkeys([EARLY, LATE], found)
    tables = neighbour_tables(dict.fromkeys(tokens, main), tokens, MAGD, settings, 10)
    tables |= source_tables({(each, ""): main for each in tokens}, tokens, MAGD, settings, 10)
    save_tables(tables, tmp_path / "main")
    other = dict(zip([(EARLY, ""), (LATE, "")], rotated_periods([5]), strict=True))
    monkeypatch.setattr(steps, "load_ensembles", lambda _: other)
    monkeypatch.setattr(steps, "load_shuffled", lambda *_: {})
    steps.other_model([], [], tmp_path / "main", tmp_path / "other", "counts", settings)
    scores = load_tables(tmp_path / "other")["change_scores_other_models"]
    assert scores["finding"].iloc[0] == "rests on one source"


def test_a_comparison_that_could_never_stand_out_cannot_be_told():
    models = dict(zip([EARLY, LATE], rotated_periods([5]), strict=True))
    targets = Targets({"Magd": "magd", "Still": "w9"}, {})
    # With two targets, the first of 39 ranks has a corrected p of 2 / 39, and of 40 ranks 0.05.
    for controls, finding in (38, "cannot be told"), (39, "stands out"):
        own = Change(first_year=1500, last_year=1549, extra_periods=[LATE], control_words=controls)
        assert scored(models, {}, targets, own)["finding"].iloc[0] == finding


BY_AUTHOR = "doc_id\tauthor\ttext\na\tSachs\tx\nb\tSachs\tx\nc\tanonym\tx\nd\t\tx\n"


@pytest.mark.parametrize(
    ("files", "column", "sources"),
    [
        ({"a.tsv": "doc_id\ttext\nd1\tx\nd2\tx\n"}, None, ["d1", "d2"]),
        ({"a.tsv": "doc_id\ttext\nd1\tx\nd2\tx\n"}, "file", ["d1", "d2"]),
        ({"a.tsv": BY_AUTHOR}, None, ["Sachs", "Sachs", "c", "d"]),
        ({"a.tsv": BY_AUTHOR}, "doc_id", ["a", "b", "c", "d"]),
        ({"a.tsv": "doc_id\tauthor\ttext\na\tSachs\tx\nb\tSachs\tx\n"}, None, ["a", "b"]),
        ({"a.tsv": "doc_id\ttitle\ttext\n1\tFaust\tx\n2\tFaust\tx\n"}, None, ["Faust"] * 2),
        ({"a.tsv": "year\ttext\n1545\tx\n1545\ty\n"}, None, ["a.tsv"] * 2),
        ({"long.txt": "Es war so.\n\n" * 120}, None, ["long.txt"] * 3),
    ],
)
def test_a_source_is_the_author_or_else_the_whole_work(tmp_path, files, column, sources):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    write_shard([tmp_path / name for name in files], tmp_path / "shard")
    assert sourced_documents([tmp_path / "shard"], column)["source"].tolist() == sources


def test_overlap_counts_shared_words_only_and_controls_are_of_like_frequency():
    early = on_circle(magd=0, reyne=0.1, braut=0.2, frau=0.3, knecht=1, herr=2)
    late = on_circle(magd=0, knecht=0.1, frau=0.2, braut=1, herr=2)
    comparison = PeriodPair(
        ensemble(early, counts=[50, 50, 900, 40, 50, 70]),
        ensemble(late, counts=[20, 300, 25, 20, 30]),
        k=2,
    )
    assert comparison.scores(["magd"])["overlap"].tolist() == [0.5]
    assert comparison.controls("magd", 2, set()) == ["frau", "herr"]


def test_ratings_correlate_with_the_planted_movement():
    comparison = PeriodPair(*rotated_periods([9, 2, 1, 0.5, 0.2]), k=10)
    rated = {"Magt": 4, "W1": 3, "w2": 2, "w3": 1, "w4": -1, "fehlt": 0}
    row = rating_tables(rated, comparison, (EARLY, LATE), MAGD)["change_ratings"].iloc[0]
    assert row[["spearman", "words", "rated_words"]].tolist() == [pytest.approx(1), 5, 6]


def test_ratings_as_a_german_spreadsheet_saves_them(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_bytes("Urteile\r\nWord;Change\r\nMägde;-1,5\r\n;\r\nWeib;\r\n".encode("cp1252"))
    assert ratings.read_ratings(path, ratings.CHANGE) == {"Mägde": -1.5}
    path.write_text("word\tchange\nMagd\tviel\n")
    with pytest.raises(UserError, match="line 2"):
        ratings.read_ratings(path, ratings.CHANGE)


def test_a_dominant_source_is_found_and_left_out(shard_of, tmp_path):
    bible, other = "Die Magd Hagar dient Sara. " * 4, "Die reine Magt Maria betet. " * 3
    shards = [shard_of([(1545, bible), (1700, other)]), shard_of([(1510, other)])]
    documents = sourced_documents(shards, "Year")
    model, period = Embedding(dimensions=4, epochs=1, min_count=3), Period.named(EARLY)
    tokens = {EARLY: tokens_in(period, find_targets(shards, model, MAGD), documents)}
    trainer = Trainer(
        historical_view(shards, model, MAGD), documents, "word2vec", model, 10, 1, tmp_path
    )
    trainer.train_period(period, [1, 2])
    replace(trainer, folder=tmp_path / "again").train_without(period, tokens[EARLY], [1], tmp_path)
    models = load_ensembles([tmp_path, tmp_path / "again"])
    assert {key: each.words for key, each in models.items()} == {
        (EARLY, ""): 35,
        (EARLY, "1545"): 15,
    }
    assert len(models[EARLY, "1545"].members) == 1
    # Under another name, the same documents are left out, so nothing is trained again.
    written = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.npz")}
    renamed = replace(trainer, documents=documents.assign(source=documents["source"] + "!"))
    found = tokens[EARLY].assign(source=tokens[EARLY]["source"] + "!")
    replace(renamed, folder=tmp_path / "renamed").train_without(period, found, [1], tmp_path)
    assert load_ensembles([tmp_path / "renamed"])[EARLY, "1545!"].words == 15
    assert written == {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.npz")}
    first, second = models[EARLY, ""].members
    assert first.words == second.words
    assert not np.allclose(first.matrix, second.matrix)

    tables = source_tables(models, tokens, MAGD, Change(), min_count=3)
    assert tables["target_sources"][["name", "tokens"]].to_numpy().tolist() == [
        ["1545", 4],
        ["1510", 3],
    ]
    rerun = tables["neighbours_without_source"]
    assert set(rerun["word"]) == {"die", "reine", "maria", "betet"}
    assert set(rerun["note"]) == {"few tokens: only 3"}
    lines = concordance(shards, tokens, MAGD, 99, seed=1)[["year", "left", "form", "right"]]
    assert lines.value_counts().to_dict() == {
        (1545, "Die", "Magd", "Hagar dient Sara."): 4,
        (1510, "Die reine", "Magt", "Maria betet."): 3,
    }
    with pytest.raises(UserError, match='no column "autor"'):
        sourced_documents(shards, "autor")


def test_a_neighbour_gets_a_few_lines_from_its_own_period(shard_of):
    shards = [
        shard_of([(1510, "Die Maria betet.")] * 5 + [(1660, "Maria dient.")]),
        shard_of([]),
        shard_of([(1520, "Der Knecht ſchläft."), (1660, "Der Knecht ſchläft, die Magt nicht.")]),
    ]
    listed = pd.DataFrame(
        [(EARLY, "maria"), (EARLY, None), (LATE, "schläft"), (LATE, "magd"), (LATE, "magd")],
        columns=["period", "word"],
    )
    arguments = shards, sourced_documents(shards, "file"), listed, Embedding().words, MAGD
    lines = neighbour_lines(*arguments, lines=10, seed=1)
    assert lines[["period", "word", "year", "left", "form"]].to_numpy().tolist() == [
        *[[EARLY, "maria", 1510, "Die", "Maria"]] * 3,
        [LATE, "magd", 1660, "Der Knecht ſchläft, die", "Magt"],
        [LATE, "schläft", 1660, "Der Knecht", "ſchläft"],
    ]
    none = neighbour_lines(*arguments, lines=0, seed=1)
    assert (len(none), list(none)) == (0, list(lines))


@given(
    st.lists(st.tuples(st.sampled_from([1510, 1600, 1660]), st.integers(1, 50)), max_size=30),
    st.integers(0, 9),
)
def test_shuffling_deals_whole_documents_and_keeps_the_sizes(rows, seed):
    rows = [(1510, 5), (1660, 5), *rows]
    documents = pd.DataFrame(rows, columns=["year", "words"]).assign(shard=0, file_number=0)
    documents = pd.concat([documents.assign(doc_id=documents.index)] * 2, ignore_index=True)
    first, second = shuffle_documents(documents, (Period.named(EARLY), Period.named(LATE)), seed)
    assert ((first ^ second) == (documents["year"] != 1600)).all()
    assert (first[: len(rows)] == first[len(rows) :]).all()
    assert first.any()
    assert second.any()
    wanted = documents.query("year == 1510")["words"].sum()
    assert abs(documents["words"][first].sum() - wanted) <= 2 * documents["words"].max()


@pytest.mark.real_data
def test_published_neighbours_and_durel_are_those_of_the_sources():
    magd = pd.read_csv(DATA / "published" / "magd_neighbours.tsv", sep="\t")
    lists = magd.groupby("period")["word"].agg(" ".join).to_dict()
    assert {period: words for (period, _), words in PUBLISHED_NEIGHBOURS.items()} == lists
    durel = ratings.read_ratings(DATA / "historical" / "gold" / "durel.tsv", ratings.CHANGE)
    assert (len(durel), max(durel, key=durel.get)) == (19, "Vorwort")


def test_a_text_split_at_random_flags_no_word(shard_of, tmp_path):
    documents = historical_corpus(15_000, Random(0))
    shards = [shard_of([(each.year, " ".join(each.paragraphs)) for each in documents])]
    targets, model = read_targets(Change().targets), Embedding(dimensions=16, epochs=20)
    corpus = historical_view(shards, model, targets)
    trainer = Trainer(corpus, sourced_documents(shards, "file"), "word2vec", model, 10, 1, tmp_path)
    trainer.train_shuffled((Period.named(EARLY), Period.named(LATE)), [1])
    models = {period: each for (period,), each in load_ensembles([tmp_path], ["period"]).items()}
    settings = Change(first_year=1500, last_year=1549, extra_periods=[LATE])
    scores = scored(models, {}, targets, settings)
    assert scores["finding"].tolist() == ["does not stand out"] * 16
    assert set(scores["controls"]) == {200}
