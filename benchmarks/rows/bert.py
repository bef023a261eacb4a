"""BERT's vector of every role noun in its sentence, beside stock transformers.

Both sides have the same precision, batch their sentences by length, and load the model while the
clock runs. The clock counts processor time on one thread.
"""

import time
from itertools import chain

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, logging

from genuslab import token_vectors
from genuslab.config.models import Encoding
from genuslab.corpus.sentences import split_sentences
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions.noun_list import known_nouns
from genuslab.progress import say
from genuslab.resources import default_cache
from genuslab.vectors.bert import loading
from genuslab.vectors.bert.encoder import PIECES_IN_BATCH
from genuslab.vectors.bert.loading import encoder_folder
from genuslab.vectors.bert.pieces import find_targets
from genuslab.vectors.word_vectors import unit_rows
from rows.race import Row, agree

CORPORA = ["10kgnad", "bundestag_wp20_1", "klexikon", "wikipedia_1"]
WORDS = 3500
"""So many are taken from the start of each corpus."""
TARGETS = {"float32": 1.5, "bfloat16": 1}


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


def load_stock(folder, precision):
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    return AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder, dtype=precision)


@torch.inference_mode()
def stock_vectors(mentions, tokenizer, model):
    """The peer gets our word pieces, so that both sides read the same. A context is read once."""
    targets = find_targets(tokenizer, *zip(*mentions, strict=True), Encoding().max_pieces)
    batches = [[]]
    for context in sorted({target.context for target in targets}, key=len):
        if batches[-1] and (len(batches[-1]) + 1) * len(context) > PIECES_IN_BATCH["cpu"]:
            batches.append([])
        batches[-1].append(context)
    lists = ({"input_ids": list(map(list, batch))} for batch in batches)
    inputs = (tokenizer.pad(each, return_tensors="pt") for each in lists)
    outputs = (model(**each).last_hidden_state.float() for each in inputs)
    states = dict(zip(chain(*batches), chain.from_iterable(outputs), strict=True))
    return np.array([states[each.context][each.positions].mean(0).numpy() for each in targets])


def stock(mentions, folder, precision):
    return stock_vectors(mentions, *load_stock(folder, precision))


def warm_and_timed(side, mentions, *arguments):
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    side(mentions[:2], *arguments)
    start = time.process_time()
    vectors, seconds = side(mentions, *arguments), time.process_time() - start
    torch.set_num_threads(threads)
    return unit_rows(vectors), seconds


def rows(text):
    mentions, folder = list(role_nouns(text)), encoder_folder(Encoding().model, default_cache())
    work = f"BERT: {len(mentions)} role nouns in {len(dict(mentions))} sentences"
    exact = None
    for precision, target in TARGETS.items():
        if precision not in ("float32", loading.resolve_precision("auto")):
            say(f"BERT: this hardware has no {precision}, so that row is skipped.")
            continue
        peers, theirs = warm_and_timed(stock, mentions, folder, precision)
        vectors, seconds = warm_and_timed(ours, mentions, folder, precision)
        exact = peers if exact is None else exact
        least = np.vecdot(vectors, exact).min()
        check = agree(least > 0.999, f"least cosine to the peer's float32 vector {least:.5f}")
        peer = f"transformers in {precision}, batched"
        yield Row(f"{work}, {precision}", peer, seconds, theirs, target, check)
