"""Many runs of one model."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from . import _native
from ._arguments import ParamValue, by_name, param_value, param_values, seed_of, whole
from ._maps import MapLike, native_maps
from ._progress import progress_bar
from .errors import InputError, warn
from .model import Model, ModelLike, as_model

if TYPE_CHECKING:
    import pandas as pd

# Enough to share out evenly, and few enough that handing them out costs little.
BATCHES = 200
MOST_RUNS = 10_000_000

# Some rows, and the notes of their runs.
_Batch = tuple[list["_native.Row"], list[str]]


@dataclass(frozen=True)
class _Job:
    model: Model
    varied: list[tuple[str, list[ParamValue]]]
    params: dict[str, ParamValue]
    preset: str
    seed: int
    counts: tuple[int, int, int]
    max_memory: int
    maps: dict[str, _native.Map]

    def design(self) -> _native.Design:
        return _native.design(
            self.model._native,
            self.varied,
            self.params,
            self.preset,
            self.seed,
            self.counts,
            self.max_memory,
            self.maps,
        )


def _rows(job: _Job, runs: range, threads: int) -> _Batch:
    return job.design().rows(list(runs), threads)


def _values_of(name: str, given: object) -> list[ParamValue]:
    if isinstance(given, np.ndarray) and given.ndim == 0:
        return [param_value(name, given[()])]
    # The last two can be iterated over, but their bytes or keys cannot be what was meant.
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | bytearray | Mapping):
        return [param_value(name, given)]
    items = list(itertools.islice(given, MOST_RUNS + 1))
    if len(items) > MOST_RUNS:
        raise InputError(f"`{name}` has too many values; a sweep has at most 10 million runs")
    values = [param_value(name, item) for item in items]
    if isinstance(given, set | frozenset):
        # A set's own order differs from one process to the next, and each run's seed goes by its place.
        values.sort(key=lambda value: (isinstance(value, str), value))
    return values


def _table(columns: list[str], rows: list[_native.Row]) -> pd.DataFrame:
    import pandas as pd  # which is slow to load, and which the command never needs

    table = pd.DataFrame(rows, columns=columns).sort_values("run", ignore_index=True)
    # Pets has one type of number. Whole ones become integers, as when pandas reads the command's file.
    numbers = table.select_dtypes("float")
    is_whole = ((numbers == numbers.round()) & (numbers.abs() <= 2**53)).all()
    return table.astype(dict.fromkeys(numbers.columns[is_whole], "int64"))


def _batches(job: _Job, total: int, executor: Executor | None) -> Iterator[_Batch]:
    size = max(total // BATCHES, 1 if executor else 8 * (os.cpu_count() or 1))
    batches = [range(first, min(first + size, total + 1)) for first in range(1, total + 1, size)]
    if executor is None:
        yield from (_rows(job, runs, 0) for runs in batches)
        return
    futures = [executor.submit(_rows, job, runs, 1) for runs in batches]
    try:
        yield from (future.result() for future in as_completed(futures))
    finally:
        for future in futures:
            future.cancel()


def sweep(
    model: ModelLike,
    vary: Mapping[str, object] | None = None,
    *,
    seeds: int = 1,
    steps: int = 1000,
    burn_in: int = 0,
    seed: int | None = None,
    params: Mapping[str, object] | None = None,
    preset: str = "",
    maps: Mapping[str, MapLike] | None = None,
    max_memory: int = 0,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Runs every combination of `vary` with that many seeds, and gives the rows that `shoal sweep` does.

    `vary` gives each param a list, array or range of values, or else one value. `max_memory` is for each run,
    in bytes. `maps` are as for a Simulation.

    A row has its run's own `seed`, and each monitor's last value and its mean after `burn_in`. A failed run
    has an `error`. The runs use this machine's cores, or any `executor`, such as Dask's
    `client.get_executor()`. The result's `attrs` keep the sweep's seed, the model's text, Shoal's version
    and the SHA-256 of any maps.
    """
    fixed = param_values(params)
    varied = [(name, _values_of(name, given)) for name, given in by_name("vary", vary).items()]
    for name, values in varied:
        if not values or name in fixed:
            raise InputError(f"`{name}` must be varied over some values, and not also be in `params`")
    counts = whole("seeds", seeds, 1), whole("steps", steps), whole("burn_in", burn_in)
    limit = whole("max_memory", max_memory)
    job = _Job(as_model(model), varied, fixed, preset, seed_of(seed), counts, limit, native_maps(maps))
    design = job.design()

    rows: list[_native.Row] = []
    noted: set[str] = set()
    with progress_bar(design.runs(), "run", progress) as count:
        for batch, notes in _batches(job, design.runs(), executor):
            rows += batch
            count(len(batch))
            for note in sorted(set(notes) - noted):
                warn(note)
            noted.update(notes)
    table = _table(design.columns(), rows)
    table.attrs.update(seed=job.seed, model=job.model.source, version=_native.version)
    if job.maps:
        table.attrs["map_sha256"] = {field: each.sha256 for field, each in job.maps.items()}
    return table
