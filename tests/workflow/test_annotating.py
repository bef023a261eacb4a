"""From a synthetic corpus with metadata to a sheet, and back."""

import pandas as pd
import pytest
from support import genuslab
from support.small_study import configure

pytestmark = pytest.mark.whole_run

SURNAMES = "Berg Weber Lang Koch Braun Wolf".split()
SENTENCES = [
    "Jeder {noun} braucht {n} Stunden.",
    "Der {noun} Hans {name} kam um {n} Uhr.",
    "Die {noun}in Anna {name} kam um {n} Uhr.",
]


def test_a_first_sheet_shows_metadata_and_its_labels_are_followed_into_the_studies(tmp_path):
    texts = [
        sentence.format(noun=noun, name=name, n=n)
        for noun in ("Maler", "Pilot", "Sänger")
        for sentence in SENTENCES
        for n, name in enumerate(SURNAMES, 2)
    ]
    texts.append("Ich bin ein Freund. Ich bin ein Freund!")
    corpus = pd.DataFrame({"doc_id": range(len(texts)), "text": texts, "speaker": "=Roth"})
    theirs = {"class": "name", "number": "007", "annotator": "X", "left": "ja", "own_left": "nein"}
    corpus.assign(**theirs).to_csv(tmp_path / "a.csv", index=False)
    (tmp_path / "nouns.txt").write_text("Maler\nPilot\nSänger", "utf-8")
    own = {"labels": {"files": "sheets/*.xlsx"}, "nouns": {"file": "nouns.txt"}}
    configure(tmp_path, modern={"files": "a.csv"}, studies=["ndl"], **own)

    def annotate(*arguments, status=0):
        action, *rest = arguments
        return genuslab(
            "annotate", action, "config.yaml", *rest, "--cores", 1, cwd=tmp_path, status=status
        )

    assert (
        'Did you mean "Freund"' in annotate("write", "b.xlsx", "--noun", "Freunt", status=2).stderr
    )
    nouns = [f"--noun={noun}" for noun in ("Freund", "Maler")]
    assert "leaves out Freund" in annotate("write", "sheets/anna.xlsx", *nouns).stderr
    path = tmp_path / "sheets" / "anna.xlsx"
    sheet = pd.read_excel(path, engine="calamine", dtype=object, keep_default_na=False)
    # The two sentences about the friend have one id.
    assert sheet["noun"].value_counts().to_dict() == {"Maler": 18, "Freund": 1}
    shown = sheet[["speaker", "own_class", "own_number", "own_annotator", "class", "annotator"]]
    assert shown.drop_duplicates().to_numpy().tolist() == [["=Roth", "name", "007", "X", "", ""]]

    sheet["class"] = "specific_masculine"
    sheet.loc[sheet["left"] == "Jeder", "class"] = "generic_masculine"
    sheet.loc[sheet["form"] == "Malerin", "class"] = "specific_feminine"
    sheet.to_excel(path, index=False)
    said = annotate("read").stdout
    assert "anna\t19\t19\n" in said
    assert "people\trules\tspecific_masculine\t0\t6\t0\t0\t0\t0\t1\t0\n" in said
    # The one friend has no class to be compared with.
    assert "ndl\tmatched\t19\t19\t18\t18\n" in said
