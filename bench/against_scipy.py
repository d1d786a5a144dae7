"""Whole steps of flocks, beside SciPy, which only finds their neighbours."""

import functools

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import Delaunay, cKDTree
from timing import MODELS, Table, bench, in_turns, timed

BIRDS = 200_000
SIDE = 200.0
CLUMPS = 20
CLUMP_SPREAD = 2.0
STEPS = 5
TARGET = 3.0
VORONOI_TARGET = 5.0


def positions(clumped: bool) -> NDArray[np.float64]:
    """The distribution that the model's setup draws from."""
    random = np.random.default_rng(1)
    if not clumped:
        return random.uniform(0, SIDE, (BIRDS, 3))
    centres = random.uniform(0, SIDE, (CLUMPS, 3))
    return (centres[random.integers(CLUMPS, size=BIRDS)] + random.normal(0, CLUMP_SPREAD, (BIRDS, 3))) % SIDE


def find_nearest(points: NDArray[np.float64]) -> None:
    cKDTree(points, boxsize=SIDE).query(points, k=8, workers=-1)  # each point finds itself too


def shoal_ms(shoal: str, clumped: bool) -> float:
    params = f"population={BIRDS} side={SIDE} clumps={CLUMPS if clumped else 0} spread={CLUMP_SPREAD}"
    return bench(shoal, MODELS / "nearest.pet", STEPS, 1, params)["steps_ms"] / STEPS


def nearest(shoal: str) -> Table:
    table = Table(["The birds are", "SciPy, ms", "Shoal, ms", "Ratio"], labels=1)
    for name, clumped in (("Evenly spread", False), ("In 20 clumps", True)):
        ratio = in_turns(timed(find_nearest, positions(clumped)), functools.partial(shoal_ms, shoal, clumped))
        table.add(name, *ratio.cells, holds=ratio.value >= TARGET)
    return table


def delaunay_ms() -> float:
    points = positions(clumped=False)[:, :2].copy()
    return timed(Delaunay, points)()


def voronoi(shoal: str) -> Table:
    table = Table(["Model", "SciPy, ms", "Shoal, ms", "Ratio"], labels=1)
    params = f"population={BIRDS} side={SIDE}"
    ratio = in_turns(delaunay_ms, lambda: bench(shoal, "metric-free", STEPS, 1, params)["steps_ms"] / STEPS)
    table.add("`metric-free`", *ratio.cells, holds=ratio.value >= VORONOI_TARGET)
    return table
