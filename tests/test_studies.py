"""Each study's own logic, on text small enough to work out by hand."""

import numpy as np
import pandas as pd
import pytest
from conftest import DATA, read_tsv
from scipy.spatial.distance import cosine

from genuslab import UserError, Vectors, ndl_weights
from genuslab.config.settings import Change, Ndl, Words
from genuslab.corpus import tokenising
from genuslab.corpus.periods import Period, periods_of
from genuslab.corpus.targets import Targets
from genuslab.corpus.words import WordView
from genuslab.mentions.classes import COMPARED
from genuslab.mentions.contexts import text_contexts, word_contexts
from genuslab.mentions.finding import find_candidates
from genuslab.report.published import published_similarities
from genuslab.studies.change import PUBLISHED_NEIGHBOURS, PeriodModel, change_study
from genuslab.studies.ndl import ndl_study
from genuslab.studies.ndl_events import CorpusEvents
from genuslab.vectors.instance import instance_vectors


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(tokenising, "BLOCK_SENTENCES", 2)


def mentions_in(shards):
    found = find_candidates(shards, ["Arzt"], budget=99, seed=1)
    return found.sort_values(["shard", "block", "row", "token"]).reset_index(drop=True)


PARAGRAPH = "Es schneit. Heute, sagt man, hilft der Arzt „gern“ dem Arzt. Gut so."


@pytest.fixture
def doctors(shard_of):
    shards = [shard_of(["Nichts."]), shard_of(["Eins. Zwei.", "Davor.", PARAGRAPH, "Danach."])]
    return mentions_in(shards).assign(start=[27, 43], end=[31, 47]), shards


def test_contexts_for_bert(doctors):
    marked = {
        name: [f"{text[:start]}[{text[start:end]}]{text[end:]}" for text, start, end in contexts]
        for name, contexts in text_contexts(*doctors, windows=[2]).items()
    }
    assert marked["window_2"] == ["hilft der [Arzt] „gern“ dem", "gern“ dem [Arzt]"]
    assert marked["sentence"][0] == "Heute, sagt man, hilft der [Arzt] „gern“ dem Arzt."
    assert marked["paragraph"][1] == PARAGRAPH.replace("Arzt.", "[Arzt].")


@pytest.mark.parametrize(
    ("words", "across", "first", "second"),
    [
        (Words(), False, "der hilft man|gern dem Arzt", "dem gern Arzt|"),
        (Words(), True, "der hilft man|gern dem Arzt", "dem gern Arzt|Gut so"),
        (
            Words(function_words=False),
            True,
            "hilft sagt Heute|gern Arzt Gut",
            "gern Arzt hilft|Gut",
        ),
    ],
)
def test_windows_skip_punctuation_and_stop_at_the_edge(doctors, words, across, first, second):
    contexts = word_contexts(*doctors, WordView(doctors[1], words), 3, across)
    assert ["|".join(map(" ".join, sides)) for sides in contexts] == [first, second]


def test_an_instance_vector_is_the_mean_of_its_window():
    vectors = Vectors(["a", "b", "c"], [[3, 0], [0, 3], [3, 3]])
    means = instance_vectors([(["a", "a"], ["B", "c"]), (["unknown", "c"], [])], vectors, [1, 2])
    assert means[1].tolist() == [[1.5, 1.5], [0, 0]]
    assert means[2].tolist() == [[2.25, 1.5], [3, 3]]


NDL_TEXT = ["Jeder Arzt hilft, hilft!", "Es regnet.", "Des Arztes Hund hilft.", "Die Ärztin liest."]


def ndl_sample(shards):
    labels = {"class": COMPARED, "number": "singular", "matched": 0, "unmatched": 0}
    return mentions_in(shards).assign(**labels)


@pytest.mark.parametrize("as_outcomes", [False, True])
def test_ndl_vectors_are_sums_of_four_cues_learned_from_these_events(shard_of, as_outcomes):
    shards = [shard_of(NDL_TEXT[:1]), shard_of(NDL_TEXT[1:])]
    words = ["jeder Arzt hilft", "es regnet", "des Arzt hund hilft", "die Arzt liest"]
    features = ["GEN MASC SG", "", "SPEC MASC SG", "SPEC FEM SG"]
    events = [
        (f"{w} {f}".split(), f"{w} {f * as_outcomes}".split())
        for w, f in zip(words, features, strict=True)
    ]
    weights = ndl_weights(events, rate=0.1)
    g, m, f = (weights.loc[["Arzt", *cues.split()]].sum() for cues in features if cues)

    settings = Ndl(rate=0.1, order="corpus", features_as_outcomes=as_outcomes)
    table = ndl_study(shards, ["Arzt"], ndl_sample(shards), settings, seed=1)["similarity_by_noun"]
    expected = [1 - cosine(g, m), 1 - cosine(g, f), 1 - cosine(m, f)]
    assert table["value"].tolist() == pytest.approx(expected * 2, abs=1e-5)


def cues_of(shards, settings):
    sample = ndl_sample(shards)
    corpus = CorpusEvents(shards, ["Arzt"], sample, settings, seed=1)
    events, names = corpus.events(sample), np.array(list(corpus.types))
    return [set(cues) for cues in np.split(names[events.cues], events.cue_bounds[1:-1])]


def test_every_labelled_sentence_is_an_event_and_the_rest_a_sample(shard_of):
    events = cues_of([shard_of(NDL_TEXT + ["Es regnet."] * 50)], Ndl(max_events=10))
    assert (len(events), sum("Arzt" in cues for cues in events)) == (10, 3)


def test_features_on_every_noun(shard_of, pipeline):
    shards = [shard_of([*NDL_TEXT, "Das Kind schläft."], pipeline)]
    events = cues_of(shards, Ndl(features_on="nouns", order="corpus"))
    assert events[-1] == {"das", "kind", "schläft", "<neuter>", "<singular>"}


def test_the_study_refuses_a_diverging_rate(shard_of):
    shards = [shard_of(NDL_TEXT)]
    with pytest.raises(UserError, match="diverge"):
        ndl_study(shards, ["Arzt"], ndl_sample(shards), Ndl(rate=0.3), seed=1)


def test_the_last_period_ends_with_the_last_year():
    periods = periods_of(Change(first_year=1500, last_year=1620))
    assert list(map(str, periods)) == ["1500-1549", "1550-1599", "1600-1620"]


def test_neighbours_are_compared_among_shared_words_and_across_gaps():
    def model(first, tokens, **angles):
        matrix = np.array([[np.cos(a), np.sin(a)] for a in angles.values()]).reshape(-1, 2)
        period = Period(first, first + 49)
        return PeriodModel(period, Vectors(list(angles), matrix), 1, 9, {"magd": tokens}, "")

    models = [
        model(1500, 20, magd=0, reyne=0.1, braut=0.2, frau=0.3, knecht=1),
        model(1550, 3, braut=0, frau=1),
        model(1650, 60, magd=0, knecht=0.1, frau=0.2, braut=1),
    ]
    targets = Targets({"Magd": "magd"}, {"magd": "magd"})
    tables = change_study(models, targets, Change(neighbours=2), min_count=10)
    neighbours = tables["neighbours"].fillna({"word": ""})
    assert neighbours["word"].tolist() == ["reyne", "braut", "", "knecht", "frau"]
    assert neighbours["similarity"][0] == pytest.approx(np.cos(0.1))
    assert [note.split(":")[0] for note in tables["targets"]["note"]] == [
        "few tokens",
        "missing",
        "",
    ]
    assert tables["neighbour_overlap"].to_numpy().tolist() == [
        ["Magd", "1500-1549", "1650-1699", 0.5, "frau"]
    ]
    ranks = tables["published_neighbours"].set_index("word")["rank"].dropna()
    assert ranks.to_dict() == {"reyne": 1, "knecht": 1, "frau": 2}


@pytest.mark.real_data
def test_published_figures_are_those_of_the_source():
    source = read_tsv(DATA / "published" / "results.tsv")
    rows = source.assign(number=source["condition"].where(source["study"] == "ndl", "singular"))
    assert published_similarities(rows) == source["value"].tolist()
    magd = pd.read_csv(DATA / "published" / "magd_neighbours.tsv", sep="\t")
    lists = magd.groupby("period")["word"].agg(" ".join).to_dict()
    assert {period: words for (period, _), words in PUBLISHED_NEIGHBOURS.items()} == lists
