"""The fields of a breed, of the patches, or of a model's memory."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sized
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Floats, floats, refuse_masked
from ._columns import as_type, split_lists
from .errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class _Column(NamedTuple):
    kind: str
    choices: list[str]
    shape: tuple[int, ...]  # of an array
    is_list: bool


class Encoded(NamedTuple):
    """Columns as the engine takes them: the values of one agent after another."""

    values: dict[str, Floats]
    lengths: dict[str, list[int]]  # of the columns that are lists

    def add(self, more: Encoded) -> None:
        if twice := self.values.keys() & more.values.keys():
            raise InputError(f"`{min(twice)}` is given twice")
        self.values.update(more.values)
        self.lengths.update(more.lengths)


def _elements(name: str, shape: tuple[int, ...]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The name and place of each element of an array, such as `pulls.1.x`. Other columns have one."""
    field, *axis = name.split(".")
    for place in np.ndindex(shape):
        yield ".".join([field, *map(str, place), *axis]), place


class Agents:
    """Fields as NumPy arrays: `boids.position`, or `boids["nest-scent"]`, or `boids.nest_scent`.

    Reading gives a copy, so assign a whole field to change it: `boids.velocity *= 2`. Pets are in id order.
    Patches are indexed [row, column] from the bottom left. A vector's parts are the last axis. An enum's
    values are text, and a reference is an id, or -1. An array adds its dimensions, and a list is a Python
    list with an array for each agent.
    """

    _run: _native.Run
    _lock: contextlib.AbstractContextManager[object]
    _table: str
    _columns: dict[str, _Column]

    def __init__(self, run: _native.Run, lock: contextlib.AbstractContextManager[object], table: str) -> None:
        with lock:
            layout = run.layout(table)
        columns = {
            name: _Column(kind, choices, tuple(shape), is_list)
            for name, kind, choices, shape, is_list in layout
        }
        vars(self).update(_run=run, _lock=lock, _table=table, _columns=columns)

    @property
    def fields(self) -> list[str]:
        """Their names."""
        names = dict.fromkeys(column.split(".")[0] for column in self._columns)
        return [*names, "position"] if self._has_position else list(names)

    def to_frame(self) -> pd.DataFrame:
        """A row for each agent, and a column for each field, part of a vector, or element of an array."""
        import pandas as pd  # which is slow to load, and which the command never needs

        cells: dict[str, object] = {}
        with self._lock:
            for name, column in self._columns.items():
                if column.is_list:
                    cells[name] = pd.Series(self._split(name, self._values(name)), dtype=object)
                    continue
                rows = self._values(name).reshape(len(self), *column.shape)
                for element, place in _elements(name, column.shape):
                    cells[element] = np.moveaxis(rows, 0, -1)[place]
        return pd.DataFrame(cells)

    def __len__(self) -> int:
        return int(np.prod(self._shape))

    def __getitem__(self, name: str) -> Any:
        with self._lock:
            columns = self._columns_of(name)
            parts = [self._values(column) for column in columns]
            values = np.stack(parts, axis=-1) if len(parts) > 1 else parts[0]
            if self._column(columns[0]).is_list:
                return self._nested(self._split(columns[0], values))
            return values.reshape(self._shape_of(columns, self._shape))

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        with self._lock:
            self._run.set_fields(self._table, *self._encode(name, values, self._shape))

    def __getattr__(self, name: str) -> Any:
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
        return f"<shoal.{type(self).__name__}: {len(self)} {self._table}>"

    @property
    def _is_breed(self) -> bool:
        return "id" in self._columns

    @property
    def _has_position(self) -> bool:
        return self._is_breed

    @property
    def _shape(self) -> tuple[int, ...]:
        with self._lock:
            if self._is_breed:
                return self._run.field(self._table, "id").shape
            return tuple(reversed(self._run.patch_grid())) if self._table == "patches" else ()

    def _find_column(self, name: str) -> _Column | None:
        """An element of an array counts as a column, as it does in `to_frame`."""
        parts = name.split(".")
        place = [int(part) for part in parts if part.isdecimal()]
        column = self._columns.get(".".join(part for part in parts if not part.isdecimal()))
        if column is None or not place:
            return column
        fits = len(place) == len(column.shape) and all(np.less(place, column.shape))
        return column._replace(shape=()) if fits else None

    def _column(self, name: str) -> _Column:
        column = self._find_column(name)
        assert column is not None, name
        return column

    def _columns_of(self, name: str) -> list[str]:
        for spelling in (name, name.replace("_", "-")):
            is_position = spelling == "position" and self._has_position
            wanted = list("xyz") if is_position else [spelling, *(f"{spelling}.{axis}" for axis in "xyz")]
            if found := [column for column in wanted if self._find_column(column)]:
                return found
        raise KeyError(f"{self._table} have no field `{name}`; they have: {', '.join(self.fields)}")

    def _shape_of(self, columns: list[str], agents: tuple[int, ...]) -> tuple[int, ...]:
        axes = (len(columns),) if len(columns) > 1 else ()
        return (*agents, *self._column(columns[0]).shape, *axes)

    def _encode(self, name: str, values: Any, agents: tuple[int, ...]) -> Encoded:
        """A field's values for agents of that shape, who need not exist yet."""
        columns = self._columns_of(name)
        lengths = {}
        if self._column(columns[0]).is_list:
            lists = [self._one_list(columns, each) for each in self._flattened(name, values, agents)]
            lengths = {column: [len(each) for each in lists] for column in columns}
            rows = np.concatenate([np.empty((0, len(columns))), *lists])
        else:
            shape, numbers = self._shape_of(columns, agents), self._numbers(columns[0], values)
            try:
                rows = np.broadcast_to(numbers, shape).reshape(-1, len(columns))
            except ValueError:
                raise InputError(f"`{name}` needs the shape {shape}, not {numbers.shape}") from None
        return Encoded({column: rows[:, n].copy() for n, column in enumerate(columns)}, lengths)

    def _values(self, column: str) -> NDArray[Any]:
        kind, choices, *_ = self._column(column)
        values = self._run.field(self._table, column)
        if kind == "choice":
            return np.asarray(np.array(choices, dtype=object)[values.astype(int)])
        return as_type(kind, values)

    def _split(self, column: str, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Each agent's part of the values of a list."""
        return split_lists(values, self._run.lengths(self._table, column))

    def _nested(self, lists: list[NDArray[Any]]) -> object:
        """The memory has one list, and the patches have a row of them for each of their rows."""
        if self._is_breed:
            return lists
        if not self._shape:
            return lists[0]
        width = self._shape[1]
        return [lists[start : start + width] for start in range(0, len(lists), width)]

    def _flattened(self, name: str, lists: Any, agents: tuple[int, ...]) -> list[Any]:
        """The reverse of `_nested`."""
        flat = [lists]
        for size in agents:
            if not all(isinstance(each, Sized) and len(each) == size for each in flat):
                raise InputError(f"`{name}` needs a list for each agent, in the shape {agents}")
            flat = [inner for each in flat for inner in each]
        return flat

    def _one_list(self, columns: list[str], values: ArrayLike) -> Floats:
        numbers = self._numbers(columns[0], values)
        axes = (len(columns),) if len(columns) > 1 else ()
        if numbers.shape != (0,) and (numbers.ndim == 0 or numbers.shape[1:] != axes):
            wanted = f"a list of vectors of {len(columns)} parts" if axes else "a list of single values"
            raise InputError(
                f"each `{columns[0].split('.')[0]}` must be {wanted}, not of the shape {numbers.shape}"
            )
        return numbers.reshape(-1, len(columns))

    def _numbers(self, column: str, values: ArrayLike) -> Floats:
        kind, choices, *_ = self._column(column)
        field = column.split(".")[0]
        if kind != "choice":
            return floats(field, values)
        refuse_masked(field, np.ma.getmaskarray(np.ma.asarray(values, dtype=object)))
        try:
            return np.asarray(np.vectorize(choices.index, otypes=[np.float64])(values))
        except (TypeError, ValueError):
            raise InputError(f"each value of `{field}` must be one of: {', '.join(choices)}") from None
