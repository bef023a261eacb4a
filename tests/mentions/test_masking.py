"""No article, ending, name or pronoun may give a masked mention's gender away."""

import re

import pytest
from support import DATA, read_paragraphs

from genuslab.config.models import Words
from genuslab.corpus.words import WordView
from genuslab.mentions.contexts import hidden_by, text_contexts, word_contexts
from genuslab.mentions.finding import find_candidates
from genuslab.mentions.masking import find_marks

NOUNS = ["Lehrer", "Minister", "Arzt", "Sänger"]

# A man's text, a woman's, and what is left of both. The mention's mask is in brackets.
TWINS = [
    (
        "Der junge Lehrer Hans Berg lobt seine Klasse.",
        "Die junge Lehrerin Anna Roth lobt ihre Klasse.",
        "[M] lobt M Klasse.",
    ),
    (
        "Hans Berg wurde zum Minister ernannt. Er freute sich.",
        "Anna Berg wurde zur Ministerin ernannt. Sie freute sich.",
        "M wurde zu [M] ernannt. M freute sich.",
    ),
    (
        "Lieber Herr Minister Dr. Berg, hören Sie zu!",
        "Liebe Frau Ministerin Dr. Berg, hören Sie zu!",
        "[M], hören Sie zu!",
    ),
    (
        "Wir danken einem Arzt, der uns half, und sein Wagen kam.",
        "Wir danken einer Ärztin, die uns half, und ihr Wagen kam.",
        "Wir danken [M], M uns half, und M Wagen kam.",
    ),
    (
        "Der in Bonn geborene Sänger ist der Sohn eines Bäckers.",
        "Die in Bonn geborene Sängerin ist die Tochter eines Bäckers.",
        "[M] ist M.",
    ),
    (
        "Er war Sänger und Filmschauspieler. Heute lebt der 80-Jährige in Wien.",
        "Sie war Sängerin und Filmschauspielerin. Heute lebt die 80-Jährige in Wien.",
        "M war [M] und M. Heute lebt M in Wien.",
    ),
    (
        "Dort sprach Anna Berg vom Minister; Seine Tasche fehlte.",
        "Dort sprach Anna Berg von der Ministerin; Ihre Tasche fehlte.",
        "Dort sprach M von [M]; M Tasche fehlte.",
    ),
    ("Jeder Lehrer will gut sein.", "Jede Lehrerin will gut sein.", "[M] will gut sein."),
]


def marked(shards, pipeline, nouns=NOUNS):
    mentions = find_candidates(shards, nouns, budget=99, seed=1)
    mentions = mentions.sort_values(["block", "row", "token"]).assign(referent="")
    return mentions, find_marks(mentions, shards, pipeline)


def bracketed(contexts):
    return [f"{text[:start]}[{text[start:end]}]{text[end:]}" for text, start, end in contexts]


def test_a_man_and_a_woman_leave_the_same_text(shard_of, pipeline):
    shards = [shard_of([text for twin in TWINS for text in twin[:2]])]
    mentions, marks = marked(shards, pipeline)
    hidden = hidden_by("no_phrase_no_pronouns", marks)
    windows = word_contexts(mentions, shards, WordView(shards, Words()), 9, True, hidden)
    assert windows[::2] == windows[1::2]
    contexts = text_contexts(mentions, shards, [], hidden, "M")
    assert bracketed(contexts["paragraph"]) == [twin[2] for twin in TWINS for _ in range(2)]


@pytest.mark.whole_run
def test_windows_count_a_mask_as_one_word_and_skip_hidden_words(shard_of, pipeline):
    shards = [shard_of(["Es regnet. Heute fragt die kluge Ärztin Anna Berg ihre Klasse nach Rom."])]
    mentions, marks = marked(shards, pipeline)
    expected = {
        "no_phrase": ("Heute fragt [M] ihre Klasse", "fragt Heute|ihre Klasse"),
        "no_phrase_no_pronouns": ("Heute fragt [M] M Klasse", "fragt Heute|Klasse nach"),
    }
    for masking, (text, words) in expected.items():
        hidden = hidden_by(masking, marks)
        assert bracketed(text_contexts(mentions, shards, [2], hidden, "M")["window_2"]) == [text]
        (sides,) = word_contexts(mentions, shards, WordView(shards, Words()), 2, False, hidden)
        assert "|".join(map(" ".join, sides)) == words


@pytest.mark.real_data
@pytest.mark.whole_run
def test_real_news_keeps_no_sign_of_gender_beside_the_mask(shard_of, pipeline):
    nouns = ["Minister", "Präsident", "Sprecher", "Chef", "Autor", "Kanzler", "Schauspieler"]
    wanted = re.compile(rf"\b(?:{'|'.join(nouns)})in\b")
    paragraphs = read_paragraphs(DATA / "modern" / "10kgnad.tsv.xz")
    shards = [
        shard_of([each.text[:1500] for each in paragraphs if wanted.search(each.text[:1500])])
    ]
    mentions, marks = marked(shards, pipeline, nouns)
    contexts = text_contexts(
        mentions, shards, [], hidden_by("no_phrase_no_pronouns", marks), "MASK"
    )
    assert len(mentions) > 50
    for text, start, end in contexts["sentence"]:
        assert text[start:end] == "MASK"
        assert not re.search(
            r"\b(?:[Ee]r|sie|ihn|ihm|seine\w?|ihre?\w?|Frau|Herrn?|\w+erin)\b", text
        )
        assert not re.search(r"\b(?:de[mnrs]|die|eine?[mnrs]?|zu[mr]|vom) $", text[:start], re.I)
