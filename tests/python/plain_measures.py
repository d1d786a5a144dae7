"""The measures as plain NumPy over all pairs, for the tests to hold Shoal's to."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import connected_components


@dataclass
class World:
    sides: np.ndarray
    wraps: np.ndarray

    def shortest(self, offsets):
        return offsets - np.where(self.wraps, self.sides * np.round(offsets / self.sides), 0)

    def offsets(self, positions):
        return self.shortest(positions[None] - positions[:, None])

    def distances(self, positions):
        return np.linalg.norm(self.offsets(positions), axis=2)


def present(*arrays):
    has_all = np.logical_and.reduce([np.isfinite(each).all(axis=1) for each in arrays])
    return [each[has_all] for each in arrays]


def units(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def velocities(world, positions, interval):
    changes = world.shortest(np.diff(positions, axis=0)) / interval
    return np.concatenate([changes, np.full_like(positions[:1], np.nan)])


def centroid(world, positions):
    angles = np.angle(np.exp(2j * np.pi * positions / world.sides).mean(axis=0))
    return np.where(world.wraps, angles / (2 * np.pi) % 1 * world.sides, positions.mean(axis=0))


def rotation(world, positions, velocities):
    outwards = units(world.shortest(positions - centroid(world, positions)))
    pad = ((0, 0), (0, 3 - positions.shape[1]))
    return np.cross(np.pad(outwards, pad), np.pad(units(velocities), pad)).mean(axis=0)


def nearest_distances(world, positions):
    return (world.distances(positions) + np.diag(np.full(len(positions), np.inf))).min(axis=1)


def cluster_labels(world, positions, radius):
    return connected_components(world.distances(positions) <= radius)[1]


def chance_within(world, radius):
    """For a radius up to half the shortest side. Each hard axis weighs an offset by (1 - |x| / side)."""
    dimensions = len(world.sides)
    weights = np.poly(1 / world.sides[~world.wraps]) if not world.wraps.all() else [1]
    total = 0
    for count, weight in enumerate(weights):
        # The integral, over the unit ball, of the product of that many coordinates' sizes.
        moment = math.pi ** ((dimensions - count) / 2) / math.gamma((dimensions + count) / 2 + 1)
        total += weight * moment * radius ** (dimensions + count)
    return total / world.sides.prod()


def pair_correlation(world, frames, edges):
    counts, pairs = 0, 0
    for (positions,) in map(present, frames):
        distances = world.distances(positions)[np.triu_indices(len(positions), 1)]
        counts, pairs = counts + np.histogram(distances, edges)[0], pairs + len(distances)
    return counts / pairs / np.diff(chance_within(world, edges))


def velocity_correlation(world, frames, speeds, edges):
    products, counts, squares = 0, 0, []
    for positions, velocities in map(present, frames, speeds):
        if len(positions):
            fluctuations = velocities - velocities.mean(axis=0)
            pairs = np.triu_indices(len(positions), 1)
            distances = world.distances(positions)[pairs]
            products += np.histogram(distances, edges, weights=(fluctuations @ fluctuations.T)[pairs])[0]
            counts += np.histogram(distances, edges)[0]
            squares.extend((fluctuations**2).sum(axis=1))
    return products / counts / np.mean(squares)


def neighbor_map(world, frames, speeds, reach, bins):
    seen = []
    for positions, velocities in zip(frames, speeds, strict=True):
        offsets, distances = world.offsets(positions), world.distances(positions)
        for viewer in np.flatnonzero(np.isfinite(velocities).all(axis=1)):
            ahead = units(velocities[[viewer]])[0]
            right = units(np.array([[ahead[1], -ahead[0], 0][: len(ahead)]]))[0]
            near = offsets[viewer, (distances[viewer] <= reach) & (np.arange(len(positions)) != viewer)]
            seen.extend(zip(near @ ahead, near @ right, strict=True))
    return np.histogram2d(*np.transpose(seen), bins, [(-reach, reach)] * 2)[0]


def msd(unwrapped, lag):
    return np.nanmean(((unwrapped[lag:] - unwrapped[: len(unwrapped) - lag]) ** 2).sum(axis=2))


def number_fluctuation(world, frames, size):
    edges = [np.arange(side // size + 1) * size for side in world.sides]
    counts = [np.histogramdd(present(positions)[0], edges)[0] for positions in frames]
    return np.mean(counts), np.std(counts)
