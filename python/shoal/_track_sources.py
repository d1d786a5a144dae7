"""Sightings from a file, a DataFrame, an array or a run."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Floats, finite, with_gaps
from ._sightings import Cells, Order, Sightings, cells_of, sightings_of, without_flat_height
from .errors import InputError, warn

if TYPE_CHECKING:
    import pandas as pd


def _is_empty(values: Floats) -> bool:
    return bool(np.isnan(values[0]) and np.isnan(values).all())


def from_file(
    path: str | os.PathLike[str], columns: dict[str, str], breed: str | None, text: bytes | None = None
) -> tuple[Sightings, float | None]:
    """Gives the frame rate too, if the file states one. With a `text`, the path is only its name."""
    order, motion, others, names, notes, fps, times_in_a_second = _native.read_tracks(
        os.fsencode(path), text, columns, breed
    )
    for note in notes:
        if note.startswith("warning: "):
            warn(note.removeprefix("warning: "))
    sightings = sightings_of(
        Order(*order),
        np.array(names, dtype=object) if names else None,
        without_flat_height({name: values for name, _, _, values in motion}),
        # The columns of a trajectory's other breeds are empty.
        [(column[0], cells_of(column)) for column in others if not _is_empty(column[3])],
        times_in_a_second,
    )
    return sightings, fps


def _numbers_in(column: pd.Series[Any]) -> Floats:
    import pandas as pd  # which is slow to load, and which the command never needs

    numbers = pd.to_numeric(column, errors="coerce").to_numpy(dtype=np.float64, na_value=np.nan)
    if (is_text := np.isnan(numbers) & column.notna().to_numpy()).any():
        position = int(is_text.argmax())
        raise InputError(
            f"column `{column.name}`, position {position}: {column.iloc[position]!r} is not a number"
        )
    return np.asarray(numbers)


def _frames_in(column: pd.Series[Any]) -> tuple[Floats, float | None]:
    """And how many of them make a second, if they are times. Dates count seconds from the first."""
    is_of_dates = column.dtype.kind in "Mm"
    frames = _numbers_in((column - column.min()).dt.total_seconds() if is_of_dates else column) + 0.0
    if not np.isfinite(frames).all():
        position = int(np.isfinite(frames).argmin())
        raise InputError(f"column `{column.name}`, position {position}: every row needs a frame")
    return frames, 1.0 if is_of_dates else _native.times_in_a_second(str(column.name), frames)


def _ids_in(column: pd.Series[Any]) -> tuple[Floats, NDArray[Any] | None]:
    """Each row's place among the names, or NaN for a row that has none."""
    codes, names = column.factorize(sort=column.dtype.kind in "iuf")
    labels = np.asarray(names)
    if labels.dtype.kind == "f" and (labels % 1 == 0).all():
        labels = labels.astype(np.int64)
    return np.where(codes < 0, np.nan, codes), labels


def _order_with_ids(frames: Floats, ids: Floats, rows: NDArray[np.intp], has_frames: bool) -> Order:
    order, repeat = _native.sort_sightings(frames[rows], ids[rows], np.unique(frames))
    if repeat is not None:
        reason = "in one frame; if other columns have the frames or the ids, name them with `frame=` or `id=`"
        raise InputError(
            f"the rows at positions {rows[repeat[0]]} and {rows[repeat[1]]} have the same animal "
            + (reason if has_frames else "twice; name the column of frames with `frame=`")
        )
    return Order(*order)


def _order_without_ids(frames: Floats, rows: NDArray[np.intp], spare: list[str] | None) -> Order:
    """One row a frame is one animal, as src/tracks/tracks.cpp has it for a file.

    `spare` names the columns that might hold ids. It is None if the caller has ruled out ids.
    """
    recorded = np.unique(frames)
    as_one_animal, repeat = _native.sort_sightings(frames[rows], np.zeros(len(rows)), recorded)
    if repeat is None:
        return Order(*as_one_animal)
    if spare is not None and len(recorded) > 1:
        if spare:
            raise InputError(
                f"no column is known to hold the animals' ids, of {', '.join(spare)}; "
                'choose one with id="NAME", or give id="" if there is none'
            )
        warn("the table has no ids, so no animal can be followed from one frame to the next")
    one_for_each_row, _ = _native.sort_sightings(frames[rows], np.arange(len(rows), dtype=float), recorded)
    return Order(*one_for_each_row)


def _of_one_breed(table: pd.DataFrame, breed: str | None) -> pd.DataFrame:
    is_trajectory = list(table.columns[:3]) == ["tick", "breed", "id"]
    if breed is None and not is_trajectory:
        return table
    if "breed" not in table.columns:
        raise InputError("`breed` needs a column of that name, and the table has none")
    breeds = table["breed"].unique().tolist()
    if breed not in breeds and (breed is not None or len(breeds) > 1):
        raise InputError(f"the table has the breeds {', '.join(map(str, breeds))}; choose one with `breed=`")
    return table if breed is None else table[table["breed"] == breed].dropna(axis=1, how="all")


def _sort_out_columns(
    table: pd.DataFrame, chosen: dict[str, str]
) -> tuple[dict[str, pd.Series[Any]], list[tuple[str, Cells]]]:
    """Those with a role, such as `frame` or `velocity.x`, and the rest. An empty `z` or `id` is dropped."""
    places = _native.match_columns([str(name) for name in table.columns], chosen)
    by_role = {role: table.iloc[:, place] for role, place in places.items()}
    found = {role: each for role, each in by_role.items() if role not in ("z", "id") or each.notna().any()}
    others: list[tuple[str, Cells]] = [
        (str(name), table.iloc[:, place].array)
        for place, name in enumerate(table.columns)
        if place not in places.values()
    ]
    return found, others


def from_table(table: pd.DataFrame, columns: dict[str, str], breed: str | None) -> Sightings:
    if table.columns.nlevels > 1:
        return from_file("the table as CSV", columns, breed, table.to_csv(lineterminator="\n").encode())[0]
    # trackpy keeps the frame both as the index and as a column.
    table = table.reset_index([name for name in table.index.names if name and name not in table.columns])
    table = _of_one_breed(table, breed)
    found, others = _sort_out_columns(table, columns)
    has_frames = "frame" in found

    frames, times_in_a_second = _frames_in(found.pop("frame")) if has_frames else (np.zeros(len(table)), None)
    ids, names = _ids_in(found.pop("id")) if "id" in found else (None, None)
    motion = {role: _numbers_in(column) for role, column in found.items()}
    is_seen = np.logical_and.reduce([np.isfinite(motion[axis]) for axis in "xyz" if axis in motion])
    if ids is None:
        rows = np.flatnonzero(is_seen)
        order = _order_without_ids(frames, rows, None if "id" in columns else [name for name, _ in others])
    else:
        if nameless := np.count_nonzero(is_seen & np.isnan(ids)):
            warn(f"{nameless} rows have no id, and are left out")
        rows = np.flatnonzero(is_seen & ~np.isnan(ids))
        order = _order_with_ids(frames, ids, rows, has_frames)
    motion = without_flat_height({role: values[rows] for role, values in motion.items()})
    return sightings_of(
        order, names, motion, [(name, cells[rows]) for name, cells in others], times_in_a_second
    )


def _by_frame_and_animal(name: str, given: ArrayLike) -> Floats:
    values = with_gaps(name, given)
    if values.ndim != 3 or values.shape[2] not in (2, 3):
        raise InputError(f"`{name}` must have the shape (frames, animals, 2 or 3), not {values.shape}")
    return values


def _labels(name: str, labels: NDArray[Any], count: int) -> NDArray[Any]:
    if labels.shape != (count,) or len(set(labels.tolist())) < count:
        raise InputError(f"`{name}` must be {count} different values, as many as the positions have {name}")
    return labels


def from_array(
    positions: ArrayLike, velocities: ArrayLike | None, frames: ArrayLike | None, ids: ArrayLike | None
) -> Sightings:
    spots = _by_frame_and_animal("positions", positions)
    frame_count, animal_count, width = spots.shape
    numbers = np.arange(frame_count, dtype=float) if frames is None else finite("frames", frames) + 0.0
    numbers = _labels("frames", numbers, frame_count)
    names = None if ids is None else _labels("ids", np.asarray(ids), animal_count)

    frame_of, animal_of = np.nonzero(np.isfinite(spots).all(axis=2))
    motion = {"xyz"[axis]: spots[frame_of, animal_of, axis] for axis in range(width)}
    if velocities is not None:
        speeds = _by_frame_and_animal("velocities", velocities)
        if speeds.shape != spots.shape:
            raise InputError(f"the positions have the shape {spots.shape}, but the velocities {speeds.shape}")
        motion |= {f"velocity.{'xyz'[axis]}": speeds[frame_of, animal_of, axis] for axis in range(width)}
    order, _ = _native.sort_sightings(numbers[frame_of], animal_of.astype(float), numbers)
    return sightings_of(Order(*order), names, motion, [], _native.times_in_a_second("", numbers))


def from_run(ticks: list[int], sizes: list[int], columns: list[_native.Column]) -> Sightings:
    roles = {"id", *"xyz", *(f"velocity.{axis}" for axis in "xyz")}
    motion = {name: values for name, _, _, values in columns if name in roles}
    frames = np.array(ticks, dtype=float)
    order, _ = _native.sort_sightings(np.repeat(frames, sizes), motion.pop("id"), frames)
    others = [(column[0], cells_of(column)) for column in columns if column[0] not in roles]
    return sightings_of(Order(*order), None, motion, others)
