"""Compiled models."""

from __future__ import annotations

import functools
import os

from . import _native
from ._arguments import ParamValue
from .errors import Diagnostic, warn
from .topology import Topology


def models() -> list[str]:
    """The names of the models that ship with Shoal."""
    return _native.shipped_names()


# A worker that is sent one model many times compiles it once.
@functools.lru_cache(maxsize=16)
def _compile(source: bytes, name: str, topology: Topology | None) -> _native.Model:
    return _native.compile(source, name, topology._native if topology else None)


class Model:
    """A Pets model, compiled from its text. It never changes, so any simulations and threads may share it.

    `name` stands for the file in messages. A `topology` takes the place of the model's `world:`.
    Raises CompileError, and issues a ModelWarning for each of its `warnings`.
    """

    def __init__(self, source: str | bytes, name: str = "model", *, topology: Topology | None = None) -> None:
        self.__setstate__((source, name, topology))
        self._issue_warnings()

    # A pickle is opened quietly, or each worker of a sweep would repeat the warnings.
    def __getstate__(self) -> tuple[str, str, Topology | None]:
        return self.source, self.name, self.topology

    def __setstate__(self, state: tuple[str | bytes, str, Topology | None]) -> None:
        source, name, topology = state
        self.name = name
        self.topology = topology
        self._native = _compile(source.encode() if isinstance(source, str) else source, name, topology)

    def _issue_warnings(self) -> None:
        for text, diagnostic in self._native.warnings:
            warn(text, [diagnostic])

    @classmethod
    def load(cls, path_or_name: str | os.PathLike[str], *, topology: Topology | None = None) -> Model:
        """A .pet file, or a shipped model."""
        name, source = _native.find_model(os.fspath(path_or_name))
        return cls(source, name, topology=topology)

    @property
    def source(self) -> str:
        """Its text."""
        return self._native.source

    @property
    def sha256(self) -> str:
        """Of its text, as reports and sweeps give it."""
        return self._native.sha256

    @property
    def warnings(self) -> list[Diagnostic]:
        """The places that compile, but probably do not mean what they seem to."""
        return [diagnostic for _, diagnostic in self._native.warnings]

    @property
    def params(self) -> dict[str, ParamValue]:
        """Each param's default."""
        return self._native.resolve_params({}, "")

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """Each slider's `(lo, hi)`, in the model's order, such as for the bounds of a sampler."""
        return self._native.ranges

    @property
    def presets(self) -> dict[str, dict[str, ParamValue]]:
        """The params that each preset sets."""
        return self._native.presets

    @property
    def breeds(self) -> list[str]:
        """The names of its breeds of pets."""
        return self._native.breeds

    @property
    def link_breeds(self) -> list[str]:
        """The names of its breeds of links."""
        return [breed.name for breed in self._native.links]

    @property
    def zone_breeds(self) -> list[str]:
        """The names of its breeds of zones."""
        return self._native.zones

    @property
    def buttons(self) -> list[str]:
        """The names of its buttons, for `Simulation.press`."""
        return self._native.buttons

    def explain(self) -> str:
        """Which blocks run on threads and vector lanes, and what holds back the rest."""
        return self._native.explain()

    def __repr__(self) -> str:
        return f"<shoal.Model {self.name}>"


ModelLike = Model | str | os.PathLike[str]


def as_model(given: ModelLike) -> Model:
    return given if isinstance(given, Model) else Model.load(given)


def is_shipped(model: Model) -> bool:
    name = model.name.removesuffix(".pet")
    return name in models() and _native.find_model(name)[1] == model.source.encode()
