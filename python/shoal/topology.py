"""The shape of a world, and searches in it."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Floats, finite, floats, in_3d, points, whole
from ._columns import split_lists
from .errors import InputError

Edge = Literal["open", "clamp", "wrap", "bounce", "reflect", "offset_reflect"]


class Topology:
    """Bounds and an edge rule for each axis, and a way to measure distance.

    Axes beyond `bounds` are unbounded, so `Topology()` is plain space. `edges` is one rule, or one for each
    axis. `distance` is "euclidean", "euclidean_squared", "manhattan" or "chebyshev". Positions are arrays of
    shape (n, 2) or (n, 3).
    """

    def __init__(
        self,
        bounds: Sequence[tuple[float, float]] = (),
        edges: Edge | Sequence[Edge] = "clamp",
        *,
        distance: str = "euclidean",
        search_radius: float | None = None,
    ) -> None:
        rules = [edges] * len(bounds) if isinstance(edges, str) else list(edges)
        if len(bounds) > 3 or len(rules) != len(bounds):
            raise InputError("a topology has up to three bounds, and an edge for each")
        ends = floats("bounds", bounds).tolist()
        axes = [(low, high, str(rule)) for (low, high), rule in zip(ends, rules, strict=True)]
        self._native = _native.topology((axes, distance, search_radius, True))

    @classmethod
    def torus(cls, *size: float, distance: str = "euclidean") -> Topology:
        """From the origin to `size`, with opposite edges joined."""
        return cls([(0, side) for side in size], "wrap", distance=distance)

    @classmethod
    def from_globals(cls, given: str | os.PathLike[str] | Mapping[str, Any]) -> Topology:
        """From a HASH globals.json, or a dict of what it holds."""
        if isinstance(given, Mapping):
            text = json.dumps(given if "topology" in given else {"topology": given}, indent=1, default=_plain)
            for number in ("-Infinity", "Infinity"):
                text = text.replace(f" {number}", f' "{number}"')
            native, notes = _native.read_globals(text.encode(), "globals")
        else:
            native, notes = _native.read_globals(Path(given).read_bytes(), os.fspath(given))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return cls._wrapping(native)

    @classmethod
    def _wrapping(cls, native: _native.Topology) -> Topology:
        made = cls()
        made._native = native
        return made

    def neighbors(self, positions: ArrayLike, radius: ArrayLike | None = None) -> list[NDArray[np.int64]]:
        """For each row, the other rows at most `radius` away, in ascending order.

        `radius` is one number or one for each row, and is the topology's search radius by default.
        """
        spots = points("positions", positions)
        reach = self._native.parts()[2] if radius is None else radius
        if reach is None:
            raise InputError("this topology has no search radius, so give a `radius`")
        radii = floats("radius", reach)
        if radii.shape not in ((), (len(spots),)) or not (radii >= 0).all():
            raise InputError("`radius` must be 0 or more: one number, or one for each position")
        found, counts = self._native.neighbors(in_3d(spots), np.full(len(spots), radii))
        return split_lists(found, counts.tolist())

    def nearest(self, positions: ArrayLike, k: int = 1) -> NDArray[np.int64]:
        """For each row, its `k` nearest others, nearest first; all of them if there are fewer."""
        spots = points("positions", positions)
        count = min(whole("k", k), max(len(spots) - 1, 0))
        return self._native.nearest(in_3d(spots), count)[0].reshape(len(spots), count)

    def voronoi(self, positions: ArrayLike) -> list[NDArray[np.int64]]:
        """For each row, the other rows whose Voronoi cells share an edge with its own, in ascending order.

        Positions must be 2D, and distance Euclidean. Cells go across seams, and hard edges clip them. Cells
        that touch only at a point are not neighbours. Rows on one spot are each other's, and share the rest.
        """
        spots = points("positions", positions)
        if spots.shape[1] != 2:
            raise InputError(f"Voronoi neighbours need 2D `positions`, of shape (n, 2), not {spots.shape}")
        found, counts = self._native.voronoi(in_3d(spots))
        return split_lists(found, counts.tolist())

    def offset(self, start: ArrayLike, end: ArrayLike) -> Floats:
        """The shortest way from `start` to `end`, which are points or arrays of them."""
        starts, ends = np.broadcast_arrays(finite("start", start), finite("end", end))
        rows = [in_3d(points("start and end", np.atleast_2d(side))) for side in (starts, ends)]
        return self._native.offsets(*rows).reshape(-1, 3)[:, : starts.shape[-1]].reshape(starts.shape)

    def distance(self, start: ArrayLike, end: ArrayLike) -> Floats:
        """The length of `offset`, by the topology's measure."""
        gaps = np.abs(self.offset(start, end))
        metric = self._native.parts()[1]
        if metric in ("manhattan", "chebyshev"):
            return np.asarray(gaps.sum(-1) if metric == "manhattan" else gaps.max(-1))
        squares = (gaps**2).sum(-1)
        return np.asarray(np.sqrt(squares) if metric == "euclidean" else squares)

    def place(self, positions: ArrayLike) -> Floats:
        """Where positions end up once the edges have had their say."""
        spots = points("positions", positions)
        return self._native.place(in_3d(spots)).reshape(-1, 3)[:, : spots.shape[1]]

    def __getstate__(self) -> _native.TopologyParts:
        return self._native.parts()

    def __setstate__(self, parts: _native.TopologyParts) -> None:
        self._native = _native.topology(parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Topology) and self._native.parts() == other._native.parts()

    def __hash__(self) -> int:
        return hash(tuple(self._native.parts()[0]))

    def __repr__(self) -> str:
        axes, distance, radius, _ = self._native.parts()
        bounds, edges = [axis[:2] for axis in axes], [axis[2] for axis in axes]
        return f"Topology({bounds}, {edges}, distance={distance!r}, search_radius={radius})"


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic) and not np.ma.is_masked(value):
        return value.tolist()
    raise InputError(f"the globals cannot hold {value!r}")
