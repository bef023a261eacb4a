import io
import re

import pytest
from support import genuslab, read_tsv

from genuslab.mentions.labelling import Labeller
from genuslab.mentions.noun_list import known_nouns

# The mention is in brackets. Then come its number, class and evidence.
CASES = """
Jeder [Lehrer] kennt das. | singular | generic_masculine | quantifier
Wenn ein [Arzt] das sagt, stimmt es. | singular | generic_masculine | indefinite
Man muss kein [Jurist] sein. | singular | generic_masculine | anyone
[Lehrer] verdienen zu wenig. | plural | generic_masculine | bare plural
Viele [Studenten] wohnen teuer. | plural | generic_masculine | quantifier
Weibliche und männliche [Lehrer] streiken. | plural | generic_masculine | includes women
Der [Lehrer] Hans Berg lacht. | singular | specific_masculine | name
Die [Lehrerin] Anna Berg lacht. | singular | specific_feminine | name
Hans Berg ist [Lehrer]. | singular | specific_masculine | predicate
Anna Berg ist [Lehrerin]. | singular | specific_feminine | predicate
Er arbeitet als [Arzt]. | singular | specific_masculine | predicate
Sie arbeitet als [Ärztin]. | singular | specific_feminine | predicate
Danke, Herr [Minister]! | singular | specific_masculine | address
Danke, Frau [Ministerin]! | singular | specific_feminine | address
Unser [Nachbar], Herr Schmidt, ist krank. | singular | specific_masculine | apposition
Männliche [Lehrer] sind selten. | plural | specific_masculine | sex
Alle [Läufer] starten um neun, die Läuferinnen um zehn. | plural | specific_masculine | contrast
Die [Lehrerin] lacht. | singular | specific_feminine | form
Die [Königinnen] tanzen. | plural | specific_feminine | form
Die [Abgeordnete] Anna Roth sprach. | singular | specific_feminine | name
Wir danken dem [Abgeordneten] Paul Berg. | singular | specific_masculine | name
Lehrerinnen und [Lehrer] streiken. | plural | pair | coordination
Ärzte und [Ärztinnen] helfen. | plural | pair | coordination
Das weiß jede Bürgerin und jeder [Bürger]. | singular | pair | coordination
Liebe Kolleginnen, liebe [Kollegen]! | plural | pair | coordination
[Bürger] und -innen wählen. | plural | pair | coordination
Die [Mitarbeiter:innen] streiken. | plural | inclusive | form
Die [LehrerInnen] streiken. | plural | inclusive | form
Wir suchen [Lehrer] (innen). | plural | inclusive | form
Das hilft allen [Lehrer(inne)n] sehr. | plural | inclusive | form
Das hilft den [Lehrer] (inne)n sehr. | plural | inclusive | form
Frau [Richter] kommt. | singular | name | surname
Das sagte Peter [Koch] gestern. | singular | name | surname
Der [Lehrer] kam. | singular | undecided |
Die [Lehrer] streiken. | plural | undecided |
Ich bin kein [Jurist]. | singular | undecided |
Er lobt den [Nachfolger] Merkels. | singular | undecided |
Die [Angestellten] streiken. | plural | undecided |
Frau [Professor] Berg kommt. | singular | undecided | name of the other gender
Frau Berg ist [Lehrer]. | singular | undecided | name of the other gender
Frau Dr. Berg wurde zum [Direktor] ernannt. | singular | undecided | name of the other gender
Anna Berg ist [Physiker]. | singular | undecided | name of the other gender
[Bürgermeister] Anna Berg kam spät. | singular | undecided | name of the other gender
Maria Berg, [Professor] in Bonn, kam. | singular | undecided | name of the other gender
Gut, dass die [Chefin] Herrn Berg anrief. | singular | specific_feminine | name of the other gender
Er ist kein [Lehrer]. | singular | undecided |
Er wollte nie [Lehrer] werden. | singular | undecided |
Die [Grundschullehrerin] lacht. | singular | specific_feminine | form
Jeder [Tiefseeforscher] kennt das. | singular | generic_masculine | quantifier
Die [Tiefseeforscher*innen] streiken. | plural | inclusive | form
Seine Arbeit als [Arzt] war hart. | singular | specific_masculine | predicate
Ihre Arbeit als [Ärztin] war hart. | singular | specific_feminine | predicate
Er war Maler, [Grafiker] und Dichter. | singular | specific_masculine | predicate
Mein [Freund] wohnt in Bonn. | singular | specific_masculine | possessive
Komm her, lieber [Kollege]! | singular | specific_masculine | vocative
Im Jahr 1912 starb der [Maler] in Rom. | singular | specific_masculine | narrative
Der [Verbraucher] zahlt am Ende alles. | singular | generic_masculine | kind
Der [Minister] muss zurücktreten. | singular | undecided |
Die [Wähler] entscheiden das. | plural | generic_masculine | kind
Die [Lehrer] müssen geduldig sein. | plural | generic_masculine | rule
Die [Spieler] jubelten nach dem Tor. | plural | undecided |
Viele [Träger] sind aus Stahl. | plural | undecided | may be a thing
Fossile [Energieträger] schaden dem Klima. | plural | undecided | may be a thing
Die Stiftung ist die [Eigentümerin] des Hauses. | singular | undecided | institution
Die Stadt als [Vermieterin] verlangt zu viel. | singular | undecided | institution
Die EU ist eine verlässliche [Partnerin]. | singular | undecided | may be an institution
Die Universität, die [Inhaberin] der Rechte, klagt. | singular | undecided | institution
Deutschland ist [Gastgeber] des Turniers. | singular | undecided | may be an institution
Die Kirchen sind wichtige [Partner]. | plural | undecided | institution
Die Firma Müller ist [Inhaber] der Marke. | singular | undecided | institution
Die [Sprecherin] der Stiftung lacht. | singular | specific_feminine | form
Meine Schwester ist [Eigentümerin] des Hauses. | singular | specific_feminine | form
Alle [Anbieter] erhöhen die Preise. | plural | undecided | may be an institution
Der [Autohersteller] Ford baut ein Werk. | singular | undecided | may be an institution
Die [Betreiberin] des Kraftwerks schweigt. | singular | undecided | may be an institution
Anna Berg ist [Betreiberin] eines Kinos. | singular | specific_feminine | predicate
Hans Berg ist [Betreiber] eines Kinos. | singular | specific_masculine | predicate
Viele [Matrosen] hatten einen Schnurrbart. | plural | undecided | fits men only
Viele [Patienten] leiden an Prostatakrebs. | plural | undecided | fits men only
Alle [Richter] waren Männer. | plural | undecided | fits men only
Jeder bärtige [Kunde] zahlt weniger. | singular | undecided | fits men only
Viele [Ärzte] behandeln Prostatakrebs. | plural | generic_masculine | quantifier
Hans Berg ist [Leiter] der Schule. | singular | specific_masculine | predicate
Die [Schulleiter] müssen das melden. | plural | generic_masculine | rule
""".strip().splitlines()
HOMOGRAPHS = ["Die Berliner Mauer fiel.", "Die Leiter steht an der Wand.", "Näher kam er nicht."]
HOMOGRAPHS += [
    "Wir fahren nach Polen.",
    "Jeder Drucker braucht Papier.",
    "Viele Angebote für Fahrzeuge fehlen.",
]


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("mentions") / "text.txt"
    sentences = [re.sub(r"[][]", "", case.split(" |")[0]) for case in CASES]
    path.write_text("\n\n".join([*sentences, *HOMOGRAPHS, '"Ja", sagt die Ärztin.']), "utf-8")
    return path


@pytest.fixture(scope="module")
def mentions(text):
    return read_tsv(io.StringIO(genuslab("mentions", text).stdout)).fillna("")


@pytest.mark.parametrize("case", CASES)
def test_number_class_and_evidence(mentions, case):
    marked, *expected = (part.strip() for part in case.split("|"))
    same = mentions["sentence"] == re.sub(r"[][]", "", marked)
    rows = mentions[same & (mentions["start"] == marked.index("["))]
    assert rows[["number", "class", "evidence"]].to_numpy().tolist() == [expected]


def test_columns_and_offsets(mentions):
    columns = "doc_id sentence start end form noun gender number class evidence"
    assert list(mentions) == columns.split()
    assert all(row.sentence[row.start : row.end] == row.form for row in mentions.itertuples())
    assert mentions["sentence"].iloc[-1] == '"Ja", sagt die Ärztin.'


def test_homographs_are_no_mentions(mentions):
    assert not mentions["sentence"].isin(HOMOGRAPHS).any()


@pytest.mark.whole_run
def test_only_the_listed_nouns(text, tmp_path):
    (tmp_path / "nouns.txt").write_text("König\nPilot\n", "utf-8")
    listed = genuslab("mentions", text, "--nouns", tmp_path / "nouns.txt").stdout
    assert read_tsv(io.StringIO(listed))["form"].tolist() == ["Königinnen"]


@pytest.mark.parametrize(
    ("sentence", "referent"),
    [
        ("Wir müssen dem Bundeskanzler Scholz Respekt aussprechen .", "Scholz"),
        ("Der König Philipp II. von Makedonien siegte .", "Philipp"),
        ("Die Autorin Susan E. Hinton schreibt .", "Hinton"),
        ("Die Präsidentin Ursula von der Leyen spricht .", "Leyen"),
        ("Die Ministerin Condoleezza Rice reist ab .", "Rice"),
        ("Vielen Dank , Frau Kollegin Dr. Berg !", "Berg"),
    ],
)
def test_the_referent_is_the_surname(labeller, sentence, referent):
    (labels,) = labeller.label([sentence.split()])
    assert [label.referent for label in labels.values()] == [referent]


@pytest.fixture(scope="module")
def labeller(pipeline):
    return Labeller(known_nouns(), pipeline)
