"""WEAT and the gender lean. All vectors are synthetic."""

import io
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import bootstrap
from support import read_tsv
from typer.testing import CliRunner

from genuslab import UserError, Vectors
from genuslab.cli.evaluate import app
from genuslab.evaluation import lean, weat
from genuslab.json_files import write_json
from genuslab.workbench import gender_lean
from genuslab.workbench.association import ROLES
from genuslab.workbench.item_files import read_word_list

SETS = [
    [f"{letter}{n}" for n in range(size)] for letter, size in zip("xyab", [7, 5, 3, 4], strict=True)
]


def weat_example(folder):
    words = [word for words in SETS for word in words]
    vectors = Vectors(words, np.sin(np.arange(19 * 6).reshape(19, 6) ** 2))
    rows = [f"{role}\t{w}\n" for role, words in zip(ROLES, SETS, strict=True) for w in words]
    (folder / "weat.tsv").write_text("role\tword\n" + "".join(rows))
    vectors.save(folder / "weat.npz")
    return vectors, folder / "weat.tsv"


def plain_weat(vectors):
    """Caliskan et al.'s definitions, word by word."""
    x, y, a, b = SETS
    s = {
        w: np.mean([vectors.similarity(w, each) for each in a])
        - np.mean([vectors.similarity(w, each) for each in b])
        for w in x + y
    }

    def statistic(first):
        return sum(s[w] if w in first else -s[w] for w in x + y)

    size = (np.mean([s[w] for w in x]) - np.mean([s[w] for w in y])) / np.std(list(s.values()))
    return size, np.mean([statistic(each) >= statistic(x) for each in combinations(x + y, len(x))])


def test_the_effect_size_equals_wefes(tmp_path):
    """WEFE 1.0.1's figure for the files that `weat_example` writes, from

    python benchmarks/evaluation.py weat.npz --weat weat.tsv --permutations 10 --wefe FOLDER
    """
    assert weat(*weat_example(tmp_path))["value"][0] == pytest.approx(0.1915669, abs=1e-5)


def test_the_p_value_is_exact_where_the_partitions_are_few(tmp_path):
    vectors, path = weat_example(tmp_path)
    table = weat(vectors, path, permutations=792)
    assert table["value"].tolist() == pytest.approx(plain_weat(vectors), abs=1e-5)
    assert table["note"][1] == "exact, from all 792 partitions"


def test_a_sampled_p_value_is_seeded_and_near_the_exact_one(tmp_path):
    vectors, path = weat_example(tmp_path)
    p = [weat(vectors, path, permutations=700, seed=seed)["value"][1] for seed in (1, 1, 2, 3, 4)]
    assert p[0] == p[1] and len(set(p)) > 2
    assert np.mean(p[1:]) == pytest.approx(plain_weat(vectors)[1], abs=0.03)


def test_a_p_value_is_never_zero(tmp_path):
    targets = {f"x{n}": [1, n / 99] for n in range(20)} | {f"y{n}": [n / 99, 1] for n in range(20)}
    rows = targets | {"a0": [1, 0], "a1": [1, 0], "b0": [0, 1], "b1": [0, 1]}
    roles = dict(zip("xyab", ROLES, strict=True))
    (tmp_path / "t.csv").write_text("Word;Role\n" + "".join(f"{w};{roles[w[0]]}\n" for w in rows))
    table = weat(Vectors(list(rows), list(rows.values())), tmp_path / "t.csv", permutations=99)
    assert table["value"].tolist() == pytest.approx([2, 1 / 100], rel=0.01)


def test_weat_says_which_sets_lost_words(tmp_path):
    vectors, path = weat_example(tmp_path)
    table = weat(vectors, path, most_frequent=18)
    assert table["note"][0] == "attribute_2 has 3 of 4 words"
    assert (table["coverage"][0], list(table.attrs["missing"])) == (18 / 19, ["b3"])
    assert weat(vectors, path, most_frequent=16)["value"].isna().all()


@pytest.mark.parametrize(
    "rows, message",
    [
        ("goal\tx\n", "line 2.*target_1, target_2"),
        ("target_1\tx\ntarget_2\tx\n", "line 3.*already in target_1"),
        ("target_1\tx\n", "no word as target_2"),
    ],
)
def test_a_faulty_weat_file_is_refused(tmp_path, rows, message):
    (tmp_path / "t.tsv").write_text("role\tword\n" + rows)
    with pytest.raises(UserError, match=message):
        weat(Vectors(["x"], [[1]]), tmp_path / "t.tsv")


WORDS = [f"w{n}" for n in range(8)]
WOMEN, MEN = ["frau", "mutter", "tochter"], ["mann", "vater", "sohn"]
OTHERS = [f"o{n}" for n in range(40)]


def model(seed, shift=0.0, shifted=WORDS, without=()):
    """The same space for each seed, but for noise. Its first dimension is gender."""
    words = np.array(WOMEN + MEN + WORDS + OTHERS)
    matrix = np.random.default_rng(0).normal(0, 0.3, (len(words), 6)) + np.eye(6)[1]
    matrix += np.random.default_rng(seed).normal(0, 0.03, matrix.shape)
    matrix[:6, 0] += [2, 2, 2, -2, -2, -2]
    matrix[np.isin(words, shifted), 0] += shift
    kept = ~np.isin(words, without)
    return Vectors(words[kept].tolist(), matrix[kept])


def test_the_lean_is_gargs_relative_distance():
    def plain(vectors, word):
        unit = {w: vectors.lookup(w) / np.linalg.norm(vectors.lookup(w)) for w in vectors.words}
        women, men = (np.mean([unit[w] for w in group], axis=0) for group in (WOMEN, MEN))
        return np.linalg.norm(unit[word] - men) - np.linalg.norm(unit[word] - women)

    seeds = [model(1, 0.5), model(2, 0.5)]
    result = lean({"now": seeds}, WORDS, ["Frau", "Mutter", "Tochter"], MEN)
    expected = np.array([[plain(vectors, word) for word in WORDS] for vectors in seeds])
    assert result.words["lean"].tolist() == pytest.approx(expected.mean(axis=0), abs=1e-5)
    assert result.words["lowest"].tolist() == pytest.approx(expected.min(axis=0), abs=1e-5)
    baseline = np.mean([plain(vectors, word) for vectors in seeds for word in vectors.words])
    row = result.periods.iloc[0]
    assert row[["lean", "baseline", "relative"]].tolist() == pytest.approx(
        [expected.mean(), baseline, expected.mean() - baseline], abs=1e-5
    )
    assert 0 < row["low"] < row["lean"] < row["high"]


def test_the_interval_is_the_bootstraps_over_words():
    result = lean({"now": [model(1)]}, OTHERS, ["frau"], ["mann"], resamples=20_000)
    expected = bootstrap([result.words["lean"]], np.mean, method="percentile", rng=0)
    interval = result.periods.loc[0, ["low", "high"]].tolist()
    assert interval == pytest.approx(list(expected.confidence_interval), abs=0.005)


def test_a_planted_change_is_found_and_one_of_all_words_is_not_the_lists():
    periods = {
        "first": [model(1), model(2)],
        "same": [model(3), model(4)],
        "list": [model(5, 0.4), model(6, 0.4)],
        "all": [model(seed, 0.4, WORDS + OTHERS) for seed in (7, 8)],
    }
    table = lean(periods, WORDS, WOMEN, MEN).periods.set_index("period")
    assert np.isnan(table["change"]["first"])
    assert table["change_low"]["same"] < 0 < table["change_high"]["same"]
    assert table["change_low"]["list"] > 0 and table["relative_change_low"]["list"] > 0
    assert table["change_low"]["all"] > 0
    assert abs(table["relative_change"]["all"]) < table["change"]["all"] / 4


def test_a_word_that_comes_into_use_is_no_change():
    early, late = model(1, 3, ["w0"], without=["w0", "sohn"]), model(1, 3, ["w0"])
    empty = Vectors([], np.zeros((0, 6)))
    result = lean({"none": [empty], "early": [early], "late": [late]}, WORDS, WOMEN, MEN)
    assert result.periods["note"].tolist() == ["no model", "", ""]
    assert result.periods.loc[2, ["change", "words", "coverage", "men"]].tolist() == [
        0,
        7,
        7 / 8,
        2,
    ]
    assert result.words.query("not counted")[["period", "word"]].values.tolist() == [["late", "w0"]]
    assert result.missing.values.tolist() == [
        ["early", "words", "w0", "not in the vocabulary"],
        ["early", "men", "sohn", "not in the vocabulary"],
    ]


def test_too_few_shared_words_give_a_note_and_no_figure():
    result = lean({"now": [model(1, without=MEN)]}, WORDS, WOMEN, MEN)
    assert np.isnan(result.periods["lean"][0]) and result.words.empty
    assert 'share 0 of the list "men"' in result.periods["note"][0]


def test_each_period_uses_its_most_frequent_spelling(tmp_path):
    (tmp_path / "list.csv").write_text("word;spellings\nw5;w3, w1\n")
    periods = {"early": [model(1)], "late": [model(1, without=["w1"])]}
    assert lean(periods, tmp_path / "list.csv", WOMEN, MEN).words["spelling"].tolist() == [
        "w1",
        "w3",
    ]
    (tmp_path / "list.csv").write_text("klug;positiv\n")
    with pytest.raises(UserError, match=r"line 1.*not one word"):
        read_word_list(tmp_path / "list.csv")


def test_the_default_lists_are_paired_and_their_adjectives_uninflected():
    women, men = read_word_list(gender_lean.WOMEN), read_word_list(gender_lean.MEN)
    assert len(women) == len(men) and not women.keys() & men.keys()
    spellings = [each for all_ in read_word_list(gender_lean.ADJECTIVES).values() for each in all_]
    assert len(spellings) == len(set(spellings))
    assert not [each for each in spellings if each.endswith(("e", "en", "em", "es"))]


def test_the_command_takes_a_runs_folders_and_named_files(tmp_path):
    part = tmp_path / "1700-1749" / "part-0"
    part.mkdir(parents=True)
    records = []
    for name, without in [("seed-1.npz", ""), ("seed-1-without-1.npz", "Bibel")]:
        model(1, 3 * bool(without)).save(part / name)
        record = {"period": "1700-1749", "without": without, "file": name, "counts": []}
        records.append(record | {"documents": 1, "words": 1, "note": ""})
    write_json(records, part / "models.json")
    arguments = ["lean", str(part.parent)]
    for seed in (2, 3):
        model(seed, 0.4).save(tmp_path / f"{seed}.npz")
        arguments.append(f"later={tmp_path / f'{seed}.npz'}")
    for name, words in [("words", WORDS), ("women", WOMEN), ("men", MEN)]:
        (tmp_path / name).write_text("\n".join(words))
        arguments += [f"--{name}", str(tmp_path / name)]
    printed = read_tsv(io.StringIO(CliRunner().invoke(app, arguments).stdout))
    periods = {"1700-1749": [model(1)], "later": [model(2, 0.4), model(3, 0.4)]}
    expected = lean(periods, WORDS, WOMEN, MEN).periods
    assert printed[["period", "seeds"]].values.tolist() == [["1700-1749", 1], ["later", 2]]
    assert printed["low"].tolist() == pytest.approx(expected["low"].tolist(), abs=1e-5)
