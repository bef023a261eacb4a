import pytest
from support import DATA, read_tsv

from genuslab import UserError
from genuslab.config.mentions import Nouns
from genuslab.corpus.targets import read_targets
from genuslab.mentions.noun_list import known_nouns, read_nouns
from genuslab.mentions.paradigms import paradigm_of
from genuslab.studies.change import Change

INDEX = known_nouns()


@pytest.mark.parametrize(
    "entry",
    [
        "Arztes Arzt masculine singular",
        "Ärzten Arzt masculine plural",
        "Ärztin Arzt feminine singular",
        "Königinnen König feminine plural",
        "Bürgerin Bürger feminine singular",
        "Bäuerin Bauer feminine singular",
        "Französin Franzose feminine singular",
        "Zauberin Zauberer feminine singular",
        "Beamtin Beamter feminine singular",
        "Freunde Freund masculine plural",
        "Lehrer Lehrer masculine -",
        "Studenten Student masculine -",
        "Gefangenen Gefangener - -",
        "Fussballtrainerin Fußballtrainer feminine singular",
        "Ärzt*innen Arzt inclusive plural",
        "Kolleg:in Kollege inclusive singular",
        "Kolleg(inn)en Kollege inclusive plural",
        "Lehrer(inne)n Lehrer inclusive plural",
        "Lehrern/‑innen Lehrer inclusive plural",
        "Lehrers/-in Lehrer inclusive singular",
        "Student/en/innen Student inclusive plural",
        "LehrerINNEN Lehrer inclusive plural",
        "Lehrerïn Lehrer inclusive singular",
        "Lehrer!nnen Lehrer inclusive plural",
        "Beamt:innen Beamter inclusive plural",
        "Angestellte*r Angestellter inclusive singular",
        "Angestellte(n) Angestellter inclusive singular",
        "Fussballer*innen Fußballer inclusive plural",
        "Grundschullehrer·innen Grundschullehrer inclusive plural",
    ],
)
def test_what_a_form_shows(entry):
    form, *reading = (word.strip("-") for word in entry.split())
    assert INDEX.read(form) == tuple(reading)


@pytest.mark.parametrize(
    "form", ["Hund", "Herr", "Tisch", "lehrer", "Lehrer*innenzimmer", "Berlin", "Student(en)"]
)
def test_other_words_have_no_reading(form):
    assert INDEX.read(form) is None


@pytest.mark.parametrize(
    ("noun", "plural", "feminine"),
    [
        ("Zirkustierarzt", "Zirkustierärzte", "Zirkustierärztin"),
        ("EU-Kommissar", "EU-Kommissare", "EU-Kommissarin"),
        ("Jongleur", "Jongleure", "Jongleurin"),
        ("Korrektor", "Korrektoren", "Korrektorin"),
        ("Xylophonist", "Xylophonisten", "Xylophonistin"),
    ],
)
def test_paradigms_that_the_lexicon_lacks(noun, plural, feminine):
    paradigm = paradigm_of(noun)
    assert plural in paradigm.plural
    assert feminine in paradigm.feminines


@pytest.mark.real_data
def test_the_default_nouns_have_the_authors_forms():
    def ascii_only(forms):
        letters = {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "ß": "ss"}
        return {form.translate(str.maketrans(letters)) for form in forms}

    ours = {paradigm.noun: paradigm for paradigm in read_nouns(Nouns().file)}
    theirs = read_tsv(DATA / "published" / "schmitz2023_role_nouns.tsv")
    assert list(ours) == theirs["role_noun"].tolist()
    for row in theirs[theirs["note"].isna()].itertuples():
        assert row.PMG in ascii_only(ours[row.role_noun].plural)
        assert row.SFE in ascii_only(ours[row.role_noun].feminines)


@pytest.mark.parametrize(
    "content",
    [
        b"# mine\nLehrer\n\nB\xc3\xa4cker\nLehrer",
        "lehrer \r\nBÄCKER;\r\n".encode("cp1252"),
        "Noun;rating\nLehrer;1,5\nBäcker;2\n".encode("utf-8-sig"),
    ],
)
def test_noun_lists_as_people_save_them(tmp_path, content):
    (tmp_path / "nouns.txt").write_bytes(content)
    assert [each.noun for each in read_nouns(tmp_path / "nouns.txt")] == ["Lehrer", "Bäcker"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Arzt\nLehrerin", r'line 2: "Lehrerin".*Write "Lehrer"'),
        ("Arzt, Lehrer", "is not one noun"),
        ("Kind", "has no paradigm"),
        ("Lehrer/Lehrerin", "is not one noun"),
        ("\n", "lists no noun"),
    ],
)
def test_bad_noun_lists(tmp_path, content, message):
    (tmp_path / "nouns.txt").write_text(content)
    with pytest.raises(UserError, match=message):
        read_nouns(tmp_path / "nouns.txt")


@pytest.mark.parametrize(
    "noun",
    """Hebamme Hexe Krankenschwester Dorfhebamme Intensivkrankenschwester OP-Schwester Tagesmutter
    Lehrkraft Lehrkräfte Mitglied Vereinsmitglieder Geisel Souffleuse Nonne Opfer Model Talent
    Genie Koryphäe Waise Aushilfe Wache Fachperson Influenceuse Zollfachangestellte""".split(),
)
def test_a_feminine_or_neuter_noun_is_refused(tmp_path, noun):
    (tmp_path / "nouns.txt").write_text(f"Lehrer\n{noun}", "utf-8")
    with pytest.raises(UserError, match=f'line 2: "{noun}"'):
        read_nouns(tmp_path / "nouns.txt")


def test_a_feminine_or_neuter_compound_is_no_role_noun():
    assert not any(map(INDEX.read, ["Kindergesichter", "Tonleitern", "Sprungbretter"]))


def test_masculines_that_end_like_feminines_are_taken(tmp_path):
    nouns = "Kunde Knabe Bursche Kryptozoologe Klimakleber Kitaleiter Drucker Neffe Junge".split()
    (tmp_path / "nouns.txt").write_text("\n".join(nouns), "utf-8")
    assert [each.noun for each in read_nouns(tmp_path / "nouns.txt")] == nouns


@pytest.mark.parametrize("cell", ["magt/maget", "magt / maget", "magt|maget", "ma\xadgt;maget/"])
def test_spellings_are_split_at_any_separator(tmp_path, cell):
    (tmp_path / "t.tsv").write_text(f"target\tspellings\nMagd\t{cell}\nArzt\tArzt/-in", "utf-8")
    spellings = read_targets(tmp_path / "t.tsv").spellings
    assert list(spellings) == ["magd", "magt", "maget", "arzt", "arzt/-in"]


def test_targets(tmp_path):
    (tmp_path / "t.csv").write_text(
        "Target;Spellings\nMagd;Maͤgde, magt\nmagd;maget\nWeib\n", "utf-8"
    )
    targets = read_targets(tmp_path / "t.csv")
    assert targets.words == {"Magd": "magd", "Weib": "weib"}
    assert targets.spellings == dict.fromkeys(["magd", "mägde", "magt", "maget"], "magd") | {
        "weib": "weib"
    }
    assert read_targets(Change().targets).spellings["jungfraw"] == "jungfrau"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "target\tspellings\nMagd\tmait\nMaid\tmait",
            'line 3: "mait" is already a spelling of Magd',
        ),
        ("target\tspelling\nMagd\tmagt", 'Did you mean "spellings"'),
        ("target\n", "lists no target"),
        ("target\nMagd/Maid", 'line 2: the target "Magd/Maid" is not one word'),
        ("target\tspellings\nMagd\tmagt mag(e)t", r'line 2: the spelling "mag\(e\)t" can never'),
        ("target\tspellings\nMagd\tmag*", r'the spelling "mag\*" can never'),
        ("target\tspellings\nMagd\tmagt maget.", r'the spelling "maget\." can never'),
    ],
)
def test_bad_targets(tmp_path, content, message):
    (tmp_path / "t.tsv").write_text(content)
    with pytest.raises(UserError, match=message):
        read_targets(tmp_path / "t.tsv")
