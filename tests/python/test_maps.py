import hashlib
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import shoal

LAND = shoal.Model(
    "world:\n  x: 1..3\n  y: 1..2\npatches:\n  height: number = 5\n  blocked: boolean\n"
    "monitors:\n  total: number = sum patches report (height)\n"
    "  walls: number = count patches where (blocked)\n"
)
COUNTING = [[1, 2, 3], [4, 5, 6]]

pytestmark = pytest.mark.filterwarnings("error::shoal.ModelWarning")


def from_top(given, field="height"):
    return getattr(shoal.Simulation(LAND, maps={field: given}).patches, field)[::-1].tolist()


@pytest.mark.parametrize(
    "given",
    [COUNTING, np.array(COUNTING, np.uint8), np.asfortranarray(COUNTING, float), pd.DataFrame(COUNTING)],
)
def test_the_first_row_of_an_array_is_the_top(given):
    assert from_top(given) == COUNTING


def test_nan_and_masked_cells_leave_the_default():
    assert from_top([[1, np.nan, 3], [None, 0, 6]]) == [[1, 5, 3], [5, 0, 6]]
    assert from_top(np.ma.masked_less(COUNTING, 3)) == [[5, 5, 3], [4, 5, 6]]
    assert from_top(np.array(COUNTING) > 4, "blocked") == [[False] * 3, [False, True, True]]


def test_a_path_is_read_as_the_command_reads_it(tmp_path):
    (path := tmp_path / "m.csv").write_text("1;2;3\n4;5;6\n")
    assert from_top(path) == from_top(str(path)) == COUNTING
    (path := tmp_path / "m.txt").write_text("123\n456\n")
    with pytest.warns(shoal.ModelWarning, match="has no `#`"):
        from_top(path)


def test_a_stretch_is_a_warning_at_the_callers_line():
    with pytest.warns(shoal.ModelWarning, match="`height` is 1 by 2 cells, and is stretched") as said:
        assert from_top([[7], [8]]) == [[7, 7, 7], [8, 8, 8]]
    assert [warning.filename for warning in said] == [__file__]


def test_a_pickled_simulation_keeps_what_its_maps_gave():
    simulation = shoal.Simulation(LAND, maps={"height": COUNTING})
    assert pickle.loads(pickle.dumps(simulation)).monitors["total"] == 21


@pytest.mark.parametrize(
    ("maps", "said"),
    [
        ({"hieght": COUNTING}, "did you mean `height`"),
        ({"height": [1, 2, 3]}, r"shape \(rows, columns\), not \(3,\)"),
        ({"height": np.zeros((2, 3, 4))}, "shape"),
        ({"height": [[]]}, "shape"),
        ({"height": None}, "shape"),
        ({"height": [[1, 2], [3]]}, "must be an array of numbers"),
        ({"height": [["a"]]}, "must be an array of numbers"),
        ({"height": "gone.png"}, "cannot read gone.png"),
        (COUNTING, "must be a dict"),
    ],
)
def test_a_bad_map_is_refused(maps, said):
    for start in [shoal.Simulation, shoal.sweep]:
        with pytest.raises(shoal.InputError, match=said):
            start(LAND, maps=maps)


def test_a_sweep_sends_its_maps_to_its_workers_and_warns_once(tmp_path):
    Image.new("L", (9, 9), 0).save(path := tmp_path / "dark.png")
    options = {"seeds": 3, "steps": 1, "seed": 1, "maps": {"height": COUNTING, "blocked": path}}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for executor in [None, pool]:
            with pytest.warns(shoal.ModelWarning, match="dark.png is 9 by 9") as said:
                runs = shoal.sweep(LAND, executor=executor, **options)
            assert len(said) == 1
            assert runs[["total", "walls"]].to_numpy().tolist() == [[21, 6]] * 3
            assert runs.attrs["map_sha256"]["blocked"] == hashlib.sha256(path.read_bytes()).hexdigest()


def test_a_model_that_never_mentions_walls_heeds_a_map_of_them():
    model = shoal.Model(
        "world:\n  x: 0..4\n  y: 0..2\npets:\n  ants:\n"
        "monitors:\n  crossed: number = count ants where (x > 1.5)\nsetup:\n  create ants 50\n"
        "step together:\n  ants:\n    heading := random-float(360)\n    forward(2)\n"
    )
    maps = {"wall": [[0, 0, 1, 0, 0]] * 3}
    assert shoal.Simulation(model, seed=1).run(10)["crossed"].any()
    sim = shoal.Simulation(model, seed=1, maps=maps)
    assert not sim.run(10)["crossed"].any()
    assert sim.patches.wall[:, 2].all()
    assert not pickle.loads(pickle.dumps(sim)).run(10)["crossed"].any()
    assert not shoal.sweep(model, {}, seeds=2, steps=10, seed=1, maps=maps)["crossed"].any()
