"""Placing labels beside points so that they cover neither each other nor a point."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.float64]

LETTER, LINE, DOT = 7.0, 14.0, 8.0


def place_labels(points: Pixels, labels: list[str], size: tuple[int, int]) -> Pixels:
    """Each label's centre: the nearest free place within the frame. Earlier labels choose first."""
    angles = np.radians([0, 180, 90, 270, 30, 150, 210, 330, 60, 120, 240, 300])
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    steps = np.arange(0, max(size), LINE / 2)[:, None, None]
    centres, halves = points, np.full(points.shape, DOT / 2)
    for point, label in zip(points, labels, strict=True):
        half = np.array([LETTER * len(label), LINE]) / 2
        tries = (point + ring * (half + DOT * 0.75 + steps)).reshape(-1, 2)
        covered = (np.abs(tries[:, None] - centres) < half + halves).all(axis=2).sum(axis=1)
        outside = ((tries < half) | (tries > size - half)).any(axis=1)
        best = tries[np.lexsort([covered, outside])[0]]
        centres, halves = np.vstack([centres, best]), np.vstack([halves, half])
    return centres[len(points) :]


def nearest_edges(points: Pixels, centres: Pixels, labels: list[str]) -> Pixels:
    """Where a line from each point meets its label."""
    halves = np.array([[LETTER * len(label), LINE] for label in labels]) / 2
    return np.asarray(np.clip(points, centres - halves, centres + halves))
