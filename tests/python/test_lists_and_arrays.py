"""Fields that are lists or arrays, and their statistics beside NumPy's."""

import copy
import pickle

import numpy as np
import pytest

import shoal as sh


@pytest.fixture
def troop(samples):
    sim = sh.Simulation(samples / "troop.pet", seed=1)
    sim.run(5)
    return sim


def test_an_array_adds_its_dimensions(troop):
    apes = troop.pets["apes"]
    assert (apes.skill.shape, apes.knows.shape, apes.pulls.shape) == ((4, 2), (4, 2, 2), (4, 2, 2))
    assert apes.knows.dtype == bool
    assert apes.pulls[0].tolist() == [[0, 0], [5, -10]]
    apes.skill = [3, 4]
    apes.knows = np.arange(16).reshape(4, 2, 2) % 3 == 0
    frame = apes.to_frame()
    assert frame["skill.1"].tolist() == [4] * 4
    assert frame["knows.1.0"].tolist() == [False, True, False, False]
    with pytest.raises(ValueError, match=r"needs the shape \(4, 2\)"):
        apes.skill = [1, 2, 3]


def test_a_list_is_a_list_of_arrays(troop):
    apes = troop.pets["apes"]
    assert [trail.shape for trail in apes.trail] == [(2, 2)] * 4
    assert np.array_equal([trail[-1] for trail in apes.trail], apes.position)
    assert troop.memory.sizes.tolist() == [4] * 5
    assert [len(row) for row in troop.patches.visitors] == [3, 3]

    meals = [[], [1.5], [2, 3, 4], []]
    apes.meals = meals
    apes.moods = [["cross"], [], ["calm", "cross"], []]
    apes.friends = [[-1, apes.id[2]]] * 4
    assert [each.tolist() for each in apes.meals] == meals
    assert apes.to_frame()["moods"][2].tolist() == ["calm", "cross"]
    assert apes.friends[3].tolist() == [-1, apes.id[2]]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("meals", [[1]] * 3),
        ("meals", [1, 2, 3, 4]),
        ("meals", [[np.nan]] * 4),
        ("trail", [[1, 2, 3]] * 4),
        ("moods", [["glad"]] * 4),
        ("friends", [[999]] * 4),
    ],
)
def test_a_bad_list_is_refused_and_changes_nothing(troop, name, values):
    before = troop.digest
    with pytest.raises(ValueError, match=name):
        troop.pets["apes"][name] = values
    assert troop.digest == before


def test_a_monitor_has_a_column_for_each_element(troop):
    assert list(troop.run(1)) == ["tick", "troop", "taught.0", "taught.1"]
    assert [troop.monitors[f"taught.{n}"] for n in (0, 1)] == troop.memory.lessons.tolist()


def test_a_copy_goes_on_alike(troop):
    runs = [troop, copy.deepcopy(troop), pickle.loads(pickle.dumps(troop))]
    for sim in runs:
        sim.run(6)
    assert len({sim.digest for sim in runs}) == 1


STATISTICS = """
memory:
  values: list of number
monitors:
  unequal: number = gini(values)
  shares: number[5] = list each q in [0, 0.1, 0.5, 0.77, 1] report (quantile(values, q))
  bins: number[7] = histogram(values, 0.3, 2.4, 7)
  spread: number = stdev values
"""


@pytest.mark.parametrize("size", [2, 3, 50, 5000])
def test_statistics_agree_with_numpy(size):
    values = np.random.default_rng(size).gamma(2, size=size).round(1)  # many lie on the edges of bins
    sim = sh.Simulation(sh.Model(STATISTICS))
    sim.memory.values = values
    unequal, *rest, spread = sim.monitors.values()
    assert unequal == pytest.approx(np.abs(values[:, None] - values).sum() / (2 * size * values.sum()))
    assert rest[:5] == np.quantile(values, [0, 0.1, 0.5, 0.77, 1]).tolist()
    assert rest[5:] == np.histogram(values, 7, (0.3, 2.4))[0].tolist()
    assert spread == pytest.approx(values.std(ddof=1))
