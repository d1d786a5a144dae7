"""The fields of a breed of links, and the ways to give it other links."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import floats
from ._attributes import field_named, warn_of_unused
from ._graphs import GraphLoader, graph_of
from .agents import Agents, Encoded
from .errors import InputError, warn

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

# An earlier pair wins, so beside `end1` and `end2` a column `source` is a field.
_NAMES_OF_ENDS = [("end1", "end2"), ("source", "target"), ("from", "to")]


def _ends_and_others(edges: Any) -> tuple[Any, Any, dict[Any, Any]]:
    if not hasattr(edges, "keys"):
        pairs = floats("edges", edges)
        if pairs.shape != (0,) and (pairs.ndim != 2 or pairs.shape[1] != 2):
            raise InputError(f"`edges` must be a table, or have the shape (n, 2), not {pairs.shape}")
        pairs = pairs.reshape(-1, 2)
        return pairs[:, 0], pairs[:, 1], {}
    columns = dict(edges.items())
    names = {str(name).lower(): name for name in columns}
    for first, second in _NAMES_OF_ENDS:
        if first in names and second in names:
            return columns.pop(names[first]), columns.pop(names[second]), columns
    raise InputError(
        f"`edges` needs the columns `end1` and `end2`, or `source` and `target`, not {[*columns]}"
    )


def _plain(column: Any) -> Any:
    """A Series of lists or vectors holds objects, of which NumPy makes no array until they are in a list."""
    return list(column) if getattr(column, "dtype", None) == np.dtype(object) and np.ndim(column) else column


class Links(Agents):
    """Fields as NumPy arrays, as for pets. Links are in id order.

    `end1` and `end2` are the ids of pets. They cannot be assigned, but all the links can be replaced.
    """

    _breed: _native.LinkBreed
    _pets: Mapping[str, Agents]

    def __init__(
        self,
        run: _native.Run,
        lock: contextlib.AbstractContextManager[object],
        breed: _native.LinkBreed,
        pets: Mapping[str, Agents],
    ) -> None:
        super().__init__(run, lock, breed.name)
        ends = {name: each for name, each in pets.items() if name in breed.end1 + breed.end2}
        vars(self).update(_breed=breed, _pets=ends)

    @property
    def is_directed(self) -> bool:
        """Whether a link leads from its `end1` to its `end2`."""
        return self._breed.is_directed

    def to_networkx(self) -> nx.Graph[int]:
        """A Graph, or a DiGraph, whose nodes are the ids of all the pets that these links could join.

        Nodes and edges have the columns of `to_frame` as attributes, and nodes have their `breed` too.
        """
        with self._lock:
            return graph_of(self)

    def replace(self, edges: pd.DataFrame | Mapping[str, Any] | ArrayLike) -> None:
        """Removes these links, and makes one for each row. They get new ids, and defaults for other fields.

        `edges` is an array of pairs of pets' ids, or a DataFrame or dict with the columns `end1` and `end2`
        (or `source` and `target`) and any fields. A column that is no field gives a ModelWarning, and so do
        rows that repeat a pair or join a pet to itself. After an InputError nothing has changed.
        """
        first, second, others = _ends_and_others(edges)
        ends = {"end1": floats("end1", first).copy(), "end2": floats("end2", second).copy()}
        if ends["end1"].ndim != 1 or ends["end1"].shape != ends["end2"].shape:
            shapes = " and ".join(str(end.shape) for end in ends.values())
            raise InputError(f"`end1` and `end2` need one id for each link, not the shapes {shapes}")
        size = len(ends["end1"])
        columns = Encoded(ends, {})
        unused = []
        for name, values in others.items():
            if field := field_named(self, name):
                columns.add(self._encode(field, _plain(values), (size,)))
            elif name != "id":
                unused.append(name)
        with self._lock:
            idle = self._run.replace_links(self._table, *columns, size)
        warn_of_unused("columns", unused)
        if idle:
            warn(f"{idle} of {size} rows made no link, since they repeat a pair or join a pet to itself")

    def replace_from_networkx(
        self,
        graph: nx.Graph[Any],
        *,
        ids: Mapping[Any, int] | None = None,
        make_pets: bool | str = False,
    ) -> dict[Hashable, int]:
        """Removes these links, and makes one for each edge. Returns the id of each node's pet.

        The nodes are pets' ids, unless `ids` gives the id for each. With `make_pets`, the pets are replaced
        too, by one for each node in the graph's order. Where the ends may be of several breeds, give one's
        name as `make_pets`, or give each node the attribute `breed`, or `bipartite` (0 for `end1`).

        Attributes of nodes and edges set the fields of their names, and `pos` sets the position. The others
        give a ModelWarning, as do references, which are not loaded. An undirected graph gives a directed
        breed a link each way. After an InputError nothing has changed.
        """
        with self._lock:
            return GraphLoader(self, graph).load(ids, make_pets)

    @property
    def _has_position(self) -> bool:
        return False
