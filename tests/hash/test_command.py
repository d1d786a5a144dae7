"""Experiments, seeds and failures."""

import json
import os
import resource
import signal
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "hash-boids"
EXPERIMENTS = """{ // Only the one asked for is checked.
  "list": {"type": "values", "field": "deep.n", "values": ["a", 2], "steps": 2},
  "even": {"type": "linspace", "field": "deep.n", "start": 0, "stop": 1, "samples": 3, "steps": 2},
  "steps": {"type": "arange", "field": "deep.n", "start": 0.1, "stop": 0.3, "increment": 0.1, "steps": 2},
  "both": {"type": "group", "runs": ["list", "even"], "steps": 3},
  "odd": {"type": "monte-carlo"},
  "round": {"type": "group", "runs": ["round"]},
}"""


@pytest.mark.parametrize(
    ("name", "values", "frames"),
    [
        ("list", ["a", 2], 2),
        ("even", [0, 0.5, 1], 2),
        ("steps", [0.1, 0.2, 0.3], 2),
        ("both", ["a", 2, 0, 0.5, 1], 3),
    ],
)
def test_an_experiment_makes_a_folder_for_each_run(project, name, values, frames):
    project.set_up([{}], "state.n = context.globals().deep.n;", deep={"n": None, "kept": 1})
    project.write("experiments.json", EXPERIMENTS)
    project.command("--experiment", name)
    assert len(list((project.shoal.folder / "out").iterdir())) == len(values)
    for run, value in enumerate(values, 1):
        assert project.output(run, "globals.json") == {"deep": {"n": value, "kept": 1}}
        assert (len(project.output(run)), project.output(run)[1][0]["n"]) == (frames, value)


@pytest.mark.parametrize(
    ("name", "message"), [("lists", "did you mean `list`?"), ("odd", "monte-carlo"), ("round", "its own")]
)
def test_a_bad_experiment_is_refused(project, name, message):
    project.set_up([])
    project.write("experiments.json", EXPERIMENTS)
    assert message in project.command("--experiment", name, status=2).stderr


def test_a_seed_fixes_all_chance(project):
    project.set_up([{}], "state.draws = [Math.random(), hstd.random(), hstd.stats.normal.sample(0, 1)];")
    first, again, other = (project.frames(2, "--seed", seed)[1][0] for seed in (1, 1, 2))
    assert first == again
    assert first["agent_id"] != other["agent_id"] and not set(first["draws"]) & set(other["draws"])


@pytest.mark.parametrize(
    ("body", "status", "parts"),
    [
        ("let = = 1;", 2, ["src/behaviors/act.js:2: SyntaxError"]),
        ("if (true) {", 2, ["src/behaviors/act.js:4: SyntaxError: Unexpected end"]),
        ("if (context.step() > 1)\n  null.x;", 1, ["act.js:3: TypeError", "agent a (Ada), at step 2"]),
        ("hstd.distanceBetween(state, state);", 1, ["act.js:2: Error: both agents need a position"]),
        ("throw 'é';", 1, ["act.js: é"]),
        ("behavior(state); state.n = 1;", 1, ["act.js:2: RangeError"]),
        ("state.me = {}; state.me.me = state.me;", 1, ["RangeError", "agent a"]),
        ("state.behaviors = ['akt.js'];", 2, ["no behaviour `akt.js`; did you mean `act.js`?", "agent a"]),
        ("state.behaviors = ['act.py'];", 2, ["Python", "agent a"]),
        ("state.position = [0 / 0, 1];", 1, ["`position` must be", "[NaN, 1, 0]", "agent a"]),
        ("state.search_radius = -1;", 1, ["`search_radius` must be", "agent a"]),
        ("state.addMessage('hash', 'create_agent', 5);", 1, ["must be an object", "child of agent a"]),
    ],
)
def test_a_failure_says_where_and_leaves_the_frames_so_far(project, body, status, parts):
    project.set_up([{"agent_id": "a", "agent_name": "Ada"}], body)
    said = project.command("--steps", 5, status=status).stderr
    assert all(part in said for part in parts), said
    assert project.output()[0][0]["agent_id"] == "a"


def test_ctrl_c_stops_an_endless_loop(project):
    project.set_up([{}], "if (context.step() === 3) { console.log('stuck', {at: 3}); for (;;); }")
    process = project.shoal.start("hash", "project", "--out", "out", "--seed", 1)
    assert process.stderr.readline() == 'stuck {"at":3}\n'
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == 130
    assert len(project.output()) == 3


def test_a_full_disk_or_an_earlier_result_loses_nothing(project, small_disk):
    project.set_up([{}], "")
    assert "cannot write" in project.command(status=1, **small_disk(2000)).stderr
    frames = project.output()
    assert len(frames) > 5
    assert "already exists" in project.shoal("hash", "project", "--out", "out", status=2).stderr
    assert project.output() == frames


@pytest.mark.skipif(bool(os.getenv("SHOAL_SANITIZE")), reason="sanitizers need vast address space")
@pytest.mark.parametrize(("option", "kind"), [("-v", resource.RLIMIT_AS), ("-d", resource.RLIMIT_DATA)])
def test_a_ulimit_that_javascript_cannot_start_under_is_named(project, option, kind):
    def under(kilobytes):
        return {"preexec_fn": lambda: resource.setrlimit(kind, (kilobytes * 1024,) * 2)}

    project.set_up([{}], "")
    assert f"`ulimit {option} 4000000`" in project.command(status=1, **under(4_000_000)).stderr
    project.command("--steps", 2, **under(8_000_000))
    assert len(project.output()) == 2


def test_the_example_flocks_and_its_watcher_sees_all(shoal):
    shoal("hash", EXAMPLE, "--steps", 250, "--seed", 1, "--out", "out")
    frames = json.loads(shoal.read("out/1/json_state.json"))
    assert frames[1][0]["polarization"] < 0.2 < 0.8 < frames[-1][0]["polarization"]
    assert frames[-1][0]["seen"] == 300


def test_a_plain_run_loads_neither_javascript_nor_mpi(shoal):
    loaded = shoal("run", "boids", "--steps", 1, env=os.environ | {"LD_DEBUG": "files"}).stderr
    assert "libtbb" in loaded and "javascriptcore" not in loaded and "libmpi" not in loaded
