"""A few rows of NDL, learned again and again while some labels change their places.

Where the outcomes are cues too, present in the same events, a cue's row is its column after
learning the events backwards. So no outcome has to be summed, as `learn_rows` must. All but
the labels is prepared once.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from genuslab.vectors.ndl import (
    Events,
    as_bits,
    check_convergence,
    check_ids,
    finite,
    occurrences,
    without_single_cues,
)
from genuslab.vectors.ndl.walk import WIDTH, Weights, new_block, walk

Numbers = NDArray[np.int64]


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
    """
    for given in (outcomes, wanted, labels):
        check_ids(given, events.n_cues)
    check_ids(places, len(events))
    cues = occurrences(events.cues, events.cue_bounds, events.n_cues)
    if cues[:, np.unique(labels)].nnz:
        raise ValueError("a label is among the cues that stay")
    blocks = [wanted[start : start + WIDTH] for start in range(0, len(wanted), WIDTH)]
    unlabelled = [as_bits(cues[:, block]) for block in blocks]

    needed = np.zeros(events.n_cues, bool)
    needed[outcomes] = needed[labels] = True
    (ids, bounds), rows = without_single_cues(events.cues, events.cue_bounds, needed)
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
        check_convergence(lengths + np.bincount(labelled, minlength=len(lengths)), rate)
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
        yield finite(found, rate).T
