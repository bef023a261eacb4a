import numpy as np
import pytest
import torch
import transformers
from support.tiny_bert import VOCABULARY, save_model

from genuslab.errors import UserError
from genuslab.workbench.substitutes.masked import MaskedModel
from genuslab.workbench.substitutes.uses import Use


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("bert"), architecture=transformers.BertForMaskedLM)


def plain_scores(folder, pieces, place):
    """Two ordinary calls of the model, with the word and with a mask in its place."""
    model = transformers.BertForMaskedLM.from_pretrained(folder).eval()
    ids = torch.tensor([[VOCABULARY.index(piece) for piece in f"[CLS] {pieces} [SEP]".split()]])
    masked = ids.clone()
    masked[0, 1 + place] = VOCABULARY.index("[MASK]")
    with torch.no_grad():
        both = model(ids).logits[0, 1 + place] + 0.5 * model(masked).logits[0, 1 + place]
    return dict(zip(VOCABULARY, both.log_softmax(0).tolist(), strict=True))


def test_a_batch_gives_the_scores_of_plain_calls(folder):
    texts = ["Der Lehrer sieht den Lehrer und lacht .", "Die Lehrer lacht"]
    proposals = MaskedModel(folder).propose(texts, [(21, 27), (0, 3)], n=3)
    words = ["Der", "Die", "Lehrer", "sieht", "den", "lacht", "und"]
    for text, place, proposed in zip(texts, [4, 0], proposals, strict=True):
        scores = plain_scores(folder, text, place)
        best = sorted(set(words) - {text.split()[place]}, key=scores.get, reverse=True)[:3]
        assert proposed == [(word, pytest.approx(scores[word], abs=1e-4)) for word in best]


def test_a_candidate_scores_the_mean_of_its_pieces_and_an_unknown_one_comes_last(folder):
    [found] = MaskedModel(folder).substitutes([Use("Der Lehrer", (0, 3), ["☃", "Lehrerin"])], 0)
    scores = plain_scores(folder, "Der Lehrer", 0)
    assert found.ranked[0] == ("Lehrerin", pytest.approx((scores["Lehrer"] + scores["##in"]) / 2))
    assert found.ranked[1][0] == "☃"
    assert np.isnan(found.ranked[1][1])


def test_the_baseline_ignores_the_context(folder):
    uses = [Use(text, (4, 10), ["Die", "Lehrer"]) for text in ("Der Lehrer lacht", "und Lehrer .")]
    model = MaskedModel(folder)
    first, second = model.without_context(uses, 2)
    assert first == second
    assert first.ranked[0] == ("Lehrer", pytest.approx(1))
    first, second = model.substitutes(uses, 2)
    assert first != second


def test_a_model_without_its_head_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"lacks weights.*head for masked words"):
        MaskedModel(save_model(tmp_path))


def test_signs_that_the_tokenizer_lacks_count_as_the_nearest(folder):
    old, new = MaskedModel(folder).substitutes(
        [
            Use("Die Maͤgd… ſieht", (11, 16), ["Buͤrger"]),
            Use("Die Mägd... sieht", (12, 17), ["Bürger"]),
        ],
        3,
    )
    assert dict(old.proposed) == pytest.approx(dict(new.proposed))
    assert old.ranked == [("Buͤrger", pytest.approx(new.ranked[0][1]))]
