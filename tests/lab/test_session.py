"""One tab's simulation."""

import time

import pytest
import websocket

COUNTER = "params:\n  by: number = 1\nmonitors:\n  now: number = by * tick\n"


def test_the_lab_gives_the_rows_that_the_command_does(shoal, lab):
    tab = lab.tab()
    tab.load(tab.wait_for("hello")["opening"]["source"], vision=30)
    rows = tab.wait_for("frame")["rows"]
    for tick in range(1, 6):
        tab.send("step")
        rows += tab.wait_for("frame", tick=tick)["rows"]
    printed = shoal("run", "boids", "--seed", 1, "--steps", 5, "--set", "vision=30").stdout
    assert rows == [tuple(map(float, line.split(","))) for line in printed.splitlines()[1:]]


def test_a_slow_page_misses_frames_but_no_rows(lab):
    tab = lab.tab()
    tab.wait_for("hello")
    tab.load(COUNTER)
    tab.send("speed", ticksPerSecond=500)
    tab.send("run")
    tab.wait_for("model")
    early = [tab.receive(draws=False) for _ in range(2)]
    tab.socket.settimeout(0.5)
    with pytest.raises(websocket.WebSocketTimeoutException):
        tab.receive()
    tab.socket.settimeout(30)
    tab.send("drawn")
    late = tab.receive()
    assert late["tick"] > early[-1]["tick"] + 1
    assert [row[0] for frame in [*early, late] for row in frame["rows"]] == list(range(late["tick"] + 1))


def test_a_bad_edit_leaves_the_last_model_running(lab):
    tab = lab.tab()
    tab.load(COUNTER, by=2, gone=5)
    tab.wait_for("frame")
    tab.load(COUNTER.replace("tick", "tikc"))
    (mistake,) = tab.wait_for("problem", kind="compile")["diagnostics"]
    assert (mistake["line"], mistake["column"], mistake["hint"]) == (4, 22, "did you mean `tick`?")
    tab.send("step")
    assert tab.wait_for("frame", run=1, tick=1)["rows"] == [(1, 2)]


@pytest.mark.parametrize("section", ["setup", "step"])
def test_an_endless_loop_yields_to_stop_and_to_an_edit(lab, section):
    endless = f"memory:\n  n: number\n{section}:\n  repeat 1e15:\n    n := random(9)\n"
    tab = lab.tab()
    for asks_to_stop in (True, False):
        tab.load(endless)
        tab.send("run")
        tab.wait_for("model", run=tab.runs)
        if section == "step":
            tab.wait_for("frame", run=tab.runs)
            time.sleep(0.5)
        if asks_to_stop:
            tab.send("stop")
            tab.wait_for("problem", kind="stopped")
    tab.load(COUNTER)
    assert tab.wait_for("frame", run=tab.runs)["tick"] == 0


def test_a_run_error_comes_with_its_place_and_the_rows_before_it(lab):
    tab = lab.tab()
    tab.load("memory:\n  m: number\nstep:\n  m := 0 / (3 - tick)\n")
    tab.send("run")
    assert tab.wait_for("problem", kind="run")["diagnostics"][0]["line"] == 4
    assert tab.wait_for("frame")["tick"] == 3


def test_a_file_is_followed_as_it_is_saved(shoal, start_lab):
    tab = start_lab(shoal.write("mine.pet", "nonsense")).tab()
    assert tab.wait_for("hello")["opening"]["source"] == "nonsense"
    (shoal.folder / "new").write_bytes(COUNTER.replace("\n", "\r\n").encode("utf-8-sig"))
    (shoal.folder / "new").replace(shoal.folder / "mine.pet")
    assert tab.wait_for("file")["source"] == COUNTER


def test_a_missing_model_is_refused_before_serving(shoal):
    assert "gone.pet" in shoal("lab", "gone.pet", "--no-open", status=2).stderr
