"""Role nouns and their classes, before the whole corpus is parsed."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from genuslab.check.glance import Glance
from genuslab.check.layout import listed, paragraph, table
from genuslab.config.settings import Config
from genuslab.corpus.segmenting import segment
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.tokens import Tokeniser
from genuslab.mentions import classes
from genuslab.mentions.finding import index_of, nouns_by_form, queue_of
from genuslab.mentions.labelling import Labeller
from genuslab.stats.intervals import FEWEST_NOUNS

PARSED_SENTENCES = 1200
# A book without punctuation has "sentences" of 500 tokens, all in one paragraph.
PARSED_TOKENS = 60_000
# Otherwise one frequent noun would decide the rates for all.
SENTENCES_A_QUEUE = 40


def describe_mentions(seen: Glance, config: Config) -> Iterator[str]:
    words: Counter[str] = sum(seen.words.values(), Counter())
    nouns = nouns_by_form(((form, seen.estimate(n)) for form, n in words.items()), config.nouns)
    found = nouns.set_index("noun").filter(like="found_").rename(columns=lambda name: name[6:])
    total, origins = found.sum(axis=1), nouns.set_index("noun")["origin"]
    on_list = total[origins == "list"]
    yield paragraph(
        f"Role nouns: {(on_list > 0).sum()} of the {len(on_list)} listed ones occur, and "
        f"{(origins == 'corpus').sum()} are added for being frequent. "
        f"They have {total.sum():,} tokens."
    )
    if (on_list == 0).any():
        yield listed("Not found", list(on_list.index[on_list == 0]), 30)
    parsed = _parse_some(seen, list(total.index[total > 0]), config) if total.any() else None
    if parsed is None or parsed.empty:
        yield "The studies of the generic masculine have no mentions to work with."
        return
    yield f"\nClasses of {len(parsed):,} sampled mentions, by rule:"
    by_class = pd.crosstab(parsed["class"], parsed["number"])
    by_class = by_class.reindex(index=classes.CLASSES, columns=classes.NUMBERS, fill_value=0)
    yield table(by_class.rename_axis(index="class", columns=None).reset_index())
    for number in classes.NUMBERS:
        yield _prospect(number, found.clip(upper=config.mentions.parse_budget), parsed, config)
    if config.labels:
        yield "People's labels are not counted here: `genuslab annotate read` checks them."


def _parse_some(seen: Glance, nouns: list[str], config: Config) -> pd.DataFrame:
    index, tokeniser = index_of(nouns), Tokeniser()
    taken: Counter[tuple[str, str]] = Counter()
    chosen, tokens = [], 0
    for kept in seen.paragraphs:
        for sentence in (each for _, sentences in segment([kept]) for each in sentences):
            forms, places = tokeniser.forms(sentence), {}
            for place, reading in enumerate(map(index.read, forms)):
                if reading and taken[reading.noun, queue := queue_of(reading)] < SENTENCES_A_QUEUE:
                    taken[reading.noun, queue] += 1
                    places[place] = queue
            chosen += [(forms, places)] if places else []
            tokens += len(forms) if places else 0
            if tokens >= PARSED_TOKENS:
                break
        if len(chosen) >= PARSED_SENTENCES or tokens >= PARSED_TOKENS:
            break
    labeller = Labeller(index, fetch_pipeline(config.spacy_model, config.cache))
    labelled = zip(chosen, labeller.label(forms for forms, _ in chosen), strict=True)
    rows = [
        [queue, labels[place].class_, labels[place].number, labels[place].evidence]
        for (_, places), labels in labelled
        for place, queue in places.items()
        if place in labels
    ]
    return pd.DataFrame(rows, columns=["queue", "class", "number", "evidence"])


def _prospect(number: str, found: pd.DataFrame, parsed: pd.DataFrame, config: Config) -> str:
    """Each noun's tokens, at the rates at which the sample's forms became usable mentions."""
    matchable = parsed["evidence"].isin(classes.MATCHED_EVIDENCE)
    usable = (parsed["number"] == number) & (matchable | ~parsed["class"].isin(classes.ANCHORS))
    enough = pd.DataFrame()
    for class_ in classes.COMPARED:
        rates = (usable & (parsed["class"] == class_)).groupby(parsed["queue"]).mean()
        enough[class_] = found[rates.index] @ rates >= config.mentions.min_per_class
    nouns = int(enough.all(axis=1).sum())
    text = f"{number.capitalize()}: roughly {nouns} nouns would have enough of all three classes."
    if nouns < FEWEST_NOUNS:
        text += (
            f" That is too few for any comparison or male share, which need {FEWEST_NOUNS}. The "
            f"scarcest class is {enough.sum().idxmin()}. Add text, "
            "or labels with `genuslab annotate`."
        )
    return paragraph(text)
