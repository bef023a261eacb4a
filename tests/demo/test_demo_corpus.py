"""The synthetic corpora hold what they are said to hold."""

import csv
import math
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict

import pytest

from genuslab.config.settings import Demo
from genuslab.demo import write_corpora
from genuslab.demo.historical import COMPANIES, OLD_SPELLINGS
from genuslab.demo.lexicon import WORDS, Activity, determiner

FILES = ("historical", "modern", "planted")
NOUNS = {noun.citation: noun for noun in WORDS.role_nouns}


def generate(folder, seed=1, **settings):
    paths = [folder / name for name in FILES]
    write_corpora(*paths, Demo(**settings), seed)
    tables = {}
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            tables[path.name] = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return tables


def form(mention):
    return mention["sentence"][int(mention["start"]) : int(mention["end"])]


def of_class(corpora, name):
    return [mention for mention in corpora["planted"] if mention["class"] == name]


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("synthetic"))


@pytest.mark.parametrize(
    ("noun", "singular", "plural", "feminine"),
    [
        ("Pilot", "Pilot Piloten Piloten", "Piloten Piloten Piloten", "Pilotin"),
        ("Autor", "Autor Autor Autor", "Autoren Autoren Autoren", "Autorin"),
        ("Anwalt", "Anwalt Anwalt Anwalt", "Anwälte Anwälte Anwälten", "Anwältin"),
        ("Richter", "Richter Richter Richter", "Richter Richter Richtern", "Richterin"),
    ],
)
def test_declension(noun, singular, plural, feminine):
    cases = ("nominative", "accusative", "dative")
    assert [NOUNS[noun].masculine("singular", case) for case in cases] == singular.split()
    assert [NOUNS[noun].masculine("plural", case) for case in cases] == plural.split()
    assert NOUNS[noun].feminine("singular") == feminine


def test_determiners_and_adjectives_agree():
    assert determiner("jed", "masculine", "nominative") == "jeder"
    assert determiner("kein", "masculine", "nominative") == "kein"
    assert determiner("kein", "feminine", "dative") == "keiner"
    assert determiner("viel", "plural", "dative") == "vielen"
    net = Activity("flickt", "flicken", "neuter", "nass", "Netz")
    assert net.direct_object(None) == "das nasse Netz"
    assert net.direct_object("masculine") == "sein nasses Netz"
    boat = Activity("teert", "teeren", "masculine", "alt", "Kahn")
    assert boat.direct_object("plural") == "ihren alten Kahn"


def test_corpora_are_marked_synthetic(corpora):
    for name in ("historical", "modern"):
        assert list(corpora[name][0]) == ["doc_id", "year", "genre", "title", "text"]
        assert {row["genre"] for row in corpora[name]} == {"synthetic"}
    assert len({row["doc_id"] for row in corpora["modern"]}) == Demo().documents


def test_every_role_noun_token_is_planted_at_its_offsets(corpora):
    token = re.compile(
        r"\b(?:Anw[aä]lt|Autor|Bäcker|Chirurg|Gärtner|Ingenieur|K[oö]ch|Musiker|Pilot|Polizist"
        r"|Richter|Zahn[aä]rzt)[^ ,.]*"
    )
    in_text = [(row["doc_id"], f) for row in corpora["modern"] for f in token.findall(row["text"])]
    assert in_text == [(mention["doc_id"], form(mention)) for mention in corpora["planted"]]
    texts = defaultdict(str)
    for row in corpora["modern"]:
        texts[row["doc_id"]] += row["text"]
    assert all(mention["sentence"] in texts[mention["doc_id"]] for mention in corpora["planted"])


def test_every_noun_fills_five_cells_and_leaves_the_sixth_empty(corpora):
    counts = Counter((row["noun"], row["class"], row["number"]) for row in corpora["planted"])
    for noun in NOUNS:
        for number in ("singular", "plural"):
            assert counts[noun, "generic_masculine", number] >= 40
            assert counts[noun, "specific_feminine", number] >= 40
        assert counts[noun, "specific_masculine", "singular"] >= 40
        assert counts[noun, "specific_masculine", "plural"] == 0


def test_other_classes_and_every_inclusive_spelling_occur(corpora):
    assert all(of_class(corpora, name) for name in ("pair", "name", "undecided"))
    forms = [form(mention) for mention in of_class(corpora, "inclusive")]
    for suffix in ("*innen", ":innen", "_innen", "Innen", "/-innen", "(innen)"):
        assert any(inclusive.endswith(suffix) for inclusive in forms)


@pytest.mark.parametrize("share", [0, 0.5, 0.8, 1])
def test_male_share_is_planted_within_binomial_error(tmp_path, share):
    generics = of_class(generate(tmp_path, male_share=share, period_words=1), "generic_masculine")
    observed = sum(mention["context"] == "men" for mention in generics) / len(generics)
    assert abs(observed - share) <= 4 * math.sqrt(share * (1 - share) / len(generics))


def test_the_context_is_in_the_sentence(corpora):
    assert {row["context"] for row in of_class(corpora, "specific_masculine")} == {"men"}
    assert {row["context"] for row in of_class(corpora, "specific_feminine")} == {"women"}
    for mention in corpora["planted"]:
        sentence = mention["sentence"].lower()
        for context in ("men", "women"):
            found = any(place.lower() in sentence for place in WORDS.topics[context].places)
            assert found == (mention["context"] == context)


def test_people_are_many_and_recur(corpora):
    for name in ("specific_masculine", "specific_feminine"):
        for noun in NOUNS:
            mentions = [row for row in of_class(corpora, name) if row["noun"] == noun]
            people = Counter(row["referent"] for row in mentions if row["referent"])
            assert len(people) >= 10
            assert max(people.values()) > 5


def test_mention_sentences_rarely_repeat(corpora):
    distinct = {(row["sentence"], row["start"]) for row in corpora["planted"]}
    assert len(distinct) > 0.99 * len(corpora["planted"])


@pytest.mark.parametrize(
    ("first_year", "planted", "absent"),
    [(1500, "keusche", "fleißige"), (1650, "fleißige", "keusche")],
)
def test_magd_changes_its_company_and_knecht_does_not(corpora, first_year, planted, absent):
    rows = [row for row in corpora["historical"] if 0 <= int(row["year"]) - first_year < 50]
    text = " ".join(row["text"] for row in rows)
    assert len(text.split()) == pytest.approx(Demo().period_words, rel=0.02)
    assert f"{planted} Magd" in text
    assert f"{absent} Magd" not in text
    assert "fleißige Knecht" in text
    assert "keusche Knecht" not in text
    assert "ſ" in text
    words = Counter(re.findall(r"\w+", text))
    assert all(words[target] >= 100 for target in ("Magd", *(each.nouns[0] for each in COMPANIES)))
    assert all(words[spelling] for spelling in OLD_SPELLINGS.values())


def test_the_seed_alone_decides_the_bytes(tmp_path):
    script = (
        "import sys; from pathlib import Path\n"
        "from genuslab.config.settings import Demo\n"
        "from genuslab.demo import write_corpora\n"
        "write_corpora(*map(Path, sys.argv[2:]), Demo(documents=50, period_words=2000), "
        "int(sys.argv[1]))"
    )

    def written(seed, hash_seed):
        paths = [tmp_path / name for name in FILES]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, "-c", script, seed, *paths], env=environment, check=True)
        return [path.read_bytes() for path in paths]

    first = written("1", hash_seed="1")
    assert written("1", hash_seed="2") == first
    assert all(a != b for a, b in zip(written("2", hash_seed="1"), first, strict=True))
