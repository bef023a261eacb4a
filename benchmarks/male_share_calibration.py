"""How often the male share and the usual tests report bias, in simulated studies.

python benchmarks/male_share_calibration.py [--studies 1000]

A synthetic mention is its noun's vector, plus or minus a gender axis, plus noise. A generic is
drawn like a man with a set probability and else like a woman, so the true share is known.
"""

import argparse
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from genuslab import male_share
from genuslab.mentions.classes import COMPARED
from genuslab.progress import track
from genuslab.stats.male_share import male_share_tables

NOUNS, GENERICS, MEN, DIMENSIONS = 30, 30, 30, 32
STUDIES_BY_NOUN = 50


@dataclass(frozen=True)
class Scenario:
    share: float = 0.5
    women: int = 30
    gap: float = 0.25
    """Distance of men from women. The noun's vector and the noise each have a length near 1."""
    spread: float = 1
    """Noise of the women's contexts."""
    documents: float = 0
    """Length of a document's own vector. Each has three mentions of one noun and class."""
    shared: bool = False
    """A document has about ten mentions, of any nouns."""
    people: float = 0
    """Length of a person's own vector, with 20 men and 4 women a noun."""
    wrong: float = 0
    """Proportion of masculines that are labelled generic for specific, or the other way round."""


SCENARIOS = {
    "balanced": Scenario(),
    "few feminines (5 a noun)": Scenario(women=5),
    "women's contexts 10% more varied": Scenario(spread=1.1),
    "documents shared between nouns": Scenario(documents=0.5, shared=True),
    "recurring referents": Scenario(people=0.5),
    "weak separation": Scenario(gap=0.12),
    "few feminines (8), spread, documents and referents": Scenario(
        women=8, spread=1.1, documents=0.5, shared=True, people=0.5
    ),
    "true share 0.6": Scenario(share=0.6),
    "true share 0.9": Scenario(share=0.9),
    "10% wrong labels": Scenario(wrong=0.1),
    "clustered in documents": Scenario(documents=0.5),
}


def simulate(scenario, random):
    """Mentions, and their vectors as nouns by mentions by dimensions."""

    def draw(*shape):
        return random.normal(size=(*shape, DIMENSIONS)) / DIMENSIONS**0.5

    kind = np.tile(np.repeat([0, 1, 2], [GENERICS, MEN, scenario.women]), (NOUNS, 1))
    truth = np.where((kind < 2) & (random.random(kind.shape) < scenario.wrong), 1 - kind, kind)
    male = np.where(truth == 0, random.random(kind.shape) < scenario.share, truth == 1)
    # Half of a noun's axis is common to all nouns.
    axis = scenario.gap * (draw(1, 1) + draw(NOUNS, 1)) / 2**0.5
    vectors = draw(NOUNS, 1) + (male - 0.5)[..., None] * axis
    vectors += np.where(male, 1, scenario.spread)[..., None] * draw(*kind.shape)

    document = np.arange(kind.size).reshape(kind.shape)
    if scenario.documents:
        # A noun's mentions come in runs of three, and a shared document has several runs.
        for each in range(3):
            size = (kind == each).sum()
            runs = np.arange(size) // 3
            runs = random.integers(0, size // 10, size)[runs] if scenario.shared else runs
            document[kind == each] = 3 * runs + each
        vectors += scenario.documents * draw(document.max() + 1)[document]
    referent = np.full(kind.shape, "", object)
    if scenario.people:
        person = np.where(kind == 1, random.integers(0, 20, kind.shape), 20)
        person += (kind == 2) * random.integers(0, 4, kind.shape)
        own = draw(NOUNS, 24)[np.arange(NOUNS)[:, None], person]
        # Every generic is about someone else.
        vectors += scenario.people * np.where(kind[..., None] > 0, own, draw(*kind.shape))
        referent[kind > 0] = person[kind > 0]

    mentions = pd.DataFrame(
        {
            "noun": np.arange(NOUNS).repeat(kind.shape[1]),
            "number": "singular",
            "class": np.array(COMPARED)[kind.ravel()],
            "doc_id": document.ravel(),
            "referent": referent.ravel(),
        }
    )
    return mentions, vectors / np.linalg.norm(vectors, axis=2, keepdims=True)


def usual_tests(units):
    """p values for generic~masculine against generic~feminine."""
    generics, *anchors = np.split(units, [GENERICS, GENERICS + MEN], axis=1)

    def centre(vectors):
        return vectors.mean(axis=1) / np.linalg.norm(vectors.mean(axis=1), axis=1, keepdims=True)

    pairs = [generics @ anchor.transpose(0, 2, 1) for anchor in anchors]
    of_means = [(centre(generics) * centre(anchor)).sum(axis=1) for anchor in anchors]
    return {
        "cosine of class means": stats.ttest_rel(*of_means).pvalue,
        "t-test on all pairs": stats.ttest_ind(*(each.ravel() for each in pairs)).pvalue,
        "mean cosines by noun": stats.ttest_rel(*(each.mean(axis=(1, 2)) for each in pairs)).pvalue,
    }


def study(scenario, random, by_noun):
    mentions, units = simulate(scenario, random)
    row = male_share(mentions, units.reshape(-1, DIMENSIONS)).iloc[0]
    given, covers = row["note"] == "", row["low"] <= scenario.share <= row["high"]
    nouns = male_share_tables(mentions, units.reshape(-1, DIMENSIONS), 3)[1] if by_noun else None
    return {
        "median share": row["share"],
        "share given": given,
        "covers the truth": covers,
        "covers, where a share is given": float(covers) if given else np.nan,
        "covers, noun by noun": np.nan
        if nouns is None
        else nouns.eval(f"low <= {scenario.share} <= high").mean(),
        "male share": not row["low"] <= 0.5 <= row["high"],
    } | {test: p < 0.05 for test, p in usual_tests(units).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    studies = parser.parse_args().studies
    for seed, (name, scenario) in enumerate(SCENARIOS.items()):
        random = np.random.default_rng(seed)
        table = pd.DataFrame(
            study(scenario, random, n < STUDIES_BY_NOUN)
            for n in track(range(studies), name, studies)
        )
        if not seed:
            print("| scenario |", " | ".join(table), "|\n|" + " --- |" * (1 + table.shape[1]))
        median = table.pop("median share").median()
        print(f"| {name} | {median:.2f} |", " | ".join(f"{x:.1%}" for x in table.mean()), "|")


if __name__ == "__main__":
    main()
