"""A speech is a document, with its speaker's words alone."""

import pytest
from support import read_paragraphs
from support.corpus_files import tarred, tei

from genuslab import UserError
from genuslab.config.corpus import Reading


def speeches(path, content=None, **settings):
    if content is not None:
        path.write_text(content, "utf-8")
    return [
        (*map(each.document.metadata.get, ("speaker", "party", "date")), each.text)
        for each in read_paragraphs(path, Reading(**settings))
    ]


def documents(path):
    return list(dict.fromkeys((p.document.doc_id, p.document.year) for p in read_paragraphs(path)))


def redner(first, last, party, printed=None):
    name = f"<vorname>{first}</vorname><nachname>{last}</nachname><fraktion>{party}</fraktion>"
    printed = printed or f"{first} {last} (Kiel) ({party}):"
    return f'<p klasse="redner"><redner><name>{name}</name></redner>{printed}</p>'


BERG = redner("Anna", "Berg", "BÜNDNIS\xa090/\n DIE GRÜNEN")
REDE = f"""<rede id="ID207800100">{BERG}<p>Wir danken den Kieler</p>
    <kommentar>(Zuruf des Abgeordneten Hans Tal)</kommentar>
    <p>Lehrern<a typ="druckseitennummer">17</a>.</p>
    <name>Vizepräsidentin Eva Feld:</name><p>Erlauben Sie eine Frage?</p>
    {redner("Hans", "Tal", "Die Linke")}<p>Warum?</p>{BERG}<p>Darum.</p>
    <name>Präsident Udo See:</name><p>Danke.</p></rede>"""


def expected(date):
    berg = ("Anna Berg", "BÜNDNIS 90/DIE GRÜNEN", date)
    question = ("Hans Tal", "DIE LINKE", date, "Warum?")
    return [(*berg, "Wir danken den Kieler Lehrern."), (*berg, "Darum."), question]


def test_a_whole_sitting_of_the_bundestag(tmp_path):
    sitting = (
        '<dbtplenarprotokoll sitzung-datum="18.01.2023"><vorspann><p>Inhalt</p></vorspann>'
        "<sitzungsverlauf><tagesordnungspunkt><p>Das Wort hat Anna Berg.</p>"
        f"{REDE}</tagesordnungspunkt></sitzungsverlauf></dbtplenarprotokoll>"
    )
    assert speeches(tmp_path / "a.xml", sitting) == expected("2023-01-18")
    assert documents(tmp_path / "a.xml") == [("ID207800100", 2023), ("ID207800100:2", 2023)]


@pytest.mark.parametrize(
    ("number", "year"), [("2078", 2023), ("2077", 2022), ("191", 2017), ("219", None)]
)
def test_a_single_speech_is_dated_by_its_sitting(tmp_path, number, year):
    assert speeches(tmp_path / "a.xml", REDE.replace("2078", number)) == expected("")
    assert documents(tmp_path / "a.xml")[0][1] == year


def test_two_members_in_one_record_are_told_apart_by_the_printed_label(tmp_path):
    label = redner("AnnaHans", "Berg Tal", "SPDCDU/CSU", "Hans Tal (CDU/CSU):")
    read = speeches(tmp_path / "a.xml", f"<rede>{label}<p>Ja.</p></rede>")
    assert read == [("Hans Tal", "CDU/CSU", "", "Ja.")]


def test_germaparl(tmp_path):
    berg = '<sp name="Anna Berg" party="GRUENE"><speaker>Berg:</speaker>'
    sitting = f"""<TEI><teiHeader><legislativePeriod>2</legislativePeriod>
        <publicationStmt><date when="">1954-03-11</date></publicationStmt>
        <sourceDesc><url>https://example.org</url><date>2023-02-20</date></sourceDesc></teiHeader>
        <text><body><div>{berg}<p>Wir danken den Kieler</p>
        <stage type="interjection">(Zuruf des Abgeordneten Hans Tal)</stage><p>Lehrern.</p></sp>
        <sp role="presidency" name="Eva Feld"><p>Eine Frage?</p></sp>
        <sp><speaker>Vizepräsident Udo See:</speaker><p>Bitte.</p></sp>
        <sp><speaker>Hans Tal (Die Linke):</speaker><p>Warum?</p></sp>
        {berg}<p>Darum.</p></sp></div></body></text></TEI>"""
    assert speeches(tmp_path / "a.xml", sitting) == expected("1954-03-11")
    assert documents(tmp_path / "a.xml") == [("a:1", 1954), ("a:2", 1954)]


def test_a_play_keeps_its_stage_directions(tmp_path):
    play = tei('<div><sp who="#a"><p>Ich-</p><stage>Er geht.</stage><p>nein.</p></sp></div>')
    assert [row[-1] for row in speeches(tmp_path / "a.xml", play)] == ["Ich-", "Er geht.", "nein."]


SITTING = "ParlaMint-XY_1999-05-04"
PERSONS = """<listPerson><person xml:id="p1">
    <persName><surname>Berg</surname><forename>Anna</forename></persName>
    <affiliation ref="#parliament"/><affiliation to="1998" ref="#parliamentaryGroup.A"/>
    <affiliation from="1999-05-04" ref="#parliamentaryGroup.B"/></person></listPerson>"""
SAID = [("Berg, Anna", "B", "1999-05-04", "Wir danken allen Lehrern.")]


def parlamint(first, second):
    return f"""<TEI><teiHeader><publicationStmt><date when="2024"/></publicationStmt>
        <settingDesc><date when="1999-05-04"/></settingDesc></teiHeader><text><body><div>
        <u who="#p2" ana="#chair"><seg>Bitte.</seg></u>
        <note type="speaker">Abgeordnete Anna Berg (B)</note><u who="#p1" ana="#regular">
        <seg>{first} <vocal><desc>Zuruf</desc></vocal></seg><seg>{second}</seg></u>
        </div></body></text></TEI>"""


PLAIN = parlamint("Wir danken <note>Beifall</note> allen", "Lehrern.")
ANNOTATED = parlamint(
    '<s><w lemma="wir">Wir</w><w>danken</w><w lemma="alle">allen</w></s>',
    '<s><w lemma="Lehrer">Lehrern</w><pc>.</pc></s>',
)
TEXT = f"{SITTING}.u1\tBitte.\n{SITTING}.u2\tWir danken [[Hans Tal lacht.]] allen Lehrern.\n"
META = (
    "ID\tDate\tSpeaker_role\tSpeaker_party\tSpeaker_name\n"
    f"{SITTING}.u1\t1999-05-04\tPräsidentIn\t-\tFeld, Eva\n"
    f"{SITTING}.u2\t1999-05-04\tReguläre/r SprecherIn\t;;B\tBerg, Anna\n"
)
VERTICAL = "".join(
    f'<speech speaker_role="{role}" speaker_name="Berg, Anna" speaker_party="B" date="1999-05-04">'
    "\n<s>\nWir\tx\ndanken\tx\nallen\tx\nLehrern\tx\n.\tx\n</s>\n</speech>\n"
    for role in ("Chairperson", "Regular")
)


@pytest.mark.parametrize(
    "files",
    [
        {f"1999/{SITTING}.xml": PLAIN, "ParlaMint-XY-listPerson.xml": PERSONS},
        {f"1999/{SITTING}.ana.xml": ANNOTATED, "ParlaMint-XY-listPerson.xml": PERSONS},
        {f"1999/{SITTING}.txt": TEXT, f"1999/{SITTING}-meta.tsv": META},
        {f"1999/{SITTING}.vert": VERTICAL},
    ],
)
def test_parlamint_in_each_form_unpacked_or_not(tmp_path, files):
    (tmp_path / "1999").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    (tmp_path / "all.tgz").write_bytes(tarred(files))
    assert speeches(tmp_path / next(iter(files))) == speeches(tmp_path / "all.tgz") == SAID


def test_parlamint_as_a_spreadsheet_saves_it_is_refused(tmp_path):
    with pytest.raises(UserError, match="Take the original file"):
        speeches(tmp_path / "a.txt", TEXT.replace("\t", ";"))


def test_parlamint_without_its_lists(tmp_path, capsys):
    assert speeches(tmp_path / "a.xml", PLAIN) == [("Anna Berg", *SAID[0][1:])]
    assert (
        speeches(tmp_path / "a.xml", ANNOTATED, layer="lemma")[0][-1] == "wir danken alle Lehrer."
    )
    assert speeches(tmp_path / "a.txt", TEXT)[1] == ("", "", *SAID[0][2:])
    assert "-meta.tsv" in capsys.readouterr().err
