"""Instance vectors against a loop over gensim's look-ups.

Ours takes the workflow's path, from the tokenised corpus on disk and the mentions' addresses.
The loop gets each sentence's words in memory. Both get the same fastText vectors. These are
untrained, as their values cost no time, and words that occur once are left to the letter n-grams.
Role nouns are too few in a text of this size, so a sample of capitalised words stands in.
"""

import csv
import tempfile
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import FastText

from genuslab import Vectors
from genuslab.config import models
from genuslab.corpus.store import Shard
from genuslab.corpus.tokenising import write_shard
from genuslab.corpus.words import WordView
from genuslab.mentions.contexts import word_windows
from genuslab.studies.instance_vectors import InstanceVectors
from genuslab.vectors.instance import instance_vectors
from rows.race import Row, agree, timed

MENTIONS, WORDS = 100_000, 1_000_000
WINDOWS = InstanceVectors().windows


def rows(text):
    with tempfile.TemporaryDirectory() as folder:
        shard, file = Path(folder), Path(folder) / "text.tsv"
        paragraphs = text.paragraphs("modern/bundestag_wp19_1.tsv.xz", text.size(WORDS))
        paragraphs.to_csv(file, sep="\t", index=False, quoting=csv.QUOTE_NONE, quotechar=None)
        write_shard([file], shard)
        sentences, mentions = read(Shard(shard), text.size(MENTIONS))
        keyed = fasttext(sentences)
        places = list(zip(mentions["sentence"], mentions["word"], strict=True))

        our_means(mentions, shard, keyed)
        found, ours = timed(our_means, mentions, shard, keyed)
    loop_means(places[:1000], sentences, keyed)
    expected, theirs = timed(loop_means, places, sentences, keyed)

    difference = max(np.abs(found[n] - expected[n]).max() / expected[n].std() for n in WINDOWS)
    unknown = np.mean([word not in keyed.key_to_index for word in chain.from_iterable(sentences)])
    yield Row(
        f"instance vectors, {len(mentions):,} mentions, three windows, by the workflow's path "
        f"from disk; fastText composes {unknown:.0%} of the words",
        *("a loop over gensim look-ups", ours, theirs, 20),
        agree(difference < 1e-4, f"within {difference:.0e} standard deviations"),
    )


def read(shard, size):
    """Each sentence's words, and mentions with their addresses and their places among these."""
    forms, is_word = shard.forms, shard.types["is_word"].tolist()
    sentences, found = [], []
    for number, block in enumerate(shard.blocks(["tokens"])):
        for row, tokens in enumerate(block["tokens"].to_pylist()):
            words = [(at, forms[token]) for at, token in enumerate(tokens) if is_word[token]]
            found += [
                (0, number, row, at, len(sentences), place)
                for place, (at, word) in enumerate(words)
                if place and word[0].isupper()
            ]
            sentences.append([word for _, word in words])
    mentions = pd.DataFrame(found, columns=["shard", "block", "row", "token", "sentence", "word"])
    return sentences, mentions.sample(size, random_state=0).sort_index()


def fasttext(sentences):
    settings = models.FastText()
    model = FastText(
        vector_size=settings.dimensions,
        min_count=2,
        min_n=settings.min_n,
        max_n=settings.max_n,
        bucket=settings.buckets,
    )
    model.build_vocab_from_freq(Counter(chain.from_iterable(sentences)))
    return model.wv


def our_means(mentions, shard, keyed):
    corpus, vectors = WordView([shard], models.Words()), Vectors.from_gensim(keyed)
    windows = word_windows(mentions, [shard], corpus, max(WINDOWS), across_sentences=False)
    return instance_vectors(windows, list(corpus.types), vectors, WINDOWS)


def loop_means(places, sentences, keyed):
    means = {n: np.empty((len(places), keyed.vector_size), np.float32) for n in WINDOWS}
    for mention, (sentence, at) in enumerate(places):
        words = sentences[sentence]
        for n in WINDOWS:
            window = words[max(at - n, 0) : at] + words[at + 1 : at + 1 + n]
            means[n][mention] = np.mean([keyed[word] for word in window], axis=0)
    return means
