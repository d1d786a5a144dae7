"""One run of a model."""

from __future__ import annotations

import os
import tempfile
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._arguments import ParamValue, param_value, param_values, seed_of, whole
from ._loads import TableLike, loads_of, warn_of_losses
from ._maps import MapLike, native_maps
from ._progress import progress_bar
from ._track_sources import from_run
from .agents import Agents
from .errors import InputError, warn
from .links import Links
from .model import Model, ModelLike, as_model
from .topology import Topology
from .tracks import Tracks
from .zones import Zones

if TYPE_CHECKING:
    import pandas as pd


def _warn_of_late_changes(
    model: Model, before: Mapping[str, ParamValue], after: Mapping[str, ParamValue]
) -> None:
    for name in model._native.setup_params:
        if before.get(name) != after[name]:
            warn(f"setup is over, so the new `{name}` changes neither the world's size nor what setup made")


class Params(Mapping[str, ParamValue]):
    """A simulation's params. One that is assigned takes effect at the next tick.

    Changing one that only setup or the world's size uses gives a ModelWarning.
    """

    def __init__(self, simulation: Simulation) -> None:
        self._run, self._lock = simulation._run, simulation._lock
        self._model = simulation.model

    def _now(self) -> dict[str, ParamValue]:
        with self._lock:
            return self._run.params()

    def __setitem__(self, name: str, value: object) -> None:
        with self._lock:
            before = self._run.params()
            self._run.set_param(name, param_value(name, value))
            _warn_of_late_changes(self._model, before, self._run.params())

    def __getitem__(self, name: str) -> ParamValue:
        return self._now()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._now())

    def __len__(self) -> int:
        return len(self._now())

    def __repr__(self) -> str:
        return repr(self._now())


class Simulation:
    """Sets a model up: a shipped model's name, a path, or a Model.

    The same model, params and seed give the same bits as `shoal run`. Without a seed it draws a fresh one.
    `threads` is all cores by default, and `max_memory` is in bytes. Other Python threads run while it steps.

    `maps` fill patch fields before setup. Each is a .png, .asc, .csv or .txt file, or a 2D array whose first
    row is the top and whose NaNs leave the default. One of another size is stretched, with a ModelWarning.

    `load` replaces breeds of pets or links after setup, each with the rows of a DataFrame or a file. `frame`
    and `columns` say which rows and columns, as `--frame` and `--column` do.
    """

    def __init__(
        self,
        model: ModelLike,
        seed: int | None = None,
        params: Mapping[str, object] | None = None,
        *,
        preset: str = "",
        maps: Mapping[str, MapLike] | None = None,
        load: Mapping[str, TableLike] | None = None,
        frame: float | None = None,
        columns: Mapping[str, str] | None = None,
        threads: int = 0,
        max_memory: int = 0,
    ) -> None:
        loads = loads_of(load, frame, columns)
        self._start(as_model(model), None, seed_of(seed), params, preset, (threads, max_memory), maps)
        if loads is not None:
            warn_of_losses(self._run.load(loads, self.model._native))

    def _start(
        self,
        model: Model,
        saved: _native.Checkpoint | None,
        seed: int,
        params: Mapping[str, object] | None,
        preset: str,
        limits: tuple[int, int],
        maps: Mapping[str, MapLike] | None = None,
    ) -> None:
        self.model = model
        self.last_run: pd.DataFrame | None = None
        self._limits = whole("threads", limits[0], 0, 256), whole("max_memory", limits[1])
        self._lock = threading.RLock()
        self._run = _native.Run(
            model._native, saved, seed, param_values(params), preset, *self._limits, native_maps(maps)
        )
        self._agents: dict[str, Agents] = {}
        self._links: dict[str, Links] = {}
        self._zones: dict[str, Zones] = {}
        for note in self._run.notes():
            warn(note)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        params: Mapping[str, object] | None = None,
        *,
        threads: int = 0,
        max_memory: int = 0,
    ) -> Simulation:
        """Goes on from a checkpoint, of `save` or of `shoal run --save`. `params` branch the run."""
        made = cls.__new__(cls)
        made._resume(path, os.fspath(path), params, (threads, max_memory))
        return made

    def _resume(
        self,
        path: str | os.PathLike[str],
        name: str,
        params: Mapping[str, object] | None,
        limits: tuple[int, int],
    ) -> None:
        saved = _native.read_checkpoint(os.fspath(path))
        model = Model(
            saved.source, name, topology=Topology._wrapping(saved.topology) if saved.topology else None
        )
        self._start(model, saved, 0, params, "", limits)
        _warn_of_late_changes(model, saved.params, self._run.params())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a checkpoint, which replaces the file whole or not at all."""
        with self._lock:
            self._run.save(os.fspath(path))

    def step(self, steps: int = 1) -> bool:
        """Runs that many ticks. Returns False if the model's `stop when` ended them early."""
        with self._lock:
            return self._advance(whole("steps", steps), 0, None if steps > 1 else False)

    def run(self, steps: int, *, every: int = 1, progress: bool | None = None) -> pd.DataFrame:
        """Runs that many more ticks, and gives the monitors: now, at every so many ticks, and at the end.

        After an error or Ctrl-C, `last_run` has the rows so far.
        """
        steps, every = whole("steps", steps), whole("every", every, 1)
        with self._lock:
            try:
                self._record(steps, every, progress)
            finally:
                self.last_run = self._take_rows()
            return self.last_run

    def record(
        self, steps: int, *, every: int = 1, breed: str | None = None, progress: bool | None = None
    ) -> Tracks:
        """Runs that many more ticks, and gives a breed's tracks: now, at every so many ticks, and at the end.

        Their frames are ticks, and they have this world's topology and every field but the lists. `breed` may
        be left out if the model has just one.
        """
        steps, every = whole("steps", steps), whole("every", every, 1)
        breeds = list(self.model.breeds)
        if breed is None and len(breeds) == 1:
            breed = breeds[0]
        if breed is None or breed not in breeds:
            raise InputError(
                f"`breed` must be one of the model's breeds of pets: {', '.join(breeds) or 'it has none'}"
            )
        with self._lock:
            try:
                self._record(steps, every, progress, breed)
            finally:
                frames = self._run.take_frames()
            return Tracks(from_run(*frames), topology=self.topology)

    def _record(self, steps: int, every: int, progress: bool | None, breed: str = "") -> None:
        """Keeps frames of that breed, or else rows of the monitors."""
        first = self.tick
        self._run.record(breed)
        self._advance(steps, every, progress, breed)
        if self.tick > first and self.tick % every:
            self._run.record(breed)

    def _advance(self, steps: int, every: int, progress: bool | None, breed: str = "") -> bool:
        until = self.tick + steps
        goes_on = True
        with progress_bar(steps, "tick", progress) as count:
            while goes_on and (before := self.tick) < until:
                goes_on = self._run.advance(until, every, breed)
                count(self.tick - before)
        return goes_on

    def _take_rows(self) -> pd.DataFrame:
        import pandas as pd  # which is slow to load, and which the command never needs

        columns = ["tick", *self._run.columns()]
        table = pd.DataFrame(self._run.take_rows().reshape(-1, len(columns)), columns=columns)
        return table.astype({"tick": "int64"} | dict.fromkeys(self._run.boolean_columns(), "bool"))

    def click(self, x: float, y: float) -> None:
        """Runs the model's `brush:` at that point."""
        with self._lock:
            self._run.click(float(x), float(y))

    def press(self, name: str) -> None:
        """Runs one of the model's `buttons:`. Each press draws afresh."""
        with self._lock:
            self._run.press(name)

    @property
    def tick(self) -> int:
        """The ticks finished so far."""
        with self._lock:
            return self._run.tick()

    @property
    def seed(self) -> int:
        """Give it again to get this run again."""
        return self._run.seed()

    @property
    def topology(self) -> Topology:
        """The world's bounds, edges and measure of distance."""
        with self._lock:
            return Topology._wrapping(self._run.topology())

    @property
    def digest(self) -> str:
        """A hash of the whole state, as `shoal run --report` gives it."""
        with self._lock:
            return f"{self._run.digest():016x}"

    @property
    def params(self) -> Params:
        """To read, or to assign: `sim.params["vision"] = 30`."""
        return Params(self)

    @property
    def monitors(self) -> dict[str, float | bool]:
        """Their values now. A vector or an array has an entry for each part: "centroid.x", "votes.0"."""
        with self._lock:
            self._run.record("")
            values = self._run.take_rows()[1:].tolist()
        booleans = set(self._run.boolean_columns())
        pairs = zip(self._run.columns(), values, strict=True)
        return {name: bool(value) if name in booleans else value for name, value in pairs}

    @property
    def pets(self) -> Mapping[str, Agents]:
        """By breed."""
        return {breed: self._table(breed) for breed in self.model.breeds}

    @property
    def links(self) -> Mapping[str, Links]:
        """By breed."""
        if not self._links:
            breeds = self.model._native.links
            self._links = {breed.name: Links(self._run, self._lock, breed, self.pets) for breed in breeds}
        return dict(self._links)

    @property
    def zones(self) -> Mapping[str, Zones]:
        """By breed."""
        if not self._zones:
            self._zones = {breed: Zones(self._run, self._lock, breed) for breed in self.model.zone_breeds}
        return dict(self._zones)

    @property
    def patches(self) -> Agents:
        """Raises InputError in a continuous world."""
        return self._table("patches")

    @property
    def memory(self) -> Agents:
        """The model's own variables."""
        return self._table("memory")

    def _table(self, name: str) -> Agents:
        if name not in self._agents:
            self._agents[name] = Agents(self._run, self._lock, name)
        return self._agents[name]

    def png(self, size: int = 640) -> bytes:
        """The model's view, with that many pixels along its longer side. A notebook shows this."""
        with self._lock:
            return self._run.png(whole("size", size, 16, 8192))

    def _repr_png_(self) -> bytes:
        return self.png()

    # A pickle holds a checkpoint, so later versions open it too.
    def __getstate__(self) -> tuple[bytes, str, tuple[int, int]]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "state.h5"))
            return path.read_bytes(), self.model.name, self._limits

    def __setstate__(self, state: tuple[bytes, str, tuple[int, int]]) -> None:
        checkpoint, name, limits = state
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "state.h5")).write_bytes(checkpoint)
            self._resume(path, name, None, limits)

    def __repr__(self) -> str:
        return f"<shoal.Simulation of {self.model.name}, seed {self.seed}, at tick {self.tick}>"
