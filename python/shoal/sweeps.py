"""Many runs of one model."""

from __future__ import annotations

import contextlib
import csv
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._arguments import ParamValue, param_value, param_values, seed_of, whole
from ._progress import progress_bar
from .errors import InputError
from .model import Model, ModelLike, as_model

if TYPE_CHECKING:
    import pandas as pd

# Enough to share out evenly, and few enough that handing them out costs little.
BATCHES = 200


@dataclass(frozen=True)
class _Job:
    model: Model
    varied: list[tuple[str, list[ParamValue]]]
    params: dict[str, ParamValue]
    preset: str
    seed: int
    counts: tuple[int, int, int]

    def design(self) -> _native.Design:
        return _native.design(
            self.model._native, self.varied, self.params, self.preset, self.seed, self.counts
        )


def _rows(job: _Job, runs: range, threads: int) -> list[str]:
    return job.design().rows(list(runs), threads)


def _value(cell: str) -> ParamValue:
    for number in (int, float):
        with contextlib.suppress(ValueError):
            return number(cell)
    words: dict[str, ParamValue] = {"": math.nan, "true": True, "false": False}
    return words.get(cell, cell)


def _batches(job: _Job, total: int, executor: Executor | None) -> Iterator[list[str]]:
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
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    seeds: int = 1,
    steps: int = 1000,
    burn_in: int = 0,
    seed: int | None = None,
    params: Mapping[str, object] | None = None,
    preset: str = "",
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Runs every combination of `vary` with that many seeds, and gives the rows that `shoal sweep` does.

    A row has its run's own `seed`, and each monitor's last value and its mean after `burn_in`. A failed run
    has an `error`. The runs use this machine's cores, or any `executor`, such as Dask's
    `client.get_executor()`. The result's `attrs` keep the sweep's seed, the model's text and Shoal's version.
    """
    import pandas as pd  # which is slow to load, and which the command never needs

    fixed = param_values(params)
    varied = [(name, [param_value(name, value) for value in values]) for name, values in (vary or {}).items()]
    for name, values in varied:
        if not values or name in fixed:
            raise InputError(f"`{name}` must be varied over some values, and not also be in `params`")
    counts = whole("seeds", seeds, 1), whole("steps", steps), whole("burn_in", burn_in)
    job = _Job(as_model(model), varied, fixed, preset, seed_of(seed), counts)
    design = job.design()

    rows: list[str] = []
    with progress_bar(design.runs(), "run", progress) as count:
        for batch in _batches(job, design.runs(), executor):
            rows += batch
            count(len(batch))
    header, *lines = csv.reader([design.header(), *rows])
    table = pd.DataFrame([[_value(cell) for cell in line] for line in lines], columns=header)
    table = table.sort_values("run", ignore_index=True)
    table.attrs.update(seed=job.seed, model=job.model.source, version=_native.version)
    return table
