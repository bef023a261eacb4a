"""Which words are references to people, in which form and number."""

import pytest

from genuslab.corpus.tokens import Tokeniser
from genuslab.errors import UserError
from genuslab.studies.forms import Forms
from genuslab.studies.forms.references import find_references
from genuslab.studies.forms.words import RoleWords


@pytest.fixture(scope="module")
def found():
    tokeniser, usual = Tokeniser(), RoleWords(Forms().other_forms)
    return lambda text, words=usual: [r for _, r in find_references(tokeniser.forms(text), words)]


def short(references):
    return "; ".join(
        f"{r.noun} {r.number[:2]} {r.form}" + " address" * r.address for r in references
    )


def cases(text):
    return [tuple(map(str.strip, line.split("|"))) for line in text.strip().splitlines()]


FORMS = """
Die Lehrer streiken.                             | Lehrer pl masculine
Die Lehrerinnen streiken.                        | Lehrer pl feminine
Die Ärztin kommt.                                | Arzt si feminine
Die Lehrer*innen streiken.                       | Lehrer pl star
Wir suchen eine:n Lehrer:in.                     | Lehrer si colon
Die Lehrer_innen streiken.                       | Lehrer pl underscore
Die LehrerInnen streiken.                        | Lehrer pl capital_i
Die Lehrer/-innen streiken.                      | Lehrer pl slash
Wir danken den Lehrer(inne)n.                    | Lehrer pl brackets
Die Lehrer·innen streiken.                       | Lehrer pl other_sign
Die Lehrer * innen streiken.                     | Lehrer pl star
Die Lehrer (innen) streiken.                     | Lehrer pl brackets
Die Kolleg*innen streiken.                       | Kollege pl star
Die Studierenden streiken.                       | Student pl participle
Mitarbeitende streiken.                          | Mitarbeiter pl participle
Ein Studierender fragt.                          | Student si participle
Wir helfen den Medizinstudierenden.              | Medizinstudent pl participle
Eine Lehrkraft fehlt.                            | Lehrer si neutral
Wir danken den Grundschullehrkräften.            | Grundschullehrer pl neutral
Feuerwehrleute helfen.                           | Feuerwehrmann pl neutral
Er ist Feuerwehrmann.                            | Feuerwehrmann si masculine
Die Beamten und die Beamtin streiken.            | Beamter pl masculine; Beamter si feminine
"""
PAIRS = """
Lehrerinnen und Lehrer streiken.                 | Lehrer pl pair
Ein Lehrer oder eine Lehrerin fehlt.             | Lehrer si pair
Jeder Lehrer und jede Lehrerin weiß das.         | Lehrer si pair
Die Bürger und -innen wählen.                    | Bürger pl pair
Die Hausärztinnen und -ärzte streiken.           | Hausarzt pl pair
Für die Ärztinnen und für die Ärzte gilt das.    | Arzt pl pair
Sowohl Bäuerinnen als auch Bauern klagen.        | Bauer pl pair
Die Lehrerinnen/Lehrer streiken.                 | Lehrer pl pair
Kundinnen bzw. Kunden warten.                    | Kunde pl pair
Feuerwehrfrauen und Feuerwehrmänner helfen.      | Feuerwehrmann pl pair
Schülerinnen und Schüler, Lehrer und Lehrerinnen | Schüler pl pair; Lehrer pl pair
Radfahrerinnen und Fußgänger warten.             | Radfahrer pl feminine; Fußgänger pl masculine
Zahnärztinnen und Ärzte warten.                  | Zahnarzt pl feminine; Arzt pl masculine
Es gibt mehr Lehrerinnen als Lehrer.             | Lehrer pl feminine; Lehrer pl masculine
Drei Ärztinnen und fünf Ärzte kamen.             | Arzt pl feminine; Arzt pl masculine
Der Lehrer und die Lehrerinnen kamen.            | Lehrer si masculine; Lehrer pl feminine
Die Lehrerin und die Lehrer kamen.               | Lehrer si feminine; Lehrer pl masculine
"""
NUMBERS = """
Der Lehrer kommt.                                | Lehrer si masculine
Heute kommt der neue Lehrer.                     | Lehrer si masculine
Die Arbeit der Lehrer ist schwer.                | Lehrer pl masculine
Die Arbeit der jungen Lehrer ist schwer.         | Lehrer pl masculine
Einer der Lehrer fehlt.                          | Lehrer pl masculine
Wir fragen den Lehrer.                           | Lehrer si masculine
Lehrer verdienen gut.                            | Lehrer pl masculine
Wir suchen gute Lehrer.                          | Lehrer pl masculine
Er ist Lehrer.                                   | Lehrer si masculine
Sie sind Lehrer.                                 | Lehrer pl masculine
Hier ist Platz für Lehrer.                       | Lehrer pl masculine
Es ist wichtig, dass Lehrer helfen.              | Lehrer pl masculine
Er arbeitet als Lehrer.                          | Lehrer si masculine
Wir als Lehrer wissen das.                       | Lehrer pl masculine
Das sagte Trainer Peter Berg.                    | Trainer si masculine
Jan Berg, Leiter des Amts, schweigt.             | Leiter si masculine
Wir sprechen mit dem Studenten.                  | Student si masculine
Wir sprechen mit den Studenten.                  | Student pl masculine
Das gilt für den Studenten.                      | Student si masculine
Das Büro des Chefs ist leer.                     | Chef si masculine
Die Chefs schweigen.                             | Chef pl masculine
Der Arzt und Gründer schweigt.                   | Arzt si masculine; Gründer si masculine
Der in Bonn lebende Maler schweigt.              | Maler si masculine
Der Regierende Bürgermeister schweigt.           | Bürgermeister si masculine
Er dankt den Kollegen Berg und Thal.             | Kollege pl masculine
Es gibt zwei Fälle pro Einwohner.                | Einwohner si masculine
Das sagt die Kollegin Wiener.                    | Kollege si feminine
Ein Beamter schweigt.                            | Beamter si masculine
Der Beamte schweigt.                             | Beamter si masculine
Viele Beamte schweigen.                          | Beamter pl masculine
"""
ADDRESSES = """
Liebe Kolleginnen und Kollegen!                  | Kollege pl pair address
Liebe Kolleginnen, liebe Kollegen!               | Kollege pl pair address
Meine lieben Kolleginnen und Kollegen, hört zu!  | Kollege pl pair address
Sehr geehrte Bürgerinnen und Bürger, es eilt.    | Bürger pl pair address
Das ist, Kolleginnen und Kollegen, falsch.       | Kollege pl pair address
Frau Präsidentin!                                | Präsident si feminine address
Das stimmt, Herr Minister Berg.                  | Minister si masculine address
Liebe Leser und Hörer! | Leser pl masculine address; Hörer pl masculine address
Ich danke den Kolleginnen und Kollegen.          | Kollege pl pair
Herr Minister Berg hat das gesagt.               | Minister si masculine
Ich liebe Lehrer.                                | Lehrer pl masculine
"""
NO_REFERENCES = """
Die Abgeordneten und die Beschäftigten streiken.
Frau Richter und Herr Bauer kommen.
Peter Koch lacht.
Das sagte Müller am Montag.
Der Berliner Senat tagt.
Er wohnt in Polen, sie in Bayern.
Der Drucker steht auf der Leiter.
Der Bundesrat fragt den Hersteller.
Die Lehrer:innenzimmer sind leer.
Pflegende Angehörige brauchen Hilfe.
Das Wochenende gehört der Energiewende.
"""


@pytest.mark.parametrize(
    ("text", "expected"), [*cases(FORMS), *cases(PAIRS), *cases(NUMBERS), *cases(ADDRESSES)]
)
def test_form_and_number(found, text, expected):
    assert short(found(text)) == expected


@pytest.mark.parametrize("text", NO_REFERENCES.strip().splitlines())
def test_names_things_and_nouns_without_gender_are_no_references(found, text):
    assert found(text) == []


def test_homographs_count_where_they_are_people(found):
    text = "Die Berliner feiern, die Polen auch, und der Koch fragt einen Richter."
    assert [each.noun for each in found(text)] == ["Berliner", "Pole", "Koch", "Richter"]


def test_a_pair_has_its_order(found):
    references = found("Ärztinnen und Ärzte fragen Bürger und Bürgerinnen.")
    assert [each.feminine_first for each in references] == [True, False]


def test_a_list_of_nouns_keeps_their_other_forms_and_no_compounds(found, tmp_path):
    (tmp_path / "nouns.txt").write_text("Lehrer\n")
    words = RoleWords(Forms().other_forms, tmp_path / "nouns.txt")
    text = "Lehrkräfte, Studierende, Ärzte und Fahrlehrer fragen die Lehrer."
    assert short(found(text, words)) == "Lehrer pl neutral; Lehrer pl masculine"


def test_the_users_table_replaces_ours_also_as_excel_saves_it(found, tmp_path):
    table = "Noun;Form;Singular;Plural\r\nBäcker;participle;;Backende\r\n"
    table += "Chef;neutral;Führungskraft;\r\n"
    (tmp_path / "own.csv").write_bytes(table.encode("cp1252"))
    references = found(
        "Backende, Studierende und eine Führungskraft", RoleWords(tmp_path / "own.csv")
    )
    assert short(references) == "Bäcker pl participle; Chef si neutral"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Student\tpartciple\t\tStudierende", 'Did you mean "participle"'),
        ("Studenten\tparticiple\t\tStudierende", 'Write "Student"'),
        ("Student\tparticiple\t\tStudierenden", "plural in -e"),
        ("Lehrer\tneutral\t\tlehrende Personen", "one noun in each cell"),
        ("Dozent\tparticiple\t\tLehrende", "already counted"),
    ],
)
def test_a_wrong_row_is_refused_with_its_line(tmp_path, row, message):
    header = "noun\tform\tsingular\tplural\nLehrer\tparticiple\t\tLehrende\n"
    (tmp_path / "own.tsv").write_text(f"{header}{row}\n")
    with pytest.raises(UserError, match=f"line 3: .*{message}"):
        RoleWords(tmp_path / "own.tsv")
