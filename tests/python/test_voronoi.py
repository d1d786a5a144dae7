"""Voronoi neighbours, beside SciPy's triangulations."""

import itertools

import numpy as np
import pytest
from scipy.spatial import Delaunay, Voronoi

import shoal as sh


def as_lists(neighbors):
    return [row.tolist() for row in neighbors]


def by_delaunay(positions, count):
    """The neighbours of the first `count` rows, where any later rows are copies of those, in order."""
    starts, others = Delaunay(positions).vertex_neighbor_vertices
    return [sorted(set((others[starts[n] : starts[n + 1]] % count).tolist()) - {n}) for n in range(count)]


def scattered(random):
    return random.uniform(0, 10, (2000, 2))


def clumped(random):
    return random.uniform(1, 9, (8, 2)).repeat(250, axis=0) + random.normal(0, 0.05, (2000, 2))


def far_flung(random):
    return np.concatenate([random.normal(0, 10, (500, 2)), random.normal(0, 1e4, (20, 2))])


def few(random):
    return random.uniform(0, 10, (4, 2))


@pytest.mark.parametrize("make", [scattered, clumped, far_flung, few])
def test_an_open_world_gives_the_delaunay_neighbors(make):
    positions = make(np.random.default_rng(1))
    assert as_lists(sh.Topology().voronoi(positions)) == by_delaunay(positions, len(positions))


@pytest.mark.parametrize("make", [scattered, clumped, few])
def test_a_torus_gives_the_delaunay_neighbors_of_its_tiling(make):
    positions = make(np.random.default_rng(2))
    tiling = np.concatenate([positions + shift for shift in itertools.product([0, -10, 10], repeat=2)])
    assert as_lists(sh.Topology.torus(10, 10).voronoi(positions)) == by_delaunay(tiling, len(positions))


@pytest.mark.parametrize("edges", [("clamp", "bounce"), ("wrap", "clamp"), ("bounce", "wrap")])
def test_a_hard_edge_clips_as_a_mirror_image_would(edges):
    positions = np.random.default_rng(3).uniform(0, 10, (300, 2))
    tiling = positions
    for axis, edge in enumerate(edges):
        below, above = tiling.copy(), tiling.copy()
        along = tiling[:, axis]
        below[:, axis], above[:, axis] = (along - 10, along + 10) if edge == "wrap" else (-along, 20 - along)
        tiling = np.concatenate([tiling, below, above])

    # Mirror images make many circles of four. Unlike Delaunay, Voronoi gives those no diagonal.
    expected = [set() for _ in positions]
    for near, far in np.sort(Voronoi(tiling).ridge_points).tolist():
        if near < 300 and far % 300 != near:
            expected[near].add(far % 300)
            expected[far % 300].add(near)
    found = sh.Topology([(0, 10), (0, 10)], edges).voronoi(positions)
    assert as_lists(found) == [sorted(row) for row in expected]


def test_scattered_points_on_a_torus_have_six_neighbors_on_average():
    found = sh.Topology.torus(10, 10).voronoi(scattered(np.random.default_rng(4)))
    assert sum(map(len, found)) == 6 * 2000


def test_a_square_grid_has_no_diagonals():
    torus = sh.Topology.torus(6, 6)
    grid = list(itertools.product(range(6), repeat=2))
    assert as_lists(torus.voronoi(grid)) == as_lists(torus.neighbors(grid, 1))


def test_points_on_a_line_a_circle_or_one_spot():
    plane = sh.Topology()
    assert as_lists(plane.voronoi([(0, 0), (2, 4), (1, 2), (3, 6)])) == [[2], [2, 3], [0, 1], [1]]
    assert as_lists(plane.voronoi([(5, 0), (3, 4), (-4, 3), (0, -5)])) == [[1, 3], [0, 2], [1, 3], [0, 2]]
    assert as_lists(plane.voronoi([(1, 1), (1, 1), (2, 1), (3, 1)])) == [[1, 2], [0, 2], [0, 1, 3], [2]]


@pytest.mark.parametrize("topology", [sh.Topology(), sh.Topology.torus(5, 5), sh.Topology([(0, 5), (0, 5)])])
def test_tiny_populations(topology):
    assert topology.voronoi([]) == []
    assert as_lists(topology.voronoi([(1, 1)])) == [[]]
    assert as_lists(topology.voronoi([(1, 1), (2, 3)])) == [[1], [0]]
    assert as_lists(topology.voronoi([(1, 1), (2, 3), (4, 1)])) == [[1, 2], [0, 2], [0, 1]]
    assert topology.voronoi([(1, 1)])[0].dtype == np.int64


@pytest.mark.parametrize(
    ("topology", "positions", "message"),
    [
        (sh.Topology(), [(0, 0, 0), (1, 1, 1)], "need 2D `positions`"),
        (sh.Topology(distance="manhattan"), [(0, 0)], "need euclidean distance, not manhattan"),
        (sh.Topology(distance="chebyshev"), [], "need euclidean distance, not chebyshev"),
        (sh.Topology([(0, 4), (0, 4)], ["wrap", "offset_reflect"]), [(1, 1)], "without poles"),
        (sh.Topology(), [(0, np.nan)], "must be finite"),
    ],
)
def test_what_has_no_cells_is_refused(topology, positions, message):
    with pytest.raises(sh.InputError, match=message):
        topology.voronoi(positions)
