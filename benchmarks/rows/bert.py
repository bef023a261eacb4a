"""BERT's vector of every role noun in its sentence, beside minicons and a plain loop.

Each side loads the model while the clock runs. The peers compute in float32, as their docs show.
"""

import numpy as np
import torch
from minicons.cwe import CWE
from transformers import AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from genuslab import token_vectors
from genuslab.config.models import Encoding
from genuslab.config.pretrained import default_cache
from genuslab.corpus.sentences import split_sentences
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions.noun_list import known_nouns
from genuslab.progress import say
from genuslab.vectors.bert import loading
from genuslab.vectors.bert.download import fetch_encoder
from rows.race import Row, agree, timed

CORPORA = ["10kgnad", "bundestag_wp20_1", "klexikon", "wikipedia_1"]
WORDS = 3500
"""From the start of each."""
TARGETS = {"bfloat16": 6, "float32": 2}
# Larger batches lose more to padding than they gain.
MINICONS_BATCH = 4


def role_nouns(text):
    tokeniser, nouns = Tokeniser(), known_nouns()
    for corpus in CORPORA:
        for paragraph in text.paragraphs(f"modern/{corpus}.tsv.xz", text.size(WORDS))["text"]:
            for sentence in split_sentences(paragraph):
                forms = tokeniser.forms(sentence)
                for form, span in zip(forms, token_spans(sentence, forms), strict=True):
                    if nouns.read(form):
                        yield sentence, span


def ours(mentions, folder, precision):
    loading._load.cache_clear()
    return token_vectors(*zip(*mentions, strict=True), folder, precision=precision)


@torch.inference_mode()
def plain_loop(mentions, folder):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder, dtype=torch.float32)
    vectors = []
    for sentence, (start, end) in mentions:
        inputs = tokenizer(sentence, return_tensors="pt")
        states = model(**inputs).last_hidden_state[0]
        pieces = states[inputs.char_to_token(start) : inputs.char_to_token(end - 1) + 1]
        vectors.append(pieces.float().mean(0))
    return torch.stack(vectors).numpy()


@torch.inference_mode()
def minicons(mentions, folder):
    model, size = CWE(str(folder), dtype=torch.float32), MINICONS_BATCH
    batches = [mentions[start : start + size] for start in range(0, len(mentions), size)]
    return torch.cat([model.extract_representation(batch) for batch in batches]).float().numpy()


def cosines(a, b):
    return (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def warm_and_timed(side, mentions, *arguments):
    side(mentions[:2], *arguments)
    return timed(side, mentions, *arguments)


def rows(text):
    disable_progress_bar()
    mentions, folder = list(role_nouns(text)), fetch_encoder(Encoding().model, default_cache())
    exact, loop = warm_and_timed(plain_loop, mentions, folder)
    batched, in_batches = warm_and_timed(minicons, mentions, folder)
    # Whatever the span, minicons takes a word's last occurrence in the sentence.
    last = [sentence[start:end] not in sentence[end:] for sentence, (start, end) in mentions]
    agree(cosines(batched, exact)[last].min() > 0.999, "minicons and the plain loop")
    say(f"BERT: the plain loop took {loop:.3g} s, and minicons {in_batches:.3g} s.")
    theirs, peer = min((loop, "a transformers loop"), (in_batches, "minicons"))

    work = f"BERT: {len(mentions)} role nouns in {len(dict(mentions))} sentences"
    for precision, target in TARGETS.items():
        if precision not in ("float32", loading.resolve_precision("auto")):
            say(f"BERT: this hardware has no {precision}, so that row is skipped.")
            continue
        vectors, seconds = warm_and_timed(ours, mentions, folder, precision)
        least = cosines(vectors, exact).min()
        check = agree(least > 0.999, f"least cosine to the loop's float32 vector {least:.5f}")
        yield Row(f"{work}, {precision}", peer, seconds, theirs, target, check)
