"""Columns as the engine gives them, which are flat arrays."""

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import Floats

_TYPES = {"number": np.float64, "boolean": np.bool_, "id": np.int64}


def as_type(kind: str, values: Floats) -> NDArray[Any]:
    """For any kind of column but a choice."""
    return values.astype(_TYPES[kind], copy=False)


def split_lists(values: NDArray[Any], lengths: Iterable[int]) -> list[NDArray[Any]]:
    """Lists that lie end to end. Slicing is several times as fast as `np.split`."""
    ends = itertools.accumulate(lengths, initial=0)
    return [values[start:end] for start, end in itertools.pairwise(ends)]
