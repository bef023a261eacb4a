"""The contexts of studies 3 and 4, on text small enough to work out by hand."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genuslab import Vectors
from genuslab.config.models import Words
from genuslab.corpus import tokenising
from genuslab.corpus.store import Sentences
from genuslab.corpus.tokens import Types
from genuslab.corpus.words import WordView
from genuslab.mentions.contexts import text_contexts, word_contexts
from genuslab.mentions.finding import find_candidates
from genuslab.vectors.instance import instance_vectors
from genuslab.vectors.word_vectors import Subwords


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


def test_windows_keep_the_mentions_order_and_each_hides_only_its_own_marks(shard_of):
    shards = [
        shard_of(["a b. Vom Arzt c dem Arzt d. Er e.", "Nichts.", "Arzt"]),
        shard_of(["f Arzt"]),
    ]
    mentions, corpus = mentions_in(shards).iloc[[1, 3, 0, 2]], WordView(shards, Words())
    row = mentions["row"][0]
    start = mentions["token"][0] - 1
    hidden = {0: {row: [(start, start + 2, "Von")], row + 1: [(0, 1, "")]}, 1: {}, 2: {}, 3: {}}
    contexts = word_contexts(mentions, shards, corpus, 10**6, True, hidden)
    expected = ["dem c Arzt Vom b. a|d. Er e.", "f|", "Von b. a|c dem Arzt d. e.", "|"]
    assert ["|".join(map(" ".join, sides)) for sides in contexts] == expected
    assert word_contexts(mentions[:0], shards, corpus, 2, False) == []


def means_of(sides, vectors, sizes):
    types = Types(unused=0)
    ids = np.int32([types[word] for side in sides for word in side])
    windows = Sentences.from_lengths(ids, np.int64(list(map(len, sides))))
    return instance_vectors(windows, list(types), vectors, sizes)


def test_an_instance_vector_is_the_mean_of_its_window():
    vectors = Vectors(["a", "b", "c"], [[3, 0], [0, 3], [3, 3]])
    means = means_of([["a", "a"], ["B", "c"], ["unknown", "c"], []], vectors, [2, 1])
    assert list(means) == [2, 1]
    assert means[1].tolist() == [[1.5, 1.5], [0, 0]]
    assert means[2].tolist() == [[2.25, 1.5], [3, 3]]


SIDE = st.lists(st.text("aAäß€𝔞<\u0308", min_size=1, max_size=8), max_size=4)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(SIDE, SIDE), max_size=4), st.integers(1, 5), st.integers(0, 3))
def test_unknown_words_get_the_vectors_of_gensims_letter_ngrams(contexts, min_n, longer):
    random = np.random.default_rng(0)
    subwords = Subwords(random.normal(size=(101, 5)).astype(np.float32), min_n, min_n + longer)
    vectors = Vectors(["a", "ä"], random.normal(size=(2, 5)), subwords)
    means = means_of([side for sides in contexts for side in sides], vectors, [1, 3, 9])
    for size, rows in means.items():
        for (before, after), row in zip(contexts, rows, strict=True):
            found = [
                vectors.get(word.lower()) if vectors.get(word) is None else vectors.get(word)
                for word in before[:size] + after[:size]
            ]
            known = [vector for vector in found if vector is not None] or [np.zeros(5)]
            assert row == pytest.approx(np.mean(known, axis=0), abs=1e-5)
