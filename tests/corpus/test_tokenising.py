import re
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.lang.de import German
from support import DATA, read_paragraphs

from genuslab.config.models import Words
from genuslab.corpus.inclusive import gender_sign
from genuslab.corpus.paragraph import Document, Paragraph, clean
from genuslab.corpus.sentences import rejoin, segment, split_sentences
from genuslab.corpus.store import Shard, all_documents, dated_within
from genuslab.corpus.targets import normal_spelling
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.corpus.words import WordView

TOKENISER = Tokeniser()
SIGNS = {
    "star": r"""Lehrer*innen Ärzt*inn*en Angestellte*r Lehrer∗innen Lehrer＊in Lehrer\*innen
        Lehrer*Innen LEHRER*INNEN Lehrer*inne*n Bürger*innenmeister*in 68er*innen""",
    "colon": """Lehrer:innen Lehrer:in Kund:innen Beamt:innen EU-Bürger:innen Lehrer:innenzimmer
        jede:r Lehrer꞉innen Lehrer∶innen Lehrer：in Lehrerːinnen ÄRZT:INNEN Lehrerin:nen""",
    "underscore": r"Lehrer_innen Ärzt_in Lehrer\_innen Kolleg_inn_en Angestellte_r",
    "capital_i": "LehrerInnen LehrerIn LehrerINNEN LehrerInnenzimmer AngestellteR LehrerInn(e)n",
    "slash": """Lehrer/-innen Lehrer/innen Lehrer/Innen Angestellte/r Lehrern/-innen Lehrer/‑innen
        Lehrer/–innen Lehrer/inne/n Kolleg/-inn/-en Student/en/innen Lehrer(n)/-innen Lehrers/-in
        Lehrer-/innen Lehrer⁄innen Angestellte/-n""",
    "brackets": """Lehrer(innen) Lehrer(-innen) Lehrer(in) Kolleg(inn)en Lehrer(inne)n Ärzt(inn)e
        Lehrer[innen] Lehrer(Innen) Lehrer(innen)zimmer Angestellte(r) Angestellte(n)""",
    "other_sign": """Lehrer·innen Lehrer•in Lehrer.innen Lehrer.in Lehrer'innen Lehrer’in Jede~r
        Lehrer!nnen Lehrer!innen Lehrerïnnen Lehrerïn Professor~in Lehrer|innen Lehrer-innen""",
}
INCLUSIVE = {form: sign for sign, forms in SIGNS.items() for form in forms.split()}


def seen(view):
    blocks, types = list(view.blocks()), list(view.types)
    return [" ".join(types[n] for n in block[row]) for block in blocks for row in range(len(block))]


@pytest.mark.parametrize("form", INCLUSIVE)
def test_an_inclusive_form_is_one_token_with_its_sign(form):
    for before, after in [("", ""), ("", ","), ("", "."), ("(", ")."), ("„", "“!")]:
        assert TOKENISER.forms(f"Die {before}{form}{after}") == ["Die", *before, form, *after]
    assert gender_sign(form) == INCLUSIVE[form]


@pytest.mark.parametrize(
    "form",
    """Lehrerinnen LEHRERINNEN Check-in Lehrer.In Ende.Innenminister außen/innen geht's
    Bundes-Innenminister Lehrerin(nen) Berlin""".split(),
)
def test_other_words_have_no_gender_sign(form):
    assert gender_sign(form) is None


def test_a_title_keeps_its_full_stop_and_a_date_does_not():
    forms = TOKENISER.forms("Univ.-Prof. Berg kam am 12.03.2023.")
    assert forms == ["Univ.-Prof.", "Berg", "kam", "am", "12.03.2023", "."]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Im März 2023. Lehrer (bis 1.4.23.)", "Im März 2023 . | Lehrer ( bis 1.4.23 . )"),
        ("Im Jahr 2022/23. Lehrer kamen", "Im Jahr 2022 / 23 . | Lehrer kamen"),
        ("Bis 1.4.2023.Die Frist", "Bis 1.4.2023 . | Die Frist"),
        ("„Geh weg.“Lehrer kamen.„Ja“", "„ Geh weg . “ | Lehrer kamen . | „ Ja “"),
        ("„ Ruf ‚ Geh ! ‘ “ Lehrer kamen", "„ Ruf ‚ Geh ! ‘ “ | Lehrer kamen"),
        ("(Univ.–Prof. Berg) Dipl.-Soz.-Päd. Tal", "( Univ.–Prof. Berg ) Dipl.-Soz.-Päd. Tal"),
        ("Er ist Dipl.-Lehrer. Ärzte nicht", "Er ist Dipl.-Lehrer . | Ärzte nicht"),
        ("Siehe https://example.org/lehrer/innen", "Siehe https://example.org/lehrer/innen"),
    ],
)
def test_sentences_and_tokens_around_dates_titles_and_quotations(text, tokens):
    [(_, sentences)] = segment([Paragraph(Document("a"), text)])
    assert " | ".join(" ".join(TOKENISER.forms(each)) for each in sentences) == tokens


def test_a_slash_between_two_nouns_still_splits():
    assert TOKENISER.forms("Lehrer/Lehrerin") == ["Lehrer", "/", "Lehrerin"]
    assert TOKENISER.forms("Architekt/Ingenieur") == ["Architekt", "/", "Ingenieur"]


@given(st.text("abÄ .,:*()/-„“!1\nIin", min_size=1).map(clean).filter(bool))
def test_no_character_is_lost(text):
    sentences = split_sentences(text)
    assert " ".join(sentences) == text
    for sentence in sentences:
        forms = TOKENISER.forms(sentence)
        assert "".join(forms) == sentence.replace(" ", "")
        assert [sentence[start:end] for start, end in token_spans(sentence, forms)] == forms


@pytest.mark.real_data
@pytest.mark.parametrize("name", ["modern/klexikon", "historical/dta"])
def test_the_shortcuts_give_the_tokens_of_spacy(name):
    spacy = German().tokenizer
    for paragraph in islice(read_paragraphs(DATA / f"{name}.tsv.xz"), 400):
        text = re.sub(r"(?<=\d\d)\.", "", paragraph.text)  # spaCy keeps the full stop in "1982."
        assert TOKENISER.forms(text) == [token.text for token in spacy(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Hans J. Berg kam am 3. Mai.|Er lachte.",
        "Das gilt z. B. für Art. 3 Abs. 2.|Das ist so.",
        "Es war 2019.|Niemand kam.",
        "Sie rief: „Komm!“|„Nein“, sagte er.",
        "„Komm!“ rief sie.",
        "Da herrschte Ludwig XIV.|Er baute viel.",
    ],
)
def test_sentence_boundaries(text):
    assert split_sentences(text.replace("|", " ")) == text.split("|")


def test_rows_that_break_a_sentence_are_joined_but_not_headings_or_documents():
    first, second = Document("a"), Document("b")
    rows = ["Schlaf", "Der Antrag,", "Herr Berg, ist gut. Wir", "stimmen zu.", "Danke und"]
    paragraphs = [*(Paragraph(first, row) for row in rows), Paragraph(second, "weiter.")]
    assert [each.text for each in rejoin(paragraphs)] == [
        "Schlaf",
        "Der Antrag, Herr Berg, ist gut. Wir stimmen zu.",
        "Danke und",
        "weiter.",
    ]


def test_a_book_without_punctuation_loses_no_word_to_gensim_or_spacy(shard_of):
    (block,) = WordView([shard_of([" ".join(["wort"] * 250_000)])], Words()).blocks()
    assert block.lengths.sum() == 250_000
    assert block.lengths.max() < 10_000


def test_a_shard_counts_its_words(shard_of):
    shard = Shard(shard_of([(1500, "Die Magd sieht die Magd."), ("", "null, NA!")]))
    assert shard.documents["words"].tolist() == [5, 2]
    assert shard.types.set_index("form")["count"][["Magd", "null", "NA"]].tolist() == [2, 1, 1]


def test_shards_share_one_numbering_and_periods_their_edges(shard_of):
    shards = [
        shard_of([(1499, "Alt."), (1500, "Die Maͤgde ſingen.")]),
        shard_of([("", "Undatiert."), (1549, "Singen, MAGT!"), (1550, "Neu.")]),
    ]
    view = WordView(shards, Words(), normal_spelling, {"mägde": "magd", "magt": "magd"})
    view = view.only(dated_within(all_documents(shards), (1500, 1549)))
    assert seen(view) == ["die magd singen", "singen magd"]
    counts = dict(zip(view.types, view.counts(), strict=True))
    assert (counts["magd"], counts["singen"], counts["neu"]) == (2, 2, 0)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (Words(), "Die Kinder spielten mit den Lehrer:innen und KÖNIG"),
        (Words(function_words=False), "Kinder spielten Lehrer:innen KÖNIG"),
        (Words(lemmas=True, function_words=False), "Kind spielen Lehrer:innen KÖNIG"),
    ],
)
def test_forms_or_lemmas_with_or_without_function_words(shard_of, pipeline, settings, expected):
    shard = shard_of(["Die Kinder spielten mit den Lehrer:innen und Königinnen."], pipeline)
    assert seen(WordView([shard], settings, replace={"Königinnen": "KÖNIG"})) == [expected]
