import contextlib
import csv
import functools
import io
import json
import os
import random
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

SWEEP = ["sweep", "vicsek", "--vary", "noise=1..4:1", "--seeds", 40, "--steps", 40, "--set", "population=200"]
RUNS = 160
SEEDED = [*SWEEP, "--seed", 7]
MPIRUN = ["mpirun", "-n", "3", "--oversubscribe", "--allow-run-as-root"]
# The ranks need no network, so they are kept to loopback and shared memory.
LOCAL = ["--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]

COUNTER = """params:
  by: number = 1
  twice: boolean = false
memory:
  total: number
monitors:
  now: number = total
  seed: boolean = tick > 3
step:
  total += (if (twice) then 2 else 1) * by / by * by
"""


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def on_ranks(shoal, *words):
    leaks_are_mpis_own = ["-x", "ASAN_OPTIONS=detect_leaks=0"]
    command = [*MPIRUN, *LOCAL, *leaks_are_mpis_own, shoal.path, *map(str, words)]
    return subprocess.Popen(command, cwd=shoal.folder, stderr=subprocess.PIPE, text=True)


def rows_kept(shoal):
    try:
        return shoal.read("out.csv.partial").count("\n") - 1
    except FileNotFoundError:
        return -1


def wait_for_rows(shoal, process, count):
    while process.poll() is None and rows_kept(shoal) < count:
        time.sleep(0.002)


def kill_rank(job, rank):
    # A job that has just ended has no ranks.
    with contextlib.suppress(FileNotFoundError, ProcessLookupError, IndexError):
        tasks = Path(f"/proc/{job.pid}/task").iterdir()
        ranks = [pid for task in tasks for pid in (task / "children").read_text().split()]
        os.kill(int(ranks[rank]), signal.SIGKILL)


def killed_midway(shoal, start, kill, after_rows=3):
    """Gives the exit status. On a busy machine the sweep may end before the kill, and is then begun again."""
    for _ in range(10):
        process = start()
        wait_for_rows(shoal, process, after_rows)
        kill(process)
        status = process.wait(100)
        if after_rows <= rows_kept(shoal) < RUNS:
            return status
        for file in shoal.folder.glob("out.*"):
            file.unlink()
    pytest.fail("the sweep never left unfinished work")


def begun(shoal, *words):
    killed_midway(shoal, lambda: shoal.start(*words, "--out", "out.csv"), subprocess.Popen.kill)


@pytest.fixture
def expected(shoal):
    return shoal(*SEEDED, "--threads", 1).stdout


def test_a_row_has_last_values_and_means_and_a_failed_run_is_a_row(shoal):
    words = ["--vary", "by=0,2", "--vary", "twice=FALSE,true", "--steps", 5, "--burn-in", 2]
    done = shoal("sweep", shoal.write("m.pet", COUNTER), *words)
    assert done.stdout.startswith("run,seed,by,twice,ticks,error,now,now_mean,monitor.seed,seed_mean\n")
    rows = table(done.stdout)
    assert [row["error"][:7] for row in rows] == ["line 10", "line 10", "", ""]
    assert list(rows[3].values())[2:] == ["2", "true", "5", "", "20", "16", "true", str(2 / 3)]
    assert len({row["seed"] for row in rows}) == 4
    assert "2 of 4 runs failed" in done.stderr


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("0.1..0.3:0.1", "0.1 0.2 0.3"),
        ("0.3..-0.15:-0.1", "0.3 0.2 0.1 0 -0.1"),
        ("5..5:1", "5"),
        ("1e3, 2", "1000 2"),
    ],
)
def test_values_are_printed_as_they_were_meant(shoal, given, values):
    rows = table(shoal("sweep", shoal.write("m.pet", COUNTER), "--vary", f"by={given}", "--steps", 0).stdout)
    assert [row["by"] for row in rows] == values.split()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("noise=1..2:0", "step of 0"),
        ("noise=2..1:1", "leads away"),
        ("noise=0,1..0,3:0,1", "lo..hi:step"),
        ("noise=0..1:1e-9", "million"),
        ("noise=1,,2", "must be a number"),
        ("nois=1,2", "did you mean `noise`?"),
    ],
)
def test_bad_values_are_refused(shoal, given, message):
    assert message in shoal("sweep", "vicsek", "--vary", given, "--out", "out.csv", status=2).stderr
    assert not list(shoal.folder.iterdir())


def test_any_row_replays_alone(shoal, expected):
    row = table(expected)[57]
    words = [
        "--seed",
        row["seed"],
        "--steps",
        40,
        "--set",
        "population=200",
        "--set",
        f"noise={row['noise']}",
    ]
    assert table(shoal("run", "vicsek", *words).stdout)[-1]["order"] == row["order"]


def test_two_threads_give_the_same_bytes_and_a_record(shoal, expected):
    shoal(*SEEDED, "--threads", 2, "--out", "out.csv")
    assert shoal.read("out.csv") == expected
    record = json.loads(shoal.read("out.csv.json"))
    assert record["model"] == shoal("models", "vicsek").stdout
    assert record["options"]["vary"] == {"noise": [1, 2, 3, 4]}
    assert sorted(path.name for path in shoal.folder.iterdir()) == ["out.csv", "out.csv.json"]
    assert "already exists" in shoal(*SEEDED, "--out", "out.csv", status=2).stderr


def test_three_ranks_give_the_same_bytes(shoal, expected):
    assert on_ranks(shoal, *SEEDED, "--out", "out.csv").wait(100) == 0
    assert shoal.read("out.csv") == expected


@pytest.mark.parametrize("rank", [0, 2])
def test_a_killed_rank_loses_nothing(shoal, rank):
    # Long enough that every rank has compiled the model, and holds a run when the kill comes.
    sweep = ["sweep", "vicsek", "--seeds", RUNS, "--steps", 150, "--seed", 7]
    start = functools.partial(on_ranks, shoal, *sweep, "--out", "out.csv")
    assert killed_midway(shoal, start, lambda job: kill_rank(job, rank), after_rows=RUNS // 2) != 0
    left = RUNS - rows_kept(shoal)
    assert re.search(rf"\b{left} of {RUNS} runs", start().communicate(timeout=100)[1])
    assert shoal.read("out.csv") == shoal(*sweep).stdout


def test_ranks_report_a_mistake_once(shoal):
    job = on_ranks(shoal, "sweep", "vicsek", "--vary", "nois=1")
    assert job.communicate(timeout=100)[1].count("did you mean") == 1
    assert job.returncode == 2


def test_kills_at_random_moments_lose_nothing(shoal, expected):
    chance = random.Random(1)
    while not (shoal.folder / "out.csv").exists():
        process = shoal.start(*SEEDED, "--out", "out.csv")
        if chance.random() < 0.5:
            time.sleep(chance.uniform(0, 0.2))
        else:
            wait_for_rows(shoal, process, chance.randrange(RUNS + 10))
        process.kill()
        process.wait()
    assert shoal.read("out.csv") == expected


def test_only_missing_and_damaged_rows_are_run_again_with_the_seed_that_was_kept(shoal):
    begun(shoal, *SWEEP)
    header, *rows = shoal.read("out.csv.partial").splitlines()
    shoal.write(
        "out.csv.partial", "\n".join([header, rows[0], rows[1].replace(",40,", ",41,"), rows[2][:-3]])
    )
    assert f"{RUNS - 1} of {RUNS} runs are left" in shoal(*SWEEP, "--out", "out.csv").stderr
    assert shoal.read("out.csv") == shoal(*SWEEP, "--seed", json.loads(header)["options"]["seed"]).stdout


def test_a_changed_sweep_is_refused_and_its_work_kept(shoal):
    begun(shoal, *SEEDED)
    before = shoal.read("out.csv.partial")
    edited = shoal.write("vicsek.pet", shoal("models", "vicsek").stdout.replace("in-radius 1", "in-radius 2"))
    for words, message in [
        ([*SWEEP, "--seed", 8], "--seed 7"),
        ([*SEEDED, "--burn-in", 1, "--force"], "--burn-in 0"),
        ([*SEEDED, "--set", "speed=0.1"], "--set"),
        (["sweep", edited, *SEEDED[2:]], "another text of the model"),
    ]:
        assert message in shoal(*words, "--out", "out.csv", status=2).stderr
    assert shoal.read("out.csv.partial") == before


def test_a_full_disk_is_named_and_the_sweep_finished_later(shoal, expected, small_disk):
    assert (
        "cannot write out.csv.partial"
        in shoal(*SEEDED, "--out", "out.csv", status=1, **small_disk(4000)).stderr
    )
    shoal(*SEEDED, "--out", "out.csv")
    assert shoal.read("out.csv") == expected


def test_a_closed_pipe_ends_it_quietly(shoal):
    process = shoal.start("sweep", "vicsek", "--seeds", 1_000_000, "--steps", 5, "--seed", 1)
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, "")


def test_an_unfinished_sweep_of_format_1_is_finished(shoal, samples):
    shutil.copy(samples / "sweep-1.csv.partial", shoal.folder / "out.csv.partial")
    done = shoal(
        "sweep", samples / "herd.pet", "--vary", "pace=1,2", "--seeds", 2, "--steps", 5, "--out", "out.csv"
    )
    assert "2 of 4 runs are left" in done.stderr
    kept = [line.split(" ", 1)[1] for line in (samples / "sweep-1.csv.partial").read_text().splitlines()[1:]]
    assert shoal.read("out.csv").splitlines()[1:3] == kept
    seeds = [int(row["seed"]) for row in table(shoal.read("out.csv"))]
    assert seeds == list(range(seeds[0], seeds[0] + 4))
