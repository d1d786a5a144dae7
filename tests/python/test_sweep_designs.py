"""A sweep's `design`, `same_seeds`, `sd`, `series` and `journal`."""

import json
import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import shoal as sh

WALK = """params:
  step-size: number = slider(1, 0..4)
  drift: number = slider(0, -1..1, step 0.1)
  start: number = 0
  lazy: boolean = false
  gait: walk | nan = walk
memory:
  place: number
monitors:
  now: number = start + place
  ahead: boolean = place > 0
step:
  let pace = if (gait = walk) then 1 else 2
  place += drift + (if (lazy) then 0 else pace * step-size * random-float(1))
"""
POINTS = pd.DataFrame(
    {
        "drift": np.random.default_rng(1).normal(size=60),
        "lazy": [False, False, True] * 20,
        "gait": ["walk", "nan"] * 30,
    }
)
OPTIONS = {
    "vary": {"start": [0, 5]},
    "seeds": 2,
    "same_seeds": True,
    "steps": 10,
    "burn_in": 3,
    "sd": True,
    "series": True,
    "every": 4,
}
RUNS = 240
WORDS = ["--vary", "start=0,5", "--seeds", 2, "--same-seeds", "--steps", 10, "--burn-in", 3, "--sd"]

# Long enough for a test to kill it midway.
LONG = {"design": {"noise": [1, 2, 3]}, "seeds": 50, "steps": 20, "sd": True, "series": True, "every": 8}
LONG_RUNS = 150


class CountingPool(ThreadPoolExecutor):
    batches = 0

    def submit(self, *call):
        self.batches += 1
        return super().submit(*call)


@pytest.fixture(scope="module")
def walk():
    return sh.Model(WALK)


def read_exactly(path):
    floats = dict.fromkeys(["drift", "now", "now_mean", "now_sd", "ahead_mean", "ahead_sd"], float)
    return pd.read_csv(path, converters=floats, keep_default_na=False, na_values=[""])


def assert_same(tables, expected):
    for table, other in zip(tables, expected, strict=True):
        pd.testing.assert_frame_equal(table, other, check_exact=True)


def test_both_tables_are_the_commands(shoal, walk):
    POINTS.to_csv(shoal.folder / "points.csv")
    files = ["--design", "points.csv", "--out", "rows.csv", "--series", "series.csv", "--every", 4]
    shoal("sweep", shoal.write("m.pet", WALK), *WORDS, *files, "--seed", 1)
    expected = [read_exactly(shoal.folder / name) for name in ("rows.csv", "series.csv")]

    rows, series = sh.sweep(walk, design=POINTS, seed=1, **OPTIONS)
    assert_same((rows, series), expected)
    assert rows[list(POINTS)][::4].to_dict("list") == POINTS.to_dict("list")
    assert series.dtypes.to_dict() == {"run": int, "tick": int, "now": float, "ahead": bool}


@pytest.mark.filterwarnings("error")
def test_numbers_come_back_bit_for_bit_and_without_a_warning(walk):
    numbers = np.random.default_rng(1).integers(2**64, size=2000, dtype=np.uint64).view(float)
    numbers = [*numbers[np.isfinite(numbers)], 5e-324, sys.float_info.max]
    assert sh.sweep(walk, design={"start": numbers}, steps=0)["now"].tolist() == numbers


def test_a_design_may_be_a_table_a_dict_or_a_path(walk, tmp_path):
    POINTS.to_csv(path := tmp_path / "points.csv")
    read_back = read_exactly(path)
    columns = {name: POINTS[name].to_numpy() for name in POINTS}
    expected = sh.sweep(walk, design=POINTS, seed=1, **OPTIONS)
    for design in (path, str(path), read_back, columns, POINTS.set_axis(POINTS.index[::-1])):
        assert_same(sh.sweep(walk, design=design, seed=1, **OPTIONS), expected)


def test_any_executor_gives_the_same_tables(walk):
    expected = sh.sweep(walk, design=POINTS, seed=1, **OPTIONS)
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))):
        with executor:
            assert_same(sh.sweep(walk, design=POINTS, seed=1, executor=executor, **OPTIONS), expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"design": {"drif": [1]}}, "column `drif`: the model has no param `drif`; did you mean"),
        ({"design": {"drift": [1, np.nan]}}, "column `drift`, position 1: .* must be a number"),
        ({"design": {"drift": [1, 2, None]}}, "column `drift`, position 2"),
        ({"design": {"gait": ["walk", "hop"]}}, "column `gait`, position 1: .* not `hop`"),
        ({"design": {"drift": 1}}, "a value for each point"),
        ({"design": {"drift": [1], "start": [1, 2]}}, "of one length"),
        ({"design": {"step_size": [1], "step-size": [2]}}, "a second column for `step-size`"),
        ({"design": POINTS[:0]}, "no points"),
        ({"design": np.ones((2, 2))}, "pandas.DataFrame"),
        ({"design": pd.DataFrame(np.ones((2, 2)))}, "named for params"),
        ({"design": "missing.csv"}, "missing.csv"),
        ({"design": POINTS, "params": {"drift": 1}}, "also in `params` or `vary`"),
        ({"design": POINTS, "vary": {"lazy": True}}, "also in `params` or `vary`"),
        ({"every": 2}, "needs `series=True`"),
        ({"series": "series.csv"}, "True or False"),
        ({"series": True, "every": 0}, "`every`"),
    ],
)
def test_bad_arguments_are_refused_and_leave_no_journal(walk, tmp_path, arguments, message):
    with pytest.raises(sh.InputError, match=message):
        sh.sweep(walk, journal=tmp_path / "journal", **arguments)
    assert not list(tmp_path.iterdir())


def runs_in(journal):
    return journal.read_bytes().count(b"\n") - 1 if journal.exists() else 0


def leave_unfinished(journal):
    """On a busy machine the sweep may end before the kill, and is then begun again."""
    script = f"import shoal; shoal.sweep('vicsek', journal={str(journal)!r}, **{LONG})"
    for _ in range(10):
        with subprocess.Popen([sys.executable, "-c", script]) as process:
            while process.poll() is None and runs_in(journal) < 3:
                time.sleep(0.002)
            process.kill()
        if 3 <= runs_in(journal) < LONG_RUNS:
            return
        journal.unlink()
    pytest.fail("the sweep never left unfinished work")


def test_a_killed_sweep_goes_on_from_its_journal_with_the_seed_that_was_kept(tmp_path):
    leave_unfinished(journal := tmp_path / "journal")
    before = journal.read_bytes()
    tables = sh.sweep("vicsek", journal=journal, **LONG)
    torn_lines = 0 if before.endswith(b"\n") else 1
    assert journal.read_bytes().startswith(before) and runs_in(journal) == LONG_RUNS + torn_lines
    assert_same(tables, sh.sweep("vicsek", seed=tables[0].attrs["seed"], **LONG))


def test_an_executor_is_given_only_the_runs_that_the_journal_lacks(walk, tmp_path):
    journal = tmp_path / "journal"
    expected = sh.sweep(walk, design=POINTS, journal=journal, **OPTIONS)
    header, *lines = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join([header, *lines[::2]]))
    for missing in (RUNS // 2, 0):
        with CountingPool(2) as pool:
            assert_same(sh.sweep(walk, design=POINTS, journal=journal, executor=pool, **OPTIONS), expected)
        assert pool.batches == missing


def test_the_journal_of_another_sweep_is_refused_and_kept(walk, tmp_path):
    journal = tmp_path / "journal"
    expected = sh.sweep(walk, design=POINTS, journal=journal, seed=1, **OPTIONS)
    before = journal.read_bytes()
    for change, message in [
        ({"design": POINTS[::-1]}, "a design of 60 points"),
        ({"seed": 2}, "`seed` 1"),
        ({"sd": False}, "`sd`"),
        ({"same_seeds": False}, "`same_seeds`"),
        ({"burn_in": 1}, "`burn_in` 3"),
        ({"every": 2}, "`series` and `every` 4"),
    ]:
        with pytest.raises(sh.InputError, match=f"journal of a sweep with .*{message}"):
            sh.sweep(walk, journal=journal, **{"design": POINTS, **OPTIONS, **change})
    assert_same(sh.sweep(walk, design=POINTS, journal=journal, **OPTIONS), expected)
    assert journal.read_bytes() == before


def test_a_journal_keeps_the_text_that_an_earlier_version_shipped(tmp_path):
    journal = tmp_path / "journal"
    options = {"seeds": 4, "steps": 3, "params": {"population": 20}, "journal": journal}
    older = sh.Model(sh.Model.load("vicsek").source + "# an older text\n")
    expected = sh.sweep(older, **options)
    header, first_run, *_ = journal.read_text().splitlines(keepends=True)
    journal.write_text(json.dumps(json.loads(header) | {"version": "0.0.1"}) + "\n" + first_run)

    with pytest.raises(sh.InputError, match="another text of the model"):
        sh.sweep("boids", steps=3, journal=journal)
    with pytest.warns(sh.ModelWarning, match="Shoal 0.0.1"):
        rows = sh.sweep("vicsek", **options)
    assert rows.equals(expected) and rows.attrs["model"] == older.source


def test_a_file_that_is_no_journal_is_left_alone(walk, tmp_path):
    (results := tmp_path / "results.csv").write_text("run,seed\n")
    with pytest.raises(sh.InputError, match="results.csv"):
        sh.sweep(walk, journal=results)
    assert results.read_text() == "run,seed\n"


def test_the_manuals_latin_hypercube_finds_that_noise_breaks_order(shoal, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "sweeps.md").read_text()
    (example,) = [part.split("```")[0] for part in page.split("```python\n")[1:] if "scipy.stats" in part]
    monkeypatch.chdir(shoal.folder)
    exec(example, {})
    rows = sh.sweep("vicsek", design="points.csv", params={"population": 100}, steps=50, seed=1)
    assert len(rows) == 64 and rows["order"].corr(rows["noise"]) < -0.5


def test_ranges_are_the_sliders_in_the_models_order(walk):
    assert list(walk.ranges.items()) == [("step-size", (0, 4)), ("drift", (-1, 1))]
