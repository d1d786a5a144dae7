"""Space, steering and measures on plain arrays."""

import json
from pathlib import Path

import numpy as np
import pytest

import shoal as sh

CASES = (Path(__file__).parents[1] / "conformance" / "school.jsonl").read_text().splitlines()
TORUS = sh.Topology.torus(10, 10)


@pytest.mark.parametrize("number", range(len(CASES)))
def test_school_matches_the_recorded_cases(number):
    case = json.loads(CASES[number])
    options = {name.replace("sepRadius", "sep_radius"): value for name, value in case["options"].items()}
    velocities = case["velocities"] and [velocity or [0, 0] for velocity in case["velocities"]]
    topology = sh.Topology.torus(1, 1) if case["torus"] else None
    result = sh.school(case["positions"], velocities, **options, topology=topology)
    for name, found in result._asdict().items():
        np.testing.assert_allclose(found, [row[name] for row in case["expected"]], rtol=0, atol=1e-12)


@pytest.mark.parametrize("distance", ["euclidean", "euclidean_squared", "taxicab", "conway"])
def test_searches_match_all_pairs_for_strided_float32(distance):
    keys = {
        "x_bounds": [0, 10],
        "y_bounds": [-np.inf, np.inf],
        "wrap_x_mode": "continuous",
        "search_radius": 2,
    }
    topology = sh.Topology.from_globals({"topology": keys | {"distance_function": distance}})
    spots = np.random.default_rng(1).uniform(0, 10, (60, 6)).astype(np.float32)[:, ::2]
    gaps = np.array([topology.distance(spot, spots) for spot in spots]) + np.diag([np.inf] * 60)
    assert [list(found) for found in topology.neighbors(spots)] == [
        list(np.flatnonzero(row <= 2)) for row in gaps
    ]
    assert (topology.nearest(spots, 3) == gaps.argsort()[:, :3]).all()


def test_edges_and_seams():
    assert TORUS.offset([9, 1], [1, 9]).tolist() == [2, -2]
    assert TORUS.place([[-1, 12]]).tolist() == [[9, 2]]
    assert [list(found) for found in TORUS.neighbors([[0, 0], [9, 0]], [1, 0.5])] == [[1], []]
    assert sh.flee([[0, 0], [5, 5]], [[9, 0]], radius=2, topology=TORUS).tolist() == [[1, 0], [0, 0]]
    assert sh.forage([[0, 0]], [[3, 0], [0, 8]], TORUS).tolist() == [[0, -1]]


def test_no_animals_are_no_trouble():
    assert TORUS.neighbors([], 1) == [] and TORUS.nearest([], 3).shape == (0, 0)
    assert sh.school([]).steer.shape == (0, 2) and sh.cluster_count([], 1) == 0
    assert sh.forage([[1, 1]], []).tolist() == [[0, 0]]
    assert np.isnan([sh.polarization([]), sh.milling([], []), *sh.centroid([], TORUS)]).all()


def test_the_measures_are_those_of_pets():
    extra = "monitors:\n  circling: number = milling(boids)\n  groups: number = cluster-count(boids, 20)\n"
    sim = sh.Simulation(sh.Model(sh.Model.load("boids").source.replace("monitors:\n", extra)), seed=1)
    sim.step(100)
    boids, world = sim.pets["boids"], sh.Topology.torus(960, 600)
    found = [
        sh.polarization(boids.velocity),
        *sh.centroid(boids.position, world),
        sh.milling(boids.position, boids.velocity, world),
        sh.cluster_count(boids.position, 20, world),
    ]
    names = ["polarization", "centroid.x", "centroid.y", "circling", "groups"]
    assert found == pytest.approx([sim.monitors[name] for name in names], rel=1e-9)


@pytest.mark.parametrize("hidden", [7.0, np.nan])
def test_masked_animals_are_left_out_of_measures(hidden):
    spots = np.ma.array([[1, 0], [0, 1], [-1, 0], [hidden, 3], [0, -1]])
    motion = np.ma.array([[0, 1], [-1, 0], [0, -1], [1, 1], [hidden, hidden]])
    spots[3, 0], motion[4] = np.ma.masked, np.ma.masked
    assert sh.centroid(spots).tolist() == [0, 0]
    assert sh.centroid(list(spots)).tolist() == [0, 0]
    assert sh.cluster_count(spots, 1.5) == 1
    assert sh.polarization(motion) == sh.polarization(motion.data[:4])
    assert sh.milling(spots, motion) == sh.milling(spots.data[:3], motion.data[:3])
    assert np.isnan(sh.polarization(np.ma.masked_all((3, 2))))


def test_masked_threats_and_food_are_left_out():
    others = np.ma.array([[1, 0], [0, 2]], mask=[[True, True], [False, False]])
    assert sh.flee([[0, 0]], others).tolist() == [[0, -1]]
    assert sh.forage([[0, 0]], others).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    "call",
    [
        sh.school,
        lambda spots: sh.school([[0, 0], [1, 1]], spots),
        lambda spots: sh.flee(spots, [[0, 0]]),
        lambda spots: sh.forage(spots, [[0, 0]]),
        lambda spots: TORUS.neighbors(spots, 1),
        lambda spots: TORUS.neighbors([[0, 0], [1, 1]], spots[1]),
        lambda spots: TORUS.distance([0, 0], spots),
        TORUS.nearest,
        TORUS.place,
        lambda spots: sh.Topology(spots),
    ],
)
def test_a_call_that_answers_for_every_row_refuses_a_masked_one(call):
    call(np.ma.array([[1, 2], [3, 4]], mask=False))
    with pytest.raises(sh.InputError, match=r"is masked at \[1"):
        call(np.ma.masked_equal([[1, 2], [3, 4]], 4))


@pytest.mark.parametrize(
    "call",
    [
        lambda: sh.school([1, 2]),
        lambda: sh.school([[1, np.nan]]),
        lambda: sh.school([[1, 2], [3]]),
        lambda: sh.school([[1, 2]], [[1, 2, 3]]),
        lambda: sh.school([[1, 2]], [[1, 2], [3, 4]]),
        lambda: sh.school([[1, 2]], k=-1),
        lambda: sh.flee([[1, 2]], [[np.inf, 0]]),
        lambda: TORUS.neighbors([[1, 2]]),
        lambda: TORUS.neighbors([[1, 2]], np.nan),
        lambda: sh.Topology([(1, 0)]),
        lambda: sh.Topology([(0, 1)], "warp"),
        lambda: sh.Topology.from_globals({"topology": {"search_radius": -1}}),
    ],
)
def test_a_wrong_shape_or_a_nan_is_a_value_error(call):
    with pytest.raises(sh.InputError):
        call()
