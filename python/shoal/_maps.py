"""Maps, which fill patch fields before setup."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import with_gaps
from .errors import InputError, warn

MapLike = ArrayLike | str | os.PathLike[str]


def _from_file(path: str | os.PathLike[str]) -> _native.Map:
    made, warnings = _native.read_map(os.fsencode(path))
    for warning in warnings:
        warn(warning)
    return made


def _from_array(field: str, given: ArrayLike) -> _native.Map:
    name = f'maps["{field}"]'
    cells = with_gaps(name, given)
    if cells.ndim != 2 or cells.size == 0:
        raise InputError(f"`{name}` must be a path, or have the shape (rows, columns), not {cells.shape}")
    cells = np.ascontiguousarray(cells)
    digest = hashlib.sha256(str(cells.shape).encode())
    digest.update(cells.data)
    return _native.array_map(cells, digest.hexdigest())


def native_maps(given: Mapping[str, MapLike] | None) -> dict[str, _native.Map]:
    if given is None:
        return {}
    if not (isinstance(given, Mapping) and all(isinstance(field, str) for field in given)):
        raise InputError("`maps` must be a dict whose keys are the names of patch fields")
    return {
        field: _from_file(each) if isinstance(each, str | os.PathLike) else _from_array(field, each)
        for field, each in given.items()
    }
