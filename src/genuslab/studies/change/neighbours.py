"""The targets' nearest neighbours in each period, with and without a dominant source."""

from collections.abc import Collection, Iterator
from itertools import combinations

import pandas as pd

from genuslab.corpus.dates import Period
from genuslab.corpus.targets import Targets
from genuslab.studies.change import Change
from genuslab.studies.change.ensembles import Ensemble, Ensembles
from genuslab.studies.change.sources import dominant_sources
from genuslab.studies.tables import Row, Tables, concatenate, declared

# Magd's neighbours in the study, as shown in Dominic Schmitz's talk of 20 October 2025. Each
# list is compared with our period that holds the year in the middle of its half-century.
PUBLISHED_TARGET = "magd"
PUBLISHED_NEIGHBOURS = {
    ("early 16th century", 1525): "reyne gebärmutter latona hertsens jungfraw färber",
    ("late 17th century", 1675): "knecht gesinde dirne weib rizarize frau",
}


def neighbour_tables(
    models: dict[str, Ensemble],
    tokens: dict[str, pd.DataFrame],
    targets: Targets,
    settings: Change,
    min_count: int,
) -> Tables:
    """Count the targets and list their neighbours, given each period's models and tokens."""
    periods = [
        [period, model.documents, model.words, len(model.counts), model.note]
        for period, model in models.items()
    ]
    words = targets.words.values()
    near = {period: neighbour_rows(model, words, settings) for period, model in models.items()}
    counts, neighbours = [], []
    for name, word in targets.words.items():
        for period, model in models.items():
            size = int((tokens[period]["word"] == word).sum())
            note = token_note(model.note, size, settings, min_count)
            counts.append({"target": name, "period": period, "tokens": size, "note": note})
            neighbours += [counts[-1] | row for row in near[period][word]]
    return {
        "periods": pd.DataFrame(periods, columns=declared("periods").columns),
        "targets": declared("targets", counts),
        "neighbours": declared("neighbours", neighbours).astype({"rank": "Int64"}),
        "target_similarity": declared("target_similarity", _target_similarities(models, targets)),
        "published_neighbours": declared(
            "published_neighbours", _published(models, targets)
        ).astype({"rank": "Int64", "vocabulary": "Int64"}),
    }


def token_note(no_model: str, tokens: int, settings: Change, min_count: int) -> str:
    if no_model:
        return f"no model: {no_model}"
    if tokens < min_count:
        return f"missing: {tokens} tokens, and the model's min_count is {min_count}"
    return f"few tokens: only {tokens}" if tokens < settings.few_tokens else ""


def neighbour_rows(
    model: Ensemble | None, words: Collection[str], settings: Change
) -> dict[str, list[Row]]:
    """List each word's neighbours. A word without a vector gets one empty row, for its note."""
    rows: dict[str, list[Row]] = {word: [{}] for word in words}
    if model is None:
        return rows
    several, known = len(model.members) > 1, [word for word in words if word in model]
    for word, neighbours in model.neighbours(known, settings.neighbours).items():
        rows[word] = [
            {"rank": rank, "word": other, "similarity": cosine}
            | ({"stability": share} if several else {})
            for rank, (other, cosine, share) in enumerate(neighbours, 1)
        ]
    return rows


def _target_similarities(models: dict[str, Ensemble], targets: Targets) -> Iterator[Row]:
    means = {
        period: model.mean([word for word in targets.words.values() if word in model])
        for period, model in models.items()
    }
    for (name, word), (other_name, other) in combinations(targets.words.items(), 2):
        for period, mean in means.items():
            if word in mean and other in mean:
                row = {"target": name, "other": other_name, "period": period}
                yield row | {"similarity": mean.similarity(word, other)}


def _published(models: dict[str, Ensemble], targets: Targets) -> Iterator[Row]:
    """Say where the published neighbours rank among ours."""
    if PUBLISHED_TARGET not in targets.words.values():
        return
    for (label, year), words in PUBLISHED_NEIGHBOURS.items():
        spans = map(Period.named, models)
        period = next((str(span) for span in spans if span.first <= year <= span.last), "")
        ours: dict[str, Row] = {}
        shared: Row = {"period": period}
        missing = "no model has Magd in this period"
        if period and PUBLISHED_TARGET in models[period]:
            vectors = models[period].mean()
            ranked = vectors.neighbours(PUBLISHED_TARGET, len(vectors))
            for rank, (word, cosine) in enumerate(ranked, start=1):
                ours[word] = {"rank": rank, "similarity": cosine, "note": ""}
            shared["vocabulary"], missing = len(vectors), "too rare in this period"
        for rank, word in enumerate(words.split(), start=1):
            found = ours.get(targets.spellings.get(word, word), {"note": missing})
            yield {"published_period": label, "published_rank": rank, "word": word} | shared | found


def source_tables(
    models: Ensembles,
    tokens: dict[str, pd.DataFrame],
    targets: Targets,
    settings: Change,
    min_count: int,
) -> Tables:
    """Count who supplies each target's tokens, and list its neighbours without a main source."""
    reruns = []
    for name, word in targets.words.items():
        for period, found in tokens.items():
            for _, source, supplied, remaining in dominant_sources(
                found[found["word"] == word]
            ).to_numpy():
                if word not in models[period, ""]:
                    continue
                model = models.get((period, source)) if remaining >= min_count else None
                row = {"target": name, "period": period, "source": source, "supplied": supplied}
                note = token_note(model.note if model else "", remaining, settings, min_count)
                row |= {"tokens": remaining, "note": note}
                reruns += [row | each for each in neighbour_rows(model, [word], settings)[word]]
    return {
        "target_sources": declared("target_sources", _shares(tokens, targets)),
        "neighbours_without_source": declared("neighbours_without_source", reruns).astype(
            {"rank": "Int64"}
        ),
    }


def _shares(tokens: dict[str, pd.DataFrame], targets: Targets) -> Iterator[Row]:
    for name, word in targets.words.items():
        for period, found in tokens.items():
            own = found[found["word"] == word]
            for kind in ("source", "genre"):
                groups = own[own[kind] != ""].groupby(kind)["doc_id"].agg(["size", "nunique"])
                ordered = groups.sort_values("size", ascending=False, kind="stable")
                for value, size, documents in ordered.itertuples():
                    row = {"target": name, "period": period, "kind": kind, "name": value}
                    yield row | {"tokens": size, "documents": documents, "share": size / len(own)}


def all_lists(tables: Tables) -> pd.DataFrame:
    """Join the lists from all text, whose `source` is empty, and those without a source."""
    return concatenate(
        [tables["neighbours"].assign(source=""), tables["neighbours_without_source"]]
    )


def other_neighbours(
    model: str, ensembles: Ensembles, main: Tables, targets: Targets, settings: Change
) -> pd.DataFrame:
    """List another model's neighbours wherever the main model, whose tables are `main`, has any."""
    lists, words = all_lists(main), targets.words
    near = {
        text: neighbour_rows(ensembles.get(text), [words[name] for name in set(names)], settings)
        for text, names in lists.groupby(["period", "source"])["target"]
    }
    rows = [
        {"model": model, "target": name, "period": period, "without": source}
        | row
        | {"shared": row["word"] in set(theirs["word"])}
        for (name, period, source), theirs in lists.groupby(
            ["target", "period", "source"], sort=False
        )
        for row in near[period, source][words[name]]
        if row
    ]
    return declared("neighbours_other_models", rows)
