"""Weights for a sparse table of counts, words by contexts. An empty cell stays empty."""

import numpy as np
from scipy import sparse


def weighted(counts: sparse.csr_array, weighting: str, smoothing: float) -> sparse.csr_array:
    if weighting == "ppmi":
        return ppmi(counts, smoothing)
    if weighting == "probability":
        return probabilities(counts)
    return counts.log1p() if weighting == "log" else counts


def probabilities(counts: sparse.csr_array) -> sparse.csr_array:
    """P(context | word)."""
    table = counts.astype(np.float32)
    table.data /= (
        (counts @ np.ones(counts.shape[1])).astype(np.float32).repeat(np.diff(table.indptr))
    )
    return table


def ppmi(counts: sparse.csr_array, smoothing: float = 1) -> sparse.csr_array:
    """max(0, log(P(context | word) / P(context))), with P(context) from counts ** smoothing."""
    table = probabilities(counts)
    if not table.nnz:
        return table
    # Summed in float64: float32 stops counting at 16 million.
    contexts = (np.ones(counts.shape[0]) @ counts) ** smoothing
    table.data /= (contexts / contexts.sum()).astype(np.float32)[table.indices]
    np.log(table.data.clip(min=1, out=table.data), out=table.data)
    table.eliminate_zeros()
    return table
