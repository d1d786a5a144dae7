"""The values that a sweep gives its params: those of `vary`, and the points of a design."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Union

import numpy as np

from . import _native
from ._arguments import ParamValue, by_name, param_value
from .errors import InputError
from .model import Model

if TYPE_CHECKING:
    import pandas as pd

MOST_RUNS = 10_000_000

# Each is a param's name and its values.
Columns = list[tuple[str, list[ParamValue]]]
DesignLike = Union["pd.DataFrame", Mapping[str, Any], str, os.PathLike[str]]


@dataclass(frozen=True)
class Points:
    """Those of a design, from `first` on. Without a design there is one point, which sets nothing."""

    columns: Columns = field(default_factory=list)
    total: int = 1
    first: int = 0

    def between(self, first: int, end: int) -> Points:
        return Points([(name, values[first:end]) for name, values in self.columns], self.total, first)


def _items_of(name: str, given: object) -> list[object] | None:
    """None if it is a single value."""
    if isinstance(given, np.ndarray) and given.ndim == 0:
        return None
    # The last two can be iterated over, but their bytes or keys cannot be what was meant.
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | bytearray | Mapping):
        return None
    items = list(itertools.islice(given, MOST_RUNS + 1))
    if len(items) > MOST_RUNS:
        raise InputError(f"`{name}` has too many values; a sweep has at most 10 million runs")
    return items


def _values_to_vary(name: str, given: object) -> list[ParamValue]:
    items = _items_of(name, given)
    if items is None:
        return [param_value(name, given[()] if isinstance(given, np.ndarray) else given)]
    values = [param_value(name, item) for item in items]
    if isinstance(given, set | frozenset):
        # A set's own order differs from one process to the next, and each run's seed goes by its place.
        values.sort(key=lambda value: (isinstance(value, str), value))
    return values


def varied_of(vary: Mapping[str, object] | None) -> Columns:
    return [(name, _values_to_vary(name, given)) for name, given in by_name("vary", vary).items()]


def _values_of_column(name: str, given: object) -> list[ParamValue]:
    items = None if isinstance(given, set | frozenset) else _items_of(name, given)
    if items is None:
        raise InputError(
            f"`design`, column `{name}`: it must be a list or an array, with a value for each point"
        )
    values = []
    for position, item in enumerate(items):
        try:
            values.append(param_value(name, item))
        except InputError as error:
            raise InputError(f"`design`, column `{name}`, position {position}: {error}") from None
    return values


def _columns_of_table(table: object) -> Columns:
    import pandas as pd  # which is slow to load, and which the command never needs

    if not isinstance(table, pd.DataFrame | Mapping):
        raise InputError(
            f"`design` must be a DataFrame, a dict of columns or a path, not {type(table).__name__}; "
            "pandas.DataFrame(points, columns=names) makes one of an array"
        )
    columns: Columns = []
    for name, given in table.items():
        if not isinstance(name, str):
            raise InputError(f"the columns of `design` must be named for params, but one is {name!r}")
        # An index that pandas has written to a file comes back under this name.
        if name != "Unnamed: 0":
            columns.append((name, _values_of_column(name, given)))

    lengths = {name: len(values) for name, values in columns}
    if not any(lengths.values()):
        raise InputError("`design` has no points")
    if len(set(lengths.values())) > 1:
        raise InputError(f"the columns of `design` must be of one length, but they have {lengths}")
    return columns


def points_of(design: DesignLike | None, model: Model) -> Points:
    if design is None:
        return Points()
    if isinstance(design, str | os.PathLike):
        columns = _native.points_in_file(model._native, os.fsencode(design))
    else:
        columns = _native.points_in_table(model._native, _columns_of_table(design))
    return Points(columns, total=len(columns[0][1]))
