"""Sentences as learning events: their distinct words are both cues and outcomes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genuslab.corpus.parsing import NOUN_FEATURES
from genuslab.corpus.store import Sentences, Shard
from genuslab.corpus.tokens import Types
from genuslab.corpus.words import LEFT_OUT, WordView
from genuslab.mentions.classes import GENERIC_MASCULINE, SPECIFIC_FEMININE, SPECIFIC_MASCULINE
from genuslab.mentions.contexts import Hidden
from genuslab.mentions.finding import index_of
from genuslab.studies.ndl import Ndl
from genuslab.vectors.ndl import Events

Ids = NDArray[np.int64]

# An event and one of its cues are packed into one number, so that one sort orders both.
_CUE_BITS = 32
_FEATURES: dict[str, tuple[str, str]] = {
    GENERIC_MASCULINE: ("generic", "masculine"),
    SPECIFIC_MASCULINE: ("specific", "masculine"),
    SPECIFIC_FEMININE: ("specific", "feminine"),
}


def feature_cues(class_: str, number: str) -> list[str]:
    """Return the cues for genericity, genus and number. No word has angle brackets."""
    return [f"<{feature}>" for feature in (*_FEATURES[class_], number)]


def ndl_words(shards: list[Path], nouns: Iterable[str], settings: Ndl) -> WordView:
    """View the corpus in lower case, with each form of these nouns as the noun itself."""
    nouns = sorted(set(nouns))
    index = index_of(nouns)

    def spell(form: str) -> str:
        reading = index.read(form)
        return reading.noun if reading else form.lower()

    return WordView(shards, settings, spell, replace={noun: noun for noun in nouns})


class CorpusEvents:
    """Every sampled mention's sentence without its `hidden` words, and a sample of the others."""

    def __init__(
        self,
        corpus: WordView,
        sample: pd.DataFrame,
        settings: Ndl,
        seed: int,
        hidden: Hidden | None = None,
    ) -> None:
        self._settings, self._corpus = settings, corpus
        self._first_sentence: dict[tuple[int, int], int] = {}
        total = 0
        for number, shard in enumerate(map(Shard, corpus.shards)):
            for block, size in enumerate(shard.block_sizes):
                self._first_sentence[number, block] = total
                total += size
        self._event_of_sentence = self._draw(total, self._sentences_of(sample), seed)
        self._n_events = int(self._event_of_sentence.max(initial=-1)) + 1
        pairs = zip(*self._read(sample, hidden or {}), strict=True)
        words, features = (np.sort(np.concatenate(each)) for each in pairs)
        (event, cue), (feature_event, feature) = _unpack(words), _unpack(features)

        # With the frequent words' rows side by side in memory, learning takes a fifth less time.
        names = list(self._corpus.types)
        counts = np.bincount(cue, minlength=len(names))
        commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        self.words = [names[word] for word in commonest]
        """The most frequent first. A word's place here is its id as a cue and as an outcome."""
        self.types = Types((word, place) for place, word in enumerate(self.words))
        ids = np.empty(len(names), np.int32)
        for old in np.unique(feature):
            ids[old] = self.types[names[old]]
        ids[commonest] = np.arange(len(commonest))
        self._noun_features = _pack(feature_event, ids[feature])
        self._words = Sentences.from_lengths(ids[cue], np.bincount(event, minlength=self._n_events))
        self._n_outcomes = min(len(commonest), settings.max_outcomes)
        self._outcomes = self._words.where(self._words.ids < self._n_outcomes)

    def events_of(self, mentions: pd.DataFrame) -> Ids:
        return np.asarray(self._event_of_sentence[self._sentences_of(mentions)], np.int64)

    def events(self, places: Ids, features: Ids) -> Events:
        """Return the events, with a row of `features` as further cues in each of these places."""
        labels = _pack(places[:, None], features).ravel()
        event, feature = _unpack(_distinct(np.append(labels, self._noun_features)))
        cues, outcomes = _extended(self._words, event, feature), self._outcomes
        outcome_cues = self.outcomes(features)
        if self._settings.features_as_outcomes:
            outcomes = _extended(outcomes, event, np.searchsorted(outcome_cues, feature))
        n_outcomes = len(outcome_cues)
        return Events(
            cues.ids, cues.bounds, outcomes.ids, outcomes.bounds, len(self.types), n_outcomes
        )

    def outcomes(self, features: Ids) -> Ids:
        """Return the outcomes of the events with these features, as their rising ids as cues."""
        words = np.arange(self._n_outcomes)
        if not self._settings.features_as_outcomes:
            return words
        return np.append(words, np.union1d(features, _unpack(self._noun_features)[1]))

    def _sentences_of(self, mentions: pd.DataFrame) -> Ids:
        blocks = zip(mentions["shard"], mentions["block"], strict=True)
        firsts = np.array([self._first_sentence[block] for block in blocks], np.int64)
        return np.asarray(firsts + mentions["row"].to_numpy(np.int64))

    def _draw(self, total: int, labelled: Ids, seed: int) -> NDArray[np.int32]:
        """Each sentence's place among the events, or -1."""
        random, labelled = np.random.default_rng(seed), np.unique(labelled)
        # These two arrays are all that grows with the corpus, so they are kept narrow.
        others = np.delete(np.arange(total, dtype=np.int32), labelled)
        random.shuffle(others)
        others = others[: max(self._settings.max_events - len(labelled), 0)]
        chosen = np.sort(np.append(labelled, others))
        if self._settings.order == "random":
            chosen = random.permutation(chosen)
        places = np.full(total, -1, np.int32)
        places[chosen] = np.arange(len(chosen))
        return places

    def _read(self, sample: pd.DataFrame, hidden: Hidden) -> Iterator[tuple[Ids, Ids]]:
        """Yield each block's words by event, and the genus and number of its other nouns."""
        tagged = self._settings.features_on == "nouns"
        columns = [*self._corpus.columns, *(["noun_features"] if tagged else [])]
        for number, shard in enumerate(map(Shard, self._corpus.shards)):
            for block_number, block in enumerate(shard.blocks(columns)):
                words = self._corpus.aligned(number, block)
                first = self._first_sentence[number, block_number]
                event = self._event_of_sentence[first + words.sentence_of_tokens()]
                own = sample[(sample["shard"] == number) & (sample["block"] == block_number)]
                for mention, row in own["row"].items() if hidden else []:
                    self._corpus.hide(words[row], hidden[mention][row])
                kept = (event >= 0) & (words.ids != LEFT_OUT)
                features = np.zeros(0, np.int64)
                if tagged:
                    kinds = Sentences.from_column(block["noun_features"]).ids * kept
                    kinds[words.bounds[own["row"]] + own["token"].to_numpy()] = 0
                    cues = np.array(
                        [[self._corpus.types[f"<{f}>"] for f in n] for n in NOUN_FEATURES]
                    )
                    features = _pack(event[kinds > 0, None], cues[kinds[kinds > 0]]).ravel()
                yield _distinct(_pack(event[kept], words.ids[kept])), _distinct(features)


def _extended(sentences: Sentences, places: Ids, ids: Ids) -> Sentences:
    """Add each id to the sentence in its place. The places must be sorted."""
    lengths = sentences.lengths + np.bincount(places, minlength=len(sentences))
    return Sentences.from_lengths(
        np.insert(sentences.ids, sentences.bounds[places + 1], ids), lengths
    )


def _distinct(numbers: Ids) -> Ids:
    """Do what `np.unique` does, whose hash table is much slower when few numbers repeat."""
    numbers = np.sort(numbers)
    return np.asarray(numbers[np.diff(numbers, prepend=-1) > 0])


def _pack(events: NDArray[np.integer], cues: NDArray[np.integer]) -> Ids:
    return np.asarray((events.astype(np.int64) << _CUE_BITS) + cues, np.int64)


def _unpack(pairs: Ids) -> tuple[Ids, Ids]:
    return pairs >> _CUE_BITS, pairs & (2**_CUE_BITS - 1)
