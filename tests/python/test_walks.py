"""Walks round walls and Voronoi sets in a model, beside SciPy's, on seeded random cases."""

import functools
import itertools
import math

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import Delaunay

import shoal


@functools.cache
def maze(topology):
    return shoal.Model(
        "params:\n  columns: number = 5\n  rows: number = 5\n"
        f"world:\n  x: 1..columns\n  y: 1..rows\n  topology: {topology}\n"
        "patches:\n  is-exit: boolean\n  walk: number\n"
        "step:\n  measure-walk(walk, patches where is-exit)\n"
    )


def shortest_walks(walls, exits, wraps):
    """A step enters no wall, and a diagonal one needs both patches beside it to be free."""
    rows, columns = walls.shape
    lengths = np.full((walls.size, walls.size), np.inf)
    for row, column in np.argwhere(~walls):
        for up, right in itertools.product((-1, 0, 1), repeat=2):
            if not wraps and not (0 <= row + up < rows and 0 <= column + right < columns):
                continue
            to_row, to_column = (row + up) % rows, (column + right) % columns
            if not (walls[to_row, to_column] or walls[row, to_column] or walls[to_row, column]):
                step = row * columns + column, to_row * columns + to_column
                lengths[step] = min(lengths[step], math.hypot(up, right))
    steps = csr_array(np.where(np.isinf(lengths), 0, lengths))
    return dijkstra(steps, indices=np.flatnonzero(exits), min_only=True).reshape(walls.shape)


@pytest.mark.parametrize("topology", ["box", "torus"])
def test_walks_agree_with_dijkstra(topology, reference_step):
    for seed, (rows, columns) in enumerate([(1, 9), (2, 2), (9, 2), (3, 3), *[(17, 23)] * 8]):
        random = np.random.default_rng(seed)
        walls = random.random((rows, columns)) < random.choice([0.1, 0.25, 0.4])
        exits = random.random(walls.shape) < 0.005
        exits.flat[random.integers(walls.size)] = True
        walls &= ~exits
        sim = shoal.Simulation(
            maze(topology), 1, {"rows": rows, "columns": columns}, maps={"wall": walls[::-1]}
        )
        sim.patches.is_exit = exits
        by_reference, _ = reference_step(sim)
        sim.step()
        np.testing.assert_allclose(sim.patches.walk, shortest_walks(walls, exits, topology == "torus"), 1e-12)
        assert by_reference.digest == sim.digest


@functools.cache
def flock(step):
    return shoal.Model(
        "params:\n  population: number = 1\nworld:\n  size: 10, 10\n  topology: open\n"
        "pets:\n  birds:\n    mates: list of birds\nsetup:\n  create birds population\n"
        f"{step}:\n  birds:\n    mates := list voronoi birds\n"
    )


def scattered(random):
    return random.uniform(0, 10, (400, 2))


def clumped(random):
    return random.uniform(1, 9, (5, 2)).repeat(80, axis=0) + random.normal(0, 0.05, (400, 2))


def far_flung(random):
    return np.concatenate([random.normal(0, 10, (300, 2)), random.normal(0, 1e4, (15, 2))])


@pytest.mark.parametrize("step", ["step", "step together"])
@pytest.mark.parametrize("make", [scattered, clumped, far_flung])
def test_voronoi_sets_in_an_open_world_are_the_delaunay_neighbors(make, step, reference_step):
    positions = make(np.random.default_rng(1))
    sim = shoal.Simulation(flock(step), 1, {"population": len(positions)})
    sim.pets["birds"].position = positions
    by_reference, _ = reference_step(sim)
    sim.step()
    starts, others = Delaunay(positions).vertex_neighbor_vertices
    expected = [sorted(others[start:end]) for start, end in itertools.pairwise(starts)]
    assert [sorted(mates) for mates in sim.pets["birds"].mates] == expected
    assert by_reference.digest == sim.digest
