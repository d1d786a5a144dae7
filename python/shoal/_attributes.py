"""Setting fields from the attributes of nodes and edges, which some may have and others lack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._columns import split_lists
from .agents import Agents, Encoded
from .errors import InputError, warn


def field_named(agents: Agents, name: object) -> str | None:
    """The field, or part of one, that a column or an attribute sets."""
    if not isinstance(name, str):
        return None
    spellings = [name, name.removeprefix("field."), name.lower(), *(["position"] if name == "pos" else [])]
    for spelling in spellings:
        try:
            agents._columns_of(spelling)
        except KeyError:
            continue
        return None if spelling in ("id", "end1", "end2") else spelling
    return None


def warn_of_unused(things: str, names: Iterable[object]) -> None:
    if listed := ", ".join(f"`{name}`" for name in dict.fromkeys(names)):
        warn(f"these {things} were not loaded: {listed}")


class Attributes:
    """The attributes of some agents. They are all checked here, so that `write` cannot fail half way."""

    def __init__(self, agents: Agents, kind: str, owners: Mapping[Hashable, Mapping[Any, Any]]) -> None:
        """`owners` has the attributes of each node or edge, which is the `kind`."""
        self._agents, self._kind = agents, kind
        self._owners = list(owners)
        self._given: list[tuple[list[int], Encoded]] = []  # with the places of the owners that have it
        self.unused: list[object] = []

        by_name: dict[object, dict[int, Any]] = defaultdict(dict)
        for place, attributes in enumerate(owners.values()):
            for name, value in attributes.items():
                by_name[name][place] = value
        for name, values in by_name.items():
            field = field_named(agents, name)
            if field and agents._column(agents._columns_of(field)[0]).kind != "id":
                self._given.append((list(values), self._encode(field, values)))
            elif name != "id":
                self.unused.append(name)
        self._check_axes()

    def write(self, rows: NDArray[np.intp]) -> None:
        """`rows` has each owner's place among the agents."""
        run, table = self._agents._run, self._agents._table
        changed = Encoded({}, {})
        for places, given in self._given:
            for column, values in given.values.items():
                present = changed.values.get(column, run.field(table, column))
                if column not in given.lengths:
                    present.reshape(len(self._agents), -1)[rows[places]] = values.reshape(len(places), -1)
                    changed.values[column] = present
                    continue
                lists = split_lists(present, changed.lengths.get(column) or run.lengths(table, column))
                for row, each in zip(rows[places], split_lists(values, given.lengths[column]), strict=True):
                    lists[row] = each
                changed.values[column] = np.concatenate(lists)
                changed.lengths[column] = [len(each) for each in lists]
        run.set_fields(table, *changed)

    def _encode(self, field: str, values: dict[int, Any]) -> Encoded:
        try:
            return self._checked(field, list(values.values()))
        except InputError:
            # Only now is it worth going one by one, to name the owner.
            for place, value in values.items():
                try:
                    self._checked(field, [value])
                except InputError as error:
                    raise InputError(f"the {self._kind} {self._owners[place]!r}: {error}") from None
            raise

    def _checked(self, field: str, values: list[Any]) -> Encoded:
        agents = self._agents
        columns = agents._columns_of(field)
        encoded = agents._encode(field, values, (len(values),))
        # Unlike an assignment, one attribute is never spread over the parts of a vector or an array.
        shape = agents._shape_of(columns, ())
        if not encoded.lengths and np.shape(values)[1:] != shape:
            raise InputError(f"`{field}` needs the shape {shape}, not {np.shape(values)[1:]}")
        for column, numbers in encoded.values.items():
            is_bad = np.isnan(numbers)
            if agents._column(column).kind == "boolean":
                is_bad = ~np.isin(numbers, (0, 1))
            elif agents._has_position and column in ("x", "y", "z", "heading"):
                is_bad = ~np.isfinite(numbers)
            if is_bad.any():
                raise InputError(f"`{column}` cannot be {numbers[is_bad][0]}")
        return encoded

    def _check_axes(self) -> None:
        """The parts of a list of vectors may come as `trail.x` and `trail.y`, but only together."""
        lengths = {
            column: (places, each) for places, given in self._given for column, each in given.lengths.items()
        }
        for column, own in lengths.items():
            for axis in self._agents._columns_of(column.split(".")[0]):
                if lengths.get(axis) != own:
                    raise InputError(f"`{column}` needs `{axis}`, with lists of the same lengths")
