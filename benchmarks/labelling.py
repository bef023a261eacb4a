"""The rules' scores on labelled role nouns, beside "plural is generic, singular is specific".

python benchmarks/labelling.py genericity.tsv

The rules were written with the development half in view. The other half was only scored.
"""

import argparse
import csv
import zlib

import pandas as pd

from genuslab.corpus.sentences import split_sentences
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.tokens import Tokeniser, token_spans
from genuslab.mentions.labelling import Labeller
from genuslab.mentions.noun_list import known_nouns
from genuslab.resources import default_cache

DECISIONS = {"generic_masculine": "generic", "specific_masculine": "specific"}


def read_masculines(path):
    rows = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
    rows = rows[(rows["gender"] == "masculine") & (rows["number"] != "")]
    odd = [zlib.crc32(item.encode()) % 2 for item in rows["item_id"]]
    return rows.assign(half=["held-out" if each else "development" for each in odd])


def sentence_at(text, start):
    end = 0
    for sentence in split_sentences(text):
        first = text.index(sentence, end)
        end = first + len(sentence)
        if start < end:
            return sentence, start - first
    raise ValueError(f"no sentence at {start}")


def label(rows):
    labeller = Labeller(known_nouns(), fetch_pipeline("de_core_news_md", default_cache()))
    tokeniser = Tokeniser()
    places = [sentence_at(row.text, row.start) for row in rows.itertuples()]
    sentences = [tokeniser.forms(sentence) for sentence, _ in places]
    found = []
    for (sentence, start), forms, labels in zip(
        places, sentences, labeller.label(sentences), strict=True
    ):
        spans = token_spans(sentence, forms)
        own = labels.get(next(n for n, (_, end) in enumerate(spans) if start < end))
        found.append([sentence, *((own.class_, own.evidence) if own else ("not found", ""))])
    columns = pd.DataFrame(found, rows.index, ["sentence", "class", "evidence"])
    return rows.join(columns).assign(decision=columns["class"].map(DECISIONS))


def scores(rows, by):
    decided = rows["decision"].notna()
    wrong = decided & (rows["decision"] != rows["genericity"])
    baseline = (rows["number"] == "plural") == (rows["genericity"] == "generic")
    rows = rows.assign(decided=decided, wrong=wrong, baseline_wrong=~baseline)
    groups = rows.groupby([*by, "number", "genericity"])
    shares = groups[["decided", "wrong", "baseline_wrong"]].mean().map("{:.0%}".format)
    return groups.size().to_frame("rows").join(shares).reset_index()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels")
    rows = label(read_masculines(parser.parse_args().labels))
    for by in ([], ["half"], ["source"]):
        print(scores(rows, by).to_string(index=False), end="\n\n")


if __name__ == "__main__":
    main()
