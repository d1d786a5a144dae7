"""Many runs of one model."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from . import _native
from ._arguments import param_values, seed_of, whole
from ._loads import TableLike, loads_of, warn_of_losses
from ._maps import MapLike, native_maps
from ._progress import progress_bar
from ._sweep_jobs import Job, run_here, run_on
from ._sweep_tables import read_table
from ._sweep_values import DesignLike, points_of, varied_of
from .errors import InputError, warn
from .model import Model, ModelLike, as_model, is_shipped

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


def _check_given_once(job: Job) -> None:
    for name, values in job.varied:
        if not values or name in job.params:
            raise InputError(f"`{name}` must be varied over some values, and not also be in `params`")
    for name, _ in job.points.columns:
        if name in job.params or name in dict(job.varied):
            raise InputError(f"`{name}` is a column of `design`, and is also in `params` or `vary`")


def _as_begun(model: Model, earlier: _native.Beginning) -> Model:
    """A sweep must end with the text that it began with, though this version of Shoal may ship another.

    src/cli/as_begun.cpp does this by the model's name. Here it may come as a Model, so its text must tell.
    """
    if earlier.version == _native.version or earlier.model_source == model.source or not is_shipped(model):
        return model
    begun = Model(earlier.model_source, model.name, topology=model.topology)
    if begun._native.title != model._native.title:
        return model
    warn(f"Shoal {earlier.version} had another text for `{model.name}`, which is kept")
    return begun


def _start(journal: _native.Journal, design: _native.Design) -> list[_native.Lines]:
    done = journal.start(design)
    if journal.earlier is not None and journal.earlier.version != _native.version:
        warn(
            f"Shoal {journal.earlier.version} began this journal, and this is {_native.version}. "
            "A row replays exactly only in the version that made it"
        )
    return done


def _make_runs(
    job: Job,
    design: _native.Design,
    journal: _native.Journal | None,
    executor: Executor | None,
    progress: bool | None,
) -> list[_native.Lines]:
    """Gives them all in order, with those that the journal already had."""
    made = [] if journal is None else _start(journal, design)
    done = {run for run, _, _ in made}
    runs = [run for run in range(1, design.runs() + 1) if run not in done]
    if executor is None:
        batches = run_here(design, runs, journal)
    else:
        batches = run_on(executor, job, design.runs(), runs, journal)

    noted: set[str] = set()
    with contextlib.closing(batches), progress_bar(len(runs), "run", progress) as count:
        for batch, notes in batches:
            made += batch
            count(len(batch))
            for note in sorted(set(notes) - noted):
                warn(note)
            noted.update(notes)
    return sorted(made)


def _enum_columns(job: Job, design: _native.Design) -> list[str]:
    defaults = job.model.params
    after_run_and_seed = design.header().split(",")[2:]
    pairs = zip(after_run_and_seed, design.swept_params(), strict=False)
    return [column for column, param in pairs if isinstance(defaults[param], str)]


def _table(job: Job, header: str, lines: Iterable[bytes], text_columns: Iterable[str] = ()) -> pd.DataFrame:
    table = read_table(b"".join([header.encode(), *lines]), text_columns)
    table.attrs.update(seed=job.seed, model=job.model.source, version=_native.version)
    if job.maps:
        table.attrs["map_sha256"] = {field: each.sha256 for field, each in job.maps.items()}
    return table


class _Options(TypedDict, total=False):
    """The arguments that do not change the type of a sweep's result."""

    design: DesignLike | None
    seeds: int
    same_seeds: bool
    steps: int
    burn_in: int
    sd: bool
    every: int
    seed: int | None
    params: Mapping[str, object] | None
    preset: str
    maps: Mapping[str, MapLike] | None
    load: Mapping[str, TableLike] | None
    frame: float | None
    columns: Mapping[str, str] | None
    max_memory: int
    journal: str | os.PathLike[str] | None
    executor: Executor | None
    progress: bool | None


_Vary = Mapping[str, object] | None


@overload
def sweep(
    model: ModelLike, vary: _Vary = None, *, series: Literal[False] = False, **options: Unpack[_Options]
) -> pd.DataFrame: ...
@overload
def sweep(
    model: ModelLike, vary: _Vary = None, *, series: Literal[True], **options: Unpack[_Options]
) -> tuple[pd.DataFrame, pd.DataFrame]: ...
@overload
def sweep(
    model: ModelLike, vary: _Vary = None, *, series: bool, **options: Unpack[_Options]
) -> pd.DataFrame | tuple[pd.DataFrame, pd.DataFrame]: ...
def sweep(
    model: ModelLike,
    vary: Mapping[str, object] | None = None,
    *,
    design: DesignLike | None = None,
    seeds: int = 1,
    same_seeds: bool = False,
    steps: int = 1000,
    burn_in: int = 0,
    sd: bool = False,
    series: bool = False,
    every: int = 1,
    seed: int | None = None,
    params: Mapping[str, object] | None = None,
    preset: str = "",
    maps: Mapping[str, MapLike] | None = None,
    load: Mapping[str, TableLike] | None = None,
    frame: float | None = None,
    columns: Mapping[str, str] | None = None,
    max_memory: int = 0,
    journal: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame | tuple[pd.DataFrame, pd.DataFrame]:
    """Runs each point of `design` with every combination of `vary`, and gives the rows of `shoal sweep`.

    `design` is a DataFrame, a dict of columns or the path of a CSV file, whose columns are params. `vary`
    gives each param a list, array or range of values, or else one value. Each set of values is run with that
    many `seeds`, which are the same for all sets if `same_seeds` is true. `max_memory` is for each run, in
    bytes. `maps`, `load`, `frame` and `columns` are as for a Simulation.

    A row has its run's own `seed`, and each monitor's last value and its mean after `burn_in`; `sd` adds its
    sample standard deviation. A failed run has an `error`. With `series`, the result is a pair of tables, and
    the second has each run's monitors at every so many ticks, and at its first and last.

    Finished runs are kept in the file `journal`, so that the same call makes only those that are missing. The
    file stays when the sweep is done, and a different sweep is refused.

    The runs use this machine's cores, or any `executor`, such as Dask's `client.get_executor()`. A table's
    `attrs` keep the sweep's seed, the model's text, Shoal's version and the SHA-256 of any maps.
    """
    if isinstance(series, str | os.PathLike):
        raise InputError("`series` must be True or False; save the second table with its `to_csv`")
    if every != 1 and not series:
        raise InputError("`every` spaces the rows of the series, so it needs `series=True`")
    if not isinstance(journal, str | os.PathLike | None):
        raise InputError(f"`journal` must be the path of a file, not {journal!r}")
    compiled = as_model(model)
    with contextlib.ExitStack() as stack:
        kept = None
        if journal is not None:
            kept = stack.enter_context(contextlib.closing(_native.Journal(os.fsencode(journal))))
        if kept is not None and kept.earlier is not None:
            compiled = _as_begun(compiled, kept.earlier)
            seed = kept.earlier.seed if seed is None else seed
        job = Job(
            model=compiled,
            points=points_of(design, compiled),
            varied=varied_of(vary),
            params=param_values(params),
            preset=preset,
            seed=seed_of(seed),
            seeds=whole("seeds", seeds, 1),
            same_seeds=bool(same_seeds),
            steps=whole("steps", steps),
            burn_in=whole("burn_in", burn_in),
            sd=bool(sd),
            series_every=whole("every", every, 1) if series else 0,
            max_memory=whole("max_memory", max_memory),
            maps=native_maps(maps),
            loads=loads_of(load, frame, columns),
        )
        _check_given_once(job)
        plan = job.design()
        warn_of_losses(plan.try_files())
        made = _make_runs(job, plan, kept, executor, progress)

    rows = _table(job, plan.header(), (row for _, row, _ in made), _enum_columns(job, plan))
    if not series:
        return rows
    return rows, _table(job, plan.series_header(), (lines for _, _, lines in made))
