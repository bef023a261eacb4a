"""Choosing the nouns, and finding the tokens of theirs that are worth parsing."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from genuslab.config.mentions import Nouns
from genuslab.corpus.store import Sentences, Shard
from genuslab.files.limits import shown
from genuslab.files.tables import read_rows
from genuslab.mentions.forms import FormIndex, FormReading
from genuslab.mentions.noun_list import known_nouns, read_nouns
from genuslab.mentions.paradigms import paradigm_of
from genuslab.progress import say, track
from genuslab.resources import CONFIGS

FEWEST_WORDS = 3
PLURALS_BUDGET = 1 / 4

ADDRESS = ["shard", "block", "row", "token"]
"""These columns say where a mention is in the store."""

# Feminines show their number, so that a noun's many plurals need not crowd out its singulars.
QUEUE = ["noun", "queue"]
CANDIDATE_COLUMNS = [*ADDRESS, *QUEUE, "key", "document", "file", "doc_id", "genre", "sentence"]
SUBCORPUS = "subcorpus"
"""With `modern.group_by`, this column numbers the combinations of the variables' values."""


class LetterCases:
    """This takes texts with their `doc_id`, and counts how much is in only one letter case."""

    def __init__(self, texts: Iterable[tuple[str, str]] = ()) -> None:
        self._characters: Counter[str] = Counter()
        self._in_one_case: Counter[tuple[str, str]] = Counter()
        for doc_id, text in texts:
            self.add(doc_id, text)

    def add(self, doc_id: str, text: str) -> None:
        self._characters[doc_id] += len(text)
        if text.count(" ") + 1 >= FEWEST_WORDS:
            if text.islower():
                self._in_one_case[doc_id, "lower case"] += len(text)
            elif text.replace("ß", "").isupper():
                self._in_one_case[doc_id, "capitals"] += len(text)

    def warning(self) -> str:
        """Return a warning if any document is mostly in one case, and else the empty string."""
        found = [key for key, n in self._in_one_case.items() if 2 * n > self._characters[key[0]]]
        if not found:
            return ""
        examples = {case: doc_id for doc_id, case in reversed(found)}
        cases = " or ".join(f'in {case} (such as "{shown(doc)}")' for case, doc in examples.items())
        return (
            f"Warning: {len(found):,} of {len(self._characters):,} documents are written {cases}. "
            "Role nouns are found only in normal German letter case (Lehrer, not LEHRER or "
            "lehrer), so theirs are missed. Use the text with its original capitalisation."
        )


def choose_nouns(shards: list[Path], settings: Nouns) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return `nouns_by_form` for a stored corpus, and warn of text in the wrong letter case."""
    if warning := LetterCases(_sentences(shards)).warning():
        say(warning)
    counts = (
        pair
        for shard in map(Shard, shards)
        for pair in zip(shard.forms, shard.types["count"].tolist(), strict=True)
    )
    return nouns_by_form(counts, settings)


def _sentences(shards: list[Path]) -> Iterator[tuple[str, str]]:
    for shard in map(Shard, shards):
        doc_ids = shard.documents["doc_id"].to_numpy()
        for block in shard.blocks(["document", "text"]):
            own = doc_ids[block["document"].to_numpy()]
            yield from zip(own, block["text"].to_pylist(), strict=True)


def nouns_by_form(
    counts: Iterable[tuple[str, int]], settings: Nouns
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the nouns to study, and the frequent ones left out, with counts by kind of form."""
    listed = {paradigm.noun: paradigm for paradigm in read_nouns(settings.file)}
    index = known_nouns(listed.values())
    tokens = defaultdict[str, Counter[str]](Counter, {noun: Counter() for noun in listed})
    stands_for, neutral = _neutral_forms(), Counter[str]()
    for form, count in counts:
        if form in stands_for:
            neutral[stands_for[form]] += count
        if reading := index.read(form):
            tokens[reading.noun][queue_of(reading)] += count
    nouns = sorted(n for n in tokens if n in listed or tokens[n].total() >= settings.min_tokens)
    table = pd.DataFrame({"noun": nouns})
    table["origin"] = ["list" if noun in listed else "corpus" for noun in nouns]
    for queue in ("masculine", "feminine_singular", "feminine_plural", "inclusive", "adjectival"):
        table[f"found_{queue}"] = [tokens[noun][queue] for noun in nouns]
    reasons = pd.Series(
        ["" if n in listed else _why_left_out(tokens[n], neutral[n], settings) for n in nouns]
    )
    left_out = table.assign(found=[tokens[noun].total() for noun in nouns], reason=reasons)
    left_out = left_out[reasons != ""].sort_values("found", ascending=False, kind="stable")
    return table[reasons == ""].reset_index(drop=True), left_out.drop(columns="origin")


def _neutral_forms() -> dict[str, str]:
    """Return the role noun of each participle and neutral noun: Student for *Studierenden*."""
    return {
        word: row["noun"]
        for _, row in read_rows(CONFIGS / "other_forms.tsv", ["noun", "form"])
        if row["form"] in ("participle", "neutral")
        for word in (row["singular"], row["plural"], row["plural"] + "n", row["plural"] + "r")
        if word.istitle()
    }


def _why_left_out(tokens: Counter[str], neutral: int, settings: Nouns) -> str:
    """Other forms show that a noun means people. A pair counts by its feminine half."""
    if not settings.from_corpus:
        return "not listed, and nouns.from_corpus is off"
    if tokens["adjectival"]:
        return "declined like an adjective, so its plural has no gender"
    if tokens.total() - tokens["masculine"] + neutral < settings.min_tokens:
        return f"fewer than {settings.min_tokens} feminine, paired or inclusive forms"
    if tokens["masculine"] < settings.min_tokens:
        return f"fewer than {settings.min_tokens} masculine forms"
    return ""


def index_of(nouns: Iterable[str]) -> FormIndex:
    return FormIndex(paradigm for noun in nouns if (paradigm := paradigm_of(noun)))


def queue_of(reading: FormReading) -> str:
    if reading.gender == "feminine":
        return f"feminine_{reading.number}"
    return reading.gender or "adjectival"


def find_candidates(
    shards: list[Path], nouns: list[str], budget: int, seed: int, groups: pd.Series | None = None
) -> pd.DataFrame:
    """Take the first `budget` tokens of each queue, in the order of a hash of their sentence.

    That order is random, and stays the same when files are added. A repeated sentence
    (*Frau Präsidentin!*) has one hash, and so counts once.

    `groups` has each document's subcorpus, and these take turns. A further column `reached` then
    says up to which hash the earlier rows of the queue leave out no token.
    """
    index = index_of(nouns)
    kept = [
        pd.DataFrame(columns=CANDIDATE_COLUMNS).astype(
            dict.fromkeys([*ADDRESS, "key", "document"], "int64")
        )
    ]
    for number, folder in enumerate(track(shards, "Finding role nouns", len(shards))):
        for found in role_noun_tokens(Shard(folder), index, seed):
            if groups is not None:
                found[SUBCORPUS] = groups.loc[number][found["document"]].to_numpy()
            kept.append(found.assign(shard=number))
            if len(kept) > 20:
                kept = [_first(kept, budget)]
    if SUBCORPUS in (first := _first(kept, budget)):
        first["reached"] = first[::-1].groupby(QUEUE)["key"].cummin()
    return first.groupby(QUEUE).head(budget).reset_index(drop=True)


def in_turns(table: pd.DataFrame, within: list[str]) -> pd.DataFrame:
    """Put each subcorpus's first row before any second one, and so on, if there are subcorpora."""
    turn = table.groupby([*within, SUBCORPUS]).cumcount() if SUBCORPUS in table else None
    return table if turn is None else table.iloc[np.argsort(turn, kind="stable")]


def sparing(candidates: pd.DataFrame, nouns: pd.DataFrame, least: int, budget: int) -> pd.DataFrame:
    """Cut the budget of added nouns with few feminine singulars, whose classes would never fill."""
    few = nouns["noun"][(nouns["origin"] == "corpus") & (nouns["found_feminine_singular"] < least)]
    early = candidates.groupby(QUEUE).cumcount() < budget * PLURALS_BUDGET
    return candidates[early | ~candidates["noun"].isin(few)]


def _first(tables: list[pd.DataFrame], budget: int) -> pd.DataFrame:
    """Keep what is within the budget, either in turns or by the hash alone."""
    ordered = pd.concat(tables).sort_values("key", kind="stable").drop_duplicates("key")
    turns = in_turns(ordered := ordered.reset_index(drop=True), QUEUE)
    early = [each.groupby(QUEUE).cumcount()[turns.index] < budget for each in (ordered, turns)]
    return turns[early[0] | early[1]]


def role_noun_tokens(
    shard: Shard, index: FormIndex, seed: int, forms: set[str] | None = None
) -> Iterator[pd.DataFrame]:
    """Yield a table for each block, of the tokens that the index knows or that are in `forms`."""
    readings = {
        token: (reading.noun, queue_of(reading))
        for token, form in enumerate(shard.forms)
        if (forms is None or form in forms) and (reading := index.read(form))
    }
    wanted = np.zeros(len(shard.forms), bool)
    wanted[list(readings)] = True
    for number, block in enumerate(shard.blocks(["document", "text", "tokens"])):
        sentences = Sentences.from_column(block["tokens"])
        places = np.flatnonzero(wanted[sentences.ids])
        if not len(places):
            continue
        rows = np.searchsorted(sentences.bounds, places, side="right") - 1
        found = pd.DataFrame(
            [readings[token] for token in sentences.ids[places].tolist()], columns=QUEUE
        ).assign(block=number, row=rows, token=places - sentences.bounds[rows])
        found["sentence"] = texts = block["text"].take(rows).to_pylist()
        found["key"] = [
            _hash(f"{seed} {token} {text}")
            for token, text in zip(found["token"], texts, strict=True)
        ]
        found["document"] = block["document"].to_numpy()[rows]
        yield found.join(shard.documents[["file", "doc_id", "genre"]], on="document")


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
