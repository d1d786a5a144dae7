"""One tab's simulation."""

import pytest
import websocket

COUNTER = "params:\n  by: number = 1\nmonitors:\n  now: number = by * tick\n"
CLICKER = (
    "params:\n  by: number = 1\nmemory:\n  n: number\nmonitors:\n  total: number = n\nbrush:\n  n += by\n"
)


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
    tab.send("speed", ticksPerSecond=500)
    tab.send("run")
    tab.load(COUNTER)
    early = []
    while len(early) < 2:
        if (message := tab.receive(draws=False))["type"] == "frame":
            early.append(message)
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
def test_an_endless_loop_is_reported_and_yields_to_stop_and_to_an_edit(lab, section):
    endless = f"memory:\n  n: number\n{section}:\n  repeat 1e15:\n    n := random(9)\n"
    busy = {"setup": "starting", "step": "running"}[section]
    tab = lab.tab()
    tab.send("run")
    tab.load(endless)
    tab.wait_for("state", phase=busy, isSlow=True)
    tab.send("stop")
    tab.wait_for("state", phase="stopped", isSlow=False)

    tab.send("run")
    tab.load(endless)
    tab.wait_for("state", run=2, phase=busy, isSlow=True)
    tab.load(COUNTER)
    tab.wait_for("state", run=3, phase="running", isSlow=False)
    assert tab.wait_for("frame", run=3)["rows"][0] == (0, 0)


def test_neither_a_typo_nor_a_pause_breaks_off_a_slow_tick(lab):
    tab = lab.tab()
    tab.send("run")
    tab.load("memory:\n  n: number\nstep:\n  repeat 1e15:\n    n := random(9)\n")
    tab.wait_for("frame")
    tab.load("nonsense")
    heard = {message["type"]: message for message in (tab.receive(), tab.receive())}
    assert heard["problem"]["kind"] == "compile"
    # Had the tick been broken off, it would never have come to be slow.
    assert heard["state"] == {"type": "state", "run": 1, "phase": "running", "isSlow": True}
    tab.send("pause")
    tab.load("more nonsense")
    assert tab.receive()["kind"] == "compile"


def test_each_phase_is_reported(lab):
    tab = lab.tab()
    tab.load("stop when (tick = 2)\n")
    assert [tab.wait_for("state")["phase"] for _ in range(2)] == ["starting", "paused"]
    tab.send("run")
    assert [tab.wait_for("state")["phase"] for _ in range(2)] == ["running", "finished"]
    tab.load("memory:\n  m: number\nsetup:\n  m := 0 / tick\n")
    assert [tab.wait_for("state")["phase"] for _ in range(2)] == ["starting", "failed"]
    tab.send("close", run=3)
    assert tab.wait_for("state")["phase"] == "empty"


def test_a_row_comes_before_its_changes_and_a_run_replays_from_them(lab):
    tab = lab.tab()
    tab.load(CLICKER)
    tab.send("set", name="by", value=2)
    tab.send("click", x=1, y=0)
    tab.send("set", name="by", value=10)
    frames = tab.step_to(1)
    tab.send("click", x=3, y=0)
    frames.append(tab.wait_for("frame", latest=(1, 12)))
    changes = [change for frame in frames for change in frame["changes"]]
    assert [row for frame in frames for row in frame["rows"]] == [(0, 0), (1, 2)]
    assert changes == [
        {"tick": 0, "name": "by", "value": 2},
        {"tick": 0, "x": 1, "y": 0},
        {"tick": 0, "name": "by", "value": 10},
        {"tick": 1, "x": 3, "y": 0},
    ]

    other = lab.tab()
    other.load(CLICKER, {"changes": changes, "tick": 2})
    replayed = other.wait_for("frame")
    assert (replayed["rows"], replayed["changes"]) == ([(0, 0), (1, 2), (2, 12)], changes)


def test_a_new_default_overrules_what_was_set_under_the_old(lab):
    tab = lab.tab()
    for old_default, params in [(1, {"by": 5}), (3, {})]:
        tab.load(COUNTER, {"defaults": {"by": old_default}}, by=5)
        assert tab.wait_for("model")["params"] == params


def test_the_trail_has_every_tick_for_a_page_that_is_hidden(lab):
    tab = lab.tab()
    tab.send("trail", isShown=True)
    tab.send("speed", ticksPerSecond=0)
    tab.send("run")
    tab.load("stop when (tick = 5000)\nview:\n  trace: vec(tick, 0)\n")
    while tab.receive(draws=False).get("phase") != "finished":
        pass
    tab.send("drawn")
    trail = tab.wait_for("frame", tick=5000)["trail"]
    assert 0 < len(trail) <= 900
    assert trail == [[tick, [tick, 0, 0]] for tick in range(5001 - len(trail), 5001)]


def test_a_run_error_comes_with_its_place_and_the_rows_before_it(lab):
    tab = lab.tab()
    tab.load("memory:\n  m: number\nstep:\n  m := 0 / (3 - tick)\n")
    tab.send("run")
    assert tab.wait_for("problem", kind="run")["diagnostics"][0]["line"] == 4
    assert tab.receive()["phase"] == "failed"
    assert tab.wait_for("frame")["tick"] == 3


def test_a_file_is_followed_as_it_is_saved(shoal, start_lab):
    tab = start_lab(shoal.write("mine.pet", "nonsense")).tab()
    assert tab.wait_for("hello")["opening"]["source"] == "nonsense"
    (shoal.folder / "new").write_bytes(COUNTER.replace("\n", "\r\n").encode("utf-8-sig"))
    (shoal.folder / "new").replace(shoal.folder / "mine.pet")
    assert tab.wait_for("file")["source"] == COUNTER


def test_a_missing_model_is_refused_before_serving(shoal):
    assert "gone.pet" in shoal("lab", "gone.pet", "--no-open", status=2).stderr


def test_rows_that_wait_long_for_a_frame_are_thinned_evenly(lab):
    tab = lab.tab()
    tab.load("monitors:\n  wide: number[1000] = list each n in 1..1000\n", {"changes": [], "tick": 8000})
    ticks = [row[0] for row in tab.wait_for("frame")["rows"]]
    assert (ticks[0], ticks[-1]) == (0, 8000)
    assert len(ticks) <= 500
    assert sum(tick < 4000 for tick in ticks) >= 50
