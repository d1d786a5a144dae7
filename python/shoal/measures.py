"""Measures of a group, and of each animal in it, in every frame of Tracks or for the plain arrays of one.

An animal that lacks what a measure needs is left out. In a plain array, a mask says which those are. Of no
animals, each measure but the count is NaN. A `topology` takes the place of that of the Tracks.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Floats, radius_of
from ._measured import measured, without_velocities
from .topology import Topology
from .tracks import Tracks

if TYPE_CHECKING:
    import pandas as pd


@overload
def polarization(velocities: Tracks) -> pd.Series[float]: ...
@overload
def polarization(velocities: ArrayLike) -> float: ...
def polarization(velocities: Tracks | ArrayLike) -> Any:
    """The length of the mean unit velocity: 0 in disorder, and 1 in line."""
    plain = None if isinstance(velocities, Tracks) else velocities
    group = measured(velocities, plain, None, needs_velocities=True, name="velocities")
    return group.by_frame("polarization", group.animals.polarization())


@overload
def centroid(positions: Tracks, topology: Topology | None = None) -> pd.DataFrame: ...
@overload
def centroid(positions: ArrayLike, topology: Topology | None = None) -> Floats: ...
def centroid(positions: Tracks | ArrayLike, topology: Topology | None = None) -> Any:
    """The mean position; on a wrapped axis, the circular mean."""
    group = measured(positions, None, topology)
    centres = group.animals.centroids().reshape(-1, 3)[:, : group.width]
    if group.tracks is None:
        return centres[0]
    import pandas as pd  # which is slow to load, and which the command never needs

    return pd.DataFrame(centres, pd.Index(group.tracks.frames, name="frame"), list("xyz"[: group.width]))


@overload
def milling(
    positions: Tracks, *, topology: Topology | None = None, signed: bool = False
) -> pd.Series[float]: ...
@overload
def milling(
    positions: ArrayLike, velocities: ArrayLike, topology: Topology | None = None, *, signed: bool = False
) -> float: ...
def milling(
    positions: Tracks | ArrayLike,
    velocities: ArrayLike | None = None,
    topology: Topology | None = None,
    *,
    signed: bool = False,
) -> Any:
    """1 when all circle the centroid one way, and near 0 when they do not.

    If it is `signed`, it is positive from the x axis towards the y axis. In 3D, that is the part about z.
    """
    velocities, topology = without_velocities(positions, velocities, topology)
    group = measured(positions, velocities, topology, needs_velocities=True)
    rotations = group.animals.rotations().reshape(-1, 3)
    return group.by_frame("milling", rotations[:, 2] if signed else np.linalg.norm(rotations, axis=1))


@overload
def cluster_count(positions: Tracks, radius: float, topology: Topology | None = None) -> pd.Series[int]: ...
@overload
def cluster_count(positions: ArrayLike, radius: float, topology: Topology | None = None) -> int: ...
def cluster_count(positions: Tracks | ArrayLike, radius: float, topology: Topology | None = None) -> Any:
    """The groups that steps of at most `radius` hold together."""
    group = measured(positions, None, topology)
    labels = group.animals.cluster_labels(radius_of("radius", radius))
    has_rows = np.diff(group.starts) > 0
    counts = np.zeros(len(has_rows), dtype=np.int64)
    counts[has_rows] = np.maximum.reduceat(labels, group.starts[:-1][has_rows].astype(np.intp)) + 1
    return group.by_frame("cluster_count", counts)


@overload
def cluster_labels(positions: Tracks, r: float, topology: Topology | None = None) -> pd.Series[int]: ...
@overload
def cluster_labels(positions: ArrayLike, r: float, topology: Topology | None = None) -> NDArray[np.int64]: ...
def cluster_labels(positions: Tracks | ArrayLike, r: float, topology: Topology | None = None) -> Any:
    """Each animal's group, of those that steps of at most `r` hold together.

    In each frame they count from 0, in the order of their first animals. A masked animal has -1.
    """
    group = measured(positions, None, topology)
    return group.by_animal("cluster", group.animals.cluster_labels(radius_of("r", r)))


@overload
def nearest_distances(positions: Tracks, topology: Topology | None = None) -> pd.Series[float]: ...
@overload
def nearest_distances(positions: ArrayLike, topology: Topology | None = None) -> Floats: ...
def nearest_distances(positions: Tracks | ArrayLike, topology: Topology | None = None) -> Any:
    """From each animal to its nearest neighbour. It is NaN for one that is alone, or masked."""
    group = measured(positions, None, topology)
    return group.by_animal("nearest_distance", group.animals.nearest_distances())
