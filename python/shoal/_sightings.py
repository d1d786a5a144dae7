"""The rows of some tracks, sorted by frame and then by animal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Floats
from ._columns import as_type
from .errors import warn

if TYPE_CHECKING:
    import pandas as pd

Places = NDArray[np.uint32]
Cells = Union[NDArray[Any], "pd.api.extensions.ExtensionArray"]


class Order(NamedTuple):
    """As src/tracks/sightings.hpp has it."""

    frames: Floats
    ids: Floats
    starts: Places
    rows: Places
    animals: Places


@dataclass(frozen=True)
class Sightings:
    frames: NDArray[Any]
    ids: NDArray[Any]
    starts: Places  # each frame's first row, and then the count of rows
    animals: Places  # each row's place in `ids`
    positions: Floats
    velocities: Floats | None  # None unless they were given
    others: dict[str, Cells]
    times_in_a_second: float | None  # if `frames` are times

    def cut(self, first: int, end: int, velocities: Floats) -> Sightings:
        """Some of the frames. They keep their velocities, since those of the last need the frame after it."""
        rows = slice(self.starts[first], self.starts[end])
        present, animals = np.unique(self.animals[rows], return_inverse=True)
        return replace(
            self,
            frames=self.frames[first:end],
            ids=self.ids[present],
            starts=self.starts[first : end + 1] - self.starts[first],
            animals=animals.astype(np.uint32),
            positions=self.positions[rows],
            velocities=velocities[rows],
            others={name: cells[rows] for name, cells in self.others.items()},
        )


def _whole_if_possible(values: Floats) -> NDArray[Any]:
    are_whole = (values == np.floor(values)).all() and (np.abs(values) < 2**63).all()
    return values.astype(np.int64) if are_whole else values


def _side_by_side(columns: Sequence[Floats], rows: Places) -> Floats:
    return _native.gather_rows([np.ascontiguousarray(each) for each in columns], rows).reshape(
        -1, len(columns)
    )


def _velocities_in(motion: Mapping[str, Floats], axes: str, rows: Places) -> Floats | None:
    names = [f"velocity.{axis}" for axis in axes]
    if not any(name in motion for name in names):
        return None
    if lacking := [name for name in names if name not in motion]:
        warn(f"there is no column for `{lacking[0]}`, so all velocities are worked out from the positions")
        return None
    velocities = _side_by_side([motion[name] for name in names], rows)
    velocities[np.isinf(velocities)] = np.nan
    return velocities


def _free_name(name: str, taken: Mapping[str, object]) -> str:
    """A column that was passed over must not be mistaken later for the one that was chosen."""
    while name in taken or _native.names_a_role(name):
        name = f"other.{name}"
    return name


def sightings_of(
    order: Order,
    names: NDArray[Any] | None,
    motion: Mapping[str, Floats],
    others: Sequence[tuple[str, Cells]],
    times_in_a_second: float | None = None,
) -> Sightings:
    """`motion` has `x`, `y` and any `z` and velocities. If there are `names`, the ids are places in them."""
    axes = "xyz" if "z" in motion else "xy"
    kept: dict[str, Cells] = {}
    for name, cells in others:
        kept[_free_name(name, kept)] = cells[order.rows]
    return Sightings(
        frames=_whole_if_possible(order.frames),
        ids=_whole_if_possible(order.ids) if names is None else names[order.ids.astype(np.int64)],
        starts=order.starts,
        animals=order.animals,
        positions=_side_by_side([motion[axis] for axis in axes], order.rows),
        velocities=_velocities_in(motion, axes, order.rows),
        others=kept,
        times_in_a_second=times_in_a_second,
    )


def without_flat_height(motion: dict[str, Floats]) -> dict[str, Floats]:
    """Some trackers write a `z` of 0 for a flat film."""
    is_flat = "z" in motion and not motion["z"].any()
    return {name: values for name, values in motion.items() if not (is_flat and name.endswith("z"))}


def cells_of(column: _native.Column) -> Cells:
    import pandas as pd  # which is slow to load, and which the command never needs

    _, kind, choices, values = column
    if kind != "choice":
        return as_type(kind, values)
    codes = np.nan_to_num(values, nan=-1).astype(np.int64)
    words = [choice.lower() for choice in choices]
    if set(words) <= {"true", "false"} and (codes >= 0).all():
        return np.asarray(np.array([word == "true" for word in words], dtype=np.bool_)[codes])
    return pd.Categorical.from_codes(codes, pd.Index(choices))
