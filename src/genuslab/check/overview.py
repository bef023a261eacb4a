"""The text of `genuslab check`: a corpus's files, role nouns, periods and targets."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import pandas as pd

from genuslab.check.glance import Glance, glance
from genuslab.check.spellings import likely_spellings
from genuslab.corpus.dates import Period
from genuslab.corpus.sentences import segment
from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.targets import normal_spelling, read_targets
from genuslab.corpus.tokens import Tokeniser
from genuslab.errors import UserError
from genuslab.mentions import classes
from genuslab.mentions.finding import LetterCases, index_of, nouns_by_form, queue_of
from genuslab.mentions.labelling import Labeller
from genuslab.stats.estimates import FEWEST_NOUNS
from genuslab.studies.change import Change
from genuslab.studies.forms import Study as FormsStudy
from genuslab.studies.forms.variables import cells_of, require_columns
from genuslab.studies.registry import Config
from genuslab.workflow.plan import Plan

PARSED_SENTENCES = 1200
# A book without punctuation has "sentences" of 500 tokens, all in one paragraph.
PARSED_TOKENS = 60_000
# Otherwise one frequent noun would decide the rates for all.
SENTENCES_A_QUEUE = 40


def check_run(config: Config) -> Iterator[str]:
    """Paragraphs of text, each as soon as it is known."""
    if config.demo:
        raise UserError(
            "The demo generates its synthetic corpora as it runs: there is nothing to check."
        )
    for name, planned in Plan(config).corpora.items():
        historical = name == "historical"
        group = PeriodsOf(config.change).year if historical else lambda _: None
        yield f"== {name} corpus"
        seen = glance(planned, group)
        yield from _describe_files(seen)
        if seen.documents:
            forms = config.running().get("forms") if name == "modern" else None
            if isinstance(forms, FormsStudy):
                yield from _check_columns(seen, forms)
            if name != "substitutes" and (not forms or config.has_mentions):
                yield from (describe_periods if historical else describe_mentions)(seen, config)
        elif not seen.not_downloaded:
            raise UserError(f"The {name} corpus is empty: {name}.files hold no words.")
        yield ""


def _check_columns(seen: Glance, study: FormsStudy) -> Iterator[str]:
    try:
        require_columns(study.columns, (cells_of(each.document, "-") for each in seen.paragraphs))
    except UserError as error:
        if not seen.sampled and not seen.not_downloaded:
            raise
        yield paragraph(f"In the part that was read, {error}")


def _describe_files(seen: Glance) -> Iterator[str]:
    if seen.not_downloaded:
        yield listed("Not downloaded yet, and so not counted", seen.not_downloaded)
    if seen.sampled:
        yield paragraph(
            f"Read {seen.files_read:,} of {seen.files:,} files. Counts are scaled to the whole "
            "by file size, so they are rough, and miss what only the others hold."
            + " The last file was not read to its end, so they are too low."
            * seen.cut_short
        )
    for (format_, document), files in seen.kinds.most_common():
        yield f"Files read as {format_}: {files:,}. A document is {document}."
    if seen.skipped:
        yield listed("Skipped", seen.skipped, 5)
    if seen.unmatched_metadata:
        yield paragraph(seen.unmatched_metadata)
    if seen.documents:
        words = seen.estimate(sum(counts.total() for counts in seen.words.values()))
        documents = seen.estimate(seen.documents.total())
        yield f"Documents: {documents:,}, with any duplicates. Words: {words:,}."


def describe_mentions(seen: Glance, config: Config) -> Iterator[str]:
    if warning := LetterCases((p.document.doc_id, p.text) for p in seen.paragraphs).warning():
        yield paragraph(warning)
    words: Counter[str] = sum(seen.words.values(), Counter())
    counts = ((form, seen.estimate(n)) for form, n in words.items())
    nouns, left_out = nouns_by_form(counts, config.nouns)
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
    for reason, own in left_out.groupby("reason", sort=False):
        named = [f"{row.noun} ({row.found:,})" for row in own.itertuples()]
        yield listed(f"Frequent, but left out ({reason})", named)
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


class PeriodsOf:
    def __init__(self, settings: Change) -> None:
        self._spans = [Period.named(name) for name in settings.periods]
        self.year = cache(self._year)

    def _year(self, year: int | None) -> tuple[str, ...]:
        return tuple(str(span) for span in self._spans if year and span.first <= year <= span.last)


def describe_periods(seen: Glance, config: Config) -> Iterator[str]:
    settings, targets = config.change, read_targets(config.change.targets)
    periods, forms = PeriodsOf(settings), Counter[str]()
    rows = {name: Counter[str]() for name in settings.periods}
    names = {word: name for name, word in targets.words.items()}
    for year, count in seen.documents.items():
        for period in periods.year(year):
            rows[period]["documents"] += count
    for group, words in seen.words.items():
        assert isinstance(group, tuple)
        own: Counter[str] = Counter(words=words.total())
        for word, count in words.items() if group else []:
            form = normal_spelling(word)
            forms[form] += count
            if form in targets.spellings:
                own[names[targets.spellings[form]]] += count
        for period in group:
            rows[period].update(own)
    columns = ["documents", "words", *targets.words]
    counts = pd.DataFrame(
        [[seen.estimate(row[c]) for c in columns] for row in rows.values()], list(rows), columns
    )
    yield table(counts.rename_axis("period").reset_index())

    if seen.undated:
        yield listed("Undated, and so left out", seen.undated)
    if outside := sorted(year for year in seen.documents if year and not periods.year(year)):
        yield listed("Years in no period, and so left out", list(map(str, outside)))
    if missing := [name for name in targets.words if not counts[name].any()]:
        yield listed("Targets not found", missing, len(missing))
    likely = likely_spellings(forms, targets)
    if likely:
        yield f"Possible spellings that {settings.targets.name} lacks. Add those that fit:"
    for name, word in targets.words.items():
        if likely.get(word):
            yield listed(f"  {name}", [f"{form} ({count})" for form, count in likely[word]], 8)
    yield from _prospects(counts, config)


def _prospects(counts: pd.DataFrame, config: Config) -> Iterator[str]:
    settings, least = config.change, config.model(config.change.model).min_count
    large = counts["words"] >= settings.min_words
    if not large.all():
        label = f"Too small for a model (change.min_words is {settings.min_words:,})"
        yield listed(label, list(counts.index[~large]), len(counts))
    tokens = counts.loc[large].iloc[:, 2:]
    regular = tokens[tokens.index.isin(settings.regular_periods)]
    if unscored := list(tokens.columns[(regular >= least).sum() < 2]):
        label = f"No change score, which needs {least} tokens in two periods with a model"
        yield listed(label, unscored, len(unscored))
    lists, ample = (
        int(((tokens >= n) & (tokens >= least)).sum().sum()) for n in (0, settings.few_tokens)
    )
    yield paragraph(
        f"Study of change: {lists} lists of neighbours, of which {lists - ample} would rest on "
        f"fewer than {settings.few_tokens} tokens."
    )


def listed(label: str, items: Sequence[str], most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return paragraph(f"{label}: {', '.join(items[:most])}{more}.")


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent="  ", break_on_hyphens=False)


def table(rows: pd.DataFrame) -> str:
    text = rows.map(lambda cell: cell if isinstance(cell, str) else f"{cell:,}")
    return f"\n{text.to_string(index=False)}\n"
