import pyarrow as pa
import pytest
from support.parser_once import load_once

from genuslab.config.models import Words
from genuslab.corpus import tokenising
from genuslab.corpus.dependencies import Features, dependency_pairs, find_links
from genuslab.corpus.sentences import split_sentences
from genuslab.corpus.store import IDS, PARTS_OF_SPEECH, Shard
from genuslab.corpus.tokenising import parse_shard, write_shard
from genuslab.corpus.tokens import Tokeniser, Types
from genuslab.corpus.words import WordView
from genuslab.errors import UserError


def links_of(*sentences):
    """Sentences of `lemma/tag/head/relation`, with heads counted from 0. Links from above."""
    types, relations = Types(), Types()
    rows = [[token.split("/") for token in sentence.split()] for sentence in sentences]
    columns = {
        "lemmas": [[types[token[0]] for token in row] for row in rows],
        "parts_of_speech": [[PARTS_OF_SPEECH.index(token[1]) for token in row] for row in rows],
        "heads": [[int(token[2]) - n for n, token in enumerate(row)] for row in rows],
        "relations": [[types[token[3]] for token in row] for row in rows],
    }
    block = pa.table({name: pa.array(column, IDS) for name, column in columns.items()})
    links = find_links(block, list(types), relations)
    words, names = [token[0] for row in rows for token in row], list(relations)
    found = {
        (words[token], names[relation], words[other])
        for token, relation, other in zip(links.token, links.relation, links.other, strict=True)
    }
    down = {link for link in found if not link[1].endswith("-of")}
    assert found - down == {(other, f"{name}-of", word) for word, name, other in down}
    return {" ".join(link) for link in down}


def test_links_skip_prepositions_conjunctions_and_auxiliaries():
    assert links_of(
        "sie/PRON/1/sb haben/AUX/1/ROOT auf/ADP/7/mo der/DET/4/nk Bank/NOUN/2/nk "
        "und/CCONJ/4/cd Stuhl/NOUN/5/cj sitzen/VERB/1/oc",
        "song/NOUN/1/nsubj be/AUX/1/ROOT good/ADJ/1/acomp for/ADP/2/prep you/PRON/3/pobj",
        "in/ADP/0/ROOT Wien/PROPN/0/nk",
    ) == {
        *["sitzen sb sie", "haben oc sitzen", "sitzen prep_auf Bank", "Bank nk der"],
        *["Bank cj Stuhl", "good nsubj song", "be acomp good", "good prep_for you", "in nk Wien"],
    }


def test_english_has_its_own_sentences_and_tokens():
    text = "Dr. Lee was 25. Paris didn't suit him, e.g. Mr. Roe's flat."
    first, second = split_sentences(text, "en")
    assert first == "Dr. Lee was 25."
    assert Tokeniser("en").forms(second) == (
        "Paris did n't suit him , e.g. Mr. Roe 's flat .".split()
    )


def pairs_in(shards):
    view, features = WordView(shards, Words(lemmas=True)), Features()
    blocks = list(dependency_pairs(shards, view, features))
    words = list(view.types)
    names = features.names(words)
    return sorted(
        f"{words[word]} {names[name]}"
        for block in blocks
        for word, name in zip(*block, strict=True)
    )


def test_a_shard_parsed_in_parts_gives_the_same_features(tmp_path, pipeline, monkeypatch):
    load_once(monkeypatch)
    monkeypatch.setattr(tokenising, "BLOCK_SENTENCES", 1)
    text = tmp_path / "text.tsv"
    text.write_text("doc_id\ttext\na\tDer Hund bellt.\nb\tDie Frau sitzt auf der Bank.\n")
    write_shard([text], tmp_path / "whole", pipeline, parse=True)
    whole = pairs_in([tmp_path / "whole"])
    assert {"bellen sb:Hund", "Hund sb-of:bellen", "Bank prep_auf-of:sitzen"} <= set(whole)
    assert len(whole) == 2 * (2 + 4)

    write_shard([text], tmp_path / "plain")
    parts = [tmp_path / "0", tmp_path / "1"]
    for part, folder in enumerate(parts):
        parse_shard(tmp_path / "plain", folder, pipeline, part, 2)
    assert [Shard(folder).documents["words"].tolist() for folder in parts] == [[3, 0], [0, 6]]
    assert pairs_in(parts) == whole
    with pytest.raises(UserError, match="not parsed"):
        pairs_in([tmp_path / "plain"])
