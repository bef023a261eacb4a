"""The four studies as published, from files to results, beside a plain script on the peers.

No peer labels mentions, so the script gets our sample and our tokens for free. It pays for spaCy's
pipeline, which it would need for both. That and its BERT are timed on a tenth.
Its BERT is stock transformers, batched by length and in the same precision as ours.
"""

import random
import sys
import tempfile
from collections import Counter
from itertools import chain

import numpy as np
import pandas as pd
from pyndl import io, ndl

from genuslab.corpus.targets import read_targets
from genuslab.corpus.tokens import is_word
from genuslab.mentions.contexts import text_contexts
from genuslab.mentions.finding import index_of
from genuslab.mentions.sampling import CELL, selected
from genuslab.stats.similarity import noun_similarities
from genuslab.studies.ndl.events import feature_cues
from genuslab.studies.ndl.shared_cues import cued
from genuslab.vectors.bert.loading import encoder_folder, resolve_precision
from genuslab.vectors.word_vectors import unit_rows
from rows import plain_gensim
from rows.bert import load_stock, stock_vectors
from rows.race import Row, agree, timed
from rows.small_run import WARM_UP, study_of

WORDS = 1_270_000
"""In each of the two corpora, which makes 3 million tokens."""
AS_PUBLISHED = {
    "change": {"seeds": 1, "pairs": []},
    "ndl": {"permutations": 0},
    "instance_vectors": {"maskings": ["plain"]},
    "bert": {"maskings": ["plain"]},
}


def rows(text):
    for share in (WARM_UP, 1):
        words = dict.fromkeys(["historical", "modern"], text.size(WORDS * share))
        with study_of(text, words, **AS_PUBLISHED) as study:
            _, ours = timed(study.run)
            script = Script(study)
            neighbours, change = timed(script.change)
            *_, parsing = study.parse_a_tenth()
            learned, learning = timed(script.ndl)
            windows, averaging = timed(script.instance_vectors)
            _, loading = timed(script.load_bert)
            encoded, encoding = timed(script.bert_on_a_tenth)
            if share == 1:
                check = _compare(study, neighbours, [learned, windows], encoded)
    parts = {"word2vec": change, "spaCy": parsing, "pyndl": learning, "fastText": averaging}
    parts["BERT"] = loading + 10 * encoding
    print(*(f"{name}: {seconds:.0f} s" for name, seconds in parts.items()), file=sys.stderr)
    work = f"the four studies as published, 3M tokens, {len(script.sample):,} mentions"
    yield Row(work, "a plain script", ours, sum(parts.values()), 3, check)


class Script:
    def __init__(self, study):
        self.config = study.config
        self.periods, self.sentences = plain_gensim.period_words(study), study.sentences("modern")
        self.sample = pd.read_parquet(study.work / "mentions" / "sample.parquet")
        self.matched = selected(self.sample, "matched")
        self.nouns = pd.read_parquet(study.work / "mentions" / "nouns.parquet")["noun"]
        self.tenth = self.sample.iloc[::10]
        self.contexts = text_contexts(self.tenth, study.shards("modern"), self.config.bert.windows)

    def change(self):
        neighbours = {}
        for period, sentences in self.periods.items():
            model = plain_gensim.word2vec(sentences, self.config.word2vec, 1)
            for target, word in read_targets(self.config.change.targets).words.items():
                if word in model:
                    neighbours[target, period] = [each for each, _ in model.most_similar(word)]
        return neighbours

    def ndl(self):
        settings, index = self.config.ndl, index_of(self.nouns)
        words = plain_gensim.modern_words(self.sentences)
        # pyndl would split a word at an underscore.
        spelt = {
            form: reading.noun if (reading := index.read(form)) else form.lower().replace("_", "")
            for form in set(chain.from_iterable(words))
        }
        cues = {
            place: {spelt[form] for form in forms}
            for place, forms in zip(self.sentences.index, words, strict=True)
        }
        frequent = dict(Counter(chain(*cues.values())).most_common(settings.max_outcomes))
        for each in cued(self.sample, "matched").to_dict("records"):
            cues[_place(each)] |= set(feature_cues(each["class"], each["number"]))
        events = [(list(own), [cue for cue in own if cue in frequent]) for own in cues.values()]
        random.Random(1).shuffle(events)
        with tempfile.TemporaryDirectory() as folder:
            file = f"{folder}/events.tab.gz"
            io.events_to_file((event for event in events if event[1]), file)
            weights = ndl.ndl(file, settings.rate, (1.0, 1.0), method="openmp", n_jobs=2)
        cells = self.matched[CELL].drop_duplicates()
        vectors = [
            weights.sel(cues=[noun, *feature_cues(class_, number)]).sum("cues").to_numpy()
            for noun, number, class_ in cells.to_numpy()
        ]
        return noun_similarities(cells, np.array(vectors)).assign(condition="shared_cues")

    def instance_vectors(self):
        model = plain_gensim.fasttext(
            plain_gensim.modern_words(self.sentences), self.config.fasttext
        )
        tables = []
        for n in self.config.instance_vectors.windows:
            vectors = []
            for each in self.matched.to_dict("records"):
                forms, at = self.sentences["forms"][_place(each)], each["token"]
                before, after = (list(filter(is_word, s)) for s in (forms[:at], forms[at + 1 :]))
                window = [model[word] for word in before[-n:] + after[:n]]
                vectors.append(np.mean(window or [np.zeros(model.vector_size)], axis=0))
            table = noun_similarities(self.matched, np.array(vectors))
            tables.append(table.assign(condition=f"window_{n}"))
        return pd.concat(tables)

    def load_bert(self):
        folder = encoder_folder(self.config.bert.model, self.config.cache)
        self.bert = load_stock(folder, resolve_precision(self.config.bert.precision))

    def bert_on_a_tenth(self):
        mentions = {
            (place, mention): (text, span)
            for place, condition in enumerate(self.config.bert.conditions)
            for mention, (text, *span) in zip(
                self.tenth.index, self.contexts[condition], strict=True
            )
        }
        return dict(zip(mentions, stock_vectors(list(mentions.values()), *self.bert), strict=True))


def _place(mention):
    return mention["shard"], mention["block"], mention["row"]


def _compare(study, neighbours, tables, encoded):
    listed = study.table("neighbours").groupby(["target", "period"])["word"].agg(set)
    shared = np.mean([len(listed[key] & set(words)) for key, words in neighbours.items()])

    ours = study.table("similarity_by_noun").query("anchors == 'matched' and study != 'bert'")
    both = ours.merge(pd.concat(tables), on=["condition", "noun", "number", "comparison"])
    differences = both["value_x"] - both["value_y"]
    difference = differences.groupby([both["condition"], both["comparison"]]).mean().abs().max()
    agree(both["condition"].nunique() == 4, "NDL or a window is missing")

    cosines = []
    for file in (study.work / "bert").glob("*.npz"):
        with np.load(file) as arrays:
            vectors = arrays.get("plain.vectors", [])
            for place, matrix in enumerate(vectors):
                for mention, vector in zip(arrays["plain.mentions"], matrix, strict=True):
                    if (place, mention) in encoded:
                        cosines.append(unit_rows(vector) @ unit_rows(encoded[place, mention]))
    return agree(
        shared >= 3 and difference < 0.03 and min(cosines) > 0.999,
        f"{shared:.1f} of 10 neighbours; mean similarities within {difference:.3f}; "
        f"BERT's cosine {min(cosines):.4f} or more",
    )
