"""How often one cloud is split, and what becomes of real words.

python benchmarks/senses.py synthetic [--seeds 50]
python benchmarks/senses.py real VECTORS SHARD... [--seeds 2]
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from genuslab import Vectors
from genuslab.config.models import Words
from genuslab.corpus.targets import Targets
from genuslab.corpus.words import WordView
from genuslab.stats.clusters import CLEAR_GAP, find_clusters
from genuslab.studies.change.concordance import lines_of
from genuslab.studies.change.sources import find_targets, sourced_documents
from genuslab.studies.senses import Senses
from genuslab.studies.senses.description import sense_tables
from genuslab.studies.senses.role_nouns import SPACE, noun_instances
from genuslab.studies.senses.uses import content_words, uses_of

SETTINGS = Senses()
POINTS, DIMENSIONS, TOKENS = 300, 50, 600
AMBIGUOUS = "Absatz Bank Flügel Gericht Leiter Preis Schloss Strom Tor".split()
PLAIN = "Bahnhof Dienstag Fahrrad Krankenhaus Mutter Pferd Wein Winter Zeitung".split()
CONFLATED = [("Pferd", "Bahnhof"), ("Wein", "Krankenhaus"), ("Fahrrad", "Zeitung")]


def clouds(random):
    """Each with its points' documents. The axes' spreads fall off, as in word vectors."""
    shape, spread = (POINTS, DIMENSIONS), np.arange(1, DIMENSIONS + 1) ** -0.5
    single, tens = np.arange(POINTS), np.arange(POINTS) // 10
    yield "normal", random.normal(size=shape) * spread, single
    yield "uniform", random.uniform(size=shape) * spread, single
    yield "exponential", random.exponential(size=shape) * spread, single
    yield "lognormal", random.lognormal(size=shape) * spread, single
    yield "t with 3 df", random.standard_t(3, size=shape) * spread, single
    books = random.normal(size=shape)[tens] + 0.5 * random.normal(size=shape)
    yield "normal, 30 documents", books * spread, tens
    for share, apart in [(0.5, 3), (0.5, 4), (0.1, 4), (0.1, 6)]:
        points = random.normal(size=shape) * spread
        points[: int(share * POINTS), 0] += apart
        yield f"two, {share:.0%} lie {apart} sd apart", points, single


def synthetic(seeds):
    rows = [
        (name, find_clusters(points, documents, SETTINGS.max_clusters, seed).gap)
        for seed in range(seeds)
        for name, points, documents in clouds(np.random.default_rng(seed))
    ]
    gaps = pd.DataFrame(rows, columns=["cloud", "gap"]).set_index("cloud")["gap"]
    found = pd.DataFrame({"split": gaps.notna(), "clearly": gaps >= CLEAR_GAP})
    print(found.groupby("cloud", sort=False).sum())


def shuffled(uses, seed):
    """The context words dealt anew among each source's uses, which leaves one sense."""
    words = uses[["source", "context"]].explode("context").dropna()
    dealt = words.groupby("source")["context"].transform(np.random.default_rng(seed).permutation)
    return uses.assign(context=dealt.groupby(level=0).agg(list)).dropna(subset="context")


def real(vectors, shards, seeds):
    words = {word: word.lower() for word in AMBIGUOUS + PLAIN}
    tokens = find_targets(shards, Words(), Targets(words, {w: w for w in words.values()}))
    tokens = tokens[lines_of(tokens, shards)["form"].isin(words).sort_index()]
    tokens = tokens.merge(sourced_documents(shards, "file"), on=["shard", "document"])
    corpus = WordView(shards, content_words(Words()))
    model = noun_instances(Vectors.load(vectors), shards, corpus)
    uses = uses_of(tokens, shards, corpus, SETTINGS.window)
    uses = uses.assign(word=uses["form"], space=SPACE, group=pd.Categorical(uses["form"]))
    uses["context"] = [[w for w in use.context if w != use.word] for use in uses.itertuples()]
    for seed in range(1, seeds + 1):
        drawn = uses.sample(frac=1, random_state=seed).groupby("word").head(TOKENS)
        for word in words:
            own = drawn[drawn["word"] == word]
            senses = sense_tables("", word, own, model, SETTINGS, seed)["senses"]
            found = (f"{row.share:.0%} {row.context_words}" for row in senses.itertuples())
            print(seed, word, len(senses), f"{senses['gap'][0]:.1f}", *found, sep="\t")
            dealt = sense_tables("", word, shuffled(own, seed), model, SETTINGS, seed)["senses"]
            print(seed, f"{word}, shuffled", len(dealt), f"{dealt['gap'][0]:.1f}", sep="\t")
        for pair in CONFLATED:
            both = drawn[drawn["word"].isin(pair)].groupby("word").head(TOKENS // 2)
            lines = sense_tables("", "", both, model, SETTINGS, seed)["sense_lines"]
            rand = adjusted_rand_score(lines["form"], lines["sense"])
            print(seed, "+".join(pair), lines["sense"].max(), f"ARI {rand:.2f}", sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", choices=["synthetic", "real"])
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--seeds", type=int)
    arguments = parser.parse_args()
    if arguments.data == "synthetic":
        synthetic(arguments.seeds or 50)
    else:
        real(arguments.files[0], arguments.files[1:], arguments.seeds or 2)
