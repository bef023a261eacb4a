"""Studies 2 to 4 by group, on synthetic text in which two parties use generics in opposite ways."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from support import read_tsv
from support.parser_once import load_once
from support.planned_jobs import planned_jobs, run_here
from support.small_study import RESULTS, configure

from genuslab import Vectors

pytestmark = pytest.mark.whole_run

NOUNS = "Maler Pilot Sänger Lehrer Gärtner Tänzer".split()
SURNAMES = "Berg Weber Lang Braun Wolf Neumann Schulz Krüger Roth Hahn Vogel Keller".split()
MENS, WOMENS = "Holz Eisen Leder Kohle".split(), "Obst Salz Brot Milch".split()
# Each party has so many mentions of a noun and class, and gives its generics these words.
PARTIES = {"Nord": (36, MENS), "Süd": (9, WOMENS), "Klein": (1, MENS), "": (1, MENS)}


@pytest.fixture(scope="module")
def results(tmp_path_factory, encoder):
    folder, random, rows = tmp_path_factory.mktemp("groups"), Random(1), []
    for party, (size, generic) in PARTIES.items():
        for noun in NOUNS:
            for n in range(size):
                name = SURNAMES[n % len(SURNAMES)]
                for phrase, things in [
                    (f"Jeder {noun}", generic),
                    (f"Der {noun} Hans {name}", MENS),
                    (f"Die {noun}in Anna {name}", WOMENS),
                ]:
                    first, second = random.sample(things, 2)
                    rows.append(
                        [party, f"{phrase} braucht {first} und {second} für {len(rows) + 2} Tage."]
                    )
    pd.DataFrame(rows, columns=["party", "text"]).to_csv(folder / "a.csv", index=False)
    (folder / "nouns.txt").write_text("\n".join(NOUNS), "utf-8")
    Vectors([*MENS, *WOMENS], np.eye(8)).save(folder / "words.npz")
    configure(
        folder,
        modern={"files": "a.csv", "group_by": ["party"]},
        studies=["ndl", "instance_vectors", "bert"],
        nouns={"file": "nouns.txt"},
        mentions={"max_per_class": 20, "parse_budget": 40},
        ndl={"permutations": 0},
        instance_vectors={"windows": [8], "pretrained": "words.npz"},
        bert={"model": encoder, "windows": [], "contexts": "sentence", "max_mentions": 300},
    )
    with pytest.MonkeyPatch.context() as patch:
        load_once(patch)
        run_here(planned_jobs(folder), folder)
    return folder / RESULTS


def singulars(results, name, query="index == index"):
    table = read_tsv(results / "tables" / f"{name}.tsv").query("number == 'singular'")
    return table.query(query).set_index("group")


def test_the_planted_difference_is_found_and_a_small_group_gets_a_note(results):
    rows = singulars(
        results, "contrasts_by_group", "condition == 'window_8' and anchors == 'matched'"
    )
    assert rows["finding"].to_dict() == {
        "Klein": "cannot be told",
        "Nord": "replicates",
        "Süd": "reversed",
    }
    # Two sentences of one kind share one of their two words on average, and others share none.
    assert rows["value"][["Nord", "Süd"]].tolist() == pytest.approx([0.5, -0.5], abs=0.06)
    assert rows["gap_value"]["Nord"] == pytest.approx(1, abs=0.1)
    assert rows["gap_p_holm"]["Nord"] < 0.05
    assert rows["note"]["Klein"].startswith("0 nouns have enough mentions")
    # The family is two groups in two studies, and this is one of its two smallest p values.
    assert rows["p_holm"]["Nord"] >= 2.99 * rows["p_t"]["Nord"]

    shares = singulars(
        results, "male_share_by_group", "condition == 'window_8_no_phrase_no_pronouns'"
    )
    assert shares["share"][["Nord", "Süd"]].tolist() == pytest.approx([1, 0], abs=0.1)
    assert shares["finding"].tolist() == ["cannot be told", "leans male", "leans female"]


def test_ndl_has_a_figure_by_group_only_where_the_groups_have_their_own_cues(results):
    shared = singulars(results, "contrasts_by_group", "study == 'ndl'")
    assert shared["value"].isna().all()
    assert shared["note"].str.startswith("all groups share these cues").tolist() == [True] * 3
    own = singulars(results, "ndl_own_cues_by_group")
    assert own["finding"].tolist() == ["cannot be told", "leans male", "leans female"]


def test_the_smaller_party_is_parsed_sampled_and_encoded_as_fully_as_the_larger(results):
    mentions = read_tsv(results / "tables" / "mentions.tsv")
    assert (mentions["party"] == "Süd").sum() == 9 * 3 * len(NOUNS)
    sampled = mentions[mentions["matched"]].groupby(["party", "noun", "class"]).size()
    assert (set(sampled["Süd"]), sampled["Nord"].max()) == ({9}, 9)
    encoded = read_tsv(results / "vectors" / "bert-sentence.tsv.gz").merge(mentions, on="id")
    by_party = encoded[encoded["matched"]].groupby(["party", "noun", "class"]).size()
    assert len(encoded) <= 300
    assert (by_party["Nord"] - by_party["Süd"]).abs().max() <= 1


def test_the_report_and_its_methods_speak_of_the_groups(results):
    page = (results / "report.html").read_text("utf-8")
    assert "Too few mentions for a figure: Klein." in page
    assert "spread evenly over the documents' values of party" in page
