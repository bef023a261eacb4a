"""NDL against pyndl with OpenMP: all weights, the study's rows, and the permutation test.

An event is a sentence, and its words among the commonest are both cues and outcomes. Each role
noun adds three feature cues, of a class drawn at random. Both sides start from lists of strings,
so ours numbers them and pyndl writes its event file. pyndl can only learn all rows, from the
start, so its one time stands for all three kinds of work.
"""

import multiprocessing
import re
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from rows.race import Row, agree, timed

EVENTS, WORDS, NOUNS, SHUFFLES, RATE = 100_000, 10_000, 125, 999, 0.001
PEER = "pyndl with OpenMP"
# 10, the default, is as quick. 5, 50, 100 and 200 are slower.
OUTCOMES_A_JOB = 20
CLASSES = [
    ["<generic>", "<masculine>", "<singular>"],
    ["<specific>", "<masculine>", "<singular>"],
    ["<specific>", "<feminine>", "<singular>"],
]
FEMININE = 2
# Outcomes are independent, so pyndl can check a shuffle on some of them.
CHECKED_SHUFFLES, CHECKED_OUTCOMES = 2, 100
TIMED_SHUFFLES = 200


def rows(text):
    sentences, words, nouns = read(text)
    mentions = pd.DataFrame(
        [(n, word) for n, own in enumerate(sentences) for word in own if word in nouns],
        columns=["place", "noun"],
    )
    mentions["kind"] = np.random.default_rng(0).choice(3, len(mentions), p=[0.6, 0.2, 0.2])
    events = list(zip(labelled(sentences, mentions), sentences, strict=True))
    wanted = [*nouns, *dict.fromkeys(chain(*CLASSES))]

    expected, theirs, their_peak = in_own_process(pyndl_weights, events)
    found, ours, our_peak = in_own_process(our_weights, events)
    yield Row(
        f"NDL, full matrix, {len(events):,} events, {len(words):,} words",
        *(PEER, ours, theirs, 10),
        f"{same(found, expected, 'weights')}; peak memory {our_peak:,.0f} MB against "
        f"{their_peak:,.0f} MB{'' if our_peak < their_peak else ', **missed**'}",
    )

    our_weights(events, wanted)
    found, ours = timed(our_weights, events, wanted)
    check = same(found, expected.loc[wanted], "weights")
    yield Row(f"NDL, the {len(wanted)} rows that the study needs", PEER, ours, theirs, 40, check)

    our_shuffles(sentences, mentions, words, nouns, 1)
    _, set_up = timed(our_shuffles, sentences, mentions, words, nouns, 0)
    (found, orders), seconds = timed(
        our_shuffles, sentences, mentions, words, nouns, TIMED_SHUFFLES
    )
    ours = (seconds - set_up) / TIMED_SHUFFLES + set_up / SHUFFLES
    some = words[:: max(len(words) // CHECKED_OUTCOMES, 1)]
    few, _ = our_shuffles(sentences, mentions, some, nouns, CHECKED_SHUFFLES)
    checked = [contrasts(expected.loc[wanted], nouns)]
    # pyndl would invent an outcome for an event without any.
    outcomes = [[*set(some).intersection(own), "<any>"] for own in map(set, sentences)]
    for order in orders[1 : 1 + CHECKED_SHUFFLES]:
        cues = labelled(sentences, mentions.assign(kind=mentions["kind"].to_numpy()[order]))
        checked.append(contrasts(pyndl_weights(zip(cues, outcomes, strict=True))[some], nouns))
    check = same(pd.DataFrame([found[0], *few[1:]]), pd.DataFrame(checked), "contrasts of cosines")
    yield Row(
        f"NDL, one more retraining with {len(mentions):,} synthetic labels, on one core: the mean "
        f"of {TIMED_SHUFFLES}, and the set-up spread over {SHUFFLES}",
        *(PEER, ours, theirs, 300),
        f"{check}, unshuffled and in {CHECKED_SHUFFLES} shuffles on {len(some)} outcomes",
    )


def read(text):
    """Sentences as distinct words, all their words, and the commonest role nouns."""
    from genuslab.mentions.noun_list import known_nouns

    index, size = known_nouns([]), text.size(EVENTS)

    @cache
    def spell(form):
        return reading.noun if (reading := index.read(form)) else form.lower()

    paragraphs = text.paragraphs("modern/wikipedia_1.tsv.xz", 25 * size)["text"]
    texts = (each for paragraph in paragraphs for each in re.split(r"(?<=\w\w\w[.!?]) ", paragraph))
    # pyndl would split a word at an underscore.
    found = (list(dict.fromkeys(map(spell, re.findall(r"[^\W_]+", each)))) for each in texts)
    sentences = list(islice(found, round(1.05 * size)))
    ranked = [word for word, _ in Counter(chain.from_iterable(sentences)).most_common()]
    frequent = set(ranked[: text.size(WORDS)])
    kept = ([word for word in own if word in frequent] for own in sentences)
    sentences = list(islice(filter(None, kept), size))
    words = [word for word, _ in Counter(chain.from_iterable(sentences)).most_common()]
    return sentences, words, dict.fromkeys([word for word in words if word[0].isupper()][:NOUNS])


def labelled(sentences, mentions):
    cues = list(sentences)
    for place, kind in zip(mentions["place"], mentions["kind"], strict=True):
        cues[place] = list(dict.fromkeys(cues[place] + CLASSES[kind]))
    return cues


def our_weights(events, cues=None):
    from genuslab import ndl_weights

    return ndl_weights(events, RATE, cues)


def pyndl_weights(events):
    from pyndl import io, ndl

    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder) / "events.tab.gz")
        io.events_to_file(events, file)
        options = {"method": "openmp", "n_jobs": 2, "n_outcomes_per_job": OUTCOMES_A_JOB}
        weights = ndl.ndl(file, RATE, (1.0, 1.0), **options)
    return pd.DataFrame(weights.values.T, weights["cues"], weights["outcomes"], copy=False)


def our_shuffles(sentences, mentions, outcomes, nouns, shuffles):
    """The workflow's retraining, and its orders of the labels. The first is the unshuffled."""
    from dataclasses import replace

    from genuslab.corpus.tokens import Types
    from genuslab.studies.ndl.shuffling import shuffled_contrasts, shuffled_orders
    from genuslab.vectors.ndl import number_events

    staying = list(sentences)
    for place, kind in zip(mentions["place"], mentions["kind"], strict=True):
        staying[place] = staying[place] + CLASSES[kind][1:]
    events, names, _ = number_events((cues, []) for cues in staying)
    ids = Types((name, number) for number, name in enumerate(names))
    labels = np.array([ids[CLASSES[kind][0]] for kind in mentions["kind"]])
    sums = np.array([[[ids[cue] for cue in (noun, *own)] for own in CLASSES] for noun in nouns])
    strata = mentions.groupby(["noun", mentions["kind"] == FEMININE]).ngroup().to_numpy()
    orders = list(shuffled_orders(strata, shuffles, seed=0))
    events, outcomes = replace(events, n_cues=len(ids)), np.array([ids[each] for each in outcomes])
    places = mentions["place"].to_numpy()
    return shuffled_contrasts(events, outcomes, RATE, sums, places, labels, orders), orders


def contrasts(weights, nouns):
    """For each noun, generic~masculine minus generic~feminine."""
    sums = np.array([weights.loc[list(nouns)] + weights.loc[own].sum() for own in CLASSES])
    generic, masculine, feminine = sums / np.linalg.norm(sums, axis=2, keepdims=True)
    return (generic * (masculine - feminine)).sum(axis=1)


def same(found, expected, what):
    agree(found.shape == expected.shape, f"{found.shape} {what} against {expected.shape}")
    aligned = found.loc[expected.index, expected.columns]
    difference = np.abs(aligned.to_numpy() - expected.to_numpy()).max()
    return agree(difference < 1e-5, f"{what} within {difference:.0e}")


def in_own_process(learn, events):
    """The weights, the seconds, and the peak memory in MB, without what this process holds."""
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as pool:
        file = Path(folder) / "weights.pickle"
        seconds, megabytes = pool.submit(measure, learn, events, file).result()
        return pd.read_pickle(file), seconds, megabytes


def measure(learn, events, file):
    # A spawned process would spawn pyndl's workers too, which is slower than its default.
    multiprocessing.set_start_method("fork", force=True)
    learn(events[:100])
    weights, seconds = timed(learn, events)
    # getrusage would include the peak of the parent.
    kilobytes = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    weights.to_pickle(file)
    return seconds, int(kilobytes) * 1024 / 1e6
