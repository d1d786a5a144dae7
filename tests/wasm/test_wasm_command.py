"""shoal-wasm has the command's options, output and exit statuses."""

import json
import signal
import subprocess
import time

import pytest

ENDLESS = "memory:\n  n: number\nstep:\n  repeat 1e15:\n    n := random(9)\n"


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("--every=4 --set=vision=30 --change=3:vision=60 --brush=2:100,100", 0),
        ("--threads=2 --lanes=4 --max-memory=8G", 0),
        ("--reference", 0),
        ("--max-memory=1K", 1),
        ("--set=vision=-1", 1),
        ("--set=visoin=1", 2),
        ("--preset=none-such", 2),
        ("--lanes=3", 2),
        ("--stepz=1", 2),
    ],
)
def test_options(both, options, status):
    assert (
        both.agree("boids", "--seed=18446744073709551615", "--steps=9", *options.split())["status"] == status
    )


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("step:\n  show(tick)\n", 0),
        ("memory:\n  m: number\nstep:\n  m := 0 / (3 - tick)\n", 1),
        ("monitors:\n  größe: number = tikc\n", 2),
        (f"monitors:\n  deep: number = {' + '.join(['tick'] * 990)}\n", 0),
    ],
    ids=["show", "run error", "compile error", "deepest expression"],
)
def test_models(both, shoal, source, status):
    assert both.agree(shoal.write("m.pet", source), "--seed=1", "--steps=5")["status"] == status


def test_a_missing_model(both):
    assert both.agree("nowhere.pet")["status"] == 2


def test_bench(both):
    native, wasm = (
        json.loads(both.run(program, "bench", "vicsek", "--steps=5", "--seeds=3").stdout)
        for program in (both.native, both.wasm)
    )
    assert list(wasm) == list(native)
    assert all(wasm[key] == value for key, value in native.items() if not key.endswith("_ms"))


def test_the_code_is_compiled(both):
    assert "kernel=0" in both.run(both.wasm, "explain", "--ir", "murmuration").stdout


def test_files_are_kept_unless_forced(both, shoal):
    words = ["run", "boids", "--seed=1", "--steps=2", "--out=rows.csv", "--report=report.json"]
    shoal.write("report.json", "mine")
    assert both.run(both.wasm, *words).returncode == 2
    assert shoal.read("report.json") == "mine"
    assert both.run(both.wasm, *words, "--force").returncode == 0
    assert shoal.read("rows.csv") == shoal(*words[:4]).stdout
    assert sorted(path.name for path in both.folder.iterdir()) == ["report.json", "rows.csv"]


@pytest.mark.parametrize("option", ["--save=state.h5", "--agents=pets.h5"])
def test_hdf5_is_refused_before_the_run(both, option):
    done = both.run(both.wasm, "run", "boids", "--seed=1", option)
    assert (done.returncode, done.stdout) == (2, "")
    assert "HDF5" in done.stderr and not any(both.folder.iterdir())


@pytest.mark.parametrize(
    "source",
    [
        "pets:\n  birds:\nsetup:\n  create birds 1e9\n",
        "world:\n  x: 1..65536\n  y: 1..65536\npatches:\n  grass: number\n",
        "memory:\n  all: list of number\nsetup:\n  repeat 1e10:\n    append(all, 1)\n",
    ],
    ids=["pets", "patches", "list"],
)
@pytest.mark.parametrize("limit", [[], ["--max-memory=64G"]])
def test_a_model_past_32_bits_gets_a_message(both, shoal, source, limit):
    done = both.run(both.wasm, "run", shoal.write("m.pet", source), "--seed=1", "--steps=1", *limit)
    assert done.returncode == 1
    assert "m.pet:" in done.stderr and "memory" in done.stderr


def test_a_replay_keeps_ids_past_32_bits(both, shoal):
    # The ids fall from left to right, so after a search the fish must be sorted to be written in id order.
    ids = [1, 2**32, 2**32 + 2, 2**45]
    rows = [f"{frame},{each},{900 - 200 * n + frame},50\n" for frame in (0, 1) for n, each in enumerate(ids)]
    tracks = shoal.write("tracks.csv", "frame,id,x,y\n" + "".join(rows))
    source = """
world:
  size: 1000, 100
pets:
  fish:
monitors:
  crowded: number = count fish where (count fish in-radius 5 > 0)
"""
    words = [
        shoal.write("m.pet", source),
        "--seed=1",
        f"--replay=fish={tracks}",
        "--agents=pets.csv",
        "--force",
    ]
    assert both.agree(*words)["status"] == 0
    assert [int(row.split(",")[2]) for row in shoal.read("pets.csv").splitlines()[1:]] == 2 * ids


def test_a_long_map_fills_its_own_patches(both, shoal):
    cells = 70_000  # twice its square is past 32 bits
    source = f"""
world:
  x: 1..{cells}
  y: 1..1
patches:
  mark: number
monitors:
  wrong: number = count patches where (mark != px)
"""
    marks = shoal.write("marks.csv", ",".join(map(str, range(1, cells + 1))))
    outcome = both.agree(shoal.write("m.pet", source), "--seed=1", "--steps=0", f"--map=mark={marks}")
    assert outcome["stdout"] == "tick,wrong\n0,0\n"


def test_a_grid_past_32_bits_is_refused_by_its_size(both, shoal):
    grid = shoal.write("m.asc", "ncols 5000000000\nnrows 1\n1\n")
    assert "is 5000000000 by 1" in both.agree("ants", "--seed=1", f"--map=wall={grid}")["stderr"]


def test_a_slow_reader_gets_every_row_and_no_progress_bar(both):
    words = ["run", "sandpile", "--seed=1", "--steps=20000"]
    process = subprocess.Popen([both.wasm, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    time.sleep(1.5)
    assert process.communicate() == (both.run(both.native, *words).stdout, "")


def test_a_reader_may_leave(both):
    words = [both.wasm, "run", "sandpile", "--seed=1", "--steps=1e9"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == 0


def test_an_endless_tick_can_be_interrupted(both, shoal):
    words = [both.wasm, "run", both.folder / shoal.write("m.pet", ENDLESS), "--seed=1"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "tick\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read() == "shoal: interrupted\n"
