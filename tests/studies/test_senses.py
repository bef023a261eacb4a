"""Clusters with a null, and the senses planted in the synthetic corpora."""

from random import Random

import numpy as np
import pandas as pd
import pytest
import transformers
from scipy.stats import ortho_group
from sklearn.metrics import adjusted_rand_score
from support.tiny_bert import save_model

from genuslab import Vectors
from genuslab.config.models import Embedding, Words
from genuslab.corpus.dates import Period
from genuslab.corpus.targets import read_targets
from genuslab.corpus.words import WordView
from genuslab.demo.historical import COMPANIES, historical_corpus
from genuslab.json_files import write_json
from genuslab.mentions.finding import find_candidates
from genuslab.report.charts import as_svg
from genuslab.stats.clusters import find_clusters, gap_score
from genuslab.studies.change.sources import historical_view, sourced_documents
from genuslab.studies.change.steps import find_targets
from genuslab.studies.change.training import Trainer
from genuslab.studies.senses import Senses
from genuslab.studies.senses.instances import PRIOR_WORDS, survey_space
from genuslab.studies.senses.report import sense_figures
from genuslab.studies.senses.role_nouns import chosen_nouns, noun_uses
from genuslab.studies.senses.steps import noun_senses, target_senses
from genuslab.studies.senses.uses import content_words, one_space
from genuslab.studies.tables import load_tables

PERIODS = ["1500-1549", "1650-1699"]


def test_the_gap_score_by_hand():
    places = np.repeat([0, 0.5, 1, 0.25], [16, 1, 16, 99])
    # (4 - 1) / sqrt(1/4 + 16/16 * 2/16); the points at 0.25 lie in no slab.
    assert gap_score(places, np.arange(132)) == pytest.approx(3 / 0.375**0.5)
    # With each slab in one document, the influences are 1, -1/2 and 1.
    assert gap_score(places, (places * 4).astype(int)) == pytest.approx(3 / 1.5)
    assert gap_score(places[:17], np.arange(17)) == 0


@pytest.mark.parametrize("cloud", ["normal", "uniform", "gamma"])
def test_one_long_cloud_is_one_cluster(cloud):
    for seed in range(3):
        draw = getattr(np.random.default_rng(seed), cloud)
        points = draw(*[3] * (cloud == "gamma"), size=(200, 4)) * [6, 2, 1, 1]
        found = find_clusters(points, np.arange(200), 3, seed)
        assert not found.labels.any()
        assert np.isnan(found.gap)


def test_three_clouds_are_numbered_by_size_unless_too_near():
    truth = np.repeat([2, 0, 1], [30, 120, 60])
    points = np.random.default_rng(1).normal(size=(210, 3)) + 8 * np.eye(3)[truth]
    assert find_clusters(points, np.arange(210), 5, 1).labels.tolist() == truth.tolist()
    assert not find_clusters(points, np.arange(210), 3, 1, nearest=20).labels.any()


def test_neither_one_document_nor_equal_points_make_a_cluster():
    points = np.random.default_rng(1).normal(size=(150, 3))
    points[:50] += 20
    assert not find_clusters(points, np.arange(150).clip(49), 3, 1).labels.any()
    assert not find_clusters(np.ones((60, 3)), np.arange(60), 3, 1).labels.any()


def test_periods_meet_in_one_space_through_the_period_between():
    rows, names = np.random.default_rng(1).normal(size=(40, 3)), [f"w{n}" for n in range(40)]
    spans = {"1400-1449": slice(0, 15), "1500-1549": slice(5, 24), "1600-1649": slice(15, 40)}
    models = {
        period: Vectors(names[span], rows[span] @ ortho_group.rvs(3, random_state=span.start))
        for period, span in spans.items()
    }
    placed = one_space(models | {"1300-1349": Vectors(["alone"], [[1, 0, 0]])})
    assert set(placed) == set(spans)
    cosine = placed["1400-1449"].lookup("w0") @ placed["1600-1649"].lookup("w39")
    expected = Vectors(names, rows).similarity("w0", "w39")
    assert cosine / np.linalg.norm(rows[39]) == pytest.approx(expected, abs=1e-4)


def test_a_sources_centre_is_its_mean_word_drawn_towards_the_whole(shard_of):
    shards = [shard_of(["Meer und Meer."]), shard_of(["Berg, Meer, Tal."])]
    documents = sourced_documents(shards, "file").assign(source=["sea", "land"])
    vectors = Vectors(["meer", "berg", "und"], [[2, 0], [0, 3], [1, 1]])
    space = survey_space(vectors, shards, WordView(shards, content_words(Words())), documents)
    assert space.frequencies.tolist() == [0.75, 0.25, 0]
    expected = (np.array([2, 0]) + PRIOR_WORDS * np.array([0.75, 0.25])) / (2 + PRIOR_WORDS)
    assert space.centres["sea"] == pytest.approx(expected)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_planted_senses_are_recovered(shard_of, tmp_path, seed):
    documents = historical_corpus(30_000, Random(seed))
    shards = [shard_of([(each.year, text) for each in documents for text in each.paragraphs])]
    targets, tokens = tmp_path / "targets.tsv", tmp_path / "tokens"
    targets.write_text("target\tspellings\nMagd\tmagt\nDirne\t\nWeib\tweyb\nZofen\t\n")
    find_targets(shards, tokens, targets, Words())
    models, model = [tmp_path / each for each in PERIODS], Embedding(dimensions=20, epochs=6)
    corpus = historical_view(shards, model, read_targets(targets))
    for folder in models:
        trainer = Trainer(
            corpus, sourced_documents(shards, "file"), "word2vec", model, 9, seed, folder
        )
        trainer.train_period(Period.named(folder.name), [1])
    target_senses(
        shards, tokens, models, None, tmp_path, targets, PERIODS, "file", Words(), Senses(), seed
    )
    tables = load_tables(tmp_path)
    senses, lines = tables["senses"], tables["sense_lines"]

    assert senses["word"].tolist() == ["Magd", "Magd", "Dirne", "Dirne", "Weib", "Zofen"]
    assert senses["note"].iloc[-1].startswith("0 usable tokens")
    company = {adjective: each for each in COMPANIES for adjective in each.adjectives}
    planted = lines["left"].str.split().str[-1].str.replace("ſ", "s").map(company)
    for word in ("Magd", "Dirne"):
        own = lines["word"] == word
        assert adjusted_rand_score(pd.factorize(planted[own])[0], lines["sense"][own]) > 0.8
    shares = tables["sense_shares"].query("sense == 2").groupby("word")["share"]
    assert sorted(shares.get_group("Magd")) == pytest.approx([0, 1], abs=0.03)
    assert shares.get_group("Dirne").tolist() == pytest.approx([0.25, 0.25], abs=0.12)
    tavern = planted[(lines["word"] == "Dirne") & (lines["sense"] == 1)].iloc[0]
    for column in ("substitutes", "context_words"):
        assert all(word in str(tavern).lower() for word in senses[column][2].split(", ")[:3])
    assert set(sense_figures(tables)) == {"senses_target_Magd", "senses_target_Dirne"}


def test_bert_is_not_shown_the_targets_spelling(shard_of, tmp_path):
    forms = [(1500, "maget"), (1650, "Mägde")]
    shards = [
        shard_of([(year, f"Der Lehrer ſieht {form} und lacht.") for year, form in forms] * 30)
    ]
    targets, tokens, encoder = (tmp_path / name for name in ("targets.tsv", "tokens", "encoder"))
    targets.write_text("target\tspellings\nMagd\tmaget mägde\n", "utf-8")
    folder = save_model(tmp_path / "bert", architecture=transformers.BertForMaskedLM)
    write_json({"folder": str(folder), "precision": "float32"}, encoder)
    find_targets(shards, tokens, targets, Words())
    settings = Senses(vectors="bert")
    target_senses(
        shards, tokens, [], encoder, tmp_path, targets, PERIODS, "file", Words(), settings, 1
    )
    [found] = load_tables(tmp_path)["senses"].itertuples()
    assert (found.sense, found.tokens, found.form_share) == (1, 60, 0.5)
    assert set(found.substitutes.split(", ")) == {"Lehrer", "sieht", "lacht"}


def mentions_of(shards, referent=""):
    found = find_candidates(shards, ["Lehrer"], budget=999, seed=1)
    feminine = found["queue"] == "feminine_singular"
    classes = np.where(feminine, "specific_feminine", "generic_masculine")
    return found.assign(number="singular", referent=referent, **{"class": classes})


def test_a_role_nouns_context_has_no_sign_of_gender(shard_of):
    shards = [shard_of(["Frau Anna Berg ist Lehrerin und Autorin. Sie mag ihre Lehrer."])]
    mention = mentions_of(shards, "Berg").query("token == 4")
    uses = noun_uses(mention, shards, WordView(shards, content_words(Words())), 20)
    assert uses["context"].tolist() == [["Autor"]]


def test_the_named_nouns_come_first_then_the_frequent_ones_with_enough_mentions():
    nouns = pd.DataFrame({"noun": list("ABCD"), "found_a": [9, 1, 3, 2], "found_b": [0, 4, 0, 0]})
    sample = pd.DataFrame({"noun": list("A" + "BCD" * 50)})
    assert chosen_nouns(nouns, sample, Senses(nouns=["Z"], frequent_nouns=2)) == list("ZBC")


def run_nouns(folder, shards, mentions, vectors, settings):
    paths = [folder / name for name in ("nouns", "sample", "vectors.npz")]
    pd.DataFrame({"noun": ["Lehrer"], "found_masculine": [120]}).to_parquet(paths[0])
    mentions.to_parquet(paths[1])
    vectors.save(paths[2])
    noun_senses(shards, *paths, None, None, folder, None, Words(), settings, 1)
    return load_tables(folder)


def test_a_role_noun_is_divided_by_topic_not_by_form(shard_of, tmp_path):
    random, topics = (
        Random(1),
        [[f"{stem}{end}" for end in "abcdefghijkl"] for stem in ("See", "Alm")],
    )
    texts = [
        " ".join([phrase, *random.sample(topic, 6)])
        for phrase, counts in [("Der Lehrer", (45, 15)), ("Die Lehrerin", (30, 30))]
        for topic, count in zip(topics, counts, strict=True)
        for _ in range(count)
    ]
    shards = [shard_of(texts)]
    rows = np.eye(5)[[0] * 12 + [1] * 12] + np.random.default_rng(1).normal(0, 0.05, (24, 5))
    vectors = Vectors([*topics[0], *topics[1], "Lehrer"], [*rows, np.ones(5)])
    tables = run_nouns(tmp_path, shards, mentions_of(shards), vectors, Senses())
    assert tables["sense_shares"][["group", "sense", "tokens", "share"]].to_numpy().tolist() == [
        ["generic_masculine singular", 1, 45, 0.75],
        ["generic_masculine singular", 2, 15, 0.25],
        ["specific_feminine singular", 1, 30, 0.5],
        ["specific_feminine singular", 2, 30, 0.5],
    ]
    second = tables["senses"].iloc[1]
    assert (second["form"], second["form_share"]) == ("Lehrerin", 30 / 45)
    assert set(second["substitutes"].split(", ")) <= set(topics[1])
    assert tables["sense_lines"]["typical"].sum() == 10
    assert ">45 of 60<" in as_svg(sense_figures(tables)["senses_role_noun_Lehrer"])


def test_no_mention_and_no_vector_give_tables_that_say_so(shard_of, tmp_path):
    shards, nothing = [shard_of(["Der Lehrer lacht."])], Vectors([], np.zeros((0, 3)))
    mentions = mentions_of(shards)
    assert run_nouns(tmp_path, shards, mentions[:0], nothing, Senses())["senses"].empty
    tables = run_nouns(tmp_path, shards, mentions, nothing, Senses(nouns=["Lehrer"]))
    assert tables["senses"]["note"][0].startswith("0 usable tokens")
    assert not sense_figures(tables)
