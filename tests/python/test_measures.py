"""Each measure against plain NumPy, on tracks with gaps, in 2D and 3D, in a box and across seams."""

import pickle
import sys
import threading
from dataclasses import dataclass

import numpy as np
import plain_measures as plain
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import cKDTree

import shoal
from shoal import InputError, Topology, Tracks

FPS = 20
EDGES = np.linspace(0, 8, 9)


@dataclass
class School:
    world: plain.World
    topology: Topology
    unwrapped: np.ndarray
    positions: np.ndarray
    velocities: np.ndarray
    tracks: Tracks


@pytest.fixture(scope="module", params=["cc", "ww", "wc", "ccc", "www", "cww"])
def school(request):
    """Each letter is an axis, which is clamped or wraps. The fish swirl, so that C(r) falls through zero."""
    random = np.random.default_rng(len(request.param) + request.param.count("w"))
    wraps = np.array([edge == "w" for edge in request.param])
    world = plain.World(np.array([20.0, 17, 18][: len(wraps)]), wraps)
    start = random.uniform(0, world.sides, (300, len(wraps)))
    swirl = 0.3 * np.sin(2 * np.pi * start / world.sides)[:, ::-1]
    walks = start + np.cumsum(swirl + random.normal(0.1, 0.1, (9, *start.shape)), axis=0)
    bounced = world.sides - np.abs(world.sides - np.abs(walks))
    unwrapped = np.where(wraps, walks, bounced)
    unwrapped[random.random(walks.shape[:2]) < 0.15] = np.nan
    positions = unwrapped % world.sides

    topology = Topology([(0, side) for side in world.sides], ["wrap" if each else "clamp" for each in wraps])
    tracks = Tracks.from_array(positions, fps=FPS, topology=topology, frames=np.arange(9) * 4)
    return School(world, topology, unwrapped, positions, plain.velocities(world, positions, 4 / FPS), tracks)


def test_velocities_are_the_shortest_change_to_the_next_frame(school):
    table = school.tracks.to_frame()
    expected = school.velocities[table["frame"] // 4, table["id"]]
    assert_allclose(table.filter(like="velocity"), expected, atol=1e-12)
    assert len(table) == np.isfinite(school.positions[..., 0]).sum()


def test_order_is_measured_frame_by_frame(school):
    moving = list(map(plain.present, school.positions[:-1], school.velocities[:-1]))
    polarization = shoal.polarization(school.tracks)
    assert polarization.index.tolist() == list(range(0, 36, 4)) and np.isnan(polarization[32])
    assert_allclose(polarization[:-1], [np.linalg.norm(plain.units(ways).mean(axis=0)) for _, ways in moving])

    rotations = np.array([plain.rotation(school.world, *frame) for frame in moving])
    assert_allclose(shoal.milling(school.tracks)[:-1], np.linalg.norm(rotations, axis=1))
    assert_allclose(shoal.milling(school.tracks, signed=True)[:-1], rotations[:, 2])
    centres = [plain.centroid(school.world, *plain.present(frame)) for frame in school.positions]
    assert_allclose(shoal.centroid(school.tracks), centres)


def test_each_animal_has_a_nearest_distance_and_a_cluster(school):
    distances, labels = shoal.nearest_distances(school.tracks), shoal.cluster_labels(school.tracks, 1.2)
    counts = shoal.cluster_count(school.tracks, 1.2)
    for frame, given in zip(school.tracks.frames, school.positions, strict=True):
        (positions,) = plain.present(given)
        assert distances[frame].index.tolist() == np.flatnonzero(np.isfinite(given[:, 0])).tolist()
        assert_allclose(distances[frame], plain.nearest_distances(school.world, positions))
        assert_array_equal(labels[frame], plain.cluster_labels(school.world, positions, 1.2))
        assert 1 < counts[frame] == labels[frame].nunique() < len(positions)


def test_pair_correlation(school):
    curve = shoal.pair_correlation(school.tracks, EDGES)
    assert curve.index.tolist() == [n + 0.5 for n in range(8)]
    assert_allclose(curve, plain.pair_correlation(school.world, school.positions, EDGES), rtol=1e-9)


def test_velocity_correlation_and_its_length(school):
    edges = np.linspace(0, 12, 13)
    expected = plain.velocity_correlation(school.world, school.positions, school.velocities, edges)
    assert_allclose(shoal.velocity_correlation(school.tracks, edges), expected, atol=1e-10)
    below = np.argmax(expected <= 0)
    length = np.interp(0, expected[[below, below - 1]], [below + 0.5, below - 0.5])
    assert below > 0 and shoal.correlation_length(school.tracks, edges) == pytest.approx(length)
    assert np.isnan(shoal.correlation_length(school.tracks, [0, 1, 2]))


def test_neighbor_map(school):
    expected = plain.neighbor_map(school.world, school.positions, school.velocities, 3, 7)
    assert_array_equal(shoal.neighbor_map(school.tracks, 3, 7), expected)
    assert_array_equal(shoal.neighbor_map(school.tracks, 3, bins=7), expected)
    viewers = np.isfinite(school.velocities[..., 0]).sum()
    density = shoal.neighbor_map(school.tracks, reach=3, bins=7, density=True)
    assert_allclose(density, expected / viewers / (6 / 7) ** 2)


def test_msd_is_unwrapped_even_over_gaps(school):
    curve = shoal.msd(school.tracks, [0, 1, 3, 8, 9])
    assert_allclose(curve[:-1], [plain.msd(school.unwrapped, lag) for lag in (0, 1, 3, 8)])
    assert curve.index.tolist() == [0, 1, 3, 8, 9] and np.isnan(curve[9])


def test_number_fluctuations(school):
    table = shoal.number_fluctuations(school.tracks, [1, 2.5, 7, 30])
    expected = [plain.number_fluctuation(school.world, school.positions, size) for size in (1, 2.5, 7)]
    assert_allclose(table[["mean", "sd"]].iloc[:3], expected)
    assert table.loc[30].isna().all()


def test_masked_arrays_give_what_one_frame_of_tracks_does(school):
    positions, velocities = (np.ma.masked_invalid(each[2]) for each in (school.positions, school.velocities))
    frame, topology = school.tracks.between(8, 8), school.topology
    assert shoal.milling(positions, velocities, topology) == shoal.milling(frame)[8]
    assert shoal.pair_correlation(positions, EDGES, topology).equals(shoal.pair_correlation(frame, EDGES))
    by_arrays = shoal.velocity_correlation(positions, velocities, EDGES, topology)
    assert by_arrays.equals(shoal.velocity_correlation(frame, EDGES))
    assert shoal.neighbor_map(positions, velocities, 3, 5, topology).equals(shoal.neighbor_map(frame, 3, 5))

    is_gap = positions.mask[:, 0]
    distances = shoal.nearest_distances(positions, topology)
    assert_array_equal(distances[~is_gap], shoal.nearest_distances(frame))
    assert (
        np.isnan(distances[is_gap]).all()
        and (shoal.cluster_labels(positions, 1, topology)[is_gap] == -1).all()
    )


def test_an_array_of_frames_and_a_pickle_serve_as_tracks(school):
    expected = shoal.msd(school.tracks, [1, 2])
    assert shoal.msd(school.positions, [1, 2], school.topology).equals(expected)
    assert shoal.msd(pickle.loads(pickle.dumps(school.tracks)), [1, 2]).equals(expected)


@pytest.mark.parametrize("distance", ["euclidean", "euclidean_squared", "manhattan", "chebyshev"])
@pytest.mark.parametrize("edges", [["clamp"] * 2, ["wrap"] * 2, ["wrap", "clamp", "clamp"], ["wrap"] * 3])
def test_a_random_scatter_has_a_g_of_one_out_to_the_corners(distance, edges):
    sides = np.array([10.0, 4, 7][: len(edges)])
    topology = Topology([(0, side) for side in sides], edges, distance=distance)
    frames = np.random.default_rng(1).uniform(0, sides, (60, 400, len(sides)))
    farthest = topology.distance(0 * sides, np.where(np.array(edges) == "wrap", sides / 2, sides))
    curve = shoal.pair_correlation(
        frames, np.array([0, 0.15, 0.3, 0.45, 0.6, 0.7, 1, 2]) * farthest, topology
    )
    assert_allclose(curve.iloc[:-1], 1, atol=0.05)
    assert np.isnan(curve.iloc[-1])


@pytest.mark.parametrize("edges", [np.linspace(0, 4, 21), np.geomspace(0.01, 30, 9), np.array([3, 25, 50.0])])
def test_a_large_clumped_frame_has_the_pairs_that_scipy_counts(edges):
    """This many are shared among threads, and have whole nodes that fall in one bin."""
    random = np.random.default_rng(2)
    positions = np.concatenate([random.uniform(0, 100, (6000, 2)), random.normal(0, 2, (6000, 2)) % 100])
    tree = cKDTree(positions, boxsize=100)
    counts = np.diff(tree.count_neighbors(tree, edges)) / 2
    expected = counts / (12000 * 11999 / 2) / np.diff(np.pi * edges**2 / 100**2)
    assert_allclose(shoal.pair_correlation(positions, edges, Topology.torus(100, 100)), expected, rtol=1e-9)


def test_a_distance_on_an_edge_is_in_the_bin_above_it():
    curve = shoal.velocity_correlation([[0, 0], [0.1, 0.1]], [[1, 0], [-1, 0]], [0, np.sqrt(0.1**2 * 2), 1])
    assert np.isnan(curve.iloc[0]) and curve.iloc[1] == -1


def test_pairs_are_found_over_a_pole():
    globe = Topology([(0, 20), (0, 10)], ["wrap", "offset_reflect"])
    positions, velocities = np.random.default_rng(3).uniform(0, [20, 9], (2, 200, 2))
    first, second = np.triu_indices(200, 1)
    distances = globe.distance(positions[first], positions[second])
    u = velocities - velocities.mean(axis=0)
    products = np.histogram(distances, EDGES, weights=(u[first] * u[second]).sum(axis=1))[0]
    expected = products / np.histogram(distances, EDGES)[0] / (u**2).sum(axis=1).mean()
    assert_allclose(shoal.velocity_correlation(positions, velocities, EDGES, globe), expected)
    with pytest.raises(InputError, match="poles"):
        shoal.pair_correlation(positions, EDGES, globe)


def test_a_map_has_the_right_on_the_right_and_ahead_above():
    eastward = np.ma.masked_invalid([[2, 0], [np.nan, np.nan]])
    counts = shoal.neighbor_map([[0, 0], [1, -0.25]], eastward, 2, 4)
    assert counts.to_numpy().sum() == counts.loc[1.5, 0.5] == 1


def test_milling_is_positive_anticlockwise():
    assert shoal.milling([[1, 0], [-1, 0]], [[0, 1], [0, -1]], signed=True) == 1


def test_no_animals_and_one_animal_give_nan():
    tracks = Tracks.from_array([[[np.nan, np.nan]], [[1, 1]], [[np.nan, np.nan]]])
    assert shoal.cluster_count(tracks, 1).tolist() == [0, 1, 0]
    assert shoal.nearest_distances(tracks).isna().tolist() == [True]
    for empty in (tracks, tracks.between(7, 8)):
        assert shoal.pair_correlation(empty, EDGES).isna().all() and shoal.milling(empty).isna().all()
        assert shoal.msd(empty, 1).isna().all() and np.isnan(shoal.correlation_length(empty, EDGES))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tracks: shoal.pair_correlation(tracks, 10), "two or more distances"),
        (lambda tracks: shoal.pair_correlation(tracks, [0, 2, 1]), "that rise"),
        (lambda tracks: shoal.pair_correlation(tracks, np.arange(10**6)), "at most 10000"),
        (lambda tracks: shoal.velocity_correlation(tracks), "give the `edges`"),
        (lambda _: shoal.velocity_correlation([[0, 0]], edges=EDGES), "need `velocities`"),
        (lambda _: shoal.nearest_distances([[0, np.nan]]), "must be finite"),
        (lambda tracks: shoal.neighbor_map(tracks, 0), "`reach` must be more than 0"),
        (lambda tracks: shoal.msd(tracks, [0.5]), "`lags` must be a whole number"),
        (lambda _: shoal.msd([[0, 0]], [1]), "needs Tracks"),
        (lambda tracks: shoal.number_fluctuations(tracks, [1e-200]), "too many"),
        (lambda tracks: shoal.centroid(tracks, "torus"), "must be a shoal.Topology"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call(Tracks.from_array([[[0, 0], [1, 1]]]))


def test_other_threads_run_during_a_measure():
    """With a switch interval this long, the other thread runs only if the measure lets go of the GIL."""
    positions = np.random.default_rng(4).uniform(0, 100, (20_000, 2))
    animals = shoal._native.Animals(
        Topology()._native, positions, positions, np.array([0, 20_000], np.uint32)
    )
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        go.set()
        animals.pair_correlation(np.linspace(0, 50, 20))
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()
