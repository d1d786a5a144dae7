import functools
import json
import os
import random
import re
import shutil
import subprocess
import time
from fractions import Fraction

import pytest
from sweeping import kill_rank, killed_midway, on_ranks, rows_kept, table, wait_for_rows

SWEEP = ["sweep", "vicsek", "--vary", "noise=1..4:1", "--seeds", 40, "--steps", 40, "--set", "population=200"]
RUNS = 160
SEEDED = [*SWEEP, "--seed", 7]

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
JAPANESE = "# いつもおなじあたいをはかるだけのモデルです\r\nmonitors:\r\n  tenth: number = 0.1\r\n"
CROWD = "pets:\n  mice:\nsetup:\n  create mice 1e15\n"


def begun(shoal, *words):
    killed_midway(shoal, lambda: shoal.start(*words, "--out", "out.csv"), subprocess.Popen.kill, RUNS)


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


def test_a_mean_is_exact_until_it_is_rounded_once(shoal):
    model = shoal.write("m.pet", "monitors:\n  tenth: number = 0.1\n  wave: number = 1e9 * sin(tick) + 0.1\n")
    for steps in (3, 1000):
        (row,) = table(shoal("sweep", model, "--steps", steps).stdout)
        waves = [
            Fraction(float(tick["wave"])) for tick in table(shoal("run", model, "--steps", steps).stdout)
        ]
        assert row["tenth_mean"] == "0.1"
        assert float(row["wave_mean"]) == float(sum(waves[1:]) / steps)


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
    assert killed_midway(shoal, start, lambda job: kill_rank(job, rank), RUNS, after_rows=RUNS // 2) != 0
    left = RUNS - rows_kept(shoal)
    assert re.search(rf"\b{left} of {RUNS} runs", start().communicate(timeout=100)[1])
    assert shoal.read("out.csv") == shoal(*sweep).stdout


def test_ranks_report_a_mistake_once(shoal):
    job = on_ranks(shoal, "sweep", "vicsek", "--vary", "nois=1")
    assert job.communicate(timeout=100)[1].count("did you mean") == 1
    assert job.returncode == 2


def test_ranks_print_each_warning_once(shoal):
    model = shoal.write("m.pet", "params:\n  fat: number = 1\npets:\n  mice:\n    fat: number\n")
    topology = shoal.write("globals.json", '{"topology": {"x_bounds": [0, 9], "y_bounds": [0, 9], "odd": 1}}')
    job = on_ranks(shoal, "sweep", model, "--topology", topology, "--seeds", 6, "--out", "out.csv")
    said = job.communicate(timeout=100)[1]
    assert (said.count("m.pet:5:5"), said.count("the topology has no key")) == (1, 1)
    assert job.returncode == 0


def test_rows_of_every_type_come_back_from_ranks_as_they_were(shoal):
    words = ["sweep", shoal.write("m.pet", COUNTER), "--vary", "by=0,-2,0.1", "--vary", "twice=true,false"]
    words += ["--seeds", 100, "--seed", 1]
    assert on_ranks(shoal, *words, "--out", "out.csv").wait(100) == 0
    assert shoal.read("out.csv") == shoal(*words).stdout


@pytest.mark.parametrize(
    "variables",
    [{"PMI_SIZE": "4"}, {"SLURM_STEP_NUM_TASKS": "4"}, {"PMI_SIZE": "4", "SLURM_STEP_NUM_TASKS": "1"}],
)
def test_tasks_that_cannot_share_the_work_are_refused(shoal, variables):
    said = shoal(*SEEDED, "--out", "out.csv", status=2, env=os.environ | variables).stderr
    assert "one of 4 tasks" in said and "mpirun" in said and "--mpi=pmix" in said
    assert not list(shoal.folder.iterdir())


@pytest.mark.parametrize(
    "variables",
    [
        {"OMPI_COMM_WORLD_SIZE": "1"},
        {"PMIX_RANK": "0", "SLURM_STEP_NUM_TASKS": "1"},
        {"PMI_SIZE": "1", "SLURM_STEP_NUM_TASKS": "4"},
        {"SLURM_NTASKS": "4"},  # a batch script, in which nothing has launched the tasks
    ],
)
def test_a_task_that_is_alone_needs_no_mpi(shoal, variables):
    done = shoal("sweep", "vicsek", "--steps", 1, env=os.environ | variables | {"LD_DEBUG": "files"})
    assert len(table(done.stdout)) == 1
    assert "libtbb" in done.stderr and "shoal_mpi" not in done.stderr


def test_the_ranks_on_a_node_divide_its_memory_and_the_rows_do_not_show_it(shoal):
    def share_in(said):
        return float(re.search(r"share here is (\S+) GB", said)[1])

    def on_one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    words = ["sweep", shoal.write("m.pet", CROWD), "--seeds", 6, "--seed", 1]
    alone = shoal(*words, preexec_fn=on_one_core)
    job = on_ranks(shoal, *words, "--out", "out.csv", preexec_fn=on_one_core)
    assert share_in(job.communicate(timeout=100)[1]) == pytest.approx(share_in(alone.stderr) / 3, rel=0.02)
    assert shoal.read("out.csv") == alone.stdout == shoal(*words).stdout


def test_a_memory_limit_that_was_given_is_in_the_error(shoal):
    (row,) = table(shoal("sweep", shoal.write("m.pet", CROWD), "--max-memory", "1e9").stdout)
    assert row["ticks"] == "0" and row["error"].startswith("line 4") and "limit of 1 GB" in row["error"]


def test_of_like_sweeps_begun_together_one_writes_the_rows(shoal, expected):
    sweeps = [shoal.start(*SEEDED, "--out", "out.csv") for _ in range(3)]
    ends = sorted((sweep.wait(100), sweep.stderr.read()) for sweep in sweeps)
    assert [status for status, _ in ends] == [0, 2, 2]
    assert all(re.search("already exists|another sweep is writing", said) for _, said in ends[1:])
    assert shoal.read("out.csv") == expected


def test_a_pipe_in_the_journals_place_is_refused(shoal):
    os.mkfifo(shoal.folder / "out.csv.partial")
    assert "a pipe" in shoal(*SEEDED, "--out", "out.csv", status=2).stderr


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


def test_rows_sent_to_an_open_descriptor_are_added_to_its_file_and_have_no_journal(shoal, expected):
    shoal.write("log.txt", "before\n")
    with (shoal.folder / "log.txt").open("a") as log:
        shoal(*SEEDED, "--out", f"/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
    assert shoal.read("log.txt") == "before\n" + expected
    assert [path.name for path in shoal.folder.iterdir()] == ["log.txt"]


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


def test_a_sweep_that_the_first_release_began_keeps_its_rows_and_its_shipped_models_text(shoal, samples):
    """The sample's rows have that version's memory errors and means."""
    shutil.copy(samples / "sweep-1-starlings.csv.partial", shoal.folder / "out.csv.partial")
    header, *lines = shoal.read("out.csv.partial").splitlines()
    options = ["--vary", "population=1e12,30", "--seeds", 3, "--steps", 30, "--out", "out.csv"]
    edited = shoal.write("edited.pet", json.loads(header)["model"] + "# edited\n")
    for other in ("boids", edited):
        assert "another text of the model" in shoal("sweep", other, *options, status=2).stderr

    said = shoal("sweep", "starlings", *options).stderr
    assert "2 of 6 runs are left" in said and "3 of 6 runs failed" in said
    assert "two versions, since Shoal 0.1.0 began" in said
    assert shoal.read("out.csv").splitlines()[1:5] == [line.split(" ", 1)[1] for line in lines]
    assert [row["ticks"] for row in table(shoal.read("out.csv"))[3:]] == ["30"] * 3
    record = json.loads(shoal.read("out.csv.json"))
    assert (record["version"], record["model"]) == ("0.1.0", json.loads(header)["model"])
    assert record["finished_by_version"] in shoal("--version").stdout


def test_a_sweep_of_a_file_that_the_first_release_decoded_differently_is_finished(shoal, samples):
    shutil.copy(samples / "sweep-1-shift-jis.csv.partial", shoal.folder / "out.csv.partial")
    (shoal.folder / "m.pet").write_bytes(JAPANESE.encode("shift-jis"))
    assert "2 of 4 runs are left" in shoal("sweep", "m.pet", "--seeds", 4, "--out", "out.csv").stderr
    assert [row["tenth_mean"] for row in table(shoal.read("out.csv"))] == ["0.09999999999999859"] * 2 + [
        "0.1"
    ] * 2
