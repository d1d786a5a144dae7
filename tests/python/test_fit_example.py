"""examples/fit_tank.py, on tracks whose params are known."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from shoal import Simulation

EXAMPLE = Path(__file__).parents[2] / "examples" / "fit_tank.py"
TRUE = {"sight": 5, "speed": 2.2, "repulsion": 0.3}  # their defaults are 7, 1.5 and 0.8


def test_the_example_recovers_the_params_that_made_the_tracks(tmp_path):
    sim = Simulation("tank", seed=7, params=TRUE | {"population": 200, "radius": 45})
    sim.step(500)
    table = sim.record(39).to_frame()[["frame", "id", "x", "y"]]

    # As a tracker would give them: in pixels, every fourth frame, and with gaps.
    table = table.assign(frame=4 * table["frame"], x=10 * table["x"] + 30, y=10 * table["y"])
    table.loc[np.random.default_rng(1).random(len(table)) < 0.02, ["x", "y"]] = np.nan
    table.to_csv(tmp_path / "fish.csv", index=False)

    options = [
        "--centre",
        "530",
        "500",
        "--radius",
        "450",
        "--points",
        "256",
        "--rounds",
        "15",
        "--fit",
        *TRUE,
    ]
    printed = subprocess.check_output(
        [sys.executable, EXAMPLE, "fish.csv", *options], cwd=tmp_path, text=True
    )
    found = {name: float(value) for name, value in (line.split(" = ") for line in printed.splitlines())}
    assert found == pytest.approx(TRUE, rel=0.1)
    assert Image.open(tmp_path / "fit.png").size == (1210, 770)
