"""Similarity, analogies, odd one out, synonyms and the classifier. All vectors are synthetic."""

import io
import re
import unicodedata

import numpy as np
import pandas as pd
import pytest
import typer
import xlsxwriter
from gensim.models import KeyedVectors
from support import DATA, genuslab, read_tsv
from typer.testing import CliRunner

from genuslab import UserError, Vectors, evaluation
from genuslab.cli import evaluate
from genuslab.config.workbench import Evaluation
from genuslab.vectors.word_vectors import Subwords
from genuslab.workbench import scoring
from genuslab.workbench.analogy_questions import read_questions
from genuslab.workbench.association import read_word_sets
from genuslab.workbench.choices import (
    draw_questions,
    read_choices,
    read_groups,
    read_synonym_sets,
)
from genuslab.workbench.dictionaries import read_dictionary
from genuslab.workbench.labelled_texts import read_texts
from genuslab.workbench.scoring import Matcher
from genuslab.workbench.word_pairs import read_pairs

COLUMNS = ["test", "section", "measure", "value", "items", "coverage", "note"]


@pytest.fixture
def write(tmp_path):
    def written(text, name="test.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


def vectors_of(**rows):
    return Vectors(list(rows), np.array(list(rows.values())))


def values(table):
    whole = table[table["section"] == "all"]
    return dict(zip(whole["measure"], whole["value"], strict=True))


@pytest.fixture(scope="module")
def grid():
    """Word r3c1 is row 3 plus column 1 plus noise. Some words also occur with a capital."""
    random = np.random.default_rng(0)
    rows, columns = random.normal(size=(30, 12)), random.normal(size=(4, 12))
    table = {f"r{r}c{c}": rows[r] + columns[c] for r in range(30) for c in range(4)}
    table |= {word.title(): table[word] for word in list(table)[::5]}
    words = random.permutation(list(table)).tolist()
    matrix = np.array([table[word] for word in words]) + random.normal(0, 0.5, (len(words), 12))
    keyed = KeyedVectors(12)
    keyed.add_vectors(words, matrix)
    return Vectors(words, matrix), keyed


MODES = pytest.mark.parametrize("ignore_case, limit", [(False, 999), (True, 999), (True, 110)])


@MODES
def test_similarity_equals_gensims(grid, write, ignore_case, limit):
    random = np.random.default_rng(1)
    pairs = random.integers(0, [33, 4, 33, 4, 10], (200, 5))
    path = write("".join(f"r{a}c{b}\tr{c}c{d}\t{n + 5 * (b == d)}\n" for a, b, c, d, n in pairs))
    pearson, spearman, unknown = grid[1].evaluate_word_pairs(
        path, case_insensitive=ignore_case, restrict_vocab=limit
    )
    table = evaluation.similarity(grid[0], path, ignore_case=ignore_case, most_frequent=limit)
    assert list(table) == COLUMNS
    assert table["value"].tolist() == pytest.approx([spearman[0], pearson[0]], abs=1e-5)
    assert table["coverage"][0] == pytest.approx(1 - unknown / 100)


@MODES
def test_analogies_equal_gensims_in_each_section(grid, write, monkeypatch, ignore_case, limit):
    monkeypatch.setattr(scoring, "QUERIES", 50)
    monkeypatch.setattr(scoring, "WORDS", 32)
    random = np.random.default_rng(2)
    path = write(
        "".join(
            f": to column {c}\n"
            + "".join(
                f"r{a}c0 r{a}c{c} r{b}c0 r{b}c{c}\n" for a, b in random.integers(0, 32, (90, 2))
            )
            for c in (1, 2, 3)
        )
    )
    _, sections = grid[1].evaluate_word_analogies(path, limit, case_insensitive=ignore_case)
    table = evaluation.analogies(grid[0], path, ignore_case=ignore_case, most_frequent=limit)
    ours = table[table["measure"] == "accuracy"].set_index("section")
    assert 0.2 < ours["value"]["all"] < 0.9
    for section in sections:
        row = ours.loc[section["section"].replace("Total accuracy", "all")]
        assert row["items"] == len(section["correct"] + section["incorrect"])
        assert row["value"] == pytest.approx(len(section["correct"]) / row["items"])


def test_ranks_equal_those_of_a_full_sort(monkeypatch):
    monkeypatch.setattr(scoring, "QUERIES", 16)
    monkeypatch.setattr(scoring, "WORDS", 7)
    random = np.random.default_rng(3)
    queries, units = (random.normal(size=(n, 5)).astype(np.float32) for n in (100, 30))
    answers, barred = (random.integers(0, 30, (100, n)).tolist() for n in (2, 4))
    expected = []
    for query, right, left_out in zip(queries, answers, barred, strict=True):
        order = [row for row in np.argsort(-units @ query) if row not in left_out]
        expected.append(min([order.index(row) + 1 for row in right if row in order] + [6]))
    assert scoring.answer_ranks(queries, units, answers, barred, 5).tolist() == expected
    assert set(expected) == {1, 2, 3, 4, 5, 6}


def test_a_word_is_taken_as_written_or_else_in_its_most_frequent_case():
    vectors = vectors_of(Arm=[1], ARM=[2], arm=[3], Missbrauch=[4], leer=[0], selten=[5])
    matcher = Matcher(vectors, Evaluation(most_frequent=5))
    assert [matcher.vector(word)[0] for word in ("arm", "aRm", "Mißbrauch")] == [3, 1, 4]
    assert matcher.known(["leer", "selten", "fehlt", "zu arm"]) == []
    assert matcher.missing == {
        "leer": "its vector is all zeros",
        "selten": "not among the 5 most frequent words",
        "fehlt": "not in the vocabulary",
        "zu arm": "more than one word",
    }
    assert Matcher(vectors, Evaluation(ignore_case=True)).vector("arm")[0] == 1


def test_composed_vectors_count_only_if_asked_for_and_never_as_answers(write):
    random = np.random.default_rng(0)
    subwords = Subwords(random.normal(size=(50, 4)).astype(np.float32), 3, 4)
    vectors = Vectors(["eins", "zwei", "drei", "vier"], random.normal(size=(4, 4)), subwords)
    path = write("neu eins zwei drei\neins zwei drei neu\n")
    table = evaluation.analogies(vectors, path)
    assert table["coverage"][0] == 0 and np.isnan(table["value"][0]) and table["note"][0]
    assert "composed" in table.attrs["missing"]["neu"]
    assert evaluation.analogies(vectors, path, compose=True)["coverage"][0] == 0.5


def test_similarity_notes_what_stands_in_its_way(write):
    vectors = vectors_of(Buch=[1, 0], buch=[0, 1], heft=[1, 1], dach=[1, 3])
    path = write("buch heft 9\nbuch dach 1\nheft dach 2\n")
    assert "no capitals, but 1 of" in evaluation.similarity(vectors, path)["note"][0]
    assert evaluation.similarity(vectors, path, ignore_case=True)["note"][0] == ""
    table = evaluation.similarity(vectors, write("buch heft 9\nbuch fehlt 1\n"))
    assert table["value"].isna().all() and "fewer than 3" in table["note"][0]


@pytest.mark.parametrize(
    "text",
    [
        "word 1\tword 2\tscore\rBär\tnull\t7.5\rEis\tWeg\t0",
        "# ratings\n\nBär\tnull\t7.5\nEis\tWeg\t0\n",
        "#W1:W2:Gold:Pos1:Pos2\nBär:null:7.5:n:n\nEis:Weg:0:n:n\n",
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\nBär\tnull\tN\t7.5\t1\nEis\tWeg\tN\t0\t2\n",
        "Word 1,Word 2,Human (mean),1,2\nBär,null,7.5,7,8\nEis,Weg,0,0,0\n",
        "score,word1,pos1,word2,pos2\n7.5,Bär,n,null,a\n0,Eis,n,Weg,n\n",
        "Bär-n null-j 7.500000\nEis-n Weg-v 0.000000\n",
        "\ufeffMeine Paare;;\r\n;;\r\nWort 1;Wort 2;Urteil\r\nBär;null;7,5\r\n;;\r\nEis;Weg;0\r\n",
        '"","a","b","wert"\n"1","Bär","null",7.5\n"2","Eis","Weg",0\n',
        unicodedata.normalize("NFD", "Bär  null 7,5\nEis Weg 0\n"),
    ],
)
def test_layouts_of_ratings(write, text):
    assert read_pairs(write(text)) == [(["Bär", "null"], 7.5), (["Eis", "Weg"], 0)]


def test_a_workbook_and_windows_1252_are_read_alike(write, tmp_path):
    expected = [("Tiere, groß", ["Bär", "Bären", "Löwe", "Löwen"])]
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [": Tiere, groß"])
        sheet.write_row(1, 0, expected[0][1])
    assert read_questions(tmp_path / "book.xlsx") == expected
    text = "a;b;c;d\r\n: Tiere, groß;;;\r\nBär;Bären;Löwe;Löwen\r\n"
    assert read_questions(write(text, encoding="cp1252")) == expected


def test_a_header_gives_the_order_of_columns(write):
    assert read_questions(write("d,a,b,c\nvier,eins,zwei,drei")) == [
        ("", ["eins", "zwei", "drei", "vier"])
    ]
    assert read_groups(write("odd w1 w2 w3\nUhr Mai Uhr Juni")) == [["Mai", "Juni", "Uhr"]]


def test_the_ratings_column_is_named_where_there_is_doubt(write):
    path = write("Bär\tnull\t7.5\t3\nEis\tWeg\t0\t4\n")
    with pytest.raises(UserError, match=r"several columns of numbers.*--column: 3, 4"):
        read_pairs(path)
    assert [rating for _, rating in read_pairs(path, "4")] == [3, 4]


@pytest.mark.parametrize(
    "read, text, message",
    [
        (read_pairs, "", "no test items"),
        (read_pairs, "x\ty\tscore\nBär\tEis\tviel\nEis\tWeg\t1\nEis\tTag\t1\n", "line 2"),
        (read_pairs, "Bär,Eis,1\nEis,Weg,7,5\nEis,Tag,1\n", "line 2"),
        (read_pairs, "Bär\tEis\t1\n\tWeg\t2\n", "line 2"),
        (read_pairs, "eins zwei drei vier\nfünf sechs sieben acht\n", "two words and a rating"),
        (read_questions, "eins zwei drei vier\neins zwei drei\n", "line 2.*four words"),
        (read_questions, "a b c d\n", "no test items"),
        (read_groups, "eins zwei drei\neins zwei\n", "line 2"),
        (read_choices, "hell;licht;klar\nfroh;heiter;munter;lustig\n", "line 2.*--thesaurus"),
        (read_choices, "hell licht laut a\nfroh kalt heiter e\n", "line 1.*key"),
        (read_synonym_sets, "ein Wort\n", "no set of synonyms"),
        (read_texts, "text\ttitle\nHallo\tGruß\n", "--column.*text, title"),
        (read_texts, "doc_id\ttext\tlabel\n1\tso\tx\n1\tja\ty\n", "line 3.*already has"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(write, read, text, message):
    with pytest.raises(UserError, match=message):
        read(write(text))


def test_odd_one_out_by_hand(write):
    vectors = vectors_of(Mai=[1, 0, 0], Juni=[9, 1, 0], Uhr=[0, 1, 0], Dach=[0, 0, 1])
    # Right, wrong, a tie of three, and not covered.
    path = write("Mai Juni Uhr\nMai Uhr Juni\nMai Uhr Dach\nMai Juni fehlt\n")
    table = evaluation.odd_one_out(vectors, path)
    assert values(table) == pytest.approx({"accuracy": (1 + 0 + 1 / 3) / 3, "chance": 1 / 3})
    assert (table["items"][0], table["coverage"][0]) == (3, 0.75)


@pytest.mark.parametrize(
    "text",
    [
        "hell | licht | laut | kalt\nlaut | kalt | licht | hell\n",
        "hell laut licht kalt b\nlaut kalt licht hell a\n",
        "hell,laut,licht,kalt,licht\nlaut,licht,hell,kalt,kalt\n",
        "word\tanswer\tc1\tc2\tc3\nhell\t3\tlaut\tkalt\tlicht\nlaut\t1\tkalt\tlicht\thell\n",
        "id;c1;answer;c2;word;note\n1;laut;licht;kalt;hell;neu\n2;licht;kalt;hell;laut\n",
        "question;wrong;wrong;correct\nhell;laut;kalt;licht\nlaut;licht;hell;kalt\n",
    ],
)
def test_synonym_choice_by_hand(write, text):
    vectors = vectors_of(hell=[1, 0], licht=[9, 1], laut=[0, 1], kalt=[0, -1])
    table = evaluation.synonyms(vectors, write(text))
    assert values(table) == pytest.approx({"accuracy": 0.5, "chance": 1 / 3})


def test_a_thesaurus_keeps_single_words_without_remarks(write):
    text = "# OpenThesaurus\nKöter (derb; selten);Hund;bester Freund;(der) Hund\nVor...;Ur\n"
    assert read_synonym_sets(write(text)) == [["Hund", "Köter"]]


def test_distractors_are_seeded_known_unrelated_and_of_the_synonyms_case(write):
    stems = [first + second for first in "bdfg" for second in "aeiou"]
    sets = [[stem + end for end in ("x", "y", "z")] for stem in stems]
    sets = [[word.title() for word in words] for words in sets[:10]] + sets[10:]
    sets.append(["Bax", "Bex"])
    words = [word for words in sets[:-1] for word in words]
    vectors = Vectors(words, np.eye(20).repeat(3, axis=0))

    def questions(known=vectors, **options):
        settings = Evaluation(**options)
        return draw_questions(sets, Matcher(known, settings), settings)

    for seed in range(10):
        for word, synonym, *wrong in questions(seed=seed):
            related = {each for words in sets if {word, synonym} & {*words} for each in words}
            assert len({*wrong} - related) == 3
            assert {each[0].isupper() for each in wrong} == {synonym[0].isupper()}
    assert questions() == questions() != questions(seed=2)
    for full, less in zip(questions(), questions(Vectors(words[1:], np.eye(59))), strict=True):
        assert full == less or (words[0] in full[2:] and words[0] not in less[2:])
    path = write("\n".join(";".join(words) for words in sets[:-1]))
    assert values(evaluation.synonyms(vectors, path, thesaurus=True))["accuracy"] == 1


def test_mean_vectors_carry_over_to_unseen_words_and_a_bag_of_words_does_not(write):
    words = [first + second for first in "bdfghklm" for second in "aeiou"]
    random = np.random.default_rng(0)
    matrix = np.eye(2).repeat(20, axis=0) + random.normal(0, 0.05, (40, 2))
    rows = [f"{word} fehlt.\t{'xy'[n // 20]}\n" for n, word in enumerate(words)]
    # Were the copies kept, the bag of words would know each text's word.
    path = write("text\tRessort\n" + "".join(rows * 3))
    table = evaluation.classifier(Vectors(words, matrix), path, column="ressort")
    assert values(table) == {"accuracy": 1, "bag_of_words": 0.5, "largest_class": 0.5}
    assert (table["items"][0], table["coverage"][0]) == (40, 0.5)
    with pytest.raises(UserError, match=r"has 20 text.*30 folds"):
        evaluation.classifier(Vectors(words, matrix), path, column="ressort", folds=30)


def test_a_documents_rows_are_one_text(write):
    path = write("doc_id\tlabel\ttext\n1\tx\tEins.\n2\ty\tZwei.\n1\tx\tDrei.\n")
    assert read_texts(path) == {"Eins. Drei.": "x", "Zwei.": "y"}


def test_a_wrong_option_is_named(grid):
    with pytest.raises(UserError, match='Did you mean "ignore_case"'):
        evaluation.TESTS["similarity"](grid[0], "unread", ignorecase=True)
    with pytest.raises(UserError, match=r"top: .*greater than 0"):
        evaluation.TESTS["analogies"](grid[0], "unread", top=0)


def test_the_help_gives_the_settings_defaults():
    checked = set()
    for command in typer.main.get_command(evaluate.app).commands.values():
        for option in command.params:
            field = Evaluation.model_fields.get(option.name)
            if field and field.default and command.name.replace("-", "_") in evaluation.__all__:
                assert re.search(r"\[default: (\w+)]", option.help)[1] == str(field.default)
                checked.add(option.name)
    assert checked == {name for name, field in Evaluation.model_fields.items() if field.default}


def test_commands_stack_files_and_list_missing_words(grid, write, tmp_path):
    grid[0].save(tmp_path / "v.npz")
    first = write("r0c0 r0c1 r1c0 r1c1\nr0c0 r0c1 r1c0 Bär\n", "first.txt")
    second = write("r0c0 r0c1 r2c0 r2c1\n", "second.txt")
    done = genuslab("evaluate", "analogies", tmp_path / "v.npz", first, second, "--top", 3)
    expected = pd.concat([evaluation.analogies(grid[0], path, top=3) for path in (first, second)])
    assert read_tsv(io.StringIO(done.stdout))[COLUMNS[:6]].values.tolist() == (
        expected[COLUMNS[:6]].values.tolist()
    )
    assert "--missing" in done.stderr
    arguments = ["odd-one-out", str(tmp_path / "v.npz"), str(first), "--missing"]
    listed = CliRunner().invoke(evaluate.app, arguments).stdout
    assert listed == "test\tword\treason\nfirst.txt\tBär\tnot in the vocabulary\n"


@pytest.mark.real_data
@pytest.mark.parametrize(
    "read, name, items",
    [
        (read_pairs, "similarity/simlex-german.txt", 999),
        (read_pairs, "similarity/wordsim353-german.txt", 350),
        (read_pairs, "similarity/wortpaare222.gold.pos.txt", 222),
        (read_questions, "analogy/syntactic.questions", 10_000),
        (read_questions, "analogy/semantic_bm.questions", 540),
        (read_groups, "analogy/semantic_df.questions", 110),
        (read_word_sets, "weat/weat_german.tsv", 9),
        (read_dictionary, "dictionary/en-de.test.tsv", 1500),
    ],
)
def test_the_published_sets_have_their_stated_sizes(read, name, items):
    assert len(read(DATA / "evaluation" / name)) == items
