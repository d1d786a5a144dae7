"""Spatial agent-based models, written in Pets and run as machine code.

>>> import shoal
>>> sim = shoal.Simulation("boids", seed=1, params={"population": 500})
>>> table = sim.run(100)
>>> sim.pets["boids"].position.shape
(500, 2)
"""

from . import _native
from .agents import Agents
from .curves import (
    correlation_length,
    msd,
    neighbor_map,
    number_fluctuations,
    pair_correlation,
    velocity_correlation,
)
from .errors import CompileError, Diagnostic, Error, InputError, ModelWarning, RunError
from .links import Links
from .measures import centroid, cluster_count, cluster_labels, milling, nearest_distances, polarization
from .model import Model, models
from .simulation import Simulation
from .steering import Steering, flee, forage, school
from .sweeps import sweep
from .topology import Topology
from .tracks import Tracks
from .zones import Zones

__version__ = _native.version

__all__ = [
    "Agents",
    "CompileError",
    "Diagnostic",
    "Error",
    "InputError",
    "Links",
    "Model",
    "ModelWarning",
    "RunError",
    "Simulation",
    "Steering",
    "Topology",
    "Tracks",
    "Zones",
    "centroid",
    "cluster_count",
    "cluster_labels",
    "correlation_length",
    "flee",
    "forage",
    "milling",
    "models",
    "msd",
    "nearest_distances",
    "neighbor_map",
    "number_fluctuations",
    "pair_correlation",
    "polarization",
    "school",
    "sweep",
    "velocity_correlation",
]
