"""`load=`, which fills breeds from files and DataFrames as `--load` does."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Union

import numpy as np

from . import _native
from ._arguments import finite_number
from .errors import InputError, warn
from .tracks import Tracks, column_choices

if TYPE_CHECKING:
    import pandas as pd

TableLike = Union["pd.DataFrame", Mapping[str, Any], str, os.PathLike[str]]


@dataclass(frozen=True)
class Loads:
    """native/loads.cpp reads these fields by name."""

    tables: list[tuple[str, bytes, bytes]]  # a breed, what messages call its table, and the table's text
    frame: float | None
    columns: dict[str, str]


def _as_csv(breed: str, given: object) -> bytes:
    """A DataFrame goes through the reader of files, so that the two are understood alike."""
    import pandas as pd  # which is slow to load, and which the command never needs

    if isinstance(given, Tracks):
        raise InputError(
            f'`load["{breed}"]` needs one frame of those tracks, such as `tracks.at(tracks.frames[0])`'
        )
    if not isinstance(given, pd.DataFrame | Mapping):
        raise InputError(
            f'`load["{breed}"]` must be a DataFrame, a dict of columns or a path, not {type(given).__name__}'
        )
    try:
        table = pd.DataFrame(given)
    except ValueError as error:
        raise InputError(f'`load["{breed}"]` is not a table: {error}') from None
    if table.columns.nlevels > 1:
        return table.to_csv().encode()
    table = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    for place, dtype in enumerate(table.dtypes):
        if dtype == np.dtype(object):
            # NumPy would print only the ends of a long list, and only some of each number's digits.
            cells = [cell.tolist() if isinstance(cell, np.ndarray) else cell for cell in table.iloc[:, place]]
            table.isetitem(place, pd.Series(cells, dtype=object).array)
    return table.to_csv(index=False, lineterminator="\n").encode()


def _table_of(breed: str, given: TableLike) -> tuple[str, bytes, bytes]:
    if isinstance(given, str | os.PathLike):
        return breed, os.fsencode(given), _native.read_table(os.fsencode(given))
    return breed, f'load["{breed}"] as CSV'.encode(), _as_csv(breed, given)


def loads_of(
    load: Mapping[str, TableLike] | None, frame: float | None, columns: Mapping[str, str] | None
) -> Loads | None:
    if load is not None and not (isinstance(load, Mapping) and all(isinstance(breed, str) for breed in load)):
        raise InputError("`load` must be a dict whose keys are the names of breeds")
    if not load:
        if frame is not None or columns:
            raise InputError("`frame` and `columns` are about the tables of `load`, and there are none")
        return None
    return Loads(
        [_table_of(breed, given) for breed, given in load.items()],
        None if frame is None else finite_number("frame", frame),
        column_choices(columns),
    )


def warn_of_losses(notes: Iterable[str]) -> None:
    """Only of what a table had and the pets do not, since a field with no column is expected to be left."""
    for note in notes:
        kind, text = note.split(": ", 1)
        if kind == "warning" or ": not loaded: " in text or " made no link" in text:
            warn(text)
