import io
import itertools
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

KINDS = """params:
  k: number = 1
  rule: inf | nan | infinity | plain = plain
  on: boolean = true
memory:
  m: number
monitors:
  tenth: number = 0.1
  twice: number = 2 * k
  is-on: boolean = on
step:
  m := k / k
"""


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


def test_each_column_has_the_type_of_its_param_or_monitor():
    names = ["inf", "nan", "infinity", "plain"]
    table = sh.sweep(sh.Model(KINDS), {"rule": names, "on": False, "k": 3}, steps=7)
    assert table["rule"].tolist() == names
    columns = ["run", "k", "on", "ticks", "twice", "is-on", "tenth_mean"]
    assert table.dtypes[columns].tolist() == [int, int, bool, int, int, bool, float]
    assert table["error"].isna().all() and (table["tenth_mean"] == 0.1).all()


@pytest.mark.parametrize(
    ("values", "kind"), [([1, 2**53], int), ([1, -(2**53) - 2], float), ([1, 1e19], float), ([1, 0.5], float)]
)
def test_a_column_has_integers_only_if_its_numbers_are_whole_and_exact(values, kind):
    column = sh.sweep(sh.Model(KINDS), {"k": values}, steps=0)["k"]
    assert (column.dtype, column.tolist()) == (kind, values)


def test_a_failed_run_has_an_error_and_no_values():
    table = sh.sweep(sh.Model(KINDS), {"k": [0, 0.25]}, steps=2)
    assert table["error"][0].startswith("line 12") and table.loc[0, "tenth":].isna().all()
    assert table["twice"][1] == 0.5 and table["error"].isna()[1]
    crowded = sh.sweep("vicsek", steps=1, max_memory=1000)
    assert "over the limit of 1e-06 GB" in crowded["error"][0]


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("123", [123]),
        (2.5, [2.5]),
        (np.float32(2), [2]),
        (np.array(4), [4]),
        (range(1, 3), [1, 2]),
        ({"3", "1", "2"}, [1, 2, 3]),
        (pd.Series([5, 4], index=[1, 0]), [5, 4]),
    ],
)
def test_a_string_or_a_scalar_is_one_value(given, values):
    assert sh.sweep(sh.Model(KINDS), {"k": given}, steps=0)["k"].tolist() == values


@pytest.mark.parametrize(
    "vary",
    [
        {"k": None},
        {"k": b"123"},
        {"k": {1: "a"}},
        {"k": 1j},
        {"k": []},
        {"k": [[1, 2]]},
        {"k": np.ma.masked_equal([1, 2], 2)},
        {"k": np.ma.masked},
        {"k": itertools.repeat(1)},
        {1: [1]},
        "k=1,2",
    ],
)
def test_what_is_unfit_to_vary_is_an_input_error(vary):
    with pytest.raises(sh.InputError):
        sh.sweep(sh.Model(KINDS), vary, steps=0)


def test_a_bad_value_is_refused_before_any_run():
    with pytest.raises(ValueError, match="must be a number"):
        sh.sweep("vicsek", {"noise": [1, "loud"]})


def test_the_example_plots_falling_order(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "vicsek.py"
    printed = subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)
    means = [float(line.split()[1]) for line in printed.splitlines()[2:]]
    assert means == sorted(means, reverse=True) and means[0] > 0.8 > 0.2 > means[-1]
    assert Image.open(tmp_path / "vicsek.png").size == (900, 400)
