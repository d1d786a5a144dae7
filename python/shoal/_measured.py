"""What a measure is given, whether that is Tracks or plain arrays, and the shape of what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Floats, check_pairs, finite, masked_points, points, with_gaps
from .errors import InputError
from .topology import Topology
from .tracks import Tracks

if TYPE_CHECKING:
    import pandas as pd

MOST_BINS = 10_000


@dataclass(frozen=True)
class Measured:
    animals: _native.Animals
    width: int
    starts: NDArray[np.uint32]
    tracks: Tracks | None  # None for the plain arrays of one frame

    def by_frame(self, name: str, values: NDArray[Any]) -> Any:
        import pandas as pd  # which is slow to load, and which the command never needs

        if self.tracks is None:
            return values.item()
        return pd.Series(values, pd.Index(self.tracks.frames, name="frame"), name=name)

    def by_animal(self, name: str, values: NDArray[Any]) -> Any:
        import pandas as pd

        if self.tracks is None:
            return values
        seen = self.tracks._seen
        frame_of = np.repeat(np.arange(len(seen.frames)), np.diff(seen.starts))
        codes: Any = [frame_of, seen.animals]
        index = pd.MultiIndex([pd.Index(seen.frames), pd.Index(seen.ids)], codes, names=["frame", "id"])
        return pd.Series(values, index, name=name)


def _with_nan(name: str, given: ArrayLike, width: int | None = None) -> Floats:
    if isinstance(given, np.ndarray) and not np.ma.is_masked(given):
        return np.ascontiguousarray(points(name, given, width=width))
    rows, is_present = masked_points(name, given, width=width)
    return np.ascontiguousarray(np.where(is_present[:, None], rows, np.nan))


def _of_tracks(tracks: Tracks, topology: Topology | None, needs_velocities: bool) -> Measured:
    if topology is not None and topology != tracks.topology:
        tracks = Tracks(tracks._seen, tracks.fps, topology)
    seen = tracks._seen
    velocities = tracks._velocities if needs_velocities else seen.positions
    animals = _native.Animals(tracks.topology._native, seen.positions, velocities, seen.starts)
    return Measured(animals, seen.positions.shape[1], seen.starts, tracks)


def measured(
    positions: Tracks | ArrayLike,
    velocities: ArrayLike | None,
    topology: Topology | None,
    *,
    needs_velocities: bool = False,
    name: str = "positions",
) -> Measured:
    """An array of the shape (frames, animals, 2 or 3) is taken as `Tracks.from_array` takes it."""
    if not isinstance(topology, Topology | None):
        raise InputError(f"`topology` must be a shoal.Topology, not {topology!r}")
    if isinstance(positions, Tracks):
        return _of_tracks(positions, topology, needs_velocities)
    if (positions if isinstance(positions, np.ndarray) else with_gaps(name, positions)).ndim == 3:
        return _of_tracks(
            Tracks.from_array(positions, velocities=velocities, topology=topology), None, needs_velocities
        )
    if needs_velocities and velocities is None:
        raise InputError("plain `positions` need `velocities` too")

    spots = _with_nan(name, positions)
    motion = spots if velocities is None else _with_nan("velocities", velocities, spots.shape[1])
    check_pairs(spots, motion)
    starts = np.array([0, len(spots)], dtype=np.uint32)
    return Measured(
        _native.Animals((topology or Topology())._native, spots, motion, starts), spots.shape[1], starts, None
    )


def without_velocities(positions: object, velocities: Any, *rest: Any) -> list[Any]:
    """Tracks stand for two arguments, so those that follow them without a name come one place early."""
    if not isinstance(positions, Tracks) or velocities is None:
        return [velocities, *rest]
    free = next((place for place, given in enumerate(rest) if given is None), None)
    if free is None:
        raise InputError("Tracks have their own velocities, so leave `velocities` out")
    return [None, velocities, *rest[:free], *rest[free + 1 :]]


def bin_edges(given: ArrayLike | None) -> Floats:
    example = "such as numpy.linspace(0, 20, 41)"
    if given is None:
        raise InputError(f"give the `edges` of the bins of distance, {example}")
    edges = np.ascontiguousarray(finite("edges", given))
    if edges.ndim != 1 or len(edges) < 2 or edges[0] < 0 or (np.diff(edges) <= 0).any():
        raise InputError(f"`edges` must be two or more distances that rise from 0 or more, {example}")
    if len(edges) > MOST_BINS + 1:
        raise InputError(f"`edges` make {len(edges) - 1} bins, and a curve has at most {MOST_BINS}")
    return edges


def middles(name: str, edges: Floats) -> pd.Index[float]:
    import pandas as pd

    return pd.Index((edges[:-1] + edges[1:]) / 2, name=name)
