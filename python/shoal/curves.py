"""Measures that pool all the frames of Tracks, or take the plain arrays of one, and give a curve or a map.

Tracks stand for both positions and velocities. A bin holds the distances from its edge up to, but not
including, the next. A `topology` takes the place of that of the Tracks.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Floats, finite, positive, whole
from ._measured import bin_edges, measured, middles, without_velocities
from .errors import InputError
from .topology import Topology
from .tracks import Tracks

if TYPE_CHECKING:
    import pandas as pd


def _curve(name: str, values: Floats, edges: Floats) -> pd.Series[float]:
    import pandas as pd  # which is slow to load, and which the command never needs

    return pd.Series(values, middles("r", edges), name=name)


def _listed(name: str, given: ArrayLike) -> Floats:
    values = np.atleast_1d(finite(name, given))
    if values.ndim != 1:
        raise InputError(f"`{name}` must be a list of numbers, not of the shape {values.shape}")
    return np.ascontiguousarray(values)


def pair_correlation(
    positions: Tracks | ArrayLike, edges: ArrayLike, topology: Topology | None = None
) -> pd.Series[float]:
    """g(r): the pairs at each distance, over those of a random scatter in the same world.

    That world is the topology's, with its edges and seams. Where it has no bounds, it is the box that just
    holds the animals of all frames.
    """
    bins = bin_edges(edges)
    return _curve("g", measured(positions, None, topology).animals.pair_correlation(bins), bins)


def velocity_correlation(
    positions: Tracks | ArrayLike,
    velocities: ArrayLike | None = None,
    edges: ArrayLike | None = None,
    topology: Topology | None = None,
) -> pd.Series[float]:
    """Cavagna's C(r), where u is a velocity less the mean of its frame.

    It is the mean of u_i . u_j over the pairs in each bin, over the mean of u . u. An empty bin has NaN.
    """
    velocities, edges, topology = without_velocities(positions, velocities, edges, topology)
    bins = bin_edges(edges)
    group = measured(positions, velocities, topology, needs_velocities=True)
    return _curve("C", group.animals.velocity_correlation(bins), bins)


def correlation_length(
    positions: Tracks | ArrayLike,
    velocities: ArrayLike | None = None,
    edges: ArrayLike | None = None,
    topology: Topology | None = None,
) -> float:
    """Where C(r) first falls to zero, interpolated between the middles of its bins; NaN if it never does."""
    velocities, edges, topology = without_velocities(positions, velocities, edges, topology)
    curve = velocity_correlation(positions, velocities, edges, topology)
    return _native.first_zero(np.asarray(curve, dtype=np.float64), bin_edges(edges))


def neighbor_map(
    positions: Tracks | ArrayLike,
    velocities: ArrayLike | None = None,
    reach: float | None = None,
    bins: int | None = None,
    topology: Topology | None = None,
    *,
    density: bool = False,
) -> pd.DataFrame:
    """Counts the neighbours within `reach` of each moving animal, as it sees them when it faces up.

    There are that many `bins` a side, or 40. The rows go from behind to ahead, and the columns from left to
    right. In 3D the view is from above the animal's back. `density` gives the neighbours per animal and
    unit of area.
    """
    import pandas as pd

    velocities, reach, bins, topology = without_velocities(positions, velocities, reach, bins, topology)
    radius, side = positive("reach", reach), whole("bins", 40 if bins is None else bins, 1, 2048)
    counts, viewers = measured(positions, velocities, topology, needs_velocities=True).animals.neighbor_map(
        radius, side
    )
    edges = np.linspace(-radius, radius, side + 1)
    table = pd.DataFrame(counts.reshape(side, side), middles("y", edges), middles("x", edges))
    return table / (viewers * (2 * radius / side) ** 2) if density else table


def msd(tracks: Tracks | ArrayLike, lags: ArrayLike, topology: Topology | None = None) -> pd.Series[float]:
    """The mean squared displacement over each lag, which counts recorded frames. Seams are unwrapped."""
    import pandas as pd

    steps = np.array([whole("lags", lag) for lag in _listed("lags", lags).tolist()], dtype=np.int64)
    group = measured(tracks, None, topology)
    if group.tracks is None:
        raise InputError("`msd` needs Tracks, or an array of the shape (frames, animals, 2 or 3)")
    return pd.Series(
        group.animals.msd(group.tracks._seen.animals, steps), pd.Index(steps, name="lag"), name="msd"
    )


def number_fluctuations(
    tracks: Tracks | ArrayLike, sizes: ArrayLike, topology: Topology | None = None
) -> pd.DataFrame:
    """The `mean` and the standard deviation, `sd`, of the count of animals in boxes with each size of side.

    The boxes tile the world of `pair_correlation` from its low corner, and only whole ones count. In a random
    scatter, `sd` grows as the square root of `mean`.
    """
    import pandas as pd

    sides = np.array([positive("sizes", size) for size in _listed("sizes", sizes).tolist()], dtype=np.float64)
    values = measured(tracks, None, topology).animals.number_fluctuations(sides)
    return pd.DataFrame(values.reshape(-1, 2), pd.Index(sides, name="size"), ["mean", "sd"])
