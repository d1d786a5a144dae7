import copy
import gc
import io
import json
import pickle
import signal
import subprocess
import sys
import threading
import warnings

import numba
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import shoal as sh

ENDLESS = "memory:\n  n: number\nstep:\n  repeat 1e15:\n    n := random(9)\n"


@pytest.fixture
def herd(samples):
    return sh.Simulation(samples / "herd.pet", seed=1)


def test_python_and_the_command_give_the_same_rows_and_digest(shoal):
    words = ["--seed", 5, "--set", "population=90", "--steps", 25, "--every", 10, "--brush", "0:9,9"]
    printed = shoal("run", "boids", *words, "--report", "report.json").stdout
    sim = sh.Simulation("boids", seed=5, params={"population": np.int32(90)})
    sim.click(9, 9)
    expected = pd.read_csv(io.StringIO(printed), dtype=object).map(float)
    pd.testing.assert_frame_equal(
        sim.run(25, every=10)[1:], expected[1:], check_dtype=False, check_exact=True
    )
    assert sim.digest == json.loads(shoal.read("report.json"))["digest"]


def test_a_press_is_the_commands(shoal):
    shoal("run", "vicsek", "--seed", 5, "--steps", 3, "--press", "2:scramble", "--report", "report.json")
    assert sh.Model.load("vicsek").buttons == ["scramble"]
    sim = sh.Simulation("vicsek", seed=5)
    sim.step(2)
    with pytest.raises(sh.InputError, match="did you mean `scramble`"):
        sim.press("scrambel")
    sim.press("scramble")
    sim.step()
    assert sim.digest == json.loads(shoal.read("report.json"))["digest"]


def test_the_package_carries_the_command():
    done = subprocess.run([sys.executable, "-m", "shoal", "run", "floking"], capture_output=True, text=True)
    assert (done.returncode, "did you mean `flocking`?" in done.stderr) == (2, True)


def test_monitors_have_their_types_and_a_run_ends_when_the_model_stops():
    sim = sh.Simulation(sh.Model("monitors:\n  late: boolean = tick > 2\nstop when (tick = 4)\n"))
    table = sim.run(9, every=3)
    assert table.to_dict("list") == {"tick": [0, 3, 4], "late": [False, True, True]}
    assert sim.monitors == {"late": True} and not sim.step()


def test_params_change_between_ticks(herd):
    herd.params["mood"] = "wild"
    herd.params["pace"] = 2
    herd.step()
    assert np.allclose(np.linalg.norm(herd.pets["goats"].velocity, axis=1), 6)
    assert herd.params == {"pace": 2, "fertile": True, "mood": "wild"}
    with pytest.raises(ValueError, match="did you mean `pace`"):
        herd.params["pase"] = 1


def test_changing_a_param_that_only_setup_uses_gives_a_warning(tmp_path):
    source = "params:\n  side: number = 9\n  pace: number = 1\nworld:\n  x: 0..side\n  y: 0..side\n"
    sim = sh.Simulation(sh.Model(source))
    sim.save(tmp_path / "saved.h5")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        sim.params["side"], sim.params["pace"] = 9, 2
        sh.Simulation.load(tmp_path / "saved.h5", {"side": 9, "pace": 2})
    with pytest.warns(sh.ModelWarning, match="setup is over, so the new `side`") as caught:
        sim.params["side"] = 20
        sh.Simulation.load(tmp_path / "saved.h5", {"side": 20})
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert sim.params["side"] == 20


def test_a_models_warnings_are_issued_at_the_callers_line_and_kept_as_data(tmp_path):
    path = tmp_path / "hidden.pet"
    path.write_text("params:\n  fat: number = 1\npets:\n  mice:\n    fat: number\n")
    with pytest.warns(sh.ModelWarning, match=r"hidden\.pet:5:5") as caught:
        model = sh.Simulation(path).model
    (issued,) = caught
    assert issued.filename == __file__
    assert issued.message.diagnostics == model.warnings
    assert [(warning.line, "`fat`" in warning.message) for warning in model.warnings] == [(5, True)]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert pickle.loads(pickle.dumps(model)).warnings == model.warnings
        assert sh.Model.load("boids").warnings == []


def test_fields_are_read_and_written(herd):
    goats = herd.pets["goats"]
    goats.mass *= np.arange(6, dtype=np.float32)
    goats.position = [[7, 1]]
    goats.state = ["resting"] * 6
    goats.friend = goats.id[::-1]
    herd.patches.trodden = np.arange(24).reshape(4, 6)
    herd.memory.born = 3
    assert herd.monitors["weight"] == 600 and herd.memory.born == 3
    last = goats.to_frame().iloc[-1]
    assert (last["x"], last["state"], last["friend"], last["tagged"]) == (1, "resting", 0, False)
    assert herd.patches.trodden[1, 0] == 6


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mass", [1, 2]),
        ("mass", np.nan),
        ("position", [1, np.inf]),
        ("state", "asleep"),
        ("friend", 99),
        ("id", 0),
        ("mass", np.ma.masked),
        ("mass", np.ma.masked_less(np.arange(6), 2)),
        ("position", np.ma.masked_less(np.arange(12).reshape(6, 2), 1)),
        ("state", np.ma.masked_equal(["resting", "grazing"] * 3, "grazing")),
    ],
)
def test_a_bad_value_is_a_value_error_and_changes_nothing(herd, name, value):
    before = herd.digest
    with pytest.raises(ValueError):
        herd.pets["goats"][name] = value
    assert herd.digest == before


def test_a_misspelt_field_is_not_quietly_set(herd):
    with pytest.raises(AttributeError, match="mass"):
        herd.pets["goats"].mas = 1


def test_arrays_and_agents_outlive_their_simulation():
    sim = sh.Simulation("boids", seed=1)
    boids, east = sim.pets["boids"], sim.pets["boids"].x
    before = east.copy()
    sim.params["population"] = 3000
    sim.step()
    del sim
    gc.collect()
    assert (east == before).all() and len(boids) == 3000


def test_saves_pickles_and_copies_go_on_as_the_original_does(herd, shoal):
    herd.step(4)
    herd.save(shoal.folder / "herd.h5")
    others = [
        sh.Simulation.load(shoal.folder / "herd.h5"),
        pickle.loads(pickle.dumps(herd)),
        copy.deepcopy(herd),
    ]
    for sim in [herd, *others]:
        sim.step(5)
    shoal("run", "--resume", "herd.h5", "--steps", 9, "--report", "report.json")
    assert (
        {sim.digest for sim in others} == {herd.digest} == {json.loads(shoal.read("report.json"))["digest"]}
    )


def test_a_model_is_pickled_with_its_topology():
    model = pickle.loads(pickle.dumps(sh.Model.load("vicsek", topology=sh.Topology.torus(2, 2))))
    sim = pickle.loads(pickle.dumps(sh.Simulation(model)))
    assert sim.pets["particles"].position.max() < 2


def test_errors_carry_their_places_and_keep_the_rows_so_far():
    with pytest.raises(sh.CompileError) as caught:
        sh.Model("monitors:\n  a: number = tikc\n")
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics[0][1:4] == (2, 15, 4)

    sim = sh.Simulation(sh.Model("memory:\n  m: number\nstep:\n  m := 0 / (3 - tick)\n"))
    with pytest.raises(sh.RunError, match="at tick 3") as caught:
        sim.run(9)
    assert (caught.value.diagnostics[0].line, len(sim.last_run)) == (4, 4)


@pytest.mark.parametrize("source", [ENDLESS, "monitors:\n  now: number = tick\n"])
def test_other_threads_run_and_ctrl_c_is_heard(source):
    sim = sh.Simulation(sh.Model(source))
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sim.step(10**15)
    if source == ENDLESS:
        with pytest.raises(sh.Error, match="middle of a tick"):
            sim.step()
    else:
        assert sim.step() and sim.tick > 1


def test_threads_may_share_a_simulation():
    sim, alone = (sh.Simulation("boids", seed=1) for _ in range(2))
    threads = [
        threading.Thread(target=lambda: [sim.step() and sim.pets["boids"].x for _ in range(20)])
        for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    alone.step(60)
    assert sim.digest == alone.digest


def test_a_notebook_is_given_a_picture():
    assert Image.open(io.BytesIO(sh.Simulation("boids")._repr_png_())).size == (640, 400)


def test_numba_compiles_in_the_same_process(herd):
    herd.step()
    assert numba.njit(lambda values: values.sum())(herd.pets["goats"].mass) == herd.monitors["weight"]
    assert sh.Simulation(sh.Model("monitors:\n  one: number = sin(tick + 1)\n")).monitors["one"] == np.sin(1)
