"""Latent vector weighting from text to the commands, on a synthetic corpus with two Banken."""

import io
from collections import Counter
from itertools import product

import numpy as np
import pytest
import transformers
from support import read_tsv
from support.parser_once import load_once
from support.tiny_bert import save_model
from typer.testing import CliRunner

from genuslab.cli import app
from genuslab.config.workbench import LatentWeighting
from genuslab.corpus.store import Shard
from genuslab.corpus.tokenising import write_shard
from genuslab.errors import UserError
from genuslab.studies.workbench.steps import latent_model, parse
from genuslab.workbench.substitutes.latent import LatentModel, SentenceParser
from genuslab.workbench.substitutes.matrices import count_matrices
from genuslab.workbench.substitutes.uses import Use, marked_use
from genuslab.workflow.steps import fetch_pipeline

pytestmark = pytest.mark.whole_run  # loads a spaCy pipeline

SEATS = ["Sie sitzt auf der {} im Park.", "Er liegt auf der hölzernen {} im Garten."]
LENDERS = ["Die {} vergibt einen Kredit.", "Die internationale {} zahlt hohe Zinsen."]
SENTENCES = [
    frame.format(noun)
    for frames, nouns in [(SEATS, "Bank Treppe Mauer"), (LENDERS, "Bank Sparkasse Firma")]
    for frame, noun in product(frames, nouns.split())
]
SETTINGS = LatentWeighting(
    min_count=1, min_feature_count=1, min_window_count=1, factors=4, window=3
)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, pipeline):
    folder = tmp_path_factory.mktemp("latent")
    (folder / "text.tsv").write_text("text\n" + "\n".join(SENTENCES), "utf-8")
    write_shard([folder / "text.tsv"], folder / "shard")
    record, parts = folder / "pipeline.json", [folder / "0", folder / "1"]
    fetch_pipeline(record, str(pipeline), "de", folder)
    with pytest.MonkeyPatch.context() as patch:
        load_once(patch)
        for part, parsed in enumerate(parts):  # the second is empty
            parse(folder / "shard", record, parsed, "de", part, 2)
        latent_model(parts, record, folder / "model.npz", "de", SETTINGS, seed=1)
        yield folder


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return read_tsv(io.StringIO(result.stdout))


def cells(matrix, rows, columns):
    return {(rows[row], columns[column]): n for (row, column), n in matrix.todok().items()}


def test_the_matrices_count_what_each_sentence_shows(trained, pipeline):
    uses = [
        Use(text, (text.index(word), text.index(word) + len(word)))
        for text in SENTENCES
        for word in text.rstrip(".").split()
        if word.istitle()
    ]
    parser, a, b, c = SentenceParser(pipeline, "de", SETTINGS.window), *(Counter() for _ in "abc")
    for noun in parser.parse(uses):
        if noun.part_of_speech == "noun":
            a.update(product([noun.lemma], noun.features))
            b.update(product([noun.lemma], noun.window_words))
            c.update(product(noun.window_words, noun.features))
    own = count_matrices([trained / "0"], "de", SETTINGS)["noun"]
    assert cells(own.word_features, own.words, own.features) == a
    assert cells(own.word_windows, own.words, own.window_words) == b
    assert cells(own.window_features, own.window_words, own.features) == c
    assert (a["Bank", "prep_auf-of:sitzen"], a["Bank", "nk:der"], b["Bank", "Park"]) == (1, 4, 1)
    assert c["Park", "prep_auf-of:sitzen"] == 3
    assert Shard(trained / "1").block_sizes == []


@pytest.mark.parametrize("context", ["words", "dependencies", "both"])
def test_the_context_picks_the_sense(trained, context):
    def proposed(sentence):
        options = ["--model", trained / "model.npz", "--context", context, "--top", 2]
        return set(command("substitute", sentence, *options)["substitute"])

    assert proposed("Es ist warm. Sie sitzt auf der *Bank* im Park.") == {"Treppe", "Mauer"}
    assert proposed("Die [Bank] vergibt einen Kredit.") == {"Sparkasse", "Firma"}


def test_candidates_are_ranked_and_an_unknown_one_has_no_score(trained):
    options = ["--model", trained / "model.npz", "--candidates", "Ufer, Mauer", "firma"]
    table = command("substitute", "Die *Bank* zahlt Zinsen.", *options)
    assert table["substitute"].tolist() == ["firma", "Mauer", "Ufer"]
    assert table["score"].isna().tolist() == [False, False, True]


def test_factors_are_shown(trained):
    model = ["substitute", "--model", trained / "model.npz"]
    assert command(*model, "--factors")["probability"].sum() == pytest.approx(1, abs=1e-3)
    first = command(*model, "Die *Bank* vergibt einen Kredit.", "--factors").iloc[0]
    assert "Sparkasse" in first["words"].split(", ")[:3]
    assert command(*model, "--factor", first["factor"])["features"].item() == first["features"]


def test_each_factorisation_has_its_own_start_and_an_equal_share(trained):
    first, second, third = np.hsplit(
        LatentModel(trained / "model.npz").space("noun").words.joint, 3
    )
    assert [first.sum(), second.sum(), third.sum()] == pytest.approx([1 / 3] * 3)
    assert not np.allclose(first, second)


def test_rare_features_are_left_out(trained):
    every, common = (
        count_matrices([trained / "0"], "de", SETTINGS.model_copy(update={"min_feature_count": n}))
        for n in (1, 4)
    )
    totals = zip(every["noun"].features, every["noun"].word_features.sum(axis=0), strict=True)
    assert common["noun"].features == [name for name, total in totals if total >= 4]
    assert "nk:der" in common["noun"].features
    assert "prep_auf-of:sitzen" not in common["noun"].features


def test_the_same_seed_gives_the_same_file(trained, tmp_path):
    latent_model([trained / "0"], trained / "pipeline.json", tmp_path / "m", "de", SETTINGS, 1)
    assert (tmp_path / "m").read_bytes() == (trained / "model.npz").read_bytes()
    header = LatentModel(tmp_path / "m").header
    assert (header.language, header.pipeline) == ("de", "de_core_news_md")


def test_evaluation_of_both_kinds_of_model(trained, tmp_path, pipeline):
    texts = [frame.format("<head>Bank</head>") for frame in (SEATS[0], LENDERS[0])]
    instances = [
        f'<instance id="{n}"><context>{t}</context></instance>' for n, t in enumerate(texts)
    ]
    (tmp_path / "lst_all.xml").write_text("\n".join(instances))
    (tmp_path / "lst.gold.candidates").write_text("Bank.n::Mauer;Firma\n")
    (tmp_path / "lst_test.gold").write_text("Bank.n 0 :: Mauer 2;\nBank.n 1 :: Firma 2;\n")
    bert = save_model(tmp_path / "bert", architecture=transformers.BertForMaskedLM)
    latent, masked = (
        command(
            "evaluate", "lexsub", tmp_path, "--model", model, "--spacy-model", pipeline
        ).set_index("measure")["value"]
        for model in (trained / "model.npz", bert)
    )
    assert latent[["gap", "tau", "oot", "gap_gain"]].tolist() == [100, 100, 100, 25]
    assert masked[["gap_context_free", "gap_random", "oot"]].tolist() == [75, 75, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Die *Sparkase* zahlt."], 'no noun "Sparkase". Did you mean "Sparkasse"'),
        (["Die Bank zahlt."], "marks no single word"),
        (["*Die* *Bank* zahlt."], r"marks \*Die\* and \*Bank\*"),
        (["Die", "[Bank]"], "quotation marks"),
        (["[Bank]", "--context", "all"], "Choose one of words"),
        (["--factor", 12], "0 to 11, not 12"),
    ],
)
def test_mistakes(trained, arguments, message):
    with pytest.raises(UserError, match=message):
        command("substitute", *arguments, "--model", trained / "model.npz")


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"version": 1, "matrix": np.ones(2)}, "not a model of substitutes"),
        ({"version": 1, "header": np.array([{}], object)}, "not a model of substitutes"),
        ({"version": 2}, "later version"),
    ],
)
def test_other_files_are_refused(tmp_path, arrays, message):
    np.savez(tmp_path / "other.npz", **arrays)
    with pytest.raises(UserError, match=message):
        LatentModel(tmp_path / "other.npz")


@pytest.mark.parametrize(
    ("sentence", "text", "span"),
    [
        ("Lehrer*innen und Ärzt*innen: *Bank*.", "Lehrer*innen und Ärzt*innen: Bank.", (29, 33)),
        ("Die *Lehrer*innen* kommen", "Die Lehrer*innen kommen", (4, 16)),
        ("Lehrer[innen] [1] [Kund:innen]", "Lehrer[innen] [1] Kund:innen", (18, 28)),
        ("[sic]  **Ba\u0308nke**", "[sic] Bänke", (6, 11)),
    ],
)
def test_marking(sentence, text, span):
    assert marked_use(sentence) == Use(text, span)
