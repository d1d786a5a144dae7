"""Pets' measures of a group, for plain arrays. Of no animals, each but the count is NaN.

An animal is left out if any of its values is masked.
"""

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Floats, check_pairs, in_3d, masked_points, present_points, radius_of
from .topology import Topology


def _mean(rows: Floats) -> Floats:
    return np.asarray(rows.mean(axis=0)) if len(rows) else np.full(rows.shape[1], np.nan)


def _units(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(np.divide(rows, lengths, out=np.zeros_like(rows), where=lengths > 1e-9))


def polarization(velocities: ArrayLike) -> float:
    """The length of the mean unit velocity: 0 in disorder, and 1 in line."""
    return float(np.linalg.norm(_mean(_units(present_points("velocities", velocities)))))


def centroid(positions: ArrayLike, topology: Topology | None = None) -> Floats:
    """The mean position; on a wrapped axis, the circular mean."""
    spots = present_points("positions", positions)
    centre = _mean(spots)
    for axis, (low, high, edge) in enumerate((topology or Topology())._native.parts()[0][: len(centre)]):
        if edge == "wrap" and len(spots):
            turns = np.exp(2j * np.pi * (spots[:, axis] - low) / (high - low))
            centre[axis] = low + np.angle(turns.mean()) / (2 * np.pi) % 1 * (high - low)
    return centre


def milling(positions: ArrayLike, velocities: ArrayLike, topology: Topology | None = None) -> float:
    """1 when all circle the centroid one way, and near 0 when they do not."""
    spots, has_position = masked_points("positions", positions)
    motion, has_velocity = masked_points("velocities", velocities, width=spots.shape[1])
    check_pairs(spots, motion)
    has_both = has_position & has_velocity
    spots, motion = spots[has_both], motion[has_both]
    if not len(spots):
        return np.nan
    outwards = (topology or Topology()).offset(centroid(spots, topology), spots)
    spins = np.cross(in_3d(_units(outwards)), in_3d(_units(motion)))
    return float(np.linalg.norm(spins.mean(axis=0)))


def cluster_count(positions: ArrayLike, radius: float, topology: Topology | None = None) -> int:
    """The groups that steps of at most `radius` hold together."""
    spots = in_3d(present_points("positions", positions))
    return (topology or Topology())._native.count_clusters(spots, radius_of("radius", radius))
