import json
import shutil
import unicodedata

import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file
from support.tiny_bert import LETTERS, POSITIONS, save_model

from genuslab import UserError, token_vectors
from genuslab.config.models import Encoding
from genuslab.resources import default_cache
from genuslab.vectors.bert import loading
from genuslab.vectors.bert.encoder import Encoder
from genuslab.vectors.bert.loading import (
    encoder_folder,
    fetch_encoder,
    resolve_precision,
    usable_device,
)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("bert"))


def plain(folder, parts, layers=(-1,), pooling="mean"):
    """One (before, mention, after) at a time. It counts pieces, and so needs no offsets."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)
    vectors = []
    for before, mention, after in parts:
        inputs = tokenizer(before + mention + after, return_tensors="pt")
        with torch.no_grad():
            states = model(**inputs, output_hidden_states=True).hidden_states
        first = 1 + len(tokenizer.tokenize(before))
        count = len(tokenizer.tokenize(mention)) if pooling == "mean" else 1
        vectors.append(
            np.mean([states[n][0, first : first + count].numpy() for n in layers], (0, 1))
        )
    return np.array(vectors)


def texts_and_spans(parts):
    spans = [(len(before), len(before + mention)) for before, mention, _ in parts]
    return ["".join(part) for part in parts], spans


def encode(folder, parts, **settings):
    return Encoder(folder, Encoding(**{"precision": "float32", **settings})).encode(
        *texts_and_spans(parts)
    )


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, atol=1e-4)


def cosines(a, b):
    return (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


PARTS = [
    ("Der ", "Lehrer", " sieht den Lehrer."),
    ("Der Lehrer sieht den ", "Lehrer", "."),
    ("", "Lehrerin", " lacht."),
    ("Die ", "Lehrerin", ""),
    ("Die ", "Mütter", " und den Lehrer."),
    ("Der Lehrer sieht ", "[MASK]", "."),
    ("", "Der Lehrer", " lacht."),
]


@pytest.mark.parametrize("pooling", ["mean", "first"])
@pytest.mark.parametrize("layers", [[-1], [0], [1, 2], [-3, -2]])
def test_agrees_with_a_plain_loop(tiny, layers, pooling):
    vectors, cut = encode(tiny, PARTS, layers=layers, pooling=pooling)
    assert vectors.dtype == np.float32
    assert_close(vectors, plain(tiny, PARTS, layers, pooling))
    assert not cut.any()


def test_rows_keep_their_order_across_many_batches(tiny):
    random = np.random.default_rng(0)
    parts = [
        (" ".join(random.choice(list(LETTERS), random.integers(20, 23))) + " ", "Lehrerin", ".")
        for _ in range(150)
    ]
    assert_close(encode(tiny, parts)[0], plain(tiny, parts))


def test_a_word_twice_in_a_sentence_gets_two_vectors(tiny):
    first, second = encode(tiny, PARTS[:2])[0]
    assert np.abs(first - second).max() > 0.1


def test_special_tokens_do_not_join_a_target_at_position_0(tiny):
    parts = [("", "Lehrer", " lacht.")]
    assert_close(encode(tiny, parts)[0], plain(tiny, parts))


@pytest.mark.parametrize(
    ("before", "after", "kept_before", "kept_after"),
    [(100, 1, 11, 1), (1, 100, 1, 11), (100, 100, 6, 6), (7, 6, 6, 6), (6, 6, 6, 6)],
)
def test_a_long_text_is_cut_around_the_mention(tiny, before, after, kept_before, kept_after):
    def part(left, right):
        letters = LETTERS * 2
        return " ".join(letters[:left][::-1]) + " ", "Lehrerin", " " + " ".join(letters[:right])

    # 16 pieces are [CLS], [SEP], two for the mention and twelve of context.
    vectors, cut = encode(tiny, [part(before, after)], max_pieces=16)
    assert_close(vectors, plain(tiny, [part(kept_before, kept_after)]))
    assert cut.tolist() == [before + after > 12]


@pytest.mark.parametrize(
    ("architecture", "limit"),
    [(transformers.BertModel, POSITIONS), (transformers.RobertaModel, POSITIONS - 1)],
)
def test_the_models_own_limit_holds(tmp_path, capsys, architecture, limit):
    folder = save_model(tmp_path, architecture=architecture)
    late = texts_and_spans([("und " * 600, "Lehrer", "")])
    vectors = token_vectors(*late, folder, precision="float32")
    assert f"1 of 1 texts were cut to {limit} pieces" in capsys.readouterr().err
    assert_close(vectors, plain(folder, [("und " * (limit - 3), "Lehrer", "")]))


def test_decomposed_letters_give_the_same_vector(tiny):
    parts = [("Die ü ö ä ", "Mütter", " ü"), ("ü ü ü ", "Menü", " lacht"), ("ü ü ü ", "a", " b")]
    decomposed = [[unicodedata.normalize("NFD", text) for text in part] for part in parts]
    assert_close(encode(tiny, decomposed)[0], plain(tiny, parts))


def test_merged_and_unknown_forms_get_a_warning(tiny, tmp_path, capsys):
    parts = [("Die ", "Mütter", "."), ("Die ", "Mutter", ".")]
    uncased = save_model(tmp_path, lower_case=True)
    capsys.readouterr()
    encode(tiny, parts)
    assert capsys.readouterr().err == ""
    encode(uncased, parts)
    assert "Mutter = Mütter" in capsys.readouterr().err
    encode(tiny, [("Die ", "учитель", ".")])
    assert "no pieces for учитель" in capsys.readouterr().err


def test_a_second_model_gives_its_own_vectors(tmp_path):
    seen = []
    for seed, name in enumerate(["first", "second", "second"]):
        folder = save_model(tmp_path / name, seed)
        seen.append(token_vectors(*texts_and_spans(PARTS), folder, precision="float32"))
        assert_close(seen[-1], plain(folder, PARTS))
    assert not np.allclose(seen[0], seen[1])
    assert not np.allclose(seen[1], seen[2])


def test_a_repeated_call_gives_the_same_bits_without_loading(tiny, monkeypatch):
    threads = torch.get_num_threads()
    first = token_vectors(*texts_and_spans(PARTS), tiny)
    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", None)
    assert np.array_equal(token_vectors(*texts_and_spans(PARTS), tiny), first)
    assert np.array_equal(token_vectors(*texts_and_spans(PARTS[::-1]), tiny), first[::-1])
    assert torch.get_num_threads() == threads


def test_a_context_is_encoded_once(tiny, monkeypatch):
    shapes = []
    embeddings = transformers.models.bert.modeling_bert.BertEmbeddings
    forward = embeddings.forward

    def counting(self, input_ids, **options):
        shapes.append(tuple(input_ids.shape))
        return forward(self, input_ids, **options)

    encode(tiny, PARTS)
    monkeypatch.setattr(embeddings, "forward", counting)
    encode(tiny, PARTS[:2] * 3)
    assert shapes == [(1, 8)]


@pytest.mark.parametrize("name", ["Bert", "XLMRoberta", "Camembert", "DistilBert", "Electra"])
def test_architectures_agree_with_a_plain_loop_in_both_precisions(tmp_path, name):
    folder = save_model(tmp_path, architecture=getattr(transformers, f"{name}Model"))
    exact = plain(folder, PARTS, [1, -1])
    assert_close(encode(folder, PARTS, layers=[1, -1])[0], exact)
    coarse = encode(folder, PARTS, layers=[1, -1], precision="bfloat16")[0]
    assert coarse.dtype == np.float32
    assert 1e-4 < np.linalg.norm(coarse - exact) / np.linalg.norm(exact) < 0.05


def test_hardware_without_onednn_gives_the_same_vectors(tiny, tmp_path, monkeypatch):
    usual = encode(tiny, PARTS)[0]
    monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: False)
    assert_close(encode(save_model(tmp_path), PARTS)[0], usual)


def test_a_gpu_that_is_too_old_gives_way_to_the_cpu(tmp_path, monkeypatch, capsys, request):
    folder, ones = save_model(tmp_path), torch.ones
    expected = plain(folder, PARTS)

    def without_kernel(*size, device=None, **options):
        if device == "cuda":
            raise RuntimeError("CUDA error: no kernel image is available")
        return ones(*size, device=device, **options)

    usable_device.cache_clear()
    request.addfinalizer(usable_device.cache_clear)
    monkeypatch.setattr(torch, "ones", without_kernel)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **options: True)
    monkeypatch.setattr(torch.cuda, "is_current_stream_capturing", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    assert resolve_precision("auto") == "float32"
    assert_close(token_vectors(*texts_and_spans(PARTS), folder), expected)
    assert capsys.readouterr().err.count("no kernel image is available), so the CPU") == 1


@pytest.mark.parametrize(
    ("cpu", "gpu", "expected"),
    [
        ({"avx2": True, "avx512_bf16": False}, None, "float32"),
        ({"avx512_bf16": True}, None, "bfloat16"),
        ({"amx_bf16": True}, None, "bfloat16"),
        ({"amx_bf16": True}, "emulated", "float32"),
        ({}, "native", "bfloat16"),
    ],
)
def test_auto_precision_needs_native_bfloat16(monkeypatch, cpu, gpu, expected):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: cpu)
    monkeypatch.setattr(loading, "usable_device", lambda: "cuda" if gpu else "cpu")
    monkeypatch.setattr(
        torch.cuda,
        "is_bf16_supported",
        lambda including_emulation=True: including_emulation or gpu == "native",
    )
    assert resolve_precision("auto") == expected
    assert resolve_precision("float32") == "float32"


def test_no_texts_give_no_rows(tiny):
    assert token_vectors([], [], tiny).shape == (0, 16)


@pytest.mark.parametrize(
    ("texts", "spans", "message"),
    [
        (["Der Lehrer"], [(4, 4)], "start < end"),
        (["Der Lehrer"], [(6, 4)], "start < end"),
        (["Der Lehrer"], [(-6, 10)], "0 <= start"),
        (["Der", "Der Lehrer"], [(0, 3), (4, 11)], r"texts\[1\].*<= 10"),
        (["Der Lehrer"], [(3, 4)], "no piece"),
        (["Der Lehrer"], [(4.5, 10)], "two whole numbers"),
        (["Der", "Lehrer"], (0, 3), "two whole numbers"),
        (["Der Lehrer"], [(0, 3), (4, 10)], "1 texts and 2 spans"),
        ("Der Lehrer", [(0, 3)], "one string"),
        ([["Der", "Lehrer"]], [(0, 1)], "one string"),
        (["und " * 40], [(0, 160)], "40 pieces, but only 30"),
    ],
)
def test_bad_texts_and_spans_are_refused(tiny, texts, spans, message):
    with pytest.raises(UserError, match=message):
        token_vectors(texts, spans, tiny)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layers": 3}, "no layer 3"),
        ({"layers": (1, -4)}, "no layer -4"),
        ({"layers": []}, "layers"),
        ({"pooling": "max"}, "'mean' or 'first'"),
    ],
)
def test_bad_options_are_refused(tiny, options, message):
    with pytest.raises(UserError, match=message):
        token_vectors(["Lehrer"], [(0, 6)], tiny, **options)


@pytest.mark.parametrize("lost", ["*", "config.json", "model.safetensors", "tokenizer*"])
def test_an_incomplete_folder_is_refused(tiny, tmp_path, lost):
    folder = shutil.copytree(tiny, tmp_path / "model", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(UserError, match="saved together with its tokenizer"):
        Encoder(folder, Encoding())


def test_relative_positions_are_not_ignored(tmp_path):
    file = save_model(tmp_path) / "model.safetensors"
    relative = {"encoder.layer.0.attention.self.distance_embedding.weight": np.ones((3, 4), "f4")}
    save_file({k: v.copy() for k, v in load_file(file).items()} | relative, file)
    with pytest.raises(UserError, match="relative positions"):
        Encoder(tmp_path, Encoding())


def test_missing_weights_are_not_made_up(tmp_path):
    folder = save_model(tmp_path)
    transformers.AutoConfig.from_pretrained(folder, num_hidden_layers=3).save_pretrained(folder)
    with pytest.raises(UserError, match="lacks weights"):
        Encoder(folder, Encoding())


def test_fetching_tries_the_encoder(tiny, tmp_path):
    assert fetch_encoder(str(tiny), tmp_path) == tiny
    broken = shutil.copytree(tiny, tmp_path / "model", ignore=shutil.ignore_patterns("*.safe*"))
    with pytest.raises(UserError, match="Cannot load an encoder"):
        fetch_encoder(str(broken), tmp_path)


@pytest.mark.parametrize("lost", [["model_type"], ["model_type", "architectures"]])
def test_an_old_config_without_its_type_loads(tiny, tmp_path, lost):
    folder = shutil.copytree(tiny, tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps({k: config[k] for k in config.keys() - lost}))
    assert_close(encode(folder, PARTS)[0], plain(tiny, PARTS))


def test_an_encoder_with_only_a_sentencepiece_model_loads(tmp_path):
    import sentencepiece

    (save_model(tmp_path, architecture=transformers.XLMRobertaModel) / "tokenizer.json").unlink()
    (tmp_path / "tokenizer_config.json").unlink()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["Die Mägde und der Lehrer lachen.", "Die Lehrerin lacht."]),
        model_prefix=tmp_path / "sentencepiece.bpe",
        vocab_size=22,
        minloglevel=2,
    )
    parts = [("Die ", word, " lachen.") for word in ("Mägde", "Maͤgde", "und")]
    vectors = encode(tmp_path, parts)[0]
    assert_close(vectors[1], vectors[0])
    assert np.abs(vectors[2] - vectors[0]).max() > 0.1


# The tiny tokenizer has none of the signs on the left.
NEAREST = {"Maͤgd": "Mägd", "ſo": "so", "guͦt": "gut", "vn̄": "vn", "Café": "Cafe", "Søren": "Soren"}
NEAREST |= {"…": "...", "ﬁx": "fix", "Cæsar": "Caesar", "voꝛ": "vor", "und": "und"}
NEAREST |= {"„": '"', "“": '"', "»": '"', "«": '"', "‚": "'", "’": "'", "´": "'", "–": "-"}


@pytest.fixture(scope="module")
def with_ascii_marks(tmp_path_factory):
    folder = save_model(tmp_path_factory.mktemp("bert"))
    pieces = transformers.AutoTokenizer.from_pretrained(folder).get_vocab()
    for old, new in {"sieht": '"', "den": "'", "lacht": "-"}.items():
        pieces[new] = pieces.pop(old)
    transformers.BertTokenizer(vocab=pieces, do_lower_case=False).save_pretrained(folder)
    return folder


@given(st.lists(st.sampled_from(list(NEAREST)), min_size=3, max_size=5))
def test_signs_that_the_tokenizer_lacks_count_as_the_nearest(with_ascii_marks, words):
    def parts(words):
        return [(" ".join(words[:-2]) + " ", words[-2], " " + words[-1])]

    written, nearest = parts(words), parts([NEAREST[word] for word in words])
    vectors = encode(with_ascii_marks, written + nearest)[0]
    assert np.array_equal(*vectors)


def test_a_span_stays_on_its_word_beside_a_replaced_sign(tiny, capsys):
    parts = [("…", "Maͤgd", "…"), ("", "Lehrer", "☃"), ("Die ", "Ma", "ͤgd"), ("", "Mägd", "")]
    known = [("...", "Mägd", "..."), ("", "Lehrer", " ☃"), ("Die ", "Mä", "gd"), ("", "Mägd", "")]
    vectors = encode(tiny, parts)[0]
    assert "Warning" not in capsys.readouterr().err
    assert_close(vectors, plain(tiny, known))


@pytest.mark.parametrize(
    ("weights", "taken"),
    [
        (["pytorch_model.bin", "model.safetensors"], ["model.safetensors"]),
        (["pytorch_model.bin"], ["pytorch_model.bin"]),
        (["model.safetensors.index.json", "model-1-of-1.safetensors"],) * 2,
    ],
)
def test_download_takes_one_set_of_weights_and_only_once(tmp_path, monkeypatch, weights, taken):
    others = ["tf_model.h5", "flax_model.msgpack", "onnx/vocab.txt", "onnx/a.model", "modeling.py"]
    repository = tmp_path / "huggingface" / "models--some--bert"
    snapshot = repository / "snapshots" / ("a" * 40)

    def snapshot_download(model, cache_dir, allow_patterns):
        snapshot.mkdir(parents=True, exist_ok=True)
        (repository / "refs").mkdir(exist_ok=True)
        (repository / "refs" / "main").write_text(snapshot.name)
        for name in allow_patterns:
            (snapshot / name).touch()
        return str(snapshot)

    def download(model, name, **options):
        (snapshot / name).touch()
        return str(snapshot / name)

    def offline(*arguments, **options):
        raise ConnectionError("no network")

    files = ["config.json", "vocab.txt", *weights, *others]
    monkeypatch.setattr(huggingface_hub, "list_repo_files", lambda model: files)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot_download)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.raises(UserError, match=r"some/bert.*no network"):
        encoder_folder("some/bert", tmp_path)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert encoder_folder("some/bert", tmp_path) == snapshot
    assert {file.name for file in snapshot.iterdir()} == {"config.json", "vocab.txt", *taken}

    for function in ("list_repo_files", "snapshot_download", "hf_hub_download"):
        monkeypatch.setattr(huggingface_hub, function, offline)
    assert encoder_folder("some/bert", tmp_path) == snapshot


@pytest.mark.whole_run
def test_the_default_model(capfd):
    folder = fetch_encoder(Encoding().model, default_cache())
    parts = [*PARTS, ("Die ", "Mutter", " lacht."), ("Die ", "Wissenschaftlerinnen", " lachen.")]
    capfd.readouterr()
    vectors = token_vectors(*texts_and_spans(parts), precision="float32")
    assert capfd.readouterr() == ("", "")
    assert vectors.shape == (len(parts), 768)
    assert_close(vectors, plain(folder, parts))
    coarse = token_vectors(*texts_and_spans(parts), precision="bfloat16")
    assert cosines(coarse, vectors).min() > 0.999
