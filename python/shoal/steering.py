"""Which way each animal wants to go. Add the result to a velocity, limit the speed, and move.

Masked threats and food are left out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Floats, check_pairs, finite, in_3d, points, present_points, radius_of, whole
from .topology import Topology


class Steering(NamedTuple):
    """A row for each animal. `steer` is the weighted sum of the unit vectors `sep`, `ali` and `coh`.

    `n` counts its neighbours, and `near` those that pushed it.
    """

    steer: Floats
    sep: Floats
    ali: Floats
    coh: Floats
    n: NDArray[np.int64]
    near: NDArray[np.int64]


def school(
    positions: ArrayLike,
    velocities: ArrayLike | None = None,
    perceive: float = 0.12,
    k: int | None = None,
    sep_radius: float | None = None,
    sep: float = 1.5,
    ali: float = 1.0,
    coh: float = 1.0,
    topology: Topology | None = None,
) -> Steering:
    """Reynolds' three rules, for every row at once.

    Neighbours are those strictly closer than `perceive`, or else the `k` nearest. Of them, those strictly
    closer than `sep_radius` push; by default that is 0.45 of `perceive`.
    """
    spots = points("positions", positions)
    given = np.zeros_like(spots) if velocities is None else velocities
    motion = points("velocities", given, width=spots.shape[1])
    check_pairs(spots, motion)
    values = (topology or Topology())._native.school(
        in_3d(spots),
        in_3d(motion),
        radius_of("perceive", perceive),
        None if k is None else whole("k", k),
        None if sep_radius is None else radius_of("sep_radius", sep_radius),
        finite("the weights", [sep, ali, coh]).tolist(),
    )
    parts = values.reshape(-1, 5, 3)
    steer, apart, along, closer = (parts[:, n, : spots.shape[1]].copy() for n in range(4))
    return Steering(
        steer, apart, along, closer, parts[:, 4, 0].astype(np.int64), parts[:, 4, 1].astype(np.int64)
    )


def flee(
    positions: ArrayLike, threats: ArrayLike, radius: float = np.inf, topology: Topology | None = None
) -> Floats:
    """For each row, the unit vector away from the threats within `radius`; the nearer count for more."""
    spots = points("positions", positions)
    others = present_points("threats", threats, width=spots.shape[1])
    ways = (topology or Topology())._native.steer_by(
        in_3d(spots), in_3d(others), radius_of("radius", radius), True
    )
    return ways.reshape(-1, 3)[:, : spots.shape[1]]


def forage(positions: ArrayLike, food: ArrayLike, topology: Topology | None = None) -> Floats:
    """For each row, the unit vector to the nearest food, or zero if there is none."""
    spots = points("positions", positions)
    others = present_points("food", food, width=spots.shape[1])
    ways = (topology or Topology())._native.steer_by(in_3d(spots), in_3d(others), None, False)
    return ways.reshape(-1, 3)[:, : spots.shape[1]]
