"""Labels by people: sheets out and back in, and labels that stay with their mentions."""

import csv
import shutil
import subprocess
import zipfile

import numpy as np
import pandas as pd
import pytest
from support import ROOT

from genuslab import UserError
from genuslab.annotation.attaching import ATTACHED, MOVED, attach
from genuslab.annotation.judgement import mention_id
from genuslab.annotation.labels import label_files, read_labels
from genuslab.annotation.sheet import choose_mentions, write_sheet
from genuslab.annotation.verdicts import krippendorff_alpha, label_tables, people_labelled
from genuslab.config.mentions import Mentions
from genuslab.corpus.tokenising import write_shard
from genuslab.mentions.classes import COMPARED
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.finding import find_candidates
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.noun_list import known_nouns
from genuslab.mentions.parsing import label_all
from genuslab.studies.declarations import declarations

GENERIC, MAN, WOMAN = COMPARED
TEXT = [
    "Es regnet. Der Lehrer kam. Gut so.",
    "=1+1 sagt jeder Arzt zum Arzt.",
    "– Die Ärztin lacht; „ja“.",
]


STORED = ROOT / "tests" / "stored" / "sheet"
STORED_FORMS = """Lehrer Ärztin Gärtner Pilotin Studenten Bäcker Koch Grundschul-Lehrerin Mieter
    Mitarbeiter(inne)n Polizisten Präsident Musiker""".split()
# The stored sheet's texts with every kind of mending, and with a document for each paragraph.
MENDED = [
    "Herr Präsident! Wir reden heute über die Berge.",
    "Jeder Lehrer kennt das. Die Ärztin Anna Berg lacht.",
    "Der Gärtner kam am 3.10.2021 Danach ging die Pilotin nach Hause.",
    "Gestern sprach Univ.-Prof Dellenbrink lange mit einem Studenten über die Prüfung.",
    "Sie rief: „Komm her!“ Der Bäcker kam sofort aus der Backstube.",
    "Am Nachmittag schnitt der Koch einen Kürbis für die Suppe klein.",
    "Am Abend las die Grundschullehrerin den Kindern lange vor.",
    "Viele Mieter finden die neue Auflage zu streng.",
    "Das hilft allen Mitarbeiter(inne)n und auch den Leser⁄innen im Land.",
    "Wir brauchen mehr Polizisten auf unseren Straßen.",
    "Herr Präsident! Wir reden heute über den Hafen.",
    "Der Musiker grüßt die Mägde vor der Tür.",
]


@pytest.fixture(scope="module")
def labeller(pipeline):
    return Labeller(known_nouns(), pipeline)


@pytest.fixture
def sheet(shard_of, labeller, tmp_path):
    shards = [shard_of(TEXT)]
    found = find_candidates(shards, ["Lehrer", "Arzt"], 9, seed=1).sort_values(["row", "token"])
    mentions = label_all(found, labeller)
    contexts = text_contexts(mentions, shards, [])["paragraph"]
    write_sheet(tmp_path / "sheet.xlsx", mentions, contexts, guess=False)
    return tmp_path / "sheet.xlsx"


def cells(path):
    return pd.read_excel(path, engine="calamine", dtype=str, keep_default_na=False)


def filled(sheet, name, classes, **options):
    path = sheet.with_name(name)
    cells(sheet).assign(**{"class": classes}).to_csv(path, index=False, **options)
    return path


def statuses(files, shards, labeller, seed=1):
    labels, tokens = attach(read_labels(files), shards, labeller.index, seed)
    return labels.drop(columns="doc_id").join(tokens[["doc_id", "start"]], on="mention")


def test_the_sheet_has_contexts_a_drop_down_and_no_formula(sheet):
    table = cells(sheet)
    assert table[["left", "form", "right"]].to_numpy().tolist()[:2] == [
        ["Es regnet. Der", "Lehrer", "kam. Gut so."],
        ["=1+1 sagt jeder", "Arzt", "zum Arzt."],
    ]
    assert set(table["class"]) == {""}
    assert "rule_class" not in table
    xml = zipfile.ZipFile(sheet).read("xl/worksheets/sheet1.xml").decode()
    assert '<formula1>"generic_masculine,specific_masculine,' in xml
    assert "<f>" not in xml
    assert read_labels([sheet]).empty
    with pytest.raises(UserError, match="may hold labels"):
        write_sheet(sheet, pd.DataFrame(), [], guess=False)


def test_a_folder_gives_every_kind_of_workbook_and_no_notes(sheet):
    with_macros = shutil.copyfile(sheet, sheet.with_suffix(".xlsm"))
    sheet.with_name("notes.txt").write_text("Bis Montag.")
    assert label_files([sheet.parent]) == [with_macros, sheet]


def test_ids_in_stored_sheets_keep_their_meaning():
    """printf 'Der|Lehrer|kam' | b2sum -l 56, and printf d0 | b2sum -l 24"""
    assert mention_id("d0", "Der Lehrer kam.", 4, 10) == "mf249fcd7e261aa-17ff2a"


def test_labels_stay_when_files_are_added_and_the_seed_changes(sheet, shard_of, labeller):
    path = filled(
        sheet, "anna.csv", [MAN, "", "Generic Masculine ", WOMAN], sep=";", encoding="cp1252"
    )
    more = shard_of(["Nichts.", "Nichts da.", "Gar nichts.", "Der Lehrer kam."])
    labels = statuses([path], [more, shard_of(TEXT)], labeller, seed=7)
    assert labels[["class", "status", "doc_id", "start"]].to_numpy().tolist() == [
        [MAN, ATTACHED, "d0", 4],
        [GENERIC, ATTACHED, "d1", 25],
        [WOMAN, ATTACHED, "d2", 6],
    ]


def test_labels_that_no_longer_match_are_reported(sheet, shard_of, labeller):
    path = filled(sheet, "anna.csv", [MAN, GENERIC, GENERIC, MAN])
    changed = shard_of(["Nichts.", TEXT[0], TEXT[2], "=1+1 sagt kein Arzt zum Arzt."])
    assert statuses([path], [changed], labeller)["status"].tolist() == [
        MOVED,
        "its sentence is not in the corpus",
        "its sentence is not in the corpus",
        "the form Ärztin cannot be specific_masculine",
    ]


def test_a_sheet_of_the_first_release_attaches_whole(tmp_path, labeller):
    write_shard([STORED / "nord" / "bericht.txt", STORED / "sued" / "bericht.txt"], tmp_path)
    labels, tokens = attach(read_labels([STORED / "anna.xlsx"]), [tmp_path], labeller.index, 1)
    assert set(labels["status"]) <= {ATTACHED, MOVED}
    assert tokens["form"][labels["mention"]].tolist() == STORED_FORMS


def test_a_stored_sheet_finds_its_mentions_in_mended_text(shard_of, labeller):
    labels = statuses([STORED / "anna.xlsx"], [shard_of(MENDED)], labeller)
    assert labels["doc_id"].tolist() == [f"d{n}" for n in (1, 1, 2, 2, *range(3, 12))]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("Sitzung_2001-02-03_u7 Alle", "irren. [[Heiterkeit.]] Ja."),
        ("… der Partei) Alle", "irren. Ja. (Zuruf von …"),
        ("Alle", "ir- 17 ren. Ja."),
    ],
)
def test_a_context_may_lose_ids_interjections_and_page_numbers(
    shard_of, labeller, tmp_path, left, right
):
    row = {"id": mention_id("d0", "Anders: Maler", 8, 13), "class": GENERIC, "form": "Maler"}
    pd.DataFrame([row | {"left": left, "right": right}]).to_csv(tmp_path / "a.csv", index=False)
    shards = [shard_of(["Alle Maler irren. Ja.", "Alle Maler irren. Nein."])]
    labels = statuses([tmp_path / "a.csv"], shards, labeller)
    assert labels[["status", "doc_id"]].to_numpy().tolist() == [[ATTACHED, "d0"]]


def test_a_context_that_fits_twice_or_differs_attaches_nothing(shard_of, labeller):
    texts = [MENDED[7], MENDED[7], "Wir brauchen keine Polizisten auf unseren Straßen.", "Musiker"]
    assert set(statuses([STORED / "anna.xlsx"], [shard_of(texts)], labeller)["mention"]) == {-1}


def table_of(path, classes, annotator=""):
    path.parent.mkdir(exist_ok=True)
    ids = [f"m{n:014}-000000" for n in range(len(classes))]
    pd.DataFrame({"id": ids, "class": classes, "annotator": annotator}).to_csv(path, index=False)
    return path


VERSIONS = [
    ("anna", "anna - Kopie"),
    ("anna", "Copy of anna (2)"),
    ("anna", "anna_korrigiert"),
    ("anna", "annaNachBesprechung"),
    ("anna", "anna2"),
    ("anna_v1", "anna_v2"),
    ("sheets/anna", "backup/anna"),
]


@pytest.mark.parametrize("names", VERSIONS)
def test_a_copy_is_no_second_annotator_and_a_corrected_one_is_asked_about(tmp_path, capsys, names):
    first, second = (tmp_path / f"{name}.csv" for name in names)
    files = [table_of(first, [MAN, GENERIC]), table_of(second, [MAN, GENERIC, WOMAN])]
    labels = read_labels(files)
    assert (len(labels), labels["annotator"].nunique()) == (3, 1)
    assert "is taken for a copy of" in capsys.readouterr().err
    table_of(second, [MAN, MAN])
    with pytest.raises(UserError, match=r"differ in 1 of 2 labels .* Which sheet holds\?"):
        read_labels(files)


def test_a_workbook_with_the_same_bytes_is_a_copy_under_any_name(tmp_path):
    files = [STORED / "anna.xlsx", shutil.copyfile(STORED / "anna.xlsx", tmp_path / "montag.xlsx")]
    assert read_labels(files)["annotator"].tolist() == ["anna"] * len(STORED_FORMS)


@pytest.mark.parametrize(
    "names", ["anna ben", "coder1 coder2", "anna/sheet ben/sheet", "sheet sheet_anna", "eva evan"]
)
def test_two_people_may_agree_on_every_row_of_a_short_sheet(tmp_path, names):
    files = [table_of(tmp_path / f"{name}.csv", [MAN, GENERIC] * 5) for name in names.split()]
    assert read_labels(files)["annotator"].value_counts().tolist() == [10, 10]


def test_full_agreement_on_a_long_sheet_needs_the_annotators_names(tmp_path):
    classes = [MAN, GENERIC] * 20
    with pytest.raises(UserError, match=r'agree on all 40 rows .* column "annotator"'):
        read_labels([table_of(tmp_path / f"{name}.csv", classes) for name in ("anna", "ben")])
    files = [
        table_of(tmp_path / "a.csv", classes, "AB"),
        table_of(tmp_path / "a (1).csv", classes, "CD"),
    ]
    assert read_labels(files)["annotator"].tolist() == ["AB"] * 40 + ["CD"] * 40
    table_of(files[1], classes[::-1], "AB")
    with pytest.raises(UserError, match=r"AB labels one mention in two ways. Which one holds\?"):
        read_labels(files)


def test_ids_sorted_apart_from_their_rows_are_noticed(sheet, shard_of, labeller):
    table = cells(sheet).assign(**{"class": MAN})
    table.assign(id=table["id"].to_numpy()[::-1]).to_csv(sheet.with_name("a.csv"), index=False)
    status = statuses([sheet.with_name("a.csv")], [shard_of(TEXT)], labeller)["status"][0]
    assert "sorted apart" in status


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("class", "generic masculin", 'row 2: the column "class" cannot hold .* Did you mean'),
        ("id", "17", 'row 2: "17" is not an id'),
        ("number", "dual", '"number" cannot hold "dual"'),
    ],
)
def test_a_slip_is_named_with_its_row(sheet, column, value, message):
    table = cells(sheet).assign(**{"class": MAN}).assign(**{column: value})
    table.to_csv(sheet.with_name("a.csv"), index=False)
    with pytest.raises(UserError, match=message):
        read_labels([sheet.with_name("a.csv")])


def test_the_majority_decides_and_the_rules_are_scored(sheet, shard_of, labeller):
    files = [
        filled(sheet, "a.csv", [MAN, GENERIC, GENERIC, WOMAN]),
        filled(sheet, "b.csv", [MAN, MAN, MAN, WOMAN], quoting=csv.QUOTE_ALL),
        filled(sheet, "c.tsv", ["", MAN, "", ""], sep="\t"),
    ]
    labels, tokens = attach(read_labels(files), [shard_of(TEXT)], labeller.index, 1)
    mentions = people_labelled(labels, label_all(tokens, labeller))
    assert mentions["class"].tolist() == [MAN, MAN, "undecided", WOMAN]
    tables = label_tables(labels, mentions)
    assert tables["disagreements"]["annotator"].tolist() == list("abcab")
    # 4 disagreeing pairs of coincidences among 9 labels (2, 5 and 2), where 48 / 8 are expected.
    assert tables["agreement"]["alpha"][0] == pytest.approx(1 - 4 / 6)
    scores = tables["rule_scores"].set_index("class")[["mentions", "right", "wrong", "abstained"]]
    assert scores.T.to_dict("list") == {MAN: [2, 0, 1, 1], WOMAN: [1, 1, 0, 0]}
    confusion = tables["confusion"].set_index(["first", "second", "class"]).stack().sort_index()
    assert confusion[confusion > 0]["a", "b"].to_dict() == {
        (GENERIC, MAN): 2,
        (MAN, MAN): 1,
        (WOMAN, WOMAN): 1,
    }
    assert confusion["people", "rules", MAN][[GENERIC, MAN, "undecided"]].tolist() == [1, 0, 1]


def test_krippendorffs_own_example():
    """Computing Krippendorff's Alpha-Reliability (2011), example C: four observers, 0.743."""
    units = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11".split()
    counts = np.array([[unit.count(value) for value in "12345"] for unit in units])
    assert krippendorff_alpha(counts) == pytest.approx(0.743, abs=5e-4)


def test_the_quick_annotator_export(tmp_path, labeller):
    guid = "0123456789abcdef0123456789abcdef"
    (tmp_path / "docs").mkdir()
    text = "Der Lehrer kam .\r\nDer Arzt grüßt den Arzt .\r\nDie Lehrer und ein Mann gehen .\r\n"
    (tmp_path / "docs" / f"{guid}.txt").write_text(text, "utf-8", newline="")
    rows = ["0 Lehrer 0 1 0", "1 Arzt 1 0 0", "2 Lehrer 1 0 0", "2 Lehrer 0 0 0 1", "2 Mann 0 1 0"]
    rows += ["2 Lehrer 0 0 0 0 1"]
    header = "GUID\tSatzId\tWort\tGenerisches Maskulinum\tSpezifisches Maskulinum"
    lines = [
        header + "\tSpezifisches Femininum\tPlural\tBestimmter Artikel",
        *("\t".join([f"{guid}.txt", *r.split()]) for r in rows),
    ]
    (tmp_path / "data.tsv").write_text("\r\n".join(lines), "utf-8-sig", newline="")
    write_shard([tmp_path / "docs" / f"{guid}.txt"], tmp_path / "shard")
    labels, tokens = attach(
        read_labels([tmp_path / "data.tsv"]), [tmp_path / "shard"], labeller.index, 1
    )
    used = labels.join(tokens["sentence"], on="mention", how="inner")
    assert used[["class", "number", "sentence"]].to_numpy().tolist() == [
        [MAN, "", "Der Lehrer kam ."],
        [GENERIC, "plural", "Die Lehrer und ein Mann gehen ."],
    ]
    lost = labels[labels["mention"] < 0].set_index("form")["status"]
    assert "recurs in its sentence" in lost["Arzt"]
    assert "no role noun" in lost["Mann"]


def test_nouns_and_numbers_take_turns_and_gaps_come_first():
    rows = [("Arzt", "singular", "masculine", "undecided")] * 90
    rows += [("Koch", "plural", "masculine", "undecided")] * 50
    rows += [("Koch", "plural", "feminine", WOMAN)] * 9
    mentions = pd.DataFrame(rows, columns=["noun", "number", "gender", "class"])
    mentions = mentions.assign(key=mentions.index, labelled_by="rules", matched=np.nan)
    mentions.loc[0, "labelled_by"] = "people"
    chosen = choose_mentions(mentions, mentions, 14, False, Mentions())
    assert chosen["key"].tolist() == [*range(1, 7), *range(90, 95), 140, 141, 142]
    # Only Koch has feminines. It lacks ten masculines, and gets four rows for each.
    chosen = choose_mentions(mentions, mentions, 42, True, Mentions())
    assert chosen["key"].tolist() == [*range(90, 130), 1, 130]


def test_a_short_sheet_of_many_nouns_has_a_feminine_in_four_rows():
    rows = [(n, gender) for n in range(100) for gender in ["masculine", "feminine"] * 3]
    mentions = pd.DataFrame(rows, columns=["noun", "gender"]).assign(**{"class": "undecided"})
    mentions = mentions.assign(key=mentions.index, labelled_by="rules", number="singular")
    chosen = choose_mentions(mentions, mentions, 80, False, Mentions())
    assert chosen["gender"].value_counts().to_dict() == {"masculine": 60, "feminine": 20}
    assert not chosen.duplicated(["noun", "gender"]).any()


@pytest.mark.parametrize("name", ["mentions.tsv", "copy.xlsx"])
def test_a_runs_table_of_mentions_is_no_sheet(sheet, name):
    table = pd.DataFrame([dict.fromkeys(declarations()["mentions"].columns, "")])
    table = table.assign(**{"id": cells(sheet)["id"][0], "class": MAN})
    path = sheet.with_name(name)
    table.to_excel(path) if name.endswith("xlsx") else table.to_csv(path, sep="\t", index=False)
    assert label_files([sheet.parent]) == label_files([sheet.with_name("*.*")]) == [sheet]
    with pytest.raises(UserError, match="is a run's table of mentions"):
        label_files([path])


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_round_trip_through_libreoffice_changes_no_cell(sheet, tmp_path, suffix):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        suffix,
        "--outdir",
        tmp_path / "out",
    ]
    subprocess.run([*convert, sheet], check=True, capture_output=True)
    assert cells(tmp_path / "out" / f"sheet.{suffix}").equals(cells(sheet))
