"""The contexts of studies 3 and 4, on text small enough to work out by hand."""

import pytest
from conftest import DATA, read_tsv

from genuslab import Vectors
from genuslab.config.models import Words
from genuslab.corpus import tokenising
from genuslab.corpus.words import WordView
from genuslab.mentions.contexts import text_contexts, word_contexts
from genuslab.mentions.finding import find_candidates
from genuslab.report.published import published_similarities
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


@pytest.mark.real_data
def test_published_figures_are_those_of_the_source():
    source = read_tsv(DATA / "published" / "results.tsv")
    rows = source.assign(number=source["condition"].where(source["study"] == "ndl", "singular"))
    assert published_similarities(rows) == source["value"].tolist()
