"""A sweep's --design, --same-seeds, --sd and --series."""

import functools
import json
import random
import shutil
import statistics
import subprocess

import pytest
from sweeping import killed_midway, on_ranks, rows_kept, table

WALK = """params:
  drift: number = 1
  step-size: number = 1
  lazy: boolean = false
  gait: walk | run = walk
memory:
  place: number
monitors:
  now: number = place
step:
  let pace = if (gait = run) then 2 else 1
  place += drift + (if (lazy) then 0 else pace * step-size * random-float(1))
"""
PLAIN = "drift,step-size,lazy,gait\n0.5,1250,false,run\n-2,0.25,true,walk\n"
POINTS = 10_000
EVERY_OPTION = ["--same-seeds", "--sd", "--series", "out.series.csv", "--every", 4]


def column(rows, name):
    return [row[name] for row in rows]


def files(shoal):
    return sorted(path.name for path in shoal.folder.iterdir())


@pytest.fixture
def walk(shoal):
    return ["sweep", shoal.write("m.pet", WALK), "--steps", 10, "--seed", 1]


@pytest.fixture
def large(shoal, walk):
    """The words of a sweep of many points, which uses every option."""
    chance = random.Random(1)
    lines = [
        f"{chance.gauss(0, 1)},{chance.random() < 0.2},{chance.choice(['walk', 'run'])}\n"
        for _ in range(POINTS)
    ]
    design = shoal.write("points.csv", "drift,lazy,gait\n" + "".join(lines))
    return [*walk, "--design", design, *EVERY_OPTION, "--out", "out.csv"]


def take_results(shoal):
    results = {file.name: file.read_bytes() for file in shoal.folder.glob("out.*")}
    for name in results:
        (shoal.folder / name).unlink()
    return results


def test_points_keep_their_order_and_cross_with_vary_and_seeds(shoal, walk):
    design = shoal.write("d.csv", "lazy,drift\ntrue,3\ntrue,-1\ntrue,3\n")
    done = shoal(*walk, "--design", design, "--vary", "gait=run,walk", "--seeds", 2)
    assert done.stdout.startswith("run,seed,lazy,drift,gait,ticks,error,now,now_mean\n")
    rows = table(done.stdout)
    assert column(rows, "run") == [str(run) for run in range(1, 13)]
    assert column(rows, "gait") == ["run", "run", "walk", "walk"] * 3
    assert column(rows, "now") == ["30"] * 4 + ["-10"] * 4 + ["30"] * 4
    assert len(set(column(rows, "seed"))) == 12


def test_a_design_that_is_a_grid_gives_what_vary_gives(shoal, walk):
    design = shoal.write("d.csv", "drift,gait\n1,walk\n1,run\n0.1,walk\n0.1,run\n")
    varied = shoal(*walk, "--vary", "drift=1,0.1", "--vary", "gait=walk,run")
    assert shoal(*walk, "--design", design).stdout == varied.stdout


def test_a_large_design_gives_the_same_bytes_however_the_work_is_shared(shoal, large):
    shoal(*large, "--threads", 1)
    expected = take_results(shoal)
    assert {name: text.count(b"\n") for name, text in expected.items() if name.endswith(".csv")} == {
        "out.csv": 1 + POINTS,
        "out.series.csv": 1 + 4 * POINTS,
    }

    shoal(*large, "--threads", 2)
    assert take_results(shoal) == expected

    assert on_ranks(shoal, *large).wait(100) == 0
    assert take_results(shoal) == expected

    killed_midway(shoal, functools.partial(shoal.start, *large), subprocess.Popen.kill, POINTS)
    left = POINTS - rows_kept(shoal)
    assert f" {left} of {POINTS} runs are left" in shoal(*large).stderr
    assert take_results(shoal) == expected


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfdrift,step-size,lazy,gait\r\n0.5,1250,FALSE,run\r\n-2,0.25,TRUE,walk\r\n,,,\r\n",
        b"drift;step-size;lazy;gait\n0,5;1.250;FALSCH;run\n-2;0,25;WAHR;walk\n",
        b'My design,2026,,\n\nDrift,Step size,Lazy,Gait\n0.5,"1,250",no,Run\n\n-2, 2.5E-01 ,yes,Walk',
        b",drift,step_size,lazy,gait\n0,0.5,1250.0,False,run\n1,-2.0,0.25,True,walk\n",
        b'"","drift","step.size","lazy","gait"\n"1",0.5,1250,0,"run"\n"2",-2,0.25,1,"walk"\n',
        PLAIN.replace(",", "\t").encode("utf-16"),
    ],
    ids=["excel", "german", "typed", "pandas", "r", "unicode text"],
)
def test_a_design_is_read_as_its_program_saved_it(shoal, walk, saved):
    (shoal.folder / "saved.csv").write_bytes(saved)
    expected = shoal(*walk, "--design", shoal.write("plain.csv", PLAIN)).stdout
    assert column(table(expected), "step-size") == ["1250", "0.25"]
    assert shoal(*walk, "--design", "saved.csv").stdout == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lazy,drif\ntrue,1\n", "row 1, column 2 (`drif`): the model has no param `drif`; did you mean"),
        ("drift,Drift\n1,2\n", "row 1, column 2 (`Drift`): this is a second column for `drift`"),
        ("0.5,1\n0.7,2\n", "row 1, column 1 (`0.5`): a design starts with a header"),
        ("lazy,drift\ntrue,1\n\ntrue,fast\n", "row 4, column 2 (`drift`): `fast` is not a number"),
        ("drift\n1\nNaN\n", "row 3, column 1 (`drift`): `NaN` is not a number"),
        ("drift\n1e999\n", "row 2, column 1 (`drift`): `1e999` is not a number"),
        ("drift,lazy\n1,0.5\n", "row 2, column 2 (`lazy`): `0.5` is neither true nor false"),
        ("gait\nhop\n", "row 2, column 1 (`gait`): `hop` is not `walk` or `run`"),
        ("drift,lazy\n,true\n", "row 2, column 1 (`drift`): this cell is empty"),
        ('drift\n1\n""\n2\n', "row 3, column 1 (`drift`): this cell is empty"),
        ("drift,lazy\n1\n", "row 2, column 2 (`lazy`): the row ends before this column"),
        ("drift,step-size\n0,5,1\n", "row 2, column 3: this row has more cells than the header"),
        ("drift;lazy\n1.250;true\n", "row 2, column 1 (`drift`): `1.250` could be 1250 or 1.25"),
        (",drift\n0.5,1\n", "row 2, column 1: `0.5` is in a column that has no name"),
        ('drift,gait\n1,"run\n2,walk\n', "row 2, column 2 (`gait`): this cell's quotes are never closed"),
        ("-1,true\ndrift,lazy\n1,true\n", "row 1, column 1 (`drift`): this point is above the header"),
        ("drift\n", "no points under it"),
        ("", "has no header"),
    ],
)
def test_a_bad_design_is_refused_by_row_and_column_before_any_run(shoal, walk, text, message):
    said = shoal(*walk, "--design", shoal.write("d.csv", text), "--out", "out.csv", status=2).stderr
    assert "d.csv" in said and message in said
    assert files(shoal) == ["d.csv", "m.pet"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--set", "drift=1"], "`drift` is a column of d.csv, and is also set or varied"),
        (["--vary", "lazy=true"], "`lazy` is a column of d.csv, and is also set or varied"),
        (["--seeds", 6_000_000], "at most 10 million"),
        (["--every", 2], "--series"),
        (["--series", "s.csv", "--every", 0], "--every"),
        (["--series", "s.csv", "--steps", 10**9], "raise `every`"),
        (["--series", "d.csv", "--force"], "d.csv is an input"),
        (["--series", "s.csv", "--out", "s.csv"], "two outputs name the same file"),
        (["--series", "out.csv.partial", "--out", "out.csv"], "two outputs name the same file"),
        (["--series", "/dev/stdout"], "--out must name a file"),
    ],
)
def test_options_that_do_not_go_together_are_refused(shoal, words, message):
    sweep = ["sweep", shoal.write("m.pet", WALK), "--design", shoal.write("d.csv", PLAIN)]
    assert message in shoal(*sweep, *words, status=2).stderr
    assert files(shoal) == ["d.csv", "m.pet"] and shoal.read("d.csv") == PLAIN


def test_a_point_may_not_change_the_size_of_a_monitor(shoal, samples):
    design = shoal.write("d.csv", "skills\n2\n2\n3\n")
    said = shoal("sweep", samples / "troop.pet", "--design", design, status=2).stderr
    assert "point 3 of the design would change the size of a monitor" in said


@pytest.mark.parametrize(("values", "point"), [("2.5\n2\n", 1), ("2\n2.5\n", 2)])
def test_a_point_that_gives_an_array_no_size_is_named(shoal, samples, values, point):
    design = shoal.write("d.csv", "skills\n" + values)
    said = shoal("sweep", samples / "troop.pet", "--design", design, status=2).stderr
    assert f"point {point} of the design" in said and "line 15" in said and "this is 2.5" in said


def test_same_seeds_gives_every_point_those_of_the_first(shoal, walk):
    words = [*walk, "--design", shoal.write("d.csv", "drift\n0\n0\n"), "--vary", "lazy=false,false"]
    own = table(shoal(*words, "--seeds", 3).stdout)
    shared = table(shoal(*words, "--seeds", 3, "--same-seeds").stdout)
    assert len(set(column(own, "now"))) == 12
    for name in ("seed", "now"):
        assert column(shared, name) == column(own, name)[:3] * 4


def test_sd_is_the_sample_deviation_after_the_burn_in(shoal):
    monitors = [
        "wave: number = sin(tick)",
        "far: number = 1e15 + tick",
        "flat: number = 0.1",
        "late: boolean = tick > 15",
    ]
    model = shoal.write("m.pet", "monitors:\n" + "".join(f"  {line}\n" for line in monitors))
    (row,) = table(shoal("sweep", model, "--steps", 20, "--burn-in", 5, "--sd").stdout)
    assert list(row)[4:8] == ["wave", "wave_mean", "wave_sd", "far"]
    ticks = table(shoal("run", model, "--steps", 20).stdout)[6:]
    for name in ("wave", "far", "flat", "late"):
        values = [float(json.loads(cell)) for cell in column(ticks, name)]
        assert float(row[f"{name}_sd"]) == pytest.approx(statistics.stdev(values), rel=1e-14, abs=0)

    (row,) = table(shoal("sweep", model, "--steps", 20, "--burn-in", 19, "--sd").stdout)
    assert (row["flat_mean"], row["flat_sd"]) == ("0.1", "")


@pytest.mark.parametrize("ending", ["", "stop when (tick >= 7)\n", "stop when (tick >= 8)\n"])
def test_a_series_has_the_rows_that_each_run_gives_alone(shoal, ending):
    model = shoal.write("m.pet", WALK + ending)
    words = ["sweep", model, "--steps", 10, "--burn-in", 9, "--vary", "drift=1,2", "--seed", 1]
    printed = shoal(*words, "--series", "s.csv", "--every", 4).stdout
    assert printed == shoal(*words).stdout

    expected = ["run,tick,now"]
    for row in table(printed):
        replay = ["--seed", row["seed"], "--set", f"drift={row['drift']}", "--steps", 10, "--every", 4]
        expected += [f"{row['run']},{line}" for line in shoal("run", model, *replay).stdout.splitlines()[1:]]
    assert shoal.read("s.csv").splitlines() == expected
    assert files(shoal) == ["m.pet", "s.csv"]


def test_a_failed_run_keeps_its_series_so_far(shoal):
    model = "memory:\n  m: number\nmonitors:\n  run: number = m\nstep:\n  m += (2 - tick) / (2 - tick)\n"
    (row,) = table(shoal("sweep", shoal.write("m.pet", model), "--sd", "--series", "s.csv").stdout)
    assert (row["ticks"], row["error"][:6], row["run_sd"]) == ("2", "line 6", "")
    assert shoal.read("s.csv") == "run,tick,monitor.run\n1,0,0\n1,1,1\n1,2,2\n"


def test_a_series_that_exists_is_replaced_only_by_force(shoal, walk):
    words = [*walk, "--series", shoal.write("s.csv", "precious\n"), "--out", "out.csv"]
    assert "s.csv already exists" in shoal(*words, status=2).stderr
    assert files(shoal) == ["m.pet", "s.csv"] and shoal.read("s.csv") == "precious\n"
    shoal(*words, "--force")
    assert len(table(shoal.read("s.csv"))) == 11


def test_a_series_has_the_journal_when_the_rows_are_printed(shoal, walk, small_disk):
    words = [*walk, "--seeds", 50, "--series"]
    assert "cannot write s.csv.partial" in shoal(*words, "s.csv", status=1, **small_disk(4000)).stderr
    assert files(shoal) == ["m.pet", "s.csv.partial"]
    resumed = shoal(*words, "s.csv")
    assert "going on from s.csv.partial" in resumed.stderr
    assert resumed.stdout == shoal(*words, "whole.csv").stdout
    assert shoal.read("s.csv") == shoal.read("whole.csv")


def test_a_record_has_the_oldest_format_that_can_describe_its_sweep(shoal, walk):
    def record_with(*words):
        shoal(*walk, *words, "--out", "out.csv", "--force")
        return json.loads(shoal.read("out.csv.json"))

    plain = record_with()
    assert plain["format_version"] == 1
    assert list(plain["options"]) == ["vary", "set", "seed", "seeds", "steps", "burn-in", "topology"]
    record = record_with("--sd")
    assert (record["format_version"], record["options"]) == (3, plain["options"] | {"sd": True})


@pytest.fixture
def format_3(shoal, samples):
    """Puts the sample in place, and gives the words that began it, without --design and EVERY_OPTION."""
    shutil.copy(samples / "sweep-3.csv.partial", shoal.folder / "out.csv.partial")
    shoal.write("d.csv", "pace,mood\n0.5,wild\n2,calm\n")
    return ["sweep", samples / "herd.pet", "--seeds", 2, "--steps", 5, "--out", "out.csv"]


def test_an_unfinished_sweep_of_format_3_is_finished(shoal, format_3):
    _, *lines = shoal.read("out.csv.partial").splitlines()
    kept = [line.split(" ", 1)[1].split("|") for line in lines]
    respelt = shoal.write("respelt.csv", "Pace;Mood\n0,50;wild\n2;calm\n")
    assert "2 of 4 runs are left" in shoal(*format_3, "--design", respelt, *EVERY_OPTION).stderr

    assert shoal.read("out.csv").splitlines()[1:3] == [row for _, row in kept]
    assert "".join(series for series, _ in kept).replace(";", "\n") in shoal.read("out.series.csv")
    rows = table(shoal.read("out.csv"))
    assert column(rows, "mood") == ["wild", "wild", "calm", "calm"]
    assert column(rows, "seed") == column(rows, "seed")[:2] * 2
    ticks = [(row["run"], row["tick"]) for row in table(shoal.read("out.series.csv"))]
    assert ticks == [(run, tick) for run in "1234" for tick in "045"]


def test_a_run_whose_series_is_damaged_or_torn_is_made_again(shoal, format_3):
    header, first, second = shoal.read("out.csv.partial").splitlines()
    shoal.write("out.csv.partial", "\n".join([header, first.replace(";1,4,", ";1,3,"), second[:40]]))
    assert "4 of 4 runs are left" in shoal(*format_3, "--design", "d.csv", *EVERY_OPTION).stderr
    assert column(table(shoal.read("out.series.csv")), "tick") == ["0", "4", "5"] * 4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--design", "other.csv", *EVERY_OPTION], "a design of 2 points for `pace` and `mood`"),
        (EVERY_OPTION, "a design of 2 points"),
        (["--design", "d.csv", *EVERY_OPTION[1:]], "--same-seeds"),
        (["--design", "d.csv", "--same-seeds", *EVERY_OPTION[2:]], "--sd"),
        (["--design", "d.csv", *EVERY_OPTION[:4]], "--series and --every 4"),
    ],
)
def test_a_changed_design_or_option_is_refused_and_the_work_kept(shoal, format_3, words, message):
    before = shoal.read("out.csv.partial")
    shoal.write("other.csv", "pace,mood\n0.5,wild\n2.0000001,calm\n")
    assert f"unfinished sweep with {message}" in shoal(*format_3, *words, status=2).stderr
    assert shoal.read("out.csv.partial") == before


def test_a_sweep_of_an_earlier_format_takes_no_more_columns(shoal, samples):
    shutil.copy(samples / "sweep-1.csv.partial", shoal.folder / "out.csv.partial")
    words = ["sweep", samples / "herd.pet", "--vary", "pace=1,2", "--seeds", 2, "--steps", 5]
    assert "with no --sd" in shoal(*words, "--sd", "--out", "out.csv", status=2).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--series", "ticks.h5"], "--series writes CSV"), (["--design", ""], "--design: its value is empty")],
)
def test_a_name_that_cannot_be_meant_is_refused(shoal, words, message):
    assert message in shoal("sweep", "vicsek", *words, status=2).stderr
