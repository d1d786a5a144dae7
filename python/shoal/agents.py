"""The fields of a breed, of the patches, or of a model's memory."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Floats, floats, refuse_masked
from .errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class Agents:
    """Fields as NumPy arrays: `boids.position`, or `boids["nest-scent"]`, or `boids.nest_scent`.

    Reading gives a copy, so assign a whole field to change it: `boids.velocity *= 2`. Pets are in id order.
    Patches are indexed [row, column] from the bottom left. A vector's parts are the last axis. An enum's
    values are text, and a reference is an id, or -1.
    """

    _run: _native.Run
    _lock: contextlib.AbstractContextManager[object]
    _table: str
    _columns: dict[str, tuple[str, list[str]]]

    def __init__(self, run: _native.Run, lock: contextlib.AbstractContextManager[object], table: str) -> None:
        with lock:
            columns = {name: (kind, choices) for name, kind, choices in run.layout(table)}
        vars(self).update(_run=run, _lock=lock, _table=table, _columns=columns)

    @property
    def fields(self) -> list[str]:
        """Their names."""
        names = dict.fromkeys(column.split(".")[0] for column in self._columns)
        return [*names, "position"] if self._is_breed else list(names)

    def to_frame(self) -> pd.DataFrame:
        """A row for each agent, and a column for each field or part of a vector."""
        import pandas as pd  # which is slow to load, and which the command never needs

        with self._lock:
            return pd.DataFrame({column: self._read(column).ravel() for column in self._columns})

    def __len__(self) -> int:
        return int(np.prod(self._shape))

    def __getitem__(self, name: str) -> NDArray[Any]:
        with self._lock:
            parts = [self._read(column) for column in self._columns_of(name)]
        return np.stack(parts, axis=-1) if len(parts) > 1 else parts[0]

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        with self._lock:
            columns = self._columns_of(name)
            shape = self._shape if len(columns) == 1 else (*self._shape, len(columns))
            numbers = self._numbers(columns[0], values)
            try:
                rows = np.broadcast_to(numbers, shape).reshape(-1, len(columns))
            except ValueError:
                raise InputError(f"`{name}` needs the shape {shape}, not {numbers.shape}") from None
            self._run.set_fields(self._table, {column: rows[:, n].copy() for n, column in enumerate(columns)})

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __setattr__(self, name: str, values: ArrayLike) -> None:
        try:
            self[name] = values
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name.replace("-", "_") for name in self.fields)]

    def __repr__(self) -> str:
        return f"<shoal.Agents: {len(self)} {self._table}>"

    @property
    def _is_breed(self) -> bool:
        return "id" in self._columns

    @property
    def _shape(self) -> tuple[int, ...]:
        with self._lock:
            if self._is_breed:
                return self._run.field(self._table, "id").shape
            return tuple(reversed(self._run.patch_grid())) if self._table == "patches" else ()

    def _columns_of(self, name: str) -> list[str]:
        for spelling in (name, name.replace("_", "-")):
            is_position = spelling == "position" and self._is_breed
            wanted = list("xyz") if is_position else [spelling, *(f"{spelling}.{axis}" for axis in "xyz")]
            if found := [column for column in wanted if column in self._columns]:
                return found
        raise KeyError(f"{self._table} have no field `{name}`; they have: {', '.join(self.fields)}")

    def _read(self, column: str) -> NDArray[Any]:
        kind, choices = self._columns[column]
        values = self._run.field(self._table, column)
        if not self._is_breed:
            values = values.reshape(self._shape)
        if kind == "choice":
            return np.asarray(np.array(choices, dtype=object)[values.astype(int)])
        return values.astype({"number": np.float64, "boolean": np.bool_, "id": np.int64}[kind], copy=False)

    def _numbers(self, column: str, values: ArrayLike) -> Floats:
        kind, choices = self._columns[column]
        field = column.split(".")[0]
        if kind != "choice":
            return floats(field, values)
        refuse_masked(field, np.ma.getmaskarray(np.ma.asarray(values, dtype=object)))
        try:
            return np.asarray(np.vectorize(choices.index, otypes=[np.float64])(values))
        except (TypeError, ValueError):
            raise InputError(f"each value of `{field}` must be one of: {', '.join(choices)}") from None
