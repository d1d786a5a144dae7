import io
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from distributed import Client
from PIL import Image

import shoal as sh


def sweep(executor=None):
    return sh.sweep(
        "vicsek", {"noise": np.array([1, 4])}, seeds=3, steps=20, burn_in=5, seed=2, executor=executor
    )


def test_a_sweep_is_the_commands(shoal):
    printed = shoal(
        "sweep", "vicsek", "--vary", "noise=1,4", "--seeds", 3, "--steps", 20, "--burn-in", 5, "--seed", 2
    )
    expected = pd.read_csv(io.StringIO(printed.stdout), dtype=object).map(float)
    pd.testing.assert_frame_equal(sweep(), expected, check_dtype=False, check_exact=True)


def test_any_executor_gives_the_same_table():
    with (
        ThreadPoolExecutor(2) as threads,
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes,
    ):
        assert sweep(threads).equals(sweep()) and sweep(processes).equals(sweep())


def test_a_local_dask_cluster_gives_the_same_table():
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        assert sweep(client.get_executor()).equals(sweep())


def test_a_bad_value_is_refused_before_any_run():
    with pytest.raises(ValueError, match="must be a number"):
        sh.sweep("vicsek", {"noise": [1, "loud"]})


def test_the_example_plots_falling_order(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "vicsek.py"
    printed = subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)
    means = [float(line.split()[1]) for line in printed.splitlines()[2:]]
    assert means == sorted(means, reverse=True) and means[0] > 0.8 > 0.2 > means[-1]
    assert Image.open(tmp_path / "vicsek.png").size == (900, 400)
