"""Times one update of the sparse KL factorisation against scikit-learn's, on one thread.

    python benchmarks/factorisation.py MODEL.npz [--pos noun] [--factors 200] [--updates 3]

The matrix is a latent model's words by dependency features. Both start from the same weights in
float32. Neither time includes setting up: scikit-learn's is a long run less a short one.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from sklearn.decomposition import non_negative_factorization
from threadpoolctl import threadpool_limits

from genuslab.config.workbench import LatentWeighting
from genuslab.workbench.substitutes.space import read_space
from genuslab.workbench.substitutes.training import Table, random_start


def peer(matrix, start, updates):
    began = time.process_time()
    w, h, _ = non_negative_factorization(
        matrix,
        start.words.copy(),
        start.features.T.copy(),
        n_components=start.words.shape[1],
        init="custom",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=updates,
        tol=0,
    )
    return w, h, time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", type=Path)
    parser.add_argument("--pos", default="noun")
    parser.add_argument("--factors", type=int, default=LatentWeighting().factors)
    parser.add_argument("--updates", type=int, default=3)
    options = parser.parse_args()
    matrix = read_space(options.model, options.pos).vectors
    matrix = matrix[:, matrix.sum(axis=0) > 0]
    start = random_start((matrix.shape[0], 0, matrix.shape[1]), options.factors, seed=0)

    *_, short = peer(matrix, start, 1)
    w, _, long = peer(matrix, start, 1 + options.updates)
    theirs = (long - short) / options.updates

    table = Table(matrix)
    table.update(start.words, start.features)  # compiles
    began = time.process_time()
    for _ in range(options.updates):
        table.update(start.words, start.features)
    ours = (time.process_time() - began) / options.updates

    print(f"{matrix.shape[0]:,} x {matrix.shape[1]:,}, {matrix.nnz:,} values")
    print(
        f"an update: {ours:.3f} s, scikit-learn {theirs:.3f} s, {theirs / ours:.1f} times as fast"
    )
    difference = np.linalg.norm(start.words - w) / np.linalg.norm(w)
    print(f"relative difference of the words' weights: {difference:.1e}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
