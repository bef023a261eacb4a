"""Every study on small random corpora, which are synthetic and lack classes, periods and nouns.

GENUSLAB_RANDOM_CORPORA=100 tries more of them.
"""

import os
from random import Random

import pytest
from support import read_tsv
from support.parser_once import load_once
from support.planned_jobs import planned_jobs, run_here
from support.small_study import RESULTS, configure

from genuslab import UserError

pytestmark = pytest.mark.whole_run

NOUNS = {"Bäcker": "Bäcker", "Gärtner": "Gärtner", "Pilot": "Piloten", "Richter": "Richter"}
SURNAMES = "Berg Weber Lang Koch Braun Wolf Neumann Schulz Krüger".split()
CLASSES = {
    "generic": "Jeder {noun} braucht {thing}.",
    "generic plural": "Alle {plural} brauchen {thing}.",
    "man": "Der {noun} Hans {name} kaufte gestern {thing}.",
    "woman": "Die {noun}in Anna {name} kaufte gestern {thing}.",
    "women": "Die {noun}innen kauften gestern {thing}.",
}
THINGS = "Brot Zeit Geld Papier Wasser Holz Obst Salz Farbe".split()
OLD_WORDS = "die der und sprach ging kam rein treu haus hof brot dienst gott herr kind".split()


def write_corpora(folder, seed, kinds=None):
    """`kinds` fixes the classes that every noun has."""
    random, rows = Random(seed), []
    for noun, plural in NOUNS.items():
        for kind, sentence in CLASSES.items():
            count = random.choice([0, 0, 1, 6, 6, 9]) if kinds is None else 6 * (kind in kinds)
            for name, thing in zip(SURNAMES[:count], random.sample(THINGS, 9), strict=False):
                rows.append(sentence.format(noun=noun, plural=plural, name=name, thing=thing))
    text = "".join(f"d{n}\t{row}\tc{n}\t{n}\n" for n, row in enumerate(rows))
    (folder / "new.tsv").write_text(f"doc_id\ttext\tclass\tstart\n{text}")
    rows = []
    for year in 1510, 1610, 1660, 1710:
        words = OLD_WORDS + random.sample(["Magd", "Weib", "Dirne"], random.randint(0, 3))
        for work in range(random.choice([0, 1, 1, 6])):
            text = " ".join(random.choices(words, k=random.choice([3, 80, 600])))
            rows.append(f"w{year}-{work}\t{year}\t{text}.\n")
    (folder / "old.tsv").write_text("doc_id\tyear\ttext\n" + "".join(rows))


@pytest.fixture(scope="module")
def study(tmp_path_factory, encoder):
    folder = tmp_path_factory.mktemp("small")
    write_corpora(folder, 0)
    tiny = {"dimensions": 4, "epochs": 1, "min_count": 2}
    years = {"first_year": 1500, "last_year": 1749}
    configure(
        folder,
        historical={"files": "old.tsv"},
        modern={"files": "new.tsv"},
        change=years | {"min_words": 50, "seeds": 2, "shuffles": 1, "other_models": "counts"},
        lean={"first_year": 1600},
        senses={"min_tokens": 30},
        word2vec=tiny,
        fasttext=tiny | {"buckets": 100},
        counts={"dimensions": 4, "min_count": 2},
        ndl={"permutations": 3},
        instance_vectors={"windows": [2]},
        bert={"model": encoder, "windows": [], "contexts": "sentence", "max_mentions": 200},
    )
    return folder, planned_jobs(folder)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GENUSLAB_RANDOM_CORPORA", 4))))
def test_a_run_ends_with_a_report_or_with_one_message(study, seed, monkeypatch):
    folder, jobs = study
    load_once(monkeypatch)
    write_corpora(folder, seed)
    try:
        run_here(jobs, folder)
    except UserError as error:
        assert "\n" not in str(error)
        assert any(word in str(error) for word in ("corpus is empty", "min_count"))
    else:
        assert read_tsv(folder / RESULTS / "tables" / "findings.tsv")["verdict"].notna().all()


def test_men_and_women_without_generics_give_a_report_that_says_so(study, monkeypatch):
    folder, jobs = study
    load_once(monkeypatch)
    write_corpora(folder, 1, kinds=["man", "woman"])
    run_here(jobs, folder)
    findings = read_tsv(folder / RESULTS / "tables" / "findings.tsv").query("study == 'bert'")
    assert set(findings["verdict"]) == {"cannot be told"}
    assert findings["note"].str.startswith("0 nouns have enough mentions").all()


def test_metadata_and_vectors_join_the_mentions_by_id(study, monkeypatch):
    folder, jobs = study
    load_once(monkeypatch)
    write_corpora(folder, 1, kinds=["generic", "man", "woman"])
    run_here(jobs, folder)
    mentions = read_tsv(folder / RESULTS / "tables" / "mentions.tsv")
    assert list(mentions)[-6:] == ["unmatched", "id", "year", "title", "own_class", "own_start"]
    assert (mentions["own_class"].str[1:] == mentions["doc_id"].str[1:]).all()
    cosines = read_tsv(folder / RESULTS / "tables" / "similarity_by_noun.tsv")
    for name, condition in ("bert", "sentence"), ("instance_vectors", "window_2"):
        vectors = read_tsv(folder / RESULTS / "vectors" / f"{name}-{condition}.tsv.gz")
        assert set(vectors["id"]) == set(mentions.query("matched or unmatched")["id"])
        own = mentions.query("noun == 'Pilot' and matched")
        units = vectors.set_index("id").loc[own["id"]]
        units = units.div((units**2).sum(axis=1) ** 0.5, axis=0)
        means = units.groupby(own["class"].to_numpy()).mean()
        rows = cosines[(cosines["condition"] == condition) & (cosines["anchors"] == "matched")]
        expected = rows.query("noun == 'Pilot'").set_index("comparison")["value"]
        assert means.loc["generic_masculine"] @ means.loc["specific_feminine"] == pytest.approx(
            expected["generic_masculine~specific_feminine"], abs=1e-3
        )


def test_a_step_has_one_name_in_its_rule_its_log_and_its_function(study):
    for rule, call, log in study[1]:
        assert log.rpartition("/")[2].removesuffix(".log").partition("-")[0] == rule
        # Each corpus has a rule of its own for selecting.
        function = rule.removesuffix("_modern").removesuffix("_historical")
        assert call["function"].rpartition(".")[2] == (function if function == "select" else rule)


def table(folder, name):
    return read_tsv(folder / RESULTS / "tables" / f"{name}.tsv")


@pytest.mark.parametrize("text", ["Es regnet.", "Die Lehrerin lacht. Die Magd lacht."])
def test_too_little_text_gives_empty_cells_with_reasons(
    tmp_path, encoder, text, capsys, monkeypatch
):
    (tmp_path / "a_1510.txt").write_text(text)
    corpus = {"files": "a_1510.txt"}
    period = {"first_year": 1500, "last_year": 1549}
    configure(
        tmp_path,
        modern=corpus,
        historical=corpus,
        change=period,
        bert={"model": encoder, "max_mentions": 200},
    )
    load_once(monkeypatch)
    run_here(planned_jobs(tmp_path), tmp_path)
    assert "fasttext.npz is empty" in capsys.readouterr().err
    for name in ("similarity", "similarity_unmatched", "contrasts"):
        assert table(tmp_path, name)["value"].isna().all()
        assert table(tmp_path, name)["note"].str.contains("0 nouns have enough mentions").all()
    assert table(tmp_path, "neighbours")["note"].str.contains("change.min_words is 50,000").all()
    assert (
        table(tmp_path, "nouns").set_index("noun")["note"]["Pilot"] == "never occurs in the corpus"
    )
    assert set(table(tmp_path, "classes")["note"]) == {"no mentions"}
    assert "cannot be told" in (tmp_path / "results" / "mine" / "report.html").read_text("utf-8")
