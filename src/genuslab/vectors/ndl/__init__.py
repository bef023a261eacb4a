# mypy: disable-error-code="untyped-decorator"
"""Naive discriminative learning: Rescorla-Wagner weights from cues to outcomes.

For each event, every outcome o and each of the event's cues c:
`w[c, o] += rate * (present(o) - sum of w[c', o] over the event's cues c')`.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from numbers import Real

import numba
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from genuslab.config.models import NdlModel
from genuslab.errors import UserError, suggestion
from genuslab.files.limits import machine_memory
from genuslab.progress import track
from genuslab.vectors.ndl.walk import WIDTH, Bounds, Ids, Weights, new_block, walk

Numbers = NDArray[np.int64]
Event = tuple[Iterable[str], Iterable[str]]

EVENT_FORM = 'Give each event as (cues, outcomes), such as (["die", "Ärztin"], ["feminine"]).'


@dataclass(frozen=True, eq=False)
class Events:
    """Event i has the distinct ids `cues[cue_bounds[i] : cue_bounds[i + 1]]`; outcomes likewise."""

    cues: Ids
    cue_bounds: Bounds
    outcomes: Ids
    outcome_bounds: Bounds
    n_cues: int
    n_outcomes: int

    def __post_init__(self) -> None:
        # The compiled loops check no index, so a wrong one would silently spoil other weights.
        if len(self.cue_bounds) != len(self.outcome_bounds):
            raise ValueError("cues and outcomes differ in their number of events")
        _check(self.cues, self.cue_bounds, self.n_cues)
        _check(self.outcomes, self.outcome_bounds, self.n_outcomes)

    def __len__(self) -> int:
        return len(self.cue_bounds) - 1


def _check(ids: Ids, bounds: Bounds, size: int) -> None:
    if not len(bounds) or bounds[0] != 0 or bounds[-1] != len(ids) or (np.diff(bounds) < 0).any():
        raise ValueError(f"bounds must rise from 0 to {len(ids)}")
    _check_ids(ids, size)
    if not _firsts(ids, bounds, size).all():
        raise ValueError("an id is repeated within an event")


def _check_ids(ids: NDArray[np.integer], size: int) -> None:
    if len(ids) and (ids.dtype.kind not in "iu" or ids.min() < 0 or ids.max() >= size):
        raise ValueError(f"ids must be integers from 0 to {size - 1}")


def _firsts(ids: Ids, bounds: Bounds, size: int) -> NDArray[np.bool_]:
    """Mark the ids that are the first of their value in their event."""
    firsts = np.empty(len(ids), bool)
    _mark_firsts(ids, bounds, np.full(size, -1), firsts)
    return firsts


@numba.njit
def _mark_firsts(ids: Ids, bounds: Bounds, last_event: Bounds, firsts: NDArray[np.bool_]) -> None:
    for event in range(len(bounds) - 1):
        for at in range(bounds[event], bounds[event + 1]):
            firsts[at] = last_event[ids[at]] != event
            last_event[ids[at]] = event


class _Numbering:
    """Collects one side of the events, and numbers its strings in order of first occurrence."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self._number = self.numbers.__getitem__
        self._ids: list[int] = []
        self._bounds = [0]

    def add(self, words: Iterable[str]) -> None:
        if isinstance(words, str):
            raise TypeError(f"{words!r:.60} is a string, not a list of strings")
        # No Python code runs for a single word.
        self._ids.extend(map(self._number, words))
        self._bounds.append(len(self._ids))

    def distinct(self) -> tuple[Ids, Bounds]:
        """Return the ids without an event's repeats, and where each event's begin."""
        ids = np.fromiter(self._ids, np.int32, len(self._ids))
        bounds = np.array(self._bounds, np.int64)
        firsts = _firsts(ids, bounds, len(self.numbers))
        return ids[firsts], bounds - np.searchsorted(np.flatnonzero(~firsts), bounds)

    def names(self) -> list[str]:
        for name in self.numbers:
            if not isinstance(name, str):
                raise UserError(f"The cue or outcome {name!r:.60} is not a string. {EVENT_FORM}")
        return list(self.numbers)


def number_events(events: Iterable[Event]) -> tuple[Events, list[str], list[str]]:
    """Turn events into ids, and list the names of the cues and outcomes. Repeats count once."""
    cues, outcomes = _Numbering(), _Numbering()
    for place, event in enumerate(events):
        try:
            event_cues, event_outcomes = event
            cues.add(event_cues)
            outcomes.add(event_outcomes)
        except (TypeError, ValueError) as error:
            raise UserError(f"events[{place}] is {event!r:.80}: {error}. {EVENT_FORM}") from None
    numbered = Events(
        *cues.distinct(), *outcomes.distinct(), len(cues.numbers), len(outcomes.numbers)
    )
    return numbered, cues.names(), outcomes.names()


DEFAULT_RATE = NdlModel().rate


def ndl_weights(
    events: Iterable[Event], rate: float = DEFAULT_RATE, cues: Iterable[str] | None = None
) -> pd.DataFrame:
    """Learn Rescorla-Wagner weights, one event after another, starting from zero.

    Args:
        events: Pairs (cues, outcomes), each a list of strings. A generator will do.
            A string that is repeated among an event's cues, or its outcomes, counts once.
        rate: The learning rate, alpha times beta. Lambda is 1. The rate times the number of
            cues must stay below 2 in every event, or learning diverges.
        cues: Learn only these rows, in this order. They equal those of the full matrix up to
            rounding, and take far less time and memory.

    Returns:
        float32 weights, cues by outcomes, both in order of first occurrence.
        `attrs` holds the `rate`, the number of `events`, and how `repeats` were treated.
    """
    _check_rate(rate)  # before a generator is used up
    if isinstance(cues, str):
        raise UserError(f'cues is one string. Give a list, such as cues=["{cues}"].')
    numbered, cue_names, outcome_names = number_events(events)
    if not len(numbered):
        raise UserError("There are no events. If they come from a generator, it may be used up.")
    if cues is None:
        rows, weights = cue_names, learn_matrix(numbered, rate)
    else:
        rows = list(cues)
        weights = learn_rows(numbered, rate, _cue_ids(rows, cue_names))
    table = pd.DataFrame(
        weights, pd.Index(rows, name="cue"), pd.Index(outcome_names, name="outcome"), copy=False
    )
    table.attrs = {"rate": float(rate), "events": len(numbered), "repeats": "count once"}
    return table


def _cue_ids(wanted: list[str], names: list[str]) -> list[int]:
    ids = {name: number for number, name in enumerate(names)}
    for cue in wanted:
        if not isinstance(cue, str) or cue not in ids:
            raise UserError(
                f"The cue {cue!r} occurs in no event. "
                f"Correct it or leave it out of cues.{suggestion(str(cue), names)}"
            )
    return [ids[cue] for cue in wanted]


def learn_matrix(events: Events, rate: float) -> Weights:
    """Learn all weights, cues by outcomes. Outcomes are independent, and so go in blocks."""
    _check_convergence(np.diff(events.cue_bounds), rate)
    weights = _allocate(events.n_cues, events.n_outcomes)
    columns = _occurrences(events.outcomes, events.outcome_bounds, events.n_outcomes).tocsc()

    def learn(start: int, stop: int) -> None:
        block, present = new_block(events.n_cues), _as_bits(columns[:, start:stop])
        walk(events.cues, events.cue_bounds, present, rate, False, block)
        weights[:, start:stop] = _finite(block, rate)[:, : stop - start]

    _in_blocks(learn, events.n_outcomes)
    return weights


def learn_rows(events: Events, rate: float, wanted: ArrayLike) -> Weights:
    """Learn the rows of `learn_matrix` for the wanted cue ids, without learning the others.

    Learning is linear. If the events are learned from the last to the first, with a wanted cue
    as the outcome, each event's step is what its own outcomes add to that cue's final row.
    """
    _check_convergence(np.diff(events.cue_bounds), rate)
    ids = np.asarray(wanted)
    _check_ids(ids, events.n_cues)
    weights = _allocate(len(ids), events.n_outcomes)
    columns = _occurrences(events.cues, events.cue_bounds, events.n_cues)[:, ids].tocsc()
    cues, rows = _without_single_cues(events.cues, events.cue_bounds, np.zeros(events.n_cues, bool))

    def learn(start: int, stop: int) -> None:
        block, present = new_block(events.n_outcomes), _as_bits(columns[:, start:stop])
        sums = events.outcomes, events.outcome_bounds, block
        walk(*cues, present, rate, True, new_block(rows.max(initial=-1) + 1), sums)
        weights[start:stop] = _finite(block, rate).T[: stop - start]

    _in_blocks(learn, len(ids))
    return weights


def _occurrences(ids: Ids, bounds: Bounds, size: int) -> sparse.csr_array:
    """Make a table of events by ids. With narrow bounds, SciPy takes the ids as they are."""
    narrow = bounds.astype(np.int32) if bounds[-1] < 2**31 else bounds
    return sparse.csr_array((np.ones(len(ids), bool), ids, narrow), (len(bounds) - 1, size))


def _as_bits(columns: sparse.csc_array) -> NDArray[np.uint64]:
    """Give each event a number in which bit k is set if the event has column k."""
    return np.asarray(columns @ (np.uint64(1) << np.arange(columns.shape[1], dtype=np.uint64)))


def _without_single_cues(
    ids: Ids, bounds: Bounds, needed: NDArray[np.bool_]
) -> tuple[tuple[Ids, Bounds], Ids]:
    """Drop the cues of only one event, unless `needed`. Give each old id's new one, or -1.

    A cue of one event predicts nothing there, so no other weight depends on it. Half of a
    corpus's words are such cues.
    """
    kept = needed | (np.bincount(ids, minlength=len(needed)) > 1)
    rows = np.where(kept, kept.cumsum() - 1, -1).astype(np.int32)
    new = rows[ids]
    return (new[new >= 0], bounds - np.searchsorted(np.flatnonzero(new < 0), bounds)), rows


def _in_blocks(learn: Callable[[int, int], None], total: int) -> None:
    """Learn in threads. Blocks share no sums, so the number of threads changes no result."""
    starts = range(0, total, WIDTH)
    # Python's threads, unlike numba's own, allow progress, Ctrl-C and a later fork.
    with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:
        blocks = pool.map(lambda start: learn(start, min(start + WIDTH, total)), starts)
        for _ in track(blocks, "Learning", len(starts)):
            pass


def _check_rate(rate: object) -> None:
    if not isinstance(rate, Real) or not 0 < float(rate) < math.inf:
        raise UserError(
            f"The rate is {rate!r}. Give a finite number above 0, such as {DEFAULT_RATE}."
        )


def _check_convergence(lengths: NDArray[np.int64], rate: float) -> None:
    """Refuse too high a rate: an event multiplies its own error by 1 - rate * cues."""
    _check_rate(rate)
    longest = int(lengths.max(initial=0))
    if rate * longest >= 2:
        raise UserError(
            f"Learning would diverge at the rate {rate:g}: the longest event has {longest:,} cues, "
            f"and the rate times the cues must stay below 2. Lower the rate to under "
            f"{2 / longest:g}, or split long events."
        )


def _finite(weights: Weights, rate: float) -> Weights:
    if not np.isfinite(weights).all():
        raise UserError(f"Learning diverged at the rate {rate:g}. Lower the rate.")
    return weights


def _allocate(rows: int, outcomes: int) -> Weights:
    """Make room for weights. The system would grant too much, and end the process later."""
    needed = 4 * int(rows) * int(outcomes)
    limit = machine_memory() / 2
    if needed > limit:
        raise UserError(
            f"Weights for {rows:,} cues and {outcomes:,} outcomes take {needed / 1e9:,.1f} GB. "
            f"The limit is {limit / 1e9:,.1f} GB, half of this computer's memory. "
            "Ask for only the rows that you need with cues=[...], or use fewer outcomes."
        )
    return np.empty((rows, outcomes), np.float32)


def shuffled_rows(
    events: Events,
    outcomes: Numbers,
    rate: float,
    wanted: Numbers,
    places: Numbers,
    labels: Numbers,
    orders: Iterable[Numbers],
) -> Iterator[Weights]:
    """For each order, learn the wanted rows with `labels[order][n]` added to event `places[n]`.

    The events' own outcomes are not read. `outcomes` are cues, and may be labels. An event may
    have several places, and a label that it gets twice counts once.

    Where the outcomes are cues too, present in the same events, a cue's row is its column after
    learning the events backwards. So no outcome has to be summed, as `learn_rows` must. All but
    the labels is prepared once.
    """
    for given in (outcomes, wanted, labels):
        _check_ids(given, events.n_cues)
    _check_ids(places, len(events))
    cues = _occurrences(events.cues, events.cue_bounds, events.n_cues)
    if cues[:, np.unique(labels)].nnz:
        raise ValueError("a label is among the cues that stay")
    blocks = [wanted[start : start + WIDTH] for start in range(0, len(wanted), WIDTH)]
    unlabelled = [_as_bits(cues[:, block]) for block in blocks]

    needed = np.zeros(events.n_cues, bool)
    needed[outcomes] = needed[labels] = True
    (ids, bounds), rows = _without_single_cues(events.cues, events.cue_bounds, needed)
    # Each place gets a slot at the end of its event, and a spare cue that no other event has.
    by_event = np.argsort(places, kind="stable")
    places, spare = places[by_event], rows.max(initial=-1) + 1 + np.arange(len(places))
    slots = bounds[places + 1] + np.arange(len(places))
    ids = np.insert(ids, bounds[places + 1], spare)
    bounds = bounds + np.searchsorted(places, np.arange(len(bounds)))
    weights, lengths = new_block(rows.max(initial=-1) + 1 + len(spare)), np.diff(events.cue_bounds)

    for order in orders:
        shuffled = labels[order][by_event]
        distinct = np.unique(places * events.n_cues + shuffled, return_index=True)[1]
        labelled, shuffled = places[distinct], shuffled[distinct]
        _check_convergence(lengths + np.bincount(labelled, minlength=len(lengths)), rate)
        ids[slots] = spare
        ids[slots[distinct]] = rows[shuffled]
        found = np.empty((len(outcomes), len(wanted)), np.float32)
        for number, block in enumerate(blocks):
            present = unlabelled[number].copy()
            for bit in np.flatnonzero(np.isin(block, labels)).tolist():
                present[labelled[shuffled == block[bit]]] |= np.uint64(1 << bit)
            weights.fill(0)
            walk(ids, bounds, present, rate, True, weights)
            found[:, number * WIDTH :][:, :WIDTH] = weights[rows[outcomes], : len(block)]
        yield _finite(found, rate).T
