"""Making the runs of a sweep in batches, on this machine's cores or on an executor."""

from __future__ import annotations

import os
from collections.abc import Generator
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, replace

from . import _native
from ._arguments import ParamValue
from ._loads import Loads
from ._sweep_values import Columns, Points
from .model import Model

# Enough to share out evenly, and few enough that handing them out costs little.
BATCHES = 200

# The lines of some runs, and their notes.
Batch = tuple[list["_native.Lines"], list[str]]
Batches = Generator[Batch, None, None]


@dataclass(frozen=True)
class Job:
    """All that a worker needs. native/sweeps.cpp reads these fields by name."""

    model: Model
    points: Points
    varied: Columns
    params: dict[str, ParamValue]
    preset: str
    seed: int
    seeds: int
    same_seeds: bool
    steps: int
    burn_in: int
    sd: bool
    series_every: int  # 0 if no series is kept
    max_memory: int
    maps: dict[str, _native.Map]
    loads: Loads | None

    def design(self) -> _native.Design:
        return _native.design(self.model._native, self)


def _split(runs: list[int], least: int) -> list[list[int]]:
    size = max(len(runs) // BATCHES, least)
    return [runs[first : first + size] for first in range(0, len(runs), size)]


def run_here(design: _native.Design, runs: list[int], journal: _native.Journal | None) -> Batches:
    for batch in _split(runs, 8 * (os.cpu_count() or 1)):
        yield design.make(batch, 0, journal)


def _run_on_worker(job: Job, runs: list[int]) -> Batch:
    return job.design().make(runs, 1, None)


def run_on(
    executor: Executor, job: Job, total: int, runs: list[int], journal: _native.Journal | None
) -> Batches:
    runs_of_a_point = total // job.points.total

    # A worker is sent only the points that it needs, since a design may be large.
    def job_for(batch: list[int]) -> Job:
        first, last = (batch[0] - 1) // runs_of_a_point, (batch[-1] - 1) // runs_of_a_point
        return replace(job, points=job.points.between(first, last + 1))

    futures = [executor.submit(_run_on_worker, job_for(batch), batch) for batch in _split(runs, 1)]
    try:
        for future in as_completed(futures):
            made, notes = future.result()
            if journal is not None:
                for _, row, series in made:
                    journal.add(row, series)
            yield made, notes
    finally:
        for future in futures:
            future.cancel()
