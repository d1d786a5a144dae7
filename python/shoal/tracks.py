"""Animals through time, whether a tracker or a simulation recorded them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _track_sources
from ._arguments import Floats, finite_number, positive
from ._sightings import Sightings
from .errors import InputError
from .topology import Topology

if TYPE_CHECKING:
    import pandas as pd


def column_choices(columns: Mapping[str, str] | None, **named: str | None) -> dict[str, str]:
    if not isinstance(columns, Mapping | None):
        raise InputError('`columns` must be a dict, such as {"velocity.x": "u"}')
    chosen = {**(columns or {}), **{field: name for field, name in named.items() if name is not None}}
    for field, name in chosen.items():
        if not (isinstance(field, str) and isinstance(name, str)):
            raise InputError(f"the column for `{field}` must be given by its name, as text, not {name!r}")
    return chosen


class Tracks:
    """Where each animal was in each frame.

    Make one with `read`, `from_frame`, `from_array` or `Simulation.record`.

    Velocities are those that were given. Otherwise each is the change to the next recorded frame, the
    shortest way round, over the time between them: in seconds if `fps` is known, and else in frames. It is
    NaN if the animal is not in that frame.
    """

    def __init__(
        self, sightings: Sightings, fps: float | None = None, topology: Topology | None = None
    ) -> None:
        if not isinstance(sightings, Sightings):
            raise InputError("make tracks with Tracks.read, Tracks.from_frame or Tracks.from_array")
        if not isinstance(topology, Topology | None):
            raise InputError(f"`topology` must be a shoal.Topology, not {topology!r}")
        self._seen = sightings
        self._fps = None if fps is None else positive("fps", fps)
        self._topology = topology or Topology()

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        fps: float | None = None,
        topology: Topology | None = None,
        frame: str | None = None,
        id: str | None = None,
        x: str | None = None,
        y: str | None = None,
        z: str | None = None,
        columns: Mapping[str, str] | None = None,
        breed: str | None = None,
    ) -> Tracks:
        """From a tracker's table, or from a file of `shoal run --agents`.

        `frame`, `id`, `x`, `y` and `z` name the columns, where the file leaves them unclear, and "" means
        that none is to be taken. `columns` does the same for "velocity.x" and its like. `breed` picks one of
        a trajectory's. `fps` takes the place of a frame rate that the file's comments state.
        """
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"`path` must be that of a file, not {type(path).__name__}")
        chosen = column_choices(columns, frame=frame, id=id, x=x, y=y, z=z)
        sightings, stated_fps = _track_sources.from_file(path, chosen, breed)
        return cls(sightings, stated_fps if fps is None else fps, topology)

    @classmethod
    def from_frame(
        cls,
        table: pd.DataFrame,
        *,
        fps: float | None = None,
        topology: Topology | None = None,
        frame: str | None = None,
        id: str | None = None,
        x: str | None = None,
        y: str | None = None,
        z: str | None = None,
        columns: Mapping[str, str] | None = None,
        breed: str | None = None,
    ) -> Tracks:
        """From a DataFrame, whose columns are understood as those of a file are."""
        import pandas as pd  # which is slow to load, and which the command never needs

        if not isinstance(table, pd.DataFrame):
            raise InputError(f"`table` must be a DataFrame, not {type(table).__name__}")
        chosen = column_choices(columns, frame=frame, id=id, x=x, y=y, z=z)
        return cls(_track_sources.from_table(table, chosen, breed), fps, topology)

    @classmethod
    def from_array(
        cls,
        positions: ArrayLike,
        *,
        fps: float | None = None,
        topology: Topology | None = None,
        velocities: ArrayLike | None = None,
        frames: ArrayLike | None = None,
        ids: ArrayLike | None = None,
    ) -> Tracks:
        """From an array of the shape (frames, animals, 2 or 3), in which NaN or a mask is a gap.

        `frames` and `ids` label its first two axes, which otherwise count from 0.
        """
        return cls(_track_sources.from_array(positions, velocities, frames, ids), fps, topology)

    @property
    def frames(self) -> NDArray[Any]:
        """Those that were recorded, in ascending order."""
        return self._seen.frames.copy()

    @property
    def ids(self) -> NDArray[Any]:
        """Of the animals that were ever seen."""
        return self._seen.ids.copy()

    @property
    def fps(self) -> float | None:
        """The frames in a second, if that is known."""
        return self._fps

    @property
    def topology(self) -> Topology:
        """The world that the measures obey."""
        return self._topology

    def to_frame(self) -> pd.DataFrame:
        """A row for each animal in each frame: `frame`, `id`, `x`, `y`, `velocity.x` and so on."""
        return self._table(0, len(self._seen.frames))

    def at(self, frame: float) -> pd.DataFrame:
        """The rows of one frame, which `Simulation(load=...)` takes."""
        frames = self._seen.frames.astype(np.float64)
        place = int(np.searchsorted(frames, finite_number("frame", frame)))
        if place == len(frames) or frames[place] != frame:
            _native.refuse_frame(frame, frames)
        return self._table(place, place + 1)

    def between(self, first: float | None = None, last: float | None = None) -> Tracks:
        """The frames from `first` to `last`, both included, such as to leave out a burn-in."""
        frames = self._seen.frames
        start = 0 if first is None else int(np.searchsorted(frames, finite_number("first", first)))
        end = (
            len(frames)
            if last is None
            else int(np.searchsorted(frames, finite_number("last", last), "right"))
        )
        return Tracks(self._seen.cut(start, max(start, end), self._velocities), self._fps, self._topology)

    @cached_property
    def _velocities(self) -> Floats:
        seen = self._seen
        if seen.velocities is not None:
            return seen.velocities
        frames_in_unit_time = 1 if self._fps is None else seen.times_in_a_second or self._fps
        intervals = np.diff(seen.frames.astype(np.float64)) / frames_in_unit_time
        animals = _native.Animals(self._topology._native, seen.positions, seen.positions, seen.starts)
        return animals.velocities(seen.animals, intervals).reshape(seen.positions.shape)

    def _table(self, first: int, end: int) -> pd.DataFrame:
        import pandas as pd  # which is slow to load, and which the command never needs

        seen = self._seen
        rows = slice(seen.starts[first], seen.starts[end])
        columns: dict[str, Any] = {
            "frame": np.repeat(seen.frames[first:end], np.diff(seen.starts[first : end + 1])),
            "id": seen.ids[seen.animals[rows]],
        }
        for prefix, vectors in (("", seen.positions), ("velocity.", self._velocities)):
            columns |= {prefix + "xyz"[axis]: part for axis, part in enumerate(vectors[rows].T)}
        return pd.DataFrame(columns | {name: cells[rows] for name, cells in seen.others.items()})

    def __repr__(self) -> str:
        animals, frames = len(self._seen.ids), len(self._seen.frames)
        return (
            f"<shoal.Tracks: {animals} animal{'s' * (animals != 1)} in {frames} frame{'s' * (frames != 1)}>"
        )
