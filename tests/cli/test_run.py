import hashlib
import json
import os
import pty
import signal

import pytest

COUNTER = """\
params:
  by: number = 1
presets:
  fast: by = 10
pets:
  ants:
memory:
  total: number
monitors:
  sum-so-far: number = total
  even: boolean = total % 2 = 0
  place: vector = vec(0.1, total)
  typical: number = mean ants report (x)
step:
  total += by
brush:
  total := pointer.x
stop when (total > 100)
"""


def column(done, index):
    return [line.split(",")[index] for line in done.stdout.splitlines()[1:]]


def test_rows_are_the_monitors_in_source_order(shoal):
    done = shoal("run", shoal.write("m.pet", COUNTER), "--steps", 1, "--seed", 1)
    assert done.stdout == "tick,sum-so-far,even,place.x,place.y,typical\n0,0,true,0.1,0,\n1,1,false,0.1,1,\n"
    assert done.stderr == ""


def test_the_first_and_last_ticks_always_have_a_row(shoal):
    model = shoal.write("m.pet", COUNTER)
    assert column(shoal("run", model, "--steps", 7, "--every", 3), 0) == ["0", "3", "6", "7"]
    assert column(shoal("run", model, "--preset", "fast", "--every", 5), 0) == ["0", "5", "10", "11"]


def test_set_wins_over_a_preset(shoal):
    done = shoal("run", shoal.write("m.pet", COUNTER), "--set", "by=3", "--preset", "fast", "--steps", 1)
    assert column(done, 1) == ["0", "3"]


def test_a_click_comes_after_its_ticks_row(shoal):
    done = shoal("run", shoal.write("m.pet", COUNTER), "--steps", 2, "--brush", "1:20,0")
    assert column(done, 1) == ["0", "1", "21"]


def test_a_fresh_seed_is_printed_and_replays(shoal):
    first = shoal("run", "flocking", "--steps", 5)
    seed = first.stderr.removeprefix("seed: ").strip()
    assert shoal("run", "flocking", "--steps", 5, "--seed", seed).stdout == first.stdout


def test_the_report_says_what_ran(shoal):
    shoal("run", shoal.write("m.pet", COUNTER), "--steps", 4, "--seed", 9, "--report", "r.json")
    report = json.loads(shoal.read("r.json"))
    assert (report["seed"], report["ticks"], report["params"]) == (9, 4, {"by": 1})
    assert report["model_sha256"] == hashlib.sha256(COUNTER.encode()).hexdigest()
    assert {"version", "compile_ms", "setup_ms", "steps_ms", "digest"} <= report.keys()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["floking"], "did you mean `flocking`?"),
        (["missing.pet"], "missing.pet"),
        (["flocking", "--step", 3], "did you mean `--steps`?"),
        (["flocking", "--steps", -1], "--steps needs a whole number"),
        (["flocking", "--every", 0], "--every needs a whole number, 1 or more"),
        (["flocking", "--seed", 1, "--seed", 2], "--seed is given more than once"),
        (["flocking", "--lanes", 3], "1, 2, 4 or 8"),
        (["flocking", "--set", "vison=3"], "did you mean `vision`?"),
        (["flocking", "--set", "vision=2,5"], "written as 0.5"),
        (["flocking", "--brush", "3"], "TICK:X,Y"),
    ],
)
def test_a_bad_option_is_status_2(shoal, words, message):
    done = shoal("run", *words, status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_run_error_is_status_1_and_keeps_the_rows_before_it(shoal):
    model = shoal.write("m.pet", COUNTER.replace("total += by", "total += (2 - tick) / (2 - tick)"))
    done = shoal("run", model, "--seed", 1, status=1)
    assert column(done, 0) == ["0", "1", "2"]
    assert done.stderr.startswith("m.pet:15:")


def test_an_existing_file_needs_force_and_the_model_is_never_replaced(shoal):
    model = shoal.write("m.pet", COUNTER)
    shoal.write("rows.csv", "precious")
    assert "--force" in shoal("run", model, "--out", "rows.csv", status=2).stderr
    assert shoal.read("rows.csv") == "precious"
    shoal("run", model, "--out", "rows.csv", "--force")
    assert shoal.read("rows.csv").startswith("tick,")
    shoal("run", model, "--out", model, "--force", status=2)
    assert shoal.read(model) == COUNTER


def test_a_full_disk_is_status_1(shoal):
    with open("/dev/full", "w") as full:
        run = shoal.start("run", "flocking", "--steps", 3, stdout=full)
    assert "No space left" in run.communicate()[1]
    assert run.returncode == 1


def test_a_closed_pipe_ends_the_run_quietly(shoal):
    run = shoal.start("run", "flocking", "--steps", 10**9, "--seed", 1)
    run.stdout.readline()
    run.stdout.close()
    assert run.wait(timeout=60) == 0
    assert run.stderr.read() == ""


def test_ctrl_c_leaves_whole_rows(shoal):
    run = shoal.start("run", "flocking", "--steps", 10**9)
    rows = [run.stdout.readline() for _ in range(50)]
    run.send_signal(signal.SIGINT)
    rows += run.stdout.readlines()
    assert run.wait(timeout=60) == 130
    assert all(row.endswith("\n") and row.count(",") == 2 for row in rows)
    assert int(rows[-1].split(",")[0]) == len(rows) - 2


def test_a_terminal_gets_a_progress_bar(shoal):
    screen, terminal = pty.openpty()
    run = shoal.start("run", "flocking", "--steps", 10**9, "--seed", 1, "--out", "rows.csv", stderr=terminal)
    shown = os.read(screen, 200).decode()
    run.send_signal(signal.SIGINT)
    assert run.wait(timeout=60) == 130
    assert shown.startswith("\r[")
    assert "/1000000000" in shown


def test_a_missing_folder_is_status_1_before_any_row(shoal):
    done = shoal("run", "flocking", "--out", "no/such/rows.csv", status=1)
    assert "there is no folder" in done.stderr
    assert "seed" not in done.stderr
