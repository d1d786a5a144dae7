"""Spatial agent-based models, written in Pets and run as machine code.

>>> import shoal
>>> sim = shoal.Simulation("boids", seed=1, params={"population": 500})
>>> table = sim.run(100)
>>> sim.pets["boids"].position.shape
(500, 2)
"""

from . import _native
from .agents import Agents
from .errors import CompileError, Diagnostic, Error, InputError, ModelWarning, RunError
from .links import Links
from .measures import centroid, cluster_count, milling, polarization
from .model import Model, models
from .simulation import Simulation
from .steering import Steering, flee, forage, school
from .sweeps import sweep
from .topology import Topology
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
    "Zones",
    "centroid",
    "cluster_count",
    "flee",
    "forage",
    "milling",
    "models",
    "polarization",
    "school",
    "sweep",
]
